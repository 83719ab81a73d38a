//! The cells of a lattice, as a start that was drawn, computed or saved elsewhere, and maps of numbers for them.

mod ascii_grid;
mod header;
mod legend;
mod map;
mod npy;
pub(crate) mod numbering;
mod picture;
mod raster;
pub(crate) mod rectangle;
mod table;
mod tiff_file;

pub use header::GridHeader;
pub use legend::Legend;
pub use map::Map;
pub use rectangle::{Cells, OUTSIDE};
