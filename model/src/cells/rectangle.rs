//! A rectangle or a box of states, and the limits that every reader of one checks.

use super::header::GridHeader;
use crate::format_error::FormatError;
use crate::grid::{Dimensions, Grid, Size};
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;
use crate::setting_error::SettingError;

/// The most cells along a side of a file's lattice.
pub(crate) const LONGEST_SIDE: u64 = 16_384;
/// The most cells of a file's ring, which is a lattice of height 1.
pub(crate) const LONGEST_RING: u64 = 1 << 24;
/// The most cells of any lattice.
pub(crate) const MOST_CELLS: u64 = LONGEST_SIDE * LONGEST_SIDE;

/// What stands in the place of a state for a cell outside the map.
pub const OUTSIDE: u8 = u8::MAX;

/// The cells of a lattice, each with the number of its state or [`OUTSIDE`].
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    pub(super) size: Dimensions,
    pub(super) states: Vec<u8>,
    pub(super) header: Option<GridHeader>,
}

impl Cells {
    /// Takes one state for each cell of `size`, row after row from the top. There is at least one cell.
    pub fn new(size: impl Into<Dimensions>, states: Vec<u8>) -> Result<Self, SettingError> {
        let size = size.into();
        check_count(size, states.len())?;
        Ok(Self { size, states, header: None })
    }

    /// A copy of the states of `grid`.
    pub fn of(grid: &impl Grid) -> Result<Self, OutOfMemory> {
        let size = grid.size();
        let mut states = collected(size.area() as usize, std::iter::repeat(0))?;
        for (row, y) in states.chunks_mut(size.width as usize).zip(0..) {
            grid.read_row(y, row);
        }
        Ok(Self { size: size.into(), states, header: None })
    }

    /// Takes the rows for the layers of this `size`, one below another.
    pub(crate) fn in_layers(self, size: Dimensions) -> Self {
        Self { size, ..self }
    }

    /// Places the cells on a map, by a raster's `header`.
    pub fn with_header(self, header: Option<GridHeader>) -> Self {
        Self { header, ..self }
    }

    /// Where they lie, if their file told.
    pub fn header(&self) -> Option<GridHeader> {
        self.header
    }

    /// Gives up its [states](Cells::states).
    pub fn into_states(self) -> Vec<u8> {
        self.states
    }

    /// The extent in cells.
    pub fn dimensions(&self) -> Dimensions {
        self.size
    }

    /// The state of each cell, row after row from the top, and layer after layer.
    pub fn states(&self) -> &[u8] {
        &self.states
    }

    /// Whether any of them is [`OUTSIDE`].
    pub fn has_outside(&self) -> bool {
        memchr::memchr(OUTSIDE, &self.states).is_some()
    }
}

/// Refuses a `given` number of values that is not one for each cell of `size`.
pub(super) fn check_count(size: Dimensions, given: usize) -> Result<(), SettingError> {
    match size.cells() {
        0 => Err(SettingError::new(format!("a lattice needs at least one cell, and {size} has none"))),
        needed if needed != given as u64 => {
            Err(SettingError::new(format!("a {size} lattice has {needed} cells, not {given}")))
        }
        _ => Ok(()),
    }
}

/// The size of a file's lattice, if it is within the limits. `sides` are its width, its height and its depth.
pub(super) fn checked_size(sides: [u64; 3], most_cells: u64) -> Result<Dimensions, FormatError> {
    let [width, height, depth] = sides;
    if sides.contains(&0) {
        return Err(FormatError::Whole("it holds no cells".into()));
    }
    let widest = if height == 1 && depth == 1 { LONGEST_RING } else { LONGEST_SIDE };
    if width > widest || height.max(depth) > LONGEST_SIDE || width * height * depth > most_cells {
        let layers = if depth == 1 { String::new() } else { format!(" × {depth}") };
        let limit = size_limit(most_cells);
        return Err(FormatError::Whole(format!("it has {width} × {height}{layers} cells, and {limit}")));
    }
    Ok(Dimensions { width: width as u32, height: height as u32, depth: depth as u32 })
}

pub(super) fn size_limit(most_cells: u64) -> String {
    let side = most_cells.isqrt();
    format!("the limit is {side} × {side} cells, or {LONGEST_RING} in a ring")
}

/// Its layers lie one below another.
impl Grid for Cells {
    fn size(&self) -> Size {
        self.size.stacked()
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        let width = self.size.width as usize;
        row.copy_from_slice(&self.states[y as usize * width..][..width]);
    }
}
