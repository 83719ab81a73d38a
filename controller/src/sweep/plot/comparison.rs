//! The figure of a sweep that may still be running, with other sweeps' curves beside its own.

use biotope_model::SettingError;
use biotope_model::lattice::Setup;

use super::canvas::Canvas;
use super::curves::Curves;
use super::figure::Figure;
use super::layout::Layout;
use crate::figure::chart::MOST_LINES;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::request::Rates;
use crate::sweep::plan::varied::{Varied, varies_in_size};
use crate::sweep::statistics::column::Column;
use crate::sweep::statistics::observable::Observable;
use crate::sweep::statistics::summary::Summary;
use crate::text;
use crate::worlds::lattice::caption;

/// A legend has room for so many of the settings in which sweeps differ.
const MOST_DIFFERENCES: usize = 3;

/// A sweep, and what it has found so far.
#[derive(Clone, Copy)]
pub struct Results<'a> {
    name: &'a str,
    plan: &'a Plan,
    summary: &'a Summary,
}

impl<'a> Results<'a> {
    /// `summary` must be of `plan`. A legend calls it `name`, if it has other sweeps too.
    pub fn new(name: &'a str, plan: &'a Plan, summary: &'a Summary) -> Self {
        Self { name, plan, summary }
    }

    /// Its axes hold all the plan's points, so they stay still while the results come in.
    fn prepare(self, observable: &Observable) -> Result<(Canvas<'a>, Column, Layout), SettingError> {
        let mut canvas = Canvas::new(self.summary, None);
        canvas.places = self.plan.places();
        // As a summary has them, which gives each size the colour that it has in a command's figure.
        canvas.places.sort_by_key(|place| place.size);
        let layout = Layout::of(&canvas.places, canvas.schema(), None)?;
        layout.check(&canvas.places, canvas.schema(), 1)?;
        Ok((canvas, observable.column_in(self.plan)?, layout))
    }

    fn model_name(self) -> String {
        let request = self.plan.request();
        match &request.rates {
            Rates::Model(model, _) => {
                model.built_in_name().or(request.model_name.as_deref()).unwrap_or("own model").into()
            }
            Rates::Exponents(_) | Rates::Mobilities(_) => {
                format!("{} species", request.rules.community.species().len())
            }
        }
    }

    /// The `name` of one of its parts. If `all` have different parts of that name, a letter tells them apart.
    fn lettered<Part: PartialEq>(
        self,
        all: &[Self],
        name: impl Fn(Self) -> String,
        part: impl Fn(Setup) -> Part,
    ) -> String {
        let own_name = name(self);
        let mut namesakes = Vec::new();
        for other in all.iter().rev().filter(|&&other| name(other) == own_name) {
            let other = part(other.plan.request().setup());
            if !namesakes.contains(&other) {
                namesakes.push(other);
            }
        }
        let own = part(self.plan.request().setup());
        match ('A'..).zip(&namesakes).find(|(_, other)| **other == own) {
            Some((letter, _)) if namesakes.len() > 1 => format!("{own_name} {letter}"),
            Some(_) | None => own_name,
        }
    }

    /// Each setting that all its points share, in words. It is one of `all` the sweeps of a figure.
    fn settings(self, curves: &Curves, all: &[Self]) -> Vec<String> {
        let request = self.plan.request();
        let places = &curves.canvas.places;
        let mut words = vec![self.lettered(all, Self::model_name, |setup| setup.model)];
        if !varies_in_size(places) {
            words.push(places[0].size.to_string());
        }
        words.extend(curves.canvas.fixed_parameters());
        words.push(match (request.turns, &request.turns_formula) {
            (Some(turns), _) => text::counted(turns.0, "turn"),
            (None, formula) => format!("{} turns", formula.as_deref().unwrap_or("N")),
        });
        words.extend(request.burn_in.as_ref().map(|burn_in| format!("burn-in {burn_in}")));
        words.extend(request.survivors.then(|| "survivors only".into()));
        words.push(text::counted(request.runs, "run"));
        words.push(request.rules.neighbourhood.to_string());
        words.push(request.rules.edge.to_string());
        words.push(self.lettered(all, |it| caption::start(&it.plan.request().setup()), |setup| setup.start));
        words.extend(request.until.map(|until| format!("until {until}")));
        words.push(format!("seed {}", self.plan.seed()));
        words
    }
}

impl Figure {
    /// `observable` in `sweep`, whose layers have the number 0. Curves of `others` are added, numbered
    /// from 1, if they have the same two axes and there is room for them. A heat map stands alone.
    pub fn new(observable: &Observable, sweep: Results, others: &[Results]) -> Result<Self, SettingError> {
        let (canvas, column, layout) = sweep.prepare(observable)?;
        let along = match layout {
            Layout::Curves(along) => along,
            Layout::HeatMaps(maps) => return Ok(Self::of_heat_maps(&canvas, &column, &maps)),
        };
        let prepared: Vec<(usize, Canvas, Column, Varied)> = (1..)
            .zip(others)
            .filter_map(|(number, other)| match other.prepare(observable) {
                Ok((canvas, column, Layout::Curves(along))) => Some((number, canvas, column, along)),
                _ => None,
            })
            .collect();

        let mut shown = vec![Curves {
            canvas: &canvas,
            column: &column,
            along,
            sweep: 0,
            name: String::new(),
            marks_crossings: true,
        }];
        let mut results = vec![sweep];
        let mut lines = shown[0].grouped().len();
        for &(number, ref canvas, ref column, along) in &prepared {
            let curves =
                Curves { canvas, column, along, sweep: number, name: String::new(), marks_crossings: false };
            let more = curves.grouped().len();
            if curves.axis_title() == shown[0].axis_title() && lines + more <= MOST_LINES {
                lines += more;
                shown.push(curves);
                results.push(others[number - 1]);
            }
        }
        if shown.len() == 1 {
            return Ok(Self::of_curves(&shown));
        }
        name_differences(&mut shown, &results);
        let mut figure = Self::of_curves(&shown);
        // Those settings need not be the others' too.
        figure.titles.subtitle.insert_str(0, &format!("{}: ", sweep.name));
        Ok(figure)
    }
}

/// Calls each sweep by its name, and by the first of its settings that some other lacks.
fn name_differences(shown: &mut [Curves], results: &[Results]) {
    let settings: Vec<Vec<String>> =
        results.iter().zip(&*shown).map(|(own, curves)| own.settings(curves, results)).collect();
    for ((curves, results), own) in shown.iter_mut().zip(results).zip(&settings) {
        let differences = own.iter().filter(|setting| !settings.iter().all(|other| other.contains(setting)));
        let mut words = vec![results.name];
        words.extend(differences.take(MOST_DIFFERENCES).map(String::as_str));
        curves.name = words.join(", ");
    }
}
