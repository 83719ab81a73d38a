//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use biotope_controller::arguments::{self, Flag, Flags, TURNS};
use biotope_controller::rps::{self, PRESETS, values_help};
use biotope_controller::{Destination, Error, Saved, life};
use biotope_model::{SettingError, WholeParameter, parse_choice};
use clap::{Arg, Command, value_parser};
use eframe::egui::ThemePreference;

use crate::tab::Tab;
use crate::{LEAST_SIZE, theme};

/// What the window opens with.
pub(crate) struct Launch {
    pub(crate) opening: Opening,
    /// The file that the species came from, if one did.
    pub(crate) dominance: Option<PathBuf>,
    pub(crate) turns: Option<u64>,
    pub(crate) screenshot: Option<Destination>,
    pub(crate) theme: Option<ThemePreference>,
    /// In points.
    pub(crate) window: Option<[f32; 2]>,
}

pub(crate) enum Opening {
    /// With the settings that it had last.
    Tab(Tab),
    Rps(Box<rps::Start>),
    Life(Box<life::Start>),
    Checkpoint(Saved),
}

impl Opening {
    pub(crate) fn tab(&self) -> Tab {
        match self {
            Self::Tab(tab) => *tab,
            Self::Life(_) | Self::Checkpoint(Saved::Life(_)) => Tab::Life,
            Self::Rps(_) | Self::Checkpoint(_) => Tab::Ecosystem,
        }
    }

    /// A checkpoint of any world, or else a pattern of Life.
    pub(crate) fn of_file(path: &Path) -> Result<Self, Error> {
        if Saved::is_at(path) || path.extension().is_some_and(|extension| extension == "biotope") {
            return Saved::open(path).map(Self::Checkpoint);
        }
        life::Start::open(path).map(Box::new).map(Self::Life)
    }
}

fn world(name: &'static str, flags: &[Flag], values: &'static str) -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help).value_parser(value_parser!(OsString))
    };
    Command::new(name)
        .arg(
            Arg::new("values")
                .num_args(0..)
                .value_parser(value_parser!(OsString))
                .value_name("VALUES")
                .help(values),
        )
        .args(flags.iter().map(|flag| option(flag.name, flag.value, flag.help).short(flag.short)))
        .arg(option("turns", "N", TURNS.help))
        .arg(option("screenshot", "FILE", "Play to --turns, save the whole window as a PNG, and quit"))
        .arg(option("theme", "NAME", "dark, light or system"))
        .arg(option("window", "WxH", "The window's size"))
}

fn parser() -> Command {
    let rps = world("rps", rps::RUN_FLAGS, "The five settings below, or a file to open")
        .about("The Rock-Paper-Scissors ecosystem. This is the default")
        .override_usage("biotope-gui [rps] [XDIM YDIM SWAP REPR SELC | FILE] [OPTIONS]")
        .after_help(values_help());
    let life = world("life", life::FLAGS, "A pattern file or a checkpoint")
        .about("Conway's Life, with ages")
        .override_usage("biotope-gui life [FILE] [OPTIONS]");
    Command::new("biotope-gui")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A laboratory of small worlds, in a window")
        .after_help(
            "See `biotope-gui rps --help` and `biotope-gui life --help` for the settings and options.",
        )
        .max_term_width(100)
        .subcommands([rps, life])
}

impl Launch {
    pub(crate) fn from_command_line() -> Result<Self, Error> {
        Self::parse(std::env::args_os())
    }

    pub(crate) fn parse(line: impl IntoIterator<Item = OsString>) -> Result<Self, Error> {
        let matches = parser().get_matches_from(arguments::tidy(line, &["rps", "life"]));
        let (name, matches) = matches.subcommand().unwrap_or(("rps", &matches));
        let given = |name: &str| matches.get_one::<OsString>(name);
        let values: Vec<&OsString> = matches.get_many("values").into_iter().flatten().collect();
        let known = if name == "life" { life::FLAGS } else { rps::RUN_FLAGS };
        let flags: Vec<_> =
            known.iter().filter_map(|&flag| Some((flag, given(flag.name)?.clone()))).collect();
        let dominance = Flags::from_iter(flags.clone()).path(rps::DOMINANCE);
        let tab = Tab::ALL.iter().copied().find(|tab| tab.names().1 == name).unwrap_or(Tab::Ecosystem);
        let opening = match tab {
            _ if values.is_empty() && flags.is_empty() && given("turns").is_none() => Opening::Tab(tab),
            Tab::Life => life_opening(&values, flags)?,
            Tab::Ecosystem | Tab::Experiment => rps_opening(&values, flags)?,
        };

        let mut turns = given("turns").map(|text| TURNS.parse(&text.to_string_lossy())).transpose()?;
        if let Opening::Life(start) = &opening {
            turns = turns.or(start.generations.map(|generations| generations.saturating_sub(1)));
        }
        let screenshot = given("screenshot").map(|name| Destination::from(arguments::path(name)));
        if screenshot.is_some() && turns.is_none() {
            return Err(SettingError::new("--screenshot needs --turns N, the turn to show").into());
        }
        screenshot.iter().try_for_each(Destination::check)?;
        let theme = given("theme").map(|name| parse_theme(&name.to_string_lossy())).transpose()?;
        let window = given("window").map(|size| parse_window(&size.to_string_lossy())).transpose()?;
        Ok(Self { opening, dominance, turns, screenshot, theme, window })
    }
}

fn parse_theme(text: &str) -> Result<ThemePreference, SettingError> {
    let names: Vec<&str> = theme::CHOICES.iter().map(|&(_, name)| name).collect();
    let chosen = parse_choice("the theme", &names, text)?;
    Ok(theme::CHOICES
        .iter()
        .find(|(_, name)| *name == chosen)
        .map_or(ThemePreference::Dark, |&(theme, _)| theme))
}

fn parse_window(text: &str) -> Result<[f32; 2], SettingError> {
    let side = |name, least: f32| WholeParameter { name, help: "", min: least as u64, max: 8192 };
    let sides = [side("the window's width", LEAST_SIZE[0]), side("the window's height", LEAST_SIZE[1])];
    arguments::size(text, sides).map(|size| [size.width as f32, size.height as f32])
}

type Given = Vec<(Flag, OsString)>;

fn file_alone(file: &OsString, flags: &Given) -> Result<Opening, Error> {
    if !flags.is_empty() {
        return Err(SettingError::new(
            "this file has its own settings: give only --turns or --screenshot with it",
        )
        .into());
    }
    Opening::of_file(&arguments::path(file))
}

fn life_opening(values: &[&OsString], mut flags: Given) -> Result<Opening, Error> {
    match *values {
        [] => {}
        [file] if Saved::is_at(&arguments::path(file)) => return file_alone(file, &flags),
        [file] if flags.iter().all(|(flag, _)| *flag != life::FILE) => flags.push((life::FILE, file.clone())),
        _ => return Err(SettingError::new("Life opens one file at most").into()),
    }
    life::Start::parse(&Flags::from_iter(flags)).map(Box::new).map(Opening::Life)
}

fn rps_opening(values: &[&OsString], flags: Given) -> Result<Opening, Error> {
    let mut texts: Vec<String> = values.iter().map(|value| value.to_string_lossy().into()).collect();
    match *values {
        [file] if texts[0].trim().parse::<f64>().is_err() => return file_alone(file, &flags),
        [] => {
            let (preset, has_mobility) = (PRESETS[0], flags.iter().any(|(flag, _)| flag.name == "mobility"));
            texts.extend([preset.size.width, preset.size.height].map(|side| side.to_string()));
            texts.extend(preset.exponents.iter().filter(|_| !has_mobility).map(f64::to_string));
        }
        _ => {}
    }
    rps::Start::parse(&texts, &Flags::from_iter(flags)).map(Box::new).map(Opening::Rps)
}
