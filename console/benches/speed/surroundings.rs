//! Rates that see their surroundings, and worlds in which little happens: whole commands on `auto` and one core, beside
//! `plain.c`, which is written for each model alone. It needs a C compiler called `cc`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Outcome;
use crate::contest::median;
use crate::python::can_import;

const ROUNDS: usize = 5;
const OUTBREAK: &str = r#"states = ["s", "i", "r"]
background = ["s", "r"]
reactions = ["i + s -> i + i @ 4.5", "i -> r @ 1"]"#;
const SLOW_DECAY: &str = r#"states = ["parent", "daughter"]
reactions = ["parent -> daughter @ 2e-11"]
start = { parent = 1 }
size = 50"#;
const ONE_WORLD: &str = "--size 128x128 --turns 5000 --seed 1 --headless";
const SYNCHRONOUS: &str = "--size 1024x1024 --turns 500 --seed 1 --headless --threads 1";
const SWEEP: &str = "--seed 1 --threads 1 --out -";

pub(crate) fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    std::fs::write(folder.join("outbreak.toml"), OUTBREAK)?;
    std::fs::write(folder.join("slow.toml"), SLOW_DECAY)?;
    build_plain(folder)?;
    let biotope = |line: &str| biotope(line, folder);

    println!("\nBiotope's speed over that of plain.c, and its seconds; medians of {ROUNDS} rounds");
    let spread =
        "--model contact --set lambda=3.29785 --size 2000x1 --start dot=infected --turns 1000 --runs 4000";
    let outbreak = "--model outbreak.toml --size 1024x1024 --start dot=i:s --until extinction --runs 2000";
    for (ours, theirs) in [
        (format!("lattice ising {ONE_WORLD}"), "ising 128 5000"),
        (format!("lattice dilemma {ONE_WORLD}"), "dilemma 128 5000"),
        (format!("lattice public-goods {ONE_WORLD}"), "public-goods 128 5000"),
        (format!("sweep {spread} {SWEEP}"), "spread 4000 1000"),
        (format!("sweep {outbreak} {SWEEP}"), "sir 2000 1024"),
        (format!("lattice forest-fire {SYNCHRONOUS}"), "forest-fire 1024 500"),
        (format!("lattice nowak-may {SYNCHRONOUS}"), "forest-fire 1024 500"),
    ] {
        let mut times = Vec::new();
        let mut ratios = Vec::new();
        for round in 0..ROUNDS {
            times.push(biotope(&ours)?);
            ratios.push(seconds(&folder.join("plain"), theirs.split(' '), folder)? / times[round]);
        }
        println!("  {:.2} ×  {:.2} s  biotope {ours}", median(ratios), median(times));
    }
    let slow = "lattice slow.toml --turns 50000000000 --seed 1 --headless";
    println!("          {:.2} s  biotope {slow}", biotope(slow)?);

    println!("\nThe seconds of a world whose activity dies away or flares up, on auto, exact and events");
    for world in [
        "sir --size 1024x1024 --turns 300",
        "voter --size 100000x1 --turns 5000",
        "contact --size 256x256 --set lambda=10 --start dot=infected --turns 1000",
        "potts --size 256x256 --set T=0.4 --turns 3000",
        "drylands --size 256x256 --turns 300",
    ] {
        let on = |engine: &str| {
            biotope(&format!("lattice {world} --seed 2 --headless --threads 1 --engine {engine}"))
        };
        println!("  {:.2}  {:.2}  {:.2}  biotope lattice {world}", on("auto")?, on("exact")?, on("events")?);
    }
    Ok(())
}

/// Batches of such rates, for each cell and turn of each run.
pub(crate) fn batches() -> Outcome {
    const TURNS: u32 = 1000;
    const RUNS: u32 = 2048;
    const PLAIN_RUNS: u32 = 10;
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    build_plain(folder)?;
    println!("\nSweeps of {RUNS} runs of {TURNS} turns at 128², on one core; medians of {ROUNDS} rounds");
    for model in ["ising", "dilemma", "public-goods"] {
        let sweep = format!("sweep --model {model} --size 128x128 --turns {TURNS} --runs {RUNS} {SWEEP}");
        let plain = format!("{model} 128 {}", PLAIN_RUNS * TURNS);
        let [mut times, mut over_plain, mut over_graph_tool] = [const { Vec::new() }; 3];
        for _ in 0..ROUNDS {
            let a_run = biotope(&sweep, folder)? / f64::from(RUNS);
            times.push(a_run * f64::from(RUNS));
            over_plain.push(
                seconds(&folder.join("plain"), plain.split(' '), folder)? / f64::from(PLAIN_RUNS) / a_run,
            );
            if model == "ising" && can_import("graph_tool") {
                over_graph_tool.push(graph_tool_seconds(TURNS)? / a_run);
            }
        }
        println!("  {model:<14} {:5.2} s  {:4.0} × plain.c", median(times), median(over_plain));
        if !over_graph_tool.is_empty() {
            println!("  {:<23} {:4.0} × graph-tool", "", median(over_graph_tool));
        }
    }
    Ok(())
}

fn graph_tool_seconds(turns: u32) -> Outcome<f64> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/graph_tool_peer.py");
    let ended = Command::new("python3").args([script, "128", &turns.to_string()]).output()?;
    Ok(String::from_utf8(ended.stdout)?.trim().parse()?)
}

fn build_plain(folder: &Path) -> Outcome {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/plain.c");
    seconds(Path::new("cc"), ["-O3", "-march=native", source, "-lm", "-o", "plain"], folder).map(drop)
}

pub(crate) fn biotope(line: &str, folder: &Path) -> Outcome<f64> {
    seconds(Path::new(env!("CARGO_BIN_EXE_biotope")), line.split(' '), folder)
}

/// How long `program` takes in `folder`, from its start to its end.
fn seconds<'a>(program: &Path, arguments: impl IntoIterator<Item = &'a str>, folder: &Path) -> Outcome<f64> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    let began = Instant::now();
    if command.status()?.success() {
        Ok(began.elapsed().as_secs_f64())
    } else {
        Err(format!("{command:?} failed").into())
    }
}
