//! Picking a point of a plot with the mouse.

use biotope_controller::sweep::{Figure, Layer, Spot};
use eframe::egui::{CursorIcon, Response, Role, WidgetInfo};

use super::values::in_full;

#[derive(Clone, Copy)]
pub(super) struct Picked<'a> {
    pub(super) layer: &'a Layer,
    pub(super) spot: &'a Spot,
}

/// Tells of the point that is `hovered` in `plot`, and returns it if it was clicked.
pub(super) fn offer<'a>(plot: Response, figure: &Figure, hovered: Option<Picked<'a>>) -> Option<Picked<'a>> {
    plot.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The plot"));
    let Picked { layer, spot } = hovered?;
    let lines = [layer.name.clone(), in_full(figure, spot), format!("Click to watch run {}", spot.run)];
    let plot =
        plot.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(lines.join("\n").trim());
    hovered.filter(|_| plot.clicked())
}
