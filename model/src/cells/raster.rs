//! Reads a start or a map from a file of any kind, which its first bytes tell.

use std::io::{Cursor, Read};

use super::legend::{Legend, Meaning, Numbers, Raster};
use super::map::Map;
use super::rectangle::Cells;
use super::{ascii_grid, npy, table, tiff_file};
use crate::format_error::FormatError;
use crate::text::decode::lossy;

/// How much of a file is looked at to tell its kind.
const SAMPLE_BYTES: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Array,
    Tiff,
    AsciiGrid,
    Table,
}

/// The kind of `file`, and all of that file.
fn recognise(mut file: impl Read) -> Result<(Kind, impl Read), FormatError> {
    let mut sample = Vec::new();
    file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    let kind = match sample[..] {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Kind::Tiff,
        [0x89, b'P', b'N', b'G', ..] => {
            return Err(FormatError::whole("it is a PNG, which can only be a start and must end in .png"));
        }
        _ if sample.starts_with(npy::MAGIC) => Kind::Array,
        _ if ascii_grid::begins_with_header(&lossy(&sample)) => Kind::AsciiGrid,
        _ => Kind::Table,
    };
    Ok((kind, Cursor::new(sample).chain(file)))
}

fn read<M: Meaning>(kind: Kind, file: impl Read, meaning: &M) -> Result<Raster<M::Cell>, FormatError> {
    match kind {
        Kind::Array => npy::read(file, meaning),
        Kind::Tiff => tiff_file::read(file, meaning),
        Kind::AsciiGrid => ascii_grid::read(file, meaning),
        Kind::Table => table::read(file, meaning),
    }
}

impl Cells {
    /// Reads an ESRI ASCII grid, a TIFF or GeoTIFF of one band, an array that NumPy saved, or a table of text.
    pub fn read(file: impl Read, legend: &Legend) -> Result<Self, FormatError> {
        match recognise(file)? {
            (Kind::Array, file) => Self::from_npy(file, legend),
            (kind, file) => Self::of_raster(read(kind, file, legend)?, legend),
        }
    }

    /// Reads a `.npy` array of shape (height, width) or (depth, height, width), or of one dimension for a ring.
    ///
    /// It may hold integers, booleans or whole-valued floats, in either byte order and in C or Fortran order. We write
    /// the states' numbers into such arrays, so for a model with class codes it may hold either those or the codes.
    pub fn from_npy(file: impl Read, legend: &Legend) -> Result<Self, FormatError> {
        if !legend.has_codes() {
            return Self::of_raster(npy::read(file, legend)?, legend);
        }
        let bytes = FormatError::read_up_to(file, npy::MOST_MEGABYTES, "an array of class codes")?;
        let by = |legend: &Legend| Self::of_raster(npy::read(&bytes[..], legend)?, legend);
        match (by(legend), by(&legend.without_codes())) {
            (Ok(by_codes), Ok(by_numbers)) if by_codes != by_numbers => Err(FormatError::whole(
                "its numbers could be the model's class codes or the numbers of its states. Give the cells as .csv, \
                 where they are codes or names",
            )),
            (Ok(cells), _) | (Err(_), Ok(cells)) => Ok(cells),
            (Err(error), Err(_)) => Err(error),
        }
    }

    fn of_raster(Raster { size, cells, header }: Raster<u8>, legend: &Legend) -> Result<Self, FormatError> {
        legend.check_listed(&cells)?;
        Ok(Self { size, states: cells, header })
    }
}

impl Map {
    /// Reads a file of any kind that [`Cells::read`] does. A cell with `no_data` is outside, as is one with the file's
    /// own no-data value.
    pub fn read(file: impl Read, no_data: Option<f64>) -> Result<Self, FormatError> {
        let (kind, file) = recognise(file)?;
        let Raster { size, cells, header } = read(kind, file, &Numbers { no_data })?;
        Ok(Self::new(size, cells).map_err(FormatError::whole)?.with_header(header))
    }
}
