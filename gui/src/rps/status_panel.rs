//! The panel on the right.

use biotope_controller::picture::{Palette, Scheme};
use biotope_controller::rps::{self, Scene};
use biotope_controller::{Frame, text};
use biotope_model::rps::{Community, EventKind, Exponents};
use eframe::egui::{Align, Color32, Layout, Rect, RichText, Sense, Ui, vec2};

use super::legend;
use crate::theme;
use crate::widgets::history_plot;

const LINE_HEIGHT: f32 = 19.0;
const PLOT_HEIGHT: f32 = 210.0;

pub(super) struct StatusPanel<'a> {
    pub(super) community: &'a Community,
    pub(super) exponents: Option<Exponents>,
    pub(super) frame: Option<&'a Frame<Scene>>,
    /// Turns and events a second.
    pub(super) rates: [Option<f64>; 2],
    pub(super) scheme: &'a mut Scheme,
}

impl StatusPanel<'_> {
    pub(super) fn show(self, ui: &mut Ui) {
        let palette = rps::palette(self.community, *self.scheme);
        theme::section(ui, "Who beats whom");
        legend::show(ui, self.community, &palette);
        let mut colour_blind = *self.scheme == Scheme::ColourBlind;
        if ui.checkbox(&mut colour_blind, "Colour-blind palette").changed() {
            *self.scheme = if colour_blind { Scheme::ColourBlind } else { Scheme::Standard };
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        if let Some(frame) = self.frame {
            theme::section(ui, "Populations");
            populations(ui, frame, &palette);
        }
        if let Some(exponents) = self.exponents {
            theme::section(ui, "Share of events");
            EventKind::ALL.into_iter().for_each(|kind| share(ui, kind, exponents.share(kind)));
        }
        theme::section(ui, "Speed");
        for (label, rate) in ["Turns a second", "Events a second"].into_iter().zip(self.rates) {
            line(ui, |ui| drop(ui.label(label)), rate.map_or("-".into(), text::short));
        }
    }
}

/// Something on the left, and a figure on the right.
fn line(ui: &mut Ui, left: impl FnOnce(&mut Ui), figure: String) {
    ui.horizontal(|ui| {
        left(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(figure).monospace())
        });
    });
}

fn populations(ui: &mut Ui, frame: &Frame<Scene>, palette: &Palette) {
    let names = frame.scene.settings.rules().community.state_names();
    let colour = |state: usize| {
        if state == 0 { theme::FAINT.gamma_multiply(0.7) } else { theme::colour(palette.0[state]) }
    };
    let series: Vec<(String, Color32)> =
        names.iter().enumerate().map(|(state, name)| (text::capitalised(name), colour(state))).collect();
    let cells = frame.scene.settings.size().area() as f64;
    history_plot::show(ui, &frame.history, &series, cells, PLOT_HEIGHT);
    for state in (1..series.len()).chain([0]) {
        let (count, (name, colour)) = (frame.scene.counts[state], &series[state]);
        let left = |ui: &mut Ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
            ui.painter().rect_filled(swatch, 3.0, *colour);
            ui.painter().rect_filled(swatch.shrink(1.5), 2.0, theme::colour(palette.0[state]));
            ui.label(name);
        };
        line(ui, left, format!("{count} {:>5.1}%", 100.0 * count as f64 / cells));
    }
}

fn share(ui: &mut Ui, kind: EventKind, share: f64) {
    const BAR_START: f32 = 104.0;
    const BAR_WIDTH: f32 = 104.0;
    let left = |ui: &mut Ui| {
        let label = ui.label(text::capitalised(kind.name())).rect;
        let bar = Rect::from_min_size(label.left_center() + vec2(BAR_START, -4.0), vec2(BAR_WIDTH, 8.0));
        ui.painter().rect_filled(bar, 3.0, theme::BACKDROP);
        ui.painter().rect_filled(bar.with_max_x(bar.left() + BAR_WIDTH * share as f32), 3.0, theme::FAINT);
    };
    line(ui, left, format!("{:.1}%", 100.0 * share));
}
