//! The keys of a sweep's settings file, and a request in their terms.

use std::io::{self, Write};
use std::ops::Not;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use biotope_model::lattice::{self, NetworkChoice, Start};
use biotope_model::{Cells, Dimensions, OUTSIDE, SettingError};
use serde::{Deserialize, Serialize};

use super::burn_in::BurnIn;
use super::checksum::Checksum;
use super::request::{Rates, Request};

pub(crate) const FORMAT: &str = "biotope sweep";
pub(crate) const VERSION: u64 = 5;

/// The most that the network and the maps of a sweep take, before they are written in Base64.
pub(crate) const MOST_SPACE_MEGABYTES: u64 = 300;

/// What a stored start has for a cell outside the map.
const OUTSIDE_DIGIT: char = '.';

/// The order of the keys is part of the fingerprint, which sums and saved batches hold.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(super) format: String,
    pub(super) version: u64,
    /// The version of Biotope that wrote them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) biotope: String,
    pub(super) size: Vec<String>,
    pub(super) swap: Vec<f64>,
    pub(super) repr: Vec<f64>,
    pub(super) selc: Vec<f64>,
    pub(super) mobility: Vec<f64>,
    pub(super) turns: Option<u64>,
    pub(super) runs: u64,
    pub(super) seed: u64,
    pub(super) engine: String,
    pub(super) species: Vec<String>,
    pub(super) dominance: Vec<Vec<f64>>,
    pub(super) neighbourhood: String,
    pub(super) edge: String,
    pub(super) shard: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) model: Option<String>,
    /// The values of each of the model's parameters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) set: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) turns_formula: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<StoredStart>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) until: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) measure: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) every: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) correlation: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) spectrum: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) patches: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) burn_in: Option<BurnIn>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) survivors: bool,
    /// Whether `every` picks turns for the time averages alone.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) no_series: bool,
    /// It is left out if it is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) radius: Option<u32>,
    /// A network that is drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) network: Option<String>,
    /// A network that is given, or maps: the bytes of [`Setup::write_space`](lattice::Setup::write_space), in Base64.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) space: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) earlier: Vec<StoredExtent>,
    /// Whether the rows have their times, and the columns `batch` and `sweep`.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(super) batch_column: bool,
    /// One for each point.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) engines: Vec<String>,
    /// For each point whose batches take consecutive runs, how many. It is left out if no point has such batches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) consecutive_runs: Vec<Option<u64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) model_name: Option<String>,
    /// The fingerprint of a sweep that was begun in an earlier version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) fingerprint: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StoredExtent {
    pub(super) size: Vec<String>,
    pub(super) values: Vec<Vec<f64>>,
    pub(super) runs: u64,
}

pub(super) fn size_names(sizes: &[Dimensions]) -> Vec<String> {
    sizes.iter().map(|size| size.typed()).collect()
}

pub(super) fn parse_sizes(names: &[String]) -> Result<Vec<Dimensions>, SettingError> {
    names.iter().map(|name| lattice::parse_size(name)).collect()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StoredStart {
    Stripes,
    Sectors,
    Dot(u8),
    /// A string for each row, with a hexadecimal digit for each cell.
    Cells(Vec<String>),
    /// Such rows for each layer of a cube.
    Layers(Vec<Vec<String>>),
    Weights(Vec<f64>),
    /// The dot's state, and that of all other cells.
    #[serde(rename = "dot_among")]
    DotAmong([u8; 2]),
    #[serde(rename = "dot_in_random")]
    DotInRandom(u8),
}

impl StoredStart {
    fn of(start: &Start) -> Option<Self> {
        let digit = |&state: &u8| char::from_digit(state.into(), 16).unwrap_or(OUTSIDE_DIGIT);
        match start {
            Start::Stripes => Some(Self::Stripes),
            Start::Sectors => Some(Self::Sectors),
            Start::Dot(state) => Some(Self::Dot(*state)),
            Start::DotInRandom(state) => Some(Self::DotInRandom(*state)),
            Start::DotAmong { dot, rest } => Some(Self::DotAmong([*dot, *rest])),
            Start::Weights(weights) => Some(Self::Weights(weights.clone())),
            Start::Cells(cells) => {
                let size = cells.dimensions();
                let rows = |layer: &[u8]| {
                    Vec::from_iter(
                        layer.chunks(size.width as usize).map(|row| row.iter().map(digit).collect()),
                    )
                };
                Some(match size.depth {
                    1 => Self::Cells(rows(cells.states())),
                    _ => {
                        Self::Layers(cells.states().chunks(size.layer().area() as usize).map(rows).collect())
                    }
                })
            }
            Start::Random => None,
        }
    }

    pub(super) fn start(self) -> Result<Start, SettingError> {
        Ok(match self {
            Self::Stripes => Start::Stripes,
            Self::Sectors => Start::Sectors,
            Self::Dot(state) => Start::Dot(state),
            Self::DotInRandom(state) => Start::DotInRandom(state),
            Self::DotAmong([dot, rest]) => Start::DotAmong { dot, rest },
            Self::Weights(weights) => Start::Weights(weights),
            Self::Cells(rows) => cells_of(&[rows])?,
            Self::Layers(layers) => cells_of(&layers)?,
        })
    }
}

fn cells_of(layers: &[Vec<String>]) -> Result<Start, SettingError> {
    let height = layers.first().map_or(0, Vec::len);
    let rows = || layers.iter().flatten();
    let width = rows().next().map_or(0, String::len);
    let is_a_box = layers.iter().all(|layer| layer.len() == height) && rows().all(|row| row.len() == width);
    let state = |digit: char| {
        digit.to_digit(16).map(|state| state as u8).or((digit == OUTSIDE_DIGIT).then_some(OUTSIDE))
    };
    let states: Option<Vec<u8>> = rows().flat_map(|row| row.chars()).map(state).collect();
    let states = states
        .filter(|_| is_a_box)
        .ok_or_else(|| SettingError::new("the start must be equal rows of hexadecimal digits"))?;
    let size = Dimensions { width: width as u32, height: height as u32, depth: layers.len() as u32 };
    Ok(Start::Cells(Arc::new(Cells::new(size, states)?)))
}

/// Refuses a network or maps that the settings' file could not hold.
pub(super) fn check_space(request: &Request) -> Result<(), SettingError> {
    /// It takes nothing past the limit.
    struct Room(u64);

    impl Write for Room {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len() as u64).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    request.setup().write_space(&mut Room(MOST_SPACE_MEGABYTES * 1_000_000)).map_err(|_| {
        SettingError::new(format!("a sweep keeps up to {MOST_SPACE_MEGABYTES} MB of network and maps, at 8 bytes for a link or a cell"))
    })
}

impl Stored {
    /// What was asked for, with the seed settled.
    pub(super) fn of_request(request: &Request) -> Self {
        let mut stored = Self {
            format: FORMAT.into(),
            version: VERSION,
            size: size_names(&request.sizes),
            turns: request.turns.map(|turns| turns.0),
            runs: request.runs,
            seed: request.seed.map_or(0, |seed| seed.0),
            engine: request.engine.to_string(),
            neighbourhood: request.rules.neighbourhood.to_string(),
            edge: request.rules.edge.to_string(),
            shard: request.shard.to_string(),
            turns_formula: request.turns_formula.clone(),
            start: StoredStart::of(&request.start),
            until: request.until.map(|until| until.to_string()),
            measure: request.measuring.measures.iter().map(ToString::to_string).collect(),
            every: request.every.as_ref().map(ToString::to_string),
            correlation: request.measuring.correlation,
            spectrum: request.measuring.spectrum,
            patches: request.measuring.patches,
            burn_in: request.burn_in.clone(),
            survivors: request.survivors,
            no_series: request.every.is_some() && !request.has_series(),
            radius: Some(request.radius).filter(|&radius| radius != 1),
            ..Self::default()
        };
        match request.rates.clone() {
            Rates::Exponents(lists) => [stored.swap, stored.repr, stored.selc] = lists,
            Rates::Mobilities(list) => stored.mobility = list,
            Rates::Model(model, lists) => {
                stored.model = Some(model.text().into());
                stored.set = lists;
            }
        }
        if let Some(NetworkChoice::Drawn(recipe)) = &request.network {
            stored.network = Some(recipe.to_string());
        } else if request.network.is_some() || !request.maps.is_empty() {
            let mut bytes = Vec::new();
            stored.space =
                request.setup().write_space(&mut bytes).ok().map(|()| BASE64_STANDARD.encode(bytes));
        }
        if stored.model.is_none() {
            (stored.species, stored.dominance) = request.rules.community.to_parts();
        }
        stored
    }

    /// All but those in which a sweep can be extended.
    pub(super) fn lasting(self) -> Self {
        let Self { size, swap, repr, selc, mobility, set, runs, version, .. } = Self::default();
        Self { size, swap, repr, selc, mobility, set, runs, version, ..self }
    }

    pub(super) fn crc(&self) -> u32 {
        crc32fast::hash(&serde_json::to_vec(self).unwrap_or_default())
    }
}

/// What all the shards and extensions of a sweep have in common, and no other sweep has.
pub(crate) fn checksum(request: &Request) -> Checksum {
    // The rows are the same whichever of them a mean counts, and whatever is summed beside them.
    let lasting = Stored::of_request(request).lasting();
    Checksum(
        Stored { shard: String::new(), survivors: false, no_series: false, patches: false, ..lasting }.crc(),
    )
}
