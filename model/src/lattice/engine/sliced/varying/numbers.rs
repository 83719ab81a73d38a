//! A uniform number for each lane, from which the lanes between any two borders follow by two loads.
//!
//! The 256 lanes stand at equal distances round a circle, in a fixed shuffle. A step's number turns the circle, so each
//! lane's place on it is exactly uniform. The lanes in a window are then an arc, which is the difference of two fixed masks.
//! Two lanes that stood side by side would act alike for ever, so each step also rotates the lanes of every word.

use std::sync::LazyLock;

use super::width::Mask;
use crate::lattice::engine::sliced::lanes::{LANES, WORD, set_bit};
use crate::lattice::engine::sliced::masks::shuffled;
use crate::lattice::space::steps::CHANCE_BITS;

/// A whole circle has so many bits, so that the sum of a number and a border fits a word.
const CIRCLE_BITS: u32 = 63;
/// The lowest bits of a step's picks are its rotation. Three for its direction follow, and then more of its number.
pub(super) const DIRECTION_SHIFT: u32 = WORD.ilog2();

/// At k, the lanes that one passes once on the way to place k, which may lie in a second round.
pub(super) static PASSED: LazyLock<[Mask; 2 * LANES]> = LazyLock::new(|| {
    let lanes: [usize; LANES] = shuffled();
    let mut passed = [0; _];
    std::array::from_fn(|place| {
        let before = Mask(passed);
        let lane = lanes[place % LANES];
        set_bit(&mut passed[lane / WORD], lane % WORD, place < LANES);
        before
    })
});

/// A `probability` as a part of the circle.
pub(super) fn border(probability: f64) -> u64 {
    (probability.min(1.0) * (1u64 << CIRCLE_BITS) as f64) as u64
}

/// A step's number, with 53 random bits. Its rotation and its direction lie below those, where they change no probability by 2⁻⁵³.
#[derive(Clone, Copy)]
pub(super) struct Number(u64);

impl Number {
    #[inline(always)]
    pub(super) fn new(chance: u32, picks: u32) -> Self {
        Self(u64::from(chance) << (CIRCLE_BITS - CHANCE_BITS) | u64::from(picks) << 1)
    }

    #[inline(always)]
    pub(super) fn rotation(self) -> u32 {
        (self.0 >> 1) as u32 % WORD as u32
    }

    /// Its place in [`PASSED`] at a `border`.
    #[inline(always)]
    pub(super) fn place(self, border: u64) -> usize {
        (self.0.wrapping_add(border) >> (CIRCLE_BITS - LANES.ilog2())) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lane_lies_in_a_window_for_exactly_its_share_of_the_numbers() {
        const NUMBERS: u32 = 1024;
        for [low, high] in [[0, 0], [0, 1], [3, 4], [100, 613], [0, NUMBERS]] {
            let mut times = [0; LANES];
            for chance in 0..NUMBERS {
                let number = Number::new(chance << (CHANCE_BITS - NUMBERS.ilog2()), u32::MAX);
                let [from, to] =
                    [low, high].map(|end| PASSED[number.place(border(f64::from(end) / 1024.0))].0);
                for (lane, times) in times.iter_mut().enumerate() {
                    *times += (from[lane / WORD] ^ to[lane / WORD]) >> (lane % WORD) & 1;
                }
            }
            assert_eq!(times, [u64::from(high - low); LANES]);
        }
    }
}
