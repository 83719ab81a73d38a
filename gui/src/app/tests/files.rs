//! The dialog that asks for a file's name.

use super::*;

impl Window {
    /// Types into whatever has the keyboard, and presses Enter.
    fn type_name(&mut self, name: &str) {
        self.0.event(Event::Text(name.into()));
        self.0.run_steps(2);
        self.key(Key::Enter);
    }

    fn shortcut(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.0.run_steps(3);
    }

    fn state(&self) -> RunState {
        self.page::<FiveArgumentsPage>().session.state()
    }
}

#[test]
fn a_save_that_fails_keeps_the_dialog_the_name_and_the_turn() {
    let mut window = Window::open("40 30 0 0 0");
    window.click("Play");
    window.wait_for("Turn ");
    window.shortcut(Key::S);
    window.type_name("nofolder/lesson1");
    window.wait_for("there is no folder");
    assert_eq!(window.text_of("File name"), "nofolder/lesson1");
    window.wait_until(|window| window.state() == RunState::Paused);
    let path = window.1.path().join("lesson1");
    window.type_name(path.to_str().unwrap());
    window.wait_until(|window| window.state() == RunState::Playing);
    assert!(path.with_extension("biotope").is_file());
    assert!(!window.says("File name"));
    assert!(!window.says("there is no folder"));
}

#[test]
fn a_name_with_a_full_stop_in_it_gets_its_ending() {
    let mut window = Window::open("40 30 0 0 0");
    window.settle();
    window.use_file(["Export", "Counts as CSV…"], &window.1.path().join("swap 0.5"));
    window.wait_for("swap 0.5.csv");
    assert!(window.1.path().join("swap 0.5.csv").is_file());
}

#[test]
fn a_failure_that_shows_only_in_the_writing_keeps_the_dialog_too() {
    let mut window = Window::open("40 30 0 0 0");
    window.pause_at_start();
    let path = window.1.path().join("cells.doc");
    window.use_file(["Export", "Cells as .npy, .csv or .asc…"], &path);
    window.wait_for("must end in .csv or .npy");
    assert_eq!(window.text_of("File name"), path.to_str().unwrap());
}

#[test]
fn a_recording_that_cannot_begin_keeps_the_dialog_and_the_turn() {
    let mut window = Window::open("40 30 0 0 0");
    window.click("Play");
    window.wait_for("Turn ");
    let saved = window.1.path().join("world.biotope");
    window.export(["File", "Save…"], &saved);
    window.use_file(["Export", "Record a GIF…"], &saved);
    window.wait_for("Cannot write");
    assert_eq!(window.text_of("File name"), saved.to_str().unwrap());
    window.wait_until(|window| window.state() == RunState::Paused);
    window.name_file(&window.1.path().join("world.gif"));
    window.wait_until(|window| window.state() == RunState::Playing);
    assert!(window.says("End GIF"));
}

#[test]
fn every_kind_of_file_keeps_the_dialog_when_its_folder_is_missing() {
    for (line, item) in [
        ("", ["Export", "Record a GIF…"]),
        ("", ["Export", "Window as PNG…"]),
        ("", ["File", "Open…"]),
        ("flood", ["File", "Save…"]),
    ] {
        let mut window = Window::open(line);
        window.wait_until(|window| line.is_empty() || window.says("Move 0"));
        let path = window.1.path().join("nofolder/a.out");
        window.use_file(item, &path);
        window.wait_for("Cannot ");
        assert_eq!(window.text_of("File name"), path.to_str().unwrap());
        assert_eq!(window.state(), RunState::Stopped);
    }
}

#[test]
fn a_whole_path_stands_for_itself_and_a_bare_name_is_in_the_last_folder() {
    let mut window = Window::open("");
    let folder = window.1.path().to_owned();
    std::fs::write(folder.join("first.flood"), "0 1 2\n1 2 3\n").unwrap();
    std::fs::write(folder.join("second.flood"), "0 1\n1 2\n").unwrap();
    window.shortcut(Key::O);
    window.type_name(folder.join("first.flood").to_str().unwrap());
    window.wait_for("3 × 2 in 4 colours");
    window.shortcut(Key::O);
    assert!(window.says(&format!("In the folder {}", folder.display())));
    window.type_name("second.flood");
    window.wait_for("2 × 2 in 3 colours");
}
