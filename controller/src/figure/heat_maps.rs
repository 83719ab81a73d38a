//! Draws heat maps: two parameters against each other, with a quantity as colour.

use biotope_model::Size;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::axis::Axis;
use super::file::{Drawing, Drawn, INK, Inset, Zoom};
use crate::picture::Rgb;

const MAP_EXTENT: Size = Size { width: 500, height: 440 };
const BAR_WIDTH: u32 = 20;
/// The steps of colour in the key.
const SHADES: u32 = 100;
const LABELS_LEFT: u32 = 76;
const LABELS_BELOW: u32 = 52;
const TITLE_ABOVE: u32 = 30;

/// The scale of a heat map's colours.
#[derive(Clone, Debug)]
pub struct ColourKey {
    /// It runs from the value of the darkest colour to that of the lightest.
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

/// One map. A point with no value has no cell, and stays white.
#[derive(Clone)]
pub(crate) struct HeatMap {
    /// What tells it from the others. It may be empty.
    pub(crate) name: String,
    /// The column and the row of each cell, with its value.
    pub(crate) cells: Vec<([usize; 2], f64)>,
}

/// The maps of one quantity, which share their axes and their colours.
#[derive(Clone)]
pub(crate) struct HeatMaps {
    /// The two axes, whose positions are the numbers of the columns and of the rows.
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    /// The parameters' values in those columns, and in those rows.
    pub(crate) values: [Vec<f64>; 2],
    pub(crate) key: ColourKey,
    pub(crate) maps: Vec<HeatMap>,
}

/// The rows and the columns that hold so many `parts`.
fn grid(parts: usize) -> (usize, usize) {
    let columns = if parts <= 3 { parts } else { (parts - 1).isqrt() + 1 };
    (parts.div_ceil(columns), columns)
}

impl HeatMaps {
    /// The room at the right for the key's bar, its numbers and its label.
    fn key_width(&self) -> u32 {
        BAR_WIDTH + 40 + 8 * self.key.axis.ticks.iter().map(|tick| tick.label.len() as u32).max().unwrap_or(0)
    }

    fn extent(&self) -> Size {
        let (rows, columns) = grid(self.maps.len());
        Size {
            width: MAP_EXTENT.width * columns as u32 + self.key_width(),
            height: MAP_EXTENT.height * rows as u32,
        }
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B> {
        let (rows, columns) = grid(self.maps.len());
        let top = zoom.of(if self.maps.iter().any(|map| !map.name.is_empty()) { TITLE_ABOVE } else { 12 });
        let (panels, key) =
            area.split_horizontally(area.dim_in_pixel().0.saturating_sub(zoom.of(self.key_width())));
        for (area, map) in panels.split_evenly((rows, columns)).iter().zip(&self.maps) {
            let (title, area) = area.split_vertically(top);
            if !map.name.is_empty() {
                title.margin(zoom.of(4), 0, zoom.of(64), 0).titled(&map.name, zoom.font(19))?;
            }
            self.draw_map(map, &area, zoom)?;
        }
        self.draw_key(&key.split_evenly((rows, 1))[0].split_vertically(top).1, zoom)
    }

    fn draw_map<B: DrawingBackend>(
        &self,
        map: &HeatMap,
        area: &DrawingArea<B, Shift>,
        zoom: Zoom,
    ) -> Drawn<B> {
        let (width, height) = area.dim_in_pixel();
        let length = |pixels: u32, labels: u32| f64::from(pixels) / zoom.factor() - f64::from(labels);
        let mut chart = ChartBuilder::on(area)
            .margin_right(zoom.of(16))
            .x_label_area_size(zoom.of(LABELS_BELOW))
            .y_label_area_size(zoom.of(LABELS_LEFT))
            .build_cartesian_2d(
                self.x.fitted_across(length(width, LABELS_LEFT)),
                self.y.fitted_up(length(height, LABELS_BELOW)),
            )?;
        let cell = |&(place, value): &([usize; 2], f64)| {
            let [x, y] = place.map(|index| index as f64);
            Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], self.key.shade(value).filled())
        };
        chart.draw_series(map.cells.iter().map(cell))?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh().x_desc(&self.x.title).y_desc(&self.y.title);
        mesh.label_style(zoom.font(16)).axis_desc_style(zoom.font(19)).set_all_tick_mark_size(zoom.of(4));
        mesh.axis_style(INK.stroke_width(zoom.of(1))).draw()
    }

    /// The bar stands beside the maps, with its numbers and then its label on its other side.
    fn draw_key<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B> {
        let key = &self.key;
        let length = f64::from(area.dim_in_pixel().1) / zoom.factor() - f64::from(LABELS_BELOW);
        let mut chart = ChartBuilder::on(area)
            .margin_bottom(zoom.of(LABELS_BELOW))
            .right_y_label_area_size(zoom.of(self.key_width() - BAR_WIDTH))
            .build_cartesian_2d(Axis::of_cells(&[0.0]), key.axis.fitted_up(length))?;
        let range = &key.axis.range;
        let value =
            |step: u32| range.start + (range.end - range.start) * (f64::from(step) / f64::from(SHADES));
        // Each band reaches to the top, so that no seam shows between two.
        let band = |step: u32| {
            Rectangle::new([(-0.5, value(step)), (0.5, range.end)], key.shade(value(step)).filled())
        };
        chart.draw_series((0..SHADES).map(band))?;
        let mut mesh = chart.configure_mesh();
        mesh.y_desc(&key.axis.title).axis_desc_style(zoom.font(19));
        mesh.disable_mesh().label_style(zoom.font(16)).set_all_tick_mark_size(zoom.of(4));
        mesh.axis_style(INK.stroke_width(zoom.of(1))).draw()
    }
}

/// The maps of each of some quantities. There is one at least.
pub(crate) struct Atlas(pub(crate) Vec<HeatMaps>);

impl Atlas {
    /// Quantities with several maps each get a row of their own.
    fn grid(&self) -> (usize, usize) {
        if self.0[0].maps.len() > 1 { (self.0.len(), 1) } else { grid(self.0.len()) }
    }
}

impl Drawing for Atlas {
    fn extent(&self) -> Size {
        let ((rows, columns), one) = (self.grid(), self.0[0].extent());
        Size { width: one.width * columns as u32 + 60, height: one.height * rows as u32 + 100 }
    }

    fn labels(&mut self) -> Vec<[&mut String; 2]> {
        self.0.iter_mut().map(|maps| [&mut maps.x.title, &mut maps.y.title]).collect()
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>> {
        area.split_evenly(self.grid())
            .iter()
            .zip(&self.0)
            .try_for_each(|(area, maps)| maps.draw(area, zoom))?;
        Ok(None)
    }
}
