//! Files, on a disk.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
pub(crate) use file_id::FileId;
use tempfile::TempPath;
pub(crate) use tempfile::{NamedTempFile as Spool, SpooledTempFile as Scratch};

use crate::text;

/// How much of a file's name its draft repeats, so that the draft's name is never too long.
const DRAFT_NAME_LETTERS: usize = 40;

/// Equal for all the names of one file.
pub(crate) fn id(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok()
}

/// A temporary file that can be read while it is written.
pub(crate) fn spool(prefix: &str) -> io::Result<Spool> {
    Spool::with_prefix(prefix)
}

/// A file that stays in memory up to so many `bytes`.
pub(crate) fn scratch(bytes: usize) -> Scratch {
    Scratch::new(bytes)
}

/// The folder that `BIOTOPE_DATA` names, or else the system's usual one.
pub(crate) fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("BIOTOPE_DATA").filter(|name| !name.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(ProjectDirs::from("", "", "biotope")?.data_dir().into()))
}

/// Opens a file of the data folder, if it is there.
pub(crate) fn open_data(path: &Path) -> Option<io::Result<File>> {
    path.exists().then(|| File::open(path))
}

/// Keeps other programs out of the data `folder`. The system lets go of the lock when its holder ends, by a crash too.
pub(crate) fn lock_data(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock().map(|()| file)
}

/// A temporary file, `NAME.XXXXXX.part`, that is renamed to its target once it is complete.
pub(crate) struct Draft {
    file: File,
    path: TempPath,
}

impl Draft {
    pub(crate) fn new(folder: &Path, name: &OsStr) -> io::Result<Self> {
        let target = folder.join(name);
        let old = match fs::metadata(&target) {
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Err(error),
            old => old.ok(),
        };
        if !folder.is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", text::path(folder))));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // Check now that the file is ours to write. Otherwise the rename could fail only after the whole run.
        if old.is_some() {
            File::options().write(true).open(&target)?;
        }
        let prefix: String = name.to_string_lossy().chars().take(DRAFT_NAME_LETTERS).chain(['.']).collect();
        let mut builder = tempfile::Builder::new();
        let draft = builder.prefix(&prefix).suffix(".part").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, path })
    }

    pub(crate) fn writer(&self) -> io::Result<impl Write + Send + use<>> {
        self.file.try_clone()
    }

    /// Waits for the disk. That matters only where a power cut could lose an old `target` too.
    pub(crate) fn settle(&self, target: &Path) -> io::Result<()> {
        if target.exists() { self.file.sync_all() } else { Ok(()) }
    }

    /// Leaves it under its own name, and gives that.
    pub(crate) fn keep(self) -> io::Result<PathBuf> {
        drop(self.file);
        Ok(self.path.keep()?)
    }

    pub(crate) fn persist(self, target: &Path) -> io::Result<()> {
        drop(self.file);
        self.path.persist(target).map_err(|failure| failure.error)
    }
}
