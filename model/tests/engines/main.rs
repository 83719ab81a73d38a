//! The engines for any lattice model, held to exact laws and to the literal engine.
#![cfg(test)]

mod agreement;
mod events;
mod fates;
mod independence;
mod known_results;
mod laws;
mod measures;
mod random_models;
mod random_rates;
mod runs;
mod sampling;
mod spaces;
#[path = "../rps/statistics.rs"]
mod statistics;
mod surroundings;
mod synchronous;
mod tiled;
mod times;
