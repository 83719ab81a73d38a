//! A bit for each of 256 lanes. On the bit-sliced engines a lane is a run, or a tile of one world.

use std::ops::{BitAnd, BitOr, Not};

/// The lanes in one word.
pub(in crate::lattice) const WORD: usize = u64::BITS as usize;
/// The words of a wide block.
pub(super) const WIDE: usize = 4;
pub(in crate::lattice) const LANES: usize = WIDE * WORD;

/// Lane 64 × word + bit. It serves as a set of lanes, and as one bit of each lane's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::lattice) struct Lanes(pub(super) [u64; WIDE]);

impl Lanes {
    pub(in crate::lattice) const NONE: Self = Self([0; WIDE]);

    #[inline(always)]
    pub(in crate::lattice) fn contains(&self, lane: usize) -> bool {
        self.0[lane / WORD] >> (lane % WORD) & 1 == 1
    }

    pub(in crate::lattice) fn set(&mut self, lane: usize, value: bool) {
        set_bit(&mut self.0[lane / WORD], lane % WORD, value);
    }

    pub(in crate::lattice) fn iter(self) -> impl Iterator<Item = usize> {
        let words = (0..WIDE).filter(move |&word| self.0[word] != 0);
        words.flat_map(|word| word * WORD..(word + 1) * WORD).filter(move |&lane| self.contains(lane))
    }
}

pub(super) fn set_bit(word: &mut u64, bit: usize, value: bool) {
    *word = *word & !(1 << bit) | u64::from(value) << bit;
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}
