//! Which engine runs a world of which size.

use std::fmt;
use std::str::FromStr;

use super::engine::TILES_A_SIDE;
use crate::{SettingError, Size};

/// The shortest side of a tiled world. Smaller tiles have not been shown to match the model.
const LEAST_TILED_SIDE: u32 = 256;
/// The shortest side for which `auto` takes the tiled engine.
const LEAST_AUTO_TILED_SIDE: u32 = 1024;
/// From this side up, a world is near enough to that one to be told of it.
const LEAST_NEAR_SIDE: u32 = 896;

/// A way to run the model. Each gives its own run for a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// One event at a time, with exactly the model's law.
    Exact,
    /// 256 events at a time, one in each of 16 × 16 tiles. An approximation: cells a whole tile
    /// apart have their events at the same moments.
    Tiled,
}

impl Engine {
    /// Whether its runs only come close to the model's law.
    pub fn is_approximate(self) -> bool {
        self == Self::Tiled
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exact => "exact",
            Self::Tiled => "tiled",
        })
    }
}

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Tiled if both sides are multiples of 16 and at least 1024, and exact otherwise.
    #[default]
    Auto,
    /// This one.
    Only(Engine),
}

impl EngineChoice {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Auto, Self::Only(Engine::Exact), Self::Only(Engine::Tiled)];

    /// What the choices mean.
    pub const HELP: &str = "exact follows the model exactly. tiled is a close approximation, far \
        faster, for sides that are multiples of 16 from 256 up. auto takes tiled from 1024 × 1024 up";

    pub(super) fn resolve(self, size: Size) -> Result<Engine, SettingError> {
        match self {
            Self::Auto if nearest_tiled(size, LEAST_AUTO_TILED_SIDE) == size => Ok(Engine::Tiled),
            Self::Auto | Self::Only(Engine::Exact) => Ok(Engine::Exact),
            Self::Only(Engine::Tiled) => match nearest_tiled(size, LEAST_TILED_SIDE) {
                nearest if nearest == size => Ok(Engine::Tiled),
                nearest => Err(SettingError::new(format!(
                    "the tiled engine needs sides that are multiples of {TILES_A_SIDE}, from \
                     {LEAST_TILED_SIDE} up, not {size}: the nearest such size is {nearest}"
                ))),
            },
        }
    }
}

impl fmt::Display for EngineChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Only(engine) => engine.fmt(f),
        }
    }
}

impl FromStr for EngineChoice {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let choice = Self::ALL.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text.trim()));
        choice.copied().ok_or_else(|| SettingError::must_be("the engine", "auto, exact or tiled", text))
    }
}

/// Advice for a big world that runs on the exact engine. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FasterSize(Size);

impl FasterSize {
    pub(super) fn near(size: Size) -> Option<Self> {
        let shorter = size.width.min(size.height);
        if shorter >= LEAST_NEAR_SIDE {
            return Some(Self(nearest_tiled(size, LEAST_AUTO_TILED_SIDE)));
        }
        let big = size.area() >= u64::from(LEAST_AUTO_TILED_SIDE).pow(2);
        (big && shorter >= LEAST_TILED_SIDE).then(|| Self(nearest_tiled(size, LEAST_TILED_SIDE)))
    }
}

impl fmt::Display for FasterSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let how = match EngineChoice::Auto.resolve(self.0) {
            Ok(Engine::Tiled) => "on the tiled engine",
            _ => "if you choose the tiled engine",
        };
        write!(f, "{} would run far faster, {how}", self.0)
    }
}

fn nearest_tiled(size: Size, least_side: u32) -> Size {
    let round = |side: u32| ((side + TILES_A_SIDE / 2) / TILES_A_SIDE * TILES_A_SIDE).max(least_side);
    Size { width: round(size.width), height: round(size.height) }
}
