//! The counts and measures of a batch's runs at one turn, in the form that their time averages take.

use fearless_simd::{Level, dispatch};

use crate::lattice::engine::sliced::LaneCells;
use crate::lattice::measures::{Measure, Measuring, interface_of, own_value};
use crate::lattice::model::expression::{Binding, Expression, ManyRuns};
use crate::lattice::settings::Settings;
use crate::memory::OutOfMemory;
use crate::time::Turn;

/// Its lists are filled anew at each turn.
pub(super) struct Readings {
    /// For each state and each group its count in each run, and then for each measure its value. NaN is no value.
    pub(super) values: Vec<Vec<f64>>,
    states: usize,
    /// The states of each group.
    groups: Vec<Vec<usize>>,
    /// Each measure, with its bound expression if that reads only shares and the turn.
    measures: Vec<(Measure, Option<Expression>)>,
    /// Whether any measure needs each run's cells.
    pub(super) needs_pictures: bool,
    cells: f64,
    pub(super) vectors: Level,
}

impl Readings {
    pub(super) fn new(settings: &Settings, measures: &[Measure], runs: usize) -> Self {
        let (model, space) = (settings.model(), settings.space());
        let binding = Binding::new(&settings.setup().values, space);
        let bound = |measure: Measure| {
            let expression =
                model.expression_of(measure).filter(|_| !Measuring::of(&[measure]).needs_pictures(model))?;
            Some(expression.in_space(space).bound(&binding))
        };
        Self {
            states: model.states().len(),
            values: vec![vec![0.0; runs]; model.counted_names().len() + measures.len()],
            groups: model.groups().map(|group| group.states().map(usize::from).collect()).collect(),
            measures: measures.iter().map(|&measure| (measure, bound(measure))).collect(),
            needs_pictures: Measuring::of(measures).needs_pictures(model),
            cells: settings.cells() as f64,
            vectors: Level::new(),
        }
    }

    /// Counts the states of the runs that lie in `cells` from `first_lane` on.
    pub(super) fn count_on_planes(&mut self, cells: &LaneCells, first_lane: usize) {
        for block in &cells.blocks {
            let lanes = block.lanes();
            let (unwanted, first_run) =
                (first_lane.saturating_sub(lanes.start), lanes.start.saturating_sub(first_lane));
            for (counts, found) in self.values.iter_mut().zip(&block.counts_by_state(cells.vectors)) {
                for (count, &found) in counts[first_run..].iter_mut().zip(&found[unwanted..lanes.len()]) {
                    // No lane has 2³¹ cells, and a signed number is converted faster.
                    *count = f64::from(found as i32);
                }
            }
        }
    }

    pub(super) fn set_counts(&mut self, run: usize, counts: &[u64]) {
        self.values.iter_mut().zip(counts).for_each(|(all, &count)| all[run] = count as f64);
    }

    /// Works out the groups' counts, and the measures that are made of shares, from the states' counts.
    pub(super) fn follow_counts(&mut self, turn: Turn) {
        let vectors = self.vectors;
        let (counts, others) = self.values.split_at_mut(self.states);
        let runs = ManyRuns { counts, cells: self.cells, turn: turn.0, vectors };
        let (of_groups, of_measures) = others.split_at_mut(self.groups.len());
        self.groups
            .iter()
            .zip(of_groups)
            .for_each(|(states, values)| runs.count(states.iter().copied(), values));
        for ((_, expression), values) in self.measures.iter().zip(of_measures) {
            let Some(expression) = expression else { continue };
            runs.evaluate(expression, values);
            dispatch!(vectors, _simd => blank_the_largest(values));
        }
    }

    /// Counts the interface of the same runs as [`Readings::count_on_planes`], if that is among its measures.
    pub(super) fn find_interface(
        &mut self,
        cells: &LaneCells,
        first_lane: usize,
        settings: &Settings,
    ) -> Result<(), OutOfMemory> {
        let Some(place) = self.measures.iter().position(|&(measure, _)| measure == Measure::Interface) else {
            return Ok(());
        };
        let mut found = Vec::new();
        for block in 0..cells.blocks.len() {
            found.extend(interface_of(&cells.differing_sides(block)?, settings.space()));
        }
        let unwanted = first_lane - cells.blocks[0].lanes().start;
        for (value, found) in self.of_measures()[place].iter_mut().zip(&found[unwanted..]) {
            *value = found.unwrap_or(f64::NAN);
        }
        Ok(())
    }

    pub(super) fn set_measures(&mut self, run: usize, values: &[Option<f64>]) {
        self.of_measures()
            .iter_mut()
            .zip(values)
            .for_each(|(all, value)| all[run] = value.unwrap_or(f64::NAN));
    }

    fn of_measures(&mut self) -> &mut [Vec<f64>] {
        &mut self.values[self.states + self.groups.len()..]
    }
}

#[inline(always)]
fn blank_the_largest(values: &mut [f64]) {
    values.iter_mut().for_each(|value| *value = own_value(*value).unwrap_or(f64::NAN));
}
