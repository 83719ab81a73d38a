//! What the window needs of each world's tab.

use biotope_controller::RunState;
use biotope_controller::picture::Scheme;
use eframe::egui::Ui;

use crate::action::Action;
use crate::notices::Notices;
use crate::session::Controls;
use crate::widgets::world_view::WorldView;

pub(crate) trait Page {
    fn controls(&self) -> &dyn Controls;

    fn controls_mut(&mut self) -> &mut dyn Controls;

    fn view(&mut self) -> &mut WorldView;

    fn can_start(&self) -> bool;

    /// Leaves Stop, with a run from the beginning.
    fn start(&mut self, state: RunState);

    fn first_step(&mut self) {
        self.start(RunState::Paused);
    }

    fn can_stop(&self) -> bool {
        self.controls().state() != RunState::Stopped
    }

    fn stop(&mut self) {
        self.controls_mut().set_state(RunState::Stopped);
    }

    /// Takes in the controller's reports.
    fn poll(&mut self, notices: &mut Notices);

    fn show(&mut self, ui: &mut Ui, scheme: &mut Scheme, actions: &mut Vec<Action>);
}
