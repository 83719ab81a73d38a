//! The parts of the panel on the right.

use biotope_controller::Frame;
use biotope_controller::laboratory::Scene;
use biotope_controller::lattice::{Diagram, state_label};
use biotope_controller::picture::{Palette, Scheme};
use biotope_model::lattice::{Model, Settings};
use eframe::egui::{CollapsingHeader, Label, RichText, Ui};

use super::diagram;
use crate::widgets::fields::Steps;
use crate::widgets::history_plot::{Chart, Series};
use crate::widgets::{figures, theme};

/// The plots of one world or two share this height.
const PLOTS_HEIGHT: [f32; 2] = [200.0, 125.0];
/// A longer list of reactions is cut short.
const MOST_LISTED_REACTIONS: usize = 100;

pub(super) fn reactions(ui: &mut Ui, settings: &Settings, palette: &Palette, scheme: &mut Scheme) {
    if settings.has_plain_rates() && settings.model().groups().next().is_none() {
        theme::section(ui, "Who beats whom");
        let diagram = Diagram::of(settings);
        diagram::show(ui, &diagram, settings.model().states(), palette);
        let line = |(reaction, rate): &(String, f64)| format!("{reaction} @ {}", Steps::Linear.text(*rate));
        CollapsingHeader::new("Reactions and rates").show_unindented(ui, |ui| {
            list(ui, diagram.reactions.iter().map(line));
        });
    } else {
        // An arrow could not say when its reaction happens, and states of one species would need too many.
        theme::section(ui, "Reactions");
        ui.scope(|ui| list(ui, settings.model().lines().map(String::from)));
    }
    figures::scheme_switch(ui, scheme);
    figures::close_up(ui);
}

fn list(ui: &mut Ui, mut reactions: impl Iterator<Item = String>) {
    figures::close_up(ui);
    for reaction in reactions.by_ref().take(MOST_LISTED_REACTIONS) {
        ui.add(Label::new(RichText::new(reaction).small()).wrap());
    }
    if let more @ 1.. = reactions.count() {
        ui.weak(format!("and {more} more"));
    }
}

/// The states' shares over time, and below them a legend with their counts: the species first, and any groups last.
pub(super) fn populations(
    ui: &mut Ui,
    frame: Option<&Frame<Scene>>,
    model: &Model,
    palette: &Palette,
    differences: &[String],
) {
    let Some(frame) = frame else { return };
    theme::section(ui, "Populations");
    let sides = &frame.scene.sides;
    let names: Vec<String> = model.states().iter().map(|name| state_label(name)).collect();
    let is_wound_back = frame.history.line(0).last().is_some_and(|(last, _)| frame.turn < last);
    for (index, side) in sides.iter().enumerate() {
        if let Some(difference) = differences.get(index) {
            ui.add(Label::new(difference).truncate());
        }
        let series = |state: usize| Series {
            name: &names[state],
            colour: theme::colour(palette.0[state]),
            line: index * names.len() + state,
            band: None,
        };
        let chart = Chart {
            name: &format!("populations {index}"),
            height: PLOTS_HEIGHT[sides.len() - 1],
            whole: Some(side.status.settings.cells() as f64),
            least_top: 1.0,
        };
        let series: Vec<Series<'_>> = (0..names.len()).map(series).collect();
        chart.show_marking(ui, &frame.history, &series, is_wound_back.then_some(frame.turn));
    }
    let mut states: Vec<usize> = (0..names.len()).collect();
    states.sort_by_key(|&state| model.species().iter().all(|species| !species.has(state as u8)));
    let names: Vec<String> = model.counted_names().iter().map(|name| state_label(name)).collect();
    let counts: Vec<Vec<u64>> = sides.iter().map(|side| model.with_groups(&side.status.counts)).collect();
    for place in states.into_iter().chain(model.states().len()..names.len()) {
        // Two worlds have room only for their shares.
        let mut figure = if let [counts] = &counts[..] { counts[place].to_string() } else { String::new() };
        for (side, counts) in sides.iter().zip(&counts) {
            let share = counts[place] as f64 / side.status.settings.cells() as f64;
            figure += &format!(" {:>5.1}%", 100.0 * share);
        }
        figures::count(ui, palette.0[model.state_at(place)], &names[place], figure);
    }
}

pub(super) fn speed(ui: &mut Ui, turns_a_second: Option<f64>, events_a_second: Option<f64>) {
    theme::section(ui, "Speed");
    figures::rate(ui, "Turns a second", turns_a_second);
    figures::rate(ui, "Events a second", events_a_second);
}
