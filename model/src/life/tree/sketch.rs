//! Loose cells on their way into a quadtree.

use rustc_hash::FxHashMap;

use super::store::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Store};
use crate::area::Cell;
use crate::life::engine::bits;
use crate::life::layers;
use crate::life::wide_area::WideArea;
use crate::memory::OutOfMemory;

/// The leaves that have live cells, by their column and row among the leaves.
#[derive(Default)]
pub(in crate::life) struct Sketch(FxHashMap<(i64, i64), Leaf>);

impl Sketch {
    pub(in crate::life) fn leaves(&self) -> usize {
        self.0.len()
    }

    /// Adds the cells that `word_at` has in `area`. It gives the 64 cells from a cell on.
    pub(in crate::life) fn stamp(&mut self, area: WideArea, word_at: impl Fn(Cell) -> u64) {
        for place in area.squares(LEAF_SIDE as i64) {
            let corner = Cell { x: place.0 << LEAF_LEVEL, y: place.1 << LEAF_LEVEL };
            let columns = bits::mask(corner.x, area.corner.x, area.end.x);
            let mut cells = [0; LEAF_SIDE];
            for y in corner.y.max(area.corner.y)..area.end.y.min(corner.y + LEAF_SIDE as i64) {
                cells[(y - corner.y) as usize] = (word_at(Cell { x: corner.x, y }) & columns) as u32;
            }
            if cells != [0; LEAF_SIDE] {
                for (row, cells) in self.0.entry(place).or_default().iter_mut().zip(cells) {
                    *row |= cells;
                }
            }
        }
    }

    /// Adds `rows` of 64 cells, from `corner` down.
    pub(in crate::life) fn add_rows(&mut self, corner: Cell, rows: &[u64]) {
        let (area, word_at) = layers::piece(corner, rows);
        self.stamp(area, word_at);
    }

    /// Its cells as a node whose middle is the origin, and that node's level, which is `least_level` or more.
    pub(super) fn fold(self, store: &mut Store, least_level: u32) -> Result<(Id, u32), OutOfMemory> {
        store.reserve(self.0.len())?;
        let mut nodes: Vec<((i64, i64), Id)> =
            self.0.iter().map(|(&place, leaf)| (place, store.leaf(leaf))).collect();
        let mut level = LEAF_LEVEL + 1;
        loop {
            let is_root =
                level >= least_level && nodes.iter().all(|((x, y), _)| matches!((x, y), (-1 | 0, -1 | 0)));
            let shift = i64::from(is_root);
            let mut parents: FxHashMap<(i64, i64), [Id; 4]> = FxHashMap::default();
            for ((x, y), node) in nodes {
                let x = x + shift;
                let y = y + shift;
                parents.entry((x >> 1, y >> 1)).or_default()[(2 * (y & 1) + (x & 1)) as usize] = node;
            }
            store.reserve(parents.len())?;
            nodes = parents.into_iter().map(|(place, quarters)| (place, store.join(quarters))).collect();
            if is_root {
                return Ok((nodes.first().map_or(Id::EMPTY, |&(_, root)| root), level));
            }
            level += 1;
        }
    }
}
