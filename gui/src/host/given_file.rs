//! A file that the user has dropped or picked.

use std::path::PathBuf;

use biotope_controller::{Error, MemoryFiles};

/// A file's name, and the file itself unless it is on the disk.
pub(crate) type GivenFile = Result<(PathBuf, Option<MemoryFiles>), Error>;
