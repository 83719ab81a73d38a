//! Why a file could not be read.

use std::io::{self, Read};
use std::ops::Range;

use crate::memory::OutOfMemory;
use crate::setting_error::SettingError;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One line is at fault.
    #[error("line {0}: {1}")]
    AtLine(u64, String),
    /// These characters of one line are at fault. They count from 0.
    #[error("line {0}: {2}")]
    AtWord(u64, Range<usize>, String),
    /// The file as a whole is at fault.
    #[error("{0}")]
    Whole(String),
    /// No file could be read with the settings that were given.
    #[error(transparent)]
    Setting(SettingError),
}

impl From<OutOfMemory> for FormatError {
    fn from(error: OutOfMemory) -> Self {
        Self::Io(error.into())
    }
}

impl FormatError {
    /// The file as a whole is at fault, for this `reason`.
    pub(crate) fn whole(reason: impl ToString) -> Self {
        Self::Whole(reason.to_string())
    }

    /// All of a file that holds `what`, or a refusal as soon as it has more than so many `megabytes`.
    pub(crate) fn read_up_to(file: impl Read, megabytes: u64, what: &str) -> Result<Vec<u8>, Self> {
        let mut bytes = Vec::new();
        if file.take((megabytes << 20) + 1).read_to_end(&mut bytes)? as u64 > megabytes << 20 {
            return Err(Self::Whole(format!("it holds more than {megabytes} MB, the limit for {what}")));
        }
        Ok(bytes)
    }

    /// An error in a JSON file that holds `what`. The parser's message may quote any part of the file, so
    /// it is shortened and its control codes are removed.
    pub fn of_json(line: usize, error: &impl ToString, what: &str) -> Self {
        const LONGEST_SHOWN: usize = 200;
        let words = error.to_string();
        let words = words.rsplit_once(" at line ").map_or(&words[..], |(words, _)| words);
        let shown: String = words.chars().take(LONGEST_SHOWN).collect();
        Self::AtLine(line as u64, format!("in {what}, {}", shown.replace(char::is_control, " ")))
    }
}
