//! One pass of the search: breadth first, keeping the most promising positions of each depth.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::bound::Bound;
use super::children::{Child, Children, PIECE, Step};
use super::graph::Graph;
use super::lanes::LANES;
use super::meter::{Meter, Stopped};
use super::rules::{Position, Rules};
use super::set::Set;
use super::sieve::Sieve;

pub(super) struct Pass {
    pub(super) steps: Option<Vec<usize>>,
    /// A solution that the pass missed has at least this many steps.
    pub(super) missed: usize,
}

pub(super) struct Beam<'a, const N: usize> {
    level: Level,
    rules: &'a Rules<N>,
    /// The most children of a position. The colour that was played last is never a useful move.
    branches: usize,
    bound: Bound<'a>,
    children: Children,
    parents: Layer<N>,
    kept: Layer<N>,
    sieve: Sieve<N>,
    /// For each depth, the steps to the positions that were kept.
    trail: Vec<Vec<Step>>,
}

/// The positions of one depth.
struct Layer<const N: usize> {
    positions: Vec<Position<N>>,
    /// The regions that all of them reach.
    common: Set<N>,
}

impl<'a, const N: usize> Beam<'a, N> {
    pub(super) fn new(level: Level, graph: &'a Graph, rules: &'a Rules<N>) -> Self {
        let layer = || Layer { positions: Vec::new(), common: Set::EMPTY };
        Self {
            level,
            rules,
            branches: graph.palette.len().max(2) - 1,
            bound: Bound::new(graph),
            children: Children::default(),
            parents: layer(),
            kept: layer(),
            sieve: Sieve::new(),
            trail: Vec::new(),
        }
    }

    /// The width whose children just fill the bound's lanes. A narrower pass is hardly quicker.
    pub(super) fn least_width(&self) -> usize {
        LANES / self.branches
    }

    /// The width of a pass of `limit` steps that needs no more than `bytes` for its positions.
    pub(super) fn width_within(&self, bytes: usize, limit: usize) -> usize {
        let children = self.branches * Children::BYTES_A_CHILD;
        bytes / (2 * size_of::<Position<N>>() + children + limit * size_of::<Step>())
    }

    /// Looks for a solution of at most `limit` steps, with `width` positions at each depth.
    pub(super) async fn pass(
        &mut self,
        width: usize,
        limit: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Pass, Stopped> {
        self.parents.positions.clear();
        self.parents.positions.push(self.rules.start(drop));
        self.parents.common = Set::EMPTY;
        while let Some(steps) = self.trail.pop() {
            meter.spend(steps.len())?;
        }
        let mut missed = limit + 1;
        for depth in 1..=limit {
            if let Some(last) = self.expand(limit - depth, meter).await? {
                return Ok(Pass { steps: Some(self.path(last)), missed });
            }
            if let Some(bound) = self.select(width, meter).await? {
                missed = missed.min(depth + bound);
            }
            if self.kept.positions.is_empty() {
                break;
            }
            std::mem::swap(&mut self.kept, &mut self.parents);
        }
        Ok(Pass { steps: None, missed })
    }

    /// Finds the children that may yet be won in `limit` more steps, or gives one that is won.
    async fn expand(&mut self, limit: usize, meter: &mut Meter<'_>) -> Result<Option<Step>, Stopped> {
        let parents = self.parents.positions.len();
        self.children.start(parents * self.branches + 1)?;
        let mut next = 0;
        while next < parents {
            let won = dispatch!(self.level, _simd => self.expand_some(&mut next, limit, meter))?;
            if won.is_some() {
                return Ok(won);
            }
            meter.yield_if_due().await;
        }
        Ok(None)
    }

    /// Expands the parents from `next` on, until their children fill the bound's lanes.
    #[inline(always)]
    fn expand_some(
        &mut self,
        next: &mut usize,
        limit: usize,
        meter: &mut Meter,
    ) -> Result<Option<Step>, Stopped> {
        let mut steps = [Step::default(); LANES];
        let mut games = 0;
        while games + self.branches <= LANES
            && let Some(position) = self.parents.positions.get(*next)
        {
            for (colour, taken) in self.rules.choices(position) {
                self.bound.load(games, &(position.held | taken).0);
                steps[games] = Step::new(*next, colour);
                games += 1;
            }
            *next += 1;
        }
        let visited = self.bound.play(self.level, games, limit);
        let mut won = None;
        self.bound.for_each(|lane, estimate| match estimate.steps {
            0 => won = won.or(Some(steps[lane])),
            _ => self.children.push(steps[lane], estimate),
        });
        if won.is_none() {
            meter.spend(4 * visited + games * (5 + 3 * N))?;
        }
        Ok(won)
    }

    /// Keeps the first `width` children that no other dominates. Returns the least bound among those
    /// for which there was no room.
    async fn select(&mut self, width: usize, meter: &mut Meter<'_>) -> Result<Option<usize>, Stopped> {
        self.children.sort(meter)?;
        let children = self.children.sorted().len();
        let mut steps = Vec::new();
        self.kept.positions.clear();
        self.kept.positions.try_reserve_exact(width.min(children))?;
        steps.try_reserve_exact(width.min(children))?;
        self.kept.common = Set([u64::MAX; N]);
        self.sieve.clear();
        let mut next = 0;
        while steps.len() < width && next < children {
            // All of these may be kept.
            let end = children.min(next + LANES.min(width - steps.len()));
            dispatch!(self.level, simd => self.sift(simd, next..end, &mut steps, meter))?;
            next = end;
            meter.yield_if_due().await;
        }
        self.trail.push(steps);
        let mut least = None;
        for piece in self.children.sorted()[next..].chunks(PIECE) {
            least = piece.iter().map(|child| child.bound()).chain(least).min();
            meter.spend(piece.len())?;
        }
        Ok(least)
    }

    /// Keeps those of the sorted `children` that no other dominates, and adds their `steps`.
    #[inline(always)]
    fn sift<S: Simd>(
        &mut self,
        simd: S,
        children: Range<usize>,
        steps: &mut Vec<Step>,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let Layer { positions, common } = &mut self.kept;
        for &Child { step, .. } in &self.children.sorted()[children] {
            let child = self.rules.step(&self.parents.positions[step.parent()], step.colour(), drop);
            if self.sieve.admits(simd, &(child.reach - self.parents.common)) {
                *common = *common & child.reach;
                positions.push(child);
                steps.push(step);
            }
            meter.spend(20 + 15 * N + std::mem::take(&mut self.sieve.visited))?;
        }
        Ok(())
    }

    /// The colours of the steps that end with `last`.
    fn path(&self, last: Step) -> Vec<usize> {
        let mut colours = vec![last.colour()];
        let mut step = last;
        for steps in self.trail.iter().rev() {
            step = steps[step.parent()];
            colours.push(step.colour());
        }
        colours.reverse();
        colours
    }
}
