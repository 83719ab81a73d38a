//! The batched engine: 256 runs of one world, with a run in each lane and a cell in each site.
//!
//! Each lane alone follows the model exactly. Lanes share the number of a turn's events and their
//! pairs, but not their kinds, and they start apart.

use fearless_simd::{prelude::*, u16x16};

use super::Census;
use super::site::{LANES, Lanes, Plane, Site};
use super::sites::Sites;
use crate::Turn;
use crate::rps::RunNumber;

pub(super) struct Batched {
    pub(super) sites: Sites,
    /// The one that a single world shows.
    pub(super) lane: usize,
}

impl Batched {
    pub(super) fn new(sites: Sites, run: Option<RunNumber>) -> Self {
        Self { sites, lane: run.map_or(0, RunNumber::lane) }
    }

    pub(super) fn states(&self) -> impl Iterator<Item = u8> {
        self.sites.all().iter().map(|site| site.state(self.lane))
    }

    pub(super) fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; 4];
        self.states().for_each(|state| counts[usize::from(state)] += 1);
        counts
    }

    pub(super) fn read_row(&self, y: usize, row: &mut [u8]) {
        let sites = &self.sites.all()[y * row.len()..];
        row.iter_mut().zip(sites).for_each(|(state, site)| *state = site.state(self.lane));
    }

    #[inline(always)]
    pub(super) fn counts_of_each_lane(&self) -> Vec<Vec<u64>> {
        let sites = self.sites.all();
        let mut lanes = [Census { cells: sites.len() as u64, low: 0, high: 0, both: 0 }; LANES];
        // A chunk stays in the first-level cache while each bit has its pass over it.
        for chunk in sites.chunks(256) {
            for bit in 0..16 {
                let [mut low, mut high, mut both] = [[0u16; 16]; 3];
                for site in chunk {
                    for word in 0..16 {
                        low[word] = low[word].wrapping_add(site.low[word] >> bit & 1);
                        high[word] = high[word].wrapping_add(site.high[word] >> bit & 1);
                        both[word] = both[word].wrapping_add((site.low[word] & site.high[word]) >> bit & 1);
                    }
                }
                for (word, lane) in lanes[bit..].iter_mut().step_by(16).enumerate() {
                    lane.low += u64::from(low[word]);
                    lane.high += u64::from(high[word]);
                    lane.both += u64::from(both[word]);
                }
            }
        }
        lanes.into_iter().map(Census::counts).collect()
    }
}

/// For each lane, the first turn that ended with a species missing.
pub(in crate::rps) struct FirstExtinctions {
    struck: Plane,
    turns: Vec<Option<Turn>>,
}

impl Default for FirstExtinctions {
    fn default() -> Self {
        Self { struck: [0; 16], turns: vec![None; LANES] }
    }
}

impl FirstExtinctions {
    /// Sites looked at between two checks for an early end.
    const RUN_OF_SITES: usize = 16;
    /// The search takes every so many runs of sites first, so that it crosses all domains early.
    const STRIDE: usize = 37;

    pub(in crate::rps) fn turn(&self, lane: usize) -> Option<Turn> {
        self.turns[lane]
    }

    /// Stops looking once every lane not yet struck has shown all three species.
    #[inline(always)]
    pub(super) fn note<S: Simd>(&mut self, simd: S, sites: &[Site], turn: Turn) {
        let [mut rock, mut paper, mut scissors] = [u16x16::simd_from(simd, self.struck); 3];
        for start in 0..Self::STRIDE {
            for run in sites.chunks(Self::RUN_OF_SITES).skip(start).step_by(Self::STRIDE) {
                for site in run {
                    let Lanes { low, high } = Lanes::load(simd, site);
                    rock |= low & !high;
                    paper |= high & !low;
                    scissors |= low & high;
                }
                if (rock & paper & scissors).simd_eq(u16::MAX).all_true() {
                    return;
                }
            }
        }
        let lacking = *!(rock & paper & scissors);
        for lane in (0..LANES).filter(|lane| lacking[lane / 16] >> (lane % 16) & 1 == 1) {
            self.turns[lane] = Some(turn);
            self.struck[lane / 16] |= 1 << (lane % 16);
        }
    }
}
