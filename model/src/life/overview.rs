//! A part of a world from afar. Its cost follows its pixels and the live cells, not the distances.

use super::engine::bits::WORD;
use super::layers::CLASSES;
use super::wide_area::WideArea;
use super::world::{Life, Space};
use crate::area::{Area, Cell};
use crate::grid::{Grid, Size};

/// A grid in which each cell stands for a square of a world, and has the highest
/// [`CellState`](super::CellState) in that square.
pub struct Overview {
    squares: Area,
    halvings: u32,
    states: Vec<u8>,
}

impl Life {
    /// These `squares` of 2ⁿ × 2ⁿ cells, where n is `halvings`, as [`WideArea::halved`] counts them.
    /// It takes a byte for each.
    pub fn overview(&self, squares: Area, halvings: u32) -> Overview {
        let mut overview =
            Overview { squares, halvings: halvings.min(63), states: vec![0; squares.size.area() as usize] };
        let cells = WideArea::from(squares).doubled(halvings);
        match &self.space {
            Space::Open(world) => {
                for class in 0..CLASSES {
                    world.visit(class, cells, halvings, &mut |corner, rows| {
                        overview.paint(corner, rows, class as u8 + 1)
                    });
                }
            }
            Space::Bounded(_) => {
                let Some(area) = cells.overlap(self.wide_extent()).map(WideArea::clipped) else {
                    return overview;
                };
                let view = self.view(area);
                let mut row = vec![0; area.size.width as usize];
                let mut top = 0;
                while top < area.size.height {
                    let y = area.corner.y + i64::from(top);
                    let bottom =
                        (u64::from(top) + overview.rest_of_square(y)).min(area.size.height.into()) as u32;
                    view.merge_rows(top..bottom, &mut row);
                    for (&state, x) in row.iter().zip(area.corner.x..) {
                        overview.raise(Cell { x, y }, state);
                    }
                    top = bottom;
                }
            }
        }
        overview
    }
}

impl Overview {
    /// The cells from a column or a row to the end of its square.
    fn rest_of_square(&self, line: i64) -> u64 {
        let side = 1 << self.halvings;
        side - (line as u64 & (side - 1))
    }

    /// Raises the square of `cell` to `state`, if it is one of these.
    fn raise(&mut self, cell: Cell, state: u8) {
        let Area { corner, size } = self.squares;
        let x = (cell.x >> self.halvings).wrapping_sub(corner.x) as u64;
        let y = (cell.y >> self.halvings).wrapping_sub(corner.y) as u64;
        if x < size.width.into() && y < size.height.into() {
            let square = &mut self.states[(y * u64::from(size.width) + x) as usize];
            *square = state.max(*square);
        }
    }

    /// Raises the squares of the live cells in `rows`, which start at `corner`.
    fn paint(&mut self, mut corner: Cell, mut rows: &[u64], state: u8) {
        while !rows.is_empty() {
            let (band, rest) = rows.split_at(self.rest_of_square(corner.y).min(rows.len() as u64) as usize);
            let mut cells = band.iter().fold(0, |all, row| all | row);
            while cells != 0 {
                let cell = corner.moved(cells.trailing_zeros().into(), 0);
                self.raise(cell, state);
                let in_square = self.rest_of_square(cell.x).min(WORD as u64) as u32;
                cells &= u64::MAX.unbounded_shl(cells.trailing_zeros() + in_square);
            }
            corner.y += band.len() as i64;
            rows = rest;
        }
    }
}

impl Grid for Overview {
    fn size(&self) -> Size {
        self.squares.size
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        row.copy_from_slice(&self.states[y as usize * row.len()..][..row.len()]);
    }

    fn merge_rows(&self, rows: std::ops::Range<u32>, row: &mut [u8]) -> bool {
        row.fill(0);
        for states in self.states.chunks(row.len().max(1)).take(rows.end as usize).skip(rows.start as usize) {
            for (merged, &state) in row.iter_mut().zip(states) {
                *merged = state.max(*merged);
            }
        }
        true
    }
}
