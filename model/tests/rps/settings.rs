//! Which sizes run on which engine.

use biotope_model::rps::{Engine, EngineChoice, Exponents, Settings};
use biotope_model::{SettingError, Size};

fn settings(width: u32, height: u32, engine: &str) -> Result<Settings, SettingError> {
    Settings::new(Size { width, height }, Exponents::new(0.0, 0.0, 0.0)?, engine.parse::<EngineChoice>()?)
}

#[test]
fn auto_is_tiled_from_1024_up_on_multiples_of_16() {
    let engine = |width, height| settings(width, height, "auto").unwrap().engine();
    assert_eq!([engine(1024, 1024), engine(16_384, 1040)], [Engine::Tiled; 2]);
    assert_eq!([engine(2, 2), engine(1008, 4096), engine(2000, 2001)], [Engine::Exact; 3]);
}

#[test]
fn a_big_world_that_just_misses_is_told_the_nearest_fast_size() {
    let advice =
        |width, height, engine| settings(width, height, engine).unwrap().faster_size().map(|a| a.to_string());
    assert!(advice(1000, 1000, "auto").unwrap().starts_with("1024 × 1024 would run far faster"));
    assert!(advice(5000, 3000, "auto").unwrap().starts_with("5008 × 3008"));
    assert!(advice(4096, 512, "auto").unwrap().ends_with("if you choose the tiled engine"));
    assert_eq!(
        [advice(500, 500, "auto"), advice(1000, 1000, "exact"), advice(2048, 2048, "auto")],
        [None, None, None]
    );
}

#[test]
fn a_refused_setting_says_what_would_do() {
    let error = |width, height, engine| settings(width, height, engine).unwrap_err().to_string();
    assert!(error(300, 100, "TILED").ends_with("the nearest such size is 304 × 256"));
    assert_eq!(
        error(2, 16_385, "auto"),
        "YDIM (the height) must be a whole number from 2 to 16384, not '16385'"
    );
    assert!(error(9, 9, "fast").contains("exact"));
    assert!(Exponents::new(0.0, f64::NAN, 0.0).unwrap_err().to_string().starts_with("REPR"));
}
