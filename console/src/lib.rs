//! Biotope in a terminal, and its headless runs and sweeps.

mod args;
mod commands;
mod measuring;
mod output;
mod progress;
mod remarks;
mod signals;
mod simulate;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs a command `line`, which begins with the program's name. This takes over the process: it catches
/// signals for good, and may exit.
pub fn run(line: impl IntoIterator<Item = OsString>) -> ExitCode {
    signals::outlive_size_limit();
    commands::run(line).unwrap_or_else(|error| output::fail(&error))
}
