//! One row of cells at each turn, with time running upward.

use biotope_model::Size;
use image::RgbImage;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::axis::Axis;
use super::file::{Drawing, Drawn, INK, Inset, Zoom};
use super::legend::Legend;
use super::pen::Pen;
use crate::picture::{Palette, Rgb};

/// The picture's rows. Each shows the last turn that was kept up to its own time.
const PICTURE_HEIGHT: u32 = 1200;

const OUTSIDE_COLOUR: [u8; 3] = [255; 3];

pub(crate) struct SpaceTime<'a> {
    /// How many cells the row has.
    pub(crate) width: u32,
    /// Ascending turns, each with its cells. Those may be a sample, spread evenly over the row.
    pub(crate) rows: Vec<(f64, &'a [u8])>,
    pub(crate) is_logarithmic: bool,
    pub(crate) states: &'a [String],
    pub(crate) palette: &'a Palette,
    /// The labels of the two axes.
    pub(crate) labels: [String; 2],
}

impl SpaceTime<'_> {
    fn time_axis(&self) -> Axis {
        let turns: Vec<f64> = self.rows.iter().map(|&(turn, _)| turn).collect();
        let axis = Axis::of_turns(&turns, self.is_logarithmic);
        let positions: Vec<f64> =
            turns.iter().map(|&turn| axis.position(turn)).filter(|position| position.is_finite()).collect();
        let (Some(&first), Some(&last)) = (positions.first(), positions.last()) else { return axis };
        // The last turn gets as much room as the others have on average.
        let room = if positions.len() > 1 { (last - first) / (positions.len() - 1) as f64 } else { 1.0 };
        axis.cut_to(first..last + room)
    }

    fn picture(&self, time: &Axis) -> RgbImage {
        let columns = self.rows.first().map_or(0, |(_, cells)| cells.len());
        let mut picture = RgbImage::new(columns as u32, PICTURE_HEIGHT);
        for (pixels, y) in picture.rows_mut().rev().zip(0..) {
            let position = time.range.start
                + (time.range.end - time.range.start) * (f64::from(y) + 0.5) / f64::from(PICTURE_HEIGHT);
            let later = self.rows.partition_point(|&(turn, _)| time.position(turn) <= position);
            for (pixel, &state) in pixels.zip(self.rows[later.saturating_sub(1)].1) {
                pixel.0 = self.palette.0.get(usize::from(state)).map_or(OUTSIDE_COLOUR, |colour| colour.0);
            }
        }
        picture
    }
}

impl Drawing for SpaceTime<'_> {
    fn extent(&self) -> Size {
        Size { width: 900, height: 700 }
    }

    fn labels(&mut self) -> Vec<[&mut String; 2]> {
        vec![self.labels.each_mut()]
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>> {
        let colours = self.palette.0.iter().map(|&Rgb([red, green, blue])| RGBColor(red, green, blue));
        let legend = Legend {
            entries: self
                .states
                .iter()
                .map(String::as_str)
                .zip(colours.map(|colour| Pen::plain(colour, 14)))
                .collect(),
            zoom,
        };
        let area = legend.draw_beside(area)?;
        let width = f64::from(self.width);
        let space = Axis::of_counts(&[0.0, width], 9, "").cut_to(0.0..width);
        let time = self.time_axis();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(zoom.of(12))
            .margin_right(zoom.of(8))
            .x_label_area_size(zoom.of(52))
            .y_label_area_size(zoom.of(80))
            .build_cartesian_2d(space, time.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_mesh()
            .x_desc(&self.labels[0])
            .y_desc(&self.labels[1])
            .label_style(zoom.font(17))
            .axis_desc_style(zoom.font(20));
        mesh.set_all_tick_mark_size(zoom.of(4)).axis_style(INK.stroke_width(zoom.of(1))).draw()?;
        Ok(Some(Inset { picture: self.picture(&time), place: chart.plotting_area().get_pixel_range() }))
    }
}
