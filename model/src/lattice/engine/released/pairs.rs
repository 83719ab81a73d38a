//! Random pairs of neighbours on a torus, sixteen at a time.
//!
//! Each pair takes 64 random bits:
//!
//! ```text
//! [ place, 32 bits ]   [ chance, 31 bits | down ]
//! ```
//!
//! Every event treats its two cells alike, so a cell and "right or down" cover all pairs evenly.
//! The cell is the high half of place × cells. Pairs whose low half falls below 2³² mod cells are
//! dropped, which makes the cell exactly uniform (Lemire's method). The cell's column is the high
//! half of (place × height mod 2³²) × width, so one comparison finds the last column, with no
//! division. A dropped pair becomes one cell twice, which no event changes.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{prelude::*, u32x16};

use crate::grid::Size;
use crate::random::{Generator, WideGenerator, poisson, wide_product};

/// Pairs drawn at once.
pub(super) const GROUP: usize = 16;
/// Groups that are drawn and not yet visited, at most.
const RING: usize = 4;
/// Cells that take more room than this come from far enough away to need the whole ring's time.
/// Nearer ones are fetched one group ahead, or they would be pushed out again before their events.
const NEAR_BYTES: usize = 8 << 20;

/// Pairs in the order of their events.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Group {
    /// A cell, as row × width + column.
    pub(super) first: [u32; GROUP],
    /// Its neighbour to the right or below, which is the less exactly when the pair wraps round.
    pub(super) second: [u32; GROUP],
    /// What the engine made of the chance and the direction.
    pub(super) action: [u32; GROUP],
}

/// Drawn cells, each with its neighbours on the torus.
pub(super) struct Square<S: Simd> {
    pub(super) cell: u32x16<S>,
    pub(super) right: u32x16<S>,
    pub(super) below: u32x16<S>,
}

/// An engine's way to turn each chance and direction into what its inner loop needs.
pub(super) trait Actions {
    #[inline(always)]
    fn pair<S: Simd>(&self, square: Square<S>, _chance: u32x16<S>, down: u32x16<S>) -> [u32x16<S>; 2] {
        [square.cell, down.simd_eq(0).select(square.right, square.below)]
    }

    fn choose<S: Simd>(&self, chance: u32x16<S>, down: u32x16<S>) -> u32x16<S>;
}

#[derive(Clone)]
pub(super) struct Pairs {
    generator: WideGenerator,
    size: Size,
    cells: u32,
    fair_from: u32,
    last_column_from: u32,
}

impl Pairs {
    pub(super) fn new(size: Size, parent: &mut Generator) -> Self {
        Self::drawn_by(WideGenerator::new(parent), size)
    }

    pub(super) fn read(size: Size, file: &mut impl Read) -> io::Result<Self> {
        let generator = WideGenerator::deserialize_reader(file)?;
        // It would draw nothing but zeros, which are never fair, and so a turn would never end.
        if borsh::to_vec(&generator)?.iter().all(|&byte| byte == 0) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "the generator has no state"));
        }
        Ok(Self::drawn_by(generator, size))
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.generator.serialize(out)
    }

    fn drawn_by(generator: WideGenerator, size: Size) -> Self {
        let width = u64::from(size.width);
        Self {
            generator,
            size,
            cells: size.area() as u32,
            fair_from: ((1 << 32) % size.area()) as u32,
            last_column_from: ((width - 1) << 32).div_ceil(width) as u32,
        }
    }

    /// Draws `steps` pairs, or stops soon after `budget` of them, and returns how many it drew.
    /// `visit` gets each group in turn, with a later one whose cells it may fetch.
    ///
    /// Drawing is vector work and visiting is mostly not, so a CPU does the two at once. Spare bits
    /// are thrown away: between turns the generator is all the state there is.
    #[inline(always)]
    pub(super) fn for_each<S: Simd>(
        &mut self,
        simd: S,
        actions: &impl Actions,
        (steps, budget): (u64, u64),
        bytes_of_cells: usize,
        mut visit: impl FnMut(&Group, &Group),
    ) -> u64 {
        let groups_ahead = if bytes_of_cells <= NEAR_BYTES { 1 } else { RING - 1 };
        let mut pairs = self.clone();
        let mut ring = [Group::default(); RING];
        let mut drawn = 0;
        let mut filled = 0;
        let mut visited = 0;
        loop {
            if drawn < steps.min(budget) {
                drawn += pairs.draw(simd, actions, steps - drawn, &mut ring[filled % RING]);
                filled += 1;
                if filled <= groups_ahead {
                    continue;
                }
            } else if visited == filled {
                *self = pairs;
                return drawn;
            }
            visit(&ring[visited % RING], &ring[(filled - 1) % RING]);
            visited += 1;
        }
    }

    /// Fills `group`, and returns how many of its pairs count: `wanted` at most.
    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, actions: &impl Actions, wanted: u64, group: &mut Group) -> u64 {
        let Self { size: Size { width, height }, cells, fair_from, last_column_from, .. } = *self;
        let place = self.generator.halves(simd);
        let rest = self.generator.halves(simd);
        let (cell, fraction) = wide_product(place, cells);
        let right = cell + 1;
        let right = (place * height).simd_ge(last_column_from).select(right - width, right);
        // Above the last row the subtraction wraps to a huge number, and loses.
        let below = (cell + width).min(cell + width - cells);
        let chance = rest >> 1;
        let down = rest & 1;
        let [first, second] = actions.pair(Square { cell, right, below }, chance, down);
        *group = Group { first: *first, second: *second, action: *actions.choose(chance, down) };

        let unfair = fraction.simd_lt(fair_from);
        if wanted >= GROUP as u64 && !unfair.any_true() {
            return GROUP as u64;
        }
        std::hint::cold_path();
        let places = u32x16::simd_from(simd, std::array::from_fn(|index| index as u32));
        let dropped = unfair | places.simd_ge(wanted.min(GROUP as u64) as u32);
        group.second = *dropped.select(first, second);
        GROUP as u64 - u64::from(dropped.to_bitmask().count_ones())
    }
}

/// Draws the number of steps in a turn of `mean_events`.
///
/// Three Poisson counts, shuffled, have the law of one Poisson count of the summed mean whose
/// events each draw their own kind. A step of several events rounds that count at random.
pub(super) fn steps_in_a_turn(mean_events: f64, events_a_step: u64, generator: &mut Generator) -> u64 {
    let events = poisson(generator, mean_events);
    (events + generator.below(events_a_step)) / events_a_step
}

#[cfg(test)]
mod tests;
