//! Which states the lanes of a block hold, how many cells of each, and how many neighbours differ.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::lanes::{LANES, Lanes, WIDE, WORD};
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
        let by_state = self.counts_by_state(vectors);
        (0..self.lanes().len())
            .map(|lane| by_state.iter().map(|counts| counts[lane].into()).collect())
            .collect()
    }

    /// For each state, the cells that each lane has of it. The counts beyond its own lanes mean nothing.
    pub(in crate::lattice) fn counts_by_state(&self, vectors: Level) -> Vec<[u32; LANES]> {
        by_depth!(self.depth(), DEPTH => dispatch!(vectors, _simd => self.tally_states::<DEPTH>(vectors)))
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
        tally.counts(u64::MAX)[..self.lanes().len()].iter().copied().map(u64::from).collect()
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

    /// For each state but 0 it counts the cells that have all the bits of that state, whatever their others. That takes no
    /// decoding, and the counts of the states follow by subtraction.
    #[inline(always)]
    fn tally_states<const DEPTH: usize>(&self, vectors: Level) -> Vec<[u32; LANES]> {
        let mut counts = Vec::with_capacity(self.states());
        counts.push([self.len() as u32; LANES]);
        if self.is_wide() {
            self.count_bits_of_wide::<DEPTH>(vectors, &mut counts);
        } else {
            self.count_bits_of_narrow::<DEPTH>(vectors, &mut counts);
        }
        for bit in (0..DEPTH).map(|plane| 1 << plane) {
            for with_bit in (0..self.states()).filter(|state| state & bit != 0) {
                let (lower, higher) = counts.split_at_mut(with_bit);
                for (count, more) in lower[with_bit ^ bit].iter_mut().zip(&higher[0]) {
                    *count = count.wrapping_sub(*more);
                }
            }
        }
        counts
    }

    /// Adds to `counts`, for each state from 1 on, the cells that have its bits.
    #[inline(always)]
    fn count_bits_of_wide<const DEPTH: usize>(&self, vectors: Level, counts: &mut Vec<[u32; LANES]>) {
        let mut tallies = vec![Tally::ZERO; self.states() - 1];
        let cells = &self.memory().as_chunks::<WIDE>().0.as_chunks::<DEPTH>().0[..self.len()];
        // A batch of cells stays in the nearest cache while each state passes over it.
        for cells in cells.chunks(BATCH) {
            for (tally, state) in tallies.iter_mut().zip(1usize..) {
                // Most states have one bit or two, and the loops for those are as short as they can be.
                if DEPTH == 1 || state.is_power_of_two() {
                    add_cells_with_bits::<DEPTH, 1>(tally, vectors, cells, state);
                } else if DEPTH == 2 || state.count_ones() == 2 {
                    add_cells_with_bits::<DEPTH, 2>(tally, vectors, cells, state);
                } else {
                    add_cells_with_bits::<DEPTH, DEPTH>(tally, vectors, cells, state);
                }
            }
        }
        for tally in &tallies {
            counts.push(tally.counts(self.len() as u64));
        }
    }

    /// Counts the bits of a narrow block. Four of its words make a mask, so each word of a tally has a part of the cells.
    #[inline(always)]
    fn count_bits_of_narrow<const DEPTH: usize>(&self, vectors: Level, counts: &mut Vec<[u32; LANES]>) {
        let stride = DEPTH.next_power_of_two();
        let memory = &self.memory()[..self.len() * stride];
        // The memory as it lies gives the counts of all the planes at once.
        let mut of_planes = Tally::ZERO;
        of_planes.add_words(vectors, memory);
        let of_planes = of_planes.counts(self.len() as u64);
        let mut words = Vec::new();
        for state in 1..self.states() {
            if state.is_power_of_two() {
                counts.push(sum_of_words(&of_planes, (state.ilog2() as usize..WIDE).step_by(stride)));
                continue;
            }
            let ignored = ignored_planes::<DEPTH>(state);
            let mut tally = Tally::ZERO;
            for cells in memory.chunks(WIDE * BATCH * stride) {
                words.resize(cells.len() / stride, 0);
                for (word, planes) in words.iter_mut().zip(cells.chunks_exact(stride)) {
                    *word = (0..DEPTH).fold(!0, |lanes, plane| lanes & (planes[plane] | ignored[plane]));
                }
                tally.add_words(vectors, &words);
            }
            counts.push(sum_of_words(&tally.counts(self.len() as u64), 0..WIDE));
        }
    }

    #[inline(always)]
    fn tally_differences<S: Simd, const DEPTH: usize>(
        &self,
        simd: S,
        space: &Space,
        storage: &[u32],
    ) -> Tally {
        let cells = Reader::<DEPTH>::new(self);
        let mut tally = Tally::ZERO;
        let mut masks = [[0; WIDE]; BATCH];
        let mut count = 0;
        for Stretch { first, second, len } in space.sides() {
            for (&first, &second) in storage[first..][..len].iter().zip(&storage[second..]) {
                let first = cells.load(simd, first as usize);
                let second = cells.load(simd, second as usize);
                let mut differing = u64x4::splat(simd, 0);
                for plane in 0..DEPTH {
                    differing |= first[plane] ^ second[plane];
                }
                masks[count] = *differing;
                count = (count + 1) % BATCH;
                if count == 0 {
                    tally.add_masks(simd.level(), &masks);
                }
            }
        }
        tally.add_masks(simd.level(), &masks[..count]);
        tally
    }
}

/// Counts in `tally` those of `cells` that have all the bits of `state`, which has `BITS` of them at most.
#[inline(always)]
fn add_cells_with_bits<const DEPTH: usize, const BITS: usize>(
    tally: &mut Tally,
    vectors: Level,
    cells: &[[[u64; WIDE]; DEPTH]],
    state: usize,
) {
    let mut own_planes = (0..DEPTH).filter(|plane| state >> plane & 1 == 1);
    let planes: [usize; BITS] = std::array::from_fn(|_| own_planes.next().unwrap_or(state.ilog2() as usize));
    tally.add::<_, BITS>(
        vectors,
        cells,
        #[inline(always)]
        move |cell, number| cell[planes[number] % DEPTH],
    );
}

/// For each plane, no lane if `state` has that bit, and otherwise all.
#[inline(always)]
fn ignored_planes<const DEPTH: usize>(state: usize) -> [u64; DEPTH] {
    std::array::from_fn(|plane| if state >> plane & 1 == 1 { 0 } else { !0 })
}

/// For each lane of the first word, the sum of its `counts` in these `words`.
#[inline(always)]
fn sum_of_words(counts: &[u32; LANES], words: impl Iterator<Item = usize>) -> [u32; LANES] {
    let mut sums = [0; LANES];
    for word in words {
        sums.iter_mut().zip(&counts[word * WORD..][..WORD]).for_each(|(sum, count)| *sum += count);
    }
    sums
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
