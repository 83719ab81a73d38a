//! Which figure a sweep is asked for. It is known before the sweep runs.

use biotope_model::lattice::{Measure, Until};
use biotope_model::{SettingError, parse_choice};

use super::layout::{Layout, check_lines};
use crate::figure::fields::{KIND, X};
use crate::figure::{PlotKind, PlotOptions, stack, ternary};
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::Schema;
use crate::sweep::statistics::column::Column;
use crate::sweep::statistics::quantity::{Quantity, Statistic};
use crate::sweep::statistics::size_pairs::CurvesBySize;
use crate::sweep::statistics::slope::FitRange;
use crate::worlds::lattice::functions::Function;
use crate::worlds::lattice::measures::{self, MEASURE};

/// All that a user has said of a sweep's figure.
#[derive(Default)]
pub(crate) struct FigureRequest {
    pub(crate) options: PlotOptions,
    pub(crate) marks_crossings: bool,
    pub(crate) slope: Option<FitRange>,
}

pub(crate) enum Choice {
    /// Against one or two of the settings that vary. Those in one list share a vertical axis.
    Columns(Vec<Vec<Column>>, Layout),
    // The others have a line for each point.
    Function(Function),
    /// Those in one list share a vertical axis.
    Series(Vec<Vec<Quantity>>),
    /// Of these states.
    Ternary([usize; 3]),
    Times(Until),
    /// Of the species at these places in the model's list.
    Patches(Vec<usize>),
}

impl Choice {
    pub(crate) fn of(
        figure_request: &FigureRequest,
        places: &[&Place],
        schema: &Schema,
    ) -> Result<Self, SettingError> {
        let options = &figure_request.options;
        let mut lines_a_point = 1;
        let choice = match (options.kind.unwrap_or(PlotKind::Curve), Function::plotted_by(options)) {
            (_, Some(function)) => options.only_y(function.name()).map(|_| Self::Function(function))?,
            (PlotKind::Curve, _) => return Self::of_columns(figure_request, places, schema),
            (PlotKind::Series, _) => {
                check_measured(options, schema)?;
                let shows_all_species =
                    options.y.is_empty() && schema.measures.is_empty() && places.len() == 1;
                let quantities = match shows_all_species {
                    true => schema.species.iter().copied().map(Quantity::Share).collect(),
                    false => Column::chosen_of_series(&options.y, schema)?,
                };
                let panels = stack::by_axis(quantities, options, |&quantity| axis_key(quantity, schema));
                lines_a_point = longest(&panels);
                Self::Series(panels)
            }
            (PlotKind::Ternary, _) => {
                Self::Ternary(ternary::corner_states(&schema.species, schema.states.len())?)
            }
            (PlotKind::Times, _) => {
                let name = options
                    .only_y("times")?
                    .map_or("first_extinction", |name| name.trim_end_matches("_time"));
                match parse_choice("the time to plot", &["first_extinction", "fixation"], name)? {
                    "fixation" => Self::Times(Until::Fixation),
                    _ => Self::Times(Until::Extinction),
                }
            }
            (PlotKind::Patches, _) => {
                let species = options.chosen_species(&Vec::from_iter(schema.species_names()))?;
                lines_a_point = species.len();
                Self::Patches(species)
            }
            (PlotKind::SpaceTime, _) => {
                return Err(SettingError::about(
                    "{} space-time shows a single run: replay one of the sweep's",
                    [KIND],
                ));
            }
        };
        check_lines(lines_a_point * places.len())?;
        Ok(choice)
    }

    fn of_columns(
        figure_request: &FigureRequest,
        places: &[&Place],
        schema: &Schema,
    ) -> Result<Self, SettingError> {
        let options = &figure_request.options;
        check_measured(options, schema)?;
        let columns = Column::chosen_of_points(&options.y, schema)?;
        let layout = match figure_request.marks_crossings {
            true => Layout::Curves(CurvesBySize::of(places, schema, options.x.as_deref())?.along),
            false => Layout::of(places, schema, options.x.as_deref())?,
        };
        if matches!(layout, Layout::HeatMaps(_)) && options.log.is_some_and(|log| log.x || log.y) {
            let sentence = "a heat map has no logarithmic axes: name a setting with {} to get curves";
            return Err(SettingError::about(sentence, [X]));
        }
        let panels = stack::by_axis(columns, options, |column| axis_key(column.quantity, schema));
        layout.check(places, schema, longest(&panels))?;
        Ok(Self::Columns(panels, layout))
    }

    /// Whether it needs each run's fixation, and whether it needs the time of that too.
    pub(crate) fn needs_fixation(&self) -> (bool, bool) {
        let quantities: Vec<Quantity> = match self {
            Self::Times(event) => vec![Quantity::MeanTime(*event)],
            Self::Columns(panels, _) => panels.iter().flatten().map(|column| column.quantity).collect(),
            Self::Function(_) | Self::Series(_) | Self::Ternary(_) | Self::Patches(_) => Vec::new(),
        };
        let is_its_time = |it: &Quantity| {
            matches!(it, Quantity::MeanTime(Until::Fixation) | Quantity::Quartile(Until::Fixation, _))
        };
        let is_its_chance =
            |it: &Quantity| matches!(it, Quantity::Reached(Until::Fixation) | Quantity::Alone(_));
        let needs_time = quantities.iter().any(is_its_time);
        (needs_time || quantities.iter().any(is_its_chance), needs_time)
    }
}

fn longest<T>(lists: &[Vec<T>]) -> usize {
    lists.iter().map(Vec::len).max().unwrap_or(1)
}

/// What tells which quantities may share a vertical axis.
fn axis_key(quantity: Quantity, schema: &Schema) -> String {
    match (quantity, quantity.at_one_turn(schema)) {
        (Quantity::Measure(_) | Quantity::Steady(Statistic::Mean, _), Quantity::Measure(place)) => {
            measures::axis_key(schema.measures[place])
        }
        _ => quantity.titles(schema).1,
    }
}

/// Refuses to plot a built-in measure that the sweep lacks.
fn check_measured(options: &PlotOptions, schema: &Schema) -> Result<(), SettingError> {
    let mut named = options.y.iter().filter_map(|name| Column::measure_named(name, Measure::ALL));
    match named.find(|measure| !schema.measures.contains(measure)) {
        Some(measure) => {
            Err(SettingError::about(&format!("this sweep was run without {{}} {measure}"), [MEASURE]))
        }
        None => Ok(()),
    }
}

pub(crate) fn unknown_fixation() -> SettingError {
    SettingError::new("these runs do not tell p_fixation, its time or its winner: run them until fixation")
}
