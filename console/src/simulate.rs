//! One run of any simulation, in the view or headless.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::process::ExitCode;

use biotope_controller::arguments::TURNS;
use biotope_controller::picture::{Region, SCALE, Viewport};
use biotope_controller::{Destination, Error, Outputs, Run, Speed};
use biotope_model::{SettingError, Size, WholeParameter};

use crate::cli::{RunArgs, destination};
use crate::signals::Signals;
use crate::terminal::{self, Shown};
use crate::{fail, say};

const EVERY: WholeParameter = WholeParameter { name: "--every", min: 1, ..TURNS };

/// The options that all simulations share.
pub(crate) struct Options {
    told_headless: bool,
    pub(crate) turns: Option<u64>,
    pub(crate) speed: Option<Speed>,
    pub(crate) outputs: Outputs,
}

impl RunArgs {
    /// `cells` is the file that the world's own flag names for them.
    pub(crate) fn parse(&self, cells: &Option<OsString>) -> Result<Options, SettingError> {
        let whole = |range: WholeParameter, text: &Option<String>| {
            text.as_deref().map(|text| range.parse(text)).transpose()
        };
        let mut outputs = Outputs::default();
        outputs.every = whole(EVERY, &self.every)?.and_then(NonZeroU64::new).unwrap_or(outputs.every);
        outputs.scale = whole(SCALE, &self.scale)?.map_or(outputs.scale, |scale| scale as u32);
        outputs.scheme = self.scheme.get();
        [outputs.csv, outputs.png, outputs.state, outputs.record, outputs.save] =
            [&self.csv, &self.png, cells, &self.record, &self.save].map(|name| destination(name.as_ref()));
        Ok(Options {
            told_headless: self.headless,
            turns: whole(TURNS, &self.turns)?,
            speed: self.speed.as_deref().map(str::parse).transpose()?,
            outputs,
        })
    }
}

impl Options {
    pub(crate) fn is_headless(&self) -> bool {
        self.told_headless || self.outputs.use_stdout() || !io::stdout().is_terminal()
    }

    pub(crate) fn check_end(&self) -> Result<(), SettingError> {
        if self.is_headless() && self.turns.is_none() {
            return Err(SettingError::new(
                "a headless run needs --turns N. A run is headless with --headless, with data on standard \
                 output, or when that is no terminal",
            ));
        }
        Ok(())
    }
}

/// How a run ended, to tell the user afterwards.
#[derive(Default)]
pub(crate) struct Account {
    pub(crate) last_turn: Vec<String>,
    pub(crate) written: Vec<String>,
    pub(crate) errors: Vec<Error>,
}

/// `advice` is told before the run, and again in the view.
pub(crate) fn run<S: Shown>(world: S, options: &Options, advice: &[String]) -> Result<ExitCode, Error> {
    let signals = Signals::catch()?;
    let (introduction, palette) = (world.introduction(), world.inks(options.outputs.scheme));
    let run = Run::new(world, options.turns, &options.outputs)?;
    advice.iter().chain([&introduction]).for_each(say);
    let account = if options.is_headless() {
        headless(run, &signals)
    } else {
        terminal::view(run, &palette, options, advice, &signals)?
    };
    Ok(tell(account, &signals))
}

fn headless<S: Shown>(run: Run<S>, signals: &Signals) -> Account {
    let ending = run.headless(|| signals.have_come());
    let size = Size::ONE;
    let scene = ending.world.scene(Viewport::part(Region { left: 0, top: 0, size }, size));
    let last_turn = S::status(&scene).in_full(ending.world.turn());
    Account { last_turn, written: ending.written, errors: ending.errors }
}

fn tell(mut account: Account, signals: &Signals) -> ExitCode {
    account.written.retain(|name| *name != Destination::Stdout.to_string());
    if !(account.written.is_empty() && account.errors.iter().any(Error::is_closed_pipe)) {
        account.last_turn.into_iter().for_each(say);
    }
    account.written.iter().for_each(|name| say(format_args!("Wrote {name}")));
    let faults = account.errors.iter().filter(|error| !error.is_closed_pipe());
    faults.fold(signals.exit_code(), |_, error| fail(error))
}
