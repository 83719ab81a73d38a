use biotope_model::{Cells, GridFormat, Legend, Size};

use crate::{ring, sample};

fn read(bytes: &[u8]) -> Result<Cells, String> {
    Cells::from_npy(bytes, &Legend::new(&["a", "b", "c", "d"].map(String::from)))
        .map_err(|error| error.to_string())
}

fn array(dtype: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {dtype}, 'fortran_order': {fortran_order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

#[test]
fn what_was_written_is_read_back() {
    let mut bytes = Vec::new();
    GridFormat::Npy.write(&sample(), &mut bytes).unwrap();
    assert_eq!(read(&bytes), Ok(sample()));
}

#[test]
fn a_boolean_of_pillows_is_true() {
    assert_eq!(read(&array("'|b1'", "False", "(3,)", &[255, 0, 1])), Ok(ring(&[1, 0, 1])));
}

#[test]
fn what_numpy_saved_is_read() {
    assert_eq!(read(include_bytes!("data/int64.npy")), Ok(sample()));
    assert_eq!(read(include_bytes!("data/fortran_big_endian.npy")), Ok(sample()));
}

#[test]
fn every_type_of_number_is_read_in_either_byte_order() {
    let mut threes = vec![
        ("f2".to_owned(), vec![0x00, 0x42]),
        ("f4".into(), 3f32.to_le_bytes().into()),
        ("f8".into(), 3f64.to_le_bytes().into()),
    ];
    for length in [1, 2, 4, 8] {
        threes
            .extend(["i", "u"].map(|kind| (format!("{kind}{length}"), 3u64.to_le_bytes()[..length].into())));
    }
    for (dtype, mut three) in threes {
        for order in ["<", ">"] {
            let file = array(&format!("'{order}{dtype}'"), "False", "(2,)", &three.repeat(2));
            assert_eq!(read(&file), Ok(ring(&[3, 3])), "{order}{dtype}");
            three.reverse();
        }
    }
    assert_eq!(read(&array("'|b1'", "False", "(3,)", &[1, 0, 1])), Ok(ring(&[1, 0, 1])));
}

#[test]
fn a_bad_cell_is_named_by_its_index() {
    for (file, index, value) in [
        (array("'|u1'", "False", "(2, 3)", &[0, 0, 0, 4, 0, 0]), "[1, 0]", "4"),
        (array("'|i1'", "True", "(2, 3)", &[0, 0, 0, 255, 0, 0]), "[1, 1]", "-1"),
        (array("'<u2'", "False", "(2,)", &[0, 0, 9, 0]), "[1]", "9"),
        (array("'<f4'", "False", "(1,)", &0.5f32.to_le_bytes()), "[0]", "0.5"),
        (array("'<f8'", "False", "(1,)", &f64::INFINITY.to_le_bytes()), "[0]", "inf"),
    ] {
        assert_eq!(
            read(&file),
            Err(format!("the cell at {index} must be a whole number from 0 to 3, not {value}"))
        );
    }
}

#[test]
fn the_longest_ring_is_read() {
    let file = array("'|u1'", "False", "(16777216,)", &vec![2; 1 << 24]);
    assert_eq!(read(&file).unwrap().dimensions().layer(), Size { width: 1 << 24, height: 1 });
}

#[test]
fn a_header_is_checked_before_it_is_believed() {
    let shaped = |shape: &str| array("'|u1'", "False", shape, &[0; 4]);
    for (file, expected) in [
        (shaped("(16384, 16384)"), "it is cut short: it ends after 4 of its 16384 × 16384 cells"),
        (shaped("(2, 16385)"), "it has 16385 × 2 cells, and the limit is 16384 × 16384"),
        (shaped("(16385, 2)"), "it has 2 × 16385 cells"),
        (shaped("(16777217,)"), "it has 16777217 × 1 cells"),
        (shaped("(99999999999, 99999999999)"), "the array is too large"),
        (shaped("(1, 1, 2, 2)"), "the array has 4 dimensions"),
        (shaped("(0, 3)"), "it holds no cells"),
        (shaped(&"(".repeat(5000)), "the array must hold one plain number for each cell"),
        (
            array("[('a', '|u1')]", "False", "(1,)", &[0]),
            "the array must hold one plain number for each cell",
        ),
        (array("'<U4'", "False", "(1,)", &[0; 16]), "the array must hold integers, booleans or floats"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{".into(), "its .npy header is damaged"),
        (b"PK\x03\x04".into(), "it is not a .npy file"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}
