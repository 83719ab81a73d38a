//! A torus of bit-sliced cells, and the loop that the tiled and the batched engine share.
//!
//! All lanes have the same sequence of pairs. Each has its own start and its own kinds of event.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::kind_borders::KindBorders;
use super::kind_masks::{KindMasks, is_down};
use super::pairs::{GROUP, Pairs, steps_in_a_turn};
use super::planes::{Loaded, SlicedCell};
use crate::grid::Size;
use crate::lattice::engine::process::Process;
use crate::lattice::lanes::LANES;
use crate::memory::prefetch;
use crate::random::Generator;
use crate::random::Seed;

/// Where a pair that wraps round one lane's torus ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lattice::engine) enum Seams {
    /// In its own lane: each lane is a world.
    SameLane,
    /// In the lane of the next tile: the next bit going right, the next word going down.
    NextLane,
}

#[derive(Clone)]
pub(in crate::lattice::engine) struct Sliced {
    pairs: Pairs,
    masks: KindMasks,
    seams: Seams,
    mean_events: f64,
}

impl Sliced {
    /// `size` is that of one lane's torus.
    pub(in crate::lattice::engine) fn new(
        process: &Process,
        size: Size,
        seams: Seams,
        generator: &mut Generator,
    ) -> Self {
        let pairs = Pairs::new(size, generator);
        let masks = KindMasks::new(KindBorders::new(process), Seed(generator.word()));
        Self { pairs, masks, seams, mean_events: process.mean_events() }
    }

    pub(in crate::lattice::engine) fn read(
        process: &Process,
        size: Size,
        seams: Seams,
        file: &mut impl Read,
    ) -> io::Result<Self> {
        let pairs = Pairs::read(size, file)?;
        let masks = KindMasks::new(KindBorders::new(process), Seed(u64::deserialize_reader(file)?));
        Ok(Self { pairs, masks, seams, mean_events: process.mean_events() })
    }

    pub(in crate::lattice::engine) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.pairs.write(out)?;
        self.masks.seed().0.serialize(out)
    }

    pub(in crate::lattice::engine) fn follow(&mut self, process: &Process) {
        self.masks.set_borders(KindBorders::new(process));
        self.mean_events = process.mean_events();
    }

    pub(in crate::lattice::engine) fn begin_turn(&self, generator: &mut Generator) -> u64 {
        let events_a_step = if self.seams == Seams::NextLane { LANES as u64 } else { 1 };
        steps_in_a_turn(self.mean_events, events_a_step, generator)
    }

    pub(in crate::lattice::engine) fn run(
        &mut self,
        vectors: Level,
        cells: &mut [SlicedCell],
        steps: u64,
        budget: u64,
    ) -> u64 {
        // Each arm is compiled with its own seams as a constant.
        match self.seams {
            Seams::SameLane => {
                dispatch!(vectors, simd => self.run_with(simd, cells, Seams::SameLane, steps, budget))
            }
            Seams::NextLane => {
                dispatch!(vectors, simd => self.run_with(simd, cells, Seams::NextLane, steps, budget))
            }
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(
        &mut self,
        simd: S,
        cells: &mut [SlicedCell],
        seams: Seams,
        steps: u64,
        budget: u64,
    ) -> u64 {
        let masks = &self.masks;
        let table = self.masks.table();
        self.pairs.for_each(
            simd,
            masks,
            (steps, budget),
            size_of_val(cells),
            #[inline(always)]
            |group, later| {
                for index in 0..GROUP {
                    prefetch(simd, cells, later.first[index] as usize);
                    prefetch(simd, cells, later.second[index] as usize);
                    let first = group.first[index] as usize;
                    let second = group.second[index] as usize;
                    let kinds = table.kinds(simd, group.action[index]);
                    let a = Loaded::load(simd, &cells[first]);
                    let b = Loaded::load(simd, &cells[second]);
                    if seams == Seams::SameLane || first <= second {
                        a.after_meeting(b, kinds).store(&mut cells[first]);
                        b.after_meeting(a, kinds).store(&mut cells[second]);
                    } else {
                        std::hint::cold_path();
                        let down = is_down(group.action[index]);
                        let b =
                            Loaded { low: from_next_tile(b.low, down), high: from_next_tile(b.high, down) };
                        a.after_meeting(b, kinds).store(&mut cells[first]);
                        let b = b.after_meeting(a, kinds);
                        Loaded { low: to_next_tile(b.low, down), high: to_next_tile(b.high, down) }
                            .store(&mut cells[second]);
                    }
                }
            },
        )
    }
}

/// Gives each lane the bit of the tile below it or to its right.
#[inline(always)]
fn from_next_tile<S: Simd>(plane: u16x16<S>, down: bool) -> u16x16<S> {
    if down { plane.rotate_elements_left::<1>() } else { (plane >> 1) | (plane << 15) }
}

/// Undoes [`from_next_tile`].
#[inline(always)]
fn to_next_tile<S: Simd>(plane: u16x16<S>, down: bool) -> u16x16<S> {
    if down { plane.rotate_elements_right::<1>() } else { (plane << 1) | (plane >> 15) }
}
