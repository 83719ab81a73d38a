//! The `sweep` and `summarize` commands.

pub(super) mod cli;
mod notes;

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use biotope_controller::arguments::{self, Values};
use biotope_controller::figure::PlotOptions;
use biotope_controller::figure::fields::Y;
use biotope_controller::sweep::{self, Plan, Products, RUNS, Rates, Request, Sweep, THREADS, fields};
use biotope_controller::{Destination, Error, lattice, text};
use biotope_model::SettingError;
use cli::ProductArgs;

use crate::args::{Command, destination};
use crate::output::say;
use crate::progress::Progress;
use crate::remarks::no_effect;
use crate::signals::Signals;

/// After this long a sweep knows its pace, and says what it will need, unless it is about as near to its end.
const TIME_TO_ESTIMATE: Duration = Duration::from_secs(2);

impl cli::Sweep {
    /// A sweep that is resumed needs no setting at all, and the runs alone are enough to extend it.
    fn request(&self, out: &Destination, products: &Products) -> Result<Option<Request>, Error> {
        let flags = &self.flags.0;
        if flags.is_empty() {
            return Ok(None);
        }
        let stored = if self.resume { Sweep::plan(None, out, true).ok() } else { None };
        let is_of_model = |plan: &Plan| matches!(plan.request().rates, Rates::Model(..));
        let mut request = match &stored {
            Some(stored) if flags.iter().all(|(field, _)| field == fields::RUNS) => {
                let mut request = stored.request().clone();
                request.runs = flags.parse(fields::RUNS, |text| RUNS.parse(text))?.unwrap_or(request.runs);
                request
            }
            Some(stored)
                if !flags.has(fields::RUNS.name)
                    || (is_of_model(stored) && !flags.has(fields::MODEL.name)) =>
            {
                return Err(SettingError::new(
                    "with --resume, give all its settings or none, or --runs alone. \
                     To add sizes or values, repeat the sweep's command with those added",
                )
                .into());
            }
            _ => Request::parse(flags)?,
        };
        products.ask_of(&mut request, stored.as_ref().map(Plan::request));
        Ok(Some(request))
    }
}

impl Command for cli::Sweep {
    fn run(&self) -> Result<ExitCode, Error> {
        let threads = self.threads.as_deref().map(|text| THREADS.parse(text)).transpose()?;
        let out = destination(self.out.as_ref()).unwrap_or(Destination::Stdout);
        let flags = &self.flags.0;
        let save_every = self.save_every.as_deref().map(arguments::save_interval).transpose()?;
        let products = products(&self.products, &self.products.figure.0)?;
        let request = self.request(&out, &products)?;
        let plan = Sweep::plan(request.clone(), &out, self.resume)?;
        let model_file = flags.path(fields::MODEL).and_then(|model| lattice::model_file(model.as_os_str()));
        for input in
            [flags.path(lattice::five_arguments::fields::DOMINANCE), lattice::start_file(flags), model_file]
                .into_iter()
                .flatten()
                .chain(lattice::space_files(flags))
        {
            products.spare(&input, &out)?;
        }
        products.check_for_sweep(&plan, &out, self.resume && out.is_taken())?;
        notes::idle_options(flags, request.as_ref(), &plan, threads).iter().for_each(say);
        notes::idle_products(&products, Some((plan.request(), &out))).iter().for_each(say);
        if save_every.is_some() && out == Destination::Stdout {
            say(no_effect("--save-every", "without --out"));
        }
        if let Some(engine) = plan.faster_engine() {
            say(format_args!(
                "Note: an extension keeps its engine. A new sweep would take the {engine} one, and be much faster"
            ));
        }
        let signals = Signals::catch()?;
        let seed = plan.seed();
        let may_stop_early = plan.request().until.is_some();
        let mut sweep = Sweep::open(plan, &out)?;
        if let Some(time) = save_every {
            sweep.save_every(time);
        }
        let began = Instant::now();
        let kept = sweep.summary().runs();
        let resumed =
            if kept > 0 { format!(", resumed after {}", text::counted(kept, "run")) } else { String::new() };
        say(format_args!("Sweep with seed {seed}{resumed}"));

        let mut progress = Progress::new(out == Destination::Stdout);
        let threads = threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        let mut untold_bytes = Some(sweep.bytes(threads));
        let ending = sweep.run(threads, |status, _| {
            if let Some(left) = status.time_left.filter(|&left| began.elapsed().min(left) >= TIME_TO_ESTIMATE)
                && let Some(bytes) = untold_bytes.take()
            {
                progress.say(notes::estimate(left, may_stop_early, bytes));
            }
            progress.show(status.share_done, status);
            if signals.have_come() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        drop(progress);
        if let Some(error) = sweep.failed_save() {
            say(format_args!("Warning: a batch under way was not saved: {error}"));
        }
        let runs = text::counted(sweep.summary().runs(), "run");
        if !matches!(ending, Ok(ControlFlow::Continue(()))) {
            // A resumed sweep would meet the same wrong rate.
            if out.is_taken() && !matches!(ending, Err(Error::Refused(_))) {
                say(format_args!("Stopped early. The same command with --resume will finish {out}"));
            }
            if ending.as_ref().is_err_and(Error::is_closed_pipe) && products.destinations().next().is_some() {
                return Err(Error::Refused(
                    "the rows' reader left before the sweep's end, so no summary or plot was written".into(),
                ));
            }
            return ending.map(|_| signals.exit_code());
        }
        say(format_args!("Done in {}: {runs} in {out}", text::duration(began.elapsed())));
        write(&products, sweep.summary())?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Command for cli::Summarize {
    fn run(&self) -> Result<ExitCode, Error> {
        // --y takes all the words that follow it, but no column has a file's name.
        let (later_files, figure): (Values, Values) = (self.products.figure.0.iter())
            .map(|(field, value)| (field, value.to_owned()))
            .partition(|(field, value)| field.name == Y.name && is_file_name(value));
        let mut products = Products {
            survivors: self.flags.0.has(fields::SURVIVORS.name),
            ..products(&self.products, &figure)?
        };
        if products.destinations().next().is_none() {
            *(if products.slope.is_some() { &mut products.slopes } else { &mut products.summary }) =
                Some(Destination::Stdout);
        }
        notes::idle_products(&products, None).iter().for_each(say);
        let files: Vec<_> = (self.files.iter().map(OsString::as_os_str))
            .chain(later_files.iter().map(|(_, file)| file))
            .map(arguments::path)
            .collect();
        let merged = sweep::summarize(&files, &products)?;
        if merged.plan.is_none() {
            say(
                "Note: with no FILE.json beside these rows, a missing point or missing last runs would not be noticed",
            );
        }
        for cut in &merged.cut_files {
            say(format_args!("Note: {cut}"));
        }
        merged.faults.iter().for_each(say);
        write(&products, &merged.summary)?;
        if !merged.faults.is_empty() {
            let runs = text::counted(merged.summary.runs(), "run");
            return Err(Error::Refused(format!(
                "runs are missing or doubled; the summary counts the {runs} found, each once"
            )));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn write(products: &Products, summary: &sweep::Summary) -> Result<(), Error> {
    if products.destinations().next().is_some() {
        notes::blank_errors(summary).iter().for_each(say);
    }
    if let Some(warning) = summary.drift_warning() {
        say(format_args!("Warning: {warning}. Give more turns and a longer --burn-in"));
    }
    notes::first_few(products.write(summary)?).iter().for_each(say);
    products.font_warning(summary).iter().for_each(say);
    for file in products.destinations().filter(|to| **to != Destination::Stdout) {
        say(format_args!("Wrote {file}"));
    }
    Ok(())
}

fn is_file_name(word: &OsStr) -> bool {
    word == "-" || word.to_string_lossy().contains(['.', '/', '\\'])
}

/// `figure` has the values of the figure's fields.
fn products(arguments: &ProductArgs, figure: &Values) -> Result<Products, SettingError> {
    Ok(Products {
        summary: destination(arguments.summary.as_ref()),
        series: destination(arguments.series.as_ref()),
        correlation: destination(arguments.correlation.as_ref()),
        spectrum: destination(arguments.spectrum.as_ref()),
        plot: destination(arguments.plot.as_ref()),
        patches: destination(arguments.patches.as_ref()),
        crossings: destination(arguments.crossings.as_ref()),
        slope: arguments.slope.as_deref().map(str::parse).transpose()?,
        slopes: destination(arguments.slopes.as_ref()),
        figure: PlotOptions::parse(figure)?,
        survivors: false,
    })
}
