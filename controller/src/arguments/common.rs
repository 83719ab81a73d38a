//! The settings that all simulations have.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::time::Duration;

use biotope_model::lattice::RunNumber;
use biotope_model::{Seed, SettingError, Size, WholeParameter};
use web_time::{Instant, SystemTime};

use super::fields::{Field, FieldKind};

/// The seed of a run.
pub const SEED: WholeParameter = WholeParameter {
    name: "the seed",
    help: "Repeats a run. Without it a seed is drawn and shown",
    min: 0,
    max: u64::MAX,
};

/// The length of a run.
pub const TURNS: WholeParameter = WholeParameter {
    name: "the number of turns",
    help: "Stop after this many turns",
    min: 0,
    max: 1_000_000_000_000_000,
};

/// The field for [`SEED`].
pub const SEED_FIELD: Field = Field::new("seed", "N", SEED.help).given_as(FieldKind::Seed).labelled("Seed");

/// The field for [`TURNS`].
pub const TURNS_FIELD: Field =
    Field::new("turns", "N", TURNS.help).given_as(FieldKind::Optional("no end")).labelled("Turns");

/// The runs at each point of a sweep.
pub(crate) const MOST_RUNS: u64 = 1_000_000_000;

/// Reads the number of one of a sweep's runs.
pub(crate) fn run(text: &str) -> Result<RunNumber, SettingError> {
    let range = WholeParameter { name: "the run", help: "", min: 1, max: MOST_RUNS };
    range.parse(text).map(|number| RunNumber::after(number - 1))
}

/// Reads a seed as a user typed it.
pub fn seed(text: &str) -> Result<Seed, SettingError> {
    SEED.parse(text).map(Seed)
}

/// Reads `WxH`, or one number for a square. `sides` are the ranges of the width and the height.
pub fn size(text: &str, sides: [WholeParameter; 2]) -> Result<Size, SettingError> {
    Size::parse(text, sides)
}

/// A new seed, short enough to read out and for a spreadsheet to keep.
pub fn draw_seed() -> Seed {
    // The system's randomness keys each `RandomState`, except in a browser, where the clocks stand in for it.
    Seed(RandomState::new().hash_one((SystemTime::now(), Instant::now())) % 1_000_000_000)
}

/// The time between two saves, such as `10min` or `1h 30min`.
pub fn save_interval(text: &str) -> Result<Duration, SettingError> {
    let time = humantime::parse_duration(&text.trim().to_lowercase()).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| {
        SettingError::must_be(
            "the time between saves",
            "a time with its unit, such as 30s, 10min or 2h",
            text,
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drawn_seeds_differ() {
        assert!((0..3).any(|_| draw_seed() != draw_seed()));
    }
}
