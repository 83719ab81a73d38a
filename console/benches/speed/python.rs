//! The Python package beside the command line and beside Viridicle. A Python script times all three.

use std::process::Command;

use crate::Outcome;

pub(crate) fn run() -> Outcome {
    let probe = Command::new("python3").args(["-c", "import pybiotope"]).output();
    if !probe.is_ok_and(|ended| ended.status.success()) {
        println!("\nInstall pybiotope for python3, to time it beside the command line");
        return Ok(());
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/python_package.py");
    let status = Command::new("python3").args([script, env!("CARGO_BIN_EXE_biotope")]).status()?;
    if status.success() { Ok(()) } else { Err("the benchmark of the Python package failed".into()) }
}
