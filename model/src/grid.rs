//! Rectangles of cells.

use std::fmt;
use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

/// The extent of a rectangle, in cells or in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// One cell, or one pixel.
    pub const ONE: Self = Self { width: 1, height: 1 };

    /// Width times height.
    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

/// The extent of a lattice. A square or a ring has a depth of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, BorshSerialize, BorshDeserialize)]
pub struct Dimensions {
    /// The number of columns.
    pub width: u32,
    /// The number of rows in a layer.
    pub height: u32,
    /// The number of layers.
    pub depth: u32,
}

impl Dimensions {
    /// One row of so many `cells`, as a ring or a network has.
    pub fn row(cells: u32) -> Self {
        Self { width: cells, height: 1, depth: 1 }
    }

    /// The product of its sides.
    pub fn cells(self) -> u64 {
        self.layer().area().saturating_mul(self.depth.into())
    }

    /// Its width, height and depth.
    pub fn sides(self) -> [u32; 3] {
        [self.width, self.height, self.depth]
    }

    /// Its longest side.
    pub fn longest(self) -> u32 {
        self.width.max(self.height).max(self.depth)
    }

    /// The extent of one layer.
    pub fn layer(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    /// The extent of all its layers, one below another.
    pub fn stacked(self) -> Size {
        Size { width: self.width, height: self.height * self.depth }
    }

    /// `WxH` or `WxHxD`, as it is typed.
    pub fn typed(self) -> String {
        self.to_string().replace(" × ", "x")
    }

    /// The shape of an array of its cells: the depth if it has one, the height and the width.
    pub fn array_shape(self) -> Vec<usize> {
        let sides = [self.depth, self.height, self.width].map(|side| side as usize);
        sides[usize::from(self.depth == 1)..].into()
    }

    /// Where the cell at this column, row and layer stands among all, row after row and layer after layer.
    #[inline(always)]
    pub fn index(self, [x, y, z]: [u32; 3]) -> usize {
        (z as usize * self.height as usize + y as usize) * self.width as usize + x as usize
    }

    /// The column, the row and the layer of the cell at `index`.
    #[inline]
    pub fn place(self, index: u32) -> [u32; 3] {
        let row = index / self.width;
        [index % self.width, row % self.height, row / self.height]
    }
}

impl From<Size> for Dimensions {
    fn from(Size { width, height }: Size) -> Self {
        Self { width, height, depth: 1 }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.layer().fmt(f)?;
        if self.depth == 1 { Ok(()) } else { write!(f, " × {}", self.depth) }
    }
}

/// Cells that are read a row at a time, so that a huge world is never unpacked whole.
pub trait Grid {
    /// The extent in cells.
    fn size(&self) -> Size;

    /// Writes the states of row `y`, counted from the top, into `row`.
    ///
    /// # Panics
    /// If there is no such row, or `row` is not as long as the grid is wide.
    fn read_row(&self, y: u32, row: &mut [u8]);

    /// Writes the highest state of each column within `rows`, and returns true. A sparse grid implements
    /// this so that a shrunk picture keeps its few live cells. The default returns false, and the
    /// picture then samples the grid.
    fn merge_rows(&self, _rows: Range<u32>, _row: &mut [u8]) -> bool {
        false
    }
}
