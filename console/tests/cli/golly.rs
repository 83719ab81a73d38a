//! Life beside Golly, on the patterns that come with it.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::folder::{Folder, Ran, rows};

/// Where Debian's package puts them.
const COLLECTION: &str = "/usr/share/golly/Patterns";
/// An odd number, at which a rule with B0 has its other background.
const GENERATIONS: u64 = 101;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn run(file: &Path, engine: &str) -> Ran {
    let line = format!("life --turns {GENERATIONS} --every 1000000000000 --engine {engine} --csv - -f");
    Folder::new().command(&line).arg(file).output().unwrap().into()
}

/// Golly's last line, such as "101: 1625". It keeps to a world's bounds only with a `step` of 1.
fn gollys_end(file: &Path, last: &str, step: u64) -> String {
    let is_macrocell = file.to_string_lossy().contains(".mc");
    let algorithm = if is_macrocell { "HashLife" } else { "QuickLife" };
    let words = ["-a", algorithm, "-m", last, "-i", &step.to_string()];
    let ran: Ran = Command::new("bgolly").args(words).arg(file).output().unwrap().into();
    ran.out.lines().last().unwrap().replace(',', "")
}

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_end_with_its_populations_or_are_refused_by_name() {
    let folder = Folder::new();
    let mut compared = 0;
    for mut file in files_under(Path::new(COLLECTION)) {
        if file.extension().is_some_and(|ending| ending == "lua" || ending == "py") {
            continue;
        }
        let ours = run(&file, "hashlife");
        if ours.code != Some(0) {
            let names_it = |words: &&str| ours.err.contains(words);
            assert!(["is not supported", "MCell", "zip archive"].iter().any(names_it), "{}", ours.err);
            continue;
        }
        let tiles = run(&file, "tiles");
        assert!(tiles.out == ours.out || tiles.err.contains("let HashLife run it"), "{file:?}");

        // Golly would count LifeHistory's marks among the living.
        if std::fs::read_to_string(&file).is_ok_and(|text| text.contains("rule = LifeHistory")) {
            folder.ok(&format!("life --turns 0 --export plain.rle -f {}", file.display()));
            file = folder.path("plain.rle");
        }
        let end = rows(&ours.out).pop().unwrap();
        let step = if ours.err.contains("Open world") { GENERATIONS } else { 1 };
        let expected = format!("{}: {}", end["generation"], end["alive"]);
        assert_eq!(gollys_end(&file, end["generation"], step), expected, "{file:?}");
        compared += 1;
    }
    assert!(compared >= 200, "{compared}");
}
