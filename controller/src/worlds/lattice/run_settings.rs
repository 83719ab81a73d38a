//! A run of a model, as a command line or a form describes it.

use biotope_model::lattice::{self, EngineChoice, Lattice, Model, RunNumber, Settings, Setup, Until};
use biotope_model::{OutOfMemory, Seed, SettingError};

use super::fields::{EDGE, ENGINE, NEIGHBOURHOOD, RUN, SET, SIZE, UNTIL};
use super::inputs::Inputs;
use super::values::{parse_assignment, parse_value};
use crate::arguments::{self, SEED_FIELD, Values};
use crate::error::Error;
use crate::jobs::threads_for_a_world;

/// All that decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct RunSettings {
    /// The model, its size, values and start, and the engine.
    pub settings: Settings,
    /// The seed, or `None` to draw one.
    pub seed: Option<Seed>,
    /// Which of a sweep's runs to replay, if any.
    pub run: Option<RunNumber>,
    /// The event at which the run stops, if any.
    pub until: Option<Until>,
}

impl RunSettings {
    /// The settings that `world` has now, with its seed and its number in a sweep.
    pub fn of_world(world: &Lattice) -> Self {
        Self { settings: world.settings().clone(), seed: Some(world.seed()), run: world.run(), until: None }
    }

    /// Reads the [fields](super::fields::FIELDS) of a run of `model`, and the files that they name.
    pub fn parse(model: Model, values: &Values) -> Result<Self, Error> {
        let inputs = Inputs::default().read(&model, values)?;
        Ok(Self::of_setup(parse_setup(model, &inputs, values)?, values)?)
    }

    /// A run with the model, size, parameters and start of `setup`, and all else as `values` ask.
    pub fn of_setup(mut setup: Setup, values: &Values) -> Result<Self, SettingError> {
        setup.neighbourhood = values.parse(NEIGHBOURHOOD, str::parse)?.unwrap_or(setup.neighbourhood);
        setup.edge = values.parse(EDGE, str::parse)?.unwrap_or(setup.edge);
        setup.engine = values.parse(ENGINE, str::parse)?.unwrap_or_default();
        let seed = values.parse(SEED_FIELD, arguments::seed)?;
        let run = values.parse(RUN, arguments::run)?;
        if run.is_some() && (seed.is_none() || setup.engine == EngineChoice::Auto) {
            return Err(SettingError::about(
                "{} replays a sweep's row: give {} and {} too, those of that row",
                [RUN, SEED_FIELD, ENGINE],
            ));
        }
        Ok(Self { settings: Settings::new(setup)?, seed, run, until: values.parse(UNTIL, str::parse)? })
    }

    /// The world at turn 0, with all cores to use.
    pub fn world(&self) -> Result<Lattice, OutOfMemory> {
        let settings = self.settings.clone();
        let seed = self.seed.unwrap_or_else(arguments::draw_seed);
        let mut world = match self.run {
            Some(run) => Lattice::replay(settings, seed, run)?,
            None => Lattice::new(settings, seed)?,
        };
        world.stop_at(self.until);
        world.use_threads(threads_for_a_world(None));
        Ok(world)
    }
}

/// `model` with these `inputs`, and with the parameters and the space that `values` ask for.
pub fn parse_setup(model: Model, inputs: &Inputs, values: &Values) -> Result<Setup, SettingError> {
    let mut setup = inputs.setup(model, values)?;
    set_parameters(&mut setup, values)?;
    setup.size = values.parse(SIZE, lattice::parse_size)?.unwrap_or(setup.size);
    Ok(setup)
}

fn set_parameters(setup: &mut Setup, values: &Values) -> Result<(), SettingError> {
    let mut places = Vec::new();
    for assignment in values.texts(SET) {
        let (place, text) = parse_assignment(&setup.model, &assignment)?;
        let name = &setup.model.parameters()[place].name;
        if places.contains(&place) {
            return Err(SettingError::new(format!(
                "{name} is set twice: a run takes one value, and a sweep many"
            )));
        }
        let value = setup.check_used(place).and_then(|()| parse_value(name, text));
        setup.values[place] = value.map_err(|error| error.in_entry(SET.name, place))?;
        places.push(place);
    }
    Ok(())
}
