//! Each run's shares and measures, averaged over turns as they come.
//!
//! A value is not added until it changes, and then once for all the turns that it has lasted. So the sums are the same,
//! to the last bit, whether the turns of a run that can change no more are added one by one or all at once.

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Level, dispatch};

use crate::lattice::model::Model;
use crate::time::Turn;

/// What one share or measure x of one run has been, over the turns at which it had a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeAverage {
    /// The mean of x.
    pub mean: f64,
    /// The mean of x².
    pub square: f64,
    /// The mean of x⁴.
    pub fourth_power: f64,
    /// Its mean over the second half of the turns, less that over the first. It needs a value in each half.
    pub drift: Option<f64>,
}

/// The sums of one quantity. Each list has an entry for each run.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
struct Sums {
    /// The latest value, and the turns that it has lasted. Those are not in the sums of the powers yet.
    latest: Vec<f64>,
    lasted: Vec<f64>,
    /// The turns that have a value.
    turns: Vec<f64>,
    /// The sums of x, x² and x⁴.
    powers: [Vec<f64>; 3],
    /// What `turns` and the sum of x were at the end of the first half.
    first_half: [Vec<f64>; 2],
}

impl Sums {
    fn new(runs: usize) -> Self {
        let zeros = || vec![0.0; runs];
        Self {
            latest: zeros(),
            lasted: zeros(),
            turns: zeros(),
            powers: [zeros(), zeros(), zeros()],
            first_half: [zeros(), zeros()],
        }
    }

    /// Adds `values` for so many `turns`. NaN is no value. There is no branch, so that the loop fills vectors.
    #[inline(always)]
    fn add(&mut self, values: &[f64], turns: f64) {
        let [first, second, fourth] = &mut self.powers;
        let powers = first.iter_mut().zip(second).zip(fourth);
        let held = self.latest.iter_mut().zip(&mut self.lasted).zip(&mut self.turns);
        for ((&value, ((latest, lasted), all)), ((first, second), fourth)) in
            values.iter().zip(held).zip(powers)
        {
            let (value, turns) = if value.is_nan() { (*latest, 0.0) } else { (value, turns) };
            let ended = if value == *latest { 0.0 } else { *lasted };
            let square = *latest * *latest;
            *first += ended * *latest;
            *second += ended * square;
            *fourth += ended * (square * square);
            *lasted += turns - ended;
            *all += turns;
            *latest = value;
        }
    }

    /// The sums of x, x² and x⁴ of one `run`, with its latest value in them.
    fn powers_of(&self, run: usize) -> [f64; 3] {
        let latest = self.latest[run];
        let square = latest * latest;
        let of_latest = [latest, square, square * square];
        std::array::from_fn(|power| self.powers[power][run] + self.lasted[run] * of_latest[power])
    }

    fn end_first_half(&mut self) {
        let sums = (0..self.turns.len()).map(|run| self.powers_of(run)[0]).collect();
        self.first_half = [self.turns.clone(), sums];
    }

    /// That of the values over `unit`.
    fn average(&self, run: usize, unit: f64) -> Option<TimeAverage> {
        let turns = self.turns[run];
        let powers = self.powers_of(run);
        let units = [unit, unit * unit, (unit * unit) * (unit * unit)];
        let [mean, square, fourth_power] = std::array::from_fn(|power| powers[power] / turns / units[power]);
        let [early_turns, early_sum] = self.first_half.each_ref().map(|sums| sums[run]);
        let drift = (0.0 < early_turns && early_turns < turns)
            .then(|| ((powers[0] - early_sum) / (turns - early_turns) - early_sum / early_turns) / unit);
        (turns > 0.0).then_some(TimeAverage { mean, square, fourth_power, drift })
    }
}

/// The time averages of a batch's runs, to which [`Replicas::average`](crate::lattice::Replicas::average) adds turns.
/// Its quantities are the shares of the [counted names](Model::counted_names), and then the measures.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub struct TimeAverages {
    /// How many turns it is to have, and how many it has.
    turns: u64,
    added: u64,
    /// The latest turn that was picked, whether or not it was added.
    latest: u64,
    quantities: Vec<Sums>,
    /// The first so many quantities are added up as counts, of so many `cells`.
    counts: usize,
    cells: u64,
}

impl TimeAverages {
    /// For so many `runs` of a `model` in a world of so many `cells`. They have so many `measures`, and are to be averaged over
    /// so many `turns`.
    pub fn new(model: &Model, cells: u64, measures: usize, runs: usize, turns: u64) -> Self {
        let counts = model.counted_names().len();
        Self {
            turns,
            added: 0,
            latest: 0,
            quantities: vec![Sums::new(runs); counts + measures],
            counts,
            cells,
        }
    }

    /// Whether it was made as `other` was, which one that is read from a file need not have been.
    pub fn is_like(&self, other: &Self) -> bool {
        let lengths = |sums: &Sums| {
            let lists = [&sums.latest, &sums.lasted, &sums.turns]
                .into_iter()
                .chain(&sums.powers)
                .chain(&sums.first_half);
            Vec::from_iter(lists.map(Vec::len))
        };
        (self.turns, self.counts, self.cells) == (other.turns, other.counts, other.cells)
            && self.added <= self.turns
            && self.quantities.iter().map(lengths).eq(other.quantities.iter().map(lengths))
    }

    /// How many turns it still lacks.
    pub fn turns_left(&self) -> u64 {
        self.turns - self.added
    }

    /// Each quantity's average in the run at this place in the batch, if it ever had a value.
    pub fn of_run(&self, run: usize) -> impl Iterator<Item = Option<TimeAverage>> {
        let unit = move |place: usize| if place < self.counts { self.cells as f64 } else { 1.0 };
        self.quantities.iter().enumerate().map(move |(place, sums)| sums.average(run, unit(place)))
    }

    /// Notes that `turn` is picked, and gives the turn that was picked before it.
    pub(in crate::lattice) fn pick(&mut self, turn: Turn) -> Turn {
        Turn(std::mem::replace(&mut self.latest, turn.0))
    }

    /// Adds each quantity's `values`, one for each run, for so many `turns`. NaN is no value.
    pub(in crate::lattice) fn add(&mut self, values: &[Vec<f64>], turns: u64, vectors: Level) {
        let lacking_in_first_half = (self.turns / 2).saturating_sub(self.added);
        if 0 < lacking_in_first_half && lacking_in_first_half < turns {
            self.add(values, lacking_in_first_half, vectors);
            return self.add(values, turns - lacking_in_first_half, vectors);
        }
        for (sums, values) in self.quantities.iter_mut().zip(values) {
            dispatch!(vectors, _simd => sums.add(values, turns as f64));
        }
        self.added += turns;
        if self.added == self.turns / 2 {
            self.quantities.iter_mut().for_each(Sums::end_first_half);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn averaged(stretches: &[(f64, u64)]) -> Option<TimeAverage> {
        let mut averages =
            TimeAverages::new(&Model::default(), 1, 0, 1, stretches.iter().map(|&(_, turns)| turns).sum());
        for &(value, turns) in stretches {
            averages.add(&[vec![value]], turns, Level::new());
        }
        averages.of_run(0).next().flatten()
    }

    #[test]
    fn turns_without_a_value_are_left_out() {
        let average = averaged(&[(1.0, 1), (f64::NAN, 1), (3.0, 1), (2.0, 1)]).unwrap();
        assert_eq!(
            average,
            TimeAverage { mean: 2.0, square: 14.0 / 3.0, fourth_power: 98.0 / 3.0, drift: Some(1.5) }
        );
        assert_eq!(averaged(&[(f64::NAN, 2), (1.0, 2)]).unwrap().drift, None);
        assert_eq!(averaged(&[(f64::NAN, 3)]), None);
    }

    #[test]
    fn a_lasting_value_gives_the_same_bits_turn_by_turn_as_all_at_once() {
        let one_by_one = [vec![(0.7, 1)], vec![(0.1, 1); 1000]].concat();
        assert_eq!(averaged(&one_by_one), averaged(&[(0.7, 1), (0.1, 1000)]));
    }
}
