//! What a summary tells of each point, and the columns that hold it.

use biotope_model::lattice::Until;
use biotope_model::{SettingError, parse_choice};

use super::Estimate;
use crate::sweep::plan::schema::Schema;
use crate::worlds::lattice::measures::{self, Decimals};

pub(crate) const EVENTS: [Until; 2] = [Until::Extinction, Until::Fixation];
/// The column that is plotted unless another is named.
pub(crate) const USUAL_COLUMN: &str = "p_extinct";

/// Each index is that of a state, a species or a measure in the [`Schema`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Runs,
    EffectiveRuns,
    /// The runs in which a measure has a value.
    RunsWith(usize),
    /// The runs that lost a species.
    Extinct,
    /// The probability of an event.
    Reached(Until),
    /// The probability that a species is alive at the end.
    Survives(usize),
    /// The probability that it is the only one.
    Alone(usize),
    /// A state's mean share of the cells.
    Share(usize),
    Measure(usize),
    MeanTime(Until),
    /// The first, second or third quartile of an event's time.
    Quartile(Until, u8),
}

impl Quantity {
    /// Those that a series has at each turn.
    pub(crate) fn of_a_turn(schema: &Schema) -> impl Iterator<Item = Self> + use<> {
        (0..schema.states.len()).map(Self::Share).chain((0..schema.measures.len()).map(Self::Measure))
    }

    /// Those that are the mean of a value of each run.
    pub(crate) fn averaged(schema: &Schema) -> impl Iterator<Item = Self> {
        let of_species =
            (0..schema.species.len()).flat_map(|species| [Self::Survives(species), Self::Alone(species)]);
        Self::of_a_turn(schema)
            .chain(EVENTS.map(Self::Reached))
            .chain(EVENTS.map(Self::MeanTime))
            .chain(of_species)
    }

    /// What the whole numbers that are added up for it must be divided by.
    pub(crate) fn scale(self, schema: &Schema, cells: u64) -> f64 {
        match self {
            Self::Share(_) => cells as f64,
            Self::Measure(measure) => Decimals::of(schema.measures[measure]).scale(),
            Self::MeanTime(_) => schema.time_decimals().scale(),
            _ => 1.0,
        }
    }

    /// Whether it is a number of runs, and so has no error.
    pub(crate) fn is_count(self) -> bool {
        matches!(self, Self::Runs | Self::EffectiveRuns | Self::RunsWith(_) | Self::Extinct)
    }

    pub(crate) fn is_probability(self) -> bool {
        matches!(self, Self::Reached(_) | Self::Survives(_) | Self::Alone(_))
    }

    /// The name of a share or a measure, or of an event's column in the rows.
    pub(crate) fn stem(self, schema: &Schema) -> String {
        match self {
            Self::Share(state) => schema.states[state].clone(),
            Self::Measure(measure) | Self::RunsWith(measure) => schema.measures[measure].to_string(),
            Self::Survives(species) | Self::Alone(species) => schema.states[schema.species[species]].clone(),
            Self::Reached(Until::Fixation)
            | Self::MeanTime(Until::Fixation)
            | Self::Quartile(Until::Fixation, _) => "fixation".into(),
            _ => "first_extinction".into(),
        }
    }

    /// A figure's title, and that of its axis.
    pub(crate) fn titles(self, schema: &Schema) -> (String, String) {
        let stem = self.stem(schema);
        let event = stem.replace("first_", "the first ");
        let title = match self {
            Self::Runs => "Runs".into(),
            Self::EffectiveRuns => "Effective number of runs".into(),
            Self::RunsWith(_) => format!("Runs in which {stem} has a value"),
            Self::Extinct => "Runs in which a species dies out".into(),
            Self::Reached(Until::Fixation) if schema.species.len() == 1 => {
                "Probability that the species dies out".into()
            }
            Self::Reached(Until::Fixation) => "Probability of fixation: at most one species is left".into(),
            Self::Reached(_) => "Probability that a species dies out".into(),
            Self::Survives(_) => format!("Probability that {stem} survives"),
            Self::Alone(_) => format!("Probability that {stem} alone is left"),
            Self::Share(count) if count >= schema.states.len() - schema.groups => {
                format!("Mean share of the cells that are {stem}")
            }
            Self::Share(_) => format!("Mean share of the cells in the state {stem}"),
            Self::Measure(measure) => {
                format!("Mean {}", measures::title(schema.measures[measure]).trim_end_matches(" (cells)"))
            }
            Self::MeanTime(_) => format!("Mean time to {event}"),
            Self::Quartile(_, 1) => format!("Lower quartile of the time to {event}"),
            Self::Quartile(_, 2) => format!("Median time to {event}"),
            Self::Quartile(..) => format!("Upper quartile of the time to {event}"),
        };
        let axis = match self {
            Self::Runs | Self::EffectiveRuns | Self::RunsWith(_) | Self::Extinct => "runs".into(),
            Self::Reached(_) | Self::Survives(_) | Self::Alone(_) => "probability".into(),
            Self::Share(_) => "share of the cells".into(),
            Self::Measure(measure) => measures::title(schema.measures[measure]),
            Self::MeanTime(_) | Self::Quartile(..) => "turns".into(),
        };
        (title, axis)
    }
}

/// Which number of an [`Estimate`] a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Value,
    Low,
    High,
    Error,
}

impl Part {
    pub(crate) fn of(self, estimate: Estimate) -> Option<f64> {
        match self {
            Self::Value => Some(estimate.interval.estimate),
            Self::Low => Some(estimate.interval.low).filter(|low| low.is_finite()),
            Self::High => Some(estimate.interval.high).filter(|high| high.is_finite()),
            Self::Error => estimate.error,
        }
    }
}

/// A column of numbers in a summary or a series.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) name: String,
    pub(crate) quantity: Quantity,
    pub(crate) part: Part,
}

const MEAN: &[(&str, Part)] = &[("_mean", Part::Value), ("_se", Part::Error)];

impl Column {
    pub(crate) fn is_probability(&self) -> bool {
        self.quantity.is_probability() && self.part == Part::Value
    }

    /// Those of a summary, in their order. New ones go at the end, since users' scripts count on it.
    pub(crate) fn of_summary(schema: &Schema) -> Vec<Self> {
        let mut columns = Vec::new();
        let mut add = |stem: &str, quantity: Quantity, endings: &[(&str, Part)]| {
            columns.extend(endings.iter().map(|&(ending, part)| Self {
                name: format!("{stem}{ending}"),
                quantity,
                part,
            }));
        };
        add("runs", Quantity::Runs, &[("", Part::Value)]);
        add("extinct", Quantity::Extinct, &[("", Part::Value)]);
        add(
            "p",
            Quantity::Reached(Until::Extinction),
            &[("_extinct", Part::Value), ("_low", Part::Low), ("_high", Part::High)],
        );
        for (state, name) in schema.states.iter().enumerate() {
            add(name, Quantity::Share(state), MEAN);
        }
        for (species, name) in schema.species_names().enumerate() {
            add(name, Quantity::Survives(species), &[("_survives", Part::Value)]);
            add(name, Quantity::Alone(species), &[("_alone", Part::Value)]);
        }
        add(
            "p_fixation",
            Quantity::Reached(Until::Fixation),
            &[("", Part::Value), ("_low", Part::Low), ("_high", Part::High)],
        );
        for (species, name) in schema.species_names().enumerate() {
            add(name, Quantity::Alone(species), &[("_alone_low", Part::Low), ("_alone_high", Part::High)]);
        }
        for event in EVENTS {
            let stem = Quantity::MeanTime(event).stem(schema);
            add(&stem, Quantity::MeanTime(event), MEAN);
            for (quartile, ending) in (1..).zip(["_q1", "_median", "_q3"]) {
                add(&stem, Quantity::Quartile(event, quartile), &[(ending, Part::Value)]);
            }
        }
        for (measure, name) in schema.measures.iter().enumerate() {
            add(&name.to_string(), Quantity::Measure(measure), MEAN);
        }
        add("effective_runs", Quantity::EffectiveRuns, &[("", Part::Value)]);
        columns.extend(Self::of_runs_with_values(schema));
        columns
    }

    /// One for each measure that a run may lack.
    fn of_runs_with_values(schema: &Schema) -> impl Iterator<Item = Self> {
        let lengths = schema.measures.iter().enumerate().filter(|(_, measure)| measure.may_be_blank());
        lengths.map(|(place, measure)| Self {
            name: format!("{measure}_runs"),
            quantity: Quantity::RunsWith(place),
            part: Part::Value,
        })
    }

    /// Those of a series, after its turn and its runs.
    pub(crate) fn of_series(schema: &Schema) -> Vec<Self> {
        let columns = |quantity: Quantity| {
            MEAN.iter().map(move |&(ending, part)| Self {
                name: quantity.stem(schema) + ending,
                quantity,
                part,
            })
        };
        Quantity::of_a_turn(schema).flat_map(columns).chain(Self::of_runs_with_values(schema)).collect()
    }

    /// The one of `columns` that is called `name`. A mean may be named without its `_mean`.
    pub(crate) fn named(name: &str, columns: &[Self]) -> Result<Self, SettingError> {
        let mean = format!("{name}_mean");
        // Two states may differ in letter case alone, so the very spelling comes first.
        if let Some(column) = columns.iter().find(|column| column.name == name || column.name == mean) {
            return Ok(column.clone());
        }
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        Self::named(parse_choice("the column to plot", &names, name)?, columns)
    }
}
