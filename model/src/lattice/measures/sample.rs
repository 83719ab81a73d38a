//! Works out the measures of one run at one turn.

use std::cell::LazyCell;
use std::sync::Arc;

use super::own::EventWindow;
use super::picture::Picture;
use super::request::{Measure, Measured, Measuring};
use crate::lattice::model::expression::{Binding, Pick, Site, Surroundings};
use crate::lattice::model::{Model, State};
use crate::lattice::space::{Neighbours, Space};
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;
use crate::time::Turn;

/// A model's own measure has no value from this size on, as if it were not finite. Sums over runs could not hold it.
const LARGEST: f64 = 1e12;

/// What a model's own measure is, if its expression gives `number`.
#[inline(always)]
pub(in crate::lattice) fn own_value(number: f64) -> Option<f64> {
    (number.abs() < LARGEST).then_some(number)
}

/// All of a run that a measure can read.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Sample<'a> {
    /// In the order of their numbers. There need be none unless the measures [need](Measuring::needs_cells) them.
    pub(in crate::lattice) cells: &'a [State],
    pub(in crate::lattice) counts: &'a [u64],
    pub(in crate::lattice) turn: Turn,
    pub(in crate::lattice) window: &'a EventWindow,
}

/// A value for each of [`Measure::ALL`] that has been worked out, and has one.
type BuiltIn = [Option<f64>; Measure::ALL.len()];

impl Sample<'_> {
    /// Its measures, as a run of `model` with these `values` in `space`.
    pub(in crate::lattice) fn measure(
        self,
        measuring: &Measuring,
        model: &Model,
        values: &[f64],
        space: &Space,
    ) -> Result<Measured, OutOfMemory> {
        let cells = self.cells;
        let picture = Picture { cells, space, species: model.species() };
        let patches = LazyCell::new(|| picture.patches());
        let patches = || patches.as_deref().map_err(OutOfMemory::clone);
        let places = LazyCell::new(|| picture.places());
        let places = || places.as_deref().map_err(OutOfMemory::clone);
        let needed = measuring.built_in(model).measures;
        let mut built_in = BuiltIn::default();
        for (value, measure) in built_in.iter_mut().zip(Measure::ALL).filter(|(_, it)| needed.contains(it)) {
            *value = match measure {
                Measure::Interface => picture.interface(),
                Measure::CorrelationLength => picture.correlation_length(places()?),
                Measure::Wavelength => picture.wavelength()?,
                Measure::Clusters => Some(patches()?.iter().map(|it| f64::from(it.count)).sum()),
                Measure::LargestCluster => {
                    let largest = patches()?.iter().map(|it| it.size).max().unwrap_or(0);
                    Some(f64::from(largest) / cells.len() as f64)
                }
                Measure::Own(_) => None,
            };
        }
        Ok(Measured {
            values: self.values(measuring, built_in, model, values, space),
            correlation: if measuring.correlation {
                picture.correlation(places()?).collect()
            } else {
                Vec::new()
            },
            spectrum: if measuring.spectrum { picture.spectrum(places()?)? } else { Vec::new() },
            patches: if measuring.patches { patches()?.into() } else { Vec::new() },
            cells: measuring
                .cells
                .then(|| places().and_then(|places| collected(places.len(), places.iter().copied())))
                .transpose()?
                .map(Arc::new),
        })
    }

    /// The value of each measure of `measuring`, given those that are `built_in`.
    pub(in crate::lattice) fn values(
        self,
        measuring: &Measuring,
        built_in: BuiltIn,
        model: &Model,
        values: &[f64],
        space: &Space,
    ) -> Vec<Option<f64>> {
        let value = |&measure: &Measure| {
            let Measure::Own(name) = measure else { return built_in[measure.place()?] };
            let Some(expression) = model.expression_of(measure) else {
                return self
                    .window
                    .events_a_turn(model.0.reaction_names.iter().position(|it| it == name.as_str())?);
            };
            let measures = &built_in.map(|value| value.unwrap_or(f64::NAN));
            let expression =
                expression.in_space(space).bound(&Binding { measures, ..Binding::new(values, space) });
            let counts = &std::array::from_fn(|state| self.counts.get(state).copied().unwrap_or(0));
            let neighbours = Neighbours::new(space);
            let world = Surroundings::new(self.cells, &neighbours, counts, self.turn.0);
            // A measure is seen from no cell, so any will do.
            let any = Site { cell: 0, state: 0 };
            own_value(world.value(&expression, any, &Pick::none(any)))
        };
        measuring.measures.iter().map(value).collect()
    }
}
