//! Life beside Golly's QuickLife, whole command against whole command.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;

use biotope_model::Cell;
use biotope_model::Grid;
use biotope_model::life::{Edge, Life, Pattern, PatternFormat, Rule, Shape};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

const SIDE: i64 = 4096;
const OURS: &str = "life -f soup.rle -g 1001 --no-log --every 1000 --csv -";
/// Golly's fastest way: its unbounded plane, in one step.
const GOLLYS: &str = "-q -q -m 1000 -i 1000 soup.rle";

pub(crate) fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    let mut file = BufWriter::new(File::create(folder.path().join("soup.rle"))?);
    PatternFormat::Rle.write(&soup()?, &mut file)?;
    file.flush()?;

    let ours = |more: &str| (env!("CARGO_BIN_EXE_biotope"), format!("{OURS}{more}"));
    let mut entries = vec![
        ("open", ours("")),
        ("torus", ours(" -ws 4096x4096 --edge torus")),
        ("open, B36/S23", ours(" --rule B36/S23")),
    ];
    let has_golly = Command::new("bgolly").output().is_ok();
    entries.extend(has_golly.then(|| ("bgolly", ("bgolly", GOLLYS.into()))));
    let contestant = |(program, line): &(&str, String)| {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(&folder);
        Box::new(move || {
            if command.output()?.status.success() {
                Ok(1u64)
            } else {
                Err(format!("{command:?} failed").into())
            }
        }) as Contestant
    };
    let all = contest::hold(entries.iter().map(|(_, command)| contestant(command)).collect())?;

    println!("\nLife: biotope {OURS}, on a 50% soup of {SIDE}²; medians of {ROUNDS} rounds");
    for ((name, _), rates) in entries.iter().zip(&all) {
        println!("  {name:<14} {:.3} s", 1e-6 / rates.millions());
    }
    match all.last().filter(|_| has_golly) {
        Some(golly) => println!("  open is {:.1} × bgolly {GOLLYS}", all[0].over(golly)),
        None => println!("  install bgolly to compare (Debian: golly)"),
    }
    Ok(())
}

fn soup() -> Outcome<Life> {
    let mut random = StdRng::seed_from_u64(1);
    let cells: Vec<Cell> =
        (0..SIDE * SIDE).filter(|_| random.random()).map(|at| Cell { x: at % SIDE, y: at / SIDE }).collect();
    let (pattern, corner) = Pattern::of_cells(cells.iter().copied())?;
    let mut life = Life::new(Shape::new(pattern.size(), Edge::Open)?, Rule::default())?;
    life.place(&pattern, corner)?;
    Ok(life)
}
