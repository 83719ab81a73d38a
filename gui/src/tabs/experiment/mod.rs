//! The Experiment tab: how likely is extinction, as one rate varies?

mod about;
mod curve;
mod form;

use biotope_controller::arguments::{self, Values};
use biotope_controller::picture::Scheme;
use biotope_controller::rps::Start;
use biotope_controller::sweep::{Plan, Product, SweepJob, Tally};
use biotope_controller::{Error, text};
use biotope_model::rps::{EngineChoice, Rules, Settings};
use eframe::egui::{Button, Context, Label, ProgressBar, RichText, Ui};
use form::{Question, Varied};

use super::action::Action;
use super::memory::Memory;
use super::opening::{Named, Opening, TabName};
use super::page::{ChosenFile, Page};
use super::rps;
use super::tab::Tab;
use super::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;
use crate::widgets::repaint::repainter;
use crate::widgets::{fields, theme};

pub(super) const TAB: Tab = Tab {
    name: Experiment::NAME,
    about: about::ABOUT,
    page: |context, _| Box::new(Experiment::new(context)),
    command: None,
    open_file: |file, _| Err(file),
};

pub(crate) struct Experiment {
    context: Context,
    question: Question,
    /// The rules of the ecosystem's tab.
    rules: Rules,
    /// The values with which a command line asks for those.
    rule_values: Values,
    /// The question as it was when this frame began, and what that asks for.
    planned: Option<(Question, Result<Plan, Error>)>,
    /// The sweep on show, and the rate that it varies.
    job: Option<(SweepJob, Varied)>,
    /// Why the last sweep did not start, until that is reported.
    failure: Option<Error>,
    /// Whether the job's curve, summary or runs are in a file.
    is_exported: bool,
    opening: Option<Opening>,
}

impl Named for Experiment {
    const NAME: TabName = TabName { label: "Experiment", word: "experiment" };
}

impl Experiment {
    fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            question: Question::new(),
            rules: Rules::default(),
            rule_values: Values::default(),
            planned: None,
            job: None,
            failure: None,
            is_exported: false,
            opening: None,
        }
    }

    /// Begins a frame, with the rules of the ecosystem's tab. The plan is made again only after a change.
    pub(crate) fn follow(&mut self, rules: Rules, rule_values: Values) {
        if self.rules != rules || self.planned.as_ref().is_none_or(|(asked, _)| *asked != self.question) {
            self.planned = Some((self.question.clone(), self.question.plan(&rules)));
        }
        self.rules = rules;
        self.rule_values = rule_values;
    }

    fn plan(&self) -> Option<&Plan> {
        self.planned.as_ref()?.1.as_ref().ok()
    }

    fn run(&mut self) {
        match self.question.plan(&self.rules).and_then(|plan| SweepJob::start(plan, repainter(&self.context)))
        {
            Ok(job) => {
                self.job = Some((job, self.question.varied));
                self.is_exported = false;
            }
            Err(error) => self.failure = Some(error),
        }
    }

    fn is_running(&self) -> bool {
        self.job.as_ref().is_some_and(|(job, _)| job.is_running())
    }

    fn settings(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(!self.is_running(), |ui| self.question.show(ui));
        if !self.rule_values.is_empty() {
            ui.weak("With the other rules set in the Rock-Paper-Scissors tab.");
        }
        if let Some((question, Ok(_))) = &self.planned
            && let Ok(mut values) = question.values()
        {
            theme::section(ui, "The same in a terminal");
            values.extend(self.rule_values.iter().map(|(field, value)| (field, value.into())));
            let line = arguments::sweep_command(&values);
            ui.add(Label::new(RichText::new(&line).monospace().size(12.5).weak()).selectable(true));
            if ui.button("Copy the command").clicked() {
                ui.ctx().copy_text(line);
            }
        }
    }
}

impl Page for Experiment {
    fn poll(&mut self, notices: &mut Notices) {
        if let Some(error) = self.failure.take().or_else(|| self.job.as_mut()?.0.poll().err()) {
            notices.fail(error);
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Scheme, _: &mut Vec<Action>) {
        let Some((_, plan)) = &self.planned else { return };
        let verdict = plan.as_ref().err().map(Verdict::fault);
        layout::settings(ui, "experiment", verdict, |ui| self.settings(ui));
        let Some((job, varied)) = &self.job else {
            return layout::stage(ui, |ui| {
                theme::prompt(ui, "How likely is it that a species dies out? Press Run")
            });
        };
        let tallies = job.latest().summary.tallies();
        let from_table = layout::figures(ui, "experiment", |ui| {
            theme::section(ui, "Points");
            curve::table(ui, *varied, &tallies)
        });
        let from_plot = layout::stage(ui, |ui| {
            ui.heading("Probability that a species dies out");
            ui.weak(caption(job.plan(), &tallies));
            curve::plot(ui, *varied, job.plan(), &tallies)
        });
        if let Some(tally) = from_table.or(from_plot) {
            self.opening = replay(job.plan(), tally);
        }
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let running = self.is_running();
        if ui.add_enabled(self.plan().is_some() && !running, fields::main_button(ui, "Run")).clicked() {
            self.opening = Some(Opening::anew(Self::run));
        }
        let cancel = ui.add_enabled(running, Button::new("Cancel"));
        if let Some((job, _)) = &self.job {
            if cancel.clicked() {
                job.cancel();
            }
            progress(ui, job, self.plan());
        }
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[["Click a point", "Watch one of its runs"]]
    }

    fn exports(&self) -> &'static [FileTask] {
        &[FileTask::Sweep(Product::Plot), FileTask::Sweep(Product::Summary), FileTask::Sweep(Product::Rows)]
    }

    fn write_file(&self, file: &ChosenFile) -> Result<(), Error> {
        match (file.task, &self.job) {
            (FileTask::Sweep(product), Some((job, _))) => job.export(product, file.destination()),
            _ => Err(Error::Refused("there is no curve to export yet".into())),
        }
    }

    fn unsaved(&self) -> Option<Unsaved> {
        if self.is_running() {
            return Some(Unsaved { description: "a curve that is still being computed", saved_by: None });
        }
        // The runs are offered, because the summary and the curve can be made from them.
        let curve =
            Unsaved { description: "a curve and its runs", saved_by: Some(FileTask::Sweep(Product::Rows)) };
        (self.has_world() && !self.is_exported).then_some(curve)
    }

    fn mark_saved(&mut self, _: FileTask) {
        self.is_exported = true;
    }

    fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }

    /// Whether it has results, and is no longer adding to them.
    fn has_world(&self) -> bool {
        self.job.as_ref().is_some_and(|(job, _)| !job.is_running() && job.latest().summary.runs() > 0)
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.question.store_or_load(memory);
    }

    fn close(&mut self) -> Vec<Error> {
        self.job = None;
        Vec::new()
    }
}

fn progress(ui: &mut Ui, job: &SweepJob, typed: Option<&Plan>) {
    let status = job.latest().status;
    let runs = text::counted(job.latest().summary.runs(), "run");
    if job.is_running() {
        ui.add(ProgressBar::new(status.share_done as f32).desired_height(8.0).desired_width(200.0));
        ui.label(status.to_string());
    } else if typed.map(Plan::request) != Some(job.plan().request()) {
        ui.colored_label(theme::of(ui).warning, "The curve is of earlier settings.");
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

fn replay(plan: &Plan, tally: &Tally) -> Option<Opening> {
    let engine = EngineChoice::Only(tally.engine());
    let mut start = Start::new(
        Settings::new(tally.size(), tally.exponents(), plan.request().rules.clone(), engine).ok()?,
    );
    start.seed = Some(plan.seed());
    start.run = Some(tally.typical_run());
    Some(rps::replay(start, tally.turns().0))
}
