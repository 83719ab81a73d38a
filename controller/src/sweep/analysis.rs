//! What is asked of a sweep's results beyond their means: a figure, crossings and slopes.

use biotope_model::SettingError;
use biotope_model::lattice::{Measure, Model};

use super::files::fit_tables::{self, Report};
use super::plan::checked::Plan;
use super::plan::place::Place;
use super::plan::schema::Schema;
use super::plot::{self, Choice, FigureRequest};
use super::statistics::column::Column;
use super::statistics::size_pairs::CurvesBySize;
use super::statistics::slope::FitRange;
use super::statistics::summary::Summary;
use crate::arguments::named::SLOPE;
use crate::error::Error;
use crate::figure::description::Sheet;
use crate::figure::{PlotKind, PlotOptions};

/// Which columns are looked at, and what is worked out from them. The default is the usual curve.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The figure. Its `y` and its `x` hold for the crossings and the slopes too.
    pub figure: PlotOptions,
    /// Whether a figure of curves marks where those of successive sizes cross. One of Binder cumulants always does.
    pub marks_crossings: bool,
    /// The turns between which a series gets a slope.
    pub slope: Option<FitRange>,
}

impl Analysis {
    /// What it asks a figure to show, of a sweep with this `schema`. A slope asks for a series, unless crossings ask for curves.
    pub(super) fn figure_request(&self, schema: &Schema) -> FigureRequest {
        let own_names = schema.states.iter().cloned().chain(schema.measures.iter().map(Measure::to_string));
        self.figure_request_among(own_names)
    }

    pub(super) fn figure_request_among(&self, own_names: impl IntoIterator<Item = String>) -> FigureRequest {
        let mut options = self.figure.clone().for_model(own_names);
        if self.slope.is_some() && !self.marks_crossings {
            options.kind.get_or_insert(PlotKind::Series);
        }
        FigureRequest { options, marks_crossings: self.marks_crossings, slope: self.slope }
    }

    /// The measures whose columns it names, of those that are built in or are the own of `model`.
    pub(super) fn measures(&self, model: &Model) -> Vec<Measure> {
        let known = [Measure::ALL, &model.measures()].concat();
        self.figure.y.iter().filter_map(|name| Column::measure_named(name, &known)).collect()
    }

    fn crossing_curves(
        &self,
        places: &[&Place],
        schema: &Schema,
    ) -> Result<(CurvesBySize, Vec<Column>), SettingError> {
        let columns = Column::chosen_of_points(&self.figure.y, schema)?;
        columns.iter().try_for_each(CurvesBySize::check)?;
        Ok((CurvesBySize::of(places, schema, self.figure.x.as_deref())?, columns))
    }

    /// Finds out before a sweep whatever would keep it from having crossings.
    pub(super) fn check_crossings(&self, plan: &Plan) -> Result<(), SettingError> {
        self.crossing_curves(&plan.places(), &plan.schema).map(drop)
    }

    /// Finds out before a sweep whatever would keep all its points from having slopes.
    pub(super) fn check_slopes(&self, plan: &Plan) -> Result<(), SettingError> {
        let Some(range) = self.slope else { return Ok(()) };
        Column::chosen_of_series(&self.figure.y, &plan.schema)?;
        let has_two =
            |picks: crate::PickedTurns| picks.iter().filter(|&turn| range.contains(turn)).nth(1).is_some();
        if plan.points.iter().any(|point| has_two(point.picks(&plan.request))) {
            return Ok(());
        }
        Err(SettingError::about(
            &format!("{{}} needs two picked turns {range}, and no point has those"),
            [SLOPE],
        ))
    }

    /// Where the curves of each two successive sizes cross.
    pub fn crossings(&self, summary: &Summary) -> Result<Report, SettingError> {
        let places = Vec::from_iter(summary.tallies().into_iter().map(|tally| &tally.label.place));
        let (curves, columns) = self.crossing_curves(&places, &summary.schema)?;
        Ok(fit_tables::crossings(summary, &curves, &columns))
    }

    /// Each point's exponents against the turn.
    pub fn slopes(&self, summary: &Summary) -> Result<Report, SettingError> {
        let range = self.slope.ok_or_else(|| SettingError::about("slopes need {}", [SLOPE]))?;
        summary.check_series()?;
        Ok(fit_tables::slopes(summary, &Column::chosen_of_series(&self.figure.y, &summary.schema)?, range))
    }

    /// Finds out before a sweep which figure it will have, or whatever would keep it from having one.
    pub(super) fn choice(&self, plan: &Plan) -> Result<Choice, SettingError> {
        Choice::of(&self.figure_request(&plan.schema), &plan.places(), &plan.schema)
    }

    /// The figure, or in words why it has nothing to show.
    pub(super) fn sheet(&self, summary: &Summary) -> Result<Result<Sheet, String>, SettingError> {
        plot::lay_out(summary, &self.figure_request(&summary.schema))
    }

    /// The figure as JSON, for the Python package to draw.
    pub fn describe(&self, summary: &Summary) -> Result<String, Error> {
        let sheet = self
            .sheet(summary)?
            .map_err(|reason| Error::Refused(format!("there is nothing to draw: {reason}")))?;
        Ok(sheet.json().to_string())
    }
}
