//! The settings of a run that is given by the five arguments.

use biotope_model::rps::{self, EventKind, Exponents};

use crate::arguments::{Field, FieldKind, SEED_FIELD};
use crate::worlds::lattice::fields::{EDGE, ENGINE, NEIGHBOURHOOD, NO_DATA, RADIUS, RUN, START, UNTIL};

/// The first two of the five arguments.
pub const SIZE: Field =
    Field::new("size", "WxH", "The world's size").given_as(FieldKind::Size).labelled("Size");
/// The last three of the five arguments, in the order of [`EventKind::ALL`].
pub const EXPONENTS: [Field; 3] = [
    Field::new("swap", "X", Exponents::parameter(EventKind::Swap).help).labelled("Swap"),
    Field::new("reproduction", "X", Exponents::parameter(EventKind::Reproduction).help)
        .labelled("Reproduction"),
    Field::new("selection", "X", Exponents::parameter(EventKind::Selection).help).labelled("Selection"),
];
/// The mobility, which may stand in for the three exponents.
pub const MOBILITY: Field = Field::new("mobility", "M", Exponents::MOBILITY_HELP);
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
    NO_DATA,
    UNTIL,
    SPECIES,
    DOMINANCE,
    NEIGHBOURHOOD,
    RADIUS,
    EDGE,
];
/// The fields that are options. A command line gives the five arguments by their places.
pub const OPTIONS: &[Field] = FIELDS.split_at(1 + EXPONENTS.len()).1;
/// The options that change the species or their neighbours.
pub const RULE_OPTIONS: &[Field] = &[SPECIES, DOMINANCE, NEIGHBOURHOOD, RADIUS, EDGE];
