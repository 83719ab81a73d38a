//! The Flood-It solver beside ColorFill's, whole command against whole command on one core.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::Outcome;
use crate::contest::{Rates, median};

/// Fewer than elsewhere, since the peer takes 20 s for each.
const ROUNDS: usize = 5;
/// Names ColorFill's jar.
const PEER: &str = "COLORFILL_JAR";
/// Names a file of 14 × 14 boards in the digits 1 to 6, one a line.
const BOARDS: &str = "FLOOD_BOARDS";
/// Each mode's name, our flag for it, and the peer's strategy.
const MODES: [(&str, Option<&str>, &str); 2] =
    [("optimal", None, "AStarPuchertStrategy"), ("fast", Some("--fast"), "AStarFlolleStrategy")];

pub(crate) fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (folder, named) = (folder.path(), env::var_os(BOARDS).map(PathBuf::from));
    fs::write(folder.join("boards.txt"), named.as_ref().map_or_else(|| Ok(random_boards()), fs::read)?)?;
    let peer = env::var_os(PEER).map(fs::canonicalize).transpose()?;
    let name = named.map_or_else(|| "1000 random boards".into(), |path| path.display().to_string());
    println!("\nFlood-It: biotope flood solve, on {name}; medians of {ROUNDS} rounds");
    for (mode, flag, strategy) in MODES {
        let (mut ours, mut theirs) = (Entry::default(), Entry::default());
        for _ in 0..ROUNDS {
            ours.time(|| solve(folder, flag))?;
            if let Some(jar) = &peer {
                theirs.time(|| solve_with_peer(folder, jar, strategy))?;
            }
        }
        println!("  {mode:<8} Biotope   {:>7.3} s  {} moves", median(ours.seconds.clone()), ours.moves);
        if peer.is_some() {
            println!(
                "  {mode:<8} ColorFill {:>7.3} s  {} moves",
                median(theirs.seconds.clone()),
                theirs.moves
            );
            println!("  {mode} is {:.1} × ColorFill's {strategy}", ours.rates().over(&theirs.rates()));
        }
    }
    if peer.is_none() {
        println!("  set {PEER} to compare");
    }
    Ok(())
}

#[derive(Default)]
struct Entry {
    seconds: Vec<f64>,
    moves: usize,
}

impl Entry {
    fn time(&mut self, solve: impl FnOnce() -> Outcome<usize>) -> Outcome {
        let start = Instant::now();
        self.moves = solve()?;
        self.seconds.push(start.elapsed().as_secs_f64());
        Ok(())
    }

    fn rates(&self) -> Rates {
        Rates(self.seconds.iter().map(|seconds| seconds.recip()).collect())
    }
}

/// Gives the moves of all the solutions.
fn solve(folder: &Path, flag: Option<&str>) -> Outcome<usize> {
    let arguments = ["flood", "solve", "boards.txt", "--threads", "1"];
    let rows = output(on_one_core(env!("CARGO_BIN_EXE_biotope"), folder).args(arguments).args(flag))?;
    Ok(rows.lines().skip(1).filter_map(|row| row.split(',').nth(2)).map(str::len).sum())
}

fn solve_with_peer(folder: &Path, jar: &Path, strategy: &str) -> Outcome<usize> {
    output(on_one_core("java", folder).arg("-jar").arg(jar).args(["-benchmark", "boards.txt", strategy]))?;
    Ok(fs::read_to_string(folder.join(format!("boards.txt_solution_{strategy}.txt")))?
        .lines()
        .map(str::len)
        .sum())
}

/// Java compiles and collects garbage on threads of its own. Only Linux can hold them to one core.
fn on_one_core(program: &str, folder: &Path) -> Command {
    let words: &[&str] =
        if cfg!(target_os = "linux") { &["taskset", "-c", "0", program] } else { &[program] };
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(folder);
    command
}

fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn random_boards() -> Vec<u8> {
    let mut random = StdRng::seed_from_u64(1);
    let mut board =
        |_| (0..14 * 14).map(|_| random.random_range(b'1'..=b'6')).chain([b'\n']).collect::<Vec<_>>();
    (0..1000).flat_map(&mut board).collect()
}
