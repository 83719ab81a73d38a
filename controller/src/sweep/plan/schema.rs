//! The columns that a sweep's rows have, which follow from its model.

use std::sync::Arc;

use biotope_model::lattice::{Measure, Model};
use biotope_model::rps::EventKind;

use crate::worlds::lattice::measures::Decimals;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Schema {
    pub(crate) parameters: Arc<[String]>,
    /// The name of each count: the states, and then the groups.
    pub(crate) states: Vec<String>,
    /// How many of those are species with a name of their own, whose counts add up those of some states.
    pub(crate) groups: usize,
    /// The counts that are of species.
    pub(crate) species: Vec<usize>,
    pub(crate) measures: Vec<Measure>,
    /// Whether runs may stop before their last turn, and so have a column for when.
    pub(crate) has_stopped: bool,
    /// Whether the parameters are the three exponents, with a column for a mobility that may have given them.
    pub(crate) has_mobility: bool,
    /// Whether there are columns for the turns of fixation and of each species' extinction. Without them, a
    /// species is extinct if it has no cell.
    pub(crate) has_extinctions: bool,
    /// Whether the rows end with their batch and their sweep. Those of settings before version 3 do not.
    pub(crate) has_batches: bool,
    /// Whether they have the moments of the first extinction and of fixation. Those before version 3 do not.
    pub(crate) has_times: bool,
    /// Whether they have their burn-in, and the time averages of each count and each measure.
    pub(crate) has_averages: bool,
    /// Whether any world is a cube, so that a column has the depth.
    pub(crate) has_depth: bool,
    /// Whether the worlds have cells outside their map, so that a column has the number of those inside.
    pub(crate) has_outside: bool,
}

pub(crate) const STOPPED: &str = "stopped";
pub(crate) const TIMES: [&str; 2] = ["first_extinction_time", "fixation_time"];
pub(crate) const BATCH: &str = "batch";
pub(crate) const SWEEP: &str = "sweep";
pub(crate) const BURN_IN: &str = "burn_in";
/// The columns of a time average of x hold the means of x, x² and x⁴, and its drift.
pub(crate) const AVERAGE_ENDINGS: [&str; 4] = ["_avg", "_avg2", "_avg4", "_drift"];
pub(crate) const DEPTH: &str = "zdim";
pub(crate) const CELLS: &str = "cells";
pub(crate) const EXTINCTION_ENDING: &str = "_extinction";

/// Adds a column of ours to `columns`. Its `name` gives way to any that `is_same`, by ending in `_`.
pub(crate) fn add_column(columns: &mut Vec<String>, name: &str, is_same: fn(&str, &str) -> bool) {
    let mut name = name.to_owned();
    while columns.iter().any(|taken| is_same(taken, &name)) {
        name.push('_');
    }
    columns.push(name);
}

impl Schema {
    pub(crate) fn of_model(model: &Model) -> Self {
        Self {
            parameters: model.parameters().iter().map(|parameter| parameter.name.clone()).collect(),
            states: model.counted_names(),
            groups: model.groups().count(),
            species: model.species_places(),
            measures: Vec::new(),
            has_stopped: false,
            has_mobility: false,
            has_extinctions: true,
            has_batches: true,
            has_times: true,
            has_averages: false,
            has_depth: false,
            has_outside: false,
        }
    }

    /// The columns in which the five arguments spell the results of their `model`.
    pub(crate) fn of_five_arguments(model: &Model) -> Self {
        Self { has_mobility: true, has_extinctions: false, ..Self::of_model(model) }
    }

    /// The kind of event whose exponent this `parameter` is, if it is one.
    pub(crate) fn exponent(&self, parameter: usize) -> Option<EventKind> {
        EventKind::ALL.get(parameter).copied().filter(|_| self.has_mobility)
    }

    /// The names of its columns, in the order in which they are written.
    pub(crate) fn columns(&self) -> Vec<String> {
        let mut columns = self.leading_columns();
        columns.extend(["run", "turn"].map(String::from));
        let (states, groups) = self.split_counts(&self.states);
        columns.extend(states.iter().cloned());
        columns.push("first_extinction".into());
        if self.has_mobility {
            columns.push("mobility".into());
        }
        if self.has_extinctions {
            columns.push("fixation".into());
            columns.extend(self.species_names().map(|name| format!("{name}{EXTINCTION_ENDING}")));
        }
        columns.extend(groups.iter().cloned());
        columns.extend(self.measures.iter().map(Measure::to_string));
        if self.has_stopped {
            columns.push(STOPPED.into());
        }
        let times = self.has_times.then_some(TIMES);
        // Models could have these names before the rows did, so it is ours that give way.
        let last = times.into_iter().chain(self.has_batches.then_some([BATCH, SWEEP])).flatten();
        for name in last.chain(self.has_averages.then_some(BURN_IN)) {
            add_column(&mut columns, name, str::eq_ignore_ascii_case);
        }
        // A model's own names may differ in letter case alone, and so may the columns that are called after them.
        for name in self.averaged_names() {
            for ending in AVERAGE_ENDINGS {
                add_column(&mut columns, &format!("{name}{ending}"), str::eq);
            }
        }
        for name in self.has_depth.then_some(DEPTH).into_iter().chain(self.has_outside.then_some(CELLS)) {
            add_column(&mut columns, name, str::eq_ignore_ascii_case);
        }
        columns
    }

    /// The names of the counts and the measures that have time averages: all of them, or none.
    pub(crate) fn averaged_names(&self) -> Vec<String> {
        let names = self.states.iter().cloned().chain(self.measures.iter().map(Measure::to_string));
        names.filter(|_| self.has_averages).collect()
    }

    /// The names of the columns of the space, each after a comma. The rows and all other tables end with them.
    pub(crate) fn tail(&self) -> String {
        let columns = self.columns();
        let count = usize::from(self.has_depth) + usize::from(self.has_outside);
        columns[columns.len() - count..].iter().map(|name| format!(",{name}")).collect()
    }

    /// The part of `counts` that is of states, and that of groups.
    pub(crate) fn split_counts<'a, T>(&self, counts: &'a [T]) -> (&'a [T], &'a [T]) {
        counts.split_at(self.states.len() - self.groups)
    }

    /// The decimals of the times in a summary. Without columns of their own, they are whole turns.
    pub(crate) fn time_decimals(&self) -> Decimals {
        if self.has_times { Decimals::FINE } else { Decimals(0) }
    }

    /// Whether a run that does not stop at its fixation tells when that came.
    pub(crate) fn tells_fixation(&self) -> bool {
        self.has_extinctions || self.has_times
    }

    /// The times, the batch and the sweep came together, with version 3 of the settings.
    pub(crate) fn set_last_columns(&mut self, has_them: bool) {
        self.has_batches = has_them;
        self.has_times = has_them;
    }

    /// Those that the rows and the summary both begin with.
    pub(crate) fn leading_columns(&self) -> Vec<String> {
        let parameters = self.parameters.iter().map(String::as_str);
        ["xdim", "ydim"].into_iter().chain(parameters).chain(["engine", "seed"]).map(String::from).collect()
    }

    pub(crate) fn header(&self) -> String {
        self.columns().join(",")
    }

    pub(crate) fn species_names(&self) -> impl Iterator<Item = &str> {
        self.species.iter().map(|&state| self.states[state].as_str())
    }

    /// How it differs from what was `expected` of a file, if it does.
    pub(crate) fn difference(&self, expected: &Self) -> Option<String> {
        let species = |schema: &Self| Vec::from_iter(schema.species_names()).join(", ");
        if species(self) != species(expected) {
            Some(format!("its species are {}, not {}", species(self), species(expected)))
        } else if self != expected {
            Some(format!("its columns are {}, not {}", self.header(), expected.header()))
        } else {
            None
        }
    }
}
