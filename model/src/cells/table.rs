//! Cells from a table of text, with a line for each row.

use std::io::Read;

use super::legend::{Meaning, Raster};
use super::numbering::{Counting, NO_HEADER, says_no_header};
use super::rectangle::{LONGEST_RING, LONGEST_SIDE, checked_size, size_limit};
use crate::format_error::FormatError;
use crate::memory::growth::push;
use crate::setting_error::SettingError;
use crate::text::table::{Record, Table, is_comment, is_numbering};

/// This holds the longest ring on one line, with each state written as `1.0`.
const MOST_ROW_MEGABYTES: u64 = 80;
/// How many titles and comments a file may have.
const MOST_SKIPPED_ROWS: u64 = 1000;

/// Reads a row of cells from each line. A cell is a number, or a state's name in any letter case.
///
/// A title, `#` comments, and the numbers that pandas and R give to rows and columns are skipped.
/// Numbers that could as well be cells are refused, and so is a blank cell.
/// A single column is a ring, because that is how those programs save a vector.
pub(super) fn read<M: Meaning>(file: impl Read, meaning: &M) -> Result<Raster<M::Cell>, FormatError> {
    let is_data = |line: &[u8]| line.first().is_some_and(|&first| first != b'#');
    let mut table = Table::open(file, is_data, MOST_ROW_MEGABYTES)?;
    let is_spaced = table.delimiter() == b' ';
    let mut reader = Reader { meaning, cells: Vec::new(), seen: Seen::default() };
    while let Some(record) = table.next_record()? {
        reader.take(&record, is_spaced)?;
    }
    reader.finish()
}

struct Reader<'a, M: Meaning> {
    meaning: &'a M,
    cells: Vec<M::Cell>,
    seen: Seen,
}

/// What the rows so far have shown of a table.
#[derive(Default)]
struct Seen {
    /// The number of cells in a row, once a header or the first row has told it.
    width: Option<usize>,
    height: u64,
    has_header: bool,
    /// Whether the header starts with a blank, which stands above the rows' numbers.
    has_corner: bool,
    /// The first row's number, if the rows are numbered.
    first_number: Option<u64>,
    skipped_rows: u64,
    /// The error to report for the first title if the rows have one field each: it was then a bad cell.
    title: Option<FormatError>,
    /// Whether a comment has said that the first row and column are cells.
    is_all_cells: bool,
    /// The lines of the first row of cells, and of the last row or comment.
    first_line: u64,
    last_line: u64,
    /// The first line after the first row of cells that is blank, or has only blank cells.
    blank_line: Option<u64>,
    /// Without a header, these may still prove to be the numbers of the columns and the rows.
    first_row: Counting,
    first_column: Counting,
    /// The error to report if the first column stops counting: it has held a number that is no state.
    uncounted: Option<FormatError>,
    /// How many cells were given as numbers, and not by name.
    numbers: u64,
}

impl<M: Meaning> Reader<'_, M> {
    fn take(&mut self, record: &Record, is_spaced: bool) -> Result<(), FormatError> {
        let line = record.line;
        let at_line = |error: SettingError| FormatError::AtLine(line, error.to_string());
        let all = record.fields.iter().map(str::trim).filter(|field| !(is_spaced && field.is_empty()));
        let blanks_at_end = all.clone().rev().take_while(|field| field.is_empty()).count();
        let count = all.clone().count() - blanks_at_end;
        let filled = all.clone().take(count);
        let first = filled.clone().next().unwrap_or_default();
        if self.seen.height > 0 {
            // A blank cell of a single column is an empty line.
            let empty_line =
                Some(self.seen.last_line + 1).filter(|&next| next < line && self.seen.width == Some(1));
            self.seen.blank_line = self.seen.blank_line.or(record.blank_fields_above).or(empty_line);
        }
        self.seen.last_line = line;
        if is_comment(first) {
            self.seen.is_all_cells |= says_no_header(&Vec::from_iter(filled.take(3)).join(" "));
            return self.skip().map_err(at_line);
        }
        if let Some(blank) = self.seen.blank_line {
            let fault = "this row's cells are blank: give each a state, or delete the line";
            return Err(FormatError::AtLine(blank, fault.into()));
        }
        if self.seen.width.is_none() {
            if let Some(width) = self.header_width(filled.clone()) {
                self.seen.width = Some(width);
                self.seen.has_header = true;
                self.seen.has_corner = first.is_empty();
                return Ok(());
            }
            if count == 1 && self.meaning.of_field(first).is_none() && first.parse::<f64>().is_err() {
                let fault = at_line(self.no_state(1, first));
                self.seen.title.get_or_insert(fault);
                return self.skip().map_err(at_line);
            }
            self.seen.first_line = line;
            self.seen.first_row = filled.clone().fold(Counting::default(), Counting::with);
        }
        // A header tells where the cells end. Without one, a blank at the end of a row may be a cell.
        let count = if self.seen.has_header { count } else { count + blanks_at_end };
        self.take_row(line, all.take(count))
    }

    fn take_row<'a>(
        &mut self,
        line: u64,
        mut fields: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), FormatError> {
        let at_line = |error: SettingError| FormatError::AtLine(line, error.to_string());
        let first = fields.clone().next().unwrap_or_default();
        let count = fields.clone().count();
        let width = *self.seen.width.get_or_insert(count);
        if self.seen.height == 0 && self.seen.has_header && (self.seen.has_corner || count == width + 1) {
            self.seen.first_number = Some(u64::from(first == "1"));
        }
        if let Some(first_number) = self.seen.first_number {
            let expected = (first_number + self.seen.height).to_string();
            if fields.next() != Some(&expected) {
                return Err(at_line(SettingError::must_be("this row's number", &expected, first)));
            }
        }
        self.seen.first_column = if self.seen.has_header || width == 1 {
            Counting::Broken
        } else {
            self.seen.first_column.with(first)
        };
        if self.seen.first_column == Counting::Broken {
            self.seen.uncounted.take().map_or(Ok(()), Err)?;
        } else if self.meaning.of_field(first).is_none() && self.seen.uncounted.is_none() {
            self.seen.uncounted = Some(at_line(self.no_state(1, first)));
        }
        self.take_cells(fields, width).map_err(at_line)
    }

    fn skip(&mut self) -> Result<(), SettingError> {
        self.seen.skipped_rows += 1;
        if self.seen.skipped_rows > MOST_SKIPPED_ROWS {
            return Err(SettingError::new(format!("more than {MOST_SKIPPED_ROWS} lines hold no cells")));
        }
        Ok(())
    }

    /// How many columns `fields` head, if they are a header. A row of states, such as 0,1,2, never is.
    fn header_width<'a>(&self, fields: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
        if fields.clone().all(|field| self.meaning.of_field(field).is_some()) {
            return None;
        }
        let has_corner = fields.clone().next() == Some("");
        let labels = fields.skip(usize::from(has_corner));
        // R heads a vector with x, and a matrix with V1 or X1 and on.
        let is_vector = labels.clone().eq(["x"]);
        let numbers = labels.clone().map(|label| label.strip_prefix(['V', 'X']).unwrap_or(label));
        (is_vector || is_numbering(numbers)).then(|| labels.count())
    }

    fn take_cells<'a>(
        &mut self,
        fields: impl Iterator<Item = &'a str> + Clone,
        width: usize,
    ) -> Result<(), SettingError> {
        let count = fields.clone().count();
        if count != width {
            let model = if self.seen.has_header { "the header" } else { "the first" };
            return Err(SettingError::new(format!("this row has {count} cells, and {model} has {width}")));
        }
        self.seen.height += 1;
        let is_ring = width == 1 || self.seen.height == 1;
        let longest = if is_ring { LONGEST_RING } else { LONGEST_SIDE };
        if self.seen.height.max(width as u64) > longest || self.seen.height * width as u64 > M::MOST_CELLS {
            let height = self.seen.height;
            return Err(SettingError::new(format!(
                "this row makes {width} × {height} cells, and {}",
                size_limit(M::MOST_CELLS)
            )));
        }
        let first_column = 1 + usize::from(self.seen.first_number.is_some());
        for (field, column) in fields.zip(first_column..) {
            let may_be_number = column == 1 && self.seen.uncounted.is_some();
            let state = self.meaning.of_field(field).or(may_be_number.then_some(M::OUTSIDE));
            let cell = state.ok_or_else(|| self.no_state(column, field))?;
            push(&mut self.cells, cell)?;
            self.seen.numbers += u64::from(self.meaning.of_name(field).is_none());
        }
        Ok(())
    }

    fn no_state(&self, column: usize, field: &str) -> SettingError {
        if field.is_empty() {
            return SettingError::new(format!(
                "the cell in column {column} is blank: fill it in, or delete any separator that ends the line"
            ));
        }
        SettingError::new(format!("the cell in column {column} {}", self.meaning.refusal(field)))
    }

    /// Drops a first row or column that has proved to be numbers, and refuses one that could be either.
    fn drop_numbering(&mut self) -> Result<(), FormatError> {
        let Some(width) = self.seen.width.filter(|_| self.seen.height > 1) else { return Ok(()) };
        let [row, column] = [self.seen.first_row, self.seen.first_column].map(Counting::first);
        if self.seen.is_all_cells {
            return self.seen.uncounted.take().map_or(Ok(()), Err);
        }
        if row.is_some() && self.seen.numbers == width as u64 {
            self.cells.drain(..width);
            self.seen.height -= 1;
        } else if row == Some(0) {
            return Err(self.unclear("row", "a header of the columns' numbers", "header"));
        } else if column.is_some() && (self.seen.uncounted.is_some() || self.seen.numbers == self.seen.height)
        {
            let mut columns = (0..width).cycle();
            self.cells.retain(|_| columns.next() != Some(0));
            self.seen.width = Some(width - 1);
        } else if column == Some(0) {
            return Err(self.unclear("column", "the rows' numbers", "index"));
        }
        Ok(())
    }

    /// `keyword` is the one with which pandas leaves out that `part`.
    fn unclear(&self, part: &str, other: &str, keyword: &str) -> FormatError {
        let sentence = format!(
            "the first {part} counts up from 0, so it could be cells or {other}. If it is cells, put the line \
             '{NO_HEADER}' above it. If not, delete it, or let pandas save with {keyword}=False"
        );
        FormatError::AtLine(self.seen.first_line, sentence)
    }

    fn finish(mut self) -> Result<Raster<M::Cell>, FormatError> {
        self.drop_numbering()?;
        let size = match (self.seen.width, self.seen.title) {
            (None | Some(1), Some(fault)) if !self.seen.has_header => return Err(fault),
            (Some(1), _) => checked_size([self.seen.height, 1, 1], M::MOST_CELLS)?,
            (width, _) => checked_size([width.unwrap_or(0) as u64, self.seen.height, 1], M::MOST_CELLS)?,
        };
        Ok(Raster { size, cells: self.cells, header: None })
    }
}
