//! The Life tab.

mod about;
mod drawing;
mod entry;
mod hand;
mod link;
mod panels;
mod placement;
mod plane;
mod selection;

use biotope_controller::arguments::{self, TURNS_FIELD};
use biotope_controller::life::{self, Colony, Edit, LONGEST_STRIDE, Look, fields};
use biotope_controller::picture::{Scheme, Viewport};
use biotope_controller::{Autosave, Error, KEPT_MEGABYTES, RunState, Saved, Simulation, World, text};
use biotope_model::life::{Edge, Life, Pattern, PatternFile, Rule, Shape, WideArea};
use biotope_model::{Cell, SettingError, Size};
use drawing::Drawing;
use eframe::egui::{Context, Event, Key, Modifiers, Ui};
pub(super) use entry::TAB;
use hand::Hand;
pub(crate) use link::{STEP, parse_step};
use placement::Placement;
use plane::PlaneView;

use super::action::{self, Action, Undoing};
use super::form::Form;
use super::link::Link;
use super::memory::Memory;
use super::opening::Opening;
use super::page::{FileReader, Page};
use super::session::{self, Controls, NoCopy, Session, WORLD_FILE};
use super::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;
use crate::widgets::surround::Surround;
use crate::widgets::world_view::{Pointer, WorldView};
use crate::widgets::{figures, theme};

const FIRST_SIZE: Size = Size { width: 80, height: 80 };
/// Cells of this many points or more get lines between them.
const LEAST_RULED_CELL: f64 = 7.0;
/// The part of kept work with the first generation.
const DRAWING_FILE: &str = "drawing.biotope";

pub(crate) struct LifePage {
    pub(crate) session: Session<Colony>,
    /// The first generation as drawn, which Stop goes back to. `None` until the tab is first shown.
    drawing: Option<Drawing>,
    /// Whether the controller's world is that one, so that an edit goes to both.
    is_at_start: bool,
    form: Form,
    hand: Hand,
    /// The view of an open world. A bounded one has the session's.
    plane: PlaneView,
    /// A step is 2 to this power in generations.
    stride: u8,
    /// Whether the hand holds the drawing itself, which goes back if it is not placed.
    is_lifted: bool,
    library: Vec<(&'static str, Pattern)>,
    /// About the last file or paste, until the next edit.
    warnings: Vec<String>,
}

impl LifePage {
    fn new(context: &Context) -> Self {
        let mut form = Form::with_turns(fields::FIELDS);
        form.load(&fields::values(FIRST_SIZE, Edge::Rim, Rule::default()));
        Self {
            session: Session::new(context, WorldView::sparse()),
            drawing: None,
            is_at_start: false,
            form,
            hand: Hand::default(),
            plane: PlaneView::default(),
            stride: 0,
            is_lifted: false,
            library: life::library(),
            warnings: Vec::new(),
        }
    }

    /// The shape and the rule that the form asks for.
    fn world_typed(&self) -> Result<(Shape, Rule), SettingError> {
        fields::empty_world(&self.form.values())
    }

    fn fault(&self) -> Option<Verdict> {
        let of_turns = |error| Verdict::fault_at(panels::LAST_GENERATION.label, error);
        let of_world = self.world_typed().err().map(|error| self.form.fault(&error));
        of_world.or(self.generations_to_go().err().map(of_turns))
    }

    /// How far a run goes from the drawing, if it has an end. A checkpoint may be past generation 0.
    fn generations_to_go(&self) -> Result<Option<u64>, SettingError> {
        let first = self.drawing.as_ref().map_or(0, |drawing| drawing.colony().turn().0);
        let to_go = |last: u64| {
            let allowed = format!("{first} or later, where this world begins");
            last.checked_sub(first)
                .ok_or_else(|| SettingError::must_be("the last generation", &allowed, &last.to_string()))
        };
        self.form.turns()?.map(to_go).transpose()
    }

    /// Makes `colony` the drawing, with so many `turns` to go. Undo goes back to the one before.
    fn open(&mut self, mut colony: Colony, turns: Option<u64>, warnings: Vec<String>) {
        self.put_back();
        colony.widen_stage(FIRST_SIZE.width);
        show_in(&mut self.form, colony.life());
        self.form.set_or_clear(TURNS_FIELD, turns.map(|turns| colony.turn().0.saturating_add(turns)));
        self.warnings = warnings;
        self.drawing = Some(match self.drawing.take() {
            Some(earlier) => earlier.replaced_by(colony),
            None => Drawing::new(colony),
        });
        self.session.view.fit();
        self.plane.fit();
        self.hand.selection = None;
        self.restart(RunState::Stopped);
    }

    fn open_at_random(&mut self) -> Result<(), SettingError> {
        let (shape, rule) = match self.world_typed() {
            Ok(world) => world,
            Err(_) => (Shape::new(FIRST_SIZE, Edge::Rim)?, Rule::default()),
        };
        let mut colony = Colony::new(Life::new(shape, rule)?, String::new());
        colony.take(Edit::Sow(arguments::draw_seed()));
        self.open(colony, self.form.turns().ok().flatten(), Vec::new());
        Ok(())
    }

    fn restart(&mut self, state: RunState) {
        let Some(copy) = self.drawing.as_ref().map(|drawing| drawing.colony().try_clone()) else { return };
        self.start_with(state, copy.map_err(Error::from));
    }

    fn start_with(&mut self, state: RunState, colony: Result<Colony, Error>) {
        let settings = self.plane.look().map(Edit::Look).into_iter().chain([Edit::Stride(self.stride)]);
        let has_started = self.session.start(state, self.form.turns().ok().flatten(), || {
            let mut colony = colony?;
            for setting in settings {
                colony.take(setting);
            }
            Ok(colony)
        });
        self.is_at_start = has_started && state == RunState::Stopped;
    }

    pub(crate) fn set_stride(&mut self, power: u8) {
        if std::mem::replace(&mut self.stride, power) != power {
            self.session.send(Edit::Stride(power));
        }
    }

    /// The shape and the rule of the drawing.
    fn world_drawn(&self) -> Option<(Shape, Rule)> {
        let life = self.drawing.as_ref()?.colony().life();
        Some((life.shape(), life.rule()))
    }

    /// Takes a pattern to place.
    fn hold(&mut self, pattern: Pattern) {
        self.put_back();
        self.hand.hold(Some(pattern));
    }

    fn hold_file(&mut self, file: PatternFile) {
        self.hold(file.pattern.trimmed());
        let rule = self.world_drawn().map(|(_, rule)| rule);
        let other_rule = file
            .rule
            .filter(|&own| Some(own) != rule)
            .map(|own| format!("This pattern is meant for the rule {own}"));
        self.warnings =
            file.warning.iter().map(|warning| text::capitalised(warning)).chain(other_rule).collect();
    }

    fn lift(&mut self) {
        match self.drawing.as_ref().map_or(Ok(None), Drawing::cells) {
            Ok(Some(cells)) => {
                self.hand.hold(Some(cells));
                self.edit_start(Edit::Clear);
                self.is_lifted = true;
            }
            Ok(None) => {}
            Err(error) => self.warnings = vec![text::capitalised(&error.to_string())],
        }
    }

    fn put_away(&mut self) {
        self.hand.hold(None);
        if self.is_lifted {
            self.edit([Edit::Undo]);
        }
    }

    /// Why the drawing and its world cannot be changed now.
    fn lock(&self) -> Option<&'static str> {
        let is_free = self.session.state() == RunState::Stopped && self.session.unsaved().is_none();
        (!is_free).then_some(crate::widgets::fields::STOP_FIRST)
    }

    /// During a run, an edit changes that run alone.
    fn edit(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            let changes_world = matches!(edit, Edit::Undo | Edit::Redo | Edit::Reshape(..));
            if let Some(drawing) = self.drawing.as_mut().filter(|_| self.is_at_start) {
                drawing.edit(edit.clone());
                if changes_world {
                    show_in(&mut self.form, drawing.colony().life());
                }
                self.session.send(edit);
            } else if matches!(edit, Edit::Line { .. } | Edit::Place(..) | Edit::Change(..)) {
                self.session.change_by_hand(edit);
            } else {
                self.session.send(edit);
            }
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
        let drawn = self.world_drawn();
        if let Some((shape, rule)) = self.world_typed().ok().filter(|&typed| Some(typed) != drawn) {
            self.edit_start(Edit::Reshape(shape, rule));
        }
    }

    fn paint(&mut self, context: &Context, scheme: Scheme) {
        match self.session.scene_to_paint(scheme) {
            Some((scene, view)) if scene.shape.edge() == Edge::Open => {
                // The scale of an exported picture follows the size that this view knows.
                view.load_without_picture(scene.extent.clipped());
                self.plane.load(context, scene, &life::palette(scheme));
            }
            Some((scene, view)) => view.load(context, scene.stage, &scene.raster, &life::palette(scheme)),
            None => {}
        }
    }

    fn heading(&self, ui: &mut Ui) {
        let Some(frame) = &self.session.frame else { return };
        let scene = &frame.scene;
        let hint = self.hand.held().map(|_| "Click to place it".into());
        let news: Vec<String> = hint.into_iter().chain(scene.complaint.clone()).collect();
        let mut identity = life::identity(scene.shape, scene.rule, &scene.origin);
        let scale = self.plane.scale().filter(|_| scene.shape.edge() == Edge::Open);
        for detail in scale.into_iter().chain(self.hand.selection.map(|area| format!("{area} selected"))) {
            identity += &format!(", {detail}");
        }
        let turn = (format!("Generation {}", frame.turn), self.session.state());
        figures::heading(ui, turn, &news, (identity, self.session.view.zoom()));
    }

    /// Draws the world in the view that suits it, and orders the next frame.
    fn world(&mut self, ui: &mut Ui) -> Placement {
        let pointer = self.hand.pointer();
        let open = self.session.scene().filter(|scene| scene.shape.edge() == Edge::Open);
        let Some(whole) = open.map(|scene| scene.frame) else {
            if self.plane.look().is_some() {
                self.fit();
            }
            let shown = self.session.view.show(ui, pointer);
            self.session.controller.look(shown.viewport);
            return shown.into();
        };
        let known = self.plane.look();
        let (placement, pixels) = self.plane.show(ui, pointer, whole);
        if let Some(look) = self.plane.look().filter(|&look| Some(look) != known) {
            self.session.send(Edit::Look(look));
        }
        if pointer == Pointer::Pans && placement.response.double_clicked() {
            self.fit();
        }
        self.session.controller.look(Viewport::whole(pixels));
        placement
    }

    fn stage(&mut self, ui: &mut Ui, scheme: Scheme) {
        self.paint(ui.ctx(), scheme);
        let bounded = self.session.scene().filter(|scene| scene.shape.edge() != Edge::Open);
        let aspect =
            bounded.map_or(1.0, |scene| scene.stage.size.width as f32 / scene.stage.size.height as f32);
        Surround::of_picture(ui, aspect).show(ui, |ui| self.heading(ui));
        let placement = self.world(ui);
        let Some(scene) = self.session.scene() else { return };
        let bounds = (scene.shape.edge() != Edge::Open).then_some(scene.stage);
        rule_lines(ui, &placement, bounds.map_or(placement.visible(), WideArea::from));
        let edits = self.hand.work(ui, &placement, bounds);
        self.edit(edits);
        // A right click empties the hand without placing what it held.
        if self.hand.held().is_none() {
            self.put_back();
        }
    }
}

fn show_in(form: &mut Form, life: &Life) {
    form.load(&fields::values(life.shape().size(), life.shape().edge(), life.rule()));
}

fn rule_lines(ui: &Ui, placement: &Placement, world: WideArea) {
    let Some(cells) = world.overlap(placement.visible()).filter(|_| placement.cell_side >= LEAST_RULED_CELL)
    else {
        return;
    };
    let seen = placement.rect_of(cells).intersect(placement.response.rect);
    let painter = ui.painter_at(seen);
    let stroke = (1.0, theme::DARK.backdrop);
    for x in cells.corner.x..=cells.end.x {
        painter.vline(placement.position_of(Cell { x, ..cells.corner }).x + 0.5, seen.y_range(), stroke);
    }
    for y in cells.corner.y..=cells.end.y {
        painter.hline(seen.x_range(), placement.position_of(Cell { y, ..cells.corner }).y + 0.5, stroke);
    }
}

impl Page for LifePage {
    fn controls(&self) -> Option<&dyn Controls> {
        Some(&self.session)
    }

    fn controls_mut(&mut self) -> Option<&mut dyn Controls> {
        Some(&mut self.session)
    }

    fn can_start(&self) -> bool {
        self.fault().is_none()
    }

    fn start(&mut self, state: RunState) {
        self.put_back();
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

    fn stop_replaces_run(&self) -> bool {
        true
    }

    fn put_back(&mut self) {
        if self.is_lifted {
            self.put_away();
        }
    }

    fn stop(&mut self) {
        self.restart(RunState::Stopped);
    }

    fn fit(&mut self) {
        self.session.view.fit();
        self.plane.fit();
        self.session.send(Edit::Look(Look::Whole));
    }

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let opened = if self.drawing.is_none() { self.open_at_random() } else { Ok(()) };
        let warnings = (!self.warnings.is_empty()).then(|| Verdict::Advice(self.warnings.join("\n")));
        let verdict = opened.err().map(Verdict::fault).or(self.fault()).or(warnings);
        layout::settings(ui, "life", verdict, |ui| self.settings(ui, actions));
        // A size counts once it has been typed to its end: on the way it would clip the drawing.
        if self.lock().is_none() && !ui.ctx().text_edit_focused() {
            self.follow_form();
        }
        layout::figures(ui, "life", |ui| self.status(ui, scheme));
        layout::presented_plot(ui, |ui| self.presented_plot(ui, *scheme));
        layout::stage(ui, |ui| self.stage(ui, *scheme));
    }

    /// Takes a pasted pattern too.
    fn take_keys(&mut self, context: &Context, notices: &mut Notices) {
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        self.edit(
            action::undo_key(context).map(|way| if way == Undoing::Undo { Edit::Undo } else { Edit::Redo }),
        );
        if self.hand.held().is_some() {
            if pressed(Modifiers::NONE, Key::R) {
                self.hand.turn();
            }
            if pressed(Modifiers::NONE, Key::M) {
                self.hand.flip();
            }
            if pressed(Modifiers::NONE, Key::Escape) {
                self.put_away();
            }
        }
        self.take_selection_keys(context);
        if pressed(Modifiers::NONE, Key::OpenBracket) {
            self.set_stride(self.stride.saturating_sub(1));
        }
        if pressed(Modifiers::NONE, Key::CloseBracket) {
            self.set_stride(LONGEST_STRIDE.min(self.stride + 1));
        }
        let read = |event: &Event| {
            if let Event::Paste(text) = event { Some(PatternFile::read(text.as_bytes())) } else { None }
        };
        match context.input(|input| input.events.iter().find_map(read)) {
            Some(Ok(file)) => self.hold_file(file),
            Some(Err(error)) => notices.fail(Error::Read("what was pasted".into(), error)),
            None => {}
        }
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[
            ["Drag", "Draw"],
            ["Right drag", "Erase"],
            ["Middle drag", "Pan"],
            ["U or Ctrl+Z", "Undo"],
            ["Y or Ctrl+Y", "Redo"],
            ["Ctrl+V", "Paste a pattern"],
            ["R, M, Esc", "Turn, flip or put away a pattern or the selection"],
            ["Ctrl+A, X, C", "Select all, cut, copy"],
            ["Delete or Backspace", "Clear the selection"],
            ["[ and ]", "Halve or double the generations of a step"],
        ]
    }

    fn exports(&self) -> &'static [FileTask] {
        const PATTERN: FileTask =
            FileTask::Cells { title: "Pattern as .rle, .cells, .mc or .json", file: "pattern.rle" };
        &[FileTask::Picture, FileTask::Counts, PATTERN, FileTask::Movie]
    }

    /// A run's own changes come first, because the drawing can be shown only by ending the run.
    fn unsaved(&self) -> Option<Unsaved> {
        let drawing = self.drawing.as_ref()?;
        let is_unsaved = match self.hand.held().filter(|_| self.is_lifted) {
            Some(lifted) => !drawing.has_kept(lifted),
            None => drawing.is_unsaved(),
        };
        let description = if self.is_at_start { "a drawing" } else { "the drawing that this run began with" };
        let drawing = Unsaved { description, saved_by: Some(FileTask::SaveWorld) };
        self.session.unsaved().or(is_unsaved.then_some(drawing))
    }

    fn show_unsaved(&mut self, _: FileTask) {
        self.put_back();
        if self.session.unsaved().is_none() && !self.is_at_start {
            self.stop();
        }
    }

    fn mark_saved(&mut self, task: FileTask) {
        if !matches!(task, FileTask::SaveWorld | FileTask::Cells { .. }) {
            return;
        }
        self.session.release_work();
        if let Some(drawing) = self.drawing.as_mut().filter(|_| self.is_at_start) {
            drawing.mark_saved();
        }
    }

    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        let drawing = self.drawing.as_ref().filter(|_| self.fault().is_none());
        let drawing = drawing.ok_or_else(Link::needs_sound_settings)?;
        link::add_world(link, drawing.colony(), self.generations_to_go()?)
    }

    /// A drawing is part of any link, so only what was drawn during the run needs more.
    fn share(&mut self, link: &mut Link) -> Result<(), Error> {
        if self.session.was_changed_by_hand() {
            self.session.attach_world(link)?;
        } else {
            self.add_to_link(link)?;
        }
        if self.stride > 0 {
            link.add_option(STEP, 1u64 << self.stride);
        }
        Ok(())
    }

    fn keep_work(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        let Some(drawing) = &self.drawing else { return Ok(()) };
        let bytes = if self.is_lifted {
            let mut before = drawing.colony().try_clone().map_err(|_| NoCopy::TooLarge)?;
            before.take(Edit::Undo);
            session::checkpoint(&before, KEPT_MEGABYTES)?
        } else {
            session::checkpoint(drawing.colony(), KEPT_MEGABYTES)?
        };
        work.add(DRAWING_FILE, &bytes);
        self.session.keep_world(work)
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        if let Some(Saved::Life(colony)) = session::kept_world(work, DRAWING_FILE)? {
            self.open(*colony, None, Vec::new());
            self.drawing.iter_mut().for_each(Drawing::mark_unsaved);
        }
        if let Some(Saved::Life(colony)) = session::kept_world(work, WORLD_FILE)? {
            self.start_with(RunState::Paused, Ok(*colony));
            self.session.mark_unsaved();
        }
        Ok(())
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.form.store_or_load(memory);
    }

    fn file_reader(&self, _: FileTask) -> Option<FileReader> {
        Some(Box::new(|path| {
            let file = life::read_pattern(path)?;
            Ok(Opening::harmless(|page: &mut Self| page.hold_file(file)))
        }))
    }
}
