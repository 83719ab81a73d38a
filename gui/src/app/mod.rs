//! The window: its two tabs, and what its buttons and keys do.

mod files;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Sender;

use biotope_controller::picture::Scheme;
use biotope_controller::{Destination, Error, RunState, Saved, Speed};
use biotope_model::Turn;
use eframe::egui::{Context, Panel, Ui, ViewportCommand};
use files::Files;

use crate::action::{self, Action};
use crate::experiment::Experiment;
use crate::file_dialog::FileTask;
use crate::launch::{Launch, Opening};
use crate::notices::Notices;
use crate::rps::Page;
use crate::screenshot::Screenshot;
use crate::theme;
use crate::toolbar::{Tab, Toolbar};

pub(crate) struct App {
    tab: Tab,
    page: Page,
    experiment: Experiment,
    notices: Notices,
    files: Files,
    shows_help: bool,
    /// With `--screenshot`: the turn to wait for, and the picture to take then.
    errand: Option<(Turn, Screenshot)>,
    /// Takes the errors that can no longer be shown.
    last_words: Sender<Error>,
}

impl App {
    pub(crate) fn new(context: &Context, launch: Launch, last_words: Sender<Error>) -> Self {
        theme::apply(context);
        let (experiment, notices, files) = Default::default();
        let mut app = Self {
            tab: Tab::World,
            page: Page::new(context),
            experiment,
            notices,
            files,
            shows_help: false,
            errand: None,
            last_words,
        };
        let mut first_turn = Turn(0);
        match launch.opening {
            Opening::Settings(start) => app.page.form.load(&start, launch.turns),
            Opening::Checkpoint(saved) => first_turn = app.resume(*saved, launch.turns),
        }
        app.page.form.dominance = launch.dominance;
        if let Some((destination, turns)) = launch.screenshot.zip(launch.turns) {
            app.run_errand(Turn(first_turn.0.saturating_add(turns)), destination, context);
        }
        app
    }

    fn run_errand(&mut self, turn: Turn, destination: Destination, context: &Context) {
        self.page.session.set_speed(Speed::MAX);
        self.act(Action::Play, context);
        self.errand = Some((turn, Screenshot::new(destination)));
    }

    /// Shows a saved world, paused, and gives its turn.
    fn resume(&mut self, saved: Saved, turns: Option<u64>) -> Turn {
        let Saved::Rps(world) = saved else {
            self.notices.fail(Error::Refused("this kind of world cannot be shown in the window".into()));
            return Turn(0);
        };
        let turn = world.turn();
        self.page.resume(world, RunState::Paused, turns);
        self.tab = Tab::World;
        turn
    }

    fn is_possible(&self, action: Action) -> bool {
        let (state, frame) = (self.page.session.state(), self.page.session.frame.as_ref());
        let (in_world, runs) = (self.tab == Tab::World, state != RunState::Stopped);
        match action {
            Action::Play => state != RunState::Playing && self.is_possible(Action::Step),
            Action::Pause => in_world && state == RunState::Playing,
            Action::PlayOrPause | Action::Step => in_world && (runs || self.page.can_start()),
            Action::Stop => in_world && runs,
            Action::Faster | Action::Slower | Action::Fit => in_world,
            Action::File(FileTask::OpenWorld | FileTask::OpenDominance | FileTask::Window) => true,
            Action::File(FileTask::Sweep(_)) => self.experiment.finished().is_some(),
            Action::File(FileTask::Movie) => {
                (runs || self.page.can_start()) && !frame.is_some_and(|frame| frame.recording)
            }
            Action::File(_) => frame.is_some(),
            _ => true,
        }
    }

    fn act(&mut self, action: Action, context: &Context) {
        if !self.is_possible(action) {
            return;
        }
        let (state, page) = (self.page.session.state(), &mut self.page);
        let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
        match action {
            Action::Play | Action::PlayOrPause if state == RunState::Stopped => page.start(RunState::Playing),
            Action::Pause | Action::PlayOrPause if state == RunState::Playing => {
                page.session.set_state(RunState::Paused)
            }
            Action::Play | Action::Pause | Action::PlayOrPause => page.session.set_state(RunState::Playing),
            Action::Step if state == RunState::Stopped => page.start(RunState::Paused),
            Action::Step => page.session.controller.step(),
            Action::Stop => page.session.set_state(RunState::Stopped),
            Action::Faster => page.session.set_speed(page.session.speed().faster()),
            Action::Slower => page.session.set_speed(page.session.speed().slower()),
            Action::Fit => page.view.fit(),
            Action::ColourBlind if page.scheme == Scheme::ColourBlind => page.scheme = Scheme::Standard,
            Action::ColourBlind => page.scheme = Scheme::ColourBlind,
            Action::EndRecording => page.session.controller.end_recording(),
            Action::File(task) => self.ask_for_file(task),
            Action::FullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full)),
            Action::LeaveFullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(false)),
            Action::Help => self.shows_help = true,
            Action::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
        context.request_repaint();
    }

    fn toolbar(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let session = &self.page.session;
        let (mut tab, mut speed) = (self.tab, session.speed());
        let recording = session.frame.as_ref().is_some_and(|frame| frame.recording);
        let is_possible = &|action| self.is_possible(action);
        Toolbar { tab: &mut tab, speed: &mut speed, state: session.state(), recording, is_possible }
            .show(ui, actions);
        self.tab = tab;
        if speed != self.page.session.speed() {
            self.page.session.set_speed(speed);
        }
    }

    fn follow_errand(&mut self, context: &Context) {
        let Some((turn, screenshot)) = &mut self.errand else { return };
        let session = &self.page.session;
        let is_there = session.state() == RunState::Stopped
            && session.frame.as_ref().is_some_and(|frame| frame.turn == *turn);
        let ending =
            self.notices.errors.pop().map(Err).or_else(|| is_there.then(|| screenshot.advance(context))?);
        if let Some(ending) = ending {
            ending.err().into_iter().for_each(|error| drop(self.last_words.send(error)));
            self.errand = None;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.page.poll(&mut self.notices);
        self.experiment.poll(&mut self.notices);
        let takes_keys = !self.shows_help && !self.files.is_asking() && !context.any_popup_open();
        let mut actions = Vec::from_iter(takes_keys.then(|| action::from_keys(&context)).flatten());

        Panel::top("toolbar")
            .frame(theme::panel())
            .resizable(false)
            .show(ui, |ui| self.toolbar(ui, &mut actions));
        self.notices.show(ui);
        match self.tab {
            Tab::World => self.page.show(ui, &mut actions),
            Tab::Experiment => {
                if let Some((start, turns)) = self.experiment.show(ui, &self.page.form, &mut self.notices) {
                    self.page.form.load(&start, Some(turns));
                    self.page.start(RunState::Playing);
                    self.tab = Tab::World;
                }
            }
        }
        self.shows_help = self.shows_help && action::show_help(&context);
        self.attend_to_files(&context);
        actions.into_iter().for_each(|action| self.act(action, &context));
        self.follow_errand(&context);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        let unfinished =
            self.errand.take().map(|_| Error::Refused("the window was closed before its screenshot".into()));
        self.page.session.close().chain(unfinished).for_each(|error| drop(self.last_words.send(error)));
    }
}
