//! Which figure suits a sweep.

use biotope_model::rps::EventKind;
use biotope_model::{SettingError, Size};

use crate::sweep::Tally;
use crate::sweep::plan::Place;

const MOST_MAPS: usize = 16;
const MOST_CURVES: usize = 16;
pub(super) const MAP_EXTENT: Size = Size { width: 460, height: 420 };
pub(super) const KEY_WIDTH: u32 = 90;

/// What varies along a curve.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sweep) enum Along {
    Mobility,
    Exponent(EventKind),
    Cells,
}

impl Along {
    pub(super) fn value(self, place: Place) -> f64 {
        match self {
            Self::Mobility => place.mobility.unwrap_or(f64::NAN),
            Self::Exponent(kind) => place.exponents.get(kind),
            Self::Cells => place.size.area() as f64,
        }
    }

    pub(super) fn title(self) -> String {
        match self {
            Self::Mobility => "mobility M (ε = 2MN)".into(),
            Self::Exponent(kind) => format!("{} exponent", kind.name()),
            Self::Cells => "cells".into(),
        }
    }
}

/// Two rates against each other, in a map for each size and each value of the third rate.
pub(in crate::sweep) struct Maps {
    pub(super) across: EventKind,
    pub(super) up: EventKind,
    pub(super) third: Option<EventKind>,
    pub(super) panels: Vec<(Size, Option<f64>)>,
}

impl Maps {
    pub(super) fn panel_of(&self, place: Place) -> (Size, Option<f64>) {
        (place.size, self.third.map(|kind| place.exponents.get(kind)))
    }

    /// Rows and columns.
    pub(super) fn grid(&self) -> (usize, usize) {
        let columns =
            if self.panels.len() <= 3 { self.panels.len() } else { (self.panels.len() - 1).isqrt() + 1 };
        (self.panels.len().div_ceil(columns), columns)
    }
}

pub(in crate::sweep) enum Layout {
    Curves(Along),
    HeatMaps(Maps),
}

impl Layout {
    pub(in crate::sweep) fn of(places: impl Iterator<Item = Place>) -> Result<Self, SettingError> {
        let places: Vec<Place> = places.collect();
        let has_mobility = distinct(places.iter().map(|place| place.mobility.is_some()));
        let values = |kind: EventKind| distinct(places.iter().map(|place| place.exponents.get(kind))).len();
        let mut varying: Vec<EventKind> =
            EventKind::ALL.into_iter().filter(|&kind| values(kind) > 1).collect();
        let sizes = distinct(places.iter().map(|place| place.size)).len();
        let too_many = |count: usize, what: &str, most: usize| {
            Err(SettingError::new(format!(
                "--plot draws {most} {what} at most, and this sweep needs {count}: plot --summary yourself"
            )))
        };
        let along = match (&has_mobility[..], &varying[..]) {
            ([false, true], _) => {
                return Err(SettingError::new("--plot cannot draw mobilities and exponents together"));
            }
            ([true], _) => Along::Mobility,
            (_, []) => return Ok(Self::Curves(Along::Cells)),
            (_, &[kind]) => Along::Exponent(kind),
            _ => {
                let fewest = (0..varying.len()).rev().min_by_key(|&index| values(varying[index]));
                let third = fewest.filter(|_| varying.len() == 3).map(|index| varying.remove(index));
                let mut maps = Maps { across: varying[0], up: varying[1], third, panels: Vec::new() };
                maps.panels = distinct(places.iter().map(|&place| maps.panel_of(place)));
                let count = maps.panels.len();
                return if count > MOST_MAPS {
                    too_many(count, "heat maps", MOST_MAPS)
                } else {
                    Ok(Self::HeatMaps(maps))
                };
            }
        };
        if sizes > MOST_CURVES { too_many(sizes, "curves", MOST_CURVES) } else { Ok(Self::Curves(along)) }
    }

    /// The figure's own width and height.
    pub(super) fn extent(&self) -> Size {
        match self {
            Self::Curves(_) => Size { width: 900, height: 560 },
            Self::HeatMaps(maps) => {
                let (rows, columns) = maps.grid();
                Size {
                    width: MAP_EXTENT.width * columns as u32 + KEY_WIDTH + 60,
                    height: MAP_EXTENT.height * rows as u32 + 90,
                }
            }
        }
    }
}

/// Ascending, and each once.
pub(super) fn distinct<T: PartialOrd>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.dedup();
    values
}

/// "reproduction 0, selection 0", for the exponents that are the same at every point.
pub(super) fn fixed_rates(tallies: &[&Tally]) -> Option<String> {
    let first = tallies.first().filter(|tally| tally.mobility().is_none())?.exponents();
    let fixed = EventKind::ALL
        .into_iter()
        .filter(|&kind| tallies.iter().all(|tally| tally.exponents().get(kind) == first.get(kind)));
    Some(fixed.map(|kind| format!("{} {}", kind.name(), first.get(kind))).collect::<Vec<_>>().join(", "))
        .filter(|list| !list.is_empty())
}
