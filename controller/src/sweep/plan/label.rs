//! What all the rows of one point have in common.

use biotope_model::lattice::Engine;
use biotope_model::{Dimensions, Seed, Turn};

use super::checksum::Checksum;
use super::place::Place;
use super::schema::Schema;

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub(crate) place: Place,
    pub(crate) engine: Engine,
    pub(crate) seed: Seed,
    pub(crate) turn: Turn,
    /// Set if the rows have time averages.
    pub(crate) burn_in: Option<Turn>,
    /// Set if the rows have that column.
    pub(crate) sweep: Option<Checksum>,
}

impl Label {
    /// Refuses a row that was run in another way than `expected`.
    pub(crate) fn check_run_like(&self, expected: &Self) -> Result<(), String> {
        if (self.engine, self.seed, self.turn) == (expected.engine, expected.seed, expected.turn) {
            self.check_sweep(expected)?;
            return match self.burn_in.zip(expected.burn_in).filter(|(found, expected)| found != expected) {
                Some((found, expected)) => {
                    Err(format!("this row is from another sweep: its burn-in is {found}, not {expected}"))
                }
                None => Ok(()),
            };
        }
        let how =
            |label: &Self| format!("engine {}, seed {} and turn {}", label.engine, label.seed, label.turn);
        Err(format!("this row is from another sweep: it has {}, not {}", how(self), how(expected)))
    }

    /// Refuses a row with another checksum than `expected`, which may be of any point.
    pub(crate) fn check_sweep(&self, expected: &Self) -> Result<(), String> {
        match (self.sweep, expected.sweep) {
            (Some(found), Some(expected)) if found != expected => Err(format!(
                "this row is from another sweep: it has {found} under sweep, not {expected}, so its model, its \
                 seed or another of its settings differs"
            )),
            _ => Ok(()),
        }
    }

    /// The fields of the columns that `schema` ends with, each after a comma.
    pub(crate) fn tail(&self, schema: &Schema) -> String {
        let depth = schema.has_depth.then_some(self.place.size.depth.into());
        depth
            .into_iter()
            .chain(schema.has_outside.then_some(self.place.cells))
            .map(|it| format!(",{it}"))
            .collect()
    }

    /// The fields of the schema's leading columns.
    pub(crate) fn lead(&self) -> String {
        let Dimensions { width, height, .. } = self.place.size;
        let values: String = self.place.values.iter().map(|value| format!("{value},")).collect();
        format!("{width},{height},{values}{},{}", self.engine, self.seed)
    }
}
