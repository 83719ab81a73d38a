//! What an event does to its cells.

use std::convert::Infallible;
use std::num::NonZeroU32;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::lattice::model::State;

/// A change of one cell or two.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct Event {
    /// The cell that begins it, and the neighbour that this has picked.
    pub(super) cells: [u32; 2],
    pub(super) outcome: Outcome,
}

/// What a reaction does, wherever it happens. It is one word, since a struct of bytes would be copied in pieces and
/// read whole, which stalls a processor.
///
/// ```text
/// [ the name's place + 1, 12 bits | the second change | the first change | flags, 4 bits ]
/// ```
///
/// A change is the old state and the new, in 4 bits each.
#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct Outcome(NonZeroU32);

impl Outcome {
    /// Only the picked neighbour changes.
    const ONLY_PICKED: u32 = 2;
    const BOTH: u32 = 4;

    /// At least one cell must change. A reaction of one cell has no `partner`.
    pub(super) fn new(from: State, partner: Option<State>, to: [State; 2], name: Option<usize>) -> Self {
        let change = |from: State, to: State| u32::from(from) << 4 | u32::from(to);
        let (flags, first, second) = match partner {
            Some(partner) if from == to[0] => (Self::ONLY_PICKED, change(partner, to[1]), 0),
            Some(partner) if partner != to[1] => (Self::BOTH, change(from, to[0]), change(partner, to[1])),
            _ => (0, change(from, to[0]), 0),
        };
        let name = name.map_or(0, |place| place as u32 + 1);
        Self(NonZeroU32::MIN | (name << 20 | second << 12 | first << 4 | flags))
    }

    /// The place of its reaction's name. If that has none, it is beyond all names.
    #[inline(always)]
    pub(super) fn name(self) -> usize {
        (self.0.get() >> 20).wrapping_sub(1) as usize
    }
}

impl Event {
    /// Calls `change` with each cell that changes, and its old state and its new.
    #[inline(always)]
    pub(super) fn for_each_change(&self, mut change: impl FnMut(u32, [State; 2])) {
        let Ok(()) = self.try_each_change::<Infallible>(
            #[inline(always)]
            |cell, states| {
                change(cell, states);
                Ok(())
            },
        );
    }

    /// Calls `change` with each cell that changes, and its old state and its new, until a call fails.
    #[inline(always)]
    pub(super) fn try_each_change<E>(
        &self,
        mut change: impl FnMut(u32, [State; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        let ([own, picked], bits) = (self.cells, self.outcome.0.get());
        let states = |change: u32| [change as State >> 4, change as State & 15];
        change(
            std::hint::select_unpredictable(bits & Outcome::ONLY_PICKED == 0, own, picked),
            states(bits >> 4),
        )?;
        if bits & Outcome::BOTH == 0 { Ok(()) } else { change(picked, states(bits >> 12)) }
    }
}
