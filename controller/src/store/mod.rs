//! Files: where they go, how they are replaced, and the envelope of a checkpoint.

mod autosave;
pub(crate) mod checkpoint;
mod data_file;
mod destination;
mod kind;
mod memory_files;
pub(crate) mod overwrite;
mod preferences;
mod route;
mod series;
mod sink;
mod source;

pub use autosave::{Autosave, KEPT_MEGABYTES};
pub use data_file::DataFolder;
pub(crate) use data_file::{DataFile, check_version};
pub use destination::Destination;
pub(crate) use kind::{Kind, MOST_TITLE_ROWS};
pub use memory_files::MemoryFiles;
pub use preferences::Preferences;
pub(crate) use route::entry;
pub(crate) use series::{Series, turns_in};
pub(crate) use sink::Sink;
pub(crate) use source::{exists, is_checkpoint, is_file, read};
