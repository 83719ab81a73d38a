//! What a step of the exact engine makes of each pair of states.
//!
//! Each pair of states has an alias table (Walker's method) of all that a step can make of it. The top
//! bits of a step's chance pick a slot, and one comparison picks one of that slot's two outcomes. So a
//! step has no branch to miss, and takes the same time for any model.
//!
//! ```text
//! entry = ((section × slots + slot) × 16 + first state) × 16 + second state
//! ```
//!
//! The sections are for a usual step, for one through a wall, for a void one, and for one along a link.

use std::collections::BTreeMap;

use crate::lattice::engine::process::{Need, Process};
use crate::lattice::engine::turn::Rounding;
use crate::lattice::model::{MOST_STATES, Reaction, State};

pub(super) const PAIRS: usize = MOST_STATES * MOST_STATES;

/// For one pair of states: each pair that it can become, and the rate of steps that this needs.
type Outcomes = BTreeMap<[State; 2], f64>;

#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Entry {
    /// A chance below this takes the first outcome.
    pub(super) border: u32,
    pub(super) outcomes: [[State; 2]; 2],
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) entries: Vec<Entry>,
    /// Each entry whose two outcomes differ, and its border as a probability.
    borders: Vec<(usize, f64)>,
    pub(super) slot_bits: u32,
    /// The rate of steps for each cell: the highest that any pair of states needs.
    pub(super) step_rate: f64,
}

impl Table {
    pub(super) fn new(process: &Process) -> Self {
        let mut sections = vec![outcomes(process, |need| !need.is_on_links)];
        if process.space.has_walls() || !process.space.has_two_sided_steps() {
            sections.push(outcomes(process, |need| matches!(need.reaction, Reaction::Single { .. })));
        }
        if !process.rates.per_link.is_empty() {
            sections.extend([Vec::new(), outcomes(process, |need| need.is_on_links)]);
        }
        let pairs = || sections.iter().flatten();
        let step_rate = pairs().map(|pair| pair.values().sum()).fold(0.0, f64::max);
        // One more outcome is that nothing happens.
        let slots = (pairs().map(Outcomes::len).max().unwrap_or(0) + 1).next_power_of_two();
        let unchanged = |entry: usize| Entry { border: 0, outcomes: [pair_at(entry % PAIRS); 2] };
        let entries = (0..sections.len().max(3) * slots * PAIRS).map(unchanged).collect();
        let mut table = Self { entries, borders: Vec::new(), slot_bits: slots.ilog2(), step_rate };
        for (section, pairs) in sections.iter().enumerate() {
            for (pair, outcomes) in pairs.iter().enumerate().filter(|(_, outcomes)| !outcomes.is_empty()) {
                table.fill(section * slots * PAIRS + pair, outcomes);
            }
        }
        table
    }

    /// Sets its borders for one turn.
    pub(super) fn round(&mut self, rounding: Rounding) {
        for &(entry, probability) in &self.borders {
            self.entries[entry].border = rounding.chances(probability);
        }
    }

    /// Fills the slots of the pair whose first entry is at `start`. Each slot takes the outcome with
    /// the least left to place, and is topped up from the one with the most.
    fn fill(&mut self, start: usize, outcomes: &Outcomes) {
        let slots = 1 << self.slot_bits;
        let mut left: Vec<([State; 2], f64)> =
            outcomes.iter().map(|(&outcome, rate)| (outcome, rate / self.step_rate * slots as f64)).collect();
        let unchanged = pair_at(start % PAIRS);
        let rest = slots as f64 - left.iter().map(|(_, share)| share).sum::<f64>();
        left.push((unchanged, rest.max(0.0)));
        left.resize(slots, (unchanged, 0.0));
        for slot in 0..slots {
            left.sort_by(|a, b| b.1.total_cmp(&a.1));
            let Some((least, share)) = left.pop() else { break };
            let share = share.clamp(0.0, 1.0);
            let most = left.first_mut().map_or(least, |(most, its_share)| {
                *its_share -= 1.0 - share;
                *most
            });
            let entry = start + slot * PAIRS;
            self.entries[entry].outcomes = [least, most];
            if share > 0.0 && least != most {
                self.borders.push((entry, (slot as f64 + share) / slots as f64));
            }
        }
    }
}

fn pair_at(index: usize) -> [State; 2] {
    [(index / MOST_STATES) as State, (index % MOST_STATES) as State]
}

/// What the reactions that are `allowed` make of each pair of states, begun by each cell of a step that may.
fn outcomes(process: &Process, allowed: impl Fn(&Need) -> bool) -> Vec<Outcomes> {
    let mut all = vec![Outcomes::new(); PAIRS];
    let states = process.rates.states;
    for need in process.needs().filter(allowed) {
        let mut add = |[a, b]: [State; 2], [c, d]: [State; 2]| {
            for (from, to) in
                [([a, b], [c, d]), ([b, a], [d, c])].into_iter().take(1 + usize::from(need.is_two_sided))
            {
                *all[usize::from(from[0]) * MOST_STATES + usize::from(from[1])].entry(to).or_default() +=
                    need.rate;
            }
        };
        for reaction in need.reaction.spelled_out(states) {
            match reaction {
                Reaction::Pair { from, to } => add(from, to),
                Reaction::Single { from, to } => {
                    (0..states as State).for_each(|other| add([from, other], [to, other]))
                }
                Reaction::Swap => {}
            }
        }
    }
    all
}
