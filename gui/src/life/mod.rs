//! The Life tab.

mod form;
mod hand;
mod panels;

use biotope_controller::life::{self, Colony, Edit};
use biotope_controller::picture::Scheme;
use biotope_controller::{Error, Frame, RunState, Simulation, World, arguments, text};
use biotope_model::life::{Edge, Life, Pattern, PatternFile, Rule, Shape};
use biotope_model::{SettingError, Size, Turn};
use eframe::egui::{CentralPanel, Context, Event, Key, Modifiers, Panel, Rect, ScrollArea, Ui};
use form::Form;
use hand::Hand;

use crate::action::Action;
use crate::notices::Notices;
use crate::page::Page;
use crate::session::{Controls, Session};
use crate::theme;
use crate::widgets::figures;
use crate::widgets::world_view::{Shown, WorldView};

const FIRST_SIZE: Size = Size { width: 80, height: 80 };
/// Cells of this many points or more get lines between them.
const LEAST_RULED_CELL: f32 = 7.0;

pub(crate) struct LifePage {
    pub(crate) session: Session<Colony>,
    /// The first generation as drawn, which Stop goes back to. `None` until the tab is first shown.
    drawing: Option<Colony>,
    /// Whether the controller's world is that one, so that an edit goes to both.
    is_at_start: bool,
    form: Form,
    hand: Hand,
    /// Whether the hand holds the drawing itself, which goes back if it is not placed.
    is_lifted: bool,
    library: Vec<(&'static str, Pattern)>,
    view: WorldView,
    /// About the last file or paste, until the next edit.
    warnings: Vec<String>,
}

impl LifePage {
    pub(crate) fn new(context: &Context) -> Self {
        let sides = [FIRST_SIZE.width, FIRST_SIZE.height].map(|side| side.to_string());
        let form = Form { sides, edge: Edge::Rim, rule: Rule::default().to_string(), turns: String::new() };
        let (drawing, is_at_start, hand, is_lifted, warnings) = Default::default();
        Self {
            session: Session::new(context),
            drawing,
            is_at_start,
            form,
            hand,
            is_lifted,
            library: life::library(),
            view: WorldView::sparse(),
            warnings,
        }
    }

    /// Makes `colony` the drawing, and gives its generation.
    pub(crate) fn open(&mut self, mut colony: Colony, turns: Option<u64>, warnings: Vec<String>) -> Turn {
        colony.widen_stage(FIRST_SIZE.width);
        let (life, turns) = (colony.life(), turns.map_or(String::new(), |turns| turns.to_string()));
        let turn = life.turn();
        (self.form, self.warnings) = (Form::of(life.shape(), life.rule(), turns), warnings);
        (self.drawing, self.is_lifted) = (Some(colony), false);
        self.view.fit();
        self.restart(RunState::Stopped);
        turn
    }

    fn open_at_random(&mut self) -> Result<(), SettingError> {
        let mut colony =
            Colony::new(Life::new(Shape::new(FIRST_SIZE, Edge::Rim)?, Rule::default())?, String::new());
        colony.take(Edit::Sow(arguments::draw_seed()));
        self.open(colony, None, Vec::new());
        Ok(())
    }

    fn restart(&mut self, state: RunState) {
        let Some(copy) = self.drawing.as_ref().map(Colony::try_clone) else { return };
        self.session.start(state, self.form.turns().ok().flatten(), || Ok(copy?));
        self.is_at_start = state == RunState::Stopped;
    }

    /// Takes a pattern to place.
    pub(crate) fn hold(&mut self, file: PatternFile) {
        let rule = self.drawing.as_ref().map(|drawing| drawing.life().rule());
        let other_rule = file
            .rule
            .filter(|&own| Some(own) != rule)
            .map(|own| format!("This pattern is meant for the rule {own}"));
        self.warnings =
            file.warning.iter().map(|warning| text::capitalised(warning)).chain(other_rule).collect();
        self.hand.hold(Some(file.pattern.trimmed()));
    }

    fn lift(&mut self) {
        if let Some(life) = self.drawing.as_ref().map(Colony::life)
            && let Some(living) = life.bounding_box()
        {
            self.hand.hold(Some(life.pattern(living)));
            self.edit_start(Edit::Clear);
            self.is_lifted = true;
        }
    }

    fn put_away(&mut self) {
        self.hand.hold(None);
        self.edit(self.is_lifted.then_some(Edit::Undo));
    }

    /// During a run, an edit changes that run alone.
    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            let changes_world = matches!(edit, Edit::Undo | Edit::Redo | Edit::Reshape(..));
            if let Some(drawing) = self.drawing.as_mut().filter(|_| self.is_at_start) {
                drawing.take(edit.clone());
                if changes_world {
                    self.form =
                        Form::of(drawing.life().shape(), drawing.life().rule(), self.form.turns.clone());
                }
            }
            self.session.controller.input(edit);
            self.warnings.clear();
            self.is_lifted = false;
        }
    }

    /// An edit of the drawing, even if a run that has ended is still on show.
    fn edit_start(&mut self, edit: Edit) {
        if !self.is_at_start {
            self.restart(RunState::Stopped);
        }
        self.edit([Edit::Begin, edit]);
    }

    fn follow_form(&mut self) {
        let drawn = self.drawing.as_ref().map(|drawing| (drawing.life().shape(), drawing.life().rule()));
        if let Some((shape, rule)) = self.form.world().ok().filter(|&typed| Some(typed) != drawn) {
            self.edit_start(Edit::Reshape(shape, rule));
        }
    }

    /// The keys of this tab alone, and a pasted pattern.
    pub(crate) fn take_keys(&mut self, context: &Context, notices: &mut Notices) {
        if context.text_edit_focused() {
            return;
        }
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        let redoes =
            pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y);
        self.edit(redoes.then_some(Edit::Redo).or(pressed(Modifiers::COMMAND, Key::Z).then_some(Edit::Undo)));
        if self.hand.held().is_some() {
            pressed(Modifiers::NONE, Key::R).then(|| self.hand.turn());
            pressed(Modifiers::NONE, Key::M).then(|| self.hand.flip());
            pressed(Modifiers::NONE, Key::Escape).then(|| self.put_away());
        }
        let read = |event: &Event| {
            if let Event::Paste(text) = event { Some(PatternFile::read(text.as_bytes())) } else { None }
        };
        match context.input(|input| input.events.iter().find_map(read)) {
            Some(Ok(file)) => self.hold(file),
            Some(Err(error)) => notices.fail(Error::Read("what was pasted".into(), error)),
            None => {}
        }
    }

    fn stage(&mut self, ui: &mut Ui, scheme: Scheme) {
        if let Some(Frame { scene, .. }) = self.session.frame_to_paint(scheme) {
            self.view.load(ui.ctx(), scene.stage, &scene.raster, &life::palette(scheme));
        }
        if let Some(frame) = &self.session.frame {
            let scene = &frame.scene;
            let hint =
                self.hand.held().map(|_| "Click to place it".into()).filter(|_| self.warnings.is_empty());
            let news: Vec<String> =
                self.warnings.iter().cloned().chain(hint).chain(scene.complaint.clone()).collect();
            let identity = life::identity(scene.shape, scene.rule, &scene.origin);
            figures::heading(
                ui,
                (format!("Generation {}", frame.turn), self.session.state()),
                &news,
                (identity, self.view.zoom()),
            );
        }
        let shown = self.view.show(ui, self.hand.pointer());
        if let Some(frame) = &self.session.frame {
            rule_lines(ui, &shown, shown.rect_of(frame.scene.stage));
            let edits = self.hand.work(ui, &shown, frame.scene.stage);
            self.edit(edits);
        }
        self.session.controller.look(shown.viewport);
    }
}

fn rule_lines(ui: &Ui, shown: &Shown, world: Rect) {
    let (seen, side) = (world.intersect(shown.response.rect), shown.cell_side);
    if side >= LEAST_RULED_CELL {
        let lines = |start: f32, from: f32, to: f32| {
            (((from - start) / side) as u32..=((to - start) / side) as u32)
                .map(move |line| start + line as f32 * side)
        };
        let (painter, stroke) = (ui.painter_at(seen), (1.0, theme::BACKDROP));
        lines(world.left(), seen.left(), seen.right())
            .for_each(|x| _ = painter.vline(x + 0.5, seen.y_range(), stroke));
        lines(world.top(), seen.top(), seen.bottom())
            .for_each(|y| _ = painter.hline(seen.x_range(), y + 0.5, stroke));
    }
}

impl Page for LifePage {
    fn controls(&self) -> &dyn Controls {
        &self.session
    }

    fn controls_mut(&mut self) -> &mut dyn Controls {
        &mut self.session
    }

    fn view(&mut self) -> &mut WorldView {
        &mut self.view
    }

    fn can_start(&self) -> bool {
        self.form.fault().is_none()
    }

    fn start(&mut self, state: RunState) {
        self.follow_form();
        self.restart(state);
    }

    /// The first generation is on show already, so this goes on to the next.
    fn first_step(&mut self) {
        self.start(RunState::Paused);
        self.session.step();
    }

    fn can_stop(&self) -> bool {
        !self.is_at_start
    }

    fn stop(&mut self) {
        self.restart(RunState::Stopped);
    }

    fn poll(&mut self, notices: &mut Notices) {
        self.session.poll(notices);
    }

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let fault =
            self.drawing.is_none().then(|| self.open_at_random().err()).flatten().or(self.form.fault());
        theme::side(Panel::left("life")).show(ui, |ui| {
            let words = fault.map(|fault| text::capitalised(&fault.to_string()));
            theme::footer("fault", words.is_none())
                .show(ui, |ui| words.map(|words| ui.colored_label(theme::ERROR, words)));
            ScrollArea::vertical().show(ui, |ui| self.settings(ui, actions));
        });
        // A size counts once it has been typed to its end: on the way it would clip the drawing.
        if self.session.state() == RunState::Stopped && !ui.ctx().text_edit_focused() {
            self.follow_form();
        }
        theme::side(Panel::right("ages"))
            .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.status(ui, scheme)));
        CentralPanel::default().frame(theme::stage()).show(ui, |ui| self.stage(ui, *scheme));
    }
}
