//! What the runs of one point add up to.

use std::sync::Arc;

use biotope_model::lattice::{Dealing, Engine, RunNumber, Until};
use biotope_model::{Dimensions, Turn};

use super::interval::Student;
use super::moments::Moments;
use super::quantity::{EVENTS, Quantity, Statistic};
use super::record::Record;
use super::{Average, Averages, Estimate, Interval, Method, Sums, Times};
use crate::sweep::plan::label::Label;
use crate::sweep::plan::schema::Schema;

/// In standard errors. A steady average drifts further in one point of a thousand, so a sweep of many points is seldom
/// warned of in vain.
static LARGEST_DRIFT_BY_CHANCE: Student = Student::below(0.9995);

/// The runs of one point.
#[derive(Clone, Debug)]
pub struct Tally {
    pub(crate) label: Label,
    /// What each of `averages` is of.
    quantities: Arc<[Quantity]>,
    averages: Averages,
    moments: Moments,
    /// One for each of [`EVENTS`].
    times: [Times; 2],
    /// The runs that stopped early and not at their fixation, which might still have come.
    undecided: u64,
    /// The first run that kept every species, and the first that did not.
    examples: [Option<RunNumber>; 2],
}

impl Tally {
    pub(crate) fn new(label: Label, quantities: Arc<[Quantity]>, runs_a_batch: u64) -> Self {
        let averages = Averages::new(quantities.len(), runs_a_batch);
        Self {
            label,
            quantities,
            averages,
            moments: Moments::default(),
            times: Default::default(),
            undecided: 0,
            examples: [None; 2],
        }
    }

    /// `records` must be of one batch. With `survivors_only`, the cells of a run that has lost a species count for nothing.
    pub(crate) fn add(&mut self, records: &[Record], schema: &Schema, survivors_only: bool) {
        let Some(first) = records.first() else { return };
        let counts = |record: &Record| !survivors_only || record.first_extinction.is_none();
        let sums = self.quantities.iter().map(|&quantity| {
            let counted = records.iter().filter(|record| counts(record) || !quantity.is_of_cells());
            Sums::of(counted.filter_map(|record| record.value(quantity, schema)))
        });
        // Runs whose batches are not known may all be of one.
        let batch = first.batch.unwrap_or(0);
        self.averages.add(batch, records.len() as u64, sums);
        for record in records {
            if schema.has_averages && counts(record) {
                self.moments.add(batch, &record.averages);
            }
            self.undecided += u64::from(record.stopped < self.label.turn && !record.is_fixed(schema));
            let example = &mut self.examples[usize::from(record.first_extinction.is_some())];
            *example = Some(example.map_or(record.run, |run| run.min(record.run)));
            for (times, event) in self.times.iter_mut().zip(EVENTS) {
                if let Some(time) = record.time_of(event, schema) {
                    times.add(time, schema.time_decimals(), self.label.turn);
                }
            }
        }
    }

    /// The world's extent.
    pub fn size(&self) -> Dimensions {
        self.label.place.size
    }

    /// The value of each of the model's parameters.
    pub(crate) fn values(&self) -> &[f64] {
        &self.label.place.values
    }

    /// The mobility that gave its rates, if one did.
    pub fn mobility(&self) -> Option<f64> {
        self.label.place.mobility
    }

    /// The engine that ran it.
    pub fn engine(&self) -> Engine {
        self.label.engine
    }

    /// The length of each run.
    pub fn turns(&self) -> Turn {
        self.label.turn
    }

    /// How many runs are in.
    pub fn runs(&self) -> u64 {
        self.averages.runs()
    }

    /// The probability that a run ends with a species missing.
    pub fn extinction(&self) -> Interval {
        self.probability(Quantity::Reached(Until::Extinction))
    }

    /// The probability that a run reaches fixation. It is not known if runs were stopped before that.
    pub(crate) fn fixation(&self) -> Option<Interval> {
        (self.undecided == 0).then(|| self.probability(Quantity::Reached(Until::Fixation)))
    }

    /// The first run that ended as most did: with a species missing, or with none.
    pub fn typical_run(&self) -> RunNumber {
        let extinct = self.average(Quantity::Reached(Until::Extinction)).total();
        self.examples[usize::from(2 * extinct >= i128::from(self.runs()))].unwrap_or(RunNumber::after(0))
    }

    /// Whether its errors are blank, since its runs share random numbers in too few batches to measure them.
    pub fn lacks_errors(&self) -> bool {
        self.method() == Method::Unmeasured
    }

    /// How many runs fill enough batches to measure its errors, if it is known to fill one batch after another.
    pub fn runs_for_errors(&self) -> Option<u64> {
        Dealing::LEAST_BATCHES
            .checked_mul(self.averages.runs_a_batch())
            .filter(|_| self.label.sweep.is_none())
    }

    pub(crate) fn method(&self) -> Method {
        self.averages.method()
    }

    fn average(&self, quantity: Quantity) -> Average {
        let place = self.quantities.iter().position(|&averaged| averaged == quantity);
        place.map_or_else(Average::default, |place| self.averages.each()[place])
    }

    /// How many of its runs count in `quantity`, which is one of their cells.
    pub(crate) fn runs_with(&self, quantity: Quantity) -> u64 {
        match quantity {
            Quantity::Steady(_, index) => self.average(Quantity::Steady(Statistic::Mean, index)).runs(),
            _ => self.average(quantity).runs(),
        }
    }

    /// How many of its runs have lost no species.
    pub(crate) fn survivors(&self) -> u64 {
        self.runs() - self.average(Quantity::Reached(Until::Extinction)).total() as u64
    }

    /// Whether no time average differs between the two halves of its turns, beyond what chance would do. It is not known
    /// if no such difference has an error.
    pub(crate) fn has_settled(&self, schema: &Schema) -> Option<bool> {
        let drifts = self.quantities.iter().filter(|it| matches!(it, Quantity::Steady(Statistic::Drift, _)));
        let is_by_chance = |&drift: &Quantity| {
            let Estimate { interval, error, freedom } = self.estimate(drift, schema)?;
            Some(interval.estimate.abs() <= LARGEST_DRIFT_BY_CHANCE.at(freedom?) * error?)
        };
        drifts.filter_map(is_by_chance).reduce(|all, one| all && one)
    }

    /// How many independent runs its own are worth, for the share or measure of which they are worth the fewest.
    pub(super) fn effective_runs(&self) -> f64 {
        let of_cells = self
            .quantities
            .iter()
            .zip(self.averages.each())
            .filter(|(quantity, _)| matches!(quantity, Quantity::Share(_) | Quantity::Measure(_)));
        let worth = |average: &Average| Some(average.effective_runs(self.method())? / average.runs() as f64);
        self.runs() as f64 * of_cells.filter_map(|(_, average)| worth(average)).fold(1.0, f64::min)
    }

    /// An event that came in no run or in all has no spread. Its runs are then taken to be as alike as their cells.
    fn trials(&self, quantity: Quantity) -> Option<f64> {
        self.average(quantity).trials(self.method(), self.effective_runs())
    }

    fn probability(&self, quantity: Quantity) -> Interval {
        self.average(quantity).probability(self.trials(quantity))
    }

    /// The times of `event`, if each run tells its own or that it lies beyond the last turn.
    pub(crate) fn times(&self, event: Until) -> Option<&Times> {
        let are_told = self.average(Quantity::Reached(event)).total()
            == i128::from(self.average(Quantity::MeanTime(event)).runs());
        match event {
            Until::Fixation => (are_told && self.undecided == 0).then_some(&self.times[1]),
            Until::Extinction => Some(&self.times[0]),
        }
    }

    /// `None` if its runs do not tell. A mean time needs the time of every run, for example.
    pub(crate) fn estimate(&self, quantity: Quantity, schema: &Schema) -> Option<Estimate> {
        let average = self.average(quantity);
        match quantity {
            Quantity::Runs => Some(Estimate::exactly(self.runs() as f64)),
            Quantity::RunsWith(measure) => {
                Some(Estimate::exactly(self.runs_with(Quantity::Measure(measure)) as f64))
            }
            Quantity::EffectiveRuns if self.method() == Method::Unmeasured => None,
            Quantity::EffectiveRuns => Some(Estimate::exactly(self.effective_runs().round())),
            Quantity::Extinct => {
                Some(Estimate::exactly(self.average(Quantity::Reached(Until::Extinction)).total() as f64))
            }
            Quantity::Reached(Until::Fixation) => self.fixation().map(Estimate::from),
            Quantity::Alone(_) if self.undecided > 0 => None,
            Quantity::Reached(_) | Quantity::Survives(_) | Quantity::Alone(_) => {
                Some(self.probability(quantity).into())
            }
            Quantity::MeanTime(_) if average.runs() < self.runs() => None,
            Quantity::Steady(Statistic::Susceptibility, index) => {
                self.moments.susceptibility(index, self.label.place.cells, self.method())
            }
            Quantity::Steady(Statistic::Binder, index) => self.moments.binder_cumulant(index, self.method()),
            Quantity::Surviving => None,
            Quantity::Share(_)
            | Quantity::Measure(_)
            | Quantity::MeanTime(_)
            | Quantity::Steady(Statistic::Mean | Statistic::Drift, _) => {
                average.mean(quantity.scale(schema, self.label.place.cells), self.method())
            }
            Quantity::Quartile(event, quartile) => {
                let share = f64::from(quartile) / 4.0;
                self.times(event)?
                    .quantile(share, self.runs(), self.trials_of_times(event))
                    .map(Estimate::from)
            }
        }
    }

    /// The independent trials that the times of `event` are worth.
    pub(crate) fn trials_of_times(&self, event: Until) -> Option<f64> {
        let times = self.average(Quantity::MeanTime(event));
        let worth = times.trials(self.method(), f64::INFINITY)? / times.runs() as f64;
        Some(self.trials(Quantity::Reached(event))?.min(worth * self.runs() as f64))
    }
}
