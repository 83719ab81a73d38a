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
pub(super) const MOST_EXPERIMENTS: usize = 20;
/// Run leaves so many earlier experiments in the figure.
const USUALLY_COMPARED: usize = 3;

/// One experiment, under way or over.
pub(super) struct Experiment {
    /// Counted from 1, in the order in which they were run.
    pub(super) number: usize,
    pub(super) planned: Planned,
    /// Each `NAME=X` that asked it.
    pub(super) question: Vec<String>,
    pub(super) job: SweepJob,
    began: Instant,
    /// How long it took, once it is over.
    pub(super) time: Option<Duration>,
    /// Whether its curves are wanted beside those of the experiment on show.
    pub(super) is_compared: bool,
    /// Whether its figure, summary or runs are in a file.
    pub(super) is_exported: bool,
}

impl Experiment {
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
        let own = self.job.plan().request();
        request.measuring.clone_from(&own.measuring);
        request.burn_in = request.burn_in.or_else(|| own.burn_in.clone());
        request == *own && planned.observable.is_told_by(self.job.plan())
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
    experiment: Vec<Experiment>,
    /// How many have been started.
    started: usize,
    /// It is dropped at each change, and made again when it is needed.
    drawn: Option<Drawn>,
}

impl Experiments {
    pub(super) fn all(&self) -> &[Experiment] {
        &self.experiment
    }

    pub(super) fn on_show(&self) -> Option<&Experiment> {
        self.experiment.last()
    }

    pub(super) fn numbered(&self, number: usize) -> Option<&Experiment> {
        self.experiment.iter().find(|experiment| experiment.number == number)
    }

    pub(super) fn is_running(&self) -> bool {
        self.on_show().is_some_and(|experiment| experiment.job.is_running())
    }

    /// Puts a new experiment on show, with the latest of the others beside it.
    pub(super) fn start(
        &mut self,
        planned: Planned,
        question: Vec<String>,
        context: &Context,
    ) -> Result<(), Error> {
        let job = SweepJob::start(planned.plan.clone(), repainter(context))?;
        self.experiment.retain(|experiment| experiment.runs_done() > 0);
        for experiment in self
            .experiment
            .iter_mut()
            .rev()
            .filter(|experiment| experiment.is_compared)
            .skip(USUALLY_COMPARED)
        {
            experiment.is_compared = false;
        }
        self.started += 1;
        self.experiment.push(Experiment {
            number: self.started,
            planned,
            question,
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
        let Some(experiment) = self.experiment.last_mut().filter(|experiment| experiment.job.is_running())
        else {
            return Ok(());
        };
        let runs_before = experiment.runs_done();
        let outcome = experiment.job.poll();
        if !experiment.job.is_running() {
            experiment.time = Some(experiment.began.elapsed());
        }
        if experiment.runs_done() != runs_before {
            self.drawn = None;
        }
        outcome
    }

    /// Plots `observable` of the experiment on show, if that is of this `model` and its runs tell it.
    pub(super) fn measure(&mut self, observable: &Observable, model: &Model) {
        if let Some(experiment) = self.experiment.last_mut()
            && experiment.planned.subject.model() == *model
            && observable.is_told_by(experiment.job.plan())
        {
            experiment.planned.observable = observable.clone();
            self.drawn = None;
        }
    }

    pub(super) fn put_on_show(&mut self, number: usize) {
        self.experiment.sort_by_key(|experiment| experiment.number == number);
        self.set_compared(number, true);
    }

    pub(super) fn set_compared(&mut self, number: usize, is_compared: bool) {
        if let Some(experiment) = self.experiment.iter_mut().find(|experiment| experiment.number == number) {
            experiment.is_compared = is_compared;
        }
        self.drawn = None;
    }

    pub(super) fn forget(&mut self, number: usize) {
        self.experiment.retain(|experiment| experiment.number != number);
        self.drawn = None;
    }

    /// Notes that the experiment on show is in a file, and with `is_figure` all that are drawn beside it.
    pub(super) fn mark_exported(&mut self, is_figure: bool) {
        let Some(drawn) = &self.drawn else { return };
        for experiment in &mut self.experiment {
            experiment.is_exported |=
                experiment.number == drawn.numbers[0] || (is_figure && drawn.has(experiment.number));
        }
    }

    /// Makes the figure if it is out of date.
    pub(super) fn draw(&mut self) {
        if self.drawn.is_some() {
            return;
        }
        let Some((on_show, earlier)) = self.experiment.split_last() else { return };
        let shown: Vec<&Experiment> = [on_show]
            .into_iter()
            .chain(earlier.iter().rev().filter(|experiment| experiment.is_compared))
            .collect();
        let names: Vec<String> = shown.iter().map(|experiment| experiment.name()).collect();
        let results: Vec<Results> = (shown.iter().zip(&names))
            .map(|(experiment, name)| {
                Results::new(name, experiment.job.plan(), &experiment.job.latest().summary)
            })
            .collect();
        let figure = Figure::new(&on_show.planned.observable, results[0], &results[1..]);
        let numbers = shown.iter().map(|experiment| experiment.number).collect();
        self.drawn = figure.ok().map(|figure| Drawn { figure, numbers });
    }

    /// The figure as of the last [`Experiments::draw`].
    pub(super) fn drawn(&self) -> Option<&Drawn> {
        self.drawn.as_ref()
    }
}
