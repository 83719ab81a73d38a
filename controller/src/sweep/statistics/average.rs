//! The mean of a whole number over runs, and its error.
//!
//! The runs of a batch share random numbers, so they may be alike. Batches are independent, and the spread
//! of their sums gives the true error. All sums are exact, so the order of the runs changes no digit.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Write};

use biotope_model::lattice::Dealing;
use borsh::{BorshDeserialize, BorshSerialize};
use ethnum::I256;

use super::interval::{Estimate, Interval, STUDENT_95, Z_95};

/// How the errors of a point are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// From the spread between the runs, which share no random numbers.
    Independent,
    /// From the spread between batches.
    Batches,
    /// They are not, since the spread of so few batches says too little.
    Unmeasured,
}

impl Method {
    fn of(runs: u64, batches: u64) -> Self {
        if runs == batches {
            Self::Independent
        } else if batches >= Dealing::LEAST_BATCHES {
            Self::Batches
        } else {
            Self::Unmeasured
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Independent => "independent",
            Self::Batches => "batches",
            Self::Unmeasured => "",
        })
    }
}

/// A sum of squares. Those of a billion runs' turns need more than 128 bits.
#[derive(Clone, Copy, Debug, Default)]
struct Squares(I256);

impl BorshSerialize for Squares {
    fn serialize<W: Write>(&self, out: &mut W) -> io::Result<()> {
        self.0.into_words().serialize(out)
    }
}

impl BorshDeserialize for Squares {
    fn deserialize_reader<R: Read>(file: &mut R) -> io::Result<Self> {
        let (high, low) = BorshDeserialize::deserialize_reader(file)?;
        Ok(Self(I256::from_words(high, low)))
    }
}

fn square(value: i128) -> I256 {
    I256::new(value) * I256::new(value)
}

/// What the values of some runs add up to.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Sums {
    /// The runs that have a value.
    pub(super) runs: u64,
    pub(super) total: i128,
    squares: Squares,
}

impl Sums {
    pub(crate) fn of(values: impl Iterator<Item: Into<i128>>) -> Self {
        let mut sums = Self::default();
        for value in values.map(Into::into) {
            sums.runs += 1;
            sums.total += value;
            // Nearly all values are small, and their squares are then much quicker to take.
            sums.squares.0 +=
                i64::try_from(value).map_or_else(|_| square(value), |_| I256::new(value * value));
        }
        sums
    }

    fn add(&mut self, more: &Self) {
        self.runs += more.runs;
        self.total += more.total;
        self.squares.0 += more.squares.0;
    }
}

/// The sums of one quantity over all runs, and over their batches. Batch b has n_b values that add up to S_b.
#[derive(Clone, Copy, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Average {
    all: Sums,
    /// The batches that have a value.
    batches: u64,
    /// Σ n_b².
    runs_squared: u64,
    /// Σ n_b S_b.
    runs_by_totals: i128,
    /// Σ S_b².
    totals_squared: Squares,
}

impl Average {
    /// Adds `more` values to a batch whose earlier ones make `batch`, which then has them all.
    fn add(&mut self, batch: &mut Sums, more: &Sums) {
        let before = *batch;
        batch.add(more);
        self.all.add(more);
        self.batches += u64::from(before.runs == 0 && more.runs > 0);
        self.runs_squared += batch.runs.pow(2) - before.runs.pow(2);
        self.runs_by_totals += i128::from(batch.runs) * batch.total - i128::from(before.runs) * before.total;
        self.totals_squared.0 += square(batch.total) - square(before.total);
    }

    /// `other` must share no batch with it.
    fn merge(&mut self, other: &Self) {
        self.all.add(&other.all);
        self.batches += other.batches;
        self.runs_squared += other.runs_squared;
        self.runs_by_totals += other.runs_by_totals;
        self.totals_squared.0 += other.totals_squared.0;
    }

    /// The runs that have a value.
    pub(crate) fn runs(&self) -> u64 {
        self.all.runs
    }

    pub(crate) fn total(&self) -> i128 {
        self.all.total
    }

    /// The standard error of the mean, if the runs are independent. It needs two.
    fn independent_error(&self) -> f64 {
        let Sums { runs, total, squares } = self.all;
        let spread = (I256::from(runs) * squares.0 - square(total)).as_f64();
        (spread / (runs as f64 - 1.0)).sqrt() / runs as f64
    }

    /// The standard error from the spread between batches, if `method` asks for that and two of them
    /// have a value. Its square is B / (B − 1) · Σ (S_b − n_b · mean)² / N², which suits unequal batches too.
    fn measured_error(&self, method: Method) -> Option<f64> {
        if method != Method::Batches || self.batches < 2 {
            return None;
        }
        let runs = I256::from(self.all.runs);
        let total = I256::new(self.all.total);
        let spread = runs * runs * self.totals_squared.0 - 2 * runs * total * self.runs_by_totals
            + total * total * I256::from(self.runs_squared);
        let batches = self.batches as f64;
        Some((spread.as_f64() * batches / (batches - 1.0)).sqrt() / (runs * runs).as_f64())
    }

    /// The mean over `scale`. There is none of no runs, and one run or batch tells nothing of its error.
    pub(crate) fn mean(&self, scale: f64, method: Method) -> Option<Estimate> {
        let estimate = self.all.total as f64 / self.all.runs as f64 / scale;
        let (error, samples) = match (self.all.runs, self.measured_error(method)) {
            (0, _) => return None,
            (_, Some(error)) => (error / scale, self.batches),
            (runs @ 2.., None) if method == Method::Independent => (self.independent_error() / scale, runs),
            (_, None) => return Some(Interval::unknown(estimate).into()),
        };
        Some(Estimate::with_error(estimate, error, samples))
    }

    /// How many independent runs would give the error that was measured. It is not known if the error
    /// was not measured, or if all runs have the same value.
    pub(crate) fn effective_runs(&self, method: Method) -> Option<f64> {
        let ratio = self.independent_error() / self.measured_error(method)?;
        (!ratio.is_nan()).then_some(self.all.runs as f64 * ratio * ratio)
    }

    /// The independent trials that its runs are worth in an interval, as Korn and Graubard count them: the
    /// effective runs, fewer still for the error of the error, and never more than there are.
    /// `if_unknown` stands in for the effective runs.
    pub(crate) fn trials(&self, method: Method, if_unknown: f64) -> Option<f64> {
        let runs = self.all.runs as f64;
        let trials = match self.effective_runs(method) {
            Some(effective) => runs.min(effective * (Z_95 / STUDENT_95.at(self.batches - 1)).powi(2)),
            None => runs.min(if_unknown),
        };
        (method != Method::Unmeasured).then_some(trials)
    }

    /// The probability of a 1, if each value is 0 or 1.
    pub(crate) fn probability(&self, trials: Option<f64>) -> Interval {
        Interval::wilson(self.all.total as f64 / self.all.runs as f64, trials)
    }
}

/// Puts a default item after each of these ascending numbers of the first items of `list`.
pub(crate) fn insert_blanks<T: Default>(list: &mut Vec<T>, places: &[usize]) {
    let mut places = places.iter().peekable();
    for (item, count) in std::mem::take(list).into_iter().zip(1..) {
        list.push(item);
        list.extend(places.next_if_eq(&&count).map(|_| T::default()));
    }
}

/// An [`Average`] for each of several quantities of the same runs. The runs may come in any order.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct Averages {
    runs_a_batch: u64,
    runs: u64,
    each: Vec<Average>,
    /// For each batch that still lacks runs, by its number: the runs that it has, and their sums.
    open: BTreeMap<u64, (u64, Vec<Sums>)>,
}

impl Averages {
    pub(crate) fn new(quantities: usize, runs_a_batch: u64) -> Self {
        Self { runs_a_batch, runs: 0, each: vec![Average::default(); quantities], open: BTreeMap::new() }
    }

    /// Adds so many `runs` of one batch, with their `sums` for each quantity.
    pub(crate) fn add(&mut self, batch: u64, runs: u64, sums: impl Iterator<Item = Sums>) {
        let (earlier, mut so_far) = self.open.remove(&batch).unwrap_or_default();
        so_far.resize(self.each.len(), Sums::default());
        for ((average, so_far), more) in self.each.iter_mut().zip(&mut so_far).zip(sums) {
            average.add(so_far, &more);
        }
        self.runs += runs;
        if earlier + runs < self.runs_a_batch {
            self.open.insert(batch, (earlier + runs, so_far));
        }
    }

    /// `other` must have the same quantities, and share no batch with it.
    pub(crate) fn merge(&mut self, other: Self) {
        for (average, more) in self.each.iter_mut().zip(&other.each) {
            average.merge(more);
        }
        self.runs += other.runs;
        self.open.extend(other.open);
    }

    /// Adds quantities that none of its runs has, as [`insert_blanks`] does.
    pub(crate) fn add_blank_quantities(&mut self, places: &[usize]) {
        insert_blanks(&mut self.each, places);
        for (_, sums) in self.open.values_mut() {
            insert_blanks(sums, places);
        }
    }

    pub(crate) fn runs(&self) -> u64 {
        self.runs
    }

    pub(crate) fn runs_a_batch(&self) -> u64 {
        self.runs_a_batch
    }

    pub(crate) fn method(&self) -> Method {
        let in_open: u64 = self.open.values().map(|&(runs, _)| runs).sum();
        Method::of(self.runs, self.open.len() as u64 + (self.runs - in_open) / self.runs_a_batch)
    }

    pub(crate) fn each(&self) -> &[Average] {
        &self.each
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Batches of four runs. The last has two.
    fn values() -> Vec<i64> {
        (0..38).map(|run| run / 4 * 37 % 11 * 100 + run % 3).collect()
    }

    fn added(order: impl Iterator<Item = usize>) -> Average {
        let mut averages = Averages::new(1, 4);
        for run in order {
            averages.add(run as u64 / 4, 1, [Sums::of([values()[run]].into_iter())].into_iter());
        }
        assert_eq!(averages.open.len(), 1);
        averages.each[0]
    }

    #[test]
    fn the_error_is_the_ratio_estimators_in_any_order_of_the_runs() {
        let values = values();
        let mean = values.iter().sum::<i64>() as f64 / 38.0;
        let residuals =
            values.chunks(4).map(|batch| batch.iter().sum::<i64>() as f64 - mean * batch.len() as f64);
        let expected =
            (residuals.map(|residual| residual * residual).sum::<f64>() * 10.0 / 9.0).sqrt() / 38.0;
        let forward = added(0..38).mean(1.0, Method::Batches).unwrap();
        let scattered = added((0..38).map(|run| run * 7 % 38)).mean(1.0, Method::Batches).unwrap();
        assert!((forward.error.unwrap() / expected - 1.0).abs() < 1e-12);
        assert_eq!(forward.interval, scattered.interval);
        // Student's t for nine degrees of freedom.
        assert!(((forward.interval.high - mean) / expected - 2.262).abs() < 0.01);
    }

    #[test]
    fn runs_that_are_alike_in_a_batch_count_as_about_one() {
        let effective = added(0..38).effective_runs(Method::Batches).unwrap();
        assert!((8.0..11.0).contains(&effective), "{effective}");
        assert_eq!(added(0..38).effective_runs(Method::Unmeasured), None);
    }

    #[test]
    fn an_error_needs_independent_runs_or_eight_batches() {
        let error_of = |batches: u64, runs_a_batch: usize| {
            let mut averages = Averages::new(1, 4);
            for batch in 0..batches {
                let sums = Sums::of(std::iter::repeat_n(batch as i64, runs_a_batch));
                averages.add(batch, runs_a_batch as u64, [sums].into_iter());
            }
            (averages.method(), averages.each[0].mean(1.0, averages.method()).unwrap().error.is_some())
        };
        assert_eq!(error_of(7, 1), (Method::Independent, true));
        assert_eq!([error_of(7, 2), error_of(7, 4)], [(Method::Unmeasured, false); 2]);
        assert_eq!([error_of(8, 2), error_of(8, 4)], [(Method::Batches, true); 2]);
    }

    #[test]
    fn the_longest_turns_of_a_billion_runs_fit() {
        let batch = |turns: i64| Sums::of(std::iter::repeat_n(turns, 1024));
        let mut averages = Averages::new(1, 1024);
        averages.add(0, 1024, [batch(1_000_000_000_000_000)].into_iter());
        averages.add(1, 1024, [batch(0)].into_iter());
        for _ in 0..19 {
            averages.merge(averages.clone());
        }
        let estimate = averages.each[0].mean(1e15, Method::Batches).unwrap();
        assert_eq!(estimate.interval.estimate, 0.5);
        assert!((estimate.error.unwrap() * 1024.0 - 0.5).abs() < 1e-6);
    }
}
