//! One bit of each of 256 positions.

use fearless_simd::{prelude::*, u64x4};

pub(super) const LANES: usize = 256;

/// Lane `i` is bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Lanes(pub(super) [u64; 4]);

impl Lanes {
    /// The lanes below `count`.
    #[inline(always)]
    pub(super) fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> u64x4<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, lanes: u64x4<S>) {
        self.0 = *lanes;
    }
}

#[inline(always)]
pub(super) fn none<S: Simd>(simd: S, lanes: u64x4<S>) -> bool {
    lanes.simd_eq(u64x4::splat(simd, 0)).all_true()
}

/// Transposes four squares of 64 × 64 bits, one in each word.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, rows: &mut [Lanes; 64]) {
    for first in 0..8 {
        swap_corners::<S, 8>(simd, rows, first);
    }
    for first in 0..8 {
        swap_corners::<S, 1>(simd, rows, 8 * first);
    }
}

/// Three of a transposition's six rounds, on eight rows that are `GAP` apart.
#[inline(always)]
fn swap_corners<S: Simd, const GAP: usize>(simd: S, rows: &mut [Lanes; 64], first: usize) {
    let mut eight = [u64x4::splat(simd, 0); 8];
    for (at, row) in eight.iter_mut().enumerate() {
        *row = rows[first + GAP * at].get(simd);
    }
    for (apart, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let shift = (GAP * apart) as u32;
        for upper in uppers {
            let differ = ((eight[upper] >> shift) ^ eight[upper + apart]) & (u64::MAX / ((1 << shift) + 1));
            eight[upper] ^= differ << shift;
            eight[upper + apart] ^= differ;
        }
    }
    for (at, row) in eight.into_iter().enumerate() {
        rows[first + GAP * at].set(row);
    }
}
