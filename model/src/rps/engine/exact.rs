//! The exact engine: a byte a cell, row after row.
//!
//! Pairs are drawn with vector code, each with its kind. Then the events run in order,
//! each as two loads, one look into a table of the rules and two stores, with no branch to miss.

use std::io::{self, Read, Write};

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::general::General;
use super::pairs::{Actions, GROUP, Group, Pairs};
use super::{Census, KindOdds};
use crate::OutOfMemory;
use crate::memory::{Pages, prefetch};
use crate::random::Generator;
use crate::rps::{EventKind, Settings};

/// Up to this many cells stay in a core's own caches, where prefetching only costs time.
const CACHED_CELLS: usize = 1 << 19;

/// The two new states, at kind × 16 + first state × 4 + second state. Any byte is a valid index.
const OUTCOMES: [[u8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut index = 0;
    while index < 48 {
        table[index] = EventKind::ALL[index / 16].apply(index as u8 / 4 % 4, index as u8 % 4);
        index += 1;
    }
    table
};

/// What an event makes of two states.
pub(super) trait Outcomes: Actions {
    fn outcome(&self, action: u32, first: u8, second: u8) -> [u8; 2];
}

impl Actions for KindOdds {
    /// The kind's offset into [`OUTCOMES`].
    #[inline(always)]
    fn choose<S: Simd>(&self, chance: u32x16<S>, _down: u32x16<S>) -> u32x16<S> {
        // Both numbers fit 31 bits, so the top bit of their difference says which is less.
        let edges_ahead = ((chance - self.swap_below) >> 31) + ((chance - self.selection_from) >> 31);
        (u32x16::splat(chance.token(), 2) - edges_ahead) << 4
    }
}

impl Outcomes for KindOdds {
    #[inline(always)]
    fn outcome(&self, action: u32, first: u8, second: u8) -> [u8; 2] {
        OUTCOMES[(action as usize + usize::from(first) * 4 + usize::from(second)) % 256]
    }
}

#[derive(Clone)]
enum Law {
    Classic(KindOdds),
    General(Box<General>),
}

impl Law {
    fn of(settings: &Settings) -> Self {
        let odds = KindOdds::new(settings.exponents());
        match settings.rules() {
            rules if rules.are_classic() => Self::Classic(odds),
            rules => Self::General(Box::new(General::new(rules, odds))),
        }
    }
}

pub(super) struct Exact {
    cells: Pages<u8>,
    states: u8,
    pairs: Pairs,
    law: Law,
}

impl Exact {
    pub(super) fn random(settings: &Settings, generator: &mut Generator) -> Result<Self, OutOfMemory> {
        let (mut cells, states) = (Pages::zeroed(settings.size().area() as usize)?, states(settings));
        if states.is_power_of_two() {
            let mask = u64::from_le_bytes([states - 1; 8]);
            let mut eight_states = || (generator.word() & mask).to_le_bytes();
            let (chunks, rest) = cells.as_chunks_mut();
            chunks.fill_with(&mut eight_states);
            rest.copy_from_slice(&eight_states()[..rest.len()]);
        } else {
            cells.fill_with(|| generator.below(states.into()) as u8);
        }
        Ok(Self { cells, states, pairs: Pairs::new(settings.size(), generator), law: Law::of(settings) })
    }

    pub(super) fn read(settings: &Settings, file: &mut impl Read) -> io::Result<Self> {
        let (pairs, states) = (Pairs::read(settings.size(), file)?, states(settings));
        let cells: Pages<u8> = Pages::read(settings.size().area() as usize, file)?;
        if cells.iter().copied().max() >= Some(states) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a cell holds no known species"));
        }
        Ok(Self { cells, states, pairs, law: Law::of(settings) })
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.pairs.write(out)?;
        out.write_all(&self.cells)
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let cells = self.cells.try_clone()?;
        Ok(Self { cells, states: self.states, pairs: self.pairs.clone(), law: self.law.clone() })
    }

    pub(super) fn follow(&mut self, settings: &Settings) {
        self.law = Law::of(settings);
    }

    pub(super) fn run(&mut self, vectors: Level, steps: u64, budget: u64) -> u64 {
        let (cells, pairs) = (&mut *self.cells, &mut self.pairs);
        match &self.law {
            &Law::Classic(odds) => dispatch!(vectors, simd => run(simd, cells, pairs, &odds, steps, budget)),
            Law::General(law) => dispatch!(vectors, simd => run(simd, cells, pairs, &**law, steps, budget)),
        }
    }

    pub(super) fn cells(&self) -> &[u8] {
        &self.cells
    }

    #[inline(always)]
    pub(super) fn counts(&self) -> Vec<u64> {
        if self.states == 4 {
            return census(&self.cells).counts();
        }
        let mut counts = vec![0; self.states.into()];
        for chunk in self.cells.chunks(CELLS_A_BYTE_SUM) {
            for (count, state) in counts.iter_mut().zip(0..) {
                *count +=
                    u64::from(chunk.iter().fold(0u8, |sum, &cell| sum.wrapping_add(u8::from(cell == state))));
            }
        }
        counts
    }
}

fn states(settings: &Settings) -> u8 {
    settings.rules().community.species().len() as u8 + 1
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    cells: &mut [u8],
    pairs: &mut Pairs,
    law: &impl Outcomes,
    steps: u64,
    budget: u64,
) -> u64 {
    if cells.len() <= CACHED_CELLS {
        return pairs.for_each(
            simd,
            law,
            (steps, budget),
            cells.len(),
            #[inline(always)]
            |group, _| {
                for index in 0..GROUP {
                    apply(cells, law, group, index);
                }
            },
        );
    }
    pairs.for_each(
        simd,
        law,
        (steps, budget),
        cells.len(),
        #[inline(always)]
        |group, later| {
            for index in 0..GROUP {
                prefetch(simd, cells, later.first[index]);
                prefetch(simd, cells, later.second[index]);
                apply(cells, law, group, index);
            }
        },
    )
}

#[inline(always)]
fn apply(cells: &mut [u8], law: &impl Outcomes, group: &Group, index: usize) {
    let (first, second) = (group.first[index] as usize, group.second[index] as usize);
    [cells[first], cells[second]] = law.outcome(group.action[index], cells[first], cells[second]);
}

/// Sums that fit a byte keep the vector lanes narrow.
const CELLS_A_BYTE_SUM: usize = 128;

#[inline(always)]
fn census(cells: &[u8]) -> Census {
    let mut census = Census { cells: cells.len() as u64, low: 0, high: 0, both: 0 };
    for chunk in cells.chunks(CELLS_A_BYTE_SUM) {
        let (mut low, mut high, mut both) = (0u8, 0u8, 0u8);
        for &state in chunk {
            low = low.wrapping_add(state & 1);
            high = high.wrapping_add(state >> 1);
            both = both.wrapping_add(state & state >> 1);
        }
        census.low += u64::from(low);
        census.high += u64::from(high);
        census.both += u64::from(both);
    }
    census
}
