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

impl Rule {
    /// A constant `rate` in the form of a rule.
    pub(in crate::lattice) fn plain(reaction: Reaction, rate: f64) -> Self {
        Self { reaction, rate: rate.into(), is_per_link: false, name: None, line: 0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::lattice) struct Rates {
    pub(in crate::lattice) states: usize,
    /// Each reaction that has a constant rate above 0 and is no rule, once. They are sorted, so files that spell
    /// one model in two ways give equal rates.
    pub(in crate::lattice) reactions: Vec<(Reaction, f64)>,
    pub(in crate::lattice) rules: Vec<Rule>,
    /// How many names the rules have.
    pub(in crate::lattice) names: usize,
    pub(in crate::lattice) update: Update,
    /// Whether a rate reads a share, with these values of its parameters or any others.
    pub(in crate::lattice) may_read_shares: bool,
}

impl Rates {
    /// The rates of equal reactions add up.
    pub(in crate::lattice) fn new(states: usize, mut listed: Vec<(Reaction, f64)>) -> Self {
        listed.retain(|&(reaction, rate)| rate > 0.0 && reaction.changes_a_cell());
        listed.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let equals = listed.chunk_by(|a, b| a.0 == b.0);
        let reactions = equals.map(|same| (same[0].0, same.iter().map(|(_, rate)| rate).sum())).collect();
        Self {
            states,
            reactions,
            rules: Vec::new(),
            names: 0,
            update: Update::Continuous,
            may_read_shares: false,
        }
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
        self.reactions.iter().map(|(_, rate)| rate).sum()
    }
}

impl Reaction {
    pub(super) fn changes_a_cell(self) -> bool {
        match self {
            Self::Pair { from, to } => from != to,
            Self::Single { from, to } => from != to,
            Self::Swap => true,
        }
    }
}
