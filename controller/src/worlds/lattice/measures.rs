//! How measures are asked for, and how their values are written.

use std::f64::consts::TAU;

use biotope_model::SettingError;
use biotope_model::lattice::{Measure, Measuring};

use crate::arguments::{Field, FieldKind, Values};
use crate::figure::chart::{Chart, Line, Scale, Style};
use crate::figure::{Axis, LogAxes};
use crate::store::Kind;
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
pub(crate) fn check_names(measures: &[Measure], states: &[String]) -> Result<(), SettingError> {
    match measures.iter().find(|measure| states.contains(&measure.to_string())) {
        Some(measure) => {
            Err(SettingError::new(format!("'{measure}' names a measure's column: rename that species")))
        }
        None => Ok(()),
    }
}

/// The title of `measure` on an axis.
pub(crate) fn title(measure: Measure) -> String {
    let title = match &measure {
        Measure::Own(name) => name.as_str(),
        Measure::Interface => "interface density",
        Measure::CorrelationLength => "correlation length (cells)",
        Measure::Wavelength => "wavelength (cells)",
        Measure::Clusters => "number of clusters",
        Measure::LargestCluster => "largest cluster's share of the cells",
    };
    title.into()
}

/// The title of its figure. A model's own name keeps its letter case, as a symbol does.
pub(crate) fn heading(measure: Measure) -> String {
    match measure {
        Measure::Own(name) => format!("The measure {name}"),
        built_in => text::capitalised(title(built_in).trim_end_matches(" (cells)")),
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

/// A function that is measured of a lattice's last turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Correlation,
    Spectrum,
}

impl Function {
    pub(crate) const ALL: [Self; 2] = [Self::Correlation, Self::Spectrum];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Correlation => "correlation",
            Self::Spectrum => "spectrum",
        }
    }

    /// The kind of its table.
    pub(crate) fn kind(self) -> Kind {
        match self {
            Self::Correlation => Kind::Correlation,
            Self::Spectrum => Kind::Spectrum,
        }
    }

    /// The name of its argument's column.
    pub(crate) fn argument_name(self) -> &'static str {
        match self {
            Self::Correlation => "distance",
            Self::Spectrum => "wave_number",
        }
    }

    /// The one that a plot's quantity names, if it names one.
    pub(crate) fn named(name: Option<&str>) -> Option<Self> {
        let name = name?.trim().to_lowercase();
        Self::ALL.into_iter().find(|function| function.name() == name.trim_end_matches("_mean"))
    }

    /// The title of its figure.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Correlation => "Correlation function",
            Self::Spectrum => "Structure factor",
        }
    }

    /// Its figure, with these `lines`.
    pub(crate) fn chart(self, lines: Vec<Line>, log: Option<LogAxes>) -> Chart {
        let arguments: Vec<f64> = lines.iter().flat_map(|line| &line.marks).map(|mark| mark.x).collect();
        let (x, y) = match self {
            Self::Correlation => {
                (Axis::linear(&arguments).titled("distance r (cells)"), ("C(r)", Scale::Signed))
            }
            Self::Spectrum => (
                Axis::scaled(&arguments, true).titled("wave number k (radians a cell)"),
                ("S(k)", Scale::Amount),
            ),
        };
        Chart::new(lines, x, y, Style::Band, log)
    }

    /// The r or the k of its value at `index`.
    pub(crate) fn argument(self, index: usize, longest_side: f64) -> f64 {
        match self {
            Self::Correlation => index as f64,
            Self::Spectrum => TAU * (index + 1) as f64 / longest_side,
        }
    }

    pub(crate) fn is_in(self, measuring: &Measuring) -> bool {
        match self {
            Self::Correlation => measuring.correlation,
            Self::Spectrum => measuring.spectrum,
        }
    }

    pub(crate) fn add_to(self, measuring: &mut Measuring) {
        match self {
            Self::Correlation => measuring.correlation = true,
            Self::Spectrum => measuring.spectrum = true,
        }
    }
}
