//! The manual's commands and links for the window open their tabs with no error.

use super::*;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

/// The text of each guide.
fn guides() -> String {
    let paths = std::fs::read_dir(DOCS).unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|page| std::fs::read_to_string(page).unwrap()).collect()
}

#[track_caller]
fn assert_opens(line: &str) {
    let mut window = Window::open(line);
    window.wait_until(|window| window.0.state().page().has_world() || window.says("Run"));
    assert!(window.0.state().notices.errors.is_empty(), "{line}: {:?}", window.0.state().notices.errors);
}

#[test]
fn each_command_opens() {
    let guides = guides();
    let commands = Vec::from_iter(guides.lines().filter_map(|line| line.strip_prefix("biotope-gui ")));
    assert!(commands.len() >= 5);
    for command in commands {
        // Tests run in the crate's folder.
        let with_its_folder = |word: &str| match Path::new(DOCS).join("examples").join(word).is_file() {
            true => format!("../docs/examples/{word}"),
            false => word.to_owned(),
        };
        assert_opens(&Vec::from_iter(command.split(' ').map(with_its_folder)).join(" "));
    }
}

#[test]
fn each_link_opens() {
    let guides = guides();
    let links = Vec::from_iter(guides.split('`').filter(|code| code.starts_with('#') && code.contains('+')));
    assert!(links.len() >= 5);
    links.into_iter().for_each(assert_opens);
}
