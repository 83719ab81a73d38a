//! The cells of a grid as a file for other programs.

use std::io::{self, Write};

use crate::cells::numbering::{NO_HEADER, looks_numbered};
use crate::cells::{Cells, GridHeader, Map, OUTSIDE};
use crate::grid::{Dimensions, Grid};

/// What an ESRI grid has for a cell outside the map, unless its header names another value.
const USUAL_NO_DATA: f64 = -9999.0;

/// A format that holds one value per cell, top row first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridFormat {
    /// NumPy's format 1.0: an array of `uint8` with shape (height, width), or (depth, height, width). If any cell is
    /// outside the map, it is of `float32`, and those cells are NaN.
    Npy,
    /// One line per row, with commas between the cells and no header. Where the first row or column could be
    /// taken for one, a comment above it says so. A cell outside the map is `NA`.
    Csv,
    /// ESRI's ASCII grid.
    Asc,
}

/// Cells, and all else that their file tells.
pub(crate) struct GridFile<'a, G> {
    /// The layers of a cube lie one below another.
    pub(crate) grid: &'a G,
    pub(crate) size: Dimensions,
    pub(crate) has_outside: bool,
    /// What a table has for each state, and what an ESRI grid has.
    pub(crate) fields: Vec<String>,
    pub(crate) numbers: Vec<f64>,
    pub(crate) header: GridHeader,
}

impl<G: Grid> GridFile<'_, G> {
    /// Writes it a row at a time.
    pub(crate) fn write(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        match format {
            GridFormat::Npy => write_npy(self.grid, self.size, self.has_outside, out),
            GridFormat::Csv => {
                if looks_numbered(self.grid, &self.numbers) {
                    writeln!(out, "{NO_HEADER}")?;
                }
                self.write_rows(&self.fields, "NA", b',', out)
            }
            GridFormat::Asc => {
                let numbers = &self.numbers;
                let candidates =
                    self.header.no_data.into_iter().chain((0..).map(|less| USUAL_NO_DATA - f64::from(less)));
                let no_data = candidates.into_iter().find(|it| !numbers.contains(it)).unwrap_or_default();
                let no_data = if no_data.abs() < 1e15 { no_data.to_string() } else { format!("{no_data:e}") };
                let (Dimensions { width, height, .. }, place) = (self.size, self.header.lines());
                writeln!(out, "ncols {width}\nnrows {height}\n{place}NODATA_value {no_data}")?;
                self.write_rows(&Vec::from_iter(numbers.iter().map(f64::to_string)), &no_data, b' ', out)
            }
        }
    }

    /// Writes a line for each row, with one of `fields` for each state.
    fn write_rows(
        &self,
        fields: &[String],
        outside: &str,
        separator: u8,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut line = Vec::new();
        for_each_row(self.grid, |row| {
            line.clear();
            for &state in row {
                match fields.get(usize::from(state)).map_or(outside, String::as_str).as_bytes() {
                    &[digit] => line.push(digit),
                    field => line.extend(field),
                }
                line.push(separator);
            }
            line.pop();
            line.push(b'\n');
            out.write_all(&line)
        })
    }
}

impl GridFormat {
    /// Writes the number of each cell of `grid` to `out`, a row at a time.
    pub fn write(self, grid: &impl Grid, out: &mut impl Write) -> io::Result<()> {
        let numbers: Vec<f64> = (0..=u8::MAX).map(f64::from).collect();
        let fields = numbers.iter().map(f64::to_string).collect();
        let (size, header) = (grid.size().into(), GridHeader::default());
        GridFile { grid, size, has_outside: false, fields, numbers, header }.write(self, out)
    }
}

impl Cells {
    /// Writes them as [`GridFormat::Npy`].
    pub fn write_npy(&self, out: &mut impl Write) -> io::Result<()> {
        write_npy(self, self.dimensions(), self.has_outside(), out)
    }
}

fn for_each_row(grid: &impl Grid, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let mut row = vec![0; grid.size().width as usize];
    (0..grid.size().height).try_for_each(|y| {
        grid.read_row(y, &mut row);
        write(&row)
    })
}

fn write_npy(grid: &impl Grid, size: Dimensions, has_outside: bool, out: &mut impl Write) -> io::Result<()> {
    write_npy_header(if has_outside { "<f4" } else { "|u1" }, size, out)?;
    let as_float = |&state: &u8| if state == OUTSIDE { f32::NAN } else { state.into() }.to_le_bytes();
    for_each_row(grid, |row| {
        if has_outside {
            out.write_all(&Vec::from_iter(row.iter().flat_map(as_float)))
        } else {
            out.write_all(row)
        }
    })
}

impl Map {
    /// Writes it as a `.npy` array of `float64`.
    pub fn write_npy(&self, out: &mut impl Write) -> io::Result<()> {
        write_npy_header("<f8", self.dimensions(), out)?;
        self.values().iter().try_for_each(|value| out.write_all(&value.to_le_bytes()))
    }
}

fn write_npy_header(kind: &str, size: Dimensions, out: &mut impl Write) -> io::Result<()> {
    const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
    /// With the ten bytes before it, this puts the cells on the 64-byte boundary NumPy asks for.
    const TEXT_BYTES: u16 = 118;
    let shape = Vec::from_iter(size.array_shape().iter().map(usize::to_string)).join(", ");
    let text = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({shape}), }}");
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&TEXT_BYTES.to_le_bytes())?;
    writeln!(out, "{text:0$}", usize::from(TEXT_BYTES) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: GridFormat) -> Vec<u8> {
        let grid =
            Cells::new(Dimensions { width: 3, height: 2, depth: 1 }, vec![0, 2, 1, 3, 10, 255]).unwrap();
        let mut bytes = Vec::new();
        format.write(&grid, &mut bytes).unwrap();
        bytes
    }

    #[test]
    fn csv_has_a_line_a_row_and_no_header() {
        assert_eq!(written(GridFormat::Csv), b"0,2,1\n3,10,255\n");
    }

    #[test]
    fn npy_has_an_aligned_header_with_the_rows_first() {
        let bytes = written(GridFormat::Npy);
        assert_eq!(&bytes[..10], b"\x93NUMPY\x01\x00\x76\x00");
        assert!(String::from_utf8_lossy(&bytes[10..128]).contains("'shape': (2, 3)"));
        assert_eq!(&bytes[127..], [b'\n', 0, 2, 1, 3, 10, 255]);
    }
}
