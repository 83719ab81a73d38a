//! How measures are asked for, and how their values are written.

use biotope_model::SettingError;
use biotope_model::lattice::Measure;

use crate::arguments::{Field, FieldKind, Values};
use crate::figure::labels::symbol;
use crate::text;

/// What is measured besides the counts.
pub const MEASURE: Field = Field::new(
    "measure",
    "NAME",
    "More columns: interface, correlation_length, wavelength, clusters, largest_cluster, or one that the model defines",
)
.given_as(FieldKind::List);

/// The measures that `values` name, each once. Commas may stand between names.
pub fn parse_measures(values: &Values) -> Result<Vec<Measure>, SettingError> {
    let mut measures = Vec::new();
    for name in values.texts(MEASURE).iter().flat_map(|text| text.split(',')) {
        let measure = name.parse()?;
        if !measures.contains(&measure) {
            measures.push(measure);
        }
    }
    Ok(measures)
}

/// Refuses a model with a state that is called as one of the columns of `measures` is.
pub fn check_measure_names(measures: &[Measure], states: &[String]) -> Result<(), SettingError> {
    match measures.iter().find(|measure| states.contains(&measure.to_string())) {
        Some(measure) => {
            Err(SettingError::new(format!("'{measure}' names a measure's column: rename that species")))
        }
        None => Ok(()),
    }
}

/// What `measure` is called in a figure.
pub(crate) fn name(measure: Measure) -> String {
    let name = match &measure {
        Measure::Own(name) => return symbol(name.as_str()),
        Measure::Interface => "interface density",
        Measure::CorrelationLength => "correlation length",
        Measure::Wavelength => "wavelength",
        Measure::Clusters => "number of clusters",
        Measure::LargestCluster => "largest cluster's share of the cells",
    };
    name.into()
}

/// The title of `measure` on an axis: its name, and its unit if it has one.
pub(crate) fn title(measure: Measure) -> String {
    let is_length = matches!(measure, Measure::CorrelationLength | Measure::Wavelength);
    name(measure) + if is_length { " (cells)" } else { "" }
}

/// What a sentence calls it.
pub(crate) fn noun(measure: Measure) -> String {
    let article = if matches!(measure, Measure::Own(_)) { "" } else { "the " };
    format!("{article}{}", name(measure))
}

/// What tells which measures may share a vertical axis. A model's own all may, since their units are not known.
pub(crate) fn axis_key(measure: Measure) -> String {
    if matches!(measure, Measure::Own(_)) { String::new() } else { title(measure) }
}

/// The title of its figure. A model's own name keeps its letter case, as a symbol does.
pub(crate) fn heading(measure: Measure) -> String {
    match measure {
        Measure::Own(name) => format!("The measure {}", symbol(name.as_str())),
        built_in => text::capitalised(&name(built_in)),
    }
}

/// The decimals that a value is rounded to. Values are added up as whole numbers of the last decimal,
/// so that neither their order nor a trip through a file changes a digit of their mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimals(pub(crate) usize);

impl Decimals {
    /// One cell of the largest world is still more than the last of these.
    pub(crate) const FINE: Self = Self(9);
    /// A value keeps no more digits than come back from a file as they were.
    const MOST_DIGITS: u32 = 14;

    pub(crate) fn of(measure: Measure) -> Self {
        match measure {
            Measure::Clusters => Self(0),
            Measure::CorrelationLength | Measure::Wavelength => Self(4),
            Measure::Interface | Measure::LargestCluster => Self::FINE,
            Measure::Own(_) => Self(12),
        }
    }

    /// How many units make 1.
    pub(crate) fn scale(self) -> f64 {
        10u64.pow(self.0 as u32) as f64
    }

    pub(crate) fn units(self, value: f64) -> i128 {
        significant((value * self.scale()).round() as i128, Self::MOST_DIGITS)
    }

    pub(crate) fn text(self, units: i128) -> String {
        let digits = format!("{:0>1$}", units.unsigned_abs(), self.0 + 1);
        let (whole, decimals) = digits.split_at(digits.len() - self.0);
        format!("{}{whole}{}{decimals}", if units < 0 { "-" } else { "" }, if self.0 > 0 { "." } else { "" })
    }
}

/// `number` rounded to so many significant `digits`.
pub(crate) fn significant(number: i128, digits: u32) -> i128 {
    if number.unsigned_abs() < 10u128.pow(digits) {
        return number;
    }
    let unit = 10i128.pow(number.unsigned_abs().ilog10() + 1 - digits);
    number.saturating_add(number.signum() * (unit / 2)) / unit * unit
}
