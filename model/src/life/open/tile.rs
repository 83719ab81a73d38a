//! One tile: 56 × 56 cells in the middle of a block.
//!
//! The four cells along each side of the block are its *halo*. They are stored as dead, and filled from
//! the eight neighbours for a pass, which can then run four generations before the tile itself is spoiled.
//! A tile and its neighbours are numbered 0 to 8, row after row.

use fearless_simd::{prelude::*, u64x4};

use crate::area::Cell;
use crate::life::engine::bits;
use crate::life::engine::block::{self, Block, VECTORS, Vectors};
use crate::life::layers::{self, AGE_LAYERS};
use crate::life::wide_area::WideArea;

pub(super) const HALO: usize = 4;
pub(super) const SIDE: usize = 64 - 2 * HALO;

/// The bits of a row that are the tile's own.
const OWN: u64 = u64::MAX >> (2 * HALO) << HALO;
/// The bits of a row that the tiles to the west, in the same column and to the east can see.
const SEEN_BY: [u64; 3] = [0xf << HALO, OWN, 0xf << SIDE];

/// A tile's column and row among the tiles.
pub(super) type Place = (i64, i64);

pub(super) fn neighbour((x, y): Place, which: usize) -> Place {
    (x + which as i64 % 3 - 1, y + which as i64 / 3 - 1)
}

pub(super) fn area((x, y): Place) -> WideArea {
    WideArea::square(Cell { x: x * SIDE as i64, y: y * SIDE as i64 }, SIDE as i64)
}

/// Row `y` of the tile, with its first cell as the lowest bit.
pub(super) fn row(tile: &Block, y: usize) -> u64 {
    block::row(tile, y + HALO) >> HALO
}

/// The tile at `place`, of those cells of `word_at` that lie in `within`.
pub(super) fn cut(place: Place, within: WideArea, word_at: impl Fn(Cell) -> u64) -> Block {
    let WideArea { corner, end } = area(place);
    let columns = bits::mask(corner.x, within.corner.x, within.end.x);
    let mut tile = block::EMPTY_BLOCK;
    for y in corner.y.max(within.corner.y)..end.y.min(within.end.y) {
        let cells = word_at(Cell { x: corner.x, y }) & columns;
        *block::row_mut(&mut tile, (y - corner.y) as usize + HALO) = cells << HALO & OWN;
    }
    tile
}

#[inline(always)]
pub(super) fn population(tile: &Block) -> u32 {
    tile.as_flattened().iter().map(|word| word.count_ones()).sum()
}

#[inline(always)]
fn across<S: Simd>(simd: S, [west, middle, east]: [&Block; 3], at: usize) -> u64x4<S> {
    u64x4::simd_from(simd, west[at]) >> SIDE as u32
        | u64x4::simd_from(simd, middle[at])
        | u64x4::simd_from(simd, east[at]) << SIDE as u32
}

/// The tile in the middle of these nine, with its halo.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, [above, beside, below]: [[&Block; 3]; 3]) -> Vectors<S> {
    let dead = u64x4::splat(simd, 0);
    let mut cells = [dead; VECTORS];
    for (at, cells) in cells.iter_mut().enumerate() {
        *cells = across(simd, beside, at);
    }
    // A tile's first rows are the first lane of vectors 4 to 7, and its last rows the last lane of 8 to 11.
    for at in 0..HALO {
        cells[at] |= simd.slide_u64x4::<3>(across(simd, above, 2 * HALO + at), dead);
        cells[3 * HALO + at] |= simd.slide_u64x4::<1>(dead, across(simd, below, HALO + at));
    }
    cells
}

/// Replaces `tile` with the middle of `cells`. Returns a bit for each of the nine tiles that can see a change.
#[inline(always)]
pub(super) fn store<S: Simd>(simd: S, cells: &Vectors<S>, tile: &mut Block) -> u16 {
    let own_rows = [[0, OWN, OWN, OWN], [OWN; 4], [OWN; 4], [OWN, OWN, OWN, 0]];
    let mut changes = [u64x4::splat(simd, 0); 4];
    for (quarter, changes) in changes.iter_mut().enumerate() {
        for at in quarter * HALO..(quarter + 1) * HALO {
            let own = cells[at] & u64x4::simd_from(simd, own_rows[quarter]);
            *changes |= own ^ u64x4::simd_from(simd, tile[at]);
            tile[at] = *own;
        }
    }
    let all = changes[0] | changes[1] | changes[2] | changes[3];
    watchers([changes[1][0], all[0] | all[1] | all[2] | all[3], changes[2][3]])
}

/// A bit for each of the nine tiles that can see a live cell of `tile`.
pub(super) fn reach(tile: &Block) -> u16 {
    let merged = |rows: std::ops::Range<usize>| rows.fold(0, |merged, y| merged | block::row(tile, y + HALO));
    watchers([merged(0..HALO), merged(0..SIDE), merged(SIDE - HALO..SIDE)])
}

/// `rows` are those that the tiles above, beside and below can see, each merged into one.
#[inline(always)]
fn watchers(rows: [u64; 3]) -> u16 {
    let mut watchers = 0;
    for which in 0..9 {
        watchers |= u16::from(rows[which / 3] & SEEN_BY[which % 3] != 0) << which;
    }
    watchers
}

/// Ages a tile that went from `before` to `after`, and tells whether any age changed.
#[inline(always)]
pub(super) fn grow_older(ages: &mut [Block; AGE_LAYERS], before: &Block, after: &Block) -> bool {
    let [old, prime, one, two, four] = ages.each_mut().map(|layer| layer.as_flattened_mut());
    let mut changes = 0;
    for (at, (before, after)) in before.as_flattened().iter().zip(after.as_flattened()).enumerate() {
        let was = [old[at], prime[at], one[at], two[at], four[at]];
        let is = layers::older(was, before & after);
        changes |=
            (was[0] ^ is[0]) | (was[1] ^ is[1]) | (was[2] ^ is[2]) | (was[3] ^ is[3]) | (was[4] ^ is[4]);
        [old[at], prime[at], one[at], two[at], four[at]] = is;
    }
    changes != 0
}
