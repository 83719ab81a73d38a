//! Random pairs of neighbours on a torus, a block at a time.
//!
//! Each pair takes one 64-bit word:
//!
//! ```text
//!  63            33   32   31               0
//! [ chance, 31 bits | down | place, 32 bits  ]
//! ```
//!
//! Every event treats its two cells alike, so a cell and "right or down" cover all pairs evenly.
//! The cell is the high half of place × cells. Words whose low half falls below 2³² mod cells are
//! dropped, which makes the cell exactly uniform (Lemire's method). The cell's column is the high
//! half of (place × height mod 2³²) × width, so one comparison finds the last column, with no
//! division.

use fearless_simd::{prelude::*, u32x16};

use crate::Size;
use crate::random::{Generator, WideGenerator};

/// The most pairs in a block. With their cells they stay in the first-level cache.
pub(super) const BLOCK: usize = 512;
/// Pairs drawn at once.
pub(super) const GROUP: usize = 16;
/// How many pairs ahead an engine asks for cells.
pub(super) const LOOKAHEAD: usize = 32;

/// Pairs in the order of their events. The arrays run on past the block, so that looking ahead
/// needs no check.
#[repr(align(64))]
pub(super) struct Block {
    /// The cell to the left or above, as row × width + column.
    pub(super) first: [u32; BLOCK + LOOKAHEAD],
    /// Its neighbour. It is less than `first` exactly when the pair wraps round the torus.
    pub(super) second: [u32; BLOCK + LOOKAHEAD],
    /// What the engine made of the chance and the direction.
    pub(super) action: [u32; BLOCK + LOOKAHEAD],
}

impl Block {
    pub(super) const EMPTY: Self = Self {
        first: [0; BLOCK + LOOKAHEAD],
        second: [0; BLOCK + LOOKAHEAD],
        action: [0; BLOCK + LOOKAHEAD],
    };
}

/// An engine's way to turn the top half of each word into what its inner loop needs.
pub(super) trait Actions {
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
        let width = u64::from(size.width);
        Self {
            generator: WideGenerator::new(parent),
            size,
            cells: size.area() as u32,
            fair_from: ((1 << 32) % size.area()) as u32,
            last_column_from: ((width - 1) << 32).div_ceil(width) as u32,
        }
    }

    /// Fills `block` with at most `wanted` pairs, and returns how many. Spare words are thrown
    /// away, so between turns the generator is all the state there is.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        actions: &impl Actions,
        wanted: u64,
        block: &mut Block,
    ) -> usize {
        let wanted = wanted.min(BLOCK as u64) as usize;
        let Self { size: Size { width, height }, cells, fair_from, last_column_from, .. } = *self;
        let mut generator = self.generator.clone();
        let mut filled = 0;
        for _ in 0..wanted.div_ceil(GROUP) {
            let (early, late) = (generator.words(simd), generator.words(simd));
            let (place, rest) = (early.narrow(late), (early >> 32).narrow(late >> 32));
            let early = (early & u64::from(u32::MAX)) * u64::from(cells);
            let late = (late & u64::from(u32::MAX)) * u64::from(cells);
            let first = (early >> 32).narrow(late >> 32);

            let right = first + 1;
            let right = (place * height).simd_ge(last_column_from).select(right - width, right);
            // Above the last row the subtraction wraps to a huge number, and loses.
            let below = (first + width).min(first + width - cells);
            let down = rest & 1;
            let second = down.simd_eq(0).select(right, below);

            first.store_slice(&mut block.first[filled..][..GROUP]);
            second.store_slice(&mut block.second[filled..][..GROUP]);
            actions.choose(rest >> 1, down).store_slice(&mut block.action[filled..][..GROUP]);
            let unfair = (place * cells).simd_lt(fair_from);
            filled += if unfair.any_true() { drop_pairs(block, filled, unfair.to_bitmask()) } else { GROUP };
        }
        self.generator = generator;
        filled.min(wanted)
    }
}

/// Closes up the group at `start` over the pairs marked in `dropped`. Returns how many are left.
#[inline(always)]
fn drop_pairs(block: &mut Block, start: usize, dropped: u64) -> usize {
    let mut to = start;
    for offset in 0..GROUP {
        block.first[to] = block.first[start + offset];
        block.second[to] = block.second[start + offset];
        block.action[to] = block.action[start + offset];
        to += usize::from(dropped >> offset & 1 == 0);
    }
    to - start
}

#[cfg(test)]
pub(super) mod tests;
