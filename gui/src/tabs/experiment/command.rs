//! The command that runs an experiment in a terminal, and the files that it reads.

use biotope_controller::arguments::{self, Values};
use biotope_controller::lattice::five_arguments::{self, DOMINANCE_FILE};
use biotope_controller::lattice::{self, InputFile};
use biotope_controller::sweep::{self, MODEL_FILE};
use biotope_controller::{Destination, Error};

use biotope_model::lattice::Model;
use biotope_model::rps::Community;
use eframe::egui::{Button, Label, RichText, Ui};

use super::planning::Planned;
use super::subject::{OtherTabs, Subject};
use crate::widgets::theme;

/// What a command reads that is in no file yet.
pub(super) enum MissingFile {
    Model(Model),
    Input(InputFile),
    Dominance(Community),
}

impl MissingFile {
    /// What the command calls it.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Model(_) => MODEL_FILE.into(),
            Self::Input(file) => file.name(),
            Self::Dominance(_) => DOMINANCE_FILE.into(),
        }
    }

    pub(super) fn save(&self, destination: &Destination) -> Result<(), Error> {
        match self {
            Self::Model(model) => lattice::save_model(model.text(), destination),
            Self::Input(file) => file.save(destination),
            Self::Dominance(community) => five_arguments::save_dominance(community, destination),
        }
    }
}

/// The values that ask for `subject`. A file of the other tabs is named only if it holds that very model.
fn values_of(subject: &Subject, others: &OtherTabs) -> (Values, Vec<MissingFile>) {
    let mut missing = Vec::new();
    let values = match subject {
        Subject::FiveArguments(rules) => {
            let file = others.dominance_file.as_deref().filter(|_| others.rules.community == rules.community);
            let values = five_arguments::rule_values(rules, file);
            if file.is_none() && values.has(five_arguments::fields::DOMINANCE.name) {
                missing.push(MissingFile::Dominance(rules.community.clone()));
            }
            values
        }
        Subject::Model(setup) => {
            let file = others.model_file.as_ref().filter(|(_, text)| text == setup.model.text());
            if file.is_none() && setup.model.built_in_name().is_none() {
                missing.push(MissingFile::Model(setup.model.clone()));
            }
            missing.extend(InputFile::all_of(setup).into_iter().map(MissingFile::Input));
            sweep::setup_values(setup, file.map(|(path, _)| path.as_path()))
        }
    };
    (values, missing)
}

/// Shows the command of `planned` under a button with this `label`. Gives the file that the user asks to save.
pub(super) fn show(ui: &mut Ui, label: &str, planned: &Planned, others: &OtherTabs) -> Option<MissingFile> {
    let (mut values, missing) = values_of(&planned.subject, others);
    values.extend(planned.values().iter().map(|(field, value)| (field, value.into())));
    let line = arguments::sweep_command(&values);
    if ui.button(label).clicked() {
        ui.ctx().copy_text(line.clone());
    }
    let mut asked = None;
    for file in missing {
        let words = RichText::new(format!("First save {}…", file.name())).color(theme::of(ui).warning);
        if ui.add(Button::new(words)).on_hover_text("The command reads this file").clicked() {
            asked = Some(file);
        }
    }
    ui.add(
        Label::new(RichText::new(line).monospace().size(theme::letters(ui, 12.5)).weak()).selectable(true),
    );
    asked
}
