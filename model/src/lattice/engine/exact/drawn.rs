//! Steps that have been drawn for the [varying](super::varying) method, and wait to be taken.
//!
//! Drawing is vector work with no branch. Taking has a branch that is often missed, and the less there is to do before
//! it, the less that costs. So many steps are drawn first.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::memo::CHANCES;
use crate::grid::Size;
use crate::lattice::space::steps::{CHANCE_BITS, GROUP, StepSource, mark};
use crate::lattice::space::{BEYOND, Neighbours};
use crate::random::WideGenerator;

pub(super) const MOST_DRAWN: usize = 512;

pub(super) struct Drawn {
    pub(super) len: usize,
    pub(super) cells: [u32; MOST_DRAWN],
    /// The picked neighbours.
    pub(super) others: [u32; MOST_DRAWN],
    /// From 1 to [`CHANCES`], and 0 for a void step.
    pub(super) chances: [u32; MOST_DRAWN],
    /// On a square these are 0 unless they have been [picked](Drawn::pick_directions). On a network they are 1 for a
    /// step along a link, and otherwise 0.
    pub(super) directions: [u32; MOST_DRAWN],
    /// Random bits that nothing else has used.
    spare_bits: [u32; MOST_DRAWN],
}

impl Default for Drawn {
    fn default() -> Self {
        let [cells, others, chances, spare_bits] = [[0; MOST_DRAWN]; 4];
        Self { len: 0, cells, others, chances, directions: [0; MOST_DRAWN], spare_bits }
    }
}

impl Drawn {
    /// Replaces its steps with the next so many `steps` of `source`.
    pub(super) fn draw(&mut self, vectors: Level, source: &mut StepSource, steps: usize) {
        self.len = steps;
        dispatch!(vectors, simd => self.draw_with(simd, source));
    }

    #[inline(always)]
    fn draw_with<S: Simd>(&mut self, simd: S, source: &mut StepSource) {
        let (mut drawing, is_directed) = (source.drawer(), source.draws_all_directions());
        let [none, beyond] = [0, BEYOND].map(|number| u32x16::splat(simd, number));
        for group in 0..self.len.min(MOST_DRAWN).div_ceil(GROUP) {
            let steps = drawing.draw(simd, (self.len - group * GROUP) as u64);
            // On a square the source gives each pair from one side only. One bit says which of its cells picks the other.
            let is_forward = (steps.chance & u32::from(!is_directed)).simd_eq(0);
            if is_directed {
                self.directions.as_chunks_mut().0[group] =
                    *(steps.directions | (steps.marks >> mark::LINK.ilog2()));
            }
            let other = is_forward.select(steps.second, steps.first);
            let chance = (steps.chance >> (CHANCE_BITS - CHANCES.ilog2())) + 1;
            self.cells.as_chunks_mut().0[group] = *is_forward.select(steps.first, steps.second);
            self.others.as_chunks_mut().0[group] =
                *(steps.marks & !mark::LINK).simd_eq(0).select(other, beyond);
            self.chances.as_chunks_mut().0[group] =
                *(steps.marks & mark::VOID).simd_eq(0).select(chance, none);
            self.spare_bits.as_chunks_mut().0[group] = *(steps.chance >> 1);
        }
        source.set_generator(drawing.generator);
    }

    /// Replaces its steps with so many new `steps` in a tile of this `size`, each in one of so many `directions`. Their
    /// neighbours are yet to be [found](Drawn::find_others).
    pub(super) fn draw_in_tile(
        &mut self,
        vectors: Level,
        generator: &mut WideGenerator,
        steps: usize,
        size: Size,
        directions: usize,
    ) {
        self.len = steps;
        dispatch!(vectors, simd => {
            // A copy stays in registers.
            let mut drawing = generator.clone();
            for group in 0..steps.min(MOST_DRAWN).div_ceil(GROUP) {
                let place = drawing.halves(simd);
                self.cells.as_chunks_mut().0[group] = *(place & (size.area() as u32 - 1));
                self.directions.as_chunks_mut().0[group] = *((place >> 24) & (directions as u32 - 1));
                self.chances.as_chunks_mut().0[group] = *((drawing.halves(simd) >> (u32::BITS - CHANCES.ilog2())) + 1);
            }
            *generator = drawing;
        });
    }

    /// Finds the neighbour in each step's direction. That of a cell at a side is of no use.
    pub(super) fn find_others(&mut self, neighbours: &Neighbours) {
        let offsets = neighbours.inner_offsets();
        for (other, (&cell, &direction)) in
            self.others[..self.len].iter_mut().zip(self.cells.iter().zip(&self.directions))
        {
            *other = cell.wrapping_add(offsets[direction as usize % offsets.len()]);
        }
    }

    /// Lets each cell pick its neighbour anew, by a direction. The source does not tell which way its pairs lie.
    pub(super) fn pick_directions(&mut self, neighbours: &Neighbours) {
        for step in 0..self.len {
            let direction = self.spare_bits[step] as usize & (neighbours.directions - 1);
            self.directions[step] = direction as u32;
            self.others[step] = neighbours.towards(self.cells[step], direction);
        }
    }
}
