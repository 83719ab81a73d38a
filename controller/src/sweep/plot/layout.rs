//! Which figure suits a sweep.

use biotope_model::{Dimensions, SettingError, parse_choice};

use crate::arguments::named::{PLOT, SUMMARY};
use crate::figure::Axis;
use crate::figure::chart::MOST_LINES;
use crate::figure::labels::number_label;
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::Schema;

const MOST_MAPS: usize = 16;

/// What varies along an axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Along {
    Mobility,
    /// The parameter at this place in the model's list.
    Parameter(usize),
    Cells,
    /// The world's width.
    Side,
}

impl Along {
    /// The one that a user's `name` stands for. A model's own names come first.
    fn named(name: &str, has_mobility: bool, schema: &Schema) -> Result<Self, SettingError> {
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

    pub(super) fn is_size(self) -> bool {
        matches!(self, Self::Cells | Self::Side)
    }

    pub(super) fn value(self, place: &Place) -> f64 {
        match self {
            Self::Mobility => place.mobility.unwrap_or(f64::NAN),
            Self::Parameter(parameter) => place.values[parameter],
            Self::Cells => place.cells as f64,
            Self::Side => place.size.width.into(),
        }
    }

    /// Its value at `place` in words, such as "swap 0.2".
    pub(super) fn setting(self, place: &Place, schema: &Schema) -> String {
        match self {
            Self::Mobility => mobility_assignment(self.value(place)),
            Self::Parameter(parameter) => assignment(parameter, self.value(place), schema),
            Self::Cells | Self::Side => place.size.to_string(),
        }
    }

    /// Its axis for `values`, which ascend.
    pub(super) fn axis(self, values: &[f64], schema: &Schema) -> Axis {
        match self {
            Self::Mobility => Axis::of_mobilities(values),
            Self::Parameter(parameter) => match schema.exponent(parameter) {
                Some(kind) => Axis::of_exponent(kind, values),
                None => Axis::fitting(values).titled(name(parameter, schema)),
            },
            Self::Cells => Axis::logarithmic(values).titled("cells"),
            Self::Side => Axis::fitting(values).titled("side L (cells)"),
        }
    }
}

fn name(parameter: usize, schema: &Schema) -> &str {
    schema.exponent(parameter).map_or(&schema.parameters[parameter], |kind| kind.name())
}

/// "selection 0" or "mu = 0.5".
pub(super) fn assignment(parameter: usize, value: f64, schema: &Schema) -> String {
    match schema.exponent(parameter) {
        Some(kind) => format!("{} {value}", kind.name()),
        None => format!("{} = {}", schema.parameters[parameter], number_label(value)),
    }
}

/// A size if those vary, and the values of the parameters that a map holds fixed.
pub(super) type Panel = (Option<Dimensions>, Vec<f64>);

/// Two parameters against each other, in a map for each size and each value of any others that vary.
pub(crate) struct Maps {
    pub(super) across: usize,
    pub(super) up: usize,
    pub(super) others: Vec<usize>,
    is_by_size: bool,
    pub(super) panels: Vec<Panel>,
}

impl Maps {
    pub(super) fn panel_of(&self, place: &Place) -> Panel {
        (
            self.is_by_size.then_some(place.size),
            self.others.iter().map(|&parameter| place.values[parameter]).collect(),
        )
    }
}

/// The rows and the columns that hold so many `maps`.
pub(super) fn grid(maps: usize) -> (usize, usize) {
    let columns = if maps <= 3 { maps } else { (maps - 1).isqrt() + 1 };
    (maps.div_ceil(columns), columns)
}

pub(crate) enum Layout {
    Curves(Along),
    HeatMaps(Maps),
}

impl Layout {
    /// `x` names the setting on the horizontal axis, if the user chose one.
    pub(super) fn of(places: &[&Place], schema: &Schema, x: Option<&str>) -> Result<Self, SettingError> {
        let has_mobility = distinct(places.iter().map(|place| place.mobility.is_some()));
        let values = |parameter: usize| distinct(places.iter().map(|place| place.values[parameter])).len();
        let mut varying: Vec<usize> =
            (0..schema.parameters.len()).filter(|&parameter| values(parameter) > 1).collect();
        let along = match (&has_mobility[..], x, &varying[..]) {
            ([false, true], ..) => {
                return Err(SettingError::about("{} cannot draw mobilities and exponents together", [PLOT]));
            }
            (_, Some(name), _) => Along::named(name, has_mobility == [true], schema)?,
            ([true], ..)
                if distinct(places.iter().map(|place| place.mobility)).len() == 1
                    && varies_in_size(places) =>
            {
                Along::Cells
            }
            ([true], ..) => Along::Mobility,
            (.., []) => Along::Cells,
            (.., &[parameter]) => Along::Parameter(parameter),
            _ => {
                // The two with the most values get the axes.
                varying.sort_by_key(|&parameter| std::cmp::Reverse(values(parameter)));
                let (axes, others) = varying.split_at_mut(2);
                axes.sort_unstable();
                others.sort_unstable();
                let mut maps = Maps {
                    across: axes[0],
                    up: axes[1],
                    others: others.into(),
                    is_by_size: varies_in_size(places),
                    panels: Vec::new(),
                };
                maps.panels = distinct(places.iter().map(|place| maps.panel_of(place)));
                return check_count(maps.panels.len(), "heat maps", MOST_MAPS).map(|()| Self::HeatMaps(maps));
            }
        };
        check_lines(distinct(varying_settings(places, Some(along), schema).into_iter()).len())?;
        Ok(Self::Curves(along))
    }
}

fn check_count(count: usize, what: &str, most: usize) -> Result<(), SettingError> {
    if count > most {
        let sentence =
            format!("{{}} draws {most} {what} at most, and this sweep needs {count}: plot {{}} yourself");
        return Err(SettingError::about(&sentence, [PLOT, SUMMARY]));
    }
    Ok(())
}

pub(super) fn check_lines(count: usize) -> Result<(), SettingError> {
    check_count(count, "curves", MOST_LINES)
}

/// Whether the size is one of the settings that vary. The nodes of a network may only follow from a parameter.
pub(super) fn varies_in_size(places: &[&Place]) -> bool {
    let follows = || {
        places.iter().all(|place| place.size.height == 1)
            && distinct(places.iter().map(|place| &place.values)).len() == places.len()
    };
    places.iter().any(|place| place.size != places[0].size) && !follows()
}

/// For each place, such as "50 × 50, mu = 2": the settings in which the places differ, but for that `along` an axis.
pub(super) fn varying_settings(places: &[&Place], along: Option<Along>, schema: &Schema) -> Vec<String> {
    let sizes = distinct(places.iter().map(|place| place.size)).len();
    // Two shapes may have the same width or the same number of cells.
    let tells_size = |along: Along| {
        along.is_size() && distinct(places.iter().map(|place| along.value(place))).len() == sizes
    };
    let names_size = varies_in_size(places) && !along.is_some_and(tells_size);
    let names_mobility =
        along != Some(Along::Mobility) && places.iter().any(|place| place.mobility != places[0].mobility);
    let is_named = |&parameter: &usize| {
        let differs = |place: &&Place| {
            place.mobility.is_none() && place.values[parameter] != places[0].values[parameter]
        };
        along != Some(Along::Parameter(parameter)) && places.iter().any(differs)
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
pub(super) fn distinct<T: PartialOrd>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.dedup();
    values
}

/// "reproduction 0" and "selection 0", for the parameters that are the same at every point and not `idle`.
pub(super) fn fixed_parameters(places: &[&Place], schema: &Schema, idle: &[usize]) -> Vec<String> {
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
