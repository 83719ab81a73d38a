//! Cells from a PNG with one pixel for each.

use std::io::{self, Cursor, Read};

use image::codecs::png::PngDecoder;
use image::{ColorType, ImageDecoder, ImageError, Limits};

use super::rectangle::{Cells, MOST_CELLS, OUTSIDE, checked_size, size_limit};
use crate::format_error::FormatError;
use crate::grid::Size;
use crate::memory::Pages;
use crate::setting_error::SettingError;

/// This is nearly two bytes for each cell of the largest lattice, several times the size of a PNG of random cells.
const MOST_MEGABYTES: u64 = 500;
/// The memory that the decoder may take for one row and for metadata. The longest ring needs half of it.
const MOST_DECODER_BYTES: u64 = 256 << 20;
/// A pixel takes at least a bit, and deflate shrinks nothing more than 1032 times.
const MOST_PIXELS_PER_BYTE: u64 = 8 * 1032;
const OPAQUE: u8 = u8::MAX;

impl Cells {
    /// Reads a PNG of any colour type and depth, with one pixel for each cell. A wholly transparent one is outside.
    ///
    /// Each of `palettes` gives the colour of each state. The first that has all the picture's colours
    /// is used. The very first is the model's own, and must not give two states one colour.
    pub fn from_png(file: impl Read, palettes: &[&[[u8; 3]]]) -> Result<Self, FormatError> {
        let picture = Picture::read(file, palettes)?;
        let mut furthest_miss = 0;
        for palette in palettes {
            match picture.states(palette) {
                Ok(states) => return Ok(Self { size: picture.size.into(), states, header: None }),
                Err(miss) => furthest_miss = furthest_miss.max(miss),
            }
        }
        Err(picture.refusal(furthest_miss, palettes))
    }

    /// As [`Cells::from_png`], for a drawing or a photograph too. If no palette has all its colours, each
    /// pixel takes the state whose colour in the first palette is nearest. Transparency counts as black.
    pub fn from_png_by_nearest_colour(file: impl Read, palettes: &[&[[u8; 3]]]) -> Result<Self, FormatError> {
        let picture = Picture::read(file, palettes)?;
        let exact = palettes
            .iter()
            .find_map(|palette| picture.states(palette).ok().filter(|it| !it.contains(&OUTSIDE)));
        let own = palettes.first().copied().unwrap_or_default();
        let nearest =
            || (0..picture.pixel_count()).map(|index| nearest_state(picture.pixel(index), own)).collect();
        Ok(Self { size: picture.size.into(), states: exact.unwrap_or_else(nearest), header: None })
    }
}

struct Picture {
    size: Size,
    colour_type: ColorType,
    samples: Pages<u8>,
}

impl Picture {
    fn read(file: impl Read, palettes: &[&[[u8; 3]]]) -> Result<Self, FormatError> {
        if palettes.first().is_some_and(|own| (0..own.len()).any(|state| own[..state].contains(&own[state])))
        {
            return Err(FormatError::Setting(SettingError::new(
                "two states of this model have the same colour, so a picture cannot tell them apart: \
                 give each its own, or start from a .npy or .csv",
            )));
        }
        Self::decode(&FormatError::read_up_to(file, MOST_MEGABYTES, "a picture of cells")?)
    }

    fn decode(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut limits = Limits::no_limits();
        limits.max_alloc = Some(MOST_DECODER_BYTES);
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), limits).map_err(undecodable)?;
        let (width, height) = decoder.dimensions();
        let size = checked_size([width.into(), height.into(), 1], MOST_CELLS)?.layer();
        if size.area() > MOST_PIXELS_PER_BYTE * bytes.len() as u64 {
            return Err(FormatError::Whole(format!(
                "it is cut short: {} bytes cannot hold {size} pixels",
                bytes.len()
            )));
        }
        check_palette(bytes)?;
        let colour_type = decoder.color_type();
        let mut samples = Pages::zeroed(decoder.total_bytes() as usize).map_err(io::Error::from)?;
        decoder.read_image(&mut samples).map_err(undecodable)?;
        Ok(Self { size, colour_type, samples })
    }

    fn pixel_count(&self) -> usize {
        self.size.area() as usize
    }

    /// The red, green, blue and opacity of a pixel. Of 16 bits, the upper 8 count.
    fn pixel(&self, index: usize) -> [u8; 4] {
        let length = usize::from(self.colour_type.bytes_per_pixel());
        let channels = usize::from(self.colour_type.channel_count());
        let bytes = &self.samples[index * length..][..length];
        let channel = |number: usize| {
            if length == channels {
                bytes[number]
            } else {
                (u16::from_ne_bytes([bytes[2 * number], bytes[2 * number + 1]]) >> 8) as u8
            }
        };
        let opacity = if self.colour_type.has_alpha() { channel(channels - 1) } else { OPAQUE };
        if self.colour_type.has_color() {
            [channel(0), channel(1), channel(2), opacity]
        } else {
            [channel(0), channel(0), channel(0), opacity]
        }
    }

    /// The state of each pixel, or the index of the first whose colour `palette` lacks.
    fn states(&self, palette: &[[u8; 3]]) -> Result<Vec<u8>, usize> {
        (0..self.pixel_count()).map(|index| state_of(self.pixel(index), palette).ok_or(index)).collect()
    }

    /// Names a pixel whose colour is in no palette. If there is none, the picture mixes palettes, and
    /// the pixel named is `furthest_miss`, where the one that fitted longest ends.
    fn refusal(&self, furthest_miss: usize, palettes: &[&[[u8; 3]]]) -> FormatError {
        let is_unknown =
            |&index: &usize| palettes.iter().all(|palette| state_of(self.pixel(index), palette).is_none());
        let (index, fault) = match (furthest_miss..self.pixel_count()).find(is_unknown) {
            Some(index) => (index, "which is no state's colour"),
            None => (furthest_miss, "which is from another palette than the pixels before it"),
        };
        let [red, green, blue, opacity] = self.pixel(index);
        let colour = hex(&[red, green, blue]);
        let transparency =
            if opacity == OPAQUE { String::new() } else { format!(" with opacity {opacity} of {OPAQUE}") };
        let allowed: Vec<String> =
            palettes.iter().map(|palette| palette.iter().map(hex).collect::<Vec<_>>().join(" ")).collect();
        let width = self.size.width as usize;
        FormatError::Whole(format!(
            "the pixel at x = {}, y = {} is {colour}{transparency}, {fault}: the colours must be {}",
            index % width,
            index / width,
            allowed.join(", or else ")
        ))
    }
}

fn state_of([red, green, blue, opacity]: [u8; 4], palette: &[[u8; 3]]) -> Option<u8> {
    if opacity == 0 {
        return Some(OUTSIDE);
    }
    let state = palette.iter().position(|&colour| colour == [red, green, blue])?;
    u8::try_from(state).ok().filter(|_| opacity == OPAQUE)
}

fn nearest_state([red, green, blue, opacity]: [u8; 4], palette: &[[u8; 3]]) -> u8 {
    let seen = [red, green, blue].map(|channel| u32::from(channel) * u32::from(opacity) / u32::from(OPAQUE));
    let distance = |colour: &[u8; 3]| -> u32 {
        colour.iter().zip(seen).map(|(&channel, seen)| u32::from(channel).abs_diff(seen).pow(2)).sum()
    };
    palette.iter().zip(0..).min_by_key(|(colour, _)| distance(colour)).map_or(0, |(_, state)| state)
}

fn hex([red, green, blue]: &[u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The decoder would panic on a palette that ends within a colour.
fn check_palette(bytes: &[u8]) -> Result<(), FormatError> {
    let limits = png::Limits { bytes: MOST_DECODER_BYTES as usize };
    let header = png::Decoder::new_with_limits(Cursor::new(bytes), limits).read_info();
    if header.is_ok_and(|header| header.info().palette.as_ref().is_some_and(|it| !it.len().is_multiple_of(3)))
    {
        return Err(FormatError::Whole("it is not a whole PNG: its palette ends within a colour".into()));
    }
    Ok(())
}

fn undecodable(error: ImageError) -> FormatError {
    FormatError::Whole(match error {
        ImageError::Limits(_) => format!("the picture is too large: {}", size_limit(MOST_CELLS)),
        _ => format!("it is not a whole PNG: {}", error.to_string().replace(char::is_control, " ")),
    })
}
