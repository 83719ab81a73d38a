//! How far a sweep has come, and how long it still needs.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use biotope_model::lattice::Measuring;
use web_time::Instant;

use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::order::Batch;
use crate::text;

/// A whole sweep's work is counted in this many units, since threads can add up only whole numbers.
const WORK_UNITS: f64 = (1u64 << 62) as f64;

/// How far a sweep has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    /// Batches that are finished.
    pub batches_done: u64,
    /// All its batches.
    pub batches: u64,
    /// The share of the work that is done, from 0 to 1.
    pub share_done: f64,
    /// At the pace so far.
    pub time_left: Option<Duration>,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} batches", self.batches_done, self.batches)?;
        self.time_left.map_or(Ok(()), |left| write!(f, ", {} left", text::duration(left)))
    }
}

/// What one batch should cost. Only ratios of these have a meaning.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    pub(crate) running: f64,
    /// Measuring its runs at a picked turn before the last.
    pub(crate) look: f64,
    pub(crate) last_look: f64,
    pub(crate) earlier_looks: u64,
}

impl Work {
    pub(crate) fn of(plan: &Plan, index: usize) -> Self {
        let point = &plan.points[index];
        let measuring = &plan.request.measuring;
        let batches = point.dealing.batches(plan.request.runs) as f64;
        let runs = plan.request.runs as f64 / batches;
        Self {
            running: point.work(plan.request.runs) / batches,
            look: runs * point.settings.measuring_work(&Measuring::of(&measuring.measures)),
            last_look: runs * point.settings.measuring_work(measuring),
            earlier_looks: plan.looks(index) - 1,
        }
    }

    pub(crate) fn total(self) -> f64 {
        self.running + self.earlier_looks as f64 * self.look + self.last_look
    }
}

/// Counts the work that all threads have done, by what each batch should cost.
pub(crate) struct Progress {
    /// The work of one batch at each point.
    work: Vec<Work>,
    /// The work of one batch at each point, in the whole units that `units_run` counts.
    units_a_batch: Vec<u64>,
    units_run: AtomicU64,
    /// These were done before the sweep was resumed, and say nothing of its pace.
    units_skipped: AtomicU64,
    batches_done: AtomicU64,
    batches: u64,
    began: Instant,
}

impl Progress {
    pub(crate) fn new(plan: &Plan) -> Self {
        let work: Vec<Work> = (0..plan.points.len()).map(|point| Work::of(plan, point)).collect();
        let costs: Vec<f64> = work.iter().map(|work| work.total()).collect();
        let schedule = plan.schedule();
        let total: f64 =
            costs.iter().enumerate().map(|(point, cost)| cost * schedule.count(point) as f64).sum();
        Self {
            work,
            units_a_batch: costs.iter().map(|cost| (cost / total * WORK_UNITS) as u64).collect(),
            units_run: AtomicU64::new(0),
            units_skipped: AtomicU64::new(0),
            batches_done: AtomicU64::new(0),
            batches: plan.batches(),
            began: Instant::now(),
        }
    }

    pub(crate) fn work(&self, point: usize) -> Work {
        self.work[point]
    }

    fn units(&self, batch: Batch, share: f64) -> u64 {
        (self.units_a_batch[batch.point] as f64 * share) as u64
    }

    /// Counts this `share` of a `batch` more.
    pub(crate) fn add_run(&self, batch: Batch, share: f64) {
        self.units_run.fetch_add(self.units(batch, share), Ordering::Relaxed);
    }

    /// Counts the `share` of a `batch` that was done before the sweep was resumed.
    pub(crate) fn add_resumed(&self, batch: Batch, share: f64) {
        self.units_skipped.fetch_add(self.units(batch, share), Ordering::Relaxed);
    }

    pub(crate) fn finish_batch(&self) {
        self.batches_done.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn skip(&self, batch: Batch) {
        self.add_resumed(batch, 1.0);
        self.finish_batch();
    }

    pub(crate) fn status(&self) -> Status {
        let share = |units: &AtomicU64| units.load(Ordering::Relaxed) as f64 / WORK_UNITS;
        let share_run = share(&self.units_run);
        let share_done = (share_run + share(&self.units_skipped)).min(1.0);
        let seconds_left = self.began.elapsed().as_secs_f64() * (1.0 - share_done) / share_run;
        Status {
            batches_done: self.batches_done.load(Ordering::Relaxed),
            batches: self.batches,
            share_done,
            time_left: Duration::try_from_secs_f64(seconds_left).ok(),
        }
    }
}
