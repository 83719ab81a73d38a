//! What the buttons and keys do to the selected rectangle.

use std::sync::Arc;

use biotope_controller::arguments;
use biotope_controller::life::{Change, Edit};
use eframe::egui::{Button, Context, Event, Key, Modifiers, Ui, ViewportCommand};

use super::LifePage;
use super::hand::Tool;
use crate::widgets::{fields, theme};

#[derive(Clone, Copy)]
enum Command {
    Cut,
    Copy,
    Turn,
    Flip,
    Clear,
    Fill,
}

/// Each with its label and its help.
const BUTTONS: [[(Command, &str, &str); 3]; 2] = [
    [
        (Command::Cut, "Cut", "Ctrl+X"),
        (Command::Copy, "Copy", "Ctrl+C: as RLE"),
        (Command::Clear, "Delete", "Delete"),
    ],
    [(Command::Turn, "Rotate", "R"), (Command::Flip, "Mirror", "M"), (Command::Fill, "Fill", "At random")],
];

impl LifePage {
    fn obey(&mut self, command: Command) {
        let Some(area) = self.hand.selection else { return };
        if matches!(command, Command::Cut | Command::Copy) {
            self.session.controller.input(Edit::Copy(area));
        }
        let change = match command {
            Command::Copy => return,
            Command::Cut | Command::Clear => Change::Clear,
            Command::Turn => Change::Turn,
            Command::Flip => Change::Flip,
            Command::Fill => Change::Fill(arguments::draw_seed()),
        };
        self.edit([Edit::Begin, Edit::Change(area, change)]);
        self.hand.selection = Some(change.outcome(area));
    }

    pub(super) fn selection_buttons(&mut self, ui: &mut Ui) {
        theme::section(ui, "Selection");
        let reason =
            self.hand.selection.is_none().then_some("Drag over the world to select a rectangle first.");
        for (row, buttons) in BUTTONS.into_iter().enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 6.0;
                for (command, label, help) in buttons {
                    if fields::button_unless(ui, reason, Button::new(label)).on_hover_text(help).clicked() {
                        self.obey(command);
                    }
                }
                if row == 0 && ui.button("Paste").on_hover_text("Ctrl+V").clicked() {
                    ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
                }
            });
        }
    }

    pub(super) fn take_selection_keys(&mut self, context: &Context) {
        let pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::COMMAND, Key::A) {
            self.put_away();
            self.hand.tool = Tool::Select;
            self.hand.selection = self.session.scene().map(|scene| scene.extent);
        }
        if self.hand.selection.is_none() {
            return;
        }
        for (key, command) in
            [(Key::R, Command::Turn), (Key::M, Command::Flip), (Key::Delete, Command::Clear)]
        {
            if pressed(Modifiers::NONE, key) {
                self.obey(command);
            }
        }
        for (event, command) in [(Event::Copy, Command::Copy), (Event::Cut, Command::Cut)] {
            if context.input(|input| input.events.contains(&event)) {
                self.obey(command);
            }
        }
        if pressed(Modifiers::NONE, Key::Escape) {
            self.hand.selection = None;
        }
    }

    /// Hands the clipboard what the world has copied, once.
    pub(super) fn deliver_copy(&mut self, context: &Context) {
        let Some(text) = self.session.scene().and_then(|scene| scene.copied.clone()) else { return };
        if self.copied.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &text)) {
            context.copy_text(text.to_string());
            self.copied = Some(text);
        }
    }
}
