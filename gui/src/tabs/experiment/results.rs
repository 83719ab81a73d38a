//! The experiments that have been run, and the figure that they make.

use std::time::Duration;

use biotope_controller::Error;
use biotope_controller::sweep::{Figure, Observable, Results, SweepJob};
use biotope_model::lattice::Model;
use eframe::egui::Context;
use web_time::Instant;

use super::planning::Planned;
use crate::widgets::repaint::repainter;

/// Each holds its runs in memory.
pub(super) const MOST_KEPT: usize = 20;
/// Run leaves so many earlier experiments in the figure.
const USUALLY_COMPARED: usize = 3;

/// One experiment, under way or over.
pub(super) struct Kept {
    /// Counted from 1, in the order in which they were run.
    pub(super) number: usize,
    pub(super) planned: Planned,
    pub(super) job: SweepJob,
    began: Instant,
    /// How long it took, once it is over.
    pub(super) time: Option<Duration>,
    /// Whether its curves are wanted beside those of the experiment on show.
    pub(super) is_compared: bool,
    /// Whether its figure, summary or runs are in a file.
    pub(super) is_exported: bool,
}

impl Kept {
    pub(super) fn name(&self) -> String {
        format!("#{}", self.number)
    }

    pub(super) fn runs_done(&self) -> u64 {
        self.job.latest().summary.runs()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        !self.is_exported && self.runs_done() > 0
    }

    /// Whether `planned` would give the same runs, and these tell what it measures.
    pub(super) fn answers(&self, planned: &Planned) -> bool {
        let mut request = planned.plan.request().clone();
        request.measuring.clone_from(&self.job.plan().request().measuring);
        request == *self.job.plan().request() && planned.observable.is_told_by(self.job.plan())
    }
}

/// A figure, and the number of the experiment behind each of its sweeps.
pub(super) struct Drawn {
    pub(super) figure: Figure,
    pub(super) numbers: Vec<usize>,
}

impl Drawn {
    /// Whether the experiment with this `number` has a layer in the figure.
    pub(super) fn has(&self, number: usize) -> bool {
        self.figure.layers().iter().any(|layer| self.numbers[layer.sweep] == number)
    }
}

#[derive(Default)]
pub(super) struct Experiments {
    /// The last is on show. Only that one can be running.
    kept: Vec<Kept>,
    /// How many have been started.
    started: usize,
    /// It is dropped at each change, and made again when it is needed.
    drawn: Option<Drawn>,
}

impl Experiments {
    pub(super) fn all(&self) -> &[Kept] {
        &self.kept
    }

    pub(super) fn on_show(&self) -> Option<&Kept> {
        self.kept.last()
    }

    pub(super) fn numbered(&self, number: usize) -> Option<&Kept> {
        self.kept.iter().find(|kept| kept.number == number)
    }

    pub(super) fn is_running(&self) -> bool {
        self.on_show().is_some_and(|kept| kept.job.is_running())
    }

    /// Puts a new experiment on show, with the latest of the others beside it.
    pub(super) fn start(&mut self, planned: Planned, context: &Context) -> Result<(), Error> {
        let job = SweepJob::start(planned.plan.clone(), repainter(context))?;
        self.kept.retain(|kept| kept.runs_done() > 0);
        for kept in self.kept.iter_mut().rev().filter(|kept| kept.is_compared).skip(USUALLY_COMPARED) {
            kept.is_compared = false;
        }
        self.started += 1;
        self.kept.push(Kept {
            number: self.started,
            planned,
            job,
            began: Instant::now(),
            time: None,
            is_compared: true,
            is_exported: false,
        });
        self.drawn = None;
        Ok(())
    }

    /// Takes in the latest results, and the error that has ended a sweep.
    pub(super) fn poll(&mut self) -> Result<(), Error> {
        let Some(kept) = self.kept.last_mut().filter(|kept| kept.job.is_running()) else { return Ok(()) };
        let runs_before = kept.runs_done();
        let outcome = kept.job.poll();
        if !kept.job.is_running() {
            kept.time = Some(kept.began.elapsed());
        }
        if kept.runs_done() != runs_before {
            self.drawn = None;
        }
        outcome
    }

    /// Plots `observable` of the experiment on show, if that is of this `model` and its runs tell it.
    pub(super) fn measure(&mut self, observable: &Observable, model: &Model) {
        if let Some(kept) = self.kept.last_mut()
            && kept.planned.model == *model
            && observable.is_told_by(kept.job.plan())
        {
            kept.planned.observable = observable.clone();
            self.drawn = None;
        }
    }

    pub(super) fn put_on_show(&mut self, number: usize) {
        self.kept.sort_by_key(|kept| kept.number == number);
        self.set_compared(number, true);
    }

    pub(super) fn set_compared(&mut self, number: usize, is_compared: bool) {
        if let Some(kept) = self.kept.iter_mut().find(|kept| kept.number == number) {
            kept.is_compared = is_compared;
        }
        self.drawn = None;
    }

    pub(super) fn forget(&mut self, number: usize) {
        self.kept.retain(|kept| kept.number != number);
        self.drawn = None;
    }

    /// Notes that the experiment on show is in a file, and with `is_figure` all that are drawn beside it.
    pub(super) fn mark_exported(&mut self, is_figure: bool) {
        let Some(drawn) = &self.drawn else { return };
        for kept in &mut self.kept {
            kept.is_exported |= kept.number == drawn.numbers[0] || (is_figure && drawn.has(kept.number));
        }
    }

    /// Makes the figure if it is out of date.
    pub(super) fn draw(&mut self) {
        if self.drawn.is_some() {
            return;
        }
        let Some((on_show, earlier)) = self.kept.split_last() else { return };
        let shown: Vec<&Kept> =
            [on_show].into_iter().chain(earlier.iter().rev().filter(|kept| kept.is_compared)).collect();
        let names: Vec<String> = shown.iter().map(|kept| kept.name()).collect();
        let results: Vec<Results> = (shown.iter().zip(&names))
            .map(|(kept, name)| Results::new(name, kept.job.plan(), &kept.job.latest().summary))
            .collect();
        let figure = Figure::new(&on_show.planned.observable, results[0], &results[1..]);
        let numbers = shown.iter().map(|kept| kept.number).collect();
        self.drawn = figure.ok().map(|figure| Drawn { figure, numbers });
    }

    /// The figure as of the last [`Experiments::draw`].
    pub(super) fn drawn(&self) -> Option<&Drawn> {
        self.drawn.as_ref()
    }
}
