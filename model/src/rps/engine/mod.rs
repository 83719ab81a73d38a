//! The engines: how cells are stored, and how events are run on them.

mod batched;
mod exact;
mod general;
mod kind_masks;
mod kind_odds;
mod pairs;
mod site;
mod sites;
mod tiled;

use std::io::{self, Read, Write};

use fearless_simd::{Level, dispatch};

use super::{Engine, RunNumber, Settings, Species};
use crate::random::Generator;
use crate::{OutOfMemory, Turn};
use batched::Batched;
pub(super) use batched::FirstExtinctions;
use exact::Exact;
use kind_odds::KindOdds;
pub(super) use site::{LANES, Site};
use sites::{Seams, Sites};
pub(super) use tiled::TILES_A_SIDE;
use tiled::Tiled;

/// The cells of a world, in the layout of its engine, and the vector code that works on them.
pub(super) struct Lattice {
    layout: Layout,
    vectors: Level,
}

enum Layout {
    Exact(Exact),
    Tiled(Tiled),
    Batched(Batched),
}

impl Lattice {
    /// `run` picks the lane that a batched lattice shows.
    pub(super) fn random(
        settings: &Settings,
        run: Option<RunNumber>,
        vectors: Level,
        generator: &mut Generator,
    ) -> Result<Self, OutOfMemory> {
        let (size, odds) = (settings.size(), KindOdds::new(settings.exponents()));
        let layout = match settings.engine() {
            Engine::Exact => Layout::Exact(Exact::random(settings, generator)?),
            Engine::Tiled => Layout::Tiled(Tiled(Sites::random(Tiled::tile(size), odds, generator)?)),
            Engine::Batched => Layout::Batched(Batched::new(Sites::random(size, odds, generator)?, run)),
        };
        Ok(Self { layout, vectors })
    }

    pub(super) fn read(
        settings: &Settings,
        run: Option<RunNumber>,
        file: &mut impl Read,
    ) -> io::Result<Self> {
        let (size, odds) = (settings.size(), KindOdds::new(settings.exponents()));
        let layout = match settings.engine() {
            Engine::Exact => Layout::Exact(Exact::read(settings, file)?),
            Engine::Tiled => Layout::Tiled(Tiled(Sites::read(Tiled::tile(size), odds, file)?)),
            Engine::Batched => Layout::Batched(Batched::new(Sites::read(size, odds, file)?, run)),
        };
        Ok(Self { layout, vectors: Level::new() })
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.layout {
            Layout::Exact(exact) => exact.write(out),
            Layout::Tiled(Tiled(sites)) | Layout::Batched(Batched { sites, .. }) => sites.write(out),
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let layout = match &self.layout {
            Layout::Exact(exact) => Layout::Exact(exact.try_clone()?),
            Layout::Tiled(Tiled(sites)) => Layout::Tiled(Tiled(sites.try_clone()?)),
            Layout::Batched(batched) => {
                Layout::Batched(Batched { sites: batched.sites.try_clone()?, ..*batched })
            }
        };
        Ok(Self { layout, vectors: self.vectors })
    }

    /// Takes up the rates of `settings`.
    pub(super) fn follow(&mut self, settings: &Settings) {
        match &mut self.layout {
            Layout::Exact(exact) => exact.follow(settings),
            Layout::Tiled(Tiled(sites)) | Layout::Batched(Batched { sites, .. }) => {
                sites.set_odds(KindOdds::new(settings.exponents()));
            }
        }
    }

    /// The events that one world has in a step, which is what the engine does to one drawn pair.
    pub(super) fn events_a_step(&self) -> u64 {
        match self.layout {
            Layout::Exact(_) | Layout::Batched(_) => 1,
            Layout::Tiled(_) => LANES as u64,
        }
    }

    /// Runs `steps` steps, or stops soon after `budget` of them. Returns how many ran.
    pub(super) fn run(&mut self, steps: u64, budget: u64) -> u64 {
        match &mut self.layout {
            Layout::Exact(exact) => exact.run(self.vectors, steps, budget),
            Layout::Tiled(Tiled(sites)) => sites.run(self.vectors, Seams::NextLane, steps, budget),
            Layout::Batched(batched) => batched.sites.run(self.vectors, Seams::SameLane, steps, budget),
        }
    }

    pub(super) fn counts(&self) -> Vec<u64> {
        match &self.layout {
            Layout::Exact(exact) => dispatch!(self.vectors, _simd => exact.counts()),
            Layout::Tiled(tiled) => dispatch!(self.vectors, simd => tiled.census(simd)).counts(),
            Layout::Batched(batched) => batched.counts(),
        }
    }

    pub(super) fn counts_of_each_run(&self) -> Vec<Vec<u64>> {
        match &self.layout {
            Layout::Batched(batched) => dispatch!(self.vectors, _simd => batched.counts_of_each_lane()),
            Layout::Exact(_) | Layout::Tiled(_) => vec![self.counts()],
        }
    }

    /// Stops at the first cell of `species`, so it costs next to nothing while that is common.
    pub(super) fn holds(&self, species: Species) -> bool {
        match &self.layout {
            Layout::Exact(exact) => exact.cells().contains(&species.state()),
            Layout::Tiled(Tiled(sites)) => sites.all().iter().any(|site| site.holds(species)),
            Layout::Batched(batched) => batched.states().any(|state| state == species.state()),
        }
    }

    /// Does nothing but on the batched engine.
    pub(super) fn note_first_extinctions(&self, lanes: &mut FirstExtinctions, turn: Turn) {
        if let Layout::Batched(batched) = &self.layout {
            dispatch!(self.vectors, simd => lanes.note(simd, batched.sites.all(), turn));
        }
    }

    /// Whether each run has one state in all its cells, so that no event can change it.
    pub(super) fn is_uniform(&self) -> bool {
        match &self.layout {
            Layout::Exact(exact) => exact.cells()[1..] == exact.cells()[..exact.cells().len() - 1],
            Layout::Tiled(_) => self.counts().into_iter().filter(|&count| count > 0).count() == 1,
            Layout::Batched(batched) => batched.sites.all().windows(2).all(|pair| pair[0] == pair[1]),
        }
    }

    pub(super) fn read_row(&self, y: usize, row: &mut [u8]) {
        match &self.layout {
            Layout::Exact(exact) => row.copy_from_slice(&exact.cells()[y * row.len()..][..row.len()]),
            Layout::Tiled(tiled) => dispatch!(self.vectors, _simd => tiled.read_row(y, row)),
            Layout::Batched(batched) => batched.read_row(y, row),
        }
    }
}

/// How many cells have each bit of their state set, which is cheaper to count than the states.
#[derive(Clone, Copy)]
struct Census {
    cells: u64,
    low: u64,
    high: u64,
    both: u64,
}

impl Census {
    fn counts(self) -> Vec<u64> {
        let (rock, paper) = (self.low - self.both, self.high - self.both);
        vec![self.cells - rock - paper - self.both, rock, paper, self.both]
    }
}
