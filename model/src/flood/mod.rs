//! Flood-It: boards, games, their files, and the solver.

mod board;
pub mod solver;

pub use board::{Board, Colour, SIDE, Source};
