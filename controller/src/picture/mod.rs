//! One indexed raster serves the window's texture, the terminal, PNG and GIF.

pub mod hexagons;
pub mod network;
mod palette;
mod png_file;
mod raster;

pub use palette::{BLANK, Palette, Rgb, Scheme};
pub use png_file::{Photo, SCALE, write_grid_png};
pub use raster::{Raster, Region, Viewport};
