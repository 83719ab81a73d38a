//! A model and the choices that go with it, and the space that follows from those.

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::engine::EngineChoice;
use super::model::{Model, NetworkRecipe};
use super::space::{Edge, Inside, Neighbourhood, Space, check_neighbours, check_size};
use super::start::Start;
use crate::cells::{GridHeader, Map, OUTSIDE};
use crate::grid::Dimensions;
use crate::network::Network;
use crate::setting_error::SettingError;

/// The network that a model runs on.
#[derive(Clone, Debug, PartialEq)]
pub enum NetworkChoice {
    /// This one, from a file or a program.
    Given(Arc<Network>),
    /// One that is drawn from the seed. In a sweep, each batch draws its own.
    Drawn(NetworkRecipe),
}

/// A model and the choices that go with it, not yet checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The states and reactions.
    pub model: Model,
    /// A value for each of the model's parameters, in their order. One that has a map takes the mean of that.
    pub values: Vec<f64>,
    /// The lattice's extent. A height of 1 is a ring.
    pub size: Dimensions,
    /// Which cells are neighbours.
    pub neighbourhood: Neighbourhood,
    /// All cells within so many steps of that neighbourhood are.
    pub radius: u32,
    /// What lies beyond the sides.
    pub edge: Edge,
    /// If there is one, it takes the place of those four, and the size becomes a row of its nodes.
    pub network: Option<NetworkChoice>,
    /// Each parameter that takes its value in each cell from a map, by its place in the model's list.
    pub maps: Vec<(usize, Arc<Map>)>,
    /// The cells of turn 0.
    pub start: Start,
    /// The engine to ask for.
    pub engine: EngineChoice,
}

#[derive(BorshSerialize, BorshDeserialize)]
enum StoredNetwork {
    None,
    /// The network follows.
    Given,
    Drawn(String),
}

impl Setup {
    /// `model` as its file has it, from a random start and on the engine that `auto` takes.
    pub fn new(model: Model) -> Self {
        Self {
            values: model.parameters().iter().map(|parameter| parameter.value).collect(),
            size: model.0.size,
            neighbourhood: model.0.neighbourhood,
            radius: model.0.radius,
            edge: model.0.edge,
            network: model.0.network.clone().map(NetworkChoice::Drawn),
            maps: Vec::new(),
            start: Start::Random,
            engine: EngineChoice::Auto,
            model,
        }
    }

    /// The map of the parameter at `place`, if it has one.
    pub fn map_of(&self, place: usize) -> Option<&Arc<Map>> {
        self.maps.iter().find(|(mapped, _)| *mapped == place).map(|(_, map)| map)
    }

    /// Whether its network is drawn by the parameter at `place`.
    pub fn network_uses(&self, place: usize) -> bool {
        matches!(&self.network, Some(NetworkChoice::Drawn(recipe)) if recipe.uses(place))
    }

    /// Refuses to give a value to the parameter at `place`, if that would change nothing.
    pub fn check_used(&self, place: usize) -> Result<(), SettingError> {
        let name = &self.model.parameters()[place].name;
        Err(SettingError::new(if self.map_of(place).is_some() {
            format!("{name} takes its values from a map, so it cannot be set too")
        } else if self.model.uses_on_any_space(place) || self.network_uses(place) {
            return Ok(());
        } else if self.model.uses(place) {
            format!(
                "{name} is only for the model's own network, which this run does not take, so its value would change nothing"
            )
        } else {
            format!(
                "no rate uses the parameter {name}, so its value would change nothing: write {name} after the @ of \
                 the reaction that it is for"
            )
        }))
    }

    /// The size that its start or its maps give, if they give one.
    pub fn size_of_files(&self) -> Option<Dimensions> {
        let of_start = if let Start::Cells(cells) = &self.start { Some(cells.dimensions()) } else { None };
        of_start.or(self.maps.first().map(|(_, map)| map.dimensions()))
    }

    /// Where its cells lie, if the file of its start or of a map has told.
    pub(super) fn header(&self) -> Option<GridHeader> {
        let of_start = if let Start::Cells(cells) = &self.start { cells.header() } else { None };
        of_start.or(self.maps.iter().find_map(|(_, map)| map.header()))
    }

    /// How many nodes its network has, if it has one.
    pub fn nodes(&self) -> Result<Option<u32>, SettingError> {
        self.check_values()?;
        Ok(self.network_space()?.map(|space| space.size.width))
    }

    pub(super) fn check_values(&self) -> Result<(), SettingError> {
        let parameters = self.model.parameters();
        if self.values.len() != parameters.len() {
            let needed = parameters.len();
            let given = self.values.len();
            return Err(SettingError::new(format!("the model has {needed} parameters, not {given}")));
        }
        match parameters.iter().zip(&self.values).find(|(_, value)| !value.is_finite()) {
            Some((parameter, value)) => {
                Err(SettingError::must_be(&parameter.name, "a finite number", &value.to_string()))
            }
            None => Ok(()),
        }
    }

    fn network_space(&self) -> Result<Option<Space>, SettingError> {
        Ok(match &self.network {
            Some(NetworkChoice::Given(network)) => Some(Space::of_network(network.clone())),
            Some(NetworkChoice::Drawn(recipe)) => Some(Space::of_drawing(recipe.drawing(&self.values)?)),
            None => None,
        })
    }

    /// `earlier` is that of a setup with the same start and maps. It spares finding the cells outside them again.
    pub(super) fn space(&self, earlier: Option<&Space>) -> Result<Space, SettingError> {
        if let Some(space) = self.network_space()? {
            if !self.maps.is_empty() {
                return Err(
                    SettingError::new("a map is for a lattice, and this is a network").in_field("map")
                );
            }
            return Ok(space);
        }
        check_size(self.size)?;
        check_neighbours(self.size, self.neighbourhood, self.radius, self.edge)?;
        self.check_maps()?;
        self.start.check_size(self.size)?;
        let mut space = Space::lattice(self.size, self.neighbourhood, self.radius, self.edge);
        space.maps.clone_from(&self.maps);
        space.inside = match earlier {
            Some(earlier) => earlier.inside.clone(),
            None => self.inside()?.map(Arc::new),
        };
        if space.cells() < 2 {
            return Err(SettingError::new(format!(
                "a world needs 2 cells or more inside its map, not {}",
                space.cells()
            )));
        }
        Ok(space)
    }

    fn check_maps(&self) -> Result<(), SettingError> {
        for (index, (place, map)) in self.maps.iter().enumerate() {
            let Some(name) = self.model.parameters().get(*place).map(|parameter| &parameter.name) else {
                return Err(SettingError::new(format!("the model has no parameter {place} to take a map")));
            };
            let fault = if self.maps[..index].iter().any(|(earlier, _)| earlier == place) {
                format!("{name} has two maps: give it one")
            } else if !self.model.uses_on_any_space(*place) {
                format!("no rate uses the parameter {name}, so its map would change nothing")
            } else if map.dimensions() != self.size {
                format!(
                    "the map of {name} has {} cells, but the world has {}: the two must be the same",
                    map.dimensions(),
                    self.size
                )
            } else {
                continue;
            };
            return Err(SettingError::new(fault).in_field("map"));
        }
        Ok(())
    }

    /// A cell is outside if it is so in the start or in any map.
    fn inside(&self) -> Result<Option<Inside>, SettingError> {
        let start = match &self.start {
            Start::Cells(cells) if cells.has_outside() => cells.states(),
            _ if self.maps.is_empty() => return Ok(None),
            _ => &[],
        };
        let is_outside = |index: usize| {
            start.get(index) == Some(&OUTSIDE)
                || self.maps.iter().any(|(_, map)| map.values()[index].is_nan())
        };
        Ok(Inside::new(self.size.cells() as usize, is_outside)?)
    }

    /// Writes its radius, its network and its maps, in Borsh's encoding. Users keep these bytes in checkpoints and sweeps.
    pub fn write_space(&self, out: &mut impl Write) -> io::Result<()> {
        self.radius.serialize(out)?;
        match &self.network {
            None => StoredNetwork::None.serialize(out)?,
            Some(NetworkChoice::Given(network)) => (StoredNetwork::Given, &**network).serialize(out)?,
            Some(NetworkChoice::Drawn(recipe)) => StoredNetwork::Drawn(recipe.to_string()).serialize(out)?,
        }
        Vec::from_iter(self.maps.iter().map(|(place, map)| (*place as u32, &**map))).serialize(out)
    }

    /// Takes what [`Setup::write_space`] wrote.
    pub fn read_space(&mut self, file: &mut impl Read) -> io::Result<()> {
        let invalid = |error: SettingError| io::Error::new(io::ErrorKind::InvalidData, error.to_string());
        self.radius = u32::deserialize_reader(file)?;
        self.network = match StoredNetwork::deserialize_reader(file)? {
            StoredNetwork::None => None,
            StoredNetwork::Given => Some(NetworkChoice::Given(Arc::new(Network::deserialize_reader(file)?))),
            StoredNetwork::Drawn(text) => {
                Some(NetworkChoice::Drawn(self.model.network_recipe(&text).map_err(invalid)?))
            }
        };
        let maps = Vec::<(u32, Map)>::deserialize_reader(file)?;
        self.maps = maps.into_iter().map(|(place, map)| (place as usize, Arc::new(map))).collect();
        Ok(())
    }
}
