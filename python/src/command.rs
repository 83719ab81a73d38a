//! The `biotope` command.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::prelude::*;

use crate::gil;

/// Runs a command line, and gives its exit status.
#[pyfunction]
pub(crate) fn command(py: Python<'_>, line: Vec<OsString>) -> PyResult<u8> {
    let code = gil::released(py, || biotope::run(line))?;
    // A Rust program's end would do this, and Python's does not.
    let _ = io::stdout().flush();
    // An `ExitCode` does not tell its number.
    Ok((0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap_or(1))
}
