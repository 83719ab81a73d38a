//! The settings of the next run, as they are typed.

use std::path::PathBuf;

use biotope_controller::arguments::TURNS_FIELD;
use biotope_controller::lattice::RunSettings;
use biotope_controller::lattice::fields::{ENGINE, NO_DATA, RADIUS, UNTIL};
use biotope_controller::lattice::five_arguments::fields::{EXPONENTS, FIELDS, SIZE};
use biotope_controller::lattice::five_arguments::{PRESETS, Preset, rules_of};
use biotope_model::lattice::{EngineChoice, Model, Settings, Setup};
use biotope_model::rps::{self, Community, EventKind, Exponents, Rules, XDIM, YDIM};
use biotope_model::{SettingError, Size, WholeParameter};

use crate::tabs::lattice::run_form::RunForm;
use crate::tabs::memory::{Direction, Memory};

/// The longest side unless large worlds are switched on.
const LONGEST_USUAL_SIDE: u64 = 500;

pub(crate) struct FiveArgumentsForm {
    pub(super) run: RunForm,
    pub(super) large_worlds: bool,
    pub(super) adjust_while_running: bool,
    /// The exponents that were filled in. A mobility's lie beyond what may be typed, and hold until edited.
    loaded: Exponents,
    pub(super) community: Community,
    /// The model of that community.
    pub(super) model: Model,
    /// The file that the species came from, if one did.
    pub(super) dominance: Option<PathBuf>,
}

impl Default for FiveArgumentsForm {
    fn default() -> Self {
        let mut form = Self {
            run: RunForm::new(&Vec::from_iter(
                FIELDS.iter().copied().filter(|field| ![RADIUS, NO_DATA].contains(field)),
            )),
            large_worlds: false,
            adjust_while_running: false,
            loaded: Exponents::default(),
            community: Community::default(),
            model: Community::default().model(),
            dominance: None,
        };
        form.load_preset(&PRESETS[0]);
        form
    }
}

impl FiveArgumentsForm {
    /// Fills it in for `run`, whose settings are those of `five`.
    pub(super) fn load_arguments(&mut self, five: &rps::Settings, run: &RunSettings, turns: Option<u64>) {
        self.run.use_setup(run.settings.setup());
        self.loaded = five.exponents();
        self.set(five.size(), self.loaded.values(), &five.rules().community);
        self.run.use_run(run, turns);
    }

    pub(super) fn load_preset(&mut self, preset: &Preset) {
        self.run.use_setup(&Rules::default().setup());
        self.set(preset.size, preset.exponents, &Community::default());
        self.run.fields.set(ENGINE, preset.engine);
        self.run.fields.set(UNTIL, "");
        self.run.fields.set(TURNS_FIELD, "");
    }

    fn set(&mut self, size: Size, exponents: [f64; 3], community: &Community) {
        self.set_size(size);
        for (field, exponent) in EXPONENTS.into_iter().zip(exponents) {
            self.run.fields.set(field, exponent);
        }
        if self.community != *community {
            self.use_species(community.clone(), None);
        }
    }

    fn set_size(&mut self, size: Size) {
        for (text, side) in self.run.fields.texts_mut(SIZE).zip([size.width, size.height]) {
            *text = side.to_string();
            self.large_worlds |= u64::from(side) > LONGEST_USUAL_SIDE;
        }
    }

    pub(super) fn take_size_of_picture(&mut self) {
        if let Some(size) = self.run.cells.size() {
            self.set_size(size.layer());
        }
    }

    pub(super) fn use_species(&mut self, community: Community, dominance: Option<PathBuf>) {
        self.model = community.model();
        self.community = community;
        self.dominance = dominance;
    }

    /// A matrix stays in its own file.
    pub(super) fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        self.run.fields.store_or_load(memory);
        let [swap, reproduction, selection] =
            EXPONENTS.map(|field| self.run.fields.text(field).parse().unwrap_or(0.0));
        self.loaded = Exponents::wide(swap, reproduction, selection).unwrap_or(self.loaded);
        memory.keep("large-worlds", &mut self.large_worlds);
        memory.keep("adjust-while-running", &mut self.adjust_while_running);
        let mut species = self.community.species().len() as u64;
        memory.keep("species", &mut species);
        if memory.direction == Direction::Load && self.dominance.is_none() {
            self.use_species(Community::cycle(species).unwrap_or_default(), None);
        }
    }

    /// The neighbours come from lists, and so are never wrong.
    pub(super) fn rules(&self) -> Rules {
        rules_of(self.community.clone(), &self.run.fields.values()).unwrap_or_default()
    }

    pub(super) fn has_other_rules(&self) -> bool {
        self.rules() != Rules::default()
    }

    pub(super) fn is_preset(&self, preset: &Preset) -> bool {
        !self.has_other_rules()
            && (preset.engine == EngineChoice::Auto
                || self.run.fields.text(ENGINE).parse() == Ok(preset.engine))
            && self.run.cells.is_random()
            && self.size() == Ok(preset.size)
            && self.exponents().map(Exponents::values) == Ok(preset.exponents)
    }

    pub(super) fn side_range(&self, side: usize) -> WholeParameter {
        let range = [XDIM, YDIM][side];
        if self.large_worlds { range } else { WholeParameter { max: LONGEST_USUAL_SIDE, ..range } }
    }

    pub(super) fn side(&self, side: usize) -> Result<u32, SettingError> {
        let text = self.run.fields.texts(SIZE).nth(side).unwrap_or_default();
        let advise = |error: SettingError| match XDIM.parse(text) {
            Ok(_) => error.suffixed(". Large worlds lifts that limit"),
            Err(_) => error,
        };
        self.side_range(side)
            .parse(text)
            .map(|cells| cells as u32)
            .map_err(|error| advise(error).in_entry(SIZE.name, side))
    }

    fn size(&self) -> Result<Size, SettingError> {
        Ok(Size { width: self.side(0)?, height: self.side(1)? })
    }

    fn exponent(&self, kind: EventKind) -> Result<f64, SettingError> {
        let field = EXPONENTS[kind as usize];
        let text = self.run.fields.text(field);
        let loaded = self.loaded.get(kind);
        if text == loaded.to_string() {
            return Ok(loaded);
        }
        Exponents::parameter(kind).parse(text).map_err(|error| error.in_field(field.name))
    }

    fn exponents(&self) -> Result<Exponents, SettingError> {
        let [swap, reproduction, selection] = EventKind::ALL.map(|kind| self.exponent(kind));
        Exponents::wide(swap?, reproduction?, selection?)
    }

    pub(super) fn settings(&self) -> Result<Settings, SettingError> {
        let mut setup = Setup::new(self.model.clone());
        setup.size = self.size()?.into();
        setup.values = self.exponents()?.values().into();
        setup.start = self.run.cells.start(&self.model)?;
        Ok(RunSettings::of_setup(setup, &self.run.fields.values())?.settings)
    }
}
