//! Where a point of a sweep lies: its size, and the values of its model's parameters.

use std::fmt;
use std::sync::Arc;

use biotope_model::Dimensions;

#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) size: Dimensions,
    /// How many of those cells are inside the map.
    pub(crate) cells: u64,
    /// The name of each of `values`.
    pub(crate) parameters: Arc<[String]>,
    pub(crate) values: Vec<f64>,
    /// The mobility that gave the five arguments' exponents, if one did.
    pub(crate) mobility: Option<f64>,
}

/// Equal for rows of the same place. A mobility stands for its exponents, whose last digits a
/// spreadsheet may have dropped.
pub(crate) type PlaceKey = (Dimensions, Option<u64>, Vec<u64>);

impl Place {
    pub(crate) fn key(&self) -> PlaceKey {
        let values = if self.mobility.is_some() { &[][..] } else { &self.values };
        (self.size, self.mobility.map(f64::to_bits), values.iter().copied().map(f64::to_bits).collect())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.size)?;
        if let Some(mobility) = self.mobility {
            return write!(f, ", mobility {mobility}");
        }
        self.parameters.iter().zip(&self.values).try_for_each(|(name, value)| write!(f, ", {name} {value}"))
    }
}
