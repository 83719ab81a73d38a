//! Quadtrees with shared nodes, and HashLife, which runs them. They also carry an open world's cells to
//! and from checkpoints and macrocell files, whichever engine runs it.

mod base;
mod bytes;
pub(super) mod hashlife;
pub(super) mod quadtree;
pub(super) mod sketch;
pub(super) mod store;
mod table;
