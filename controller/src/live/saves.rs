//! Files that are written in the background from copies, while the run goes on.

use crate::error::Error;
use crate::jobs::Job;
use crate::store::Destination;

/// Each save may hold a copy of a huge world.
const MOST_SAVES: usize = 4;

/// The name of the file that was written, or why it was not.
type Outcome = Result<String, Error>;

#[derive(Default)]
pub(super) struct Saves {
    running: Vec<Option<Job<Outcome>>>,
}

impl Saves {
    /// Calls `prepare` now, and runs the function that it returns as a job.
    pub(super) fn start<Write>(
        &mut self,
        destination: Destination,
        prepare: impl FnOnce() -> Result<Write, Error>,
    ) -> Result<(), Error>
    where
        Write: FnOnce(&Destination) -> Result<(), Error> + Send + 'static,
    {
        if self.running.len() >= MOST_SAVES {
            return Err(Error::Refused(format!(
                "{destination} was not saved: wait for the {MOST_SAVES} files before it"
            )));
        }
        let write = prepare()?;
        self.running
            .push(Some(Job::start(async move |_| write(&destination).map(|()| destination.to_string()))));
        Ok(())
    }

    /// Removes the saves that have finished, and returns their outcomes.
    pub(super) fn take_finished(&mut self) -> Vec<Outcome> {
        let outcomes = self.running.iter_mut().filter_map(Job::finished).collect();
        self.running.retain(Option::is_some);
        outcomes
    }

    pub(super) fn is_empty(&self) -> bool {
        self.running.is_empty()
    }
}
