//! The Python package beside the command line and beside Viridicle. A Python script times all three.

use std::process::Command;

use crate::Outcome;

/// Whether the `python3` on the PATH has `module`.
pub(crate) fn can_import(module: &str) -> bool {
    let probe = Command::new("python3").args(["-c", &format!("import {module}")]).output();
    probe.is_ok_and(|ended| ended.status.success())
}

pub(crate) fn run() -> Outcome {
    if !can_import("pybiotope") {
        println!("\nInstall pybiotope for python3, to time it beside the command line");
        return Ok(());
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/python_package.py");
    let status = Command::new("python3").args([script, env!("CARGO_BIN_EXE_biotope")]).status()?;
    if status.success() { Ok(()) } else { Err("the benchmark of the Python package failed".into()) }
}
