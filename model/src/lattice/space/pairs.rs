//! All pairs of cells that are neighbours, or lie one step apart, in stretches that vectors can run along.

use super::choices::steps;
use super::{Neighbourhood, Space, Step};

/// So many consecutive cells from `first` on, each paired with one of as many from `second` on.
#[derive(Clone, Copy)]
pub(in crate::lattice) struct Stretch {
    pub(in crate::lattice) first: usize,
    pub(in crate::lattice) second: usize,
    pub(in crate::lattice) len: usize,
}

type Stretches<'a> = Box<dyn Iterator<Item = Stretch> + 'a>;

impl Space {
    /// The step to the next cell along each axis of a lattice. A hexagonal one has three.
    pub(in crate::lattice) fn axes(&self) -> Vec<Step> {
        let nearest = if self.is_hexagonal() { Neighbourhood::Hexagonal } else { Neighbourhood::VonNeumann };
        steps(self.size, nearest, 1).into_iter().step_by(2).collect()
    }

    /// Every pair of neighbours, once. In a well-mixed world they are the cells that touch in its picture.
    pub(in crate::lattice) fn links(&self) -> Stretches<'_> {
        let Some(network) = &self.network else {
            return self.pairs_at_each(self.steps.iter().copied().step_by(2));
        };
        Box::new(network.links().iter().map(|&[low, high]| Stretch {
            first: low as usize,
            second: high as usize,
            len: 1,
        }))
    }

    /// The pairs that `interface` counts: the links, but on a square lattice only those across a side.
    pub(in crate::lattice) fn sides(&self) -> Stretches<'_> {
        let has_squares = self.size.depth == 1 && !self.is_hexagonal() && !self.is_network();
        if has_squares { self.pairs_at_each(self.axes().into_iter()) } else { self.links() }
    }

    fn pairs_at_each<'a>(&'a self, steps: impl Iterator<Item = Step> + 'a) -> Stretches<'a> {
        if self.inside.is_none() {
            return Box::new(steps.flat_map(|step| self.places_at(step)));
        }
        Box::new(steps.flat_map(move |step| {
            (0..self.cells())
                .filter_map(move |first| Some(Stretch { first, second: self.beside(first, step)?, len: 1 }))
        }))
    }

    /// Every pair of places that lie one `step` apart, whether or not they are inside the map. The step must be
    /// shorter than the sides. No pair crosses a wall.
    pub(in crate::lattice) fn places_at(&self, step: Step) -> impl Iterator<Item = Stretch> {
        let [width, height, _] = self.size.sides().map(|side| side as usize);
        let places = self.size.cells() as usize;
        // A step straight down or deeper runs along a whole layer or lattice as one line, which makes for longer stretches.
        let (axis, unit, length) = match step {
            [0, 0, _] => (2, width * height, places),
            [0, ..] if !self.is_hexagonal() => (1, width, width * height),
            _ => (0, 1, width),
        };
        let wraps = !self.has_walls();
        (0..places).step_by(length).flat_map(move |first| {
            let start = self.size.place(first as u32);
            let along =
                if axis == 0 { self.columns_of(step, start[1]) } else { step[axis] } as isize * unit as isize;
            let mut across = step;
            across[axis] = 0;
            let (mut other_line, crosses) = self.moved(start, across);
            other_line[0] = 0;
            let second = self.size.index(other_line);
            let shift = along.unsigned_abs().min(length);
            let shift = if along >= 0 { shift } else { length - shift };
            let front = Stretch { first, second: second + shift, len: length - shift };
            let back = Stretch { first: first + length - shift, second, len: shift };
            let (within, over_the_edge) = if along >= 0 { (front, back) } else { (back, front) };
            (wraps || !crosses).then_some(within).into_iter().chain(wraps.then_some(over_the_edge))
        })
    }
}
