//! What a user may choose of a figure.

use std::fmt;
use std::str::FromStr;

use biotope_model::{SettingError, Size, WholeParameter, parse_choice};

use super::fields;
use crate::arguments::Values;

const MOST_NAMES: usize = 16;
const MOST_LETTERS: usize = 200;
const SIDES: [WholeParameter; 2] = [
    WholeParameter { name: "the figure's width in pixels", help: "", min: 300, max: 6000 },
    WholeParameter { name: "the figure's height in pixels", help: "", min: 200, max: 6000 },
];

/// What a figure shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotKind {
    /// Columns of a sweep's summary against a parameter, or else C(r) or S(k).
    Curve,
    /// Shares or measures against the turn.
    Series,
    /// The shares of three species in a triangle.
    Ternary,
    /// One row of a run's cells against the turn.
    SpaceTime,
    /// The share of a sweep's runs that have not yet had an extinction or their fixation, against the turn.
    Times,
    /// The number of patches against their size.
    Patches,
}

impl fmt::Display for PlotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Curve => "curve",
            Self::Series => "series",
            Self::Ternary => "ternary",
            Self::SpaceTime => "space-time",
            Self::Times => "times",
            Self::Patches => "patches",
        })
    }
}

impl FromStr for PlotKind {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        parse_choice(
            "the kind of plot",
            &[Self::Curve, Self::Series, Self::Ternary, Self::SpaceTime, Self::Times, Self::Patches],
            text,
        )
    }
}

/// Which axes of a figure are logarithmic. It is written `x`, `y`, `xy` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogAxes {
    pub(crate) x: bool,
    pub(crate) y: bool,
}

impl LogAxes {
    pub(crate) const BOTH: Self = Self { x: true, y: true };
}

impl FromStr for LogAxes {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let axes = parse_choice("the logarithmic axes", &["x", "y", "xy", "none"], text)?;
        Ok(Self { x: axes.contains('x'), y: axes.contains('y') })
    }
}

/// What a user has said of a figure. The rest is chosen to suit its data.
#[derive(Clone, Debug, Default)]
pub struct PlotOptions {
    /// The kind of figure.
    pub kind: Option<PlotKind>,
    /// The name of what lies along the bottom.
    pub x: Option<String>,
    /// The names of what is plotted.
    pub y: Vec<String>,
    /// The logarithmic axes.
    pub log: Option<LogAxes>,
    /// The title. An empty one leaves out the caption too.
    pub title: Option<String>,
    /// The label of the horizontal axis.
    pub x_label: Option<String>,
    /// The label of the vertical axis. All that is plotted then shares that axis.
    pub y_label: Option<String>,
    /// The width and the height in pixels.
    pub size: Option<Size>,
}

impl PlotOptions {
    /// Reads the [fields](super::fields::FIELDS) of a figure. Commas may stand between the names of what is plotted.
    pub fn parse(values: &Values) -> Result<Self, SettingError> {
        let mut y: Vec<String> = Vec::new();
        for name in values.texts(fields::Y).iter().flat_map(|text| text.split(',')).map(str::trim) {
            if !y.iter().any(|known| known == name) {
                y.push(name.into());
            }
        }
        if y.len() > MOST_NAMES {
            let sentence = format!("{{}} takes up to {MOST_NAMES} names, not {}", y.len());
            return Err(SettingError::about(&sentence, [fields::Y]));
        }
        Ok(Self {
            kind: values.parse(fields::KIND, str::parse)?,
            x: values.text(fields::X),
            y,
            log: values.parse(fields::LOG_AXES, str::parse)?,
            title: values.parse(fields::TITLE, |text| parse_words("the plot's title", text))?,
            x_label: values.parse(fields::X_LABEL, |text| parse_words("the label of an axis", text))?,
            y_label: values.parse(fields::Y_LABEL, |text| parse_words("the label of an axis", text))?,
            size: values.parse(fields::FIGURE_SIZE, |text| Size::parse(text, SIDES))?,
        })
    }

    /// These options with `patches` taken for that kind of figure, unless it is one of a model's `own_names`.
    pub(crate) fn for_model(mut self, own_names: impl IntoIterator<Item = String>) -> Self {
        let patches = PlotKind::Patches.to_string();
        let is_curve = matches!(self.kind, None | Some(PlotKind::Curve | PlotKind::Patches));
        if is_curve && self.y == [patches.as_str()] && !own_names.into_iter().any(|name| name == patches) {
            (self.kind, self.y) = (Some(PlotKind::Patches), Vec::new());
        }
        self
    }

    /// The one name of what is plotted, if there is any, in a figure that has room for no more. That shows this `subject`.
    pub(crate) fn only_y(&self, subject: &str) -> Result<Option<&str>, SettingError> {
        match &self.y[..] {
            [] | [_] => Ok(self.y.first().map(String::as_str)),
            _ => Err(SettingError::about(
                &format!("a figure of {subject} takes one name in {{}}"),
                [fields::Y],
            )),
        }
    }

    /// The places of those of a model's `species` whose patches are plotted: all of them, unless some are named.
    pub(crate) fn chosen_species(&self, species: &[&str]) -> Result<Vec<usize>, SettingError> {
        let place = |name: &str| species.iter().position(|known| *known == name);
        let mut places = Vec::new();
        for name in &self.y {
            // Two names may differ in letter case alone, so the very spelling comes first.
            let spelled = if place(name).is_some() {
                name
            } else {
                parse_choice("a species with patches", species, name)?
            };
            places.extend(place(spelled));
        }
        Ok(if places.is_empty() { (0..species.len()).collect() } else { places })
    }

    /// The user's own words in it.
    pub(crate) fn words(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.x_label).chain(&self.y_label)
    }
}

fn parse_words(name: &str, text: &str) -> Result<String, SettingError> {
    if text.chars().count() > MOST_LETTERS || text.contains(char::is_control) {
        return Err(SettingError::must_be(name, &format!("one line of up to {MOST_LETTERS} letters"), text));
    }
    Ok(text.trim().into())
}
