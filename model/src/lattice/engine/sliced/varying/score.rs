//! Finds the *scores* of a rate: the weighted counts of cells that are all it knows of its surroundings.
//!
//! The rate is expanded at one place of the lattice, down to single cells. Sums and multiples of those stay linear, and
//! whatever else is applied to a linear form makes that a score. Cells that cancel then drop out. In the public goods game
//! two payoffs read 18 cells in four counts, but their difference is one score of 12 cells, with 17 values.

use std::collections::BTreeMap;

use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::model::expression::{Expression, Function, Node, Operator, Reading, View};
use crate::lattice::model::{ByState, State, StateSet};

/// Weights that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-14;
/// A score has no more inputs, so that ten bits hold it.
const MOST_INPUTS: usize = 1022;

/// Counts 1 if a cell is in a state, or else if it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Input {
    pub(super) cell: u32,
    pub(super) state: State,
    pub(super) is_negated: bool,
}

impl Input {
    pub(super) fn count(self, state: State) -> usize {
        usize::from((state == self.state) != self.is_negated)
    }
}

/// The sum of some inputs. One with a weight of 2 stands twice.
pub(super) type Score = Vec<Input>;

/// The scores of `channel` for the cell `own` that picks `other`. Its rate is the same wherever they all are.
pub(super) fn scores(channels: &Channels, channel: &Channel, [own, other]: [u32; 2]) -> Vec<Score> {
    let mut expansion = Expansion { channels, channel, own, other, scores: Vec::new() };
    let rate = expansion.form(&channel.rate, own);
    expansion.take(rate);
    expansion.scores
}

/// A weight for each state of some cells, plus a rest.
#[derive(Default)]
struct Form {
    weights: BTreeMap<u32, ByState<f64>>,
    /// It is `None` if it depends on the place, the step, the turn or the scores so far.
    rest: Option<f64>,
}

impl Form {
    fn number(number: f64) -> Self {
        Self { rest: Some(number), ..Self::default() }
    }

    fn as_number(&self) -> Option<f64> {
        self.rest.filter(|_| self.weights.is_empty())
    }

    /// Whether `factor` keeps its weights finite, and exact enough to tell what cancels.
    fn can_scale(&self, factor: f64) -> bool {
        self.weights.values().flatten().all(|&weight| weight == 0.0 || (4.0 * weight * factor).is_normal())
    }

    fn times(mut self, factor: f64) -> Self {
        self.weights
            .values_mut()
            .flatten()
            .filter(|weight| **weight != 0.0)
            .for_each(|weight| *weight *= factor);
        Self { rest: self.rest.map(|rest| rest * factor), ..self }
    }

    fn plus(mut self, other: Self) -> Self {
        for (cell, added) in other.weights {
            for (weight, added) in self.weights.entry(cell).or_default().iter_mut().zip(added) {
                *weight = difference(*weight, -added);
            }
        }
        Self { rest: self.rest.zip(other.rest).map(|(own, added)| own + added), ..self }
    }
}

/// It is 0 if the two differ only by rounding.
fn difference(one: f64, other: f64) -> f64 {
    if (one - other).abs() < ROUNDING * one.abs() { 0.0 } else { one - other }
}

struct Expansion<'a> {
    channels: &'a Channels,
    channel: &'a Channel,
    own: u32,
    other: u32,
    scores: Vec<Score>,
}

impl Expansion<'_> {
    /// `expression`, seen from `cell`.
    fn form(&mut self, expression: &Expression, cell: u32) -> Form {
        let around = self.channels.neighbours.of(cell);
        match expression.node() {
            Node::Number(number) => Form::number(*number),
            Node::Of(Reading::Is, states) => self.is_in(cell, *states),
            Node::Of(Reading::Count, states) => {
                around.fold(Form::number(0.0), |sum, neighbour| sum.plus(self.is_in(neighbour, *states)))
            }
            Node::Seen(View::Other, inner) => self.form(inner, self.other),
            Node::Seen(View::Sum, inner) => {
                around.fold(Form::number(0.0), |sum, neighbour| sum.plus(self.form(inner, neighbour)))
            }
            Node::Seen(_, inner) => {
                for neighbour in around {
                    let form = self.form(inner, neighbour);
                    self.take(form);
                }
                Form::default()
            }
            Node::Unary(Function::Negative, operand) => self.form(operand, cell).times(-1.0),
            Node::Unary(function, operand) => {
                let operand = self.form(operand, cell);
                operand
                    .as_number()
                    .map_or_else(|| self.take(operand), |number| Form::number(function.apply(number)))
            }
            Node::Binary(operator, left, right) => {
                let operands = [self.form(left, cell), self.form(right, cell)];
                self.binary(*operator, operands)
            }
            Node::If(condition, yes, no) => {
                let condition = self.form(condition, cell);
                if let Some(number) = condition.as_number() {
                    return self.form(if number == 0.0 { no } else { yes }, cell);
                }
                for form in [self.form(yes, cell), self.form(no, cell)] {
                    self.take(form);
                }
                self.take(condition)
            }
            // Any other node is the same in every lane.
            Node::Turn
            | Node::Place(_)
            | Node::Step(_)
            | Node::Weight
            | Node::Map(_)
            | Node::Of(Reading::Share, _)
            | Node::OfTerm(..)
            | Node::Parameter(_)
            | Node::Cells
            | Node::Width
            | Node::Measure(_) => Form::default(),
        }
    }

    fn binary(&mut self, operator: Operator, [left, right]: [Form; 2]) -> Form {
        match (operator, left.as_number(), right.as_number()) {
            (_, Some(left), Some(right)) => Form::number(operator.apply(left, right)),
            (Operator::Add, ..) => left.plus(right),
            (Operator::Subtract, ..) => left.plus(right.times(-1.0)),
            (Operator::Compare(_), ..) => self.take(left.plus(right.times(-1.0))),
            (Operator::Multiply, Some(factor), _) if right.can_scale(factor) => right.times(factor),
            (Operator::Multiply, _, Some(factor)) if left.can_scale(factor) => left.times(factor),
            (Operator::Divide, _, Some(divisor)) if divisor.is_normal() && left.can_scale(1.0 / divisor) => {
                left.times(1.0 / divisor)
            }
            _ => {
                self.take(left);
                self.take(right)
            }
        }
    }

    /// The states of the reaction's own cells are known.
    fn is_in(&self, cell: u32, states: StateSet) -> Form {
        let all = StateSet::first(self.channels.states);
        let known = if cell == self.own {
            Some(self.channel.from)
        } else {
            self.channel.partner.filter(|_| cell == self.other)
        };
        match known {
            Some(state) => Form::number(states.contains(state).into()),
            None if states & all == all => Form::number(1.0),
            None => {
                Form { weights: BTreeMap::from([(cell, states.by_state().map(f64::from))]), rest: Some(0.0) }
            }
        }
    }

    /// Makes scores of the cells of `form`, and returns what is then left of it.
    ///
    /// Inputs share a score if their weights are multiples of its least, and leave no gap in its values.
    fn take(&mut self, form: Form) -> Form {
        let mut inputs = self.inputs(&form);
        inputs.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut scores: Vec<(Score, f64)> = Vec::new();
        for (input, weight) in inputs {
            let times = |unit: f64| libm::round(weight / unit) as usize;
            let fits = |(score, unit): &&mut (Score, f64)| {
                let times = times(*unit);
                times <= score.len() + 1
                    && score.len() + times <= MOST_INPUTS
                    && difference(weight, times as f64 * *unit) == 0.0
            };
            match scores.iter_mut().find(fits) {
                Some((score, unit)) => score.extend(std::iter::repeat_n(input, times(*unit))),
                None => scores.push((vec![input], weight)),
            }
        }
        for (mut score, _) in scores {
            // A score tells as much as its opposite does, so both take one form.
            score.sort_unstable();
            let is_opposite = score[0].is_negated;
            score.iter_mut().for_each(|input| input.is_negated ^= is_opposite);
            if !self.scores.contains(&score) {
                self.scores.push(score);
            }
        }
        Form::default()
    }

    /// The inputs of `form`, each with a weight above 0. The weight that most states of a cell have needs none.
    fn inputs(&self, form: &Form) -> Vec<(Input, f64)> {
        let mut inputs = Vec::new();
        for (&cell, weights) in &form.weights {
            let weights = &weights[..self.channels.states];
            let others =
                |weight: &&f64| weights.iter().filter(|&&other| difference(**weight, other) != 0.0).count();
            let usual = weights.iter().min_by_key(others).copied().unwrap_or(0.0);
            for (state, &weight) in (0..).zip(weights) {
                let excess = difference(weight, usual);
                if excess != 0.0 {
                    inputs.push((Input { cell, state, is_negated: excess < 0.0 }, excess.abs()));
                }
            }
        }
        inputs
    }
}
