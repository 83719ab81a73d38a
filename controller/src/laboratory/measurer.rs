//! Measures the moments of a time line in the background. A wavelength may take seconds, which no command
//! should wait for. A measure that is chosen late is so found for the past too.

use std::cmp::Reverse;
use std::sync::Arc;

use biotope_model::SettingError;
use biotope_model::lattice::{Lattice, Measure, Measuring};
use futures_lite::future::yield_now;

use super::timeline::Timeline;
use crate::host::jobs::HAS_THREADS;
use crate::jobs::Job;
use crate::run::world::Background;

/// One job does about so much, in the unit of [`Measuring::work`]: some tens of milliseconds.
const WORK_A_JOB: f64 = 1e8;
/// One moment is measured in one piece. This much is the wavelength at 400 × 400, the first screen's size.
const MOST_WORK_WITHOUT_THREADS: f64 = 1.6e8;
/// What it takes to read a cell from a checkpoint and to count its interface.
const LEAST_WORK_A_CELL: f64 = 10.0;

/// Refuses a `measure` that `worlds` cannot have.
pub(super) fn check(measure: Measure, worlds: &[Lattice]) -> Result<(), SettingError> {
    let measuring = Measuring::of(&[measure]);
    let mut work = 0.0;
    for settings in worlds.iter().map(Lattice::settings) {
        measuring.check(settings)?;
        work += settings.measuring_work(&measuring.built_in(settings.model()));
    }
    if !HAS_THREADS && work > MOST_WORK_WITHOUT_THREADS {
        return Err(SettingError::new("this measure would hold up a browser: take a smaller world"));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Measurer {
    job: Option<Job<()>>,
}

impl Measurer {
    /// Takes the last job's end, and starts another if any moment lacks `measure`.
    pub(super) fn attend(&mut self, measure: Measure, timeline: &Timeline, worlds: &[Lattice]) -> Background {
        if Job::finished(&mut self.job).is_some() {
            return Background::Changed;
        }
        if self.job.is_some() {
            return Background::Busy;
        }
        // The present comes first, and then the roundest turns, so that a coarse line is soon there.
        let mut moments: Vec<_> = timeline.moments().collect();
        moments.sort_by_key(|moment| Reverse(moment.turn.0.trailing_zeros()));
        let waiting = [timeline.present()].into_iter().chain(moments);
        let waiting = waiting.filter(|moment| moment.measured(measure).is_none());
        let batch: Vec<_> = waiting.take(moments_a_job(measure, worlds)).map(Arc::clone).collect();
        if batch.is_empty() {
            return Background::Idle;
        }
        self.job = Some(Job::start(async move |cancelled| {
            for moment in batch.iter().take_while(|_| !cancelled()) {
                moment.measure(measure);
                yield_now().await;
            }
        }));
        Background::Busy
    }
}

/// At least two, so that the past is measured too while the present keeps changing.
fn moments_a_job(measure: Measure, worlds: &[Lattice]) -> usize {
    let work = worlds.iter().map(Lattice::settings).map(|settings| {
        settings.measuring_work(&Measuring::of(&[measure]).built_in(settings.model()))
            + LEAST_WORK_A_CELL * settings.cells() as f64
    });
    ((WORK_A_JOB / work.sum::<f64>()) as usize).max(2)
}
