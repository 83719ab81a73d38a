//! Two parameters against each other, with the quantity as colour.

use biotope_model::Size;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::canvas::Canvas;
use super::layer::{Layer, Spot};
use super::layout::{Along, Maps, assignment, distinct, grid};
use crate::figure::chart::Mark;
use crate::figure::file::{Drawing, Drawn, INK, Inset, Zoom};
use crate::figure::{Axis, Titles};
use crate::picture::Rgb;
use crate::sweep::statistics::quantity::Column;

const MAP_EXTENT: Size = Size { width: 460, height: 420 };
const KEY_WIDTH: u32 = 120;
/// The steps of colour in the key.
const SHADES: u32 = 100;
const LABELS_BELOW: u32 = 52;
const TITLE_ABOVE: u32 = 34;

/// The scale of a heat map's colours.
#[derive(Clone, Debug)]
pub struct ColourKey {
    /// It runs from 0 to the highest value.
    pub axis: Axis,
}

impl ColourKey {
    /// The colour that stands for `value`.
    pub fn colour(&self, value: f64) -> Rgb {
        let RGBColor(red, green, blue) = self.shade(value);
        Rgb([red, green, blue])
    }

    fn shade(&self, value: f64) -> RGBColor {
        let range = &self.axis.range;
        ViridisRGB::get_color((value - range.start) / (range.end - range.start))
    }
}

/// What all the maps of a figure share.
pub(super) struct Frame {
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) key: ColourKey,
}

/// Each layer is one map.
pub(super) fn lay_out(canvas: &Canvas, column: &Column, maps: &Maps) -> (Titles, Frame, Vec<Layer>) {
    let schema = canvas.schema();
    let sides = [maps.across, maps.up].map(Along::Parameter);
    let [across, up] = sides.map(|side| distinct(canvas.places.iter().map(|place| side.value(place))));
    let index = |values: &[f64], value: f64| values.partition_point(|&other| other < value) as f64;
    let mut layers = Vec::new();
    for panel in &maps.panels {
        let mut spots = Vec::new();
        for tally in canvas.tallies.iter().filter(|tally| maps.panel_of(&tally.label.place) == *panel) {
            let mut spot = Spot::new(tally, &sides, schema, canvas.value(column, tally));
            spot.mark =
                Some(Mark::exactly(index(&across, spot.coordinates[0]), index(&up, spot.coordinates[1])));
            spots.push(spot);
        }
        let others = maps.others.iter().zip(&panel.1);
        let others: String = others
            .map(|(&parameter, &value)| format!(", {}", assignment(parameter, value, schema)))
            .collect();
        // The subtitle has the settings of a lone map.
        let size = panel.0.map_or(String::new(), |size| size.to_string());
        let name = format!("{size}{others}").trim_start_matches(", ").to_owned();
        layers.push(Layer { name, sweep: 0, spots });
    }

    let values = layers.iter().flat_map(|layer| &layer.spots).filter_map(|spot| spot.value);
    // A model's own measure may be negative.
    let (bottom, highest) =
        values.fold((0.0, 0.0), |(low, high), it| (it.estimate.min(low), it.estimate.max(high)));
    let top = if column.is_probability() || highest == bottom { 1.0 } else { highest };
    let (title, unit) = canvas.titles(column);
    let axis = |side: Along, values: &[f64]| Axis::of_cells(values).titled(side.axis(values, schema).title);
    let frame = Frame {
        x: axis(sides[0], &across),
        y: axis(sides[1], &up),
        key: ColourKey { axis: Axis::linear(&[bottom, top]).cut_to(bottom..top).titled(unit) },
    };
    (canvas.heading(title, canvas.when(column), "", canvas.caution(column)), frame, layers)
}

/// A point with no value stays white.
pub(super) struct HeatMaps<'a> {
    pub(super) frame: &'a Frame,
    pub(super) maps: &'a [Layer],
}

impl Drawing for HeatMaps<'_> {
    fn extent(&self) -> Size {
        let (rows, columns) = grid(self.maps.len());
        Size {
            width: MAP_EXTENT.width * columns as u32 + KEY_WIDTH + 60,
            height: MAP_EXTENT.height * rows as u32 + 90,
        }
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>> {
        let (rows, columns) = grid(self.maps.len());
        let (panels, key) = area.split_horizontally(area.dim_in_pixel().0 - zoom.of(KEY_WIDTH));
        for (area, map) in panels.split_evenly((rows, columns)).iter().zip(self.maps) {
            draw_map(area, self.frame, map, zoom)?;
        }
        draw_key(&key.split_evenly((rows, 1))[0], &self.frame.key, zoom).map(|()| None)
    }
}

fn draw_map<B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    frame: &Frame,
    map: &Layer,
    zoom: Zoom,
) -> Drawn<B> {
    let (title, area) = area.split_vertically(zoom.of(TITLE_ABOVE));
    if !map.name.is_empty() {
        title.margin(zoom.of(6), 0, zoom.of(64), 0).titled(&map.name, zoom.font(19))?;
    }
    let mut chart = ChartBuilder::on(&area)
        .margin_right(zoom.of(28))
        .x_label_area_size(zoom.of(LABELS_BELOW))
        .y_label_area_size(zoom.of(76))
        .build_cartesian_2d(frame.x.clone(), frame.y.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.disable_mesh().x_desc(&frame.x.title).y_desc(&frame.y.title);
    mesh.label_style(zoom.font(16)).axis_desc_style(zoom.font(19)).set_all_tick_mark_size(zoom.of(4));
    mesh.axis_style(INK.stroke_width(zoom.of(1))).draw()?;
    let cell = |spot: &Spot| {
        let Mark { x, y, .. } = spot.mark?;
        let shade = frame.key.shade(spot.value?.estimate);
        Some(Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], shade.filled()))
    };
    chart.draw_series(map.spots.iter().filter_map(cell)).map(drop)
}

fn draw_key<B: DrawingBackend>(area: &DrawingArea<B, Shift>, key: &ColourKey, zoom: Zoom) -> Drawn<B> {
    let mut chart = ChartBuilder::on(area)
        .margin_top(zoom.of(TITLE_ABOVE))
        .margin_bottom(zoom.of(LABELS_BELOW))
        .margin_right(zoom.of(12))
        .y_label_area_size(zoom.of(82))
        .build_cartesian_2d(Axis::of_cells(&[0.0]), key.axis.clone())?;
    let mut mesh = chart.configure_mesh();
    mesh.y_desc(&key.axis.title).axis_desc_style(zoom.font(19));
    mesh.disable_mesh().label_style(zoom.font(16)).set_all_tick_mark_size(zoom.of(4));
    mesh.axis_style(INK.stroke_width(zoom.of(1))).draw()?;
    let range = &key.axis.range;
    let value = |step: u32| range.start + (range.end - range.start) * (f64::from(step) / f64::from(SHADES));
    let band = |step: u32| {
        Rectangle::new([(-0.5, value(step)), (0.5, value(step + 1))], key.shade(value(step)).filled())
    };
    chart.draw_series((0..SHADES).map(band)).map(drop)
}
