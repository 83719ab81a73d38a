//! The Flood-It tab.

use super::*;

/// Its one shortest solution is 1 2 3 0.
const ID: &str = "3x3:012123230,6";

#[test]
fn a_game_is_played_by_cells_colours_and_keys_and_outlasts_a_look_at_another_tab() {
    let mut window = Window::open(&format!("flood {ID}"));
    window.wait_for("Move 0 of 6");
    let board = window.widget("The board").rect();
    let cell = board.lerp_inside([0.5, 0.1]);
    window.0.drag_at(cell);
    window.0.drop_at(cell);
    window.wait_for("Move 1 of 6");
    window.click("Colour 1");
    window.wait_for("costs no move");
    window.click("Colour 2");
    window.click("Life");
    window.click("Flood-It");
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.wait_for("Move 1 of 6");
    window.click("Redo");
    window.0.event(Event::Text("31uuy0".into()));
    window.wait_for("Your score: par.");
    assert!(window.says("Won in 4 moves") && window.says("Par is 4 (optimal)") && window.says("1. 3 × 3"));
}

#[test]
fn a_lost_game_offers_a_solution_to_step_through_and_that_is_marked() {
    let mut window = Window::open("flood");
    window.0.event(Event::Paste(ID.into()));
    window.wait_for("Move 0 of 6");
    window.0.event(Event::Text("232323".into()));
    window.wait_for("Lost after 6 moves");
    window.click("Solution");
    window.wait_for("Play 1 2 3 0.");
    (0..4).for_each(|_| window.click("Step"));
    window.wait_for("Your score: par, assisted.");
}

#[test]
fn a_hint_shows_one_move_until_it_is_cancelled() {
    let mut window = Window::open(&format!("flood {ID}"));
    window.wait_for("Move 0 of 6");
    window.0.event(Event::Text("h".into()));
    window.wait_for("Play 1.");
    window.0.key_press(Key::Escape);
    window.wait_until(|window| !window.says("Play 1.") && !window.is_enabled("Cancel"));
}

#[test]
fn a_level_deals_at_once_and_a_limit_that_nothing_fits_keeps_the_game() {
    let mut window = Window::open("flood");
    window.click("Small");
    window.wait_for("8 × 8 in 4 colours");
    window.fill("Colours", "11");
    assert!(window.says("from 2 to 10, not '11'") && !window.is_enabled("New game"));
    window.fill("Colours", "10");
    window.fill("Moves", "2");
    window.click("New game");
    window.wait_for("the shortest found takes");
    assert!(window.says("Move 0 of") && window.reopen("flood").text_of("Colours") == "10");
}

#[test]
fn a_game_is_saved_and_pictured_and_opens_from_any_tab() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::open(&format!("flood {ID}"));
    window.0.event(Event::Text("12".into()));
    window.wait_for("Move 2 of 6");
    assert!(window.export(["Export", "World as PNG…"], &folder.path().join("a.png")).starts_with(b"\x89PNG"));
    window.export(["File", "Save…"], &folder.path().join("a.txt"));
    let mut other = Window::open("");
    other.use_file(["File", "Open…"], &folder.path().join("a.txt"));
    other.wait_for("Move 2 of 6");
}
