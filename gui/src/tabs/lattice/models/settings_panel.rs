//! The panel on the left.

use biotope_controller::lattice::fields::{ENGINE, SET};
use biotope_model::lattice::Model;
use eframe::egui::{RichText, Ui};

use super::typed::TypedSettings;
use crate::tabs::action::Action;
use crate::tabs::lattice::form::FormContext;
use crate::tabs::lattice::run_form::SectionContext;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::{fields, theme, verdict};

const OPEN_MODEL: FileTask = FileTask::OpenInTab { title: "Open a model file", file: "model.toml" };

/// What the panel's first section asks for.
pub(super) enum ModelAction {
    BuiltIn(Model),
    Gallery,
    Editor,
}

pub(super) fn show(ui: &mut Ui, form: &mut TypedSettings, page: &mut FormContext<'_>) -> Option<ModelAction> {
    let lock = (!page.is_stopped).then_some(fields::STOP_FIRST);
    theme::section(ui, "Model");
    let asked = model(ui, &form.model, page.actions);
    if !form.model.about().is_empty() {
        ui.label(RichText::new(form.model.about().replace('\n', " ")).small().weak());
    }
    let sliders = form.sliders();
    if !sliders.is_empty() {
        theme::section(ui, "Parameters");
    }
    verdict::group(ui, SET.name, |ui| {
        for (slider, text) in sliders.iter().zip(&mut form.parameters) {
            let lock = form.space.has_map(&slider.name).then_some("It takes its values from a map.");
            fields::locked(ui, lock, |ui| slider.row(ui, &slider.name, text, page.is_stopped));
        }
    });
    theme::section(ui, "Space");
    fields::locked(ui, lock, |ui| form.space.rows(ui, &mut form.run, page.actions));
    form.run.fields.run_section(ui, page.is_stopped);
    fields::locked(ui, lock, |ui| {
        form.run.fields.rows(ui, &[ENGINE]);
        form.run.replay_row(ui);
    });
    let settings = form.settings().ok();
    let sections = SectionContext {
        model: &form.model,
        settings: settings.as_ref(),
        sliders: &sliders,
        parameter_lock: None,
        lock,
    };
    form.run.sections(ui, &sections, page.actions);
    form.space.map_section(ui, &form.model, &mut form.run, lock, page.actions);
    asked
}

fn model(ui: &mut Ui, model: &Model, actions: &mut Vec<Action>) -> Option<ModelAction> {
    let names: Vec<Option<&str>> = Model::built_in_names().map(Some).collect();
    let mut chosen = model.built_in_name();
    fields::choice_row(ui, ["Built in", "The models that come with Biotope"], &mut chosen, &names, |name| {
        name.unwrap_or("your own").into()
    });
    let chosen = chosen.filter(|_| chosen != model.built_in_name());
    let mut asked = chosen.and_then(|name| Model::built_in(name).ok()).map(ModelAction::BuiltIn);
    ui.horizontal(|ui| {
        if ui.button("Gallery…").on_hover_text("The built-in models, with a picture of each").clicked() {
            asked = Some(ModelAction::Gallery);
        }
        if ui.button("Edit").on_hover_text("Change its reactions, beside the world").clicked() {
            asked = Some(ModelAction::Editor);
        }
        if ui.button("From a file…").on_hover_text(OPEN_MODEL.title()).clicked() {
            actions.push(Action::File(OPEN_MODEL));
        }
    });
    asked
}
