//! Steps that have been drawn, and wait for the kernel.

use fearless_simd::prelude::*;

use crate::lattice::space::steps::{CHANCE_BITS, GROUP, StepSource};
use crate::memory::{CACHE_LINE, prefetch_part};
use crate::random::WideGenerator;

/// The most steps in a list. A turn's steps are cut into lists from its beginning, so how a run is
/// sliced changes none of them.
pub(super) const CAPACITY: usize = 1 << 16;
/// The steps that a kernel looks at together.
pub(super) const STEPS: usize = GROUP;
/// How many steps ahead cells are fetched.
const PREFETCH_AHEAD: usize = 24;
const LOOKAHEAD: usize = PREFETCH_AHEAD + STEPS;
/// The room beyond the last step. It is more than the lookahead, and lets a byte be an index with no check.
pub(super) const SPARE_ROOM: usize = 256;

/// A column for each part of a step, with room to look beyond the last.
#[derive(Clone, Default)]
pub(super) struct StepList {
    pub(super) len: usize,
    pub(super) first: Vec<u32>,
    pub(super) second: Vec<u32>,
    pub(super) chance: Vec<u32>,
    pub(super) marks: Vec<u32>,
    /// The way from the first cell to the second. It is empty on a square.
    pub(super) directions: Vec<u32>,
    /// More random bits, for rates that see their surroundings. It is empty for any others.
    pub(super) picks: Vec<u32>,
    /// For each step, the lanes of each word that take it. It is empty if all do.
    pub(super) takers: Vec<u64>,
}

impl StepList {
    pub(super) fn make_room(&mut self, steps: usize) {
        let room = steps.next_multiple_of(GROUP) + SPARE_ROOM;
        for column in [&mut self.first, &mut self.second, &mut self.chance, &mut self.marks] {
            if column.len() < room {
                column.resize(room, 0);
            }
        }
    }

    /// For a pass over the steps on a block of `cells`. It fetches the cells of the first steps.
    #[inline(always)]
    pub(super) fn reader<S: Simd, C>(&self, simd: S, cells: &[C]) -> Reader<'_> {
        prefetch_cells(simd, cells, &self.first[..PREFETCH_AHEAD]);
        prefetch_cells(simd, cells, &self.second[..PREFETCH_AHEAD]);
        let end = self.len + LOOKAHEAD;
        Reader { columns: [&self.first[..end], &self.second[..end], &self.chance[..end], &self.marks[..end]] }
    }

    /// Replaces its steps with the next `steps` of `source`.
    #[inline(always)]
    pub(super) fn draw<S: Simd>(&mut self, simd: S, source: &mut StepSource, steps: usize) {
        if source.draws_all_directions() {
            self.fill::<S, true>(simd, source, steps)
        } else {
            self.fill::<S, false>(simd, source, steps)
        }
    }

    #[inline(always)]
    fn fill<S: Simd, const ALL_DIRECTIONS: bool>(&mut self, simd: S, source: &mut StepSource, steps: usize) {
        self.make_room(steps);
        // Shared swaps expect nothing beyond the end of a list.
        for column in [&mut self.second, &mut self.marks] {
            column[steps.min(self.len)..self.len.next_multiple_of(GROUP)].fill(0);
        }
        self.len = steps;
        let mut drawing = source.drawer_for::<ALL_DIRECTIONS>();
        self.directions.resize(if ALL_DIRECTIONS { steps.next_multiple_of(GROUP) } else { 0 }, 0);
        let directions = self.directions.as_chunks_mut().0;
        let groups = steps.div_ceil(GROUP);
        let [firsts, seconds, chances, marks] =
            [&mut self.first, &mut self.second, &mut self.chance, &mut self.marks]
                .map(|column| column.as_chunks_mut().0);
        let [firsts, seconds, chances, marks] =
            [&mut firsts[..groups], &mut seconds[..groups], &mut chances[..groups], &mut marks[..groups]];
        for group in 0..groups {
            let drawn = drawing.draw(simd, (steps - group * GROUP) as u64);
            firsts[group] = *drawn.first;
            seconds[group] = *drawn.second;
            chances[group] = *drawn.chance;
            marks[group] = *drawn.marks;
            if let Some(directions) = directions.get_mut(group).filter(|_| ALL_DIRECTIONS) {
                *directions = *drawn.directions;
            }
        }
        source.set_generator(drawing.generator);
    }

    /// Gives the second of each two steps the chance of the first, and both any takers that were listed once for them.
    pub(super) fn join_twins(&mut self) {
        for [first, second] in self.chance[..self.len].as_chunks_mut().0 {
            *second = *first;
        }
        self.takers = self.takers.iter().flat_map(|&lanes| [lanes; 2]).collect();
    }

    /// Gives each step its picks.
    #[inline(always)]
    pub(super) fn draw_picks<S: Simd>(&mut self, simd: S, generator: &mut WideGenerator) {
        self.picks.resize(self.len.next_multiple_of(GROUP), 0);
        // A copy stays in registers.
        let mut drawing = generator.clone();
        for picks in self.picks.as_chunks_mut().0 {
            *picks = *drawing.halves(simd);
        }
        *generator = drawing;
    }

    /// Gives each step a new chance.
    #[inline(always)]
    pub(super) fn draw_chances<S: Simd>(&mut self, simd: S, generator: &mut WideGenerator) {
        // A copy stays in registers.
        let mut drawing = generator.clone();
        for chances in self.chance[..self.len.next_multiple_of(GROUP)].as_chunks_mut().0 {
            *chances = *(drawing.halves(simd) >> (u32::BITS - CHANCE_BITS));
        }
        *generator = drawing;
    }
}

/// Gives a kernel its steps.
pub(super) struct Reader<'a> {
    columns: [&'a [u32]; 4],
}

/// Consecutive steps. They may go beyond the end of their list.
pub(super) struct Window<'a> {
    pub(super) firsts: &'a [u32; STEPS],
    pub(super) seconds: &'a [u32; STEPS],
    pub(super) chances: &'a [u32; STEPS],
    pub(super) marks: &'a [u32; STEPS],
    /// The first and the second cells of as many later steps, which it is time to fetch.
    pub(super) later: [&'a [u32; STEPS]; 2],
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.columns[0].len() - LOOKAHEAD
    }

    /// The steps from `start` on.
    #[inline(always)]
    pub(super) fn window(&self, start: usize) -> Window<'a> {
        let firsts = &self.columns[0][start..][..LOOKAHEAD];
        let seconds = &self.columns[1][start..][..LOOKAHEAD];
        Window {
            firsts: &firsts.as_chunks().0[0],
            seconds: &seconds.as_chunks().0[0],
            chances: &self.columns[2][start..][..LOOKAHEAD].as_chunks().0[0],
            marks: &self.columns[3][start..][..LOOKAHEAD].as_chunks().0[0],
            later: [&firsts[PREFETCH_AHEAD..].as_chunks().0[0], &seconds[PREFETCH_AHEAD..].as_chunks().0[0]],
        }
    }
}

#[inline(always)]
pub(super) fn prefetch_cells<S: Simd, C>(simd: S, cells: &[C], places: &[u32]) {
    for &place in places {
        for line in 0..size_of::<C>().div_ceil(CACHE_LINE) {
            prefetch_part(simd, cells, place as usize, line * CACHE_LINE);
        }
    }
}
