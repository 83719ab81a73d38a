//! One run of any simulation, in the view or headless.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use biotope_controller::arguments::{self, TURNS};
use biotope_controller::picture::{Region, SCALE, Scheme, Viewport};
use biotope_controller::{Destination, Error, Outputs, Run, Speed, text};
use biotope_model::lattice::Until;
use biotope_model::{SettingError, Size, Turn, WholeParameter};

use crate::args::{RunArgs, destination};
use crate::measuring::idle_plot_options;
use crate::output::{fail, say};
use crate::progress::Progress;
use crate::remarks::{decimal_comma, no_effect};
use crate::signals::Signals;
use crate::terminal::{self, RunSummary, Shown};

/// A headless run's progress is brought up to date this often. A shorter run shows none.
const PROGRESS_GAP: Duration = Duration::from_millis(100);

/// The options that all simulations share.
pub(crate) struct Options {
    told_headless: bool,
    told_scale: bool,
    /// What is said of the command line, after the line that introduces the run.
    pub(crate) remarks: Vec<String>,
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
        outputs.picks = self.every.as_deref().map(str::parse).transpose()?;
        outputs.save_every = self.save_every.as_deref().map(arguments::save_interval).transpose()?;
        outputs.scale = whole(SCALE, &self.scale)?.map_or(outputs.scale, |scale| scale as u32);
        outputs.scheme = self.scheme.get();
        outputs.csv = destination(self.csv.as_ref());
        outputs.png = destination(self.png.as_ref());
        outputs.state = destination(cells.as_ref());
        outputs.record = destination(self.record.as_ref());
        outputs.save = destination(self.save.as_ref());
        Ok(Options {
            told_headless: self.headless,
            told_scale: self.scale.is_some(),
            remarks: Vec::from_iter(self.speed.as_deref().and_then(|typed| decimal_comma("--speed", typed))),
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

    /// Refuses a headless run that has neither a last turn nor an event to stop at.
    pub(crate) fn check_end(&self, until: Option<Until>) -> Result<(), SettingError> {
        if self.is_headless() && self.turns.is_none() && until.is_none() {
            return Err(SettingError::new(
                "a headless run needs --turns N. A run is headless with --headless, with data on standard \
                 output, or when that is no terminal",
            ));
        }
        Ok(())
    }

    /// A warning for each option that this run has no use for.
    fn idle_options(&self) -> Vec<String> {
        let Outputs { csv, png, state, record, save, scheme, picks, plot, measures, figure, .. } =
            &self.outputs;
        let mut remarks = Vec::new();
        if self.speed.is_some() && self.is_headless() {
            remarks.push(no_effect("--speed", "on a headless run, which goes at full speed"));
        }
        let has_series = [png, state, save].into_iter().flatten().any(Destination::is_series);
        if picks.is_some() && csv.is_none() && plot.is_none() && record.is_none() && !has_series {
            remarks.push(no_effect("--every", "without --csv, --record, --plot or {turn} in a file's name"));
        }
        if !measures.is_empty() && csv.is_none() && plot.is_none() {
            remarks.push(no_effect("--measure", "without --csv or --plot"));
        }
        remarks.extend(idle_plot_options(plot.is_some(), figure, &[]));
        // In the view, a key saves a picture.
        if self.is_headless() && png.is_none() && record.is_none() {
            let reason = "on a headless run without --png or --record";
            if self.told_scale {
                remarks.push(no_effect("--scale", reason));
            }
            if *scheme == Scheme::ColourBlind && plot.is_none() {
                remarks.push(no_effect("--colour-blind", reason));
            }
        }
        remarks
    }
}

/// `advice` is told before the run, and again in the view.
pub(crate) fn run<S: Shown>(world: S, options: &Options, advice: &[String]) -> Result<ExitCode, Error> {
    let signals = Signals::catch()?;
    let introduction = world.introduction();
    let palette = world.inks(options.outputs.scheme);
    let first_turn = world.turn();
    let remarks = [options.remarks.clone(), options.idle_options()].concat();
    let run = Run::new(world, options.turns, &options.outputs)?;
    advice.iter().chain([&introduction]).chain(&remarks).for_each(say);
    let summary = if options.is_headless() {
        headless(run, first_turn, options, &signals)
    } else {
        terminal::view(
            run,
            &palette,
            options.speed,
            &options.outputs,
            &[advice, &remarks].concat(),
            &signals,
        )?
    };
    Ok(tell(summary, &signals))
}

fn headless<S: Shown>(run: Run<S>, first_turn: Turn, options: &Options, signals: &Signals) -> RunSummary {
    let mut progress = Progress::new(options.outputs.use_stdout());
    let began = Instant::now();
    let mut shown = began;
    let ending = run.skipping().headless_with_progress(|turn| {
        if let Some(turns) = options.turns
            && shown.elapsed() >= PROGRESS_GAP
        {
            shown = Instant::now();
            show_progress(&mut progress, turn.0 - first_turn.0, turns, began.elapsed());
        }
        signals.have_come()
    });
    let size = Size::ONE;
    let scene = ending.world.scene(Viewport::part(Region { left: 0, top: 0, size }, size));
    let last_turn = S::status(&scene).in_full(ending.world.turn());
    RunSummary { last_turn, written: ending.written, errors: ending.errors }
}

fn show_progress(progress: &mut Progress, turns_done: u64, turns: u64, spent: Duration) {
    let share_done = turns_done as f64 / turns as f64;
    let mut status = format!("{turns_done} of {}", text::counted(turns, "turn"));
    if let Ok(left) = Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - share_done) / share_done) {
        status += &format!(", {} left", text::duration(left));
    }
    progress.show(share_done, status);
}

fn tell(mut summary: RunSummary, signals: &Signals) -> ExitCode {
    summary.written.retain(|name| *name != Destination::Stdout.to_string());
    let has_reader_left = summary.written.is_empty() && summary.errors.iter().any(Error::is_closed_pipe);
    if !has_reader_left {
        for line in &summary.last_turn {
            say(line);
        }
    }
    for name in &summary.written {
        say(format_args!("Wrote {name}"));
    }
    let faults = summary.errors.iter().filter(|error| !error.is_closed_pipe());
    faults.fold(signals.exit_code(), |_, error| fail(error))
}
