//! A quadtree in a checkpoint.
//!
//! ```text
//! the roots' level, u8 | the number of nodes, u32 | the nodes | each layer's root, u32
//! a node: its level, u8 | a leaf's 32 rows, or the numbers of a branch's four quarters, each a u32
//! ```
//!
//! Nodes are numbered from 1 and come after their quarters. The number 0 is an empty node.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashMap;

use super::quadtree::{LOWEST_LEVEL, Quadtree, WORLD_LEVEL};
use super::store::{Id, LEAF_LEVEL, Leaf};

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "its cells are no quadtree")
}

impl Quadtree {
    pub(in crate::life) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let nodes = self.nodes(&self.roots);
        let numbers: FxHashMap<Id, u32> = nodes.iter().map(|&(node, _)| node).zip(1..).collect();
        let number = |node: Id| numbers.get(&node).copied().unwrap_or(0);
        (self.level as u8, nodes.len() as u32).serialize(out)?;
        for (node, level) in nodes {
            (level as u8).serialize(out)?;
            match level {
                LEAF_LEVEL => out.write_all(self.store.cells(node).map(u32::to_le_bytes).as_flattened())?,
                _ => self.store.quarters(node).map(number).serialize(out)?,
            }
        }
        self.roots.map(number).serialize(out)
    }

    pub(in crate::life) fn read(file: &mut impl Read) -> io::Result<Self> {
        let (level, count) = <(u8, u32)>::deserialize_reader(file)?;
        let mut tree = Self { level: level.into(), ..Self::new()? };
        // A world stops when its cells have crossed the limit, so they may lie a little beyond it.
        if !(LOWEST_LEVEL..=WORLD_LEVEL + 1).contains(&tree.level) {
            return Err(damaged());
        }
        let mut nodes = Vec::new();
        for _ in 0..count {
            tree.store.reserve(1)?;
            let level = u8::deserialize_reader(file)?.into();
            let node = match level {
                ..LEAF_LEVEL => return Err(damaged()),
                LEAF_LEVEL => tree.store.leaf(&Leaf::deserialize_reader(file)?),
                _ => tree.store.join(read_nodes(file, &nodes, level - 1)?),
            };
            nodes.push((node, level));
        }
        tree.roots = read_nodes(file, &nodes, tree.level)?;
        tree.trim()?;
        Ok(tree)
    }
}

/// Reads the numbers of some of the `earlier` nodes, which must be of `level`.
fn read_nodes<const N: usize>(
    file: &mut impl Read,
    earlier: &[(Id, u32)],
    level: u32,
) -> io::Result<[Id; N]> {
    let mut nodes = [Id::EMPTY; N];
    for node in &mut nodes {
        if let Some(index) = u32::deserialize_reader(file)?.checked_sub(1) {
            *node = earlier.get(index as usize).filter(|found| found.1 == level).ok_or_else(damaged)?.0;
        }
    }
    Ok(nodes)
}
