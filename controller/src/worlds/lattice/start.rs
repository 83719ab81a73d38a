//! A run of a model, as a command line or a form describes it.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use biotope_model::lattice::{self, EngineChoice, Lattice, Model, RunNumber, Settings, Setup, Until};
use biotope_model::{Cells, OutOfMemory, Seed, SettingError, quoted};

use super::colours::palette;
use super::fields::{EDGE, ENGINE, NEIGHBOURHOOD, RUN, SET, SIZE, START, UNTIL};
use super::values::{parse_assignment, parse_value};
use crate::arguments::{self, SEED_FIELD, Values};
use crate::error::Error;
use crate::picture::{Palette, Scheme};
use crate::store::{self, Destination, Kind};

const CELL_EXTENSIONS: [&str; 3] = ["npy", "csv", "png"];

/// All that decides a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The model, its size, values and start, and the engine.
    pub settings: Settings,
    /// `None` to draw one.
    pub seed: Option<Seed>,
    /// Which of a sweep's runs to replay, if any.
    pub run: Option<RunNumber>,
    /// The event at which it stops, if any.
    pub until: Option<Until>,
}

impl Start {
    /// A run with these settings and a seed to be drawn.
    pub fn new(settings: Settings) -> Self {
        Self { settings, seed: None, run: None, until: None }
    }

    /// Reads the [fields](super::fields::FIELDS) of a run of `model`, and any file of cells that they name.
    pub fn parse(model: Model, values: &Values) -> Result<Self, Error> {
        let cells = parse_start(values, &model, |scheme| palette(&model, scheme))?;
        Ok(Self::with_cells(model, cells, values)?)
    }

    /// The same for a form, which holds the `cells` of turn 0 itself.
    pub fn with_cells(model: Model, cells: lattice::Start, values: &Values) -> Result<Self, SettingError> {
        let mut setup = Setup::new(model);
        set_parameters(&mut setup, values)?;
        if let lattice::Start::Cells(cells) = &cells {
            setup.size = cells.size();
        }
        setup.start = cells;
        setup.size = values.parse(SIZE, lattice::parse_size)?.unwrap_or(setup.size);
        setup.neighbourhood = values.parse(NEIGHBOURHOOD, str::parse)?.unwrap_or(setup.neighbourhood);
        setup.edge = values.parse(EDGE, str::parse)?.unwrap_or(setup.edge);
        setup.engine = values.parse(ENGINE, str::parse)?.unwrap_or_default();
        let seed = values.parse(SEED_FIELD, arguments::seed)?;
        let run = values.parse(RUN, arguments::run)?;
        check_replay(run, setup.engine, seed)?;
        Ok(Self { settings: Settings::new(setup)?, seed, run, until: values.parse(UNTIL, str::parse)? })
    }

    /// The world at turn 0.
    pub fn world(&self) -> Result<Lattice, OutOfMemory> {
        let settings = self.settings.clone();
        let seed = self.seed.unwrap_or_else(arguments::draw_seed);
        let mut world = match self.run {
            Some(run) => Lattice::replay(settings, seed, run)?,
            None => Lattice::new(settings, seed)?,
        };
        world.stop_at(self.until);
        Ok(world)
    }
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
        setup.values[place] = parse_value(name, text)?;
        places.push(place);
    }
    Ok(())
}

pub(crate) fn check_replay(
    run: Option<RunNumber>,
    engine: EngineChoice,
    seed: Option<Seed>,
) -> Result<(), SettingError> {
    if run.is_some() && (seed.is_none() || engine == EngineChoice::Auto) {
        return Err(SettingError::about(
            "{} replays a sweep's row: give {} and {} too, those of that row",
            [RUN, SEED_FIELD, ENGINE],
        ));
    }
    Ok(())
}

/// The file that the argument `model` names, unless it stands for a built-in model. A bare word is a
/// file's name only if there is such a file, and no built-in model is called so.
pub fn model_file(model: &OsStr) -> Option<PathBuf> {
    let path = arguments::path(model);
    let is_bare_word = path.extension().is_none() && path.components().count() == 1 && path != Path::new("-");
    let is_built_in = Model::built_in_names().any(|name| model.eq_ignore_ascii_case(name));
    (!is_built_in && (!is_bare_word || store::exists(&path))).then_some(path)
}

/// A built-in model by its name, or else the one in that file, or on standard input for `-`.
pub fn open_model(model: &OsStr) -> Result<Model, Error> {
    match model_file(model) {
        Some(path) => store::read(&path, |file| Model::read(file)),
        None => Ok(Model::built_in(&model.to_string_lossy())?),
    }
}

/// Writes the `text` of a model file. It is written with any errors that it has, so that no work is lost.
pub fn save_model(text: &str, destination: &Destination) -> Result<(), Error> {
    destination.write(Kind::Model, |out| out.write_all(text.as_bytes()))
}

/// The file of cells that `values` name as the start, if they do.
pub fn start_file(values: &Values) -> Option<PathBuf> {
    values.path(START).filter(|path| CELL_EXTENSIONS.contains(&extension(path).as_str()))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Which colours a picture of a start may have.
enum Colours {
    Exact,
    Nearest,
}

fn read_cells(
    path: &Path,
    model: &Model,
    palette: impl Fn(Scheme) -> Palette,
    allowed: Colours,
) -> Result<lattice::Start, Error> {
    let [standard, colour_blind] = [Scheme::Standard, Scheme::ColourBlind]
        .map(|scheme| Vec::from_iter(palette(scheme).0.into_iter().map(|colour| colour.0)));
    let cells = store::read(path, |file| match (extension(path).as_str(), allowed) {
        ("npy", _) => Cells::from_npy(file, model.states().len()),
        ("png", Colours::Exact) => Cells::from_png(file, &[&standard, &colour_blind]),
        ("png", Colours::Nearest) => Cells::from_png_by_nearest_colour(file, &[&standard, &colour_blind]),
        _ => Cells::from_csv(file, model.states()),
    })?;
    Ok(lattice::Start::Cells(Arc::new(cells)))
}

/// The start of `model` in a `.npy`, `.csv` or `.png` file. The picture may be any drawing: a pixel takes the
/// state whose colour in `palette` is nearest.
pub fn open_drawn_start(
    path: &Path,
    model: &Model,
    palette: impl Fn(Scheme) -> Palette,
) -> Result<lattice::Start, Error> {
    if !CELL_EXTENSIONS.contains(&extension(path).as_str()) {
        let name = crate::text::path(path);
        return Err(
            SettingError::new(format!("a start must end in .png, .npy or .csv, unlike {name}")).into()
        );
    }
    read_cells(path, model, palette, Colours::Nearest)
}

/// The start that `values` ask of `model`. A picture of it may be in any scheme of `palette`.
pub(crate) fn parse_start(
    values: &Values,
    model: &Model,
    palette: impl Fn(Scheme) -> Palette,
) -> Result<lattice::Start, Error> {
    if let Some(path) = start_file(values) {
        return read_cells(&path, model, palette, Colours::Exact);
    }
    let Some(text) = values.text(START) else { return Ok(lattice::Start::Random) };
    let (word, state) = text.split_once('=').map_or((&text[..], None), |(word, state)| (word, Some(state)));
    match (word.trim().to_lowercase().as_str(), state) {
        ("random", None) => Ok(lattice::Start::Random),
        ("stripes", None) => Ok(lattice::Start::Stripes),
        ("sectors", None) => Ok(lattice::Start::Sectors),
        ("dot", Some(states)) => Ok(match states.split_once(':') {
            Some((dot, rest)) => lattice::Start::DotAmong {
                dot: model.state_named(dot.trim())?,
                rest: model.state_named(rest.trim())?,
            },
            None => lattice::Start::Dot(model.state_named(states.trim())?),
        }),
        ("weights", Some(list)) => {
            let weights = list.split(':').map(|weight| parse_value("each weight, between colons,", weight));
            Ok(lattice::Start::Weights(weights.collect::<Result<_, _>>()?))
        }
        _ => Err(SettingError::new(format!(
            "the start must be random, stripes, sectors, dot=STATE[:OTHER], weights=W:W:…, or a file that \
             ends in .npy, .csv or .png, not {}",
            quoted(&text)
        ))
        .into()),
    }
}
