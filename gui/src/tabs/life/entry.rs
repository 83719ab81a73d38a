//! The Life tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Values};
use biotope_controller::life::FirstGeneration;
use biotope_controller::life::fields::{FIELDS, FILE};
use biotope_controller::{AnyFile, Error, Saved};
use biotope_model::SettingError;

use super::LifePage;
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

impl Named for LifePage {
    const NAME: TabName = TabName { label: "Life", word: "life" };
}

pub(crate) const TAB: Tab = Tab {
    name: LifePage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(LifePage::new(context)),
    command: Some(Subcommand {
        about: "Conway's Life, with ages",
        usage: "[FILE]",
        arguments_help: "A pattern file or a checkpoint",
        more_help: String::new,
        example: "-s pulsar -ws 50x30",
        fields: FIELDS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], mut values: Values) -> Result<LaunchTarget, Error> {
    match *given {
        [] => {}
        [file] if Saved::is_at(&arguments::path(file)) => {
            return Ok(LaunchTarget::File(arguments::path(file)));
        }
        [file] if !values.has(FILE.name) => values.extend([(FILE, file.clone())]),
        _ => return Err(SettingError::new("Life opens one file at most").into()),
    }
    Ok(LaunchTarget::World(of_start(FirstGeneration::parse(&values)?)))
}

fn open_file(file: AnyFile, _: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Pattern(start) => Ok(of_start(*start)),
        AnyFile::Checkpoint(Saved::Life(colony)) => {
            Ok(Opening::new(|page: &mut LifePage, turns| page.open(*colony, turns, Vec::new())))
        }
        other => Err(other),
    }
}

fn of_start(FirstGeneration { colony, generations, warnings, .. }: FirstGeneration) -> Opening {
    let mut opening = Opening::new(|page: &mut LifePage, turns| page.open(colony, turns, warnings));
    opening.turns = generations.map(|generations| generations.saturating_sub(1));
    opening
}
