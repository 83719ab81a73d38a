//! Which lanes a step leaves alone: those that stop before it, those in which it meets a wall, and all if it is void.

use fearless_simd::{prelude::*, u32x16, u64x8};

use super::lanes::WIDE;
use super::packing::Cell;
use super::step_list::{STEPS, StepList};
use super::tiles::Crossing;
use crate::lattice::space::steps::mark;

/// What the lanes are, which decides what a step does at an edge and where it leaves its results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Each lane is a run. A step that is marked as crossing an edge meets a wall.
    Runs,
    /// Each lane is a run, and the two cells of each step have already exchanged their storage.
    RunsAfterSwap,
    /// Each lane is a tile of one world on a torus.
    Tiles,
    /// Each lane is a tile of one world within walls.
    WalledTiles,
}

impl Mode {
    #[inline(always)]
    pub(super) fn is_tiled(self) -> bool {
        matches!(self, Self::Tiles | Self::WalledTiles)
    }
}

/// For each word of some steps, step after step, some of its lanes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct StepLanes(pub(super) [u64; STEPS * WIDE]);

impl StepLanes {
    pub(super) const ALL: Self = Self([u64::MAX; _]);

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, vector: usize) -> u64x8<S> {
        u64x8::simd_from(simd, self.0.as_chunks().0[vector])
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, vector: usize, lanes: u64x8<S>) {
        self.0.as_chunks_mut().0[vector] = *lanes;
    }
}

/// In which steps a reaction can happen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gate {
    /// In any step at a cell that the lane takes, beside a wall too.
    Taking,
    /// In those of them in which no wall parts the two cells.
    Joined,
    /// In the steps along a link that the lane takes.
    Linked,
}

/// For each [`Gate`], the lanes in which some consecutive steps pass it.
#[derive(Clone)]
pub(super) struct Gates([StepLanes; 3]);

pub(super) static OPEN: Gates = Gates([StepLanes::ALL, StepLanes::ALL, StepLanes([0; _])]);

/// Whether all lanes take all the steps of `list` that have these `marks`, and no step crosses an edge.
#[inline(always)]
pub(super) fn are_plain<S: Simd>(simd: S, list: &StepList, marks: &[u32; STEPS]) -> bool {
    list.takers.is_empty() && u32x16::simd_from(simd, *marks).simd_eq(0).all_true()
}

impl Gates {
    #[inline(always)]
    pub(super) fn get(&self, gate: Gate) -> &StepLanes {
        &self.0[gate as usize]
    }

    /// For steps with these `marks` and any `takers`, on cells of the kind `C`.
    #[inline(always)]
    pub(super) fn set<C: Cell>(&mut self, marks: &[u32], takers: &[u64], mode: Mode) {
        let width = C::WIDTH;
        for (step, &marks) in marks.iter().enumerate().take(STEPS) {
            let takers = takers.get(step).copied().unwrap_or(u64::MAX);
            let is_at_a_cell = marks & (mark::VOID | mark::LINK) == 0;
            let is_joined = marks == 0 || (is_at_a_cell && mode.is_tiled());
            for (gate, is_open) in self.0.iter_mut().zip([is_at_a_cell, is_joined, marks == mark::LINK]) {
                gate.0[step * width..][..width].fill(takers & u64::from(is_open).wrapping_neg());
            }
        }
        if mode == Mode::WalledTiles {
            for (lanes, &marks) in self.0[Gate::Joined as usize].0.chunks_exact_mut(width).zip(marks) {
                lanes
                    .iter_mut()
                    .zip(Crossing::new(marks).lanes_within_walls().0)
                    .for_each(|(lanes, open)| *lanes &= open);
            }
        }
    }
}
