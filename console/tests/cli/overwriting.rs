//! No output replaces an input, another output, or a Biotope file of another kind.

use std::fs;
use std::os::unix::fs::symlink;

use crate::folder::{Folder, Ran, rows, shell};

const RUN: &str = "9 9 0 0 0 --seed 1 --turns 3";
const LIFE: &str = "life -ws 9x9 --seed 1 --no-log --turns 3";
const VEHICLES: &str = "vehicles --seed 1 --turns 3";
const SWEEP: &str = "sweep --size 4x4 --turns 5 --runs 3";
const MATRIX: &str = ",a,b,c\na,0,0,0.5\nb,1,0,0\nc,0.25,1,0\n";

/// A kind of file, a command up to the name of such a file, and an ending that suits the command.
const WRITERS: &[(&str, &str, &str, &str)] = &[
    ("a run's counts", RUN, "--csv", "csv"),
    ("a run's counts", LIFE, "--csv", "csv"),
    ("a run's counts", VEHICLES, "--csv", "csv"),
    ("a world's cells", RUN, "--state", "csv"),
    ("a world's cells", RUN, "--state", "npy"),
    ("a world's cells", LIFE, "--export", "rle"),
    ("a world's cells", LIFE, "--export", "cells"),
    ("a world's cells", LIFE, "--export", "json"),
    ("a world's cells", VEHICLES, "--state", "csv"),
    ("a run's log", "life -ws 9x9 --turns 3", "--log", "log"),
    ("a run's log", VEHICLES, "--births", "csv"),
    ("a picture", RUN, "--png", "png"),
    ("a picture", "summarize runs.csv", "--plot", "png"),
    ("a picture", "summarize runs.csv", "--plot", "svg"),
    ("an animated GIF", RUN, "--record", "gif"),
    ("a checkpoint", RUN, "--save", "biotope"),
    ("a sweep's summary", "summarize runs.csv", "--summary", "csv"),
    ("a game of Flood-It", "flood new", "--size 5", "flood"),
];

fn contents(folder: &Folder) -> Vec<(Vec<u8>, String)> {
    folder.names().into_iter().map(|name| (folder.bytes(&name), name)).collect()
}

/// Runs a line of the shell that starts with the program's arguments.
fn run(folder: &Folder, line: &str) -> Ran {
    shell(folder, &format!("\"$0\" {line}"))
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, code: i32, message: &str) {
    let before = contents(folder);
    let ran = run(folder, line);
    assert_eq!(ran.code, Some(code), "{line}: {}", ran.err);
    assert!(ran.err.contains(message), "{line}: {}", ran.err);
    assert!(contents(folder) == before, "{line} changed a file");
}

#[test]
fn every_output_replaces_its_own_kind_and_no_other() {
    let folder = Folder::new();
    folder.ok(&format!("{SWEEP} --out runs.csv"));
    let mut files = vec![
        ("a sweep's rows", folder.bytes("runs.csv")),
        ("a sweep's settings", folder.bytes("runs.csv.json")),
        ("Biotope's scores or settings", include_bytes!("fixtures/scores-v1.json").into()),
        ("Biotope's scores or settings", include_bytes!("fixtures/settings-v1.json").into()),
        ("a dominance matrix", MATRIX.into()),
        ("a roster of the race", "name,strength,dexterity,intelligence\nAda,5,6,7\nBo,7,6,5\n".into()),
        ("several boards of Flood-It", "3x3:012120201,5\n3x3:012120202,5\n".into()),
    ];
    for (kind, line, flag, ending) in WRITERS {
        let name = format!("a.{ending}");
        folder.ok(&format!("{line} {flag} {name}"));
        files.push((kind, folder.bytes(&name)));
        fs::remove_file(folder.path(&name)).unwrap();
    }
    for (kind, line, flag, ending) in WRITERS {
        let name = format!("a.{ending}");
        let line = format!("{line} {flag} {name}");
        for (older_kind, older) in &files {
            folder.write(&name, older);
            if older_kind == kind {
                folder.ok(&line);
            } else {
                assert_refused(&folder, &line, 1, &format!("{name}: it holds {older_kind}, not {kind}"));
            }
        }
    }
}

#[test]
fn a_glob_after_summary_loses_no_shard() {
    let folder = Folder::new();
    for shard in 1..=3 {
        folder.ok(&format!("{SWEEP} --seed 1 --shard {shard}/3 --out shard-{shard}.csv"));
    }
    assert_refused(&folder, "summarize --summary shard-*.csv", 1, "shard-1.csv: it holds a sweep's rows");
    assert_refused(&folder, "summarize shard-1.csv --summary shard-1.csv.json", 2, "are both");
    assert_refused(&folder, "summarize shard-1.csv >> shard-1.csv", 2, "are both standard output");
    assert_refused(&folder, "sweep --out shard-1.csv --resume --summary shard-2.csv", 1, "a sweep's rows");
}

#[test]
fn a_game_of_flood_it_is_not_saved_over_a_checkpoint() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} --save w.biotope"));
    let before = folder.bytes("w.biotope");
    let ran = folder.pipe("flood play 3x1:012,2", "s w.biotope\n");
    assert!(ran.err.contains("it holds a checkpoint"), "{}", ran.err);
    assert_eq!(folder.bytes("w.biotope"), before);
}

#[test]
fn an_input_is_spared_under_every_name() {
    let folder = Folder::new();
    // This matrix passes for cells, so only its being the input protects it.
    folder.write("m2.csv", "0,0,1\n1,0,0\n0,1,0\n");
    fs::hard_link(folder.path("m2.csv"), folder.path("hard.csv")).unwrap();
    symlink("m2.csv", folder.path("soft7.csv")).unwrap();
    symlink(".", folder.path("here1")).unwrap();
    let names = [
        "./m2.csv",
        "hard.csv",
        "soft7.csv",
        "here1/m2.csv",
        "m{turn}.csv",
        "soft{turn:01}.csv",
        "here{turn}/hard.csv",
    ];
    for name in names {
        for input in ["m2.csv", "soft7.csv", "- < m2.csv", "/dev/stdin < m2.csv"] {
            let line = format!("{RUN} --state '{name}' --dominance {input}");
            assert_refused(&folder, &line, 2, "the file to read and the cells' file are both");
        }
    }
}

#[test]
fn a_sweep_spares_its_matrix() {
    let folder = Folder::new();
    folder.write("w.csv", MATRIX);
    let sweep = format!("{SWEEP} --dominance w.csv --out d.csv --resume");
    folder.ok(&sweep);
    assert_refused(
        &folder,
        &format!("{sweep} --summary w.csv"),
        2,
        "the file to read and --summary are both w.csv",
    );
    assert_refused(&folder, "sweep --out d.csv --resume --summary w.csv", 1, "it holds a dominance matrix");
}

#[test]
fn an_input_renews_itself_only_under_its_own_name() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} --save w"));
    folder.ok("resume w --turns 2 --save ./w");
    assert_eq!(rows(&folder.ok("resume w --turns 0 --csv -"))[0]["turn"], "5");
    symlink("w", folder.path("link")).unwrap();
    assert_refused(&folder, "resume w --turns 2 --save link", 2, "are both link");
    folder.ok("resume link --turns 2 --save link");

    folder.write("p2.rle", "x = 3, y = 1\n3o!\n");
    assert_refused(&folder, "life -f p2.rle --turns 3 --export 'p{turn}.rle'", 2, "are both p2.rle");
    folder.ok("life -f p2.rle --turns 1 --export p2.rle");
    assert!(folder.text("p2.rle").starts_with("x = 1, y = 3"));
}

#[test]
fn a_series_of_checkpoints_goes_on_from_its_own_file_and_no_other_series_touches_that() {
    let folder = Folder::new();
    folder.ok("9 9 0 0 0 --turns 2 --save w{turn}.biotope");
    let before = folder.bytes("w2.biotope");
    assert_refused(&folder, "resume w2.biotope --turns 3 --png 'w{turn}.biotope'", 2, "are both w2.biotope");
    folder.ok("resume w2.biotope --turns 3 --save w{turn}.biotope");
    assert_eq!(folder.bytes("w2.biotope"), before);
    folder.write("w4.biotope", before);
    assert_refused(&folder, "resume w4.biotope --turns 3 --save 'w{turn}.biotope'", 2, "are both w4.biotope");
}

#[test]
fn two_outputs_never_share_a_file() {
    let folder = Folder::new();
    folder.write("old", "older");
    fs::hard_link(folder.path("old"), folder.path("hard")).unwrap();
    for (target, link) in
        [("sum.csv", "link.csv"), ("link.csv", "chain2"), ("rows.csv", "rows.csv.json"), ("f3", "to-f")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    for line in [
        format!("{SWEEP} --out link.csv --summary sum.csv"),
        format!("{SWEEP} --out sum.csv --summary chain2"),
        format!("{SWEEP} --out a.csv --summary a.csv.json"),
        format!("{SWEEP} --out rows.csv"),
        format!("{RUN} --csv old --save hard"),
        format!("{RUN} --csv - --save old >> old"),
        format!("{RUN} --csv /dev/fd/3 --save old 3>> old"),
        format!("{RUN} --csv sum.csv --png 'chain{{turn}}'"),
        format!("{RUN} --csv to-f --png 'f{{turn}}'"),
        format!("{RUN} --csv f002 --png 'f{{turn:03}}'"),
        format!("{RUN} --save 'f{{turn}}' --png './f{{turn}}'"),
        "9 9 0 0 0 --turns 999 --every 7 --save 'f{turn}' --png 'f{turn:03}'".into(),
    ] {
        assert_refused(&folder, &line, 2, "are both");
    }
}

#[test]
fn a_series_is_held_only_to_the_turns_that_it_picks() {
    let folder = Folder::new();
    folder.ok(&format!("{RUN} --csv s05.csv"));
    assert_refused(
        &folder,
        "9 9 0 0 0 --turns 9 --state 's{turn:02}.csv'",
        1,
        "s05.csv: it holds a run's counts",
    );
    folder.ok("9 9 0 0 0 --turns 9 --every 4 --state s{turn:02}.csv --save s12.csv");
    assert_eq!(folder.names(), ["s00.csv", "s04.csv", "s05.csv", "s08.csv", "s09.csv", "s12.csv"]);
}

#[test]
fn a_wrong_mark_for_the_turn_is_refused() {
    let folder = Folder::new();
    assert_refused(&folder, &format!("{RUN} --png '{{turn:4}}.png'"), 2, "from {turn:01} to {turn:020}");
    assert_refused(&folder, &format!("{RUN} --csv '{{turn:04}}.csv'"), 2, "is one file for the whole run");
}

#[test]
fn a_dangling_link_is_written_through_and_a_circle_is_refused() {
    let folder = Folder::new();
    symlink("real.csv", folder.path("link.csv")).unwrap();
    folder.ok(&format!("{RUN} --csv link.csv"));
    assert!(folder.path("link.csv").is_symlink());
    assert_eq!(folder.text("real.csv"), folder.ok(&format!("{RUN} --csv -")));
    symlink("circle", folder.path("circle")).unwrap();
    assert_refused(&folder, &format!("{RUN} --csv circle"), 1, "cannot write circle");
}

#[test]
fn a_descriptor_is_written_on_and_never_replaced() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for line in [format!("{RUN} --csv"), format!("{SWEEP} --seed 1 --out")] {
        let data = folder.ok(&format!("{line} -"));
        for name in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link", "/dev/fd/5 5>&1"] {
            shell(&folder, &format!("(echo before; \"$0\" {line} {name}; echo after) > log"));
            assert_eq!(folder.text("log"), format!("before\n{data}after\n"), "{line} {name}");
        }
        for name in ["/dev/stdout >> log", "/dev/fd/3 3>> log", "/proc/$$/fd/7"] {
            folder.write("log", "before\n");
            shell(&folder, &format!("exec 7>> log; \"$0\" {line} {name}; true"));
            assert_eq!(folder.text("log"), format!("before\n{data}"), "{line} {name}");
        }
    }
    assert_eq!(folder.names(), ["link", "log"]);
    folder.fails(&format!("{RUN} --csv /dev/fd/99"), 1, "cannot write /dev/fd/99");
}

#[test]
fn of_sweeps_started_together_one_runs_and_its_rows_have_its_seed() {
    for _ in 0..20 {
        let folder = Folder::new();
        let children = [(); 4].map(|()| folder.command(&format!("{SWEEP} --out runs.csv")).spawn().unwrap());
        let codes = children.map(|child| child.wait_with_output().unwrap().status.code());
        assert_eq!(codes.iter().filter(|&&code| code == Some(0)).count(), 1, "{codes:?}");
        folder.ok("summarize runs.csv");
    }
}

#[test]
fn a_sweep_killed_before_it_wrote_its_settings_is_started_by_a_resume() {
    let folder = Folder::new();
    folder.write("runs.csv", "");
    folder.ok(&format!("{SWEEP} --seed 1 --out runs.csv --resume"));
    assert_eq!(folder.text("runs.csv"), folder.ok(&format!("{SWEEP} --seed 1")));
}
