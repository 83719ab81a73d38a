//! A TIFF or GeoTIFF of one band.

use std::io::{Cursor, Read};

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::header::GridHeader;
use super::legend::{Meaning, Raster, advice, number_in};
use super::rectangle::{checked_size, size_limit};
use crate::format_error::FormatError;
use crate::grid::Dimensions;
use crate::memory::growth::{check_free, grow_to};

const MOST_MEGABYTES: u64 = 500;
/// The most that one strip or tile may unpack to.
const MOST_CHUNK_BYTES: usize = 256 << 20;
/// A cell takes at least a bit, and none of the compressions shrinks anything so many times.
const MOST_CELLS_PER_BYTE: u64 = 8 * 4096;
/// GeoTIFF's key that tells whether a tie point is a cell's corner or its centre, and its value for the centre.
const RASTER_TYPE: u16 = 1025;
const PIXEL_IS_POINT: u16 = 2;

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Tiff<'_>, TiffError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MOST_CHUNK_BYTES;
    limits.intermediate_buffer_size = MOST_CHUNK_BYTES;
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// The decoder's words may list all the values of a damaged tag.
fn shortened(error: &impl ToString) -> String {
    const MOST_LETTERS: usize = 200;
    error.to_string().chars().take(MOST_LETTERS).collect()
}

pub(super) fn read<M: Meaning>(file: impl Read, meaning: &M) -> Result<Raster<M::Cell>, FormatError> {
    let undecodable = |error: TiffError| {
        FormatError::Whole(
            match error {
                TiffError::LimitsExceeded => format!(
                    "it is too large: {}, in strips or tiles of up to {} MB",
                    size_limit(M::MOST_CELLS),
                    MOST_CHUNK_BYTES >> 20
                ),
                TiffError::UnsupportedError(cause) => {
                    format!(
                        "{}: save it as a TIFF of one band, with deflate, LZW or no compression",
                        shortened(&cause)
                    )
                }
                _ => format!("it is not a whole TIFF: {}", shortened(&error)),
            }
            .replace(char::is_control, " "),
        )
    };
    let mut bytes = FormatError::read_up_to(file, MOST_MEGABYTES, "a TIFF")?;
    disregard_colours(&mut bytes).map_err(undecodable)?;
    let mut tiff = open(&bytes).map_err(undecodable)?;
    let (width, height) = tiff.dimensions().map_err(undecodable)?;
    let size = checked_size([width.into(), height.into(), 1], M::MOST_CELLS)?;
    if size.cells() > MOST_CELLS_PER_BYTE * bytes.len() as u64 {
        return Err(FormatError::Whole(format!(
            "it is cut short: {} bytes cannot hold {size} cells",
            bytes.len()
        )));
    }
    let bits = match tiff.colortype().map_err(undecodable)? {
        ColorType::Gray(bits) => bits,
        other => {
            let bands = other.num_samples();
            return Err(FormatError::Whole(format!(
                "it has {bands} bands, and must have one: save that band by itself"
            )));
        }
    };
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| number_in(text.trim()));
    let is_no_data = |number: f64| no_data.is_some_and(|it| number == it || number == f64::from(it as f32));
    let (chunk_width, chunk_height) = tiff.chunk_dimensions();
    let across = width.div_ceil(chunk_width.max(1));
    let mut cells = Vec::new();
    for (band, top) in (0..).zip((0..height).step_by(chunk_height.max(1) as usize)) {
        let end = size.index([0, top.saturating_add(chunk_height).min(height), 0]);
        for (chunk, left) in (band * across..).zip((0..width).step_by(chunk_width.max(1) as usize)) {
            let (columns, rows) = tiff.chunk_data_dimensions(chunk);
            // The decoder cannot report that it lacks memory.
            check_free(
                (columns as usize * rows as usize)
                    .saturating_mul(bits.div_ceil(8).into())
                    .min(MOST_CHUNK_BYTES),
            )?;
            let samples = tiff.read_chunk(chunk).map_err(undecodable)?;
            grow_to(&mut cells, end)?;
            cells.resize(end, M::OUTSIDE);
            for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                let number = sample(&samples, bits, [x, y], columns)
                    .ok_or_else(|| FormatError::whole("it is not a whole TIFF"))?;
                let [x, y] = [left + x, top + y];
                let cell = if is_no_data(number) { Some(M::OUTSIDE) } else { meaning.of_number(number) };
                cells[size.index([x, y, 0])] = cell.ok_or_else(|| {
                    let allowed = meaning.allowed();
                    FormatError::Whole(format!(
                        "the cell at x = {x}, y = {y} must be {allowed}, not {number}{}",
                        advice(number)
                    ))
                })?;
            }
        }
    }
    let header = place(&mut tiff, size)
        .map(|header| GridHeader { no_data: no_data.filter(|it| it.is_finite()), ..header });
    if has_further_pages(&mut tiff) {
        return Err(FormatError::whole(
            "it has several pages, and must have one: save one page, or a cube as .npy",
        ));
    }
    Ok(Raster { size, cells, header })
}

/// A map of land classes often has a palette, which the decoder refuses. It also inverts a picture in which 0 is
/// white. Only the numbers count here, so either is made to say that it is a plain grey picture.
fn disregard_colours(bytes: &mut [u8]) -> Result<(), TiffError> {
    const WHITE_IS_ZERO: u16 = 0;
    const BLACK_IS_ZERO: u16 = 1;
    const PALETTE: u16 = 3;
    const SHORT: u16 = 3;
    let mut tiff = open(bytes)?;
    let Some(WHITE_IS_ZERO | PALETTE) = tiff.find_tag_unsigned(Tag::PhotometricInterpretation)? else {
        return Ok(());
    };
    let directory = tiff.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let encoded = if bytes[0] == b'I' { u16::to_le_bytes } else { u16::to_be_bytes };
    // An entry is a tag, a type, a count and a value. The last two are twice as long in a BigTIFF.
    let (first, length) = if bytes[2..4].contains(&43) { (8, 20) } else { (2, 12) };
    let beginning = [Tag::PhotometricInterpretation.to_u16(), SHORT].map(encoded).concat();
    let mut entries = bytes.get_mut(directory + first..).unwrap_or_default().chunks_exact_mut(length);
    if let Some(entry) = entries.find(|entry| entry.starts_with(&beginning)) {
        entry[2 + length / 2..][..2].copy_from_slice(&encoded(BLACK_IS_ZERO));
    }
    Ok(())
}

/// The number at this column and row of a chunk with so many `columns`.
#[inline]
fn sample(samples: &DecodingResult, bits: u8, [x, y]: [u32; 2], columns: u32) -> Option<f64> {
    let [x, y, columns] = [x, y, columns].map(|number| number as usize);
    let at = y * columns + x;
    Some(match samples {
        // Each row of small samples begins with a byte.
        DecodingResult::U8(bytes) if matches!(bits, 1 | 2 | 4) => {
            let bits = usize::from(bits);
            let byte = bytes.get(y * (columns * bits).div_ceil(8) + x * bits / 8)?;
            (byte << (x * bits % 8) >> (8 - bits)).into()
        }
        _ if !matches!(bits, 8 | 16 | 32 | 64) => return None,
        DecodingResult::U8(all) => (*all.get(at)?).into(),
        DecodingResult::U16(all) => (*all.get(at)?).into(),
        DecodingResult::U32(all) => (*all.get(at)?).into(),
        DecodingResult::U64(all) => *all.get(at)? as f64,
        DecodingResult::I8(all) => (*all.get(at)?).into(),
        DecodingResult::I16(all) => (*all.get(at)?).into(),
        DecodingResult::I32(all) => (*all.get(at)?).into(),
        DecodingResult::I64(all) => *all.get(at)? as f64,
        DecodingResult::F16(all) => (*all.get(at)?).into(),
        DecodingResult::F32(all) => (*all.get(at)?).into(),
        DecodingResult::F64(all) => *all.get(at)?,
    })
}

/// Where a GeoTIFF of this `size` lies.
fn place(tiff: &mut Tiff, size: Dimensions) -> Option<GridHeader> {
    let &[width, height] = tiff.get_tag_f64_vec(Tag::ModelPixelScaleTag).ok()?.first_chunk()?;
    let &[column, row, _, x, y] = tiff.get_tag_f64_vec(Tag::ModelTiepointTag).ok()?.first_chunk()?;
    let keys = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let is_centred =
        keys.as_chunks().0.iter().any(|&[key, _, _, value]| (key, value) == (RASTER_TYPE, PIXEL_IS_POINT));
    let rows_below = f64::from(size.height) - row - f64::from(is_centred);
    let origin = [x - column * width, y - rows_below * height];
    let is_sound = origin.iter().all(|it| it.is_finite()) && width > 0.0 && height > 0.0;
    is_sound.then_some(GridHeader {
        origin,
        is_centred: [is_centred; 2],
        cell_size: [width, height],
        no_data: None,
    })
}

/// Whether a picture of its own follows the first. A GeoTIFF's overviews and masks are none.
fn has_further_pages(tiff: &mut Tiff) -> bool {
    const OVERVIEW_OR_MASK: u32 = 0b101;
    tiff.more_images()
        && tiff.next_image().is_ok()
        && tiff.get_tag_u32(Tag::NewSubfileType).unwrap_or(0) & OVERVIEW_OR_MASK == 0
}
