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

use fearless_simd::{prelude::*, u64x4};

use super::Census;
use super::site::{LANES, Lanes};
use super::sites::Sites;
use crate::Size;

pub(in crate::rps) const TILES_A_SIDE: u32 = 16;

pub(super) struct Tiled(pub(super) Sites);

impl Tiled {
    pub(super) fn tile(world: Size) -> Size {
        Size { width: world.width / TILES_A_SIDE, height: world.height / TILES_A_SIDE }
    }

    #[inline(always)]
    pub(super) fn census<S: Simd>(&self, simd: S) -> Census {
        let [mut low, mut high, mut both] = [u64x4::splat(simd, 0); 3];
        for site in self.0.all() {
            let lanes = Lanes::load(simd, site);
            low += lanes.low.bitcast::<u64x4<S>>().count_ones();
            high += lanes.high.bitcast::<u64x4<S>>().count_ones();
            both += (lanes.low & lanes.high).bitcast::<u64x4<S>>().count_ones();
        }
        let cells = (self.0.all().len() * LANES) as u64;
        Census { cells, low: low.reduce_sum(), high: high.reduce_sum(), both: both.reduce_sum() }
    }

    #[inline(always)]
    pub(super) fn read_row(&self, y: usize, row: &mut [u8]) {
        let width = row.len() / TILES_A_SIDE as usize;
        let height = self.0.all().len() / width;
        let (sites, word) = (&self.0.all()[y % height * width..][..width], y / height);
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

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::super::pairs::tests::draw;
    use super::super::{KindOdds, Seams};
    use super::*;
    use crate::Seed;
    use crate::random::Generator;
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
        let mut world = Tiled(Sites::random(Tiled::tile(size), odds, &mut Generator::new(Seed(3))).unwrap());

        let mut expected = cells(&world, width, height);
        for (site, _, chance, down) in draw(&mut world.0.pairs.clone(), steps) {
            for lane in 0..LANES {
                let (x, y) = (lane % 16 * 5 + site as usize % 5, lane / 16 * 3 + site as usize / 5);
                let here = y * width + x;
                let there = if down { (y + 1) % height * width + x } else { y * width + (x + 1) % width };
                let kind = world.0.masks.plain_kind(lane, chance);
                [expected[here], expected[there]] = kind.apply(expected[here], expected[there]);
            }
        }

        world.0.run(Level::new(), Seams::NextLane, steps as u64, u64::MAX);
        assert_eq!(cells(&world, width, height), expected);
    }
}
