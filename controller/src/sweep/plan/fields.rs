//! The settings of a sweep.

use biotope_model::rps::Exponents;

use crate::arguments::{Field, FieldKind};
use crate::worlds::lattice::fields::{EDGE, MAP, NEIGHBOURHOOD, NETWORK, NO_DATA, RADIUS, START, UNTIL};
use crate::worlds::lattice::five_arguments::fields::{DOMINANCE, SPECIES};
use crate::worlds::lattice::measures::MEASURE;

const fn list(name: &'static str, value: &'static str, help: &'static str) -> Field {
    Field::new(name, value, help).given_as(FieldKind::List)
}

/// The model, unless it is the ecosystem.
pub const MODEL: Field = Field::new(
    "model",
    "MODEL",
    "A built-in lattice model or a TOML file, in the place of the Rock-Paper-Scissors ecosystem",
);
/// The values of a model's parameter.
pub const SET: Field =
    list("set", "NAME=V", "Values for one of the model's parameters. Give a name again to add more values");
/// The sizes.
pub const SIZE: Field = list("size", "WxH", "The worlds' sizes; WxHxD is a cube")
    .labelled("Size")
    .with_tooltip("Width x height, in cells");
/// The values of the ecosystem's three exponents.
pub const EXPONENTS: [Field; 3] = [
    list("swap", "V", "Swap exponents, from -1 to 1; 0 unless told"),
    list("repr", "V", "Reproduction exponents, likewise"),
    list("selc", "V", "Selection exponents, likewise"),
];
/// The mobilities that stand in for those.
pub const MOBILITY: Field = list("mobility", "V", Exponents::MOBILITY_HELP);
/// The length of each run.
pub const TURNS: Field = Field::new(
    "turns",
    "N",
    "The length of each run. With --mobility it is N, the number of cells, unless told, and with --until there is \
     no limit. With --model it may be \
     an expression in N, L and the parameters",
)
.given_as(FieldKind::Optional("one a cell"))
.labelled("Turns")
.with_tooltip("The length of each run. Only a sweep of the mobility may leave it blank");
/// The runs at each point.
pub const RUNS: Field = Field::new("runs", "N", "Runs at each point").labelled("Runs");
/// The seed of all runs.
pub const SEED: Field =
    Field::new("seed", "N", "Repeats a sweep. Without it a seed is drawn, shown and recorded")
        .labelled("Seed");
pub(crate) const ENGINE: Field = Field::new(
    "engine",
    "ENGINE",
    "auto, exact, events, batched or literal. Each run follows the model exactly on all; batched does many runs at \
     once, and auto takes whichever is faster at each point",
);
pub(crate) const SHARD: Field =
    Field::new("shard", "I/N", "Run only part I of N of the batches; needs --seed");

/// The turns of a series.
pub(crate) const EVERY: Field = Field::new(
    "every",
    "K",
    "The turns of a series or a time average: the first, every K-th and the last, log:COUNT for so many on a logarithmic scale, or \
     at:TURN,TURN for just those",
);

/// The turns before the time averages begin.
pub const BURN_IN: Field = Field::new(
    "burn-in",
    "T",
    "Averages each share and measure over the picked turns after T, which are all unless --every is given. It may be \
     an expression in N, L and the parameters",
)
.labelled("Burn-in")
.with_tooltip("The turns that a run is given to settle. A time average is over all the turns after these");
/// Whether the means count only the runs that have lost no species.
pub const SURVIVORS: Field =
    Field::new("survivors", "", "Means of shares and measures count only the runs that have lost no species")
        .given_as(FieldKind::Switch)
        .labelled("Survivors only");

/// All the fields of a sweep.
pub const FIELDS: &[Field] = &[
    MODEL,
    SET,
    SIZE,
    EXPONENTS[0],
    EXPONENTS[1],
    EXPONENTS[2],
    MOBILITY,
    TURNS,
    RUNS,
    SEED,
    ENGINE,
    SHARD,
    START,
    UNTIL,
    MEASURE,
    EVERY,
    BURN_IN,
    SURVIVORS,
    SPECIES,
    DOMINANCE,
    NEIGHBOURHOOD,
    RADIUS,
    EDGE,
    NETWORK,
    MAP,
    NO_DATA,
];
