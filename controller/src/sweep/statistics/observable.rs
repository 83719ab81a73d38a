//! The columns of a summary that a form offers to plot, and what a sweep needs to have each.

use biotope_model::SettingError;
use biotope_model::lattice::{Measure, Model, Until};

use super::column::{Column, Part, USUAL_COLUMN};
use super::quantity::{Quantity, Statistic};
use crate::arguments::Values;
use crate::figure;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::schema::Schema;
use crate::worlds::lattice::fields::UNTIL;
use crate::worlds::lattice::measures::MEASURE;

/// Something that a sweep finds at each point, with an interval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observable {
    /// Its column in a summary.
    pub column: String,
    /// Its name in a list.
    pub label: String,
    /// The title of its figure.
    pub title: String,
    /// A sentence on the points that have no value. It is empty if all have one.
    pub when_blank: &'static str,
    /// If it is a share or a measure: its time average, its susceptibility and its Binder cumulant.
    pub of_steady_state: Vec<Self>,
    measure: Option<Measure>,
    /// The five arguments' rows tell the time of fixation only if their runs stop at it.
    is_time_of_fixation: bool,
}

impl Observable {
    /// Those that suit `model`: its events, their times, its shares, and its patterns. The first is the
    /// probability of an extinction.
    pub fn of_model(model: &Model) -> Vec<Self> {
        let mut schema = Schema::of_model(model);
        let is_free = |measure: &Measure| !schema.states.contains(&measure.to_string());
        schema.measures =
            model.measures().into_iter().chain(Measure::ALL.iter().copied()).filter(is_free).collect();
        schema.has_averages = true;
        let columns = Column::of_points(&schema);
        let describe = |quantity: Quantity| {
            let column =
                columns.iter().find(|column| column.quantity == quantity && column.part == Part::Value)?;
            Some(Self {
                column: column.name.clone(),
                label: label(quantity, &schema),
                title: quantity.titles(&schema).0,
                when_blank: when_blank(quantity, &schema),
                of_steady_state: Vec::new(),
                measure: if let Quantity::Measure(place) = quantity.at_one_turn(&schema) {
                    Some(schema.measures[place])
                } else {
                    None
                },
                is_time_of_fixation: matches!(
                    quantity,
                    Quantity::MeanTime(Until::Fixation) | Quantity::Quartile(Until::Fixation, _)
                ),
            })
        };
        let with_steady_state = |quantity: Quantity| {
            let index = Quantity::of_a_turn(&schema).position(|other| other == quantity);
            let statistics = [Statistic::Mean, Statistic::Susceptibility, Statistic::Binder].into_iter();
            let of_steady_state =
                statistics.filter_map(|statistic| describe(Quantity::Steady(statistic, index?))).collect();
            Some(Self { of_steady_state, ..describe(quantity)? })
        };
        offered(&schema).into_iter().filter_map(with_steady_state).collect()
    }

    /// Whether it is one of its model's own measures.
    pub fn is_models_own(&self) -> bool {
        matches!(self.measure, Some(Measure::Own(_)))
    }

    /// What a sweep of a model file must be asked for, to have it and to plot it.
    pub fn values_for_model(&self) -> Values {
        let mut values = Values::default();
        if let Some(measure) = self.measure {
            values.push(MEASURE, measure);
        }
        if self.column != USUAL_COLUMN {
            values.push(figure::fields::Y, &self.column);
        }
        values
    }

    /// What a sweep of the five arguments must be asked for, to have it and to plot it.
    pub fn values_for_five_arguments(&self) -> Values {
        let mut values = self.values_for_model();
        if self.is_time_of_fixation {
            values.push(UNTIL, Until::Fixation);
        }
        values
    }

    /// Whether the runs of `plan` tell it.
    pub fn is_told_by(&self, plan: &Plan) -> bool {
        self.column_in(plan).is_ok()
    }

    pub(crate) fn column_in(&self, plan: &Plan) -> Result<Column, SettingError> {
        let lacks_time = self.is_time_of_fixation
            && !plan.schema.tells_fixation()
            && plan.request.until != Some(Until::Fixation);
        let column = Column::of_points(&plan.schema).into_iter().find(|column| column.name == self.column);
        column
            .filter(|_| !lacks_time)
            .ok_or_else(|| SettingError::new(format!("this sweep's runs do not tell {}", self.column)))
    }
}

/// With one species, fixation is its extinction and nobody wins.
fn offered(schema: &Schema) -> Vec<Quantity> {
    let rivals = if schema.species.len() > 1 { schema.species.len() } else { 0 };
    let events = if rivals > 0 { &[Until::Extinction, Until::Fixation][..] } else { &[Until::Extinction] };
    let mut quantities: Vec<Quantity> = events.iter().copied().map(Quantity::Reached).collect();
    for &event in events {
        quantities.extend([Quantity::Quartile(event, 2), Quantity::MeanTime(event)]);
    }
    quantities.extend((0..schema.measures.len()).map(Quantity::Measure));
    quantities.extend((0..schema.states.len()).map(Quantity::Share));
    quantities.extend((0..rivals).map(Quantity::Survives));
    quantities.extend((0..rivals).map(Quantity::Alone));
    quantities
}

fn label(quantity: Quantity, schema: &Schema) -> String {
    match quantity {
        Quantity::Measure(place) if let Measure::Own(name) = schema.measures[place] => {
            format!("the model's {name}")
        }
        _ => quantity.label(schema),
    }
}

fn when_blank(quantity: Quantity, schema: &Schema) -> &'static str {
    match quantity {
        Quantity::Quartile(..) => "A point has one only if half of its runs get there within the turns.",
        Quantity::Steady(Statistic::Binder, _) => "A point at which it is always 0 has none.",
        Quantity::MeanTime(_) => "A point has one only if all its runs get there within the turns.",
        Quantity::Measure(place) if matches!(schema.measures[place], Measure::Own(_)) => "",
        Quantity::Measure(place) if schema.measures[place].may_be_blank() => {
            "A world that one state fills has none."
        }
        _ => "",
    }
}
