//! Reads cells that lie too far apart for a [`Pattern`].

use super::folded::Folded;
use super::line::Line;
use super::runs::{self, Alphabet};
use crate::area::Cell;
use crate::format_error::FormatError;
use crate::life::layers::ALIVE;
use crate::life::pattern::Pattern;
use crate::life::tree::quadtree::{self, Quadtree};
use crate::life::tree::sketch::Sketch;
use crate::life::tree::store::LEAF_SIDE;
use crate::life::wide_area::WideArea;
use crate::setting_error::SettingError;

/// A short run can stand for any number of cells, so the limit on the file's size is not enough.
const MOST_LEAVES: usize = 2_000_000;

/// What a list of live cells can be made into.
pub(super) trait OfCells: Sized {
    /// Also gives the place among `cells` from which its own are counted.
    fn of_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<(Self, Cell), SettingError>;
}

impl OfCells for Pattern {
    fn of_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<(Self, Cell), SettingError> {
        Self::of_cells(cells)
    }
}

impl OfCells for Folded {
    fn of_cells(cells: impl Iterator<Item = Cell> + Clone) -> Result<(Self, Cell), SettingError> {
        let mut sketch = Sketch::default();
        for cell in cells {
            add_run(&mut sketch, cell, 1)?;
        }
        Ok((fold(sketch)?, Cell::default()))
    }
}

fn add_run(sketch: &mut Sketch, start: Cell, length: i64) -> Result<(), SettingError> {
    let run = WideArea { corner: start, end: start.moved(length, 1) };
    quadtree::check_within_world(run)?;
    if sketch.leaves() as u64 + run.width() / LEAF_SIDE as u64 > MOST_LEAVES as u64 {
        return Err(SettingError::new(format!(
            "the live cells may lie in up to {MOST_LEAVES} squares of {LEAF_SIDE} × {LEAF_SIDE}: use macrocell"
        )));
    }
    sketch.stamp(run, |_| u64::MAX);
    Ok(())
}

fn fold(sketch: Sketch) -> Result<Folded, SettingError> {
    let mut tree = Quadtree::new()?;
    tree.stamp(ALIVE, sketch)?;
    Ok(Folded(tree))
}

/// The cells of the `body` of an RLE file, and whether they ended in a `!`.
pub(super) fn of_runs<'a>(
    has_history: bool,
    body: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(Folded, bool), FormatError> {
    let Alphabet { dead, alive } = Alphabet::of(has_history, body.clone());
    let mut sketch = Sketch::default();
    let mut at = Cell::default();
    let mut count: i64 = 0;
    let mut is_whole = false;
    for (line, byte) in body.flat_map(|line| line.text.iter().map(move |&byte| (line, byte))) {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b' ' | b'\t' => {}
            b'!' => {
                is_whole = true;
                break;
            }
            b'$' => at = Cell { x: 0, y: at.y.saturating_add(std::mem::take(&mut count).max(1)) },
            _ => {
                let length = std::mem::take(&mut count).max(1);
                if alive.contains(&byte) {
                    add_run(&mut sketch, at, length).map_err(|error| line.error(error))?;
                } else if !dead.contains(&byte) {
                    return Err(runs::refusal(line, byte, has_history));
                }
                at = at.moved(length, 0);
            }
        }
    }
    Ok((fold(sketch).map_err(FormatError::whole)?, is_whole))
}
