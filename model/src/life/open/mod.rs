//! A world with no bounds, and its two engines.

mod cells;
mod choice;
mod tile;
mod tile_set;
mod tiles;
mod world;

pub use choice::{Engine, EngineChoice, MEMORY};
pub(super) use world::Open;
