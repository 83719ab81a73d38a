//! Live cells without a world round them.

use super::engine::bits::{self, WORD};
use super::shape::{is_within_limits, limits};
use crate::area::{Area, Cell};
use crate::grid::{Grid, Size};
use crate::random::{Generator, Seed};
use crate::setting_error::SettingError;

/// A rectangle of cells, each alive or dead. As a grid, its states are 1 and 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    size: Size,
    /// One bit per cell, lowest first. Each row starts a new word.
    words: Vec<u64>,
}

impl Pattern {
    pub(super) fn check_size(width: u64, height: u64) -> Result<(), SettingError> {
        if is_within_limits(width, height) {
            return Ok(());
        }
        Err(SettingError::new(format!(
            "the pattern needs at least {width} × {height} cells, and the limit is {}",
            limits()
        )))
    }

    /// A dead pattern of at least one cell. Its size is checked before any memory is taken.
    pub(super) fn blank(width: u64, height: u64) -> Result<Self, SettingError> {
        Self::check_size(width, height)?;
        Ok(Self::dead(Size { width: width.max(1) as u32, height: height.max(1) as u32 }))
    }

    pub(super) fn dead(size: Size) -> Self {
        Self { size, words: vec![0; (size.width as usize).div_ceil(WORD) * size.height as usize] }
    }

    /// The least pattern that holds `cells`, and the place of its corner among them.
    pub fn of_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<(Self, Cell), SettingError> {
        let first = cells.clone().next().unwrap_or_default();
        let (least, most) = cells.clone().fold((first, first), |(least, most), Cell { x, y }| {
            (Cell { x: x.min(least.x), y: y.min(least.y) }, Cell { x: x.max(most.x), y: y.max(most.y) })
        });
        let side = |from: i64, to: i64| to.abs_diff(from).saturating_add(1);
        let mut pattern = Self::blank(side(least.x, most.x), side(least.y, most.y))?;
        cells.for_each(|cell| pattern.set((cell.x - least.x) as u32, (cell.y - least.y) as u32));
        Ok((pattern, least))
    }

    /// Each cell is alive with probability `alive` in `of`.
    pub(super) fn random(size: Size, (alive, of): (u64, u64), seed: Seed) -> Self {
        let mut pattern = Self::dead(size);
        let mut generator = Generator::new(seed);
        for y in 0..size.height {
            for (word, start) in pattern.row_mut(y).iter_mut().zip((0..size.width).step_by(WORD)) {
                let cells = (size.width - start).min(WORD as u32);
                *word = (0..cells).fold(0, |word, bit| word | u64::from(generator.below(of) < alive) << bit);
            }
        }
        pattern
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The live cells, row after row, counted from its corner.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.size.height)
            .flat_map(|y| bits::ones(self.row(y)).map(move |x| Cell { x: x as i64, y: y.into() }))
    }

    /// A copy that is turned clockwise by 90°.
    pub fn turned(&self) -> Self {
        let Size { width, height } = self.size;
        self.rearranged(Size { width: height, height: width }, |x, y| (height - 1 - y, x))
    }

    /// A copy that is mirrored left to right.
    pub fn flipped(&self) -> Self {
        self.rearranged(self.size, |x, y| (self.size.width - 1 - x, y))
    }

    /// A copy without the dead rows and columns round its live cells.
    pub fn trimmed(&self) -> Self {
        let Some(Area { corner, size }) = self.bounding_box() else {
            return Self::dead(Size::ONE);
        };
        self.rearranged(size, |x, y| (x - corner.x as u32, y - corner.y as u32))
    }

    fn rearranged(&self, size: Size, place: impl Fn(u32, u32) -> (u32, u32)) -> Self {
        let mut pattern = Self::dead(size);
        self.cells().map(|cell| place(cell.x as u32, cell.y as u32)).for_each(|(x, y)| pattern.set(x, y));
        pattern
    }

    /// The least area that holds its live cells, counted from its corner.
    pub fn bounding_box(&self) -> Option<Area> {
        bits::bounding_box((0..self.size.height).map(|y| self.row(y)))
    }

    /// Gives the 64 cells from a cell on, in one of its rows, when its top left is at `corner`.
    pub(super) fn reader(&self, corner: Cell) -> impl Fn(Cell) -> u64 {
        move |cell| bits::word_at(self.row((cell.y - corner.y) as u32), cell.x - corner.x)
    }

    /// Adds `rows` of 64 cells, from `corner` down. They may reach past its left and right sides.
    pub(super) fn add_rows(&mut self, corner: Cell, rows: &[u64]) {
        let width = i64::from(self.size.width);
        for (&cells, y) in rows.iter().zip(corner.y as u32..) {
            bits::add_word(self.row_mut(y), corner.x, cells & bits::mask(corner.x, 0, width));
        }
    }

    pub(super) fn set(&mut self, x: u32, y: u32) {
        self.row_mut(y)[x as usize / WORD] |= 1 << (x as usize % WORD);
    }

    pub(super) fn row(&self, y: u32) -> &[u64] {
        let stride = (self.size.width as usize).div_ceil(WORD);
        &self.words[y as usize * stride..][..stride]
    }

    pub(super) fn row_mut(&mut self, y: u32) -> &mut [u64] {
        let stride = (self.size.width as usize).div_ceil(WORD);
        &mut self.words[y as usize * stride..][..stride]
    }
}

impl Grid for Pattern {
    fn size(&self) -> Size {
        self.size
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        self.merge_rows(y..y + 1, row);
    }

    fn merge_rows(&self, rows: std::ops::Range<u32>, row: &mut [u8]) -> bool {
        for (index, states) in row.chunks_mut(WORD).enumerate() {
            bits::unpack([rows.clone().fold(0, |merged, y| merged | self.row(y)[index])], states);
        }
        true
    }
}
