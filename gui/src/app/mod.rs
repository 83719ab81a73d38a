//! The window: its tabs, and what its buttons and keys do.

mod files;
#[cfg(test)]
mod tests;

use std::sync::mpsc::Sender;

use biotope_controller::picture::Scheme;
use biotope_controller::{Error, RunState, Saved, Speed};
use biotope_model::Turn;
use eframe::egui::{Context, Panel, Ui, ViewportCommand};
use files::Files;

use crate::action::{self, Action};
use crate::experiment::Experiment;
use crate::file_dialog::FileTask;
use crate::launch::{Launch, Opening};
use crate::life::LifePage;
use crate::notices::Notices;
use crate::page::Page;
use crate::rps::RpsPage;
use crate::screenshot::Screenshot;
use crate::theme;
use crate::toolbar::{Tab, Toolbar};

pub(crate) struct App {
    tab: Tab,
    rps: RpsPage,
    life: LifePage,
    scheme: Scheme,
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
        let (scheme, experiment, notices, files, shows_help, errand) = Default::default();
        let (rps, life) = (RpsPage::new(context), LifePage::new(context));
        let mut app = Self {
            tab: Tab::Ecosystem,
            rps,
            life,
            scheme,
            experiment,
            notices,
            files,
            shows_help,
            errand,
            last_words,
        };
        let first_turn = app.open(launch.opening, launch.turns);
        app.rps.form.dominance = launch.dominance;
        if let Some((destination, turns)) = launch.screenshot.zip(launch.turns) {
            app.page_mut().controls_mut().set_speed(Speed::MAX);
            app.act(Action::Play, context);
            app.errand = Some((Turn(first_turn.0.saturating_add(turns)), Screenshot::new(destination)));
        }
        app
    }

    /// The Experiment tab's runs are watched in the ecosystem's.
    fn page(&self) -> &dyn Page {
        if self.tab == Tab::Life { &self.life } else { &self.rps }
    }

    fn page_mut(&mut self) -> &mut dyn Page {
        if self.tab == Tab::Life { &mut self.life } else { &mut self.rps }
    }

    /// A world that goes out of sight waits.
    fn go_to(&mut self, tab: Tab) {
        if tab != self.tab {
            self.page_mut().controls_mut().set_state(RunState::Paused);
            self.tab = tab;
        }
    }

    /// Shows a world in its own tab, and gives its turn.
    fn open(&mut self, opening: Opening, turns: Option<u64>) -> Turn {
        let (tab, turn) = match opening {
            Opening::Rps(start) => {
                self.rps.form.load(&start, turns);
                (Tab::Ecosystem, Turn(0))
            }
            Opening::Life(start) => (Tab::Life, self.life.open(start.colony, turns, start.warnings)),
            Opening::Checkpoint(Saved::Life(colony)) => {
                (Tab::Life, self.life.open(*colony, turns, Vec::new()))
            }
            Opening::Checkpoint(Saved::Rps(world)) => {
                let turn = world.turn();
                self.rps.resume(*world, turns);
                (Tab::Ecosystem, turn)
            }
            Opening::Checkpoint(_) => {
                self.notices.fail(Error::Refused("this kind of world cannot be shown in the window".into()));
                (self.tab, Turn(0))
            }
        };
        self.go_to(tab);
        turn
    }

    fn is_possible(&self, action: Action) -> bool {
        let (page, controls) = (self.page(), self.page().controls());
        let (state, in_world) = (controls.state(), self.tab != Tab::Experiment);
        let can_run = state != RunState::Stopped || page.can_start();
        match action {
            Action::Play => in_world && can_run && state != RunState::Playing,
            Action::Pause => in_world && state == RunState::Playing,
            Action::PlayOrPause | Action::Step => in_world && can_run,
            Action::Stop => in_world && page.can_stop(),
            Action::Faster | Action::Slower | Action::Fit => in_world,
            Action::File(
                FileTask::OpenWorld | FileTask::OpenDominance | FileTask::OpenPattern | FileTask::Window,
            ) => true,
            Action::File(FileTask::Sweep(_)) => self.experiment.finished().is_some(),
            Action::File(FileTask::Movie) => can_run && !controls.is_recording(),
            Action::File(_) => controls.turn().is_some(),
            _ => true,
        }
    }

    fn act(&mut self, action: Action, context: &Context) {
        if !self.is_possible(action) {
            return;
        }
        let (state, speed) = (self.page().controls().state(), self.page().controls().speed());
        let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
        let page = self.page_mut();
        match action {
            Action::Play | Action::PlayOrPause if state == RunState::Stopped => page.start(RunState::Playing),
            Action::Pause | Action::PlayOrPause if state == RunState::Playing => {
                page.controls_mut().set_state(RunState::Paused)
            }
            Action::Play | Action::Pause | Action::PlayOrPause => {
                page.controls_mut().set_state(RunState::Playing)
            }
            Action::Step if state == RunState::Stopped => page.first_step(),
            Action::Step => page.controls().step(),
            Action::Stop => page.stop(),
            Action::Faster => page.controls_mut().set_speed(speed.faster()),
            Action::Slower => page.controls_mut().set_speed(speed.slower()),
            Action::Fit => page.view().fit(),
            Action::EndRecording => page.controls().end_recording(),
            Action::ColourBlind => {
                self.scheme =
                    if self.scheme == Scheme::ColourBlind { Scheme::Standard } else { Scheme::ColourBlind }
            }
            Action::File(task) => self.ask_for_file(task),
            Action::FullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full)),
            Action::LeaveFullScreen => context.send_viewport_cmd(ViewportCommand::Fullscreen(false)),
            Action::Help => self.shows_help = true,
            Action::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
        context.request_repaint();
    }

    fn toolbar(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let controls = self.page().controls();
        let (mut tab, mut speed) = (self.tab, controls.speed());
        let (state, recording, is_possible) =
            (controls.state(), controls.is_recording(), &|action| self.is_possible(action));
        Toolbar { tab: &mut tab, speed: &mut speed, state, recording, is_possible }.show(ui, actions);
        if speed != controls.speed() {
            self.page_mut().controls_mut().set_speed(speed);
        }
        self.go_to(tab);
    }

    fn follow_errand(&mut self, context: &Context) {
        let (state, shown) = (self.page().controls().state(), self.page().controls().turn());
        let Some((turn, screenshot)) = &mut self.errand else { return };
        let is_there = state == RunState::Stopped && shown == Some(*turn);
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
        self.rps.poll(&mut self.notices);
        self.life.poll(&mut self.notices);
        self.experiment.poll(&mut self.notices);
        let takes_keys = !self.shows_help && !self.files.is_asking() && !context.any_popup_open();
        if takes_keys && self.tab == Tab::Life {
            self.life.take_keys(&context, &mut self.notices);
        }
        let mut actions = Vec::from_iter(takes_keys.then(|| action::from_keys(&context)).flatten());

        Panel::top("toolbar")
            .frame(theme::panel())
            .resizable(false)
            .show(ui, |ui| self.toolbar(ui, &mut actions));
        self.notices.show(ui);
        match self.tab {
            Tab::Ecosystem => self.rps.show(ui, &mut self.scheme, &mut actions),
            Tab::Life => self.life.show(ui, &mut self.scheme, &mut actions),
            Tab::Experiment => {
                if let Some((start, turns)) = self.experiment.show(ui, &self.rps.form, &mut self.notices) {
                    self.rps.form.load(&start, Some(turns));
                    self.rps.start(RunState::Playing);
                    self.tab = Tab::Ecosystem;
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
        [self.rps.controls_mut().close(), self.life.controls_mut().close()]
            .into_iter()
            .flatten()
            .chain(unfinished)
            .for_each(|error| drop(self.last_words.send(error)));
    }
}
