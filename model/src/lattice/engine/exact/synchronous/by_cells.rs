//! A synchronous turn on any space, a cell at a time. What a cell's [key](super::super::keys) decides is worked out once.

use super::method::{Method, Slice};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::exact::keys::Layout;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::model::State;
use crate::lattice::model::expression::Surroundings;
use crate::memory::OutOfMemory;
use crate::memory::growth::{copy_of, zeroed};
use crate::random::Generator;
use crate::threads::Threads;

/// So many consecutive cells are a part, with its own random numbers.
const PART: usize = 256;

pub(super) struct ByCells {
    layout: Layout,
    /// For each key, the sums of its cell's probabilities once a cell has had it. There are none unless keys decide those.
    sums: Vec<Option<Vec<f64>>>,
    cells: usize,
    cell_cycles: f64,
    new_states: Vec<State>,
}

impl ByCells {
    pub(super) fn new(channels: &Channels) -> Self {
        let layout = Layout::new(channels);
        let cell_cycles = 30.0 + 4.0 * channels.neighbours.usual_degree() + layout.live_cycles;
        Self {
            layout,
            sums: Vec::new(),
            cells: channels.neighbours.space.cells(),
            cell_cycles,
            new_states: Vec::new(),
        }
    }
}

impl Method for ByCells {
    fn parts(&self) -> usize {
        self.cells.div_ceil(PART)
    }

    fn take_up_rates(&mut self, _: &Channels, _: &Surroundings) {
        self.sums = vec![None; if self.layout.is_all_tabled() { self.layout.entries } else { 0 }];
    }

    fn cell_cycles(&self) -> f64 {
        self.cell_cycles
    }

    fn decide(&mut self, slice: Slice, tally: &mut Ledger) -> Result<(usize, f64), Fault> {
        let Slice { channels, world, seed, done, budget, .. } = slice;
        if self.new_states.is_empty() {
            self.new_states = zeroed(self.cells)?;
        }
        let part_cycles = PART as f64 * self.cell_cycles;
        let count = ((budget / part_cycles + 1.0) as usize).min(self.parts() - done);
        let mut own_sums = Vec::new();
        for (part, new_states) in self.new_states.chunks_mut(PART).enumerate().skip(done).take(count) {
            let mut generator = Generator::new(seed.branch(part as u64));
            for (cell, new_state) in ((part * PART) as u32..).zip(new_states) {
                let key =
                    (!self.sums.is_empty()).then(|| self.layout.key_of(world.cells, world.neighbours, cell));
                let sums = match key.map(|key| &mut self.sums[usize::from(key)]) {
                    Some(Some(sums)) => sums,
                    unknown => {
                        channels.sum_probabilities(&world, cell, &mut own_sums)?;
                        unknown.into_iter().for_each(|known| *known = Some(own_sums.clone()));
                        &own_sums
                    }
                };
                let (state, number) = (world.cells[cell as usize], generator.fraction());
                let taken = channels.of(state).get(sums.iter().filter(|&&sum| sum <= number).count());
                *new_state = taken.map_or(state, |channel| channel.to[0]);
                tally.counts[usize::from(*new_state)] += 1;
                if let Some(events) =
                    taken.and_then(|channel| tally.named_events.get_mut(channel.outcome.name()))
                {
                    *events += 1;
                }
            }
        }
        Ok((count, count as f64 * part_cycles))
    }

    fn replace(&self, cells: &mut [State], _: Threads) {
        cells.copy_from_slice(&self.new_states);
    }

    fn try_clone(&self) -> Result<Box<dyn Method>, OutOfMemory> {
        let (layout, sums) = (self.layout.clone(), self.sums.clone());
        Ok(Box::new(Self { layout, sums, new_states: copy_of(&self.new_states)?, ..*self }))
    }
}
