//! The panel on the right.

use biotope_controller::picture::{Rgb, Scheme};
use biotope_controller::vehicles::{COUNT_NAMES, Paint, Scene, gene_figure, gene_series};
use biotope_controller::{Frame, text};
use biotope_model::vehicles::{Gene, Item};
use eframe::egui::{RichText, Ui};

use super::VehiclesPage;
use crate::widgets::figures;
use crate::widgets::history_plot::{Chart, Series};
use crate::widgets::theme;

/// What the panel takes besides its three plots.
const TEXT_HEIGHT: f32 = 425.0;
/// What a presentation takes besides its two.
const PRESENTED_TEXT_HEIGHT: f32 = 176.0;
const PLOT_HEIGHTS: [f32; 2] = [76.0, 210.0];

const WHAT_EVOLVES: &str = "Four genes. A clone inherits them with small errors, and those that live \
                            longer leave more clones.";

/// Two genes that share a plot: one for food, and one for poison.
struct GenePair {
    title: &'static str,
    help: &'static str,
    gene: fn(Item) -> Gene,
}

const GENE_PAIRS: [GenePair; 2] = [
    GenePair {
        title: "Affinity: how hard they steer",
        help: "Above 0 they steer towards it, and below 0 away",
        gene: Gene::Affinity,
    },
    GenePair {
        title: "Perception: how far they see",
        help: "They eat only what they see, so near 0 poison does no harm",
        gene: Gene::Perception,
    },
];

impl VehiclesPage {
    pub(super) fn status(&self, ui: &mut Ui, scheme: &mut Scheme) {
        let height = ((ui.available_height() - TEXT_HEIGHT) / 3.0).clamp(PLOT_HEIGHTS[0], PLOT_HEIGHTS[1]);
        figures::close_up(ui);
        figures::scheme_switch(ui, scheme);
        theme::section(ui, "What is evolving");
        ui.label(WHAT_EVOLVES);
        for pair in &GENE_PAIRS {
            genes(ui, self.session.frame.as_deref(), pair, *scheme, height);
        }
        if let Some(frame) = &self.session.frame {
            population(ui, frame, *scheme, height);
        }
        theme::section(ui, "Time");
        figures::labelled(ui, "Elapsed", text::duration(self.elapsed));
        figures::rate(ui, "Turns a second", self.session.turns_a_second());
    }

    /// The genes alone, in all the room that there is.
    pub(super) fn presented_plot(&self, ui: &mut Ui, scheme: Scheme) {
        let height = (ui.available_height() - PRESENTED_TEXT_HEIGHT) / 2.0;
        figures::close_up(ui);
        ui.label("What is evolving");
        for pair in &GENE_PAIRS {
            genes(ui, self.session.frame.as_deref(), pair, scheme, height);
        }
    }
}

fn population(ui: &mut Ui, frame: &Frame<Scene>, scheme: Scheme, height: f32) {
    theme::section(ui, "Vehicles and food");
    let [food, poison] = [Item::Food, Item::Poison].map(|item| Paint::Item(item).colour(scheme));
    let names = COUNT_NAMES.map(text::capitalised);
    // Poison piles up to a hundred times these, and would flatten them.
    let series = [(1, theme::colour(food)), (0, theme::of(ui).text)].map(|(line, colour)| Series {
        name: &names[line],
        colour,
        line,
        band: None,
    });
    Chart { name: "population", height, whole: None, least_top: 10.0 }.show(ui, &frame.history, &series);
    let [red, green, blue, _] = theme::of(ui).text.to_array();
    let colours = [Rgb([red, green, blue]), food, poison];
    for ((name, colour), count) in names.iter().zip(colours).zip(frame.scene.counts) {
        figures::count(ui, colour, name, count.to_string());
    }
}

/// Each gene's mean, in a band of one standard deviation. Before the first run, there are only their names.
fn genes(ui: &mut Ui, frame: Option<&Frame<Scene>>, pair: &GenePair, scheme: Scheme, height: f32) {
    let &GenePair { title, help, gene } = pair;
    ui.add_space(4.0);
    ui.label(RichText::new(title).color(theme::of(ui).curve)).on_hover_text(help);
    let kinds = [Item::Food, Item::Poison].map(|item| {
        (gene(item), text::capitalised(&gene(item).to_string()), Paint::Item(item).colour(scheme))
    });
    let series = kinds.each_ref().map(|(gene, name, colour)| {
        let (line, band) = gene_series(*gene);
        Series { name, colour: theme::colour(*colour), line, band: Some(band) }
    });
    if let Some(frame) = frame {
        Chart { name: title, height, whole: None, least_top: 1.0 }.show(ui, &frame.history, &series);
    }
    for (gene, name, colour) in kinds {
        let spread = frame.and_then(|frame| frame.scene.genes).map(|genes| genes[gene.index()]);
        let figures =
            spread.map(|spread| [spread.mean, spread.deviation].map(|value| gene_figure(gene, value)));
        let figures = figures.map_or("-".into(), |figures| figures.join(" ± "));
        let line = ui.scope(|ui| figures::count(ui, colour, &name, figures));
        line.response.on_hover_text("The mean among the living ± one standard deviation");
    }
}
