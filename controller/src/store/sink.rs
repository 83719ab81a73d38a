//! Output in progress. A file is replaced whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::kind::Kind;
use super::route::folder;
use crate::host::files::Draft;
use crate::text;

const BUFFER_BYTES: usize = 64 << 10;

/// Output in progress. Dropped without [`Sink::commit`], it leaves no file.
pub(crate) struct Sink {
    out: BufWriter<Box<dyn Write + Send>>,
    /// The file that takes the output, the name that it will get, and its kind.
    draft: Option<(Draft, PathBuf, Kind)>,
}

impl Sink {
    pub(super) fn in_place(out: impl Write + Send + 'static) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, Box::new(out)), draft: None }
    }

    /// `target` is a path without links.
    pub(super) fn replacing(target: PathBuf, kind: Kind) -> io::Result<Self> {
        let draft = draft_of(&target)?;
        check_kind(&target, kind)?;
        let sink = Self::in_place(draft.writer()?);
        Ok(Self { draft: Some((draft, target, kind)), ..sink })
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.out.flush()?;
        drop(self.out);
        let Some((draft, target, kind)) = self.draft else { return Ok(()) };
        draft.settle(&target)?;
        // During a long run, another command may have taken the name. Then both files are kept.
        if let Some(found) = other_kind(&target, kind)? {
            let kept = text::path(&draft.keep()?);
            return Err(io::Error::other(format!("it now holds {found}, so this output is in {kept}")));
        }
        draft.persist(&target)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Refuses to replace a file of Biotope's with one of another kind.
pub(super) fn check_kind(target: &Path, kind: Kind) -> io::Result<()> {
    match other_kind(target, kind)? {
        Some(found) => {
            Err(io::Error::other(format!("it holds {found}, not {kind}: choose another name, or delete it")))
        }
        None => Ok(()),
    }
}

fn other_kind(target: &Path, kind: Kind) -> io::Result<Option<Kind>> {
    if !target.is_file() {
        return Ok(None);
    }
    Ok(Kind::of_file(target)?.filter(|&found| found != kind))
}

pub(super) fn draft_of(target: &Path) -> io::Result<Draft> {
    let name = target.file_name().filter(|_| !target.is_dir()).ok_or_else(names_a_folder)?;
    Draft::new(folder(target), name)
}

pub(super) fn names_a_folder() -> io::Error {
    io::Error::other("that names a folder, not a file")
}
