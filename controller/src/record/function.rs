//! C(r), S(k) or the patches of a run's last turn, as a table.

use std::io::Write;

use biotope_model::OutOfMemory;
use biotope_model::lattice::{Lattice, Measuring, Patches};

use crate::error::Error;
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::{Destination, Kind};
use crate::worlds::lattice::functions::{Function, PATCH_COLUMNS};
use crate::worlds::lattice::measures::Decimals;

/// Each argument of `function`, with its value in `lattice`. C(r) has none if one state fills the lattice.
pub(super) fn values(function: Function, lattice: &Lattice) -> Result<Vec<(f64, f64)>, OutOfMemory> {
    let mut measuring = Measuring::default();
    function.add_to(&mut measuring);
    let measured = lattice.measure(&measuring)?;
    let values = measured.correlation.into_iter().chain(measured.spectrum);
    Ok(values
        .enumerate()
        .map(|(index, value)| (function.argument(index, lattice.settings().longest_side()), value))
        .collect())
}

pub(super) struct FunctionTable {
    pub(super) function: Function,
    pub(super) destination: Destination,
}

impl<S: Simulation> Recorder<S> for FunctionTable {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let function = self.function;
        let rows = world.as_lattice().map(|lattice| values(function, lattice)).transpose();
        let rows = rows.map_err(|error| self.destination.error(error.into()))?.unwrap_or_default();
        self.destination.write(function.kind(), |out| {
            writeln!(out, "{},{}", function.argument_name(), function.name())?;
            rows.iter().try_for_each(|&(argument, value)| {
                writeln!(out, "{argument},{}", Decimals::FINE.text(Decimals::FINE.units(value)))
            })
        })
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        Ok(self.destination.to_string())
    }
}

/// The patches of `lattice`, by species and then by size.
pub(super) fn patches(lattice: &Lattice) -> Result<Vec<Patches>, OutOfMemory> {
    Ok(lattice.measure(&Measuring { patches: true, ..Measuring::default() })?.patches)
}

pub(super) struct PatchTable(pub(super) Destination);

impl<S: Simulation> Recorder<S> for PatchTable {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let Some(lattice) = world.as_lattice() else { return Ok(()) };
        let model = lattice.settings().model();
        let rows = patches(lattice).map_err(|error| self.0.error(error.into()))?;
        self.0.write(Kind::Patches, |out| {
            writeln!(out, "{}", PATCH_COLUMNS.join(","))?;
            rows.iter().try_for_each(|&Patches { species, size, count }| {
                writeln!(out, "{},{size},{count}", model.species_name(model.species()[usize::from(species)]))
            })
        })
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        Ok(self.0.to_string())
    }
}
