//! One point of a sweep.

use biotope_model::lattice::{Dealing, Engine, Settings};
use biotope_model::{SettingError, Turn, WholeParameter};

use super::place::Place;
use super::request::Request;
use crate::picks::{Every, PickedTurns};

/// A place, and how it is run.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub(crate) place: Place,
    pub(crate) settings: Settings,
    pub(crate) turns: Turn,
    /// Its runs have time averages over the picked turns after this.
    pub(crate) burn_in: Option<Turn>,
    /// How its runs are dealt into batches: as its settings say, unless the point was begun with other batches.
    pub(crate) dealing: Dealing,
}

impl Point {
    /// The turns that `request` picks of its runs: all of them, unless it says otherwise.
    pub(crate) fn picks(&self, request: &Request) -> PickedTurns {
        PickedTurns { first: Turn(0), last: self.turns, every: request.every.clone().unwrap_or(Every::TURN) }
    }

    /// How many of those its time averages are over.
    pub(crate) fn averaged_turns(&self, request: &Request) -> u64 {
        self.burn_in.map_or(0, |burn_in| self.picks(request).count_after(burn_in))
    }

    /// The runs of its largest batch, in a sweep of so many `runs`.
    pub(crate) fn runs_a_batch(&self, runs: u64) -> u64 {
        self.dealing.runs_of(0, runs).count()
    }

    /// How much work so many `runs` are. A batch of consecutive runs is one of a full round.
    pub(crate) fn work(&self, runs: u64) -> f64 {
        let Some(lanes) = self.consecutive_runs() else { return self.settings.work(self.turns, runs) };
        let batches = self.settings.dealing().batches_a_round();
        self.settings.work(self.turns, lanes * batches) / batches as f64 * self.dealing.batches(runs) as f64
    }

    /// Puts it on `engine`. Its batches take `consecutive` runs if that is given, and are otherwise the engine's own.
    pub(crate) fn set_engine(
        &mut self,
        engine: Engine,
        consecutive: Option<u64>,
    ) -> Result<(), SettingError> {
        if engine.is_approximate() {
            return Err(SettingError::must_be(
                "a sweep's engine",
                "exact, events, batched or literal",
                &engine.to_string(),
            ));
        }
        self.settings = self.settings.clone().on(engine)?;
        self.dealing = self.settings.dealing();
        if let Some(runs) = consecutive {
            let most =
                WholeParameter { name: "the runs of a batch", help: "", min: 1, max: self.dealing.lanes() };
            self.dealing = Dealing::consecutive(most.check(runs)?);
        }
        Ok(())
    }

    /// The second argument of [`Point::set_engine`].
    pub(crate) fn consecutive_runs(&self) -> Option<u64> {
        (self.dealing != self.settings.dealing()).then(|| self.dealing.lanes())
    }
}
