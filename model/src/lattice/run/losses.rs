//! The species that one world has lost, and when.

use arrayvec::ArrayVec;

use super::extinction::Extinction;
use super::network::moment_of_loss;
use super::possible_reactions::PossibleReactions;
use crate::lattice::engine::{Stepper, Storage};
use crate::lattice::model::{ByState, MOST_STATES, Model, Species, State, StateSet};
use crate::time::Turn;

#[derive(Clone, Default)]
pub(super) struct Losses {
    /// Earliest first.
    pub(super) extinctions: Vec<Extinction>,
    /// For the first state of each of those species, how long before the end of its turn it was lost.
    pub(super) leads: ByState<f64>,
}

/// The states that `cells` of `model` hold.
pub(super) fn states_held(cells: &dyn Storage, model: &Model) -> StateSet {
    (0..model.states().len() as State).filter(|&state| cells.holds_all(&[state])).collect()
}

impl Losses {
    /// Adds each species that the latest turn of `stepper` has left with no cell and no way back.
    pub(super) fn note_turn(
        &mut self,
        model: &Model,
        possible_reactions: &mut PossibleReactions,
        stepper: &dyn Stepper,
        turn: Turn,
    ) {
        let known = self.extinctions.len();
        let Some(held) = self.note(model, possible_reactions, stepper.cells(), turn) else { return };
        // The middle of the turn must do on an engine that cannot tell.
        let last_seen = std::array::from_fn(|state| stepper.last_seen(state as State).unwrap_or(0.5));
        for &Extinction { species, .. } in &self.extinctions[known..] {
            let can_have =
                |states| possible_reactions.network(states, Turn(turn.0 - 1)).can_have(species, states);
            self.leads[usize::from(species.state())] = 1.0 - moment_of_loss(held, &last_seen, can_have);
        }
    }

    /// Brings them up to date with `cells` or rates that have been changed from outside.
    pub(super) fn note_change(
        &mut self,
        model: &Model,
        possible_reactions: &mut PossibleReactions,
        cells: &dyn Storage,
        turn: Turn,
    ) {
        if !self.extinctions.is_empty() {
            let held = states_held(cells, model);
            self.extinctions.retain(|extinction| {
                !possible_reactions.network(held, turn).can_have(extinction.species, held)
            });
        }
        self.note(model, possible_reactions, cells, turn);
    }

    /// Adds each species that is now extinct. If there is one, it gives the states that are held.
    fn note(
        &mut self,
        model: &Model,
        possible_reactions: &mut PossibleReactions,
        cells: &dyn Storage,
        turn: Turn,
    ) -> Option<StateSet> {
        let known = self.extinctions.len();
        let is_living =
            |species: &Species| self.extinctions.iter().all(|extinction| extinction.species != *species);
        let living: ArrayVec<Species, MOST_STATES> =
            model.species().iter().copied().filter(is_living).collect();
        let first_states: ArrayVec<State, MOST_STATES> = living.iter().map(|it| it.state()).collect();
        if cells.holds_all(&first_states) {
            return None;
        }
        let held = states_held(cells, model);
        for species in living {
            if !species.states().any(|it| held.contains(it))
                && !possible_reactions.network(held, turn).can_have(species, held)
            {
                self.extinctions.push(Extinction { species, turn });
                self.leads[usize::from(species.state())] = 0.0;
            }
        }
        (self.extinctions.len() > known).then_some(held)
    }

    /// The moment of each extinction, in their order.
    pub(super) fn times(&self) -> Vec<f64> {
        let time = |gone: &Extinction| gone.turn.0 as f64 - self.leads[usize::from(gone.species.state())];
        self.extinctions.iter().map(time).collect()
    }
}
