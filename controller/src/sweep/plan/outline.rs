//! Which means a point's series, C(r) and S(k) have.

use biotope_model::{SettingError, Turn};

use super::point::Point;
use super::request::Request;
use super::schema::Schema;
use crate::picks::PickedTurns;

/// The means of all points' curves together. They take about 2.6 GB with eight unfilled batches each.
const MOST_VALUES: u64 = 4_000_000;

/// The values of one point's curves, in their order: each share and measure at each picked turn, C(r), S(k).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) picks: Option<PickedTurns>,
    pub(crate) values_a_turn: usize,
    pub(crate) distances: usize,
    pub(crate) rings: usize,
    /// The rings lie 2π over this apart.
    pub(crate) longest_side: f64,
}

impl Outline {
    pub(crate) fn of(point: &Point, request: &Request, schema: &Schema) -> Self {
        let picks = request.every.map(|every| PickedTurns { first: Turn(0), last: point.turns, every });
        let (distances, rings) = point.settings.curve_lengths(&request.measuring);
        Self {
            picks,
            values_a_turn: schema.states.len() + schema.measures.len(),
            distances,
            rings,
            longest_side: point.settings.longest_side(),
        }
    }

    pub(crate) fn series_values(&self) -> u64 {
        self.picks.map_or(0, PickedTurns::count) * self.values_a_turn as u64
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
            values += outline.values();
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
