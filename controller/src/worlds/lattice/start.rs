//! The cells of turn 0, to and from the value of their field.

use std::path::{Path, PathBuf};

use biotope_model::lattice::{Model, NetworkChoice, Setup, Start};
use biotope_model::{Cells, SettingError, quoted};

use super::colours::palette;
use super::fields::START;
use super::values::parse_value;
use crate::arguments::Values;
use crate::error::Error;
use crate::picture::Scheme;
use crate::store;

/// What [`start_text`] calls a start that is given cell by cell.
pub const START_FILE: &str = "start.npy";
/// What stands round a dot, in the place of a state, for the model's random start.
const RANDOM: &str = "random";

/// The first words of the starts that need no file.
const PATTERNS: [&str; 5] = [RANDOM, "stripes", "sectors", "dot", "weights"];
/// The file of cells that `values` name as the start, if they do. It may have any ending, or be a pipe.
pub fn start_file(values: &Values) -> Option<PathBuf> {
    let (path, text) = values.path(START).zip(values.text(START))?;
    let word = text.split('=').next().unwrap_or_default().trim().to_lowercase();
    let is_file = path.extension().is_some() || path == Path::new("-") || store::exists(&path);
    (is_file && !PATTERNS.contains(&word.as_str())).then_some(path)
}

/// Whether the name of the file at `path` says that it can be nothing but a start.
pub fn holds_only_cells(path: &Path) -> bool {
    ["npy", "png", "asc", "tif", "tiff"].contains(&extension(path).as_str())
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Which colours a picture of a start may have.
enum Colours {
    Exact,
    Nearest,
}

fn read_raster(path: &Path, model: &Model, no_data: Option<f64>, allowed: Colours) -> Result<Cells, Error> {
    let [standard, colour_blind] = [Scheme::Standard, Scheme::ColourBlind]
        .map(|scheme| Vec::from_iter(palette(model, scheme).0.into_iter().map(|colour| colour.0)));
    let legend = model.legend().with_no_data(no_data);
    store::read(path, |file| match (extension(path).as_str(), allowed) {
        ("npy", _) => Cells::from_npy(file, &legend),
        ("png", Colours::Exact) => Cells::from_png(file, &[&standard, &colour_blind]),
        ("png", Colours::Nearest) => Cells::from_png_by_nearest_colour(file, &[&standard, &colour_blind]),
        _ => Cells::read(file, &legend),
    })
}

/// A table gives the states of a network's nodes. Where it does not, and the world `may_be_lattice`, it may be a raster.
fn read_start(
    path: &Path,
    setup: &Setup,
    no_data: Option<f64>,
    allowed: Colours,
    may_be_lattice: bool,
) -> Result<Cells, Error> {
    let Some(nodes) = setup.nodes()?.filter(|_| !holds_only_cells(path)) else {
        return read_raster(path, &setup.model, no_data, allowed);
    };
    let network =
        if let Some(NetworkChoice::Given(network)) = &setup.network { Some(&**network) } else { None };
    let of_nodes = store::read(path, |file| Cells::of_nodes(file, nodes, network, &setup.model.legend()));
    if of_nodes.is_err() && may_be_lattice && store::is_file(path) {
        return read_raster(path, &setup.model, no_data, allowed).or(of_nodes);
    }
    of_nodes
}

/// The start of `setup` in a file. A picture of it may be in either colour scheme.
pub(super) fn open_start(
    path: &Path,
    setup: &Setup,
    no_data: Option<f64>,
    may_be_lattice: bool,
) -> Result<Cells, Error> {
    read_start(path, setup, no_data, Colours::Exact, may_be_lattice)
}

/// Reads a start for a form. The picture may be any drawing: a pixel takes the state whose colour is nearest.
pub fn open_drawn_start(path: &Path, setup: &Setup, no_data: Option<f64>) -> Result<Cells, Error> {
    read_start(path, setup, no_data, Colours::Nearest, true)
}

/// Reads a start that needs no file.
pub fn parse_pattern(text: &str, model: &Model) -> Result<Start, SettingError> {
    let (word, state) = text.split_once('=').map_or((text, None), |(word, state)| (word, Some(state)));
    match (word.trim().to_lowercase().as_str(), state) {
        ("random", None) => Ok(Start::Random),
        ("stripes", None) => Ok(Start::Stripes),
        ("sectors", None) => Ok(Start::Sectors),
        ("dot", Some(states)) => Ok(match states.split_once(':') {
            Some((dot, rest)) if rest.trim() == RANDOM && model.state_named(RANDOM).is_err() => {
                Start::DotInRandom(model.state_named(dot.trim())?)
            }
            Some((dot, rest)) => {
                Start::DotAmong { dot: model.state_named(dot.trim())?, rest: model.state_named(rest.trim())? }
            }
            None => Start::Dot(model.state_named(states.trim())?),
        }),
        ("weights", Some(list)) => {
            let weights = list.split(':').map(|weight| parse_value("each weight", weight));
            let weights =
                weights.collect::<Result<_, _>>().map_err(|error| error.prefixed("between colons, "))?;
            Ok(Start::Weights(weights))
        }
        _ => Err(SettingError::new(format!(
            "the start must be random, stripes, sectors, dot=STATE[:OTHER], weights=W:W:…, or a file of the \
             cells, not {}",
            quoted(text)
        ))),
    }
}

/// The value of the field that asks `model` for this `start`. A random start needs none.
pub fn start_text(start: &Start, model: &Model) -> Option<String> {
    let name = |state: u8| model.states().get(usize::from(state)).map_or("", String::as_str);
    Some(match start {
        Start::Random => return None,
        Start::Stripes => "stripes".into(),
        Start::Sectors => "sectors".into(),
        &Start::Dot(dot) => format!("dot={}", name(dot)),
        &Start::DotInRandom(dot) => format!("dot={}:{RANDOM}", name(dot)),
        &Start::DotAmong { dot, rest } => format!("dot={}:{}", name(dot), name(rest)),
        Start::Weights(weights) => {
            format!("weights={}", Vec::from_iter(weights.iter().map(f64::to_string)).join(":"))
        }
        Start::Cells(_) => START_FILE.into(),
    })
}
