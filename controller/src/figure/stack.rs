//! Draws charts: one alone, or several above each other that share their horizontal axis.

use biotope_model::Size;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::chart::{COLOURS, Chart, Guide, Mark, Style};
use super::file::{Drawing, Drawn, GRID, INK, Inset, USUAL_EXTENT, Zoom};
use super::legend::{self, Legend};
use super::options::PlotOptions;
use super::pen::{DOTTED, Pen};

/// Longer names in the legend widen the figure.
const LETTERS_OF_A_NAME: usize = 36;
/// Each chart after the first makes the figure this much higher.
const HEIGHT_OF_A_CHART: u32 = 260;
/// The room below a chart for its ticks' labels, and that for the label of the lowest chart's axis.
const TICKS_BELOW: u32 = 26;
const LABEL_BELOW: u32 = 26;
/// A line that has no marker at each point has about this many along it, if it has any.
const MARKERS_A_LINE: usize = 8;

/// `items` in one list for each vertical axis that they need, in the order in which those first come. `axis` tells which
/// belong together. They all do if `options` have a label for it.
pub(crate) fn by_axis<T>(items: Vec<T>, options: &PlotOptions, axis: impl Fn(&T) -> String) -> Vec<Vec<T>> {
    let mut lists: Vec<Vec<T>> = Vec::new();
    for item in items {
        match lists.iter_mut().find(|list| options.y_label.is_some() || axis(&list[0]) == axis(&item)) {
            Some(list) => list.push(item),
            None => lists.push(vec![item]),
        }
    }
    lists
}

/// The label of an axis that things with these `labels` share.
pub(crate) fn joined_label(labels: impl Iterator<Item = String>) -> String {
    let mut distinct: Vec<String> = Vec::new();
    for label in labels {
        if !distinct.contains(&label) {
            distinct.push(label);
        }
    }
    distinct.join(", ")
}

/// Charts from top to bottom. There is one at least.
pub(crate) struct Stack(pub(crate) Vec<Chart>);

impl From<Chart> for Stack {
    fn from(chart: Chart) -> Self {
        Self(vec![chart])
    }
}

impl Drawing for Stack {
    fn extent(&self) -> Size {
        let entries: Vec<(&str, Pen)> = self.0.iter().flat_map(Chart::legend_entries).collect();
        Size {
            width: USUAL_EXTENT.width
                + legend::extra_width(entries.iter().map(|&(name, _)| name), LETTERS_OF_A_NAME),
            height: USUAL_EXTENT.height + HEIGHT_OF_A_CHART * (self.0.len() as u32 - 1),
        }
    }

    fn labels(&mut self) -> Vec<[&mut String; 2]> {
        self.0.iter_mut().map(|chart| [&mut chart.x.title, &mut chart.y.title]).collect()
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>> {
        let letters =
            self.0.iter().flat_map(|chart| &chart.y.ticks).map(|tick| tick.label.len() as u32).max();
        let left = zoom.of(42 + 9 * letters.unwrap_or(0));
        let (width, height) = area.dim_in_pixel();
        let (width, row_height) = (
            width.saturating_sub(zoom.of(8)),
            height.saturating_sub(zoom.of(LABEL_BELOW)) / self.0.len() as u32,
        );
        let (top, below) = (zoom.of(10), zoom.of(TICKS_BELOW));
        let plot = (width.saturating_sub(left) as i32, row_height.saturating_sub(top + below) as i32);

        // The charts keep one width, so a legend that finds no free corner narrows them all.
        let mut legends = Vec::new();
        let mut beside = 0;
        for (row, chart) in self.0.iter().enumerate() {
            let repeats = row > 0 && chart.legend_entries() == self.0[row - 1].legend_entries();
            let legend = Legend { entries: if repeats { Vec::new() } else { chart.legend_entries() }, zoom };
            let extent = legend.extent(area)?;
            if chart.free_corner(plot, extent, zoom.at(8)).is_none() {
                beside = beside.max((extent.0 as u32).min(width / 2));
            }
            legends.push(legend);
        }
        for ((row, chart), legend) in (0..).zip(&self.0).zip(legends) {
            let is_lowest = row + 1 == self.0.len() as u32;
            let label = if is_lowest { zoom.of(LABEL_BELOW) } else { 0 };
            let corner = (0, row * row_height + top);
            let frame = area.clone().shrink(corner, (width - beside, row_height.saturating_sub(top) + label));
            let plot = draw_chart(
                chart,
                &frame,
                Margins { left, below: below + label, has_label: is_lowest },
                zoom,
            )?;
            let (plot_width, plot_height) = plot.dim_in_pixel();
            let free =
                chart.free_corner((plot_width as i32, plot_height as i32), legend.extent(area)?, zoom.at(8));
            match free.filter(|_| beside == 0) {
                Some(corner) => legend.draw(&plot, corner)?,
                None => legend.draw(area, ((width - beside) as i32 + zoom.at(8), corner.1 as i32))?,
            }
        }
        Ok(None)
    }
}

/// The pixels beside a chart that hold its labels.
struct Margins {
    left: u32,
    below: u32,
    /// Whether the horizontal axis has its label.
    has_label: bool,
}

/// Gives the part of `area` that lies within the axes.
fn draw_chart<B: DrawingBackend>(
    chart: &Chart,
    area: &DrawingArea<B, Shift>,
    margins: Margins,
    zoom: Zoom,
) -> Drawn<B, DrawingArea<B, Shift>> {
    let (width, height) = area.dim_in_pixel();
    let length = |pixels: u32, margin: u32| f64::from(pixels.saturating_sub(margin)) / zoom.factor();
    let (x, y) = (
        chart.x.fitted_across(length(width, margins.left)),
        chart.y.fitted_up(length(height, margins.below)),
    );
    let mut axes = ChartBuilder::on(area)
        .x_label_area_size(margins.below)
        .y_label_area_size(margins.left)
        .build_cartesian_2d(x, y)?;
    let mut mesh = axes.configure_mesh();
    if margins.has_label {
        mesh.x_desc(&chart.x.title);
    }
    mesh.y_desc(&chart.y.title).label_style(zoom.font(17)).axis_desc_style(zoom.font(20));
    mesh.set_all_tick_mark_size(zoom.of(4)).axis_style(INK.stroke_width(zoom.of(1)));
    mesh.bold_line_style(GRID.stroke_width(zoom.of(1))).draw()?;

    let base = area.get_base_pixel();
    let pixel = |x: f64, y: f64| {
        let (across, down) = axes.backend_coord(&(x, y));
        (across - base.0, down - base.1)
    };
    let painter = Painter { chart, area, pixel: &pixel, zoom };
    let lines: Vec<Vec<Mark>> = chart.lines.iter().map(|line| chart.positions(line)).collect();
    if chart.style == Style::Band {
        chart.lines.iter().zip(&lines).try_for_each(|(line, marks)| painter.band(marks, line.colour))?;
    }
    // The lines of earlier sweeps come first, so that they hide nothing of the others.
    for index in (chart.solid_lines..lines.len()).chain(0..chart.solid_lines) {
        painter.line(&lines[index], index)?;
    }
    chart.guides.iter().try_for_each(|guide| painter.guide(guide))?;
    Ok(axes.plotting_area().strip_coord_spec())
}

/// Draws within the axes of one chart.
struct Painter<'a, B: DrawingBackend> {
    chart: &'a Chart,
    area: &'a DrawingArea<B, Shift>,
    /// The pixel of `area` at two positions on the axes.
    pixel: &'a dyn Fn(f64, f64) -> (i32, i32),
    zoom: Zoom,
}

impl<B: DrawingBackend> Painter<'_, B> {
    fn band(&self, marks: &[Mark], colour: RGBColor) -> Drawn<B> {
        if marks.iter().all(|mark| mark.low >= mark.high) {
            return Ok(());
        }
        let opacity = if self.chart.lines.len() > COLOURS.len() { 0.08 } else { 0.22 };
        let upper = marks.iter().map(|mark| (self.pixel)(mark.x, mark.high));
        let lower = marks.iter().rev().map(|mark| (self.pixel)(mark.x, mark.low));
        self.area.draw(&Polygon::new(Vec::from_iter(upper.chain(lower)), colour.mix(opacity)))
    }

    /// The line with this `index`, with its bars and its markers.
    fn line(&self, marks: &[Mark], index: usize) -> Drawn<B> {
        let Self { chart, area, zoom, .. } = *self;
        let pen = chart.pen(index);
        let pixels: Vec<(i32, i32)> = marks.iter().map(|mark| (self.pixel)(mark.x, mark.y)).collect();
        pen.line(area, &pixels, zoom)?;
        if chart.style == Style::Band && marks.len() > 1 {
            let gap = pixels.len().div_ceil(MARKERS_A_LINE);
            return pixels
                .iter()
                .skip(index % gap)
                .step_by(gap)
                .try_for_each(|&pixel| pen.mark(area, pixel, zoom));
        }
        let thin = Pen::plain(pen.colour, 1);
        for mark in marks.iter().filter(|mark| mark.low < mark.high) {
            thin.line(area, &[(self.pixel)(mark.x, mark.low), (self.pixel)(mark.x, mark.high)], zoom)?;
            // A bar that runs off the plot has no cap at that end.
            for end in [mark.low, mark.high]
                .into_iter()
                .filter(|&end| chart.y.range.start < end && end < chart.y.range.end)
            {
                let (x, y) = (self.pixel)(mark.x, end);
                thin.line(area, &[(x - zoom.at(4), y), (x + zoom.at(4), y)], zoom)?;
            }
        }
        pixels.iter().try_for_each(|&pixel| pen.mark(area, pixel, zoom))
    }

    fn guide(&self, guide: &Guide) -> Drawn<B> {
        let Self { chart, area, zoom, .. } = *self;
        let pixel = |(x, y): (f64, f64)| (self.pixel)(chart.x.within(x), chart.y.within(y));
        match *guide {
            Guide::Crossing { at, span, .. } => {
                let foot = (self.pixel)(chart.x.within(at.0), chart.y.range.start);
                Pen { dash: DOTTED, ..Pen::plain(INK, 1) }.line(area, &[pixel(at), foot], zoom)?;
                if let Some((low, high)) = span {
                    guide.pen().line(area, &[pixel((low, at.1)), pixel((high, at.1))], zoom)?;
                }
                guide.pen().mark(area, pixel(at), zoom)
            }
            Guide::Fit { ref points, .. } => {
                guide.pen().line(area, &Vec::from_iter(points.iter().copied().map(pixel)), zoom)
            }
        }
    }
}
