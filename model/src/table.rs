//! CSV as spreadsheets save it.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much of a file is looked at to find its delimiter.
const SAMPLE_BYTES: u64 = 16 << 10;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One line is at fault.
    #[error("line {0}: {1}")]
    AtLine(u64, String),
    /// The file as a whole is at fault.
    #[error("{0}")]
    Whole(String),
}

/// A row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it starts in the file, counting from 1.
    pub line: u64,
    /// Its fields, trimmed, without the blank ones at its end.
    pub fields: Vec<String>,
}

impl Row {
    /// An error that names this row's line.
    pub fn error(&self, message: impl ToString) -> FormatError {
        FormatError::AtLine(self.line, message.to_string())
    }
}

/// The rows of a file that are not blank, read one at a time.
///
/// The text is UTF-8, or UTF-16 with a byte order mark. Fields are set apart by commas, semicolons,
/// tabs or spaces.
pub struct Table<'a> {
    reader: csv::Reader<Box<dyn Read + 'a>>,
    record: csv::StringRecord,
}

impl<'a> Table<'a> {
    /// Starts to read `file`.
    pub fn new(file: impl Read + 'a) -> io::Result<Self> {
        let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        let mut sample = Vec::new();
        text.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter(&sample));
        // The reader counts line feeds, and would miss those after a carriage return that ends a row.
        if sample.contains(&b'\n') {
            builder.terminator(csv::Terminator::Any(b'\n'));
        }
        let reader = builder.from_reader(Box::new(Cursor::new(sample).chain(text)) as Box<dyn Read>);
        Ok(Self { reader, record: csv::StringRecord::new() })
    }
}

impl Iterator for Table<'_> {
    type Item = Result<Row, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let before = self.reader.position().line();
            match self.reader.read_record(&mut self.record) {
                Ok(false) => return None,
                Ok(true) => {}
                Err(error) if error.is_io_error() => return Some(Err(io::Error::from(error).into())),
                Err(_) => {
                    let advice = "this is not UTF-8 text: save the file as CSV UTF-8";
                    return Some(Err(FormatError::AtLine(before, advice.into())));
                }
            }
            let mut fields: Vec<String> = self.record.iter().map(|field| field.trim().into()).collect();
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            if !fields.is_empty() {
                // Empty lines are skipped unseen, so the line is counted back from the row's end.
                let line = self.reader.position().line().saturating_sub(1).max(before);
                return Some(Ok(Row { line, fields }));
            }
        }
    }
}

/// The first candidate that most lines hold. A comma comes late, as it may be a decimal comma.
fn delimiter(sample: &[u8]) -> u8 {
    let lines =
        || sample.split(|byte| b"\r\n".contains(byte)).filter(|line| line.iter().any(u8::is_ascii_digit));
    let common =
        |candidate: &u8| 2 * lines().filter(|line| line.contains(candidate)).count() > lines().count();
    b";\t, ".iter().copied().find(common).unwrap_or(b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<(u64, String)> {
        Table::new(bytes).unwrap().map(Result::unwrap).map(|row| (row.line, row.fields.join("|"))).collect()
    }

    #[test]
    fn a_spreadsheets_habits_change_no_field_and_no_line_number() {
        let utf16: Vec<u8> =
            "\u{feff}a\tb\r\n\r\n1\t0,5\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files: [&[u8]; 4] =
            [b"a,b\n\n1,\"0,5\"\n", b"\xef\xbb\xbfa;b;\r\n;;\r\n 1 ;0,5;\r\n", b"a;b\r\n\r\n1;0,5", &utf16];
        for file in files {
            assert_eq!(read(file), [(1, "a|b".into()), (3, "1|0,5".into())]);
        }
    }

    #[test]
    fn other_encodings_are_refused_by_line() {
        let error = Table::new(&b"a,b\n1,\xe9\n"[..]).unwrap().find_map(Result::err).unwrap();
        assert!(error.to_string().starts_with("line 2: this is not UTF-8"));
    }
}
