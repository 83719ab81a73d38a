//! The settings in which a sweep's points differ, and the words for them.

use biotope_model::{SettingError, parse_choice};

use super::place::Place;
use super::schema::Schema;
use crate::figure::Axis;
use crate::figure::labels::{number_label, symbol};

/// What varies along an axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Varied {
    Mobility,
    /// The parameter at this place in the model's list.
    Parameter(usize),
    Cells,
    /// The world's width.
    Side,
}

impl Varied {
    /// The one that a user's `name` stands for. A model's own names come first.
    pub(crate) fn named(name: &str, has_mobility: bool, schema: &Schema) -> Result<Self, SettingError> {
        let mut choices: Vec<(&str, Self)> =
            schema.parameters.iter().map(String::as_str).zip((0..).map(Self::Parameter)).collect();
        if has_mobility {
            choices = vec![("mobility", Self::Mobility)];
        }
        choices.extend([("size", Self::Side), ("L", Self::Side), ("cells", Self::Cells), ("N", Self::Cells)]);
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        match choices.iter().find(|&&(choice, _)| choice == name) {
            Some(&(_, along)) => Ok(along),
            None => {
                Self::named(parse_choice("the plot's horizontal axis", &names, name)?, has_mobility, schema)
            }
        }
    }

    pub(crate) fn is_size(self) -> bool {
        matches!(self, Self::Cells | Self::Side)
    }

    pub(crate) fn value(self, place: &Place) -> f64 {
        match self {
            Self::Mobility => place.mobility.unwrap_or(f64::NAN),
            Self::Parameter(parameter) => place.values[parameter],
            Self::Cells => place.cells as f64,
            Self::Side => place.size.width.into(),
        }
    }

    /// Its value at `place` in words, such as "swap 0.2".
    pub(crate) fn setting(self, place: &Place, schema: &Schema) -> String {
        match self {
            Self::Mobility => mobility_assignment(self.value(place)),
            Self::Parameter(parameter) => assignment(parameter, self.value(place), schema),
            Self::Cells | Self::Side => place.size.to_string(),
        }
    }

    /// Its axis for `values`, which ascend.
    pub(crate) fn axis(self, values: &[f64], schema: &Schema) -> Axis {
        match self {
            Self::Mobility => Axis::of_mobilities(values),
            Self::Parameter(parameter) => match schema.exponent(parameter) {
                Some(kind) => Axis::of_exponent(kind, values),
                None => Axis::fitting(values).titled(symbol(&schema.parameters[parameter])),
            },
            Self::Cells => Axis::logarithmic(values).titled("cells"),
            Self::Side => Axis::fitting(values).titled("side L (cells)"),
        }
    }
}

/// "selection 0" or "μ = 0.5".
pub(crate) fn assignment(parameter: usize, value: f64, schema: &Schema) -> String {
    match schema.exponent(parameter) {
        Some(kind) => format!("{} {value}", kind.name()),
        None => format!("{} = {}", symbol(&schema.parameters[parameter]), number_label(value)),
    }
}

/// Whether the size is one of the settings that vary. The nodes of a network may only follow from a parameter.
pub(crate) fn varies_in_size(places: &[&Place]) -> bool {
    let follows = || {
        places.iter().all(|place| place.size.height == 1)
            && distinct(places.iter().map(|place| &place.values)).len() == places.len()
    };
    places.iter().any(|place| place.size != places[0].size) && !follows()
}

/// For each place, such as "50 × 50, μ = 2": the settings in which the places differ, but for that `along` an axis.
pub(crate) fn varying_settings(places: &[&Place], along: Option<Varied>, schema: &Schema) -> Vec<String> {
    let sizes = distinct(places.iter().map(|place| place.size)).len();
    // Two shapes may have the same width or the same number of cells.
    let tells_size = |along: Varied| {
        along.is_size() && distinct(places.iter().map(|place| along.value(place))).len() == sizes
    };
    let names_size = varies_in_size(places) && !along.is_some_and(tells_size);
    let names_mobility =
        along != Some(Varied::Mobility) && places.iter().any(|place| place.mobility != places[0].mobility);
    let is_named = |&parameter: &usize| {
        let differs = |place: &&Place| {
            place.mobility.is_none() && place.values[parameter] != places[0].values[parameter]
        };
        along != Some(Varied::Parameter(parameter)) && places.iter().any(differs)
    };
    let parameters: Vec<usize> = (0..schema.parameters.len()).filter(is_named).collect();
    let name = |place: &&Place| {
        let mut words = Vec::from_iter(names_size.then(|| place.size.to_string()));
        words.extend(place.mobility.filter(|_| names_mobility).map(mobility_assignment));
        words.extend(
            parameters.iter().map(|&parameter| assignment(parameter, place.values[parameter], schema)),
        );
        words.join(", ")
    };
    places.iter().map(name).collect()
}

fn mobility_assignment(mobility: f64) -> String {
    format!("M = {}", number_label(mobility))
}

/// Ascending, and each once.
pub(crate) fn distinct<T: PartialOrd>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.dedup();
    values
}

/// "reproduction 0" and "selection 0", for the parameters that are the same at every point and not `idle`.
pub(crate) fn fixed_parameters(places: &[&Place], schema: &Schema, idle: &[usize]) -> Vec<String> {
    let Some(first) = places.first() else { return Vec::new() };
    if let Some(mobility) = first.mobility {
        let is_fixed = places.iter().all(|place| place.mobility == first.mobility);
        return Vec::from_iter(is_fixed.then(|| mobility_assignment(mobility)));
    }
    let is_fixed =
        |&(parameter, value): &(usize, &f64)| places.iter().all(|place| place.values[parameter] == *value);
    let fixed =
        first.values.iter().enumerate().filter(is_fixed).filter(|(parameter, _)| !idle.contains(parameter));
    fixed.map(|(parameter, &value)| assignment(parameter, value, schema)).collect()
}
