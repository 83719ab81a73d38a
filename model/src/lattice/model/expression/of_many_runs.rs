//! The value of a bound expression in many runs at once, if it reads only their shares and the turn.
//!
//! Each node is worked out for all the runs before the next, so the tree is walked once and its arithmetic fills
//! vectors. The values are those that [`evaluate`](super::evaluate) gives, to the last bit.

use fearless_simd::{Level, dispatch};

use super::{Expression, Function, Node, Operator, Reading, choose};

/// All that such an expression can see.
pub(in crate::lattice) struct ManyRuns<'a> {
    /// For each state, the cells that each run has of it.
    pub(in crate::lattice) counts: &'a [Vec<f64>],
    pub(in crate::lattice) cells: f64,
    pub(in crate::lattice) turn: u64,
    pub(in crate::lattice) vectors: Level,
}

impl ManyRuns<'_> {
    /// Sets `values`, which has one for each run.
    pub(in crate::lattice) fn evaluate(&self, expression: &Expression, values: &mut [f64]) {
        match expression.node() {
            Node::Number(number) => values.fill(*number),
            Node::Turn => values.fill(self.turn as f64),
            Node::Of(Reading::Share, states) => {
                let states = states.iter().map(usize::from).filter(|&state| state < self.counts.len());
                self.count(states, values);
                dispatch!(self.vectors, _simd => divide(values, self.cells));
            }
            Node::Unary(function, operand) => {
                self.evaluate(operand, values);
                dispatch!(self.vectors, _simd => apply_function(*function, values));
            }
            Node::Binary(operator, left, right) => {
                self.evaluate(left, values);
                let right = self.values_of(right, values.len());
                dispatch!(self.vectors, _simd => apply_operator(*operator, values, &right));
            }
            Node::If(condition, yes, no) => {
                self.evaluate(condition, values);
                let [yes, no] = [yes, no].map(|branch| self.values_of(branch, values.len()));
                for (run, value) in values.iter_mut().enumerate() {
                    *value = choose(*value, || yes[run], || no[run]);
                }
            }
            Node::Parameter(_)
            | Node::Cells
            | Node::Width
            | Node::Measure(_)
            | Node::Place(_)
            | Node::Step(_)
            | Node::Weight
            | Node::Map(_)
            | Node::Of(Reading::Is | Reading::Count, _)
            | Node::OfTerm(..)
            | Node::Seen(..) => unreachable!("it is bound, and reads no cell"),
        }
    }

    /// Sets `values` to the cells that each run has of these `states` together.
    pub(in crate::lattice) fn count(&self, mut states: impl Iterator<Item = usize>, values: &mut [f64]) {
        match states.next() {
            Some(first) => values.copy_from_slice(&self.counts[first]),
            None => values.fill(0.0),
        }
        for state in states {
            values.iter_mut().zip(&self.counts[state]).for_each(|(sum, count)| *sum += count);
        }
    }

    fn values_of(&self, expression: &Expression, runs: usize) -> Vec<f64> {
        let mut values = vec![0.0; runs];
        self.evaluate(expression, &mut values);
        values
    }
}

#[inline(always)]
fn divide(values: &mut [f64], divisor: f64) {
    values.iter_mut().for_each(|value| *value /= divisor);
}

/// The commonest functions have loops of their own, which the compiler can turn into vector instructions.
#[inline(always)]
fn apply_function(function: Function, values: &mut [f64]) {
    match function {
        Function::Abs => values.iter_mut().for_each(|value| *value = Function::Abs.apply(*value)),
        Function::Sqrt => values.iter_mut().for_each(|value| *value = Function::Sqrt.apply(*value)),
        _ => values.iter_mut().for_each(|value| *value = function.apply(*value)),
    }
}

/// The commonest operators have such loops too.
#[inline(always)]
fn apply_operator(operator: Operator, values: &mut [f64], right: &[f64]) {
    #[inline(always)]
    fn to_each(operator: Operator, values: &mut [f64], right: &[f64]) {
        for (value, &right) in values.iter_mut().zip(right) {
            *value = operator.apply(*value, right);
        }
    }
    match operator {
        Operator::Add => to_each(Operator::Add, values, right),
        Operator::Subtract => to_each(Operator::Subtract, values, right),
        Operator::Multiply => to_each(Operator::Multiply, values, right),
        Operator::Divide => to_each(Operator::Divide, values, right),
        _ => to_each(operator, values, right),
    }
}
