//! Networks, cubes and hexagons: whole commands on one core, beside EoN and beside a square.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Outcome;
use crate::commands::peak_megabytes;
use crate::contest::median;
use crate::python::can_import;
use crate::surroundings::biotope;

const ROUNDS: usize = 5;
const RUNS: u32 = 2048;
const EPIDEMIC: &str = "network-sir --network random:100000:10 --until extinction --threads 1";

pub(crate) fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    epidemic(folder.path())?;
    lattices(folder.path())?;
    reading(folder.path())
}

fn epidemic(folder: &Path) -> Outcome {
    if !can_import("EoN") {
        println!("\nInstall EoN for python3, to time an epidemic beside it");
        return Ok(());
    }
    let [mut theirs, mut of_one, mut of_sweep] = [const { Vec::new() }; 3];
    for round in 0..ROUNDS {
        theirs.push(eon_seconds(round)?);
        of_one.push(theirs[round] / biotope(&format!("lattice {EPIDEMIC} --seed {round}"), folder)?);
        let sweep = biotope(&format!("sweep --model {EPIDEMIC} --seed {round} --runs {RUNS}"), folder)?;
        of_sweep.push(theirs[round] / sweep * f64::from(RUNS));
    }
    println!("\n{EPIDEMIC}, over EoN's fast_SIR ({:.2} s); medians of {ROUNDS} rounds", median(theirs));
    println!("  {:4.0} ×  one run\n  {:4.0} ×  each of {RUNS} runs", median(of_one), median(of_sweep));
    Ok(())
}

fn eon_seconds(seed: usize) -> Outcome<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/eon_peer.py");
    let ended = Command::new("python3").args([script, "100000", "10", &seed.to_string()]).output()?;
    Ok(String::from_utf8(ended.stdout)?.split(' ').next().unwrap_or_default().parse()?)
}

/// At this rate the infection lasts on each lattice, so no run ends early.
fn lattices(folder: &Path) -> Outcome {
    let cell_turns_a_second = |space: &str, cells: f64| -> Outcome<f64> {
        let line = format!(
            "sweep --model contact --set lambda=2 --size {space} --turns 1000 --runs {RUNS} --seed 1 --threads 1"
        );
        Ok(cells / biotope(&line, folder)?)
    };
    let [mut cube, mut hexagons] = [const { Vec::new() }; 2];
    for _ in 0..ROUNDS {
        let square = cell_turns_a_second("128x128", 16_384.0)?;
        cube.push(cell_turns_a_second("24x24x24", 13_824.0)? / square);
        hexagons.push(cell_turns_a_second("128x128 --neighbourhood hexagonal", 16_384.0)? / square);
    }
    println!(
        "\n{RUNS} runs of contact, for each cell and turn, over a square of 128²; medians of {ROUNDS} rounds"
    );
    println!("  {:.2} ×  24³\n  {:.2} ×  hexagonal 128²", median(cube), median(hexagons));
    Ok(())
}

/// Each edge list has five links for each node, between nodes that lie anywhere.
fn reading(folder: &Path) -> Outcome {
    println!("\nReading an edge list and setting up a world on it");
    for links in [1_000_000u64, 10_000_000] {
        let path = folder.join("links.txt");
        let mut file = BufWriter::new(std::fs::File::create(&path)?);
        let node =
            |end: u64| (end.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20).wrapping_mul(end + 1) % (links / 5);
        (0..links).try_for_each(|link| writeln!(file, "{} {}", node(2 * link), node(2 * link + 1)))?;
        file.flush()?;
        let began = Instant::now();
        let peak = peak_megabytes(&format!("lattice network-sis --network {} --turns 0", path.display()))?;
        println!("  {:5.2} s  {peak:>4} MB  {links} links", began.elapsed().as_secs_f64());
    }
    Ok(())
}
