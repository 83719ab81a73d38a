//! A kind of event for each of 256 lanes, from one shared chance and two loads.
//!
//! Each lane has its own random permutation of 0..256: its rank in each of the table's 256 rows.
//! A chance picks a row with its top 8 bits, and the rest of it is a fraction u. The lane's number
//! (rank + u) / 256 is exactly uniform, and lanes' numbers are all but independent. It lies below
//! a threshold (k + f) / 256 if rank < k, or if rank = k and u < f. So for each threshold a row
//! holds two masks, rank < k and rank ≤ k, and u picks one.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u32x16};

use super::kind_borders::KindBorders;
use super::pairs::Actions;
use super::planes::{Kinds, Plane};
use crate::lattice::lanes::LANES;
use crate::random::Generator;
use crate::random::Seed;

const ROWS: usize = 256;
const FRACTION_BITS: u32 = KindBorders::CHANCE_BITS - ROWS.ilog2();
const FRACTION_MASK: u32 = (1 << FRACTION_BITS) - 1;

/// At row × 4: rank < k and rank ≤ k for the swap threshold, then both for the other.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Table([Plane; 4 * ROWS]);

#[derive(Clone)]
pub(super) struct KindMasks {
    /// It decides the ranks, so a checkpoint need not hold them.
    seed: Seed,
    /// `ranks[row][lane]`.
    ranks: Vec<[u8; LANES]>,
    table: Box<Table>,
    borders: KindBorders,
}

impl KindMasks {
    pub(super) fn new(borders: KindBorders, seed: Seed) -> Self {
        let ranks = permutations(&mut Generator::new(seed));
        let mut masks = Self { seed, ranks, table: Box::new(Table([[0; 16]; 4 * ROWS])), borders };
        masks.set_borders(borders);
        masks
    }

    pub(super) fn seed(&self) -> Seed {
        self.seed
    }

    pub(super) fn set_borders(&mut self, borders: KindBorders) {
        self.borders = borders;
        let [swap, selection] =
            [borders.swap_below, borders.selection_from].map(|edge| edge >> FRACTION_BITS);
        dispatch!(Level::baseline(), simd => {
            for (masks, ranks) in self.table.0.chunks_exact_mut(4).zip(&self.ranks) {
                for (word, &ranks) in ranks.as_chunks().0.iter().enumerate() {
                    let ranks = u8x16::simd_from(simd, ranks);
                    for (masks, edge) in masks.chunks_exact_mut(2).zip([swap as u8, selection as u8]) {
                        masks[0][word] = ranks.simd_lt(edge).to_bitmask() as u16;
                        masks[1][word] = ranks.simd_le(edge).to_bitmask() as u16;
                    }
                }
            }
        });
    }

    #[inline(always)]
    pub(super) fn table(&self) -> &Table {
        &self.table
    }
}

impl Table {
    #[inline(always)]
    pub(super) fn kinds<S: Simd>(&self, simd: S, action: u32) -> Kinds<S> {
        Kinds {
            swap: self.0[(action >> 5) as usize % self.0.len()].simd_into(simd),
            swap_or_reproduction: self.0[(action >> 21) as usize % self.0.len()].simd_into(simd),
        }
    }
}

/// Whether the pair of `action` is a cell and the one below it.
#[inline(always)]
pub(super) fn is_down(action: u32) -> bool {
    action & 1 == 1
}

impl Actions for KindMasks {
    /// Each half holds the byte offset of one mask in the table. Bit 0 is the direction.
    #[inline(always)]
    fn choose<S: Simd>(&self, chance: u32x16<S>, down: u32x16<S>) -> u32x16<S> {
        let row = (chance >> FRACTION_BITS) << 2;
        let fraction = chance & FRACTION_MASK;
        // The top bit of the difference is set when the fraction is the less.
        let swap = row + ((fraction - (self.borders.swap_below & FRACTION_MASK)) >> 31);
        let other = row + 2 + ((fraction - (self.borders.selection_from & FRACTION_MASK)) >> 31);
        (other << 21) | (swap << 5) | down
    }
}

/// A shuffle for each lane, all side by side. Any permutation keeps a lane exact, so a quarter of a
/// word is fine enough for each draw.
fn permutations(generator: &mut Generator) -> Vec<[u8; LANES]> {
    let mut ranks = vec![[0; LANES]; ROWS];
    for last in 1..ROWS {
        for first_lane in (0..LANES).step_by(4) {
            let word = generator.word();
            for quarter in 0..4 {
                let lane = first_lane + quarter;
                let draw = usize::from((word >> (16 * quarter)) as u16);
                let other = (draw * (last + 1)) >> 16;
                ranks[last][lane] = ranks[other][lane];
                ranks[other][lane] = last as u8;
            }
        }
    }
    ranks
}
