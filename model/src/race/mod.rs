//! The obstacle race.
