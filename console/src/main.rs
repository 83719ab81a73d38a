//! The `biotope` program. Its code is a library, so that the Python package can give the same command.

use std::process::ExitCode;

fn main() -> ExitCode {
    biotope::run(std::env::args_os())
}
