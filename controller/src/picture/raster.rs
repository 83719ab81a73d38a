//! A part of a world at a view's resolution. Its cost follows the view, not the world.

use biotope_model::{Grid, Size};

/// A shrunk raster of up to this many pixels takes the commonest of nine cells for each. One cell
/// would make the few, large pixels of a terminal flicker.
const MOST_VOTING_PIXELS: u64 = 1 << 16;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its first column.
    pub left: u32,
    /// Its first row.
    pub top: u32,
    /// Its extent.
    pub size: Size,
}

impl Region {
    /// At least one cell, and none outside `world`.
    fn within(self, world: Size) -> Self {
        let left = self.left.min(world.width - 1);
        let top = self.top.min(world.height - 1);
        let width = self.size.width.clamp(1, world.width - left);
        let height = self.size.height.clamp(1, world.height - top);
        Self { left, top, size: Size { width, height } }
    }
}

/// What a view wants to see, and how many pixels it has for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    region: Region,
    pixels: Size,
}

impl Viewport {
    /// The whole world, shrunk if it is larger than `pixels`.
    pub fn whole(pixels: Size) -> Self {
        Self::part(Region { left: 0, top: 0, size: Size { width: u32::MAX, height: u32::MAX } }, pixels)
    }

    /// The cells of `region`, shrunk if it is larger than `pixels`.
    pub fn part(region: Region, pixels: Size) -> Self {
        Self { region, pixels }
    }

    /// The same part of a world of the size `to` as this is of one of the size `from`.
    pub(crate) fn scaled(self, from: Size, to: Size) -> Self {
        let Region { left, top, size } = self.region.within(from);
        let span = |start: u32, length: u32, from: u32, to: u32| {
            let first = u64::from(start) * u64::from(to) / u64::from(from);
            let end = (u64::from(start + length) * u64::from(to)).div_ceil(u64::from(from));
            (first as u32, (end - first) as u32)
        };
        let (left, width) = span(left, size.width, from.width, to.width);
        let (top, height) = span(top, size.height, from.height, to.height);
        Self::part(Region { left, top, size: Size { width, height } }, self.pixels)
    }

    /// How many pixels it has.
    pub(crate) fn pixels(self) -> Size {
        self.pixels
    }

    /// The cells of `world` that it shows.
    pub(crate) fn region_of(self, world: Size) -> Region {
        self.region.within(world)
    }

    /// The size of the raster of `world`. Both sides shrink by the same factor, and never grow.
    pub(crate) fn raster_size(self, world: Size) -> Size {
        self.fitted(world, 1.0)
    }

    /// An empty raster that fills the pixels, for a world that can be drawn at any size.
    pub(crate) fn blank(self, world: Size) -> Raster {
        let size = self.fitted(world, f64::INFINITY);
        Raster { region: self.region.within(world), size, states: vec![0; size.area() as usize] }
    }

    fn fitted(self, world: Size, largest_factor: f64) -> Size {
        let cells = self.region.within(world).size;
        let room = |pixels: u32, cells: u32| f64::from(pixels) / f64::from(cells);
        let factor = room(self.pixels.width, cells.width)
            .min(room(self.pixels.height, cells.height))
            .min(largest_factor);
        let scaled = |cells: u32| ((f64::from(cells) * factor).round() as u32).max(1);
        Size { width: scaled(cells.width), height: scaled(cells.height) }
    }
}

/// The states of a region's cells, one per pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster {
    /// The cells that it covers.
    pub region: Region,
    /// Its extent in pixels. For a grid that is the region's, or less.
    pub size: Size,
    /// Row after row, from the top.
    pub states: Vec<u8>,
}

impl Raster {
    /// What `viewport` shows of `grid`.
    pub fn of(grid: &impl Grid, viewport: Viewport) -> Self {
        let region = viewport.region.within(grid.size());
        let size = viewport.raster_size(grid.size());
        let states = if size == region.size { None } else { merged(grid, region, size) };
        Self { region, size, states: states.unwrap_or_else(|| sampled(grid, region, size)) }
    }
}

impl Grid for Raster {
    fn size(&self) -> Size {
        self.size
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        row.copy_from_slice(
            &self.states[y as usize * self.size.width as usize..][..self.size.width as usize],
        );
    }
}

/// The highest state under each pixel, if the grid wants to be shrunk that way.
fn merged(grid: &impl Grid, region: Region, size: Size) -> Option<Vec<u8>> {
    let borders = |start: u32, length: u32, count: u32| -> Vec<u32> {
        (0..=u64::from(count))
            .map(|part| start + (part * u64::from(length) / u64::from(count)) as u32)
            .collect()
    };
    let columns = borders(region.left, region.size.width, size.width);
    let mut row = vec![0; grid.size().width as usize];
    let mut states = Vec::new();
    for &[top, bottom] in borders(region.top, region.size.height, size.height).array_windows() {
        if !grid.merge_rows(top..bottom, &mut row) {
            return None;
        }
        let highest = |&[left, right]: &[u32; 2]| {
            row[left as usize..right as usize].iter().fold(0, |most, &state| state.max(most))
        };
        states.extend(columns.array_windows().map(highest));
    }
    Some(states)
}

fn sampled(grid: &impl Grid, region: Region, size: Size) -> Vec<u8> {
    let votes =
        if size.area() <= MOST_VOTING_PIXELS && region.size.area() >= 4 * size.area() { 3 } else { 1 };
    let columns = samples(region.left, region.size.width, size.width * votes);
    let mut rows = vec![vec![0; grid.size().width as usize]; votes as usize];
    let mut states = Vec::with_capacity(size.area() as usize);
    for ys in samples(region.top, region.size.height, size.height * votes).chunks(rows.len()) {
        for (row, &y) in rows.iter_mut().zip(ys) {
            grid.read_row(y as u32, row);
        }
        match &rows[..] {
            [row] if size.width == region.size.width => states.extend(&row[columns[0]..][..columns.len()]),
            [row] => states.extend(columns.iter().map(|&x| row[x])),
            rows => states.extend(columns.chunks(rows.len()).map(|xs| commonest(rows, xs))),
        }
    }
    states
}

/// The cells at the middles of `count` equal parts of `length` cells from `start`.
fn samples(start: u32, length: u32, count: u32) -> Vec<usize> {
    let middle = |part: u64| u64::from(start) + (2 * part + 1) * u64::from(length) / (2 * u64::from(count));
    (0..u64::from(count)).map(|part| middle(part) as usize).collect()
}

/// The commonest state of 3 × 3 cells. Of states that tie, the middle cell's wins, so that no state is favoured.
fn commonest(rows: &[Vec<u8>], xs: &[usize]) -> u8 {
    // The offset of 5 puts the middle cell last, which is the one that `max_by_key` prefers.
    let cells: [u8; 9] = std::array::from_fn(|index| rows[(index + 5) % 9 / 3][xs[(index + 5) % 3]]);
    cells.into_iter().max_by_key(|&state| cells.iter().filter(|&&cell| cell == state).count()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    struct Drawn(Size, fn(u32, u32) -> u8);

    impl Grid for Drawn {
        fn size(&self) -> Size {
            self.0
        }

        fn read_row(&self, y: u32, row: &mut [u8]) {
            assert!(y < self.0.height);
            for (state, x) in row.iter_mut().zip(0..) {
                *state = self.1(x, y);
            }
        }
    }

    fn size((width, height): (u32, u32)) -> Size {
        Size { width, height }
    }

    #[test]
    fn a_region_that_fits_is_its_cells() {
        let grid = Drawn(size((9, 9)), |x, y| (10 * y + x) as u8);
        let raster =
            Raster::of(&grid, Viewport::part(Region { left: 7, top: 2, size: size((5, 2)) }, size((99, 99))));
        assert_eq!((raster.size, raster.states), (size((2, 2)), vec![27, 28, 37, 38]));
    }

    #[test]
    fn a_small_picture_shows_domains_and_not_their_specks() {
        let grid = Drawn(size((6, 3)), |x, y| if (x % 3, y) == (1, 1) { 0 } else { 1 + x as u8 / 3 });
        assert_eq!(Raster::of(&grid, Viewport::whole(size((2, 50)))).states, [1, 2]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_viewport_gives_a_raster_that_fits_it(
            world in (1..300u32, 1..300u32),
            (left, top) in (0..400u32, 0..400u32),
            extent in (0..400u32, 0..400u32),
            pixels in (0..90u32, 0..90u32),
        ) {
            let viewport = Viewport::part(Region { left, top, size: size(extent) }, size(pixels));
            let raster = Raster::of(&Drawn(size(world), |_, _| 1), viewport);
            prop_assert!((1..=pixels.0.max(1)).contains(&raster.size.width));
            prop_assert!((1..=pixels.1.max(1)).contains(&raster.size.height));
            prop_assert_eq!(raster.states, vec![1; raster.size.area() as usize]);
        }
    }
}
