//! The names of a figure's lines or colours.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::file::{Drawn, Zoom};
use super::pen::Pen;

const FONT_HEIGHT: u32 = 17;
const ROW_HEIGHT: i32 = 22;
const SAMPLE_WIDTH: i32 = 34;
const PADDING: i32 = 8;
/// An SVG's reader chooses its font, which may be so much wider than ours.
const WIDER_FONT: f64 = 1.12;

/// How much wider a figure must be than usual, if it has room for `names` of so many `letters`.
pub(super) fn extra_width<'a>(names: impl Iterator<Item = &'a str>, letters: usize) -> u32 {
    const LETTER_WIDTH: usize = 9;
    const MOST_LETTERS: usize = 300;
    let longest = names.map(|name| name.chars().count()).max().unwrap_or(0);
    (longest.min(MOST_LETTERS).saturating_sub(letters) * LETTER_WIDTH) as u32
}

pub(super) struct Legend<'a> {
    pub(super) entries: Vec<(&'a str, Pen)>,
    pub(super) zoom: Zoom,
}

impl Legend<'_> {
    /// Its width and height in pixels. With no entries it has none.
    pub(super) fn extent<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B, (i32, i32)> {
        if self.entries.is_empty() {
            return Ok((0, 0));
        }
        let mut widest = 0;
        for (name, _) in &self.entries {
            widest = widest.max(area.estimate_text_size(name, &self.zoom.font(FONT_HEIGHT))?.0);
        }
        let width = (f64::from(widest) * WIDER_FONT) as i32 + self.zoom.at(SAMPLE_WIDTH + 3 * PADDING);
        Ok((width, self.zoom.at(ROW_HEIGHT * self.entries.len() as i32 + PADDING)))
    }

    /// `corner` is its top left, within `area`.
    pub(super) fn draw<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        corner: (i32, i32),
    ) -> Drawn<B> {
        let zoom = self.zoom;
        let (width, height) = self.extent(area)?;
        area.draw(&Rectangle::new(
            [corner, (corner.0 + width, corner.1 + height)],
            WHITE.mix(0.85).filled(),
        ))?;
        let font = zoom.font(FONT_HEIGHT).pos(Pos::new(HPos::Left, VPos::Center));
        let left = corner.0 + zoom.at(PADDING);
        let right = left + zoom.at(SAMPLE_WIDTH);
        for (row, (name, pen)) in (0..).zip(&self.entries) {
            let y = corner.1 + zoom.at(ROW_HEIGHT * row + (ROW_HEIGHT + PADDING) / 2);
            pen.line(area, &[(left, y), (right, y)], zoom)?;
            pen.mark(area, (left.midpoint(right), y), zoom)?;
            area.draw_text(name, &font, (right + zoom.at(PADDING), y))?;
        }
        Ok(())
    }

    /// Draws it at the right of `area`, and gives what is left of that.
    pub(super) fn draw_beside<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
    ) -> Drawn<B, DrawingArea<B, Shift>> {
        let whole = area.dim_in_pixel().0 as i32;
        let left = (whole - self.extent(area)?.0).max(whole / 2);
        self.draw(area, (left + self.zoom.at(PADDING), self.zoom.at(PADDING)))?;
        Ok(area.split_horizontally(left).0)
    }
}
