//! A figure's curves, with their legend. A point can be picked.

use biotope_controller::figure::Marker;
use biotope_controller::picture::Rgb;
use biotope_controller::sweep::{Figure, Layer, Spot};
use eframe::egui::{
    Color32, Label, Painter, Pos2, Rect, RichText, ScrollArea, Sense, Shape, Stroke, TextStyle, Theme, Ui,
    vec2,
};
use egui_plot::PlotPoint;

use super::picking::{self, Picked};
use super::values::value_axis;
use crate::widgets::plot::on_axes;
use crate::widgets::theme;

/// Okabe and Ito's colours as the figures' files have them, but for those that a theme's backdrop would drown.
const ON_DARK: [Rgb; 7] = [
    Rgb([0x56, 0xb4, 0xe9]),
    Rgb([0xf0, 0x74, 0x20]),
    Rgb([0x1f, 0xbf, 0x8f]),
    Rgb([0xdc, 0x8c, 0xb8]),
    Rgb([0xf0, 0xe4, 0x42]),
    Rgb([0x7a, 0x6c, 0xf0]),
    Rgb([0xff, 0xff, 0xff]),
];
const ON_LIGHT: [Rgb; 7] = [
    Rgb([0x00, 0x72, 0xb2]),
    Rgb([0xd5, 0x5e, 0x00]),
    Rgb([0x00, 0x9e, 0x73]),
    Rgb([0xc2, 0x63, 0x98]),
    Rgb([0x96, 0x80, 0x00]),
    Rgb([0x5b, 0x2c, 0xb0]),
    Rgb([0x00, 0x00, 0x00]),
];
/// How near to a point the pointer must be to pick it.
const PICK_RADIUS: f32 = 24.0;
const DOT_RADIUS: f32 = 4.5;
const RING_RADIUS: f32 = 6.0;
const DASH_LENGTH: f32 = 6.0;

const CROSSING_HELP: &str = "A ring marks each crossing, with its 95% interval. It holds for these sizes and turns, and is \
                             not yet the limit of a large world";

/// How one curve is drawn. Those of earlier experiments are dashed, and their dots are hollow.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    colour: Color32,
    marker: Marker,
    is_earlier: bool,
}

impl Pen {
    /// The pen of the figure's layer with this `index`.
    pub(super) fn of(ui: &Ui, index: usize, layer: &Layer) -> Self {
        let colours = if ui.ctx().theme() == Theme::Dark { ON_DARK } else { ON_LIGHT };
        Self {
            colour: theme::colour(colours[index % colours.len()]),
            marker: Marker::of_curve(index),
            is_earlier: layer.sweep > 0,
        }
    }

    fn line(self, painter: &Painter, points: Vec<Pos2>) {
        if self.is_earlier {
            painter.extend(Shape::dashed_line(
                &points,
                Stroke::new(2.0, self.colour),
                DASH_LENGTH,
                DASH_LENGTH,
            ));
        } else {
            for &piece in points.array_windows() {
                painter.line_segment(piece, (2.5, self.colour));
            }
        }
    }

    fn dot(self, painter: &Painter, middle: Pos2) {
        let fill = if self.is_earlier { theme::of(painter.ctx()).backdrop } else { self.colour };
        let stroke = Stroke::new(1.5, self.colour);
        let radius = DOT_RADIUS - 0.5;
        match self.marker.corners() {
            [] => painter.circle(middle, radius, fill, stroke),
            corners => {
                let corners = corners.iter().map(|&(right, down)| middle + radius * vec2(right, down));
                painter.add(Shape::convex_polygon(corners.collect(), fill, stroke))
            }
        };
    }

    /// A short piece of the curve, for a legend.
    pub(super) fn sample(self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(30.0, 16.0), Sense::hover());
        self.line(ui.painter(), vec![rect.left_center(), rect.right_center()]);
        self.dot(ui.painter(), rect.center());
    }
}

pub(super) fn legend(ui: &mut Ui, figure: &Figure) {
    let entries = figure.layers().iter().enumerate().filter(|(_, layer)| !layer.name.is_empty());
    // Only a label wraps by itself, so each entry is measured to see whether its row has room for it.
    let font = TextStyle::Body.resolve(ui.style());
    let mut rows: Vec<Vec<(usize, &Layer)>> = Vec::new();
    let mut room = 0.0;
    for (index, layer) in entries {
        let text = ui.painter().layout_no_wrap(layer.name.clone(), font.clone(), Color32::PLACEHOLDER);
        let width = text.size().x + 50.0;
        match rows.last_mut() {
            Some(row) if width <= room => row.push((index, layer)),
            _ => {
                rows.push(vec![(index, layer)]);
                room = ui.available_width();
            }
        }
        room -= width;
    }
    // A long legend scrolls, so that the plot keeps most of the room.
    let area = ScrollArea::vertical().id_salt("legend").min_scrolled_height(0.0);
    area.max_height(ui.available_height() / 4.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for row in rows {
            ui.horizontal(|ui| {
                for (index, layer) in row {
                    Pen::of(ui, index, layer).sample(ui);
                    ui.add(Label::new(&layer.name).truncate());
                }
            });
        }
        for crossing in figure.crossings() {
            ui.label(RichText::new(&crossing.sentence).small()).on_hover_text(CROSSING_HELP);
        }
    });
}

/// Returns the point that was clicked.
pub(super) fn plot<'a>(ui: &mut Ui, figure: &'a Figure) -> Option<Picked<'a>> {
    let [across, up] = figure.axes();
    let up = value_axis(figure, up);
    let plot = on_axes(ui, "curves", across, &up).show_x(false).show_y(false);
    let shown = plot.y_axis_label(&up.title).y_axis_min_width(44.0).show(ui, |_| {});
    let on_screen = |x: f64, y: f64| shown.transform.position_from_point(&PlotPoint::new(x, y));
    let middle = |spot: &Spot| spot.mark.map(|mark| on_screen(mark.x, mark.y));

    let painter = ui.painter_at(*shown.transform.frame());
    // The first curves are those of the experiment on show, and so lie on top.
    for (index, layer) in figure.layers().iter().enumerate().rev() {
        let pen = Pen::of(ui, index, layer);
        for mark in layer.spots.iter().filter_map(|spot| spot.mark) {
            let bar = Rect::from_two_pos(on_screen(mark.x, mark.low), on_screen(mark.x, mark.high));
            painter.rect_filled(bar.expand2(vec2(3.0, 0.0)), 0.0, pen.colour.gamma_multiply(0.4));
        }
        let points: Vec<Pos2> = layer.spots.iter().filter_map(middle).collect();
        pen.line(&painter, points.clone());
        for point in points {
            pen.dot(&painter, point);
        }
    }

    let ink = Stroke::new(1.5, theme::of(ui).text);
    for crossing in figure.crossings() {
        for &[x, y] in &crossing.places {
            let foot = on_screen(x, up.range.start);
            painter.extend(Shape::dashed_line(&[on_screen(x, y), foot], (1.0, ink.color), 2.0, 4.0));
            if let Some(ends) = crossing.span {
                painter.line_segment(ends.map(|end| on_screen(end, y)), ink);
            }
            painter.circle_stroke(on_screen(x, y), RING_RADIUS, ink);
        }
    }

    let nearest = shown.response.hover_pos().and_then(|pointer| {
        let spots =
            figure.layers().iter().flat_map(|layer| layer.spots.iter().map(move |spot| (layer, spot)));
        let placed = spots.filter_map(|(layer, spot)| Some((Picked { layer, spot }, middle(spot)?)));
        placed
            .filter(|(_, middle)| middle.distance(pointer) < PICK_RADIUS)
            .min_by(|a, b| a.1.distance(pointer).total_cmp(&b.1.distance(pointer)))
    });
    if let Some((_, middle)) = nearest {
        painter.circle_stroke(middle, 9.0, (2.0, theme::of(ui).text));
    }
    picking::offer(shown.response, figure, nearest.map(|(picked, _)| picked))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines define it.
    fn luminance(colour: Color32) -> f32 {
        let linear = eframe::egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b()
    }

    #[test]
    fn each_colour_stands_out_from_its_backdrop_and_from_the_others() {
        for (colours, backdrop) in [(ON_DARK, theme::DARK.backdrop), (ON_LIGHT, Color32::WHITE)] {
            for (index, &colour) in colours.iter().enumerate() {
                let ratio = (luminance(theme::colour(colour)) + 0.05) / (luminance(backdrop) + 0.05);
                assert!(ratio.max(1.0 / ratio) >= 3.0, "{colour:?}");
                for other in &colours[..index] {
                    let distance: u32 =
                        (0..3).map(|part| u32::from(colour.0[part].abs_diff(other.0[part]))).sum();
                    assert!(distance >= 90, "{colour:?} and {other:?}");
                }
            }
        }
    }
}
