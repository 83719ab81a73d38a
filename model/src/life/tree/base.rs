//! Where HashLife's recursion ends: four leaves as one block, whose centre is right for 16 generations.

use fearless_simd::{prelude::*, u64x4};

use super::store::{LEAF_SIDE, Leaf};
use crate::life::engine::block::{Stepper, VECTORS, Vectors};
use crate::life::layers::{self, AGE_LAYERS};
use crate::time::Turn;

pub(super) const MOST_GENERATIONS: u64 = HALF as u64;
const HALF: usize = LEAF_SIDE / 2;

#[inline(always)]
fn gather<S: Simd>(simd: S, [north_west, north_east, south_west, south_east]: [&Leaf; 4]) -> Vectors<S> {
    let row = |west: &Leaf, east: &Leaf, y: usize| u64::from(west[y]) | u64::from(east[y]) << LEAF_SIDE;
    let mut cells = [u64x4::splat(simd, 0); VECTORS];
    for (y, cells) in cells.iter_mut().enumerate() {
        let rows = [
            row(north_west, north_east, y),
            row(north_west, north_east, HALF + y),
            row(south_west, south_east, y),
            row(south_west, south_east, HALF + y),
        ];
        *cells = u64x4::simd_from(simd, rows);
    }
    cells
}

#[inline(always)]
fn centre<S: Simd>(cells: &Vectors<S>) -> Leaf {
    let mut leaf = [0; LEAF_SIDE];
    for (y, cells) in cells.iter().enumerate() {
        leaf[y] = (cells[1] >> HALF) as u32;
        leaf[HALF + y] = (cells[2] >> HALF) as u32;
    }
    leaf
}

/// The leaf in the middle of these four, so many `generations` after generation `from`.
#[inline(always)]
pub(super) fn run<S: Simd>(
    simd: S,
    stepper: &mut Stepper,
    leaves: [&Leaf; 4],
    from: Turn,
    generations: u64,
) -> Leaf {
    let mut cells = gather(simd, leaves);
    stepper.run(simd, &mut cells, from, generations);
    centre(&cells)
}

/// As [`run`], and it brings the `ages` of that leaf up to date.
#[inline(always)]
pub(super) fn run_with_ages<S: Simd>(
    simd: S,
    stepper: &mut Stepper,
    (leaves, ages): ([&Leaf; 4], &mut [Leaf; AGE_LAYERS]),
    from: Turn,
    generations: u64,
) -> Leaf {
    let mut cells = gather(simd, leaves);
    let mut before = centre(&cells);
    for generation in 0..generations {
        stepper.run(simd, &mut cells, Turn(from.0 + generation), 1);
        let after = centre(&cells);
        let [old, prime, one, two, four] = ages;
        for y in 0..LEAF_SIDE {
            let was = [old[y], prime[y], one[y], two[y], four[y]];
            [old[y], prime[y], one[y], two[y], four[y]] = layers::older(was, before[y] & after[y]);
        }
        before = after;
    }
    before
}
