//! Waking the window from another thread.

use eframe::egui::Context;

/// A function with which another thread can have the window drawn again.
pub(crate) fn repainter(context: &Context) -> impl Fn() + Send + Sync + use<> {
    let context = context.clone();
    move || context.request_repaint()
}
