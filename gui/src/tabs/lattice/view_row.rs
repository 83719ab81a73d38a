//! The rows under a world that choose the layer of a cube, and the map under the cells.

use biotope_controller::lattice::{Layer, Plane, Scene, View};
use biotope_model::Dimensions;
use biotope_model::lattice::Setup;
use eframe::egui::{Slider, Ui, WidgetInfo};

use crate::widgets::fields::Steps;

/// The room that the slider leaves for its number.
const NUMBER_WIDTH: f32 = 44.0;

/// A world that is flat and has no map gets no row.
pub(super) fn show(ui: &mut Ui, side: &Scene, view: &mut View) {
    if let Plane::Layer(size, layer) = Plane::of(&side.status.settings, view.layer) {
        let chosen = ui.horizontal(|ui| layer_row(ui, size, layer)).inner;
        if chosen != layer {
            view.layer = Some(chosen);
        }
    }
    let setup = side.status.settings.setup();
    if !setup.maps.is_empty() {
        ui.horizontal_wrapped(|ui| map_row(ui, setup, &mut view.map));
    }
}

fn layer_row(ui: &mut Ui, size: Dimensions, mut layer: Layer) -> Layer {
    ui.weak("Layer");
    for (axis, name) in Layer::AXES.into_iter().enumerate() {
        let button = ui.selectable_label(layer.axis == axis, name);
        if button.on_hover_text(format!("Cuts the cube across {name}")).clicked() {
            layer = Layer::middle(axis, size);
        }
    }
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH).max(1.0);
    let last = size.sides()[layer.axis] - 1;
    let slider = ui.add(Slider::new(&mut layer.index, 0..=last).show_value(false).smart_aim(false));
    slider.widget_info(|| WidgetInfo::slider(true, layer.index.into(), "Layer on show"));
    ui.monospace(layer.index.to_string());
    layer
}

fn map_row(ui: &mut Ui, setup: &Setup, shown: &mut Option<usize>) {
    ui.weak("Map under the cells");
    for (place, _) in &setup.maps {
        let mut is_shown = *shown == Some(*place);
        if ui.checkbox(&mut is_shown, &setup.model.parameters()[*place].name).changed() {
            *shown = is_shown.then_some(*place);
        }
    }
    if let Some(map) = shown.and_then(|place| setup.map_of(place)) {
        let [least, most] = map.range().map(|value| Steps::Linear.text(value));
        ui.weak(format!("from {least}, dark, to {most}, light"));
    }
}
