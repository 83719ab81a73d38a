//! What a user chooses of a lattice besides its size, and the steps to a cell's neighbours that follow.

use super::Step;
use crate::grid::Dimensions;
use crate::parameter::{WholeParameter, named_choices};

/// How many steps of its neighbourhood a cell reaches.
pub const RADIUS: WholeParameter = WholeParameter { name: "the radius", help: "", min: 1, max: 16 };

/// Which cells are a cell's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Neighbourhood {
    /// The four that share a side with it, or in a cube the six that share a face.
    #[default]
    VonNeumann,
    /// All that touch it: eight, or 26 in a cube.
    Moore,
    /// Six. Odd rows lie half a cell to the right.
    Hexagonal,
    /// Every other cell: the world is well mixed.
    All,
}

named_choices!(
    Neighbourhood, "the neighbourhood",
    Self::VonNeumann => "von-neumann",
    Self::Moore => "moore",
    Self::Hexagonal => "hexagonal",
    Self::All => "all"
);

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    /// The first row and column: the boundaries are periodic.
    #[default]
    Torus,
    /// Nothing: an event that picks a neighbour there changes no cell.
    Wall,
}

named_choices!(Edge, "the edge", Self::Torus => "torus", Self::Wall => "wall");

/// The step to each neighbour of a cell, the nearest first, each followed by its opposite. An axis of length 1 has none.
/// The picture of a well-mixed world has cells that touch too, though they are no nearer than any others.
pub(super) fn steps(size: Dimensions, neighbourhood: Neighbourhood, radius: u32) -> Vec<Step> {
    let radius = radius as i32;
    let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal && size.height > 1;
    let [right, down, deep] = size.sides().map(|side| if side > 1 { radius } else { 0 });
    let right = if is_hexagonal { 2 * right } else { right };
    let is_near = |&[x, y, z]: &Step| match neighbourhood {
        _ if is_hexagonal => (x + y) % 2 == 0 && x.abs() + y.abs() <= 2 * radius,
        Neighbourhood::Moore => true,
        Neighbourhood::VonNeumann | Neighbourhood::Hexagonal | Neighbourhood::All => {
            x.abs() + y.abs() + z.abs() <= radius
        }
    };
    let all =
        (0..=deep).flat_map(|z| (-down..=down).flat_map(move |y| (-right..=right).map(move |x| [x, y, z])));
    let mut forward: Vec<Step> = all.filter(|&[x, y, z]| [z, y, x] > [0; 3]).filter(is_near).collect();
    forward.sort_by_key(|&[x, y, z]| (x.abs() + y.abs() + z, z, y, -x));
    forward.into_iter().flat_map(|step| [step, step.map(|along| -along)]).collect()
}
