//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use biotope_controller::arguments::{self, Flag, Flags, TURNS};
use biotope_controller::rps::{self, PRESETS, values_help};
use biotope_controller::{Destination, Error, Saved, flood, life, race, vehicles};
use biotope_model::{SettingError, WholeParameter, parse_choice};
use clap::{Arg, ArgAction, Command, value_parser};
use clap_complete::Shell;
use eframe::egui::ThemePreference;

use crate::opening::Opening;
use crate::tab::Tab;
use crate::{LEAST_SIZE, theme};

const COMPLETIONS: &str = "completions";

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

type Given = Vec<(Flag, OsString)>;

/// A world's subcommand, which has its tab's name.
struct World {
    tab: Tab,
    about: &'static str,
    /// Its values, as the usage shows them, and their help.
    values: [&'static str; 2],
    example: &'static str,
    flags: &'static [Flag],
    /// Whether it runs by turns, so that a screenshot needs to know which.
    has_turns: bool,
    opening: fn(&[&OsString], Given) -> Result<Opening, Error>,
}

/// The first is the default.
const WORLDS: &[World] = &[
    World {
        tab: Tab::Ecosystem,
        about: "The Rock-Paper-Scissors ecosystem. This is the default",
        values: ["[XDIM YDIM SWAP REPR SELC | FILE]", "The five settings below, or a file of any world"],
        example: "300 300 0.5 0 0 --seed 1",
        flags: rps::RUN_FLAGS,
        has_turns: true,
        opening: rps_opening,
    },
    World {
        tab: Tab::Life,
        about: "Conway's Life, with ages",
        values: ["[FILE]", "A pattern file or a checkpoint"],
        example: "-s pulsar -ws 50x30",
        flags: life::FLAGS,
        has_turns: true,
        opening: life_opening,
    },
    World {
        tab: Tab::Flood,
        about: "Flood-It, with a solver",
        values: ["[FILE]", "A saved game, a file of boards, or a game ID"],
        example: "--level large",
        flags: flood::PLAY_FLAGS,
        has_turns: false,
        opening: flood_opening,
    },
    World {
        tab: Tab::Vehicles,
        about: "Vehicles that evolve to eat food and avoid poison",
        values: ["[FILE]", "A checkpoint"],
        example: "--preset crowd",
        flags: vehicles::FLAGS,
        has_turns: true,
        opening: vehicles_opening,
    },
    World {
        tab: Tab::Race,
        about: "The Pokémon obstacle race",
        values: ["[FILE]", "A roster"],
        example: "--seed 1",
        flags: race::FLAGS,
        has_turns: false,
        opening: race_opening,
    },
];

impl World {
    fn name(&self) -> &'static str {
        self.tab.names().1
    }

    fn command(&self) -> Command {
        let option = |name: &'static str, value: &'static str, help: &'static str| {
            Arg::new(name).long(name).value_name(value).help(help).value_parser(value_parser!(OsString))
        };
        let flag = |flag: &Flag| {
            let argument = option(flag.name, flag.value, flag.help).short(flag.short).action(ArgAction::Set);
            if flag.is_switch() { argument.num_args(0).default_missing_value("") } else { argument }
        };
        let (name, [usage, help]) = (self.name(), self.values);
        let values =
            Arg::new("values").num_args(0..).value_parser(value_parser!(OsString)).value_name("VALUES");
        let ranges = if self.tab == Tab::Ecosystem { values_help() + "\n\n" } else { String::new() };
        Command::new(name)
            .about(self.about)
            .override_usage(format!("biotope-gui {name} {usage} [OPTIONS]"))
            .after_help(format!("{ranges}Example:\n  biotope-gui {name} {}", self.example))
            .arg(values.help(help))
            .args(self.flags.iter().map(flag))
            // A game has no turns to play, so there it changes nothing.
            .arg(option("turns", "N", TURNS.help).hide(!self.has_turns))
            .arg(option("screenshot", "FILE", "Play to --turns, save the whole window as a PNG, and quit"))
            .arg(option("theme", "NAME", "dark, light or system"))
            .arg(option("window", "WxH", "The window's size"))
    }
}

/// Ends the program, as `--help` does.
fn print_completions(shell: Shell) -> ! {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut parser(), "biotope-gui", &mut script);
    std::process::exit(i32::from(std::io::stdout().write_all(&script).is_err()))
}

fn parser() -> Command {
    Command::new("biotope-gui")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A laboratory of small worlds, in a window")
        .override_usage("biotope-gui [COMMAND] [ITS SETTINGS | FILE] [OPTIONS]")
        .after_help(
            "`biotope-gui COMMAND --help` gives a world's settings and options.\n\nExamples:\n  biotope-gui\n  \
             biotope-gui gun.rle\n  biotope-gui --seed 1 --turns 500 --screenshot window.png",
        )
        .max_term_width(100)
        .subcommands(WORLDS.iter().map(World::command))
        .subcommand(
            Command::new(COMPLETIONS)
                .about("Print the script with which a shell completes these commands and options")
                .after_help("Example:\n  biotope-gui completions bash > biotope-gui.bash")
                .arg(Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell))),
        )
}

impl Launch {
    pub(crate) fn from_command_line() -> Result<Self, Error> {
        Self::parse(std::env::args_os())
    }

    pub(crate) fn parse(line: impl IntoIterator<Item = OsString>) -> Result<Self, Error> {
        let names: Vec<&str> = WORLDS.iter().map(World::name).chain([COMPLETIONS]).collect();
        let matches = parser().get_matches_from(arguments::tidy(line, &names));
        let (name, matches) = matches.subcommand().unwrap_or(("rps", &matches));
        if name == COMPLETIONS
            && let Some(&shell) = matches.get_one::<Shell>("shell")
        {
            print_completions(shell);
        }
        let given = |name: &str| matches.get_one::<OsString>(name);
        let values: Vec<&OsString> = matches.get_many("values").into_iter().flatten().collect();
        let world = WORLDS.iter().find(|world| world.name() == name).unwrap_or(&WORLDS[0]);
        let flags: Vec<_> =
            world.flags.iter().filter_map(|&flag| Some((flag, given(flag.name)?.clone()))).collect();
        let dominance = Flags::from_iter(flags.clone()).path(rps::DOMINANCE);
        let is_bare = values.is_empty() && flags.is_empty() && given("turns").is_none();
        let opening = if is_bare { Opening::Tab(world.tab) } else { (world.opening)(&values, flags)? };

        let mut turns = given("turns").map(|text| TURNS.parse(&text.to_string_lossy())).transpose()?;
        if let Opening::Life(start) = &opening {
            turns = turns.or(start.generations.map(|generations| generations.saturating_sub(1)));
        }
        let screenshot = given("screenshot").map(|name| Destination::from(arguments::path(name)));
        let has_turns = WORLDS.iter().any(|world| world.tab == opening.tab() && world.has_turns);
        if screenshot.is_some() && has_turns && turns.is_none() {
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

fn flood_opening(values: &[&OsString], flags: Given) -> Result<Opening, Error> {
    if values.len() > 1 {
        return Err(SettingError::new("Flood-It opens one file at most").into());
    }
    let file = values.first().map(|file| arguments::path(file));
    flood::Start::parse(file.as_deref(), &Flags::from_iter(flags)).map(Box::new).map(Opening::Flood)
}

fn vehicles_opening(values: &[&OsString], flags: Given) -> Result<Opening, Error> {
    match *values {
        [] => Ok(Opening::Vehicles(vehicles::Start::parse(&Flags::from_iter(flags))?)),
        [file] => file_alone(file, &flags),
        _ => Err(SettingError::new("the vehicles open one file at most").into()),
    }
}

fn race_opening(values: &[&OsString], mut flags: Given) -> Result<Opening, Error> {
    match *values {
        [] => {}
        [file] if flags.iter().all(|(flag, _)| *flag != race::ROSTER) => {
            flags.push((race::ROSTER, file.clone()))
        }
        _ => return Err(SettingError::new("the race opens one roster at most").into()),
    }
    race::Start::parse(&Flags::from_iter(flags)).map(Opening::Race)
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
