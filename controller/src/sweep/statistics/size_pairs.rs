//! The curves of each two successive sizes of a sweep, and where they cross.

use biotope_model::SettingError;

use super::column::{Column, Part};
use super::crossing::{self, Crossing, PointPair};
use super::summary::Summary;
use super::tally::Tally;
use crate::arguments::named::CROSSINGS;
use crate::figure::fields::X;
use crate::figure::labels::rounded_for_error;
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::Schema;
use crate::sweep::plan::varied::{Varied, assignment, distinct};
use crate::text;

/// How a sweep's points make a curve for each size.
pub(crate) struct CurvesBySize {
    pub(crate) along: Varied,
    /// The places of the parameters that have one value on each curve, and the same at all its sizes.
    pub(crate) others: Vec<usize>,
}

/// The curves of two successive sizes.
pub(crate) struct SizePair<'a> {
    /// The first point of each.
    pub(crate) places: [&'a Place; 2],
    /// Such as "8 × 8 and 16 × 16, μ = 2".
    pub(crate) name: String,
    pub(crate) crossings: Vec<Crossing>,
    /// The values of the setting at which both have a result.
    common_points: usize,
}

impl CurvesBySize {
    /// The curves lie along the setting that `x` names, or else along the parameter that has the most values.
    pub(crate) fn of(places: &[&Place], schema: &Schema, x: Option<&str>) -> Result<Self, SettingError> {
        let has_mobility = places.iter().all(|place| place.mobility.is_some());
        let free = Vec::from_iter(free_parameters(places, schema).into_iter().map(Varied::Parameter));
        let most = free.iter().map(|&along| count_values(places, along)).max();
        let mut longest = free.into_iter().filter(|&along| Some(count_values(places, along)) == most);
        let along = match (x, longest.next(), longest.next()) {
            (Some(name), ..) => Some(Varied::named(name, has_mobility, schema)?),
            _ if has_mobility => Some(Varied::Mobility),
            (None, Some(along), Some(_)) if Self::along(places, schema, along).is_some() => {
                let sentence = "{} needs {} here, the parameter along which the curves lie, since several have as many values";
                return Err(SettingError::about(sentence, [CROSSINGS, X.into()]));
            }
            (None, first, _) => first,
        };
        along.and_then(|along| Self::along(places, schema, along)).ok_or_else(|| {
            SettingError::about(
                "{} needs curves: two sizes or more, at two values or more of a parameter",
                [CROSSINGS],
            )
        })
    }

    /// Those that lie `along` this setting, if there are any.
    pub(crate) fn along(places: &[&Place], schema: &Schema, along: Varied) -> Option<Self> {
        let has_sizes = places.iter().any(|place| place.size != places[0].size);
        let mut others = free_parameters(places, schema);
        let is_free = along == Varied::Mobility
            || others.iter().any(|&parameter| along == Varied::Parameter(parameter));
        others.retain(|&parameter| along != Varied::Parameter(parameter));
        (has_sizes && is_free && count_values(places, along) > 1).then_some(Self { along, others })
    }

    /// Refuses a `column` that has no error of its own, since its crossings could have no interval.
    pub(crate) fn check(column: &Column) -> Result<(), SettingError> {
        if column.part == Part::Value && !column.quantity.is_count() {
            return Ok(());
        }
        let refusal = SettingError::about("{} needs a mean, a probability or a cumulant, and ", [CROSSINGS]);
        Err(refusal.suffixed(format!("{} is none", column.name)))
    }

    /// Each pair of curves of `column`, by the values of the other parameters and then by size. A curve is straight from
    /// point to point on the axis that suits its settings, which may be logarithmic.
    pub(crate) fn pairs<'a>(&self, summary: &'a Summary, column: &Column) -> Vec<SizePair<'a>> {
        let schema = &summary.schema;
        let held =
            |tally: &Tally| Vec::from_iter(self.others.iter().map(|&parameter| tally.values()[parameter]));
        let order = |tally: &Tally| {
            (held(tally), tally.label.place.cells, tally.size(), self.along.value(&tally.label.place))
        };
        let mut tallies = summary.tallies();
        tallies.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        let curves: Vec<&[&Tally]> =
            tallies.chunk_by(|a, b| a.size() == b.size() && held(a) == held(b)).collect();
        let varies = |&&parameter: &&usize| {
            tallies.iter().any(|it| it.values()[parameter] != tallies[0].values()[parameter])
        };
        let named: Vec<&usize> = self.others.iter().filter(varies).collect();
        let settings = distinct(tallies.iter().map(|tally| self.along.value(&tally.label.place)));
        let axis = self.along.axis(&settings, schema);
        let mut pairs = Vec::new();
        for &[smaller, larger] in
            curves.array_windows().filter(|[smaller, larger]| held(smaller[0]) == held(larger[0]))
        {
            let point = |tally: &&Tally| {
                let setting = self.along.value(&tally.label.place);
                let other = larger
                    .binary_search_by(|other| self.along.value(&other.label.place).total_cmp(&setting))
                    .ok()?;
                let values = [
                    tally.estimate(column.quantity, schema)?,
                    larger[other].estimate(column.quantity, schema)?,
                ];
                Some(PointPair { position: axis.position(setting), values })
            };
            let places = [smaller, larger].map(|curve| &curve[0].label.place);
            let mut words = vec![format!("{} and {}", places[0].size, places[1].size)];
            words.extend(
                named.iter().map(|&&parameter| assignment(parameter, places[0].values[parameter], schema)),
            );
            let points = Vec::from_iter(smaller.iter().filter_map(point));
            let crossings = crossing::find(&points, |position| axis.value_at(position));
            pairs.push(SizePair { places, name: words.join(", "), crossings, common_points: points.len() });
        }
        pairs
    }
}

fn count_values(places: &[&Place], along: Varied) -> usize {
    distinct(places.iter().map(|place| along.value(place))).len()
}

/// The places of the parameters that follow neither from a mobility nor from the size, as a network's nodes may.
fn free_parameters(places: &[&Place], schema: &Schema) -> Vec<usize> {
    let sizes = distinct(places.iter().map(|place| place.size)).len();
    let follows_size = |parameter: usize| {
        let pairs = distinct(places.iter().map(|place| (place.size, place.values[parameter]))).len();
        pairs == sizes && count_values(places, Varied::Parameter(parameter)) == sizes
    };
    let has_mobility = places.iter().any(|place| place.mobility.is_some());
    (0..schema.parameters.len()).filter(|&parameter| !has_mobility && !follows_size(parameter)).collect()
}

impl SizePair<'_> {
    /// Its one crossing, unless it has none or several.
    pub(crate) fn only_crossing(&self) -> Option<Crossing> {
        if let [only] = self.crossings[..] { Some(only) } else { None }
    }

    /// What has been found, such as "8 × 8 and 16 × 16 cross at 2.269 (2.261 to 2.277)".
    pub(crate) fn sentence(&self) -> String {
        let name = &self.name;
        let Some(Crossing { setting, .. }) = self.only_crossing() else {
            return match self.crossings.len() {
                0 if self.common_points < 2 => format!("{name} have fewer than two points in common"),
                0 => format!("{name} do not cross"),
                count => format!("{name} cross {}", text::counted(count as u64, "time")),
            };
        };
        let reach = (setting.estimate - setting.low).min(setting.high - setting.estimate);
        let [estimate, low, high] =
            rounded_for_error([setting.estimate, setting.low, setting.high], Some(reach));
        let interval = match (setting.low.is_finite(), setting.high.is_finite()) {
            (true, true) => format!("{low} to {high}"),
            (true, false) => format!("from {low}"),
            (false, true) => format!("up to {high}"),
            (false, false) => "no bounds".into(),
        };
        format!("{name} cross at {estimate} ({interval})")
    }
}
