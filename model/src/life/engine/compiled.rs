//! A rule in the form that runs fastest.

use super::circuit::Circuit;
use super::kernel::Table;
use crate::life::rule::Rule;

#[derive(Clone)]
pub(in crate::life) enum Compiled {
    Conway,
    Totalistic(Table),
    Isotropic(Circuit),
}

impl Compiled {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        if rule == Rule::default() {
            Self::Conway
        } else if rule.is_totalistic() {
            Self::Totalistic(Table::new(rule))
        } else {
            Self::Isotropic(Circuit::new(rule))
        }
    }

    /// About how many times as long as Conway's rule it takes.
    pub(in crate::life) fn cost(&self) -> u64 {
        match self {
            Self::Conway => 1,
            Self::Totalistic(_) => 2,
            Self::Isotropic(circuit) => 2 + circuit.gates() as u64 / 4,
        }
    }
}
