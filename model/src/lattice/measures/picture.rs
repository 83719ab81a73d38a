//! The cells of one run at one turn, with what the measures need to know of their lattice.

use std::borrow::Cow;

use crate::lattice::model::Species;
use crate::lattice::model::{MOST_STATES, State};
use crate::lattice::space::Space;
use crate::memory::OutOfMemory;
use crate::memory::growth::zeroed;

pub(in crate::lattice) struct Picture<'a> {
    /// In the order of their numbers.
    pub(in crate::lattice) cells: &'a [State],
    pub(in crate::lattice) space: &'a Space,
    pub(in crate::lattice) species: &'a [Species],
}

impl Picture<'_> {
    /// The state at each place of the lattice, with [`OUTSIDE`](crate::OUTSIDE) for those outside its map.
    pub(super) fn places(&self) -> Result<Cow<'_, [State]>, OutOfMemory> {
        let Some(inside) = &self.space.inside else { return Ok(self.cells.into()) };
        let mut places = zeroed(self.space.size.cells() as usize)?;
        inside.spread(0, &mut places, |_, states| states.copy_from_slice(self.cells));
        Ok(places.into())
    }

    /// The share of the cells in each state.
    pub(super) fn shares(&self) -> [f64; MOST_STATES] {
        let mut counts = [0u32; MOST_STATES];
        for &state in self.cells {
            counts[usize::from(state)] += 1;
        }
        counts.map(|count| f64::from(count) / self.cells.len() as f64)
    }
}
