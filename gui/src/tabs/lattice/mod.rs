//! The Models tab: any lattice model.

mod about;
mod editor;
mod entry;
mod form;
mod gallery;
mod settings_panel;

use std::path::PathBuf;

use biotope_controller::lattice::fields::{EDGE, NEIGHBOURHOOD, SET, SIZE};
use biotope_controller::picture::{Palette, Scheme};
use biotope_controller::sweep::MODEL_FILE;
use biotope_controller::{Error, RunState, lattice};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, Settings};
use editor::{Editor, Request};
use eframe::egui::{Context, Ui};
pub(super) use entry::{TAB, edit, replay};
use form::LatticeForm;
use gallery::Gallery;
use settings_panel::Asked;

use super::action::Action;
use super::lab::knob::Knob;
use super::lab::run_form::RunForm;
use super::lab::{LabPage, LabTab, Situation};
use super::link::Link;
use super::memory::Memory;
use super::opening::{Opening, TabName};
use super::page::{ChosenFile, FileReader, Page};
use super::session::Controls;
use super::unsaved::Unsaved;
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout;

pub(crate) type LatticePage = LabPage<Models>;

#[derive(Default)]
pub(crate) struct Models {
    form: LatticeForm,
    editor: Editor,
    gallery: Gallery,
    /// The file that a model was last read from or written to, and the text that it has.
    file: Option<(PathBuf, String)>,
}

impl Models {
    /// Runs `model` in the place of the one that was edited. A world that was playing plays anew.
    fn apply(page: &mut LatticePage, model: Model) {
        let was_playing = page.session.state() == RunState::Playing;
        page.stop();
        page.tab.form = page.tab.form.with_edited(model);
        if was_playing {
            page.start(RunState::Playing);
        }
    }

    fn show_editor(&mut self, ui: &mut Ui, situation: &mut Situation<'_>) {
        let check = |model: &Model| self.form.with_edited(model.clone()).settings().map(drop);
        match self.editor.show(ui, &self.form.model, check) {
            Some(Request::Apply(model)) => {
                *situation.opening = Some(Opening::harmless(|page| Self::apply(page, model)));
            }
            Some(Request::Save) => situation.actions.push(Action::File(FileTask::SaveModel)),
            None => {}
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, situation: &mut Situation<'_>) {
        let mut asked = None;
        layout::settings(ui, Self::NAME.word, situation.verdict.take(), |ui| {
            asked = settings_panel::show(ui, &mut self.form, situation);
        });
        match asked {
            Some(Asked::BuiltIn(model)) => *situation.opening = Some(entry::of_built_in(model)),
            Some(Asked::Gallery) => self.gallery.open(ui),
            Some(Asked::Editor) => self.editor.is_open = true,
            None => {}
        }
    }
}

impl LabTab for Models {
    type Settings = Settings;

    const NAME: TabName = TabName { label: "Models", word: "lattice" };
    const EXPORTS: &[FileTask] = &[
        FileTask::Picture,
        FileTask::Plot,
        FileTask::Counts,
        FileTask::LATTICE_CELLS,
        FileTask::Movie,
        FileTask::SaveModel,
    ];

    fn run_form(&self) -> &RunForm {
        &self.form.run
    }

    fn run_form_mut(&mut self) -> &mut RunForm {
        &mut self.form.run
    }

    fn model(&self) -> Model {
        self.form.model.clone()
    }

    fn knobs(&self) -> Vec<Knob> {
        self.form.knobs()
    }

    fn palette(&self, scheme: Scheme) -> Palette {
        lattice::palette(&self.form.model, scheme)
    }

    fn settings(&self) -> Result<Settings, SettingError> {
        self.form.settings()
    }

    fn advice(settings: &Settings) -> Option<String> {
        let engine = settings.faster_engine()?;
        Some(format!("The {engine} engine would run this much faster, as an approximation"))
    }

    fn show(&mut self, ui: &mut Ui, mut situation: Situation<'_>) {
        self.form.take_size_of_picture();
        if self.editor.is_open && !layout::is_presenting(ui) {
            self.show_editor(ui, &mut situation);
        } else {
            self.show_settings(ui, &mut situation);
        }
        if let Some(model) = self.gallery.show(ui, situation.scheme) {
            *situation.opening = Some(entry::of_built_in(model));
        }
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        if self.form.store_or_load(memory) {
            self.editor.begin(&self.form.model);
        }
    }

    fn add_to_link(&self, settings: &Settings, link: &mut Link) -> Result<(), Error> {
        let setup = settings.setup();
        if self.editor.text() != setup.model.text() {
            return Err(Error::Refused("apply or revert the model's edited text first".into()));
        }
        link.add(setup.model.built_in_name().unwrap_or(MODEL_FILE));
        if setup.model.built_in_name().is_none() {
            link.attach(MODEL_FILE, setup.model.text());
        }
        link.add_option(SIZE, format!("{}x{}", setup.size.width, setup.size.height));
        for (parameter, value) in setup.model.parameters().iter().zip(&setup.values) {
            link.add_option(SET, format!("{}={value:?}", parameter.name));
        }
        link.add_option(NEIGHBOURHOOD, setup.neighbourhood);
        link.add_option(EDGE, setup.edge);
        Ok(())
    }

    fn file_reader() -> FileReader {
        Box::new(|path| Ok(entry::of_model(lattice::open_model(path.as_os_str())?, path)))
    }

    fn is_editing(&self) -> bool {
        self.editor.is_open
    }

    fn take_keys(&mut self, context: &Context) {
        self.gallery.take_keys(context);
    }

    fn unsaved(&self) -> Option<Unsaved> {
        let model = Unsaved { description: "a model that you edited", saved_by: Some(FileTask::SaveModel) };
        self.editor.has_unsaved_changes().then_some(model)
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        lattice::save_model(self.editor.text(), &file.destination())?;
        self.editor.mark_saved();
        self.file = Some((file.path.clone(), self.editor.text().into()));
        Ok(())
    }
}
