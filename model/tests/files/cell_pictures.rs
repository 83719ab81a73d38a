use biotope_model::{Cells, Size};
use png::{BitDepth, ColorType};

use crate::{ring, sample};

const COLOURS: [[u8; 3]; 4] = [[0, 0, 0], [200, 0, 0], [0, 200, 0], [0, 0, 200]];
const GREYS: [[u8; 3]; 4] = [[255; 3], [170; 3], [85; 3], [0; 3]];

fn read(bytes: &[u8]) -> Result<Cells, String> {
    Cells::from_png(bytes, &[&COLOURS, &GREYS]).map_err(|error| error.to_string())
}

fn picture(size: Size, colour_type: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(colour_type);
    encoder.set_depth(depth);
    if colour_type == ColorType::Indexed {
        // An editor keeps the colours in an order of its own.
        encoder.set_palette(COLOURS.iter().rev().flatten().copied().collect::<Vec<_>>());
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn row(pixels: &[[u8; 4]]) -> Vec<u8> {
    picture(
        Size { width: pixels.len() as u32, height: 1 },
        ColorType::Rgba,
        BitDepth::Eight,
        pixels.as_flattened(),
    )
}

#[test]
fn every_colour_type_and_depth_is_read() {
    let cells = sample();
    let samples =
        |pixel: fn(usize) -> Vec<u8>| cells.states().iter().flat_map(|&state| pixel(state.into())).collect();
    let direct: [(ColorType, Vec<u8>); 4] = [
        (ColorType::Rgb, samples(|state| COLOURS[state].into())),
        (ColorType::Rgba, samples(|state| [&COLOURS[state][..], &[255]].concat())),
        (ColorType::Grayscale, samples(|state| vec![GREYS[state][0]])),
        (ColorType::GrayscaleAlpha, samples(|state| vec![GREYS[state][0], 255])),
    ];
    for (colour_type, narrow) in direct {
        let wide: Vec<u8> = narrow.iter().flat_map(|&sample| [sample, 128]).collect();
        assert_eq!(
            read(&picture(cells.dimensions().layer(), colour_type, BitDepth::Eight, &narrow)),
            Ok(sample())
        );
        assert_eq!(
            read(&picture(cells.dimensions().layer(), colour_type, BitDepth::Sixteen, &wide)),
            Ok(sample())
        );
    }
    for colour_type in [ColorType::Indexed, ColorType::Grayscale] {
        assert_eq!(
            read(&picture(
                cells.dimensions().layer(),
                colour_type,
                BitDepth::Two,
                &[0b1110_0100, 0b0011_1000]
            )),
            Ok(sample())
        );
    }
}

#[test]
fn the_first_palette_with_all_the_colours_is_used() {
    assert_eq!(read(&row(&[[0, 0, 0, 255]; 2])), Ok(ring(&[0, 0])));
    assert_eq!(read(&row(&[[0, 0, 0, 255], [255; 4]])), Ok(ring(&[3, 0])));
}

#[test]
fn a_stray_colour_is_named_with_its_pixel_and_the_allowed_ones() {
    let allowed =
        "the colours must be #000000 #c80000 #00c800 #0000c8, or else #ffffff #aaaaaa #555555 #000000";
    for (last, fault) in [
        ([201, 0, 0, 255], "#c90000, which is no state's colour"),
        ([200, 0, 0, 9], "#c80000 with opacity 9 of 255, which is no state's colour"),
        ([255; 4], "#ffffff, which is from another palette than the pixels before it"),
    ] {
        let file = row(&[[0, 0, 0, 255], [200, 0, 0, 255], last]);
        assert_eq!(read(&file), Err(format!("the pixel at x = 2, y = 0 is {fault}: {allowed}")));
    }
}

#[test]
fn a_header_is_checked_before_it_is_believed() {
    let claiming = |width: u32, height: u32| {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
        drop(writer);
        bytes
    };
    for (file, expected) in [
        (claiming(16_385, 2), "it has 16385 × 2 cells, and the limit is"),
        (claiming(16_777_217, 1), "it has 16777217 × 1 cells, and the limit is"),
        (claiming(2_000_000_000, 2), "the picture is too large"),
        (claiming(16_384, 16_384), "it is cut short"),
        (claiming(3, 2), "it is not a whole PNG"),
        (b"GIF89a and so on".into(), "it is not a whole PNG"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_drawing_takes_the_nearest_colours_unless_a_palette_has_all_of_its_own() {
    let read = |pixels: &[[u8; 4]]| {
        Cells::from_png_by_nearest_colour(&row(pixels)[..], &[&COLOURS, &GREYS]).unwrap().states().to_vec()
    };
    assert_eq!(
        read(&[[255, 30, 30, 255], [0, 90, 255, 255], [0, 255, 0, 0], [20, 20, 20, 255]]),
        [1, 3, 0, 0]
    );
    assert_eq!(read(&[[255; 4], [85, 85, 85, 255], [0, 0, 0, 255]]), [0, 2, 3]);
}

#[test]
fn a_palette_that_ends_within_a_colour_is_refused() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(vec![0; 4]);
    encoder.write_header().unwrap().write_image_data(&[0; 4]).unwrap();
    assert_eq!(read(&bytes).unwrap_err(), "it is not a whole PNG: its palette ends within a colour");
}
