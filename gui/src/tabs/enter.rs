//! Enter, as the key of a tab's blue button.

use eframe::egui::{Context, Event, InputState, Key, Modifiers, Ui};

use crate::widgets::fields;

/// Takes a press of Enter, unless a button in focus keeps it. A key that is held down counts once.
pub(crate) fn take(context: &Context) -> bool {
    let is_fresh =
        |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    !context.egui_wants_keyboard_input()
        && context.input_mut(|input| input.events.iter().any(is_fresh) && consume(input))
}

/// Draws a form, and takes a press of Enter that ended the typing in one of its fields.
pub(super) fn in_form(ui: &mut Ui, form: impl FnOnce(&mut Ui)) -> bool {
    let was_typing = ui.text_edit_focused();
    form(ui);
    was_typing && fields::is_entered(ui) && ui.input_mut(consume)
}

/// The question that the button may open must not be answered by the same press.
fn consume(input: &mut InputState) -> bool {
    input.consume_key(Modifiers::NONE, Key::Enter)
}
