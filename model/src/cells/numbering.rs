//! A first row or column of 0, 1, 2 and on. It may be cells, or the numbers that pandas gives to columns and rows.

use crate::grid::Grid;

/// The comment which says that such a row or column is cells.
pub(crate) const NO_HEADER: &str = "# no header";

pub(super) fn says_no_header(comment: &str) -> bool {
    comment
        .trim_start_matches(['#', ' '])
        .to_lowercase()
        .starts_with(NO_HEADER.trim_start_matches(['#', ' ']))
}

/// Whether a table of `grid` would need [`NO_HEADER`] to be read back. It has one of `numbers` for each state.
pub(crate) fn looks_numbered(grid: &impl Grid, numbers: &[f64]) -> bool {
    let is_written_as = |state: u8, number: usize| numbers.get(usize::from(state)) == Some(&(number as f64));
    let size = grid.size();
    let mut row = vec![0; size.width as usize];
    let begins_with_its_number = |y: u32| {
        grid.read_row(y, &mut row);
        is_written_as(row[0], y as usize)
    };
    let has_numbered_rows = (0..size.height).all(begins_with_its_number);
    grid.read_row(0, &mut row);
    size.height > 1
        && (has_numbered_rows || row.iter().enumerate().all(|(x, &state)| is_written_as(state, x)))
}

/// Follows the fields of a row or a column, as long as they count up from 0 or from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Counting {
    #[default]
    NotBegun,
    From {
        first: u64,
        next: u64,
    },
    Broken,
}

impl Counting {
    pub(super) fn with(self, field: &str) -> Self {
        match (self, field.parse()) {
            (Self::NotBegun, Ok(first @ (0 | 1))) => Self::From { first, next: first + 1 },
            (Self::From { first, next }, Ok(number)) if number == next => {
                Self::From { first, next: next + 1 }
            }
            _ => Self::Broken,
        }
    }

    /// The number that they began with, if they count.
    pub(super) fn first(self) -> Option<u64> {
        match self {
            Self::From { first, .. } => Some(first),
            Self::NotBegun | Self::Broken => None,
        }
    }
}
