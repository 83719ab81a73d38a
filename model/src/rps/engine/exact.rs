//! The exact engine: a byte a cell, row after row.
//!
//! A block of pairs is drawn with vector code, each with its kind. Then the events run in order,
//! each as two loads, one look into a table of the rules and two stores, with no branch to miss.

use fearless_simd::{prelude::*, u32x16};

use super::pairs::{Actions, BLOCK, Block, LOOKAHEAD, Pairs};
use super::{Census, KindOdds};
use crate::memory::{Pages, prefetch};
use crate::random::Generator;
use crate::rps::{EventKind, Species};
use crate::{OutOfMemory, Size};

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

pub(in crate::rps) struct Exact {
    cells: Pages<u8>,
    pairs: Pairs,
    odds: KindOdds,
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

impl Exact {
    pub(super) fn random(size: Size, odds: KindOdds, generator: &mut Generator) -> Result<Self, OutOfMemory> {
        let mut cells = Pages::zeroed(size.area() as usize)?;
        let mut eight_states = || (generator.word() & 0x0303_0303_0303_0303).to_le_bytes();
        let (chunks, rest) = cells.as_chunks_mut();
        chunks.fill_with(&mut eight_states);
        rest.copy_from_slice(&eight_states()[..rest.len()]);
        Ok(Self { cells, pairs: Pairs::new(size, generator), odds })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { cells: self.cells.try_clone()?, pairs: self.pairs.clone(), odds: self.odds })
    }

    pub(super) fn set_odds(&mut self, odds: KindOdds) {
        self.odds = odds;
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, steps: u64, budget: u64) -> u64 {
        let (cells, odds) = (&mut *self.cells, self.odds);
        let mut block = Block::EMPTY;
        let mut done = 0;
        while done < steps.min(budget) {
            let len = self.pairs.fill(simd, &odds, steps - done, &mut block).min(BLOCK);
            if cells.len() <= CACHED_CELLS {
                for index in 0..len {
                    apply(cells, &block, index);
                }
            } else {
                for index in 0..len {
                    prefetch(simd, cells, block.first[index + LOOKAHEAD]);
                    prefetch(simd, cells, block.second[index + LOOKAHEAD]);
                    apply(cells, &block, index);
                }
            }
            done += len as u64;
        }
        done
    }

    #[inline(always)]
    pub(super) fn census(&self) -> Census {
        let mut census = Census { cells: self.cells.len() as u64, low: 0, high: 0, both: 0 };
        // Sums of 128 cells fit a byte, which keeps the vector lanes narrow.
        for chunk in self.cells.chunks(128) {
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

    pub(super) fn holds(&self, species: Species) -> bool {
        self.cells.contains(&(species as u8))
    }

    pub(super) fn read_row(&self, y: usize, row: &mut [u8]) {
        row.copy_from_slice(&self.cells[y * row.len()..][..row.len()]);
    }
}

#[inline(always)]
fn apply(cells: &mut [u8], block: &Block, index: usize) {
    let (first, second) = (block.first[index] as usize, block.second[index] as usize);
    let case = block.action[index] as usize + usize::from(cells[first]) * 4 + usize::from(cells[second]);
    [cells[first], cells[second]] = OUTCOMES[case % 256];
}
