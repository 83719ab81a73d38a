//! Dominance matrices, lattices' cells, maps and networks, in the files that other programs make of them.
#![cfg(test)]

mod cell_arrays;
mod cell_pictures;
mod cell_tables;
mod matrices;
mod networks;
mod rasters;

use biotope_model::{Cells, Size};

/// The lattice that most files here hold.
fn sample() -> Cells {
    Cells::new(Size { width: 3, height: 2 }, vec![0, 1, 2, 3, 0, 1]).unwrap()
}

fn ring(states: &[u8]) -> Cells {
    Cells::new(Size { width: states.len() as u32, height: 1 }, states.into()).unwrap()
}

#[test]
fn cells_must_fill_their_size() {
    let refusal =
        |width, count| Cells::new(Size { width, height: 2 }, vec![0; count]).unwrap_err().to_string();
    assert_eq!(refusal(3, 5), "a 3 × 2 lattice has 6 cells, not 5");
    assert_eq!(refusal(0, 0), "a lattice needs at least one cell, and 0 × 2 has none");
}
