//! One indexed raster serves the window's texture, the terminal, PNG and GIF.

mod palette;
mod png_file;
mod raster;

pub use palette::{Palette, Rgb, Scheme};
pub use png_file::{Photo, SCALE, write_grid_png};
pub use raster::{Raster, Region, Viewport};
