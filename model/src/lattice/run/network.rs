//! When a species is extinct, and when a world can no longer change.
//!
//! Extinction follows from which states a world holds. The reasoning is written once for any kind of truth
//! value: a `bool` for one world, and a bit in each lane for 256 of them. A world that holds all that a reaction
//! needs may still be frozen, since no two such cells are neighbours.

use std::ops::{BitAnd, BitOr};

use crate::lattice::model::{ByState, Reaction, Species, State, StateSet};
use crate::lattice::space::{Space, Stretch};
use crate::time::Turn;

pub(super) trait Truth:
    Copy + Default + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self>
{
}

impl<T: Copy + Default + PartialEq + BitAnd<Output = T> + BitOr<Output = T>> Truth for T {}

/// Which states react, and what they make.
#[derive(Clone)]
pub(super) struct Network {
    /// Each pair of states that has a reaction. A cell's own reaction has its state twice.
    reactants: Vec<[State; 2]>,
    /// For each state, a bit for each state that it reacts with as a neighbour.
    partners: ByState<u16>,
    /// The states that have a reaction of their own.
    restless: Vec<State>,
    /// Each reaction that makes a state that it does not need, with that state.
    sources: Vec<([State; 2], State)>,
}

impl Network {
    /// The network of the `reactions` that can happen, in a model of so many `states`.
    pub(super) fn new(reactions: impl Iterator<Item = Reaction>, states: usize, species: &[Species]) -> Self {
        let mut reactants = Vec::new();
        let mut restless = Vec::new();
        let mut sources = Vec::new();
        for reaction in reactions {
            let (from, to) = match reaction {
                Reaction::Pair { from, to } => (from, to),
                Reaction::Single { from, to } => {
                    restless.push(from);
                    ([from; 2], [to; 2])
                }
                Reaction::Swap => {
                    let states = 0..states as State;
                    reactants.extend(states.flat_map(|high| (0..high).map(move |low| [low, high])));
                    continue;
                }
            };
            let from = [from[0].min(from[1]), from[0].max(from[1])];
            reactants.push(from);
            sources.extend(to.into_iter().filter(|state| !from.contains(state)).map(|state| (from, state)));
        }
        reactants.sort_unstable();
        reactants.dedup();
        sources.sort_unstable();
        sources.dedup();
        // A background state matters only if it is needed to make another state.
        let matters = |state: State| {
            species.iter().any(|species| species.has(state))
                || sources.iter().any(|(from, _)| from.contains(&state))
        };
        let matters: ByState<bool> = std::array::from_fn(|state| matters(state as State));
        sources.retain(|&(_, made)| matters[usize::from(made)]);
        let mut partners = ByState::default();
        for &[first, second] in &reactants {
            partners[usize::from(first)] |= 1 << second;
            partners[usize::from(second)] |= 1 << first;
        }
        Self { reactants, partners, restless, sources }
    }

    /// The states that are `present`, and the species that some chain of reactions can make from them.
    #[inline(always)]
    pub(super) fn reachable<T: Truth>(&self, present: &ByState<T>) -> ByState<T> {
        let mut reached = *present;
        loop {
            let mut has_grown = false;
            for &([first, second], made) in &self.sources {
                let before = reached[usize::from(made)];
                let after = before | (reached[usize::from(first)] & reached[usize::from(second)]);
                reached[usize::from(made)] = after;
                has_grown |= after != before;
            }
            if !has_grown {
                return reached;
            }
        }
    }

    /// Whether `species` is among the states that are `held`, or can be made from them.
    pub(super) fn can_have(&self, species: Species, held: StateSet) -> bool {
        has_any(species, &self.reachable(&held.by_state()))
    }

    /// Whether any reaction has all that it needs among the states that are `present`.
    #[inline(always)]
    pub(super) fn can_react<T: Truth>(&self, present: &ByState<T>) -> T {
        let both = |&[first, second]: &[State; 2]| present[usize::from(first)] & present[usize::from(second)];
        self.reactants.iter().map(both).fold(T::default(), T::bitor)
    }

    /// Whether any of the states that are `present` changes with no neighbour's help.
    pub(super) fn is_restless<T: Truth>(&self, present: &ByState<T>) -> T {
        self.restless.iter().map(|&state| present[usize::from(state)]).fold(T::default(), T::bitor)
    }

    /// Whether any two neighbours in `space` have a reaction. The search ends at the first that do.
    pub(super) fn has_reacting_neighbours(&self, space: &Space, state_of: impl Fn(usize) -> State) -> bool {
        let partners = |cell: usize| self.partners[usize::from(state_of(cell))];
        if space.is_well_mixed() {
            let mut earlier_states = 0;
            return (0..space.cells()).any(|cell| {
                let has_partner = partners(cell) & earlier_states != 0;
                earlier_states |= 1 << state_of(cell);
                has_partner
            });
        }
        space.links().any(|Stretch { first, second, len }| {
            (first..first + len).zip(second..).any(|(cell, other)| partners(cell) >> state_of(other) & 1 == 1)
        })
    }
}

/// Whether any state of `species` is among those `found`.
#[inline(always)]
pub(super) fn has_any<T: Truth>(species: Species, found: &ByState<T>) -> T {
    species.states().map(|state| found[usize::from(state)]).fold(T::default(), T::bitor)
}

/// When in a turn a species was lost, from 0 to 1. `held` are the states at its end, and each other was `last_seen`
/// at some moment of it. `can_have` tells whether the species could be among or come from some states.
///
/// That is the moment at which the last state went that kept it within reach. If those that are held still do so,
/// it is the rates of the next turn that cannot bring it back.
pub(super) fn moment_of_loss(
    mut held: StateSet,
    last_seen: &ByState<f64>,
    mut can_have: impl FnMut(StateSet) -> bool,
) -> f64 {
    let moment_of = |state: State| last_seen[usize::from(state)];
    let mut gone: Vec<State> =
        StateSet::ALL.iter().filter(|&it| !held.contains(it) && moment_of(it) > 0.0).collect();
    gone.sort_by(|&a, &b| moment_of(a).total_cmp(&moment_of(b)));
    let mut moment = 1.0;
    while !can_have(held) {
        let Some(latest) = gone.pop() else { return 0.0 };
        held = held | StateSet::only(latest);
        moment = moment_of(latest);
    }
    moment
}

/// When a world's cells are next searched for neighbours that can react. A search may read every cell, so the gaps
/// grow with the turn: a long run has few searches, and a frozen one runs a quarter longer than it had to.
#[derive(Clone, Copy)]
pub(super) struct NextSearch(Turn);

impl NextSearch {
    pub(super) const AT_ONCE: Self = Self(Turn(0));

    pub(super) fn is_due(self, turn: Turn) -> bool {
        turn >= self.0
    }

    pub(super) fn after(turn: Turn) -> Self {
        Self(Turn(turn.0.saturating_add(1 + turn.0 / 4)))
    }
}
