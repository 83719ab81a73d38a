//! Finding that a world has come back to an earlier state, by Brent's method: one generation is
//! kept to compare the later ones with, and replaced after twice as long each time.

use super::engine::Field;
use crate::memory::Pages;
use crate::time::Turn;

/// A copy of one generation, with which later ones are compared.
pub(super) struct Reference {
    turn: Turn,
    /// For how many generations it is kept.
    lifetime: u64,
    alive: Pages<u64>,
}

/// Gives the number of generations since `field` was last as it is now, if that was at `reference`.
/// Without the memory for a reference it finds nothing, which only costs time.
pub(super) fn period(reference: &mut Option<Reference>, field: &Field, turn: Turn) -> Option<u64> {
    let mut lifetime = 1;
    if let Some(known) = reference {
        let age = turn.0 - known.turn.0;
        if *known.alive == **field.alive() {
            return Some(age);
        }
        if age < known.lifetime {
            return None;
        }
        lifetime = age.saturating_mul(2);
    }
    // The old copy is freed first, so that two are never in memory at once.
    *reference = None;
    *reference = field.alive().try_clone().ok().map(|alive| Reference { turn, lifetime, alive });
    None
}
