//! The Models tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Values};
use biotope_controller::lattice::{self, Start};
use biotope_controller::{AnyFile, Error, Saved};
use biotope_model::SettingError;
use biotope_model::lattice::Model;

use super::LatticePage;
use crate::tabs::opening::{Named, Opening, TabName};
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
    Ok(Asked::World(Opening::new(move |page: &mut LatticePage, turns| page.open(&start, turns))))
}

fn open_file(file: AnyFile, _: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Model(model) => Ok(of_model(model)),
        AnyFile::Checkpoint(Saved::Lattice(world)) => {
            Ok(Opening::new(|page: &mut LatticePage, turns| page.resume(*world, turns)))
        }
        other => Err(other),
    }
}

pub(super) fn of_model(model: Model) -> Opening {
    Opening::new(|page: &mut LatticePage, turns| page.open_model(model, turns))
}
