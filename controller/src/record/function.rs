//! C(r) or S(k) of a run's last turn, as a table.

use std::io::Write;

use biotope_model::OutOfMemory;
use biotope_model::lattice::{Lattice, Measuring};

use crate::error::Error;
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::Destination;
use crate::worlds::lattice::measures::{Decimals, Function};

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
