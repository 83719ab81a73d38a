//! The values that a bound expression can take in any world, by interval arithmetic. The bounds may be wider than
//! the truth, and are never narrower.

use super::operators::order;
use super::{Expression, Function, Node, Operator, Reading, Reads, View};
use crate::lattice::model::states::StateSet;
use crate::lattice::space::Neighbours;

/// What is known of the worlds in which an expression will be evaluated.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Known<'a> {
    pub(in crate::lattice) neighbours: &'a Neighbours,
    /// The fewest and the most neighbours of the cell from which it is seen.
    pub(in crate::lattice) degrees: [usize; 2],
    /// The states that a cell may be in.
    pub(in crate::lattice) states: StateSet,
    /// The states that a cell which it cannot see may be in. They count in the shares.
    pub(in crate::lattice) far_states: StateSet,
    /// The first and the last value of `t`.
    pub(in crate::lattice) turns: [u64; 2],
}

/// Every value that is a number lies from `low` to `high`. If there is no such value, `low` is above `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::lattice) struct Bounds {
    pub(in crate::lattice) low: f64,
    pub(in crate::lattice) high: f64,
    pub(in crate::lattice) may_be_nan: bool,
}

impl Bounds {
    pub(in crate::lattice) const NONE: Self =
        Self { low: f64::INFINITY, high: f64::NEG_INFINITY, may_be_nan: false };
    const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, may_be_nan: true };

    /// The narrowest that hold all `values`.
    fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let with = |bounds: Self, value: f64| Self {
            low: bounds.low.min(value),
            high: bounds.high.max(value),
            may_be_nan: bounds.may_be_nan || value.is_nan(),
        };
        values.into_iter().fold(Self::NONE, with)
    }

    /// The narrowest that hold both.
    pub(in crate::lattice) fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            may_be_nan: self.may_be_nan || other.may_be_nan,
        }
    }

    fn or_nan(self, may_be_nan: bool) -> Self {
        Self { may_be_nan: self.may_be_nan || may_be_nan, ..self }
    }

    fn is_empty(self) -> bool {
        self.low > self.high
    }

    fn holds(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    fn is_unlimited(self) -> bool {
        self.low.is_infinite() || self.high.is_infinite()
    }

    /// Whether they hold `value` and nothing else.
    pub(in crate::lattice) fn are_only(self, value: f64) -> bool {
        self == Self::of([value])
    }

    fn through(self, function: Function) -> Self {
        if self.is_empty() {
            return self;
        }
        let ends = Self::of([self.low, self.high].map(|end| function.apply(end)));
        let result = match function {
            Function::Sin | Function::Cos if self.low < self.high => {
                Self::of([-1.0, 1.0]).or_nan(self.is_unlimited())
            }
            Function::Abs | Function::Log | Function::Sqrt if self.holds(0.0) => {
                ends.join(Self::of([function.apply(0.0)]))
            }
            _ => ends,
        };
        result.or_nan(self.may_be_nan)
    }

    fn combined(self, operator: Operator, right: Self) -> Self {
        let left = self;
        let may_be_nan = left.may_be_nan || right.may_be_nan;
        if left.is_empty() || right.is_empty() {
            return Self::NONE.or_nan(may_be_nan);
        }
        let at = |value: f64| Self::of([right.low, right.high].map(|end| operator.apply(value, end)));
        let corners = at(left.low).join(at(left.high));
        let result = match operator {
            Operator::Add | Operator::Subtract | Operator::Min | Operator::Max => corners,
            Operator::Multiply if left.holds(0.0) || right.holds(0.0) => {
                corners.join(Self::of([0.0])).or_nan(left.is_unlimited() || right.is_unlimited())
            }
            Operator::Multiply => corners,
            Operator::Divide if right.low < 0.0 && right.high >= 0.0 => Self::ANY,
            Operator::Divide => corners.or_nan(left.holds(0.0) && right.holds(0.0)),
            Operator::Power if left.low >= 0.0 || (left.low == left.high && right.low == right.high) => {
                corners
            }
            Operator::Power if right.low == right.high && right.low >= 0.0 && right.low % 1.0 == 0.0 => {
                if left.holds(0.0) {
                    corners.join(at(0.0))
                } else {
                    corners
                }
            }
            Operator::Power => Self::ANY,
            Operator::Compare(outcomes) => {
                let orders = order(left.low, right.high)..=order(left.high, right.low);
                Self::of(orders.map(|order| f64::from(outcomes[order])))
            }
        };
        result.or_nan(may_be_nan)
    }
}

impl<'a> Known<'a> {
    /// What is known of any world with these `neighbours` and `states`, from the first of these `turns` to the last.
    pub(in crate::lattice) fn new(neighbours: &'a Neighbours, states: StateSet, turns: [u64; 2]) -> Self {
        Self { neighbours, degrees: neighbours.degrees(), states, far_states: states, turns }
    }

    pub(in crate::lattice) fn bounds(&self, expression: &Expression) -> Bounds {
        let space = &self.neighbours.space;
        let degrees = || Bounds::of(self.degrees.map(|degree| degree as f64));
        // A cell that is seen as a neighbour has one itself.
        let of_a_neighbour =
            |inner| Self { degrees: self.neighbours.degrees().map(|it| it.max(1)), ..*self }.bounds(inner);
        let of_none = if self.degrees[0] == 0 { Bounds::of([0.0]) } else { Bounds::NONE };
        let is_in = |states: StateSet, possible: StateSet| {
            Bounds::of(possible.iter().map(|state| f64::from(states.contains(state))))
        };
        match expression.node() {
            Node::Number(number) => Bounds::of([*number]),
            Node::Turn => Bounds::of(self.turns.map(|turn| turn as f64)),
            Node::Place(axis) => Bounds::of([0.0, f64::from(space.size.sides()[*axis] - 1)]),
            Node::Map(map) => Bounds::of(map.range()),
            Node::Step(_) => Bounds::of([-1.0, 1.0].map(|sign| sign * f64::from(space.radius()))),
            Node::Weight => {
                Bounds::of(space.network.as_ref().map_or([1.0; 2], |network| network.weight_range()))
            }
            Node::Of(Reading::Is, states) => is_in(*states, self.states),
            Node::Of(Reading::Count, states) => {
                is_in(*states, self.states).combined(Operator::Multiply, degrees())
            }
            Node::Of(Reading::Share, states) => is_in(*states, self.states | self.far_states),
            Node::Unary(function, operand) => self.bounds(operand).through(*function),
            Node::Binary(operator, left, right) => self.bounds(left).combined(*operator, self.bounds(right)),
            Node::If(condition, yes, no) => {
                let condition = self.bounds(condition);
                let branch =
                    |is_taken: bool, branch| if is_taken { self.bounds(branch) } else { Bounds::NONE };
                let yes = branch(condition.low < 0.0 || condition.high > 0.0, yes);
                yes.join(branch(condition.holds(0.0), no)).or_nan(condition.may_be_nan)
            }
            Node::Seen(View::Sum, inner) => {
                let inner = of_a_neighbour(inner);
                let may_cancel = inner.low.is_infinite() && inner.high.is_infinite();
                inner.combined(Operator::Multiply, degrees()).or_nan(may_cancel)
            }
            Node::Seen(View::Other, inner) => of_a_neighbour(inner),
            Node::Seen(View::Highest, inner) => of_a_neighbour(inner).join(of_none),
            Node::Seen(View::Mean, inner) => self.bounds(inner),
            Node::Parameter(_) | Node::Cells | Node::Width | Node::Measure(_) | Node::OfTerm(..) => {
                unreachable!("an expression is bound before it is bounded")
            }
        }
    }

    /// Whether `expression` is sure to be the same function of the cells in all these turns.
    pub(in crate::lattice) fn is_steady(&self, expression: &Expression) -> bool {
        if !expression.reads().contains(Reads::TURN) {
            return true;
        }
        let bounds = self.bounds(expression);
        let is_turn = *expression.node() == Node::Turn;
        bounds.are_only(bounds.low) || (!is_turn && expression.node().operands().all(|it| self.is_steady(it)))
    }
}
