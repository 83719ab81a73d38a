//! A lattice model's file, and the expressions in it.

use biotope_model::lattice::{Engine, EngineChoice, Lattice, Model, Settings, Setup};
use biotope_model::{Seed, Turn};

use crate::campaign::fuzz;

const EVERY_KEY: &str = "\u{feff}version = 1\r
about = \"Every key, \\u00e9\"\r
states = ['empty', 'Füchse', 'b']
background = ['empty', 'b']
size = '40x1'
neighbourhood = 'all'
edge = 'wall'
reactions = ['X + empty → Y + X @ -(k - 2)^-1.5e0 / L', 'empty -> Y @ λ', 'swap @ .5 * N']
each = { X = ['Füchse', 'b'], Y = ['b'] }
start.b = '1 + k'
codes.b = [41, 42.5]
radius = 1
colours.b = '#00ff7F'
[parameters]
'λ' = 0x10
[parameters.k]
value = 0.5
min = 1e-3
max = 1_000
log = true
about = 'A rate'
";

#[test]
fn model_files() {
    let mut samples = vec![EVERY_KEY.to_owned()];
    samples.extend(Model::built_in_names().map(|name| Model::built_in(name).unwrap().text().to_owned()));
    fuzz(&samples, |input, _| {
        let model = Model::read(input)?;
        assert_eq!(Model::parse(model.text()).ok().as_ref(), Some(&model), "it cannot be stored");
        assert!(!model.species().is_empty());
        let parameters = model.parameters().iter().map(|parameter| &parameter.name);
        for name in model.states().iter().chain(parameters) {
            assert!(name.starts_with(char::is_alphabetic), "a formula: {name}");
            assert!(!name.contains([',', ';', '"', ' ']), "more than one field: {name}");
        }
        for about in
            model.parameters().iter().map(|parameter| parameter.about.as_str()).chain([model.about()])
        {
            assert!(!about.contains(char::is_control), "a control code: {about:?}");
        }
        Ok(format!("'{}'", model.states().join(" ")))
    });
}

#[test]
fn model_expressions() {
    fuzz(&["N", "2 * M * N", "-(sigma − 2.5e-1)^-2 / (L + .5)"], |input, _| {
        let value =
            Settings::new(Setup::new(Model::built_in("may-leonard")?))?.evaluate(str::from_utf8(input)?)?;
        assert!(value.is_finite());
        Ok(String::new())
    });
}

/// Whatever the parser lets through must also be set up and run, or be refused.
#[test]
fn rates_that_see_their_surroundings() {
    let samples = [
        "if(n(a) >= 2, other(gain) / sum(gain), highest(is(X) * x) + t) per link",
        "max(0, tanh(share(pair)), -dx)^floor(degree / 3) * (log(1 + y) != cos(pi))",
    ];
    fuzz(&samples, |input, _| {
        let rate = str::from_utf8(input)?;
        let model = Model::parse(&format!(
            "states = ['a', 'b']\nsize = 3\neach.X = ['a', 'b']\nspecies.pair = ['a', 'b']\n\
             define.gain = '1 + n(b)'\nreactions = ['name: a + X -> b + a @ {rate}']"
        ))?;
        let setup = Setup { engine: EngineChoice::Only(Engine::Events), ..Setup::new(model) };
        let mut world = Lattice::new(Settings::new(setup)?, Seed(1))?;
        world.advance(Turn(1));
        world.fault().map_or(Ok(String::new()), |fault| Err(fault.into()))
    });
}

#[test]
fn a_model_with_two_byte_order_marks_is_the_one_with_none() {
    let twice = Model::parse(&format!("\u{feff}{EVERY_KEY}")).unwrap();
    assert!(twice.text().starts_with("version"));
    assert_eq!(Model::parse(twice.text()).unwrap(), twice);
}
