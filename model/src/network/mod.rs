//! Networks: nodes and undirected links, read from a file or drawn at random.

mod builder;
mod drawing;
mod edge_list;
mod file;
mod graph;
mod graphml;
mod graphml_writer;
mod node_states;

pub use builder::NetworkBuilder;
pub(crate) use drawing::{Drawing, Kind};
pub use graph::{Dropped, Network};
