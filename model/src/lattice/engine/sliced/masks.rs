//! A uniform number for each lane, from a step's one chance and with no arithmetic for any lane.
//!
//! Each word of 64 lanes first scrambles the chance in its own way. Its lanes are ranked by a fixed shuffle of
//! 0..64, which the top 6 bits of the result rotate. So each lane's rank is uniform, and no two lanes of a word
//! have the same. The other 24 bits are a fraction u. A lane's number is (rank + u) / 64, which is exactly uniform.
//!
//! The lanes below a probability (k + f) / 64 are those with a rank below k, and the one of rank k too if u < f.
//! That is one of two fixed masks, rotated.

use std::sync::LazyLock;

use fearless_simd::{prelude::*, u64x8};

use super::lanes::WORD;
use crate::lattice::space::steps::CHANCE_BITS;
use crate::random::{Generator, Seed};

const FRACTION_BITS: u32 = CHANCE_BITS - WORD.ilog2();
const FRACTION_MASK: u64 = (1 << FRACTION_BITS) - 1;

/// At k, the lanes whose rank is below k.
static RANKED_BELOW: LazyLock<[u64; WORD + 2]> = LazyLock::new(|| {
    let lanes: [usize; WORD] = shuffled();
    std::array::from_fn(|rank| lanes.iter().take(rank).map(|lane| 1 << lane).sum())
});

/// A fixed shuffle of so many lanes.
pub(super) fn shuffled<const LANES: usize>() -> [usize; LANES] {
    let mut generator = Generator::new(Seed(0));
    let mut lanes = std::array::from_fn(|lane| lane);
    for last in 1..LANES {
        lanes.swap(last, generator.below(last as u64 + 1) as usize);
    }
    lanes
}

/// A probability, in the form that [`LaneNumbers::below`] takes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Border {
    fraction: u64,
    /// The lanes below it before their rotation, if u is at least `fraction` and if it is less.
    masks: [u64; 2],
}

impl Border {
    pub(super) fn new(chances: u32) -> Self {
        let rank = (chances >> FRACTION_BITS) as usize;
        Self {
            fraction: u64::from(chances) & FRACTION_MASK,
            masks: [RANKED_BELOW[rank], RANKED_BELOW[rank + 1]],
        }
    }

    /// Whether no lane ever lies below it.
    #[inline(always)]
    pub(super) fn is_zero(&self) -> bool {
        self.fraction | self.masks[0] == 0
    }
}

/// How each of the eight words of a vector scrambles a chance. The factors are odd, so no two chances
/// give one result, and a uniform chance stays uniform.
#[derive(Clone, Copy)]
pub(super) struct Scramble {
    factors: [u64; 8],
    offsets: [u64; 8],
}

impl Scramble {
    /// For a vector that holds these `words` of the batch, again and again.
    pub(super) fn new(words: std::ops::Range<usize>) -> Self {
        let key = |place: usize| Seed(1).branch((words.start + place % words.len()) as u64).0;
        let keys: [u64; 8] = std::array::from_fn(key);
        Self { factors: keys.map(|key| key >> 32 | 1), offsets: keys.map(|key| key & u64::from(u32::MAX)) }
    }

    #[inline(always)]
    pub(super) fn numbers<S: Simd>(&self, simd: S, chances: u64x8<S>) -> LaneNumbers<S> {
        // The masks let the compiler use a multiplication of 32 bits.
        const LOW: u64 = u32::MAX as u64;
        let product = (chances & LOW) * (u64x8::simd_from(simd, self.factors) & LOW);
        let scrambled = product + u64x8::simd_from(simd, self.offsets);
        LaneNumbers { rotation: scrambled >> FRACTION_BITS, fraction: scrambled & FRACTION_MASK }
    }
}

/// The numbers of the lanes of eight words.
#[derive(Clone, Copy)]
pub(super) struct LaneNumbers<S: Simd> {
    /// Only its lowest 6 bits count.
    rotation: u64x8<S>,
    fraction: u64x8<S>,
}

impl<S: Simd> LaneNumbers<S> {
    #[inline(always)]
    pub(super) fn below(self, simd: S, border: &Border) -> u64x8<S> {
        const LAST_BIT: u64 = WORD as u64 - 1;
        let fewer = u64x8::splat(simd, border.masks[0]);
        let more = u64x8::splat(simd, border.masks[1]);
        let lanes = self.fraction.simd_lt(border.fraction).select(more, fewer);
        let back = u64x8::splat(simd, 0) - self.rotation;
        (lanes << (self.rotation & LAST_BIT)) | (lanes >> (back & LAST_BIT))
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    fn below(scramble: &Scramble, chance: u64, border: &Border) -> [u64; 8] {
        dispatch!(Level::new(), simd => *scramble.numbers(simd, u64x8::splat(simd, chance)).below(simd, border))
    }

    /// How many of the 64 rotations put each lane below `chances`, at one fraction.
    fn rotations_below(chances: u32, fraction: u32) -> Vec<usize> {
        let plain = Scramble { factors: [1; 8], offsets: [0; 8] };
        let mask = |rotation: u32| {
            below(&plain, (rotation << FRACTION_BITS | fraction).into(), &Border::new(chances))[0]
        };
        (0..WORD).map(|lane| (0..64).filter(|&rotation| mask(rotation) >> lane & 1 == 1).count()).collect()
    }

    #[test]
    fn every_lane_lies_below_a_border_for_exactly_that_many_chances() {
        let fractions = 1 << FRACTION_BITS;
        let chances = 17 * fractions + 5;
        assert_eq!(rotations_below(chances, 5), [17; WORD]);
        assert_eq!(rotations_below(chances, 4), [18; WORD]);
        assert_eq!(rotations_below(0, 0), [0; WORD]);
        assert_eq!(rotations_below(1 << CHANCE_BITS, 0), [64; WORD]);
        assert_eq!(rotations_below(1 << CHANCE_BITS, fractions - 1), [64; WORD]);
    }

    /// The most steps that two of 16 words both take a rare event in, over what chance would give.
    fn most_coincidences(scrambles: [Scramble; 2]) -> f64 {
        const STEPS: usize = 400_000;
        let once_in_50_steps = Border::new((1 << FRACTION_BITS) / 50);
        let mut generator = Generator::new(Seed(2));
        let mut together = [[0.0; 16]; 16];
        for _ in 0..STEPS {
            let chance = generator.word() >> (64 - CHANCE_BITS);
            let masks = scrambles.map(|scramble| below(&scramble, chance, &once_in_50_steps));
            let firing = Vec::from_iter((0..16).filter(|&word| masks.as_flattened()[word] != 0));
            for &word in &firing {
                firing.iter().filter(|&&other| other < word).for_each(|&other| together[word][other] += 1.0);
            }
        }
        together.into_iter().flatten().fold(0.0, f64::max) / (STEPS as f64 / 2500.0)
    }

    #[test]
    fn words_take_rare_events_independently_and_words_with_one_key_do_not() {
        assert!(most_coincidences([Scramble::new(0..8), Scramble::new(8..16)]) < 1.35);
        assert!(most_coincidences([Scramble::new(0..8), Scramble::new(7..15)]) > 1.35);
    }
}
