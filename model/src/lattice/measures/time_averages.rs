//! The time averages of each run's shares (the fractions of its cells in each state) and of its other measures.
//!
//! A sweep samples a run at some of its turns, which are called *picked*, and adds those after its burn-in here. The
//! latest value is held aside with the number of samples that it has lasted, and joins the sums when it changes or when
//! they are read. So the sums are the same, to the last bit, whether the samples of a frozen run are added one by one
//! or all at once.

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
    /// The mean of x over the second half of all the samples, less its mean over the first. It needs a value in each half.
    pub drift: Option<f64>,
}

/// The sums of one quantity. Each list has an entry for each run.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
struct Sums {
    /// The latest value, and the turns that it has lasted. Those are not in the sums of the powers yet.
    latest: Vec<f64>,
    lasted: Vec<f64>,
    /// The number of turns that have had a value.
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

    /// Adds each run's value as that of `turns` turns. A value is finite, or NaN if the run has none.
    ///
    /// Each `if` only selects between two numbers, so the compiler can do several runs at once with SIMD.
    #[inline(always)]
    fn add(&mut self, values: &[f64], turns: f64) {
        let [sum, sum_of_squares, sum_of_fourths] = &mut self.powers;
        let powers = sum.iter_mut().zip(sum_of_squares).zip(sum_of_fourths);
        let held = self.latest.iter_mut().zip(&mut self.lasted).zip(&mut self.turns);
        for ((&value, ((latest, lasted), valued_turns)), ((sum, sum_of_squares), sum_of_fourths)) in
            values.iter().zip(held).zip(powers)
        {
            let (value, turns) = if value.is_nan() { (*latest, 0.0) } else { (value, turns) };
            let turns_to_sum = if value == *latest { 0.0 } else { *lasted };
            let square = *latest * *latest;
            *sum += turns_to_sum * *latest;
            *sum_of_squares += turns_to_sum * square;
            *sum_of_fourths += turns_to_sum * (square * square);
            *lasted += turns - turns_to_sum;
            *valued_turns += turns;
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

    /// The time average of one `run`'s values, each divided by `unit`.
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
    /// How many turns are to be added in all, and how many have been.
    turns: u64,
    added: u64,
    /// The last picked turn, which may lie in the burn-in. A named reaction's events are counted from there.
    last_picked: u64,
    quantities: Vec<Sums>,
    /// The first `counts` quantities are added as numbers of cells, and divided by `cells` when they are read.
    counts: usize,
    cells: u64,
}

impl TimeAverages {
    /// Empty sums for the shares of `model` and for `measures` other quantities, to which `turns` turns are to be added.
    pub fn new(model: &Model, cells: u64, measures: usize, runs: usize, turns: u64) -> Self {
        let counts = model.counted_names().len();
        Self {
            turns,
            added: 0,
            last_picked: 0,
            quantities: vec![Sums::new(runs); counts + measures],
            counts,
            cells,
        }
    }

    /// Checks sums that were read from a file: whether they have the shape of the fresh `other`, and no turn too many.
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
        Turn(std::mem::replace(&mut self.last_picked, turn.0))
    }

    /// Adds each quantity's `values`, one for each run, as those of `turns` turns. Those must not exceed the turns left.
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
