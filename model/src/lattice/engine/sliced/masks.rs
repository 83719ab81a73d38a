//! A uniform number for each of 256 lanes, from one chance and with no arithmetic for any lane.
//!
//! The lanes are ranked by a fixed shuffle of 0..256, which the top 8 bits of the chance rotate. So
//! each lane's rank is uniform, and no two lanes have the same. The other 22 bits are a fraction u
//! that all lanes share. A lane's number lies below a probability p if its rank is below ⌊256 p + u⌋,
//! which happens with probability p exactly.
//!
//! A table holds the lanes whose rank is below k, for each k and each rotation by up to 7 bits. Each
//! entry is there twice over, so that a load from within it rotates by whole bytes.

use std::sync::LazyLock;

use fearless_simd::{prelude::*, u16x16};

use crate::lattice::engine::steps::CHANCE_BITS;
use crate::lattice::lanes::{LANES, Lanes};
use crate::random::Generator;
use crate::random::Seed;

const FRACTION_BITS: u32 = CHANCE_BITS - LANES.ilog2();
/// Only the first 257 are used. With this many, the sum that picks one needs no check of its bounds.
const LEVELS: usize = 512;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Doubled([u8; 64]);

/// At `[k][bits of rotation]`.
pub(super) struct RankTable([[Doubled; 8]; LEVELS]);

pub(super) static RANKS: LazyLock<Box<RankTable>> = LazyLock::new(RankTable::new);

impl RankTable {
    fn new() -> Box<Self> {
        let mut table = Box::new(Self([[Doubled([0; 64]); 8]; LEVELS]));
        for (rank, place) in shuffled_places().into_iter().enumerate() {
            table.0[rank + 1] = table.0[rank];
            for (bits, entry) in table.0[rank + 1].iter_mut().enumerate() {
                let lane = (place + LANES - bits) % LANES;
                entry.0[lane / 8] |= 1 << (lane % 8);
                entry.0[lane / 8 + 32] |= 1 << (lane % 8);
            }
        }
        table
    }

    /// The lanes' numbers for one `chance`.
    #[inline(always)]
    pub(super) fn numbers(&self, chance: u32) -> LaneNumbers<'_> {
        let rotation = (chance >> FRACTION_BITS) as usize;
        let fraction = (chance & ((1 << FRACTION_BITS) - 1)) << 1;
        LaneNumbers { table: self, bits: rotation % 8, bytes: rotation / 8 % 32, fraction }
    }
}

/// The lane that has each rank. Seeded runs depend on this order, so it must never change.
fn shuffled_places() -> [usize; LANES] {
    let mut generator = Generator::new(Seed(0));
    let mut places = std::array::from_fn(|place| place);
    for last in 1..LANES {
        places.swap(last, generator.below(last as u64 + 1) as usize);
    }
    places
}

/// A probability, in the form that [`LaneNumbers::below`] takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Border(u32);

impl Border {
    /// No lane lies below this.
    pub(super) const ZERO: Self = Self(0);

    /// Doubled, so that its top nine bits are k.
    pub(super) fn new(chances: u32) -> Self {
        Self(chances << 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct LaneNumbers<'a> {
    table: &'a RankTable,
    bits: usize,
    bytes: usize,
    /// Doubled, as a border is.
    fraction: u32,
}

impl LaneNumbers<'_> {
    #[inline(always)]
    pub(super) fn below<S: Simd>(self, simd: S, border: Border) -> u16x16<S> {
        let level = border.0.wrapping_add(self.fraction) >> (FRACTION_BITS + 1);
        let entry = &self.table.0[level as usize][self.bits].0;
        let mut bytes = [0; 32];
        bytes.copy_from_slice(&entry[self.bytes..][..32]);
        Lanes::from_bytes(bytes).0.simd_into(simd)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// How many of the 256 rotations put each lane below `chances`, at one fraction.
    fn rotations_below(chances: u32, fraction: u32) -> Vec<usize> {
        let masks: Vec<Lanes> = (0..256)
            .map(|rotation| {
                let numbers = RANKS.numbers(rotation << FRACTION_BITS | fraction);
                dispatch!(Level::new(), simd => Lanes(*numbers.below(simd, Border::new(chances))))
            })
            .collect();
        (0..LANES).map(|lane| masks.iter().filter(|mask| mask.contains(lane)).count()).collect()
    }

    #[test]
    fn every_lane_lies_below_a_border_for_exactly_that_many_chances() {
        let fractions = 1 << FRACTION_BITS;
        let chances = 77 * fractions + 5;
        assert_eq!(rotations_below(chances, fractions - 6), [77; LANES]);
        assert_eq!(rotations_below(chances, fractions - 5), [78; LANES]);
        assert_eq!(rotations_below(0, fractions - 1), [0; LANES]);
        assert_eq!(rotations_below(1 << CHANCE_BITS, 0), [256; LANES]);
        assert_eq!(rotations_below(1 << CHANCE_BITS, fractions - 1), [256; LANES]);
    }
}
