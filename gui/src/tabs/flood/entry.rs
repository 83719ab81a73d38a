//! The Flood-It tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Values};
use biotope_controller::flood::{DealtGame, fields};
use biotope_controller::{AnyFile, Error};
use biotope_model::SettingError;

use super::FloodPage;
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

impl Named for FloodPage {
    const NAME: TabName = TabName { label: "Flood-It", word: "flood" };
}

pub(crate) const TAB: Tab = Tab {
    name: FloodPage::NAME,
    about: super::about::ABOUT,
    page: |context, data| Box::new(FloodPage::new(context, data.clone())),
    command: Some(Subcommand {
        about: "Flood-It, with a solver",
        usage: "[FILE]",
        arguments_help: "A saved game, a file of boards, or a game ID",
        more_help: String::new,
        example: "--level large",
        fields: fields::FIELDS,
        has_turns: false,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<LaunchTarget, Error> {
    if given.len() > 1 {
        return Err(SettingError::new("Flood-It opens one file at most").into());
    }
    let file = given.first().map(|file| arguments::path(file));
    Ok(LaunchTarget::World(of_start(DealtGame::parse(file.as_deref(), &values)?)))
}

fn open_file(file: AnyFile, _: &Path) -> Result<Opening, AnyFile> {
    let AnyFile::Board(start) = file else { return Err(file) };
    Ok(of_start(*start))
}

pub(super) fn of_start(start: DealtGame) -> Opening {
    Opening::new(|page: &mut FloodPage, _| page.open(start))
}
