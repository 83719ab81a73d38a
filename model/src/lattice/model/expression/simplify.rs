//! Rewrites a bound expression for cells whose states are known, so that as much of it as can be is made of counts.
//!
//! A sum over the neighbours is taken apart as far as it is linear. So `sum(r * (is(a) + n(a)))` becomes
//! `r * (n(a) + sum(n(a)))`, a function of two small whole numbers, which an engine can tabulate.

use super::{Expression, Function, Node, Operator, Reading, Reads, View};
use crate::lattice::model::states::{State, StateSet};

/// What is known where a rate is evaluated.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct RateContext {
    /// How many states the model has.
    pub(in crate::lattice) states: usize,
    /// The state of the cell from which it is seen.
    pub(in crate::lattice) own: Option<State>,
    /// The state of the picked neighbour.
    pub(in crate::lattice) other: Option<State>,
    /// How many neighbours a cell has, if all have as many.
    pub(in crate::lattice) degree: Option<usize>,
}

impl RateContext {
    pub(in crate::lattice) fn simplified(self, expression: &Expression) -> Expression {
        let from = |own: Option<State>, inner: &Expression| Self { own, ..self }.simplified(inner);
        match (expression.node(), self.own) {
            (Node::Of(Reading::Is, states), Some(own)) => f64::from(states.contains(own)).into(),
            (Node::Of(Reading::Count, states), _) => self.count(*states),
            (Node::Seen(View::Other, inner), _) => {
                let inner = from(self.other, inner);
                if inner.reads().contains(Reads::CELL) {
                    Node::Seen(View::Other, inner).into()
                } else {
                    inner
                }
            }
            (Node::Seen(View::Sum, inner), _) => self.sum(&from(None, inner)),
            (Node::Seen(view, inner), _) => Node::Seen(*view, from(None, inner)).into(),
            _ => expression.with_operands(&|operand| self.simplified(operand)),
        }
    }

    fn count(self, states: StateSet) -> Expression {
        let all = StateSet::first(self.states);
        match self.degree {
            Some(degree) if states & all == all => (degree as f64).into(),
            _ => Node::Of(Reading::Count, states & all).into(),
        }
    }

    /// The sum of `term` over the neighbours.
    fn sum(self, term: &Expression) -> Expression {
        let is_common = |factor: &Expression| !factor.reads().contains(Reads::CELL);
        if is_common(term) {
            return Expression::binary(Operator::Multiply, self.count(StateSet::ALL), term.clone());
        }
        if let Some(sum) = self.sum_by_state(term) {
            return sum;
        }
        match term.node() {
            Node::Unary(Function::Negative, _) | Node::Binary(Operator::Add | Operator::Subtract, ..) => {
                term.with_operands(&|part| self.sum(part))
            }
            Node::Binary(operator @ (Operator::Multiply | Operator::Divide), left, right)
                if is_common(right) =>
            {
                Expression::binary(*operator, self.sum(left), right.clone())
            }
            Node::Binary(Operator::Multiply, left, right) if is_common(left) => {
                Expression::binary(Operator::Multiply, left.clone(), self.sum(right))
            }
            _ => Node::Seen(View::Sum, term.clone()).into(),
        }
    }

    /// The sum as a weighted count, if `term` is a finite number for each state of the neighbour.
    fn sum_by_state(self, term: &Expression) -> Option<Expression> {
        if term.reads() != Reads::CELL {
            return None;
        }
        let mut weights: Vec<(f64, StateSet)> = Vec::new();
        for state in StateSet::first(self.states).iter() {
            let weight =
                Self { own: Some(state), ..self }.simplified(term).as_number().filter(|it| it.is_finite())?;
            match weights.iter_mut().find(|(known, _)| *known == weight) {
                Some((_, states)) => *states = *states | StateSet::only(state),
                None if weight == 0.0 => {}
                None => weights.push((weight, StateSet::only(state))),
            }
        }
        let parts = weights.into_iter().map(|(weight, states)| {
            Expression::binary(Operator::Multiply, weight.into(), self.count(states))
        });
        Some(parts.reduce(|sum, part| Expression::binary(Operator::Add, sum, part)).unwrap_or(0.0.into()))
    }
}

impl Expression {
    /// Adds to `found` the states of each count of the neighbours of the cell from which it is seen, once.
    pub(in crate::lattice) fn list_own_counts(&self, found: &mut Vec<StateSet>) {
        match self.node() {
            Node::Of(Reading::Count, states) if !found.contains(states) => found.push(*states),
            Node::Seen(..) => {}
            node => node.operands().for_each(|operand| operand.list_own_counts(found)),
        }
    }

    /// This expression, seen from a cell whose neighbours are in these `states`.
    pub(in crate::lattice) fn among(&self, states: &[State]) -> Self {
        match self.node() {
            Node::Of(Reading::Count, counted) => {
                (states.iter().filter(|&&state| counted.contains(state)).count() as f64).into()
            }
            Node::Seen(..) => self.clone(),
            _ => self.with_operands(&|operand| operand.among(states)),
        }
    }
}
