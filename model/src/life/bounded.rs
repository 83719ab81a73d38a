//! A bounded world, which steps all its cells in each generation.
//!
//! Keeping ages costs more than a generation does, so they are only updated for the last 11
//! generations before one that the caller will look at.

use super::cycle::{self, Reference};
use super::engine::Field;
use super::engine::compiled::Compiled;
use super::leap::Clock;
use super::rule::Rule;
use super::shape::{Edge, Shape};
use crate::memory::OutOfMemory;
use crate::time::Turn;

/// The age of a prime elder. A cell's class depends on this many past generations and no more.
const OLDEST: u64 = 11;
/// The generations between two that are compared in the search for a period.
const COMPARISON_GAP: u64 = 32;
/// Cells stepped in one slice under Conway's rule: a millisecond or two.
const SLICE_CELLS: u64 = 1 << 26;
/// The fixed cost of a generation, counted as cells. It keeps the slices of tiny worlds short.
const GENERATION_CELLS: u64 = 1 << 14;

/// What is done with the generations of a world that repeats itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Periods {
    Run,
    Skipped,
}

pub(super) struct Bounded {
    pub(super) field: Field,
    rule: Compiled,
    shape: Shape,
    /// For finding a period. It is dropped at each whole turn, where an edit could make it stale.
    reference: Option<Reference>,
}

impl Bounded {
    pub(super) fn new(field: Field, shape: Shape, rule: Rule) -> Self {
        Self { field, rule: Compiled::new(rule), shape, reference: None }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { field: self.field.try_clone()?, rule: self.rule.clone(), reference: None, ..*self })
    }

    /// Does a few milliseconds of work, towards a look at `next_look`.
    pub(super) fn advance(&mut self, clock: &mut Clock, next_look: Turn, periods: Periods) {
        let goal = clock.goal(next_look, OLDEST);
        let mut spent = 0;
        while clock.turn < goal && spent < SLICE_CELLS {
            self.step(clock, goal);
            if periods == Periods::Skipped {
                self.skip_periods(&mut clock.turn, goal);
            }
            spent += (self.shape.size().area() + GENERATION_CELLS) * self.rule.cost();
        }
        if clock.ages_valid_at.is_none() {
            self.reference = None;
        }
    }

    /// The ages are settled afterwards.
    fn skip_periods(&mut self, turn: &mut Turn, goal: Turn) {
        let spare = (goal.0 - turn.0).saturating_sub(OLDEST);
        if spare >= COMPARISON_GAP
            && turn.0.is_multiple_of(COMPARISON_GAP)
            && let Some(period) = cycle::period(&mut self.reference, &self.field, *turn)
        {
            turn.0 += spare - spare % period;
        }
    }

    fn step(&mut self, clock: &mut Clock, goal: Turn) {
        let left = goal.0 - clock.turn.0;
        self.field.step(&mut self.rule, self.shape.edge() == Edge::Torus);
        clock.turn = clock.turn.next();
        // Ages that are counted from 0 over the last 11 generations are exact up to 11, which is enough.
        if left == OLDEST && clock.ages_valid_at.is_some() {
            self.field.forget_ages();
        }
        if left <= OLDEST {
            self.field.grow_older();
        }
        let ages_are_stale = left > OLDEST || (left > 1 && clock.ages_valid_at.is_some());
        clock.ages_valid_at = ages_are_stale.then_some(goal);
    }
}
