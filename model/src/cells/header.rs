//! Where on the earth a raster lies.

use borsh::{BorshDeserialize, BorshSerialize};

/// What an ESRI grid or a GeoTIFF says of its place, in the terms of an ESRI grid's header.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct GridHeader {
    /// The x and the y of the lower left cell.
    pub(crate) origin: [f64; 2],
    /// For each of those, whether it is that of the cell's centre, and not of its corner.
    pub(crate) is_centred: [bool; 2],
    /// A cell's width and height.
    pub(crate) cell_size: [f64; 2],
    pub(crate) no_data: Option<f64>,
}

impl Default for GridHeader {
    fn default() -> Self {
        Self { origin: [0.0; 2], is_centred: [false; 2], cell_size: [1.0; 2], no_data: None }
    }
}

impl GridHeader {
    /// Its lines from `xllcorner` to `cellsize`.
    pub(crate) fn lines(&self) -> String {
        let [x, y] = [0, 1].map(|axis| {
            let point = if self.is_centred[axis] { "center" } else { "corner" };
            format!("{}ll{point} {}\n", ["x", "y"][axis], self.origin[axis])
        });
        let [width, height] = self.cell_size;
        // A GeoTIFF's square cells often differ in their last digits, and few programs read dx and dy.
        if (width - height).abs() <= 1e-9 * width {
            format!("{x}{y}cellsize {width}\n")
        } else {
            format!("{x}{y}dx {width}\ndy {height}\n")
        }
    }
}
