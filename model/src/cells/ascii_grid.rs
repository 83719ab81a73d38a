//! ESRI's ASCII grid: a header of names and numbers, and then the cells, row after row from the top.

use std::io::Read;

use super::header::GridHeader;
use super::legend::{Meaning, Raster, number_in};
use super::rectangle::checked_size;
use crate::format_error::FormatError;
use crate::memory::growth::push;
use crate::setting_error::{SettingError, quoted};
use crate::text::table::{Table, is_comment};

/// This holds a row of the widest grid, with room for 17 digits a cell, many times over.
const MOST_ROW_MEGABYTES: u64 = 80;

const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

fn place_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))
}

/// Whether a text that begins with this `sample` is such a grid.
pub(super) fn begins_with_header(sample: &str) -> bool {
    let first_words = sample
        .split(['\r', '\n'])
        .filter_map(|line| line.split([' ', '\t', ',', ';']).find(|it| !it.is_empty()));
    first_words.take(20).any(|word| word.trim_matches('"').eq_ignore_ascii_case(KEYS[0]))
}

/// The number that the header gives for each of [`KEYS`].
#[derive(Default)]
struct Header([Option<f64>; KEYS.len()]);

impl Header {
    fn get(&self, key: &str) -> Option<f64> {
        self.0[place_of(key)?]
    }

    fn take(&mut self, place: usize, values: &[&str]) -> Result<(), SettingError> {
        let key = KEYS[place];
        let is_allowed = |number: &f64| match key {
            "ncols" | "nrows" => number.fract() == 0.0 && *number >= 1.0,
            "nodata_value" => true,
            _ => number.is_finite(),
        };
        let number = if let [value] = values { number_in(value).filter(is_allowed) } else { None };
        let allowed = if place < 2 { "one whole number from 1 up" } else { "one number" };
        let number = number.ok_or_else(|| SettingError::must_be(key, allowed, &values.join(" ")))?;
        match self.0[place].replace(number) {
            Some(_) => Err(SettingError::new(format!("the header has {key} twice"))),
            None => Ok(()),
        }
    }

    fn sides(&self) -> Result<[u64; 3], FormatError> {
        let side = |key| self.get(key).ok_or_else(|| FormatError::Whole(format!("its header has no {key}")));
        Ok([side("ncols")? as u64, side("nrows")? as u64, 1])
    }

    fn place(&self) -> GridHeader {
        let either = |one: &str, other: &str| self.get(one).or(self.get(other));
        GridHeader {
            origin: [either("xllcenter", "xllcorner"), either("yllcenter", "yllcorner")]
                .map(|it| it.unwrap_or(0.0)),
            is_centred: ["xllcenter", "yllcenter"].map(|key| self.get(key).is_some()),
            cell_size: ["dx", "dy"].map(|key| either(key, "cellsize").unwrap_or(1.0)),
            no_data: self.get("nodata_value").filter(|number| number.is_finite()),
        }
    }
}

/// The format lets a row go on over several lines, so only the number of all cells is checked.
pub(super) fn read<M: Meaning>(file: impl Read, meaning: &M) -> Result<Raster<M::Cell>, FormatError> {
    let is_header = |line: &[u8]| {
        line.first().is_some_and(u8::is_ascii_alphabetic) && line.iter().any(u8::is_ascii_digit)
    };
    let mut table = Table::open(file, is_header, MOST_ROW_MEGABYTES)?;
    let mut header = Header::default();
    let mut size = None;
    let mut cells = Vec::new();
    while let Some(record) = table.next_record()? {
        let at_line = |fault: String| FormatError::AtLine(record.line, fault);
        let mut words = record.fields.iter().flat_map(str::split_whitespace).peekable();
        let first = words.peek().copied().unwrap_or_default();
        if let Some(place) = place_of(first).filter(|_| size.is_none()) {
            header
                .take(place, &Vec::from_iter(words.skip(1).take(3)))
                .map_err(|error| at_line(error.to_string()))?;
            continue;
        }
        if is_comment(first) || header.0.iter().all(Option::is_none) {
            continue;
        }
        let size = match size {
            Some(size) => size,
            None => *size.insert(checked_size(header.sides()?, M::MOST_CELLS)?),
        };
        let no_data = header.get("nodata_value");
        for word in words {
            if cells.len() as u64 == size.cells() {
                return Err(at_line(format!(
                    "{} follows the {size} cells that the header names",
                    quoted(word)
                )));
            }
            let is_no_data = no_data.is_some() && number_in(word) == no_data;
            let cell = if is_no_data { Some(M::OUTSIDE) } else { meaning.of_field(word) };
            let column = cells.len() % size.width as usize + 1;
            push(
                &mut cells,
                cell.ok_or_else(|| {
                    at_line(format!("the cell in column {column} {}", meaning.refusal(word)))
                })?,
            )?;
        }
    }
    let size = checked_size(header.sides()?, M::MOST_CELLS)?;
    if (cells.len() as u64) < size.cells() {
        return Err(FormatError::Whole(format!(
            "it is cut short: it ends after {} of its {size} cells",
            cells.len()
        )));
    }
    Ok(Raster { size, cells, header: Some(header.place()) })
}
