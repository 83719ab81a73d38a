//! A start, a network and maps that come from Python's objects, and not from files.

use std::sync::Arc;

use biotope_controller::lattice::Inputs;
use biotope_model::SettingError;
use biotope_model::lattice::{NetworkChoice, Start};
use biotope_model::network::{Network, NetworkBuilder};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArrayDyn};
use pyo3::prelude::*;

use crate::arrays::{self, States};
use crate::errors::exception;

/// A network's nodes, and its links between their numbers.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Graph<'py> {
    nodes: u64,
    /// One for each node, unless their numbers are their names.
    names: Option<Vec<String>>,
    links: PyReadonlyArray2<'py, u32>,
    weights: PyReadonlyArray1<'py, f64>,
    /// None, or one for each node.
    positions: Vec<[f32; 2]>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Arrays<'py> {
    start: Option<States<'py>>,
    network: Option<Graph<'py>>,
    maps: Vec<(String, PyReadonlyArrayDyn<'py, f64>)>,
}

impl Graph<'_> {
    fn network(self) -> Result<Network, SettingError> {
        let links = self.links.as_array();
        NetworkBuilder::check_links(links.nrows() as u64)?;
        let mut network = NetworkBuilder::numbered(if self.names.is_some() { 0 } else { self.nodes })?;
        for (number, name) in (0..).zip(self.names.iter().flatten()) {
            if network.node(name)? != number {
                return Err(SettingError::must_be("each node's name", "unlike all others as text", name));
            }
        }
        for (link, &weight) in links.rows().into_iter().zip(self.weights.as_array()) {
            network.link([link[0], link[1]], weight)?;
        }
        network.set_positions(self.positions);
        network.finish()
    }
}

impl Arrays<'_> {
    pub(crate) fn inputs(self) -> PyResult<Inputs> {
        let mut inputs = Inputs::default();
        if let Some(cells) = &self.start {
            inputs.start = Start::Cells(Arc::new(arrays::cells(cells)?));
        }
        if let Some(graph) = self.network {
            let network = graph.network().map_err(|error| exception(error.prefixed("in network, ")))?;
            inputs.network = Some(Arc::new(network));
        }
        for (name, array) in self.maps {
            let map = arrays::map(&array)?
                .map_err(|error| exception(error.prefixed(format!("in the map of {name}, "))))?;
            inputs.maps.push((name, Arc::new(map)));
        }
        Ok(inputs)
    }
}

/// Says which links of a given `network` were left out, if any were.
pub(crate) fn dropped_links(network: Option<&NetworkChoice>) -> Option<String> {
    let Some(NetworkChoice::Given(network)) = network else { return None };
    (!network.dropped().is_nothing()).then(|| format!("the network {}", network.dropped()))
}
