//! Reads CSV in the dialects that spreadsheets save.

use std::io::{self, Cursor, Read, Take};

use super::decode::{LineFeeds, decoded};
use crate::format_error::FormatError;

/// How much of a file is looked at to find its delimiter.
const SAMPLE_BYTES: u64 = 16 << 10;
/// Far above any real row. The limit keeps an endless line or an unclosed quote from filling memory.
const MOST_ROW_MEGABYTES: u64 = 2;
/// As many rows as a spreadsheet has.
const MOST_BLANK_ROWS: u64 = 1 << 20;

/// A row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Where it starts in the file, counting from 1.
    pub line: u64,
    /// Its fields, trimmed, without the blank ones at its end.
    pub fields: Vec<String>,
}

impl Row {
    /// The field in `column`, counting from 0. It is blank beyond the row's end.
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    /// An error that names this row's line.
    pub fn error(&self, message: impl ToString) -> FormatError {
        FormatError::AtLine(self.line, message.to_string())
    }
}

/// A row as the CSV reader holds it.
pub(crate) struct Record<'a> {
    pub(crate) line: u64,
    pub(crate) fields: &'a csv::StringRecord,
    /// The first line since the row before that has separators, and nothing between them.
    pub(crate) blank_fields_above: Option<u64>,
}

/// The rows of a file that are not blank, read one at a time.
///
/// The text is UTF-8, or UTF-16 with a byte order mark. Fields are set apart by commas, semicolons,
/// tabs or spaces.
pub struct Table<'a> {
    reader: csv::Reader<Take<Box<dyn Read + 'a>>>,
    record: csv::StringRecord,
    delimiter: u8,
    most_row_megabytes: u64,
}

impl<'a> Table<'a> {
    /// Starts to read `file`.
    pub fn new(file: impl Read + 'a) -> io::Result<Self> {
        Self::open(
            file,
            |line| !line.starts_with(b"#") && line.iter().any(u8::is_ascii_digit),
            MOST_ROW_MEGABYTES,
        )
    }

    /// Starts to read `file`, whose delimiter is looked for in the lines that `is_data` picks.
    pub(crate) fn open(
        file: impl Read + 'a,
        is_data: fn(&[u8]) -> bool,
        most_row_megabytes: u64,
    ) -> io::Result<Self> {
        Self::open_up_to(file, is_data, b'\n', most_row_megabytes)
    }

    /// Opens a table of which only the part of each line before its first `end` is looked at.
    pub(crate) fn open_up_to(
        file: impl Read + 'a,
        is_data: fn(&[u8]) -> bool,
        end: u8,
        most_row_megabytes: u64,
    ) -> io::Result<Self> {
        let mut text = decoded(file);
        let mut sample = Vec::new();
        text.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        let delimiter = delimiter(&sample, is_data, end);
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter);
        // The reader counts line feeds, so every row must end in one, the last too.
        builder.terminator(csv::Terminator::Any(b'\n'));
        let has_feeds = sample.contains(&b'\n');
        let text = Cursor::new(sample).chain(text).chain(&b"\n"[..]);
        let text: Box<dyn Read> = if has_feeds { Box::new(text) } else { Box::new(LineFeeds::new(text)) };
        let reader = builder.from_reader(text.take(0));
        Ok(Self { reader, record: csv::StringRecord::new(), delimiter, most_row_megabytes })
    }

    /// The character that sets its fields apart.
    pub(crate) fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The next row that is not blank. Its fields are neither copied nor trimmed.
    pub(crate) fn next_record(&mut self) -> Result<Option<Record<'_>>, FormatError> {
        let mut blank_fields_above = None;
        for _ in 0..=MOST_BLANK_ROWS {
            let Some(line) = self.read_record()? else { return Ok(None) };
            if !self.record.as_slice().trim_start().is_empty() {
                return Ok(Some(Record { line, fields: &self.record, blank_fields_above }));
            }
            if self.record.len() > 1 && self.delimiter != b' ' {
                blank_fields_above.get_or_insert(line);
            }
        }
        Err(FormatError::Whole(format!("it has more than {MOST_BLANK_ROWS} blank rows on end")))
    }

    /// Gives the line on which the record starts, or `None` at the file's end.
    fn read_record(&mut self) -> Result<Option<u64>, FormatError> {
        let before = self.reader.position().line();
        let fault = |message: &str| Err(FormatError::AtLine(before, message.into()));
        self.reader.get_mut().set_limit(self.most_row_megabytes << 20);
        match self.reader.read_record(&mut self.record) {
            _ if self.reader.get_ref().limit() == 0 => {
                fault(&format!("no row ends within {} MB, the limit for a row", self.most_row_megabytes))
            }
            Err(error) if error.is_io_error() => Err(io::Error::from(error).into()),
            Err(_) => fault("this is not UTF-8 text: save the file as CSV UTF-8"),
            Ok(found) => {
                // The CSV reader skips empty lines silently, so the line is counted back from the row's end.
                let lines = 1 + memchr::memchr_iter(b'\n', self.record.as_slice().as_bytes()).count() as u64;
                Ok(found.then(|| self.reader.position().line().saturating_sub(lines).max(before)))
            }
        }
    }
}

impl Iterator for Table<'_> {
    type Item = Result<Row, FormatError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = |Record { line, fields, .. }: Record| {
            let mut fields: Vec<String> = fields.iter().map(|field| field.trim().into()).collect();
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            Row { line, fields }
        };
        self.next_record().map(|record| record.map(row)).transpose()
    }
}

/// Whether a row that begins with `field` is a comment. A spreadsheet's error, such as #REF!, is none.
pub(crate) fn is_comment(field: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    field.starts_with('#') && !ERRORS.contains(&field)
}

/// Whether `labels` count up from 0 or from 1, as pandas and R number rows and columns.
pub(crate) fn is_numbering<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = labels.map(|label| label.parse::<u64>().ok());
    let Some(Some(first @ (0 | 1))) = numbers.next() else { return false };
    numbers.zip(first + 1..).all(|(number, expected)| number == Some(expected))
}

/// The first candidate that most lines contain. The comma is tried late, since it may be a decimal comma.
fn delimiter(sample: &[u8], is_data: fn(&[u8]) -> bool, end: u8) -> u8 {
    let lines = || sample.split(|byte| b"\r\n".contains(byte)).filter(|line| is_data(line));
    let lines = || lines().filter_map(|line| line.split(|&byte| byte == end).next());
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
        let files: [&[u8]; 6] = [
            b"a;b\n\n1;0,5",
            b"a;b\r\r1;0,5\r",
            b"a,b\n\n1,\"0,5\"\n",
            b"\xef\xbb\xbfa;b;\r\n;;\r\n 1 ;0,5;\r\n",
            b"a;b\r\n\r\n1;0,5",
            &utf16,
        ];
        for file in files {
            assert_eq!(read(file), [(1, "a|b".into()), (3, "1|0,5".into())]);
        }
    }

    #[test]
    fn a_row_of_several_lines_is_named_by_its_first() {
        assert_eq!(read(b"1,2\n\n3,\"a\nb\"\n4,5").iter().map(|row| row.0).collect::<Vec<_>>(), [1, 3, 5]);
    }

    #[test]
    fn a_first_row_longer_than_the_sample_changes_no_line_number() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ("1,".repeat(SAMPLE_BYTES as usize) + ending).repeat(3);
            assert_eq!(read(text.as_bytes()).iter().map(|row| row.0).collect::<Vec<_>>(), [1, 2, 3]);
        }
    }

    #[test]
    fn other_encodings_are_refused_by_line() {
        let error = Table::new(&b"a,b\n1,\xe9\n"[..]).unwrap().find_map(Result::err).unwrap();
        assert!(error.to_string().starts_with("line 2: this is not UTF-8"));
    }
}
