//! Which engine runs a world of which size.

use std::fmt;

use super::engine::TILES_A_SIDE;
use super::{Rules, Settings};
use crate::parameter::named_choices;
use crate::{SettingError, Size, Turn};

/// The shortest side of a tiled world. Smaller tiles have not been shown to match the model.
const LEAST_TILED_SIDE: u32 = 256;
/// The shortest side for which `auto` takes the tiled engine.
const LEAST_AUTO_TILED_SIDE: u32 = 1024;
/// From this side up, a world is near enough to that one to be told of it.
const LEAST_NEAR_SIDE: u32 = 896;

/// The side of the largest square that the batched engine takes: 1 GB a batch.
const LARGEST_BATCHED_SIDE: u64 = 4096;
/// `auto` takes it up to this square, 268 MB a batch.
const LARGEST_AUTO_BATCHED_SIDE: u64 = 2048;
/// In smaller squares, the runs of a batch are correlated by their shared number of events.
const LEAST_AUTO_BATCHED_SIDE: u64 = 32;
/// And so they are in runs of fewer turns, or fewer events a cell.
const LEAST_AUTO_BATCHED_TURNS: f64 = 50.0;

/// A way to run the model. Each gives its own run for a seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Engine {
    /// One event at a time, with exactly the model's law.
    Exact,
    /// 256 events at a time, one in each of 16 × 16 tiles. An approximation: cells a whole tile
    /// apart have their events at the same moments.
    Tiled,
    /// 256 runs at a time, each with exactly the model's law.
    Batched,
}

named_choices!(Engine, "the engine", Self::Exact => "exact", Self::Tiled => "tiled", Self::Batched => "batched");

impl Engine {
    /// Whether its runs only come close to the model's law.
    pub fn is_approximate(self) -> bool {
        self == Self::Tiled
    }

    pub(super) fn for_replicas(settings: &Settings, turns: Turn) -> Self {
        let sizes = LEAST_AUTO_BATCHED_SIDE.pow(2)..=LARGEST_AUTO_BATCHED_SIDE.pow(2);
        let length = libm::round(turns.0 as f64 * settings.exponents().total_rate().min(1.0));
        let suits = sizes.contains(&settings.size().area()) && length >= LEAST_AUTO_BATCHED_TURNS;
        if suits && settings.rules().are_classic() { Self::Batched } else { Self::Exact }
    }
}

/// The engine that a user asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// For one world: tiled if both sides are multiples of 16 and at least 1024, and exact
    /// otherwise. For many, see [`Settings::for_replicas`].
    #[default]
    Auto,
    /// This one.
    Only(Engine),
}

named_choices!(
    EngineChoice, "the engine",
    Self::Auto => "auto",
    Self::Only(Engine::Exact) => "exact",
    Self::Only(Engine::Tiled) => "tiled",
    Self::Only(Engine::Batched) => "batched"
);

impl EngineChoice {
    pub(super) fn resolve(self, size: Size, rules: &Rules) -> Result<Engine, SettingError> {
        let nearest = nearest_tiled(size, LEAST_TILED_SIDE);
        let refusal = match self {
            Self::Auto if rules.are_classic() && auto_tiles(size) => return Ok(Engine::Tiled),
            Self::Auto | Self::Only(Engine::Exact) => return Ok(Engine::Exact),
            Self::Only(engine) if !rules.are_classic() => format!(
                "the {engine} engine runs only rock, paper and scissors with four neighbours on a \
                 torus: choose the exact engine"
            ),
            Self::Only(Engine::Tiled) if nearest != size => format!(
                "the tiled engine needs sides that are multiples of {TILES_A_SIDE}, from \
                 {LEAST_TILED_SIDE} up, not {size}: the nearest such size is {nearest}"
            ),
            Self::Only(Engine::Batched) if size.area() > LARGEST_BATCHED_SIDE.pow(2) => format!(
                "the batched engine takes up to {LARGEST_BATCHED_SIDE} × {LARGEST_BATCHED_SIDE} cells, \
                 not {size}: choose the exact engine"
            ),
            Self::Only(engine) => return Ok(engine),
        };
        Err(SettingError::new(refusal))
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
        let how = if auto_tiles(self.0) { "on the tiled engine" } else { "if you choose the tiled engine" };
        write!(f, "{} would run far faster, {how}", self.0)
    }
}

fn auto_tiles(size: Size) -> bool {
    nearest_tiled(size, LEAST_AUTO_TILED_SIDE) == size
}

fn nearest_tiled(size: Size, least_side: u32) -> Size {
    let round = |side: u32| ((side + TILES_A_SIDE / 2) / TILES_A_SIDE * TILES_A_SIDE).max(least_side);
    Size { width: round(size.width), height: round(size.height) }
}
