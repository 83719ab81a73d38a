//! Curves or heat maps of a summary's columns, laid out once for a view and for a file.

use biotope_model::SettingError;

use super::canvas::{Canvas, WITH_INTERVALS};
use super::choice::{FigureRequest, unknown_fixation};
use super::curves::{self, Curves, LaidOut};
use super::heat_maps;
use super::layer::{CrossingMark, Layer};
use super::layout::{Layout, Maps};
use crate::error::Error;
use crate::figure::chart::Chart;
use crate::figure::description::{Body, Sheet};
use crate::figure::heat_maps::{Atlas, HeatMaps};
use crate::figure::stack::Stack;
use crate::figure::{Axis, ColourKey, Titles};
use crate::store::Destination;
use crate::sweep::statistics::column::{Column, Part};
use crate::sweep::statistics::quantity::{Quantity, Statistic};
use crate::text;

/// A caption names no more pairs of curves that lack one crossing than this.
const MOST_PAIRS_NAMED: usize = 2;

enum Kind {
    Curves(Chart),
    HeatMaps(HeatMaps),
}

/// One column of what a sweep has found, against the settings that vary, for a view.
pub struct Figure {
    pub(super) titles: Titles,
    layers: Vec<Layer>,
    crossings: Vec<CrossingMark>,
    kind: Kind,
    column: Column,
}

/// The titles of a figure of `columns`. It has `cautions` of its own, and intervals if it is `of_curves`.
fn heading(canvas: &Canvas, columns: &[&Column], of_curves: bool, cautions: Vec<String>) -> Titles {
    let title = match columns {
        [only] => canvas.titles(only).0,
        [others @ .., last] => {
            let others = Vec::from_iter(others.iter().map(|column| canvas.name(column))).join(", ");
            let title = format!("{others} and {}", canvas.name(last));
            // A model's own name keeps its letter case, as a symbol does.
            if matches!(columns[0].quantity, Quantity::Measure(_)) {
                title
            } else {
                text::capitalised(&title)
            }
        }
        [] => String::new(),
    };
    let has_intervals =
        of_curves && columns.iter().any(|column| column.part == Part::Value && !column.quantity.is_count());
    let remark = canvas.remark(
        columns.iter().map(|column| column.quantity),
        if has_intervals { WITH_INTERVALS } else { "" },
    );
    canvas.heading(
        title,
        &canvas.when(columns),
        &remark,
        [canvas.cautions(columns), cautions].concat().join("; "),
    )
}

/// Why a figure of `column` would be empty.
fn reason_for_blank(column: &Column) -> Result<String, SettingError> {
    let name = &column.name;
    match column.quantity {
        Quantity::Reached(_) | Quantity::Alone(_) => Err(unknown_fixation()),
        Quantity::MeanTime(_) => {
            Ok(format!("{name} needs the time of every run, and no point has that. Run more turns"))
        }
        _ => Ok(format!("{name} is blank at every point")),
    }
}

/// The figure for a file, or in words why it has nothing to show. The columns in each of `panels` share a vertical axis.
pub(super) fn of_columns(
    canvas: &Canvas,
    panels: &[Vec<Column>],
    layout: &Layout,
    figure_request: &FigureRequest,
) -> Result<Result<Sheet, String>, SettingError> {
    let columns: Vec<&Column> = panels.iter().flatten().collect();
    let is_blank =
        |column: &&&Column| canvas.tallies.iter().all(|tally| canvas.value(column, tally).is_none());
    if let Some(blank) = columns.iter().find(is_blank) {
        return reason_for_blank(blank).map(Err);
    }
    let along = match layout {
        Layout::Curves(along) => *along,
        Layout::HeatMaps(maps) => {
            let atlas =
                Atlas(columns.iter().map(|column| heat_maps::lay_out(canvas, column, maps).0).collect());
            return Ok(Ok(Sheet {
                titles: heading(canvas, &columns, false, Vec::new()),
                body: Body::HeatMaps(atlas),
            }));
        }
    };
    let (mut charts, mut cautions, mut odd_pairs) = (Vec::new(), Vec::new(), Vec::new());
    for panel in panels {
        let part = |column| Curves {
            canvas,
            column,
            along,
            sweep: 0,
            name: if panel.len() > 1 { canvas.name(column) } else { String::new() },
            marks_crossings: figure_request.marks_crossings
                || matches!(column.quantity, Quantity::Steady(Statistic::Binder, _)),
        };
        let laid_out = curves::lay_out(&Vec::from_iter(panel.iter().map(part)));
        charts.push(laid_out.chart);
        cautions.extend(laid_out.cautions);
        odd_pairs.extend(
            laid_out.crossings.into_iter().filter(|pair| pair.span.is_none()).map(|pair| pair.sentence),
        );
    }
    if odd_pairs.len() > MOST_PAIRS_NAMED {
        odd_pairs = vec![format!("{} pairs of curves cross never or more than once", odd_pairs.len())];
    }
    let titles = heading(canvas, &columns, true, [cautions, odd_pairs].concat());
    Ok(Ok(Sheet { titles, body: Body::Charts(Stack(charts)) }))
}

impl Figure {
    pub(super) fn of_heat_maps(canvas: &Canvas, column: &Column, maps: &Maps) -> Self {
        let (maps, layers) = heat_maps::lay_out(canvas, column, maps);
        let titles = heading(canvas, &[column], false, Vec::new());
        Self { titles, layers, crossings: Vec::new(), kind: Kind::HeatMaps(maps), column: column.clone() }
    }

    /// The first of `sweeps` gives the titles.
    pub(super) fn of_curves(sweeps: &[Curves]) -> Self {
        let Curves { canvas, column, .. } = sweeps[0];
        let LaidOut { chart, layers, crossings, cautions } = curves::lay_out(sweeps);
        let titles = heading(canvas, &[column], true, cautions);
        Self { titles, layers, crossings, kind: Kind::Curves(chart), column: column.clone() }
    }

    /// What stands above it.
    pub fn titles(&self) -> &Titles {
        &self.titles
    }

    /// Its curves, or its heat maps.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Where the first sweep's curves of each two successive sizes cross.
    pub fn crossings(&self) -> &[CrossingMark] {
        &self.crossings
    }

    /// The horizontal axis, and the vertical one.
    pub fn axes(&self) -> [&Axis; 2] {
        match &self.kind {
            Kind::Curves(chart) => [&chart.x, &chart.y],
            Kind::HeatMaps(maps) => [&maps.x, &maps.y],
        }
    }

    /// The scale of its colours, if it is of heat maps.
    pub fn key(&self) -> Option<&ColourKey> {
        match &self.kind {
            Kind::Curves(_) => None,
            Kind::HeatMaps(maps) => Some(&maps.key),
        }
    }

    /// Whether its values are probabilities.
    pub fn is_of_probabilities(&self) -> bool {
        self.column.is_probability()
    }

    /// Writes it as PNG or SVG, by the file's name. It must have a value at some point.
    pub fn save(&self, destination: &Destination) -> Result<(), Error> {
        if self.layers.iter().flat_map(|layer| &layer.spots).all(|spot| spot.value.is_none()) {
            return Err(Error::Refused(format!(
                "{destination} was not drawn: {}",
                reason_for_blank(&self.column)?
            )));
        }
        match &self.kind {
            Kind::Curves(chart) => self.titles.save(&Stack::from(chart.clone()), None, destination),
            Kind::HeatMaps(maps) => self.titles.save(&Atlas(vec![maps.clone()]), None, destination),
        }
    }
}
