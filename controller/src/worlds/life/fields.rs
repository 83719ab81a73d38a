//! The settings of Life.

use biotope_model::life::{Edge, EngineChoice, Rule, SIDE, Shape};
use biotope_model::{SettingError, Size};

use crate::arguments::{Field, FieldKind, Values};

/// The size of the world.
pub const WORLD_SIZE: Field =
    Field::new("worldsize", "WxH", "Also -ws. The world's size, with its rim; 80x40 unless told")
        .given_as(FieldKind::Size)
        .labelled("Size")
        .with_tooltip("With the rim. In an open world, the size of a random start");
pub(super) const GENERATIONS: Field = Field::new(
    "generations",
    "N",
    "Shows generations 0 to N-1; 50 unless told, but a pattern file in a view runs until quit",
)
.with_short('g');
pub(super) const SEED: Field =
    Field::new("seed", "NAME|N", "gliders, penta or pulsar, or the seed of a random world").with_short('s');
/// The pattern file.
pub const FILE: Field = Field::new(
    "file",
    "FILE",
    "RLE, plaintext, Life 1.05 or 1.06, macrocell or the course's JSON, gzipped or not. Its rule and bounds count",
)
.with_short('f');
/// The rule.
pub const RULE: Field = Field::new(
    "rule",
    "B3/S23",
    "The neighbours with which a cell is born (B) and survives (S), with Hensel's letters if any",
)
.labelled("Rule");
/// What lies beyond the sides.
pub const EDGE: Field = Field::new(
    "edge",
    "KIND",
    "rim, torus, open (no bounds) or plane (bounded, with no rim). It is rim unless a pattern file has \
     bounds, or comes without -ws and so runs open",
)
.given_as(FieldKind::Choice(Edge::NAMES))
.labelled("Edge")
.with_tooltip(
    "A rim is always dead, a torus wraps round, an open world has no bounds, and a plane just ends",
);

/// What runs an open world.
pub const ENGINE: Field = Field::new(
    "engine",
    "NAME",
    "For an open world: tiles, hashlife (for long jumps of a regular pattern) or auto. All give the same cells",
)
.given_as(FieldKind::Choice(EngineChoice::NAMES));
/// The cap on an open world's memory.
pub const MEMORY: Field = Field::new(
    "memory",
    "MB",
    "The most that an open world may take; 2000 unless told. HashLife forgets results to stay under it",
);

/// All the fields of Life.
pub const FIELDS: &[Field] = &[WORLD_SIZE, GENERATIONS, SEED, FILE, EDGE, RULE, ENGINE, MEMORY];

/// The empty world that a form's `values` ask for. Bounds after the rule count before the size and the edge.
pub fn empty_world(values: &Values) -> Result<(Shape, Rule), SettingError> {
    let size =
        values.size(WORLD_SIZE, SIDE)?.ok_or_else(|| SettingError::about("{} is missing", [WORLD_SIZE]))?;
    let edge = values.parse(EDGE, str::parse)?.unwrap_or(Edge::Rim);
    let (rule, bounds) = values.parse(RULE, Rule::parse)?.unwrap_or_default();
    let shape = bounds.map_or_else(|| Shape::new(size, edge), Ok)?;
    Ok((shape, rule))
}

/// The values that ask for an empty world of this size, edge and rule.
pub fn values(size: Size, edge: Edge, rule: Rule) -> Values {
    let mut values = Values::default();
    values.push_size(WORLD_SIZE, size);
    values.push(EDGE, edge);
    values.push(RULE, rule);
    values
}
