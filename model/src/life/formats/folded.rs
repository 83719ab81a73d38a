//! Patterns that may be too large to spell out.

use super::pattern_file::PatternFile;
use crate::area::Cell;
use crate::grid::Size;
use crate::life::layers::ALIVE;
use crate::life::leap::Clock;
use crate::life::open::Open;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::shape::{Edge, Shape};
use crate::life::tree::quadtree::{self, Quadtree};
use crate::life::wide_area::WideArea;
use crate::life::world::{Life, Space};
use crate::setting_error::SettingError;

/// Live cells as a quadtree, in which equal parts are stored once.
pub struct Folded(pub(super) Quadtree);

impl Folded {
    /// The least area that holds its live cells.
    pub fn bounding_box(&self) -> Option<WideArea> {
        self.0.bounding_box()
    }
}

impl PatternFile<Folded> {
    /// This file with its cells spelled out, unless they are too far apart for that.
    pub fn unfolded(self) -> Result<PatternFile, SettingError> {
        let living = self.pattern.bounding_box();
        let area = living.unwrap_or(WideArea::square(Cell::default(), 1));
        let mut pattern = Pattern::blank(area.width(), area.height())?;
        self.pattern.0.visit(ALIVE, area, 0, &mut |corner, rows| {
            pattern.add_rows(Cell { x: corner.x - area.corner.x, y: corner.y - area.corner.y }, rows);
        });
        let offset =
            self.offset.zip(living).map(|(offset, living)| offset.moved(living.corner.x, living.corner.y));
        let Self { rule, bounds, generation, warning, .. } = self;
        Ok(PatternFile { pattern, rule, bounds, generation, warning, offset })
    }

    /// An open world of its cells, at its generation. `size` is only that of a later random start.
    pub fn into_open_world(self, size: Size, rule: Rule) -> Result<Life, SettingError> {
        self.pattern.bounding_box().map_or(Ok(()), quadtree::check_within_world)?;
        let space = Space::Open(Box::new(Open::of_tree(self.pattern.0, rule)));
        Ok(Life { rule, shape: Shape::new(size, Edge::Open)?, space, clock: Clock::at(self.generation) })
    }
}
