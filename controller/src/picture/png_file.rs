//! PNG files.

use std::io::{self, Write};

use biotope_model::{Grid, Size, WholeParameter};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::palette::{BLANK, Palette};
use crate::error::Error;
use crate::store::{Destination, Kind};

/// Pixels per cell, along each side.
pub const SCALE: WholeParameter =
    WholeParameter { name: "the scale", help: "Pixels a cell in a PNG or GIF", min: 1, max: 1000 };

/// Above this many pixels, speed counts for more than the file's size.
const MOST_PIXELS_PACKED_WELL: u64 = 1 << 22;

/// Writes `grid` with `scale` pixels a cell, indexed and a row at a time.
pub fn write_grid_png(grid: &impl Grid, palette: &Palette, scale: u32, out: impl Write) -> io::Result<()> {
    let cells = grid.size();
    let pixels = Size { width: cells.width * scale, height: cells.height * scale };
    let depth = match palette.0.len() {
        ..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };
    let mut encoder = Encoder::new(out, pixels.width, pixels.height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.bytes());
    if palette.has_blank() {
        encoder.set_trns(Vec::from_iter((0..=BLANK).map(|ink| if ink == BLANK { 0 } else { u8::MAX })));
    }
    encoder.set_filter(Filter::NoFilter);
    let level = if pixels.area() > MOST_PIXELS_PACKED_WELL { 1 } else { 6 };
    encoder.set_deflate_compression(DeflateCompression::Level(level));
    let mut file = encoder.write_header().map_err(io_error)?;
    let mut rows = file.stream_writer_with_size(1 << 16).map_err(io_error)?;

    let bits = depth as usize;
    let scale = scale as usize;
    let mut states = vec![0; cells.width as usize];
    // The line is padded to a whole number of bytes.
    let mut line = vec![0; (pixels.width as usize).next_multiple_of(8 / bits)];
    for y in 0..cells.height {
        grid.read_row(y, &mut states);
        if scale == 1 {
            line[..states.len()].copy_from_slice(&states);
        } else {
            for (pixels, &state) in line.chunks_mut(scale).zip(&states) {
                pixels.fill(state);
            }
        }
        let packed = match depth {
            BitDepth::Two => pack::<4>(&line),
            BitDepth::Four => pack::<2>(&line),
            _ => line.clone(),
        };
        for _ in 0..scale {
            rows.write_all(&packed)?;
        }
    }
    rows.finish().map_err(io_error)?;
    file.finish().map_err(io_error)
}

fn pack<const PIXELS_A_BYTE: usize>(line: &[u8]) -> Vec<u8> {
    let byte = |pixels: &[u8; PIXELS_A_BYTE]| {
        pixels.iter().fold(0, |byte, pixel| byte << (8 / PIXELS_A_BYTE) | pixel)
    };
    line.as_chunks().0.iter().map(byte).collect()
}

/// Keeps the kind of a failed write, which tells a closed pipe from a fault.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => other.into(),
    }
}

/// A picture in full colour, such as a screenshot.
pub struct Photo {
    /// Its extent in pixels.
    pub size: Size,
    /// Red, green and blue for each pixel, row after row.
    pub rgb: Vec<u8>,
}

impl Photo {
    /// Saves it as a PNG.
    pub fn save(&self, destination: &Destination) -> Result<(), Error> {
        destination.write(Kind::Picture, |out| {
            if self.rgb.len() as u64 != 3 * self.size.area() {
                return Err(io::Error::other(format!(
                    "{} bytes are no picture of {}",
                    self.rgb.len(),
                    self.size
                )));
            }
            // It is encoded in memory, since the encoder would hide the kind of a failed write.
            let mut file = Vec::new();
            PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::Adaptive)
                .write_image(&self.rgb, self.size.width, self.size.height, ExtendedColorType::Rgb8)
                .map_err(io::Error::other)?;
            out.write_all(&file)
        })
    }
}
