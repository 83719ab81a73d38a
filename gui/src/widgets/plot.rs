//! A plot whose axes the controller has laid out.

use biotope_controller::figure::Axis;
use eframe::egui::{Ui, Vec2};
use egui_plot::{GridMark, Plot};

use crate::widgets::theme;

/// About how wide a letter of a label is.
const LETTER_WIDTH: f32 = 8.5;
/// About how much of a plot's width its vertical axis takes.
const Y_AXIS_WIDTH: f32 = 70.0;

/// The user cannot move or zoom it. Its data must be given as positions on `x` and `y`.
pub(crate) fn on_axes<'a>(ui: &Ui, name: &str, x: &'a Axis, y: &'a Axis) -> Plot<'a> {
    let labelled = labels_that_fit(x, ui.available_width() - Y_AXIS_WIDTH);
    Plot::new(name)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .grid_color(theme::of(ui).grid)
        .set_margin_fraction(Vec2::ZERO)
        .include_x(x.range.start)
        .include_x(x.range.end)
        .include_y(y.range.start)
        .include_y(y.range.end)
        .x_grid_spacer(|_| marks(x))
        .y_grid_spacer(|_| marks(y))
        .x_axis_formatter(move |mark, _| labelled.label_at(mark.value).into())
        .y_axis_formatter(|mark, _| y.label_at(mark.value).into())
        .x_axis_label(&x.title)
}

/// The axis with only every so many of its ticks, so that their labels stay apart in this `width`.
pub(crate) fn labels_that_fit(axis: &Axis, width: f32) -> Axis {
    axis.thinned(width.into(), |label| f64::from(LETTER_WIDTH) * (label.len() + 1) as f64)
}

/// The library fades marks whose step is short on the screen, so each claims the whole axis as its step.
fn marks(axis: &Axis) -> Vec<GridMark> {
    let step_size = axis.range.end - axis.range.start;
    axis.ticks.iter().map(|tick| GridMark { value: tick.position, step_size }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_plot_leaves_out_labels_evenly() {
        let axis = Axis::of_counts(&[0.0, 100.0], 11, "%");
        let labels =
            |width| Vec::from_iter(labels_that_fit(&axis, width).ticks.into_iter().map(|tick| tick.label));
        assert_eq!(labels(600.0).len(), 11);
        assert_eq!(labels(250.0), ["0%", "20%", "40%", "60%", "80%", "100%"]);
        assert_eq!(labels(-5.0), ["0%"]);
    }
}
