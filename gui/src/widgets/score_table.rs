//! A game's best scores.

use biotope_controller::scores::Standings;
use eframe::egui::{Label, RichText, Ui};

use super::figures;
use crate::theme;

/// `points` puts a score's points in the game's own words.
pub(crate) fn show(ui: &mut Ui, standings: &Standings, points: impl Fn(f64) -> String) {
    if standings.scores.is_empty() {
        ui.weak("None yet");
    }
    figures::close_up(ui);
    for (index, score) in standings.scores.iter().enumerate() {
        let colour = if standings.latest == Some(index) { theme::of(ui).warning } else { theme::of(ui).text };
        let mark = if score.assisted { ", assisted" } else { "" };
        let words = RichText::new(format!("{}. {}{mark}", index + 1, score.subject)).color(colour);
        let left = |ui: &mut Ui| {
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() - 56.0);
                ui.add(Label::new(words).truncate()).on_hover_text(&score.date)
            });
        };
        figures::line(ui, left, points(score.points));
    }
}
