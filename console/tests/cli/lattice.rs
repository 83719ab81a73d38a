//! `biotope lattice` and `biotope models`, and the starts and stops that the five arguments share.

use crate::folder::{Folder, rows};

const DECAY: &str = "states = ['empty', 'ember']\nsize = '9x7'\nreactions = ['ember -> empty @ k']\n\
                     [parameters]\nk = 1\n[start]\nember = 1\n";

#[test]
fn every_listed_model_runs_and_its_printed_file_gives_the_same_run() {
    let folder = Folder::new();
    let list = folder.ok("models");
    for name in biotope_model::lattice::Model::built_in_names() {
        assert!(list.lines().any(|line| line.split(' ').next() == Some(name)), "{name}");
        folder.write("mine.toml", folder.ok(&format!("models {name}")));
        let run =
            |model: &str| folder.ok(&format!("lattice {model} --size 20x10 --seed 1 --turns 3 --csv -"));
        assert_eq!(run(name), run("mine.toml"));
        assert_eq!(run(name).lines().count(), 5);
    }
}

#[test]
fn a_slip_is_told_with_its_place_and_the_nearest_name() {
    let folder = Folder::new();
    folder.write("slip.toml", DECAY.replace("ember -> empty", "embre -> empty"));
    folder.fails("lattice slip.toml --turns 1", 1, "slip.toml: line 3");
    folder.fails("lattice slip.toml --turns 1", 1, "'embre' (did you mean 'ember'?)");
    folder.fails("lattice may-lenard --turns 1", 2, "did you mean 'may-leonard'");
    folder.fails("lattice contact --turns 1 --set lamda=2", 2, "did you mean 'lambda'");
    folder.fails("lattice contact --turns 1 --set lambda=x", 2, "lambda must be a number, not 'x'");
    folder.fails("lattice contact --turns 1 --set lambda=1 --set lambda=2", 2, "set twice");
    folder.fails("lattice contact --turns 1 --set lambda=1e30 --engine exact", 2, "a limit of 1e12");
    folder.fails("lattice contact --turns 1 --start spots", 2, "random, stripes, sectors, dot=STATE");
    folder.fails("lattice contact --turns 1 --size 512x1 --engine tiled", 2, "cannot run a ring");
    folder.fails("lattice voter --turns 1 --size 40000x1 --png ring.png", 2, "up to 32768 pixels a side");
    folder.fails("lattice missing.toml --turns 1", 1, "missing.toml");
}

#[test]
fn a_checkpoint_holds_its_model_and_goes_on_as_the_unbroken_run() {
    for engine in ["literal", "exact", "events", "batched", "tiled"] {
        let folder = Folder::new();
        folder.write("mine.toml", folder.ok("models kerr"));
        let run = format!("lattice mine.toml --size 256x256 --set toxicity=0,7 --seed 2 --engine {engine}");
        let unbroken = folder.ok(&format!("{run} --turns 3 --state -"));
        folder.ok(&format!("{run} --turns 2 --save half.biotope"));
        std::fs::remove_file(folder.path("mine.toml")).unwrap();
        assert_eq!(folder.ok("resume half.biotope --turns 1 --state -"), unbroken, "{engine}");
    }
}

#[test]
fn the_five_arguments_run_any_rules_and_start_on_any_engine_and_resume() {
    for more in ["--species 5 --engine tiled", "--start sectors", "--neighbourhood all", "--engine literal"] {
        let folder = Folder::new();
        let run = format!("256 256 0 0.2 0 --seed 2 {more}");
        folder.ok(&format!("{run} --turns 2 --save half.biotope"));
        assert_eq!(
            folder.ok("resume half.biotope --turns 1 --state -"),
            folder.ok(&format!("{run} --turns 3 --state -"))
        );
    }
}

#[test]
fn the_cells_that_a_run_wrote_start_another() {
    for world in ["lattice habitat --size 12x5", "12 5 0 0 0 --species 4"] {
        let folder = Folder::new();
        let run = format!("{world} --seed 1 --turns 4");
        folder.ok(&format!("{run} --state a.npy --png a.png"));
        folder.ok(&format!("{run} --state a.csv --png blind.png --colour-blind"));
        for file in ["a.npy", "a.csv", "a.png", "blind.png"] {
            let sizeless = world.replace(" --size 12x5", "");
            assert_eq!(
                folder.ok(&format!("{sizeless} --start {file} --turns 0 --state -")),
                folder.text("a.csv")
            );
        }
        folder.fails(
            &format!("{} --start a.npy --turns 0", world.replace("12", "13")),
            2,
            "has 12 × 5 cells",
        );
    }
}

#[test]
fn no_output_replaces_a_model_or_a_start_but_its_own_cells() {
    let folder = Folder::new();
    folder.write("decay.toml", DECAY);
    folder.fails("lattice decay.toml --turns 1 --csv decay.toml", 2, "give each its own file");
    folder.fails("lattice contact --turns 1 --csv decay.toml", 1, "a lattice model");
    folder.fails(
        "sweep --model decay.toml --turns 1 --runs 1 --summary decay.toml",
        2,
        "give each its own file",
    );
    assert_eq!(folder.text("decay.toml"), DECAY);
    folder.ok("lattice decay.toml --turns 0 --state cells.csv --png cells.png");
    folder.fails(
        "lattice decay.toml --turns 1 --start cells.png --png cells.png",
        2,
        "give each its own file",
    );
    folder.ok("lattice decay.toml --turns 99 --seed 1 --start cells.csv --state cells.csv");
    assert!(!folder.text("cells.csv").contains('1'));
}

#[test]
fn a_run_stops_at_the_turn_in_which_its_species_dies_out() {
    let folder = Folder::new();
    folder.write("decay.toml", DECAY);
    let ran = folder.run("lattice decay.toml --seed 1 --until extinction --csv -");
    let counts = rows(&ran.out);
    let [.., before, last] = &counts[..] else { panic!("{}", ran.err) };
    assert_ne!(before["ember"], "0");
    assert_eq!(last["ember"], "0");
    assert!(ran.err.contains(&format!("Ember died out at turn {}", last["turn"])));
}

#[test]
fn a_frozen_world_does_not_wait_for_ever() {
    let folder = Folder::new();
    folder.write(
        "m.toml",
        "states = ['empty', 'a', 'b']\nreactions = ['a + empty -> a + a @ 1', 'b + empty -> b + b @ 1']",
    );
    let run = "lattice m.toml --size 8x8 --seed 1 --until fixation --csv counts.csv";
    folder.fails(run, 1, "will never come");
    assert_eq!(rows(&folder.text("counts.csv")).pop().unwrap()["empty"], "0");
    folder.ok(&format!("{run} --turns 99"));
}

#[test]
fn a_picture_is_no_start_if_two_states_share_a_colour() {
    let folder = Folder::new();
    folder.write("m.toml", "states = ['a', 'b']\nreactions = []\ncolours = { a = '#ff0000', b = '#ff0000' }");
    folder.ok("lattice m.toml --size 4x4 --turns 0 --png red.png");
    folder.fails("lattice m.toml --turns 0 --start red.png", 2, "the same colour");
}

#[test]
fn the_five_arguments_stop_at_extinction_and_resume_to_fixation() {
    let folder = Folder::new();
    let absent = |csv: &str| {
        let last = rows(csv).pop().unwrap();
        ["rock", "paper", "scissors"].into_iter().filter(|name| last[name] == "0").count()
    };
    let first = folder.ok("20 20 1 0 0 --seed 1 --until extinction --csv - --save w.biotope");
    assert_eq!(absent(&first), 1);
    assert_eq!(absent(&folder.ok("resume w.biotope --until fixation --csv -")), 2);
    assert!(folder.ok("20 20 1 0 0 --seed 1 --until fixation --csv -").starts_with(&first));
}

#[test]
fn a_faster_engine_is_named_and_not_taken() {
    let folder = Folder::new();
    for world in ["lattice lizard-spock --size 1024x1024", "1024 1024 0 0 0 --species 5", "1024 1024 0 0 0"] {
        let ran = folder.run(&format!("{world} --turns 0"));
        assert!(ran.err.contains("--engine tiled would run this much faster"), "{}", ran.err);
        assert!(ran.err.contains("exact engine"), "{}", ran.err);
    }
}

#[test]
fn threads_change_no_large_world_in_a_run_a_resumed_run_or_a_sweep() {
    let folder = Folder::new();
    let world = "lattice cyclic --size 1500x1100 --seed 1 --csv -";
    let alone = folder.ok(&format!("{world} --turns 4 --threads 1"));
    assert_eq!(folder.ok(&format!("{world} --turns 4")), alone);
    folder.ok(&format!("{world} --turns 2 --threads 3 --save half.biotope"));
    let resumed = folder.ok("resume half.biotope --turns 2 --threads 2 --csv -");
    assert_eq!(resumed.lines().last(), alone.lines().last());
    let sweep = "sweep --model cyclic --size 1500x1100 --turns 2 --runs 1 --seed 1 --out -";
    assert_eq!(folder.ok(&format!("{sweep} --threads 1")), folder.ok(&format!("{sweep} --threads 3")));
    let refused = folder.run(&format!("{world} --turns 1 --threads 0"));
    assert!(refused.err.contains("the number of threads must be"), "{}", refused.err);
}

/// A new fixture is needed only for a new version of the format.
#[test]
fn stored_lattices_go_on_from_their_turn() {
    let folder = Folder::new();
    for name in ["lattice-exact", "lattice-batched", "lattice-shared-swaps", "lattice-tiled", "rps-stripes"] {
        folder.take(&format!("tests/cli/fixtures/v1-{name}.biotope"));
        let counts = folder.ok(&format!("resume v1-{name}.biotope --turns 2 --csv -"));
        let first = if name == "lattice-batched" { 1.0 } else { 5.0 };
        assert_eq!(crate::folder::numbers(&counts, "turn"), [first, first + 1.0, first + 2.0], "{name}");
    }
}
