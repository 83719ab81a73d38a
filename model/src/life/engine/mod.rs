//! The engine: 256 cells at a time, a bit each.

pub(super) mod bits;
mod field;
mod kernel;

pub(super) use field::Field;
