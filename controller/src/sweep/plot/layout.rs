//! Which figure suits a sweep.

use biotope_model::{Dimensions, SettingError};

use crate::arguments::named::{PLOT, SUMMARY};
use crate::figure::chart::MOST_LINES;
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::Schema;
use crate::sweep::plan::varied::{Varied, distinct, varies_in_size, varying_settings};

const MOST_MAPS: usize = 16;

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

pub(crate) enum Layout {
    Curves(Varied),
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
            (_, Some(name), _) => Varied::named(name, has_mobility == [true], schema)?,
            ([true], ..)
                if distinct(places.iter().map(|place| place.mobility)).len() == 1
                    && varies_in_size(places) =>
            {
                Varied::Cells
            }
            ([true], ..) => Varied::Mobility,
            (.., []) => Varied::Cells,
            (.., &[parameter]) => Varied::Parameter(parameter),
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
        Ok(Self::Curves(along))
    }

    /// Refuses a figure with too many curves, if each of its curves is drawn for so many `columns` on one axis.
    pub(super) fn check(
        &self,
        places: &[&Place],
        schema: &Schema,
        columns: usize,
    ) -> Result<(), SettingError> {
        let Self::Curves(along) = *self else { return Ok(()) };
        check_lines(columns * distinct(varying_settings(places, Some(along), schema).into_iter()).len())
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
