//! What one event does to two neighbouring cells, and which cells are neighbours.

use super::Community;
use crate::parameter::named_choices;

/// The state of an empty cell. Every other state is a species.
pub(super) const EMPTY: u8 = 0;

/// The three things that can happen to a pair of neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// They exchange states.
    Swap,
    /// If exactly one is empty, it takes the other's species.
    Reproduction,
    /// If they hold different species, the loser's cell is emptied.
    Selection,
}

impl EventKind {
    /// All three, in the order of the command line.
    pub const ALL: [Self; 3] = [Self::Swap, Self::Reproduction, Self::Selection];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Swap => "swap",
            Self::Reproduction => "reproduction",
            Self::Selection => "selection",
        }
    }

    /// The states of two cells of rock, paper and scissors after this event.
    pub(super) const fn apply(self, a: u8, b: u8) -> [u8; 2] {
        match self {
            Self::Swap => [b, a],
            Self::Reproduction if a == EMPTY => [b, b],
            Self::Reproduction if b == EMPTY => [a, a],
            Self::Selection if beats(a, b) => [a, EMPTY],
            Self::Selection if beats(b, a) => [EMPTY, b],
            Self::Reproduction | Self::Selection => [a, b],
        }
    }
}

const fn beats(a: u8, b: u8) -> bool {
    b != EMPTY && a == b % 3 + 1
}

/// Which cells are a cell's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The four that share a side with it.
    #[default]
    VonNeumann,
    /// Those, and the four that share a corner.
    Moore,
}

named_choices!(Neighbourhood, "the neighbourhood", Self::VonNeumann => "von-neumann", Self::Moore => "moore");

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edge {
    /// The first ones.
    #[default]
    Torus,
    /// Nothing: an event that picks a neighbour there changes no cell.
    Wall,
}

named_choices!(Edge, "the edge", Self::Torus => "torus", Self::Wall => "wall");

/// Who lives in a world and who meets whom. The default is the classic model: rock, paper and
/// scissors with four neighbours on a torus.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// The species, and who beats whom.
    pub community: Community,
    /// Which cells are neighbours.
    pub neighbourhood: Neighbourhood,
    /// What lies beyond the sides.
    pub edge: Edge,
}

impl Rules {
    /// Rules with these three parts.
    pub fn new(community: Community, neighbourhood: Neighbourhood, edge: Edge) -> Self {
        Self { community, neighbourhood, edge }
    }

    pub(super) fn are_classic(&self) -> bool {
        self.community.is_classic()
            && self.neighbourhood == Neighbourhood::VonNeumann
            && self.edge == Edge::Torus
    }
}
