//! Keys, read on a thread of their own.

use std::sync::mpsc::Sender;

use crossterm::event::{self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// What wakes the view.
pub(super) enum Event {
    Key(Action),
    /// The terminal has a new size, or its user wants it painted again.
    Redraw,
    /// The controller has something to say.
    Report,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    PauseOrResume,
    Step,
    Faster,
    Slower,
    Picture,
    Help,
    Quit,
    Interrupt,
}

/// The thread ends with the program, or when the terminal goes.
pub(super) fn listen(events: Sender<Event>) {
    std::thread::spawn(move || {
        while let Ok(read) = event::read() {
            let event = match read {
                // Windows sends releases too.
                event::Event::Key(key) if key.kind != KeyEventKind::Release => meaning(key),
                event::Event::Resize(..) => Some(Event::Redraw),
                _ => None,
            };
            if event.is_some_and(|event| events.send(event).is_err()) {
                return;
            }
        }
        let _ = events.send(Event::Key(Action::Quit));
    });
}

fn meaning(key: KeyEvent) -> Option<Event> {
    let control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(Event::Key(match key.code {
        KeyCode::Char('c') if control => Action::Interrupt,
        KeyCode::Char('l') if control => return Some(Event::Redraw),
        KeyCode::Char(' ') => Action::PauseOrResume,
        KeyCode::Char('n' | 'N' | '.') | KeyCode::Right => Action::Step,
        KeyCode::Char('+' | '=') | KeyCode::Up => Action::Faster,
        KeyCode::Char('-' | '_') | KeyCode::Down => Action::Slower,
        KeyCode::Char('p' | 'P') => Action::Picture,
        KeyCode::Char('?' | 'h') => Action::Help,
        KeyCode::Char('q' | 'Q') | KeyCode::Esc => Action::Quit,
        _ => return None,
    }))
}
