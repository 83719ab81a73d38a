//! Every reader, fed with mutations of good input. `docs/contributing/testing.md` tells how to run it for longer.
#![cfg(test)]

mod campaign;
mod cells;
mod checkpoints;
mod games;
mod models;
mod mutator;
mod networks;
mod patterns;
mod race;
mod tables;
mod typed;
mod wrong_readers;
