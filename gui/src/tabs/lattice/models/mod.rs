//! The form of the Models tab: any lattice model.

mod about;
mod editor;
mod entry;
mod gallery;
mod settings_panel;
mod space_form;
mod typed;

use std::path::PathBuf;

use biotope_controller::lattice::RunSettings;
use biotope_controller::lattice::fields::{EDGE, NEIGHBOURHOOD, SET, SIZE};
use biotope_controller::sweep::MODEL_FILE;
use biotope_controller::{Autosave, Error, RunState, lattice};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, Settings, Setup};
use editor::{Editor, Request};
use eframe::egui::{Context, Ui};
pub(crate) use entry::TAB;
pub(super) use entry::{edit, of_run};
use gallery::Gallery;
use settings_panel::ModelAction;
use space_form::{OPEN_MAP, OPEN_NETWORK};
use typed::TypedSettings;

use super::form::{FormContext, LatticeForm};
use super::page::LatticePage;
use super::run_form::RunForm;
use super::slider::ParameterSlider;
use crate::tabs::action::Action;
use crate::tabs::link::Link;
use crate::tabs::memory::Memory;
use crate::tabs::opening::{Opening, TabName};
use crate::tabs::page::{ChosenFile, FileReader, Page};
use crate::tabs::session::{Controls, WORLD_FILE};
use crate::tabs::unsaved::Unsaved;
use crate::widgets::arrangement::{self, Side};
use crate::widgets::file_dialog::FileTask;
use crate::widgets::layout;

/// The part of kept work with the text in the editor.
const EDITED_TEXT: &str = "edited.toml";

pub(crate) type ModelsPage = LatticePage<ModelsForm>;

#[derive(Default)]
pub(crate) struct ModelsForm {
    typed: TypedSettings,
    editor: Editor,
    gallery: Gallery,
    /// The file that a model was last read from or written to, and the text that it has.
    file: Option<(PathBuf, String)>,
}

impl ModelsForm {
    /// Runs `model` in the place of the one that was edited. A world that was playing plays anew.
    fn apply(page: &mut ModelsPage, model: Model) {
        let was_playing = page.session.state() == RunState::Playing;
        page.stop();
        page.form.typed = page.form.typed.with_edited(model);
        if was_playing {
            page.start(RunState::Playing);
        }
    }

    fn show_editor(&mut self, ui: &mut Ui, page: &mut FormContext<'_>) {
        let check = |model: &Model| self.typed.with_edited(model.clone()).settings().map(drop);
        match self.editor.show(ui, &self.typed.model, check) {
            Some(Request::Apply(model)) => {
                *page.opening = Some(Opening::replacing_run("apply", |page| Self::apply(page, model)));
            }
            Some(Request::Save) => page.actions.push(Action::File(FileTask::SaveModel)),
            None => {}
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, page: &mut FormContext<'_>) {
        let mut asked = None;
        page.settings(ui, Self::NAME, |ui, page| asked = settings_panel::show(ui, &mut self.typed, page));
        match asked {
            Some(ModelAction::BuiltIn(model)) => *page.opening = Some(entry::of_built_in(model)),
            Some(ModelAction::Gallery) => self.gallery.open(ui),
            Some(ModelAction::Editor) => self.editor.is_open = true,
            None => {}
        }
    }
}

impl LatticeForm for ModelsForm {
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
        &self.typed.run
    }

    fn run_form_mut(&mut self) -> &mut RunForm {
        &mut self.typed.run
    }

    fn model(&self) -> &Model {
        &self.typed.model
    }

    fn sliders(&self) -> Vec<ParameterSlider> {
        self.typed.sliders()
    }

    fn settings(&self) -> Result<Settings, SettingError> {
        self.typed.settings()
    }

    fn load(&mut self, run: &RunSettings, last_turn: Option<u64>) {
        self.editor.begin(run.settings.model());
        self.typed.load(run, last_turn);
    }

    fn forget_file(&mut self) {
        self.file = None;
    }

    fn show(&mut self, ui: &mut Ui, mut page: FormContext<'_>) {
        self.typed.space.follow_files(&mut self.typed.run);
        let has_room = if arrangement::is_phone(ui) {
            layout::shows(ui, Side::Settings)
        } else {
            !layout::is_presenting(ui)
        };
        if self.editor.is_open && has_room {
            self.show_editor(ui, &mut page);
        } else {
            self.show_settings(ui, &mut page);
        }
        if let Some(model) = self.gallery.show(ui, page.scheme) {
            *page.opening = Some(entry::of_built_in(model));
        }
    }

    fn store_or_load(&mut self, memory: &mut Memory<'_>) {
        if self.typed.store_or_load(memory) {
            self.editor.begin(&self.typed.model);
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
        if setup.network.is_none() {
            link.add_option(SIZE, setup.size.typed());
        }
        for (place, (parameter, value)) in setup.model.parameters().iter().zip(&setup.values).enumerate() {
            if setup.check_used(place).is_ok() {
                link.add_option(SET, format!("{}={value:?}", parameter.name));
            }
        }
        let mut space = lattice::space_values(setup);
        // A link stays as it is if a later release gives a built-in model other neighbours.
        for (field, word) in
            [(NEIGHBOURHOOD, setup.neighbourhood.to_string()), (EDGE, setup.edge.to_string())]
        {
            if setup.network.is_none() && !space.has(field.name) {
                space.push(field, word);
            }
        }
        link.add_options(&space);
        Ok(())
    }

    fn file_reader(&self, task: FileTask) -> FileReader {
        let values = self.typed.run.fields.values();
        Box::new(move |path| {
            Ok(if task == OPEN_NETWORK {
                let network = lattice::open_network(path)?;
                Opening::harmless(|page: &mut ModelsPage| {
                    page.form.typed.space.use_network(network, &mut page.form.typed.run)
                })
            } else if task == OPEN_MAP {
                let map = lattice::open_map(path, lattice::parse_no_data(&values)?)?;
                Opening::harmless(|page: &mut ModelsPage| {
                    page.form.typed.space.use_map(map, &page.form.typed.model)
                })
            } else {
                entry::of_model(lattice::open_model(path.as_os_str())?, path)
            })
        })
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

    fn keep_work(&self, work: &mut Autosave) {
        if self.editor.has_unsaved_changes() {
            work.add(MODEL_FILE, self.typed.model.text().as_bytes());
            work.add(EDITED_TEXT, self.editor.text().as_bytes());
        }
    }

    fn restore_work(&mut self, work: &Autosave) -> Result<(), Error> {
        let (Some(applied), Some(edited)) = (work.part(MODEL_FILE)?, work.part(EDITED_TEXT)?) else {
            return Ok(());
        };
        // A world has brought its own model.
        if work.part(WORLD_FILE)?.is_none() {
            let model = Model::read(&applied[..]).map_err(|error| Error::Read("that work".into(), error))?;
            self.typed.use_setup(&Setup::new(model));
        }
        self.editor.restore(String::from_utf8_lossy(&edited).into());
        Ok(())
    }

    fn write_file(&mut self, file: &ChosenFile) -> Result<(), Error> {
        lattice::save_model(self.editor.text(), &file.destination())?;
        self.editor.mark_saved();
        self.file = Some((file.path.clone(), self.editor.text().into()));
        Ok(())
    }
}
