//! The engines: how cells are stored, and how events are run on them.

mod exact;
mod kind_masks;
mod pairs;
mod site;
mod tiled;

use fearless_simd::{Level, dispatch};

use super::{Engine, EventKind, Exponents, Settings, Species};
use crate::OutOfMemory;
use crate::random::Generator;
use exact::Exact;
pub(super) use tiled::TILES_A_SIDE;
use tiled::Tiled;

/// The cells of a world, in the layout of its engine.
pub(super) enum Lattice {
    Exact(Exact),
    Tiled(Tiled),
}

impl Lattice {
    pub(super) fn random(settings: &Settings, generator: &mut Generator) -> Result<Self, OutOfMemory> {
        let (size, odds) = (settings.size(), KindOdds::new(settings.exponents()));
        match settings.engine() {
            Engine::Exact => Exact::random(size, odds, generator).map(Self::Exact),
            Engine::Tiled => Tiled::random(size, odds, generator).map(Self::Tiled),
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        match self {
            Self::Exact(exact) => exact.try_clone().map(Self::Exact),
            Self::Tiled(tiled) => tiled.try_clone().map(Self::Tiled),
        }
    }

    pub(super) fn set_exponents(&mut self, exponents: Exponents) {
        match self {
            Self::Exact(exact) => exact.set_odds(KindOdds::new(exponents)),
            Self::Tiled(tiled) => tiled.set_odds(KindOdds::new(exponents)),
        }
    }

    /// A step is what the engine does to one drawn pair.
    pub(super) fn events_a_step(&self) -> u64 {
        match self {
            Self::Exact(_) => 1,
            Self::Tiled(_) => site::LANES as u64,
        }
    }

    /// Runs `steps` steps, or stops soon after `budget` of them. Returns how many ran.
    pub(super) fn run(&mut self, vectors: Level, steps: u64, budget: u64) -> u64 {
        match self {
            Self::Exact(exact) => dispatch!(vectors, simd => exact.run(simd, steps, budget)),
            Self::Tiled(tiled) => dispatch!(vectors, simd => tiled.run(simd, steps, budget)),
        }
    }

    pub(super) fn counts(&self, vectors: Level) -> [u64; 4] {
        match self {
            Self::Exact(exact) => dispatch!(vectors, _simd => exact.census()),
            Self::Tiled(tiled) => dispatch!(vectors, simd => tiled.census(simd)),
        }
        .counts()
    }

    /// Stops at the first cell of `species`, so it costs next to nothing while that is common.
    pub(super) fn holds(&self, species: Species) -> bool {
        match self {
            Self::Exact(exact) => exact.holds(species),
            Self::Tiled(tiled) => tiled.holds(species),
        }
    }

    pub(super) fn read_row(&self, vectors: Level, y: usize, row: &mut [u8]) {
        match self {
            Self::Exact(exact) => exact.read_row(y, row),
            Self::Tiled(tiled) => dispatch!(vectors, _simd => tiled.read_row(y, row)),
        }
    }
}

/// Where a uniform chance in `0..2³¹` turns from one kind of event into the next.
#[derive(Clone, Copy)]
struct KindOdds {
    /// A chance below this is a swap.
    swap_below: u32,
    /// A chance from this up is a selection; one between the two is a reproduction.
    selection_from: u32,
}

impl KindOdds {
    const CHANCE_BITS: u32 = 31;

    fn new(exponents: Exponents) -> Self {
        let scaled = |odds: f64| libm::round(odds * f64::from(1u32 << Self::CHANCE_BITS)) as u32;
        Self {
            swap_below: scaled(exponents.share(EventKind::Swap)),
            selection_from: scaled(1.0 - exponents.share(EventKind::Selection)),
        }
    }
}

/// How many cells have each bit of their state set, which is cheaper to count than the states.
struct Census {
    cells: u64,
    low: u64,
    high: u64,
    both: u64,
}

impl Census {
    fn counts(&self) -> [u64; 4] {
        let (rock, paper) = (self.low - self.both, self.high - self.both);
        [self.cells - rock - paper - self.both, rock, paper, self.both]
    }
}
