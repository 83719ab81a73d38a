//! A model and its start mean what their writer meant, and one that release 0.1 stored means what it did there.

use biotope_model::lattice::{Engine, EngineChoice, Lattice, Model, Settings, Setup, Start};
use biotope_model::{Cells, Seed, Size};

fn model(states: &str, rest: &str) -> Model {
    Model::parse(&format!("states = {states}\nreactions = []\n{rest}")).unwrap()
}

fn shares(model: Model) -> Result<Vec<f64>, String> {
    let settings = Settings::new(Setup::new(model)).map_err(|error| error.to_string())?;
    Ok(settings.shares_of_random_start().into())
}

fn world(model: Model, start: Start, engine: Engine) -> Lattice {
    let size = Size { width: 40, height: 20 };
    let setup = Setup { size: size.into(), start, engine: EngineChoice::Only(engine), ..Setup::new(model) };
    Lattice::new(Settings::new(setup).unwrap(), Seed(1)).unwrap()
}

#[test]
fn empty_is_background_in_any_letter_case_unless_the_file_says_otherwise() {
    let background = |states, rest| Vec::from_iter(model(states, rest).background());
    assert_eq!(background("['Empty', 'a']", ""), [0]);
    assert_eq!(background("['a', 'EMPTY', 'b']", ""), [1]);
    assert_eq!(background("['Empty', 'a']", "background = []"), [0u8; 0]);
}

#[test]
fn the_rest_of_weights_below_one_goes_to_the_state_that_is_left_out() {
    for (states, start, expected) in [
        ("['empty', 'a']", "a = 0.25", &[0.75, 0.25][..]),
        ("['a', 'b']", "a = 0.25", &[0.25, 0.75]),
        ("['empty', 'a', 'b']", "empty = 0.5, a = 0.25", &[0.5, 0.25, 0.25]),
        ("['a', 'empty', 'b']", "a = 0.25", &[0.25, 0.75, 0.0]),
        ("['empty', 'a']", "a = 'p'", &[0.875, 0.125]),
        ("['empty', 'a']", "a = '0 * p'", &[1.0, 0.0]),
        ("['empty', 'a']", "a = '16 * p'", &[0.0, 1.0]),
        ("['empty', 'a', 'b']", "empty = 0, a = 0.25, b = 0.25", &[0.0, 0.5, 0.5]),
    ] {
        let model = model(states, &format!("start = {{ {start} }}\nparameters.p = 0.125"));
        assert_eq!(shares(model).unwrap(), expected, "{start}");
    }
    let rounded = model("['empty', 'a', 'b', 'c']", "start = { a = 0.7, b = 0.2, c = 0.1 }");
    assert_eq!(shares(rounded).unwrap()[0], 0.0);
}

#[test]
fn a_rest_with_no_one_heir_is_refused_with_both_spellings() {
    assert_eq!(
        shares(model("['s', 'i', 'r']", "start = { i = 0.01 }")).unwrap_err(),
        "line 3 of the model: the weights of [start] add up to less than 1, and the rest could go to s or r. If they \
         are shares, give it to one, as in s = \"1 - 0.01\". If they are ratios, add s = 0 and r = 0"
    );
}

#[test]
fn a_dot_is_exactly_one_cell_on_every_engine() {
    for engine in [Engine::Literal, Engine::Exact, Engine::Batched] {
        let counts = |name, dot| world(Model::built_in(name).unwrap(), Start::Dot(dot), engine).counts();
        assert_eq!(counts("contact", 1), [799, 1]);
        assert_eq!(counts("sir", 1), [799, 1, 0]);
        assert_eq!(counts("voter", 0), [1, 799]);
        let [empty, prey, predators] = counts("predator-prey", 2)[..] else { panic!() };
        assert!(predators == 1 && empty.abs_diff(prey) < 100);
    }
    let lone = Setup { start: Start::Dot(0), ..Setup::new(model("['a', 'b', 'c']", "start.a = 1")) };
    assert!(Settings::new(lone).unwrap_err().to_string().ends_with("as in dot=a:b"));
}

#[test]
fn a_lone_species_has_half_of_the_stripes_and_sectors() {
    for (start, first_cell) in [(Start::Stripes, 1), (Start::Sectors, 0)] {
        let world = world(Model::built_in("sir").unwrap(), start, Engine::Exact);
        assert_eq!(world.counts(), [400, 400, 0]);
        assert_eq!(Cells::of(&world).unwrap().states()[0], first_cell);
    }
}

#[test]
fn a_size_may_be_any_whole_number_of_toml() {
    for size in ["1_024", "0x400", "1.024e3"] {
        let model = model("['a', 'b']", &format!("size = {size}"));
        assert_eq!(Setup::new(model).size, Size { width: 1024, height: 1024 }.into());
    }
}

#[test]
fn a_parameter_counts_only_where_a_rate_or_the_start_has_it() {
    let counting = |start| {
        let settings = Settings::new(Setup { start, ..Setup::new(Model::built_in("sir").unwrap()) }).unwrap();
        [0, 1, 2].map(|place| settings.depends_on(place))
    };
    assert_eq!(counting(Start::Random), [true; 3]);
    assert_eq!(counting(Start::Dot(1)), [true, true, false]);
    assert_eq!(counting(Start::Stripes), [true, true, false]);
}

#[test]
fn a_stored_model_keeps_its_species_and_its_start_however_its_table_is_written() {
    for start in [
        "start = { a = 0.125, b = 'p' }",
        "start.a = 0.125\nstart.b = 'p'",
        "[start]\n# Few\n a = 0.125\nb = 'p'",
    ] {
        let text =
            format!("states = ['Empty', 'a', 'b', 'λ']\nreactions = []\nparameters.p = 0.375\n{start}");
        let stored = Model::stored_by_0_1(&text).unwrap();
        assert_eq!(stored.species().len(), 4);
        assert_eq!(Model::stored_by_0_1(stored.text()).unwrap(), stored);
        assert_eq!(shares(stored).unwrap(), [0.0, 0.25, 0.75, 0.0], "{start}");
        assert_eq!(shares(Model::parse(&text).unwrap()).unwrap(), [0.5, 0.125, 0.375, 0.0]);
    }
}

#[test]
fn a_stored_model_opens_with_what_a_file_is_refused_for() {
    let text =
        "states = ['a', 'b']\nreactions = ['a -> a @ k', 'a -> b @ 2']\nparameters = { k = 1, edge = 8 }";
    assert!(Model::parse(text).is_err());
    let stored = Model::stored_by_0_1(text).unwrap();
    assert!(stored.uses(0) && stored.uses(1));
    assert_eq!(Settings::new(Setup::new(stored)).unwrap().reactions().len(), 1);
}

#[test]
fn a_stored_model_whose_meaning_has_not_changed_keeps_its_text() {
    let own = model("['empty', 'a']", "start = { a = 1 }");
    for model in Model::built_in_names().map(|name| Model::built_in(name).unwrap()).chain([own]) {
        assert_eq!(Model::stored_by_0_1(model.text()).unwrap(), model);
    }
}
