//! Why a run could not go on.

use crate::lattice::model::expression::{ReadCells, Site, Surroundings};
use crate::lattice::model::{Model, State, StateSet};
use crate::lattice::space::Space;
use crate::memory::OutOfMemory;
use crate::setting_error::{SettingError, quoted};

/// A rate may miss 0, and a sum of probabilities 1, by this much, as `1 - share(a) - share(b)` does by rounding.
pub(super) const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(in crate::lattice) enum Fault {
    Rate(Box<BadRate>),
    Memory(OutOfMemory),
    /// On the network that was drawn, the exact engine finds no ceiling for a rate.
    NoCeiling,
}

impl From<OutOfMemory> for Fault {
    fn from(error: OutOfMemory) -> Self {
        Self::Memory(error)
    }
}

/// What is wrong with a rate.
#[derive(Clone, Copy, Debug)]
pub(in crate::lattice) enum RateError {
    /// It has this value, which is negative or not finite.
    Value(f64),
    /// With it, the probabilities of one cell add up to this, which is above 1.
    Sum(f64),
}

/// A wrong rate, and where a run met it.
#[derive(Clone, Debug)]
pub(in crate::lattice) struct BadRate {
    wrong: RateError,
    /// Its place among the model's lines.
    line: usize,
    turn: u64,
    place: [u32; 3],
    own: State,
    picked: Option<State>,
    /// How many of the cell's neighbours are in each state.
    around: Vec<u64>,
}

impl Fault {
    #[cold]
    pub(super) fn of_rate<Cells: ReadCells + ?Sized>(
        wrong: RateError,
        line: usize,
        world: &Surroundings<Cells>,
        own: Site,
        picked: Option<State>,
    ) -> Self {
        let around = StateSet::ALL.iter().map(|state| world.count(own, StateSet::only(state))).collect();
        let place = world.place(own.cell);
        Self::Rate(Box::new(BadRate { wrong, line, turn: world.turn, place, own: own.state, picked, around }))
    }

    /// The fault in words, for a run of `model` with these `values` in `space`.
    pub(in crate::lattice) fn error(&self, model: &Model, values: &[f64], space: &Space) -> SettingError {
        let BadRate { wrong, line, turn, place: [x, y, z], own, picked, around } = match self {
            Self::Rate(bad) => &**bad,
            Self::Memory(error) => return error.clone().into(),
            Self::NoCeiling => {
                return SettingError::new(
                    "the rates are too large for the exact engine on this network: choose the events engine",
                );
            }
        };
        let formula = &model.0.lines[*line].rate;
        let text = quoted(&formula.text);
        let kind = if model.is_synchronous() { "probability" } else { "rate" };
        let what = match wrong {
            RateError::Value(value) => {
                format!("a {kind} must be a finite number from 0 up, but {text} is {value}")
            }
            RateError::Sum(sum) => {
                format!("a cell's probabilities may add up to 1, but with {text} they make {sum}")
            }
        };
        let cell = match &space.network {
            Some(network) => format!("the node {}", quoted(&network.name(*x))),
            None if space.size.depth > 1 => format!("the cell at x = {x}, y = {y}, z = {z}"),
            None => format!("the cell at x = {x}, y = {y}"),
        };
        let name = |state: State| &model.states()[usize::from(state)];
        let counts = model.states().iter().zip(around).map(|(name, count)| format!("n({name}) = {count}"));
        formula.error(format!(
            "{what} at t = {turn}, for {cell}, which is {}{} and has {},{}",
            name(*own),
            picked.map_or(String::new(), |state| format!(", picks {}", name(state))),
            Vec::from_iter(counts).join(", "),
            model.circumstances(values, space)
        ))
    }
}

/// `rate` as it counts, if it is one.
#[inline]
pub(super) fn checked(rate: f64) -> Result<f64, RateError> {
    if (-ROUNDING..f64::INFINITY).contains(&rate) { Ok(rate.max(0.0)) } else { Err(RateError::Value(rate)) }
}
