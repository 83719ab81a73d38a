//! Everything that could drop work passes through here, and waits until the user has agreed to it.

use biotope_controller::{Autosave, RunState};
use eframe::egui::{Context, ViewportCommand};

use super::App;
use crate::tabs::TABS;
use crate::tabs::action::Action;
use crate::tabs::opening::{Opening, Replaces, TabName};
use crate::tabs::unsaved::{self, Answer, Unsaved};

pub(super) enum Request {
    Quit,
    Open(Opening),
    /// An action that replaces the run of this tab.
    Act(TabName, Action),
    /// Brings back an earlier visit's work in this tab.
    Restore(TabName, Autosave),
}

impl Request {
    fn replaces_in(&self, tab: TabName) -> Replaces {
        match self {
            Self::Quit => Replaces::Everything,
            Self::Open(opening) if opening.tab == tab => opening.replaces,
            Self::Act(own, _) if *own == tab => Replaces::Run,
            Self::Restore(own, _) if *own == tab => Replaces::Everything,
            Self::Open(_) | Self::Act(..) | Self::Restore(..) => Replaces::Nothing,
        }
    }

    fn purpose(&self) -> &'static str {
        match self {
            Self::Quit => "quit",
            Self::Open(opening) => opening.purpose,
            Self::Act(_, Action::Stop) => "stop",
            Self::Act(..) => "start anew",
            Self::Restore(..) => "open",
        }
    }
}

impl App {
    fn losses(&self, request: &Request) -> Vec<(TabName, Unsaved)> {
        let loss = |tab: TabName| match request.replaces_in(tab) {
            Replaces::Nothing => None,
            Replaces::Run => self.pages.get(tab).unsaved_run(),
            Replaces::Everything => self.pages.get(tab).unsaved(),
        };
        TABS.iter().filter_map(|tab| Some((tab.name, loss(tab.name)?))).collect()
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        !self.losses(&Request::Quit).is_empty()
    }

    /// Turns a click on the window's close button into a request to quit, if that would drop work.
    pub(super) fn intercept_close(&mut self, context: &Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if !is_closing || self.may_close || !self.has_unsaved_work() {
            return;
        }
        context.send_viewport_cmd(ViewportCommand::CancelClose);
        // A window can be closed from the task bar, where the question would not be seen.
        context.send_viewport_cmd(ViewportCommand::Minimized(false));
        context.send_viewport_cmd(ViewportCommand::Focus);
        self.shows_help = false;
        self.files.close_dialog();
        self.request = Some(Request::Quit);
    }

    /// Grants the waiting request as soon as it would drop nothing, and until then asks about it.
    pub(super) fn attend_to_request(&mut self, context: &Context) {
        if self.files.is_asking() {
            return;
        }
        let Some(request) = self.request.take() else { return };
        let losses = self.losses(&request);
        if losses.is_empty() {
            return self.grant(request, context);
        }
        self.hold_world();
        match unsaved::ask(context, request.purpose(), &losses) {
            None => self.request = Some(request),
            Some(Answer::GoBack) => context.request_repaint(),
            Some(Answer::Discard) => self.grant(request, context),
            Some(Answer::Save(tab, task)) => {
                self.go_to(tab);
                self.pages.get_mut(tab).show_unsaved(task);
                self.ask_for_file(task, context);
                self.request = Some(request);
                context.request_repaint();
            }
        }
    }

    pub(super) fn grant(&mut self, request: Request, context: &Context) {
        if request.replaces_in(self.tab) != Replaces::Nothing {
            self.held = None;
        }
        for tab in TABS.iter().filter(|tab| request.replaces_in(tab.name) != Replaces::Nothing) {
            if let Some(controls) = self.pages.get_mut(tab.name).controls_mut() {
                controls.release_work();
            }
        }
        match request {
            Request::Act(_, action) => self.act(action, context),
            Request::Restore(tab, work) => self.restore(tab, &work),
            Request::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Request::Open(opening) => {
                self.notices.clear();
                self.open(opening);
            }
        }
        context.request_repaint();
    }

    /// Whether a file's name or the user's agreement is being waited for.
    pub(super) fn is_asking(&self) -> bool {
        self.files.is_asking() || self.request.is_some()
    }

    /// Pauses the world on show while the user is asked something, so that what is saved is what was seen.
    pub(crate) fn hold_world(&mut self) {
        let state = self.page().controls().map(|controls| controls.state());
        if state == Some(RunState::Playing) {
            self.held = Some(self.tab);
            self.set_state(RunState::Paused);
        }
    }

    /// Lets a world that was held play on, once nothing more is being asked.
    pub(super) fn release_world(&mut self) {
        if !self.is_asking() && self.held.take() == Some(self.tab) {
            self.set_state(RunState::Playing);
        }
    }
}
