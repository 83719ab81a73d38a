//! A model's reactions, compiled for the bit-sliced kernel.
//!
//! Reactions of one rate that do the same to their two cells make a family, such as "kills" or
//! "breeds". The kernel finds the lanes that hold any of a family's pairs of states, and changes
//! those whose number falls in the family's window. Two windows may overlap only if no pair of states
//! belongs to both, so in each lane at most one reaction fires.
//!
//! ```text
//! 0 [ swap | windows of the families, stacked as they need | slack: nothing happens ] step rate
//! ```

use std::collections::BTreeMap;

use super::gates::Gate;
use super::masks::Border;
use crate::lattice::engine::process::{Need, Process};
use crate::lattice::engine::turn::Rounding;
use crate::lattice::model::{MOST_STATES, Reaction, State};

/// Stands for any state in a term.
pub(super) const ANY: State = MOST_STATES as State;

/// What a reaction does to one of its two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Keep,
    /// It takes the state that the other cell had.
    Copy,
    Become(State),
}

impl Effect {
    fn of(own: State, other: State, new: State) -> Self {
        match new {
            _ if new == own => Self::Keep,
            _ if new == other => Self::Copy,
            _ => Self::Become(new),
        }
    }
}

/// What the reactions of a family have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    /// Positive floats sort as their bits do.
    rate_bits: u64,
    effects: [Effect; 2],
    gate: Gate,
    is_two_sided: bool,
}

/// Whether a family has each pair of states, at `[actor][partner]`.
type PairSet = [[bool; MOST_STATES]; MOST_STATES];

#[derive(Clone)]
pub(super) struct Family {
    /// Its pairs of states: that of the actor, which is the cell that picks, and that of its partner.
    pub(super) terms: Vec<[State; 2]>,
    /// More of them: an actor with either of two partners, which is less work than two terms.
    pub(super) double_terms: Vec<[State; 3]>,
    /// On the actor and on its partner.
    pub(super) effects: [Effect; 2],
    /// The steps in which it can happen.
    pub(super) gate: Gate,
    /// This turn's windows, for when the step's first cell is the actor and for when its second is.
    pub(super) windows: [[Border; 2]; 2],
    pub(super) has_one_window: bool,
    /// The windows in units of rate, from the end of the swaps.
    spans: [[f64; 2]; 2],
}

#[derive(Clone)]
pub(in crate::lattice) struct Program {
    pub(super) families: Vec<Family>,
    /// This turn's end of the swaps.
    pub(super) swap: Border,
    /// The rate of steps that has room for all the families' windows.
    pub(in crate::lattice) span: f64,
    /// Whether any cell becomes a state that is neither 0 nor a copy of its partner's.
    pub(super) sets_bits: bool,
    /// The share of the steps along a link that its spans were laid out for. If that is above 0, steps come as twins.
    link_share: f64,
}

impl Program {
    pub(in crate::lattice) fn new(process: &Process) -> Self {
        let rates = &process.rates;
        // A step along a link has windows of its own.
        let mut all_heights = [[[0.0; MOST_STATES]; MOST_STATES]; 2];
        let mut families = Vec::new();
        for (likeness, pairs) in sort_into_families(process).into_iter().rev() {
            let width = f64::from_bits(likeness.rate_bits);
            let heights = &mut all_heights[usize::from(likeness.gate == Gate::Linked)];
            let forward = stack(heights, width, |first, second| pairs[first][second]);
            let backward = if likeness.is_two_sided {
                stack(heights, width, |first, second| pairs[second][first])
            } else {
                [0.0; 2]
            };
            let (terms, double_terms) = pair_up(&terms(pairs, likeness.effects, rates.states));
            families.push(Family {
                terms,
                double_terms,
                effects: likeness.effects,
                gate: likeness.gate,
                windows: Default::default(),
                has_one_window: forward == backward,
                spans: [forward, backward],
            });
        }
        let span = all_heights.into_iter().flatten().flatten().fold(0.0, f64::max);
        let mut effects = families.iter().flat_map(|family| family.effects);
        let sets_bits = effects.any(|effect| matches!(effect, Effect::Become(1..)));
        Self { families, swap: Border::default(), span, sets_bits, link_share: process.link_share() }
    }

    /// Sets the windows for a turn whose steps come at `step_rate`, with swaps at `swap_rate` among them.
    pub(super) fn set_windows(&mut self, swap_rate: f64, step_rate: f64, rounding: Rounding) {
        let (of_links, span) = (self.link_share, self.span);
        let of_cells = |height: f64| (1.0 - of_links) * (swap_rate + height);
        let border = |rate: f64| Border::new(rounding.chances(rate / step_rate));
        for family in &mut self.families {
            let rate_below = |height| {
                if family.gate == Gate::Linked {
                    of_cells(span) + of_links * height
                } else {
                    of_cells(height)
                }
            };
            family.windows = family.spans.map(|span| span.map(rate_below).map(border));
        }
        self.swap = border(of_cells(0.0));
    }

    /// Whether each step is two in a list: one at a cell and one along a link, with the same chance.
    ///
    /// A recovery at a cell pushes all lanes one way, and an infection along a link the other. If chance chose the kind of
    /// each step, all runs would follow that chance together. Twins balance, and their windows lie one above the other,
    /// so each lane takes one of them at most.
    pub(super) fn has_twin_steps(&self) -> bool {
        self.link_share > 0.0
    }

    pub(in crate::lattice) fn families(&self) -> usize {
        self.families.len()
    }

    pub(in crate::lattice) fn terms(&self) -> usize {
        self.families.iter().map(|family| family.terms.len() + 2 * family.double_terms.len()).sum()
    }
}

fn sort_into_families(process: &Process) -> BTreeMap<Likeness, PairSet> {
    let mut families: BTreeMap<Likeness, PairSet> = BTreeMap::new();
    for Need { reaction, rate, is_two_sided, is_on_links } in process.needs() {
        let of_pairs = if is_on_links { Gate::Linked } else { Gate::Joined };
        let (actor, partners, effects, gate) = match reaction {
            Reaction::Pair { from: [a, b], to: [c, d] } => {
                (a, b..b + 1, [Effect::of(a, b, c), Effect::of(b, a, d)], of_pairs)
            }
            Reaction::Single { from, to } => {
                (from, 0..process.rates.states as State, [Effect::Become(to), Effect::Keep], Gate::Taking)
            }
            Reaction::Swap => continue,
        };
        let pairs =
            families.entry(Likeness { rate_bits: rate.to_bits(), effects, gate, is_two_sided }).or_default();
        for partner in partners {
            pairs[usize::from(actor)][usize::from(partner)] = true;
        }
    }
    families
}

/// Lays a window of `width` on top of all the windows of the pairs that it `has`.
fn stack(
    heights: &mut [[f64; MOST_STATES]; MOST_STATES],
    width: f64,
    has: impl Fn(usize, usize) -> bool,
) -> [f64; 2] {
    let all_pairs = (0..MOST_STATES).flat_map(|first| (0..MOST_STATES).map(move |second| (first, second)));
    let pairs: Vec<(usize, usize)> = all_pairs.filter(|&(first, second)| has(first, second)).collect();
    let low = pairs.iter().map(|&(first, second)| heights[first][second]).fold(0.0, f64::max);
    for (first, second) in pairs {
        heights[first][second] = low + width;
    }
    [low, low + width]
}

/// Joins terms of one actor two by two. Gives those that are left alone, and the doubles.
fn pair_up(terms: &[[State; 2]]) -> (Vec<[State; 2]>, Vec<[State; 3]>) {
    let mut singles = Vec::new();
    let mut doubles = Vec::new();
    for of_one_actor in terms.chunk_by(|a, b| a[0] == b[0]) {
        let (twos, rest) = of_one_actor.as_chunks();
        doubles.extend(twos.iter().map(|&[[actor, one], [_, other]]| [actor, one, other]));
        singles.extend(rest);
    }
    (singles, doubles)
}

/// Covers `pairs` with few terms: a whole row or column of them is one term with [`ANY`].
fn terms(pairs: PairSet, effects: [Effect; 2], states: usize) -> Vec<[State; 2]> {
    // Copying changes nothing between two cells of one state, so such a pair may be covered too.
    let only_copies = effects.iter().all(|effect| matches!(effect, Effect::Keep | Effect::Copy));
    let may_cover = |actor: usize, partner: usize| pairs[actor][partner] || (only_copies && actor == partner);
    let mut left = pairs;
    let mut terms = Vec::new();
    for state in 0..states {
        if (0..states).all(|partner| may_cover(state, partner)) && left[state].contains(&true) {
            terms.push([state as State, ANY]);
            left[state] = [false; MOST_STATES];
        }
        if (0..states).all(|actor| may_cover(actor, state)) && left.iter().any(|row| row[state]) {
            terms.push([ANY, state as State]);
            for row in &mut left {
                row[state] = false;
            }
        }
    }
    for (actor, row) in (0..).zip(left) {
        terms.extend((0..).zip(row).filter(|&(_, has)| has).map(|(partner, _)| [actor, partner]));
    }
    terms
}
