//! The Models tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{self, Values};
use biotope_controller::lattice::{self, Start};
use biotope_controller::{AnyFile, Error, RunState, Saved};
use biotope_model::SettingError;
use biotope_model::lattice::{Model, Setup};

use super::LatticePage;
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::page::Page;
use crate::tabs::tab::{Asked, Subcommand, Tab};

impl Named for LatticePage {
    const NAME: TabName = TabName { label: "Models", word: "lattice" };
}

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
    let start = Start::parse(model, &values)?;
    let file = given.first().map(|name| (start.settings.model().clone(), arguments::path(name)));
    Ok(Asked::World(Opening::new(move |page: &mut LatticePage, turns| {
        page.open(&start, turns);
        page.file = file;
    })))
}

fn open_file(file: AnyFile, path: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Model(model) => Ok(of_model(model, path)),
        AnyFile::Checkpoint(Saved::Lattice(world)) => {
            Ok(Opening::new(|page: &mut LatticePage, turns| page.resume(*world, turns)))
        }
        other => Err(other),
    }
}

pub(super) fn of_model(model: Model, path: &Path) -> Opening {
    let file = Some((model.clone(), path.to_owned()));
    Opening::new(|page: &mut LatticePage, turns| {
        page.open_model(model, turns);
        page.file = file;
    })
}

/// Plays one run of an experiment.
pub(crate) fn replay(start: Start, turns: u64) -> Opening {
    let play = move |page: &mut LatticePage, _| {
        page.open(&start, Some(turns));
        page.start(RunState::Playing);
    };
    Opening::new(play).for_purpose("watch")
}

impl LatticePage {
    /// What an experiment takes from this tab: its model with the values, the start and the neighbours
    /// of its form, or with the model's own while the form has a fault. The file is one that holds just
    /// that model, so there is none after an edit.
    pub(crate) fn setup(&self) -> (Setup, Option<PathBuf>) {
        let setup = match self.form.start() {
            Ok((start, _)) => start.settings.setup().clone(),
            Err(_) => Setup::new(self.form.model.clone()),
        };
        let file = self.file.as_ref().filter(|(model, _)| *model == setup.model);
        (setup, file.map(|(_, path)| path.clone()))
    }
}
