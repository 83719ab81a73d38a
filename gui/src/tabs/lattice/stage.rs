//! One world or two under their heading.

use biotope_controller::laboratory::{Input, Laboratory, Scene};
use biotope_controller::lattice::{self, RunStatus};
use biotope_controller::picture::{Scheme, network};
use biotope_model::{Area, Size};
use eframe::egui::{Label, Rect, RichText, StrokeKind, Ui, UiBuilder, vec2};

use super::brush::{Brush, Canvas};
use super::hover::cell_in_words;
use super::network_view::{self, NetworkView};
use crate::tabs::session::{Controls, Session};
use crate::widgets::surround::Surround;
use crate::widgets::world_view::{Pointer, Shown, WorldView};
use crate::widgets::{arrangement, figures, theme};

const SIDES: [&str; 2] = ["Left", "Right"];
/// With more inputs than this on their way, the brush waits.
const LONGEST_BACKLOG: u64 = 4;
const CAPTION_LETTERS: f32 = 18.0;
const PHONE_CAPTION_LETTERS: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 30.0;

#[derive(Default)]
pub(super) struct Stage {
    /// The session has the view of the first world.
    second_view: WorldView,
    /// One for each world that is drawn with its links.
    networks: [Option<NetworkView>; 2],
}

impl Stage {
    /// `differences` are the captions of two worlds. Gives what the `brush` paints, if one is held.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        surround: &mut Surround,
        session: &mut Session<Laboratory>,
        scheme: Scheme,
        differences: &[String],
        mut brush: Option<&mut Brush>,
    ) -> Vec<Input> {
        if let Some((scene, view)) = session.scene_to_paint(scheme) {
            let inks = lattice::all_inks(scene.palette(scheme));
            for ((side, view), links) in
                scene.sides.iter().zip([view, &mut self.second_view]).zip(&mut self.networks)
            {
                let settings = &side.status.settings;
                NetworkView::follow(
                    links,
                    settings.network().filter(|network| network::is_drawn(network)),
                    ui.ctx(),
                );
                let area = Area::at_origin(side.plane.size());
                if links.is_some() {
                    view.load_without_picture(NetworkView::area());
                } else if settings.is_hexagonal() {
                    view.load_hexagons(ui.ctx(), area, &side.raster, &inks);
                } else {
                    view.load(ui.ctx(), area, &side.raster, &inks);
                }
            }
        }
        let state = session.state();
        let is_behind = session.backlog() > LONGEST_BACKLOG;
        let Some(frame) = &session.frame else {
            figures::no_world_yet(ui, state);
            session.controller.look(session.view.show(ui, Pointer::Pans).viewport);
            return Vec::new();
        };
        let scene = &frame.scene;
        // A hand may have changed the right world alone.
        let identity = RunStatus { provenance: frame.provenance, ..scene.sides[0].status.clone() }.identity();
        surround.show(ui, |ui| {
            let turn = (format!("Turn {}", frame.turn), state);
            figures::heading(ui, turn, &news(scene), (identity, session.view.zoom()));
        });

        let pointer = if brush.is_some() { Pointer::Paints } else { Pointer::Pans };
        let mut paint = Vec::new();
        // Columns reach to the bottom of their parent, and would cover a panel there.
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room(ui, scene)));
        ui.columns(scene.sides.len(), |columns| {
            for (index, (ui, side)) in columns.iter_mut().zip(&scene.sides).enumerate() {
                if let Some(difference) = differences.get(index).filter(|_| scene.sides.len() > 1) {
                    let letters =
                        if arrangement::is_phone(ui) { PHONE_CAPTION_LETTERS } else { CAPTION_LETTERS };
                    ui.vertical_centered(|ui| {
                        ui.add(Label::new(RichText::new(difference).size(letters)).truncate())
                    });
                }
                let shown = if index == 0 {
                    let shown = session.view.show(ui, pointer);
                    self.second_view.follow(&session.view);
                    session.controller.look(shown.viewport);
                    shown
                } else {
                    let shown = self.second_view.show(ui, pointer);
                    session.view.follow(&self.second_view);
                    shown
                };
                let size = side.plane.size();
                let pointer = shown.response.hover_pos();
                let (size, hovered) = if let Some(network) = &mut self.networks[index] {
                    network.draw(ui, &shown, session.view.zoom(), &side.raster.states, scene.palette(scheme));
                    let node = pointer.and_then(|pointer| network.node_at(&shown, pointer));
                    (NetworkView::area().size, node.and_then(|node| side.plane.position([node, 0, 0])))
                } else {
                    draw_border(ui, &shown, size);
                    let cell = pointer.map(|pointer| shown.cell_at(pointer));
                    (size, cell.and_then(|cell| Some([cell.x.try_into().ok()?, cell.y.try_into().ok()?])))
                };
                if let Some(words) = hovered.and_then(|cell| cell_in_words(side, cell, frame.turn)) {
                    shown.response.clone().on_hover_text_at_pointer(words);
                }
                if let Some(brush) = &mut brush {
                    let canvas = Canvas { shown: &shown, side: index, size, turn: frame.turn, is_behind };
                    let inputs = brush.work(ui, &canvas, brush.state(side.status.settings.model()));
                    paint.extend(
                        inputs.into_iter().map(|input| for_network(input, self.networks[index].as_ref())),
                    );
                }
            }
        });
        paint
    }
}

/// Two worlds take no more height than they fill, which keeps their captions near them.
fn room(ui: &Ui, scene: &Scene) -> Rect {
    let room = ui.available_rect_before_wrap();
    let [left, right] = &scene.sides[..] else { return room };
    let [left, right] = [left, right].map(|side| {
        let size = side.plane.size();
        size.height as f32 / size.width as f32
    });
    let height = room.width() / 2.0 * left.max(right).max(1.0) + CAPTION_HEIGHT;
    Rect::from_center_size(room.center(), vec2(room.width(), room.height().min(height)))
}

/// Without a border, cells in the colour of the backdrop would have no edge.
fn draw_border(ui: &Ui, shown: &Shown, size: Size) {
    let painter = ui.painter_at(shown.response.rect.expand(1.0));
    painter.rect_stroke(
        shown.rect_of(Area::at_origin(size)),
        0.0,
        (1.0, theme::of(ui).grid),
        StrokeKind::Outside,
    );
}

/// Only the view knows where it has the nodes of a `network`, and so which of them a dab touches.
fn for_network(input: Input, network: Option<&NetworkView>) -> Input {
    match (input, network) {
        (Input::Paint(dab), Some(network)) => {
            let (state, nodes) = dab.on_nodes(&network.fitted, network_view::SIDE as f32);
            Input::PaintNodes(state, nodes)
        }
        (input, _) => input,
    }
}

/// The extinctions in all worlds, earliest first.
fn news(scene: &Scene) -> Vec<String> {
    let mut news = Vec::new();
    for (side, name) in scene.sides.iter().zip(SIDES) {
        let place = if scene.sides.len() > 1 { format!("{name}: ") } else { String::new() };
        for (extinction, notice) in side.status.extinctions.iter().zip(side.status.extinction_notices()) {
            news.push((extinction.turn, format!("{place}{notice}")));
        }
    }
    news.sort_by_key(|&(turn, _)| turn);
    news.into_iter().map(|(_, notice)| notice).collect()
}
