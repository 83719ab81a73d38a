//! The page itself: it keeps the worlds on show in step with the form.

use biotope_controller::laboratory::{Input, Laboratory, Subject};
use biotope_controller::picture::Scheme;
use biotope_controller::{Error, RateMeter, RunState, World, arguments, lattice};
use biotope_model::lattice::Until;
use biotope_model::{SettingError, Turn};
use eframe::egui::{Context, Key, Modifiers, Ui};
use web_time::Instant;

use super::bar::{self, Bar, Touch};
use super::brush::Brush;
use super::comparison::Comparison;
use super::large_plot::LargePlot;
use super::plan::{Plan, WorldSettings};
use super::stage::Stage;
use super::start_choice::{OPEN_START, StartChoice};
use super::tab::{LabTab, Situation};
use super::{link, status_panel};
use crate::tabs::action::{self, Action, Undoing};
use crate::tabs::link::Link;
use crate::tabs::memory::{Direction, Memory};
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::page::{ChosenFile, FileReader, Page};
use crate::tabs::session::{Controls, Session};
use crate::tabs::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;
use crate::widgets::world_view::WorldView;

/// A larger world is made only when it is asked for, and not at each change of the form.
const MOST_PREVIEWED_CELLS: u64 = 1024 * 1024;
/// In a window of fewer points, the editor leaves no room for the figures.
const LEAST_WIDTH_FOR_EDITOR_AND_FIGURES: f32 = 1200.0;

const KEYS: &[[&str; 2]] = &[
    ["Drag", "Pan, or paint with the brush"],
    ["Right drag", "Pan with the brush"],
    ["B", "Take or put down the brush"],
    ["[ and ]", "A narrower or wider brush"],
    ["U and Y", "Undo or redo a stroke"],
    ["Left and Right", "Wind back or forth"],
    ["L", "The large plot"],
];

type WorldOf<T> = <<T as LabTab>::Settings as WorldSettings>::World;

pub(crate) struct LabPage<T: LabTab> {
    pub(crate) session: Session<Laboratory<WorldOf<T>>>,
    pub(crate) tab: T,
    /// What made the worlds on show, with their seed and their present values.
    made: Option<Plan<T::Settings>>,
    /// Whether those worlds only show how a run would begin. It then begins with their seed.
    is_preview: bool,
    /// The last plan that the form gave.
    planned: Option<Plan<T::Settings>>,
    /// The event at which the worlds were last told to pause.
    told_event: Option<Until>,
    /// What they were last told to plot.
    told_subject: Subject,
    stage: Stage,
    brush: Brush,
    plot: LargePlot,
    event_meter: RateMeter,
    opening: Option<Opening>,
}

impl<T: LabTab> Named for LabPage<T> {
    const NAME: TabName = T::NAME;
}

impl<T: LabTab> LabPage<T> {
    pub(crate) fn new(context: &Context) -> Self {
        Self {
            session: Session::new(context, WorldView::default()),
            tab: T::default(),
            made: None,
            is_preview: false,
            planned: None,
            told_event: None,
            told_subject: Subject::default(),
            stage: Stage::default(),
            brush: Brush::default(),
            plot: LargePlot::default(),
            event_meter: RateMeter::default(),
            opening: None,
        }
    }

    fn plan(&self) -> Result<Plan<T::Settings>, Verdict> {
        self.tab.run_form().plan(self.tab.settings().map_err(Verdict::fault)?)
    }

    fn is_stopped(&self) -> bool {
        self.session.state() == RunState::Stopped
    }

    /// Shows a saved world, paused. The form must have been filled in from it.
    pub(crate) fn resume(&mut self, world: WorldOf<T>, turns: Option<u64>) {
        self.made = self.plan().ok();
        let form = self.tab.run_form_mut();
        form.fields.is_seed_pinned = form.is_replay();
        self.start_with(RunState::Paused, turns, || Ok(Laboratory::new(world)));
    }

    /// Sets a second world beside the first, which differs as a value of [`VERSUS`](super::VERSUS) says.
    pub(crate) fn compare(&mut self, difference: &str) -> Result<(), SettingError> {
        self.tab.run_form_mut().comparison = Comparison::parse(difference, &self.tab.knobs())?;
        Ok(())
    }

    fn start_with(
        &mut self,
        state: RunState,
        turns: Option<u64>,
        make: impl FnOnce() -> Result<Laboratory<WorldOf<T>>, Error> + Send + 'static,
    ) {
        let event = self.tab.run_form().pause_at();
        let subject = self.plot.subject();
        self.told_event = event;
        self.told_subject = subject;
        self.is_preview = state == RunState::Stopped;
        self.session.start(state, turns, move || {
            let mut laboratory = make()?;
            laboratory.take(Input::PauseAt(event));
            laboratory.take(Input::Plot(Some(subject)));
            Ok(laboratory)
        });
    }

    fn has_worlds_of(&self, plan: &Plan<T::Settings>) -> bool {
        self.made.as_ref().is_some_and(|made| plan.allows(made))
    }

    /// In Stop, shows turn 0 of the `plan` whenever the user is working on how it begins.
    fn preview(&mut self, plan: &Plan<T::Settings>) {
        let looks_new = self.planned.as_ref().is_some_and(|planned| !planned.looks_like(plan));
        let is_wanted = looks_new || self.is_preview || self.brush.is_held || self.tab.is_editing();
        let is_small = plan.worlds().all(|world| world.size().area() <= MOST_PREVIEWED_CELLS);
        if is_wanted && is_small && !self.has_worlds_of(plan) && self.session.unsaved().is_none() {
            self.start(RunState::Stopped);
        }
    }

    /// Gives the running worlds the values of the `plan`. A number counts once it has been typed to its end.
    fn adjust(&mut self, context: &Context, plan: &Plan<T::Settings>) {
        let Some(made) = &mut self.made else { return };
        if made.values() != plan.values() && !context.text_edit_focused() {
            *made = Plan { seed: made.seed, ..plan.clone() };
            self.session.change_by_hand(Input::Values(plan.values()));
        }
    }

    fn follow_form(&mut self, context: &Context) {
        if self.tab.run_form().is_replay() {
            let settings = self.tab.settings().ok();
            self.tab.run_form_mut().end_replay_unless(settings.as_ref().map(WorldSettings::lattice));
        }
        if let Ok(plan) = self.plan() {
            if self.is_stopped() {
                self.preview(&plan);
            } else {
                self.adjust(context, &plan);
            }
            self.planned = Some(plan);
        }
        let event = self.tab.run_form().pause_at();
        let subject = self.plot.subject();
        if event != self.told_event {
            self.session.send(Input::PauseAt(event));
        }
        if subject != self.told_subject {
            self.session.send(Input::Plot(Some(subject)));
        }
        self.told_event = event;
        self.told_subject = subject;
    }

    /// Why the worlds on show cannot be painted or wound back.
    fn lock(&self) -> Option<&'static str> {
        if self.session.frame.is_none() {
            Some("There is no world yet. Press Play or Step.")
        } else if self.is_stopped() && !self.plan().is_ok_and(|plan| self.has_worlds_of(&plan)) {
            Some("The settings have changed since this run. Press Play or Step for a new one.")
        } else {
            None
        }
    }

    /// A stopped run that is touched is taken up again, paused.
    fn touch(&mut self, touch: Touch) {
        match touch {
            Touch::Paint(input) => self.session.change_by_hand(input),
            Touch::Travel(input) => {
                self.session.set_state(RunState::Paused);
                self.session.send(input);
            }
        }
        self.session.resume();
        self.is_preview = false;
    }

    fn has_large_plot(&self, context: &Context) -> bool {
        self.session.frame.is_some() && (self.plot.is_open || layout::is_presenting(context))
    }

    fn differences(&self) -> &[String] {
        self.made.as_ref().map_or(&[], Plan::differences)
    }

    fn show_figures(&self, ui: &mut Ui, scheme: &mut Scheme) {
        let frame = self.session.frame.as_deref();
        // It describes the world on show, or else the form.
        let plan = self.made.as_ref().filter(|_| frame.is_some()).or(self.planned.as_ref());
        let Some(settings) = plan.map(|plan| &plan.first) else { return };
        let palette = match frame {
            Some(frame) => frame.scene.palette(*scheme).clone(),
            None => self.tab.palette(*scheme),
        };
        let lattice = frame.map_or(settings.lattice(), |frame| &frame.scene.sides[0].standing.settings);
        status_panel::reactions(ui, lattice, &palette, scheme);
        status_panel::populations(ui, frame, lattice.model(), &palette, self.differences());
        T::figures(ui, settings);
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
        };
        let mut touches = bar.show(ui);
        let brush = (self.brush.is_held && lock.is_none()).then_some(&mut self.brush);
        let differences = self.made.as_ref().map_or(&[][..], Plan::differences);
        let paint = self.stage.show(ui, &mut self.session, scheme, differences, brush);
        touches.extend(paint.into_iter().map(Touch::Paint));
        for touch in touches {
            self.touch(touch);
        }
    }

    fn neighbouring_turn(&self, way: bar::Way) -> Option<Turn> {
        let frame = self.session.frame.as_ref()?;
        way.next_turn(frame.scene.past.as_ref()?, frame.turn)
    }
}

impl<T: LabTab> Page for LabPage<T> {
    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>) {
        let verdict = match self.plan() {
            Ok(plan) => T::advice(&plan.first).map(Verdict::Advice),
            Err(fault) => Some(fault),
        };
        let is_stopped = self.is_stopped();
        self.tab.show(
            ui,
            Situation { is_stopped, scheme: *scheme, verdict, actions, opening: &mut self.opening },
        );
        self.follow_form(ui);
        let is_crowded =
            self.tab.is_editing() && ui.content_rect().width() < LEAST_WIDTH_FOR_EDITOR_AND_FIGURES;
        if self.has_large_plot(ui) {
            let differences = self.made.as_ref().map_or(&[][..], Plan::differences);
            if let Some(frame) = &self.session.frame {
                self.plot.show(ui, frame, *scheme, differences, actions);
            }
        } else if !is_crowded {
            layout::figures(ui, T::NAME.word, |ui| self.show_figures(ui, scheme));
        }
        layout::stage(ui, |ui| self.show_stage(ui, *scheme));
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        KEYS
    }

    fn take_keys(&mut self, context: &Context, _: &mut Notices) {
        self.tab.take_keys(context);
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
        for (key, way) in [(Key::ArrowLeft, bar::Way::Back), (Key::ArrowRight, bar::Way::Forth)] {
            if !context.egui_wants_keyboard_input() && is_pressed(key) {
                input = self.neighbouring_turn(way).map(Input::GoTo);
            }
        }
        if let Some(input) = input.filter(|_| self.lock().is_none()) {
            self.touch(Touch::Travel(input));
        }
    }

    fn exports(&self) -> &'static [FileTask] {
        T::EXPORTS
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        // What a replay has put in the form is not stored, but the replay goes on.
        let form = self.tab.run_form().clone();
        self.tab.run_form_mut().end_replay();
        self.tab.store_or_load(memory);
        if memory.direction == Direction::Store {
            *self.tab.run_form_mut() = form;
        }
    }

    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        let plan = self.plan().map_err(|_| Link::needs_sound_settings())?;
        self.tab.add_to_link(&plan.first, link)?;
        link::add_run(link, &plan, self.tab.run_form())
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
        let previewed = self.made.as_ref().filter(|_| self.is_preview).and_then(|made| made.seed);
        let seed = plan.seed.or(previewed).unwrap_or_else(arguments::draw_seed);
        plan.seed = Some(seed);
        self.tab.run_form_mut().fields.ensure_seed(&mut plan.seed);
        self.made = Some(plan.clone());
        self.start_with(state, plan.turns, move || plan.laboratory(seed));
    }

    fn poll(&mut self, notices: &mut Notices) {
        if self.session.poll(notices)
            && let Some(scene) = self.session.scene()
        {
            self.event_meter.read(Instant::now(), scene.sides.iter().map(|side| side.standing.events).sum());
        }
        if self.session.state() != RunState::Playing {
            self.event_meter = RateMeter::default();
        }
    }

    fn saves(&self) -> Option<FileTask> {
        Some(if self.tab.is_editing() { FileTask::SaveModel } else { FileTask::SaveWorld })
    }

    fn file_reader(&self, task: FileTask) -> Option<FileReader> {
        if task != OPEN_START {
            return Some(T::file_reader());
        }
        let model = self.tab.model();
        let [standard, colour_blind] = [Scheme::Standard, Scheme::ColourBlind].map(|it| self.tab.palette(it));
        Some(Box::new(move |path| {
            let palette = |scheme| match scheme {
                Scheme::ColourBlind => colour_blind.clone(),
                _ => standard.clone(),
            };
            let cells = StartChoice::of(&lattice::open_drawn_start(path, &model, palette)?);
            Ok(Opening::harmless(|page: &mut Self| page.tab.run_form_mut().cells = cells))
        }))
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        match (file.task, self.session.scene()) {
            (FileTask::Plot, Some(scene)) => {
                scene.save_plot(self.differences(), file.scheme, &file.destination())
            }
            _ => self.tab.write_file(file),
        }
    }

    fn unsaved(&self) -> Option<Unsaved> {
        match (self.tab.unsaved(), self.session.unsaved()) {
            (Some(model), Some(_)) => {
                Some(Unsaved { description: "an edited model and a changed run", ..model })
            }
            (model, run) => model.or(run),
        }
    }

    fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }
}
