//! Batches and runs that outlast the time that they are given.

use std::process::Child;
use std::time::Duration;

use crate::folder::{Folder, rows, signal, wait_until};

/// Two batches, without their size. At 64 × 64 each takes a second or so.
const SWEEP: &str = "sweep --swap -1 --turns 100000 --runs 2 --seed 1 --engine batched \
                     --measure interface --every 1000";

/// The contents of each saved batch of `runs.csv`.
fn saved_batches(folder: &Folder) -> Vec<Vec<u8>> {
    let files = std::fs::read_dir(folder.path("runs.csv.batches")).into_iter().flatten().flatten();
    let saved = files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|it| it == "batch"));
    saved.filter_map(|path| std::fs::read(path).ok()).collect()
}

/// A sweep that would run for hours. It is killed when this is dropped, even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn start(folder: &Folder, line: &str) -> Child {
    folder.command(&format!("{line} --out runs.csv --resume")).spawn().unwrap()
}

/// Sends the sweep a signal whenever it has run for a moment, and resumes it until it ends with the files of an unbroken
/// one. Gives how often it was stopped.
fn stops_until_it_ends(sweep: &str, stop: &str, options: &str) -> u32 {
    let folder = Folder::new();
    folder.ok(&format!("{sweep} --out whole.csv --series whole-series.csv"));
    let ends = |_: &u32| {
        let mut child = start(&folder, &format!("{sweep} --series series.csv {options}"));
        std::thread::sleep(Duration::from_millis(300));
        signal(child.id(), stop);
        child.wait().unwrap().success()
    };
    let stops = (0..500).find(ends).unwrap();
    assert_eq!(folder.text("runs.csv"), folder.text("whole.csv"));
    assert_eq!(folder.text("series.csv"), folder.text("whole-series.csv"));
    assert!(!folder.path("runs.csv.batches").exists());
    assert!(!folder.names().iter().any(|name| name.starts_with("runs.csv.sums.")));
    stops
}

/// The sweep on ever wider worlds, so that one is long enough to be stopped, however fast the machine is.
fn ever_longer(sweep: &str) -> impl Iterator<Item = String> {
    (6..=14).map(move |power| format!("{sweep} --size {}x64", 1 << power))
}

fn finish_in_pieces(sweep: &str, stop: &str, options: &str) {
    assert!(ever_longer(sweep).any(|sweep| stops_until_it_ends(&sweep, stop, options) > 0));
}

#[test]
fn a_batch_that_is_always_stopped_early_still_ends() {
    finish_in_pieces(SWEEP, "TERM", "");
}

#[test]
fn a_batch_that_is_always_killed_still_ends() {
    finish_in_pieces(SWEEP, "KILL", "--save-every 0.1s");
}

#[test]
fn a_batch_whose_measuring_takes_all_the_time_still_ends() {
    finish_in_pieces("sweep --turns 1 --runs 256 --seed 1 --engine batched --measure wavelength", "TERM", "");
}

#[test]
fn a_damaged_batch_is_named_and_a_deleted_one_is_run_again() {
    let stopped_with_a_batch = |sweep: String| {
        let folder = Folder::new();
        let mut child = start(&folder, &format!("{sweep} --save-every 0.1s"));
        wait_until(|| !saved_batches(&folder).is_empty() || folder.text("runs.csv").lines().count() > 1);
        signal(child.id(), "INT");
        let is_stopped = child.wait().unwrap().code() == Some(130) && !saved_batches(&folder).is_empty();
        is_stopped.then_some((folder, sweep))
    };
    let (folder, sweep) = ever_longer(SWEEP).find_map(stopped_with_a_batch).unwrap();
    let path = std::fs::read_dir(folder.path("runs.csv.batches")).unwrap().next().unwrap().unwrap().path();
    let mut bytes = std::fs::read(&path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    std::fs::write(&path, bytes).unwrap();
    folder.fails("sweep --out runs.csv --resume", 1, ".batch: ");
    std::fs::remove_file(path).unwrap();
    folder.ok("sweep --out runs.csv --resume");
    assert_eq!(folder.text("runs.csv"), folder.ok(&sweep));
}

#[test]
fn a_finished_batch_that_waits_for_an_earlier_one_survives_a_kill() {
    let folder = Folder::new();
    let sweep = "sweep --size 300x300 4x4 --turns 100000000 --runs 1 --seed 1 --engine batched --threads 2 \
                 --save-every 1h";
    let child = Running(start(&folder, sweep));
    wait_until(|| !saved_batches(&folder).is_empty());
    drop(child);
    assert!(rows(&folder.text("runs.csv")).is_empty());
    // Its rows, and not its cells.
    assert!((32..256).contains(&saved_batches(&folder)[0].len()));
}

#[test]
fn a_long_batch_tells_its_needs_before_it_ends() {
    let folder = Folder::new();
    let log = std::fs::File::create(folder.path("log")).unwrap();
    let sweep = "sweep --size 300x300 --turns 1000000 --runs 256 --out runs.csv";
    let child = Running(folder.command(sweep).stderr(log).spawn().unwrap());
    wait_until(|| folder.text("log").contains("MB of memory"));
    drop(child);
    assert!(folder.text("log").contains("It needs about "), "{}", folder.text("log"));
}

#[test]
fn save_every_renews_a_checkpoint_that_survives_a_kill() {
    let folder = Folder::new();
    let run = "lattice cyclic --size 64x64 --seed 1";
    let mut child =
        folder.command(&format!("{run} --turns 999999999 --save world --save-every 0.1s")).spawn().unwrap();
    wait_until(|| !folder.bytes("world").is_empty());
    let first = folder.bytes("world");
    wait_until(|| folder.bytes("world") != first);
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = folder.ok("resume world --turns 1 --csv -");
    let last = rows(&resumed).pop().unwrap();
    let unbroken = folder.ok(&format!("{run} --turns {0} --every {0} --csv -", last["turn"]));
    assert_eq!(rows(&unbroken).pop().unwrap(), last);
}

#[test]
fn stored_sums_and_a_stored_batch_are_finished_and_keep_their_rows() {
    const BATCH: &str = "v1-stopped.csv.batches/2f99c4c8.batch";
    let folder = Folder::new();
    for ending in ["", ".json", ".sums"] {
        folder.take(&format!("tests/cli/fixtures/v1-stopped.csv{ending}"));
    }
    assert_eq!(rows(&folder.run("summarize v1-stopped.csv --series -").out)[0]["runs"], "256");
    let batch = std::fs::read(format!("{}/tests/cli/fixtures/{BATCH}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    std::fs::create_dir(folder.path("v1-stopped.csv.batches")).unwrap();
    folder.write(BATCH, &batch[..99]);
    folder.fails("sweep --out v1-stopped.csv --resume", 1, BATCH);
    folder.write(BATCH, batch);
    let before = folder.text("v1-stopped.csv");
    folder.ok("sweep --out v1-stopped.csv --resume --series series.csv --summary summary.csv");
    assert!(folder.text("v1-stopped.csv").starts_with(&before));
    let [series, summary] = ["series.csv", "summary.csv"].map(|name| folder.text(name));
    let last_turn = rows(&series).pop().unwrap();
    assert_eq!([last_turn["runs"], last_turn["rock_mean"]], ["300", rows(&summary)[0]["rock_mean"]]);
}
