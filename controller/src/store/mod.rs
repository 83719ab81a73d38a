//! Files: where they go, how they are replaced, and the envelope of a checkpoint.

pub(crate) mod checkpoint;
mod destination;
mod source;

pub use destination::Destination;
pub(crate) use destination::{Sink, check_distinct};
pub(crate) use source::read;
