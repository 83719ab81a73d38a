//! What a button or a key asks of the window.

use biotope_controller::Speed;
use eframe::egui::{Context, Grid, Key, KeyboardShortcut, Modifiers, ScrollArea, ThemePreference, Ui};

use super::opening::TabName;
use crate::widgets::arrangement::Side;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::{fields, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    GoTo(TabName),
    Play,
    Pause,
    PlayOrPause,
    Step,
    Stop,
    Faster,
    Slower,
    Speed(Speed),
    Fit,
    ColourBlind,
    Theme(ThemePreference),
    EndRecording,
    Save,
    File(FileTask),
    FullScreen,
    Present,
    /// Leaves a presentation, or else full screen.
    Leave,
    Fold(Side),
    About,
    Help,
    Quit,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// An action, its keys, and what the help calls it.
type Shortcut = (Action, &'static [KeyboardShortcut], &'static str);

/// Those with Ctrl come first, to be matched first.
const EVERYWHERE: &[Shortcut] = &[
    (Action::File(FileTask::Open), &[command(Key::O)], "Open a file of any world"),
    (Action::Save, &[command(Key::S)], "Save"),
    (Action::Quit, &[command(Key::Q)], "Quit"),
    (Action::ColourBlind, &[plain(Key::C)], "Colour-blind palette"),
    (Action::File(FileTask::Picture), &[plain(Key::P)], "Export the world as a PNG"),
    (Action::FullScreen, &[plain(Key::F11)], "Full screen"),
    (Action::Present, &[plain(Key::F5)], "Presentation"),
    (Action::Leave, &[plain(Key::Escape)], "Leave either"),
    (Action::Fold(Side::Settings), &[plain(Key::F3)], "Hide or show the settings"),
    (Action::Fold(Side::Figures), &[plain(Key::F4)], "Hide or show the figures"),
    (Action::About, &[plain(Key::F2)], "About this tab"),
    (Action::Help, &[plain(Key::F1), plain(Key::Questionmark)], "This list"),
];

const IN_SIMULATIONS: &[Shortcut] = &[
    (Action::PlayOrPause, &[plain(Key::Space)], "Play or pause"),
    (Action::Step, &[plain(Key::N)], "One turn"),
    (Action::Stop, &[plain(Key::S)], "Stop"),
    (Action::Faster, &[plain(Key::Plus), plain(Key::Equals)], "Faster"),
    (Action::Slower, &[plain(Key::Minus)], "Slower"),
    (Action::Fit, &[plain(Key::Num0)], "Show the whole world"),
];

/// The action of a key just pressed. A text field keeps its letters, and a button in focus its Space.
pub(crate) fn from_keys(context: &Context) -> Option<Action> {
    let typing = context.text_edit_focused();
    let focused = context.egui_wants_keyboard_input();
    let free = |key: &&KeyboardShortcut| {
        let is_function_key = (Key::F1..=Key::F12).contains(&key.logical_key);
        key.modifiers.any() || is_function_key || !(typing || (focused && key.logical_key == Key::Space))
    };
    let pressed = |keys: &[KeyboardShortcut]| {
        keys.iter().filter(free).any(|key| context.input_mut(|input| input.consume_shortcut(key)))
    };
    EVERYWHERE.iter().chain(IN_SIMULATIONS).find(|(_, keys, _)| pressed(keys)).map(|&(action, ..)| action)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Undoing {
    Undo,
    Redo,
}

/// The keys of every tab that has an undo: U and Y, or their shortcuts.
pub(crate) fn undo_key(context: &Context) -> Option<Undoing> {
    let keys = [(plain(Key::U), Undoing::Undo), (plain(Key::Y), Undoing::Redo)];
    undo_shortcut(context).or_else(|| first_pressed(context, &keys))
}

/// Those with Ctrl.
pub(crate) fn undo_shortcut(context: &Context) -> Option<Undoing> {
    let shifted = KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    let keys = [(shifted, Undoing::Redo), (command(Key::Y), Undoing::Redo), (command(Key::Z), Undoing::Undo)];
    first_pressed(context, &keys)
}

fn first_pressed(context: &Context, keys: &[(KeyboardShortcut, Undoing)]) -> Option<Undoing> {
    keys.iter().find(|(key, _)| context.input_mut(|input| input.consume_shortcut(key))).map(|&(_, way)| way)
}

/// The height that the help needs around its lists: margins, a heading and a button.
const HELP_SURROUND: f32 = 140.0;

/// Shows the list of keys, with a tab's `own`, and tells whether it stays open.
pub(crate) fn show_help(context: &Context, is_simulation: bool, own: &[[&str; 2]]) -> bool {
    let name = |key: &KeyboardShortcut| match key.logical_key {
        Key::Questionmark | Key::Plus | Key::Equals | Key::Minus => key.logical_key.symbol_or_name().into(),
        Key::Escape => "Esc".into(),
        _ => context.format_shortcut(key),
    };
    let row = |(_, keys, what): &Shortcut| {
        [keys.iter().map(name).collect::<Vec<_>>().join(" or "), what.to_string()]
    };
    let shared = IN_SIMULATIONS.iter().map(row).chain([["Wheel", "Zoom"].map(String::from)]);
    let here = shared.filter(|_| is_simulation).chain(own.iter().map(|row| row.map(String::from)));
    let modal = theme::modal(context, "help").show(context, |ui| {
        ui.heading("Keys and mouse");
        let room = context.content_rect().height() - HELP_SURROUND;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                list(ui, "In this tab", here);
                ui.add_space(20.0);
                list(ui, "Everywhere", EVERYWHERE.iter().map(row));
            });
        });
        ui.add(fields::main_button(ui, "Close")).clicked() || fields::is_entered(ui)
    });
    !(modal.inner || modal.should_close())
}

fn list(ui: &mut Ui, title: &str, rows: impl Iterator<Item = [String; 2]>) {
    ui.vertical(|ui| {
        theme::section(ui, title);
        Grid::new(title).spacing([20.0, 2.0]).min_row_height(20.0).show(ui, |ui| {
            for [keys, what] in rows {
                ui.weak(keys);
                ui.label(what);
                ui.end_row();
            }
        });
    });
}
