//! The panel on the left.

use biotope_controller::lattice::fields::ENGINE;
use biotope_controller::lattice::five_arguments::fields::{DOMINANCE, EXPONENTS, SIZE};
use biotope_controller::lattice::five_arguments::{PRESETS, Preset};
use biotope_model::lattice::{EngineChoice, Settings};
use biotope_model::rps::{Community, EventKind, Exponents, SPECIES};
use eframe::egui::{Button, CollapsingHeader, Ui};

use super::form::FiveArgumentsForm;
use crate::tabs::action::Action;
use crate::tabs::lattice::form::FormContext;
use crate::tabs::lattice::models;
use crate::tabs::lattice::run_form::{BATCHED, SectionContext};
use crate::tabs::lattice::slider::ParameterSlider;
use crate::tabs::opening::Opening;
use crate::widgets::fields::{self, Steps};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::theme;

const OPEN_MATRIX: FileTask = FileTask::OpenInTab { title: "Open a dominance matrix", file: "dominance.csv" };

pub(super) fn show(ui: &mut Ui, form: &mut FiveArgumentsForm, page: &mut FormContext<'_>) {
    let lock = (!page.is_stopped).then_some(fields::STOP_FIRST);
    let parameter_lock =
        lock.filter(|_| !form.adjust_while_running).map(|_| "Stop, or tick Adjust while running.");
    let sliders = EventKind::ALL.map(slider);
    theme::section(ui, "Presets");
    fields::locked(ui, lock, |ui| presets(ui, form));
    theme::section(ui, "Size in cells");
    fields::locked(ui, lock.or(form.run.cells.size_lock()), |ui| size(ui, form));
    theme::section(ui, "Rates, as powers of ten");
    fields::locked(ui, parameter_lock, |ui| {
        for (slider, field) in sliders.iter().zip(EXPONENTS) {
            for text in form.run.fields.texts_mut(field) {
                slider.row(ui, field.label, text, page.is_stopped);
            }
        }
    });
    ui.checkbox(&mut form.adjust_while_running, "Adjust while running")
        .on_hover_text("Frees the three rates during a run");
    form.run.fields.run_section(ui, page.is_stopped);
    fields::locked(ui, lock, |ui| engine(ui, form));

    let settings = form.settings().ok();
    let sections = SectionContext {
        model: &form.model,
        settings: settings.as_ref(),
        sliders: &sliders,
        parameter_lock,
        lock,
    };
    form.run.sections(ui, &sections, page.actions);
    CollapsingHeader::new("Other rules").default_open(form.has_other_rules()).show_unindented(ui, |ui| {
        fields::locked(ui, lock, |ui| other_rules(ui, form, page.actions));
        *page.opening = edit_button(ui, settings.as_ref());
    });
}

pub(super) fn slider(kind: EventKind) -> ParameterSlider {
    let range = Exponents::parameter(kind);
    let help = EXPONENTS[kind as usize].tooltip.into();
    ParameterSlider {
        name: kind.name().into(),
        help,
        range: range.min..=range.max,
        steps: Steps::Hundredths,
        is_for_start: false,
    }
}

fn presets(ui: &mut Ui, form: &mut FiveArgumentsForm) {
    let describe = |preset: &Preset| (preset.name.into(), preset.help.into(), form.is_preset(preset));
    if let Some(preset) = fields::button_grid(ui, "presets", PRESETS, describe) {
        form.load_preset(preset);
    }
}

fn size(ui: &mut Ui, form: &mut FiveArgumentsForm) {
    for (side, label) in ["Width", "Height"].into_iter().enumerate() {
        let range = form.side_range(side);
        let value = form.side(side).ok().map(f64::from);
        if let Some(text) = form.run.fields.texts_mut(SIZE).nth(side) {
            let scale = (range.min as f64..=range.max as f64, Steps::Sizes);
            fields::slider_row(ui, [label, range.help], text, value, scale);
        }
    }
    ui.checkbox(&mut form.large_worlds, "Large worlds").on_hover_text("Lifts the limit of 500 cells a side");
}

/// Only a replay runs on the batched engine.
fn engine(ui: &mut Ui, form: &mut FiveArgumentsForm) {
    let mut engines = EngineChoice::NAMES.to_vec();
    engines.retain(|engine| form.run.is_replay() || engine.parse() != Ok(BATCHED));
    form.run.fields.choice_row(ui, ENGINE, &engines, |word| word);
    form.run.replay_row(ui);
}

fn other_rules(ui: &mut Ui, form: &mut FiveArgumentsForm, actions: &mut Vec<Action>) {
    let count = form.community.species().len() as u64;
    let cycle = Community::cycle(count).is_ok_and(|cycle| cycle == form.community).then_some(count);
    let mut chosen = cycle;
    let cycles: Vec<_> = (SPECIES.min..=SPECIES.max).map(Some).collect();
    fields::choice_row(ui, ["Species", SPECIES.help], &mut chosen, &cycles, |cycle| match cycle {
        Some(species) => format!("{species} in a cycle"),
        None => format!("{count}, by a matrix"),
    });
    if let Some(Ok(community)) = chosen.filter(|_| chosen != cycle).map(Community::cycle) {
        form.use_species(community, None);
    }
    form.run.geometry_rows(ui, false);
    if ui.button("Open a dominance matrix…").on_hover_text(DOMINANCE.help).clicked() {
        actions.push(Action::File(OPEN_MATRIX));
    }
}

/// The button that takes these rules to the editor of the Models tab.
fn edit_button(ui: &mut Ui, settings: Option<&Settings>) -> Option<Opening> {
    let lock = settings.is_none().then_some("Mend the settings first.");
    let button = fields::button_unless(ui, lock, Button::new("Edit the reactions"));
    let is_clicked = button.on_hover_text("Opens these rules as a model, in the Models tab").clicked();
    settings.filter(|_| is_clicked).map(|settings| models::edit(settings.setup().clone()))
}
