//! `--save` and `resume`.

use biotope_controller::Saved;
use biotope_model::lattice::{EngineChoice, Lattice, Setup};

use crate::folder::{Folder, numbers, rows};

const FIXTURES: &str = "tests/cli/fixtures";

/// Each of these was saved at turn 10 of its run, by the first release.
const FIRST_CHECKPOINTS: [(&str, &str); 4] = [
    ("v1-exact.biotope", "9 7 0.5 0 -0.25 --seed 1"),
    ("v1-tiled.biotope", "256 272 0 0 0 --engine tiled --seed 2"),
    ("v1-batched.biotope", "6 5 --mobility 0.1 --engine batched --run 300 --seed 3"),
    ("v1-rules.biotope", "9 7 0 0 0 --species 7 --neighbourhood moore --edge wall --seed 4"),
];

fn lattice_in(folder: &Folder, name: &str) -> Box<Lattice> {
    let Ok(Saved::Lattice(world)) = Saved::open(&folder.path(name)) else { panic!("{name} does not open") };
    world
}

#[test]
fn a_checkpoint_goes_on_as_the_unbroken_run() {
    for (_, run) in FIRST_CHECKPOINTS {
        let folder = Folder::new();
        folder.ok(&format!("{run} --turns 10 --save world"));
        let unbroken = folder.run(&format!("{run} --turns 25 --csv - --state unbroken.npy"));
        let resumed = folder.run("resume world --turns 15 --csv - --state resumed.npy");
        assert!(resumed.out.lines().skip(1).eq(unbroken.out.lines().skip(11)), "{run}: {}", resumed.err);
        assert_eq!(folder.bytes("resumed.npy"), folder.bytes("unbroken.npy"));
        assert!(folder.path("resumed.npy").exists());
        assert_eq!(resumed.err.replace("resumed", "unbroken"), unbroken.err);
    }
}

#[test]
fn a_stored_checkpoint_has_the_settings_of_the_command_that_made_it() {
    for (fixture, run) in FIRST_CHECKPOINTS {
        let folder = Folder::new();
        folder.take(&format!("{FIXTURES}/{fixture}"));
        folder.ok(&format!("{run} --turns 10 --save fresh"));
        let [stored, fresh] = [fixture, "fresh"].map(|name| {
            let world = lattice_in(&folder, name);
            let settings = world.settings();
            let setup = Setup { engine: EngineChoice::Only(settings.engine()), ..settings.setup().clone() };
            (setup, world.turn(), world.seed(), world.run())
        });
        assert_eq!(stored, fresh, "{fixture}");
    }
}

/// `cells.csv` has the checksum of the cells that each checkpoint's own release wrote at its turn, which is 7.
#[test]
fn a_stored_checkpoint_opens_at_its_turn_with_its_cells_and_goes_on() {
    let folder = Folder::new();
    folder.take(&format!("{FIXTURES}/lattice-checkpoints/cells.csv"));
    let list = folder.text("cells.csv");
    assert_eq!(rows(&list).len(), 15);
    for row in rows(&list) {
        let name = row["checkpoint"];
        folder.take(&format!("{FIXTURES}/lattice-checkpoints/{name}"));
        let counts = folder.ok(&format!("resume {name} --turns 0 --csv - --state stored.npy --save renewed"));
        assert_eq!(numbers(&counts, "turn"), [7.0], "{name}");
        let stored = folder.bytes("stored.npy");
        assert_eq!(crc32fast::hash(&stored).to_string(), row["crc32_of_npy"], "{name}");

        // Saving it in today's format changes nothing in how it goes on.
        let [later, of_renewed] = [name, "renewed"].map(|checkpoint| {
            let counts = folder.ok(&format!("resume {checkpoint} --turns 3 --csv - --state later.npy"));
            assert_eq!(numbers(&counts, "turn"), [7.0, 8.0, 9.0, 10.0], "{name}");
            folder.bytes("later.npy")
        });
        assert!(later != stored && later == of_renewed, "{name}");
    }
}

/// Each was saved at turn 7 with the seed 1. They hold their generators, so they go on as the unbroken run.
#[test]
fn a_stored_lattice_of_version_2_goes_on_as_its_command_does() {
    for (name, more) in [
        ("literal", "contact --engine literal --size 9x7"),
        ("exact", "contact --engine exact --size 9x7"),
        ("batched", "contact --engine batched --size 9x7 --run 3"),
        ("tiled", "contact --engine tiled --size 256x256"),
        ("events", "tasep --engine events --size 30x1"),
        ("surroundings", "ising --engine exact --size 9x7"),
        ("synchronous", "forest-fire --engine exact --size 9x7"),
        ("batched-surroundings", "dilemma --engine batched --size 9x7 --run 3"),
    ] {
        let folder = Folder::new();
        folder.take(&format!("{FIXTURES}/lattice-checkpoints/v2-{name}.biotope"));
        folder.ok(&format!("resume v2-{name}.biotope --turns 3 --state resumed.npy"));
        folder.ok(&format!("lattice {more} --seed 1 --turns 10 --state fresh.npy"));
        // The literal engine may differ between systems.
        assert!(name == "literal" || folder.bytes("resumed.npy") == folder.bytes("fresh.npy"), "{name}");
    }
}

#[test]
fn a_resumed_world_says_when_its_seed_does_not_repeat_it() {
    let folder = Folder::new();
    for (name, words) in [("v1-exact", "seed 1, reopened"), ("v3-vehicles", "seed 1, items added")] {
        folder.take(&format!("{FIXTURES}/{name}.biotope"));
        let said = folder.run(&format!("resume {name}.biotope --turns 1 --save again")).err;
        assert!(said.contains(words), "{said}");
    }
    folder.take(&format!("{FIXTURES}/v3-two-lattices.biotope"));
    folder.fails("resume v3-two-lattices.biotope --turns 1", 1, "holds two worlds side by side");
}

#[test]
fn the_stored_worlds_and_games_of_every_other_kind_open_and_go_on() {
    let folder = Folder::new();
    for name in ["v1-life-rim", "v1-life-open", "v1-vehicles"] {
        folder.take(&format!("{FIXTURES}/{name}.biotope"));
        let counts = folder.ok(&format!("resume {name}.biotope --turns 15 --csv -"));
        assert_eq!(rows(&counts).len(), 16, "{name}");
    }
    for name in ["classic", "custom", "played"] {
        folder.take(&format!("{FIXTURES}/games/{name}.flood"));
        folder.ok(&format!("flood solve {name}.flood"));
    }
}

#[test]
fn any_cut_and_any_changed_byte_is_refused_by_name() {
    let folder = Folder::new();
    folder.ok("9 7 0 0 0 --species 4 --turns 3 --save good");
    let good = folder.bytes("good");
    let cuts = (0..good.len()).map(|length| good[..length].to_vec());
    let flips = (0..2 * good.len()).map(|at| {
        let mut bytes = good.clone();
        bytes[at / 2] ^= [0x01, 0x80][at % 2];
        bytes
    });
    for bytes in cuts.chain(flips).chain([[&good[..], b"\n"].concat()]) {
        folder.write("bad", &bytes);
        let error = Saved::open(&folder.path("bad")).err().unwrap().to_string();
        assert!(error.contains("bad: it is "), "{error}");
        assert!(error.contains("damaged") || error.contains("not a Biotope"), "{error}");
    }
    folder.fails("resume bad --turns 1", 1, "cannot read bad: it is damaged");
    folder.fails("resume absent --turns 1", 1, "cannot read absent");
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_turn_and_completes_the_files() {
    use crate::folder::{signal, wait_until};

    for (name, code) in [("INT", 130), ("TERM", 143)] {
        let folder = Folder::new();
        let child = folder
            .command("900 900 0 0 0 --seed 1 --turns 999999999 --save world --csv counts.csv")
            .spawn()
            .unwrap();
        wait_until(|| {
            folder.names().iter().any(|name| name.starts_with("counts") && !folder.bytes(name).is_empty())
        });
        signal(child.id(), name);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(code));
        assert_eq!(folder.names(), ["counts.csv", "world"]);
        assert_eq!(
            folder.ok("resume world --turns 0 --csv -").lines().last(),
            folder.text("counts.csv").lines().last()
        );
    }
}
