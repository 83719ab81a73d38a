//! Encodings and line endings.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::format_error::FormatError;

/// Streams `file` as UTF-8. Invalid bytes pass through, so that the caller can name their line.
pub(super) fn decoded(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// All the text of a file that holds `what`, with each line ended by a line feed alone. It is refused as
/// soon as it has more than so many `megabytes`. Bytes that are not UTF-8 are left for the caller to judge.
pub fn read(file: impl Read, megabytes: u64, what: &str) -> Result<Vec<u8>, FormatError> {
    FormatError::read_up_to(LineFeeds::new(decoded(file)), megabytes, what)
}

/// As [`read`], but a byte that is not UTF-8 is an error that names its line.
pub(crate) fn read_strictly(file: impl Read, megabytes: u64, what: &str) -> Result<String, FormatError> {
    let text = String::from_utf8(read(file, megabytes, what)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = 1 + memchr::memchr_iter(b'\n', valid).count() as u64;
        FormatError::AtLine(line, "this is not UTF-8 text: save the file as UTF-8".into())
    })?;
    // A second mark would be dropped when this text is stored and read again, which would make it another.
    Ok(text.trim_start_matches('\u{feff}').into())
}

/// The text of `bytes`, with U+FFFD for whatever is invalid.
pub fn lossy(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    // Reading from memory cannot fail.
    let _ = decoded(bytes).read_to_end(&mut text);
    String::from_utf8_lossy(&text).into()
}

/// Turns the line endings of Windows (CR LF) and of old Macs (CR) into line feeds.
pub(super) struct LineFeeds<R> {
    text: R,
    after_return: bool,
}

impl<R> LineFeeds<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, after_return: false }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.text.read(bytes)?;
            let mut kept = 0;
            let mut next = 0;
            while next < read {
                if std::mem::take(&mut self.after_return) && bytes[next] == b'\n' {
                    next += 1;
                }
                let found = memchr::memchr(b'\r', &bytes[next..read]);
                let length = found.map_or(read - next, |offset| offset + 1);
                bytes.copy_within(next..next + length, kept);
                next += length;
                kept += length;
                if found.is_some() {
                    bytes[kept - 1] = b'\n';
                    self.after_return = true;
                }
            }
            // Returning 0 would tell the caller that the text has ended.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        let typed = "\u{feff}å\r\nb\rc\n\r\rd";
        let little_endian: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian: Vec<u8> = typed.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [typed.as_bytes(), &little_endian, &big_endian] {
            for split in 0..bytes.len() {
                let in_two_reads = bytes[..split].chain(&bytes[split..]);
                assert_eq!(read_strictly(in_two_reads, 1, "a test").unwrap(), "å\nb\nc\n\n\nd", "{split}");
            }
        }
    }
}
