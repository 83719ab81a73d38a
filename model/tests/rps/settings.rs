//! What the five arguments accept, and the model that they become.

use biotope_model::lattice::{Measure, Measuring, Model};
use biotope_model::rps::{Community, Engine, EngineChoice, EventKind, Exponents, Rules, Settings};
use biotope_model::{SettingError, Size};

fn settings(width: u32, height: u32, engine: &str) -> Result<Settings, SettingError> {
    Settings::new(
        Size { width, height },
        Exponents::new(0.0, 0.0, 0.0)?,
        Rules::default(),
        engine.parse::<EngineChoice>()?,
    )
}

#[test]
fn auto_is_exact_at_any_size_and_the_tiled_engine_refuses_a_spectrum() {
    let engine = |width, height| settings(width, height, "auto").unwrap().engine();
    assert_eq!([engine(2, 2), engine(1024, 1024), engine(16_384, 1040)], [Engine::Exact; 3]);
    for measuring in
        [Measuring { spectrum: true, ..Measuring::default() }, Measuring::of(&[Measure::Wavelength])]
    {
        let check = |engine| measuring.check(settings(256, 256, engine).unwrap().lattice());
        assert!(check("auto").is_ok() && check("tiled").unwrap_err().to_string().contains("false peaks"));
    }
}

#[test]
fn a_refused_setting_says_what_would_do() {
    let error = |width, height, engine| settings(width, height, engine).unwrap_err().to_string();
    assert!(error(300, 100, "TILED").ends_with("the nearest such size is 304 × 256"));
    assert_eq!(error(2, 16_385, "auto"), "the height must be a whole number from 2 to 16384, not '16385'");
    assert!(error(9, 9, "fast").contains("exact"));
    assert!(
        Exponents::new(0.0, f64::NAN, 0.0).unwrap_err().to_string().starts_with("the reproduction exponent")
    );
}

#[test]
fn a_community_is_a_model_whose_text_tells_it_again_whatever_its_names() {
    let matrix = || vec![vec![0.0, 1e-7, 0.0], vec![1.0 / 3.0, 0.0, 1.0], vec![0.25, 0.0, 0.0]];
    let named = |names: [&str; 3]| Community::new(names.map(String::from).into(), matrix()).unwrap();
    for community in
        [Community::cycle(15).unwrap(), named(["a", "b", "c"]), named(["big fish", "11x", "runs"])]
    {
        let model = Model::parse(community.model().text()).unwrap();
        assert_eq!(model.states(), community.state_names());
        assert_eq!(Community::of(&model), Some(community));
        assert_eq!(Community::of(&Model::parse(&model.text().replace("10^swap", "2^swap")).unwrap()), None);
    }
    assert!(Model::built_in_names().all(|name| Community::of(&Model::built_in(name).unwrap()).is_none()));
}

#[test]
fn a_mobility_gives_one_event_a_cell_in_the_proportion_of_epsilon_to_one_to_one() {
    let size = Size { width: 200, height: 200 };
    let exponents = Exponents::from_mobility(1e-3, size).unwrap();
    let events_a_cell: f64 = exponents.values().iter().map(|&exponent| libm::exp10(exponent) / 3.0).sum();
    assert!((events_a_cell - 1.0).abs() < 1e-10);
    for (kind, part) in EventKind::ALL.into_iter().zip([80.0, 1.0, 1.0]) {
        assert!((exponents.share(kind) - part / 82.0).abs() < 1e-11);
    }
    for side in [2, 7, 100, 708, 16_384] {
        let size = Size { width: side, height: side };
        let range = Exponents::mobility_parameter(size);
        assert!(Exponents::from_mobility(range.min, size).is_ok());
        assert!(Exponents::from_mobility(range.max, size).is_ok());
        assert!(Exponents::from_mobility(0.0, size).is_err());
    }
}
