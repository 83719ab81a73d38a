//! A run on a thread of its own: commands go in, and frames and other reports come out.

mod export;
mod jobs;
mod meter;
mod pace;
mod report;
mod runner;

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

pub use export::Export;
pub use meter::RateMeter;
pub use pace::Speed;
use report::Reporter;
pub use report::{Frame, Report, RunState};
use runner::{Chore, Command, Runner};

use crate::picture::Viewport;
use crate::{Error, Run, World};

/// A view's end of the simulation thread. No method waits for that thread but [`Controller::shut_down`].
///
/// Dropping it completes the run's files, as `shut_down` does.
pub struct Controller<W: World> {
    commands: Sender<Command<W>>,
    reports: Receiver<Report<W::Scene>>,
    thread: Option<JoinHandle<()>>,
    /// The viewport of the frame that is on order.
    ordered: Option<Viewport>,
}

impl<W: World> Controller<W> {
    /// Starts the thread, stopped and with no world. It calls `wake` after each report.
    pub fn spawn(wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (commands, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let thread = thread::spawn(move || Runner::new(Reporter::new(outbox, wake)).serve(&inbox));
        Self { commands, reports, thread: Some(thread), ordered: None }
    }

    fn send(&self, command: Command<W>) {
        // The thread outlives this handle unless it panicked, and a panic reports itself.
        let _ = self.commands.send(command);
    }

    /// Ends any run, and goes into `state` with the one that `make` builds on the thread.
    pub fn start(&self, state: RunState, make: impl FnOnce() -> Result<Run<W>, Error> + Send + 'static) {
        self.send(Command::Start(state, Box::new(make)));
    }

    /// Plays or pauses a run that is not stopped, or stops it. Stopping completes its files and
    /// keeps its world to look at.
    pub fn set_state(&self, state: RunState) {
        self.send(Command::State(state));
    }

    /// Pauses, and runs one more turn.
    pub fn step(&self) {
        self.send(Command::Step);
    }

    /// Sets the pace of this run and later ones.
    pub fn set_speed(&self, speed: Speed) {
        self.send(Command::Speed(speed));
    }

    /// Gives the world an input at its next whole turn.
    pub fn input(&self, input: W::Input) {
        self.send(Command::Chore(Chore::Input(input)));
    }

    /// Orders one frame, which comes when there is something new to see in `viewport`.
    /// A view calls this each time it draws.
    pub fn look(&mut self, viewport: Viewport) {
        if self.ordered.replace(viewport) != Some(viewport) {
            self.send(Command::Look(viewport));
        }
    }

    /// The next report, if one is waiting.
    pub fn report(&mut self) -> Option<Report<W::Scene>> {
        let report = self.reports.try_recv().ok()?;
        self.ordered.take_if(|_| matches!(report, Report::Frame(_)));
        Some(report)
    }

    /// Ends the run, waits for its files and for all exports, and gives the reports not yet taken.
    pub fn shut_down(mut self) -> Vec<Report<W::Scene>> {
        self.join();
        self.reports.try_iter().collect()
    }

    fn join(&mut self) {
        self.send(Command::Quit);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl<W: World> Drop for Controller<W> {
    fn drop(&mut self) {
        self.join();
    }
}
