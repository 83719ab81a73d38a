//! The steps that wait, and the order in which they are taken.
//!
//! Only an *edge step*, which lies near its tile's edge, can meet a step of another tile. A tile's edge steps are a Poisson
//! process of their own, whose times do not depend on what those steps are. So in the order of their times, the edge steps
//! of all tiles are a uniform shuffle of the tiles' lists, and no time need be drawn. Any other step that waits keeps its
//! place in its own tile's list, and is taken straight after the one before it.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Level, dispatch};

use crate::lattice::space::Space;
use crate::lattice::space::steps::CHANCE_BITS;
use crate::memory::growth::{copy_of, grow_to};
use crate::memory::{OutOfMemory, prefetch};
use crate::random::Generator;

/// So many steps further on, each tile's list is fetched.
const FETCH_AHEAD: usize = 8;

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub(super) struct Waiting {
    /// Its number in the world.
    pub(super) cell: u32,
    pub(super) chance: u32,
    /// When it comes in its period, in 65536ths.
    pub(super) time: u16,
    pub(super) direction: u8,
    pub(super) is_at_edge: bool,
}

impl Waiting {
    /// The time of the step that follows so many `earlier` ones, among `all` of a tile.
    #[inline(always)]
    pub(super) fn time_of(earlier: u64, all: u64) -> u16 {
        (((earlier as u32 + 1) as f32 / (all as u32 + 1) as f32) * 65536.0) as u16
    }

    /// How much of a period has passed at that `time`.
    #[inline(always)]
    pub(super) fn moment_of(time: u16) -> f64 {
        (f64::from(time) + 0.5) / 65536.0
    }
}

#[derive(Default)]
pub(super) struct Queue {
    /// The steps of each tile, the last one first.
    lists: Vec<Vec<Waiting>>,
    /// The number of each tile, once for each edge step that it has left. Fewer than 2¹⁶ tiles fill the largest world.
    lots: Vec<u16>,
}

impl Queue {
    /// Adds the `steps` of the next tile.
    pub(super) fn add_tile(&mut self, mut steps: Vec<Waiting>) -> Result<(), OutOfMemory> {
        let lots = self.lots.len() + steps.iter().filter(|step| step.is_at_edge).count();
        grow_to(&mut self.lots, lots)?;
        self.lots.resize(lots, self.lists.len() as u16);
        steps.reverse();
        self.lists.push(steps);
        Ok(())
    }

    pub(super) fn edge_steps(&self) -> usize {
        self.lots.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lots.is_empty()
    }

    /// Makes way for the next period, once all its steps have been taken.
    pub(super) fn forget_if_empty(&mut self) {
        if self.is_empty() {
            self.lists.clear();
        }
    }

    /// Replaces `steps` with its next so many `edge_steps`, and the others that follow those.
    pub(super) fn take(&mut self, edge_steps: usize, generator: &mut Generator, steps: &mut Vec<Waiting>) {
        // The lots that are drawn gather at the end. Drawing them all first lets their loads overlap.
        let left = self.lots.len().saturating_sub(edge_steps);
        for last in (left..self.lots.len()).rev() {
            self.lots.swap(last, generator.below(last as u64 + 1) as usize);
        }
        steps.clear();
        for tile in self.lots.drain(left..) {
            let list = &mut self.lists[usize::from(tile)];
            dispatch!(Level::baseline(), simd => prefetch(simd, list, list.len().wrapping_sub(FETCH_AHEAD)));
            steps.extend(list.pop());
            while let Some(step) = list.pop_if(|step| !step.is_at_edge) {
                steps.push(step);
            }
        }
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            lists: self.lists.iter().map(|list| copy_of(list)).collect::<Result<_, _>>()?,
            lots: copy_of(&self.lots)?,
        })
    }

    pub(super) fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (&self.lists, &self.lots).serialize(&mut out)
    }

    /// Reads the queue of so many `tiles` of a world in `space`.
    pub(super) fn read(tiles: usize, space: &Space, mut file: &mut dyn Read) -> io::Result<Self> {
        let (lists, lots): (Vec<Vec<Waiting>>, Vec<u16>) = BorshDeserialize::deserialize_reader(&mut file)?;
        let fits = |step: &Waiting| {
            (step.cell as usize) < space.cells()
                && usize::from(step.direction) < space.directions()
                && step.chance >> CHANCE_BITS == 0
        };
        if lists.len() == tiles
            && lists.iter().flatten().all(fits)
            && lots.iter().all(|&tile| usize::from(tile) < tiles)
        {
            Ok(Self { lists, lots })
        } else {
            Err(io::Error::new(io::ErrorKind::InvalidData, "a step that waits fits no cell"))
        }
    }
}
