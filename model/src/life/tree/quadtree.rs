//! An open world's layers as quadtrees, whose roots have the origin in their middle.

use rustc_hash::FxHashMap;

use super::sketch::Sketch;
use super::store::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Store};
use crate::area::Cell;
use crate::life::engine::bits;
use crate::life::layers::{ALIVE, CLASSES, LAYERS, Visitor};
use crate::life::wide_area::WideArea;
use crate::memory::OutOfMemory;
use crate::setting_error::SettingError;

pub(in crate::life) const LOWEST_LEVEL: u32 = LEAF_LEVEL + 1;
/// The level of the square that an open world's live cells must stay in.
pub(in crate::life) const WORLD_LEVEL: u32 = 61;
pub(in crate::life) const WORLD_LIMIT: &str = "within 2^60 of its middle";

pub(in crate::life) struct Quadtree {
    pub(in crate::life) store: Store,
    /// The least that holds the live cells, between any two operations.
    pub(in crate::life) level: u32,
    pub(in crate::life) roots: [Id; LAYERS],
}

/// The cells of a root of `level`.
pub(in crate::life) fn root_area(level: u32) -> WideArea {
    WideArea::square(Cell::default(), 0).grown(1 << (level - 1))
}

pub(in crate::life) fn check_within_world(cells: WideArea) -> Result<(), SettingError> {
    if root_area(WORLD_LEVEL).contains(cells) {
        return Ok(());
    }
    Err(SettingError::new(format!("an open world's cells must lie {WORLD_LIMIT}")))
}

/// Where a quarter of a node of `level` starts, from that node's corner.
fn offset(which: usize, level: u32) -> Cell {
    Cell { x: (which as i64 % 2) << (level - 1), y: (which as i64 / 2) << (level - 1) }
}

impl Quadtree {
    pub(in crate::life) fn new() -> Result<Self, OutOfMemory> {
        Ok(Self { store: Store::new()?, level: LOWEST_LEVEL, roots: [Id::EMPTY; LAYERS] })
    }

    /// A copy of its cells, without the nodes that only remember results.
    pub(in crate::life) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self { level: self.level, ..Self::new()? };
        let mut copies = FxHashMap::default();
        for (node, level) in self.nodes(&self.roots) {
            copy.store.reserve(1)?;
            let new = if level == LEAF_LEVEL {
                copy.store.leaf(self.store.cells(node))
            } else {
                copy.store
                    .join(self.store.quarters(node).map(|old| copies.get(&old).copied().unwrap_or(Id::EMPTY)))
            };
            copies.insert(node, new);
        }
        copy.roots = self.roots.map(|old| copies.get(&old).copied().unwrap_or(Id::EMPTY));
        Ok(copy)
    }

    /// Each node under `roots` that is not empty, once, with its level. A node comes after its quarters,
    /// and the order depends on the cells alone.
    pub(in crate::life) fn nodes(&self, roots: &[Id]) -> Vec<(Id, u32)> {
        let mut nodes = Vec::new();
        let mut seen = FxHashMap::default();
        for &root in roots {
            self.reduce((root, self.level), &mut seen, &mut |node, level, _| nodes.push((node, level)));
        }
        nodes
    }

    /// What `of` makes of a node, from its level and from what it made of the quarters, if there are any.
    /// It is asked once about each node, and an empty one gives the default.
    fn reduce<T: Copy + Default>(
        &self,
        (node, level): (Id, u32),
        known: &mut FxHashMap<Id, T>,
        of: &mut impl FnMut(Id, u32, [T; 4]) -> T,
    ) -> T {
        if node == Id::EMPTY {
            return T::default();
        }
        if let Some(&value) = known.get(&node) {
            return value;
        }
        let quarters = if level == LEAF_LEVEL { [Id::EMPTY; 4] } else { self.store.quarters(node) };
        let parts = quarters.map(|quarter| self.reduce((quarter, level - 1), known, of));
        let value = of(node, level, parts);
        known.insert(node, value);
        value
    }

    /// Counts the living, ages 6 and over, and ages 11 and over.
    pub(in crate::life) fn census(&self) -> [u128; CLASSES] {
        let mut known = FxHashMap::default();
        let mut count = |node, level, parts: [u128; 4]| match level {
            LEAF_LEVEL => self.store.cells(node).iter().map(|row| row.count_ones()).sum::<u32>().into(),
            _ => parts.iter().sum(),
        };
        std::array::from_fn(|layer| self.reduce((self.roots[layer], self.level), &mut known, &mut count))
    }

    /// How many leaves with live cells it would unfold to.
    pub(in crate::life) fn unfolded_leaves(&self) -> u64 {
        let mut count = |_, _, parts: [u64; 4]| parts.into_iter().fold(0, u64::saturating_add).max(1);
        let mut known = FxHashMap::default();
        // In a damaged checkpoint, the ages may have more than the living.
        let leaves = self.roots.map(|root| self.reduce((root, self.level), &mut known, &mut count));
        leaves.into_iter().max().unwrap_or_default()
    }

    pub(in crate::life) fn bounding_box(&self) -> Option<WideArea> {
        let mut surround = |node, level, parts: [Option<WideArea>; 4]| match level {
            LEAF_LEVEL => {
                bits::bounding_box(self.store.cells(node).map(u64::from).chunks(1)).map(WideArea::from)
            }
            _ => (0..4)
                .filter_map(|which| Some(parts[which]?.moved(offset(which, level))))
                .reduce(WideArea::union),
        };
        let found = self.reduce((self.roots[ALIVE], self.level), &mut FxHashMap::default(), &mut surround)?;
        Some(found.moved(root_area(self.level).corner))
    }

    /// Shows `visitor` the rows of `layer` that lie in `area`. They may reach past its sides. Of each square
    /// of 2ⁿ cells a side, where n is `halvings`, it may show one cell in place of all.
    pub(in crate::life) fn visit(&self, layer: usize, area: WideArea, halvings: u32, visitor: Visitor<'_>) {
        let mut stack = vec![(self.roots[layer], self.level, root_area(self.level).corner)];
        while let Some((node, level, corner)) = stack.pop() {
            let part = WideArea::square(corner, 1 << level).overlap(area);
            let Some(part) = part.filter(|_| node != Id::EMPTY) else { continue };
            // The root lies across four such squares.
            if level <= halvings && level < self.level {
                visitor(corner, &[1]);
            } else if level == LEAF_LEVEL {
                let rows = self.store.cells(node).map(u64::from);
                let rows = &rows[(part.corner.y - corner.y) as usize..][..part.height() as usize];
                visitor(Cell { x: corner.x, y: part.corner.y }, rows);
            } else {
                for (which, quarter) in self.store.quarters(node).into_iter().enumerate().rev() {
                    let by = offset(which, level);
                    stack.push((quarter, level - 1, corner.moved(by.x, by.y)));
                }
            }
        }
    }

    /// `root` in the middle of a node of the next level. The store must have room for five nodes.
    pub(super) fn padded(&mut self, root: Id) -> Id {
        let quarters = self.store.quarters(root);
        let padded = std::array::from_fn(|which| {
            let mut around = [Id::EMPTY; 4];
            around[3 - which] = quarters[which];
            self.store.join(around)
        });
        self.store.join(padded)
    }

    /// Lowers the level as far as the live cells allow.
    pub(in crate::life) fn trim(&mut self) -> Result<(), OutOfMemory> {
        self.store.reserve(64 * LAYERS)?;
        while self.level > LOWEST_LEVEL && self.has_empty_border() {
            self.level -= 1;
            self.roots = self.roots.map(|root| self.store.centre(self.store.quarters(root), self.level));
        }
        Ok(())
    }

    fn has_empty_border(&self) -> bool {
        self.store.quarters(self.roots[ALIVE]).into_iter().enumerate().all(|(which, quarter)| {
            self.store
                .quarters(quarter)
                .into_iter()
                .enumerate()
                .all(|(part, node)| part == 3 - which || node == Id::EMPTY)
        })
    }

    /// Sets the cells of `sketch` in `layer`.
    pub(in crate::life) fn stamp(&mut self, layer: usize, sketch: Sketch) -> Result<(), OutOfMemory> {
        let cells = self.fold(sketch)?;
        self.roots[layer] = self.merge([self.roots[layer], cells], self.level, Merge::Add)?;
        self.trim()
    }

    /// Kills the cells of `sketch`.
    pub(in crate::life) fn erase(&mut self, sketch: Sketch) -> Result<(), OutOfMemory> {
        let cells = self.fold(sketch)?;
        for layer in (0..LAYERS).rev() {
            self.roots[layer] = self.merge([self.roots[layer], cells], self.level, Merge::Remove)?;
        }
        self.trim()
    }

    /// `sketch` as a node, and the roots raised to its level.
    fn fold(&mut self, sketch: Sketch) -> Result<Id, OutOfMemory> {
        let (cells, level) = sketch.fold(&mut self.store, self.level)?;
        while self.level < level {
            self.store.reserve(5 * LAYERS)?;
            self.roots = self.roots.map(|root| self.padded(root));
            self.level += 1;
        }
        Ok(cells)
    }

    fn merge(&mut self, [node, cells]: [Id; 2], level: u32, merge: Merge) -> Result<Id, OutOfMemory> {
        if node == Id::EMPTY || cells == Id::EMPTY {
            return Ok(if node == Id::EMPTY && merge == Merge::Add { cells } else { node });
        }
        if level == LEAF_LEVEL {
            let [old, cells] = [node, cells].map(|leaf| self.store.cells(leaf));
            let mut merged: Leaf = *old;
            for y in 0..LEAF_SIDE {
                merged[y] = if merge == Merge::Add { old[y] | cells[y] } else { old[y] & !cells[y] };
            }
            self.store.reserve(1)?;
            return Ok(self.store.leaf(&merged));
        }
        let mut quarters = self.store.quarters(node);
        for (quarter, cells) in quarters.iter_mut().zip(self.store.quarters(cells)) {
            *quarter = self.merge([*quarter, cells], level - 1, merge)?;
        }
        self.store.reserve(1)?;
        Ok(self.store.join(quarters))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Merge {
    Add,
    Remove,
}
