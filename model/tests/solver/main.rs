//! Flood-It's solver.
#![cfg(test)]

mod boards;
mod efforts;
mod shortest;
