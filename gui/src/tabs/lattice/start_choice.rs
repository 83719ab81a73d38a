//! The cells of turn 0, as they are chosen.

use biotope_controller::lattice::fields::START;
use biotope_controller::lattice::{parse_value, state_label, state_words};
use biotope_model::lattice::{Model, Start};
use biotope_model::{Dimensions, SettingError};
use eframe::egui::Ui;

use crate::tabs::action::Action;
use crate::widgets::fields::{self, Steps};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::verdict;

pub(crate) const OPEN_START: FileTask =
    FileTask::OpenInTab { title: "Start from a picture", file: "start.png" };
pub(super) const START_LABEL: &str = "Start";
/// Weights are offered as percentages.
const WHOLE: f64 = 100.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Layout {
    #[default]
    Random,
    Weights,
    Stripes,
    Sectors,
    Dot,
    /// The start of a file or a command line.
    Given,
}

impl Layout {
    /// The layouts that need no numbers and no file.
    pub(super) const PLAIN: &[Self] = &[Self::Random, Self::Stripes, Self::Sectors, Self::Dot];
}

#[derive(Clone, Default)]
pub(crate) struct StartChoice {
    pub(super) layout: Layout,
    /// The text of each state's weight.
    weights: Vec<String>,
    /// The states of the dot and of all around it, once the user has chosen them.
    dot: Option<[u8; 2]>,
    given: Option<Start>,
}

impl StartChoice {
    pub(crate) fn of(start: &Start) -> Self {
        let mut choice = Self::default();
        choice.layout = match start {
            Start::Random => Layout::Random,
            Start::Stripes => Layout::Stripes,
            Start::Sectors => Layout::Sectors,
            Start::Weights(weights) => {
                choice.weights = weights.iter().map(f64::to_string).collect();
                Layout::Weights
            }
            &Start::DotAmong { dot, rest } => {
                choice.dot = Some([dot, rest]);
                Layout::Dot
            }
            Start::Dot(_) | Start::DotInRandom(_) | Start::Cells(_) => {
                choice.given = Some(start.clone());
                Layout::Given
            }
        };
        choice
    }

    pub(crate) fn is_random(&self) -> bool {
        self.layout == Layout::Random
    }

    /// The size of its picture, which the world must have.
    pub(crate) fn size(&self) -> Option<Dimensions> {
        match (self.layout, &self.given) {
            (Layout::Given, Some(Start::Cells(cells))) => Some(cells.dimensions()),
            _ => None,
        }
    }

    /// Why the world's size cannot be chosen.
    pub(crate) fn size_lock(&self) -> Option<&'static str> {
        self.size().map(|_| "The picture of the start sets the size.")
    }

    /// Unless others are chosen, the dot is of the first species, and lies in the first other state.
    fn dot(&self, model: &Model) -> [u8; 2] {
        let first = model.species().first().map_or(1, |species| species.state());
        let exists = |states: &[u8; 2]| states.iter().all(|&state| usize::from(state) < model.states().len());
        self.dot.filter(exists).unwrap_or([first, u8::from(first == 0)])
    }

    /// A state that was added after the weights were chosen has a weight of 0.
    fn weight(&self, state: usize) -> &str {
        self.weights.get(state).map_or("0", String::as_str)
    }

    pub(crate) fn start(&self, model: &Model) -> Result<Start, SettingError> {
        self.start_as(self.layout, model)
    }

    pub(super) fn start_as(&self, layout: Layout, model: &Model) -> Result<Start, SettingError> {
        Ok(match layout {
            Layout::Random => Start::Random,
            Layout::Stripes => Start::Stripes,
            Layout::Sectors => Start::Sectors,
            Layout::Given => self.given.clone().unwrap_or_default(),
            Layout::Dot => {
                let [dot, rest] = self.dot(model);
                Start::DotAmong { dot, rest }
            }
            Layout::Weights => {
                let weight = |(state, name): (usize, &String)| {
                    parse_value(&format!("the weight of {}", state_words(name)), self.weight(state))
                        .map_err(|error| error.in_entry(START.name, state))
                };
                Start::Weights(model.states().iter().enumerate().map(weight).collect::<Result<_, _>>()?)
            }
        })
    }

    pub(super) fn name(&self, layout: Layout) -> &'static str {
        match (layout, &self.given) {
            (Layout::Random, _) => "random",
            (Layout::Weights, _) => "own weights",
            (Layout::Stripes, _) => "stripes",
            (Layout::Sectors, _) => "sectors",
            (Layout::Dot, _) => "a dot",
            (Layout::Given, Some(Start::Dot(_))) => "a dot among the others",
            (Layout::Given, Some(Start::DotInRandom(_))) => "random, with a dot",
            (Layout::Given, _) => "the picture",
        }
    }

    /// `shares` are those of the states in the model's own random start. The weights begin as those.
    pub(super) fn rows(&mut self, ui: &mut Ui, model: &Model, shares: &[f64], actions: &mut Vec<Action>) {
        let mut layouts =
            vec![Layout::Random, Layout::Weights, Layout::Stripes, Layout::Sectors, Layout::Dot];
        if self.given.is_some() {
            layouts.push(Layout::Given);
        }
        let mut layout = self.layout;
        fields::choice_row(ui, [START_LABEL, "The cells of turn 0"], &mut layout, &layouts, |layout| {
            self.name(layout).into()
        });
        if layout == Layout::Weights && self.layout != layout && self.weights.len() != shares.len() {
            self.weights = shares.iter().map(|share| Steps::Linear.text(WHOLE * share)).collect();
        }
        self.layout = layout;
        match layout {
            Layout::Weights => verdict::group(ui, START.name, |ui| self.weight_rows(ui, model)),
            Layout::Dot => self.dot_rows(ui, model),
            Layout::Random | Layout::Stripes | Layout::Sectors | Layout::Given => {}
        }
        let help = "A PNG in which a pixel is a cell, of the state whose colour is nearest; a .npy, a .csv, an ESRI grid or a TIFF; or a row for each node";
        if ui.button("Start from a picture…").on_hover_text(help).clicked() {
            actions.push(Action::File(OPEN_START));
        }
    }

    fn weight_rows(&mut self, ui: &mut Ui, model: &Model) {
        self.weights.resize(model.states().len(), "0".into());
        for (name, text) in model.states().iter().zip(&mut self.weights) {
            let row = [&state_label(name), "A cell takes each state in proportion to its weight"];
            fields::slider_row(ui, row, text, parse_value(name, text).ok(), (0.0..=WHOLE, Steps::Linear));
        }
    }

    fn dot_rows(&mut self, ui: &mut Ui, model: &Model) {
        let states: Vec<u8> = (0..model.states().len() as u8).collect();
        let name = |state: u8| state_words(&model.states()[usize::from(state)]);
        let [mut dot, mut rest] = self.dot(model);
        fields::choice_row(ui, ["Dot", "The cell in the middle"], &mut dot, &states, name);
        fields::choice_row(ui, ["Around it", "All other cells"], &mut rest, &states, name);
        self.dot = Some([dot, rest]);
    }
}
