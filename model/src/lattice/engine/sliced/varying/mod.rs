//! The batched engine's kernel for rates that see their surroundings.
//!
//! A step is a cell, a direction and a uniform [number for each lane](numbers). Each rate is a function of a few
//! [scores](score), which are weighted counts of the cells nearby. The [`kernel`] adds those up in all lanes at once, with
//! bitwise adders, and finds the lanes that have each of their values. A [`circuit`] lists the combinations of values that
//! can occur. Each is a *term* with a probability of its own, which may depend on the [place](sites), the step and the turn,
//! since those are the same in all lanes.

mod circuit;
mod classes;
mod costs;
mod kernel;
mod numbers;
mod score;
mod sites;
mod squares;
mod trees;
mod width;

use std::sync::Arc;

use circuit::{Link, Outline};
use classes::Classes;
pub(super) use costs::Costs;
use costs::NODE_CYCLES;
use fearless_simd::Level;
use sites::Sites;
use squares::Squares;
use trees::Trees;
use width::Mask;

use super::planes::Planes;
use super::slack::Demand;
use super::step_list::StepList;
use crate::lattice::engine::channels::{Channel, Channels, LAST_TURN, may_be_wrong};
use crate::lattice::engine::process::Process;
use crate::lattice::model::expression::{Bounds, Reads};
use crate::time::Turn;

/// The most combinations of scores that the rates of one step may have together.
const MOST_TERMS: usize = 20_000;
/// The most nodes that evaluating each rate once may visit.
const MOST_NODES: f64 = 50_000.0;
/// The most nodes in all terms of the rates that read a place, which may have to be evaluated at each step.
const MOST_NODES_OF_PLACES: f64 = 20_000.0;

/// What `process` has that this kernel cannot take, if anything.
pub(super) fn obstacle(process: &Process) -> Option<&'static str> {
    let channels = process.channels();
    let known = channels.known([0, LAST_TURN]);
    let nodes: f64 = channels.all.iter().map(|channel| channels.nodes(channel)).sum();
    let is_too_large = |channels: &Channels, link: Link| {
        let outline = Outline::new(channels, link);
        outline.terms > MOST_TERMS || outline.nodes_of_places > MOST_NODES_OF_PLACES
    };
    let has_too_many_terms = || match process.space.is_square() {
        true => Classes::of_circuits(channels)
            .links_of_a_corner(channels)
            .any(|link| is_too_large(channels, link)),
        false => trees::largest(channels).is_none_or(|(tree, link)| is_too_large(&tree, link)),
    };
    Some(if channels.is_synchronous {
        "no synchronous model"
    } else if process.rates.names > 0 {
        "no named reaction"
    } else if process.space.is_well_mixed() {
        "only constant rates in a well-mixed world"
    } else if process.space.is_uneven() && channels.reads.contains(Reads::NEIGHBOURS) {
        "no rate that counts neighbours on a network whose degrees differ"
    } else if channels.reads.contains(Reads::SHARES) {
        "no rate that reads a share"
    } else if channels.all.iter().any(|channel| may_be_wrong(channels.bounds(channel, &known))) {
        "no rate that may be negative or have no ceiling"
    } else if nodes > MOST_NODES || has_too_many_terms() {
        "no rates that tell so many surroundings apart"
    } else {
        return None;
    })
}

/// The steps that `channels` need in these `turns`.
///
/// Few lanes are at a rate's ceiling at once, so the slack goes by the middle of its range. For a reaction of two cells it
/// goes by three quarters, since lanes that copy along the same links soon become alike.
pub(super) fn demand(channels: &Channels, turns: [u64; 2]) -> Demand {
    let known = channels.known(turns);
    let usual = |channel: &Channel| {
        let Bounds { low, high, .. } = channels.bounds(channel, &known);
        let middle = low.max(0.0).midpoint(high.max(0.0));
        if channel.partner.is_some() { middle.midpoint(high.max(0.0)) } else { middle }
    };
    Demand { peak: channels.most_needed(usual), span: channels.step_rate(turns) }
}

/// What finds the sites of the steps.
#[derive(Clone)]
enum Finder {
    Squares(Squares),
    Trees(Trees),
}

#[derive(Clone)]
pub(super) struct Varying {
    channels: Arc<Channels>,
    pub(super) costs: Costs,
    sites: Sites,
    /// There is none until a turn begins, so an estimate of the costs takes no memory.
    finder: Option<Finder>,
    /// The steps that the rates need, and the turns after which that holds.
    demand: Demand,
    turns: std::ops::Range<u64>,
    masks: Vec<Mask>,
}

impl Varying {
    pub(super) fn new(process: &Process) -> Self {
        let channels = process.channels();
        Self {
            channels: channels.clone(),
            costs: Costs::new(channels),
            sites: Sites::default(),
            finder: None,
            demand: Demand::default(),
            turns: 0..0,
            masks: Vec::new(),
        }
    }

    /// The demand of the turn that follows `turn`.
    pub(super) fn demand_after(&mut self, turn: Turn) -> Demand {
        if !self.turns.contains(&turn.0) {
            self.turns = turn.0..self.channels.next_change(turn.0);
            self.demand = demand(&self.channels, [turn.0; 2]);
        }
        self.demand
    }

    /// Readies it for the turn of the latest [demand](Varying::demand_after), with steps at this `rate`.
    pub(super) fn begin_turn(&mut self, rate: f64) {
        self.sites.set_rates(&self.channels, self.turns.start, rate);
        self.finder.get_or_insert_with(|| match self.channels.neighbours.space.is_square() {
            true => Finder::Squares(Squares::new(self.channels.clone(), &mut self.sites)),
            false => Finder::Trees(Trees::new(self.channels.clone())),
        });
    }

    /// Makes the second cell of each step the neighbour that its first picks. The kernel does not need that.
    pub(super) fn note_neighbours(&self, list: &mut StepList) {
        if let Some(Finder::Squares(squares)) = &self.finder {
            for step in 0..list.len {
                list.second[step] = squares.partner(squares.link(list, step));
            }
        }
    }

    /// Runs `list` on `block`. Returns the processor cycles that evaluating rates took.
    pub(super) fn run(&mut self, list: &StepList, block: &mut Planes, vectors: Level) -> f64 {
        match &mut self.finder {
            Some(Finder::Squares(squares)) => squares.prepare(&mut self.sites, list, vectors),
            Some(Finder::Trees(trees)) => trees.prepare(&mut self.sites, list),
            None => return 0.0,
        }
        // The kernel stores masks four at a time.
        self.masks.resize(self.sites.most_masks + 3, Mask::ALL);
        kernel::run(vectors, block, &self.sites, list, &mut self.masks);
        NODE_CYCLES * std::mem::take(&mut self.sites.nodes)
    }
}
