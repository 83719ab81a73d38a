//! The Vehicles tab.

mod about;
mod entry;
mod followed;
mod hand;
mod key;
mod settings_panel;
mod shapes;
mod status_panel;

use std::time::Duration;

use biotope_controller::arguments::{self, SEED_FIELD, TURNS_FIELD};
use biotope_controller::picture::Scheme;
use biotope_controller::vehicles::{self, Habitat, Input, RunSettings};
use biotope_controller::{Autosave, Error, Frame, RunState, Saved, World};
use biotope_model::vehicles::Item;
use biotope_model::{Area, SettingError};
use eframe::egui::{Context, Key, Modifiers, Ui, vec2};
pub(super) use entry::TAB;
use hand::Hand;
use web_time::Instant;

use super::action::Action;
use super::form::Form;
use super::link::Link;
use super::memory::Memory;
use super::page::Page;
use super::session::{self, Controls, NoCopy, Session, WORLD_FILE};
use crate::widgets::figures;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout;
use crate::widgets::notices::Notices;
use crate::widgets::surround::Surround;
use crate::widgets::world_view::WorldView;

/// A field that begins with more vehicles and items is made only when it is asked for.
const MOST_PREVIEWED_OBJECTS: u64 = 200_000;

/// The world on the controller's thread.
#[derive(Clone, Copy)]
struct DisplayedRun {
    /// With its seed, and the rates that it was last given.
    run: RunSettings,
    last_turn: Option<u64>,
    /// Whether it only shows how a run would begin. That run then has its seed.
    is_preview: bool,
}

impl DisplayedRun {
    /// Whether it is one of the runs that the form's `next` may give.
    fn suits(&self, (next, last_turn): (RunSettings, Option<u64>)) -> bool {
        RunSettings { seed: next.seed.or(self.run.seed), ..next } == self.run && last_turn == self.last_turn
    }
}

pub(crate) struct VehiclesPage {
    pub(crate) session: Session<Habitat>,
    form: Form,
    adjust_while_running: bool,
    hand: Hand,
    shows_debug_layer: bool,
    on_show: Option<DisplayedRun>,
    /// How long this run has played.
    elapsed: Duration,
    /// When that was last added to, if the run was playing then.
    ticked: Option<Instant>,
}

impl VehiclesPage {
    fn new(context: &Context) -> Self {
        let start = RunSettings::default();
        let mut page = Self {
            session: Session::new(context, WorldView::continuous()),
            form: Form::with_turns(vehicles::fields::FIELDS),
            adjust_while_running: false,
            hand: Hand::default(),
            shows_debug_layer: false,
            on_show: None,
            elapsed: Duration::ZERO,
            ticked: None,
        };
        page.load(&start, None);
        page
    }

    fn load(&mut self, start: &RunSettings, turns: Option<u64>) {
        self.form.load(&RunSettings::values(&start.settings));
        self.form.set_seed_and_turns(start.seed, turns);
    }

    /// The next run, and its last turn if it has an end.
    fn next_run(&self) -> Result<(RunSettings, Option<u64>), SettingError> {
        Ok((RunSettings::parse(&self.form.values())?, self.form.turns()?))
    }

    /// Shows a saved world, paused, with so many `turns` to go.
    fn resume(&mut self, world: Habitat, turns: Option<u64>) {
        let run = RunSettings::new(*world.field().settings(), Some(world.field().seed()));
        let last_turn = turns.map(|turns| world.turn().0.saturating_add(turns));
        self.load(&run, last_turn);
        self.form.is_seed_pinned = false;
        self.on_show = None;
        self.start_with(RunState::Paused, run, last_turn, || Ok(world));
    }

    fn start_with(
        &mut self,
        state: RunState,
        run: RunSettings,
        last_turn: Option<u64>,
        make: impl FnOnce() -> Result<Habitat, Error> + Send + 'static,
    ) {
        if !self.session.start(state, last_turn, make) {
            return;
        }
        // A zoom is of one world, and the run of a preview is that world.
        if !self.previews((run, last_turn)) {
            self.session.view.fit();
        }
        self.on_show = Some(DisplayedRun { run, last_turn, is_preview: state == RunState::Stopped });
        self.elapsed = Duration::ZERO;
    }

    /// Whether turn 0 of the `next` run is on show as a preview.
    fn previews(&self, next: (RunSettings, Option<u64>)) -> bool {
        self.on_show.is_some_and(|shown| shown.is_preview && shown.suits(next))
    }

    /// Shows turn 0 of the form's run until one has been started, and gives a run under way the form's rates.
    fn follow_form(&mut self, context: &Context) {
        let Ok(next @ (RunSettings { settings, .. }, _)) = self.next_run() else { return };
        if self.session.state() == RunState::Stopped {
            let objects = settings.vehicles() + settings.count(Item::Food) + settings.count(Item::Poison);
            let is_wanted = self.on_show.is_none_or(|shown| shown.is_preview) && !self.previews(next);
            if is_wanted && objects <= MOST_PREVIEWED_OBJECTS {
                self.start(RunState::Stopped);
            }
        } else if let Some(shown) = &mut self.on_show
            && shown.run.settings.rates() != settings.rates()
            // A number counts once it has been typed to its end.
            && !context.text_edit_focused()
        {
            shown.run.settings = settings;
            self.session.change_by_hand(Input::Rates(settings.rates()));
        }
    }

    /// An item that is dropped on a preview makes that a run.
    fn put(&mut self, input: Input) {
        // The form of a stopped field is free, and its rates would be taken for an adjustment.
        if let Some(shown) = self.on_show.as_mut().filter(|_| self.session.state() == RunState::Stopped) {
            shown.is_preview = false;
            self.form.load(&RunSettings::values(&shown.run.settings));
        }
        self.session.change_by_hand(input);
    }

    fn stage(&mut self, ui: &mut Ui, scheme: Scheme) {
        let state = self.session.state();
        let is_following = self.session.scene().is_some_and(|scene| scene.followed.is_some());
        let mut surround = Surround::of(ui);
        surround.show(ui, |ui| key::show(ui, scheme, self.shows_debug_layer || is_following));
        if let Some((scene, view)) = self.session.scene_to_paint(scheme) {
            let field = Area::at_origin(scene.settings.size());
            match scene.items {
                Some(_) => view.load_without_picture(field),
                None => view.load(ui.ctx(), field, &scene.raster, &vehicles::palette(scheme)),
            }
        }
        let Some(Frame { scene, turn, provenance, .. }) = self.session.frame.as_deref() else {
            figures::no_world_yet(ui, state);
            return self.session.controller.look(self.session.view.show(ui, self.hand.pointer()).viewport);
        };
        let is_crowded = self.shows_debug_layer && scene.vehicles.is_none();
        let news = scene.extinction.clone().or(is_crowded.then(|| "Zoom in for the debug layer".into()));
        let identity = vehicles::identity(&scene.settings, scene.seed, *provenance);
        surround.show(ui, |ui| {
            let turn = (format!("Turn {turn}"), state);
            figures::heading(ui, turn, news.as_slice(), (identity, self.session.view.zoom()));
        });
        if let Some(followed) = scene.followed.as_ref().filter(|it| self.hand.tracks && it.died.is_none()) {
            self.session.view.centre_on(vec2(followed.vehicle.position().x, followed.vehicle.position().y));
        }
        let shown = self.session.view.show(ui, self.hand.pointer());
        shapes::Canvas::new(ui, &shown, scene, scheme).draw(scene, self.shows_debug_layer);
        for input in self.hand.work(&shown, scene) {
            match input {
                Input::Put(..) => self.put(input),
                Input::Rates(_) | Input::Follow(_) | Input::FollowNearest(_) => self.session.send(input),
            }
        }
        self.session.controller.look(shown.viewport);
    }
}

impl Page for VehiclesPage {
    fn controls(&self) -> Option<&dyn Controls> {
        Some(&self.session)
    }

    fn controls_mut(&mut self) -> Option<&mut dyn Controls> {
        Some(&mut self.session)
    }

    fn can_start(&self) -> bool {
        self.next_run().is_ok()
    }

    /// In the state Stopped, this is a preview.
    fn start(&mut self, state: RunState) {
        let Ok((mut run, last_turn)) = self.next_run() else { return };
        let previewed = self.on_show.filter(|shown| shown.is_preview).and_then(|shown| shown.run.seed);
        let seed = run.seed.or(previewed).unwrap_or_else(arguments::draw_seed);
        run.seed = Some(seed);
        self.form.show_seed(seed);
        self.start_with(state, run, last_turn, move || Ok(run.world()?));
    }

    /// If turn 0 is on show already, this goes on to the next.
    fn first_step(&mut self) {
        let is_on_show = self.next_run().is_ok_and(|next| self.previews(next));
        self.start(RunState::Paused);
        if is_on_show {
            self.session.step();
        }
    }

    fn poll(&mut self, notices: &mut Notices) {
        self.session.poll(notices);
        if let Some(then) = self.ticked {
            self.elapsed += then.elapsed();
        }
        self.ticked = (self.session.state() == RunState::Playing).then(Instant::now);
    }

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, _: &mut Vec<Action>) {
        let fault = self.next_run().err().map(|error| self.form.fault(&error));
        layout::settings(ui, "vehicles", fault, |ui| self.settings(ui));
        self.follow_form(ui);
        layout::figures(ui, "vehicles", |ui| self.status(ui, scheme));
        layout::presented_plot(ui, |ui| self.presented_plot(ui, *scheme));
        layout::stage(ui, |ui| self.stage(ui, *scheme));
    }

    fn take_keys(&mut self, context: &Context, _: &mut Notices) {
        let pressed = |key: Key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        self.shows_debug_layer ^= pressed(Key::D);
        if self.session.frame.as_ref().is_some_and(|frame| frame.scene.followed.is_some())
            && pressed(Key::Escape)
        {
            self.session.send(Input::Follow(None));
        }
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[
            ["D", "Debug layer"],
            ["Click", "Follow a vehicle, or drop an item"],
            ["Drag", "Pan, or drop a trail"],
            ["Middle drag", "Pan"],
            ["Esc", "Stop following"],
        ]
    }

    fn exports(&self) -> &'static [FileTask] {
        const STATE: FileTask = FileTask::Cells { title: "Vehicles and items as CSV", file: "vehicles.csv" };
        &[FileTask::Picture, FileTask::Counts, STATE, FileTask::Movie]
    }

    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        let (start, turns) = self.next_run()?;
        link.add_options(&RunSettings::values(&start.settings));
        link.add_option(SEED_FIELD, self.form.seed_on_show()?);
        if let Some(turns) = turns {
            link.add_option(TURNS_FIELD, turns);
        }
        Ok(())
    }

    fn share(&mut self, link: &mut Link) -> Result<(), Error> {
        if !self.session.is_repeatable() {
            return self.session.attach_world(link);
        }
        self.form.pin_seed()?;
        let next = self.next_run()?;
        if self.on_show.is_some_and(|shown| !shown.suits(next)) {
            link.note_other_settings();
        }
        self.add_to_link(link)
    }

    fn keep_work(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        self.session.keep_world(work)
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        if let Some(Saved::Vehicles(world)) = session::kept_world(work, WORLD_FILE)? {
            self.resume(*world, None);
            self.session.mark_unsaved();
        }
        Ok(())
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.form.store_or_load(memory);
        memory.keep("adjust-while-running", &mut self.adjust_while_running);
        memory.keep("debug-layer", &mut self.shows_debug_layer);
    }
}
