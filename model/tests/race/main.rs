//! The race against its worked examples and a plain reference.
#![cfg(test)]

mod games;
mod plain;
mod players;
mod rosters;
mod tracks;
