//! The model and the controller use no UI crate, on any system.
#![cfg(test)]

use std::process::Command;

const UI_CRATES: [&str; 12] = [
    "eframe",
    "egui",
    "egui_plot",
    "epaint",
    "emath",
    "winit",
    "glow",
    "wgpu",
    "rfd",
    "crossterm",
    "clap",
    "indicatif",
];

/// Every crate that `package` is built from, as the lock file has them. That holds the graph for all
/// systems, with the tests' own dependencies, and reading it needs no network.
fn crates_under(package: &str) -> Vec<String> {
    let located = Command::new(env!("CARGO"))
        .args(["locate-project", "--workspace", "--message-format=plain"])
        .output()
        .unwrap();
    let manifest = std::path::PathBuf::from(String::from_utf8(located.stdout).unwrap().trim());
    let lock = std::fs::read_to_string(manifest.with_file_name("Cargo.lock")).unwrap();
    let mut found = vec![package.to_owned()];
    let mut next = 0;
    while let Some(name) = found.get(next).cloned() {
        let entries = lock
            .split("[[package]]")
            .filter(|entry| entry.lines().any(|line| line == format!("name = \"{name}\"")));
        for dependency in
            entries.flat_map(str::lines).filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next())
        {
            if !found.iter().any(|known| known == dependency) {
                found.push(dependency.into());
            }
        }
        next += 1;
    }
    found
}

fn ui_crates_under(package: &str) -> Vec<String> {
    crates_under(package).into_iter().filter(|name| UI_CRATES.contains(&name.as_str())).collect()
}

#[test]
fn only_the_views_use_ui_crates() {
    assert!(crates_under("biotope-controller").contains(&"rand_xoshiro".into()));
    assert_eq!([ui_crates_under("biotope-model"), ui_crates_under("biotope-controller")], [[""; 0]; 2]);
    assert!(ui_crates_under("biotope").contains(&"crossterm".into()));
    assert!(ui_crates_under("biotope-gui").contains(&"winit".into()));
}
