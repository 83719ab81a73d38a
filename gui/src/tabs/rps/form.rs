//! The settings of the next run, as they are typed.

use std::path::PathBuf;

use biotope_controller::lattice::fields::{ENGINE, UNTIL};
use biotope_controller::rps::fields::{EXPONENTS, FIELDS, SIZE};
use biotope_controller::rps::{self, PRESETS, Preset, Start};
use biotope_model::rps::{Community, EventKind, Exponents, Rules, Settings, XDIM, YDIM};
use biotope_model::{SettingError, Size, WholeParameter};

use crate::tabs::lab::run_form::RunForm;
use crate::tabs::memory::{Direction, Memory};

/// The longest side unless large worlds are switched on.
const LONGEST_USUAL_SIDE: u64 = 500;

pub(crate) struct RpsForm {
    pub(super) run: RunForm,
    pub(super) large_worlds: bool,
    pub(super) adjust_while_running: bool,
    /// The exponents that were filled in. A mobility's lie beyond what may be typed, and hold until edited.
    loaded: Exponents,
    pub(super) community: Community,
    /// The file that the species came from, if one did.
    pub(super) dominance: Option<PathBuf>,
}

impl Default for RpsForm {
    fn default() -> Self {
        let mut form = Self {
            run: RunForm::new(FIELDS),
            large_worlds: false,
            adjust_while_running: false,
            loaded: Exponents::default(),
            community: Community::default(),
            dominance: None,
        };
        form.load_preset(&PRESETS[0]);
        form
    }
}

impl RpsForm {
    pub(super) fn load(&mut self, start: &Start, turns: Option<u64>) {
        let settings = &start.settings;
        self.run.use_setup(settings.lattice().setup());
        self.loaded = settings.exponents();
        self.set(settings.size(), self.loaded.values(), &settings.rules().community);
        self.run.fields.set(ENGINE, start.choice);
        self.run.use_run(start.seed, turns, start.until);
        if start.run.is_some() {
            self.run.note_replay(start.run, settings.lattice());
        }
    }

    pub(super) fn load_preset(&mut self, preset: &Preset) {
        self.run.use_setup(&Rules::default().setup());
        self.set(preset.size, preset.exponents, &Community::default());
        self.run.fields.set(UNTIL, "");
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
            self.set_size(size);
        }
    }

    pub(super) fn use_species(&mut self, community: Community, dominance: Option<PathBuf>) {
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
            self.community = Community::cycle(species).unwrap_or_default();
        }
    }

    /// The neighbours come from lists, and so are never wrong.
    pub(super) fn rules(&self) -> Rules {
        rps::rules_of(self.community.clone(), &self.run.fields.values()).unwrap_or_default()
    }

    pub(super) fn has_other_rules(&self) -> bool {
        self.rules() != Rules::default()
    }

    pub(super) fn is_preset(&self, preset: &Preset) -> bool {
        !self.has_other_rules()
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
        self.side_range(side).parse(text).map(|cells| cells as u32).map_err(advise)
    }

    fn size(&self) -> Result<Size, SettingError> {
        Ok(Size { width: self.side(0)?, height: self.side(1)? })
    }

    fn exponent(&self, kind: EventKind) -> Result<f64, SettingError> {
        let text = self.run.fields.text(EXPONENTS[kind as usize]);
        let loaded = self.loaded.get(kind);
        if text == loaded.to_string() { Ok(loaded) } else { Exponents::parameter(kind).parse(text) }
    }

    fn exponents(&self) -> Result<Exponents, SettingError> {
        let [swap, reproduction, selection] = EventKind::ALL.map(|kind| self.exponent(kind));
        Exponents::wide(swap?, reproduction?, selection?)
    }

    pub(super) fn settings(&self) -> Result<Settings, SettingError> {
        let values = self.run.fields.values();
        let settings = Start::with_rules(self.size()?, self.exponents()?, self.rules(), &values)?.settings;
        let cells = self.run.cells.start(settings.lattice().model())?;
        settings.with_start(cells)
    }
}
