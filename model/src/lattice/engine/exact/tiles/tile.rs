//! Cuts a world into tiles. Their sides are powers of two, so some random bits are one of a tile's cells.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::grid::Size;
use crate::lattice::engine::bytes::ByteCells;
use crate::lattice::model::State;
use crate::lattice::space::Space;
use crate::memory::{CACHE_LINE, prefetch};

/// Larger tiles would not fit a core's caches, and smaller ones have more steps that wait.
pub(super) const MOST_CELLS: usize = 512 * 512;
/// How many rows ahead a copy fetches.
const FETCH_AHEAD: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Its first column and row.
    pub(super) corner: [u32; 2],
    pub(super) size: Size,
}

impl Tile {
    pub(super) fn cells(self) -> usize {
        self.size.area() as usize
    }

    /// The column and the row in the world of one of its cells.
    #[inline(always)]
    pub(super) fn place(self, cell: u32) -> [u32; 2] {
        [
            self.corner[0] + (cell & (self.size.width - 1)),
            self.corner[1] + (cell >> self.size.width.trailing_zeros()),
        ]
    }
}

/// A copy of one tile's cells, row after row.
pub(super) struct TileCells(pub(super) Box<[State; MOST_CELLS]>);

impl Default for TileCells {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl TileCells {
    pub(super) fn copy_from(&mut self, rows: &[&mut [State]]) {
        for (y, (own, row)) in self.0.chunks_exact_mut(rows[0].len()).zip(rows).enumerate() {
            // The rows lie too far apart for a CPU to see that they are wanted.
            if let Some(later) = rows.get(y + FETCH_AHEAD) {
                dispatch!(Level::baseline(), simd => (0..later.len()).step_by(CACHE_LINE).for_each(|x| prefetch(simd, later, x)));
            }
            own.copy_from_slice(row);
        }
    }

    pub(super) fn copy_to(&self, rows: &mut [&mut [State]]) {
        for (own, row) in self.0.chunks_exact(rows[0].len()).zip(rows) {
            row.copy_from_slice(own);
        }
    }
}

/// One tile's share of the world's cells.
pub(super) struct Share<'a> {
    pub(super) number: usize,
    pub(super) tile: Tile,
    pub(super) rows: Vec<&'a mut [State]>,
}

pub(super) struct Tiling {
    pub(super) space: Space,
    /// The columns of each tile in a band, and the rows of each band.
    columns: Vec<Range<u32>>,
    bands: Vec<Range<u32>>,
}

impl Tiling {
    /// `most_cells` must be a power of four.
    pub(super) fn new(space: Space, most_cells: usize) -> Self {
        let longest = if space.is_ring() { most_cells } else { most_cells.isqrt() } as u32;
        Self { columns: cut(space.size.width, longest), bands: cut(space.size.height, longest), space }
    }

    pub(super) fn len(&self) -> usize {
        self.columns.len() * self.bands.len()
    }

    fn tile(&self, number: usize) -> Tile {
        let (columns, rows) =
            (&self.columns[number % self.columns.len()], &self.bands[number / self.columns.len()]);
        Tile {
            corner: [columns.start, rows.start],
            size: Size { width: columns.len() as u32, height: rows.len() as u32 },
        }
    }

    /// The tiles with these `numbers`. They have their rows if they are given the world's `cells`.
    pub(super) fn shares<'a>(
        &self,
        numbers: Range<usize>,
        cells: Option<&'a mut ByteCells>,
    ) -> Vec<Share<'a>> {
        let mut shares =
            Vec::from_iter(numbers.map(|number| Share { number, tile: self.tile(number), rows: Vec::new() }));
        let Some(cells) = cells else { return shares };
        let width = self.space.size.width as usize;
        let mut rows = cells.chunks_exact_mut(width).skip(shares[0].tile.corner[1] as usize);
        for band in shares.chunk_by_mut(|one, next| one.tile.corner[1] == next.tile.corner[1]) {
            let Tile { corner, size } = band[0].tile;
            band.iter_mut().for_each(|share| share.rows.reserve_exact(size.height as usize));
            for row in rows.by_ref().take(size.height as usize) {
                let mut rest = &mut row[corner[0] as usize..];
                for share in &mut *band {
                    let own;
                    (own, rest) = rest.split_at_mut(share.tile.size.width as usize);
                    share.rows.push(own);
                }
            }
        }
        shares
    }
}

/// Cuts a `side` into powers of two, each as long as can be up to `longest`.
fn cut(side: u32, longest: u32) -> Vec<Range<u32>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while start < side {
        let end = start + longest.min(1 << (side - start).ilog2());
        parts.push(start..end);
        start = end;
    }
    parts
}
