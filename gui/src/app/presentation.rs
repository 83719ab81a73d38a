//! How much larger a presentation is drawn.

use eframe::egui::Context;

use crate::widgets::layout;

/// A presentation is enlarged until about so many points fill the window.
const ROOM: [f32; 2] = [840.0, 520.0];
const LEAST_ENLARGEMENT: f32 = 1.25;
const MOST_ENLARGEMENT: f32 = 2.0;
/// In steps, so that a window that is being resized seldom needs its letters made again.
const ENLARGEMENT_STEP: f32 = 0.25;

#[derive(Default)]
pub(super) struct Enlargement {
    /// During a presentation, the zoom to go back to.
    usual_zoom: Option<f32>,
    /// The zoom that was set last. It is not set again, so that Ctrl and + or - still work.
    applied: Option<f32>,
}

impl Enlargement {
    /// Call this once a frame.
    pub(super) fn follow(&mut self, context: &Context) {
        if !layout::is_presenting(context) {
            if let Some(zoom) = std::mem::take(self).usual_zoom {
                context.set_zoom_factor(zoom);
            }
            return;
        }
        self.usual_zoom.get_or_insert(context.zoom_factor());
        let size = context.content_rect().size() * context.zoom_factor();
        let fitting = (size.x / ROOM[0]).min(size.y / ROOM[1]);
        let stepped = (fitting / ENLARGEMENT_STEP).round() * ENLARGEMENT_STEP;
        let zoom = stepped.clamp(LEAST_ENLARGEMENT, MOST_ENLARGEMENT);
        if self.applied.replace(zoom) != Some(zoom) {
            context.set_zoom_factor(zoom);
        }
    }
}
