//! The places that every tab has: settings on the left, figures on the right, the world between.
//! A presentation has only the world and a plot.

use eframe::egui::{CentralPanel, Context, Frame, Panel, ScrollArea, Ui, vec2};

use super::arrangement::{self, Arrangement, Side};
use super::verdict::Notes;
pub(crate) use super::verdict::Verdict;
use super::{fold_handle, theme};

const SIDE_PANEL_WIDTH: f32 = 292.0;
const NARROW_SIDE_PANEL_WIDTH: f32 = 272.0;
/// In a window of fewer points, the About panel takes the place of the figures.
const LEAST_WIDTH_FOR_THREE_PANELS: f32 = 1500.0;
/// The share of a presentation's width that its plot has.
const PRESENTED_PLOT_SHARE: f32 = 0.42;

/// Whether the window shows only the world and its plot, with everything drawn larger.
pub(crate) fn is_presenting(context: &Context) -> bool {
    Arrangement::of(context).is_presenting
}

/// Gives `panel` the look and the width of a side panel.
pub(crate) fn side(ui: &Ui, panel: Panel) -> Panel {
    let width = if arrangement::is_narrow(ui) { NARROW_SIDE_PANEL_WIDTH } else { SIDE_PANEL_WIDTH };
    panel.frame(theme::panel(ui)).resizable(false).exact_size(width)
}

/// `tab` keeps one tab's fields and scrolling apart from another's. `add` is not called while the panel
/// is folded away, nor in a presentation: a fault then stands along the bottom of the window.
pub(crate) fn settings(ui: &mut Ui, tab: &str, verdict: Option<Verdict>, add: impl FnOnce(&mut Ui)) {
    let context = ui.ctx().clone();
    let mut notes = Notes::judged(&context, tab, verdict);
    if is_presenting(ui) || Arrangement::of(ui).is_folded(Side::Settings) {
        notes.retake(&context, || {});
        let lines =
            if is_presenting(ui) { Vec::from_iter(notes.fault_line(ui)) } else { notes.footnotes(ui) };
        footer(ui, "verdict on hidden settings", lines.is_empty()).show(ui, |ui| {
            for line in lines {
                ui.label(line);
            }
        });
    } else {
        side(ui, Panel::left(format!("{tab} settings"))).show(ui, |ui| {
            footnotes(ui, &mut notes);
            notes.retake(&context, || {
                // A row that is scrolled to must be in view in the very next frame.
                ScrollArea::vertical().animated(false).auto_shrink(false).show(ui, add);
            });
        });
    }
    if !is_presenting(ui) {
        fold_handle::show(ui, Side::Settings);
    }
}

fn footnotes(ui: &mut Ui, notes: &mut Notes) {
    let lines = notes.footnotes(ui);
    let mut panel = footer(ui, "verdict", lines.is_empty());
    if !lines.is_empty() {
        panel = panel.frame(theme::panel(ui).inner_margin(vec2(0.0, 4.0)));
    }
    panel.show(ui, |ui| {
        for line in lines {
            ui.label(line);
        }
        notes.offer_to_scroll(ui);
    });
}

/// Whether the About panel has the place of the figures.
pub(crate) fn are_figures_covered(context: &Context) -> bool {
    Arrangement::of(context).shows_about && context.content_rect().width() < LEAST_WIDTH_FOR_THREE_PANELS
}

/// `add` is not called while the panel is folded away or covered, nor in a presentation.
pub(crate) fn figures<R: Default>(ui: &mut Ui, tab: &str, add: impl FnOnce(&mut Ui) -> R) -> R {
    let arrangement = Arrangement::of(ui);
    if arrangement.is_presenting || are_figures_covered(ui) {
        return R::default();
    }
    let mut result = R::default();
    if !arrangement.is_folded(Side::Figures) {
        let panel = side(ui, Panel::right(format!("{tab} figures")));
        result = panel.show(ui, |ui| ScrollArea::vertical().auto_shrink(false).show(ui, add).inner).inner;
    }
    fold_handle::show(ui, Side::Figures);
    result
}

/// The place beside the world in a presentation. At other times `add` is not called. It does not scroll,
/// so a plot can take `ui.available_height()`. It comes before the [`stage`].
pub(crate) fn presented_plot(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    if is_presenting(ui) {
        let panel = Panel::right("presented plot").frame(theme::panel(ui)).resizable(false);
        panel.exact_size((PRESENTED_PLOT_SHARE * ui.available_width()).round()).show(ui, add);
    }
}

/// The room that is left, so it comes last.
pub(crate) fn stage<R>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> R) -> R {
    // Outside a presentation, the panels' handles are a margin too.
    let margin = vec2(if is_presenting(ui) { 10.0 } else { 6.0 }, 10.0);
    let frame = Frame::new().fill(theme::of(ui).backdrop).inner_margin(margin);
    CentralPanel::default().frame(frame).show(ui, add).inner
}

/// A strip along the bottom. It is there even when it is empty and takes no room: if it came and
/// went, the fields after it would get new ids and lose the keyboard.
pub(crate) fn footer(ui: &Ui, name: &str, is_empty: bool) -> Panel {
    let footer = Panel::bottom(name).resizable(false).show_separator_line(!is_empty);
    if is_empty { footer.frame(Frame::NONE).exact_size(0.0) } else { footer.frame(theme::panel(ui)) }
}
