//! A run as a command line or a form describes it.

use biotope_model::rps::{
    Ecosystem, Engine, EngineChoice, EventKind, Exponents, RunNumber, Settings, XDIM, YDIM,
};
use biotope_model::{OutOfMemory, Seed, SettingError, Size, quoted};

use super::flags::{self, values_help};
use crate::arguments::Flags;
use crate::sweep::parse_run;
use crate::{Error, arguments, text};

/// All that decides a run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// The size, rates, rules and engine.
    pub settings: Settings,
    /// The engine as it was asked for.
    pub choice: EngineChoice,
    /// `None` to draw one.
    pub seed: Option<Seed>,
    /// Which of a sweep's runs to replay, if any.
    pub run: Option<RunNumber>,
}

impl Start {
    /// A run with these settings and a seed to be drawn.
    pub fn new(settings: Settings) -> Self {
        Self { choice: EngineChoice::Only(settings.engine()), settings, seed: None, run: None }
    }

    /// Reads the values XDIM YDIM SWAP REPR SELC, or the first two with a mobility, and the flags.
    pub fn parse(values: &[String], flags: &Flags) -> Result<Self, Error> {
        let mobility = flags.text(flags::MOBILITY);
        check_count(values, mobility.is_some())?;
        let size = Size { width: XDIM.parse(&values[0])? as u32, height: YDIM.parse(&values[1])? as u32 };
        let run = flags.parse(flags::RUN, parse_run)?;
        let exponents = match mobility {
            Some(text) => Exponents::from_mobility(Exponents::mobility_parameter(size).parse(&text)?, size)?,
            None => {
                let range = if run.is_some() { Exponents::wide_parameter } else { Exponents::parameter };
                let [swap, reproduction, selection] =
                    EventKind::ALL.map(|kind| range(kind).parse(&values[2 + kind as usize]));
                Exponents::wide(swap?, reproduction?, selection?)?
            }
        };
        let choice = flags.parse(flags::ENGINE, str::parse)?.unwrap_or_default();
        let seed = flags.parse(flags::SEED, arguments::seed)?;
        check_replay(run, choice, seed)?;
        Ok(Self {
            settings: Settings::new(size, exponents, flags::rules(flags)?, choice)?,
            choice,
            seed,
            run,
        })
    }

    /// The world at turn 0.
    pub fn world(&self) -> Result<Ecosystem, OutOfMemory> {
        let (settings, seed) = (self.settings.clone(), self.seed.unwrap_or_else(arguments::draw_seed));
        match self.run {
            Some(run) => Ecosystem::replay(settings, seed, run),
            None => Ecosystem::new(settings, seed),
        }
    }
}

fn check_count(values: &[String], has_mobility: bool) -> Result<(), SettingError> {
    const NAMES: [&str; 5] = ["XDIM", "YDIM", "SWAP", "REPR", "SELC"];
    let (names, when) = if has_mobility { (&NAMES[..2], "with --mobility, ") } else { (&NAMES[..], "") };
    if values.len() == names.len() {
        return Ok(());
    }
    let fault = match names.get(values.len()) {
        Some(missing) => format!("{missing} is missing"),
        None => format!("{} is one too many", quoted(&values[names.len()])),
    };
    let ranges = values_help().lines().take(names.len()).collect::<Vec<_>>().join("\n");
    let (wanted, given) = (text::counted(names.len() as u64, "argument"), values.len());
    Err(SettingError::new(format!("{fault}: {when}a run takes {wanted}, not {given}\n{ranges}")))
}

fn check_replay(
    run: Option<RunNumber>,
    choice: EngineChoice,
    seed: Option<Seed>,
) -> Result<(), SettingError> {
    match run {
        Some(_) if seed.is_none() || choice == EngineChoice::Auto => {
            Err(SettingError::new("--run replays a sweep's row: give that row's --seed and --engine too"))
        }
        None if choice == EngineChoice::Only(Engine::Batched) => Err(SettingError::new(
            "the engine must be auto, exact or tiled: batched only replays a sweep's row, with --run",
        )),
        _ => Ok(()),
    }
}
