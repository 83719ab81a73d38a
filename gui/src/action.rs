//! What a button or a key asks of the window.

use eframe::egui::{Context, Grid, Key, KeyboardShortcut, Modifiers};

use crate::file_dialog::FileTask;
use crate::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Play,
    Pause,
    PlayOrPause,
    Step,
    Stop,
    Faster,
    Slower,
    Fit,
    ColourBlind,
    EndRecording,
    File(FileTask),
    FullScreen,
    LeaveFullScreen,
    Help,
    Quit,
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Each action's keys, and what the help calls it. Those with Ctrl come first, to be matched first.
const SHORTCUTS: &[(Action, &[KeyboardShortcut], &str)] = &[
    (Action::File(FileTask::OpenWorld), &[command(Key::O)], "Open a world or a pattern"),
    (Action::File(FileTask::SaveWorld), &[command(Key::S)], "Save the world"),
    (Action::Quit, &[command(Key::Q)], "Quit"),
    (Action::PlayOrPause, &[plain(Key::Space)], "Play or pause"),
    (Action::Step, &[plain(Key::N)], "One turn"),
    (Action::Stop, &[plain(Key::S)], "Stop"),
    (Action::Faster, &[plain(Key::Plus), plain(Key::Equals)], "Faster"),
    (Action::Slower, &[plain(Key::Minus)], "Slower"),
    (Action::Fit, &[plain(Key::Num0)], "Show the whole world"),
    (Action::ColourBlind, &[plain(Key::C)], "Colour-blind palette"),
    (Action::File(FileTask::Picture), &[plain(Key::P)], "Export the world as a PNG"),
    (Action::FullScreen, &[plain(Key::F), plain(Key::F11)], "Full screen"),
    (Action::LeaveFullScreen, &[plain(Key::Escape)], "Leave full screen"),
    (Action::Help, &[plain(Key::F1), plain(Key::Questionmark)], "This list"),
];

/// The action of a key just pressed. A text field keeps its letters, and a button in focus its Space.
pub(crate) fn from_keys(context: &Context) -> Option<Action> {
    let (typing, focused) = (context.text_edit_focused(), context.egui_wants_keyboard_input());
    let free = |key: &&KeyboardShortcut| {
        key.modifiers.any() || !(typing || (focused && key.logical_key == Key::Space))
    };
    let pressed = |keys: &[KeyboardShortcut]| {
        keys.iter().filter(free).any(|key| context.input_mut(|input| input.consume_shortcut(key)))
    };
    SHORTCUTS.iter().find(|(_, keys, _)| pressed(keys)).map(|&(action, ..)| action)
}

/// Shows the list of keys, and tells whether it stays open.
pub(crate) fn show_help(context: &Context) -> bool {
    let modal = theme::modal("help").show(context, |ui| {
        ui.heading("Keys and mouse");
        Grid::new("keys").spacing([28.0, 2.0]).show(ui, |ui| {
            let name = |key: &KeyboardShortcut| context.format_shortcut(key);
            let keys = SHORTCUTS
                .iter()
                .map(|(_, keys, what)| (keys.iter().map(name).collect::<Vec<_>>().join(" or "), *what));
            let mouse = [
                ("Wheel", "Zoom"),
                ("Drag", "Pan; in Life, draw"),
                ("Right drag", "In Life, erase"),
                ("Middle drag", "Pan"),
            ];
            for (keys, what) in keys.chain(mouse.map(|(keys, what)| (keys.into(), what))) {
                ui.weak(keys);
                ui.label(what);
                ui.end_row();
            }
        });
        ui.button("Close").clicked()
    });
    !(modal.inner || modal.should_close())
}
