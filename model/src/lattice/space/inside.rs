//! Which places of a lattice are inside its map.

use std::sync::OnceLock;

use super::{BEYOND, Edge, Neighbourhood, Space};
use crate::cells::OUTSIDE;
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;

/// What decides a cell's neighbours, besides the map.
type Rules = (Neighbourhood, u32, Edge);

#[derive(Debug)]
pub(in crate::lattice) struct Inside {
    /// The index in the lattice of each cell.
    pub(in crate::lattice) places: Vec<u32>,
    /// The cell at each index, or [`BEYOND`].
    pub(super) cells_at: Vec<u32>,
    /// Finding this reads every cell, and all points of a sweep share it.
    fewest_neighbours: OnceLock<(Rules, usize)>,
}

impl Inside {
    /// The inside of a lattice of so many `places`, unless none `is_outside`.
    pub(in crate::lattice) fn new(
        places: usize,
        is_outside: impl Fn(usize) -> bool,
    ) -> Result<Option<Self>, OutOfMemory> {
        let inside = || (0..places as u32).filter(|&index| !is_outside(index as usize));
        let cells = inside().count();
        if cells == places {
            return Ok(None);
        }
        let mut cells_at = collected(places, std::iter::repeat(BEYOND))?;
        let places = collected(cells, inside())?;
        (0..).zip(&places).for_each(|(cell, &index)| cells_at[index as usize] = cell);
        Ok(Some(Self { places, cells_at, fewest_neighbours: OnceLock::new() }))
    }

    pub(super) fn cells(&self) -> usize {
        self.places.len()
    }

    /// The least `degree` of any cell of `space`, which has this map.
    pub(super) fn fewest_neighbours(&self, space: &Space, degree: impl Fn(usize) -> usize) -> usize {
        let search = || (0..self.cells()).map(&degree).min().unwrap_or(0);
        let rules = (space.neighbourhood, space.radius, space.edge);
        let &(known, fewest) = self.fewest_neighbours.get_or_init(|| (rules, search()));
        if known == rules { fewest } else { search() }
    }

    /// Fills `places` with the states from the index `first` on. `read` gives those of the cells from a number on.
    pub(in crate::lattice) fn spread(
        &self,
        first: usize,
        places: &mut [u8],
        read: impl FnOnce(usize, &mut [u8]),
    ) {
        let cells = &self.cells_at[first..][..places.len()];
        let mut count = cells.iter().filter(|&&cell| cell != BEYOND).count();
        if let Some(&first) = cells.iter().find(|&&cell| cell != BEYOND) {
            read(first as usize, &mut places[..count]);
        }
        for (place, &cell) in cells.iter().enumerate().rev() {
            count -= usize::from(cell != BEYOND);
            places[place] = if cell == BEYOND { OUTSIDE } else { places[count] };
        }
    }
}
