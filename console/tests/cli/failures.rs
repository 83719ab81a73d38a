//! Writes that fail or are cut off: each gives a clear message, and leaves the older file whole.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::folder::{Folder, Ran, shell, wait_until};

const RPS: &str = "100 100 0 0 0 --seed 1 --turns";
const LIFE: &str = "life -ws 200x200 --seed 1 --no-log --turns";
const VEHICLES: &str = "vehicles --seed 1 --vehicles 50 --clone-rate 0.01 --turns";
const SWEEP: &str = "sweep --size 4x4 --swap 0:1:0.1 --seed 1 --turns 5 --runs";
/// Each entry is a command with a placeholder for its length, a flag that names a file, and a suitable name.
const WRITERS: &[(&str, &str, &str)] = &[
    (RPS, "--csv", "a.csv"),
    (RPS, "--png", "a.png"),
    (RPS, "--state", "a.npy"),
    (RPS, "--record", "a.gif"),
    (RPS, "--save", "a.biotope"),
    ("resume saved --turns", "--save", "a.biotope"),
    (LIFE, "--export", "a.rle"),
    (LIFE, "--save", "a.biotope"),
    ("life --seed 1 --turns", "--log", "a.log"),
    (VEHICLES, "--births", "a.csv"),
    (VEHICLES, "--png", "a.png"),
    (VEHICLES, "--save", "a.biotope"),
    (SWEEP, "--summary", "a.csv"),
    (SWEEP, "--plot", "a.svg"),
];
/// Commands that take no length, and end at once.
const QUICK_WRITERS: &[(&str, &str)] = &[
    ("summarize runs --summary", "a.csv"),
    ("summarize runs --plot", "a.png"),
    ("flood new --size 30", "a.flood"),
];
/// Commands whose data goes to standard output.
const PRINTERS: &[&str] = &[
    "9 9 0 0 0 --turns 5 --csv -",
    "9 9 0 0 0 --turns 5 --png -",
    "life --no-log --export -",
    "sweep --size 4x4 --turns 5 --runs 5",
    "summarize runs",
    "vehicles --turns 5 --births -",
    "flood new -",
    "flood play 3x1:012,2",
    "flood solve 3x1:012,2",
    "race list",
    "race --seed 1",
    "completions bash",
];
/// A run of this length never finishes, so a test that ends was refused before the run.
const FOREVER: u64 = 1_000_000_000;
const NOBODY: u32 = 65_534;

fn prepared() -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("{RPS} 1 --save saved"));
    folder.ok(&format!("{SWEEP} 5 --out runs"));
    folder
}

/// Each command line up to the name of its file, and that name.
fn writers(length: u64) -> impl Iterator<Item = (String, &'static str)> {
    let quick = QUICK_WRITERS.iter().map(|&(line, name)| (line.into(), name));
    WRITERS.iter().map(move |&(line, flag, name)| (format!("{line} {length} {flag}"), name)).chain(quick)
}

#[track_caller]
fn assert_failed(ran: &Ran, line: &str, message: &str) {
    assert_eq!(ran.code, Some(1), "{line} gave {:?}: {}", ran.code, ran.err);
    assert!(ran.err.contains(message), "{line} gave {:?}: {}", ran.code, ran.err);
}

#[test]
fn a_full_disk_is_reported() {
    let folder = prepared();
    for (line, name) in writers(100) {
        symlink("/dev/full", folder.path(name)).unwrap();
        folder.fails(&format!("{line} {name}"), 1, &format!("cannot write {name}: No space left"));
        fs::remove_file(folder.path(name)).unwrap();
    }
    for line in PRINTERS {
        let ran = shell(&folder, &format!("\"$0\" {line} > /dev/full"));
        assert_failed(&ran, line, "cannot write standard output: No space left");
    }
}

#[test]
fn a_write_that_fails_half_way_leaves_the_older_file_and_no_other() {
    let folder = prepared();
    // A sweep refuses to replace any file.
    for (line, name) in writers(100).filter(|(line, _)| !line.starts_with("sweep")) {
        folder.write(name, "older");
        let names = folder.names();
        let ran = shell(&folder, &format!("ulimit -f 1; \"$0\" {line} {name}"));
        assert_failed(&ran, &line, &format!("cannot write {name}: File too large"));
        assert_eq!((folder.text(name), folder.names()), ("older".into(), names), "{line}");
    }
}

#[test]
fn a_sweep_that_fills_the_disk_is_finished_by_a_resume() {
    let folder = Folder::new();
    let ran = shell(&folder, &format!("ulimit -f 4; \"$0\" {SWEEP} 50 --out runs"));
    assert_failed(&ran, SWEEP, "--resume will finish runs\nerror: cannot write runs: File too large");
    folder.ok("sweep --out runs --resume");
    assert_eq!(folder.text("runs"), folder.ok(&format!("{SWEEP} 50")));
}

#[test]
fn a_place_that_cannot_be_written_is_found_before_the_run() {
    let folder = prepared();
    // Root ignores permissions. So as root, the test runs as another user, in a folder that this user can reach.
    let is_root = fs::metadata(folder.path("saved")).unwrap().uid() == 0;
    shell(
        &folder,
        "cp \"$0\" program; mkdir locked shared; chmod a+r saved runs*; chmod 555 locked; chmod 1777 shared",
    );
    fs::set_permissions(folder.path(""), Permissions::from_mode(0o755)).unwrap();
    for (line, name) in writers(FOREVER).chain([(format!("{SWEEP} {FOREVER} --out"), "a.csv")]) {
        let mut places = vec![("locked", "Permission denied"), ("absent", "there is no folder absent")];
        if is_root && !line.starts_with("sweep") {
            folder.write(&format!("shared/{name}"), "another user's");
            places.push(("shared", "Permission denied"));
        }
        for (place, message) in places {
            let mut command = Command::new(folder.path("program"));
            command.args(line.split(' ')).arg(format!("{place}/{name}")).current_dir(folder.path(""));
            if is_root {
                command.uid(NOBODY).gid(NOBODY);
            }
            let ran = command.output().unwrap().into();
            assert_failed(&ran, &line, &format!("cannot write {place}/{name}: {message}"));
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = prepared();
    for line in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(folder.command(line).stdout(writer).output().unwrap());
        assert_eq!(ran.code, Some(0), "{line} gave {:?}: {}", ran.code, ran.err);
        assert!(!ran.err.contains("error"), "{line} gave {:?}: {}", ran.code, ran.err);
    }
}

#[test]
fn a_kill_during_a_save_leaves_a_whole_file() {
    let folder = prepared();
    folder.write("dot.rle", "o!");
    let mut child = folder.command("life -f dot.rle -ws 16384x8192 --turns 0 --save saved").spawn().unwrap();
    let older = folder.bytes("saved");
    let drafts = || folder.names().into_iter().filter(|name| name.ends_with(".part"));
    let has_begun = |name: String| fs::metadata(folder.path(&name)).is_ok_and(|draft| draft.len() > 0);
    wait_until(|| drafts().any(has_begun) || child.try_wait().unwrap().is_some());
    child.kill().and_then(|()| child.wait()).unwrap();
    // On a busy machine, the save may have been done before the kill came.
    assert_eq!(folder.bytes("saved") == older, drafts().count() == 1);
    folder.ok("resume saved --turns 0");
}
