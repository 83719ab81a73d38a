//! A sweep's series, C(r), S(k) and patches: means over the runs of each point, of values that the rows do not hold.

use std::collections::{BTreeMap, HashMap};

use biotope_model::Turn;
use biotope_model::lattice::{Dealing, Model, Outcome, Species};
use borsh::{BorshDeserialize, BorshSerialize};

use super::patches::PatchSums;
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
use crate::worlds::lattice::functions::Function;
use crate::worlds::lattice::measures::Decimals;

/// A series' batches are dealt to so many groups, for the error of a slope. A long series has fewer, to spare memory.
const GROUPS: u64 = 32;
const MOST_VALUES_FOR_ALL_GROUPS: u64 = 4096;

/// The runs of a batch that a point's curves are to get, at one turn.
pub(crate) struct Runs<'a> {
    pub(crate) outcomes: &'a [Outcome],
    /// Whether a run that has lost a species is left out of the means.
    pub(crate) survivors_only: bool,
}

impl Runs<'_> {
    fn counted(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|run| !self.survivors_only || run.extinctions.is_empty())
    }

    /// The sums of one picked turn.
    pub(crate) fn sums_of_turn(&self, model: &Model, schema: &Schema) -> Vec<Sums> {
        let states =
            (0..model.states().len()).map(|state| Sums::of(self.counted().map(|run| run.counts[state])));
        let count =
            |group: Species, run: &Outcome| group.states().map(|it| run.counts[usize::from(it)]).sum::<u64>();
        let groups = model.groups().map(|group| Sums::of(self.counted().map(|run| count(group, run))));
        let measures = schema.measures.iter().enumerate().map(|(place, &measure)| {
            let values = self.counted().filter_map(|run| run.measured.values[place]);
            Sums::of(values.map(|value| Decimals::of(measure).units(value)))
        });
        let surviving = Sums::of(self.outcomes.iter().map(|run| run.extinctions.is_empty()));
        states.chain(groups).chain(measures).chain([surviving]).collect()
    }

    pub(crate) fn patches(&self) -> PatchSums {
        let mut sums = PatchSums::default();
        self.counted().for_each(|run| sums.add_run(&run.measured.patches));
        sums
    }

    /// The sums of C(r) and S(k).
    pub(crate) fn sums_of_functions(&self, outline: &Outline) -> impl Iterator<Item = Sums> {
        let sums = |value: &dyn Fn(&Outcome) -> Option<f64>| {
            Sums::of(self.counted().filter_map(value).map(|value| Decimals::FINE.units(value)))
        };
        let correlation = (0..outline.distances)
            .map(move |distance| sums(&|run| run.measured.correlation.get(distance).copied()));
        correlation
            .chain((0..outline.rings).map(move |ring| sums(&|run| run.measured.spectrum.get(ring).copied())))
    }
}

impl Outline {
    fn groups(&self) -> u64 {
        if self.series_values() <= MOST_VALUES_FOR_ALL_GROUPS { GROUPS } else { Dealing::LEAST_BATCHES }
    }

    /// The memory of the curves of a point with so many `batches`, of which a round lacks runs.
    pub(crate) fn bytes(&self, dealing: Dealing, batches: u64) -> u64 {
        let of_groups =
            self.series_values() * batches.min(self.groups()) * (size_of::<u32>() + size_of::<i128>()) as u64;
        of_groups
            + self.values()
                * (size_of::<Average>() as u64 + dealing.batches_a_round() * size_of::<Sums>() as u64)
    }
}

/// What one group of a point's batches adds to its series.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct Group {
    runs: u64,
    /// For each value of the series, the runs that have it and their total.
    runs_with_values: Vec<u32>,
    totals: Vec<i128>,
}

impl Group {
    pub(super) fn runs(&self) -> u64 {
        self.runs
    }

    /// Adds so many `runs`. Each of the `values` has the runs that have it, and their total.
    fn add(&mut self, runs: u64, values: impl ExactSizeIterator<Item = (u32, i128)>) {
        self.runs += runs;
        self.runs_with_values.resize(values.len(), 0);
        self.totals.resize(values.len(), 0);
        for (place, (runs, total)) in values.enumerate() {
            self.runs_with_values[place] += runs;
            self.totals[place] += total;
        }
    }
}

/// What the runs of one point add up to, for each value of its [`Outline`].
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct PointSums {
    /// These need not be the runs that have rows, since the two are saved at different times.
    pub(crate) runs: RunSet,
    pub(crate) averages: Averages,
    /// By their numbers.
    groups: BTreeMap<u64, Group>,
    pub(crate) patches: PatchSums,
}

impl PointSums {
    /// Sums that have no groups and no patches.
    pub(crate) fn new(runs: RunSet, averages: Averages) -> Self {
        Self { runs, averages, groups: BTreeMap::new(), patches: PatchSums::default() }
    }

    /// Whether it has the values of `outline`, which one that is read from a file need not have.
    pub(crate) fn fits(&self, outline: &Outline) -> bool {
        let lengths =
            self.groups.values().flat_map(|group| [group.runs_with_values.len(), group.totals.len()]);
        let series_values = outline.series_values();
        self.averages.each().len() as u64 == outline.values()
            && lengths.into_iter().all(|it| it as u64 == series_values)
    }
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

    pub(crate) fn every(&self) -> Option<&Every> {
        self.outline.picks.as_ref().map(|picks| &picks.every)
    }

    pub(crate) fn turns(&self) -> impl Iterator<Item = Turn> {
        self.outline.picks.iter().flat_map(PickedTurns::iter)
    }

    fn average(&self, index: usize, quantity: Quantity, schema: &Schema) -> Option<Average> {
        Some(self.sums.averages.each()[self.place(index, quantity, schema)?])
    }

    /// Where the sums have `quantity` of the picked turn with this `index`.
    fn place(&self, index: usize, quantity: Quantity, schema: &Schema) -> Option<usize> {
        let place =
            Quantity::of_a_turn(schema).chain([Quantity::Surviving]).position(|other| other == quantity)?;
        Some(index * self.outline.values_a_turn + place)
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
        let (average, method) = (self.average(index, quantity, schema)?, self.sums.averages.method());
        if quantity == Quantity::Surviving {
            // Runs that were summed before series had this column do not tell it.
            let are_all_told = average.runs() == self.runs();
            return are_all_told
                .then(|| average.probability(average.trials(method, tally.effective_runs())).into());
        }
        average.mean(quantity.scale(schema, tally.label.place.cells), method)
    }

    /// How many runs the mean of `quantity` rests on, at the picked turn with this `index`.
    pub(crate) fn runs_with(&self, index: usize, quantity: Quantity, schema: &Schema) -> u64 {
        self.average(index, quantity, schema).map_or(0, |average| average.runs())
    }

    /// The groups of its batches. It gives none if some of its runs were summed before series had groups.
    pub(super) fn groups(&self) -> impl Iterator<Item = &Group> {
        let has_all = self.sums.groups.values().map(Group::runs).sum::<u64>() == self.runs();
        self.sums.groups.values().filter(move |_| has_all)
    }

    /// The mean of `quantity` at the picked turn with this `index`, over the runs that are not in `group`. It is in the
    /// units of the sums.
    pub(super) fn mean_without(
        &self,
        group: &Group,
        index: usize,
        quantity: Quantity,
        schema: &Schema,
    ) -> Option<f64> {
        let place = self.place(index, quantity, schema)?;
        let all = self.sums.averages.each()[place];
        let runs = all.runs().saturating_sub(group.runs_with_values[place].into());
        (runs > 0).then(|| (all.total() - group.totals[place]) as f64 / runs as f64)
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
            PointCurves { outline, sums: PointSums::new(RunSet::default(), averages) }
        };
        &mut self.0.entry(point.place.key()).or_insert_with(new).sums
    }

    /// Adds the `sums` and the `patches` of those runs of `batch` that it lacks.
    pub(crate) fn add(
        &mut self,
        point: &Point,
        outline: Outline,
        batch: Batch,
        sums: Vec<Sums>,
        patches: PatchSums,
    ) {
        let (group, series_values) =
            (batch.runs.batch() % outline.groups(), outline.series_values() as usize);
        let PointSums { runs, averages, groups, patches: all_patches } = self.sums_of(point, outline);
        let new = batch.runs.numbers().filter(|&run| runs.insert(run)).count();
        if new > 0 {
            let of_series = sums.iter().take(series_values).map(|sums| (sums.runs as u32, sums.total));
            groups.entry(group).or_default().add(new as u64, of_series);
            averages.add(batch.runs.batch(), new as u64, sums.into_iter());
            all_patches.merge(patches);
        }
    }

    /// Adds `more`, unless it has some of those runs already: sums cannot be taken apart.
    pub(crate) fn merge(&mut self, point: &Point, outline: Outline, more: PointSums) {
        let sums = self.sums_of(point, outline);
        if sums.runs.join(&more.runs) {
            sums.averages.merge(more.averages);
            sums.patches.merge(more.patches);
            for (number, Group { runs, runs_with_values, totals }) in more.groups {
                sums.groups.entry(number).or_default().add(runs, runs_with_values.into_iter().zip(totals));
            }
        }
    }
}
