//! The cells of turn 0.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::engine::Storage;
use super::model::{Model, State};
use super::space::Space;
use crate::cells::{Cells, OUTSIDE};
use crate::grid::Dimensions;
use crate::random::Seed;
use crate::setting_error::SettingError;

/// How a world begins.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Start {
    /// Each cell takes a state by the model's weights.
    #[default]
    Random,
    /// An upright stripe of each species, in order from the left. A lone species shares the world with the first
    /// background state.
    Stripes,
    /// A sector of each species round the middle, in order clockwise from the top. A lone species has half.
    Sectors,
    /// Exactly one cell of this state, in the middle, or on a random node of a network.
    /// The others are drawn by the weights of the other states, or
    /// are the first background state if those have none.
    Dot(u8),
    /// A random start, whose middle cell is then given this state.
    DotInRandom(u8),
    /// These very cells.
    Cells(Arc<Cells>),
    /// Each cell takes a state by these weights, one for each state, in the place of the model's.
    Weights(Vec<f64>),
    /// One cell in the middle, and all others alike.
    DotAmong {
        /// The state of that cell.
        dot: u8,
        /// The state of the others.
        rest: u8,
    },
}

impl Start {
    pub(super) fn check_size(&self, size: Dimensions) -> Result<(), SettingError> {
        match self {
            Self::Cells(cells) if cells.dimensions() != size => Err(SettingError::new(format!(
                "the start has {} cells, but the world has {size}: the two must be the same",
                cells.dimensions()
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn check(&self, model: &Model, space: &Space) -> Result<(), SettingError> {
        self.check_size(space.size)?;
        let highest = match self {
            Self::Stripes | Self::Sectors if space.is_network() => {
                let fault =
                    "a network has no stripes or sectors: start at random, from a dot, or from a file";
                return Err(SettingError::new(fault).in_field("start"));
            }
            Self::Random | Self::Stripes | Self::Sectors => return Ok(()),
            Self::Weights(weights) => return check_weights(weights, model.states()),
            Self::Dot(state) | Self::DotInRandom(state) => *state,
            Self::DotAmong { dot, rest } => *dot.max(rest),
            Self::Cells(cells) => match &space.inside {
                Some(inside) => inside.places.iter().map(|&index| cells.states()[index as usize]).max(),
                None => cells.states().iter().copied().max(),
            }
            .unwrap_or(0),
        };
        if usize::from(highest) < model.states().len() {
            return Ok(());
        }
        if highest == OUTSIDE {
            return Err(SettingError::new(
                "each cell that is inside the world needs a state, and one of these has none",
            ));
        }
        let allowed = format!("from 0 to {}", model.states().len() - 1);
        Err(SettingError::must_be("a state in the start", &allowed, &highest.to_string()))
    }

    /// What release 0.1 meant by this start of `model`.
    pub fn stored_by_0_1(self, model: &Model) -> Self {
        match (self, model.species()) {
            (Self::Dot(state), _) => Self::DotInRandom(state),
            (Self::Stripes | Self::Sectors, [only]) => {
                Self::DotAmong { dot: only.state(), rest: only.state() }
            }
            (start, _) => start,
        }
    }

    /// The probability of each state in a cell that it draws, if it draws its cells before it sets any of its own.
    /// `shares` are those of a random start.
    pub(super) fn drawn_shares(
        &self,
        model: &Model,
        shares: &[f64],
    ) -> Result<Option<Vec<f64>>, SettingError> {
        match self {
            Self::Random | Self::DotInRandom(_) | Self::Weights(_) => Ok(Some(shares.into())),
            Self::Dot(dot) => shares_round_a_dot(*dot, model, shares).map(Some),
            Self::Stripes | Self::Sectors | Self::Cells(_) | Self::DotAmong { .. } => Ok(None),
        }
    }

    /// The share of each state among the cells round its dot, if it names theirs.
    pub(super) fn shares_of_rest(&self, model: &Model) -> Option<Vec<f64>> {
        let Self::DotAmong { rest, .. } = *self else { return None };
        Some((0..model.states().len() as State).map(|state| f64::from(state == rest)).collect())
    }

    /// The probability of each state, if it has weights of its own.
    pub(super) fn own_shares(&self) -> Option<Vec<f64>> {
        let Self::Weights(weights) = self else { return None };
        let total: f64 = weights.iter().sum();
        Some(weights.iter().map(|weight| weight / total).collect())
    }

    /// Sets each of the `cells` that has none of the shares above. `seed` picks the node of a dot on a network.
    pub(super) fn set_cells(&self, model: &Model, space: &Space, seed: Seed, cells: &mut dyn Storage) {
        let mut parts: Vec<State> = model.species().iter().map(|species| species.state()).collect();
        if parts.len() == 1 {
            parts.extend(model.background().next());
        }
        let size = space.size;
        let mut fill = |state_at: &dyn Fn([u32; 3]) -> State| {
            for (y, z) in (0..size.depth).flat_map(|z| (0..size.height).map(move |y| (y, z))) {
                for place in (0..size.width).map(|x| [x, y, z]) {
                    if let Some(cell) = space.cell_at(size.index(place)) {
                        cells.set(cell, state_at(place));
                    }
                }
            }
        };
        let stripe = |[x, ..]: [u32; 3]| parts[x as usize * parts.len() / size.width as usize];
        match self {
            Self::Random | Self::Weights(_) => {}
            Self::Dot(dot) | Self::DotInRandom(dot) | Self::DotAmong { dot, .. } if space.is_network() => {
                cells.set_any(space.cells(), *dot, seed);
            }
            Self::Dot(dot) | Self::DotInRandom(dot) | Self::DotAmong { dot, .. } => {
                cells.set(middle(space), *dot)
            }
            Self::Stripes => fill(&stripe),
            // The sectors of a ring are stretches of it.
            Self::Sectors if size.height == 1 => fill(&stripe),
            Self::Sectors => fill(&|[x, y, _]| parts[sector(x, y, size, parts.len())]),
            Self::Cells(given) => fill(&|place| given.states()[size.index(place)]),
        }
    }
}

/// The cell in the middle of a lattice, or the nearest to that which is inside its map.
fn middle(space: &Space) -> usize {
    let middle = space.size.sides().map(|side| side / 2);
    let distance = |&cell: &usize| -> u64 {
        space
            .place(cell as u32)
            .into_iter()
            .zip(middle)
            .map(|(at, middle)| u64::from(at.abs_diff(middle)).pow(2))
            .sum()
    };
    space.cell_at(space.size.index(middle)).or_else(|| (0..space.cells()).min_by_key(distance)).unwrap_or(0)
}

fn shares_round_a_dot(dot: State, model: &Model, shares: &[f64]) -> Result<Vec<f64>, SettingError> {
    let mut weights = shares.to_vec();
    weights[usize::from(dot)] = 0.0;
    let total: f64 = weights.iter().sum();
    if total > 0.0 {
        return Ok(weights.into_iter().map(|weight| weight / total).collect());
    }
    let other = State::from(dot == 0);
    let rest = model.background().find(|&state| state != dot).or((shares.len() == 2).then_some(other));
    let Some(rest) = rest else {
        let [dot, other] = [dot, other].map(|state| &model.states()[usize::from(state)]);
        let advice = format!("name the state round the dot, as in dot={dot}:{other}");
        return Err(
            SettingError::new(format!("the model's start has only {dot}: {advice}")).in_field("start")
        );
    };
    weights[usize::from(rest)] = 1.0;
    Ok(weights)
}

fn check_weights(weights: &[f64], states: &[String]) -> Result<(), SettingError> {
    if weights.len() != states.len() {
        return Err(SettingError::new(format!(
            "the start needs {} weights, one for each of {}, not {}",
            states.len(),
            states.join(", "),
            weights.len()
        )));
    }
    for (entry, (weight, state)) in weights.iter().zip(states).enumerate() {
        if !weight.is_finite() || *weight < 0.0 {
            let name = format!("the weight of {state}");
            return Err(SettingError::must_be(&name, "a number from 0 up", &weight.to_string())
                .in_entry("start", entry));
        }
    }
    let total: f64 = weights.iter().sum();
    if total == 0.0 || total.is_infinite() {
        return Err(SettingError::new(format!(
            "the weights of the start must add up to a finite number above 0, not {total}"
        )));
    }
    Ok(())
}

fn sector(x: u32, y: u32, size: Dimensions, sectors: usize) -> usize {
    let right = f64::from(x) + 0.5 - f64::from(size.width) / 2.0;
    let up = f64::from(size.height) / 2.0 - f64::from(y) - 0.5;
    let revolutions = libm::atan2(right, up) / TAU + 1.0;
    (revolutions * sectors as f64) as usize % sectors
}
