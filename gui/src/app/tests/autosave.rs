//! Unsaved work outlasts a window that is taken away.

use biotope_controller::Autosave;
use eframe::egui::PointerButton;

use super::life::BAR;
use super::*;

const OFFER: &str = "Kept from an earlier visit";

impl Window {
    /// Closes it unasked, and takes the next window's offer.
    fn restored(self) -> Self {
        let mut window = self.reopen("race");
        assert!(window.says(OFFER));
        window.click("Open it");
        assert!(!window.says(OFFER), "{:?}", window.0.state().notices.errors);
        window
    }
}

#[test]
fn a_painted_world_comes_back_and_is_still_unsaved() {
    let window = Window::with_painted_world();
    let cells = window.cells();
    let mut window = window.restored().restored();
    window.wait_for("seed 1, painted");
    assert_eq!(window.cells(), cells);
    assert!(!window.closes());
}

#[test]
fn a_field_a_game_and_a_question_come_back() {
    Window::with_fed_vehicles().restored().wait_for("seed 1, items added");
    Window::with_flood_game().restored().wait_for("Move 1 of 6");
    let mut window = Window::with_curve();
    let command = window.copied_command();
    assert_eq!(window.restored().copied_command(), command);
}

#[test]
fn a_drawing_comes_back_with_the_run_that_was_drawn_on() {
    let mut window = Window::with_drawing();
    window.click("Step");
    window.wait_for("Generation 1");
    window.stroke(PointerButton::Primary, (15, 15), (15, 15));
    let mut window = window.restored();
    window.wait_for("Generation 1");
    window.wait_for_cells(&[(5, 4), (5, 5), (5, 6), (15, 15)]);
    window.click("Stop");
    window.discard();
    window.wait_for_cells(&BAR);
    assert!(!window.closes());
}

#[test]
fn a_models_text_comes_back_with_its_error() {
    let mut window = Window::open("lattice voter");
    window.click("Edit");
    window.write_model("states = [");
    let mut window = window.restored();
    assert_eq!(window.text_of("Model text"), "states = [");
    window.click("Revert");
    assert!(window.text_of("Model text").contains("yes"));
}

#[test]
fn nothing_is_offered_that_was_saved_discarded_or_deleted() {
    let mut window = Window::with_painted_world();
    window.0.state_mut().keep_work();
    window.export(["File", "Save…"], &window.1.path().join("world.biotope"));
    assert!(!window.reopen("").says(OFFER));

    let mut window = Window::with_painted_world();
    window.0.state_mut().keep_work();
    window.click("Quit");
    window.discard();
    window.wait_to_quit();
    assert!(!window.reopen("").says(OFFER));

    let mut window = Window::with_painted_world().reopen("").reopen("");
    window.click("Delete it");
    assert!(!window.reopen("").says(OFFER));
}

#[test]
fn a_copy_beyond_the_limit_leaves_the_others_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let folder = DataFolder::at(folder.path());
    let is_written = |visit| {
        let mut work = Autosave::new(visit, "rps", "a run");
        work.add("world.biotope", &vec![0; 1_200_000]);
        work.write(&folder).unwrap()
    };
    assert_eq!([1, 1, 2].map(is_written), [true, true, false]);
    assert_eq!(Autosave::read_all(&folder).unwrap().len(), 1);
}

#[test]
fn the_kept_work_and_the_hinted_boards_of_version_1_open() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../console/tests/cli/fixtures");
    for name in ["unsaved", "hinted"] {
        std::fs::copy(fixtures.join(format!("{name}-v1.json")), folder.path().join(format!("{name}.json")))
            .unwrap();
    }
    let mut window = Window::open_with("flood 3x3:012123230,6", folder.into());
    window.0.event(Event::Text("1230".into()));
    window.wait_for("Your score: par, assisted.");
    window.click("Open it");
    window.wait_for("seed 1, painted");
    assert!(window.says("swap = 1"));
}
