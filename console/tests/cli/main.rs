//! The program, run as its users run it.
#![cfg(test)]

mod batches;
mod checkpoints;
mod extending;
#[cfg(target_os = "linux")]
mod failures;
mod figures;
mod flood;
mod folder;
mod foreign_files;
#[cfg(target_os = "linux")]
mod golly;
mod help;
mod lattice;
mod life;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(unix)]
mod long_runs;
#[cfg(unix)]
mod manual;
mod meanings;
mod measures;
mod model_sweeps;
mod names;
#[cfg(target_os = "linux")]
mod overwriting;
#[cfg(unix)]
mod pty;
mod public_life;
mod race;
mod remarks;
mod runs;
#[cfg(target_os = "linux")]
mod scarce_memory;
mod series;
mod shards;
#[cfg(target_os = "linux")]
mod signals;
mod skipping;
mod solving;
mod spaces;
mod steady_states;
#[cfg(unix)]
mod stopped_sweeps;
mod stored_sweeps;
mod summaries;
mod surroundings;
mod sweeps;
#[cfg(unix)]
mod terminal;
mod vehicles;
