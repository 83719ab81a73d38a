//! Connected patches of one species, found by union-find (Hoshen and Kopelman's method).

use std::collections::BTreeMap;

use borsh::{BorshDeserialize, BorshSerialize};

use super::picture::Picture;
use crate::lattice::model::{ByState, State};
use crate::lattice::space::Stretch;
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;

/// The patches of one species that have one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Patches {
    /// The place of their species among the model's.
    pub species: u8,
    /// The cells in each.
    pub size: u32,
    /// How many there are.
    pub count: u32,
}

/// A forest in which each tree is a cluster, and its root is its lowest cell.
struct Forest(Vec<u32>);

impl Forest {
    fn root(&mut self, mut cell: usize) -> usize {
        while self.0[cell] as usize != cell {
            // Halving the path keeps the trees flat.
            self.0[cell] = self.0[self.0[cell] as usize];
            cell = self.0[cell] as usize;
        }
        cell
    }

    fn join(&mut self, first: usize, second: usize) {
        let first = self.root(first);
        let second = self.root(second);
        self.0[first.max(second)] = first.min(second) as u32;
    }
}

impl Picture<'_> {
    /// By species, and then by size. A patch is joined by the links between neighbours.
    pub(super) fn patches(&self) -> Result<Vec<Patches>, OutOfMemory> {
        let of_state = |state: usize| self.species.iter().position(|species| species.has(state as State));
        let species: ByState<Option<u8>> =
            std::array::from_fn(|state| of_state(state).map(|place| place as u8));
        let species_of = |cell: usize| species[usize::from(self.cells[cell])];
        let mut forest = Forest(collected(self.cells.len(), 0..)?);
        for Stretch { first, second, len } in self.space.links() {
            for (cell, other) in (first..first + len).zip(second..) {
                if species_of(cell) == species_of(other) {
                    forest.join(cell, other);
                }
            }
        }
        let mut sizes = collected(self.cells.len(), std::iter::repeat(0u32))?;
        for cell in 0..self.cells.len() {
            if species_of(cell).is_some() {
                sizes[forest.root(cell)] += 1;
            }
        }
        let mut counts = BTreeMap::new();
        for (root, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0) {
            if let Some(species) = species_of(root) {
                *counts.entry((species, size)).or_default() += 1;
            }
        }
        Ok(counts.into_iter().map(|((species, size), count)| Patches { species, size, count }).collect())
    }
}
