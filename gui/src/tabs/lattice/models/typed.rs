//! The settings of the next run, as they are typed.

use biotope_controller::lattice::fields::{EDGE, FIELDS, NEIGHBOURHOOD, RADIUS, SET, SIZE};
use biotope_controller::lattice::{RunSettings, parse_setup, parse_value};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, NetworkChoice, Parameter, Settings, Setup};

use super::space_form::SpaceForm;
use crate::tabs::lattice::run_form::RunForm;
use crate::tabs::lattice::slider::ParameterSlider;
use crate::tabs::lattice::start_choice::StartChoice;
use crate::tabs::memory::Memory;
use crate::widgets::fields;

#[derive(Clone)]
pub(super) struct TypedSettings {
    pub(super) run: RunForm,
    pub(super) space: SpaceForm,
    pub(super) model: Model,
    /// The text of each of the model's parameters.
    pub(super) parameters: Vec<String>,
}

impl Default for TypedSettings {
    fn default() -> Self {
        let mut form = Self {
            run: RunForm::new(FIELDS),
            space: SpaceForm::default(),
            model: Model::default(),
            parameters: Vec::new(),
        };
        form.use_setup(&Setup::new(Model::default()));
        form
    }
}

impl TypedSettings {
    pub(super) fn use_setup(&mut self, setup: &Setup) {
        self.model = setup.model.clone();
        // One that has a map goes back to its own value once that is removed.
        let value = |(place, own): (usize, &Parameter)| {
            if setup.map_of(place).is_some() { own.value } else { setup.values[place] }
        };
        self.parameters =
            setup.model.parameters().iter().enumerate().map(value).map(fields::number_text).collect();
        self.run.use_setup(setup);
        self.space = SpaceForm::of(setup, &mut self.run);
    }

    pub(super) fn load(&mut self, run: &RunSettings, turns: Option<u64>) {
        self.use_setup(run.settings.setup());
        self.run.use_run(run, turns);
    }

    /// This form for a new version of its model. What the edit has changed comes from the model, and all
    /// else stays as the user has set it.
    pub(super) fn with_edited(&self, model: Model) -> Self {
        let old = Setup::new(self.model.clone());
        let new = Setup::new(model.clone());
        let mut form =
            Self { run: self.run.clone(), space: self.space.clone(), model, parameters: Vec::new() };
        for parameter in form.model.parameters() {
            let mut before = self.model.parameters().iter().zip(&self.parameters);
            let kept = before.find(|(old, _)| old.name == parameter.name && old.value == parameter.value);
            form.parameters
                .push(kept.map_or_else(|| fields::number_text(parameter.value), |(_, text)| text.clone()));
        }
        if new.size != old.size {
            form.run.fields.set(SIZE, new.size.typed());
        }
        if new.radius != old.radius {
            form.run.fields.set(RADIUS, new.radius);
        }
        let recipe = |setup: &Setup| {
            if let Some(NetworkChoice::Drawn(recipe)) = &setup.network {
                recipe.to_string()
            } else {
                String::new()
            }
        };
        if recipe(&new) != recipe(&old) {
            form.space.use_choice(new.network.as_ref(), &mut form.run);
        }
        form.space.follow_model(&form.model);
        if new.neighbourhood != old.neighbourhood {
            form.run.fields.set(NEIGHBOURHOOD, new.neighbourhood);
        }
        if new.edge != old.edge {
            form.run.fields.set(EDGE, new.edge);
        }
        if !new.model.states().starts_with(old.model.states()) {
            form.run.cells = StartChoice::default();
        }
        form.space.follow_files(&mut form.run);
        let sliders = form.sliders();
        form.run.comparison.follow(&sliders);
        form
    }

    pub(super) fn sliders(&self) -> Vec<ParameterSlider> {
        (0..self.model.parameters().len()).map(|place| ParameterSlider::of(&self.model, place)).collect()
    }

    /// A model from a file stays in that file, and so only a built-in one is remembered. This tells
    /// whether it has loaded another model.
    pub(super) fn store_or_load(&mut self, memory: &mut Memory<'_>) -> bool {
        let mut name = self.model.built_in_name().unwrap_or_default().to_string();
        memory.keep("model", &mut name);
        let other = Model::built_in(&name).ok().filter(|model| *model != self.model);
        if let Some(model) = &other {
            self.use_setup(&Setup::new(model.clone()));
        }
        other.is_some()
    }

    pub(super) fn settings(&self) -> Result<Settings, SettingError> {
        let (inputs, mut values) = self.space.inputs(self.run.cells.start(&self.model)?, &self.run);
        for (parameter, text) in self.model.parameters().iter().zip(&self.parameters) {
            if parse_value(&parameter.name, text) != Ok(parameter.value)
                && !self.space.has_map(&parameter.name)
            {
                values.push(SET, format!("{}={text}", parameter.name));
            }
        }
        let setup = parse_setup(self.model.clone(), &inputs, &values)?;
        let settings = |setup: &Setup| Ok(RunSettings::of_setup(setup.clone(), &values)?.settings);
        settings(&setup).map_err(|error: SettingError| {
            // A rate's fault is that of the one parameter whose own value would mend it.
            let mends = |&place: &usize| {
                let mut mended = setup.clone();
                mended.values[place] = self.model.parameters()[place].value;
                settings(&mended).is_ok()
            };
            match (0..setup.values.len()).filter(|_| error.field().is_none()).find(mends) {
                Some(place) => error.in_entry(SET.name, place),
                None => error,
            }
        })
    }
}
