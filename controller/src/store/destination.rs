//! Where output goes. A file is replaced whole or not at all.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use biotope_model::SettingError;
use tempfile::TempPath;

use crate::{Error, text};

const BUFFER_BYTES: usize = 64 << 10;
/// How much of a file's name its draft repeats, so that the draft's name is never too long.
const DRAFT_NAME_LETTERS: usize = 40;

/// A file, or standard output.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// Standard output, which a command line spells `-`.
    Stdout,
    /// A file.
    File(PathBuf),
}

impl From<PathBuf> for Destination {
    fn from(path: PathBuf) -> Self {
        if path == Path::new("-") { Self::Stdout } else { Self::File(path) }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("standard output"),
            Self::File(path) => f.write_str(&text::path(path)),
        }
    }
}

impl Destination {
    /// Writes what `fill` gives. If that fails, a file that was there stays as it was.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<(), Error> {
        let mut sink = self.create()?;
        fill(&mut sink).and_then(|()| sink.commit()).map_err(|error| self.error(error))
    }

    /// Finds out now whether a later write could begin, and leaves nothing behind.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            // Opening a named pipe would wait for its reader, and closing it would end that reader.
            Self::File(_) if !self.is_special() => self.create().map(drop),
            Self::File(_) | Self::Stdout => Ok(()),
        }
    }

    pub(crate) fn create(&self) -> Result<Sink, Error> {
        match self {
            Self::Stdout => Ok(Sink::new(io::stdout(), None)),
            Self::File(path) if self.is_special() => File::create(path).map(|file| Sink::new(file, None)),
            Self::File(path) => {
                Draft::beside(path).and_then(|draft| Ok(Sink::new(draft.file.try_clone()?, Some(draft))))
            }
        }
        .map_err(|error| self.error(error))
    }

    pub(crate) fn error(&self, error: io::Error) -> Error {
        Error::Write(self.to_string(), error)
    }

    /// Whether it names a device or a pipe, which is written in place.
    pub(crate) fn is_special(&self) -> bool {
        matches!(self, Self::File(path) if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()))
    }

    /// Whether writing it would replace a file.
    pub fn is_taken(&self) -> bool {
        matches!(self, Self::File(path) if path.is_file())
    }

    /// In lower case.
    pub(crate) fn extension(&self) -> Option<String> {
        let Self::File(path) = self else { return None };
        Some(path.extension()?.to_string_lossy().to_lowercase())
    }

    pub(crate) fn refuse_terminal(&self, flag: &str) -> Result<(), SettingError> {
        if *self == Self::Stdout && io::stdout().is_terminal() {
            return Err(SettingError::new(format!(
                "{flag} - would fill the terminal with bytes: name a file, or use a pipe"
            )));
        }
        Ok(())
    }

    /// One spelling for all the ways to name a file.
    fn resolved(&self) -> Self {
        let Self::File(path) = self else { return Self::Stdout };
        let in_folder =
            || Ok::<_, io::Error>(folder(path).canonicalize()?.join(path.file_name().unwrap_or_default()));
        Self::File(path.canonicalize().or_else(|_| in_folder()).unwrap_or_else(|_| path.clone()))
    }
}

/// Refuses two uses of one place, each named by what it is for.
pub(crate) fn check_distinct<'a>(
    uses: impl IntoIterator<Item = (&'a str, &'a Destination)>,
) -> Result<(), SettingError> {
    let mut seen: Vec<(&str, Destination)> = Vec::new();
    for (name, destination) in uses.into_iter().filter(|(_, to)| !to.is_special()) {
        let resolved = destination.resolved();
        if let Some((earlier, _)) = seen.iter().find(|(_, other)| *other == resolved) {
            return Err(SettingError::new(format!(
                "{earlier} and {name} are both {destination}: give each its own file"
            )));
        }
        seen.push((name, resolved));
    }
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Output in progress. Dropped without [`Sink::commit`], it leaves no file.
pub(crate) struct Sink {
    out: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
}

impl Sink {
    fn new(out: impl Write + Send + 'static, draft: Option<Draft>) -> Self {
        Self { out: BufWriter::with_capacity(BUFFER_BYTES, Box::new(out)), draft }
    }

    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.out.flush()?;
        drop(self.out);
        self.draft.map_or(Ok(()), Draft::replace_target)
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

/// `NAME.XXXXXX.part`, beside the file that it will become.
struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        // A link keeps pointing at the file, and the file keeps its permissions.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = match fs::metadata(&target) {
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return Err(error),
            old => old.ok(),
        };
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator) || target.is_dir();
        let Some(name) = target.file_name().filter(|_| !names_a_folder) else {
            return Err(io::Error::other("that names a folder, not a file"));
        };
        if !folder(&target).is_dir() {
            return Err(io::Error::other(format!("there is no folder {}", text::path(folder(&target)))));
        }
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // Another user's file is not ours to replace, and in a shared folder that would fail only at the end.
        if old.is_some() {
            File::options().write(true).open(&target)?;
        }
        let prefix: String = name.to_string_lossy().chars().take(DRAFT_NAME_LETTERS).chain(['.']).collect();
        let mut builder = tempfile::Builder::new();
        let draft = builder
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder(&target), |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, path, target })
    }

    fn replace_target(self) -> io::Result<()> {
        // Waiting for the disk matters only where a power cut could lose the old file too.
        if self.target.exists() {
            self.file.sync_all()?;
        }
        drop(self.file);
        self.path.persist(self.target).map_err(|failure| failure.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.csv");
        let destination = Destination::File(path.clone());
        destination.write(|out| out.write_all(b"old")).unwrap();
        let half = |out: &mut Sink| out.write_all(&[0; 200_000]).and(Err(io::Error::other("disk full")));
        assert!(destination.write(half).unwrap_err().to_string().ends_with("a.csv: disk full"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        Destination::File(link.clone()).write(|out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(real).unwrap() == b"new");
    }

    #[test]
    fn two_spellings_of_one_file_are_not_distinct() {
        let [a, b, c] = ["x.png", "./x.png", "y.png"].map(|name| Destination::File(name.into()));
        assert!(check_distinct([("--png", &a), ("--csv", &c)]).is_ok());
        assert!(
            check_distinct([("--png", &a), ("--csv", &b)])
                .unwrap_err()
                .to_string()
                .starts_with("--png and --csv")
        );
    }
}
