//! Counts over time.

use biotope_controller::{History, text};
use eframe::egui::{Color32, Ui};
use egui_plot::{GridInput, GridMark, HoverPosition, Line, Plot};

use crate::theme;

const HEIGHT: f32 = 210.0;

/// A plot that only its data moves.
pub(crate) fn still_plot<'a>(ui: &Ui, name: &str) -> Plot<'a> {
    let plot =
        Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).allow_double_click_reset(false).grid_color(theme::of(ui).grid)
}

/// Three to six marks at round whole numbers. The library's own go by tens, and leave a small plot
/// with one label.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (least, most) = input.bounds;
    let mut steps = (0..19).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let Some(step) = steps.find(|step| most - least <= 5.6 * step) else { return Vec::new() };
    let values = (0..6).map(|index| ((least / step).ceil() + f64::from(index)) * step + 0.0);
    values.filter(|&value| value <= most).map(|value| GridMark { value, step_size: most - least }).collect()
}

/// 8k and 1.5k, for 8.00k and 1.50k.
fn round_figure(value: f64) -> String {
    let short = text::short(value);
    let (digits, prefix) = short.split_at(short.find(char::is_alphabetic).unwrap_or(short.len()));
    digits.parse::<f64>().map_or(short.clone(), |number| format!("{number}{prefix}"))
}

/// Draws each of `series`, a name and a colour: as a percentage of `whole`, or else as it is.
pub(crate) fn show(ui: &mut Ui, history: &History, series: &[(String, Color32)], whole: Option<f64>) {
    let (factor, unit, least_top) = whole.map_or((1.0, "", 10.0), |whole| (100.0 / whole, "%", 42.0));
    let figure = |value: f64| round_figure(value) + unit;
    let hover = |at: &HoverPosition<'_>| match at {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {} at {}", figure(position.y), position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    };
    let start = history.line(0).next().map_or(0.0, |(turn, _)| turn.0 as f64);
    let plot =
        still_plot(ui, "history").height(HEIGHT).include_x(start + 10.0).include_y(0.0).include_y(least_top);
    let plot = plot.x_grid_spacer(round_marks).y_grid_spacer(round_marks).label_formatter(hover);
    let plot = plot
        .x_axis_formatter(|mark, _| round_figure(mark.value))
        .y_axis_formatter(|mark, _| figure(mark.value));
    plot.y_axis_min_width(36.0).show(ui, |plot| {
        for (index, (name, colour)) in series.iter().enumerate() {
            let points: Vec<[f64; 2]> =
                history.line(index).map(|(turn, count)| [turn.0 as f64, factor * count]).collect();
            plot.line(Line::new(name, points).color(*colour).width(1.8));
        }
    });
}
