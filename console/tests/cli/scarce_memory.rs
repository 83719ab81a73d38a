//! Worlds that outgrow a limit on memory end with a message, and with their files.

use crate::folder::{Folder, numbers, shell};

const FILES: &str = "--csv counts.csv --save world --png field.png";

#[test]
fn a_population_that_outgrows_the_memory_ends_with_its_files() {
    let settings = "vehicles --size 9000x9000 --vehicles 200000 --clone-rate 1 --scatter --seed 1";
    let folder = Folder::new();
    let ran = shell(&folder, &format!("ulimit -v 153600; \"$0\" {settings} --turns 3 --headless {FILES}"));
    assert_eq!(ran.code, Some(1), "{}", ran.err);
    assert!(ran.err.contains("not enough free memory to go on from turn"), "{}", ran.err);
    assert_eq!(folder.names(), ["counts.csv", "field.png", "world"]);

    let counts = folder.text("counts.csv");
    let (turn, _) = counts.lines().last().unwrap().split_once(',').unwrap();
    folder.ok(&format!("{settings} --turns {turn} --save unlimited"));
    assert!(folder.bytes("world") == folder.bytes("unlimited"));
}

#[test]
fn items_and_lineages_that_outgrow_the_memory_end_with_their_files() {
    for settings in [
        "--size 20000x20000 --vehicles 2000 --scatter --food-rate 10000 --poison-rate 10000 --clone-rate 0",
        "--size 200x200 --vehicles 1 --clone-rate 0.3 --poison 0",
    ] {
        let folder = Folder::new();
        let line = format!("vehicles {settings} --seed 1 --turns 1000 --save world --state field.csv");
        let ran = shell(&folder, &format!("ulimit -v 80000; \"$0\" {line}"));
        assert_eq!(ran.code, Some(1), "{}", ran.err);
        assert!(ran.err.contains("not enough free memory to go on from turn"), "{}", ran.err);
        assert_eq!(folder.names(), ["field.csv", "world"]);
    }
}

#[test]
fn a_field_that_does_not_fit_is_refused_at_its_start_and_from_a_checkpoint() {
    let folder = Folder::new();
    let start = "vehicles --vehicles 1000000 --turns 0";
    folder.ok(&format!("{start} --save world"));
    for line in [start, "resume world --turns 0"] {
        let ran = shell(&folder, &format!("ulimit -v 60000; \"$0\" {line}"));
        assert_eq!(ran.code, Some(1), "{line}: {}", ran.err);
        assert!(ran.err.contains("not enough free memory"), "{line}: {}", ran.err);
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_ends_with_its_files() {
    for (kilobytes, engine) in [(50_000, "auto"), (90_000, "tiles"), (60_000, "hashlife")] {
        let folder = Folder::new();
        folder.write("b.rle", "x=2,y=2,rule=B2/S\n2o$obo!");
        let line = format!(
            "life -f b.rle --engine {engine} --turns 1e9 --every 1000 --csv c.csv --export e.mc --save w"
        );
        let ran = shell(&folder, &format!("ulimit -v {kilobytes}; \"$0\" {line}"));
        assert_eq!(ran.code, Some(1), "{}", ran.err);
        assert!(ran.err.contains("has outgrown the free memory"), "{}", ran.err);
        assert_eq!(folder.names(), ["b.rle", "c.csv", "e.mc", "w"]);
        let alive = |csv: String| numbers(&csv, "alive").pop();
        assert_eq!(alive(folder.ok("life -f e.mc --turns 0 --csv -")), alive(folder.text("c.csv")));
    }
}

#[test]
fn a_measure_that_does_not_fit_is_a_message_and_the_other_files_are_written() {
    let folder = Folder::new();
    let limited = |line: &str| {
        let ran = shell(&folder, &format!("ulimit -v 150000; \"$0\" {line} --size 4096 --turns 0"));
        assert_eq!(ran.code, Some(1), "{line}: {}", ran.err);
        assert!(ran.err.contains("not enough free memory"), "{line}: {}", ran.err);
    };
    limited("lattice cyclic --spectrum k.csv --csv c.csv --save w");
    assert_eq!(folder.names(), ["c.csv", "w"]);
    limited("lattice cyclic --measure clusters --csv -");
    limited("sweep --model cyclic --measure wavelength --runs 1 --threads 1");
}
