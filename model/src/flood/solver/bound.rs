//! A lower bound on the moves that are left, for 256 positions at once.
//!
//! The bound is the length of an easier game: a colour whose regions all touch the flood is cleared
//! for one move, and when there is none, one move takes every region that touches it. So it is the
//! colours that are left, plus the moves that clear none.
//!
//! Each region has a vector, with a bit for each position that holds it. A move of all 256 games is
//! then an OR of each region's neighbours, and no branch depends on any one game.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::graph::Graph;
use super::lanes::{LANES, Lanes, none, transpose};
use crate::flood::Colour;

pub(super) struct Bound<'a> {
    graph: &'a Graph,
    /// Four neighbours of each region. One that has fewer stands in for the rest itself.
    fours: Vec<[u16; 4]>,
    /// The neighbours beyond those, each four with their region, in its order.
    more: Vec<(u16, [u16; 4])>,
    /// For each region, where its part of `more` starts.
    more_starts: Vec<usize>,
    /// No region up to this one has a neighbour from that one on.
    horizons: Vec<usize>,
    /// For each colour, one past its last region.
    ends: [usize; Colour::COUNT],
    held: Vec<Lanes>,
    reach: Vec<Lanes>,
    /// The bits of each game's count of moves, from the lowest.
    count: Vec<Lanes>,
    /// What the counts started from, so that passing the limit overflows them.
    bias: usize,
    within: Lanes,
}

impl<'a> Bound<'a> {
    pub(super) fn new(graph: &'a Graph) -> Self {
        let (mut fours, mut more, mut more_starts) = (Vec::new(), Vec::new(), vec![0]);
        let (mut horizons, mut horizon, mut ends) = (Vec::new(), 0, [0; Colour::COUNT]);
        for region in 0..graph.regions() {
            let (own, neighbours) = (region as u16, graph.neighbours(region));
            let four = |from: usize| std::array::from_fn(|at| *neighbours.get(from + at).unwrap_or(&own));
            fours.push(four(0));
            more.extend((4..neighbours.len()).step_by(4).map(|from| (own, four(from))));
            more_starts.push(more.len());
            horizon = neighbours.iter().fold(horizon, |most, &other| most.max(usize::from(other) + 1));
            horizons.push(horizon);
            ends[usize::from(graph.colours[region])] = region + 1;
        }
        let held = vec![Lanes::default(); graph.bits().next_multiple_of(64)];
        let (reach, count, within) = (held.clone(), Vec::new(), Lanes::default());
        Self { graph, fours, more, more_starts, horizons, ends, held, reach, count, bias: 0, within }
    }

    /// Puts in a position, as the words of what it holds.
    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, held: &[u64]) {
        for (rows, &word) in self.held.as_chunks_mut::<64>().0.iter_mut().zip(held) {
            rows[lane % 64].0[lane % LANES / 64] = word;
        }
    }

    /// Plays the first `games` lanes for up to `limit` moves. Gives the number of regions visited.
    pub(super) fn play(&mut self, level: Level, games: usize, limit: usize) -> usize {
        dispatch!(level, simd => self.play_with(simd, games, limit))
    }

    /// Calls `visit` with each lane that was won within the limit, and its bound.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        super::set::Set(self.within.0).for_each(
            #[inline(always)]
            |lane| {
                let count = self.count.iter().rev().fold(0, |high, bit| 2 * high + bit.bit(lane));
                visit(lane, count as usize - self.bias);
            },
        );
    }

    #[inline(always)]
    fn play_with<S: Simd>(&mut self, simd: S, games: usize, limit: usize) -> usize {
        for rows in self.held.as_chunks_mut().0 {
            transpose(simd, rows);
        }
        let (regions, colours) = (self.graph.regions(), self.graph.palette.len());
        let (zero, mut within) = (u64x4::splat(simd, 0), Lanes::first(games).get(simd));
        self.start_counts(limit);
        let (mut left, mut playing) = ([zero; Colour::COUNT], zero);
        for (colour, left) in left[..colours].iter_mut().enumerate() {
            *left = !self.held[regions + colour].get(simd);
            within &= !self.add_move(simd, *left);
            playing |= *left;
        }
        playing &= within;
        // Every game holds the regions before `from`, and none touches those from `to` on.
        let (mut from, mut to, mut visited) = (0, regions, 0);
        while !none(simd, playing) {
            while none(simd, playing & !self.held[from].get(simd)) {
                from += 1;
            }
            while none(simd, playing & self.held[to - 1].get(simd)) {
                to -= 1;
            }
            to = self.horizons[to - 1];
            visited += to - from;
            self.find_reach(simd, from, to);
            let window = self.held[from..to].iter_mut().zip(&self.reach[from..to]);
            if self.ends[..colours].iter().all(|&end| end > to) {
                for (held, reach) in window {
                    *held = *reach;
                }
                within &= !self.add_move(simd, playing);
            } else {
                let mut takes = [zero; 16];
                for colour in 0..colours {
                    takes[colour] = if self.ends[colour] <= to { left[colour] } else { zero };
                }
                let of_window = &self.graph.colours[from..to];
                for (reach, &colour) in self.reach[from..to].iter().zip(of_window) {
                    takes[usize::from(colour % 16)] &= reach.get(simd);
                }
                let (mut clears, mut unfinished) = (zero, zero);
                for colour in 0..colours {
                    left[colour] &= !takes[colour];
                    clears |= takes[colour];
                    unfinished |= left[colour];
                }
                for ((held, reach), &colour) in window.zip(of_window) {
                    held.set(
                        held.get(simd) | (reach.get(simd) & (takes[usize::from(colour % 16)] | !clears)),
                    );
                }
                within &= !self.add_move(simd, playing & !clears);
                playing &= unfinished;
            }
            playing &= within;
        }
        self.within.set(within);
        visited
    }

    #[inline(always)]
    fn find_reach<S: Simd>(&mut self, simd: S, from: usize, to: usize) {
        let (held, reach) = (&self.held[..], &mut self.reach[..]);
        for ((reach, own), four) in reach[from..to].iter_mut().zip(&held[from..to]).zip(&self.fours[from..to])
        {
            reach.set(own.get(simd) | any_of(simd, held, four));
        }
        for (region, four) in &self.more[self.more_starts[from]..self.more_starts[to]] {
            let reach = &mut reach[usize::from(*region)];
            reach.set(reach.get(simd) | any_of(simd, held, four));
        }
    }

    #[inline(always)]
    fn start_counts(&mut self, limit: usize) {
        let overflow = (limit + 1).next_power_of_two();
        self.bias = overflow - 1 - limit;
        self.count.clear();
        for bit in 0..overflow.ilog2() {
            self.count.push(Lanes([(self.bias as u64 >> bit & 1).wrapping_neg(); 4]));
        }
    }

    /// Counts a move in each of `games`, and gives those that so pass the limit.
    #[inline(always)]
    fn add_move<S: Simd>(&mut self, simd: S, games: u64x4<S>) -> u64x4<S> {
        let mut carry = games;
        for bit in &mut self.count {
            let before = bit.get(simd);
            bit.set(before ^ carry);
            carry &= before;
        }
        carry
    }
}

#[inline(always)]
fn any_of<S: Simd>(simd: S, held: &[Lanes], four: &[u16; 4]) -> u64x4<S> {
    let [a, b, c, d] = [four[0] as usize, four[1] as usize, four[2] as usize, four[3] as usize];
    (held[a].get(simd) | held[b].get(simd)) | (held[c].get(simd) | held[d].get(simd))
}
