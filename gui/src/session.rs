//! The window's end of a controller: its state and its latest frame.

use std::time::Instant;

use biotope_controller::picture::Scheme;
use biotope_controller::{
    Controller, Destination, Error, Export, Frame, Outputs, RateMeter, Report, Run, RunState, Simulation,
    Speed,
};
use biotope_model::Turn;
use eframe::egui::Context;

use crate::notices::Notices;

pub(crate) struct Session<S: Simulation> {
    pub(crate) controller: Controller<S>,
    pub(crate) frame: Option<Box<Frame<S::Scene>>>,
    /// The scheme that a page last painted `frame` in, if it has.
    painted: Option<Scheme>,
    turn_meter: RateMeter,
    state: RunState,
    speed: Speed,
}

impl<S: Simulation> Session<S> {
    pub(crate) fn new(context: &Context) -> Self {
        let context = context.clone();
        let controller = Controller::spawn(move || context.request_repaint());
        controller.set_speed(S::USUAL_SPEED);
        Self {
            controller,
            frame: None,
            painted: None,
            turn_meter: RateMeter::default(),
            state: RunState::Stopped,
            speed: S::USUAL_SPEED,
        }
    }

    /// Starts the world that `make` builds on the controller's thread, for `turns` more turns.
    pub(crate) fn start(
        &mut self,
        state: RunState,
        turns: Option<u64>,
        make: impl FnOnce() -> Result<S, Error> + Send + 'static,
    ) {
        self.controller.start(state, move || Run::new(make()?, turns, &Outputs::default())?.with_history());
        self.state = state;
    }

    /// The frame, once for each scheme that it is to be painted in.
    pub(crate) fn frame_to_paint(&mut self, scheme: Scheme) -> Option<&Frame<S::Scene>> {
        self.frame.as_deref().filter(|_| self.painted.replace(scheme) != Some(scheme))
    }

    pub(crate) fn turns_a_second(&self) -> Option<f64> {
        self.turn_meter.rate().filter(|_| self.state == RunState::Playing)
    }

    /// Takes the controller's reports, and tells whether a frame was among them.
    pub(crate) fn poll(&mut self, notices: &mut Notices) -> bool {
        let mut has_frame = false;
        while let Some(report) = self.controller.report() {
            match report {
                Report::State(state) => (self.state, self.turn_meter) = (state, RateMeter::default()),
                Report::Frame(frame) => {
                    self.turn_meter.read(Instant::now(), frame.turn.0);
                    (self.frame, self.painted, has_frame) = (Some(frame), None, true);
                }
                Report::Saved(name) => notices.saved(Ok(name)),
                Report::Failed(error) => notices.fail(error),
                _ => {}
            }
        }
        has_frame
    }
}

/// What the window does with any world's session.
pub(crate) trait Controls {
    fn state(&self) -> RunState;

    /// Does nothing in Stop.
    fn set_state(&mut self, state: RunState);

    fn step(&self);

    fn speed(&self) -> Speed;

    fn set_speed(&mut self, speed: Speed);

    /// The turn on show.
    fn turn(&self) -> Option<Turn>;

    fn is_recording(&self) -> bool;

    fn export(&self, what: Export, destination: Destination);

    fn end_recording(&self);

    /// Completes every file, and gives the errors of that.
    fn close(&mut self) -> Vec<Error>;
}

impl<S: Simulation> Controls for Session<S> {
    fn state(&self) -> RunState {
        self.state
    }

    fn set_state(&mut self, state: RunState) {
        if self.state != RunState::Stopped {
            self.controller.set_state(state);
            self.state = state;
        }
    }

    fn step(&self) {
        self.controller.step();
    }

    fn speed(&self) -> Speed {
        self.speed
    }

    fn set_speed(&mut self, speed: Speed) {
        self.controller.set_speed(speed);
        self.speed = speed;
    }

    fn turn(&self) -> Option<Turn> {
        self.frame.as_ref().map(|frame| frame.turn)
    }

    fn is_recording(&self) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.recording)
    }

    fn export(&self, what: Export, destination: Destination) {
        self.controller.export(what, destination);
    }

    fn end_recording(&self) {
        self.controller.end_recording();
    }

    fn close(&mut self) -> Vec<Error> {
        let reports = std::mem::replace(&mut self.controller, Controller::spawn(|| {})).shut_down();
        reports
            .into_iter()
            .filter_map(|report| if let Report::Failed(error) = report { Some(error) } else { None })
            .collect()
    }
}
