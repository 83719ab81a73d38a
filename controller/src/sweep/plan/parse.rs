//! The sweep that a command line or a form asks for.

use biotope_model::lattice::{self, Engine, EngineChoice, Model, Settings, Setup};
use biotope_model::rps::{EventKind, Exponents, Rules};
use biotope_model::{Dimensions, RealParameter, SettingError, Turn, parse_choice};

use super::burn_in::turns_unless_formula;
use super::fields::{self, ENGINE, EXPONENTS, MOBILITY, MODEL, SEED, SET, SHARD, SIZE};
use super::request::{RUNS, Rates, Request};
use super::values::{parse_size, parse_values, refuse_list};
use crate::arguments::{self, Field, TURNS, Values, named};
use crate::error::Error;
use crate::worlds::lattice::fields::{MAP, UNTIL};
use crate::worlds::lattice::five_arguments::fields::{DOMINANCE, SPECIES};
use crate::worlds::lattice::inputs::Inputs;
use crate::worlds::lattice::measures::parse_measures;
use crate::worlds::lattice::values::parse_assignment;
use crate::worlds::lattice::{five_arguments, model_file, model_name, open_model};

const ENGINES: [EngineChoice; 5] = [
    EngineChoice::Auto,
    EngineChoice::Only(Engine::Exact),
    EngineChoice::Only(Engine::Events),
    EngineChoice::Only(Engine::Batched),
    EngineChoice::Only(Engine::Literal),
];
const MODEL_VALUE: RealParameter = RealParameter { name: "a value", help: "", min: -1e12, max: 1e12 };

impl Request {
    /// Reads the [fields](fields::FIELDS) of a sweep, and the files that they name.
    pub fn parse(values: &Values) -> Result<Self, Error> {
        refuse_beside(MOBILITY, &EXPONENTS, values)?;
        refuse_beside(MODEL, &[&EXPONENTS[..], &[MOBILITY, SPECIES, DOMINANCE]].concat(), values)?;
        match values.get(MODEL) {
            Some(name) => {
                let model_name = model_file(name).as_deref().and_then(model_name);
                Ok(Self {
                    model_name,
                    ..Self::parse_for_model(open_model(name)?, Inputs::default(), values)?
                })
            }
            None if values.has(SET.name) => Err(SettingError::about("{} needs {}", [SET, MODEL]).into()),
            None => Self::parse_for_rules(five_arguments::rules(values)?, Inputs::default(), values),
        }
    }

    /// As [`Request::parse`], for a caller that holds the `model` itself, and any `inputs`.
    pub fn parse_for_model(model: Model, inputs: Inputs, values: &Values) -> Result<Self, Error> {
        let setup = inputs.read(&model, values)?.setup(model, values)?;
        Ok(Self::parse_for_setup(setup, values)?)
    }

    /// Reads a request for a form, which reads no file. The model, the start and the space are those
    /// of `setup`, which [`setup_values`](crate::sweep::setup_values) name on a command line.
    pub fn parse_for_setup(setup: Setup, values: &Values) -> Result<Self, SettingError> {
        of_model(setup, values)?.with_options(values)
    }

    /// As [`Request::parse`], for a caller that holds the five arguments' `rules` itself.
    pub fn parse_for_rules(rules: Rules, inputs: Inputs, values: &Values) -> Result<Self, Error> {
        refuse_beside(MOBILITY, &EXPONENTS, values)?;
        Ok(of_five_arguments(rules, inputs, values)?.with_options(values)?)
    }

    /// Reads the fields that mean the same for every model.
    fn with_options(mut self, values: &Values) -> Result<Self, SettingError> {
        let engine = values.parse(ENGINE, |text| parse_choice("a sweep's engine", &ENGINES, text))?;
        self.engine = engine.unwrap_or_default();
        self.seed = values.parse(SEED, arguments::seed)?;
        self.shard = values.parse(SHARD, str::parse)?.unwrap_or_default();
        self.until = values.parse(UNTIL, str::parse)?;
        self.measuring.measures = parse_measures(values)?;
        self.every = values.parse(fields::EVERY, str::parse)?;
        self.burn_in = values.parse(fields::BURN_IN, str::parse)?;
        self.survivors = values.has(fields::SURVIVORS.name);
        Ok(self)
    }
}

fn refuse_beside(field: Field, others: &[Field], values: &Values) -> Result<(), SettingError> {
    match others.iter().find(|other| values.has(field.name) && values.has(other.name)) {
        Some(&other) => Err(SettingError::about("{} cannot be used with {}", [field, other])),
        None => Ok(()),
    }
}

fn runs(values: &Values) -> Result<u64, SettingError> {
    let runs = values.parse(fields::RUNS, |text| RUNS.parse(text))?;
    runs.ok_or_else(|| SettingError::about("a sweep needs {} N, the runs at each point", [fields::RUNS]))
}

/// The sizes that were given, or else that of the files of `setup`. A network has none.
fn sizes(
    values: &Values,
    setup: &Setup,
    parse: fn(&str) -> Result<Dimensions, SettingError>,
) -> Result<Vec<Dimensions>, SettingError> {
    match &values.texts(SIZE)[..] {
        [] => Ok(Vec::from_iter(setup.size_of_files().filter(|_| setup.network.is_none()))),
        texts => texts.iter().map(|text| parse(text)).collect(),
    }
}

fn of_five_arguments(rules: Rules, inputs: Inputs, values: &Values) -> Result<Request, Error> {
    let model = rules.community.model();
    let mut setup = inputs.read(&model, values)?.setup(model, values)?;
    (setup.neighbourhood, setup.edge) = (rules.neighbourhood, rules.edge);
    if !setup.maps.is_empty() {
        return Err(SettingError::about("in a sweep, {} needs {}", [MAP, MODEL]).into());
    }
    let sizes = sizes(values, &setup, parse_size)?;
    if sizes.is_empty() && setup.network.is_none() {
        let sentence = "a sweep needs {} WxH. With {}, give all its settings or none";
        return Err(SettingError::about(sentence, [SIZE.into(), named::RESUME]).into());
    }
    let rates = if values.has(MOBILITY.name) {
        Rates::Mobilities(axis(MOBILITY, Rates::mobility_parameter(&sizes), values)?)
    } else {
        let [swap, reproduction, selection] =
            EventKind::ALL.map(|kind| axis(EXPONENTS[kind as usize], Exponents::parameter(kind), values));
        Rates::Exponents([swap?, reproduction?, selection?])
    };
    let mut request = Request::new(sizes, rates, runs(values)?);
    request.turns = values.parse(fields::TURNS, |text| TURNS.parse(text).map(Turn))?;
    request.rules = rules;
    Ok(request.in_space_of(setup))
}

/// All the numbers that `field` gives, or else 0 alone.
fn axis(field: Field, range: RealParameter, values: &Values) -> Result<Vec<f64>, SettingError> {
    let mut numbers = Vec::new();
    for text in values.texts(field) {
        let values = refuse_list("", &text).and_then(|()| parse_values(range, &text));
        numbers.extend(values.map_err(|error| error.in_field(field.name))?);
    }
    Ok(if numbers.is_empty() { vec![0.0] } else { numbers })
}

fn of_model(setup: Setup, values: &Values) -> Result<Request, SettingError> {
    let lists = parameter_values(&setup, values)?;
    let mut sizes = sizes(values, &setup, lattice::parse_size)?;
    if sizes.is_empty() && setup.network.is_none() {
        sizes.push(Setup::new(setup.model.clone()).size);
    }
    let mut request =
        Request::new(sizes, Rates::Model(setup.model.clone(), lists), runs(values)?).in_space_of(setup);
    if let Some(text) = values.text(fields::TURNS) {
        request.turns =
            turns_unless_formula(TURNS, &text).map_err(|error| error.in_field(fields::TURNS.name))?;
        request.turns_formula = request.turns.is_none().then(|| text.trim().into());
    }
    Ok(request)
}

/// A list for each parameter: all that `values` give it, or else its own value.
fn parameter_values(setup: &Setup, values: &Values) -> Result<Vec<Vec<f64>>, SettingError> {
    let model = &setup.model;
    let mut lists = vec![Vec::new(); model.parameters().len()];
    for assignment in &values.texts(SET) {
        let (place, text) = parse_assignment(model, assignment)?;
        let name = &model.parameters()[place].name;
        refuse_list(&format!("{name}="), text)?;
        lists[place].extend(
            parse_values(MODEL_VALUE, text).map_err(|error| error.prefixed(format!("for {name}, ")))?,
        );
    }
    let lengths = [fields::TURNS, fields::BURN_IN].map(|field| values.text(field).unwrap_or_default());
    for (place, (list, parameter)) in lists.iter_mut().zip(model.parameters()).enumerate() {
        if list.is_empty() {
            list.push(setup.map_of(place).map_or(parameter.value, |map| map.mean()));
        } else if !lengths.iter().any(|text| model.expression_uses(text, place))
            || setup.map_of(place).is_some()
        {
            setup.check_used(place)?;
            if list.len() > 1 && is_idle_from_its_start(setup, place) {
                return Err(SettingError::new(format!(
                    "only the model's own random start uses {0}, so every value of {0} would give the same runs from \
                     this start",
                    parameter.name
                )));
            }
        }
    }
    Ok(lists)
}

fn is_idle_from_its_start(setup: &Setup, place: usize) -> bool {
    let size = setup.size_of_files().unwrap_or(setup.size);
    let settings = Settings::new(Setup { size, engine: EngineChoice::Auto, ..setup.clone() });
    settings.is_ok_and(|settings| !settings.depends_on(place))
}
