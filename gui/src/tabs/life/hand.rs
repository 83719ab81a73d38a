//! What the mouse does on the world: draw, erase, pan, or place the pattern that it holds.

use std::sync::Arc;

use biotope_controller::life::Edit;
use biotope_controller::picture::{Raster, Viewport};
use biotope_model::life::Pattern;
use biotope_model::{Area, Cell, Grid, Size};
use eframe::egui::{Color32, CursorIcon, StrokeKind, TextureHandle, Ui};

use crate::widgets::theme;
use crate::widgets::world_view::{self, FILTERS, Pointer, Shown, WHOLE_TEXTURE};

const GHOST_PIXELS: Size = Size { width: 1024, height: 1024 };
/// No age is white in either palette, and the shade dims the cells below.
const GHOST_COLOURS: [Color32; 2] = [Color32::from_black_alpha(170), Color32::WHITE];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Draw,
    Erase,
    Pan,
}

#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    held: Option<Arc<Pattern>>,
    ghost: Option<TextureHandle>,
    /// The last cell of the stroke in progress, and the stage that was on show.
    stroke: Option<(Cell, Area)>,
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

    /// Shows what a press would do, and gives the edits of one. A stroke stays on the `stage`: beyond
    /// it an open world would grow, and move under the pointer.
    pub(super) fn work(&mut self, ui: &Ui, shown: &Shown, stage: Area) -> Vec<Edit> {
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
        if self.held.is_none() && previous.is_none() && !stage.contains(area) {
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
        let last = stage.corner.moved(i64::from(stage.size.width) - 1, i64::from(stage.size.height) - 1);
        let cell = Cell { x: cell.x.clamp(stage.corner.x, last.x), y: cell.y.clamp(stage.corner.y, last.y) };
        let previous = previous.map(|(from, its_stage)| if its_stage == stage { from } else { cell });
        self.stroke = pressed.then_some((cell, stage));
        let line =
            Edit::Line { ends: [previous.unwrap_or(cell), cell], alive: !erases && self.tool == Tool::Draw };
        match previous {
            None => vec![Edit::Begin, line],
            Some(previous) if previous != cell => vec![line],
            Some(_) => Vec::new(),
        }
    }

    fn preview(&mut self, ui: &Ui, shown: &Shown, area: Area) {
        let painter = ui.painter_at(shown.response.rect);
        let rect = shown.rect_of(area);
        if let Some(pattern) = &self.held {
            let image =
                || world_view::image(&Raster::of(&**pattern, Viewport::whole(GHOST_PIXELS)), GHOST_COLOURS);
            let ghost = self.ghost.get_or_insert_with(|| ui.ctx().load_texture("ghost", image(), FILTERS));
            painter.image(ghost.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        }
        painter.rect_stroke(rect, 0.0, (1.0, theme::DARK.curve), StrokeKind::Outside);
    }
}
