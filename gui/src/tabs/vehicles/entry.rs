//! The Vehicles tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Values};
use biotope_controller::vehicles::{self, RunSettings};
use biotope_controller::{AnyFile, Error, Saved};
use biotope_model::SettingError;

use super::VehiclesPage;
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

impl Named for VehiclesPage {
    const NAME: TabName = TabName { label: "Vehicles", word: "vehicles" };
}

pub(crate) const TAB: Tab = Tab {
    name: VehiclesPage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(VehiclesPage::new(context)),
    command: Some(Subcommand {
        about: "Vehicles that evolve to eat food and avoid poison",
        usage: "[FILE]",
        arguments_help: "A checkpoint",
        more_help: String::new,
        example: "--preset crowd",
        fields: vehicles::fields::FIELDS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<LaunchTarget, Error> {
    match *given {
        [] => {
            let start = RunSettings::parse(&values)?;
            Ok(LaunchTarget::World(Opening::new(move |page: &mut VehiclesPage, turns| {
                page.load(&start, turns)
            })))
        }
        [file] => Ok(LaunchTarget::File(arguments::path(file))),
        _ => Err(SettingError::new("the vehicles open one file at most").into()),
    }
}

fn open_file(file: AnyFile, _: &Path) -> Result<Opening, AnyFile> {
    let AnyFile::Checkpoint(Saved::Vehicles(world)) = file else { return Err(file) };
    Ok(Opening::new(|page: &mut VehiclesPage, turns| page.resume(*world, turns)))
}
