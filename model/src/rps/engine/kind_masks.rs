//! A kind of event for each of 256 lanes, from one shared chance and two loads.
//!
//! Each lane has its own random permutation of 0..256: its rank in each of the table's 256 rows.
//! A chance picks a row with its top 8 bits, and the rest of it is a fraction u. The lane's number
//! (rank + u) / 256 is exactly uniform, and lanes' numbers are all but independent. It lies below
//! a threshold (k + f) / 256 if rank < k, or if rank = k and u < f. So for each threshold a row
//! holds two masks, rank < k and rank ≤ k, and u picks one.

use fearless_simd::{prelude::*, u32x16};

use super::KindOdds;
use super::pairs::Actions;
use super::site::{Kinds, LANES, Plane};
use crate::random::Generator;

const ROWS: usize = 256;
const FRACTION_BITS: u32 = KindOdds::CHANCE_BITS - ROWS.ilog2();
const FRACTION_MASK: u32 = (1 << FRACTION_BITS) - 1;

/// At row × 4: rank < k and rank ≤ k for the swap threshold, then both for the other.
#[derive(Clone)]
#[repr(align(64))]
struct Table([Plane; 4 * ROWS]);

#[derive(Clone)]
pub(super) struct KindMasks {
    /// `ranks[lane][row]`.
    ranks: Vec<[u8; ROWS]>,
    table: Box<Table>,
    odds: KindOdds,
}

impl KindMasks {
    pub(super) fn new(odds: KindOdds, generator: &mut Generator) -> Self {
        let ranks = (0..LANES).map(|_| permutation(generator)).collect();
        let mut masks = Self { ranks, table: Box::new(Table([[0; 16]; 4 * ROWS])), odds };
        masks.set_odds(odds);
        masks
    }

    pub(super) fn set_odds(&mut self, odds: KindOdds) {
        self.odds = odds;
        self.table.0.fill([0; 16]);
        let [swap, selection] = [odds.swap_below, odds.selection_from].map(|edge| edge >> FRACTION_BITS);
        for (lane, ranks) in self.ranks.iter().enumerate() {
            for (masks, &rank) in self.table.0.chunks_exact_mut(4).zip(ranks) {
                for (mask, limit) in masks.iter_mut().zip([swap, swap + 1, selection, selection + 1]) {
                    mask[lane / 16] |= u16::from(u32::from(rank) < limit) << (lane % 16);
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn kinds<S: Simd>(&self, simd: S, action: u32) -> Kinds<S> {
        let table = &self.table.0;
        Kinds {
            swap: table[(action >> 5) as usize % table.len()].simd_into(simd),
            swap_or_reproduction: table[(action >> 21) as usize % table.len()].simd_into(simd),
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
        let (row, fraction) = ((chance >> FRACTION_BITS) << 2, chance & FRACTION_MASK);
        // The top bit of the difference is set when the fraction is the less.
        let swap = row + ((fraction - (self.odds.swap_below & FRACTION_MASK)) >> 31);
        let other = row + 2 + ((fraction - (self.odds.selection_from & FRACTION_MASK)) >> 31);
        (other << 21) | (swap << 5) | down
    }
}

fn permutation(generator: &mut Generator) -> [u8; ROWS] {
    let mut ranks = std::array::from_fn(|rank| rank as u8);
    for last in 1..ROWS {
        ranks.swap(last, generator.below(last as u64 + 1) as usize);
    }
    ranks
}

#[cfg(test)]
impl KindMasks {
    /// The kind of event in `lane`, by the definition and with no mask.
    pub(super) fn plain_kind(&self, lane: usize, chance: u32) -> crate::rps::EventKind {
        let rank = self.ranks[lane][(chance >> FRACTION_BITS) as usize];
        let number = u32::from(rank) << FRACTION_BITS | chance & FRACTION_MASK;
        let edges_passed = [self.odds.swap_below, self.odds.selection_from].map(|edge| number >= edge);
        crate::rps::EventKind::ALL[edges_passed.into_iter().map(usize::from).sum::<usize>()]
    }
}
