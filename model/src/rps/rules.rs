//! What one event does to two neighbouring cells.

use std::fmt;

/// The state of an empty cell. Every other state is a [`Species`].
pub(super) const EMPTY: u8 = 0;

/// What lives in a cell. Its number is the cell's state; an empty cell has state 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    /// Beats scissors.
    Rock = 1,
    /// Beats rock.
    Paper = 2,
    /// Beats paper.
    Scissors = 3,
}

impl Species {
    /// All three, in the order of their states.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rock => "rock",
            Self::Paper => "paper",
            Self::Scissors => "scissors",
        }
    }

    /// The species that this one beats.
    pub const fn prey(self) -> Self {
        match self {
            Self::Rock => Self::Scissors,
            Self::Paper => Self::Rock,
            Self::Scissors => Self::Paper,
        }
    }
}

impl fmt::Display for Species {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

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

    /// The states of the two cells after this event.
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
    a != EMPTY && Species::ALL[a as usize - 1].prey() as u8 == b
}
