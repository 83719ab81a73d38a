//! The 256-lane kernel: one event on 256 pairs of cells at once.
//!
//! A site is one cache line that holds 256 cells as two bit planes:
//!
//! ```text
//! state   empty  rock  paper  scissors
//! low       0     1      0       1
//! high      0     0      1       1
//! ```
//!
//! The species that beats (low, high) is (high, low xor high). That formula sends empty to empty,
//! and emptying an empty cell changes nothing, so selection needs no test for empty cells.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u16x16};

use crate::random::Generator;
use crate::rps::Species;

pub(in crate::rps) const LANES: usize = 256;

/// A bit a lane: lane 16 × word + bit.
pub(super) type Plane = [u16; 16];

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(in crate::rps) struct Site {
    pub(super) low: Plane,
    pub(super) high: Plane,
}

impl Site {
    pub(super) fn random(generator: &mut Generator) -> Self {
        let bytes: [[u8; 8]; 8] = std::array::from_fn(|_| generator.word().to_le_bytes());
        bytemuck::cast::<_, Self>(bytes).little_endian()
    }

    /// Converts to or from the byte order of files and generators.
    pub(super) fn little_endian(self) -> Self {
        Self { low: self.low.map(u16::to_le), high: self.high.map(u16::to_le) }
    }

    pub(super) fn state(&self, lane: usize) -> u8 {
        let bit = |plane: &Plane| (plane[lane / 16] >> (lane % 16) & 1) as u8;
        bit(&self.low) | bit(&self.high) << 1
    }

    pub(super) fn holds(&self, species: Species) -> bool {
        let spread = |bit: u16| (u16::from(species.state()) >> bit & 1).wrapping_neg();
        let differs =
            self.low.iter().zip(&self.high).map(|(low, high)| (low ^ spread(0)) | (high ^ spread(1)));
        differs.fold(u16::MAX, |all, word| all & word) != u16::MAX
    }
}

/// A site in registers.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd> {
    pub(super) low: u16x16<S>,
    pub(super) high: u16x16<S>,
}

/// Each lane's kind of event. A lane that is in neither mask has a selection.
#[derive(Clone, Copy)]
pub(super) struct Kinds<S: Simd> {
    pub(super) swap: u16x16<S>,
    pub(super) swap_or_reproduction: u16x16<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, site: &Site) -> Self {
        Self { low: site.low.simd_into(simd), high: site.high.simd_into(simd) }
    }

    #[inline(always)]
    pub(super) fn store(self, site: &mut Site) {
        *site = Site { low: *self.low, high: *self.high };
    }

    /// What these cells become in an event with `other`.
    #[inline(always)]
    pub(super) fn after_meeting(self, other: Self, kinds: Kinds<S>) -> Self {
        let copies = kinds.swap | (kinds.swap_or_reproduction & !(self.low | self.high));
        let unbeaten = (other.low ^ self.high) | (other.high ^ self.low ^ self.high);
        let lives = kinds.swap_or_reproduction | unbeaten;
        Self {
            low: (self.low ^ ((self.low ^ other.low) & copies)) & lives,
            high: (self.high ^ ((self.high ^ other.high) & copies)) & lives,
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::rps::EventKind;

    fn plane(set: bool) -> Plane {
        [if set { u16::MAX } else { 0 }; 16]
    }

    fn site(state: u8) -> Site {
        Site { low: plane(state & 1 == 1), high: plane(state & 2 == 2) }
    }

    #[test]
    fn the_kernel_follows_the_rules_in_all_48_cases() {
        for kind in EventKind::ALL {
            for (a, b) in (0..16).map(|pair| (pair / 4, pair % 4)) {
                let mut after = site(0);
                dispatch!(Level::new(), simd => {
                    let kinds = Kinds {
                        swap: plane(kind == EventKind::Swap).simd_into(simd),
                        swap_or_reproduction: plane(kind != EventKind::Selection).simd_into(simd),
                    };
                    Lanes::load(simd, &site(a)).after_meeting(Lanes::load(simd, &site(b)), kinds).store(&mut after);
                });
                let expected = site(kind.apply(a, b)[0]);
                assert_eq!((after.low, after.high), (expected.low, expected.high), "{kind:?} {a} {b}");
            }
        }
    }
}
