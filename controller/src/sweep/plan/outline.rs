//! Which means a point's series, C(r) and S(k) have.

use biotope_model::SettingError;

use super::point::Point;
use super::request::Request;
use super::schema::Schema;
use crate::picks::PickedTurns;

/// The means of all points' curves together. They take up to about 5 GB.
const MOST_VALUES: u64 = 4_000_000;

/// The values of one point's curves, in their order: those of each picked turn, C(r), S(k).
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub(crate) picks: Option<PickedTurns>,
    /// Each share, each measure, and last the share of the runs that have lost no species.
    pub(crate) values_a_turn: usize,
    pub(crate) distances: usize,
    pub(crate) rings: usize,
    /// The rings lie 2π over this apart.
    pub(crate) longest_side: f64,
}

impl Outline {
    pub(crate) fn of(point: &Point, request: &Request, schema: &Schema) -> Self {
        let picks = request.has_series().then(|| point.picks(request));
        let (distances, rings) = point.settings.curve_lengths(&request.measuring);
        Self {
            picks,
            values_a_turn: schema.states.len() + schema.measures.len() + 1,
            distances,
            rings,
            longest_side: point.settings.longest_side(),
        }
    }

    /// How many turns its series has.
    pub(crate) fn turns(&self) -> u64 {
        self.picks.as_ref().map_or(0, PickedTurns::count)
    }

    pub(crate) fn series_values(&self) -> u64 {
        self.turns() * self.values_a_turn as u64
    }

    /// How many picked turns so many of the first `values` are of.
    pub(crate) fn turns_among(&self, values: usize) -> usize {
        values / self.values_a_turn
    }

    pub(crate) fn values(&self) -> u64 {
        self.series_values() + (self.distances + self.rings) as u64
    }

    /// Refuses curves that would take too much memory together.
    pub(crate) fn check(outlines: impl Iterator<Item = Self>) -> Result<(), SettingError> {
        let mut values = 0;
        for outline in outlines {
            values += outline.values() - outline.turns();
            if values > MOST_VALUES {
                let sentence = format!(
                    "a sweep's series, C(r) and S(k) have up to {MOST_VALUES} means, over all its points: \
                     pick fewer turns with {{}}, or run fewer points"
                );
                return Err(SettingError::about(&sentence, [super::fields::EVERY]));
            }
        }
        Ok(())
    }
}
