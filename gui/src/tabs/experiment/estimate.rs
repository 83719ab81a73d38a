//! How long the question in the form would take to answer.

use std::time::Duration;

use biotope_controller::sweep::{self, Plan, Request};
use biotope_controller::{Error, Job, text};
use eframe::egui::Context;
use web_time::Instant;

use crate::widgets::repaint::repainter;

/// A trial waits so long for the next letter to be typed.
const PAUSE_BEFORE_TRIAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Estimate {
    /// What it is of, without the seed.
    request: Option<Request>,
    /// When its trial is to start, until it has.
    due: Option<Instant>,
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
            *self =
                Self { request, due: Some(Instant::now() + PAUSE_BEFORE_TRIAL), trial: None, words: None };
        }
        if let (Some(plan), Some(due)) = (plan, self.due) {
            match due.checked_duration_since(Instant::now()) {
                Some(wait) => context.request_repaint_after(wait),
                None => self.start_trial(plan.clone(), context),
            }
        }
        match Job::finished(&mut self.trial) {
            Some(Ok(time)) => self.words = time.map(|time| format!("will take {}", roughly(time))),
            Some(Err(error)) => self.words = Some(format!("could not be tried: {error}")),
            None => {}
        }
    }

    fn start_trial(&mut self, plan: Plan, context: &Context) {
        self.due = None;
        self.trial = Some(Job::start_in_slices(repainter(context), async move |cancelled, _| {
            sweep::estimate_time_in_slices(&plan, cancelled).await
        }));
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
