//! The Rock-Paper-Scissors engines against the model. Each statistical test is seeded, and has a
//! twin that shows it failing on a wrong model.
#![cfg(test)]

mod agreement;
mod batches;
mod laws;
mod other_rules;
mod reference;
mod runs;
mod settings;
mod statistics;
