//! Work that must not hold up the window.

use std::sync::mpsc::{self, Receiver};

use eframe::egui::Context;

/// Runs `work` on a thread of its own, and wakes the window when its result can be received.
pub(crate) fn start<T: Send + 'static>(
    context: &Context,
    work: impl FnOnce() -> T + Send + 'static,
) -> Receiver<T> {
    let ((sender, receiver), context) = (mpsc::channel(), context.clone());
    std::thread::spawn(move || {
        if sender.send(work()).is_ok() {
            context.request_repaint();
        }
    });
    receiver
}

/// The result, once and only once it is there.
pub(crate) fn finished<T>(work: &mut Option<Receiver<T>>) -> Option<T> {
    let result = work.as_ref()?.try_recv().ok()?;
    *work = None;
    Some(result)
}
