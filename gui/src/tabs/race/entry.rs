//! The Race tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::Values;
use biotope_controller::race::{self, GameSettings, Input, ROSTER};
use biotope_controller::{AnyFile, Error};
use biotope_model::SettingError;

use super::RacePage;
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

impl Named for RacePage {
    const NAME: TabName = TabName { label: "Race", word: "race" };
}

pub(crate) const TAB: Tab = Tab {
    name: RacePage::NAME,
    about: super::about::ABOUT,
    page: |context, data| Box::new(RacePage::new(context, data.clone())),
    command: Some(Subcommand {
        about: "The Pokémon obstacle race",
        usage: "[FILE]",
        arguments_help: "A roster",
        more_help: String::new,
        example: "--seed 1",
        fields: race::FIELDS,
        has_turns: false,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], mut values: Values) -> Result<LaunchTarget, Error> {
    match *given {
        [] => {}
        [file] if !values.has(ROSTER.name) => values.extend([(ROSTER, file.clone())]),
        _ => return Err(SettingError::new("the race opens one roster at most").into()),
    }
    Ok(LaunchTarget::World(of_start(GameSettings::parse(&values)?)))
}

fn open_file(file: AnyFile, _: &Path) -> Result<Opening, AnyFile> {
    let AnyFile::Roster(start) = file else { return Err(file) };
    Ok(of_start(start))
}

fn of_start(start: GameSettings) -> Opening {
    Opening::new(|page: &mut RacePage, _| page.make([Input::Open(start)]))
}
