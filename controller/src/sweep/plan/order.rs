//! The batches of a sweep: which shard has each, and in what order they run.
//!
//! Users resume shards with later releases, so which shard has a batch must never change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use biotope_model::lattice::{BatchRuns, Dealing, RunNumber};
use biotope_model::{Notation, SettingError, WholeParameter};

/// 2⁶⁴ divided by the golden ratio. Sorted by their multiples of this, any first few of a list's
/// indices are spread evenly over it.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Part I of N of a sweep, written `I/N`. The default is all of it, 1/1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, of: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl FromStr for Shard {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let up_to = |max| WholeParameter { name: "", help: "", min: 1, max };
        let read = |(number, of): (&str, &str)| {
            let of = up_to(1_000_000).parse(of).ok()?;
            Some(Self { number: up_to(of).parse(number).ok()?, of })
        };
        let refusal = || {
            let allowed = "{}, with I from 1 to N and N up to 1000000";
            SettingError::must_be_written("the shard", allowed, &[Notation::Shard], text)
        };
        text.split_once('/').and_then(read).ok_or_else(refusal)
    }
}

/// Runs of one point that an engine does at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    pub(crate) point: usize,
    pub(crate) runs: BatchRuns,
}

impl Batch {
    /// Whether the two hold consecutive runs between them, with the other batches of their round.
    pub(crate) fn shares_round_with(self, other: Self) -> bool {
        (self.point, self.runs.round()) == (other.point, other.runs.round())
    }
}

/// Batches of one point that were dealt together.
#[derive(Clone, Copy)]
struct Deal {
    /// Their places among the point's batches, from this one to before `end`.
    start: u64,
    end: u64,
    /// The number of the first, among all the sweep's batches.
    number: u64,
}

/// Batches are numbered point after point, and dealt to the shards in turn. When a sweep is extended, its new
/// batches are numbered on from there, so the old ones stay with their shards.
pub(crate) struct Schedule {
    shard: Shard,
    runs: u64,
    batches_dealt: u64,
    /// For each point: how its runs are dealt to batches, and how those were dealt to the shards.
    points: Vec<(Dealing, Vec<Deal>)>,
}

impl Schedule {
    /// `dealings` has one for each point. It has no runs until they are dealt.
    pub(crate) fn new(dealings: impl Iterator<Item = Dealing>, shard: Shard) -> Self {
        let points = dealings.map(|dealing| (dealing, Vec::new())).collect();
        Self { shard, runs: 0, batches_dealt: 0, points }
    }

    /// Deals the batches that these `points` still lack for so many `runs`.
    pub(crate) fn deal(&mut self, points: impl Iterator<Item = usize>, runs: u64) {
        self.runs = runs;
        for point in points {
            let (dealing, deals) = &mut self.points[point];
            let start = deals.last().map_or(0, |deal| deal.end);
            let end = dealing.batches(runs);
            if start < end {
                deals.push(Deal { start, end, number: self.batches_dealt });
                self.batches_dealt += end - start;
            }
        }
    }

    /// The place of the first batch of `point` that this shard has, from the one at place `from` on.
    fn next(&self, point: usize, from: u64) -> Option<u64> {
        let Shard { number, of } = self.shard;
        self.points[point].1.iter().find_map(|deal| {
            let from = from.max(deal.start);
            let its_shard = (deal.number + from - deal.start) % of;
            let place = from + (number - 1 + of - its_shard) % of;
            (place < deal.end).then_some(place)
        })
    }

    /// Whether this shard has that run.
    pub(crate) fn has(&self, point: usize, run: RunNumber) -> bool {
        let place = self.points[point].0.batch_of(run);
        run.earlier() < self.runs && self.next(point, place) == Some(place)
    }

    /// How many batches of `point` this shard has.
    pub(crate) fn count(&self, point: usize) -> u64 {
        let before = |batch: u64| (batch + self.shard.of - self.shard.number) / self.shard.of;
        self.points[point]
            .1
            .iter()
            .map(|deal| before(deal.number + deal.end - deal.start) - before(deal.number))
            .sum()
    }

    /// What puts the rows of all shards in the order in which one shard that has them all would write them.
    pub(crate) fn rank(&self, point: usize, run: RunNumber) -> (u64, u64, RunNumber) {
        let round = self.points[point].0.runs_a_round();
        (run.earlier() / round * round, (point as u64).wrapping_mul(GOLDEN), run)
    }

    /// Every point gets its early runs before any gets later ones, and the points take their turns
    /// in a scattered order. So a sweep that is cut short has covered its range evenly. The batches of a round
    /// follow each other.
    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch> {
        // The heap holds each point's next batch in this shard, so other shards' batches cost nothing.
        let entry = |point: usize, from: u64| {
            let batch = self.next(point, from)?;
            let dealing = self.points[point].0;
            let earlier = batch / dealing.batches_a_round() * dealing.runs_a_round();
            Some(Reverse((earlier, (point as u64).wrapping_mul(GOLDEN), point, batch)))
        };
        let mut next: BinaryHeap<_> = (0..self.points.len()).filter_map(|point| entry(point, 0)).collect();
        std::iter::from_fn(move || {
            let Reverse((_, _, point, batch)) = next.pop()?;
            next.extend(entry(point, batch + 1));
            Some(Batch { point, runs: self.points[point].0.runs_of(batch, self.runs) })
        })
    }
}

#[cfg(test)]
mod tests {
    use biotope_model::lattice::{Engine, EngineChoice, Model, Settings, Setup};

    use super::*;

    /// `exact` points have a run in each batch, and `batched` ones four rounds of eight batches in 8000 runs.
    fn schedule(exact: usize, batched: usize, runs: u64, shard: Shard) -> Schedule {
        let setup = Setup { engine: EngineChoice::Only(Engine::Batched), ..Setup::new(Model::default()) };
        let interleaved = Settings::new(setup).unwrap().dealing();
        let dealings = [vec![Dealing::ALONE; exact], vec![interleaved; batched]].concat();
        let mut schedule = Schedule::new(dealings.into_iter(), shard);
        schedule.deal(0..exact + batched, runs);
        schedule
    }

    #[test]
    fn shards_share_out_every_run_once_and_evenly() {
        for of in [1, 2, 7, 2000] {
            let mut runs = Vec::new();
            let mut counts = Vec::new();
            for number in 1..=of {
                let schedule = schedule(3, 3, 600, Shard { number, of });
                runs.extend(
                    schedule
                        .batches()
                        .flat_map(|batch| batch.runs.numbers().map(move |run| (batch.point, run.earlier()))),
                );
                counts.push(schedule.batches().count() as u64);
                assert_eq!(counts.last().copied(), Some((0..6).map(|point| schedule.count(point)).sum()));
            }
            runs.sort_unstable();
            assert!(runs.into_iter().eq((0..6).flat_map(|point| (0..600).map(move |run| (point, run)))));
            assert!(counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1);
        }
    }

    #[test]
    fn a_shard_keeps_the_order_of_the_whole_sweep() {
        let whole: Vec<Batch> = schedule(5, 5, 2100, Shard::default()).batches().collect();
        let rounds = whole.chunk_by(|one, other| one.shares_round_with(*other));
        assert_eq!(rounds.count(), 5 * 2100 + 5 * 2);
        for (number, of) in [(1, 1), (1, 3), (3, 3), (5, 7), (700, 2000)] {
            let schedule = schedule(5, 5, 2100, Shard { number, of });
            let expected =
                whole.iter().copied().filter(|batch| schedule.has(batch.point, batch.runs.first()));
            assert_eq!(Vec::from_iter(schedule.batches()), Vec::from_iter(expected));
        }
    }

    /// A walk over every shard's batches would take 10¹² steps here.
    #[test]
    fn a_shard_of_the_largest_sweep_is_listed_without_the_others() {
        let schedule = schedule(1000, 0, 1_000_000_000, Shard { number: 1, of: 1_000_000 });
        assert_eq!(schedule.batches().count(), 1_000_000);
    }

    #[test]
    fn any_beginning_of_a_sweep_covers_its_points_evenly() {
        let points: Vec<usize> =
            schedule(0, 100, 8000, Shard::default()).batches().step_by(8).map(|batch| batch.point).collect();
        for length in [10, 30, 100, 250] {
            for quarter in 0..4 {
                let batches = points[..length].iter().filter(|&&point| point / 25 == quarter).count();
                assert!(batches.abs_diff(length / 4) <= 2, "{batches} of {length} in quarter {quarter}");
            }
        }
    }
}
