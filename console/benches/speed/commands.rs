//! Whole commands, from the program's start to its last row.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

const SIDE: u32 = 100;
const TURNS: u64 = 1000;
const RUNS: u64 = 2048;

/// Runs `line` in an empty folder, and calls `watch` with its process id until it has ended.
fn biotope(line: &str, mut watch: Option<&mut dyn FnMut(u32)>) -> Outcome {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_biotope"));
    let mut child = command.args(line.split(' ')).current_dir(&folder).stderr(Stdio::null()).spawn()?;
    while let Some(watch) = &mut watch
        && child.try_wait()?.is_none()
    {
        watch(child.id());
    }
    if child.wait()?.success() { Ok(()) } else { Err(format!("biotope {line} failed").into()) }
}

/// No run of this size ends early, so each has a cell's worth of events a turn.
pub(crate) fn sweep() -> Outcome {
    let line = format!("sweep --size {SIDE}x{SIDE} --turns {TURNS} --runs {RUNS} --seed 1 --out runs.csv");
    let on = |threads: u32| {
        let line = format!("{line} --threads {threads}");
        Box::new(move || biotope(&line, None).map(|()| u64::from(SIDE * SIDE) * TURNS * RUNS)) as Contestant
    };
    let all = contest::hold(vec![contest::reference(SIDE), on(1), on(2)])?;
    println!("\nbiotope {line}; medians of {ROUNDS} rounds");
    println!("  reference   {:.1} M events/s", all[0].millions());
    println!(
        "  one thread  {:.0} M events/s, {:.0} × the reference",
        all[1].millions(),
        all[1].over(&all[0])
    );
    println!("  two threads {:.0} M events/s, {:.2} × one thread", all[2].millions(), all[2].over(&all[1]));
    Ok(())
}

/// What a series of the shares and the interface adds to a batched sweep.
pub(crate) fn measures() -> Outcome {
    const SERIES: &str = "--measure interface --every 100 --series series.csv";
    println!("\nThe time with {SERIES}, over that without; medians of {ROUNDS} rounds");
    for world in ["--size 100x100", "--model cyclic --size 64x64", "--model lizard-spock --size 64x64"] {
        let plain = format!("sweep {world} --turns 10000 --runs 256 --seed 1 --threads 1 --out runs.csv");
        let lines = [plain.clone(), format!("{plain} {SERIES}")];
        let all = contest::hold(Vec::from(
            lines.map(|line| Box::new(move || biotope(&line, None).map(|()| 1_u64)) as Contestant),
        ))?;
        println!("  {:.3}  biotope {plain}", all[0].over(&all[1]));
    }
    Ok(())
}

/// What averaging the shares, and a measure that is made of them, at every turn adds to a batched sweep.
pub(crate) fn averages() -> Outcome {
    println!("\nThe time with --burn-in 0, over that without; medians of {ROUNDS} rounds");
    for world in [
        "--model contact --set lambda=2 --size 64 --turns 500 --runs 2048",
        "--model ising --measure m --size 64 --turns 1000 --runs 2048",
        "--model ising --measure m --size 32 --turns 4000 --runs 2048",
        "--model ising --measure m --size 16 --turns 16000 --runs 2048",
        "--model cyclic --size 64 --turns 1000 --runs 2048",
        "--model lizard-spock --size 64 --turns 500 --runs 2048",
        "--model may-leonard --size 64 --turns 500 --runs 8192",
        "--size 100 --turns 1000 --runs 256",
        "--size 100 --turns 1000 --runs 2048",
        "--size 32 --turns 8000 --runs 2048",
    ] {
        let plain = format!("sweep {world} --engine batched --seed 1 --threads 1 --out runs.csv");
        let lines = [plain.clone(), format!("{plain} --burn-in 0")];
        let all = contest::hold(Vec::from(
            lines.map(|line| Box::new(move || biotope(&line, None).map(|()| 1_u64)) as Contestant),
        ))?;
        println!("  {:.2}  biotope sweep {world}", all[0].over(&all[1]));
    }
    Ok(())
}

pub(crate) fn memory() -> Outcome {
    println!("\nPeak memory, where Linux tells it");
    for line in [
        "16384 16384 0 0 0 --headless --turns 20 --png world.png",
        "lattice public-goods --size 16384x16384 --headless --turns 1",
        "lattice forest-fire --size 16384x16384 --headless --turns 20",
        "lattice contact --size 512x512x512 --headless --turns 1",
        "sweep --model ising --size 8 --turns 10000 --burn-in 100 --every 2 --runs 256 --measure m --out runs.csv",
        "sweep --model ising --size 8 --turns 1000000 --burn-in 100 --every 2 --runs 256 --measure m --out runs.csv",
        "sweep --size 32x32 --turns 50 --runs 50000 --out runs.csv --summary summary.csv",
        "sweep --size 32x32 --turns 50 --runs 5000000 --out runs.csv --summary summary.csv",
        "sweep --size 32x32 --turns 50 --runs 50000 --out runs.csv --measure interface --series series.csv",
        "sweep --size 32x32 --turns 50 --runs 5000000 --out runs.csv --measure interface --series series.csv",
        "sweep --size 100x100 --turns 1000 --runs 512 --out runs.csv",
        "sweep --size 100x100 --turns 100000 --runs 512 --out runs.csv",
    ] {
        println!("  {:>5} MB  biotope {line}", peak_megabytes(line)?);
    }
    Ok(())
}

/// The most memory that `line` takes, or a dash where the system does not tell.
pub(crate) fn peak_megabytes(line: &str) -> Outcome<String> {
    let mut peak = None;
    let mut watch = |process: u32| {
        peak = peak_kibibytes(process).max(peak);
        std::thread::sleep(Duration::from_millis(1));
    };
    biotope(line, Some(&mut watch))?;
    Ok(peak.map_or("-".into(), |peak| (peak * 1024).div_ceil(1_000_000).to_string()))
}

fn peak_kibibytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
}
