//! The value of a bound expression at one cell of a world.

use super::{Expression, Node, Operator, Reading, Reads, View, choose};
use crate::lattice::model::states::{ByState, State, StateSet};
use crate::lattice::space::{BEYOND, Neighbours};

/// A world's cells, however they are kept.
pub(in crate::lattice) trait ReadCells {
    fn state(&self, cell: u32) -> State;
}

impl ReadCells for [State] {
    #[inline(always)]
    fn state(&self, cell: u32) -> State {
        self[cell as usize]
    }
}

impl ReadCells for dyn Fn(u32) -> State + '_ {
    fn state(&self, cell: u32) -> State {
        self(cell)
    }
}

/// A cell and its state. In a well-mixed world only the state of a neighbour is read, so its cell may be any.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Site {
    pub(in crate::lattice) cell: u32,
    pub(in crate::lattice) state: State,
}

/// The neighbour that a cell has picked.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Pick {
    /// The cell that has picked.
    pub(in crate::lattice) by: u32,
    pub(in crate::lattice) other: Site,
    pub(in crate::lattice) direction: usize,
}

impl Pick {
    /// This serves a reaction of one cell, whose rate reads no pick.
    pub(in crate::lattice) fn none(own: Site) -> Self {
        Self { by: own.cell, other: own, direction: 0 }
    }
}

/// All that an expression can see.
pub(in crate::lattice) struct Surroundings<'a, Cells: ?Sized = [State]> {
    pub(in crate::lattice) cells: &'a Cells,
    pub(in crate::lattice) neighbours: &'a Neighbours,
    /// The number of cells in each state.
    pub(in crate::lattice) counts: &'a ByState<u64>,
    /// How many whole turns are done.
    pub(in crate::lattice) turn: u64,
    /// The column and the row of cell 0, if the cells are one tile of a world.
    pub(in crate::lattice) corner: [u32; 2],
    pub(in crate::lattice) unfolded: Option<Unfolded<'a>>,
}

/// Where some cells really lie, if they are a copy of the surroundings of one step.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Unfolded<'a> {
    /// The cell of the world that each stands for.
    pub(in crate::lattice) cells: &'a [u32],
    pub(in crate::lattice) world: &'a Neighbours,
}

impl<'a, Cells: ReadCells + ?Sized> Surroundings<'a, Cells> {
    /// The surroundings in a whole world.
    #[inline(always)]
    pub(in crate::lattice) fn new(
        cells: &'a Cells,
        neighbours: &'a Neighbours,
        counts: &'a ByState<u64>,
        turn: u64,
    ) -> Self {
        Self { cells, neighbours, counts, turn, corner: [0; 2], unfolded: None }
    }

    /// The column, the row and the layer of `cell` in its world.
    pub(in crate::lattice) fn place(&self, cell: u32) -> [u32; 3] {
        let [x, y, z] = self.world().place(self.real(cell));
        [self.corner[0] + x, self.corner[1] + y, z]
    }

    fn world(&self) -> &Neighbours {
        self.unfolded.map_or(self.neighbours, |unfolded| unfolded.world)
    }

    fn real(&self, cell: u32) -> u32 {
        self.unfolded.map_or(cell, |unfolded| unfolded.cells[cell as usize])
    }

    #[inline(always)]
    pub(in crate::lattice) fn site(&self, cell: u32) -> Site {
        Site { cell, state: self.cells.state(cell) }
    }

    /// The value of `expression`, seen from `own`.
    pub(in crate::lattice) fn value(&self, expression: &Expression, own: Site, pick: &Pick) -> f64 {
        let value =
            |operand: &Expression| operand.as_number().unwrap_or_else(|| self.value(operand, own, pick));
        let space = &self.neighbours.space;
        match expression.node() {
            Node::Number(number) => *number,
            Node::Turn => self.turn as f64,
            Node::Place(axis) => self.place(own.cell)[*axis].into(),
            Node::Map(map) => map.at(self.place(own.cell)),
            Node::Step(axis) => self.world().space.step_along(*axis, pick.direction),
            Node::Weight => {
                let network = self.world().space.network.as_ref();
                network.map_or(1.0, |network| network.weight(self.real(pick.by), self.real(pick.other.cell)))
            }
            Node::Of(Reading::Is, states) => states.contains(own.state).into(),
            Node::Of(Reading::Count, states) => self.count(own, *states) as f64,
            Node::Of(Reading::Share, states) => self.population(*states) as f64 / space.cells() as f64,
            Node::Unary(function, operand) => function.apply(value(operand)),
            Node::Binary(operator, left, right) => operator.apply(value(left), value(right)),
            Node::If(condition, yes, no) => choose(value(condition), || value(yes), || value(no)),
            Node::Seen(View::Other, inner) => self.value(inner, pick.other, pick),
            Node::Seen(View::Sum, inner) => {
                let mut sum = 0.0;
                self.for_each_neighbour(own, |site, times| sum += times * self.value(inner, site, pick));
                sum
            }
            Node::Seen(View::Highest, inner) => {
                let mut highest = None;
                self.for_each_neighbour(own, |site, _| {
                    let next = self.value(inner, site, pick);
                    highest = Some(highest.map_or(next, |so_far| Operator::Max.apply(so_far, next)));
                });
                highest.unwrap_or(0.0)
            }
            Node::Seen(View::Mean, inner) => {
                let values = (0..space.cells() as u32).map(|cell| self.value(inner, self.site(cell), pick));
                values.sum::<f64>() / space.cells() as f64
            }
            Node::Parameter(_) | Node::Cells | Node::Width | Node::Measure(_) | Node::OfTerm(..) => {
                unreachable!("an expression is bound before it is evaluated")
            }
        }
    }

    /// What changes for all cells at once. In a well-mixed world, their neighbours do.
    pub(in crate::lattice) fn global(&self) -> Reads {
        let neighbours =
            if self.neighbours.space.is_well_mixed() { Reads::NEIGHBOURS } else { Reads::empty() };
        Reads::SHARES | Reads::TURN | neighbours
    }

    /// Adds to `words` all that `expression` reads round `own`, and nothing that is [global](Self::global). Two cells
    /// with the same words have the same value, whatever becomes of the shares and the turn.
    pub(in crate::lattice) fn describe(
        &self,
        expression: &Expression,
        own: Site,
        pick: &Pick,
        words: &mut Vec<u64>,
    ) {
        match expression.node() {
            Node::Number(_) => {}
            _ if !expression.reads().intersects(self.global()) => {
                words.push(self.value(expression, own, pick).to_bits());
            }
            Node::Seen(View::Other, inner) => self.describe(inner, pick.other, pick, words),
            Node::Seen(_, inner) => {
                words.push(self.neighbours.of(own.cell).count() as u64);
                for cell in self.neighbours.of(own.cell) {
                    self.describe(inner, self.site(cell), pick, words);
                }
            }
            node => node.operands().for_each(|operand| self.describe(operand, own, pick, words)),
        }
    }

    /// How many neighbours of `own` are in one of `states`.
    #[inline]
    pub(in crate::lattice) fn count(&self, own: Site, states: StateSet) -> u64 {
        if self.neighbours.space.is_well_mixed() {
            return self.population(states).saturating_sub(states.contains(own.state).into());
        }
        let mut count = 0;
        self.neighbours.for_each(own.cell, |cell| {
            count += u64::from(cell != BEYOND && states.contains(self.cells.state(cell)));
        });
        count
    }

    fn population(&self, states: StateSet) -> u64 {
        states.iter().map(|state| self.counts[usize::from(state)]).sum()
    }

    /// Calls `visit` with each neighbour, and how many it stands for. In a well-mixed world, one stands for all that
    /// share its state.
    #[inline(always)]
    fn for_each_neighbour(&self, own: Site, mut visit: impl FnMut(Site, f64)) {
        if !self.neighbours.space.is_well_mixed() {
            return self.neighbours.of(own.cell).for_each(|cell| visit(self.site(cell), 1.0));
        }
        for state in StateSet::ALL.iter() {
            let times = self.count(own, StateSet::only(state));
            if times > 0 {
                visit(Site { state, ..own }, times as f64);
            }
        }
    }
}
