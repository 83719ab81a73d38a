//! Hexagons, cubes, networks and landscapes: their options, their files, and their sweeps.

use crate::folder::{Folder, assert_has_columns, number, numbers, rows};

const LINKS: &str =
    "source,target,weight\nash,birch,2\nbirch,ash,2\nbirch,=cedar,0.5\n=cedar,elm,1\nelm,elm,1\nelm,ash,1\n";
const ISLAND: &str = "ncols 4\nnrows 3\nxllcorner 1000\nyllcorner 2000\ncellsize 25\nNODATA_value -1\n-1 1 1 0\n1 1 0 1\n0 1 1 -1\n";
const RATES: &str = "2,2,3,9\n2,3,3,3\n1,1,2,2\n";

/// Each names a model and a space.
const SPACES: [&str; 5] = [
    "contact --size 6x4x3",
    "contact --size 8x6 --neighbourhood hexagonal --radius 2",
    "network-sis --network links.csv",
    "network-sis --network small-world:40:4:lambda",
    "contact --start island.asc --map lambda=rates.txt --no-data 9",
];

fn folder() -> Folder {
    let folder = Folder::new();
    for (name, text) in [("links.csv", LINKS), ("island.asc", ISLAND), ("rates.txt", RATES)] {
        folder.write(name, text);
    }
    folder
}

fn remove_inputs(folder: &Folder) {
    for name in ["links.csv", "island.asc", "rates.txt"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
}

#[test]
fn a_checkpoint_of_each_space_goes_on_without_its_files() {
    for space in SPACES {
        let folder = folder();
        folder.ok(&format!("lattice {space} --seed 1 --turns 6 --state whole.npy"));
        folder.ok(&format!("lattice {space} --seed 1 --turns 2 --save world.biotope"));
        remove_inputs(&folder);
        folder.ok("resume world.biotope --turns 4 --state resumed.npy");
        assert_eq!(folder.bytes("resumed.npy"), folder.bytes("whole.npy"), "{space}");
    }
}

#[test]
fn a_sweep_of_each_space_is_extended_without_its_files_and_summarized_without_its_settings() {
    for space in SPACES {
        let folder = folder();
        let sweep = format!(
            "sweep --model {space} --turns 3 --seed 1 --engine batched --measure interface clusters --every 1"
        );
        let whole =
            folder.ok(&format!("{sweep} --runs 40 --out whole.csv --summary - --series whole-series.csv"));
        folder.ok(&format!("{sweep} --runs 20 --out runs.csv"));
        let engine_and_run = format!("lattice {space} --turns 3 --seed 1 --engine batched --run 7 --csv -");
        assert_eq!(
            numbers(&folder.ok(&engine_and_run), "infected")[3],
            numbers(&folder.text("runs.csv"), "infected")[6],
            "{space}"
        );
        remove_inputs(&folder);
        assert_eq!(
            folder.ok("sweep --out runs.csv --resume --runs 40 --summary - --series series.csv"),
            whole,
            "{space}"
        );
        assert_eq!(folder.text("series.csv"), folder.text("whole-series.csv"));
        std::fs::remove_file(folder.path("runs.csv.json")).unwrap();
        assert_eq!(folder.ok("summarize runs.csv"), whole, "{space}");
        let row = &rows(&whole)[0];
        let other = if space.contains("sis") { "susceptible_mean" } else { "empty_mean" };
        assert!((number(row, "infected_mean") + number(row, other) - 1.0).abs() < 1e-12, "{space}");
    }
}

#[test]
fn rows_tell_their_space() {
    let folder = folder();
    for (space, expected) in [
        (SPACES[0], [Some("6"), Some("4"), Some("3"), None]),
        (SPACES[2], [Some("4"), Some("1"), None, None]),
        (SPACES[4], [Some("4"), Some("3"), None, Some("9")]),
    ] {
        let table = folder.ok(&format!("sweep --model {space} --turns 1 --runs 1"));
        assert_eq!(
            ["xdim", "ydim", "zdim", "cells"].map(|name| rows(&table)[0].get(name).copied()),
            expected
        );
    }
    let five = folder.ok("sweep --size 4x4x4 6x6 --turns 2 --runs 3 --seed 1 --out five.csv --summary -");
    assert_eq!(numbers(&five, "zdim"), [4.0, 1.0]);
    std::fs::remove_file(folder.path("five.csv.json")).unwrap();
    assert_eq!(folder.ok("summarize five.csv"), five);
}

#[test]
fn a_sweep_varies_the_numbers_of_a_drawn_network() {
    let folder = folder();
    let summary = folder.ok(
        "sweep --model network-sir --network random:100*k:k --set k=2 k=12 --until extinction --runs 64 --seed 1 \
         --out runs.csv --summary - --plot curve.svg --y recovered_mean",
    );
    assert_eq!(numbers(&summary, "xdim"), [200.0, 1200.0]);
    let recovered = numbers(&summary, "recovered_mean");
    assert!(recovered[0] < 0.1 && recovered[1] > 0.8, "{recovered:?}");
}

#[test]
fn the_states_of_nodes_are_written_by_name_and_read_back() {
    let folder = folder();
    let ran = folder.run(
        "lattice network-sis --network links.csv --start dot=infected:susceptible --turns 0 --state a.csv",
    );
    assert!(
        ran.err.contains("left out 1 link that was listed before and 1 link of a node to itself"),
        "{}",
        ran.err
    );
    let states = folder.text("a.csv");
    assert_eq!(
        Vec::from_iter(rows(&states).iter().map(|row| row["node"])),
        ["ash", "birch", "'=cedar", "elm"]
    );
    assert_eq!(states.matches("infected").count(), 1);
    folder.ok("lattice network-sis --network links.csv --start a.csv --turns 0 --state b.csv");
    assert_eq!(folder.text("b.csv"), states);
    let moved = rows(&states).into_iter().map(|row| format!("{};7;{}\n", row["state"], row["node"]));
    folder.write("moved.csv", format!("State;age;Node\n{}", String::from_iter(moved)));
    assert_eq!(
        folder.ok("lattice network-sis --network links.csv --start moved.csv --turns 0 --state -"),
        states
    );
}

#[test]
fn a_landscape_keeps_its_header_and_its_outside_in_every_format() {
    let folder = folder();
    folder.ok("lattice contact --start island.asc --turns 0 --state same.asc");
    assert_eq!(folder.text("same.asc"), ISLAND);
    for (option, file) in [("--state", "a.csv"), ("--state", "a.npy"), ("--png", "a.png")] {
        folder.ok(&format!("lattice contact --start island.asc --turns 0 {option} {file}"));
        let table = folder.ok(&format!(
            "lattice contact --start {file} --edge wall --turns 0 --csv - --measure interface largest_cluster"
        ));
        assert!(table.ends_with("0,3,7,0.615384615,0.600000000\n"), "{file}: {table}");
    }
}

#[test]
fn a_map_gives_each_cell_its_own_rate() {
    let folder = Folder::new();
    folder.write(
        "decay.toml",
        "states = ['empty', 'a']\nreactions = ['a -> empty @ k']\nparameters.k = 1\nstart.a = 1",
    );
    folder.write("k.csv", "0,50,0\n50,NA,0\n");
    for engine in ["literal", "exact", "events"] {
        let cells =
            folder.ok(&format!("lattice decay.toml --map k=k.csv --turns 1 --engine {engine} --state -"));
        assert_eq!(cells, "1,0,1\n0,NA,1\n");
    }
}

/// Stripes across x repeat after the width, so S(k) has its peak on the first ring.
#[test]
fn curves_have_the_true_distances_of_their_lattice() {
    let folder = Folder::new();
    let stripes = |space: &str, function: &str| {
        folder.ok(&format!("lattice voter {space} --start stripes --turns 0 --{function} -"))
    };
    let cube = stripes("--size 16x16x16", "correlation");
    assert!((numbers(&cube, "correlation")[1] - (1.0 - 4.0 / 16.0 / 3.0)).abs() < 1e-8, "{cube}");
    let hexagons = stripes("--size 16x32 --neighbourhood hexagonal", "spectrum");
    let longest = 32.0 * 3f64.sqrt() / 2.0;
    assert!((numbers(&hexagons, "wave_number")[0] - std::f64::consts::TAU / longest).abs() < 1e-12);
}

#[test]
fn what_has_no_meaning_on_a_space_is_refused_by_name() {
    let folder = folder();
    folder.write("short.csv", "node,state\nash,infected\n");
    for (line, code, cause) in [
        ("network-sis --measure wavelength", 2, "wavelength needs distances"),
        ("network-sis --start stripes", 2, "a network has no stripes"),
        ("network-sis --edge wall", 2, "--edge is for a lattice, and this model has a network"),
        ("contact --network links.csv --size 9", 2, "--size is for a lattice"),
        ("contact --network ring:9", 2, "must be random:N:K, regular:N:K"),
        ("contact --network regular:9:3", 2, "regular:9:3"),
        ("contact --network random:1e9:10", 2, "16777216"),
        ("contact --size 1000x1000x1000", 2, "the size of a cube"),
        ("contact --size 9x9 --neighbourhood hexagonal", 2, "needs an even height"),
        ("contact --radius 17", 2, "16"),
        ("contact --size 4x4x4 --state a.csv", 2, "write its cells as .npy"),
        ("contact --map lambda=rates.txt --set lambda=2", 2, "takes its values from a map"),
        ("contact --map lambda=rates.txt --size 9", 2, "the two must be the same"),
        ("contact --map rates.txt", 2, "NAME=FILE"),
        ("contact --map lambda=island.asc --state island.asc", 2, "give each its own file"),
        ("contact --network links.csv --csv links.csv", 2, "give each its own file"),
        ("network-sis --network links.csv --start short.csv", 1, "gives no state to 3 of the 4 nodes"),
        ("tasep --network links.csv", 2, "network"),
    ] {
        folder.fails(&format!("lattice {line} --turns 1"), code, cause);
    }
}

#[test]
fn each_space_has_a_picture_and_a_movie() {
    let folder = folder();
    let pixels = [(24, 16), (34, 22), (3200, 3200), (3200, 3200), (16, 12)];
    for (space, pixels) in SPACES.into_iter().zip(pixels) {
        folder.ok(&format!("lattice {space} --seed 1 --turns 1 --scale 4 --png a.png"));
        folder.ok(&format!(
            "lattice {space} --seed 1 --turns 1 --record a.gif --plot rows.svg --kind space-time"
        ));
        let side = |at: usize| u32::from_be_bytes(folder.bytes("a.png")[at..at + 4].try_into().unwrap());
        assert_eq!((side(16), side(20)), pixels, "{space}");
    }
}

/// Each was made from one of [`SPACES`], beside the cells that it held or the summary that it gave.
#[test]
fn stored_checkpoints_of_version_3_and_sweeps_of_version_4_open_whole() {
    for name in ["cube", "hexagons", "given", "drawn", "landscape"] {
        let folder = Folder::new();
        for ending in ["biotope", "npy", "csv", "csv.json", "csv.sums", "series.csv"] {
            folder.take(&format!("tests/cli/fixtures/spaces/{name}.{ending}"));
        }
        folder.ok(&format!("resume {name}.biotope --turns 0 --state cells.npy"));
        assert_eq!(folder.bytes("cells.npy"), folder.bytes(&format!("{name}.npy")));
        assert_has_columns(
            &folder.ok(&format!("summarize {name}.csv --series -")),
            &folder.text(&format!("{name}.series.csv")),
        );
        let extended = folder.ok(&format!("sweep --out {name}.csv --resume --runs 5 --summary -"));
        assert_eq!(numbers(&extended, "runs"), [5.0]);
    }
}
