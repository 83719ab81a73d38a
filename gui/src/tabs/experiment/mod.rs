//! The Experiment tab: many runs of a model at each value of a setting, and a plot of what they find.

mod about;
mod command;
mod curves;
mod estimate;
mod heat_map;
mod link;
mod panels;
mod picking;
mod planning;
mod question;
mod range;
mod results;
mod steady_state;
mod subject;
mod values;

use biotope_controller::picture::Scheme;
use biotope_controller::sweep::{Product, Replay};
use biotope_controller::{Autosave, Error, text};
use biotope_model::SettingError;
use command::MissingFile;
use eframe::egui::{Button, Context, Label, ProgressBar, RichText, Ui};
use estimate::Estimate;
pub(crate) use link::EXPERIMENT;
use panels::{Change, WHILE_RUNNING};
use picking::Picked;
use planning::Planned;
use question::Question;
use results::{Experiment, Experiments, MOST_EXPERIMENTS};
pub(crate) use subject::OtherTabs;
use subject::Source;

use super::action::Action;
use super::lattice;
use super::link::Link;
use super::memory::Memory;
use super::opening::{Named, Opening, TabName};
use super::page::{ChosenFile, Page};
use super::session::NoCopy;
use super::tab::Tab;
use super::unsaved::Unsaved;
use crate::host;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::notices::Notices;
use crate::widgets::{arrangement, fields, theme, verdict};

pub(super) const TAB: Tab = Tab {
    name: ExperimentPage::NAME,
    about: about::ABOUT,
    page: |context, _| Box::new(ExperimentPage::new(context)),
    command: None,
    open_file: |file, _| Err(file),
};

/// A browser may block the second of two downloads, so there the settings are an export of their own.
const RUNS: FileTask = FileTask::Sweep(if host::IS_DESKTOP { Product::Rows } else { Product::RowsAlone });
/// The part of kept work with the question, a setting on each line. To run it again gives the curve.
const QUESTION_FILE: &str = "question.txt";

pub(crate) struct ExperimentPage {
    context: Context,
    others: OtherTabs,
    question: Question,
    /// The question as it was when this frame began, and what that asks for.
    planned: Option<(Question, Result<Planned, Verdict>)>,
    estimate: Estimate,
    experiments: Experiments,
    /// The place of the heat map on show, where there is one for each size.
    map: usize,
    /// Why the last sweep or replay did not start, until that is reported.
    failure: Option<Error>,
    /// The file of a command that the user has last asked to save.
    missing_file: Option<MissingFile>,
    opening: Option<Opening>,
}

impl Named for ExperimentPage {
    const NAME: TabName = TabName { label: "Experiment", word: "experiment" };
}

impl ExperimentPage {
    fn new(context: &Context) -> Self {
        let others = OtherTabs::default();
        Self {
            context: context.clone(),
            question: Question::new(&others),
            others,
            planned: None,
            estimate: Estimate::default(),
            experiments: Experiments::default(),
            map: 0,
            failure: None,
            missing_file: None,
            opening: None,
        }
    }

    /// Begins a frame. The plan is made again only after a change.
    pub(crate) fn follow(&mut self, others: OtherTabs) {
        self.others = others;
        self.question.follow(&self.others);
        let asked = self.planned.as_ref().map(|(asked, _)| asked);
        if asked != Some(&self.question) {
            let planned = planning::plan(&self.question);
            if asked.is_some_and(|asked| {
                asked.subject == self.question.subject && asked.observable() != self.question.observable()
            }) {
                self.experiments.measure(self.question.observable(), &self.question.subject.model());
            }
            self.planned = Some((self.question.clone(), planned));
        }
        // A trial beside a sweep would find the cores busy.
        let planned = self.planned.as_ref().and_then(|(_, planned)| planned.as_ref().ok());
        let planned = planned.filter(|planned| !self.experiments.is_running() && !self.is_answered(planned));
        self.estimate.follow(planned.map(|planned| &planned.plan), &self.context);
    }

    /// Asks the question of these values of [`EXPERIMENT`]. Call [`ExperimentPage::follow`] first.
    pub(crate) fn ask(&mut self, settings: &[String]) -> Result<(), SettingError> {
        self.question = link::question(settings, &self.others)?;
        Ok(())
    }

    /// The tab whose model it runs, unless that is a built-in one.
    pub(crate) fn tab_of_model(&self) -> Option<TabName> {
        match self.question.source {
            Source::FiveArguments => Some(lattice::FiveArgumentsPage::NAME),
            Source::ModelsTab => Some(lattice::ModelsPage::NAME),
            Source::BuiltIn(_) => None,
        }
    }

    fn planned(&self) -> Option<&Planned> {
        self.planned.as_ref()?.1.as_ref().ok()
    }

    fn is_answered(&self, planned: &Planned) -> bool {
        self.experiments.on_show().is_some_and(|experiment| experiment.answers(planned))
    }

    /// Why Run cannot be pressed.
    fn obstacle(&self) -> Option<String> {
        if self.experiments.is_running() {
            Some(WHILE_RUNNING.into())
        } else if self.planned().is_none() {
            Some(format!(
                "Mend the settings first.\n{}",
                verdict::latest_fault(&self.context).unwrap_or_default()
            ))
        } else if self.experiments.all().len() >= MOST_EXPERIMENTS {
            Some(format!(
                "The window keeps {MOST_EXPERIMENTS} experiments at most. Forget one of those on the right."
            ))
        } else {
            None
        }
    }

    /// As an opening, it clears what was said of earlier attempts.
    pub(crate) fn ask_to_run(&mut self) {
        self.opening = Some(Opening::harmless(Self::run));
    }

    fn run(&mut self) {
        // The last letter may have been typed in this very frame.
        if let Ok(planned) = planning::plan(&self.question) {
            let question = link::assignments(&self.question, &self.others);
            self.failure = self.experiments.start(planned, question, &self.context).err();
            self.map = 0;
        }
        self.context.request_repaint();
    }

    /// The experiment on show, if the form asks something else.
    fn earlier_on_show(&self) -> Option<&Experiment> {
        self.experiments
            .on_show()
            .filter(|experiment| self.planned().is_none_or(|planned| !experiment.answers(planned)))
    }

    fn settings(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        self.question.show(ui, &self.others);
        let mut asked = None;
        let earlier = self.earlier_on_show();
        if let Some(experiment) = earlier {
            theme::section(ui, &format!("Experiment {} in a terminal", experiment.name()));
            asked = command::show(ui, "Copy the command", &experiment.planned, &self.others);
        }
        if let Some(planned) = self.planned() {
            let [title, label] = match earlier {
                Some(_) => ["The form in a terminal", "Copy the form's command"],
                None => ["The same in a terminal", "Copy the command"],
            };
            theme::section(ui, title);
            asked = asked.or(command::show(ui, label, planned, &self.others));
        }
        if let Some(file) = asked {
            actions.push(Action::File(FileTask::ForCommand));
            self.missing_file = Some(file);
        }
    }

    /// The figure and the lists beside it.
    fn results(&mut self, ui: &mut Ui) {
        self.experiments.draw();
        let (Some(experiment), Some(drawn)) = (self.experiments.on_show(), self.experiments.drawn()) else {
            if arrangement::is_phone(ui) {
                layout::figures(ui, "experiment", |ui| drop(ui.weak("No experiment has been run yet.")));
            }
            return layout::stage(ui, |ui| theme::prompt(ui, "Press Run to start the experiment"));
        };
        let (change, from_list) = layout::figures(ui, "experiment", |ui| {
            theme::section(ui, "Experiments");
            let change = panels::experiments(ui, &self.experiments, drawn);
            theme::section(ui, &format!("Points of {}", experiment.name()));
            (change, panels::points(ui, &drawn.figure, self.map))
        });
        let from_plot = layout::stage(ui, |ui| panels::stage(ui, experiment, &drawn.figure, &mut self.map));
        if let Some(Picked { layer, spot }) = from_list.or(from_plot)
            && let Some(experiment) = self.experiments.numbered(drawn.numbers[layer.sweep])
        {
            match Replay::of(spot, experiment.job.plan()) {
                Ok(replay) => self.opening = Some(lattice::replay(replay)),
                Err(error) => self.failure = Some(error.into()),
            }
        }
        if let Some(change) = change {
            self.change(change);
        }
    }

    fn change(&mut self, change: Change) {
        match change {
            Change::PutOnShow(number) => self.experiments.put_on_show(number),
            Change::Compare(number, is_compared) => self.experiments.set_compared(number, is_compared),
            Change::Forget(number)
                if self.experiments.numbered(number).is_some_and(Experiment::is_unsaved) =>
            {
                self.experiments.put_on_show(number);
                let forget = move |page: &mut Self| page.experiments.forget(number);
                self.opening = Some(Opening::replacing_run("forget", forget));
            }
            Change::Forget(number) => self.experiments.forget(number),
        }
        self.map = 0;
        self.context.request_repaint();
    }

    /// How far the experiment on show has come, or else what Run would do.
    fn status(&self, ui: &mut Ui) {
        let on_show = self.experiments.on_show();
        let words = match (on_show, self.planned()) {
            (Some(experiment), _) if experiment.job.is_running() => {
                let status = experiment.job.latest().status;
                ui.add(ProgressBar::new(status.share_done as f32).desired_height(8.0).desired_width(160.0));
                let left = status.time_left.map(|left| format!(", {} left", text::duration(left)));
                format!(
                    "{} of {} runs{}",
                    experiment.runs_done(),
                    experiment.planned.runs,
                    left.unwrap_or_default()
                )
            }
            (Some(experiment), Some(planned)) if experiment.answers(planned) => ending(experiment),
            (_, Some(planned)) => self.estimate.sentence(planned.runs),
            (_, None) => String::new(),
        };
        // A phone's row of buttons wraps.
        let is_phone = arrangement::is_phone(ui);
        let fitted = |label: Label| if is_phone { label.wrap() } else { label.truncate() };
        if is_phone {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.end_row();
        }
        ui.add(fitted(Label::new(words)));
        if !self.experiments.is_running() && self.earlier_on_show().is_some() {
            let warning = RichText::new("The plot shows earlier settings.").color(theme::of(ui).warning);
            if !is_phone {
                ui.separator();
            }
            ui.add(fitted(Label::new(warning)));
        }
    }
}

fn ending(experiment: &Experiment) -> String {
    let runs = text::counted(experiment.runs_done(), "run");
    match experiment.time {
        Some(time) if experiment.runs_done() == experiment.planned.runs => {
            format!("Done: {runs} in {}", text::duration(time))
        }
        _ => format!("Stopped after {runs}"),
    }
}

impl Page for ExperimentPage {
    fn poll(&mut self, notices: &mut Notices) {
        if let Some(error) = self.failure.take().or_else(|| self.experiments.poll().err()) {
            notices.fail(error);
        }
    }

    fn show(&mut self, ui: &mut Ui, _: &mut Scheme, actions: &mut Vec<Action>) {
        let Some((_, planned)) = &self.planned else { return };
        let verdict = planned.as_ref().err().cloned();
        layout::settings(ui, "experiment", verdict, |ui| self.settings(ui, actions));
        let is_covered = ui.memory(|memory| memory.top_modal_layer().is_some()) || ui.ctx().any_popup_open();
        if fields::is_entered(ui) && !is_covered && self.obstacle().is_none() {
            self.ask_to_run();
        }
        self.results(ui);
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let run = fields::button_unless(ui, self.obstacle().as_deref(), fields::main_button(ui, "Run"));
        if run.on_hover_text("Enter").clicked() {
            self.ask_to_run();
        }
        let running = self.experiments.on_show().filter(|experiment| experiment.job.is_running());
        let idle = running.is_none().then_some("No experiment is running.");
        let cancel = fields::button_unless(ui, idle, Button::new("Cancel"));
        if cancel.on_hover_text("Stops it, and keeps what has been found").clicked()
            && let Some(experiment) = running
        {
            experiment.job.cancel();
        }
        self.status(ui);
    }

    fn keys(&self) -> &'static [[&'static str; 2]] {
        &[["Enter", "Run"], ["Click a point", "Watch one of its runs"]]
    }

    fn exports(&self) -> &'static [FileTask] {
        const PLOT: FileTask = FileTask::Sweep(Product::Plot);
        const SUMMARY: FileTask = FileTask::Sweep(Product::Summary);
        if host::IS_DESKTOP {
            &[PLOT, SUMMARY, RUNS]
        } else {
            &[PLOT, SUMMARY, RUNS, FileTask::Sweep(Product::Settings)]
        }
    }

    fn file_name(&self, task: FileTask) -> Option<String> {
        self.missing_file.as_ref().filter(|_| task == FileTask::ForCommand).map(MissingFile::name)
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        if let (FileTask::ForCommand, Some(missing)) = (file.task, &self.missing_file) {
            return missing.save(&file.destination());
        }
        match (file.task, self.experiments.on_show(), self.experiments.drawn()) {
            (FileTask::Sweep(Product::Plot), _, Some(drawn)) => drawn.figure.save(&file.destination()),
            (FileTask::Sweep(product), Some(experiment), _) => {
                experiment.job.export(product, file.destination())
            }
            _ => Err(Error::Refused("there is no curve to export yet".into())),
        }
    }

    fn unsaved(&self) -> Option<Unsaved> {
        if self.experiments.is_running() {
            return Some(Unsaved { description: "a curve that is still being computed", saved_by: None });
        }
        let description =
            match self.experiments.all().iter().filter(|experiment| experiment.is_unsaved()).count() {
                0 => return None,
                1 => "a curve and its runs",
                _ => "several curves and their runs",
            };
        // The runs are offered, because the summary and the curve can be made from them.
        Some(Unsaved { description, saved_by: Some(RUNS) })
    }

    fn unsaved_run(&self) -> Option<Unsaved> {
        let curve = Unsaved { description: "a curve and its runs", saved_by: Some(RUNS) };
        self.experiments.on_show().is_some_and(Experiment::is_unsaved).then_some(curve)
    }

    fn keep_work(&self, work: &mut Autosave) -> Result<(), NoCopy> {
        if let Some(experiment) = self.experiments.on_show() {
            work.description = "the question of a curve, to run again".into();
            work.add(QUESTION_FILE, experiment.question.join("\n").as_bytes());
        }
        Ok(())
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        let Some(lines) = work.part(QUESTION_FILE)? else { return Ok(()) };
        Ok(self.ask(&Vec::from_iter(String::from_utf8_lossy(&lines).lines().map(String::from)))?)
    }

    fn show_unsaved(&mut self, _: FileTask) {
        if let Some(experiment) = self.experiments.all().iter().rfind(|experiment| experiment.is_unsaved()) {
            self.change(Change::PutOnShow(experiment.number));
        }
    }

    fn mark_saved(&mut self, task: FileTask) {
        if let FileTask::Sweep(
            product @ (Product::Plot | Product::Summary | Product::Rows | Product::RowsAlone),
        ) = task
        {
            self.experiments.mark_exported(product == Product::Plot);
        }
    }

    fn take_opening(&mut self) -> Option<Opening> {
        self.opening.take()
    }

    /// Whether it has results, and is no longer adding to them.
    fn has_world(&self) -> bool {
        self.experiments
            .on_show()
            .is_some_and(|experiment| !experiment.job.is_running() && experiment.runs_done() > 0)
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.question.store_or_load(memory, &self.others);
    }

    fn add_to_link(&self, link: &mut Link) -> Result<(), Error> {
        self.planned().ok_or_else(Link::needs_sound_settings)?;
        link::add_question(link, &self.question, &self.others);
        if self.earlier_on_show().is_some() {
            link.remark = Some("It has the question as it is now, and the plot shows an earlier one.".into());
        }
        Ok(())
    }

    fn close(&mut self) -> Vec<Error> {
        self.experiments = Experiments::default();
        self.estimate = Estimate::default();
        Vec::new()
    }
}
