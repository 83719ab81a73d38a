//! Random steps, sixteen at a time. A step is a pair of neighbours, and a chance that decides what
//! the pair does.
//!
//! Each pair of neighbours is drawn from one side only, and a step stands for a pick by either of its
//! cells. So with steps at rate Λ for each cell, a reaction of rate r has probability r / 2Λ for each
//! of the two cells that may begin it.
//!
//! That needs each cell to be the second of a step as often as the first. Where it is not, on a map with an outside and on
//! a network whose degrees differ, only the first cell acts. Such a network also has steps along a link that is drawn
//! evenly. They serve the rates per link, and no others.
//!
//! The rest of this is about squares. [Other spaces](super::other_steps) draw their pairs in another way.
//!
//! ```text
//! [ place, 32 bits ]   [ chance, 30 bits | corner | down ]
//! ```
//!
//! The cell is the high half of place × cells. A step whose low half falls below 2³² mod cells is
//! void, which makes the cell exactly uniform (Lemire's method); a turn has that many more steps.
//! The cell's column is the high half of (place × height mod 2³²) × width, so one comparison finds
//! the last column.

use std::sync::Arc;

use fearless_simd::{prelude::*, u32x16};

pub(in crate::lattice) use super::step_kinds::{GROUP, Mix, mark};
use super::{Neighbours, Space, other_steps};
use crate::grid::Size;
use crate::random::{Generator, WideGenerator, poisson, wide_product};

pub(in crate::lattice) const CHANCE_BITS: u32 = 30;

/// Whether the steps that cross an edge of the lattice are marked so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lattice) enum Crossings {
    Marked,
    Unmarked,
}

/// Sixteen steps in vector registers. Cells are numbered row after row.
pub(in crate::lattice) struct Steps<S: Simd> {
    pub(in crate::lattice) first: u32x16<S>,
    pub(in crate::lattice) second: u32x16<S>,
    pub(in crate::lattice) chance: u32x16<S>,
    pub(in crate::lattice) marks: u32x16<S>,
    /// The way from the first cell to the second. Only a lattice that is no square tells it.
    pub(in crate::lattice) directions: u32x16<S>,
}

#[derive(Clone)]
pub(in crate::lattice) struct StepSource {
    generator: WideGenerator,
    numbers: Numbers,
    /// There are none on a square, and in a well-mixed world.
    neighbours: Option<Arc<Neighbours>>,
}

/// What drawing needs to know of a space.
#[derive(Clone, Copy)]
struct Numbers {
    size: Size,
    cells: u32,
    is_well_mixed: bool,
    has_corners: bool,
    crossings: Crossings,
    /// A place whose low half is below this is void.
    fair_from: u32,
    /// The bound below which the second cell of a well-mixed world is void.
    second_fair_from: u32,
    last_column_from: u32,
    /// So many steps in 2³² are along a link.
    mix: Mix,
}

/// A copy of a source that stays in registers while it draws.
pub(in crate::lattice) struct Drawer<'a> {
    pub(in crate::lattice) generator: WideGenerator,
    numbers: Numbers,
    neighbours: Option<&'a Neighbours>,
}

/// The share of the steps that are along a link, so that both kinds have room for the rates that they need for each cell.
/// A source draws exactly that share.
pub(in crate::lattice) fn link_share(of_cells: f64, of_links: f64) -> f64 {
    const PARTS: f64 = 65_536.0;
    let share = of_links / (of_cells + of_links);
    // The rates may change with the turn, so neither kind is left out.
    if share.is_nan() { 0.5 } else { libm::round(share * PARTS).clamp(1.0, PARTS - 1.0) / PARTS }
}

impl StepSource {
    pub(in crate::lattice) fn new(space: &Space, crossings: Crossings, parent: &mut Generator) -> Self {
        let width = u64::from(space.size.width);
        let cells = space.cells() as u64;
        let is_other = !space.is_square() && !space.is_well_mixed();
        let numbers = Numbers {
            size: space.size.layer(),
            cells: cells as u32,
            is_well_mixed: space.is_well_mixed(),
            has_corners: space.steps().len() > 4,
            crossings,
            fair_from: if is_other { 0 } else { ((1 << 32) % cells) as u32 },
            second_fair_from: if space.is_well_mixed() { ((1 << 32) % (cells - 1)) as u32 } else { 0 },
            last_column_from: ((width - 1) << 32).div_ceil(width) as u32,
            mix: Mix { link_share: 0.0, needs_picks: true, alternates: false },
        };
        let neighbours = is_other.then(|| Arc::new(Neighbours::new(space)));
        Self { generator: WideGenerator::new(parent), numbers, neighbours }
    }

    pub(in crate::lattice) fn set_mix(&mut self, mix: Mix) {
        self.numbers.mix = mix;
    }

    /// Its generator must be [set](StepSource::set_generator) to that of the drawer afterwards.
    #[inline(always)]
    pub(in crate::lattice) fn drawer(&self) -> Drawer<'_> {
        Drawer {
            generator: self.generator.clone(),
            numbers: self.numbers,
            neighbours: self.neighbours.as_deref(),
        }
    }

    /// A drawer for a caller that has told at compile time whether it [draws all directions](Self::draws_all_directions).
    /// A loop on a square then has no call in it, and keeps its vectors in registers.
    #[inline(always)]
    pub(in crate::lattice) fn drawer_for<const ALL_DIRECTIONS: bool>(&self) -> Drawer<'_> {
        Drawer { neighbours: self.neighbours.as_deref().filter(|_| ALL_DIRECTIONS), ..self.drawer() }
    }

    /// Whether it draws each pair from both sides, and tells its direction on a lattice.
    pub(in crate::lattice) fn draws_all_directions(&self) -> bool {
        self.neighbours.is_some()
    }

    /// All that changes as it draws.
    pub(in crate::lattice) fn generator(&self) -> &WideGenerator {
        &self.generator
    }

    pub(in crate::lattice) fn set_generator(&mut self, generator: WideGenerator) {
        self.generator = generator;
    }

    /// Draws the number of steps in a turn, so that those which are not void come at `rate` for each cell.
    pub(in crate::lattice) fn steps_in_a_turn(&self, rate: f64, generator: &mut Generator) -> u64 {
        let fair_share = |fair_from: u32| 1.0 - f64::from(fair_from) / (1u64 << 32) as f64;
        let fair = fair_share(self.numbers.fair_from) * fair_share(self.numbers.second_fair_from);
        poisson(generator, rate * f64::from(self.numbers.cells) / fair)
    }
}

impl Drawer<'_> {
    /// The next sixteen steps. Those beyond the first `wanted` are void.
    #[inline(always)]
    pub(in crate::lattice) fn draw<S: Simd>(&mut self, simd: S, wanted: u64) -> Steps<S> {
        let place = self.generator.halves(simd);
        let rest = self.generator.halves(simd);
        let (cell, low_half) = wide_product(place, self.numbers.cells);
        let none = u32x16::splat(simd, 0);
        let void = u32x16::splat(simd, mark::VOID);
        let mut steps = Steps { first: cell, second: cell, chance: rest >> 2, marks: none, directions: none };
        if let Some(neighbours) = self.neighbours {
            std::hint::cold_path();
            let words = [*place, *self.generator.halves(simd), *self.generator.halves(simd)];
            let pairs = other_steps::draw(neighbours, &words, self.numbers.mix);
            steps.first = u32x16::simd_from(simd, pairs.first);
            steps.second = u32x16::simd_from(simd, pairs.second);
            steps.marks = u32x16::simd_from(simd, pairs.marks);
            steps.directions = u32x16::simd_from(simd, pairs.directions);
        } else if self.numbers.is_well_mixed {
            let (further, low_half) = wide_product(self.generator.halves(simd), self.numbers.cells - 1);
            steps.second = self.wrapped(cell + further + 1);
            steps.marks = low_half.simd_lt(self.numbers.second_fair_from).select(void, none);
        } else {
            self.pick_neighbours(&mut steps, place, rest);
        }
        steps.marks = low_half.simd_lt(self.numbers.fair_from).select(void, steps.marks);
        if wanted < GROUP as u64 {
            std::hint::cold_path();
            let order = u32x16::simd_from(simd, std::array::from_fn(|index| index as u32));
            steps.marks = order.simd_ge(wanted as u32).select(void, steps.marks);
        }
        steps
    }

    /// A cell, its right neighbour, the one below and the corner between those make a square. A step
    /// is the square's top or left side, or with eight neighbours one of its two diagonals too.
    #[inline(always)]
    fn pick_neighbours<S: Simd>(&self, steps: &mut Steps<S>, place: u32x16<S>, bits: u32x16<S>) {
        let Numbers { size: Size { width, height }, has_corners, .. } = self.numbers;
        let cell = steps.first;
        let in_last_column = (place * height).simd_ge(self.numbers.last_column_from);
        let right = in_last_column.select(cell + 1 - width, cell + 1);
        let below = self.wrapped(cell + width);
        let is_flat = height == 1;
        let rightwards = (bits & u32::from(!is_flat)).simd_eq(0);
        let straight = (bits & (2 * u32::from(has_corners))).simd_eq(0);
        if has_corners {
            steps.first = (straight | rightwards).select(cell, right);
            steps.second = rightwards.select(straight.select(right, below + right - cell), below);
        } else {
            steps.second = rightwards.select(right, below);
        }
        if self.numbers.crossings == Crossings::Marked {
            let none = steps.marks;
            let sideways = rightwards.select(none + mark::RIGHT, straight.select(none, none + mark::LEFT));
            let downwards = (rightwards & straight).select(none, none + mark::DOWN);
            steps.marks = in_last_column.select(sideways, none) | below.simd_lt(cell).select(downwards, none);
        }
    }

    /// Numbers up to twice the cells, taken round the lattice. For one that is inside it already,
    /// the subtraction wraps to a huge number, and loses.
    #[inline(always)]
    fn wrapped<S: Simd>(&self, cell: u32x16<S>) -> u32x16<S> {
        cell.min(cell - self.numbers.cells)
    }
}
