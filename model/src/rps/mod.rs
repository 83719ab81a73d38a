//! The spatial Rock-Paper-Scissors ecosystem.
//!
//! Each cell of a torus is empty or holds one of three species. An event takes a random cell and
//! one of its four neighbours, and is a swap, a reproduction or a selection. In a turn each kind
//! happens a Poisson number of times, with mean cells / 3 · 10^exponent.
//!
//! [`Rules`] change the species, the neighbours and the edge. An [`Ecosystem`] is one world to
//! watch, and [`Replicas`] are many to count.

mod checkpoint;
mod community;
mod course;
mod dominance_file;
mod ecosystem;
mod engine;
mod engine_choice;
mod exponents;
mod replicas;
mod rules;
mod settings;

pub use community::{Community, SPECIES, Species};
pub use ecosystem::{Ecosystem, Extinction};
pub use engine_choice::{Engine, EngineChoice, FasterSize};
pub use exponents::Exponents;
pub use replicas::{Outcome, Replicas, RunNumber};
pub use rules::{Edge, EventKind, Neighbourhood, Rules};
pub use settings::{Settings, XDIM, YDIM};
