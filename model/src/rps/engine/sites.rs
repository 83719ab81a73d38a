//! A torus of 256-lane sites, and the loop that the tiled and the batched engine share.
//!
//! All lanes have the same sequence of pairs. Each has its own start and its own kinds of event.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::KindOdds;
use super::kind_masks::{KindMasks, is_down};
use super::pairs::{GROUP, Pairs};
use super::site::{Lanes, Site};
use crate::memory::{Pages, prefetch};
use crate::random::Generator;
use crate::{OutOfMemory, Seed, Size};

/// Where a pair that wraps round the torus of sites ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seams {
    /// In its own lane: each lane is a world.
    SameLane,
    /// In the lane of the next tile: the next bit going right, the next word going down.
    NextLane,
}

pub(super) struct Sites {
    sites: Pages<Site>,
    pub(super) pairs: Pairs,
    pub(super) masks: KindMasks,
}

impl Sites {
    pub(super) fn random(size: Size, odds: KindOdds, generator: &mut Generator) -> Result<Self, OutOfMemory> {
        let mut sites = Pages::zeroed(size.area() as usize)?;
        sites.fill_with(|| Site::random(generator));
        Ok(Self {
            sites,
            pairs: Pairs::new(size, generator),
            masks: KindMasks::new(odds, Seed(generator.word())),
        })
    }

    pub(super) fn read(size: Size, odds: KindOdds, file: &mut impl Read) -> io::Result<Self> {
        let pairs = Pairs::read(size, file)?;
        let masks = KindMasks::new(odds, Seed(u64::deserialize_reader(file)?));
        let mut sites: Pages<Site> = Pages::read(size.area() as usize, file)?;
        sites.iter_mut().for_each(|site| *site = site.little_endian());
        Ok(Self { sites, pairs, masks })
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.pairs.write(out)?;
        self.masks.seed().0.serialize(out)?;
        self.sites.iter().try_for_each(|site| out.write_all(bytemuck::bytes_of(&site.little_endian())))
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { sites: self.sites.try_clone()?, pairs: self.pairs.clone(), masks: self.masks.clone() })
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Site] {
        &self.sites
    }

    pub(super) fn set_odds(&mut self, odds: KindOdds) {
        self.masks.set_odds(odds);
    }

    pub(super) fn run(&mut self, vectors: Level, seams: Seams, steps: u64, budget: u64) -> u64 {
        // Each arm is compiled with its own seams as a constant.
        match seams {
            Seams::SameLane => {
                dispatch!(vectors, simd => self.run_with(simd, Seams::SameLane, steps, budget))
            }
            Seams::NextLane => {
                dispatch!(vectors, simd => self.run_with(simd, Seams::NextLane, steps, budget))
            }
        }
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, seams: Seams, steps: u64, budget: u64) -> u64 {
        let (sites, masks, table) = (&mut *self.sites, &self.masks, self.masks.table());
        self.pairs.for_each(
            simd,
            masks,
            (steps, budget),
            size_of_val(sites),
            #[inline(always)]
            |group, later| {
                for index in 0..GROUP {
                    prefetch(simd, sites, later.first[index]);
                    prefetch(simd, sites, later.second[index]);
                    let (first, second) = (group.first[index] as usize, group.second[index] as usize);
                    let kinds = table.kinds(simd, group.action[index]);
                    let (a, b) = (Lanes::load(simd, &sites[first]), Lanes::load(simd, &sites[second]));
                    if seams == Seams::SameLane || first <= second {
                        a.after_meeting(b, kinds).store(&mut sites[first]);
                        b.after_meeting(a, kinds).store(&mut sites[second]);
                    } else {
                        std::hint::cold_path();
                        let down = is_down(group.action[index]);
                        let b =
                            Lanes { low: from_next_tile(b.low, down), high: from_next_tile(b.high, down) };
                        a.after_meeting(b, kinds).store(&mut sites[first]);
                        let b = b.after_meeting(a, kinds);
                        Lanes { low: to_next_tile(b.low, down), high: to_next_tile(b.high, down) }
                            .store(&mut sites[second]);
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
