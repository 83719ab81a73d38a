//! One of a figure's heat maps, with the key to its colours. A cell can be picked.

use biotope_controller::figure::ColourKey;
use biotope_controller::sweep::{Figure, Layer, Spot};
use eframe::egui::{Align2, Mesh, Rect, Sense, StrokeKind, TextStyle, Ui, pos2, vec2};
use egui_plot::PlotPoint;

use super::picking::{self, Picked};
use super::values::value_axis;
use crate::widgets::plot::{labels_that_fit, on_axes};
use crate::widgets::theme;

/// The steps of colour in the key.
const SHADES: u32 = 64;
const KEY_HEIGHT: f32 = 12.0;
const WIDEST_KEY: f32 = 460.0;
/// Beside the key, for the labels at its ends.
const KEY_MARGIN: f32 = 20.0;

/// A bar of all the colours, with their values below it.
pub(super) fn key(ui: &mut Ui, figure: &Figure, key: &ColourKey) {
    let size = vec2(ui.available_width().min(WIDEST_KEY), KEY_HEIGHT + 18.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.on_hover_text(&key.axis.title);
    let bar = rect.shrink2(vec2(KEY_MARGIN, 0.0)).with_max_y(rect.top() + KEY_HEIGHT);
    let (lowest, span) = (key.axis.range.start, key.axis.range.end - key.axis.range.start);
    let x = |value: f64| bar.left() + bar.width() * ((value - lowest) / span) as f32;
    let value = |step: u32| lowest + span * (f64::from(step) / f64::from(SHADES));
    let mut mesh = Mesh::default();
    for step in 0..SHADES {
        let band = Rect::from_x_y_ranges(x(value(step))..=x(value(step + 1)), bar.y_range());
        mesh.add_colored_rect(band, theme::colour(key.colour(value(step))));
    }
    let colours = theme::of(ui);
    ui.painter().add(mesh);
    ui.painter().rect_stroke(bar, 0.0, (1.0, colours.grid), StrokeKind::Outside);
    for tick in labels_that_fit(&value_axis(figure, &key.axis), bar.width()).ticks {
        let top = pos2(x(tick.position), bar.bottom() + 2.0);
        ui.painter().text(
            top,
            Align2::CENTER_TOP,
            tick.label,
            TextStyle::Small.resolve(ui.style()),
            colours.text,
        );
    }
}

/// A cell whose runs give no value is crossed out, and one with no runs yet is empty. Returns the cell
/// that was clicked.
pub(super) fn plot<'a>(
    ui: &mut Ui,
    figure: &Figure,
    key: &ColourKey,
    layer: &'a Layer,
) -> Option<Picked<'a>> {
    let [across, up] = figure.axes();
    let plot = on_axes(ui, "heat map", across, up).show_x(false).show_y(false).show_grid(false);
    let shown = plot.y_axis_label(&up.title).y_axis_min_width(44.0).show(ui, |_| {});
    let cell = |spot: &Spot| {
        let mark = spot.mark?;
        let [low, high] = [-0.5, 0.5].map(|offset| PlotPoint::new(mark.x + offset, mark.y + offset));
        Some(shown.transform.rect_from_values(&low, &high))
    };
    let cells = || layer.spots.iter().filter_map(|spot| Some((spot, cell(spot)?)));

    let colours = theme::of(ui);
    let painter = ui.painter_at(*shown.transform.frame());
    // One mesh leaves no seams between the cells.
    let mut mesh = Mesh::default();
    for (spot, rect) in cells() {
        if let Some(value) = spot.value {
            mesh.add_colored_rect(rect, theme::colour(key.colour(value.estimate)));
        } else {
            painter.line_segment([rect.left_top(), rect.right_bottom()], (1.0, colours.grid));
            painter.line_segment([rect.left_bottom(), rect.right_top()], (1.0, colours.grid));
        }
    }
    painter.add(mesh);

    let hovered =
        shown.response.hover_pos().and_then(|pointer| cells().find(|(_, rect)| rect.contains(pointer)));
    if let Some((_, rect)) = hovered {
        painter.rect_stroke(rect, 0.0, (2.0, colours.backdrop), StrokeKind::Inside);
        painter.rect_stroke(rect, 0.0, (2.0, colours.text), StrokeKind::Outside);
    }
    picking::offer(shown.response, figure, hovered.map(|(spot, _)| Picked { layer, spot }))
}
