//! The columns of a summary and of a series.

use biotope_model::lattice::{Measure, Until};
use biotope_model::{SettingError, parse_choice};

use super::Estimate;
use super::quantity::{EVENTS, Quantity, Statistic};
use crate::sweep::plan::fields::BURN_IN;
use crate::sweep::plan::schema::{Schema, add_column};

/// The column that is plotted unless another is named, in a sweep without time averages.
pub(crate) const USUAL_COLUMN: &str = "p_extinct";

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

    /// The columns of a summary, in their order. New ones go at the end, since users' scripts count on it.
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

    /// Those that a summary has of its time averages, if it has any.
    pub(crate) fn of_steady_state(schema: &Schema) -> Vec<Self> {
        let mut columns = Vec::new();
        for (index, name) in schema.averaged_names().iter().enumerate() {
            for statistic in Statistic::ALL {
                for (ending, part) in statistic.endings().into_iter().zip([Part::Value, Part::Error]) {
                    columns.push(Self {
                        name: format!("{name}{ending}"),
                        quantity: Quantity::Steady(statistic, index),
                        part,
                    });
                }
            }
        }
        with_unique_names(columns, &Self::of_summary(schema), schema)
    }

    /// All the columns of numbers in a summary.
    pub(crate) fn of_points(schema: &Schema) -> Vec<Self> {
        [Self::of_summary(schema), Self::of_steady_state(schema)].concat()
    }

    /// The columns of a summary that these `names` stand for. With no names it is the probability of an extinction, or else
    /// the time average of the first measure or the first species.
    pub(crate) fn chosen_of_points(names: &[String], schema: &Schema) -> Result<Vec<Self>, SettingError> {
        let columns = Self::of_points(schema);
        if names.is_empty() {
            let first = if schema.measures.is_empty() { schema.species[0] } else { schema.states.len() };
            let average =
                columns.iter().find(|column| column.quantity == Quantity::Steady(Statistic::Mean, first));
            return Ok(vec![Self::named(average.map_or(USUAL_COLUMN, |column| &column.name), &columns)?]);
        }
        let named = |name: &String| {
            Self::named(name, &columns).map_err(|error| {
                let with_averages = Self::of_steady_state(&Schema { has_averages: true, ..schema.clone() });
                match Self::named(name, &with_averages) {
                    Ok(column) => {
                        SettingError::about("is made of time averages, so the sweep needs {}", [BURN_IN])
                            .prefixed(format!("{} ", column.name))
                    }
                    Err(_) => error,
                }
            })
        };
        names.iter().map(named).collect()
    }

    /// The quantities of a series that these `names` stand for. With no names it is the first measure, or else the first
    /// species.
    pub(crate) fn chosen_of_series(names: &[String], schema: &Schema) -> Result<Vec<Quantity>, SettingError> {
        if names.is_empty() {
            return Ok(vec![if schema.measures.is_empty() {
                Quantity::Share(schema.species[0])
            } else {
                Quantity::Measure(0)
            }]);
        }
        let mut means = Self::of_series(schema);
        means.retain(|column| column.part == Part::Value && !column.quantity.is_count());
        names.iter().map(|name| Ok(Self::named(name, &means)?.quantity)).collect()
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

    /// Which of the `known` measures a column with this `name` is made of.
    pub(crate) fn measure_named(name: &str, known: &[Measure]) -> Option<Measure> {
        let of_statistics = Statistic::ALL.into_iter().flat_map(Statistic::endings);
        let endings = ["", "_mean", "_se", "_avg", "_drift"].into_iter().chain(of_statistics);
        let mut stems = endings.filter_map(|ending| name.strip_suffix(ending));
        stems.find_map(|stem| stem.parse().ok().filter(|measure| known.contains(measure)))
    }

    /// The columns of a series, after its turn and its runs.
    pub(crate) fn of_series(schema: &Schema) -> Vec<Self> {
        let columns = |quantity: Quantity| {
            MEAN.iter().map(move |&(ending, part)| Self {
                name: quantity.stem(schema) + ending,
                quantity,
                part,
            })
        };
        let means: Vec<Self> =
            Quantity::of_a_turn(schema).flat_map(columns).chain(Self::of_runs_with_values(schema)).collect();
        let surviving =
            [("surviving", Part::Value), ("surviving_low", Part::Low), ("surviving_high", Part::High)]
                .map(|(name, part)| Self { name: name.into(), quantity: Quantity::Surviving, part });
        let surviving = with_unique_names(surviving.into(), &means, schema);
        [means, surviving].concat()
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

/// `columns`, with names that no parameter has, and none of the `earlier` columns.
fn with_unique_names(mut columns: Vec<Column>, earlier: &[Column], schema: &Schema) -> Vec<Column> {
    let mut taken = schema.leading_columns();
    taken.extend(earlier.iter().map(|column| column.name.clone()));
    for column in &mut columns {
        add_column(&mut taken, &column.name, str::eq);
        column.name.clone_from(&taken[taken.len() - 1]);
    }
    columns
}
