//! The nodes of quadtrees, each of which is stored once however often it occurs.
//!
//! A node of level n is a square of 2ⁿ cells a side. Level 5 is a leaf of 32 × 32 bits, and each higher one
//! has four quarters: north-west, north-east, south-west and south-east.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::table::{ENTRY_BYTES, Table};
use crate::memory::OutOfMemory;
use crate::memory::growth::grow_to;

pub(in crate::life) const LEAF_LEVEL: u32 = 5;
pub(in crate::life) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// Rows of cells, with the leftmost as the lowest bit.
pub(in crate::life) type Leaf = [u32; LEAF_SIDE];

/// Names a node. Two are equal exactly if their cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::life) struct Id(u32);

impl Id {
    /// The empty node of every level.
    pub(in crate::life) const EMPTY: Self = Self(0);
    /// Stands for a result that has not been computed.
    const UNKNOWN: Self = Self(u32::MAX);
    const LEAF_BIT: u32 = 1 << 31;

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_BIT != 0
    }

    /// Its place among the leaves, or among the branches.
    fn index(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }
}

#[derive(Clone, Copy)]
struct Branch {
    quarters: [Id; 4],
    /// Its centre, a quarter of its side in generations later.
    result: Id,
}

pub(in crate::life) struct Store {
    /// The first of each list is the empty node.
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
    branch_table: Table,
    leaf_table: Table,
}

fn hash_of_branch(quarters: [Id; 4]) -> u64 {
    let pair = |low: Id, high: Id| u64::from(low.0) | u64::from(high.0) << 32;
    let mixed = pair(quarters[0], quarters[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        ^ pair(quarters[2], quarters[3]).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

fn hash_of_leaf(leaf: &Leaf) -> u64 {
    FxBuildHasher.hash_one(leaf)
}

impl Store {
    pub(in crate::life) fn new() -> Result<Self, OutOfMemory> {
        Ok(Self {
            branches: vec![Branch { quarters: [Id::EMPTY; 4], result: Id::EMPTY }],
            leaves: vec![[0; LEAF_SIDE]],
            branch_table: Table::with_room(0)?,
            leaf_table: Table::with_room(0)?,
        })
    }

    /// The most memory that its nodes take, with their share of the tables and of a collection's.
    pub(in crate::life) fn bytes(&self) -> usize {
        bytes_of(self.branches.len(), self.leaves.len())
    }

    /// Makes room for `more` branches, and as many leaves. It must be called before they are made.
    pub(in crate::life) fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let branches = self.branches.len() + more;
        let leaves = self.leaves.len() + more;
        grow_to(&mut self.branches, branches)?;
        grow_to(&mut self.leaves, leaves)?;
        self.branch_table.grow_to(branches)?;
        self.leaf_table.grow_to(leaves)
    }

    /// The node of these four, which must be of one level.
    #[inline(always)]
    pub(in crate::life) fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [Id::EMPTY; 4] {
            return Id::EMPTY;
        }
        let new = self.branches.len() as u32;
        let is_equal = |index: u32| self.branches[index as usize].quarters == quarters;
        let index = self.branch_table.find_or_add(hash_of_branch(quarters), new, is_equal);
        if index == new {
            self.branches.push(Branch { quarters, result: Id::UNKNOWN });
        }
        Id(index)
    }

    pub(in crate::life) fn leaf(&mut self, cells: &Leaf) -> Id {
        if *cells == [0; LEAF_SIDE] {
            return Id::EMPTY;
        }
        let new = self.leaves.len() as u32;
        let is_equal = |index: u32| self.leaves[index as usize] == *cells;
        let index = self.leaf_table.find_or_add(hash_of_leaf(cells), new, is_equal);
        if index == new {
            self.leaves.push(*cells);
        }
        Id(index | Id::LEAF_BIT)
    }

    #[inline(always)]
    pub(in crate::life) fn quarters(&self, branch: Id) -> [Id; 4] {
        self.branches[branch.index()].quarters
    }

    #[inline(always)]
    pub(in crate::life) fn cells(&self, leaf: Id) -> &Leaf {
        &self.leaves[leaf.index()]
    }

    #[inline(always)]
    pub(super) fn result(&self, branch: Id) -> Option<Id> {
        Some(self.branches[branch.index()].result).filter(|&result| result != Id::UNKNOWN)
    }

    pub(super) fn set_result(&mut self, branch: Id, result: Id) {
        self.branches[branch.index()].result = result;
    }

    /// The node in the middle of these four, which are of its level.
    pub(super) fn centre(&mut self, around: [Id; 4], level: u32) -> Id {
        if level > LEAF_LEVEL {
            return self.join(std::array::from_fn(|which| self.quarters(around[which])[3 - which]));
        }
        const HALF: usize = LEAF_SIDE / 2;
        let [north_west, north_east, south_west, south_east] = around.map(|leaf| self.cells(leaf));
        let mut cells = [0; LEAF_SIDE];
        for y in 0..HALF {
            cells[y] = north_west[HALF + y] >> HALF | north_east[HALF + y] << HALF;
            cells[HALF + y] = south_west[y] >> HALF | south_east[y] << HALF;
        }
        self.leaf(&cells)
    }

    /// Drops all but the nodes of `roots`, and renames the rest, in `roots` too. What results of those
    /// need is kept as well if it all fits into `room` bytes.
    pub(super) fn collect(&mut self, roots: &mut [&mut Id], room: usize) -> Result<(), OutOfMemory> {
        let mut names = self.mark(roots, true)?;
        if names.bytes() > room {
            drop(names);
            names = self.mark(roots, false)?;
        }
        names.number();
        let mut kept = names.branches.iter();
        self.branches.retain(|_| kept.next() != Some(&Id::UNKNOWN));
        let mut kept = names.leaves.iter();
        self.leaves.retain(|_| kept.next() != Some(&Id::UNKNOWN));
        for Branch { quarters, result } in &mut self.branches {
            *quarters = quarters.map(|quarter| names.of(quarter));
            *result = names.of(*result);
        }
        for root in roots {
            **root = names.of(**root);
        }
        self.branches.shrink_to_fit();
        self.leaves.shrink_to_fit();
        self.branch_table.clear();
        self.leaf_table.clear();
        for (branch, index) in self.branches.iter().zip(0..).skip(1) {
            self.branch_table.find_or_add(hash_of_branch(branch.quarters), index, |_| false);
        }
        for (leaf, index) in self.leaves.iter().zip(0..).skip(1) {
            self.leaf_table.find_or_add(hash_of_leaf(leaf), index, |_| false);
        }
        Ok(())
    }

    fn mark(&self, roots: &[&mut Id], follows_results: bool) -> Result<Names, OutOfMemory> {
        let unmarked = |len: usize| -> Result<Vec<Id>, OutOfMemory> {
            let mut names = Vec::new();
            grow_to(&mut names, len)?;
            names.resize(len, Id::UNKNOWN);
            names[0] = Id::EMPTY;
            Ok(names)
        };
        let mut names =
            Names { branches: unmarked(self.branches.len())?, leaves: unmarked(self.leaves.len())? };
        let mut stack: Vec<Id> = roots.iter().map(|root| **root).collect();
        while let Some(node) = stack.pop() {
            if node.is_leaf() {
                names.leaves[node.index()] = node;
            } else if std::mem::replace(&mut names.branches[node.index()], node) == Id::UNKNOWN {
                stack.extend(self.quarters(node));
                stack.extend(self.result(node).filter(|_| follows_results));
            }
        }
        Ok(names)
    }
}

fn bytes_of(branches: usize, leaves: usize) -> usize {
    let overhead = ENTRY_BYTES + size_of::<Id>();
    branches * (size_of::<Branch>() + overhead) + leaves * (size_of::<Leaf>() + overhead)
}

/// What each node is called after a collection: [`Id::UNKNOWN`] if it is dropped.
struct Names {
    branches: Vec<Id>,
    leaves: Vec<Id>,
}

impl Names {
    fn bytes(&self) -> usize {
        let kept = |names: &[Id]| names.iter().filter(|&&name| name != Id::UNKNOWN).count();
        bytes_of(kept(&self.branches), kept(&self.leaves))
    }

    /// Closes the gaps between the nodes that are kept.
    fn number(&mut self) {
        for (names, kind) in [(&mut self.branches, 0), (&mut self.leaves, Id::LEAF_BIT)] {
            for (name, index) in names.iter_mut().filter(|name| **name != Id::UNKNOWN).zip(0..).skip(1) {
                *name = Id(index | kind);
            }
        }
    }

    fn of(&self, node: Id) -> Id {
        let names = if node.is_leaf() { &self.leaves } else { &self.branches };
        names.get(node.index()).copied().unwrap_or(Id::UNKNOWN)
    }
}
