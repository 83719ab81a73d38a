//! What the engines that change cells an event at a time keep up to date: counts, times and named events.

use borsh::{BorshDeserialize, BorshSerialize};

use super::event::Event;
use super::fault::Fault;
use crate::lattice::model::expression::Surroundings;
use crate::lattice::model::{ByState, MOST_STATES, State};
use crate::lattice::space::Neighbours;

/// A state that all cells are known to have, apart from some between two of them. A run that starts from one cell
/// can thus be started and cleared away without a pass over the world.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct Backdrop {
    pub(super) state: Option<State>,
    /// The first and the last cell that may differ. If none may, the first is above the last.
    pub(super) changed: [u32; 2],
}

impl Backdrop {
    pub(super) fn of(state: Option<State>) -> Self {
        Self { state, changed: [u32::MAX, 0] }
    }
}

/// What is kept up to date as the cells change.
#[derive(Clone)]
pub(in crate::lattice) struct Ledger {
    pub(super) counts: ByState<u64>,
    /// The events of each name since turn 0.
    pub(in crate::lattice) named_events: Vec<u64>,
    /// For each state, when in the latest turn a cell last left it, from 0 to 1.
    pub(super) last_left: ByState<f64>,
    pub(super) backdrop: Backdrop,
    pub(in crate::lattice) fault: Option<Fault>,
}

impl Ledger {
    /// The ledger of no cells, for a model with so many `names` of reactions. It can gather the changes in a part of a world.
    pub(super) fn blank(names: usize) -> Self {
        Self {
            counts: [0; MOST_STATES],
            named_events: vec![0; names],
            last_left: [0.0; MOST_STATES],
            backdrop: Backdrop::of(None),
            fault: None,
        }
    }

    /// Adds such `changes`. `in_the_turn` tells when each of their moments was.
    pub(super) fn add(&mut self, changes: &Self, in_the_turn: impl Fn(f64) -> f64) {
        let own = self.counts.iter_mut().chain(&mut self.named_events);
        for (count, &change) in own.zip(changes.counts.iter().chain(&changes.named_events)) {
            *count = count.wrapping_add(change);
        }
        for (last, moment) in
            self.last_left.iter_mut().zip(changes.last_left).filter(|&(_, moment)| moment > 0.0)
        {
            *last = last.max(in_the_turn(moment));
        }
    }

    /// As [`Ledger::apply`], for an event that may be earlier than some that it has had.
    #[inline(always)]
    pub(super) fn apply_out_of_order(&mut self, cells: &mut [State], event: &Event, moment: f64) {
        event.for_each_change(|cell, states| {
            self.change(
                cells,
                cell,
                states,
                moment.max(self.last_left[usize::from(states[0]) % MOST_STATES]),
            );
        });
        self.count_name(event);
    }

    /// `moment` is how much of its turn has passed.
    #[inline(always)]
    pub(super) fn apply(&mut self, cells: &mut [State], event: &Event, moment: f64) {
        event.for_each_change(
            #[inline(always)]
            |cell, states| self.change(cells, cell, states, moment),
        );
        self.count_name(event);
    }

    #[inline(always)]
    fn count_name(&mut self, event: &Event) {
        if let Some(count) = self.named_events.get_mut(event.outcome.name()) {
            *count += 1;
        }
    }

    /// The old state is not read from the cell: a processor may hold back all later loads until it knows where a store goes.
    #[inline(always)]
    pub(super) fn change(&mut self, cells: &mut [State], cell: u32, states: [State; 2], moment: f64) {
        cells[cell as usize] = states[1];
        let [from, to] = states.map(|state| usize::from(state) % MOST_STATES);
        self.counts[from] = self.counts[from].wrapping_sub(1);
        self.counts[to] = self.counts[to].wrapping_add(1);
        self.last_left[from] = moment;
        let [first, last] = self.backdrop.changed;
        if cell < first || cell > last {
            std::hint::cold_path();
            self.backdrop.changed = [first.min(cell), last.max(cell)];
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.last_left = [0.0; MOST_STATES];
    }

    /// What a rate sees of the `cells` that it is kept for, after so many whole turns.
    #[inline(always)]
    pub(super) fn world<'a>(
        &'a self,
        cells: &'a [State],
        neighbours: &'a Neighbours,
        turn: u64,
    ) -> Surroundings<'a> {
        Surroundings::new(cells, neighbours, &self.counts, turn)
    }
}
