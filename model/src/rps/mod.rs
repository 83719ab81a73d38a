//! The spatial Rock-Paper-Scissors ecosystem.
//!
//! Each cell of a torus is empty or holds one of three species. An event takes a random cell and
//! one of its four neighbours, and is a swap, a reproduction or a selection. In a turn each kind
//! happens a Poisson number of times, with mean cells / 3 · 10^exponent.

mod ecosystem;
mod engine;
mod engine_choice;
mod rules;
mod settings;

pub use ecosystem::{Ecosystem, Extinction};
pub use engine_choice::{Engine, EngineChoice, FasterSize};
pub use rules::{EventKind, Species};
pub use settings::{Exponents, Settings, XDIM, YDIM};
