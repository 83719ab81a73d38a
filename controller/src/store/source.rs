//! A file to read, or standard input.
//!
//! Every reader that the window can reach must come through here, or a link could make it read the disk.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use biotope_model::{FormatError, quoted};

use super::checkpoint;
use super::memory_files::MemoryFiles;
use crate::error::Error;
use crate::text;
use crate::waiting::Interruptible;

/// Gives the file at `path` to `parse`, and puts the file's name on any error.
pub(crate) fn read<T>(
    path: &Path,
    parse: impl FnOnce(&mut dyn Read) -> Result<T, FormatError>,
) -> Result<T, Error> {
    let (name, parsed) = if let Some(files) = MemoryFiles::in_use() {
        match files.get(path) {
            Some(mut file) => (text::path(path), parse(&mut file)),
            // This name may be any word of a link, and so is cut short.
            None => {
                (quoted(&path.to_string_lossy()), Err(FormatError::Whole("no such file is attached".into())))
            }
        }
    } else if path == Path::new("-") {
        ("standard input".into(), parse(&mut io::stdin().lock()))
    } else {
        let file = Interruptible::open(path).map_err(FormatError::Io);
        (text::path(path), file.and_then(|file| parse(&mut BufReader::new(file))))
    };
    parsed.map_err(|error| match error {
        FormatError::Setting(error) => Error::Setting(error),
        error => Error::Read(name, error),
    })
}

/// Whether there is anything at `path`: a file, a pipe or a folder.
pub(crate) fn exists(path: &Path) -> bool {
    MemoryFiles::in_use().map_or_else(|| path.exists(), |files| files.get(path).is_some())
}

/// Whether there is a regular file at `path`.
pub(crate) fn is_file(path: &Path) -> bool {
    MemoryFiles::in_use().map_or_else(|| path.is_file(), |files| files.get(path).is_some())
}

/// Whether the file at `path` begins as a checkpoint does.
pub(crate) fn is_checkpoint(path: &Path) -> bool {
    match MemoryFiles::in_use() {
        Some(files) => files.get(path).is_some_and(checkpoint::begins),
        None => File::open(path).is_ok_and(checkpoint::begins),
    }
}
