//! The Rock-Paper-Scissors tab's name, subcommand and files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{self, Values};
use biotope_controller::lattice::five_arguments::fields::{DOMINANCE, MOBILITY, OPTIONS};
use biotope_controller::lattice::five_arguments::{self, PRESETS};
use biotope_controller::{AnyFile, Error};
use biotope_model::lattice::Lattice;
use biotope_model::rps::{self, Community, Rules};

use super::FiveArgumentsPage;
use crate::tabs::lattice::form::LatticeForm;
use crate::tabs::lattice::{models, saved};
use crate::tabs::opening::{Named, Opening};
use crate::tabs::tab::{LaunchTarget, Subcommand, Tab};

pub(crate) const TAB: Tab = Tab {
    name: FiveArgumentsPage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(FiveArgumentsPage::new(context)),
    command: Some(Subcommand {
        about: "The Rock-Paper-Scissors ecosystem. This is the default",
        usage: "[XDIM YDIM SWAP REPR SELC | FILE]",
        arguments_help: "The five settings below, or a file of any world",
        more_help: || five_arguments::values_help() + "\n\n",
        example: "300 300 0.5 0 0 --seed 1",
        fields: OPTIONS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<LaunchTarget, Error> {
    let mut five: Vec<String> = given.iter().map(|value| value.to_string_lossy().into()).collect();
    match *given {
        [file] if five[0].trim().parse::<f64>().is_err() => {
            return Ok(LaunchTarget::File(arguments::path(file)));
        }
        [] => {
            let preset = PRESETS[0];
            five.extend([preset.size.width, preset.size.height].map(|side| side.to_string()));
            if !values.has(MOBILITY.name) {
                five.extend(preset.exponents.map(|exponent| exponent.to_string()));
            }
        }
        _ => {}
    }
    let run = five_arguments::parse(&five, &values)?;
    // This tab's form has no radius.
    if rps::Settings::of(&run.settings).is_none() {
        return Ok(LaunchTarget::World(models::of_run(run, None)));
    }
    Ok(LaunchTarget::World(Opening::new(move |page: &mut FiveArgumentsPage, turns| {
        page.form.load(&run, turns);
        page.form.dominance = values.path(DOMINANCE);
    })))
}

fn open_file(file: AnyFile, path: &Path) -> Result<Opening, AnyFile> {
    let is_own = |world: &Lattice| rps::Settings::of(world.settings()).is_some();
    match file {
        AnyFile::Dominance(community) => Ok(of_matrix(community, path)),
        AnyFile::Checkpoint(ref saved) if saved::first_world(saved).is_some_and(is_own) => {
            FiveArgumentsPage::opening_of(file)
        }
        other => Err(other),
    }
}

pub(super) fn of_matrix(community: Community, path: &Path) -> Opening {
    let path = path.to_owned();
    Opening::harmless(|page: &mut FiveArgumentsPage| page.form.use_species(community, Some(path)))
}

impl FiveArgumentsPage {
    /// The rules of the user's own form, and the file that their species came from, if one did.
    pub(crate) fn rules(&self) -> (Rules, Option<PathBuf>) {
        (self.own_form().rules(), self.own_form().dominance.clone())
    }
}
