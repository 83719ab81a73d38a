//! Counts over time.

use biotope_controller::{History, text};
use eframe::egui::{Color32, Ui};
use egui_plot::{HoverPosition, Line, Plot};

use crate::theme;

/// A plot that only its data moves.
pub(crate) fn still_plot<'a>(name: &str) -> Plot<'a> {
    let plot =
        Plot::new(name).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    plot.allow_axis_zoom_drag(false).allow_double_click_reset(false).grid_color(theme::GRID)
}

/// Draws each of `series`, a name and a colour, as a share of `whole`.
pub(crate) fn show(ui: &mut Ui, history: &History, series: &[(String, Color32)], whole: f64, height: f32) {
    let hover = |at: &HoverPosition<'_>| match at {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}: {:.1}% at turn {}", position.y, position.x))
        }
        HoverPosition::Elsewhere { .. } => None,
    };
    let plot = still_plot("history").height(height).include_y(0.0).include_y(42.0).label_formatter(hover);
    let plot = plot.x_axis_formatter(|mark, _| {
        if mark.value.fract() == 0.0 { text::short(mark.value) } else { String::new() }
    });
    plot.y_axis_formatter(|mark, _| format!("{}%", mark.value)).y_axis_min_width(36.0).show(ui, |plot| {
        for (index, (name, colour)) in series.iter().enumerate() {
            let points: Vec<[f64; 2]> =
                history.line(index).map(|(turn, count)| [turn.0 as f64, 100.0 * count / whole]).collect();
            plot.line(Line::new(name, points).color(*colour).width(1.8));
        }
    });
}
