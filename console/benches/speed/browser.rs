//! The site in Chromium beside the console program. A Python script times both.

use std::path::Path;
use std::process::Command;

use crate::Outcome;
use crate::python::can_import;

pub(crate) fn run() -> Outcome {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    if !(checkout.join("target/web").is_dir() && can_import("playwright")) {
        println!("\nRun gui/web/build, and install Chromium and playwright for python3, to time the site");
        return Ok(());
    }
    let status = Command::new("python3")
        .arg(checkout.join("gui/web/tests/benchmark.py"))
        .env("BIOTOPE_PROGRAM", env!("CARGO_BIN_EXE_biotope"))
        .status()?;
    if status.success() { Ok(()) } else { Err("the benchmark of the site failed".into()) }
}
