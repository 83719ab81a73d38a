//! The Rock-Paper-Scissors tab.

use biotope_controller::Frame;
use biotope_controller::laboratory::Scene;
use biotope_controller::lattice::{self, five_arguments};
use biotope_model::{Seed, Size};

use super::*;

impl Window {
    pub(super) fn frame(&self) -> &Frame<Scene> {
        self.page::<FiveArgumentsPage>().session.frame.as_ref().unwrap()
    }

    /// The one world of the first tab, or the left of two.
    pub(super) fn side(&self) -> &lattice::Scene {
        &self.frame().scene.sides[0]
    }

    /// Plays a fresh world to the turn at which it stops.
    fn play_out(&mut self) -> (Seed, Vec<u8>) {
        self.page_mut::<FiveArgumentsPage>().session.frame = None;
        self.click("Play");
        self.wait_until(|window| window.says("stopped") && window.says("Turn 5"));
        (self.side().status.seed, self.side().raster.states.clone())
    }
}

const FIVE: [&str; 5] = ["Width", "Height", "Swap", "Reproduction", "Selection"];

#[test]
fn the_five_are_free_only_in_stop_and_the_rates_also_by_their_switch() {
    let mut window = Window::open("");
    let free = |window: &Window| FIVE.map(|label| window.is_enabled(label));
    let buttons = |window: &Window| ["Play", "Pause", "Stop"].map(|label| window.is_enabled(label));
    assert_eq!((free(&window), buttons(&window)), ([true; 5], [true, false, false]));
    window.click("Play");
    assert_eq!((free(&window), buttons(&window)), ([false; 5], [false, true, true]));
    window.click("Pause");
    assert_eq!((free(&window), buttons(&window)), ([false; 5], [true, false, true]));
    window.click("Adjust while running");
    assert_eq!(free(&window), [false, false, true, true, true]);
    window.fill("Swap", "-0,75");
    window.0.key_press(Key::Enter);
    window.click("Play");
    window.wait_until(|window| {
        window.says("Turn ") && window.side().status.settings.setup().values[0] == -0.75
    });
    window.click("Stop");
    assert_eq!(free(&window), [true; 5]);
}

#[test]
fn a_bad_value_is_explained_and_keeps_play_off() {
    let mut window = Window::open("");
    for (field, bad, message, good) in [
        ("Width", "501", "from 2 to 500, not '501'", "500"),
        ("Selection", "NaN", "The selection exponent must be a number from -1 to 1, not 'NaN'", "0,5"),
        ("Seed", "-3", "The seed must be a whole number", "3"),
    ] {
        window.fill(field, bad);
        assert!(window.says(message) && !window.is_enabled("Play"), "{field}");
        assert!(!window.says("SELC"), "the window has no command line");
        assert_eq!(window.marked_fields(), [field]);
        window.fill(field, good);
        assert!(!window.says(message) && window.is_enabled("Play"), "{field}");
    }
    window.click("Large worlds");
    for side in &["Width", "Height"] {
        window.fill(side, "1024");
    }
    assert!(window.is_enabled("Play") && window.says("The tiled engine would run this much faster"));
}

#[test]
fn only_the_giant_world_asks_for_the_tiled_engine() {
    let mut window = Window::open("");
    let engine = |window: &Window| window.widget("Engine").value().unwrap();
    window.click("Giant world");
    assert_eq!(engine(&window), "tiled");
    window.click("Step");
    window.wait_for("tiled engine (an approximation)");
    window.click("Stop");
    window.click("Slow mixing");
    assert_eq!(engine(&window), "auto");
}

#[test]
fn a_checkpoint_opens_in_the_tab_whose_form_can_give_it() {
    let fixtures =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../console/tests/cli/fixtures/lattice-checkpoints");
    for (name, tab) in
        [("v1-rps-names", "rps"), ("v1-rps-mobility-shared", "rps"), ("v1-model-exact", "lattice")]
    {
        let mut window = Window::open("life");
        window.use_file(["File", "Open…"], &fixtures.join(name).with_extension("biotope"));
        window.wait_until(|window| window.says("Turn 7") && window.says("paused"));
        assert_eq!(window.0.state().tab.word, tab, "{name}");
        assert!(window.marked_fields().is_empty(), "{name}");
        window.click("Step");
        window.wait_for("Turn 8");
    }
}

#[test]
fn play_after_stop_takes_a_new_seed_unless_it_is_seed_pinned() {
    let mut window = Window::open("40 30 0 0 0 --turns 5");
    let first = window.play_out();
    let second = window.play_out();
    assert!(
        first.0 != second.0
            && first.1 != second.1
            && window.says(&format!("exact engine, seed {}", second.0))
    );
    window.click("Pin");
    assert_eq!(window.play_out(), second);
}

#[test]
fn every_preset_starts_and_the_keys_drive_it() {
    let mut window = Window::open("");
    for preset in five_arguments::PRESETS {
        window.click(preset.name);
        window.0.key_press(Key::N);
        window.wait_until(|window| window.says(&preset.size.to_string()) && window.says("paused"));
        window.0.key_press(Key::N);
        window.wait_until(|window| window.frame().turn.0 > 0);
        window.0.key_press(Key::S);
        window.wait_for("stopped");
    }
    window.0.key_press(Key::Plus);
    window.wait_for("60/s");
}

#[test]
fn an_extinction_is_announced_and_a_stopped_window_rests() {
    let mut window = Window::open("6 6 0 0 0 --seed 1 --turns 300");
    assert!(window.says("Rock beats scissors"));
    window.page_mut::<FiveArgumentsPage>().session.set_speed(Speed::MAX);
    window.click("Play");
    window.wait_until(|window| window.says("Turn 300") && window.says("stopped"));
    assert!(window.says("died out at turn"));
    window.0.remove_cursor();
    window.0.run_steps(10);
    assert!(!window.0.ctx.has_requested_repaint());
}

#[test]
fn zooming_asks_for_fewer_cells_and_dragging_for_others() {
    let mut window = Window::open("400 400 0 0 0");
    window.pause_at_start();
    let middle = window.0.get_by_label("The world").rect().center();
    window.0.hover_at(middle);
    window.0.event(Event::Zoom(5.0));
    window.wait_until(|window| window.side().raster.region.size.width < 100);
    let before = window.side().raster.region;
    assert!(before.left < 200 && before.left + before.size.width > 200);
    window.0.drag_at(middle);
    window.0.hover_at(middle - vec2(200.0, 0.0));
    window.0.drop_at(middle - vec2(200.0, 0.0));
    window.wait_until(|window| window.side().raster.region.left > before.left + 15);
    window.0.key_press(Key::Num0);
    window.wait_until(|window| window.side().raster.size == Size { width: 400, height: 400 });
}

#[test]
fn a_preset_drops_the_turns_and_a_new_run_drops_the_zoom() {
    let mut window = Window::open("60 60 0 0 0 --turns 5");
    window.settle();
    window.0.hover_at(window.widget("The world").rect().center());
    window.0.event(Event::Zoom(3.0));
    window.wait_for("zoom 3.0×");
    window.play_out();
    assert!(window.says("zoom 3.0×"), "the run of a preview is that world");
    window.play_out();
    assert!(!window.says("zoom"));
    window.click("Spirals");
    assert_eq!(window.text_of("Turns"), "");
}

#[test]
fn exports_are_written_without_a_system_dialog_and_a_saved_world_opens() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut window = Window::open("40 30 0 0 0 --turns 5");
    let (seed, cells) = window.play_out();
    assert!(window.export(["Export", "World as PNG…"], &path("a.png")).starts_with(b"\x89PNG"));
    assert!(window.export(["Export", "Cells as .npy, .csv or .asc…"], &path("a.npy")).ends_with(&cells));
    assert_eq!(
        String::from_utf8(window.export(["Export", "Counts as CSV…"], &path("a.csv")))
            .unwrap()
            .lines()
            .count(),
        7
    );
    window.export(["File", "Save…"], &path("a.biotope"));
    assert!(window.export(["Export", "Record a GIF…"], &path("a.gif")).starts_with(b"GIF89a"));

    let mut other = Window::open("");
    other.use_file(["File", "Open…"], &path("a.csv"));
    other.wait_for("a.csv is no file of any world");
    other.name_file(&path("a.biotope"));
    other.wait_until(|window| window.says("Turn 5") && window.says("paused"));
    assert_eq!((other.side().status.seed, &other.side().raster.states), (seed, &cells));
}

#[test]
fn other_rules_reach_the_world_and_the_legend() {
    let mut window = Window::open("40 30 0 0 0");
    window.click("Other rules");
    window.0.run_steps(3);
    window.choose("Species", "5 in a cycle");
    window.choose("Edge", "wall");
    window.pause_at_start();
    assert!(
        window.says("Species 1 beats species 5")
            && window.side().status.settings.setup().edge.to_string() == "wall"
    );
}
