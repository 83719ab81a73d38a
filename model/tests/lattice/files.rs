//! Model files that are read, and finding names in them.

use biotope_model::lattice::Model;

const AWKWARD: &str = include_str!("data/awkward.toml");

pub(crate) fn species_names(model: &Model) -> Vec<&str> {
    model.species().iter().map(|species| model.states()[usize::from(species.state())].as_str()).collect()
}

fn with(keys: &str) -> Model {
    Model::parse(&format!("states = ['a', 'empty', 'b']\nreactions = []\n{keys}")).unwrap()
}

#[test]
fn the_manuals_example_is_read() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/reference/model-file.md"))
            .unwrap();
    let example = page.split("```").nth(1).unwrap().strip_prefix("toml").unwrap();
    assert_eq!(species_names(&Model::parse(example).unwrap()), ["grass", "clover"]);
}

#[test]
fn the_same_model_reads_alike_however_it_is_saved() {
    let clean = AWKWARD.replace("\r\n", "\n");
    let model = Model::parse(&clean).unwrap();
    assert_eq!(model.text(), clean);
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(Model::parse(&windows).unwrap(), model);
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &utf16, clean.replace('\n', "\r").as_bytes()] {
        assert_eq!(Model::read(bytes).unwrap(), model);
    }
}

#[test]
fn parameters_keep_the_order_of_the_file_in_every_spelling() {
    let model =
        with("[parameters]\nz = 1_000\nM = { value = -2.5 }\nm.value = 0x10\n[parameters.c]\nvalue = 3e-5");
    let read: Vec<(&str, f64)> =
        model.parameters().iter().map(|each| (each.name.as_str(), each.value)).collect();
    assert_eq!(read, [("z", 1000.0), ("M", -2.5), ("m", 16.0), ("c", 3e-5)]);
}

#[test]
fn a_parameter_may_describe_its_slider() {
    let model = with("[parameters]\nk = { value = 1, min = 0.5, max = 8, log = true, about = 'A rate' }");
    let parameter = &model.parameters()[0];
    assert_eq!(parameter.min, Some(0.5));
    assert_eq!(parameter.max, Some(8.0));
    assert!(parameter.log);
    assert_eq!(parameter.about, "A rate");
}

#[test]
fn the_background_is_the_empty_state_unless_told() {
    assert_eq!(species_names(&with("")), ["a", "b"]);
    assert_eq!(species_names(&with("background = []")), ["a", "empty", "b"]);
    assert_eq!(species_names(&with("background = ['b', 'a']")), ["empty"]);
}

#[test]
fn colours_go_to_their_states() {
    assert_eq!(with("[colours]\nb = '#0A80ff'").colours(), [None, None, Some([10, 128, 255])]);
}

#[test]
fn a_description_of_several_lines_becomes_one() {
    assert_eq!(with("version = 1\nabout = '''\n One.\n\tTwo.\n'''").about(), "One. Two.");
}

#[test]
fn natural_names_are_allowed() {
    let text = "states = ['S', 'I', 'R', 'N', 'Füchse', 'edge']
        reactions = ['X -> edge @ X', 'swap @ swap * mobility']
        [each]
        X = ['S', 'Füchse']
        [parameters]
        r = 1
        s = 1
        X = 1
        swap = 1
        mobility = 1
        p_death = 1
        background = 1
        [start]
        edge = 'background'";
    assert_eq!(Model::parse(text).unwrap().parameters().len(), 7);
}

#[test]
fn states_and_parameters_are_found_by_their_exact_names() {
    let model = Model::built_in("may-leonard").unwrap();
    assert_eq!(model.state_named("paper"), Ok(2));
    assert_eq!(model.parameter_place("M"), Ok(2));
    assert_eq!(
        model.state_named("Rock").unwrap_err().to_string(),
        "there is no state 'Rock' (did you mean 'rock'?): choose from empty, rock, paper and scissors"
    );
    assert_eq!(
        model.parameter_place("x").unwrap_err().to_string(),
        "there is no parameter 'x': choose from sigma, mu and M"
    );
    assert_eq!(
        with("").parameter_place("x").unwrap_err().to_string(),
        "there is no parameter 'x': the model has none"
    );
}
