//! Which parts of the window are on show. It is the same for every tab.

use eframe::egui::{Context, Id};

/// A window of fewer points than this gets narrower panels and a tighter toolbar.
const NARROW_BELOW: f32 = 1100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Settings,
    Figures,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Arrangement {
    pub(crate) is_presenting: bool,
    pub(crate) shows_about: bool,
    are_settings_folded: bool,
    are_figures_folded: bool,
}

impl Arrangement {
    pub(crate) fn of(context: &Context) -> Self {
        Self::change(context, |arrangement| *arrangement)
    }

    pub(crate) fn change<R>(context: &Context, change: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| change(data.get_temp_mut_or_default(Id::unique("arrangement"))))
    }

    pub(crate) fn is_folded(self, side: Side) -> bool {
        match side {
            Side::Settings => self.are_settings_folded,
            Side::Figures => self.are_figures_folded,
        }
    }

    pub(crate) fn fold_or_unfold(&mut self, side: Side) {
        match side {
            Side::Settings => self.are_settings_folded = !self.are_settings_folded,
            Side::Figures => self.are_figures_folded = !self.are_figures_folded,
        }
    }
}

pub(crate) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < NARROW_BELOW
}
