//! What one cell can do now, for a view to show.

use std::cell::Cell;

use crate::lattice::model::expression::Surroundings;
use crate::lattice::model::{MOST_STATES, Reaction, State};
use crate::lattice::settings::Settings;
use crate::time::Turn;

impl Settings {
    /// Each reaction that the cell at `place` can begin after `turn`, with its rate over all its neighbours. `counts` are
    /// those of the world, and `state_at` gives the state at a column, a row and a layer. If that lacks a cell that the rates
    /// read, or if one of them is wrong, there is no answer.
    pub fn rates_at(
        &self,
        place: [u32; 3],
        turn: Turn,
        counts: &[u64],
        state_at: impl Fn([u32; 3]) -> Option<u8>,
    ) -> Option<Vec<(Reaction, f64)>> {
        let process = self.process();
        let channels = process.channels();
        let lacks_a_cell = Cell::new(false);
        let state_of: &dyn Fn(u32) -> State = &|cell| {
            let state = state_at(channels.neighbours.place(cell));
            lacks_a_cell.set(lacks_a_cell.get() || state.is_none());
            state.unwrap_or(0)
        };
        let counts: [u64; MOST_STATES] = std::array::from_fn(|state| counts.get(state).copied().unwrap_or(0));
        let world = Surroundings::new(state_of, &channels.neighbours, &counts, turn.0);
        let mut rates: Vec<(Reaction, f64)> = Vec::new();
        let cell = self.space().cell_at(self.size().index(place))? as u32;
        let listed = channels.for_each_rate(&world, cell, |opening, rate| {
            let reaction = opening.channel.reaction();
            match rates.iter_mut().find(|(known, _)| *known == reaction) {
                Some((_, sum)) => *sum += rate,
                None => rates.extend((rate > 0.0).then_some((reaction, rate))),
            }
        });
        (listed.is_ok() && !lacks_a_cell.get()).then_some(rates)
    }
}
