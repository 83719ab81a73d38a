//! The page itself: it keeps the worlds on show in step with the form.

use std::sync::Arc;

use biotope_controller::laboratory::{Input, Laboratory};
use biotope_controller::lattice::View;
use biotope_controller::picture::Scheme;
use biotope_controller::{Autosave, Error, RateMeter, RunState, World, arguments, lattice};
use biotope_model::lattice::Start;
use biotope_model::{SettingError, Turn};
use eframe::egui::{Context, Key, Modifiers, Ui, vec2};
use web_time::Instant;

use super::bar::{self, Bar, Intervention};
use super::brush::Brush;
use super::comparison::Comparison;
use super::form::{FormContext, LatticeForm, Watching};
use super::large_plot::LargePlot;
use super::plan::Plan;
use super::stage::Stage;
use super::start_choice::{OPEN_START, StartChoice};
use super::start_import::{Answer, StartImport};
use super::state::{PageState, Watch, Worlds};
use super::{link, status_panel};
use crate::tabs::action::{self, Action, Undoing};
use crate::tabs::link::Link;
use crate::tabs::memory::{Direction, Memory};
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::page::{ChosenFile, FileReader, Page};
use crate::tabs::session::{Controls, NoCopy, Session};
use crate::tabs::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;
use crate::widgets::surround::Surround;
use crate::widgets::world_view::WorldView;
use crate::widgets::{arrangement, figures, theme};

/// A larger world is made only when it is asked for, and not at each change of the form.
const MOST_PREVIEWED_CELLS: u64 = 1024 * 1024;
/// In a window of fewer points, the editor leaves no room for the figures.
const LEAST_WIDTH_FOR_EDITOR_AND_FIGURES: f32 = 1200.0;
/// The height of the large plot among a phone's figures.
const PHONE_PLOT_HEIGHT: f32 = 320.0;

const KEYS: &[[&str; 2]] = &[
    ["Drag", "Pan, or paint with the brush"],
    ["Right drag", "Pan with the brush"],
    ["B", "Take or put down the brush"],
    ["[ and ]", "A narrower or wider brush"],
    ["U and Y", "Undo or redo a stroke"],
    ["Left and Right", "Wind back or forth"],
    ["L", "The large plot"],
];

pub(crate) struct LatticePage<F> {
    pub(crate) session: Session<Laboratory>,
    pub(super) form: F,
    pub(super) watching: Option<Watching<F>>,
    start_import: Option<StartImport>,
    state: PageState,
    stage: Stage,
    view: View,
    brush: Brush,
    plot: LargePlot,
    event_meter: RateMeter,
    opening: Option<Opening>,
}

impl<F: LatticeForm> Named for LatticePage<F> {
    const NAME: TabName = F::NAME;
}

impl<F: LatticeForm> LatticePage<F> {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            session: Session::new(context, WorldView::default()),
            form: F::default(),
            watching: None,
            start_import: None,
            state: PageState::Empty(None),
            stage: Stage::default(),
            view: View::default(),
            brush: Brush::default(),
            plot: LargePlot::default(),
            event_meter: RateMeter::default(),
            opening: None,
        }
    }

    pub(super) fn plan(&self) -> Result<Plan, Verdict> {
        self.form.plan()
    }

    fn watch(&self) -> Watch {
        Watch { pause_at: self.form.run_form().pause_at(), plotted: self.plot.subject(), view: self.view }
    }

    fn is_stopped(&self) -> bool {
        self.session.state() == RunState::Stopped
    }

    /// Ends the run. The next frame shows how the form's own run begins, unless that would drop work.
    pub(super) fn clear(&mut self) {
        self.stop();
        self.state = PageState::Empty(None);
    }

    pub(crate) fn forget_file(&mut self) {
        self.form.forget_file();
    }

    /// What reads a picture or an array, and offers it as the start of this tab's model.
    pub(crate) fn start_reader(&self) -> FileReader {
        let read = self.own_form().start_reader();
        Box::new(move |path| {
            let offer = StartImport::of(path, read(path)?);
            Ok(Opening::harmless(|page: &mut Self| page.start_import = Some(offer)))
        })
    }

    fn ask_about_start(&mut self, context: &Context) {
        let Some(answer) = self.start_import.as_ref().and_then(|offer| offer.ask(context)) else { return };
        self.start_import = None;
        if let Answer::Taken(start) = answer {
            self.opening = Some(Opening::replacing_run("start anew", move |page: &mut Self| {
                page.form.run_form_mut().cells = StartChoice::of(&start);
                page.clear();
            }));
        }
    }

    /// Sets a second world beside the first, which differs as a value of [`VERSUS`](super::comparison::VERSUS) says.
    pub(crate) fn compare(&mut self, difference: &str) -> Result<(), SettingError> {
        self.form.run_form_mut().comparison = Comparison::parse(difference, &self.form.sliders())?;
        Ok(())
    }

    /// Starts the worlds of `plan`, which `make` builds.
    pub(super) fn start_with(
        &mut self,
        state: RunState,
        plan: Plan,
        make: impl FnOnce() -> Result<Laboratory, Error> + Send + 'static,
    ) {
        let watch = self.watch();
        let has_started = self.session.start(state, plan.turns, move || {
            let mut laboratory = make()?;
            watch.inputs(None).for_each(|input| laboratory.take(input));
            Ok(laboratory)
        });
        if !has_started {
            return;
        }
        // A zoom is of one world, and the run of a preview is that world.
        if !self.previews(&plan) {
            self.session.view.fit();
        }
        let worlds = Worlds { plan, watch };
        self.state =
            if state == RunState::Stopped { PageState::Preview(worlds) } else { PageState::Run(worlds) };
    }

    /// Whether turn 0 of `plan` is on show as a preview.
    fn previews(&self, plan: &Plan) -> bool {
        matches!(self.state, PageState::Preview(_)) && self.state.has_worlds_of(plan)
    }

    /// In Stop, shows turn 0 of the `plan`. A run that has ended stays, until the user works on how one begins.
    fn preview(&mut self, plan: Plan) {
        let looks_new = self.state.plan().is_some_and(|known| !known.looks_like(&plan));
        let has_run = matches!(self.state, PageState::Run(_));
        let is_wanted = looks_new || !has_run || self.brush.is_held || self.form.is_editing();
        let is_small = plan.worlds().all(|world| world.size().cells() <= MOST_PREVIEWED_CELLS);
        if is_wanted && is_small && !self.state.has_worlds_of(&plan) && self.session.unsaved().is_none() {
            self.start(RunState::Stopped);
        } else if let PageState::Empty(last) = &mut self.state {
            *last = Some(plan);
        }
    }

    /// Gives the running worlds the values of the `plan`. A number counts once it has been typed to its end.
    fn adjust(&mut self, context: &Context, plan: Plan) {
        let Some(worlds) = self.state.worlds_mut() else { return };
        if worlds.plan.values() != plan.values() && !context.text_edit_focused() {
            self.session.change_by_hand(Input::Values(plan.values()));
            worlds.plan = Plan { seed: worlds.plan.seed, ..plan };
        }
    }

    fn follow_form(&mut self, context: &Context) {
        if self.form.run_form().is_replay() {
            let settings = self.form.settings().ok();
            self.form.run_form_mut().end_replay_unless(settings.as_ref());
        }
        match self.plan() {
            Ok(plan) if self.is_stopped() => self.preview(plan),
            Ok(plan) => self.adjust(context, plan),
            Err(_) => {}
        }
        let watch = self.watch();
        if let Some(worlds) = self.state.worlds_mut() {
            let before = std::mem::replace(&mut worlds.watch, watch);
            watch.inputs(Some(before)).for_each(|input| self.session.send(input));
        }
    }

    /// Why the worlds on show cannot be painted or wound back.
    fn lock(&self) -> Option<&'static str> {
        if self.session.frame.is_none() {
            Some("There is no world yet. Press Play or Step.")
        } else if self.is_stopped() && !self.plan().is_ok_and(|plan| self.state.has_worlds_of(&plan)) {
            Some("The settings have changed since this run. Press Play or Step for a new one.")
        } else {
            None
        }
    }

    /// A stopped run that the user intervenes in is taken up again, paused.
    fn intervene(&mut self, intervention: Intervention) {
        match intervention {
            Intervention::Paint(input) => self.session.change_by_hand(input),
            Intervention::Travel(input) => {
                self.session.set_state(RunState::Paused);
                self.session.send(input);
                self.session.resume();
            }
        }
        self.state.end_preview();
    }

    fn has_large_plot(&self, context: &Context) -> bool {
        let has_room = !arrangement::is_phone(context);
        has_room && self.session.frame.is_some() && (self.plot.is_open || layout::is_presenting(context))
    }

    fn show_figures(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let frame = self.session.frame.as_deref();
        // It describes the world on show, or else the form.
        let Some(Plan { first, .. }) = self.state.plan() else { return };
        let (settings, palette) = match frame {
            Some(frame) => (&frame.scene.sides[0].status.settings, frame.scene.palette(*scheme).clone()),
            None => (first, lattice::palette(first.model(), *scheme)),
        };
        let differences = self.state.differences();
        match frame.filter(|_| arrangement::is_phone(ui)) {
            // Only the first part of a sheet is in view, so the counts come first.
            Some(frame) => {
                figures::close_up(ui);
                status_panel::populations(ui, Some(frame), settings.model(), &palette, differences);
                status_panel::reactions(ui, settings, &palette, scheme);
                theme::section(ui, "Large plot");
                ui.allocate_ui(vec2(ui.available_width(), PHONE_PLOT_HEIGHT), |ui| {
                    self.plot.contents(ui, frame, *scheme, differences, actions);
                });
            }
            None => {
                status_panel::reactions(ui, settings, &palette, scheme);
                status_panel::populations(ui, frame, settings.model(), &palette, differences);
            }
        }
        F::figures(ui, first);
        status_panel::speed(ui, self.session.turns_a_second(), self.event_meter.rate());
    }

    fn show_stage(&mut self, ui: &mut Ui, scheme: Scheme) {
        let lock = self.lock();
        let bar = Bar {
            frame: self.session.frame.as_deref(),
            scheme,
            lock,
            is_behind: self.session.backlog() > 0,
            brush: &mut self.brush,
            shows_plot: &mut self.plot.is_open,
            view: &mut self.view,
        };
        let sides = self.session.frame.iter().flat_map(|frame| &frame.scene.sides);
        let sizes = sides.map(|side| side.plane.size());
        let mut surround =
            Surround::of_picture(ui, sizes.map(|size| size.width as f32 / size.height as f32).sum());
        let mut interventions = surround.show(ui, |ui| bar.show(ui));
        let brush = (self.brush.is_held && lock.is_none()).then_some(&mut self.brush);
        let differences = self.state.differences();
        let paint = self.stage.show(ui, &mut surround, &mut self.session, scheme, differences, brush);
        interventions.extend(paint.into_iter().map(Intervention::Paint));
        for intervention in interventions {
            self.intervene(intervention);
        }
    }

    fn neighbouring_turn(&self, way: bar::Direction) -> Option<Turn> {
        let frame = self.session.frame.as_ref()?;
        way.next_turn(frame.scene.past.as_ref()?, frame.turn)
    }
}

impl<F: LatticeForm> Page for LatticePage<F> {
    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let verdict = match self.plan() {
            Ok(plan) => plan.first.faster_engine().map(|engine| {
                Verdict::Advice(format!(
                    "The {engine} engine would run this much faster, as an approximation"
                ))
            }),
            Err(fault) => Some(fault),
        };
        let mut after_watching = None;
        let context = FormContext {
            // A watched run's form is locked as a whole.
            is_stopped: self.is_stopped() || self.watching.is_some(),
            scheme: *scheme,
            verdict,
            actions,
            opening: &mut self.opening,
            after_watching: self.watching.is_some().then_some(&mut after_watching),
        };
        self.form.show(ui, context);
        if let Some(choice) = after_watching {
            self.opening = self.after_watching(choice);
        }
        self.ask_about_start(ui);
        self.follow_form(ui);
        let is_narrow = ui.content_rect().width() < LEAST_WIDTH_FOR_EDITOR_AND_FIGURES;
        let is_crowded = self.form.is_editing() && is_narrow && !arrangement::is_phone(ui);
        if self.has_large_plot(ui) {
            let differences = self.state.differences();
            if let Some(frame) = &self.session.frame {
                self.plot.show(ui, frame, *scheme, differences, actions);
            }
        } else if !is_crowded {
            layout::figures(ui, F::NAME.word, |ui| self.show_figures(ui, scheme, actions));
        }
        layout::stage(ui, |ui| self.show_stage(ui, *scheme));
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        KEYS
    }

    fn take_keys(&mut self, context: &Context, _: &mut Notices) {
        self.form.take_keys(context);
        let is_pressed = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        self.brush.is_held ^= is_pressed(Key::B);
        self.plot.is_open ^= is_pressed(Key::L);
        if is_pressed(Key::OpenBracket) {
            self.brush.narrow();
        }
        if is_pressed(Key::CloseBracket) {
            self.brush.widen();
        }
        let past = self.session.scene().and_then(|scene| scene.past.as_ref());
        let mut input = match (action::undo_key(context), past) {
            (Some(Undoing::Undo), Some(past)) if past.can_undo => Some(Input::Undo),
            (Some(Undoing::Redo), Some(past)) if past.can_redo => Some(Input::Redo),
            _ => None,
        };
        // A slider or a list in focus keeps the arrows.
        for (key, way) in [(Key::ArrowLeft, bar::Direction::Back), (Key::ArrowRight, bar::Direction::Forth)] {
            if !context.egui_wants_keyboard_input() && is_pressed(key) {
                input = self.neighbouring_turn(way).map(Input::GoTo);
            }
        }
        if let Some(input) = input.filter(|_| self.lock().is_none()) {
            self.intervene(Intervention::Travel(input));
        }
    }

    fn exports(&self) -> &'static [FileTask] {
        F::EXPORTS
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        // What a replay has put in the form is not stored, but the replay goes on.
        let form = self.own_form_mut();
        let with_replay = form.run_form().clone();
        form.run_form_mut().end_replay();
        form.store_or_load(memory);
        if memory.direction == Direction::Store {
            *form.run_form_mut() = with_replay;
        }
    }

    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        link::add_form(link, self.own_form())
    }

    fn share(&mut self, link: &mut Link) -> Result<(), Error> {
        if !self.session.is_repeatable() {
            return self.session.attach_world(link);
        }
        self.form.run_form_mut().fields.pin_seed()?;
        let has_run = matches!(self.state, PageState::Run(_));
        if has_run && self.plan().is_ok_and(|plan| !self.state.has_worlds_of(&plan)) {
            link.note_other_settings();
        }
        link::add_form(link, &self.form)
    }

    fn omission(&self, task: FileTask) -> Option<&'static str> {
        let has_two = self.session.scene().is_some_and(|scene| scene.sides.len() > 1);
        let holds_one = [FileTask::Picture, FileTask::LATTICE_CELLS, FileTask::Movie].contains(&task);
        (has_two && holds_one).then_some("This file has the left world alone.")
    }

    fn controls(&self) -> Option<&dyn Controls> {
        Some(&self.session)
    }

    fn controls_mut(&mut self) -> Option<&mut dyn Controls> {
        Some(&mut self.session)
    }

    fn can_start(&self) -> bool {
        self.plan().is_ok()
    }

    /// In the state Stopped, this is a preview.
    fn start(&mut self, state: RunState) {
        let Ok(mut plan) = self.plan() else { return };
        let previewed = match &self.state {
            PageState::Preview(worlds) => worlds.plan.seed,
            PageState::Empty(_) | PageState::Run(_) => None,
        };
        let seed = plan.seed.or(previewed).unwrap_or_else(arguments::draw_seed);
        plan.seed = Some(seed);
        self.form.run_form_mut().fields.show_seed(seed);
        self.start_with(state, plan.clone(), move || plan.laboratory(seed));
    }

    /// If turn 0 is on show already, this goes on to the next.
    fn first_step(&mut self) {
        let is_on_show = self.plan().is_ok_and(|plan| self.previews(&plan));
        self.start(RunState::Paused);
        if is_on_show {
            self.session.step();
        }
    }

    fn poll(&mut self, notices: &mut Notices) {
        if self.session.poll(notices)
            && let Some(scene) = self.session.scene()
        {
            self.event_meter.read(Instant::now(), scene.sides.iter().map(|side| side.status.events).sum());
        }
        if self.session.state() != RunState::Playing {
            self.event_meter = RateMeter::default();
        }
    }

    fn saves(&self) -> Option<FileTask> {
        Some(if self.form.is_editing() { FileTask::SaveModel } else { FileTask::SaveWorld })
    }

    fn file_reader(&self, task: FileTask) -> Option<FileReader> {
        if task != OPEN_START {
            return Some(self.form.file_reader(task));
        }
        let read = self.form.start_reader();
        Some(Box::new(move |path| {
            let cells = StartChoice::of(&Start::Cells(Arc::new(read(path)?)));
            Ok(Opening::harmless(|page: &mut Self| page.form.run_form_mut().cells = cells))
        }))
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        match (file.task, self.session.scene()) {
            (FileTask::Plot, Some(scene)) => {
                scene.save_plot(self.state.differences(), file.scheme, &file.destination())
            }
            _ => self.form.write_file(file),
        }
    }

    fn unsaved(&self) -> Option<Unsaved> {
        match (self.own_form().unsaved(), self.session.unsaved()) {
            (Some(model), Some(_)) => {
                Some(Unsaved { description: "an edited model and a changed run", ..model })
            }
            (model, run) => model.or(run),
        }
    }

    fn show_unsaved(&mut self, task: FileTask) {
        if task == FileTask::SaveModel {
            self.end_watching();
        }
    }

    fn keep_work(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        self.own_form().keep_work(work);
        self.session.keep_world(work)
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        self.restore_worlds(work)?;
        self.form.restore_work(work)
    }

    fn make_way(&mut self) {
        self.end_watching();
    }

    fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }
}
