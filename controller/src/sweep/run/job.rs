//! A sweep in the background, for a view to watch.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};

use super::progress::Status;
use super::running::Sweep;
use crate::error::Error;
use crate::jobs::Job;
use crate::store::{Destination, Kind};
use crate::sweep::files::products::Products;
use crate::sweep::files::rows_file;
use crate::sweep::plan::checked::Plan;
use crate::sweep::statistics::summary::Summary;

/// A sweep's results so far.
#[derive(Clone, Debug)]
pub struct Update {
    /// How far it has come.
    pub status: Status,
    /// What its runs add up to.
    pub summary: Summary,
}

/// What can be saved of a [`SweepJob`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    /// A row for each run, with the settings beside them. `--resume` can finish those.
    Rows,
    /// Those rows alone. A browser may block a second download.
    RowsAlone,
    /// Those settings alone.
    Settings,
    /// A row for each point.
    Summary,
    /// The figure, as PNG or SVG.
    Plot,
}

/// A sweep that runs [into memory](Sweep::in_memory), in the background. Dropping it cancels it.
pub struct SweepJob {
    plan: Plan,
    /// Holds one update at most, so that the sweep never waits for a view.
    updates: Receiver<Update>,
    latest: Update,
    /// It gives the sweep back, with its last status and any error.
    job: Option<Job<(Sweep, Status, Option<Error>)>>,
    finished: Option<Sweep>,
}

impl SweepJob {
    /// Starts `plan` on all cores. It calls `wake` when there is something new to [poll](SweepJob::poll).
    pub fn start(plan: Plan, wake: impl Fn() + Send + 'static) -> Result<Self, Error> {
        let mut sweep = Sweep::in_memory(plan.clone());
        let latest = Update { status: Status::default(), summary: sweep.summary().clone() };
        let (sender, updates) = mpsc::sync_channel(1);
        let job = Job::start_in_slices(wake, async move |cancelled, wake| {
            let mut last_status = Status::default();
            let watch = |status, summary: &Summary| {
                last_status = status;
                if sender.try_send(Update { status, summary: summary.clone() }).is_ok() {
                    wake();
                }
                if cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let ending = sweep.run_in_slices(None, watch, |_, _| ControlFlow::Continue(())).await;
            (sweep, last_status, ending.err())
        });
        Ok(Self { plan, updates, latest, job: Some(job), finished: None })
    }

    /// What it runs.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Takes in the latest results. If the sweep has failed, this returns its error once.
    pub fn poll(&mut self) -> Result<(), Error> {
        let finished = Job::finished(&mut self.job);
        if let Ok(update) = self.updates.try_recv() {
            self.latest = update;
        }
        let Some((sweep, status, error)) = finished else { return Ok(()) };
        self.latest = Update { status, summary: sweep.summary().clone() };
        self.finished = Some(sweep);
        error.map_or(Ok(()), Err)
    }

    /// The results as of the last [`SweepJob::poll`].
    pub fn latest(&self) -> &Update {
        &self.latest
    }

    /// Whether it was still at work at the last [`SweepJob::poll`].
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Stops it within a moment. What it has found stays.
    pub fn cancel(&self) {
        if let Some(job) = &self.job {
            job.cancel();
        }
    }

    /// Saves `product`, of a job that is no longer running.
    pub fn export(&self, product: Product, destination: Destination) -> Result<(), Error> {
        match product {
            Product::Summary => Products { summary: Some(destination), ..Products::default() }
                .write(&self.latest.summary)
                .map(drop),
            Product::Plot => Products { plot: Some(destination), ..Products::default() }
                .write(&self.latest.summary)
                .map(drop),
            Product::Settings => destination.write(Kind::SweepSettings, |out| self.plan.write(out)),
            Product::Rows | Product::RowsAlone => match &self.finished {
                Some(sweep) if product == Product::RowsAlone => {
                    destination.write(Kind::SweepRows, |out| sweep.write_rows(out))
                }
                Some(sweep) => rows_file::save(&self.plan, &destination, |out| sweep.write_rows(out)),
                None => {
                    Err(Error::Refused(format!("{destination} was not saved: the sweep is still running")))
                }
            },
        }
    }
}
