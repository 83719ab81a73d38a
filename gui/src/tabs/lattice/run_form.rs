//! The rows that both of a lattice's forms have.

use biotope_controller::arguments::{self, Field, SEED_FIELD, TURNS_FIELD};
use biotope_controller::lattice::fields::{EDGE, ENGINE, NEIGHBOURHOOD, SET, START, UNTIL};
use biotope_controller::lattice::{RunSettings, state_label};
use biotope_model::SettingError;
use biotope_model::lattice::{Engine, EngineChoice, Model, Neighbourhood, RunNumber, Settings, Setup, Until};
use eframe::egui::{CollapsingHeader, Ui};

use super::comparison::{self, Comparison};
use super::plan::Plan;
use super::slider::ParameterSlider;
use super::start_choice::{START_LABEL, StartChoice};
use crate::tabs::action::Action;
use crate::tabs::form::Form;
use crate::widgets::fields;
use crate::widgets::layout::Verdict;

/// The engine of a sweep's batches.
pub(crate) const BATCHED: EngineChoice = EngineChoice::Only(Engine::Batched);

/// A sweep's run. It holds for as long as its settings and its seed do.
#[derive(Clone)]
struct Replay {
    run: RunNumber,
    settings: Settings,
    seed: String,
}

#[derive(Clone)]
pub(crate) struct RunForm {
    pub(crate) fields: Form,
    pub(crate) cells: StartChoice,
    pub(crate) comparison: Comparison,
    replay: Option<Replay>,
    /// The texts that a sweep's run has put in the fields. They are no choice of the user's.
    borrowed: Vec<(Field, String)>,
}

/// What the rows of the start and of the second world need to know of their form.
pub(crate) struct SectionContext<'a> {
    pub(crate) model: &'a Model,
    /// The settings of the first world, unless its form has a fault.
    pub(crate) settings: Option<&'a Settings>,
    pub(crate) sliders: &'a [ParameterSlider],
    /// Why a parameter cannot be changed now.
    pub(crate) parameter_lock: Option<&'a str>,
    /// Why any other setting cannot be changed now.
    pub(crate) lock: Option<&'a str>,
}

impl RunForm {
    pub(crate) fn new(fields: &[Field]) -> Self {
        Self {
            fields: Form::with_turns(fields),
            cells: StartChoice::default(),
            comparison: Comparison::default(),
            replay: None,
            borrowed: Vec::new(),
        }
    }

    /// Takes all of `setup` but its model, values and size, for one world.
    pub(crate) fn use_setup(&mut self, setup: &Setup) {
        self.end_replay();
        self.cells = StartChoice::of(&setup.start);
        self.comparison = Comparison::default();
        self.fields.set(NEIGHBOURHOOD, setup.neighbourhood);
        self.fields.set(EDGE, setup.edge);
        self.fields.set(ENGINE, setup.engine);
    }

    /// Takes the seed, the end and the number of `run`, after its setup.
    pub(crate) fn use_run(&mut self, run: &RunSettings, turns: Option<u64>) {
        self.fields.set_seed_and_turns(run.seed, turns);
        self.fields.set_or_clear(UNTIL, run.until);
        if let Some(number) = run.run {
            self.note_replay(number, &run.settings);
        }
    }

    /// Notes that the form, as it is now, was filled in for a sweep's `run` with these `settings`.
    fn note_replay(&mut self, run: RunNumber, settings: &Settings) {
        let seed = self.fields.text(SEED_FIELD).to_owned();
        self.replay = Some(Replay { run, settings: settings.clone(), seed });
        let fields = [SEED_FIELD, TURNS_FIELD, ENGINE, UNTIL];
        self.borrowed = fields.map(|field| (field, self.fields.text(field).to_owned())).into();
    }

    /// Empties the fields that still have what a sweep's run put there.
    pub(crate) fn end_replay(&mut self) {
        self.replay = None;
        for (field, text) in std::mem::take(&mut self.borrowed) {
            if self.fields.text(field) != text {
                continue;
            }
            if field.name == ENGINE.name {
                self.fields.set(ENGINE, EngineChoice::Auto);
            } else {
                self.fields.set(field, "");
                self.fields.is_seed_pinned &= field.name != SEED_FIELD.name;
            }
        }
    }

    /// With any other `settings` or seed, it is no longer a sweep's run.
    pub(super) fn end_replay_unless(&mut self, settings: Option<&Settings>) {
        let Some(replay) = &self.replay else { return };
        let has_its_seed = self.fields.is_seed_pinned && self.fields.text(SEED_FIELD) == replay.seed;
        if !has_its_seed || settings != Some(&replay.settings) {
            self.replay = None;
            if self.fields.text(ENGINE).parse() == Ok(BATCHED) {
                self.fields.set(ENGINE, EngineChoice::Auto);
            }
        }
    }

    pub(crate) fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    pub(super) fn pause_at(&self) -> Option<Until> {
        self.fields.text(UNTIL).parse().ok()
    }

    /// The verdict on an `error` in the settings of `model`, at the row of its field.
    pub(super) fn fault(&self, error: &SettingError, model: &Model) -> Verdict {
        let is_of = |field: Field| error.field() == Some(field.name);
        match error.entry() {
            Some(place) if is_of(SET) => Verdict::fault_in(SET.name, &model.parameters()[place].name, error),
            Some(state) if is_of(START) => {
                Verdict::fault_in(START.name, &state_label(&model.states()[state]), error)
            }
            None if is_of(START) => Verdict::fault_at(START_LABEL, error),
            Some(_) | None => self.fields.fault(error),
        }
    }

    /// The next run, whose first world has the settings `first`.
    pub(super) fn plan(&self, first: Settings) -> Result<Plan, Verdict> {
        let second = self.comparison.second(&first, &self.cells);
        Ok(Plan {
            first,
            second: second.map_err(|error| Verdict::fault_at(comparison::RIGHT_WORLD, error))?,
            seed: self
                .fields
                .values()
                .parse(SEED_FIELD, arguments::seed)
                .map_err(|error| self.fields.fault(&error))?,
            run: self.replay.as_ref().map(|replay| replay.run),
            turns: self.fields.turns().map_err(|error| self.fields.fault(&error))?,
        })
    }

    pub(crate) fn geometry_rows(&mut self, ui: &mut Ui, is_cube: bool) {
        self.fields.choice_row(ui, NEIGHBOURHOOD, Neighbourhood::NAMES, |word| {
            word.parse().map_or(word, |neighbourhood| comparison::neighbours_name(neighbourhood, is_cube))
        });
        self.fields.rows(ui, &[EDGE]);
    }

    /// Says which run of a sweep it replays, if any.
    pub(crate) fn replay_row(&mut self, ui: &mut Ui) {
        let Some(Replay { run, .. }) = self.replay else { return };
        ui.horizontal(|ui| {
            ui.label(format!("Replays run {run} of a sweep"));
            if ui.button("Leave").clicked() {
                self.end_replay();
            }
        });
    }

    /// The two folded sections.
    pub(crate) fn sections(&mut self, ui: &mut Ui, context: &SectionContext<'_>, actions: &mut Vec<Action>) {
        let is_unusual = !self.cells.is_random() || self.pause_at().is_some();
        CollapsingHeader::new("Start and end").default_open(is_unusual).show_unindented(ui, |ui| {
            let even = vec![1.0 / context.model.states().len() as f64; context.model.states().len()];
            let shares = context.settings.map_or(&even[..], Settings::shares_of_random_start);
            fields::locked(ui, context.lock, |ui| self.cells.rows(ui, context.model, shares, actions));
            let words = [&[""], Until::NAMES].concat();
            self.fields.choice_row(ui, UNTIL, &words, |word| match word.parse() {
                Ok(Until::Extinction) => "first extinction",
                Ok(Until::Fixation) => word,
                Err(_) => "no event",
            });
        });
        CollapsingHeader::new("Two worlds").default_open(self.comparison.is_on()).show_unindented(ui, |ui| {
            let own = Setup::new(context.model.clone());
            let first = context.settings.map_or(&own, Settings::setup);
            fields::locked(ui, context.lock, |ui| self.comparison.setting_row(ui, first, context.sliders));
            let lock = if self.comparison.is_of_parameter() { context.parameter_lock } else { context.lock };
            fields::locked(ui, lock, |ui| {
                self.comparison.value_row(
                    ui,
                    context.sliders,
                    &self.cells,
                    first.size.depth > 1,
                    context.lock.is_none(),
                )
            });
        });
    }
}
