//! Files that are written beside a run, from copies.

use std::thread::{self, JoinHandle};

use super::report::{Report, Reporter};
use crate::{Destination, Error};

/// Each may hold a copy of a huge world.
const MOST_JOBS: usize = 4;

pub(super) struct Jobs<Scene> {
    pub(super) reporter: Reporter<Scene>,
    running: Vec<JoinHandle<()>>,
}

impl<Scene: Send + 'static> Jobs<Scene> {
    pub(super) fn new(reporter: Reporter<Scene>) -> Self {
        Self { reporter, running: Vec::new() }
    }

    /// Calls `prepare` now, and what that gives on a thread of its own.
    pub(super) fn save<Job>(&mut self, destination: Destination, prepare: impl FnOnce() -> Result<Job, Error>)
    where
        Job: FnOnce(&Destination) -> Result<(), Error> + Send + 'static,
    {
        self.running.retain(|job| !job.is_finished());
        let busy = || {
            Err(Error::Refused(format!(
                "{destination} was not saved: wait for the {MOST_JOBS} files before it"
            )))
        };
        match if self.running.len() < MOST_JOBS { prepare() } else { busy() } {
            Ok(job) => {
                let reporter = self.reporter.clone();
                let save = move || reporter.send_saved(job(&destination).map(|()| destination.to_string()));
                self.running.push(thread::spawn(save));
            }
            Err(error) => self.reporter.send(Report::Failed(error)),
        }
    }

    pub(super) fn wait(self) {
        for job in self.running {
            // A panic has reported itself.
            let _ = job.join();
        }
    }
}
