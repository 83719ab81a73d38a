//! The bit-sliced kernels: each cell is one bit, and 256 cells are stepped at once.

pub(super) mod band;
pub(super) mod bits;
pub(super) mod block;
mod circuit;
pub(super) mod compiled;
mod field;
mod kernel;

pub(super) use field::Field;
