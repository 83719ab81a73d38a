//! Painting the board: its cells, the flood's outline, and the marks of a hint and of a preview.

use biotope_controller::picture::Palette;
use biotope_model::Grid;
use biotope_model::flood::{Board, Colour};
use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Vec2, vec2};

use super::preview::Preview;
use crate::widgets::theme;

const LARGEST_CELL: f32 = 96.0;
/// In a smaller cell a digit or a ring cannot be read.
const LEAST_LABELLED_CELL: f32 = 7.0;
/// About so far apart are the lines of a preview's hatching.
const HATCH_GAP: f32 = 12.0;

/// A board, and where it is on the screen.
pub(super) struct Cells<'a> {
    board: &'a Board,
    palette: &'a Palette,
    pub(super) rect: Rect,
    side: f32,
}

impl<'a> Cells<'a> {
    /// As large as fits in the middle of `room`, with cells of whole pixels. `pixel` is in points.
    pub(super) fn fit(board: &'a Board, palette: &'a Palette, room: Rect, pixel: f32) -> Self {
        let counts = vec2(board.size().width as f32, board.size().height as f32);
        let side = (((room.size() / counts).min_elem().min(LARGEST_CELL) / pixel).floor() * pixel).max(pixel);
        let corner = ((room.center() - counts * side / 2.0).to_vec2() / pixel).round() * pixel;
        Self { board, palette, rect: Rect::from_min_size(corner.to_pos2(), counts * side), side }
    }

    fn width(&self) -> usize {
        self.board.size().width as usize
    }

    fn cell(&self, index: usize) -> Rect {
        let place = vec2((index % self.width()) as f32, (index / self.width()) as f32);
        Rect::from_min_size(self.rect.min + place * self.side, Vec2::splat(self.side))
    }

    pub(super) fn colour_at(&self, position: Pos2) -> Option<Colour> {
        let cells = self.board.cells();
        (0..cells.len()).find(|&index| self.cell(index).contains(position)).map(|index| cells[index])
    }

    /// A colour, and that of a mark on it.
    pub(super) fn inks(&self, colour: Colour) -> [Color32; 2] {
        theme::fill_and_ink(self.palette.0[colour.index()])
    }

    pub(super) fn paint_colours(&self, painter: &Painter) {
        painter.rect_filled(self.rect.expand(1.0), 0.0, theme::DARK.grid);
        // A mesh has no soft edges, which would show as seams between cells of one colour.
        let mut mesh = Mesh::default();
        for (index, &colour) in self.board.cells().iter().enumerate() {
            mesh.add_colored_rect(self.cell(index), self.inks(colour)[0]);
        }
        painter.add(mesh);
    }

    pub(super) fn paint_digits(&self, painter: &Painter) {
        if self.side < LEAST_LABELLED_CELL {
            return;
        }
        let font = FontId::proportional((0.55 * self.side).max(self.side.min(12.0)));
        for (index, &colour) in self.board.cells().iter().enumerate() {
            let [_, ink] = self.inks(colour);
            painter.text(self.cell(index).center(), Align2::CENTER_CENTER, colour, font.clone(), ink);
        }
    }

    /// Hatches the cells that a move would take.
    pub(super) fn paint_preview(&self, painter: &Painter, preview: &Preview) {
        let [_, ink] = self.inks(preview.colour);
        let stroke = ((self.side / 8.0).clamp(1.0, 3.0), ink.gamma_multiply(0.55));
        let per_side = (self.side / HATCH_GAP).ceil() as u8;
        for &index in &preview.gained {
            for line in 1..2 * per_side {
                // Each line joins the two points that are this far round the cell from its top left corner.
                let way = f32::from(line) / f32::from(per_side);
                let far = way.min(1.0);
                let near = way - far;
                let ends = [[far, near], [near, far]].map(|end| self.cell(index).lerp_inside(end));
                painter.line_segment(ends, stroke);
            }
        }
    }

    /// Rings the cells that the hinted move would take. A ring leaves room for the digit.
    pub(super) fn paint_hint(&self, painter: &Painter, hint: &Preview) {
        let [_, ink] = self.inks(hint.colour);
        for &index in &hint.gained {
            let middle = self.cell(index).center();
            if self.side < LEAST_LABELLED_CELL {
                painter.circle_filled(middle, 0.35 * self.side, ink);
            } else {
                painter.circle_stroke(middle, 0.34 * self.side, ((0.08 * self.side).max(1.5), ink));
            }
        }
    }

    /// Outlines the cells that are `held`.
    pub(super) fn paint_outline(&self, painter: &Painter, held: &[bool]) {
        let edges = self.edges(held);
        let width = (self.side / 16.0).clamp(1.0, 2.5);
        // Black round white shows on any colour.
        for (reach, colour) in [(width, Color32::BLACK), (width / 2.0, Color32::WHITE)] {
            let mut mesh = Mesh::default();
            for ends in &edges {
                mesh.add_colored_rect(Rect::from_points(ends).expand(reach), colour);
            }
            painter.add(mesh);
        }
    }

    /// Each side of a held cell that has no held cell beyond it.
    fn edges(&self, held: &[bool]) -> Vec<[Pos2; 2]> {
        let width = self.width();
        let is_held = |index: Option<usize>| index.and_then(|index| held.get(index)) == Some(&true);
        let sides = |index: usize| {
            let rect = self.cell(index);
            let x = index % width;
            [
                (index.checked_sub(width), [rect.left_top(), rect.right_top()]),
                (Some(index + width), [rect.left_bottom(), rect.right_bottom()]),
                ((x > 0).then(|| index - 1), [rect.left_top(), rect.left_bottom()]),
                ((x + 1 < width).then_some(index + 1), [rect.right_top(), rect.right_bottom()]),
            ]
        };
        let inside = (0..held.len()).filter(|&index| held[index]);
        inside.flat_map(sides).filter(|&(beyond, _)| !is_held(beyond)).map(|(_, ends)| ends).collect()
    }
}
