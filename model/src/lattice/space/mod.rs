//! The cells of a world, and which of them are neighbours. Nothing else knows that: engines and measures ask
//! a [`Space`].
//!
//! The cells of a lattice are numbered row after row and layer after layer. Those outside a map have no number. The
//! cells of a network are its nodes.

mod choices;
mod inside;
mod neighbours;
mod other_steps;
mod pairs;
mod size;
mod step_kinds;
pub(super) mod steps;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

pub use choices::{Edge, Neighbourhood, RADIUS};
pub(super) use inside::Inside;
pub(super) use neighbours::{BEYOND, Neighbours};
pub(super) use pairs::Stretch;
pub use size::parse_size;
pub(super) use size::{check_neighbours, check_size};

use crate::cells::Map;
use crate::grid::Dimensions;
use crate::network::{Drawing, Kind, Network};

/// How far right, down and deeper one cell lies than another. On a hexagonal lattice the first is in half cells.
pub(super) type Step = [i32; 3];

/// How far apart the rows of a hexagonal lattice lie, in cells: √3 / 2.
pub const HEXAGONAL_ROW: f64 = 0.866_025_403_784_438_6;

/// A lattice or a network. Copies share all that is large.
#[derive(Clone, Debug)]
pub(super) struct Space {
    /// A network has a row of nodes.
    pub(super) size: Dimensions,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) edge: Edge,
    radius: u32,
    /// The step in each direction of a lattice. Each at an even place leads forward, and the next is its opposite.
    steps: Arc<[Step]>,
    /// There is none if all cells are inside the map.
    pub(super) inside: Option<Arc<Inside>>,
    /// Each parameter that has a map, by its place in the model's list.
    pub(super) maps: Vec<(usize, Arc<Map>)>,
    /// How its network is drawn, if it is. Until then its nodes have no neighbours, and it serves only to plan a run.
    pub(super) drawing: Option<Drawing>,
    pub(super) network: Option<Arc<Network>>,
}

impl Space {
    pub(super) fn lattice(size: Dimensions, neighbourhood: Neighbourhood, radius: u32, edge: Edge) -> Self {
        let steps = choices::steps(size, neighbourhood, radius).into();
        Self {
            size,
            neighbourhood,
            edge,
            radius,
            steps,
            inside: None,
            maps: Vec::new(),
            drawing: None,
            network: None,
        }
    }

    pub(super) fn of_network(network: Arc<Network>) -> Self {
        let nodes = Self::of_nodes(network.nodes() as u32);
        Self { network: Some(network), ..nodes }
    }

    pub(super) fn of_drawing(drawing: Drawing) -> Self {
        Self { drawing: Some(drawing), ..Self::of_nodes(drawing.nodes()) }
    }

    fn of_nodes(nodes: u32) -> Self {
        Self::lattice(Dimensions::row(nodes), Neighbourhood::VonNeumann, 0, Edge::Torus)
    }

    /// The same neighbourhood on a lattice of another `size` and `edge`, with no map.
    pub(super) fn resized(&self, size: impl Into<Dimensions>, edge: Edge) -> Self {
        Self::lattice(size.into(), self.neighbourhood, self.radius, edge)
    }

    /// How many cells it has, without those outside the map.
    pub(super) fn cells(&self) -> usize {
        self.inside.as_ref().map_or(self.size.cells() as usize, |inside| inside.cells())
    }

    pub(super) fn is_network(&self) -> bool {
        self.network.is_some() || self.drawing.is_some()
    }

    /// On a ring, a cell's neighbours lie beside it.
    pub(super) fn is_ring(&self) -> bool {
        self.size.cells() == u64::from(self.size.width) && !self.is_network()
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.neighbourhood == Neighbourhood::Hexagonal && self.size.height > 1
    }

    pub(super) fn is_well_mixed(&self) -> bool {
        self.neighbourhood == Neighbourhood::All
    }

    /// Whether it is a whole rectangle or ring whose cells meet only those that they touch, or are well mixed. The fastest
    /// methods serve only those.
    pub(super) fn is_square(&self) -> bool {
        self.radius == 1 && self.size.depth == 1 && !self.is_hexagonal() && self.inside.is_none()
    }

    /// Whether its cells may pick among different numbers of neighbours. Beside a wall, a cell picks as any other does.
    pub(super) fn is_uneven(&self) -> bool {
        match (self.drawing, &self.network) {
            (Some(drawing), _) => drawing.kind != Kind::Regular,
            (None, Some(network)) => {
                network.degrees()[0] != network.degrees()[1] || network.links().is_empty()
            }
            (None, None) => false,
        }
    }

    /// Whether a random [step](steps) can stand for a pick by either of its cells.
    pub(super) fn has_two_sided_steps(&self) -> bool {
        !self.is_uneven() && (self.inside.is_none() || self.is_well_mixed())
    }

    /// A well-mixed world has no edge, whatever its setting.
    pub(super) fn has_walls(&self) -> bool {
        self.edge == Edge::Wall && !self.is_well_mixed()
    }

    /// The most directions in which a cell may pick a neighbour.
    pub(super) fn directions(&self) -> usize {
        match (&self.network, self.drawing) {
            (Some(network), _) => network.degrees()[1].max(1),
            (None, Some(drawing)) => drawing.degrees()[1].max(1),
            (None, None) if self.is_well_mixed() => self.cells() - 1,
            (None, None) => self.steps.len(),
        }
    }

    /// In how many directions `cell` may pick a neighbour, each as likely.
    pub(super) fn directions_of(&self, cell: usize) -> usize {
        if self.is_network() { self.linked(cell as u32).len() } else { self.directions() }
    }

    /// In how many directions a cell may pick a neighbour, on average.
    pub(super) fn mean_directions(&self) -> f64 {
        if self.is_network() {
            2.0 * self.link_count() as f64 / self.cells() as f64
        } else {
            self.directions() as f64
        }
    }

    /// How many links its network has.
    pub(super) fn link_count(&self) -> u64 {
        let of_network = self.network.as_ref().map(|network| network.links().len() as u64);
        of_network.or(self.drawing.map(Drawing::links)).unwrap_or(0)
    }

    /// About how many processor cycles drawing its network takes, if that is still to be done.
    pub(super) fn drawing_cycles(&self) -> f64 {
        if self.network.is_none() { 120.0 * self.link_count() as f64 } else { 0.0 }
    }

    /// The fewest and the most neighbours that a cell has.
    fn degrees(&self) -> [usize; 2] {
        let degree = |cell| {
            (0..self.steps.len()).filter(|&direction| self.neighbour(cell, direction).is_some()).count()
        };
        let fewest = match (&self.network, self.drawing, &self.inside) {
            (Some(network), ..) => network.degrees()[0],
            (None, Some(drawing), _) => drawing.degrees()[0],
            _ if self.is_well_mixed() => self.directions(),
            (None, None, Some(inside)) => inside.fewest_neighbours(self, degree),
            // On a hexagonal lattice either end of a row may have the fewest.
            (None, None, None) if self.has_walls() => {
                let (width, cells) = (self.size.width as usize, self.cells());
                [0, width - 1, cells - width, cells - 1].map(degree).into_iter().min().unwrap_or(0)
            }
            (None, None, None) => self.directions(),
        };
        [fewest, self.directions()]
    }

    /// The neighbours of a `node` of its network.
    #[inline(always)]
    pub(super) fn linked(&self, node: u32) -> &[u32] {
        self.network.as_ref().map_or(&[], |network| network.neighbours(node))
    }

    /// The neighbour of `cell` in one `direction`. There is none beyond a wall, outside the map, or past a node's last link.
    pub(super) fn neighbour(&self, cell: usize, direction: usize) -> Option<usize> {
        if self.is_network() {
            return self.linked(cell as u32).get(direction).map(|&node| node as usize);
        }
        if self.is_well_mixed() {
            return Some((cell + 1 + direction) % self.cells());
        }
        self.beside(cell, self.steps[direction])
    }

    /// The cell of a lattice that lies one `step` from `cell`, if there is one.
    fn beside(&self, cell: usize, step: Step) -> Option<usize> {
        let (place, crosses) = self.moved(self.place(cell as u32), step);
        if crosses && self.has_walls() { None } else { self.cell_at(self.size.index(place)) }
    }

    /// Where a `step` that is shorter than the sides leads from `place` on a torus, and whether it crosses an edge.
    #[inline(always)]
    fn moved(&self, place: [u32; 3], mut step: Step) -> ([u32; 3], bool) {
        step[0] = self.columns_of(step, place[1]);
        let (mut moved, mut crosses) = ([0; 3], false);
        for (axis, side) in self.size.sides().into_iter().enumerate() {
            let plain = place[axis].wrapping_add_signed(step[axis]);
            // Of these three, only the one that is within the side does not wrap to a huge number or exceed it.
            moved[axis] = plain.min(plain.wrapping_add(side)).min(plain.wrapping_sub(side));
            crosses |= plain >= side;
        }
        (moved, crosses)
    }

    /// How many columns to the right `step` leads from a cell in this `row`. Odd rows of hexagons lie half a cell to the right.
    #[inline(always)]
    fn columns_of(&self, step: Step, row: u32) -> i32 {
        if self.is_hexagonal() { (step[0] + (row & 1) as i32) >> 1 } else { step[0] }
    }

    /// The step in each direction of a lattice.
    pub(super) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// `dx`, `dy` or `dz` of the neighbour in this `direction`.
    pub(super) fn step_along(&self, axis: usize, direction: usize) -> f64 {
        let unit = if axis == 0 && self.is_hexagonal() { 0.5 } else { 1.0 };
        unit * f64::from(self.steps[direction][axis])
    }

    /// The greatest that one of those can be.
    pub(super) fn radius(&self) -> u32 {
        self.radius
    }

    /// The column, the row and the layer of `cell`.
    #[inline]
    pub(super) fn place(&self, cell: u32) -> [u32; 3] {
        self.size.place(self.inside.as_ref().map_or(cell, |inside| inside.places[cell as usize]))
    }

    /// The cell at this [index](Dimensions::index) of the lattice, unless that is outside the map.
    #[inline]
    pub(super) fn cell_at(&self, index: usize) -> Option<usize> {
        let Some(inside) = &self.inside else { return Some(index) };
        Some(inside.cells_at[index]).filter(|&cell| cell != BEYOND).map(|cell| cell as usize)
    }

    /// The length of each side in cells, by true distances.
    pub(super) fn lengths(&self) -> [f64; 3] {
        let [width, height, depth] = self.size.sides().map(f64::from);
        [width, if self.is_hexagonal() { HEXAGONAL_ROW * height } else { height }, depth]
    }

    /// The longest of those.
    pub(super) fn longest(&self) -> f64 {
        self.lengths().into_iter().fold(0.0, f64::max)
    }
}

/// "200 × 200", or "1000 nodes".
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_network() { write!(f, "{} nodes", self.size.width) } else { self.size.fmt(f) }
    }
}
