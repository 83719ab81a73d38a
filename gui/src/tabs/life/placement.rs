//! Where a world's cells lie on the screen, however far they are from its origin.

use biotope_model::life::WideArea;
use biotope_model::{Area, Cell, Size};
use eframe::egui::{Pos2, Rect, Response, pos2};

use crate::widgets::world_view::Shown;

/// What lies further off the screen than this many points is drawn as if it ended there.
const FURTHEST: f64 = 1e6;

pub(super) struct Placement {
    pub(super) response: Response,
    /// A cell in view, and its top left corner on the screen.
    pub(super) anchor: (Cell, Pos2),
    /// In points.
    pub(super) cell_side: f64,
}

impl Placement {
    pub(super) fn cell_at(&self, position: Pos2) -> Cell {
        let (cell, corner) = self.anchor;
        let cells = |points: f32| (f64::from(points) / self.cell_side).floor() as i64;
        cell.moved(cells(position.x - corner.x), cells(position.y - corner.y))
    }

    /// The top left corner of `cell`.
    pub(super) fn position_of(&self, cell: Cell) -> Pos2 {
        let (known, corner) = self.anchor;
        let points = |cells: i64| (cells as f64 * self.cell_side).clamp(-FURTHEST, FURTHEST) as f32;
        pos2(
            corner.x + points(cell.x.saturating_sub(known.x)),
            corner.y + points(cell.y.saturating_sub(known.y)),
        )
    }

    pub(super) fn rect_of(&self, area: WideArea) -> Rect {
        Rect::from_min_max(self.position_of(area.corner), self.position_of(area.end))
    }

    /// The cells that are wholly or partly in view.
    pub(super) fn visible(&self) -> WideArea {
        let room = self.response.rect;
        WideArea { corner: self.cell_at(room.min), end: self.cell_at(room.max).moved(1, 1) }
    }
}

impl From<Shown> for Placement {
    fn from(shown: Shown) -> Self {
        let cell = shown.cell_at(shown.response.rect.center());
        let corner = shown.rect_of(Area { corner: cell, size: Size::ONE }).min;
        Self { anchor: (cell, corner), cell_side: shown.cell_side.into(), response: shown.response }
    }
}
