//! Which turns of a run are recorded.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::sync::Arc;

use biotope_model::{SettingError, Turn, WholeParameter};

use crate::arguments::TURNS;

const GAP: WholeParameter = WholeParameter { name: "the gap between picked turns", min: 1, ..TURNS };
const COUNT: WholeParameter = WholeParameter { name: "COUNT", help: "", min: 2, max: 100_000 };

const LISTED: WholeParameter = WholeParameter { name: "a picked turn", ..TURNS };

/// How turns are picked. It is written `K`, `log:COUNT` or `at:TURN,TURN,…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Every {
    /// Each multiple of this, and a run's first and last turn.
    Multiple(NonZeroU64),
    /// This many turns, evenly spaced in their logarithms from 1 to the last. Early ones that round to the
    /// same turn count once. A run's first turn is picked too.
    Logarithmic(u64),
    /// These turns, which ascend.
    Listed(Arc<[Turn]>),
}

impl Every {
    /// Each turn.
    pub const TURN: Self = Self::Multiple(NonZeroU64::MIN);

    /// Whether its turns would crowd the start of a linear axis.
    pub(crate) fn is_logarithmic(&self) -> bool {
        match self {
            Self::Multiple(_) => false,
            Self::Logarithmic(_) => true,
            Self::Listed(turns) => {
                turns.last().is_some_and(|last| turns[(turns.len() - 1) / 2].0 < last.0 / 5)
            }
        }
    }

    /// The last of its turns, if it lists them.
    pub fn last_listed(&self) -> Option<Turn> {
        if let Self::Listed(turns) = self { turns.last().copied() } else { None }
    }

    /// Refuses a list with a turn that a run from turn `first` to turn `last` does not have.
    pub fn check_within(&self, first: Turn, last: Turn) -> Result<(), SettingError> {
        let Self::Listed(turns) = self else { return Ok(()) };
        match turns.iter().find(|turn| !(first..=last).contains(turn)) {
            Some(turn) => {
                let end = if last == Turn::NEVER { "up".into() } else { format!("to {last}") };
                let allowed = format!("a turn of the run, from {first} {end}");
                Err(SettingError::must_be(LISTED.name, &allowed, &turn.to_string()).in_field("every"))
            }
            None => Ok(()),
        }
    }

    fn parse_list(text: &str) -> Result<Self, SettingError> {
        let mut turns =
            text.split(',').map(|turn| LISTED.parse(turn).map(Turn)).collect::<Result<Vec<_>, _>>()?;
        WholeParameter { name: "the number of turns in the list", min: 1, ..COUNT }
            .check(turns.len() as u64)?;
        turns.sort_unstable();
        turns.dedup();
        Ok(Self::Listed(turns.into()))
    }
}

impl FromStr for Every {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        if let Some(count) = text.trim().to_lowercase().strip_prefix("log:") {
            return COUNT
                .parse(count)
                .map(Self::Logarithmic)
                .map_err(|error| error.prefixed("in log:COUNT, "));
        }
        if let Some(list) = text.trim().to_lowercase().strip_prefix("at:") {
            return Self::parse_list(list).map_err(|error| error.prefixed("in at:TURN,TURN, "));
        }
        let gap =
            GAP.parse(text).map_err(|error| error.suffixed(". It may also be log:COUNT or at:TURN,TURN"))?;
        Ok(NonZeroU64::new(gap).map_or(Self::TURN, Self::Multiple))
    }
}

impl fmt::Display for Every {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Multiple(gap) => write!(f, "{gap}"),
            Self::Logarithmic(count) => write!(f, "log:{count}"),
            Self::Listed(turns) => {
                write!(f, "at:{}", Vec::from_iter(turns.iter().map(Turn::to_string)).join(","))
            }
        }
    }
}

/// The turns that `every` picks of one run.
#[derive(Clone, Debug)]
pub struct PickedTurns {
    /// The turn at which the run begins.
    pub first: Turn,
    /// The turn at which it ends.
    pub last: Turn,
    /// How the turns are picked.
    pub every: Every,
}

impl PickedTurns {
    /// For a run whose turns are not known yet.
    pub(crate) const ANY: Self = Self { first: Turn(0), last: Turn::NEVER, every: Every::TURN };

    /// The first picked turn beyond `turn`, or else the last.
    pub fn after(&self, turn: Turn) -> Turn {
        let next = match self.every {
            Every::Multiple(gap) => next_multiple(turn, gap.get()),
            Every::Logarithmic(count) => self.next_logarithmic(turn, count),
            Every::Listed(ref turns) => {
                turns.get(turns.partition_point(|&it| it <= turn)).map_or(self.last, |&it| it)
            }
        };
        next.min(self.last)
    }

    fn next_logarithmic(&self, turn: Turn, count: u64) -> Turn {
        let steps = count.saturating_sub(1);
        // The powers are libm's, which are the same on every system.
        let picked = |step: u64| libm::pow(self.last.0 as f64, step as f64 / steps as f64).round() as u64;
        let mut low = 0;
        let mut high = steps;
        while low < high {
            let middle = (low + high) / 2;
            if picked(middle) > turn.0 {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        if low == steps { self.last } else { Turn(picked(low)) }
    }

    /// Whether a single run records `turn`. It records its first and its last turn even if a list lacks them.
    pub(crate) fn is_recorded(&self, turn: Turn) -> bool {
        turn == self.first || (turn > self.first && self.after(Turn(turn.0 - 1)) == turn)
    }

    /// Whether `turn` is picked.
    pub fn contains(&self, turn: Turn) -> bool {
        let is_left_out = matches!(&self.every, Every::Listed(turns) if turns.binary_search(&turn).is_err());
        self.is_recorded(turn) && !is_left_out
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Turn> {
        let recorded =
            std::iter::successors(Some(self.first), |&turn| (turn < self.last).then(|| self.after(turn)));
        recorded.filter(|&turn| !matches!(self.every, Every::Listed(_)) || self.contains(turn))
    }

    /// How many there are.
    pub(crate) fn count(&self) -> u64 {
        u64::from(self.contains(self.first)) + self.count_after(self.first)
    }

    /// How many lie beyond `turn`, which is not before the first.
    pub(crate) fn count_after(&self, turn: Turn) -> u64 {
        match self.every {
            _ if turn >= self.last => 0,
            Every::Multiple(gap) => self.last.0.div_ceil(gap.get()) - turn.0 / gap,
            Every::Logarithmic(_) | Every::Listed(_) => {
                self.iter().filter(|&picked| picked > turn).count() as u64
            }
        }
    }
}

pub(crate) fn next_multiple(after: Turn, of: u64) -> Turn {
    Turn((after.0 / of).saturating_add(1).saturating_mul(of))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_turn_is_picked_twice_and_only_a_list_leaves_out_the_ends() {
        for (every, first, last, expected) in [
            ("4", 0, 10, &[0, 4, 8, 10][..]),
            ("4", 5, 12, &[5, 8, 12]),
            ("4", 3, 3, &[3]),
            ("log:5", 0, 10_000, &[0, 1, 10, 100, 1000, 10_000]),
            ("LOG:5", 50, 10_000, &[50, 100, 1000, 10_000]),
            ("log:100", 0, 4, &[0, 1, 2, 3, 4]),
            ("log:2", 0, 0, &[0]),
            ("at:7, 3,7,20", 0, 10, &[3, 7]),
            ("at:0,10", 0, 10, &[0, 10]),
        ] {
            let picks = PickedTurns { first: Turn(first), last: Turn(last), every: every.parse().unwrap() };
            assert_eq!(Vec::from_iter(picks.iter().map(|turn| turn.0)), expected, "{every}");
            assert_eq!(Vec::from_iter((0..last + 9).filter(|&turn| picks.contains(Turn(turn)))), expected);
            assert_eq!(picks.count(), expected.len() as u64);
            assert_eq!(
                picks.count_after(Turn(first + 4)),
                expected.iter().filter(|&&it| it > first + 4).count() as u64
            );
        }
    }
}
