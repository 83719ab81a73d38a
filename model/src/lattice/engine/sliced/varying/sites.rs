//! What a step needs to know of its place: its circuit, where that finds its cells, and the borders of its terms.
//!
//! Each is worked out when a step first needs it, and then serves all steps like it. [`Squares`](super::squares::Squares) and
//! [`Trees`](super::trees::Trees) tell which those are.

use std::sync::Arc;

use super::circuit::{Circuit, EvaluationPoint, Shape, planes_of};
use super::numbers;
use crate::lattice::engine::channels::Channels;

/// How many steps ahead the kernel fetches cells.
pub(super) const FETCH_AHEAD: usize = 4;
/// The most borders that are remembered, and the most tables of them.
pub(super) const MOST_BORDERS: usize = 1 << 22;
/// Stands for a site or a table that has not been worked out, and for those of a void step.
pub(super) const NONE: u32 = u32::MAX;

/// An input of a score, as the kernel takes it.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// What leads from the step's cell to its own.
    pub(super) offset: u32,
    /// For each plane, all ones if the state that it looks for has a 0 there.
    pub(super) zeros: [u64; 4],
    /// All ones if it counts the lanes that lack that state.
    pub(super) negation: u64,
}

/// The probes of each score, in a circuit of each [shape](Shape).
#[derive(Clone)]
pub(super) enum Probes {
    OneCount([Probe; 4]),
    TwoCounts([[Probe; 3]; 2]),
    Other(Vec<Vec<Probe>>),
}

/// A circuit, for the links that find its cells at the same offsets.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) circuit: Arc<Circuit>,
    /// What leads to the picked neighbour. It is 0 at a wall, and where no reaction needs one.
    pub(super) partner: u32,
    pub(super) probes: Probes,
}

#[derive(Clone, Default)]
pub(super) struct Sites {
    /// For each step of the latest list, its place in `all`, and where its table begins in `borders`.
    pub(super) of_steps: [Vec<u32>; 2],
    pub(super) all: Vec<Site>,
    /// A table has, for each part of its circuit, where that part's numbers begin, and where they end for each term.
    pub(super) borders: Vec<u64>,
    /// The most masks that any circuit so far names.
    pub(super) most_masks: usize,
    /// On a square, what leads from a cell to the others that are worth fetching before its step.
    pub(super) nearby: Vec<[u32; 4]>,
    /// On any other space, the cells of the tree of each step, and where each tree begins among those.
    pub(super) near: Vec<u32>,
    pub(super) roots: Vec<u32>,
    /// The borders are those after so many whole turns, for steps at this rate.
    pub(super) turn: u64,
    step_rate: f64,
    /// For each channel, the rate that the earlier channels of its cells have room for.
    starts: Vec<f64>,
    /// The nodes that evaluating rates has visited for the present list.
    pub(super) nodes: f64,
}

impl Sites {
    /// Takes up the rates after so many whole turns, for steps at `step_rate`. If those are new, it drops all tables.
    pub(super) fn set_rates(&mut self, channels: &Channels, turn: u64, step_rate: f64) {
        if (turn, step_rate) != (self.turn, self.step_rate) {
            (self.turn, self.step_rate) = (turn, step_rate);
            self.starts =
                channels.stacked(|channel| channels.ceiling(channel, [turn; 2])).map(|it| it[0]).collect();
            self.borders.clear();
        }
    }

    /// Adds a site of `circuit` among so many `states`, and gives its place. `offset` tells what leads to each of its cells.
    pub(super) fn add(
        &mut self,
        circuit: Arc<Circuit>,
        states: usize,
        partner: u32,
        offset: impl Fn(u32) -> u32,
    ) -> u32 {
        let probes = circuit.scores.iter().map(|score| {
            Vec::from_iter(score.iter().map(|input| {
                // With two states, the kernel looks for the other one instead of negating.
                let is_flipped = input.is_negated && states == 2;
                Probe {
                    offset: offset(input.cell),
                    zeros: planes_of(!input.state ^ u8::from(is_flipped)),
                    negation: u64::from(input.is_negated && !is_flipped).wrapping_neg(),
                }
            }))
        });
        let probes: Vec<Vec<Probe>> = probes.collect();
        let probes = match circuit.shape {
            Shape::OneCount => Probes::OneCount(std::array::from_fn(|at| probes[0][at])),
            Shape::TwoCounts => {
                Probes::TwoCounts([0, 1].map(|score| std::array::from_fn(|at| probes[score][at])))
            }
            Shape::Other => Probes::Other(probes),
        };
        self.most_masks = self.most_masks.max(circuit.masks());
        self.all.push(Site { probes, partner, circuit });
        self.all.len() as u32 - 1
    }

    /// Adds the table of a `site` at one `point`, for a step at a cell or `on_a_link`. It gives where that begins.
    pub(super) fn add_table(
        &mut self,
        channels: &Channels,
        site: u32,
        point: EvaluationPoint,
        on_a_link: bool,
    ) -> u32 {
        let (first, circuit) = (self.borders.len() as u32, &self.all[site as usize].circuit);
        for part in &circuit.parts {
            let (start, channel) = (self.starts[part.channel], &channels.all[part.channel]);
            let demand = if channel.is_on_links == on_a_link { channel.demand } else { 0.0 };
            let ends = circuit.rates(channels, part, point).map(|rate| start + rate * demand);
            self.borders
                .extend([start].into_iter().chain(ends).map(|rate| numbers::border(rate / self.step_rate)));
        }
        self.nodes += circuit.nodes(channels);
        first
    }
}
