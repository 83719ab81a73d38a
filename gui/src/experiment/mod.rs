//! The Experiment tab: how likely is extinction, as one rate varies?

mod curve;
mod form;

use biotope_controller::rps::Start;
use biotope_controller::sweep::{Plan, SweepJob, Tally};
use biotope_controller::text;
use biotope_model::rps::{EngineChoice, Settings};
use eframe::egui::{Button, CentralPanel, Label, Panel, ProgressBar, RichText, ScrollArea, Ui};
use form::{Form, Varied};

use crate::notices::Notices;
use crate::widgets::fields;
use crate::{rps, theme};

/// A run to replay, and its length.
pub(crate) type Replay = (Start, u64);

#[derive(Default)]
pub(crate) struct Experiment {
    form: Form,
    /// With the rate that it varies.
    job: Option<(SweepJob, Varied)>,
}

impl Experiment {
    pub(crate) fn poll(&mut self, notices: &mut Notices) {
        if let Some(Err(error)) = self.job.as_mut().map(|(job, _)| job.poll()) {
            notices.fail(error);
        }
    }

    /// The job, if it has results and is no longer adding to them.
    pub(crate) fn finished(&self) -> Option<&SweepJob> {
        self.job
            .as_ref()
            .map(|(job, _)| job)
            .filter(|job| !job.is_running() && job.latest().summary.runs() > 0)
    }

    /// The rules are those of `world`, the form of the other tab.
    pub(crate) fn show(&mut self, ui: &mut Ui, world: &rps::Form, notices: &mut Notices) -> Option<Replay> {
        theme::side(Panel::left("question"))
            .show(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.question(ui, world, notices)));
        let Some((job, varied)) = &self.job else {
            CentralPanel::default()
                .frame(theme::stage())
                .show(ui, |ui| theme::prompt(ui, "How likely is it that a species dies out? Press Run"));
            return None;
        };
        let tallies = job.latest().summary.tallies();
        let from_table = theme::side(Panel::right("points")).show(ui, |ui| {
            theme::section(ui, "Points");
            ScrollArea::both().show(ui, |ui| curve::table(ui, *varied, &tallies)).inner
        });
        let from_plot = CentralPanel::default().frame(theme::stage()).show(ui, |ui| {
            ui.heading("Probability that a species dies out");
            ui.weak(caption(job.plan(), &tallies));
            curve::plot(ui, *varied, job.plan(), &tallies)
        });
        from_table.inner.or(from_plot.inner).and_then(|tally| replay(job.plan(), tally))
    }

    fn question(&mut self, ui: &mut Ui, world: &rps::Form, notices: &mut Notices) {
        let running = self.job.as_ref().is_some_and(|(job, _)| job.is_running());
        ui.add_enabled_ui(!running, |ui| self.form.show(ui));
        if !form::rule_flags(&world.rules, None).is_empty() {
            ui.weak("With the other rules set in the Ecosystem tab.");
        }
        ui.add_space(6.0);
        let plan = fields::checked(ui, self.form.plan(&world.rules));
        ui.horizontal(|ui| {
            if ui.add_enabled(plan.is_some() && !running, fields::main_button("Run")).clicked()
                && let Some(plan) = plan.clone()
            {
                let context = ui.ctx().clone();
                match SweepJob::start(plan, move || context.request_repaint()) {
                    Ok(job) => self.job = Some((job, self.form.varied)),
                    Err(error) => notices.fail(error),
                }
            }
            if ui.add_enabled(running, Button::new("Cancel")).clicked() {
                self.job.iter().for_each(|(job, _)| job.cancel());
            }
        });
        if let Some((job, _)) = &self.job {
            progress(ui, job, plan.as_ref());
        }
        if let Some(plan) = plan {
            theme::section(ui, "The same in a terminal");
            let line = self.form.command_line(&plan, world.dominance.as_deref());
            ui.add(Label::new(RichText::new(&line).monospace().size(12.5).weak()).selectable(true));
            ui.button("Copy the command").clicked().then(|| ui.ctx().copy_text(line));
        }
    }
}

fn progress(ui: &mut Ui, job: &SweepJob, typed: Option<&Plan>) {
    let (status, runs) = (job.latest().status, text::counted(job.latest().summary.runs(), "run"));
    if job.is_running() {
        ui.add(ProgressBar::new(status.share_done as f32).desired_height(8.0));
        ui.label(status.to_string());
    } else if typed.map(Plan::request) != Some(job.plan().request()) {
        ui.colored_label(theme::WARNING, "The curve is of earlier settings.");
    } else {
        ui.label(if status.batches_done == status.batches {
            format!("Done: {runs}")
        } else {
            format!("Stopped after {runs}")
        });
    }
}

fn caption(plan: &Plan, tallies: &[&Tally]) -> String {
    let how = tallies.first().map_or(String::new(), |tally| {
        format!(" within {} turns, {} engine,", tally.turns(), tally.engine())
    });
    format!("{},{how} seed {}. Click a point to watch one of its runs.", plan.request().sizes[0], plan.seed())
}

fn replay(plan: &Plan, tally: &Tally) -> Option<Replay> {
    let engine = EngineChoice::Only(tally.engine());
    let mut start = Start::new(
        Settings::new(tally.size(), tally.exponents(), plan.request().rules.clone(), engine).ok()?,
    );
    (start.seed, start.run) = (Some(plan.seed()), Some(tally.typical_run()));
    Some((start, tally.turns().0))
}
