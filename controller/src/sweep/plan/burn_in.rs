//! The turns that a run's time averages leave out.

use std::fmt;
use std::str::FromStr;

use biotope_model::{RealParameter, SettingError, Turn, WholeParameter};
use serde::{Deserialize, Serialize};

use crate::arguments::TURNS;

pub(crate) const BURN_IN_TURNS: WholeParameter = WholeParameter { name: "the burn-in", ..TURNS };

/// How many turns a run is given to settle. Its time averages are over the picked turns after those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum BurnIn {
    /// The same number at every point.
    Turns(u64),
    /// An expression in `N`, `L` and the parameters.
    Formula(String),
}

/// The number of turns that `text` is, or `None` if it is meant as an expression.
pub(super) fn turns_unless_formula(range: WholeParameter, text: &str) -> Result<Option<Turn>, SettingError> {
    const ANY_NUMBER: RealParameter = RealParameter { name: "", help: "", min: f64::MIN, max: f64::MAX };
    match range.parse(text) {
        Ok(turns) => Ok(Some(Turn(turns))),
        // A plain number such as 2.5 or 10.000 is refused, though the value of an expression is rounded.
        Err(error) if ANY_NUMBER.parse(text).is_ok() && text.contains(['.', ',']) => Err(error),
        Err(_) => Ok(None),
    }
}

impl FromStr for BurnIn {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let turns = turns_unless_formula(BURN_IN_TURNS, text)?;
        Ok(turns.map_or_else(|| Self::Formula(text.trim().into()), |turns| Self::Turns(turns.0)))
    }
}

impl fmt::Display for BurnIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turns(turns) => turns.fmt(f),
            Self::Formula(formula) => formula.fmt(f),
        }
    }
}
