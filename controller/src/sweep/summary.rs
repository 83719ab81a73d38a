//! What a sweep's runs add up to at each point.

use std::collections::HashMap;
use std::io::{self, Write};

use biotope_model::rps::{Engine, Exponents, Outcome, RunNumber};
use biotope_model::{Size, Turn};

use super::plan::PlaceKey;
use super::rows::{Label, blank_or};

/// The normal deviate that leaves 2.5% above it.
const Z_95: f64 = 1.959_963_984_540_054;

/// A probability with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The share seen.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Interval {
    /// Wilson's score interval, which stays honest at a share of 0 or 1.
    fn wilson(hits: u64, trials: u64) -> Self {
        let (estimate, pull) = (hits as f64 / trials as f64, Z_95 * Z_95 / trials as f64);
        let middle = (estimate + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (estimate * (1.0 - estimate) + pull / 4.0)).sqrt() / (1.0 + pull);
        Self {
            estimate,
            low: (middle - reach).clamp(0.0, estimate),
            high: (middle + reach).clamp(estimate, 1.0),
        }
    }
}

/// Whole numbers, so that the order of the runs changes no digit.
#[derive(Clone, Copy, Debug, Default)]
struct StateSums {
    cells: u128,
    squares: u128,
    runs_alive: u64,
    runs_alone: u64,
}

/// The runs of one point.
#[derive(Clone, Debug)]
pub struct Tally {
    pub(super) label: Label,
    runs: u64,
    extinct: u64,
    /// The first run that kept every species, and the first that did not.
    examples: [Option<RunNumber>; 2],
    states: Vec<StateSums>,
}

impl Tally {
    fn add(&mut self, outcome: &Outcome) {
        let extinct = outcome.first_extinction.is_some();
        (self.runs, self.extinct) = (self.runs + 1, self.extinct + u64::from(extinct));
        let example = &mut self.examples[usize::from(extinct)];
        *example = Some(example.map_or(outcome.run, |run| run.min(outcome.run)));
        let living = outcome.counts[1..].iter().filter(|&&count| count > 0).count();
        for (sums, &count) in self.states.iter_mut().zip(&outcome.counts) {
            sums.cells += u128::from(count);
            sums.squares += u128::from(count).pow(2);
            sums.runs_alive += u64::from(count > 0);
            sums.runs_alone += u64::from(count > 0 && living == 1);
        }
    }

    /// The world's extent.
    pub fn size(&self) -> Size {
        self.label.place.size
    }

    /// The rates.
    pub fn exponents(&self) -> Exponents {
        self.label.place.exponents
    }

    /// The mobility that gave those rates, if one did.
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
        self.runs
    }

    /// The probability that a run ends with a species missing.
    pub fn extinction(&self) -> Interval {
        Interval::wilson(self.extinct, self.runs)
    }

    /// The first run that ended as most did: with a species missing, or with none.
    pub fn typical_run(&self) -> RunNumber {
        self.examples[usize::from(2 * self.extinct >= self.runs)].unwrap_or(RunNumber::after(0))
    }

    /// A state's mean share of the cells, and the standard error of that, which needs two runs.
    fn density(&self, sums: StateSums) -> (f64, Option<f64>) {
        let (runs, cells) = (self.runs as f64, self.size().area() as f64);
        let spread = (u128::from(self.runs) * sums.squares - sums.cells.pow(2)) as f64;
        (
            sums.cells as f64 / runs / cells,
            (self.runs > 1).then(|| (spread / (runs - 1.0)).sqrt() / runs / cells),
        )
    }

    fn write_row(&self, out: &mut impl Write) -> io::Result<()> {
        let Interval { estimate, low, high } = self.extinction();
        write!(out, "{},{},{}", self.label.lead(), self.label.turn, blank_or(self.mobility()))?;
        write!(out, ",{},{},{estimate},{low},{high}", self.runs, self.extinct)?;
        for &sums in &self.states {
            let (mean, error) = self.density(sums);
            write!(out, ",{mean},{}", blank_or(error))?;
        }
        let share = |runs: u64| runs as f64 / self.runs as f64;
        self.states[1..]
            .iter()
            .try_for_each(|sums| write!(out, ",{},{}", share(sums.runs_alive), share(sums.runs_alone)))?;
        writeln!(out)
    }
}

/// A [`Tally`] for each point that has runs.
#[derive(Clone, Debug)]
pub struct Summary {
    pub(super) states: Vec<String>,
    tallies: HashMap<PlaceKey, Tally>,
}

impl Summary {
    pub(super) fn new(states: Vec<String>) -> Self {
        Self { states, tallies: HashMap::new() }
    }

    pub(super) fn add(&mut self, label: &Label, outcomes: &[Outcome]) {
        let states = || vec![StateSums::default(); self.states.len()];
        let new = || Tally { label: *label, runs: 0, extinct: 0, examples: [None; 2], states: states() };
        let tally = self.tallies.entry(label.place.key()).or_insert_with(new);
        outcomes.iter().for_each(|outcome| tally.add(outcome));
    }

    /// By size, then by mobility or exponents, ascending.
    pub fn tallies(&self) -> Vec<&Tally> {
        let order = |tally: &Tally| (tally.size(), tally.mobility(), tally.exponents().values());
        let mut tallies: Vec<&Tally> = self.tallies.values().collect();
        tallies.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        tallies
    }

    /// How many runs are in, at all points.
    pub fn runs(&self) -> u64 {
        self.tallies.values().map(Tally::runs).sum()
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        write!(
            out,
            "xdim,ydim,swap,repr,selc,engine,seed,turn,mobility,runs,extinct,p_extinct,p_low,p_high"
        )?;
        self.states.iter().try_for_each(|name| write!(out, ",{name}_mean,{name}_se"))?;
        self.states[1..].iter().try_for_each(|name| write!(out, ",{name}_survives,{name}_alone"))?;
        writeln!(out)?;
        self.tallies().into_iter().try_for_each(|tally| tally.write_row(out))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that the interval of `trials` trials holds the true probability.
    fn coverage(interval: fn(u64, u64) -> Interval, truth: f64, trials: u64) -> f64 {
        let (mut covered, mut chance) = (0.0, (1.0 - truth).powi(trials as i32));
        for hits in 0..=trials {
            let Interval { low, high, .. } = interval(hits, trials);
            covered += if (low..=high).contains(&truth) { chance } else { 0.0 };
            chance *= (trials - hits) as f64 / (hits + 1) as f64 * truth / (1.0 - truth);
        }
        covered
    }

    #[test]
    fn the_interval_covers_about_95_percent_where_the_normal_one_does_not() {
        for truth in [0.005, 0.03, 0.2, 0.5, 0.9] {
            assert!((0.93..0.98).contains(&coverage(Interval::wilson, truth, 256)), "{truth}");
        }
        let normal = |hits, trials| {
            let estimate = hits as f64 / trials as f64;
            let reach = Z_95 * (estimate * (1.0 - estimate) / trials as f64).sqrt();
            Interval { estimate, low: estimate - reach, high: estimate + reach }
        };
        assert!(coverage(normal, 0.005, 256) < 0.93);
    }
}
