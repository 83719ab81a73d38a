//! What the simulation thread tells a view.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use biotope_model::Turn;

use crate::{Error, History};

/// Whether a run is going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// There is no run, or it is over.
    Stopped,
    /// Turns pass at the set speed.
    Playing,
    /// Turns pass only by single steps.
    Paused,
}

/// A world at one whole turn, as a view asked to see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<Scene> {
    /// Which turn.
    pub turn: Turn,
    /// What to draw.
    pub scene: Scene,
    /// How many inputs the run has taken.
    pub inputs: u64,
    /// Whether the run ends at this turn.
    pub is_last: bool,
    /// The counts so far. It is empty unless the run keeps them.
    pub history: History,
    /// Whether files are being written as the run goes.
    pub recording: bool,
}

/// A message to a view. None is ever dropped.
#[derive(Debug)]
#[non_exhaustive]
pub enum Report<Scene> {
    /// The run is now in this state.
    State(RunState),
    /// The frame that was ordered.
    Frame(Box<Frame<Scene>>),
    /// The files named are complete.
    Saved(String),
    /// Something went wrong.
    Failed(Error),
}

pub(super) struct Reporter<Scene> {
    outbox: Sender<Report<Scene>>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl<Scene> Clone for Reporter<Scene> {
    fn clone(&self) -> Self {
        Self { outbox: self.outbox.clone(), wake: self.wake.clone() }
    }
}

impl<Scene> Reporter<Scene> {
    pub(super) fn new(outbox: Sender<Report<Scene>>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { outbox, wake: Arc::new(wake) }
    }

    pub(super) fn send(&self, report: Report<Scene>) {
        if self.outbox.send(report).is_ok() {
            (self.wake)();
        }
    }

    pub(super) fn send_saved(&self, result: Result<String, Error>) {
        self.send(result.map_or_else(Report::Failed, Report::Saved));
    }
}
