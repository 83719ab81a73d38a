//! What the window opens with, as a command line asks for it.

use std::ffi::OsString;
use std::path::Path;

use biotope_controller::arguments::{self, Field, FieldKind, TURNS, TURNS_FIELD, Values};
use biotope_controller::{AnyFile, Destination, Error, race};
use biotope_model::{SettingError, WholeParameter};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use eframe::egui::ThemePreference;

use super::pages::opening_of;
use crate::tabs::TABS;
use crate::tabs::choice::parse_named;
use crate::tabs::experiment::EXPERIMENT;
use crate::tabs::lattice::FiveArgumentsPage;
use crate::tabs::lattice::ModelsPage;
use crate::tabs::lattice::VERSUS;
use crate::tabs::life::{LifePage, STEP, parse_step};
use crate::tabs::opening::{Named, Opening, TabName};
use crate::tabs::tab::{LaunchTarget, Subcommand};
use crate::widgets::theme;

pub(crate) const USUAL_SIZE: [f32; 2] = [1280.0, 800.0];
pub(crate) const LEAST_SIZE: [f32; 2] = [320.0, 320.0];
pub(super) const SCREENSHOT: Field =
    Field::new("screenshot", "FILE", "Play to --turns, save the whole window as a PNG, and quit");
pub(super) const PLAY: Field = Field::new("play", "", "Start at once").given_as(FieldKind::Switch);
pub(super) const PRESENT: Field =
    Field::new("present", "", "Open as a presentation: large text, the world and its plot")
        .given_as(FieldKind::Switch);
const THEME: Field = Field::new("theme", "NAME", "dark, light or system");
const WINDOW: Field = Field::new("window", "WxH", "The window's size, from 320x320 up");
/// The options of every command.
pub(super) const OPTIONS: &[Field] = &[PLAY, SCREENSHOT, PRESENT, THEME, WINDOW];
/// The options of the two tabs that run a lattice.
const LATTICE_OPTIONS: &[Field] = &[VERSUS, EXPERIMENT];

/// What the window opens with.
pub(crate) struct Launch {
    pub(crate) tab: TabName,
    /// Without one, the tab has the settings that it had last.
    pub(crate) opening: Option<Opening>,
    /// How a second world differs from the first.
    pub(crate) versus: Option<String>,
    /// A step of Life is 2 to this power in generations.
    pub(crate) stride: Option<u8>,
    /// The settings of an experiment on the model of `tab`. If there are any, the Experiment is shown.
    pub(crate) experiment: Vec<String>,
    /// Whether it came from a link, which leaves the remembered settings as they are.
    pub(crate) is_link: bool,
    pub(crate) plays: bool,
    pub(crate) screenshot: Option<Destination>,
    pub(crate) presents: bool,
    pub(crate) theme: Option<ThemePreference>,
    /// In points.
    pub(crate) window: Option<[f32; 2]>,
}

pub(super) fn subcommands() -> impl Iterator<Item = (TabName, &'static Subcommand)> {
    TABS.iter().filter_map(|tab| Some((tab.name, tab.command.as_ref()?)))
}

pub(crate) fn command_names() -> impl Iterator<Item = &'static str> {
    subcommands().map(|(tab, _)| tab.word)
}

/// The options that `tab` has besides its world's settings. A file with its own settings takes these too.
pub(super) fn own_options(tab: TabName) -> &'static [Field] {
    match tab {
        FiveArgumentsPage::NAME | ModelsPage::NAME => LATTICE_OPTIONS,
        LifePage::NAME => &[STEP],
        _ => &[],
    }
}

fn argument(field: &Field) -> Arg {
    let argument = Arg::new(field.name).long(field.name).short(field.short).value_name(field.value);
    let argument = argument.help(field.help).value_parser(value_parser!(OsString));
    match field.kind {
        FieldKind::Switch => argument.action(ArgAction::Set).num_args(0).default_missing_value(""),
        FieldKind::Repeated => argument.action(ArgAction::Append),
        FieldKind::Text
        | FieldKind::Optional(_)
        | FieldKind::Choice(_)
        | FieldKind::Size
        | FieldKind::Seed
        | FieldKind::List => argument,
    }
}

fn command(tab: TabName, subcommand: &Subcommand) -> Command {
    let name = tab.word;
    let arguments =
        Arg::new("values").num_args(0..).value_parser(value_parser!(OsString)).value_name("VALUES");
    Command::new(name)
        .about(subcommand.about)
        .override_usage(format!("biotope-gui {name} {} [OPTIONS]", subcommand.usage))
        .after_help(format!(
            "{}Example:\n  biotope-gui {name} {}",
            (subcommand.more_help)(),
            subcommand.example
        ))
        .arg(arguments.help(subcommand.arguments_help))
        .args(subcommand.fields.iter().map(argument))
        // A game has no turns to play, so there it changes nothing.
        .arg(argument(&TURNS_FIELD).hide(!subcommand.has_turns))
        .args(own_options(tab).iter().chain(OPTIONS).map(argument))
}

pub(crate) fn parser() -> Command {
    Command::new("biotope-gui")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A laboratory of small worlds, in a window")
        .override_usage("biotope-gui [COMMAND] [ITS SETTINGS | FILE] [OPTIONS]\n       biotope-gui LINK")
        .after_help(
            "`biotope-gui COMMAND --help` gives a world's settings and options.\n\nExamples:\n  biotope-gui\n  \
             biotope-gui gun.rle\n  biotope-gui --seed 1 --turns 500 --screenshot window.png",
        )
        .max_term_width(100)
        .subcommands(subcommands().map(|(tab, subcommand)| command(tab, subcommand)))
}

impl Launch {
    pub(crate) fn of_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let (mut tab, subcommand, matches) = subcommands()
            .find_map(|(tab, subcommand)| Some((tab, subcommand, matches.subcommand_matches(tab.word)?)))
            .ok_or_else(|| SettingError::new("the command line is empty"))?;
        let given = |name: &str| matches.get_many::<OsString>(name).into_iter().flatten();
        let values_of = |fields: &[Field]| -> Values {
            fields
                .iter()
                .flat_map(|&field| given(field.name).map(move |value| (field, value.clone())))
                .collect()
        };
        let arguments: Vec<&OsString> = given("values").collect();
        let values = values_of(subcommand.fields);
        let options = values_of(&[&[TURNS_FIELD], own_options(tab), OPTIONS].concat());

        let mut turns = options.parse(TURNS_FIELD, |text| TURNS.parse(text))?;
        let mut opening = None;
        if !arguments.is_empty() || !values.is_empty() || turns.is_some() {
            let opening = opening.insert(match (subcommand.parse)(&arguments, values.clone())? {
                LaunchTarget::World(opening) => opening,
                LaunchTarget::File(path) => open_alone(&path, &values)?,
            });
            turns = turns.or(opening.turns);
            opening.turns = turns;
            tab = opening.tab;
        }
        let screenshot = options.path(SCREENSHOT).map(Destination::from);
        if let Some(screenshot) = &screenshot {
            if turns.is_none() && subcommands().any(|(name, subcommand)| name == tab && subcommand.has_turns)
            {
                return Err(
                    SettingError::about("{} needs {}, the turn to show", [SCREENSHOT, TURNS_FIELD]).into()
                );
            }
            screenshot.check()?;
        }
        Ok(Self {
            tab,
            opening,
            versus: options.texts(VERSUS).pop(),
            stride: options.parse(STEP, parse_step)?,
            experiment: options.texts(EXPERIMENT),
            is_link: false,
            plays: options.has(PLAY.name),
            screenshot,
            presents: options.has(PRESENT.name),
            theme: options.parse(THEME, |text| parse_named("the theme", theme::CHOICES, text))?,
            window: options.parse(WINDOW, parse_window)?,
        })
    }
}

/// Opens a file that has its own settings, and so takes no `values`. A roster has no seed, and takes that.
fn open_alone(path: &Path, values: &Values) -> Result<Opening, Error> {
    let mut file = AnyFile::open(path)?;
    for (field, value) in values.iter() {
        match &mut file {
            AnyFile::Roster(start) if field.name == race::SEED.name => {
                start.seed = arguments::seed(&value.to_string_lossy())?;
            }
            AnyFile::Checkpoint(_)
            | AnyFile::Pattern(_)
            | AnyFile::Dominance(_)
            | AnyFile::Board(_)
            | AnyFile::Roster(_)
            | AnyFile::Model(_) => {
                return Err(
                    SettingError::about("this file has its own settings: leave out {}", [field]).into()
                );
            }
        }
    }
    opening_of(file, path)
}

fn parse_window(text: &str) -> Result<[f32; 2], SettingError> {
    let side = |name, least: f32| WholeParameter { name, help: "", min: least as u64, max: 8192 };
    let sides = [side("the window's width", LEAST_SIZE[0]), side("the window's height", LEAST_SIZE[1])];
    arguments::size(text, sides).map(|size| [size.width as f32, size.height as f32])
}
