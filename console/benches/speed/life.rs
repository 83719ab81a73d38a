//! Life beside Golly's QuickLife and HashLife, whole command against whole command.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use biotope_model::Cell;
use biotope_model::Grid;
use biotope_model::life::{Edge, Life, Pattern, PatternFormat, Rule, Shape};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::Outcome;
use crate::contest::{self, Contestant, ROUNDS};

const SIDE: i64 = 4096;
/// Each with the generation at which it settles.
const METHUSELAHS: [(&str, &str, u64); 3] = [
    ("lidka.rle", "x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29_055),
    ("acorn.rle", "x = 7, y = 3\nbo$3bo$2o2b3o!", 5206),
    ("rabbits.rle", "x = 7, y = 3\no3b3o$3o2bo$bo!", 17_331),
];
/// Where Debian's package puts Golly's patterns.
const GOLLYS_PATTERNS: &str = "/usr/share/golly/Patterns";
/// Golly's HashLife is at its fastest when it runs a power of two in one step.
const REGULAR: [(&str, u64); 3] = [
    ("Life/Breeders/breeder.lif", 1 << 20),
    ("Life/Breeders/breeder.lif", 1 << 30),
    ("HashLife/metapixel-galaxy.mc.gz", 1 << 20),
];

pub(crate) fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    println!("\nLife: biotope life -f FILE --turns N --every N --csv -, with the options shown");
    println!("beside bgolly -q -q -a ALGORITHM -m N -i N FILE; medians of {ROUNDS} rounds");
    let path = folder.path().join("soup.rle");
    let mut file = BufWriter::new(File::create(&path)?);
    PatternFormat::Rle.write(&soup()?, &mut file)?;
    file.flush()?;
    compare(&path, 1000, "QuickLife", &["", "-ws 4096x4096 --edge torus", "--rule B36/S23"])?;
    for (name, rle, generations) in METHUSELAHS {
        let path = folder.path().join(name);
        std::fs::write(&path, rle)?;
        compare(&path, generations, "QuickLife", &["--engine tiles", ""])?;
    }
    for (name, generations) in REGULAR {
        match Path::new(GOLLYS_PATTERNS).join(name) {
            path if path.is_file() => compare(&path, generations, "HashLife", &[""])?,
            path => println!("  {} is missing (Debian: golly)", path.display()),
        }
    }
    Ok(())
}

/// Runs `file` with each of our `options`, and with Golly's `algorithm`.
fn compare(file: &Path, generations: u64, algorithm: &str, options: &[&str]) -> Outcome {
    let contestant = |program: &str, line: String| {
        let mut command = Command::new(program);
        command.args(line.split_whitespace()).arg(file);
        Box::new(move || {
            if command.output()?.status.success() {
                Ok(1u64)
            } else {
                Err(format!("{command:?} failed").into())
            }
        }) as Contestant
    };
    let ours = |more: &&str| {
        let line = format!("life --turns {generations} --every {generations} --csv - {more} -f");
        contestant(env!("CARGO_BIN_EXE_biotope"), line)
    };
    let gollys = contestant("bgolly", format!("-q -q -a {algorithm} -m {generations} -i {generations}"));
    let has_golly = Command::new("bgolly").output().is_ok();
    let all = contest::hold(options.iter().map(ours).chain(has_golly.then_some(gollys)).collect())?;

    println!("  {}, N = {generations}", file.file_name().unwrap_or_default().display());
    let golly = all.get(options.len());
    for (more, rates) in options.iter().zip(&all) {
        let ratio = golly.map_or(String::new(), |golly| format!("{:.1} × {algorithm}", rates.over(golly)));
        println!(
            "    {:<28} {:.3} s  {ratio}",
            if more.is_empty() { "auto" } else { more },
            1e-6 / rates.millions()
        );
    }
    match golly {
        Some(golly) => println!("    {algorithm:<28} {:.3} s", 1e-6 / golly.millions()),
        None => println!("    install bgolly to compare (Debian: golly)"),
    }
    Ok(())
}

/// Each cell of a square is alive with probability 1/2.
fn soup() -> Outcome<Life> {
    let mut random = StdRng::seed_from_u64(1);
    let cells: Vec<Cell> =
        (0..SIDE * SIDE).filter(|_| random.random()).map(|at| Cell { x: at % SIDE, y: at / SIDE }).collect();
    let (pattern, corner) = Pattern::of_cells(cells.iter().copied())?;
    let mut life = Life::new(Shape::new(pattern.size(), Edge::Open)?, Rule::default())?;
    life.place(&pattern, corner)?;
    Ok(life)
}
