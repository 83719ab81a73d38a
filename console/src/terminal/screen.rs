//! Taking over the terminal, and giving it back.

use std::io::{self, Write};

use biotope_model::Size;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

/// For a terminal that does not tell its size, or tells 0.
const USUAL_SIZE: (u16, u16) = (80, 24);
/// What Rust exits with after a panic.
const PANIC_CODE: i32 = 101;

/// The terminal in raw mode, on its alternate screen, until this is dropped or any thread panics.
pub(super) struct Screen(());

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self(());
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            std::process::exit(PANIC_CODE);
        }));
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap)?;
        Ok(screen)
    }

    /// In columns and lines.
    pub(super) fn size() -> Size {
        let (columns, lines) =
            terminal::size().ok().filter(|&(columns, lines)| columns > 0 && lines > 0).unwrap_or(USUAL_SIZE);
        Size { width: columns.into(), height: lines.into() }
    }

    pub(super) fn write(&self, frame: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(frame).and_then(|()| out.flush())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// A terminal that has gone needs no restoring, so failures are let be.
fn restore() {
    let _ = execute!(
        io::stdout(),
        SetAttribute(Attribute::Reset),
        EnableLineWrap,
        cursor::Show,
        LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}
