use std::collections::HashSet;
use std::path::Path;

use biotope_model::lattice::Model;
use biotope_model::{Cells, Legend, Map, OUTSIDE};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n";

fn states(file: &[u8], legend: &Legend) -> Result<Vec<u8>, String> {
    Cells::read(file, legend).map(Cells::into_states).map_err(|error| error.to_string())
}

fn legend() -> Legend {
    Legend::new(&["a", "b", "c"].map(String::from))
}

#[test]
fn each_kind_of_text_has_the_same_cells_outside() {
    for text in [
        format!("{HEADER}1 0 -9999\n1 0 1\n"),
        format!("{}1 0\r\n-9999.0 1 0\t1", HEADER.to_uppercase().replace('\n', "\r\n")),
        "1,0,NA\n1,0,1\n".into(),
        "1.0 0.0 nan\n1.0 0.0 1.0\n".into(),
        "TRUE\tFALSE\t-1\nTRUE\tFALSE\tTRUE\n".into(),
    ] {
        assert_eq!(
            states(text.as_bytes(), &legend().with_no_data(Some(-1.0))),
            Ok(vec![1, 0, OUTSIDE, 1, 0, 1]),
            "{text}"
        );
    }
}

#[test]
fn a_grid_with_too_few_or_too_many_values_is_refused() {
    for cells in ["0 1 1\n1 0\n", "0 1 1\n1 0 1\n1\n"] {
        assert!(states(format!("{HEADER}{cells}").as_bytes(), &legend()).is_err(), "{cells}");
    }
}

/// tifffile wrote both: 16-bit integers in strips with LZW, and big-endian floats in tiles with deflate.
#[test]
fn tiffs_in_strips_and_in_tiles_have_their_cells() {
    let expected =
        Vec::from_iter((0..360).map(|cell| if cell == 0 { OUTSIDE } else { (cell % 7 % 3) as u8 }));
    for file in [&include_bytes!("data/strips.tif")[..], include_bytes!("data/tiles.tif")] {
        assert_eq!(states(file, &legend()).as_ref(), Ok(&expected));
    }
}

#[test]
fn every_class_code_that_a_model_lacks_is_named_with_its_count() {
    let model =
        Model::parse("states = ['field', 'wood']\nreactions = []\ncodes = { field = [81], wood = [41, 42] }")
            .unwrap();
    assert_eq!(states(b"81,42\n41,81\n", &model.legend()), Ok(vec![0, 1, 1, 0]));
    let error = states(b"81,11,11\n41,5,81\n", &model.legend()).unwrap_err();
    assert!(error.contains(": 5 (1 cell), 11 (2 cells)."), "{error}");
}

#[test]
#[ignore = "needs the public files"]
fn public_rasters_have_their_sizes_and_values() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/rasters");
    let expected = std::fs::read_to_string(folder.join("expected.csv")).unwrap();
    assert!(expected.lines().count() > 4);
    for line in expected.lines().skip(1) {
        let fields = Vec::from_iter(line.split(','));
        let map = Map::read(std::fs::File::open(folder.join(fields[0])).unwrap(), None).unwrap();
        let inside =
            Vec::from_iter(map.values().iter().filter(|value| !value.is_nan()).map(|value| value.to_bits()));
        let size = map.dimensions();
        let found = [
            size.width as usize,
            size.height as usize,
            map.values().len() - inside.len(),
            HashSet::<&u64>::from_iter(&inside).len(),
        ];
        assert_eq!(found.map(|number| number.to_string()), fields[1..5], "{line}");
        assert!((map.mean() / fields[5].parse::<f64>().unwrap() - 1.0).abs() < 1e-5, "{line}");
    }
}
