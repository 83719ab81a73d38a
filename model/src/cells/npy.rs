//! Cells from an array that NumPy saved.

use std::io::{self, BufReader, Read};

use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, NpyHeader, Order, TypeChar};

use super::legend::{Meaning, Raster, advice};
use super::rectangle::{MOST_CELLS, checked_size, size_limit};
use crate::format_error::FormatError;
use crate::grid::Dimensions;
use crate::memory::growth::{collected, push};
use crate::setting_error::quoted;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// The limit for an array that is read twice, and so is held in memory.
pub(super) const MOST_MEGABYTES: u64 = 600;
/// NumPy gives a plain array a header of 118 bytes, and itself reads none longer than this.
const MOST_HEADER_BYTES: u32 = 10_000;
/// Numbers with so many digits in all have a product that fits 64 bits.
const MOST_SHAPE_DIGITS: usize = 19;

pub(super) fn read<M: Meaning>(file: impl Read, meaning: &M) -> Result<Raster<M::Cell>, FormatError> {
    let mut file = BufReader::new(file);
    let (header, has_booleans) = read_header(&mut file)?;
    let sides = match *header.shape() {
        [length] => [length, 1, 1],
        [height, width] => [width, height, 1],
        [depth, height, width] => [width, height, depth],
        ref shape => {
            return Err(FormatError::Whole(format!(
                "the array has {} dimensions, and must have 2, or 1 for a ring, or 3 for a cube",
                shape.len()
            )));
        }
    };
    let size = checked_size(sides, M::MOST_CELLS)?;
    let order = header.order();
    let mut cells =
        Array { file: NpyFile::with_header(header, file), size, meaning, has_booleans }.cells()?;
    if order == Order::Fortran {
        let Dimensions { width, height, depth } = size;
        let in_the_file = |index: u32| {
            let [x, y, z] = size.place(index);
            Dimensions { width: depth, height, depth: width }.index([z, y, x])
        };
        cells = collected(cells.len(), (0..).map(|index| cells[in_the_file(index)]))?;
    }
    Ok(Raster { size, cells, header: None })
}

/// The npyz parser trusts a header's length, multiplies its shape unchecked, and slows down steeply
/// with nested brackets. So it is given only a header that is short and flat.
///
/// It also refuses a boolean other than 0 and 1, and Pillow's are 255. So the header that this gives calls booleans
/// bytes, and beside it is whether they were.
fn read_header(file: &mut impl Read) -> Result<(NpyHeader, bool), FormatError> {
    let refusal = |sentence: &str| FormatError::Whole(sentence.into());
    let damaged = || refusal("its .npy header is damaged: save the array again with numpy.save");
    let mut bytes = Vec::new();
    file.take(MAGIC.len() as u64 + 2).read_to_end(&mut bytes)?;
    let length_bytes = match bytes.strip_prefix(MAGIC) {
        Some([1, _]) => 2,
        Some(_) => 4,
        None => return Err(refusal("it is not a .npy file: save one array with numpy.save")),
    };
    let mut length = [0; 4];
    file.read_exact(&mut length[..length_bytes]).map_err(|_| damaged())?;
    bytes.extend(&length[..length_bytes]);
    let length = u32::from_le_bytes(length);
    if length > MOST_HEADER_BYTES {
        return Err(damaged());
    }
    let mut text = vec![0; length as usize];
    file.read_exact(&mut text).map_err(|_| damaged())?;
    if text.iter().filter(|byte| b"{([".contains(byte)).count() > 2 {
        return Err(refusal("the array must hold one plain number for each cell, not records"));
    }
    let shape = text.iter().skip_while(|byte| !b"([".contains(byte)).take_while(|byte| !b")]".contains(byte));
    if shape.filter(|byte| byte.is_ascii_alphanumeric()).count() > MOST_SHAPE_DIGITS {
        return Err(FormatError::Whole(format!("the array is too large: {}", size_limit(MOST_CELLS))));
    }
    let booleans = memchr::memmem::find(&text, b"|b1");
    if let Some(place) = booleans {
        text[place + 1] = b'u';
    }
    Ok((NpyHeader::from_reader(bytes.chain(&text[..])).map_err(|_| damaged())?, booleans.is_some()))
}

/// An array whose header has been read.
struct Array<'a, R: Read, M> {
    file: NpyFile<R>,
    size: Dimensions,
    meaning: &'a M,
    has_booleans: bool,
}

impl<R: Read, M: Meaning> Array<'_, R, M> {
    /// The cells, in the file's order.
    fn cells(self) -> Result<Vec<M::Cell>, FormatError> {
        let DType::Plain(kind) = self.file.dtype() else { return Err(wrong_type(&self.file.dtype())) };
        match (kind.type_char(), kind.size_field()) {
            (TypeChar::Uint, 1) if self.has_booleans => self.cells_from::<u8>(|byte| f64::from(byte != 0)),
            (TypeChar::Uint, 1) => self.cells_from::<u8>(f64::from),
            (TypeChar::Uint, 2) => self.cells_from::<u16>(f64::from),
            (TypeChar::Uint, 4) => self.cells_from::<u32>(f64::from),
            (TypeChar::Uint, 8) => self.cells_from::<u64>(|number| number as f64),
            (TypeChar::Int, 1) => self.cells_from::<i8>(f64::from),
            (TypeChar::Int, 2) => self.cells_from::<i16>(f64::from),
            (TypeChar::Int, 4) => self.cells_from::<i32>(f64::from),
            (TypeChar::Int, 8) => self.cells_from::<i64>(|number| number as f64),
            (TypeChar::Float, 2) => self.cells_from::<f16>(f64::from),
            (TypeChar::Float, 4) => self.cells_from::<f32>(f64::from),
            (TypeChar::Float, 8) => self.cells_from::<f64>(f64::from),
            _ => Err(wrong_type(&self.file.dtype())),
        }
    }

    fn cells_from<T: Deserialize + Copy + std::fmt::Debug>(
        self,
        as_number: fn(T) -> f64,
    ) -> Result<Vec<M::Cell>, FormatError> {
        let Self { file, size, meaning, .. } = self;
        let header = file.header().clone();
        // The cells grow as they are read, because a header may promise more than the file has.
        let mut cells = Vec::new();
        for value in file.data::<T>().map_err(|_| wrong_type(&header.dtype()))? {
            let value = value.map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => FormatError::Whole(format!(
                    "it is cut short: it ends after {} of its {size} cells",
                    cells.len()
                )),
                _ => error.into(),
            })?;
            let Some(cell) = meaning.of_number(as_number(value)) else {
                return Err(FormatError::Whole(format!(
                    "the cell at {:?} must be {}, not {value:?}{}",
                    numpy_index(&header, cells.len() as u64),
                    meaning.allowed(),
                    advice(as_number(value))
                )));
            };
            push(&mut cells, cell)?;
        }
        Ok(cells)
    }
}

fn wrong_type(dtype: &DType) -> FormatError {
    FormatError::Whole(format!(
        "the array must hold integers, booleans or floats of up to 64 bits, not {}",
        quoted(dtype.descr().trim_matches('\''))
    ))
}

/// What one would index the array with to get the value at `position` in the file.
fn numpy_index(header: &NpyHeader, position: u64) -> Vec<u64> {
    header.strides().iter().zip(header.shape()).map(|(stride, length)| position / stride % length).collect()
}
