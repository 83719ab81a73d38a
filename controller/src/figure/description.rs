//! A figure that has been laid out, as a file or as JSON for another library to draw. That JSON is for the Python
//! package of the same version, and is no stored format.

use biotope_model::Size;
use plotters::style::RGBColor;
use serde_json::{Value, json};

use super::axis::Axis;
use super::chart::{Chart, Guide, Mark, Style};
use super::file::Titles;
use super::heat_maps::{Atlas, HeatMap, HeatMaps};
use super::options::PlotOptions;
use super::pen::{Marker, Pen};
use super::stack::Stack;
use super::ternary::Ternary;
use crate::error::Error;
use crate::store::Destination;

/// What stands below a figure's titles.
pub(crate) enum Body {
    Charts(Stack),
    HeatMaps(Atlas),
    Ternary(Ternary),
}

/// A whole figure.
pub(crate) struct Sheet {
    pub(crate) titles: Titles,
    pub(crate) body: Body,
}

impl Sheet {
    /// The figure with the title and the labels that `options` give it.
    pub(crate) fn reworded(mut self, options: &PlotOptions) -> Self {
        match &mut self.body {
            Body::Charts(stack) => self.titles.reword(stack, options),
            Body::HeatMaps(atlas) => self.titles.reword(atlas, options),
            Body::Ternary(ternary) => self.titles.reword(ternary, options),
        }
        self
    }

    /// Writes it as PNG or SVG. Without a `size` in pixels, it has that which suits it.
    pub(crate) fn save(&self, size: Option<Size>, destination: &Destination) -> Result<(), Error> {
        match &self.body {
            Body::Charts(stack) => self.titles.save(stack, size, destination),
            Body::HeatMaps(atlas) => self.titles.save(atlas, size, destination),
            Body::Ternary(ternary) => self.titles.save(ternary, size, destination),
        }
    }

    /// Its titles, and a list of its panels. All numbers are values, and none is a position on a logarithmic axis.
    pub(crate) fn json(&self) -> Value {
        let panels: Vec<Value> = match &self.body {
            Body::Charts(stack) => stack.0.iter().map(of_chart).collect(),
            Body::HeatMaps(atlas) => atlas
                .0
                .iter()
                .flat_map(|maps| maps.maps.iter().map(move |map| of_heat_map(maps, map)))
                .collect(),
            Body::Ternary(ternary) => vec![of_ternary(ternary)],
        };
        let Titles { title, subtitle, caution } = &self.titles;
        json!({ "title": title, "caption": subtitle, "caution": caution, "panels": panels })
    }
}

fn of_axis(axis: &Axis) -> Value {
    let limits = [axis.range.start, axis.range.end].map(|position| axis.value_at(position));
    json!({ "label": axis.title, "is_logarithmic": axis.is_logarithmic, "limits": limits })
}

/// Its marker has matplotlib's name.
fn of_pen(pen: Pen) -> Value {
    let RGBColor(red, green, blue) = pen.colour;
    let marker = pen.marker.map(|marker| match marker {
        Marker::Circle => "o",
        Marker::Square => "s",
        Marker::Triangle => "^",
        Marker::Diamond => "D",
        Marker::TriangleDown => "v",
    });
    let colour = format!("#{red:02x}{green:02x}{blue:02x}");
    json!({ "colour": colour, "thickness": pen.thickness, "dash": pen.dash, "marker": marker, "is_open": pen.is_open })
}

fn of_chart(chart: &Chart) -> Value {
    let mut lines = Vec::new();
    for (index, line) in chart.lines.iter().enumerate() {
        let shown = chart.positions(line);
        let end = |of: fn(&Mark) -> f64| Vec::from_iter(shown.iter().map(|mark| chart.y.value_at(of(mark))));
        lines.push(json!({
            "name": line.name,
            "pen": of_pen(chart.pen(index)),
            "x": Vec::from_iter(line.marks.iter().map(|mark| mark.x)),
            "y": Vec::from_iter(line.marks.iter().map(|mark| mark.y)),
            "low": end(|mark| mark.low),
            "high": end(|mark| mark.high),
        }));
    }
    let of_guide = |guide: &Guide| {
        let (points, crossing) = match *guide {
            Guide::Crossing { at: (x, y), span, .. } => {
                let (low, high) = span.unwrap_or((x, x));
                ([low, high].map(|end| (chart.x.value_at(chart.x.within(end)), y)).into(), Some((x, y)))
            }
            Guide::Fit { ref points, .. } => (points.clone(), None),
        };
        json!({ "name": guide.name(), "pen": of_pen(guide.pen()), "points": points, "crossing": crossing })
    };
    json!({
        "kind": "chart",
        "x": of_axis(&chart.x),
        "y": of_axis(&chart.y),
        "has_bands": chart.style == Style::Band,
        "lines": lines,
        "guides": Vec::from_iter(chart.guides.iter().map(of_guide)),
    })
}

fn of_heat_map(maps: &HeatMaps, map: &HeatMap) -> Value {
    let [across, up] = &maps.values;
    let axis = |values: &[f64], label: &str| of_axis(&Axis::fitting(values).titled(label));
    json!({
        "kind": "heat map",
        "name": map.name,
        "x": axis(across, &maps.x.title),
        "y": axis(up, &maps.y.title),
        "key": of_axis(&maps.key.axis),
        "across": across,
        "up": up,
        "cells": map.cells,
    })
}

fn of_ternary(ternary: &Ternary) -> Value {
    let paths = ternary.paths.iter().zip(ternary.pens());
    let paths =
        paths.map(|(path, pen)| json!({ "name": path.name, "pen": of_pen(pen), "amounts": path.amounts }));
    json!({ "kind": "ternary", "corners": ternary.corners, "paths": Vec::from_iter(paths) })
}
