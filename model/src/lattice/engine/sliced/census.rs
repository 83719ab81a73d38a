//! Which states the lanes of a block hold, how many cells of each, and how many neighbours differ.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::lanes::{Lanes, WIDE};
use super::planes::{Planes, by_depth, decode};
use super::tally::{BATCH, Tally};
use crate::lattice::model::{ByState, MOST_STATES};
use crate::lattice::space::{Space, Stretch};

/// A search first takes a sample that crosses all domains: every so many short stretches of cells.
const SHORT_STRETCH: usize = 16;
const SHORT_STRIDE: usize = 37;
/// It goes on like that in up to this many cells, which are in the caches.
const CACHED_CELLS: usize = 1 << 14;
/// In more, it goes on with stretches that are long enough for the CPU to fetch ahead.
const LONG_STRETCH: usize = 512;
const LONG_STRIDE: usize = 7;
/// It can end after each so many cells of those.
const CELLS_AT_ONCE: usize = 64;

impl Planes {
    /// For each state, the lanes that hold it. The search gives `None` instead as soon as a part
    /// of that is `enough`. So it costs next to nothing while states are common.
    pub(in crate::lattice) fn search(
        &self,
        vectors: Level,
        enough: &dyn Fn(&ByState<Lanes>) -> bool,
    ) -> Option<ByState<Lanes>> {
        let cells = self.len();
        let stretches = |length: usize, first: usize, stride: usize| {
            (first * length..cells)
                .step_by(stride * length)
                .map(move |start| start..cells.min(start + length))
        };
        let (length, stride) =
            if cells <= CACHED_CELLS { (SHORT_STRETCH, SHORT_STRIDE) } else { (LONG_STRETCH, LONG_STRIDE) };
        let all = (0..stride).rev().flat_map(|first| stretches(length, first, stride));
        let in_pieces = |long: Range<usize>| {
            long.clone().step_by(CELLS_AT_ONCE).map(move |start| start..long.end.min(start + CELLS_AT_ONCE))
        };
        let mut order = stretches(SHORT_STRETCH, 0, SHORT_STRIDE).chain(all.flat_map(in_pieces));
        let mut found = [Lanes::NONE; MOST_STATES];
        let mut next: Vec<Range<usize>> = Vec::new();
        let mut stretches_read = 0;
        loop {
            // Asking costs as much as reading a few stretches, so it is done less and less often.
            next.clear();
            next.extend(order.by_ref().take(2 + stretches_read / 4));
            stretches_read += next.len();
            by_depth!(self.depth(), DEPTH => dispatch!(vectors, simd => self.note_states::<_, DEPTH>(simd, &next, &mut found)));
            if enough(&found) {
                return None;
            }
            if next.is_empty() {
                return Some(found);
            }
        }
    }

    /// The cells in each state, for each lane.
    pub(in crate::lattice) fn counts_of_each_lane(&self, vectors: Level) -> Vec<Vec<u64>> {
        let tallies =
            by_depth!(self.depth(), DEPTH => dispatch!(vectors, simd => self.tally_states::<_, DEPTH>(simd)));
        let lanes = self.lanes().len();
        let by_state = Vec::from_iter(tallies.iter().map(|tally| tally.counts(lanes)));
        (0..lanes).map(|lane| by_state.iter().map(|counts| counts[lane]).collect()).collect()
    }

    /// The cells in each state, in one lane.
    pub(in crate::lattice) fn counts_of_lane(&self, lane: usize) -> Vec<u64> {
        let mut counts = vec![0; self.states()];
        for state in self.lane(lane, 0..self.len()) {
            counts[usize::from(state)] += 1;
        }
        counts
    }

    /// For each lane, how many of its pairs of cells that share a side differ. `storage` has the place of each cell.
    pub(super) fn differing_sides(&self, vectors: Level, space: &Space, storage: &[u32]) -> Vec<u64> {
        let tally = by_depth!(self.depth(), DEPTH => {
            dispatch!(vectors, simd => self.tally_differences::<_, DEPTH>(simd, space, storage))
        });
        tally.counts(self.lanes().len())[..self.lanes().len()].into()
    }

    #[inline(always)]
    fn note_states<S: Simd, const DEPTH: usize>(
        &self,
        simd: S,
        stretches: &[Range<usize>],
        found: &mut ByState<Lanes>,
    ) {
        let cells = Reader::<DEPTH>::new(self);
        let mut seen = [u64x4::splat(simd, 0); MOST_STATES];
        for stretch in stretches {
            for cell in stretch.clone() {
                decode(
                    cells.load(simd, cell),
                    MOST_STATES,
                    #[inline(always)]
                    |state, lanes| seen[state] |= lanes,
                );
            }
        }
        for state in 0..1 << DEPTH {
            found[state] = found[state] | Lanes(*seen[state]);
        }
    }

    #[inline(always)]
    fn tally_states<S: Simd, const DEPTH: usize>(&self, simd: S) -> Vec<Tally> {
        let cells = Reader::<DEPTH>::new(self);
        let none = u64x4::splat(simd, 0);
        let mut tallies = vec![Tally::ZERO; self.states()];
        let mut masks = [[none; BATCH]; MOST_STATES];
        for first in (0..self.len()).step_by(BATCH) {
            let count = (self.len() - first).min(BATCH);
            for (index, cell) in (first..first + count).enumerate() {
                decode(
                    cells.load(simd, cell),
                    tallies.len(),
                    #[inline(always)]
                    |state, lanes| masks[state][index] = lanes,
                );
            }
            for (tally, masks) in tallies.iter_mut().zip(&mut masks) {
                masks[count..].fill(none);
                tally.add(simd, masks);
            }
        }
        tallies
    }

    #[inline(always)]
    fn tally_differences<S: Simd, const DEPTH: usize>(
        &self,
        simd: S,
        space: &Space,
        storage: &[u32],
    ) -> Tally {
        let cells = Reader::<DEPTH>::new(self);
        let none = u64x4::splat(simd, 0);
        let mut tally = Tally::ZERO;
        let mut masks = [none; BATCH];
        let mut count = 0;
        for Stretch { first, second, len } in space.sides() {
            for (&first, &second) in storage[first..][..len].iter().zip(&storage[second..]) {
                let first = cells.load(simd, first as usize);
                let second = cells.load(simd, second as usize);
                masks[count] = none;
                for plane in 0..DEPTH {
                    masks[count] |= first[plane] ^ second[plane];
                }
                count = (count + 1) % BATCH;
                if count == 0 {
                    tally.add(simd, &mut masks);
                }
            }
        }
        masks[count..].fill(none);
        tally.add(simd, &mut masks);
        tally
    }
}

/// Reads a block of either width as a wide one. The four words of a narrow block are then all the same.
struct Reader<'a, const DEPTH: usize> {
    memory: &'a [u64],
    is_wide: bool,
}

impl<'a, const DEPTH: usize> Reader<'a, DEPTH> {
    #[inline(always)]
    fn new(block: &'a Planes) -> Self {
        Self { memory: block.memory(), is_wide: block.is_wide() }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, cell: usize) -> [u64x4<S>; DEPTH] {
        let mut planes = [u64x4::splat(simd, 0); DEPTH];
        if self.is_wide {
            let stored = &self.memory.as_chunks::<WIDE>().0.as_chunks::<DEPTH>().0[cell];
            for plane in 0..DEPTH {
                planes[plane] = u64x4::simd_from(simd, stored[plane]);
            }
        } else {
            let stored = &self.memory[cell * DEPTH.next_power_of_two()..][..DEPTH];
            for plane in 0..DEPTH {
                planes[plane] = u64x4::splat(simd, stored[plane]);
            }
        }
        planes
    }
}
