//! What a summary or a series tells of each point.

use biotope_model::lattice::Until;

use super::moments::RunAverage;
use crate::figure::labels::symbol;
use crate::sweep::plan::schema::Schema;
use crate::text;
use crate::worlds::lattice::measures::{self, Decimals};

pub(crate) const EVENTS: [Until; 2] = [Until::Extinction, Until::Fixation];

/// What is made of the time averages of a share or a measure x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statistic {
    /// ⟨x⟩, where ⟨ ⟩ is over the picked turns and the runs.
    Mean,
    /// N(⟨x²⟩ − ⟨x⟩²).
    Susceptibility,
    /// 1 − ⟨x⁴⟩ / 3⟨x²⟩².
    Binder,
    /// The mean over the second half of the turns, less that over the first.
    Drift,
}

impl Statistic {
    pub(crate) const ALL: [Self; 4] = [Self::Mean, Self::Susceptibility, Self::Binder, Self::Drift];

    /// What follows the name of x in the columns of its value and of its error.
    pub(crate) fn endings(self) -> [&'static str; 2] {
        match self {
            Self::Mean => ["_avg_mean", "_avg_se"],
            Self::Susceptibility => ["_susceptibility", "_susceptibility_se"],
            Self::Binder => ["_binder", "_binder_se"],
            Self::Drift => ["_drift_mean", "_drift_se"],
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Mean => "time average",
            Self::Susceptibility => "susceptibility",
            Self::Binder => "Binder cumulant",
            Self::Drift => "drift",
        }
    }
}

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
    /// A statistic of the time averages of a share or a measure. Its index is one in [`Quantity::of_a_turn`].
    Steady(Statistic, usize),
    /// In a series, the share of the runs that have lost no species.
    Surviving,
}

impl Quantity {
    /// Each share, and then each measure.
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
            .chain((0..schema.averaged_names().len()).flat_map(|index| {
                [Self::Steady(Statistic::Mean, index), Self::Steady(Statistic::Drift, index)]
            }))
    }

    /// The share or the measure whose time averages it is made of. Any other quantity gives itself.
    pub(crate) fn at_one_turn(self, schema: &Schema) -> Self {
        let Self::Steady(_, index) = self else { return self };
        index.checked_sub(schema.states.len()).map_or(Self::Share(index), Self::Measure)
    }

    /// Whether it is made of the cells of the runs, and so may be made of those of the survivors alone.
    pub(crate) fn is_of_cells(self) -> bool {
        matches!(self, Self::Share(_) | Self::Measure(_) | Self::Steady(..))
    }

    /// Its name in a list, such as "share of rock".
    pub(crate) fn label(self, schema: &Schema) -> String {
        let stem = self.stem(schema).replace('_', " ");
        match self {
            Self::Runs | Self::EffectiveRuns | Self::RunsWith(_) | Self::Extinct => {
                self.titles(schema).0.to_lowercase()
            }
            Self::Reached(event) => event.to_string(),
            Self::Quartile(event, 1) => format!("lower quartile of the time to {event}"),
            Self::Quartile(event, 2) => format!("median time to {event}"),
            Self::Quartile(event, _) => format!("upper quartile of the time to {event}"),
            Self::MeanTime(event) => format!("mean time to {event}"),
            Self::Share(_) => format!("share of {stem}"),
            Self::Survives(_) => format!("{stem} survives"),
            Self::Alone(_) => format!("{stem} wins"),
            Self::Measure(_) => symbol(&self.stem(schema)).replace('_', " "),
            Self::Steady(statistic, _) => {
                format!("{} of {}", statistic.words(), symbol(&self.stem(schema)).replace('_', " "))
            }
            Self::Surviving => "surviving runs".into(),
        }
    }

    /// What the whole numbers that are added up for it must be divided by.
    pub(crate) fn scale(self, schema: &Schema, cells: u64) -> f64 {
        match self {
            Self::Share(_) => cells as f64,
            Self::Measure(measure) => Decimals::of(schema.measures[measure]).scale(),
            Self::MeanTime(_) => schema.time_decimals().scale(),
            Self::Steady(..) => RunAverage::DECIMALS.scale(),
            Self::Runs
            | Self::EffectiveRuns
            | Self::RunsWith(_)
            | Self::Extinct
            | Self::Reached(_)
            | Self::Survives(_)
            | Self::Alone(_)
            | Self::Quartile(..)
            | Self::Surviving => 1.0,
        }
    }

    /// Whether it is a number of runs, and so has no error.
    pub(crate) fn is_count(self) -> bool {
        matches!(self, Self::Runs | Self::EffectiveRuns | Self::RunsWith(_) | Self::Extinct)
    }

    pub(crate) fn is_probability(self) -> bool {
        matches!(self, Self::Reached(_) | Self::Survives(_) | Self::Alone(_) | Self::Surviving)
    }

    /// The name of a share or a measure, or of an event's column in the rows.
    pub(crate) fn stem(self, schema: &Schema) -> String {
        match self {
            Self::Share(state) => schema.states[state].clone(),
            Self::Steady(..) => self.at_one_turn(schema).stem(schema),
            Self::Surviving => "surviving".into(),
            Self::Measure(measure) | Self::RunsWith(measure) => schema.measures[measure].to_string(),
            Self::Survives(species) | Self::Alone(species) => schema.states[schema.species[species]].clone(),
            Self::Reached(Until::Fixation)
            | Self::MeanTime(Until::Fixation)
            | Self::Quartile(Until::Fixation, _) => "fixation".into(),
            Self::Reached(Until::Extinction)
            | Self::MeanTime(Until::Extinction)
            | Self::Quartile(Until::Extinction, _)
            | Self::Runs
            | Self::EffectiveRuns
            | Self::Extinct => "first_extinction".into(),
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
                format!("Mean {}", measures::name(schema.measures[measure]))
            }
            Self::MeanTime(_) => format!("Mean time to {event}"),
            Self::Quartile(_, 1) => format!("Lower quartile of the time to {event}"),
            Self::Quartile(_, 2) => format!("Median time to {event}"),
            Self::Quartile(..) => format!("Upper quartile of the time to {event}"),
            Self::Steady(statistic, _) => {
                let subject = match self.at_one_turn(schema) {
                    Self::Measure(measure) => measures::noun(schema.measures[measure]),
                    _ => format!("the share of {stem}"),
                };
                format!("{} of {subject}", text::capitalised(statistic.words()))
            }
            Self::Surviving => "Share of the runs that have lost no species".into(),
        };
        let axis = match self {
            Self::Runs | Self::EffectiveRuns | Self::RunsWith(_) | Self::Extinct => "runs".into(),
            Self::Reached(_) | Self::Survives(_) | Self::Alone(_) => "probability".into(),
            Self::Share(_) => "share of the cells".into(),
            Self::Measure(measure) => measures::title(schema.measures[measure]),
            Self::MeanTime(_) | Self::Quartile(..) => "turns".into(),
            Self::Steady(Statistic::Mean, _) => self.at_one_turn(schema).titles(schema).1,
            Self::Steady(Statistic::Susceptibility, _) => "susceptibility χ".into(),
            Self::Steady(Statistic::Binder, _) => "Binder cumulant U".into(),
            Self::Steady(Statistic::Drift, _) => "second half less first half".into(),
            Self::Surviving => "surviving share".into(),
        };
        (title, axis)
    }
}
