//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use biotope_controller::arguments::{self, TURNS};
use biotope_controller::rps::{Flag, Flags, PRESETS, Start, values_help};
use biotope_controller::{Destination, Error, Saved};
use biotope_model::SettingError;
use clap::{Arg, ArgMatches, Command, value_parser};

/// What the window opens with.
pub(crate) struct Launch {
    pub(crate) opening: Opening,
    /// The file that the species came from, if one did.
    pub(crate) dominance: Option<PathBuf>,
    pub(crate) turns: Option<u64>,
    pub(crate) screenshot: Option<Destination>,
}

pub(crate) enum Opening {
    Settings(Start),
    Checkpoint(Box<Saved>),
}

fn flags() -> impl Iterator<Item = Flag> {
    Flag::OF_A_RUN.iter().chain(Flag::OF_RULES).copied()
}

fn parser() -> Command {
    let option = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help).value_parser(value_parser!(OsString))
    };
    let values = Arg::new("values").num_args(0..).value_parser(value_parser!(OsString));
    let rps = Command::new("rps")
        .about("The Rock-Paper-Scissors ecosystem. This is the default")
        .override_usage("biotope-gui [rps] [XDIM YDIM SWAP REPR SELC | FILE] [OPTIONS]")
        .arg(values.value_name("VALUES").help("The five settings below, or a checkpoint"))
        .args(flags().map(|flag| option(flag.name, flag.value, flag.help)))
        .arg(option("turns", "N", TURNS.help))
        .arg(
            option("screenshot", "FILE", "Play to --turns, save the whole window as a PNG, and quit")
                .requires("turns"),
        )
        .after_help(values_help());
    Command::new("biotope-gui")
        .version(env!("CARGO_PKG_VERSION"))
        .about("A laboratory of small worlds, in a window")
        .after_help("See `biotope-gui rps --help` for the settings and options.")
        .max_term_width(100)
        .subcommand(rps)
}

impl Launch {
    pub(crate) fn from_command_line() -> Result<Self, Error> {
        Self::parse(std::env::args_os())
    }

    pub(crate) fn parse(line: impl IntoIterator<Item = OsString>) -> Result<Self, Error> {
        let matches = parser().get_matches_from(arguments::tidy(line, &["rps"]));
        let matches = matches.subcommand_matches("rps").unwrap_or(&matches);
        let given = |name: &str| matches.get_one::<OsString>(name);
        let flags: Flags = flags().filter_map(|flag| Some((flag, given(flag.name)?.clone()))).collect();
        let screenshot = given("screenshot").map(|name| Destination::from(arguments::path(name)));
        let turns = given("turns").map(|text| TURNS.parse(&text.to_string_lossy())).transpose()?;
        let opening = opening(matches, &flags)?;
        screenshot.iter().try_for_each(Destination::check)?;
        Ok(Self {
            opening,
            dominance: given("dominance").map(|name| arguments::path(name)),
            turns,
            screenshot,
        })
    }
}

fn opening(matches: &ArgMatches, flags: &Flags) -> Result<Opening, Error> {
    let values: Vec<&OsString> = matches.get_many("values").into_iter().flatten().collect();
    let mut texts: Vec<String> = values.iter().map(|value| value.to_string_lossy().into()).collect();
    match values[..] {
        [file] if texts[0].trim().parse::<f64>().is_err() => {
            if !flags.is_empty() {
                return Err(SettingError::new(
                    "a checkpoint has its own settings and seed: give only --turns or --screenshot with it",
                )
                .into());
            }
            return Ok(Opening::Checkpoint(Box::new(Saved::open(&arguments::path(file))?)));
        }
        [] => {
            let preset = PRESETS[0];
            texts.extend([preset.size.width, preset.size.height].map(|side| side.to_string()));
            texts.extend(
                preset.exponents.iter().filter(|_| !matches.contains_id("mobility")).map(f64::to_string),
            );
        }
        _ => {}
    }
    Start::parse(&texts, flags).map(Opening::Settings)
}
