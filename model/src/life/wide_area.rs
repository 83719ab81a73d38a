//! Rectangles as large as an open world.

use std::fmt;

use crate::area::{Area, Cell};
use crate::grid::Size;

/// A rectangle of cells whose sides, unlike an [`Area`]'s, may pass 2³².
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WideArea {
    /// Its top left cell.
    pub corner: Cell,
    /// The first column and the first row beyond it.
    pub end: Cell,
}

impl WideArea {
    /// The whole plane.
    pub(super) const ALL: Self =
        Self { corner: Cell { x: i64::MIN, y: i64::MIN }, end: Cell { x: i64::MAX, y: i64::MAX } };

    pub(super) fn square(corner: Cell, side: i64) -> Self {
        Self { corner, end: corner.moved(side, side) }
    }

    /// The number of its columns.
    pub fn width(self) -> u64 {
        self.end.x.max(self.corner.x).abs_diff(self.corner.x)
    }

    /// The number of its rows.
    pub fn height(self) -> u64 {
        self.end.y.max(self.corner.y).abs_diff(self.corner.y)
    }

    /// The number of its cells.
    pub fn cells(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    /// The least area that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            corner: Cell { x: self.corner.x.min(other.corner.x), y: self.corner.y.min(other.corner.y) },
            end: Cell { x: self.end.x.max(other.end.x), y: self.end.y.max(other.end.y) },
        }
    }

    /// The cells that lie in both, if there are any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let corner = Cell { x: self.corner.x.max(other.corner.x), y: self.corner.y.max(other.corner.y) };
        let end = Cell { x: self.end.x.min(other.end.x), y: self.end.y.min(other.end.y) };
        (corner.x < end.x && corner.y < end.y).then_some(Self { corner, end })
    }

    /// Whether all of `other` lies in it.
    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// This area with `margin` more cells on each side.
    pub fn grown(self, margin: i64) -> Self {
        Self { corner: self.corner.moved(-margin, -margin), end: self.end.moved(margin, margin) }
    }

    /// The cell in its middle.
    pub fn middle(self) -> Cell {
        self.corner.moved((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    /// The squares of 2ⁿ × 2ⁿ cells that it touches, where n is `halvings`. Square (0, 0) starts at cell (0, 0).
    pub fn halved(self, halvings: u32) -> Self {
        let square = |Cell { x, y }| Cell { x: x >> halvings.min(63), y: y >> halvings.min(63) };
        Self { corner: square(self.corner), end: square(self.end.moved(-1, -1)).moved(1, 1) }
    }

    /// The cells of the squares that [`WideArea::halved`] counts in, as far as the plane goes.
    pub fn doubled(self, halvings: u32) -> Self {
        let line =
            |at: i64| (i128::from(at) << halvings.min(63)).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let cell = |Cell { x, y }| Cell { x: line(x), y: line(y) };
        Self { corner: cell(self.corner), end: cell(self.end) }
    }

    /// The fewest halvings after which it fits into `size`, or into 2 × 2 if that is larger.
    pub fn halvings_to_fit(self, size: Size) -> u32 {
        let fits = |area: Self| {
            area.width() <= size.width.max(2).into() && area.height() <= size.height.max(2).into()
        };
        (0..63).find(|&halvings| fits(self.halved(halvings))).unwrap_or(63)
    }

    /// As much of it as an [`Area`] holds, from its corner on.
    pub fn clipped(self) -> Area {
        Area::between(self.corner, self.end)
    }

    pub(super) fn moved(self, by: Cell) -> Self {
        Self { corner: self.corner.moved(by.x, by.y), end: self.end.moved(by.x, by.y) }
    }

    /// The squares of a grid with this `side` that it touches, row after row. Square (0, 0) starts at cell (0, 0).
    pub(super) fn squares(self, side: i64) -> impl Iterator<Item = (i64, i64)> {
        let span = move |from: i64, to: i64| from.div_euclid(side)..=(to - 1).div_euclid(side);
        span(self.corner.y, self.end.y)
            .flat_map(move |y| span(self.corner.x, self.end.x).map(move |x| (x, y)))
    }
}

impl From<Area> for WideArea {
    fn from(area: Area) -> Self {
        Self { corner: area.corner, end: area.end() }
    }
}

/// Its size: "3 × 4".
impl fmt::Display for WideArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width(), self.height())
    }
}
