//! What the mouse does on the world: draw, erase, pan, select, or place the pattern that it holds.

use std::sync::Arc;

use biotope_controller::life::Edit;
use biotope_controller::picture::{Raster, Viewport};
use biotope_model::life::{Pattern, WideArea};
use biotope_model::{Area, Cell, Grid, Size};
use eframe::egui::{Color32, CursorIcon, StrokeKind, TextureHandle, Ui};

use super::placement::Placement;
use crate::widgets::theme;
use crate::widgets::world_view::{self, FILTERS, Pointer, WHOLE_TEXTURE};

const GHOST_PIXELS: Size = Size { width: 1024, height: 1024 };
/// No age is white in either palette, and the shade dims the cells below.
const GHOST_COLOURS: [Color32; 2] = [Color32::from_black_alpha(170), Color32::WHITE];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Draw,
    Erase,
    Pan,
    Select,
}

#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    held: Option<Arc<Pattern>>,
    ghost: Option<TextureHandle>,
    pub(super) selection: Option<WideArea>,
    /// The last cell of the stroke in progress, or the first of the selection in progress.
    stroke: Option<Cell>,
    /// The press that placed a pattern must not go on to draw.
    is_spent: bool,
}

impl Hand {
    pub(super) fn held(&self) -> Option<&Pattern> {
        self.held.as_deref()
    }

    pub(super) fn hold(&mut self, pattern: Option<Pattern>) {
        self.held = pattern.map(Arc::new);
        self.ghost = None;
        self.selection = None;
    }

    pub(super) fn turn(&mut self) {
        self.hold(self.held().map(Pattern::turned));
    }

    pub(super) fn flip(&mut self) {
        self.hold(self.held().map(Pattern::flipped));
    }

    pub(super) fn pointer(&self) -> Pointer {
        if self.tool == Tool::Pan && self.held.is_none() && !self.is_spent {
            Pointer::Pans
        } else {
            Pointer::Edits
        }
    }

    /// Shows what a press would do, and gives the edits of one. A stroke stays within the `bounds`.
    pub(super) fn work(&mut self, ui: &Ui, shown: &Placement, bounds: Option<Area>) -> Vec<Edit> {
        if let Some(selection) = self.selection {
            mark(ui, shown, selection);
        }
        let response = &shown.response;
        let (first, second) =
            ui.input(|input| (input.pointer.primary_down(), input.pointer.secondary_down()));
        // A quick click is pressed and released within one frame.
        let pressed = response.is_pointer_button_down_on();
        let draws = (pressed && first) || response.clicked();
        let erases = (pressed && second) || response.secondary_clicked();
        let was_spent = self.is_spent;
        self.is_spent &= pressed;
        let previous = self.stroke.take();
        let position = response.interact_pointer_pos().or(response.hover_pos());
        let Some(cell) = position
            .filter(|_| self.pointer() == Pointer::Edits)
            .map(|position| shown.cell_at(response.rect.clamp(position)))
        else {
            return Vec::new();
        };
        let size = self.held().map_or(Size::ONE, Pattern::size);
        let area = Area { corner: Area { corner: cell, size: Size::ONE }.centring(size), size };
        let is_outside = bounds.is_some_and(|bounds| !bounds.contains(area));
        if is_outside && self.held.is_none() && previous.is_none() && self.tool != Tool::Select {
            return Vec::new();
        }
        response.clone().on_hover_cursor(CursorIcon::Crosshair);
        self.preview(ui, shown, area);
        if was_spent || !(draws || erases) {
            return Vec::new();
        }
        if let Some(pattern) = self.held.clone() {
            self.is_spent = pressed;
            if !ui.input(|input| input.modifiers.shift) {
                self.hold(None);
            }
            return if draws { vec![Edit::Begin, Edit::Place(pattern, area.corner)] } else { Vec::new() };
        }
        let cell = bounds.map(WideArea::from).map_or(cell, |WideArea { corner, end }| Cell {
            x: cell.x.clamp(corner.x, end.x - 1),
            y: cell.y.clamp(corner.y, end.y - 1),
        });
        if self.tool == Tool::Select {
            let first = previous.unwrap_or(cell);
            let [from, to] = [first, cell].map(|corner| WideArea::from(Area { corner, size: Size::ONE }));
            self.stroke = pressed.then_some(first);
            self.selection = (first != cell && draws).then(|| from.union(to));
            return Vec::new();
        }
        self.stroke = pressed.then_some(cell);
        let line =
            Edit::Line { ends: [previous.unwrap_or(cell), cell], alive: !erases && self.tool == Tool::Draw };
        match previous {
            None => vec![Edit::Begin, line],
            Some(previous) if previous != cell => vec![line],
            Some(_) => Vec::new(),
        }
    }

    fn preview(&mut self, ui: &Ui, shown: &Placement, area: Area) {
        let painter = ui.painter_at(shown.response.rect);
        let rect = shown.rect_of(area.into());
        if let Some(pattern) = &self.held {
            let image =
                || world_view::image(&Raster::of(&**pattern, Viewport::whole(GHOST_PIXELS)), GHOST_COLOURS);
            let ghost = self.ghost.get_or_insert_with(|| ui.ctx().load_texture("ghost", image(), FILTERS));
            painter.image(ghost.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        }
        painter.rect_stroke(rect, 0.0, (1.0, theme::DARK.curve), StrokeKind::Outside);
    }
}

/// Tints the `selection`, which stays in sight however small it is.
fn mark(ui: &Ui, shown: &Placement, selection: WideArea) {
    let colour = theme::DARK.curve;
    let painter = ui.painter_at(shown.response.rect);
    painter.rect(
        shown.rect_of(selection),
        0.0,
        colour.gamma_multiply(0.2),
        (1.5, colour),
        StrokeKind::Outside,
    );
}
