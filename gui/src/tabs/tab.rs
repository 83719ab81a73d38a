//! A tab's entry in the list of tabs: its name, its page, its subcommand and its files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{Field, Values};
use biotope_controller::{AnyFile, DataFolder, Error};
use eframe::egui::Context;

use super::about::About;
use super::opening::{Opening, TabName};
use super::page::Page;

pub(crate) struct Tab {
    pub(crate) name: TabName,
    pub(crate) about: About,
    pub(crate) page: fn(&Context, &DataFolder) -> Box<dyn Page>,
    pub(crate) command: Option<Subcommand>,
    /// Opens the file that was read from this path, or gives it back if it is another world's.
    pub(crate) open_file: fn(AnyFile, &Path) -> Result<Opening, AnyFile>,
}

/// What opens the window at a tab.
pub(crate) struct Subcommand {
    pub(crate) about: &'static str,
    /// Its arguments as the usage shows them.
    pub(crate) usage: &'static str,
    pub(crate) arguments_help: &'static str,
    /// What follows its options in the help, before the example.
    pub(crate) more_help: fn() -> String,
    pub(crate) example: &'static str,
    pub(crate) fields: &'static [Field],
    /// Whether its world runs by turns, so that a screenshot needs to know which.
    pub(crate) has_turns: bool,
    /// Reads its arguments, and the values of its fields.
    pub(crate) parse: fn(&[&OsString], Values) -> Result<LaunchTarget, Error>,
}

/// What a subcommand was asked to show.
pub(crate) enum LaunchTarget {
    World(Opening),
    /// A file with its own settings, which may be of any world.
    File(PathBuf),
}
