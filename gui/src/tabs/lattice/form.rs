//! What each of the two forms gives to the page of a lattice.

use std::path::Path;

use biotope_controller::lattice::{self, RunSettings};
use biotope_controller::picture::Scheme;
use biotope_controller::{Autosave, Error};
use biotope_model::lattice::{Model, Settings, Setup};
use biotope_model::{Cells, SettingError};
use eframe::egui::{Context, Label, Ui};

use super::comparison::RIGHT_WORLD;
use super::plan::Plan;
use super::run_form::RunForm;
use super::slider::ParameterSlider;
use crate::tabs::action::Action;
use crate::tabs::link::Link;
use crate::tabs::memory::Memory;
use crate::tabs::opening::{Opening, TabName};
use crate::tabs::page::{ChosenFile, FileReader};
use crate::tabs::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout::{self, Verdict};
use crate::widgets::{fields, theme};

pub(crate) type StartReader = Box<dyn Fn(&Path) -> Result<Cells, Error> + Send>;

/// What is set aside while the form shows an experiment's run.
pub(super) struct Watching<F> {
    /// The user's own form.
    pub(super) own: F,
    pub(super) run: RunSettings,
}

/// How the user ends the watching of an experiment's run.
#[derive(Clone, Copy)]
pub(super) enum AfterWatching {
    GoBack,
    Keep,
}

/// What a form needs to know of its page while it is drawn.
pub(crate) struct FormContext<'a> {
    pub(crate) is_stopped: bool,
    pub(crate) scheme: Scheme,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) actions: &'a mut Vec<Action>,
    /// Takes what a button asks to open.
    pub(crate) opening: &'a mut Option<Opening>,
    /// While the form is that of an experiment's run, this takes the user's way out.
    pub(super) after_watching: Option<&'a mut Option<AfterWatching>>,
}

impl FormContext<'_> {
    /// The panel of this `tab` with the form's `rows`. They are locked while an experiment's run is watched.
    pub(super) fn settings(&mut self, ui: &mut Ui, tab: TabName, rows: impl FnOnce(&mut Ui, &mut Self)) {
        layout::settings(ui, tab.word, self.verdict.take(), |ui| {
            if let Some(choice) = &mut self.after_watching {
                **choice = way_out(ui);
            }
            let lock = self.after_watching.as_ref().map(|_| "These are the experiment's settings.");
            fields::locked(ui, lock, |ui| rows(ui, self));
        });
    }
}

fn way_out(ui: &mut Ui) -> Option<AfterWatching> {
    theme::section(ui, "A run of the experiment");
    ui.add(Label::new("Your own settings are set aside while you watch it.").wrap());
    ui.horizontal(|ui| {
        let goes_back =
            ui.add(fields::main_button(ui, "Back to mine")).clicked().then_some(AfterWatching::GoBack);
        let keep = ui.button("Keep these").on_hover_text("They take the place of your own");
        goes_back.or(keep.clicked().then_some(AfterWatching::Keep))
    })
    .inner
}

pub(crate) trait LatticeForm: Default + 'static {
    const NAME: TabName;
    const EXPORTS: &[FileTask];

    fn run_form(&self) -> &RunForm;

    fn run_form_mut(&mut self) -> &mut RunForm;

    /// The states and reactions. A form has those even while one of its fields is at fault.
    fn model(&self) -> &Model;

    fn sliders(&self) -> Vec<ParameterSlider>;

    /// The settings of the first world of the next run.
    fn settings(&self) -> Result<Settings, SettingError>;

    /// All of the next run, or else the form's fault.
    fn plan(&self) -> Result<Plan, Verdict> {
        let run_form = self.run_form();
        let plan = run_form.plan(self.settings().map_err(|error| run_form.fault(&error, self.model()))?)?;
        if let Some(second) = &plan.second {
            Self::check_second(&second.settings.setup().values)
                .map_err(|error| Verdict::fault_at(RIGHT_WORLD, error))?;
        }
        Ok(plan)
    }

    /// Fills it in for `run`, which stops at `last_turn`.
    fn load(&mut self, run: &RunSettings, last_turn: Option<u64>);

    /// Forgets which file its model came from.
    fn forget_file(&mut self);

    /// Refuses a second world whose parameters have `values` that this form could not give.
    fn check_second(_values: &[f64]) -> Result<(), SettingError> {
        Ok(())
    }

    /// The panel on the left, and any dialog.
    fn show(&mut self, ui: &mut Ui, page: FormContext<'_>);

    /// Its own part of the panel on the right.
    fn figures(_ui: &mut Ui, _settings: &Settings) {}

    fn store_or_load(&mut self, memory: &mut Memory<'_>);

    /// Adds the model, the values, the size and the neighbours of `settings`, which it gave.
    fn add_to_link(&self, settings: &Settings, link: &mut Link) -> Result<(), Error>;

    /// What reads the file that one of its own buttons asks for.
    fn file_reader(&self, task: FileTask) -> FileReader;

    /// What reads a start for its model and its space.
    fn start_reader(&self) -> StartReader {
        let setup =
            self.settings().map_or_else(|_| Setup::new(self.model().clone()), |it| it.setup().clone());
        let values = self.run_form().fields.values();
        Box::new(move |path| lattice::open_drawn_start(path, &setup, lattice::parse_no_data(&values)?))
    }

    /// Whether its model is being edited. A world is then always on show, and Save writes the model.
    fn is_editing(&self) -> bool {
        false
    }

    fn take_keys(&mut self, _context: &Context) {}

    /// Its work other than the run that is in no file.
    fn unsaved(&self) -> Option<Unsaved> {
        None
    }

    /// Adds that work to `work`.
    fn keep_work(&self, _work: &mut Autosave) {}

    /// Brings it back, after any world that `work` has.
    fn restore_work(&mut self, _work: &Autosave) -> Result<(), Error> {
        Ok(())
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        Err(file.refusal())
    }
}
