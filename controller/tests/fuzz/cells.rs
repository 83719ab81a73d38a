//! A lattice's cells, from a table, an array and a picture.

use biotope_model::{Cells, Legend, Map, OUTSIDE, Size};

use crate::campaign::{Answer, fuzz};

const NAMES: [&str; 3] = ["empty", "rock", "big fish"];
const PALETTES: [&[[u8; 3]]; 2] = [&[[0, 0, 0], [9, 9, 9], [200, 0, 0]], &[[255; 3], [0; 3]]];
const PNG_SIGNATURE_BYTES: usize = 8;

/// What is read must fill its size with known states, and come back the same from an array.
fn check(cells: Cells) -> Answer {
    assert!(cells.states().iter().all(|&state| usize::from(state) < NAMES.len() || state == OUTSIDE));
    let cells = cells.with_header(None);
    assert_eq!(Cells::new(cells.dimensions(), cells.states().into()).as_ref(), Ok(&cells));
    assert_eq!(Cells::from_npy(&array(&cells)[..], &legend()).unwrap(), cells);
    Ok(String::new())
}

fn legend() -> Legend {
    Legend::new(&NAMES.map(String::from))
}

fn array(cells: &Cells) -> Vec<u8> {
    let mut bytes = Vec::new();
    cells.write_npy(&mut bytes).unwrap();
    bytes
}

#[test]
fn tables() {
    let samples = [
        "# no header\n0,1,2\n2,1,0\n",
        "\u{feff}A title\r\n\r\nEmpty;big fish;1,0\r\n0;ROCK;2\r\n",
        ",0,1\n0,2,2\n1,0,1\n",
        "\"V1\" \"V2\"\n\"1\" 0 1\n\"2\" 2 0\n",
        "# a ring\n1.000e+00\n0.000e+00\n",
    ];
    fuzz(&samples, |input, _| check(Cells::read(input, &legend())?));
}

#[test]
fn grids() {
    let samples = [
        "ncols 3\nnrows 2\nxllcorner 1000\nyllcorner -2.5e3\ncellsize 25\nNODATA_value -9999\n0 1 2\n-9999 1 0\n",
        "NCOLS\t2\r\nNROWS\t2\r\nXLLCENTER\t0,5\r\nYLLCENTER\t0\r\ndx 1\r\ndy 2\r\n1.0 2.0 0 nan\r\n",
        "TRUE\tFALSE\nNA\tTRUE\n",
    ];
    fuzz(&samples, |input, _| {
        let map = Map::read(input, Some(7.0))?;
        assert!(map.range()[0] <= map.mean() && map.mean() <= map.range()[1]);
        check(Cells::read(input, &legend())?)
    });
}

#[test]
fn tiffs() {
    let samples = [
        &include_bytes!("../../../model/tests/files/data/strips.tif")[..],
        include_bytes!("../../../model/tests/files/data/tiles.tif"),
    ];
    fuzz(&samples, |input, _| check(Cells::read(input, &legend())?));
}

#[test]
fn arrays() {
    let plain = array(&Cells::new(Size { width: 4, height: 2 }, vec![0, 1, 0, 2, 0, 0, 0, 1]).unwrap());
    let replaced = |old: &str, new: &str, mut bytes: Vec<u8>| {
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
        bytes
    };
    let fortran = replaced("False", "True ", plain.clone());
    let ring = replaced("(2, 4)", "(4,)  ", replaced("|u1", ">i2", plain.clone()));
    fuzz(&[plain, fortran, ring], |input, _| check(Cells::from_npy(input, &legend())?));
}

/// Gives each chunk its right checksum, so that a change to it reaches the decoder.
fn with_checksums(input: &[u8]) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let mut rest = bytes.get_mut(PNG_SIGNATURE_BYTES..).unwrap_or_default();
    while let Some((length, after)) = rest.split_first_chunk_mut()
        && let Some((chunk, after)) = after.split_at_mut_checked(4 + u32::from_be_bytes(*length) as usize)
        && let Some((checksum, after)) = after.split_first_chunk_mut()
    {
        *checksum = crc32fast::hash(chunk).to_be_bytes();
        rest = after;
    }
    bytes
}

#[test]
fn pictures() {
    let picture = |colour_type, depth, samples: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
        encoder.set_color(colour_type);
        encoder.set_depth(depth);
        if colour_type == png::ColorType::Indexed {
            encoder.set_palette(PALETTES[0].as_flattened());
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        bytes
    };
    let samples = [
        picture(png::ColorType::Indexed, png::BitDepth::Four, &[0x01, 0x21]),
        picture(png::ColorType::Grayscale, png::BitDepth::One, &[0x80, 0x40]),
        picture(png::ColorType::Rgba, png::BitDepth::Sixteen, &[255; 32]),
    ];
    fuzz(&samples, |input, _| check(Cells::from_png(&with_checksums(input)[..], &PALETTES)?));
}
