//! The language of rates, weights and measures, as a tree.
//!
//! A file's expression is first [bound](Expression::bound) to numbers for its parameters. What is left of it reads
//! the world. It can then be [evaluated](evaluate) at a cell, [bounded](bounds) over all worlds, or
//! [simplified](simplify) for cells whose states are known.

mod bounds;
mod evaluate;
mod of_many_runs;
mod operators;
mod simplify;

use std::sync::Arc;

use bitflags::bitflags;
pub(in crate::lattice) use bounds::{Bounds, Known};
pub(in crate::lattice) use evaluate::{Pick, ReadCells, Site, Surroundings, Unfolded};
pub(in crate::lattice) use of_many_runs::ManyRuns;
pub(in crate::lattice) use operators::{Function, Operator, choose};
pub(in crate::lattice) use simplify::RateContext;

use super::states::{State, StateSet};
use crate::cells::Map;
use crate::lattice::space::Space;

/// Copies share their nodes, so a definition takes no more memory however often it is used.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::lattice) struct Expression(Arc<Tree>);

#[derive(Debug, PartialEq)]
struct Tree {
    node: Node,
    reads: Reads,
    extent: Extent,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::lattice) enum Node {
    Number(f64),
    /// The parameter at this place in the model's list.
    Parameter(usize),
    /// `N`.
    Cells,
    /// `L`.
    Width,
    /// The built-in measure at this place in their list.
    Measure(usize),
    /// `t`.
    Turn,
    /// `x`, `y` or `z`, as 0, 1 or 2.
    Place(usize),
    /// `dx`, `dy` or `dz`, likewise.
    Step(usize),
    /// `weight`.
    Weight,
    /// A parameter that takes its value in each cell from this.
    Map(Arc<Map>),
    /// `degree` is the count of all states.
    Of(Reading, StateSet),
    /// A reading of the name in `[each]` that has this number and that lists these states.
    OfTerm(Reading, usize, StateSet),
    Unary(Function, Expression),
    Binary(Operator, Expression, Expression),
    /// The condition, the value unless that is 0, and the value if it is.
    If(Expression, Expression, Expression),
    Seen(View, Expression),
}

/// What is asked about some states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lattice) enum Reading {
    /// `is`.
    Is,
    /// `n`.
    Count,
    /// `share`.
    Share,
}

/// From which cells an expression is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lattice) enum View {
    /// The picked neighbour.
    Other,
    /// Each neighbour, and the values are added up.
    Sum,
    /// Each neighbour, and the greatest value counts.
    Highest,
    /// Each cell of the world.
    Mean,
}

bitflags! {
    /// What the value of an expression depends on.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(in crate::lattice) struct Reads: u16 {
        /// The cell from which it is seen, in any way.
        const CELL = 1;
        /// A cell's neighbours.
        const NEIGHBOURS = 1 << 1;
        /// A cell's column, row or layer, or its value in a map.
        const PLACE = 1 << 2;
        /// The place of any cell but that from which it is seen.
        const FAR_PLACE = 1 << 3;
        /// The picked neighbour.
        const OTHER = 1 << 4;
        /// The step to that neighbour.
        const STEP = 1 << 5;
        const SHARES = 1 << 6;
        const TURN = 1 << 7;
        /// Every cell of the world, through `mean` or a built-in measure.
        const PICTURE = 1 << 8;
        /// The weight of the link to the picked neighbour.
        const WEIGHT = 1 << 9;
    }
}

/// How large an expression is, with its definitions written out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::lattice) struct Extent {
    pub(in crate::lattice) nodes: u32,
    /// The longest way from its root to a leaf.
    pub(in crate::lattice) depth: u32,
    /// How deep its views nest.
    pub(in crate::lattice) views: u32,
    /// How many steps away the farthest cell lies whose state it reads.
    pub(in crate::lattice) reach: u32,
}

/// A number for each name that a run's settings decide.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Binding<'a> {
    /// One for each of the model's parameters.
    pub(in crate::lattice) values: &'a [f64],
    /// `N` and `L`.
    pub(in crate::lattice) cells: f64,
    pub(in crate::lattice) width: f64,
    /// The state that each of some names in `[each]` stands for. Any other stands for all of its states together.
    pub(in crate::lattice) terms: &'a [(usize, State)],
    /// One for each built-in measure, if the expression has any.
    pub(in crate::lattice) measures: &'a [f64],
}

impl<'a> Binding<'a> {
    pub(in crate::lattice) fn new(values: &'a [f64], space: &Space) -> Self {
        Self { cells: space.cells() as f64, width: space.size.width.into(), ..Self::of_values(values) }
    }

    /// The binding for an expression which has no `N` and no `L`.
    pub(in crate::lattice) fn of_values(values: &'a [f64]) -> Self {
        Self { values, cells: f64::NAN, width: f64::NAN, terms: &[], measures: &[] }
    }
}

impl Node {
    pub(in crate::lattice) fn operands(&self) -> impl Iterator<Item = &Expression> {
        let operands = match self {
            Self::Number(_)
            | Self::Parameter(_)
            | Self::Cells
            | Self::Width
            | Self::Measure(_)
            | Self::Turn
            | Self::Place(_)
            | Self::Step(_)
            | Self::Weight
            | Self::Map(_)
            | Self::Of(..)
            | Self::OfTerm(..) => [None; 3],
            Self::Unary(_, only) | Self::Seen(_, only) => [Some(only), None, None],
            Self::Binary(_, left, right) => [Some(left), Some(right), None],
            Self::If(condition, yes, no) => [Some(condition), Some(yes), Some(no)],
        };
        operands.into_iter().flatten()
    }

    fn reads(&self) -> Reads {
        let inner = self.operands().fold(Reads::empty(), |all, operand| all | operand.reads());
        let far_place = if inner.contains(Reads::PLACE) { Reads::FAR_PLACE } else { Reads::empty() };
        match self {
            Self::Number(_) | Self::Parameter(_) | Self::Cells | Self::Width => Reads::empty(),
            Self::Measure(_) => Reads::PICTURE,
            Self::Turn => Reads::TURN,
            Self::Place(_) | Self::Map(_) => Reads::CELL | Reads::PLACE,
            Self::Weight => Reads::WEIGHT,
            Self::Step(_) => Reads::STEP,
            Self::Of(reading, _) | Self::OfTerm(reading, ..) => match reading {
                Reading::Is => Reads::CELL,
                Reading::Count => Reads::CELL | Reads::NEIGHBOURS,
                Reading::Share => Reads::SHARES,
            },
            Self::Unary(..) | Self::Binary(..) | Self::If(..) => inner,
            Self::Seen(View::Other, _) => (inner - Reads::CELL) | Reads::OTHER | far_place,
            Self::Seen(View::Sum | View::Highest, _) => inner | Reads::CELL | Reads::NEIGHBOURS | far_place,
            Self::Seen(View::Mean, _) => (inner - Reads::CELL - Reads::PLACE) | Reads::PICTURE,
        }
    }

    fn extent(&self) -> Extent {
        let mut extent = Extent { nodes: 1, ..Extent::default() };
        for inner in self.operands().map(Expression::extent) {
            extent.nodes = extent.nodes.saturating_add(inner.nodes);
            extent.depth = extent.depth.max(inner.depth + 1);
            extent.views = extent.views.max(inner.views);
            extent.reach = extent.reach.max(inner.reach);
        }
        let is_view = matches!(self, Self::Seen(View::Other | View::Sum | View::Highest, _));
        let is_count = matches!(self, Self::Of(Reading::Count, _) | Self::OfTerm(Reading::Count, ..));
        extent.views += u32::from(is_view);
        extent.reach += u32::from(is_view || is_count);
        extent
    }
}

impl From<Node> for Expression {
    fn from(node: Node) -> Self {
        Self(Arc::new(Tree { reads: node.reads(), extent: node.extent(), node }))
    }
}

impl From<f64> for Expression {
    fn from(number: f64) -> Self {
        Node::Number(number).into()
    }
}

impl Expression {
    #[inline(always)]
    pub(in crate::lattice) fn node(&self) -> &Node {
        &self.0.node
    }

    pub(in crate::lattice) fn reads(&self) -> Reads {
        self.0.reads
    }

    pub(in crate::lattice) fn extent(&self) -> Extent {
        self.0.extent
    }

    pub(in crate::lattice) fn as_number(&self) -> Option<f64> {
        if let Node::Number(number) = self.node() { Some(*number) } else { None }
    }

    /// Calls `visit` with each of its nodes.
    pub(in crate::lattice) fn for_each_node(&self, visit: &mut dyn FnMut(&Node)) {
        visit(self.node());
        for operand in self.node().operands() {
            operand.for_each_node(visit);
        }
    }

    pub(in crate::lattice) fn has(&self, wanted: &Node) -> bool {
        self.node() == wanted || self.node().operands().any(|operand| operand.has(wanted))
    }

    /// Whether its value may differ from one cell to the next along this `axis`, whatever their states.
    pub(in crate::lattice) fn varies_along(&self, axis: usize) -> bool {
        let is_own = matches!(self.node(), Node::Map(_)) || *self.node() == Node::Place(axis);
        is_own || self.node().operands().any(|operand| operand.varies_along(axis))
    }

    /// About how many nodes one evaluation visits, where a cell has so many `neighbours`.
    pub(in crate::lattice) fn work(&self, neighbours: f64) -> f64 {
        let inner: f64 = self.node().operands().map(|operand| operand.work(neighbours)).sum();
        match self.node() {
            Node::Of(Reading::Count, _) => 1.0 + neighbours / 2.0,
            Node::Seen(View::Sum | View::Highest, _) => 1.0 + neighbours * inner,
            Node::Unary(..) | Node::Binary(Operator::Power, ..) => 4.0 + inner,
            _ => 1.0 + inner,
        }
    }

    /// This expression with numbers for its parameters, and with all worked out that can be.
    pub(in crate::lattice) fn bound(&self, binding: &Binding) -> Self {
        match *self.node() {
            Node::Parameter(place) => binding.values[place].into(),
            Node::Measure(place) => binding.measures[place].into(),
            Node::Cells => binding.cells.into(),
            Node::Width => binding.width.into(),
            Node::OfTerm(reading, term, all) => {
                let chosen = binding.terms.iter().find(|&&(own, _)| own == term);
                Node::Of(reading, chosen.map_or(all, |&(_, state)| StateSet::only(state))).into()
            }
            _ => self.with_operands(&|operand| operand.bound(binding)),
        }
    }

    /// The value of one that reads nothing of the world.
    pub(in crate::lattice) fn constant(&self, binding: &Binding) -> f64 {
        self.bound(binding).as_number().unwrap_or(f64::NAN)
    }

    /// This expression with the maps of `space` for their parameters, and with 1 for `weight` unless its links have weights.
    pub(in crate::lattice) fn in_space(&self, space: &Space) -> Self {
        let map_of = |place: usize| space.maps.iter().find(|(mapped, _)| *mapped == place);
        match *self.node() {
            _ if space.maps.is_empty() && !self.reads().contains(Reads::WEIGHT) => self.clone(),
            Node::Parameter(place) if let Some((_, map)) = map_of(place) => Node::Map(map.clone()).into(),
            Node::Weight if !space.network.as_ref().is_some_and(|network| network.has_weights()) => {
                1.0.into()
            }
            _ => self.with_operands(&|operand| operand.in_space(space)),
        }
    }

    /// This node with each operand changed, and worked out if they have become numbers.
    fn with_operands(&self, change: &dyn Fn(&Self) -> Self) -> Self {
        match self.node() {
            Node::Unary(function, operand) => Self::unary(*function, change(operand)),
            Node::Binary(operator, left, right) => Self::binary(*operator, change(left), change(right)),
            Node::If(condition, yes, no) => {
                let condition = change(condition);
                match condition.as_number() {
                    Some(number) if number.is_nan() => condition,
                    Some(number) => change(if number == 0.0 { no } else { yes }),
                    None => Node::If(condition, change(yes), change(no)).into(),
                }
            }
            Node::Seen(view, inner) => Node::Seen(*view, change(inner)).into(),
            Node::Number(_)
            | Node::Parameter(_)
            | Node::Cells
            | Node::Width
            | Node::Measure(_)
            | Node::Turn
            | Node::Place(_)
            | Node::Step(_)
            | Node::Weight
            | Node::Map(_)
            | Node::Of(..)
            | Node::OfTerm(..) => self.clone(),
        }
    }

    fn unary(function: Function, operand: Self) -> Self {
        match operand.as_number() {
            Some(number) => function.apply(number).into(),
            None => Node::Unary(function, operand).into(),
        }
    }

    fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (left.as_number(), right.as_number()) {
            (Some(left), Some(right)) => operator.apply(left, right).into(),
            _ => Node::Binary(operator, left, right).into(),
        }
    }
}
