//! Sweeps that are stopped from outside.

use crate::folder::{Folder, rows, shell, signal, wait_until};

const SWEEP: &str = "sweep --size 32x32 --swap -1:0:0.25 --turns 300 --runs 51200 --seed 1 --threads 1";

#[test]
fn after_ctrl_c_kill_or_a_full_disk_resume_gives_the_unbroken_rows() {
    let folder = Folder::new();
    let unbroken = folder.ok(SWEEP);
    for (name, code) in [("INT", Some(130)), ("KILL", None)] {
        let before = folder.bytes("runs.csv").len();
        let child = folder.command(&format!("{SWEEP} --out runs.csv --resume")).spawn().unwrap();
        wait_until(|| folder.bytes("runs.csv").len() > before + 200_000);
        signal(child.id(), "STOP");
        folder.fails("sweep --out runs.csv --resume", 1, "another sweep is writing");
        signal(child.id(), name);
        signal(child.id(), "CONT");
        assert_eq!(child.wait_with_output().unwrap().status.code(), code);

        let csv = folder.text("runs.csv");
        let rows = rows(&csv);
        let runs = ["-1", "-0.75", "-0.5", "-0.25", "0"]
            .map(|swap| rows.iter().filter(|row| row.get("swap") == Some(&swap)).count());
        assert!(runs.iter().max().unwrap() - runs.iter().min().unwrap() <= 2048, "{runs:?}");
        assert!(csv.len() < unbroken.len(), "{runs:?}");
    }

    // A limit on the size of files fails a write in the middle of a row, as a full disk does.
    let blocks = folder.bytes("runs.csv").len() / 512 + 99;
    let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" sweep --out runs.csv --resume");
    let ran = shell(&folder, &limited);
    assert_eq!(ran.code, Some(1), "{}", ran.err);
    assert!(ran.err.contains("cannot write runs.csv"), "{}", ran.err);
    assert!(ran.err.contains("--resume"), "{}", ran.err);

    folder.ok(&format!("{SWEEP} --out runs.csv --resume"));
    assert!(folder.text("runs.csv") == unbroken);
}
