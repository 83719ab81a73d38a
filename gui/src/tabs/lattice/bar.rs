//! The strip under the world: the brush, the time line, and the switch of the large plot.

use biotope_controller::Frame;
use biotope_controller::laboratory::{Input, Past, Scene, TIMELINE_MEGABYTES};
use biotope_controller::lattice::View;
use biotope_controller::picture::Scheme;
use biotope_model::Turn;
use eframe::egui::{
    self, Align, Button, Label, Layout, Margin, Panel, RichText, ScrollArea, Slider, Ui, WidgetInfo,
};

use super::brush::Brush;
use super::view_row;
use crate::widgets::{arrangement, fields, layout};

/// A shorter time line needs all its room.
const LEAST_WIDTH_FOR_LABEL: f32 = 150.0;

/// What a user does to the worlds on show.
pub(super) enum Intervention {
    /// It changes cells, and lets a run play on.
    Paint(Input),
    /// It goes to another moment, and pauses there.
    Travel(Input),
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Back,
    Forth,
}

impl Direction {
    /// The kept turn that is next to `turn` this way.
    pub(super) fn next_turn(self, past: &Past, turn: Turn) -> Option<Turn> {
        match self {
            Self::Back => past.turns.iter().copied().rfind(|&kept| kept < turn),
            Self::Forth => past.turns.iter().copied().find(|&kept| kept > turn),
        }
    }
}

pub(super) struct Bar<'a> {
    pub(super) frame: Option<&'a Frame<Scene>>,
    pub(super) scheme: Scheme,
    /// Why the worlds cannot be touched.
    pub(super) lock: Option<&'a str>,
    /// Whether the worlds have not yet taken all that they were sent.
    pub(super) is_behind: bool,
    pub(super) brush: &'a mut Brush,
    pub(super) shows_plot: &'a mut bool,
    pub(super) view: &'a mut View,
}

fn too_large() -> String {
    format!("This world is too large to keep its past in {TIMELINE_MEGABYTES} MB.")
}

impl Bar<'_> {
    pub(super) fn show(mut self, ui: &mut Ui) -> Vec<Intervention> {
        let mut interventions = Vec::new();
        let frame = egui::Frame::new().inner_margin(Margin { top: 8, left: 4, right: 4, bottom: 0 });
        let panel = Panel::bottom("laboratory bar").frame(frame).resizable(false).show_separator_line(false);
        panel.show(ui, |ui| {
            if let Some(frame) = self.frame.filter(|_| self.brush.is_held) {
                if arrangement::is_phone(ui) {
                    let row = ScrollArea::horizontal().id_salt("states");
                    row.show(ui, |ui| ui.horizontal(|ui| self.swatches(ui, &frame.scene)));
                }
                ui.horizontal_wrapped(|ui| self.paint_tools(ui, &frame.scene, &mut interventions));
            }
            if let Some(frame) = self.frame {
                view_row::show(ui, &frame.scene.sides[0], self.view);
            }
            ui.push_id("main row", |ui| ui.horizontal(|ui| self.main_row(ui, &mut interventions)));
        });
        interventions
    }

    fn main_row(&mut self, ui: &mut Ui, interventions: &mut Vec<Intervention>) {
        let paint = ui.add(Button::new("Paint").selected(self.brush.is_held));
        self.brush.is_held ^=
            paint.on_hover_text("Paint any state on the world, stopped or running: B").clicked();
        let Some(frame) = self.frame else {
            if let Some(lock) = self.lock.filter(|_| self.brush.is_held) {
                ui.add(Label::new(RichText::new(lock).weak()).wrap());
            }
            return;
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // A phone has that plot among its figures.
            if !layout::is_presenting(ui) && !arrangement::is_phone(ui) {
                let plot = ui.add(Button::new("Large plot").selected(*self.shows_plot));
                *self.shows_plot ^=
                    plot.on_hover_text("The shares, the ternary diagram and the measures: L").clicked();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                interventions
                    .extend(self.time_line(ui, frame).map(|turn| Intervention::Travel(Input::GoTo(turn))));
            });
        });
    }

    /// Gives the turn that was asked for.
    fn time_line(&self, ui: &mut Ui, frame: &Frame<Scene>) -> Option<Turn> {
        let too_large = too_large();
        let past = frame.scene.past.as_ref();
        let ends = past.and_then(|past| Some([*past.turns.first()?, *past.turns.last()?]));
        let [first, last] = ends.unwrap_or([frame.turn; 2]);
        let own_lock = match past {
            None => Some(too_large.as_str()),
            Some(_) => (first == last).then_some("There is no earlier turn to wind back to yet."),
        };
        if ui.available_width() > LEAST_WIDTH_FOR_LABEL {
            ui.weak("Rewind");
        }
        let mut turn = frame.turn.0;
        let slider = fields::locked(ui, self.lock.or(own_lock), |ui| {
            ui.spacing_mut().slider_width = ui.available_width().max(1.0);
            let slider = Slider::new(&mut turn, first.0..=last.0.max(first.0 + 1));
            ui.add(slider.show_value(false).trailing_fill(true).smart_aim(false))
        });
        slider.widget_info(|| WidgetInfo::slider(slider.enabled(), turn as f64, "Time line"));
        let slider = slider.on_hover_text("Wind back, and go on from there: Left and Right");
        let is_held = slider.is_pointer_button_down_on();
        if !slider.changed() || (is_held && self.is_behind) {
            return None;
        }
        // A key moves the slider by less than the gap between two kept turns.
        let way = if Turn(turn) < frame.turn { Direction::Back } else { Direction::Forth };
        match way {
            _ if !slider.has_focus() || is_held => Some(Turn(turn)),
            Direction::Back => way.next_turn(past?, Turn(turn + 1)),
            Direction::Forth => way.next_turn(past?, Turn(turn - 1)),
        }
    }

    fn swatches(&mut self, ui: &mut Ui, scene: &Scene) {
        let model = scene.sides[0].status.settings.model();
        self.brush.swatches(ui, model.states(), scene.palette(self.scheme), self.brush.state(model));
    }

    /// On a phone, the states have a row of their own.
    fn paint_tools(&mut self, ui: &mut Ui, scene: &Scene, interventions: &mut Vec<Intervention>) {
        if !arrangement::is_phone(ui) {
            self.swatches(ui, scene);
        }
        let state = self.brush.state(scene.sides[0].status.settings.model());
        self.brush.size_slider(ui);
        let fill = fields::button_unless(ui, self.lock, Button::new("Fill"));
        if fill.on_hover_text("Paints every cell").clicked() {
            interventions.extend([Input::BeginStroke, Input::Fill(state)].map(Intervention::Paint));
        }
        let too_large = too_large();
        let lock = |is_possible: fn(&Past) -> bool, otherwise| match &scene.past {
            None => Some(too_large.as_str()),
            Some(past) => self.lock.or((!is_possible(past)).then_some(otherwise)),
        };
        let undo = lock(|past| past.can_undo, "There is no stroke to undo.");
        let redo = lock(|past| past.can_redo, "There is no stroke to redo.");
        for (label, lock, help, input) in [
            ("Undo", undo, "Goes back to the moment before the last stroke: U", Input::Undo),
            ("Redo", redo, "Returns to the moment of the undoing: Y", Input::Redo),
        ] {
            if fields::button_unless(ui, lock, Button::new(label)).on_hover_text(help).clicked() {
                interventions.push(Intervention::Travel(input));
            }
        }
    }
}
