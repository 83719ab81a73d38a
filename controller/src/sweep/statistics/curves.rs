//! A sweep's series, C(r) and S(k): means over the runs of each point, of values that the rows do not hold.

use std::collections::HashMap;

use biotope_model::Turn;
use biotope_model::lattice::{Dealing, Model, Outcome, Species};
use borsh::{BorshDeserialize, BorshSerialize};

use super::quantity::Quantity;
use super::tally::Tally;
use super::{Average, Averages, Estimate, Sums};
use crate::picks::{Every, PickedTurns};
use crate::sweep::plan::coverage::RunSet;
use crate::sweep::plan::order::Batch;
use crate::sweep::plan::outline::Outline;
use crate::sweep::plan::place::PlaceKey;
use crate::sweep::plan::point::Point;
use crate::sweep::plan::schema::Schema;
use crate::worlds::lattice::measures::{Decimals, Function};

impl Outline {
    /// The memory of a point's curves, with those of a round of batches that lack runs.
    pub(crate) fn bytes(&self, dealing: Dealing) -> u64 {
        self.values() * (size_of::<Average>() as u64 + dealing.batches_a_round() * size_of::<Sums>() as u64)
    }

    /// The sums of one picked turn.
    pub(crate) fn sums_of_turn<'a>(
        outcomes: &'a [Outcome],
        model: &'a Model,
        schema: &'a Schema,
    ) -> impl Iterator<Item = Sums> + 'a {
        let states =
            (0..model.states().len()).map(|state| Sums::of(outcomes.iter().map(|run| run.counts[state])));
        let count =
            |group: Species, run: &Outcome| group.states().map(|it| run.counts[usize::from(it)]).sum::<u64>();
        let groups = model.groups().map(move |group| Sums::of(outcomes.iter().map(|run| count(group, run))));
        let measures = schema.measures.iter().enumerate().map(|(place, &measure)| {
            let values = outcomes.iter().filter_map(|run| run.measured.values[place]);
            Sums::of(values.map(|value| Decimals::of(measure).units(value)))
        });
        states.chain(groups).chain(measures)
    }

    /// The sums of C(r) and S(k).
    pub(crate) fn sums_of_functions(&self, outcomes: &[Outcome]) -> impl Iterator<Item = Sums> {
        let sums = |value: &dyn Fn(&Outcome) -> Option<f64>| {
            Sums::of(outcomes.iter().filter_map(value).map(|value| Decimals::FINE.units(value)))
        };
        let correlation = (0..self.distances)
            .map(move |distance| sums(&|run| run.measured.correlation.get(distance).copied()));
        correlation
            .chain((0..self.rings).map(move |ring| sums(&|run| run.measured.spectrum.get(ring).copied())))
    }
}

/// What the runs of one point add up to, for each value of its [`Outline`].
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct PointSums {
    /// These need not be the runs that have rows, since the two are saved at different times.
    pub(crate) runs: RunSet,
    pub(crate) averages: Averages,
}

/// One point's curves.
#[derive(Clone, Debug)]
pub(crate) struct PointCurves {
    outline: Outline,
    pub(crate) sums: PointSums,
}

impl PointCurves {
    pub(crate) fn runs(&self) -> u64 {
        self.sums.averages.runs()
    }

    pub(crate) fn every(&self) -> Option<Every> {
        self.outline.picks.map(|picks| picks.every)
    }

    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn> {
        self.outline.picks.into_iter().flat_map(PickedTurns::iter)
    }

    fn average(&self, index: usize, quantity: Quantity, schema: &Schema) -> Option<Average> {
        let place = Quantity::of_a_turn(schema).position(|other| other == quantity)?;
        Some(self.sums.averages.each()[index * self.outline.values_a_turn + place])
    }

    /// The value of a column of the series at the picked turn with this `index`.
    pub(crate) fn at_turn(
        &self,
        index: usize,
        quantity: Quantity,
        tally: &Tally,
        schema: &Schema,
    ) -> Option<Estimate> {
        if let Quantity::RunsWith(measure) = quantity {
            return Some(Estimate::exactly(
                self.average(index, Quantity::Measure(measure), schema)?.runs() as f64
            ));
        }
        let scale = quantity.scale(schema, tally.label.place.cells);
        self.average(index, quantity, schema)?.mean(scale, self.sums.averages.method())
    }

    /// For each argument of `function`: the runs that have a value there, and its mean.
    pub(crate) fn function(&self, function: Function) -> impl Iterator<Item = (f64, u64, Option<Estimate>)> {
        let averages = &self.sums.averages;
        let (correlation, spectrum) =
            averages.each()[self.outline.series_values() as usize..].split_at(self.outline.distances);
        let values = if function == Function::Correlation { correlation } else { spectrum };
        values.iter().enumerate().map(move |(index, average)| {
            let argument = function.argument(index, self.outline.longest_side);
            (argument, average.runs(), average.mean(Decimals::FINE.scale(), averages.method()))
        })
    }
}

/// The curves of each point that has some.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curves(pub(crate) HashMap<PlaceKey, PointCurves>);

impl Curves {
    pub(crate) fn of(&self, tally: &Tally) -> Option<&PointCurves> {
        self.0.get(&tally.label.place.key())
    }

    /// The runs that the curves of `point` have.
    pub(crate) fn runs_of(&self, point: &Point) -> RunSet {
        self.0.get(&point.place.key()).map(|curves| curves.sums.runs.clone()).unwrap_or_default()
    }

    fn sums_of(&mut self, point: &Point, outline: Outline) -> &mut PointSums {
        let new = || {
            let averages = Averages::new(outline.values() as usize, point.dealing.lanes());
            PointCurves { outline, sums: PointSums { runs: RunSet::default(), averages } }
        };
        &mut self.0.entry(point.place.key()).or_insert_with(new).sums
    }

    /// Adds the `sums` of those runs of `batch` that it lacks.
    pub(crate) fn add(&mut self, point: &Point, outline: Outline, batch: Batch, sums: Vec<Sums>) {
        let PointSums { runs, averages } = self.sums_of(point, outline);
        let new = batch.runs.numbers().filter(|&run| runs.insert(run)).count();
        if new > 0 {
            averages.add(batch.runs.batch(), new as u64, sums.into_iter());
        }
    }

    /// Adds `more`, unless it has some of those runs already: sums cannot be taken apart.
    pub(crate) fn merge(&mut self, point: &Point, outline: Outline, more: PointSums) {
        let sums = self.sums_of(point, outline);
        if sums.runs.join(&more.runs) {
            sums.averages.merge(more.averages);
        }
    }
}
