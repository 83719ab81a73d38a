//! The runs of one setting and seed, and how they are dealt to batches.
//!
//! The runs of a batch share random numbers, so an error can be measured only between batches. Runs are
//! therefore dealt like cards to eight batches: runs 1 to 8 are the first lane of each, runs 9 to 16 the
//! second, and so on. When those eight are full, the next eight begin.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::Range;

/// Which of the runs of one setting and seed, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunNumber(pub NonZeroU64);

impl RunNumber {
    /// The run that has `earlier` runs before it.
    pub fn after(earlier: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(earlier))
    }

    /// How many runs come before it.
    pub fn earlier(self) -> u64 {
        self.0.get() - 1
    }
}

impl fmt::Display for RunNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Which batch and lane each run has. Batches and lanes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealing {
    /// How many batches take runs in turn. Together they are a round.
    hands: u64,
    /// How many runs a full batch has.
    lanes: u64,
}

impl Dealing {
    /// The fewest independent batches between which an error is measured.
    pub const LEAST_BATCHES: u64 = 8;
    /// Each run is a batch of its own.
    pub const ALONE: Self = Self::consecutive(1);

    pub(super) fn interleaved(lanes: u64) -> Self {
        Self { hands: Self::LEAST_BATCHES, lanes }
    }

    /// Each batch is filled with so many `lanes` before the next begins.
    pub const fn consecutive(lanes: u64) -> Self {
        Self { hands: 1, lanes }
    }

    /// How many runs a full batch has.
    pub fn lanes(self) -> u64 {
        self.lanes
    }

    /// How many batches take runs in turn. Those of one such round hold consecutive runs.
    pub fn batches_a_round(self) -> u64 {
        self.hands
    }

    /// The batch of `run`.
    pub fn batch_of(self, run: RunNumber) -> u64 {
        run.earlier() / self.runs_a_round() * self.hands + run.earlier() % self.hands
    }

    /// How many runs a full round of batches has.
    pub fn runs_a_round(self) -> u64 {
        self.hands * self.lanes
    }

    /// How many batches the first so many `runs` are dealt to.
    pub fn batches(self, runs: u64) -> u64 {
        let round = self.runs_a_round();
        runs / round * self.hands + (runs % round).min(self.hands)
    }

    /// Which of the first so many `runs` are in `batch`.
    pub fn runs_of(self, batch: u64, runs: u64) -> BatchRuns {
        let lanes = runs.saturating_sub(self.run(batch, 0).earlier()).div_ceil(self.hands).min(self.lanes);
        BatchRuns { dealing: self, batch, first_lane: 0, count: lanes }
    }

    /// `run` without the others of its batch.
    pub fn only(self, run: RunNumber) -> BatchRuns {
        let lane = run.earlier() / self.hands % self.lanes;
        BatchRuns { dealing: self, batch: self.batch_of(run), first_lane: lane, count: 1 }
    }

    fn run(self, batch: u64, lane: u64) -> RunNumber {
        RunNumber::after((batch / self.hands * self.lanes + lane) * self.hands + batch % self.hands)
    }
}

/// Consecutive lanes of one batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchRuns {
    dealing: Dealing,
    batch: u64,
    first_lane: u64,
    count: u64,
}

impl BatchRuns {
    /// Their batch.
    pub fn batch(self) -> u64 {
        self.batch
    }

    /// How many they are.
    pub fn count(self) -> u64 {
        self.count
    }

    /// Their numbers, in ascending order.
    pub fn numbers(self) -> impl Iterator<Item = RunNumber> {
        self.lanes().map(move |lane| self.dealing.run(self.batch, lane as u64))
    }

    /// The number of the first.
    pub fn first(self) -> RunNumber {
        self.dealing.run(self.batch, self.first_lane)
    }

    /// Which round their batch is in, counting from 0.
    pub fn round(self) -> u64 {
        self.batch / self.dealing.hands
    }

    pub(super) fn lanes(self) -> Range<usize> {
        self.first_lane as usize..(self.first_lane + self.count) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_is_in_one_batch_and_eight_runs_are_in_eight() {
        for dealing in [Dealing::ALONE, Dealing::consecutive(4), Dealing::interleaved(4)] {
            for runs in 0..100 {
                let mut dealt = Vec::new();
                for batch in 0..dealing.batches(runs) {
                    let part = dealing.runs_of(batch, runs);
                    assert!(part.count() > 0);
                    for run in part.numbers() {
                        assert_eq!((dealing.batch_of(run), dealing.only(run).first()), (batch, run));
                        dealt.push(run.earlier());
                    }
                }
                dealt.sort_unstable();
                assert_eq!(dealt, Vec::from_iter(0..runs));
            }
        }
        assert_eq!([7, 8, 2048, 2049].map(|runs| Dealing::interleaved(256).batches(runs)), [7, 8, 8, 9]);
    }
}
