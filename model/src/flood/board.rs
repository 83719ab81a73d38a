//! A board, and what a move does to it.

use std::fmt;

use crate::grid::{Grid, Size};
use crate::parameter::{WholeParameter, named_choices};
use crate::setting_error::SettingError;

/// The cells along one side of a board.
pub const SIDE: WholeParameter =
    WholeParameter { name: "a board's side", help: "Cells along each side", min: 1, max: 64 };

/// One of ten colours, known by its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub(super) u8);

impl Colour {
    /// How many there are.
    pub const COUNT: usize = 10;

    /// The colour that `digit` stands for, if it is a digit.
    pub fn of(digit: char) -> Option<Self> {
        digit.to_digit(10).map(|value| Self(value as u8))
    }

    /// The digits of `colours` with spaces between them, as a row or a list of moves is written.
    pub fn spaced(colours: &[Self]) -> String {
        colours.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Its digit's value.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The cell that a flood starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// The top left one.
    #[default]
    Corner,
    /// The middle one, or the one right of and below the middle.
    Centre,
}

named_choices!(Source, "the start", Self::Corner => "corner", Self::Centre => "centre");

/// A position: coloured cells, and the one that the flood holds from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Colour>,
    source: Source,
}

impl Board {
    /// A board of `cells`, row after row, flooded from its corner.
    pub fn new(size: Size, cells: Vec<Colour>) -> Result<Self, SettingError> {
        SIDE.check(size.width.into())?;
        SIDE.check(size.height.into())?;
        if cells.len() as u64 != size.area() {
            let needed = size.area();
            let given = cells.len();
            return Err(SettingError::new(format!("a {size} board has {needed} cells, not {given}")));
        }
        Ok(Self::new_unchecked(size, cells))
    }

    pub(super) fn new_unchecked(size: Size, cells: Vec<Colour>) -> Self {
        Self { size, cells, source: Source::Corner }
    }

    /// This board, flooded from `source`.
    pub fn flooded_from(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// Row after row, from the top.
    pub fn cells(&self) -> &[Colour] {
        &self.cells
    }

    /// The index of the cell that the flood starts from.
    pub(super) fn start(&self) -> usize {
        match self.source {
            Source::Corner => 0,
            Source::Centre => (self.size.height / 2 * self.size.width + self.size.width / 2) as usize,
        }
    }

    /// The flood's colour.
    pub fn colour(&self) -> Colour {
        self.cells[self.start()]
    }

    /// Each colour that some cell has, in order.
    pub fn colours(&self) -> Vec<Colour> {
        (0..Colour::COUNT as u8).map(Colour).filter(|colour| self.cells.contains(colour)).collect()
    }

    /// Whether one colour fills it.
    pub fn is_filled(&self) -> bool {
        self.cells.iter().all(|&cell| cell == self.colour())
    }

    /// The indices of the cells that share a side with the one at `index`.
    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let width = self.size.width as usize;
        let count = self.cells.len();
        let left = !index.is_multiple_of(width);
        let right = !(index + 1).is_multiple_of(width);
        let below = Some(index + width).filter(|&below| below < count);
        [left.then(|| index - 1), right.then(|| index + 1), index.checked_sub(width), below]
            .into_iter()
            .flatten()
    }

    /// For each cell, whether the flood holds it.
    pub fn flooded(&self) -> Vec<bool> {
        let mut held = vec![false; self.cells.len()];
        let mut edge = vec![self.start()];
        while let Some(index) = edge.pop() {
            if self.cells[index] == self.colour() && !held[index] {
                held[index] = true;
                edge.extend(self.neighbours(index));
            }
        }
        held
    }

    /// Repaints the flood, which so joins its neighbours of that colour.
    pub fn flood(&mut self, colour: Colour) {
        let held = self.flooded();
        for (cell, is_held) in self.cells.iter_mut().zip(held) {
            if is_held {
                *cell = colour;
            }
        }
    }
}

impl Grid for Board {
    fn size(&self) -> Size {
        self.size
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        let cells = &self.cells[(y * self.size.width) as usize..][..row.len()];
        for (state, cell) in row.iter_mut().zip(cells) {
            *state = cell.0;
        }
    }
}
