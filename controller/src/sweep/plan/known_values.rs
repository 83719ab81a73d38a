//! The values that a sweep's parameters are known to take. R and spreadsheets save a number with 15 digits or fewer,
//! and these give the lost digits back.

use super::checked::Plan;
use super::place::Place;

/// A spreadsheet's usual format keeps about ten digits.
const ROUNDING_BESIDE_SETTINGS: f64 = 2e-9;
/// Without the settings a value may well be a new one, so it must agree to 15 digits.
const ROUNDING_BESIDE_ROWS: f64 = 2e-14;

pub(crate) struct KnownValues {
    /// For the mobility and then each parameter, in ascending order.
    lists: Vec<Vec<f64>>,
    /// The share of a value that rounding may have changed.
    rounding: f64,
}

impl KnownValues {
    pub(crate) fn of_plan(plan: &Plan) -> Self {
        Self {
            rounding: ROUNDING_BESIDE_SETTINGS,
            ..Self::of_rows(plan.points.iter().map(|point| &point.place))
        }
    }

    /// The parameters' values in rows that were read before.
    pub(crate) fn of_rows<'a>(places: impl Iterator<Item = &'a Place>) -> Self {
        let mut lists: Vec<Vec<f64>> = Vec::new();
        for place in places {
            lists.resize(1 + place.values.len(), Vec::new());
            lists[0].extend(place.mobility);
            for (list, &value) in lists[1..].iter_mut().zip(&place.values) {
                list.push(value);
            }
        }
        for list in &mut lists {
            list.sort_by(f64::total_cmp);
            list.dedup();
        }
        Self { lists, rounding: ROUNDING_BESIDE_ROWS }
    }

    /// Gives `place` the nearest known values, where its own are those but for rounding.
    pub(crate) fn restore(&self, place: &mut Place) {
        let values = [place.mobility.as_mut()].into_iter().chain(place.values.iter_mut().map(Some));
        for (value, list) in values.zip(&self.lists) {
            let Some(value) = value else { continue };
            let above = list.partition_point(|known| known < value);
            let gap = |known: f64| (known - *value).abs();
            let beside = list[above.saturating_sub(1)..].iter().take(2).copied();
            let nearest = beside.min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
            *value = nearest.filter(|&known| gap(known) <= self.rounding * known.abs()).unwrap_or(*value);
        }
    }
}
