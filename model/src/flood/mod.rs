//! Flood-It: boards, games, their files, and the solver.

mod board;
mod deal;
mod file;
mod game;
mod line;
pub mod solver;

pub use board::{Board, Colour, SIDE, Source};
pub use deal::{COLOURS, Level, Recipe};
pub use file::Entry;
pub use game::{Game, MOVES, Outcome, Refusal};
