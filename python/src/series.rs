//! The counts and the measures of one world at the turns that are picked of its run.

use biotope_controller::PickedTurns;
use biotope_model::lattice::{EventWindow, Lattice, Measuring};
use biotope_model::{OutOfMemory, SettingError, Turn};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A series is kept in memory, at 8 bytes a value.
const MOST_VALUES: usize = 200_000_000;

/// It has the columns that `--csv` writes.
pub(crate) struct Series {
    picks: PickedTurns,
    measuring: Measuring,
    window: EventWindow,
    /// The latest turn that it has seen.
    seen: Option<Turn>,
    /// The turn and each count.
    wholes: Vec<(String, Vec<i64>)>,
    /// NaN is no value.
    measures: Vec<(String, Vec<f64>)>,
}

impl Series {
    pub(crate) fn new(
        world: &Lattice,
        picks: PickedTurns,
        measuring: Measuring,
    ) -> Result<Self, SettingError> {
        measuring.check(world.settings())?;
        let names = world.settings().model().counted_names();
        biotope_controller::lattice::check_measure_names(&measuring.measures, &names)?;
        Ok(Self {
            picks,
            wholes: ["turn".into()].into_iter().chain(names).map(|name| (name, Vec::new())).collect(),
            measures: measuring.measures.iter().map(|measure| (measure.to_string(), Vec::new())).collect(),
            measuring,
            window: EventWindow::default(),
            seen: None,
        })
    }

    /// The next turn that it must see.
    pub(crate) fn due(&self) -> Turn {
        self.seen.map_or(self.picks.first, |seen| self.picks.after(seen))
    }

    /// Takes in `world`, which is at a whole turn. The turn at which it has stopped early is picked too, unless the turns are listed.
    pub(crate) fn observe(&mut self, world: &Lattice) -> Result<(), SettingError> {
        let turn = world.turn();
        if self.seen.replace(turn) == Some(turn) {
            return Ok(());
        }
        let is_picked = self.picks.contains(turn) || self.picks.every.last_listed().is_none();
        // Named reactions count their events from the run's first turn, whether or not that is picked.
        if !is_picked && turn != self.picks.first {
            return Ok(());
        }
        let refusal = |error: OutOfMemory| SettingError::new(error.to_string());
        let measured = world.measure_since(&self.measuring, &mut self.window).map_err(refusal)?;
        if !is_picked {
            return Ok(());
        }
        if self.wholes[0].1.len() * (self.wholes.len() + self.measures.len()) >= MOST_VALUES {
            return Err(SettingError::new(format!(
                "a series has up to {MOST_VALUES} values: pick fewer turns with every"
            )));
        }
        let counts = world.settings().model().with_groups(&world.counts());
        for ((_, column), number) in self.wholes.iter_mut().zip([turn.0].into_iter().chain(counts)) {
            column.push(number as i64);
        }
        for ((_, column), value) in self.measures.iter_mut().zip(measured.values) {
            column.push(value.unwrap_or(f64::NAN));
        }
        Ok(())
    }

    pub(crate) fn into_columns(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let columns = PyDict::new(py);
        for (name, column) in self.wholes {
            columns.set_item(name, PyArray1::from_vec(py, column))?;
        }
        for (name, column) in self.measures {
            columns.set_item(name, PyArray1::from_vec(py, column))?;
        }
        Ok(columns)
    }
}
