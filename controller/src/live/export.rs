//! Files that a view asks for while a run goes on.

use std::num::NonZeroU64;

use biotope_model::Size;

use super::jobs::Jobs;
use super::runner::{Chore, Command};
use super::{Controller, Report};
use crate::picture::Scheme;
use crate::record::{Movie, Observer};
use crate::{Destination, Error, Run, Simulation, Snapshot};

/// A live recording is at most this large, so that it slows the run little.
const LONGEST_GIF_SIDE: u16 = 1024;
/// A small world is recorded at about this size.
const GOOD_GIF_SIDE: u32 = 512;

/// What a view can save of a live run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// The world at its next whole turn.
    Snapshot(Snapshot),
    /// The counts so far, as CSV. The run must keep its history.
    Counts,
    /// A GIF of each turn from now until [`Controller::end_recording`], or the end of the run.
    Movie(Scheme),
}

impl<S: Simulation> Controller<S> {
    /// Saves `what`, and reports when that is done.
    pub fn export(&self, what: Export, destination: Destination) {
        self.send(Command::Chore(Chore::Apply(Box::new(move |run, jobs| {
            export(what, destination, run, jobs)
        }))));
    }

    /// Completes the files that the run is writing, and lets it go on.
    pub fn end_recording(&self) {
        self.send(Command::Chore(Chore::Close));
    }
}

fn export<S: Simulation>(
    what: Export,
    destination: Destination,
    run: &mut Run<S>,
    jobs: &mut Jobs<S::Scene>,
) {
    match what {
        Export::Snapshot(kind) => jobs.save(destination, || {
            let copy = run.world().try_clone()?;
            Ok(move |destination: &Destination| kind.write(&copy, destination))
        }),
        Export::Counts => jobs.save(destination, || {
            let (world, ledger) = run.world_and_ledger();
            ledger.ok_or_else(|| Error::Refused("this run has not kept its counts".into()))?.export(world)
        }),
        Export::Movie(scheme) => {
            let scale = |cells: Size| (GOOD_GIF_SIDE / cells.width.max(cells.height)).max(1);
            let movie = Movie::open(&destination, run.world(), scheme, scale, LONGEST_GIF_SIDE);
            match movie.and_then(|movie| Observer::every(NonZeroU64::MIN, movie, run.world())) {
                Ok(observer) => run.add(observer),
                Err(error) => jobs.reporter.send(Report::Failed(error)),
            }
        }
    }
}
