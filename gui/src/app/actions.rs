//! What the window's buttons and keys do, and when they can.

use biotope_controller::RunState;
use biotope_controller::picture::Scheme;
use eframe::egui::Context;

use super::App;
use super::requests::Request;
use crate::host;
use crate::tabs::action::Action;
use crate::tabs::page::Page;
use crate::widgets::arrangement::{self, Arrangement, Sheet, Side};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::{layout, verdict};

impl App {
    /// Why `action` cannot be done now, if it cannot.
    pub(super) fn obstacle(&self, action: Action, context: &Context) -> Option<String> {
        let page = self.page();
        let state = page.controls().map(|controls| controls.state());
        let is_playing = state == Some(RunState::Playing);
        let reason = match action {
            Action::Play if is_playing => "It is playing already.",
            Action::Pause if !is_playing => "Nothing is playing.",
            Action::Stop if !page.can_stop() => "There is no run to stop.",
            Action::File(FileTask::Movie) if self.is_recording() => "A GIF is being recorded already.",
            Action::Play | Action::PlayOrPause | Action::Step | Action::File(FileTask::Movie) => {
                match state {
                    None => "This tab has no world that runs.",
                    Some(RunState::Stopped) if !page.can_start() => {
                        let fault = verdict::latest_fault(context).unwrap_or_default();
                        return Some(format!("Mend the settings first.\n{fault}"));
                    }
                    Some(_) => return None,
                }
            }
            Action::Faster | Action::Slower | Action::Speed(_) | Action::Fit if state.is_none() => {
                "This tab has no world that runs and zooms."
            }
            Action::Save if page.saves().is_none() => "This tab has no world or game that can be saved.",
            Action::File(FileTask::ForCommand) => return None,
            Action::File(task) if task.opens() || task == FileTask::Window => return None,
            Action::File(task) if !page.exports().contains(&task) => "This tab has no such export.",
            // A model's text needs no world.
            Action::File(FileTask::SaveModel) => return None,
            Action::Save if page.saves() == Some(FileTask::SaveModel) => return None,
            Action::Save | Action::File(_) if !page.has_world() => match state {
                Some(_) => "There is no world yet. Press Play first.",
                None => "There is no finished result yet.",
            },
            Action::Quit if !host::IS_DESKTOP => "A page is closed in its browser.",
            Action::Present if arrangement::is_phone(context) => {
                "This screen is too small for a presentation."
            }
            Action::About | Action::Fold(_) if layout::is_presenting(context) => {
                "A presentation has no panels."
            }
            Action::Fold(Side::Figures) if layout::are_figures_covered(context) => {
                "Close the About panel first."
            }
            Action::GoTo(_)
            | Action::Pause
            | Action::Stop
            | Action::Faster
            | Action::Slower
            | Action::Speed(_)
            | Action::Fit
            | Action::ColourBlind
            | Action::Theme(_)
            | Action::EndRecording
            | Action::Save
            | Action::File(_)
            | Action::CopyLink
            | Action::FullScreen
            | Action::Present
            | Action::Leave
            | Action::Fold(_)
            | Action::About
            | Action::Help
            | Action::Quit => return None,
        };
        Some(reason.into())
    }

    pub(super) fn is_recording(&self) -> bool {
        self.page().controls().is_some_and(|controls| controls.is_recording())
    }

    /// A window that is closed completes its GIFs, and a page that is reloaded would drop them.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn is_recording_anywhere(&self) -> bool {
        let mut pages = crate::tabs::TABS.iter().map(|tab| self.pages.get(tab.name));
        pages.any(|page| page.controls().is_some_and(|controls| controls.is_recording()))
    }

    /// Whether `action` leaves behind the tab or the run that the notices are about.
    fn outdates_notices(&self, action: Action) -> bool {
        let is_stopped = self.page().controls().is_some_and(|controls| controls.state() == RunState::Stopped);
        match action {
            Action::GoTo(tab) => tab != self.tab && Some(tab) != self.failed_out_of_sight,
            Action::Play | Action::PlayOrPause | Action::Step => is_stopped,
            Action::Stop | Action::EndRecording => true,
            Action::Pause
            | Action::Faster
            | Action::Slower
            | Action::Speed(_)
            | Action::Fit
            | Action::ColourBlind
            | Action::Theme(_)
            | Action::Save
            | Action::File(_)
            | Action::CopyLink
            | Action::FullScreen
            | Action::Present
            | Action::Leave
            | Action::Fold(_)
            | Action::About
            | Action::Help
            | Action::Quit => false,
        }
    }

    /// Whether `action` puts another world in the place of the one on show.
    fn replaces_run(&self, action: Action) -> bool {
        let is_stopped = self.page().controls().is_some_and(|controls| controls.state() == RunState::Stopped);
        let starts = [Action::Play, Action::PlayOrPause, Action::Step, Action::File(FileTask::Movie)];
        (is_stopped && starts.contains(&action))
            || (action == Action::Stop && self.page().stop_replaces_run())
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) {
        if self.obstacle(action, context).is_some() {
            return;
        }
        if self.replaces_run(action) && self.page().unsaved_run().is_some() {
            self.request = Some(Request::Act(self.tab, action));
            return;
        }
        if self.outdates_notices(action) {
            self.notices.clear();
            self.failed_out_of_sight = None;
        }
        match action {
            Action::GoTo(tab) => self.go_to(tab),
            Action::Theme(theme) => self.theme = theme,
            Action::ColourBlind if self.scheme == Scheme::ColourBlind => self.scheme = Scheme::Standard,
            Action::ColourBlind => self.scheme = Scheme::ColourBlind,
            Action::Save => {
                if let Some(task) = self.page().saves() {
                    self.ask_for_file(task, context);
                }
            }
            Action::File(task) => self.ask_for_file(task, context),
            Action::CopyLink => self.copy_link(context),
            Action::FullScreen => host::set_full_screen(context, !host::is_full_screen(context)),
            Action::Present => Arrangement::change(context, |it| it.is_presenting = !it.is_presenting),
            Action::Leave if layout::is_presenting(context) => self.act(Action::Present, context),
            Action::Fold(side) if arrangement::is_phone(context) => {
                Arrangement::change(context, |it| it.open_or_close(Sheet::Side(side)));
            }
            Action::About if arrangement::is_phone(context) => {
                Arrangement::change(context, |it| it.open_or_close(Sheet::About));
            }
            Action::Fold(side) => Arrangement::change(context, |it| it.fold_or_unfold(side)),
            Action::About => Arrangement::change(context, |it| it.shows_about = !it.shows_about),
            Action::Leave => host::set_full_screen(context, false),
            Action::Help => self.shows_help = true,
            Action::Quit => self.request = Some(Request::Quit),
            Action::Play
            | Action::Pause
            | Action::PlayOrPause
            | Action::Step
            | Action::Stop
            | Action::Faster
            | Action::Slower
            | Action::Speed(_)
            | Action::Fit
            | Action::EndRecording => drive(self.page_mut(), action),
        }
        context.request_repaint();
    }
}

fn drive(page: &mut dyn Page, action: Action) {
    let Some(controls) = page.controls_mut() else { return };
    match (action, controls.state()) {
        (Action::Play | Action::PlayOrPause, RunState::Stopped) => page.start(RunState::Playing),
        (Action::Pause | Action::PlayOrPause, RunState::Playing) => controls.set_state(RunState::Paused),
        (Action::Play | Action::PlayOrPause, _) => controls.set_state(RunState::Playing),
        (Action::Step, RunState::Stopped) => page.first_step(),
        (Action::Step, _) => controls.step(),
        (Action::Stop, _) => page.stop(),
        (Action::Faster, _) => controls.set_speed(controls.speed().faster()),
        (Action::Slower, _) => controls.set_speed(controls.speed().slower()),
        (Action::Speed(speed), _) => controls.set_speed(speed),
        (Action::Fit, _) => page.fit(),
        (Action::EndRecording, _) => controls.end_recording(),
        _ => {}
    }
}
