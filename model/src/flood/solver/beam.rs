//! One pass of the search: breadth first, keeping the most promising positions of each depth.

use fearless_simd::{Level, dispatch, prelude::*};

use super::bound::Bound;
use super::graph::Graph;
use super::lanes::LANES;
use super::meter::{Meter, Stopped};
use super::rules::{Position, Rules};
use super::set::Set;
use super::sieve::Sieve;

/// A move from one of the positions that were kept at the depth before.
#[derive(Clone, Copy, Default)]
struct Step(u32);

impl Step {
    fn new(parent: usize, colour: usize) -> Self {
        Self((parent << 4 | colour) as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize >> 4
    }

    fn colour(self) -> usize {
        self.0 as usize & 15
    }
}

pub(super) struct Pass {
    pub(super) moves: Option<Vec<usize>>,
    /// A solution that the pass missed has at least this many moves.
    pub(super) missed: usize,
}

pub(super) struct Beam<'a, const N: usize> {
    level: Level,
    rules: &'a Rules<N>,
    bound: Bound<'a>,
    sieve: Sieve,
    kept: Vec<Position<N>>,
    children: Vec<(Position<N>, Step)>,
    /// For each child, from the high bits: its bound, the regions beyond its reach, and its index.
    ranks: Vec<u64>,
    /// For each depth, the steps to the positions that were kept.
    trail: Vec<Vec<Step>>,
}

impl<'a, const N: usize> Beam<'a, N> {
    pub(super) fn new(level: Level, graph: &'a Graph, rules: &'a Rules<N>) -> Self {
        let (bound, sieve) = (Bound::new(graph), Sieve::new(graph.bits()));
        let (kept, children, ranks, trail) = Default::default();
        Self { level, rules, bound, sieve, kept, children, ranks, trail }
    }

    /// The most memory that a pass needs for each unit of its width.
    pub(super) fn bytes_a_width(graph: &Graph, limit: usize) -> usize {
        let child = size_of::<(Position<N>, Step)>() + size_of::<u64>();
        2 * (size_of::<Position<N>>() + graph.palette.len() * child + 8 * N) + limit * size_of::<Step>()
    }

    /// Looks for a solution of at most `limit` moves, with `width` positions at each depth.
    pub(super) fn pass(&mut self, width: usize, limit: usize, meter: &mut Meter) -> Result<Pass, Stopped> {
        self.kept.clear();
        self.kept.push(self.rules.start());
        self.trail.clear();
        let mut missed = limit + 1;
        for depth in 1..=limit {
            dispatch!(self.level, _simd => self.expand(limit - depth, meter))?;
            self.ranks.sort_unstable();
            let dropped = dispatch!(self.level, simd => self.select(simd, width, meter))?;
            missed = dropped.map_or(missed, |bound| missed.min(depth + bound));
            match self.kept.first() {
                Some(best) if self.rules.is_won(best) => {
                    return Ok(Pass { moves: Some(self.path()), missed });
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(Pass { moves: None, missed })
    }

    /// Finds the children that may yet be won in `limit` more moves.
    #[inline(always)]
    fn expand(&mut self, limit: usize, meter: &mut Meter) -> Result<(), Stopped> {
        self.children.clear();
        self.ranks.clear();
        let (mut steps, mut parent) = ([Step::default(); LANES], 0);
        while parent < self.kept.len() {
            let mut games = 0;
            while parent < self.kept.len() && games + 10 <= LANES {
                self.rules.moves(
                    &self.kept[parent],
                    #[inline(always)]
                    |colour, held| {
                        self.bound.load(games, &held.0);
                        steps[games] = Step::new(parent, colour);
                        games += 1;
                    },
                );
                parent += 1;
            }
            let visited = self.bound.play(self.level, games, limit);
            self.bound.for_each(
                #[inline(always)]
                |lane, bound| {
                    let step = steps[lane];
                    let child = self.rules.play(&self.kept[step.parent()], step.colour());
                    let beyond = 64 * N as u64 - u64::from(child.reach.len());
                    self.ranks.push((bound as u64) << 48 | beyond << 32 | self.children.len() as u64);
                    self.children.push((child, step));
                },
            );
            meter.spend(3 * visited + games * (20 + 4 * N))?;
        }
        Ok(())
    }

    /// Keeps the first `width` children that no other outdoes. Gives the least bound of the rest.
    #[inline(always)]
    fn select<S: Simd>(
        &mut self,
        simd: S,
        width: usize,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Stopped> {
        self.kept.clear();
        self.sieve.clear();
        let mut common = Set([u64::MAX; N]);
        for (child, _) in &self.children {
            common = common & child.reach;
        }
        common = common - Set::of([0]);
        let (mut steps, mut dropped) = (Vec::with_capacity(width.min(self.ranks.len())), None);
        for &rank in &self.ranks {
            if self.kept.len() == width {
                dropped = Some((rank >> 48) as usize);
                break;
            }
            let (child, step) = &self.children[rank as u32 as usize];
            if self.sieve.admits(simd, &(child.reach - common)) {
                self.kept.push(*child);
                steps.push(*step);
            }
            meter.spend(80 + 10 * N + std::mem::take(&mut self.sieve.visited))?;
        }
        self.trail.push(steps);
        Ok(dropped)
    }

    /// The moves to the best position of the last depth.
    fn path(&self) -> Vec<usize> {
        let (mut moves, mut at) = (vec![0; self.trail.len()], 0);
        for (colour, steps) in moves.iter_mut().zip(&self.trail).rev() {
            (*colour, at) = (steps[at].colour(), steps[at].parent());
        }
        moves
    }
}
