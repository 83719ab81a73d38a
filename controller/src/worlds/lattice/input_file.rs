//! How a link or a copied command asks for the space and the start of a setup, and the files that it then reads.

use std::io::{self, Write};
use std::sync::Arc;

use biotope_model::lattice::{NetworkChoice, Setup, Start};
use biotope_model::network::Network;
use biotope_model::{Cells, Map};

use super::fields::{EDGE, MAP, NEIGHBOURHOOD, NETWORK, RADIUS};
use super::inputs::Inputs;
use super::start::START_FILE;
use crate::arguments::Values;
use crate::error::Error;
use crate::store::{Destination, Kind};

const NETWORK_FILE: &str = "network.graphml";

/// A part of a setup that no words can give.
#[derive(Clone, Debug)]
pub enum InputFile {
    /// The cells of turn 0.
    Start(Arc<Cells>),
    /// A network that is given link by link.
    Network(Arc<Network>),
    /// The map of the parameter with this name.
    Map(String, Arc<Map>),
}

impl InputFile {
    /// All those of `setup`.
    pub fn all_of(setup: &Setup) -> Vec<Self> {
        let Inputs { start, network, maps } = Inputs::of(setup);
        let start = if let Start::Cells(cells) = start { Some(Self::Start(cells)) } else { None };
        let maps = maps.into_iter().map(|(name, map)| Self::Map(name, map));
        start.into_iter().chain(network.map(Self::Network)).chain(maps).collect()
    }

    /// What the values of a setup call it.
    pub fn name(&self) -> String {
        match self {
            Self::Start(_) => START_FILE.into(),
            Self::Network(_) => NETWORK_FILE.into(),
            Self::Map(name, _) => format!("{name}-map.npy"),
        }
    }

    /// Writes its bytes.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Start(cells) => cells.write_npy(out),
            Self::Network(network) => network.write_graphml(out),
            Self::Map(_, map) => map.write_npy(out),
        }
    }

    /// Writes it to a file.
    pub fn save(&self, destination: &Destination) -> Result<(), Error> {
        let kind = if matches!(self, Self::Network(_)) { Kind::Network } else { Kind::Cells };
        destination.write(kind, |out| self.write(out))
    }
}

/// The values that put the model of `setup` in its space, but for its size. Those of the model itself are left out.
pub fn space_values(setup: &Setup) -> Values {
    let own = Setup::new(setup.model.clone());
    let mut values = Values::default();
    match &setup.network {
        Some(NetworkChoice::Given(_)) => values.push(NETWORK, NETWORK_FILE),
        Some(NetworkChoice::Drawn(recipe)) if setup.network != own.network => values.push(NETWORK, recipe),
        Some(NetworkChoice::Drawn(_)) => {}
        None => {
            if setup.neighbourhood != own.neighbourhood || own.network.is_some() {
                values.push(NEIGHBOURHOOD, setup.neighbourhood);
            }
            if setup.radius != own.radius {
                values.push(RADIUS, setup.radius);
            }
            if setup.edge != own.edge {
                values.push(EDGE, setup.edge);
            }
        }
    }
    for file in InputFile::all_of(setup) {
        if let InputFile::Map(name, _) = &file {
            values.push(MAP, format!("{name}={}", file.name()));
        }
    }
    values
}
