//! A number for each cell of a lattice.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};

use super::header::GridHeader;
use super::legend::{Meaning, Numbers};
use super::rectangle::{check_count, checked_size};
use crate::grid::Dimensions;
use crate::memory::growth::read_list;
use crate::setting_error::SettingError;

/// The values that a parameter takes in the cells of a lattice. That of a cell outside the map is NaN.
#[derive(Clone, Debug)]
pub struct Map {
    size: Dimensions,
    values: Vec<f64>,
    header: Option<GridHeader>,
    range: [f64; 2],
    mean: f64,
}

impl Map {
    /// Takes one value for each cell of `size`, row after row from the top.
    pub fn new(size: Dimensions, values: Vec<f64>) -> Result<Self, SettingError> {
        check_count(size, values.len())?;
        let (mut range, mut sum, mut count) = ([f64::INFINITY, f64::NEG_INFINITY], 0.0, 0.0);
        for &value in values.iter().filter(|value| !value.is_nan()) {
            range = [range[0].min(value), range[1].max(value)];
            sum += value;
            count += 1.0;
        }
        if count == 0.0 {
            return Err(SettingError::new("all cells of this map are outside it"));
        }
        if !sum.is_finite() {
            return Err(SettingError::new("a map's values and their sum must be finite"));
        }
        Ok(Self { size, values, header: None, range, mean: (sum / count).clamp(range[0], range[1]) })
    }

    pub(super) fn with_header(self, header: Option<GridHeader>) -> Self {
        Self { header, ..self }
    }

    /// The extent in cells.
    pub fn dimensions(&self) -> Dimensions {
        self.size
    }

    /// The value of each cell, row after row from the top, and layer after layer.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The value at this column, row and layer.
    #[inline]
    pub fn at(&self, place: [u32; 3]) -> f64 {
        self.values[self.size.index(place)]
    }

    /// Its least and its greatest value.
    pub fn range(&self) -> [f64; 2] {
        self.range
    }

    /// The mean of its values.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Where it lies, if its file told.
    pub fn header(&self) -> Option<GridHeader> {
        self.header
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let bits = |map| bytemuck::cast_slice::<f64, u64>(Self::values(map));
        self.size == other.size && bits(self) == bits(other)
    }
}

impl Eq for Map {}

/// Borsh refuses NaN, so each value is stored as its bits.
impl BorshSerialize for Map {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        (self.size, self.header).serialize(out)?;
        self.values.iter().try_for_each(|value| value.to_bits().serialize(out))
    }
}

impl BorshDeserialize for Map {
    fn deserialize_reader<R: Read>(file: &mut R) -> io::Result<Self> {
        let invalid = |reason: String| io::Error::new(io::ErrorKind::InvalidData, reason);
        let (size, header) = <(Dimensions, _)>::deserialize_reader(file)?;
        checked_size(size.sides().map(u64::from), Numbers::MOST_CELLS)
            .map_err(|error| invalid(error.to_string()))?;
        let values = read_list(size.cells() as usize, || u64::deserialize_reader(file).map(f64::from_bits))?;
        Ok(Self::new(size, values).map_err(|error| invalid(error.to_string()))?.with_header(header))
    }
}
