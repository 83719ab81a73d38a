//! The tiled engine: one world cut into 16 × 16 tiles, with a tile in each lane.
//!
//! ```text
//! cell (x, y)  ->  site  (y mod tile height) × tile width + (x mod tile width)
//!                  word  y div tile height
//!                  bit   x div tile width
//! ```
//!
//! A step draws one pair of sites and runs an event on it in every tile, each of its own kind. A
//! pair that leaves a tile on the right ends in the next bit, and one that leaves it at the bottom
//! ends in the next word, so there the second site is rotated into line and back. The 256 pairs of
//! a step share no cell.
//!
//! Each cell meets its neighbours at the model's rates. But cells a whole tile apart do so at the
//! same moments, and that makes this engine an approximation.

use fearless_simd::{prelude::*, u16x16, u64x4};

use super::kind_masks::{KindMasks, is_down};
use super::pairs::{BLOCK, Block, LOOKAHEAD, Pairs};
use super::site::{LANES, Lanes, Site};
use super::{Census, KindOdds};
use crate::memory::{Pages, prefetch};
use crate::random::Generator;
use crate::rps::Species;
use crate::{OutOfMemory, Size};

pub(in crate::rps) const TILES_A_SIDE: u32 = 16;

pub(in crate::rps) struct Tiled {
    sites: Pages<Site>,
    tile: Size,
    pairs: Pairs,
    masks: KindMasks,
}

impl Tiled {
    pub(super) fn random(size: Size, odds: KindOdds, generator: &mut Generator) -> Result<Self, OutOfMemory> {
        let tile = Size { width: size.width / TILES_A_SIDE, height: size.height / TILES_A_SIDE };
        let mut sites = Pages::zeroed(tile.area() as usize)?;
        sites.fill_with(|| Site::random(generator));
        Ok(Self { sites, tile, pairs: Pairs::new(tile, generator), masks: KindMasks::new(odds, generator) })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let sites = self.sites.try_clone()?;
        Ok(Self { sites, tile: self.tile, pairs: self.pairs.clone(), masks: self.masks.clone() })
    }

    pub(super) fn set_odds(&mut self, odds: KindOdds) {
        self.masks.set_odds(odds);
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&mut self, simd: S, steps: u64, budget: u64) -> u64 {
        let sites = &mut *self.sites;
        let mut block = Block::EMPTY;
        let mut done = 0;
        while done < steps.min(budget) {
            let len = self.pairs.fill(simd, &self.masks, steps - done, &mut block).min(BLOCK);
            for index in 0..len {
                prefetch(simd, sites, block.first[index + LOOKAHEAD]);
                prefetch(simd, sites, block.second[index + LOOKAHEAD]);
                let (first, second) = (block.first[index] as usize, block.second[index] as usize);
                let kinds = self.masks.kinds(simd, block.action[index]);
                let (a, b) = (Lanes::load(simd, &sites[first]), Lanes::load(simd, &sites[second]));
                if first < second {
                    a.after_meeting(b, kinds).store(&mut sites[first]);
                    b.after_meeting(a, kinds).store(&mut sites[second]);
                } else {
                    std::hint::cold_path();
                    let down = is_down(block.action[index]);
                    let b = Lanes { low: from_next_tile(b.low, down), high: from_next_tile(b.high, down) };
                    a.after_meeting(b, kinds).store(&mut sites[first]);
                    let b = b.after_meeting(a, kinds);
                    Lanes { low: to_next_tile(b.low, down), high: to_next_tile(b.high, down) }
                        .store(&mut sites[second]);
                }
            }
            done += len as u64;
        }
        done
    }

    #[inline(always)]
    pub(super) fn census<S: Simd>(&self, simd: S) -> Census {
        let [mut low, mut high, mut both] = [u64x4::splat(simd, 0); 3];
        for site in self.sites.iter() {
            let lanes = Lanes::load(simd, site);
            low += lanes.low.bitcast::<u64x4<S>>().count_ones();
            high += lanes.high.bitcast::<u64x4<S>>().count_ones();
            both += (lanes.low & lanes.high).bitcast::<u64x4<S>>().count_ones();
        }
        let cells = (self.sites.len() * LANES) as u64;
        Census { cells, low: low.reduce_sum(), high: high.reduce_sum(), both: both.reduce_sum() }
    }

    pub(super) fn holds(&self, species: Species) -> bool {
        self.sites.iter().any(|site| site.holds(species))
    }

    #[inline(always)]
    pub(super) fn read_row(&self, y: usize, row: &mut [u8]) {
        let (width, height) = (self.tile.width as usize, self.tile.height as usize);
        let (sites, word) = (&self.sites[y % height * width..][..width], y / height);
        // One pass over the sites gathers the row of all 16 tiles; the rest is vector work.
        let words: Vec<u32> =
            sites.iter().map(|site| u32::from(site.low[word]) | u32::from(site.high[word]) << 16).collect();
        for (bit, stretch) in row.chunks_exact_mut(width).enumerate() {
            for (state, planes) in stretch.iter_mut().zip(&words) {
                *state = (planes >> bit & 1 | planes >> bit >> 15 & 2) as u8;
            }
        }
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::pairs::tests::draw;
    use super::*;
    use crate::Seed;
    use crate::rps::Exponents;

    fn cells(world: &Tiled, width: usize, height: usize) -> Vec<u8> {
        let mut cells = vec![0; width * height];
        cells.chunks_mut(width).enumerate().for_each(|(y, row)| world.read_row(y, row));
        cells
    }

    #[test]
    fn a_run_is_its_events_applied_cell_by_cell_across_the_seams_too() {
        let (width, height, steps) = (16 * 5, 16 * 3, 3000);
        let odds = KindOdds::new(Exponents::new(0.2, -0.1, 0.0).unwrap());
        let size = Size { width: width as u32, height: height as u32 };
        let mut world = Tiled::random(size, odds, &mut Generator::new(Seed(3))).unwrap();

        let mut expected = cells(&world, width, height);
        for (site, _, chance, down) in draw(&mut world.pairs.clone(), steps) {
            for lane in 0..LANES {
                let (x, y) = (lane % 16 * 5 + site as usize % 5, lane / 16 * 3 + site as usize / 5);
                let here = y * width + x;
                let there = if down { (y + 1) % height * width + x } else { y * width + (x + 1) % width };
                let kind = world.masks.plain_kind(lane, chance);
                [expected[here], expected[there]] = kind.apply(expected[here], expected[there]);
            }
        }

        dispatch!(Level::new(), simd => world.run(simd, steps as u64, u64::MAX));
        assert_eq!(cells(&world, width, height), expected);
    }
}
