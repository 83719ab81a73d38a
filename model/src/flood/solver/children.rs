//! The steps from one depth to the next, sorted with the most promising first.

use super::meter::{Meter, Stopped};
use super::scores::Estimate;

/// In a child's score, a step of its bound counts as this much distance.
const STEP_WEIGHT: u32 = 32;
/// Long lists are worked through in pieces of this length, with a check for cancellation after each.
pub(super) const PIECE: usize = 1 << 14;

/// A step from one of the positions that were kept at the depth before.
#[derive(Clone, Copy, Default)]
pub(super) struct Step(u32);

impl Step {
    pub(super) fn new(parent: usize, colour: usize) -> Self {
        Self((parent << 4 | colour) as u32)
    }

    pub(super) fn parent(self) -> usize {
        self.0 as usize >> 4
    }

    pub(super) fn colour(self) -> usize {
        self.0 as usize & 15
    }
}

/// A step, and what is known of where it leads.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub(super) step: Step,
    /// The score, and in the low byte the bound.
    rank: u32,
}

impl Child {
    pub(super) fn bound(self) -> usize {
        (self.rank & 255) as usize
    }

    /// Lower is better. A position that dominates another has no higher score.
    fn score(self) -> usize {
        (self.rank >> 8) as usize
    }
}

#[derive(Default)]
pub(super) struct Children {
    found: Vec<Child>,
    sorted: Vec<Child>,
    /// For each score, where its next child goes.
    places: Vec<u32>,
}

impl Children {
    pub(super) const BYTES_A_CHILD: usize = 2 * size_of::<Child>();

    pub(super) fn start(&mut self, room: usize) -> Result<(), Stopped> {
        self.found.clear();
        Ok(self.found.try_reserve_exact(room)?)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, step: Step, Estimate { steps, distance }: Estimate) {
        self.found.push(Child { step, rank: (distance + STEP_WEIGHT * steps) << 8 | steps });
    }

    /// A counting sort, which leaves equals in the order that they came.
    pub(super) fn sort(&mut self, meter: &mut Meter) -> Result<(), Stopped> {
        self.sorted.clear();
        self.sorted.try_reserve_exact(self.found.len())?;
        let mut least = usize::MAX;
        let mut most = 0;
        for piece in self.found.chunks(PIECE) {
            self.sorted.extend_from_slice(piece);
            for child in piece {
                least = least.min(child.score());
                most = most.max(child.score());
            }
            meter.spend(piece.len())?;
        }
        self.places.clear();
        self.places.resize((most + 1).saturating_sub(least), 0);
        for piece in self.found.chunks(PIECE) {
            for child in piece {
                self.places[child.score() - least] += 1;
            }
            meter.spend(piece.len())?;
        }
        // Turn each score's count into the place of its first child.
        let mut start = 0;
        for place in &mut self.places {
            let count = *place;
            *place = start;
            start += count;
        }
        for piece in self.found.chunks(PIECE) {
            for &child in piece {
                let place = &mut self.places[child.score() - least];
                self.sorted[*place as usize] = child;
                *place += 1;
            }
            meter.spend(piece.len())?;
        }
        Ok(())
    }

    /// The children as [`Children::sort`] has left them.
    #[inline(always)]
    pub(super) fn sorted(&self) -> &[Child] {
        &self.sorted
    }
}
