//! An empty folder to run commands in.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_biotope");

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { code: output.status.code(), out, err }
    }
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("BIOTOPE_DATA", "data")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs a command with `input` on its standard input.
    pub(crate) fn pipe(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).stdin(Stdio::piped()).spawn().unwrap();
        // It may end before it has read all.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(0), "{line}: {}", ran.err);
        ran.out
    }

    #[track_caller]
    pub(crate) fn fails(&self, line: &str, code: i32, message: &str) {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(code), "{line} gave {:?}: {}", ran.code, ran.err);
        assert!(ran.err.contains(message), "{line} gave {:?}: {}", ran.code, ran.err);
    }

    /// A file's contents, which are empty if there is no such file.
    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in a file, named from this crate's folder.
    pub(crate) fn take(&self, source: &str) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
        self.write(source.file_name().unwrap().to_str().unwrap(), std::fs::read(&source).unwrap());
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

/// Each row of a CSV, by the names of its columns.
pub(crate) fn rows(csv: &str) -> Vec<HashMap<&str, &str>> {
    let header = csv.lines().next().unwrap();
    csv.lines().skip(1).map(|line| header.split(',').zip(line.split(',')).collect()).collect()
}

/// Waits for up to a minute, which only a hang would take.
#[cfg(unix)]
#[track_caller]
pub(crate) fn wait_until(mut done: impl FnMut() -> bool) {
    use std::time::{Duration, Instant};

    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Runs `script`, in which `$0` is the program.
#[cfg(unix)]
pub(crate) fn shell(folder: &Folder, script: &str) -> Ran {
    Command::new("sh").args(["-c", script, PROGRAM]).current_dir(folder.path("")).output().unwrap().into()
}

#[cfg(unix)]
pub(crate) fn signal(process: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).status().unwrap().success());
}

#[track_caller]
pub(crate) fn number(row: &HashMap<&str, &str>, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// One column of a CSV.
#[track_caller]
pub(crate) fn numbers(csv: &str, column: &str) -> Vec<f64> {
    rows(csv).iter().map(|row| number(row, column)).collect()
}

/// Each column of the CSV `stored` is in the CSV `now`, with the same text.
#[track_caller]
pub(crate) fn assert_has_columns(now: &str, stored: &str) {
    assert_eq!(now.lines().count(), stored.lines().count());
    for (now, stored) in rows(now).iter().zip(rows(stored)) {
        for (column, value) in stored {
            assert_eq!(now[column], value, "{column}");
        }
    }
}
