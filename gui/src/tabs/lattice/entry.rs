//! The Models tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{self, TURNS_FIELD, Values};
use biotope_controller::lattice::{self, Start};
use biotope_controller::{AnyFile, Error, RunState, Saved};
use biotope_model::SettingError;
use biotope_model::lattice::{Lattice, Model, Setup};

use super::LatticePage;
use crate::tabs::opening::{Named, Opening};
use crate::tabs::page::Page;
use crate::tabs::tab::{Asked, Subcommand, Tab};

pub(crate) const TAB: Tab = Tab {
    name: LatticePage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(LatticePage::new(context)),
    command: Some(Subcommand {
        about: "Any lattice model",
        usage: "[MODEL]",
        arguments_help: "A built-in model's name, a TOML file, or a checkpoint",
        more_help: String::new,
        example: "predator-prey --size 300x300 --set death=0.3",
        fields: lattice::fields::FIELDS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<Asked, Error> {
    let model = match *given {
        [] => Model::default(),
        [file] if Saved::is_at(&arguments::path(file)) => return Ok(Asked::File(arguments::path(file))),
        [model] => lattice::open_model(model)?,
        _ => return Err(SettingError::new("a lattice has one model at most").into()),
    };
    let file =
        given.first().and_then(|name| lattice::model_file(name)).map(|path| (path, model.text().into()));
    let start = Start::parse(model, &values)?;
    Ok(Asked::World(Opening::new(move |page: &mut LatticePage, turns| {
        page.open(&start, turns);
        page.tab.file = file;
    })))
}

fn open_file(file: AnyFile, path: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Model(model) => Ok(of_model(model, path)),
        AnyFile::Checkpoint(Saved::Lattice(world)) => {
            Ok(Opening::new(|page: &mut LatticePage, turns| page.open_saved(*world, turns)))
        }
        other => Err(other),
    }
}

pub(super) fn of_model(model: Model, path: &Path) -> Opening {
    let file = Some((path.to_owned(), model.text().into()));
    Opening::new(|page: &mut LatticePage, turns| {
        page.open_model(model);
        page.tab.form.run.fields.set_or_clear(TURNS_FIELD, turns);
        page.tab.file = file;
    })
}

pub(super) fn of_built_in(model: Model) -> Opening {
    Opening::new(|page: &mut LatticePage, _| page.open_model(model))
}

/// Shows `model` in the editor.
pub(crate) fn edit(model: Model) -> Opening {
    Opening::new(|page: &mut LatticePage, _| {
        page.open_model(model);
        page.tab.editor.is_open = true;
    })
}

/// Plays one run of an experiment. A text that is not saved stays in the editor.
pub(crate) fn replay(start: Start, turns: u64) -> Opening {
    Opening::replay(move |page: &mut LatticePage| {
        if page.tab.editor.has_unsaved_changes() {
            page.stop();
            page.tab.form.load(&start, Some(turns));
        } else {
            page.open(&start, Some(turns));
        }
        page.tab.form.run.note_replay(start.run, &start.settings);
        page.start(RunState::Playing);
    })
}

impl LatticePage {
    /// Fills the form for another run, and ends the one under way.
    fn open(&mut self, start: &Start, turns: Option<u64>) {
        self.stop();
        self.tab.editor.begin(start.settings.model());
        self.tab.form.load(start, turns);
    }

    /// The same, for a model with its own settings. They may not run yet, which the form then says.
    fn open_model(&mut self, model: Model) {
        self.stop();
        self.tab.editor.begin(&model);
        self.tab.form.use_setup(&Setup::new(model));
    }

    /// Shows a saved world, paused.
    fn open_saved(&mut self, world: Lattice, turns: Option<u64>) {
        let mut start = Start::new(world.settings().clone());
        start.seed = Some(world.seed());
        start.run = world.run();
        self.open(&start, turns);
        self.resume(world, turns);
    }

    pub(crate) fn forget_file(&mut self) {
        self.tab.file = None;
    }

    /// What an experiment takes from this tab: its model with the values, the start and the neighbours
    /// of its form, or with the model's own while the form has a fault. The file is one that holds just
    /// that model, so there is none after an edit that is not saved.
    pub(crate) fn setup(&self) -> (Setup, Option<PathBuf>) {
        let form = &self.tab.form;
        let setup = form.settings().map_or_else(|_| Setup::new(form.model.clone()), |it| it.setup().clone());
        let file = self.tab.file.as_ref().filter(|(_, text)| text == setup.model.text());
        (setup, file.map(|(path, _)| path.clone()))
    }
}
