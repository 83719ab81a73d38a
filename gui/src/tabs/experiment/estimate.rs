//! How long the question in the form would take to answer.

use std::time::Duration;

use biotope_controller::sweep::{self, Plan, Request};
use biotope_controller::{Error, Job, text};
use eframe::egui::Context;

use crate::widgets::repaint::repainter;

/// A trial waits so long for the next letter to be typed.
const PAUSE_BEFORE_TRIAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Estimate {
    /// What it is of, without the seed.
    request: Option<Request>,
    trial: Option<Job<Result<Option<Duration>, Error>>>,
    /// Its outcome in words.
    words: Option<String>,
}

impl Estimate {
    /// Starts a trial of `plan` unless it has had one. With no plan, it ends any trial.
    pub(super) fn follow(&mut self, plan: Option<&Plan>, context: &Context) {
        let request = plan.map(|plan| {
            let mut request = plan.request().clone();
            request.seed = None;
            request
        });
        if request != self.request {
            let trial = plan.cloned().map(|plan| {
                Job::start_waking(repainter(context), move |cancelled, _| {
                    std::thread::sleep(PAUSE_BEFORE_TRIAL);
                    if cancelled() { Ok(None) } else { sweep::estimate_time(&plan, cancelled) }
                })
            });
            *self = Self { request, trial, words: None };
        }
        match Job::finished(&mut self.trial) {
            Some(Ok(time)) => self.words = time.map(|time| format!("will take {}", roughly(time))),
            Some(Err(error)) => self.words = Some(format!("could not be tried: {error}")),
            None => {}
        }
    }

    /// "3072 runs will take about 12 s", once that is known.
    pub(super) fn sentence(&self, runs: u64) -> String {
        format!("{} {}", text::counted(runs, "run"), self.words.as_deref().unwrap_or("will take…"))
    }
}

fn roughly(time: Duration) -> String {
    const MINUTE: f64 = 60.0;
    const HOUR: f64 = 60.0 * MINUTE;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.0 * DAY;
    let seconds = time.as_secs_f64();
    if seconds < 1.0 {
        return "under a second".into();
    }
    if seconds > YEAR {
        return "over a year".into();
    }
    let units = [(DAY, "days"), (HOUR, "h"), (MINUTE, "min")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= 1.5 * unit).unwrap_or((1.0, "s"));
    let count = seconds / unit;
    let step = if count < 20.0 { 1.0 } else { 5.0 };
    format!("about {} {name}", (count / step).round() * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_claims_few_digits() {
        let words =
            [0.4, 7.4, 43.0, 100.0, 9000.0, 3e5, 1e9].map(|time| roughly(Duration::from_secs_f64(time)));
        assert_eq!(
            words,
            [
                "under a second",
                "about 7 s",
                "about 45 s",
                "about 2 min",
                "about 3 h",
                "about 3 days",
                "over a year"
            ]
        );
    }
}
