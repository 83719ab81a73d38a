//! Sorts the links of a square into classes. Each column near a side has a class of its own, and all the rest share one.
//! So do the rows. A link's class is that of its column, its row and its direction.

use fearless_simd::{prelude::*, u32x16};

use super::circuit::Link;
use crate::lattice::engine::channels::Channels;
use crate::random::wide_product;

#[derive(Clone, Copy)]
pub(super) struct Classes {
    /// How many columns there are, and how many rows.
    sides: [u32; 2],
    /// So many of them at each end have a class of their own.
    margins: [u32; 2],
    pub(super) directions: u32,
}

impl Classes {
    fn new(channels: &Channels, margins: [u32; 2]) -> Self {
        let size = channels.neighbours.space.size;
        let sides = [size.width, size.height];
        Self {
            sides,
            margins: [0, 1].map(|axis| margins[axis].min(sides[axis] / 2)),
            directions: if channels.has_pairs() { channels.neighbours.directions as u32 } else { 1 },
        }
    }

    /// Links that lie alike among the walls.
    pub(super) fn of_circuits(channels: &Channels) -> Self {
        Self::new(channels, [if channels.neighbours.space.has_walls() { channels.reach() } else { 0 }; 2])
    }

    /// Links that also find their cells at the same offsets.
    pub(super) fn of_sites(channels: &Channels) -> Self {
        Self::new(channels, [channels.reach(); 2])
    }

    /// Links that lie alike among the walls, and have the same rates.
    pub(super) fn of_tables(channels: &Channels) -> Self {
        let reads = |axis| channels.all.iter().any(|channel| channel.rate.varies_along(axis));
        let margins = Self::of_circuits(channels).margins;
        Self::new(channels, [0, 1].map(|axis| if reads(axis) { u32::MAX } else { margins[axis] }))
    }

    pub(super) fn len(self) -> usize {
        self.margins.iter().map(|&margin| 2 * margin as usize + 1).product::<usize>()
            * self.directions as usize
    }

    /// The share of the cells that are near no side.
    pub(super) fn share_of_the_middle(self) -> f64 {
        self.margins
            .iter()
            .zip(self.sides)
            .map(|(&margin, side)| 1.0 - f64::from(2 * margin) / f64::from(side))
            .product()
    }

    /// A link of each class in one corner and the middle. The other classes are their mirror images.
    pub(super) fn links_of_a_corner(self, channels: &Channels) -> impl Iterator<Item = Link> {
        let Self { sides, margins, directions } = self;
        let cells = (0..=margins[1]).flat_map(move |y| (0..=margins[0]).map(move |x| y * sides[0] + x));
        cells.flat_map(move |cell| {
            (0..directions as usize).map(move |direction| Link::new(channels, cell, direction))
        })
    }

    /// The classes of the links at these `cells` and in these `directions`.
    #[inline(always)]
    pub(super) fn of<S: Simd>(self, cells: u32x16<S>, directions: u32x16<S>) -> u32x16<S> {
        if self.margins == [0; 2] {
            return directions;
        }
        // The product with the width's inverse gives the row, or the one after it.
        let width = self.sides[0];
        let rows = wide_product(cells, u32::MAX / width + 1).0;
        let rows = (rows * width).simd_gt(cells).select(rows - 1, rows);
        let of_cells = self.along(1, rows) * (2 * self.margins[0] + 1) + self.along(0, cells - rows * width);
        of_cells * self.directions + directions
    }

    #[inline(always)]
    fn along<S: Simd>(self, axis: usize, places: u32x16<S>) -> u32x16<S> {
        let margin = self.margins[axis];
        let last_of_middle = (self.sides[axis] - margin).saturating_sub(1).max(margin);
        places.min(margin) + (places.max(last_of_middle) - last_of_middle)
    }
}
