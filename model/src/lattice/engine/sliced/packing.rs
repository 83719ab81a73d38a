//! Moves cells between a block and vectors. A vector holds one plane of the cells of several steps: of eight
//! steps from a narrow block, and of two from a wide one.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{prelude::*, u32x8, u32x16, u64x2, u64x4, u64x8};

use super::lanes::WIDE;

/// The words in a vector.
pub(super) const VECTOR: usize = 8;
/// The most planes that a cell has.
pub(super) const MOST_PLANES: usize = 4;

/// Some cells, plane by plane. Those beyond the planes of a cell are 0.
pub(super) type Gathered<S> = [u64x8<S>; MOST_PLANES];

/// A cell as a block stores it. Where a method takes `places` or `chances`, it uses one for each step of a vector.
pub(super) trait Cell: Pod {
    /// The words of one plane.
    const WIDTH: usize;
    /// The steps in a vector.
    const STEPS: usize = VECTOR / Self::WIDTH;

    fn gather<S: Simd>(simd: S, cells: &[Self], places: &[u32]) -> Gathered<S>;

    fn scatter<S: Simd>(planes: Gathered<S>, cells: &mut [Self], places: &[u32]);

    /// Gives each word the chance of its step.
    fn spread<S: Simd>(simd: S, chances: &[u32]) -> u64x8<S>;

    /// Spreads the chances of sixteen steps, in as many vectors as they fill. Only the low half of each word counts.
    #[inline(always)]
    fn spread_all<S: Simd>(simd: S, chances: &[u32; 16]) -> [u64x8<S>; 2 * WIDE] {
        let mut vectors = [u32x16::simd_from(simd, *chances); 2 * WIDE];
        // Each round doubles every number.
        for round in 0..(2 * Self::WIDTH).ilog2() {
            for vector in (0..1 << round).rev() {
                (vectors[2 * vector], vectors[2 * vector + 1]) = vectors[vector].interleave(vectors[vector]);
            }
        }
        let mut words = [u64x8::splat(simd, 0); 2 * WIDE];
        for (words, vector) in words.iter_mut().zip(vectors) {
            *words = vector.bitcast();
        }
        words
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Wide<const PLANES: usize>([[u64; WIDE]; PLANES]);

impl<const PLANES: usize> Cell for Wide<PLANES> {
    const WIDTH: usize = WIDE;

    #[inline(always)]
    fn gather<S: Simd>(simd: S, cells: &[Self], places: &[u32]) -> Gathered<S> {
        let one = &cells[places[0] as usize].0;
        let other = &cells[places[1] as usize].0;
        let mut planes = [u64x8::splat(simd, 0); MOST_PLANES];
        for plane in 0..PLANES {
            planes[plane] = u64x4::simd_from(simd, one[plane]).combine(u64x4::simd_from(simd, other[plane]));
        }
        planes
    }

    #[inline(always)]
    fn scatter<S: Simd>(planes: Gathered<S>, cells: &mut [Self], places: &[u32]) {
        for (stored, plane) in cells[places[0] as usize].0.iter_mut().zip(planes) {
            *stored = *plane.split().0;
        }
        for (stored, plane) in cells[places[1] as usize].0.iter_mut().zip(planes) {
            *stored = *plane.split().1;
        }
    }

    #[inline(always)]
    fn spread<S: Simd>(simd: S, chances: &[u32]) -> u64x8<S> {
        u64x4::splat(simd, chances[0].into()).combine(u64x4::splat(simd, chances[1].into()))
    }
}

/// `PLANES` is 1, 2 or 4.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Narrow<const PLANES: usize>(pub(super) [u64; PLANES]);

impl<const PLANES: usize> Narrow<PLANES> {
    /// The cells that fill half a vector, one after another.
    #[inline(always)]
    fn load_half<S: Simd>(simd: S, cells: &[Self], places: &[u32]) -> u64x4<S> {
        let cell = |step: usize| &cells[places[step] as usize].0[..];
        match PLANES {
            1 => u64x4::simd_from(simd, [cell(0)[0], cell(1)[0], cell(2)[0], cell(3)[0]]),
            2 => u64x2::from_slice(simd, cell(0)).combine(u64x2::from_slice(simd, cell(1))),
            _ => u64x4::from_slice(simd, cell(0)),
        }
    }
}

impl<const PLANES: usize> Cell for Narrow<PLANES> {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn gather<S: Simd>(simd: S, cells: &[Self], places: &[u32]) -> Gathered<S> {
        let cells_a_half = VECTOR / 2 / PLANES;
        let mut rows = [u64x8::splat(simd, 0); MOST_PLANES];
        for (row, loaded) in rows[..PLANES].iter_mut().enumerate() {
            let low = Self::load_half(simd, cells, &places[2 * row * cells_a_half..]);
            *loaded = low.combine(Self::load_half(simd, cells, &places[(2 * row + 1) * cells_a_half..]));
        }
        // Each round parts the even words from the odd ones.
        for _ in 0..PLANES.ilog2() {
            let before = rows;
            for pair in 0..PLANES / 2 {
                (rows[pair], rows[PLANES / 2 + pair]) = before[2 * pair].deinterleave(before[2 * pair + 1]);
            }
        }
        rows
    }

    #[inline(always)]
    fn scatter<S: Simd>(mut rows: Gathered<S>, cells: &mut [Self], places: &[u32]) {
        for _ in 0..PLANES.ilog2() {
            let before = rows;
            for pair in 0..PLANES / 2 {
                (rows[2 * pair], rows[2 * pair + 1]) = before[pair].interleave(before[PLANES / 2 + pair]);
            }
        }
        for step in 0..VECTOR {
            let first_word = step * PLANES;
            let words = &rows[first_word / VECTOR].as_slice()[first_word % VECTOR..][..PLANES];
            cells[places[step] as usize].0.copy_from_slice(words);
        }
    }

    #[inline(always)]
    fn spread<S: Simd>(simd: S, chances: &[u32]) -> u64x8<S> {
        let (low, high) = u32x8::from_slice(simd, &chances[..VECTOR]).widen();
        low.combine(high)
    }
}
