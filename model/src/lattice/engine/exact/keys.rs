//! A *key* for each cell: its state and the counts round it that rates read, packed into one small number.
//!
//! ```text
//! key = state + (states, rounded up to a power of two) × (count₁ + size₁ × (count₂ + …))
//! ```
//!
//! A count is `n(S)` or `sum(n(S))`. Both are sums over nearby cells, so a change of one cell adds a fixed number to
//! each key near it. A rate that reads nothing else is *tabled*: it is worked out once for each key, or each pair of
//! keys. Any other is *live*, and is evaluated at each step that could take it.

use fearless_simd::{Level, dispatch};

use crate::lattice::engine::channels::Channels;
use crate::lattice::model::expression::{Expression, Node, Reading, View};
use crate::lattice::model::{ByState, MOST_STATES, State, StateSet};
use crate::lattice::space::{BEYOND, Neighbours, Space, Stretch};

const MOST_KEYS: usize = 1 << u16::BITS;
const MOST_ENTRIES: usize = 1 << 21;
/// What one node of a live rate takes, in processor cycles.
const NODE_CYCLES: f64 = 8.0;

/// What some rates read.
#[derive(Clone, Default)]
struct Needs {
    /// The states of each count, and whether it is summed over the neighbours.
    counts: Vec<(StateSet, bool)>,
    has_other: bool,
    has_step: bool,
}

impl Needs {
    /// Adds what `rate` reads, and tells whether a key can hold all of that.
    fn add(&mut self, rate: &Expression) -> bool {
        let count = match rate.node() {
            Node::Of(Reading::Count, states) => (*states, false),
            Node::Seen(View::Sum, inner) if let Node::Of(Reading::Count, states) = inner.node() => {
                (*states, true)
            }
            Node::Seen(View::Other, inner) => {
                self.has_other = true;
                return self.add(inner);
            }
            Node::Step(_) => {
                self.has_step = true;
                return true;
            }
            Node::Seen(..) | Node::Of(Reading::Share, _) | Node::Place(_) | Node::Map(_) | Node::Weight => {
                return false;
            }
            node => return node.operands().all(|operand| self.add(operand)),
        };
        if !self.counts.contains(&count) {
            self.counts.push(count);
        }
        true
    }

    /// How many values each count can have.
    fn sizes(&self, directions: usize) -> impl Iterator<Item = usize> {
        self.counts.iter().map(move |&(_, is_summed)| {
            1 + if is_summed { directions.saturating_mul(directions).min(MOST_KEYS) } else { directions }
        })
    }

    /// How many keys there are, and how many entries a table has for each.
    fn shape(&self, channels: &Channels, has_pairs: bool) -> [usize; 2] {
        let directions = channels.neighbours.directions;
        let states = channels.states.next_power_of_two();
        let keys = self.sizes(directions).fold(states, usize::saturating_mul);
        // One more is for a pick beyond a wall.
        let partners =
            if has_pairs { 1 + if self.has_other { keys.min(MOST_KEYS) } else { states } } else { 1 };
        [keys, partners.saturating_mul(self.directions_apart(channels))]
    }

    /// How many [directions](super::drawn::Drawn::directions) have entries of their own.
    fn directions_apart(&self, channels: &Channels) -> usize {
        match self.has_step {
            true => channels.neighbours.directions,
            false if channels.link_share > 0.0 => 2,
            false => 1,
        }
    }
}

/// What the keys of a process hold, and where a step finds its entry in a table.
#[derive(Clone)]
pub(super) struct Layout {
    /// For each channel, whether it is tabled.
    pub(super) is_tabled: Vec<bool>,
    pub(super) has_pairs: bool,
    pub(super) entries: usize,
    /// What a cell in each state adds to the key of each neighbour, and to those of their neighbours.
    near: ByState<u16>,
    far: ByState<u16>,
    has_counts: bool,
    entries_a_key: usize,
    entries_a_direction: usize,
    /// The bits of the picked neighbour's key that count.
    partner_bits: u16,
    /// About what the live rates add to a step, in processor cycles.
    pub(super) live_cycles: f64,
}

impl Layout {
    pub(super) fn new(channels: &Channels) -> Self {
        let directions = channels.neighbours.directions;
        let has_pairs = channels.has_pairs();
        let mut needs = Needs::default();
        let mut is_tabled = Vec::new();
        let mut live_work = 0.0;
        for channel in &channels.all {
            let mut more = needs.clone();
            // In a well-mixed world, every count changes with every event.
            let can_be_tabled = more.add(&channel.rate) && (directions > 0 || more.counts.is_empty());
            let [keys, entries_a_key] = more.shape(channels, has_pairs);
            let fits =
                can_be_tabled && keys <= MOST_KEYS && keys.saturating_mul(entries_a_key) <= MOST_ENTRIES;
            is_tabled.push(fits);
            if fits {
                needs = more;
            } else {
                let partners = if channel.partner.is_some() { channels.states } else { 1 };
                live_work += channels.nodes(channel) / (channels.states * partners) as f64;
            }
        }
        let [mut near, mut far] = [[0; MOST_STATES]; 2];
        let mut unit = channels.states.next_power_of_two();
        for (&(states, is_summed), size) in needs.counts.iter().zip(needs.sizes(directions)) {
            let weights = if is_summed { &mut far } else { &mut near };
            states.iter().for_each(|state| weights[usize::from(state)] += unit as u16);
            unit *= size;
        }
        let [keys, entries_a_key] = needs.shape(channels, has_pairs);
        let apart = needs.directions_apart(channels);
        Self {
            is_tabled,
            has_pairs,
            entries: keys * entries_a_key,
            near,
            far,
            has_counts: !needs.counts.is_empty(),
            entries_a_key,
            entries_a_direction: if apart > 1 { entries_a_key / apart } else { 0 },
            partner_bits: if needs.has_other {
                u16::MAX
            } else {
                channels.states.next_power_of_two() as u16 - 1
            },
            live_cycles: NODE_CYCLES * live_work,
        }
    }

    /// Whether keys decide all rates.
    pub(super) fn is_all_tabled(&self) -> bool {
        !self.is_tabled.contains(&false)
    }

    /// The entry of a cell with `key` that picks a neighbour with the key `picked`, in this `direction`.
    #[inline(always)]
    pub(super) fn entry(&self, key: u16, picked: Option<u16>, direction: usize) -> usize {
        let partner = picked.map_or(0, |key| 1 + usize::from(key & self.partner_bits));
        let of_direction = direction.wrapping_mul(self.entries_a_direction);
        usize::from(key).wrapping_mul(self.entries_a_key).wrapping_add(of_direction).wrapping_add(partner)
    }

    /// Gives each of the `cells` in `space` its key. `spare` has as much room, and is touched only for a summed count.
    pub(super) fn fill(
        &self,
        vectors: Level,
        keys: &mut [u16],
        spare: &mut [u16],
        cells: &[State],
        space: &Space,
    ) {
        dispatch!(vectors, _simd => {
            keys.iter_mut().zip(cells).for_each(|(key, &state)| *key = state.into());
            add_weights(keys, cells, &self.near, space);
            if self.far != [0; MOST_STATES] {
                spare.fill(0);
                add_weights(spare, cells, &self.far, space);
                add_neighbours(keys, spare, space, |count| count);
            }
        });
    }

    /// The key that `cell` has among these `cells`.
    #[inline]
    pub(super) fn key_of(&self, cells: &[State], neighbours: &Neighbours, cell: u32) -> u16 {
        let count_round = |cell: u32, weights: &ByState<u16>| {
            let mut count = 0u16;
            neighbours.for_each(cell, |other| {
                let weight =
                    cells.get(other as usize).map_or(0, |&state| weights[usize::from(state) % MOST_STATES]);
                count = count.wrapping_add(weight);
            });
            count
        };
        let mut key = count_round(cell, &self.near).wrapping_add(cells[cell as usize].into());
        if self.far != [0; MOST_STATES] {
            neighbours.for_each(
                cell,
                #[inline(always)]
                |other| {
                    if other != BEYOND {
                        key = key.wrapping_add(count_round(other, &self.far));
                    }
                },
            );
        }
        key
    }

    /// Keeps the keys true when `cell` goes `from` one state `to` another.
    #[inline(always)]
    pub(super) fn follow(
        &self,
        keys: &mut [u16],
        neighbours: &Neighbours,
        cell: u32,
        from: State,
        to: State,
    ) {
        let key = &mut keys[cell as usize];
        *key = key.wrapping_add(u16::from(to).wrapping_sub(from.into()));
        let [from, to] = [from, to].map(|state| usize::from(state) % MOST_STATES);
        let growth = |weights: &ByState<u16>| weights[to].wrapping_sub(weights[from]);
        self.spread(keys, neighbours, cell, [growth(&self.near), growth(&self.far)]);
    }

    #[inline(always)]
    fn spread(&self, keys: &mut [u16], neighbours: &Neighbours, cell: u32, [near, far]: [u16; 2]) {
        if !self.has_counts {
            return;
        }
        let mut add = |cell: u32, amount: u16| {
            if let Some(key) = keys.get_mut(cell as usize) {
                *key = key.wrapping_add(amount);
            }
        };
        neighbours.for_each(cell, |other| add(other, near));
        if far != 0 {
            neighbours.for_each(
                cell,
                #[inline(always)]
                |other| {
                    if other != BEYOND {
                        neighbours.for_each(other, |further| add(further, far));
                    }
                },
            );
        }
    }
}

/// Adds to each of `sums` the `weights` of the states of its cell's neighbours.
#[inline(always)]
fn add_weights(sums: &mut [u16], cells: &[State], weights: &ByState<u16>, space: &Space) {
    for (counted, &weight) in (0..).zip(weights).filter(|&(_, &weight)| weight != 0) {
        add_neighbours(sums, cells, space, |state: State| if state == counted { weight } else { 0 });
    }
}

/// Adds to each of `sums` the `amount` for each of its cell's neighbours among `values`.
#[inline(always)]
fn add_neighbours<T: Copy>(sums: &mut [u16], values: &[T], space: &Space, amount: impl Fn(T) -> u16) {
    for Stretch { first, second, len } in space.links() {
        for [own, other] in [[first, second], [second, first]] {
            for (sum, &value) in sums[own..][..len].iter_mut().zip(&values[other..]) {
                *sum = sum.wrapping_add(amount(value));
            }
        }
    }
}
