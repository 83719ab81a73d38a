//! The board, and the row of colours under it. A click on either is a move, and pointing previews it.

use biotope_controller::flood::Scene;
use biotope_controller::picture::Palette;
use biotope_model::flood::Colour;
use eframe::egui::{
    Button, CursorIcon, Pos2, Rect, RichText, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::cells::Cells;
use super::preview::Preview;
use crate::widgets::{arrangement, theme};

const BUTTON_SIDE: f32 = 44.0;
/// Between the colours' buttons, on a desktop and on a phone.
const GAP: f32 = 10.0;
const PHONE_GAP: f32 = 4.0;

pub(super) struct BoardView<'a> {
    pub(super) scene: &'a Scene,
    pub(super) palette: Palette,
    pub(super) has_digits: bool,
}

/// What the player does with the board or with the row of colours.
#[derive(Default)]
pub(super) struct BoardInput {
    pub(super) clicked: Option<Colour>,
    /// A preview of the colour under the pointer, or else of the button in focus.
    pub(super) preview: Option<Preview>,
}

impl BoardView<'_> {
    /// Fills the room that is left.
    pub(super) fn show(&self, ui: &mut Ui) -> BoardInput {
        let game = &self.scene.game;
        let room = ui.available_rect_before_wrap();
        let rows = game.first_board().colours().len().div_ceil(self.buttons_a_row(ui, room));
        let above = room.with_max_y(room.bottom() - rows as f32 * BUTTON_SIDE - 10.0).shrink(3.0);
        let cells = Cells::fit(game.board(), &self.palette, above, 1.0 / ui.pixels_per_point());
        let board = ui.allocate_rect(cells.rect, Sense::CLICK).on_hover_cursor(CursorIcon::PointingHand);
        board.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The board"));
        let mut touched = self.buttons(ui, &cells, room.with_min_y(cells.rect.bottom() + 12.0));
        if let Some(colour) = board.hover_pos().and_then(|position| cells.colour_at(position)) {
            touched.preview = Preview::of(game, colour);
        }
        if board.clicked() {
            touched.clicked = board.interact_pointer_pos().and_then(|position| cells.colour_at(position));
        }
        self.paint(ui, &cells, touched.preview.as_ref());
        touched
    }

    /// All the colours have one row, unless that is too narrow for fingers.
    fn buttons_a_row(&self, ui: &Ui, room: Rect) -> usize {
        let colours = self.scene.game.first_board().colours().len();
        let fitting = ((room.width() / (theme::FINGER + PHONE_GAP)) as usize).max(1);
        if arrangement::is_phone(ui) { colours.div_ceil(colours.div_ceil(fitting)) } else { colours }
    }

    /// The next move of the solver's advice, if the player has asked for any.
    fn hint(&self) -> Option<Colour> {
        self.scene.advice.as_ref()?.moves.first().copied()
    }

    fn paint(&self, ui: &Ui, cells: &Cells<'_>, preview: Option<&Preview>) {
        let game = &self.scene.game;
        let painter = ui.painter();
        cells.paint_colours(painter);
        if let Some(preview) = preview {
            cells.paint_preview(painter, preview);
        }
        if let Some(hint) = self.hint().and_then(|colour| Preview::of(game, colour)) {
            cells.paint_hint(painter, &hint);
        }
        if self.has_digits {
            cells.paint_digits(painter);
        }
        match preview {
            Some(preview) => cells.paint_outline(painter, &preview.flooded),
            None => cells.paint_outline(painter, &game.board().flooded()),
        }
    }

    fn buttons(&self, ui: &mut Ui, cells: &Cells<'_>, room: Rect) -> BoardInput {
        let game = &self.scene.game;
        let mut touched = BoardInput::default();
        let colours = game.first_board().colours();
        let across = self.buttons_a_row(ui, room);
        let gap = if arrangement::is_phone(ui) { PHONE_GAP } else { GAP };
        let step = (room.width() / across as f32).min(BUTTON_SIDE + GAP);
        // Ten buttons in a narrow window have no room for the usual margins.
        ui.spacing_mut().button_padding.x = 0.0;
        for (place, &colour) in colours.iter().enumerate() {
            let x = room.center().x + ((place % across) as f32 + 0.5 - across as f32 / 2.0) * step;
            let y = room.top() + ((place / across) as f32 + 0.5) * BUTTON_SIDE;
            let rect = Rect::from_center_size(Pos2::new(x, y), vec2(step - gap, theme::FINGER));
            if self.hint() == Some(colour) {
                // With a gap, so that it stands off a button of its own colour.
                ui.painter().rect_stroke(
                    rect.expand(2.0),
                    7.0,
                    (3.0, theme::of(ui).text),
                    StrokeKind::Outside,
                );
            }
            let [fill, ink] = cells.inks(colour);
            let digit = RichText::new(colour.to_string()).size(20.0).color(ink);
            let button =
                ui.put(rect, Button::new(digit).fill(fill).stroke(Stroke::new(1.0, theme::of(ui).faint)));
            button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Colour {colour}")));
            if button.clicked() {
                touched.clicked = Some(colour);
            }
            if button.hovered() || (button.has_focus() && touched.preview.is_none()) {
                touched.preview = Preview::of(game, colour);
            }
        }
        touched
    }
}
