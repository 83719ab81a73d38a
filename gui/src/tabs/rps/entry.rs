//! The ecosystem's name, subcommand and files.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Values};
use biotope_controller::rps::{self, DOMINANCE, PRESETS, Start};
use biotope_controller::{AnyFile, Error, RunState, Saved};
use biotope_model::rps::{Community, Ecosystem, EngineChoice, Rules, Settings};

use super::RpsPage;
use crate::tabs::opening::{Named, Opening};
use crate::tabs::page::Page;
use crate::tabs::tab::{Asked, Subcommand, Tab};

pub(crate) const TAB: Tab = Tab {
    name: RpsPage::NAME,
    about: super::about::ABOUT,
    page: |context, _| Box::new(RpsPage::new(context)),
    command: Some(Subcommand {
        about: "The Rock-Paper-Scissors ecosystem. This is the default",
        usage: "[XDIM YDIM SWAP REPR SELC | FILE]",
        arguments_help: "The five settings below, or a file of any world",
        more_help: || rps::values_help() + "\n\n",
        example: "300 300 0.5 0 0 --seed 1",
        fields: rps::RUN_FLAGS,
        has_turns: true,
        parse,
    }),
    open_file,
};

fn parse(given: &[&OsString], values: Values) -> Result<Asked, Error> {
    let mut five: Vec<String> = given.iter().map(|value| value.to_string_lossy().into()).collect();
    match *given {
        [file] if five[0].trim().parse::<f64>().is_err() => return Ok(Asked::File(arguments::path(file))),
        [] => {
            let preset = PRESETS[0];
            five.extend([preset.size.width, preset.size.height].map(|side| side.to_string()));
            if !values.has("mobility") {
                five.extend(preset.exponents.map(|exponent| exponent.to_string()));
            }
        }
        _ => {}
    }
    let start = Start::parse(&five, &values)?;
    Ok(Asked::World(Opening::new(move |page: &mut RpsPage, turns| {
        page.tab.load(&start, turns);
        page.tab.dominance = values.path(DOMINANCE);
    })))
}

fn open_file(file: AnyFile, path: &Path) -> Result<Opening, AnyFile> {
    match file {
        AnyFile::Dominance(community) => Ok(of_matrix(community, path)),
        AnyFile::Checkpoint(Saved::Rps(world)) => {
            Ok(Opening::new(|page: &mut RpsPage, turns| resume(page, *world, turns)))
        }
        other => Err(other),
    }
}

pub(super) fn of_matrix(community: Community, path: &Path) -> Opening {
    let path = path.to_owned();
    Opening::harmless(|page: &mut RpsPage| page.tab.use_species(community, Some(path)))
}

/// Plays one run of an experiment.
pub(crate) fn replay(start: Start, turns: u64) -> Opening {
    Opening::replay(move |page: &mut RpsPage| {
        page.tab.load(&start, Some(turns));
        page.tab.run.note_replay(start.run, start.settings.lattice());
        page.start(RunState::Playing);
    })
}

/// Shows a saved world, paused.
fn resume(page: &mut RpsPage, world: Ecosystem, turns: Option<u64>) {
    let settings = world.settings();
    let mut start = Start::new(settings.clone());
    start.seed = Some(world.seed());
    start.run = world.run();
    let on_auto =
        Settings::new(settings.size(), settings.exponents(), settings.rules().clone(), EngineChoice::Auto);
    let on_auto = on_auto.and_then(|auto| auto.with_start(settings.lattice().setup().start.clone()));
    if start.run.is_none() && on_auto.is_ok_and(|auto| auto.engine() == settings.engine()) {
        start.choice = EngineChoice::Auto;
    }
    page.tab.load(&start, turns);
    page.resume(world, turns);
}

impl RpsPage {
    /// The rules of its form, and the values with which a command line would ask for them.
    pub(crate) fn rules(&self) -> (Rules, Values) {
        let rules = self.tab.rules();
        let values = rps::rule_values(&rules, self.tab.dominance.as_deref());
        (rules, values)
    }
}
