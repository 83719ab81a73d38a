//! What can still happen in a world, judged by what its rates can still be.

use std::ops::Range;
use std::sync::Arc;

use super::network::Network;
use crate::lattice::engine::sliced::Lanes;
use crate::lattice::engine::{Channels, Process, ceiling};
use crate::lattice::model::expression::{Known, Surroundings};
use crate::lattice::model::{ByState, MOST_STATES, Species, State, StateSet};
use crate::time::Turn;

/// So many networks are remembered.
const MOST_NETWORKS: usize = 256;

#[derive(Clone)]
pub(super) struct PossibleReactions {
    species: Vec<Species>,
    /// There are none if the rates are constant, since one network then serves every world.
    channels: Option<Arc<Channels>>,
    /// Each is that of a world that holds some states, after one of these `turns`.
    networks: Vec<(StateSet, Network)>,
    turns: Range<u64>,
}

impl PossibleReactions {
    pub(super) fn new(process: &Process, species: &[Species]) -> Self {
        let rates = &process.rates;
        let reactions = rates.reactions.iter().chain(&rates.per_link).map(|&(reaction, _)| reaction);
        Self {
            species: species.into(),
            channels: (!rates.are_plain()).then(|| process.channels().clone()),
            networks: vec![(StateSet::ALL, Network::new(reactions, rates.states, species))],
            turns: 0..0,
        }
    }

    /// The one network of all worlds, if the rates are constant.
    pub(super) fn constant_network(&self) -> Option<&Network> {
        self.channels.is_none().then(|| &self.networks[0].1)
    }

    /// The reactions that can ever happen in a world that has the `held` states after `turn`.
    pub(super) fn network(&mut self, held: StateSet, turn: Turn) -> &Network {
        let Some(channels) = &self.channels else { return &self.networks[0].1 };
        if !self.turns.contains(&turn.0) || self.networks.len() > MOST_NETWORKS {
            self.networks.clear();
            self.turns = turn.0..channels.next_change(turn.0);
        }
        let place = self.networks.iter().position(|&(states, _)| states == held).unwrap_or_else(|| {
            self.networks.push((held, network_of(channels, &self.species, held, turn)));
            self.networks.len() - 1
        });
        &self.networks[place].1
    }

    /// The states that some `lanes` of a batch hold or can make after `turn`. `found` has the lanes that hold each.
    pub(super) fn reachable(
        &mut self,
        found: &ByState<Lanes>,
        mut lanes: Lanes,
        turn: Turn,
    ) -> ByState<Lanes> {
        if let Some(network) = self.constant_network() {
            return network.reachable(found);
        }
        let mut reachable = *found;
        while let Some(lane) = lanes.iter().next() {
            let held = held_in(found, lane);
            let agree = |state: State| {
                let holding = found[usize::from(state)];
                if held.contains(state) { holding } else { !holding }
            };
            let alike = StateSet::ALL.iter().fold(lanes, |alike, state| alike & agree(state));
            for (all, own) in reachable.iter_mut().zip(self.network(held, turn).reachable(found)) {
                *all = *all | (own & alike);
            }
            lanes = lanes & !alike;
        }
        reachable
    }

    /// Whether its rates see their surroundings, so that a cell with a reaction of its own may still be at rest.
    pub(super) fn is_varying(&self) -> bool {
        self.channels.is_some()
    }

    /// Whether such rates can change a cell after `turn`, in a world with these `counts`. The search ends at the first
    /// cell that has a rate.
    pub(super) fn has_rate(&self, state_of: &dyn Fn(u32) -> State, counts: &[u64], turn: Turn) -> bool {
        let Some(channels) = &self.channels else { return false };
        let mut all_counts = [0; MOST_STATES];
        all_counts[..counts.len()].copy_from_slice(counts);
        let world = Surroundings::new(state_of, &channels.neighbours, &all_counts, turn.0);
        let has_rate = |cell: u32| channels.total_rate(&world, cell).map_or(true, |rate| rate > 0.0);
        channels.next_change(turn.0) < u64::MAX || (0..channels.neighbours.space.cells() as u32).any(has_rate)
    }
}

/// The states that one `lane` holds. `found` has the lanes that hold each.
pub(super) fn held_in(found: &ByState<Lanes>, lane: usize) -> StateSet {
    StateSet::ALL.iter().filter(|&state| found[usize::from(state)].contains(lane)).collect()
}

/// A rate such as `share(tree)` is 0 while there is no tree, so its reaction counts only once the others can make
/// one. Where the bounds of a rate do not tell, its reaction counts.
fn network_of(channels: &Channels, species: &[Species], held: StateSet, turn: Turn) -> Network {
    let mut states = held;
    loop {
        let known = Known { states, far_states: states, ..channels.known([turn.0, u64::MAX]) };
        let open = channels.all.iter().filter(|channel| {
            let has_cells =
                states.contains(channel.from) && channel.partner.is_none_or(|it| states.contains(it));
            has_cells && ceiling(channels.bounds(channel, &known)) > 0.0
        });
        let open: Vec<_> = open.collect();
        let reached = states | open.iter().flat_map(|channel| channel.to).collect();
        if reached == states {
            return Network::new(open.iter().map(|channel| channel.reaction()), channels.states, species);
        }
        states = reached;
    }
}
