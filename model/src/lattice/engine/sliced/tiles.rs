//! The tiled engine's layout: one world cut into 16 × 16 tiles, with a tile in each lane.
//!
//! ```text
//! cell (x, y)  ->  storage  (y mod tile height) × tile width + (x mod tile width)
//!                  lane     (y div tile height) × 16 + (x div tile width)
//! ```
//!
//! A step draws one pair of cells and runs it in every tile, each with its own number. A pair that
//! leaves a tile ends in another lane, so there the second cell is rotated into line and back. The 256 pairs of a step share no cell.
//!
//! Each cell meets its neighbours at the model's rates. But cells a whole tile apart do so at the
//! same moments, and that makes this engine an approximation.

use super::lanes::{Lanes, WIDE, WORD};
use super::planes::{Planes, by_depth};
use crate::grid::Size;
use crate::lattice::engine::process::Process;
use crate::lattice::model::State;
use crate::lattice::space::steps::mark;
use crate::setting_error::SettingError;

pub(super) const TILES_A_SIDE: u32 = 16;
/// The shortest side of a tiled world. Smaller tiles have not been shown to match the model.
const LEAST_SIDE: u32 = 256;
/// In each word, the lanes of the first column of tiles.
const FIRST_COLUMN: u64 = 0x0001_0001_0001_0001;

pub(super) fn check(process: &Process) -> Result<(), SettingError> {
    let size = process.space.size.layer();
    let round = |side: u32| ((side + TILES_A_SIDE / 2) / TILES_A_SIDE * TILES_A_SIDE).max(LEAST_SIDE);
    let nearest = Size { width: round(size.width), height: round(size.height) };
    let refusal = if process.space.is_well_mixed() {
        "the tiled engine cannot run a well-mixed world: choose the exact engine".into()
    } else if !process.space.is_square() {
        "the tiled engine runs only a whole square with 4 or 8 neighbours: choose the exact engine".into()
    } else if process.space.is_ring() {
        "the tiled engine cannot run a ring: choose the exact engine".into()
    } else if nearest != size {
        format!(
            "the tiled engine needs sides that are multiples of {TILES_A_SIDE}, from \
             {LEAST_SIDE} up, not {size}: the nearest such size is {nearest}"
        )
    } else {
        return Ok(());
    };
    Err(SettingError::new(refusal))
}

/// The size of one tile of `world`.
pub(super) fn tile(world: Size) -> Size {
    Size { width: world.width / TILES_A_SIDE, height: world.height / TILES_A_SIDE }
}

/// The storage and the lane of a cell.
pub(super) fn locate(tile: Size, x: u32, y: u32) -> (usize, usize) {
    let storage = y % tile.height * tile.width + x % tile.width;
    let lane = y / tile.height * TILES_A_SIDE + x / tile.width;
    (storage as usize, lane as usize)
}

#[inline(always)]
pub(super) fn read_row(planes: &Planes, tile: Size, y: u32, row: &mut [State]) {
    by_depth!(planes.depth(), DEPTH => read_row_of::<DEPTH>(planes.memory().as_chunks().0.as_chunks().0, tile, y, row));
}

#[inline(always)]
fn read_row_of<const DEPTH: usize>(cells: &[[[u64; WIDE]; DEPTH]], tile: Size, y: u32, row: &mut [State]) {
    let width = tile.width as usize;
    let cells = &cells[(y % tile.height) as usize * width..][..width];
    let first_lane = (y / tile.height * TILES_A_SIDE) as usize;
    // One pass over the cells gathers the row of all 16 tiles. The rest is vector work.
    let mut words = vec![0; DEPTH * width];
    for (x, cell) in cells.iter().enumerate() {
        for (bit, plane) in cell.iter().enumerate() {
            words[bit * width + x] = (plane[first_lane / WORD] >> (first_lane % WORD)) as u16;
        }
    }
    row.fill(0);
    for (column, stretch) in row.chunks_exact_mut(width).enumerate() {
        for (bit, words) in words.chunks_exact(width).enumerate() {
            for (state, word) in stretch.iter_mut().zip(words) {
                *state |= ((word >> column & 1) << bit) as State;
            }
        }
    }
}

/// How far the tile of a step's second cell lies from that of its first.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    marks: u32,
}

impl Crossing {
    #[inline(always)]
    pub(super) fn new(marks: u32) -> Self {
        Self { marks }
    }

    /// Tiles to the right and tiles down, each taken round the world.
    #[inline(always)]
    fn offset(self) -> (u32, u32) {
        let right = match self.marks & (mark::RIGHT | mark::LEFT) {
            mark::RIGHT => 1,
            mark::LEFT => TILES_A_SIDE - 1,
            _ => 0,
        };
        (right, u32::from(self.marks & mark::DOWN != 0))
    }

    /// Gives each lane the bits of the tile that its step leads into.
    pub(super) fn align(self, cell: &mut [u64]) {
        let (right, down) = self.offset();
        rotate(cell, right, down);
    }

    /// Undoes [`Crossing::align`].
    pub(super) fn restore(self, cell: &mut [u64]) {
        let (right, down) = self.offset();
        rotate(cell, (TILES_A_SIDE - right) % TILES_A_SIDE, (TILES_A_SIDE - down) % TILES_A_SIDE);
    }

    /// The tiles whose step does not lead out of the world.
    #[inline(always)]
    pub(super) fn lanes_within_walls(self) -> Lanes {
        let columns = match self.marks & (mark::RIGHT | mark::LEFT) {
            mark::RIGHT => !(FIRST_COLUMN << (TILES_A_SIDE - 1)),
            mark::LEFT => !FIRST_COLUMN,
            _ => u64::MAX,
        };
        let mut lanes = Lanes([columns; WIDE]);
        if self.marks & mark::DOWN != 0 {
            lanes.0[WIDE - 1] &= u64::MAX >> TILES_A_SIDE;
        }
        lanes
    }
}

/// Gives each lane of each plane of `cell` the bit of the tile that lies so far `right` and `down`.
#[inline(always)]
fn rotate(cell: &mut [u64], right: u32, down: u32) {
    let lanes_down = (down * TILES_A_SIDE) as usize;
    let staying = FIRST_COLUMN * (u64::from(u16::MAX) >> right);
    for plane in cell.as_chunks_mut::<WIDE>().0 {
        let before = *plane;
        for (word, after) in plane.iter_mut().enumerate() {
            let [low, high] = [0, 1].map(|next| u128::from(before[(word + lanes_down / WORD + next) % WIDE]));
            let rows = ((high << WORD | low) >> (lanes_down % WORD)) as u64;
            *after = (rows >> right & staying) | (rows << (TILES_A_SIDE - right) & !staying);
        }
    }
}
