//! The flags of this world, as data that both programs give their parsers.

use std::ffi::OsString;

use biotope_model::SettingError;
use biotope_model::rps::{Community, EventKind, Exponents, Rules, SPECIES, XDIM, YDIM};

use crate::Error;
use crate::arguments::{self, SEED};

/// A flag that takes one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// Its spelling, without the dashes.
    pub name: &'static str,
    /// What its value is called in help.
    pub value: &'static str,
    /// What it does.
    pub help: &'static str,
}

impl Flag {
    pub(super) const MOBILITY: Self = Self { name: "mobility", value: "M", help: Exponents::MOBILITY_HELP };
    /// `--engine`.
    pub const ENGINE: Self = Self {
        name: "engine",
        value: "ENGINE",
        help: "auto, exact or tiled. exact follows the model exactly. tiled is a close approximation, far \
               faster, for sides that are multiples of 16 from 256 up. auto takes it from 1024 × 1024 up",
    };
    pub(super) const SEED: Self = Self { name: "seed", value: "N", help: SEED.help };
    pub(super) const RUN: Self = Self {
        name: "run",
        value: "R",
        help: "Replays a sweep's row, with its --seed and its --engine, which may be batched",
    };
    const SPECIES: Self = Self { name: "species", value: "N", help: SPECIES.help };
    /// `--dominance`.
    pub const DOMINANCE: Self = Self {
        name: "dominance",
        value: "FILE",
        help: "A CSV matrix of the odds that each row's species beats each column's",
    };
    const NEIGHBOURHOOD: Self = Self {
        name: "neighbourhood",
        value: "KIND",
        help: "von-neumann (four neighbours, the default) or moore (eight)",
    };
    const EDGE: Self = Self { name: "edge", value: "KIND", help: "torus (the default) or wall" };

    /// Those that set up one run, beside [`Flag::OF_RULES`].
    pub const OF_A_RUN: &[Self] = &[Self::MOBILITY, Self::ENGINE, Self::SEED, Self::RUN];
    /// Those that change the rules, in a run or a sweep.
    pub const OF_RULES: &[Self] = &[Self::SPECIES, Self::DOMINANCE, Self::NEIGHBOURHOOD, Self::EDGE];
}

/// The flags that were given, with their values.
#[derive(Clone, Debug, Default)]
pub struct Flags(Vec<(Flag, OsString)>);

impl FromIterator<(Flag, OsString)> for Flags {
    fn from_iter<I: IntoIterator<Item = (Flag, OsString)>>(given: I) -> Self {
        Self(given.into_iter().collect())
    }
}

impl Flags {
    /// Whether none was given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn value(&self, flag: Flag) -> Option<&OsString> {
        self.0.iter().find(|(given, _)| *given == flag).map(|(_, value)| value)
    }

    pub(super) fn parse<T>(
        &self,
        flag: Flag,
        parse: impl FnOnce(&str) -> Result<T, SettingError>,
    ) -> Result<Option<T>, SettingError> {
        self.value(flag).map(|value| parse(&value.to_string_lossy())).transpose()
    }

    /// The rules that they ask for.
    pub fn rules(&self) -> Result<Rules, Error> {
        let neighbourhood = self.parse(Flag::NEIGHBOURHOOD, str::parse)?.unwrap_or_default();
        let edge = self.parse(Flag::EDGE, str::parse)?.unwrap_or_default();
        let species = self.parse(Flag::SPECIES, |text| SPECIES.parse(text))?;
        let community = match self.value(Flag::DOMINANCE) {
            Some(path) => super::read_dominance(&arguments::path(path))?,
            None => species.map(Community::cycle).transpose()?.unwrap_or_default(),
        };
        match (species, community.species().len() as u64) {
            (Some(asked), found) if asked != found => Err(SettingError::new(format!(
                "--species is {asked}, but the matrix has {found}: leave --species out"
            ))
            .into()),
            _ => Ok(Rules::new(community, neighbourhood, edge)),
        }
    }
}

/// The five values of a run and their ranges, a line each.
pub fn values_help() -> String {
    let sides = [XDIM, YDIM].map(|side| format!("  {}: {}", side.name, side.allowed()));
    let exponents =
        EventKind::ALL.map(Exponents::parameter).map(|rate| format!("  {}: {}", rate.name, rate.allowed()));
    [sides.join("\n"), exponents.join("\n")].join("\n")
}
