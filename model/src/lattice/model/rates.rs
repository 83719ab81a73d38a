//! A model's reactions with numbers for its parameters. This is all that an engine knows of a model.

use super::expression::Expression;
use crate::parameter::named_choices;

/// How a model's time passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::lattice) enum Update {
    /// One event at a time, each at its rate.
    #[default]
    Continuous,
    /// In each turn all cells change at once, each by the old world, and each rate is a probability.
    Synchronous,
}

named_choices!(Update, "the update", Self::Continuous => "continuous", Self::Synchronous => "synchronous");

/// What one cell may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reaction {
    /// `A + B -> C + D`: a cell in state A picks a neighbour. If that is B, they become C and D.
    Pair {
        /// A and B.
        from: [u8; 2],
        /// C and D.
        to: [u8; 2],
    },
    /// `A -> C`.
    Single {
        /// A.
        from: u8,
        /// C.
        to: u8,
    },
    /// A cell picks a neighbour, and the two exchange states.
    Swap,
}

/// A reaction that is more than a constant rate: its rate sees its surroundings, its events are counted, or it is
/// synchronous.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::lattice) struct Rule {
    pub(in crate::lattice) reaction: Reaction,
    pub(in crate::lattice) rate: Expression,
    /// Whether each neighbour has the whole rate. Otherwise they share it.
    pub(in crate::lattice) is_per_link: bool,
    /// The place of its name among those of the model's reactions.
    pub(in crate::lattice) name: Option<usize>,
    /// Its place among the model's lines.
    pub(in crate::lattice) line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::lattice) struct Rates {
    pub(in crate::lattice) states: usize,
    /// Each reaction that has a constant rate above 0 and is no rule, once. They are sorted, so files that spell
    /// one model in two ways give equal rates.
    pub(in crate::lattice) reactions: Vec<(Reaction, f64)>,
    /// The reactions with a constant rate per link, where the cells have different numbers of links. Elsewhere they are among the others.
    pub(in crate::lattice) per_link: Vec<(Reaction, f64)>,
    pub(in crate::lattice) rules: Vec<Rule>,
    /// How many names the rules have.
    pub(in crate::lattice) names: usize,
    pub(in crate::lattice) update: Update,
    /// Whether a rate reads a share, with these values of its parameters or any others.
    pub(in crate::lattice) may_read_shares: bool,
}

impl Rates {
    pub(in crate::lattice) fn new(states: usize, listed: Vec<(Reaction, f64)>) -> Self {
        Self {
            states,
            reactions: merged(listed),
            per_link: Vec::new(),
            rules: Vec::new(),
            names: 0,
            update: Update::Continuous,
            may_read_shares: false,
        }
    }

    /// Each constant rate, and then each rule.
    pub(in crate::lattice) fn as_rules(&self) -> impl Iterator<Item = Rule> {
        let of = |is_per_link| {
            move |&(reaction, rate): &(Reaction, f64)| Rule {
                reaction,
                rate: rate.into(),
                is_per_link,
                name: None,
                line: 0,
            }
        };
        self.reactions
            .iter()
            .map(of(false))
            .chain(self.per_link.iter().map(of(true)))
            .chain(self.rules.iter().cloned())
    }

    /// Each reaction that has a constant rate, with that of a cell which has so many `links`.
    pub(in crate::lattice) fn constant(&self, links: f64) -> Vec<(Reaction, f64)> {
        let per_link = self.per_link.iter().map(|&(reaction, rate)| (reaction, rate * links));
        merged(self.reactions.iter().copied().chain(per_link).collect())
    }

    /// Whether its constant rates are all of it.
    pub(in crate::lattice) fn are_plain(&self) -> bool {
        self.rules.is_empty() && self.names == 0 && self.update == Update::Continuous
    }

    /// The rate of [`Reaction::Swap`].
    pub(in crate::lattice) fn swap(&self) -> f64 {
        match self.reactions.last() {
            Some(&(Reaction::Swap, rate)) => rate,
            _ => 0.0,
        }
    }

    /// The sum of the constant rates.
    pub(in crate::lattice) fn total(&self) -> f64 {
        self.reactions.iter().chain(&self.per_link).map(|(_, rate)| rate).sum()
    }
}

/// The `listed` reactions that can happen, sorted. The rates of equal ones add up.
pub(super) fn merged(mut listed: Vec<(Reaction, f64)>) -> Vec<(Reaction, f64)> {
    listed.retain(|&(reaction, rate)| rate > 0.0 && reaction.changes_a_cell());
    listed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let equals = listed.chunk_by(|a, b| a.0 == b.0);
    equals.map(|same| (same[0].0, same.iter().map(|(_, rate)| rate).sum())).collect()
}

impl Reaction {
    /// The reaction itself, or for a swap one for each two of so many `states`.
    pub(in crate::lattice) fn spelled_out(self, states: usize) -> Vec<Self> {
        if self != Self::Swap {
            return vec![self];
        }
        let pairs = (0..states as u8).flat_map(|first| (0..states as u8).map(move |second| [first, second]));
        pairs.filter(|[a, b]| a != b).map(|[a, b]| Self::Pair { from: [a, b], to: [b, a] }).collect()
    }

    pub(super) fn changes_a_cell(self) -> bool {
        match self {
            Self::Pair { from, to } => from != to,
            Self::Single { from, to } => from != to,
            Self::Swap => true,
        }
    }
}
