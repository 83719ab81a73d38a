//! The search for the nearest item.

use fearless_simd::{Simd, prelude::*};

use super::{Bucket, Index, Point, Square};
use crate::memory::prefetch;
use crate::vehicles::point::lesser;

/// A wide search starts at the level at which it spans at most this many squares each way.
const WIDEST_START: usize = 4;

/// An item, and the square of its distance.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::vehicles) struct Nearest {
    pub(in crate::vehicles) squared: f32,
    pub(in crate::vehicles) place: Point,
}

impl Index {
    /// Starts to load what [`Index::nearest`] will read first.
    #[inline(always)]
    pub(in crate::vehicles) fn prefetch<S: Simd>(&self, simd: S, place: Point) {
        for number in self.numbers_of(self.layout.block_of(place)) {
            prefetch(simd, &self.buckets.cells, number as u32);
        }
    }

    #[inline(always)]
    fn numbers_of(&self, block: [usize; 2]) -> [usize; 4] {
        let (first, columns) = (self.layout.number(0, block), self.layout.columns(0));
        [first, first + 1, first + columns, first + columns + 1]
    }

    /// The item nearest to `place`, if the square of its distance is under `reach`. Otherwise the
    /// answer's is not either, and its place is finite but means nothing.
    #[inline(always)]
    pub(in crate::vehicles) fn nearest<S: Simd>(&self, simd: S, place: Point, reach: f32) -> Nearest {
        let (block, cells) = (self.layout.block_of(place), &*self.buckets.cells);
        let numbers = self.numbers_of(block);
        let [a, b, c, d] = [&cells[numbers[0]], &cells[numbers[1]], &cells[numbers[2]], &cells[numbers[3]]];
        let gaps = [a.gaps(simd, place), b.gaps(simd, place), c.gaps(simd, place), d.gaps(simd, place)];
        let squared = gaps[0].min(gaps[1]).min(gaps[2].min(gaps[3])).reduce_min();
        let slots = gaps[0].simd_eq(squared).to_bitmask()
            | gaps[1].simd_eq(squared).to_bitmask() << 8
            | gaps[2].simd_eq(squared).to_bitmask() << 16
            | gaps[3].simd_eq(squared).to_bitmask() << 24;
        let slot = slots.trailing_zeros() as usize;
        let nearest = Nearest { squared, place: [a, b, c, d][slot / 8 % 4].place(slot % 8) };

        let bound = lesser(squared, reach);
        let is_tied = !slots.is_power_of_two() & (squared < reach);
        let has_quarters = a.has_quarters() | b.has_quarters() | c.has_quarters() | d.has_quarters();
        if is_tied | has_quarters | (bound >= self.layout.clearance(block, place)) {
            let best = Nearest { squared: bound, ..nearest };
            return Search { simd, index: self, place, filed: self.layout.onto_grid(place), best }.run();
        }
        nearest
    }
}

/// A descent through every square that could hold something as near as the best so far.
struct Search<'a, S> {
    simd: S,
    index: &'a Index,
    place: Point,
    filed: Point,
    best: Nearest,
}

impl<S: Simd> Search<'_, S> {
    #[inline(always)]
    fn run(mut self) -> Nearest {
        let layout = &self.index.layout;
        // The margin is for the rounding of the root and of the corners.
        let radius = Point::both(self.best.squared.sqrt() * 1.001 + 0.1);
        let first = layout.cell_of(layout.onto_grid(self.filed - radius));
        let last = layout.cell_of(layout.onto_grid(self.filed + radius));
        let mut level = 0;
        while (0..2).any(|axis| (last[axis] >> level) - (first[axis] >> level) >= WIDEST_START) {
            level += 1;
        }
        for row in first[1] >> level..(last[1] >> level) + 1 {
            for column in first[0] >> level..(last[0] >> level) + 1 {
                self.visit(level, [column, row]);
            }
        }
        self.best
    }

    #[inline(always)]
    fn visit(&mut self, level: usize, at: [usize; 2]) {
        let square = self.index.layout.square(level, at);
        if level == 0 {
            self.scan(self.index.layout.number(0, at), square);
        } else if square.gap(self.filed) <= self.best.squared && !self.index.holds_none(level, at) {
            self.descend(level - 1, at, square);
        }
    }

    /// Visits the four squares of `level` that make up the one `at` the level above.
    fn descend(&mut self, level: usize, [column, row]: [usize; 2], square: Square) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for which in self.nearest_first(square) {
                    let at = [2 * column + (which & 1), 2 * row + (which >> 1)];
                    if self.index.layout.has(level, at) {
                        self.visit(level, at);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn scan(&mut self, number: usize, square: Square) {
        if square.gap(self.filed) > self.best.squared {
            return;
        }
        let bucket = self.index.buckets.get(number);
        self.consider(bucket);
        if let Some(first) = bucket.quarters() {
            self.scan_quarters(first, square);
        }
    }

    fn scan_quarters(&mut self, first: usize, square: Square) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for which in self.nearest_first(square) {
                    self.scan(first + which, square.quarter(which));
                }
            },
        );
    }

    #[inline(always)]
    fn nearest_first(&self, square: Square) -> [usize; 4] {
        let nearest = square.quarter_of(self.filed);
        [nearest, nearest ^ 1, nearest ^ 2, nearest ^ 3]
    }

    #[inline(always)]
    fn consider(&mut self, bucket: &Bucket) {
        let gaps = bucket.gaps(self.simd, self.place);
        let mut slots = gaps.simd_le(self.best.squared).to_bitmask();
        while slots != 0 {
            let slot = slots.trailing_zeros() as usize % 8;
            let found = Nearest { squared: gaps.as_array()[slot], place: bucket.place(slot) };
            if found < self.best {
                self.best = found;
            }
            slots &= slots - 1;
        }
    }
}
