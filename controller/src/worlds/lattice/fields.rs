//! The settings of a lattice model. The five arguments take several of them too.

use biotope_model::lattice::{Edge, EngineChoice, Neighbourhood, Until};

use crate::arguments::{Field, FieldKind, SEED_FIELD};

/// The lattice's extent.
pub const SIZE: Field = Field::new(
    "size",
    "WxH",
    "The world's size; a height of 1 is a ring, and WxHxD a cube. The model's own unless told",
)
.labelled("Size")
.with_tooltip("Width x height; a height of 1 is a ring, and width x height x depth is a cube");
/// A parameter's value.
pub const SET: Field =
    Field::new("set", "NAME=X", "A value for one of the model's parameters; give it again for another")
        .given_as(FieldKind::Repeated);
/// The cells of turn 0.
pub const START: Field = Field::new(
    "start",
    "START",
    "random (the default), stripes, sectors, dot=STATE[:OTHER], weights=W:W:…, or a file of the cells: .npy, \
     .csv, .png, an ESRI grid or a TIFF. On a network, a node and its state in each row",
);
/// The event at which a run stops.
pub const UNTIL: Field = Field::new(
    "until",
    "EVENT",
    "Stop at the first extinction, or at fixation, when at most one species is left",
)
.given_as(FieldKind::Choice(Until::NAMES))
.labelled("Pause at")
.with_tooltip("Pauses at the first extinction, or at fixation, when at most one species is left");
/// Which cells are neighbours.
pub const NEIGHBOURHOOD: Field = Field::new(
    "neighbourhood",
    "KIND",
    "von-neumann (four neighbours), moore (eight), hexagonal (six) or all (well mixed)",
)
.given_as(FieldKind::Choice(Neighbourhood::NAMES))
.labelled("Neighbours")
.with_tooltip("Which cells meet");
/// What lies beyond the sides.
pub const EDGE: Field = Field::new("edge", "KIND", "torus (periodic boundaries) or wall")
    .given_as(FieldKind::Choice(Edge::NAMES))
    .labelled("Edge");
/// How far a neighbourhood reaches.
pub const RADIUS: Field =
    Field::new("radius", "R", "All cells within so many steps are neighbours; 1 unless told")
        .given_as(FieldKind::Optional("1"))
        .labelled("Radius");

/// The network that takes the place of a lattice.
pub const NETWORK: Field = Field::new(
    "network",
    "FILE|KIND",
    "A network in the place of a lattice: an edge list, a GraphML file, random:N:K, regular:N:K, \
     small-world:N:K:P or scale-free:N:M. Those numbers may be the model's parameters",
)
.labelled("Drawn as")
.with_tooltip(
    "N nodes with K neighbours: random:N:K, regular:N:K, small-world:N:K:P with a share P of shortcuts, or \
     scale-free:N:M with M links for each new node. A number may be a parameter's name",
);

/// A parameter's value in each cell.
pub const MAP: Field = Field::new(
    "map",
    "NAME=FILE",
    "That parameter takes its value in each cell from an ESRI grid, a TIFF, a .npy or a table",
)
.given_as(FieldKind::Repeated);

/// One more value for the cells outside a map.
pub const NO_DATA: Field =
    Field::new("no-data", "X", "One more value that means \"outside\", in a start or a map")
        .given_as(FieldKind::Optional("none"))
        .labelled("No data")
        .with_tooltip("One more value that means \"outside\", in the next start or map that you open");

/// The engine that runs the world.
pub const ENGINE: Field = Field::new(
    "engine",
    "ENGINE",
    "auto, exact, events, tiled or literal. The first three follow the model exactly, and events is fastest where \
     little happens. tiled is a far faster approximation \
     for looking at a large world, with sides that are multiples of 16 from 256 up. literal is the slow reference",
)
.given_as(FieldKind::Choice(EngineChoice::NAMES))
.labelled("Engine");
/// The run of a sweep that is replayed.
pub const RUN: Field =
    Field::new("run", "R", "Replays a sweep's row, with its --seed and its --engine, which may be batched");

/// The fields of a single run.
pub const FIELDS: &[Field] =
    &[SIZE, SET, START, UNTIL, NEIGHBOURHOOD, RADIUS, EDGE, NETWORK, MAP, NO_DATA, ENGINE, SEED_FIELD, RUN];
