//! `biotope life`.

use crate::folder::{Folder, rows};

fn alive(csv: &str) -> Vec<u64> {
    rows(csv).iter().map(|row| row["alive"].parse().unwrap()).collect()
}

#[test]
fn by_default_fifty_generations_of_80_by_40_go_to_gol_log() {
    let folder = Folder::new();
    folder.write("gol.log", "an older run");
    folder.ok("life");
    let log = folder.text("gol.log");
    assert!(log.starts_with("GENERATION 0\n  Population: 2964\n"));
    assert_eq!(log.lines().count(), 6 * 50);
    assert!(log.contains("GENERATION 49\n"));
    folder.ok("life -g 0 --png a.png");
    assert_eq!((folder.names(), folder.text("gol.log")), (vec!["gol.log".into()], String::new()));
}

#[test]
fn a_block_ages_into_an_elder_and_a_prime_elder_in_the_log() {
    let folder = Folder::new();
    folder.write("block.cells", "OO\nOO\n");
    folder.ok("life -f block.cells -g 12");
    assert_eq!(folder.names(), ["block.cells"]);
    let log = folder.ok("life -f block.cells -g 12 --log -");
    for (generation, elders, prime) in [(4, 0, 0), (5, 4, 0), (9, 4, 0), (10, 0, 4)] {
        let block = format!(
            "GENERATION {generation}\n  Population: 4\n  Alive: 4\n  Elders: {elders}\n  Prime Elders: {prime}\n  Dead: 0\n"
        );
        assert!(log.contains(&block), "{log}");
    }
}

#[test]
fn a_bad_size_or_name_is_explained_and_not_fatal() {
    let shape = "World size should contain width and height, separated by 'x'. Ex: '80x40'";
    let positive = "Both width and height needs to have positive values above zero.";
    for (size, message) in [
        ("40x20x50", shape),
        ("40x20x", shape),
        ("40", shape),
        ("40x", shape),
        ("40x0", positive),
        ("-4x9", positive),
        ("40xdf", "'df' is no whole number."),
        ("2x40", "A side of 1 or 2 leaves no room inside the rim."),
    ] {
        let ran = Folder::new().run(&format!("life -ws {size} -g 1 --log -"));
        assert!(
            ran.err.starts_with(&format!("{message}\nUsing default world size: 80x40\n")),
            "{size}: {}",
            ran.err
        );
        assert_eq!(ran.code, Some(0));
        assert!(ran.out.contains("Population: 2964"));
    }
    let said = |line| Folder::new().run(line).err;
    assert!(
        said("life -s blinker")
            .contains("'blinker': the patterns are gliders, penta, pulsar. Running a random world")
    );
    assert!(said("life -s pulsar -ws 14x14").contains("12 of its 48 cells are clipped"));
}

#[test]
fn what_cannot_run_is_refused() {
    let folder = Folder::new();
    for (line, code, message) in [
        ("-ws 40000x9", 2, "from 1 to 32768"),
        ("-ws 20000x20000", 2, "16384 × 16384 in all"),
        ("-g -1", 2, "the number of generations must be"),
        ("-g 5 --turns 4", 2, "not both"),
        ("--rule B2/S/3", 2, "Generations"),
        ("--rule B1a/S", 2, "Hensel's notation"),
        ("--engine fast", 2, "auto, tiles or hashlife"),
        ("--memory 0", 2, "from 1 to 65536"),
        ("--export a.png", 2, "must end in .rle or .cells"),
        ("-ws 2000x2000 --export a.json", 2, "export RLE instead"),
        ("-ws 9x9 --rule B3/S23:T8,8", 2, "leave out one"),
        ("-f absent", 1, "cannot read absent"),
    ] {
        folder.fails(&format!("life {line}"), code, message);
    }
    assert_eq!(folder.names(), [""; 0]);
    folder.ok("life -g 1 --export mine.json");
    folder.fails("life -f mine --log mine.json", 2, "the file to read and the log are both");
}

#[test]
fn a_files_bounds_come_before_ws_and_a_file_without_either_runs_open() {
    let folder = Folder::new();
    folder.write("free.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.write("torus.rle", "x = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!");
    folder.write("unsized.rle", "x = 0, y = 0, rule = B/S012345678:T6,6\n5o$o$o$o$o!");
    for (line, world, last) in [
        ("unsized.rle", "6 × 6 torus", 9),
        ("free.rle", "Open world, B3/S23", 5),
        ("free.rle -ws 12x12", "12 × 12 with a rim", 4),
        ("free.rle -ws 12x12 --edge torus", "12 × 12 torus", 5),
        ("free.rle --edge rim", "80 × 40 with a rim", 4),
        ("free.rle --rule B/S", "Open world, B/S,", 0),
        ("torus.rle -ws 12x12", "8 × 6 torus", 5),
        ("torus.rle --edge rim", "10 × 8 with a rim", 4),
    ] {
        let ran = folder.run(&format!("life -g 201 --csv - -f {line}"));
        assert!(ran.err.starts_with(world), "{line}: {}", ran.err);
        assert_eq!(alive(&ran.out)[200], last, "{line}: {}", ran.err);
    }
}

#[test]
fn a_seed_repeats_and_skipped_generations_change_no_row() {
    let folder = Folder::new();
    let run = |more: &str| folder.ok(&format!("life -ws 70x50 -g 100 --no-log --csv - {more}"));
    let every = run("-s 7");
    assert!(run("--seed 7 --every 33").lines().skip(1).eq(every.lines().skip(1).step_by(33)));
    assert!(run("-s 8") != every);
}

#[test]
fn exports_and_checkpoints_go_on_as_the_run_did() {
    for edge in ["rim", "torus", "open"] {
        let folder = Folder::new();
        let world = format!("life -ws 30x20 -s 1 --rule B36/S23 --edge {edge} --no-log");
        let unbroken = folder.ok(&format!("{world} -g 81 --csv -"));
        for name in
            ["a.rle", "a.cells", "a.mc", "a.json"].iter().filter(|&&name| edge == "rim" || name != "a.json")
        {
            folder.ok(&format!("{world} -g 21 --export {name} --save world --png a.png --record a.gif"));
            assert_eq!(
                alive(&folder.ok(&format!("life -f {} -g 61 --csv -", name.trim_end_matches(".json")))),
                alive(&unbroken)[20..]
            );
        }
        assert!(folder.ok("resume world --turns 60 --csv -").lines().skip(1).eq(unbroken.lines().skip(21)));
    }
}

/// Each fixture was saved at generation 20 of its run, by the release that brought its version.
#[test]
fn a_checkpoint_of_any_release_goes_on_as_the_unbroken_run() {
    for (version, edge) in [(1, "rim"), (1, "open"), (2, "open")] {
        let folder = Folder::new();
        let fixture = format!("v{version}-life-{edge}.biotope");
        folder.take(&format!("tests/cli/fixtures/{fixture}"));
        let unbroken = folder.ok(&format!("life -ws 30x20 -s 1 --edge {edge} -g 81 --log -"));
        assert!(
            folder
                .ok(&format!("resume {fixture} --turns 60 --log -"))
                .lines()
                .eq(unbroken.lines().skip(6 * 20))
        );
    }
}

#[test]
fn only_an_open_world_needs_version_2_of_the_checkpoint() {
    for (edge, version) in [("rim", 1), ("open", 2)] {
        let folder = Folder::new();
        folder.ok(&format!("life -ws 30x20 -s 1 --edge {edge} --no-log --save world"));
        assert_eq!(folder.bytes("world")[8..10], [version, 0], "{edge}");
    }
}

#[test]
fn a_pattern_that_outgrows_its_memory_ends_the_run_with_its_files() {
    let folder = Folder::new();
    folder.write("blot.rle", "x = 0, y = 0, rule = B2/S23\nb2o$2o$bo!");
    let line = "life -f blot.rle -g 100000 --engine tiles --memory 1 --csv counts.csv";
    folder.fails(line, 1, "the pattern has outgrown the cap of 1 MB on its memory");
    let counts = folder.text("counts.csv");
    assert!(counts.lines().count() > 300);
    assert_eq!(folder.ok(&format!("life -f blot.rle -g {} --csv -", counts.lines().count() - 1)), counts);
}

const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

#[test]
fn a_gun_runs_for_a_billion_generations_and_its_files_are_shrunk_or_folded() {
    let folder = Folder::new();
    folder.write("gun.rle", GUN);
    let files = "--png a.png --scale 2 --record a.gif --export a.mc --save a.biotope";
    let ran = folder.run(&format!("life -f gun.rle --turns 500000000 --every 250000000 {files}"));
    assert!(ran.err.contains("Wrote a.png (shrunk: each dot is 32768 × 32768 cells)"), "{}", ran.err);
    assert_eq!(ran.code, Some(0));
    let ends = ["life -f a.mc", "resume a.biotope"]
        .map(|start| folder.ok(&format!("{start} --turns 500000000 --every 1000000000 --csv -")));
    assert!(ends[0].lines().last().unwrap().starts_with("1000000000,166666713,"), "{}", ends[0]);
    assert_eq!(ends[0].lines().last(), ends[1].lines().last());
    folder.fails("life -f a.mc --export a.cells", 2, "export RLE or macrocell (.mc) instead");
    folder.fails("life -f a.mc --engine tiles", 2, "let HashLife run it");
    folder.fails("life -f a.mc --edge torus", 1, "the pattern needs at least");
    folder.fails("life -f a.mc --png b.png --scale 9", 2, "the scale, for a PNG of this world,");
}

#[test]
fn a_picture_that_outgrows_its_scale_gets_a_lower_one() {
    let folder = Folder::new();
    folder.write("ships.rle", "x = 0, y = 0, rule = B2/S\nbo3bo$o5bo$o5bo$bo3bo!");
    let ran = folder.run("life -f ships.rle --turns 5000 --png a.png --scale 10");
    assert!(ran.err.contains("Wrote a.png (shrunk to the scale 3)"), "{}", ran.err);
}

#[test]
fn counts_that_a_float_would_round_are_written_in_full() {
    let folder = Folder::new();
    let nodes: String = (4..=50).map(|level| format!("{level} {0} {0} {0} 0\n", level - 3)).collect();
    folder.write("blocks.mc", format!("[M2]\n$.**$.**$\n{nodes}"));
    let ran = folder.run("life -f blocks.mc --turns 5 --every 5 --csv -");
    let cells = 4 * 3u128.pow(47);
    assert!(ran.out.ends_with(&format!("\n0,{cells},0,0\n5,{cells},{cells},0\n")), "{}", ran.out);
    assert!(ran.err.contains(&format!("alive {cells},")), "{}", ran.err);
}

#[test]
fn a_rule_that_strobes_goes_on_from_an_odd_generations_export() {
    let folder = Folder::new();
    let world = "life -s 1 -ws 20x20 --edge open --rule B013568/S01 --no-log";
    folder.ok(&format!("{world} --turns 7 --export a.rle"));
    assert_eq!(
        alive(&folder.ok("life -f a.rle --turns 9 --csv -")),
        alive(&folder.ok(&format!("{world} --turns 16 --csv -")))[7..]
    );
}
