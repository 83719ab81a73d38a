//! The start, the network and the maps of a run or a sweep, and the space that follows from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use biotope_model::lattice::{self, Model, NetworkChoice, NetworkRecipe, Setup, Start};
use biotope_model::network::Network;
use biotope_model::{Map, SettingError, quoted};

use super::fields::{EDGE, MAP, NEIGHBOURHOOD, NETWORK, NO_DATA, RADIUS, SET, SIZE, START};
use super::start::{open_start, parse_pattern, start_file};
use super::values::{parse_assignment, parse_value};
use crate::arguments::{Field, Values};
use crate::error::Error;
use crate::store;

/// What a command reads from files, and a form or a program may hold already.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// The cells of turn 0.
    pub start: Start,
    /// A network that is given link by link.
    pub network: Option<Arc<Network>>,
    /// Each parameter that has a map, by its name.
    pub maps: Vec<(String, Arc<Map>)>,
}

impl Inputs {
    /// Those that `setup` has.
    pub fn of(setup: &Setup) -> Self {
        let network = match &setup.network {
            Some(NetworkChoice::Given(network)) => Some(network.clone()),
            Some(NetworkChoice::Drawn(_)) | None => None,
        };
        let named =
            |(place, map): &(usize, Arc<Map>)| (setup.model.parameters()[*place].name.clone(), map.clone());
        Self { start: setup.start.clone(), network, maps: setup.maps.iter().map(named).collect() }
    }

    /// These inputs, and those that `values` name for `model`.
    pub fn read(mut self, model: &Model, values: &Values) -> Result<Self, Error> {
        let no_data = parse_no_data(values)?;
        if let Some(path) = network_file(values) {
            self.network = Some(open_network(&path)?);
        }
        for assignment in values.texts(MAP) {
            let (name, path) = split_map(&assignment)?;
            model.parameter_place(name).map_err(|error| error.in_field(MAP.name))?;
            self.maps.push((name.into(), open_map(path, no_data)?));
        }
        if let Some(path) = start_file(values) {
            let mut setup = self.setup(model.clone(), values)?;
            // The nodes of a drawn network may depend on a parameter. A fault in one is told when they are all read.
            for (place, text) in values.texts(SET).iter().filter_map(|it| parse_assignment(model, it).ok()) {
                setup.values[place] = parse_value("", text).unwrap_or(setup.values[place]);
            }
            let may_be_lattice = self.network.is_none() && !values.has(NETWORK.name);
            self.start = Start::Cells(Arc::new(open_start(&path, &setup, no_data, may_be_lattice)?));
        } else if let Some(start) = values.parse(START, |text| parse_pattern(text, model))? {
            self.start = start;
        }
        Ok(self)
    }

    /// `model` with these inputs, in the space that `values` ask for. Its size is that of the files, or else its own.
    pub fn setup(&self, model: Model, values: &Values) -> Result<Setup, SettingError> {
        let mut setup = Setup::new(model);
        setup.start = self.start.clone();
        for (name, map) in &self.maps {
            let place = setup.model.parameter_place(name).map_err(|error| error.in_field(MAP.name))?;
            setup.maps.push((place, map.clone()));
        }
        setup.size = setup.size_of_files().unwrap_or(setup.size);
        setup.neighbourhood = values.parse(NEIGHBOURHOOD, str::parse)?.unwrap_or(setup.neighbourhood);
        setup.edge = values.parse(EDGE, str::parse)?.unwrap_or(setup.edge);
        let radius = values.parse(RADIUS, |text| lattice::RADIUS.parse(text))?;
        setup.radius = radius.map_or(setup.radius, |radius| radius as u32);
        setup.network = self.choose_network(&setup, values)?;
        Ok(setup)
    }

    /// A size, a neighbourhood or a raster puts a model on a lattice, though it has a network of its own.
    fn choose_network(&self, setup: &Setup, values: &Values) -> Result<Option<NetworkChoice>, SettingError> {
        let given = |fields: &[Field]| fields.iter().copied().find(|field| values.has(field.name));
        let asked = match &self.network {
            Some(network) => Some(NetworkChoice::Given(network.clone())),
            None => values.parse(NETWORK, |text| setup.model.network_recipe(text))?.map(NetworkChoice::Drawn),
        };
        if asked.is_some() {
            return match given(&[SIZE, NEIGHBOURHOOD, RADIUS, EDGE]) {
                Some(field) => Err(SettingError::about(
                    "{} is for a lattice, so it cannot be used with {}",
                    [field, NETWORK],
                )),
                None => Ok(asked),
            };
        }
        let has_raster = !setup.maps.is_empty()
            || setup.size_of_files().is_some_and(|size| size.cells() > size.width.into());
        if setup.network.is_none() || has_raster || given(&[SIZE, NEIGHBOURHOOD]).is_some() {
            return Ok(None);
        }
        match given(&[RADIUS, EDGE]) {
            Some(field) => Err(SettingError::about(
                "{} is for a lattice, and this model has a network: give {} too",
                [field, SIZE],
            )),
            None => Ok(setup.network.clone()),
        }
    }
}

/// The value that `values` add to those which mean "outside".
pub fn parse_no_data(values: &Values) -> Result<Option<f64>, SettingError> {
    values.parse(NO_DATA, |text| parse_value("the no-data value", text))
}

/// Reads an edge list or a GraphML file.
pub fn open_network(path: &Path) -> Result<Arc<Network>, Error> {
    store::read(path, |file| Network::read(file)).map(Arc::new)
}

/// Reads a raster of any kind, in which `no_data` means "outside" too.
pub fn open_map(path: &Path, no_data: Option<f64>) -> Result<Arc<Map>, Error> {
    store::read(path, |file| Map::read(file, no_data)).map(Arc::new)
}

/// What has a colon and is no file was meant as a drawn network, so its refusal lists the kinds.
fn network_file(values: &Values) -> Option<PathBuf> {
    let (path, text) = values.path(NETWORK).zip(values.text(NETWORK))?;
    let is_drawn = NetworkRecipe::is_meant_by(&text) || (text.contains(':') && !text.contains(['/', '\\']));
    (!is_drawn || store::exists(&path)).then_some(path)
}

fn split_map(assignment: &str) -> Result<(&str, &Path), SettingError> {
    let parts = assignment.split_once('=').map(|(name, file)| (name.trim(), Path::new(file)));
    parts.ok_or_else(|| {
        let fault =
            format!("a map must be NAME=FILE, with the name of its parameter, not {}", quoted(assignment));
        SettingError::new(fault).in_field(MAP.name)
    })
}

/// The files of the network and of the maps that `values` name.
pub fn space_files(values: &Values) -> Vec<PathBuf> {
    let maps = values.texts(MAP);
    let maps = maps.iter().filter_map(|assignment| Some(split_map(assignment).ok()?.1.to_owned()));
    maps.chain(network_file(values)).collect()
}
