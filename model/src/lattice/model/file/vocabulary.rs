//! The names that an expression may use, and what to say of one that it may not.

use std::f64::consts::PI;

use super::names;
use super::terms::Terms;
use crate::lattice::measures::Measure;
use crate::lattice::model::expression::{Expression, Function, Node, Operator, Reading, Reads, View};
use crate::lattice::model::{Parameter, StateSet};
use crate::setting_error::quoted;

/// What a function makes of the things in its brackets.
#[derive(Clone, Copy)]
pub(super) enum Call {
    OfStates(Reading),
    Seen(View),
    OfOne(Function),
    OfTwoOrMore(Operator),
    If,
}

const FUNCTIONS: [(&str, Call); 18] = [
    ("is", Call::OfStates(Reading::Is)),
    ("n", Call::OfStates(Reading::Count)),
    ("share", Call::OfStates(Reading::Share)),
    ("other", Call::Seen(View::Other)),
    ("sum", Call::Seen(View::Sum)),
    ("highest", Call::Seen(View::Highest)),
    ("mean", Call::Seen(View::Mean)),
    ("if", Call::If),
    ("min", Call::OfTwoOrMore(Operator::Min)),
    ("max", Call::OfTwoOrMore(Operator::Max)),
    ("exp", Call::OfOne(Function::Exp)),
    ("log", Call::OfOne(Function::Log)),
    ("sqrt", Call::OfOne(Function::Sqrt)),
    ("abs", Call::OfOne(Function::Abs)),
    ("tanh", Call::OfOne(Function::Tanh)),
    ("sin", Call::OfOne(Function::Sin)),
    ("cos", Call::OfOne(Function::Cos)),
    ("floor", Call::OfOne(Function::Floor)),
];

const VALUES: [(&str, Node); 12] = [
    ("N", Node::Cells),
    ("L", Node::Width),
    ("pi", Node::Number(PI)),
    ("t", Node::Turn),
    ("degree", Node::Of(Reading::Count, StateSet::ALL)),
    ("x", Node::Place(0)),
    ("y", Node::Place(1)),
    ("z", Node::Place(2)),
    ("dx", Node::Step(0)),
    ("dy", Node::Step(1)),
    ("dz", Node::Step(2)),
    ("weight", Node::Weight),
];

/// What an expression is for, which decides what it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A weight of the start, or a number of turns.
    Constant,
    RateOfOneCell,
    RateOfTwoCells,
    Measure,
    /// What stands in the brackets of a measure's `mean`.
    Mean,
    /// It is checked wherever it is used.
    Definition,
}

impl Purpose {
    /// Why an expression for this purpose cannot have something that `reads` so, if it cannot. It follows its name.
    pub(super) fn objection(self, reads: Reads) -> Option<&'static str> {
        let is_rate = matches!(self, Self::RateOfOneCell | Self::RateOfTwoCells);
        if self == Self::Definition || reads.is_empty() {
            None
        } else if self == Self::Constant {
            Some("depends on the world, and only parameters, N and L can stand here")
        } else if is_rate && reads.contains(Reads::PICTURE) {
            Some("measures the whole world, so it can stand only in [measures]: a rate has share(STATE)")
        } else if self != Self::RateOfTwoCells && reads.intersects(Reads::OTHER | Reads::STEP | Reads::WEIGHT)
        {
            Some("needs a picked neighbour, so it can stand only in a reaction of two cells")
        } else if self == Self::Measure && reads.contains(Reads::CELL) {
            Some("is seen from one cell, and a measure is of the whole world: put it in mean( )")
        } else {
            None
        }
    }
}

/// A model's own names.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary<'a> {
    pub(super) parameters: &'a [Parameter],
    pub(super) definitions: &'a [(&'a str, Expression)],
    pub(super) terms: &'a Terms<'a>,
    /// Each name in `[species]`, with its states.
    pub(super) species: &'a [(String, StateSet)],
}

pub(super) fn function(name: &str) -> Option<Call> {
    FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, call)| call)
}

pub(super) fn no_function(name: &str) -> String {
    let known = FUNCTIONS.map(|(name, _)| name);
    let suggestion =
        if name == "ln" { " (did you mean 'log'?)".into() } else { names::suggestion(name, &known) };
    format!("{} is no function{suggestion}: choose from {}", quoted(name), known.join(", "))
}

impl Vocabulary<'_> {
    /// What `name` stands for by itself. The model's own names hide the built-in ones.
    pub(super) fn value(&self, name: &str) -> Option<Expression> {
        if let Some(place) = self.parameters.iter().position(|parameter| parameter.name == name) {
            return Some(Node::Parameter(place).into());
        }
        if let Some((_, expression)) = self.definitions.iter().find(|(defined, _)| *defined == name) {
            return Some(expression.clone());
        }
        // A state called x must not be taken for the column in silence.
        if !["N", "L"].contains(&name) && self.of_states(Reading::Is, name).is_some() {
            return None;
        }
        let measure = || Measure::NAMES.iter().position(|&known| known == name).map(Node::Measure);
        VALUES
            .into_iter()
            .find(|(known, _)| *known == name)
            .map(|(_, node)| node)
            .or_else(measure)
            .map(Into::into)
    }

    /// Why `name` has no [value](Self::value).
    pub(super) fn no_value(&self, name: &str, purpose: Purpose) -> String {
        if self.of_states(Reading::Is, name).is_some() {
            return format!(
                "{} names cells, not a number: write share({name}) for their share of the world, or n({name}) for \
                 the neighbours among them",
                quoted(name)
            );
        }
        if function(name).is_some() {
            return format!("{} is a function, so round brackets must follow it", quoted(name));
        }
        let parameters = self.parameters.iter().map(|parameter| parameter.name.as_str());
        let own: Vec<&str> = parameters.chain(self.definitions.iter().map(|&(name, _)| name)).collect();
        let suits = |name: &&str| self.value(name).is_some_and(|it| purpose.objection(it.reads()).is_none());
        let built_in = VALUES.iter().map(|&(name, _)| name).chain(Measure::NAMES.iter().copied());
        let built_in: Vec<&str> = built_in.filter(|name| !own.contains(name)).filter(suits).collect();
        let states = names::suggestion(name, self.terms.names());
        let nearest = [names::suggestion(name, &own), names::suggestion(name, &built_in), states];
        format!(
            "there is no {} {}{}: {}. Built in are {}",
            if self.definitions.is_empty() { "parameter" } else { "parameter or definition" },
            quoted(name),
            nearest.into_iter().find(|suggestion| !suggestion.is_empty()).unwrap_or_default(),
            names::choices(&own),
            built_in.join(", ")
        )
    }

    /// The `reading` of the state, the name in `[each]` or the species that is called `name`.
    pub(super) fn of_states(&self, reading: Reading, name: &str) -> Option<Node> {
        let species = || self.species.iter().find(|(known, _)| known == name);
        self.terms.node(reading, name).or_else(|| species().map(|&(_, states)| Node::Of(reading, states)))
    }

    pub(super) fn no_states(&self, name: &str) -> String {
        let species = self.species.iter().map(|(name, _)| name.as_str());
        let mut known = self.terms.names().to_vec();
        known.extend(species.filter(|name| !self.terms.names().contains(name)));
        names::unknown("state", name, &known).to_string()
    }
}
