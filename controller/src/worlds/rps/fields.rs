//! The settings of the ecosystem.

use biotope_model::lattice::EngineChoice;
use biotope_model::rps::{self, EventKind, Exponents};

use crate::arguments::{Field, FieldKind, SEED_FIELD};
use crate::worlds::lattice::fields::{EDGE, NEIGHBOURHOOD, RUN, START, UNTIL};

/// The first two of the five arguments.
pub const SIZE: Field =
    Field::new("size", "WxH", "The world's size").given_as(FieldKind::Size).labelled("Size");
/// The other three, in the order of [`EventKind::ALL`].
pub const EXPONENTS: [Field; 3] = [
    Field::new("swap", "X", Exponents::parameter(EventKind::Swap).help).labelled("Swap"),
    Field::new("reproduction", "X", Exponents::parameter(EventKind::Reproduction).help)
        .labelled("Reproduction"),
    Field::new("selection", "X", Exponents::parameter(EventKind::Selection).help).labelled("Selection"),
];
/// What may stand in for those three.
pub const MOBILITY: Field = Field::new("mobility", "M", Exponents::MOBILITY_HELP);
/// The engine.
pub const ENGINE: Field = Field::new(
    "engine",
    "ENGINE",
    "auto, exact, tiled or literal. exact follows the model exactly. tiled is an approximation, far faster, \
     for sides that are multiples of 16 from 256 up. auto takes it from 1024 × 1024 up, for the \
     classic rules. literal is the slow reference",
)
.given_as(FieldKind::Choice(EngineChoice::NAMES))
.labelled("Engine");
pub(crate) const SPECIES: Field = Field::new("species", "N", rps::SPECIES.help);
/// The file that tells who beats whom.
pub const DOMINANCE: Field = Field::new(
    "dominance",
    "FILE",
    "A CSV matrix of the probability that each row's species beats each column's",
);

/// The fields of a single run.
pub const FIELDS: &[Field] = &[
    SIZE,
    EXPONENTS[0],
    EXPONENTS[1],
    EXPONENTS[2],
    MOBILITY,
    ENGINE,
    SEED_FIELD,
    RUN,
    START,
    UNTIL,
    SPECIES,
    DOMINANCE,
    NEIGHBOURHOOD,
    EDGE,
];
/// Those of them that are flags. A command line gives the five arguments by their places.
pub const RUN_FLAGS: &[Field] = FIELDS.split_at(1 + EXPONENTS.len()).1;
/// Those that change the rules.
pub const RULE_FLAGS: &[Field] = &[SPECIES, DOMINANCE, NEIGHBOURHOOD, EDGE];
