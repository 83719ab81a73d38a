//! A shortcut for a block of Conway's Life that is almost empty, such as one that a glider crosses.
//!
//! If the living lie within four vectors, only the *band* of eight vectors round them is stepped, and that fits
//! the registers. It is exact as long as the band's first and last vector are empty before each generation.

use fearless_simd::{mask64x4, prelude::*, u64x4};

use super::block::{Stepper, VECTORS, Vectors, sum};
use super::kernel::{Conway, Sum, Transition, total};
use crate::time::Turn;

const BAND: usize = 8;

/// As [`Stepper::run`], for a block that may well be almost empty.
#[inline(always)]
pub(in crate::life) fn run_sparse<S: Simd>(
    simd: S,
    stepper: &mut Stepper,
    cells: &mut Vectors<S>,
    from: Turn,
    generations: u64,
) {
    if !(stepper.is_conway() && run_band(simd, cells, generations)) {
        stepper.run(simd, cells, from, generations);
    }
}

/// Runs `cells` for so many `generations` if their band can, and tells whether it has.
#[inline(always)]
fn run_band<S: Simd>(simd: S, cells: &mut Vectors<S>, generations: u64) -> bool {
    let Some(start) = start_of_band(cells) else { return false };
    let dead = u64x4::splat(simd, 0);
    let mut band = [dead; BAND];
    for at in 2..BAND - 2 {
        let rows = cells[(start + at) % VECTORS];
        band[at] = has_wrapped(simd, start + at).select(simd.slide_u64x4::<1>(rows, rows), rows);
    }

    let mut borders = dead;
    for _ in 0..generations {
        borders |= band[0] | band[BAND - 1];
        step(simd, &mut band);
    }
    if !is_empty(borders) {
        return false;
    }

    for (at, rows) in band.into_iter().enumerate() {
        cells[(start + at) % VECTORS] =
            has_wrapped(simd, start + at).select(simd.slide_u64x4::<3>(rows, rows), rows);
    }
    true
}

/// Past a block's last vector the first ones follow, one lane on.
#[inline(always)]
fn has_wrapped<S: Simd>(simd: S, vector: usize) -> mask64x4<S> {
    mask64x4::splat(simd, vector >= VECTORS)
}

#[inline(always)]
fn is_empty<S: Simd>(cells: u64x4<S>) -> bool {
    cells.simd_eq(0).all_true()
}

/// The first vector of a band that has all the living in its middle four, if there is one.
#[inline(always)]
fn start_of_band<S: Simd>(cells: &Vectors<S>) -> Option<usize> {
    // A bit for each pair of vectors. The last pair is next to the first.
    let mut occupied = 0u8;
    for pair in 0..VECTORS / 2 {
        occupied |= u8::from(!is_empty(cells[2 * pair] | cells[2 * pair + 1])) << pair;
    }
    let first = if occupied == 0b1000_0001 { 7 } else { occupied.trailing_zeros() };
    (occupied.rotate_right(first) <= 0b11).then_some((2 * first as usize + VECTORS - 2) % VECTORS)
}

/// Its first and last vector are taken for empty.
#[inline(always)]
fn step<S: Simd>(simd: S, band: &mut [u64x4<S>; BAND]) {
    let dead = u64x4::splat(simd, 0);
    band[0] = dead;
    band[BAND - 1] = dead;
    let mut sums: [Sum<S>; BAND + 2] = [[dead; 2]; BAND + 2];
    for at in 0..BAND {
        sums[at + 1] = sum(band[at]);
    }
    for pair in 0..BAND / 2 {
        let at = 2 * pair;
        let both = total(sums[at + 1], sums[at + 2]);
        band[at] = Conway.next(band[at], both, sums[at]);
        band[at + 1] = Conway.next(band[at + 1], both, sums[at + 3]);
    }
}
