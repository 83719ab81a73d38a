//! Files: where they go, how they are replaced, and the envelope of a checkpoint.

pub(crate) mod checkpoint;
mod data_file;
mod destination;
mod preferences;
mod source;

pub use data_file::DataFolder;
pub(crate) use data_file::Kept;
pub use destination::Destination;
pub(crate) use destination::{Sink, check_distinct};
pub use preferences::Preferences;
pub(crate) use source::read;
