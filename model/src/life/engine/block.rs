//! Several generations of 64 × 64 cells, for both engines of an open world.
//!
//! A row is one word, and vector `i` holds rows `i`, `16 + i`, `32 + i` and `48 + i`. So the rows above and
//! below are the same lanes of the vectors before and after, and left and right are a shift away. The
//! block has no neighbours: each generation spoils one more cell along each of its sides.

use fearless_simd::{prelude::*, u64x4};

use super::circuit::{BATCH, Circuit};
use super::compiled::Compiled;
use super::kernel::{Conway, LANES, Sum, Transition, add, total};
use crate::life::rule::Rule;
use crate::time::Turn;

pub(in crate::life) const VECTORS: usize = 16;

pub(in crate::life) type Block = [[u64; LANES]; VECTORS];

/// A block that is being worked on.
pub(in crate::life) type Vectors<S> = [u64x4<S>; VECTORS];

pub(in crate::life) const EMPTY_BLOCK: Block = [[0; LANES]; VECTORS];

#[inline(always)]
pub(in crate::life) fn row(block: &Block, y: usize) -> u64 {
    block[y % VECTORS][y / VECTORS]
}

#[inline(always)]
pub(in crate::life) fn row_mut(block: &mut Block, y: usize) -> &mut u64 {
    &mut block[y % VECTORS][y / VECTORS]
}

/// The rules that an open world runs from its even and from its odd generations.
#[derive(Clone)]
pub(in crate::life) struct Stepper {
    rules: [Compiled; 2],
    alternates: bool,
}

impl Stepper {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        Self { rules: rule.on_empty_background().map(Compiled::new), alternates: rule.strobes() }
    }

    /// Whether the two rules differ.
    pub(in crate::life) fn alternates(&self) -> bool {
        self.alternates
    }

    /// About the nanoseconds that a block takes for one generation.
    pub(in crate::life) fn cost(&self) -> u64 {
        25 * (self.rules[0].cost() + self.rules[1].cost())
    }

    pub(super) fn is_conway(&self) -> bool {
        matches!(self.rules, [Compiled::Conway, Compiled::Conway])
    }

    /// Runs `cells`, which are at generation `from`, for so many `generations`.
    #[inline(always)]
    pub(in crate::life) fn run<S: Simd>(
        &mut self,
        simd: S,
        cells: &mut Vectors<S>,
        from: Turn,
        generations: u64,
    ) {
        for generation in 0..generations {
            match &mut self.rules[((from.0 ^ generation) % 2) as usize] {
                Compiled::Conway => step(simd, &Conway, cells),
                Compiled::Totalistic(table) => step(simd, table, cells),
                Compiled::Isotropic(circuit) => step_circuit(simd, circuit, cells),
            }
        }
    }
}

/// The rows above those of the first vector, and the rows below those of the last.
#[inline(always)]
fn beyond<S: Simd>(simd: S, cells: &Vectors<S>) -> [u64x4<S>; 2] {
    let last = cells[VECTORS - 1];
    [simd.slide_u64x4::<3>(last, last), simd.slide_u64x4::<1>(cells[0], cells[0])]
}

#[inline(always)]
pub(super) fn sum<S: Simd>(row: u64x4<S>) -> Sum<S> {
    add(row << 1, row, row >> 1)
}

#[inline(always)]
fn step<S: Simd>(simd: S, transition: &impl Transition, cells: &mut Vectors<S>) {
    let [top, bottom] = beyond(simd, cells);
    let mut kept = [sum(top), sum(cells[0])];
    // As a loop this is not unrolled, and takes a quarter more instructions.
    kept = step_pair::<S, 0>(transition, cells, kept, cells[2]);
    kept = step_pair::<S, 2>(transition, cells, kept, cells[4]);
    kept = step_pair::<S, 4>(transition, cells, kept, cells[6]);
    kept = step_pair::<S, 6>(transition, cells, kept, cells[8]);
    kept = step_pair::<S, 8>(transition, cells, kept, cells[10]);
    kept = step_pair::<S, 10>(transition, cells, kept, cells[12]);
    kept = step_pair::<S, 12>(transition, cells, kept, cells[14]);
    step_pair::<S, 14>(transition, cells, kept, bottom);
}

/// Steps vector `AT` and the next, given the sums of the one above them and of the first, and the cells
/// `below` them. Returns those sums for the next pair.
#[inline(always)]
fn step_pair<S: Simd, const AT: usize>(
    transition: &impl Transition,
    cells: &mut Vectors<S>,
    [above, first]: [Sum<S>; 2],
    below: u64x4<S>,
) -> [Sum<S>; 2] {
    let second = sum(cells[AT + 1]);
    let both = total(first, second);
    cells[AT] = transition.next(cells[AT], both, above);
    let below = sum(below);
    cells[AT + 1] = transition.next(cells[AT + 1], both, below);
    [second, below]
}

#[inline(always)]
fn step_circuit<S: Simd>(simd: S, circuit: &mut Circuit, cells: &mut Vectors<S>) {
    let [top, bottom] = beyond(simd, cells);
    let mut old = [*top; VECTORS + 2];
    for (old, cells) in old[1..].iter_mut().zip(&*cells) {
        *old = **cells;
    }
    old[VECTORS + 1] = *bottom;
    for (vectors, start) in cells.chunks_mut(BATCH / LANES).zip((0..).step_by(BATCH)) {
        let mut nine = [[0; BATCH]; 9];
        for (line, [west, middle, east]) in nine.as_chunks_mut().0.iter_mut().enumerate() {
            middle.copy_from_slice(&old.as_flattened()[start + line * LANES..][..BATCH]);
            for word in 0..BATCH {
                west[word] = middle[word] << 1;
                east[word] = middle[word] >> 1;
            }
        }
        for (vector, &words) in vectors.iter_mut().zip(circuit.next(&nine).as_chunks().0) {
            *vector = u64x4::simd_from(simd, words);
        }
    }
}
