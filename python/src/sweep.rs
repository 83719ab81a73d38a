//! The controller's sweep, with its results as the bytes of the command line's files.

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use biotope_controller::arguments::Values;
use biotope_controller::lattice::fields::NETWORK;
use biotope_controller::lattice::{self, Inputs, five_arguments};
use biotope_controller::sweep::fields::{self as sweep_fields, FIELDS, SIZE};
use biotope_controller::sweep::{
    Plan, Products, RUNS, Request, Summary, Sweep, THREADS, Table, join_shards, summarize_all,
};
use biotope_controller::{Destination, Error, Every};
use biotope_model::lattice::Setup;

use biotope_model::SettingError;
use biotope_model::rps::Community;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays;
use crate::bytes::Bytes;
use crate::fields::{self, Texts};
use crate::gil::{self, Caller};
use crate::inputs::{Arrays, dropped_links};
use crate::model::Model;

/// What the sweep is to find.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Experiment {
    /// Without one, the settings are those beside the file that is resumed.
    model: Option<Model>,
    texts: Texts,
    correlation: bool,
    spectrum: bool,
    patches: bool,
    /// Whether `every` is to give a series, however many turns it picks for time averages.
    series: bool,
}

/// How it is run.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Execution {
    threads: Option<String>,
    out: Option<PathBuf>,
    resume: bool,
    /// In seconds.
    save_every: Option<f64>,
    /// Takes the share that is done, and the same in words.
    on_progress: Option<Py<PyAny>>,
    /// Takes a run's row as CSV, and its cells.
    on_run: Option<Py<PyAny>>,
}

/// The CSV files of a sweep.
#[derive(IntoPyObject)]
pub(crate) struct Tables {
    rows: Bytes,
    summary: Bytes,
    series: Bytes,
    correlation: Bytes,
    spectrum: Bytes,
    patches: Bytes,
}

#[derive(IntoPyObject)]
pub(crate) struct Swept {
    tables: Tables,
    settings: Bytes,
    sums: Bytes,
    /// How many runs the file had already.
    resumed_runs: u64,
    failed_save: Option<String>,
    /// What was left out of its network.
    dropped: Option<String>,
    /// A sentence on the points that have not settled.
    drift: Option<String>,
}

/// A sweep that has been checked, and is to run elsewhere.
#[derive(IntoPyObject)]
pub(crate) struct Planned {
    /// They hold all that a shard needs, its model and its inputs too.
    settings: Bytes,
    batches: u64,
    dropped: Option<String>,
}

#[derive(IntoPyObject)]
pub(crate) struct Merged {
    tables: Tables,
    faults: Vec<String>,
    cut_files: Vec<String>,
    /// The settings of the whole sweep, if the rows had theirs beside them.
    settings: Option<Bytes>,
    sums: Bytes,
    drift: Option<String>,
}

#[pyfunction]
pub(crate) fn sweep(
    py: Python<'_>,
    experiment: Experiment,
    arrays: Arrays<'_>,
    execution: Execution,
) -> PyResult<Swept> {
    let inputs = arrays.inputs()?;
    gil::interruptibly(py, move |caller| {
        // Standard output is the one destination that has no file to check.
        let out = execution.out.clone().map_or(Destination::Stdout, Destination::File);
        let (plan, dropped) = experiment.plan(inputs, &out, execution.resume)?;
        Ok(Swept { dropped, ..execution.run(plan, caller)? })
    })
}

#[pyfunction]
pub(crate) fn plan(
    py: Python<'_>,
    experiment: Experiment,
    arrays: Arrays<'_>,
    out: Option<PathBuf>,
) -> PyResult<Planned> {
    let inputs = arrays.inputs()?;
    gil::interruptibly(py, move |_| {
        let (plan, dropped) =
            experiment.plan(inputs, &out.map_or(Destination::Stdout, Destination::File), false)?;
        Ok(Planned { settings: bytes_of(|out| plan.write(out))?, batches: plan.batches(), dropped })
    })
}

/// Runs one `shard`, written `I/N`, of the sweep that has these `settings`.
#[pyfunction]
pub(crate) fn sweep_shard(
    py: Python<'_>,
    settings: PyBackedBytes,
    shard: String,
    execution: Execution,
) -> PyResult<Swept> {
    gil::interruptibly(py, move |caller| {
        execution.run(Plan::read(&settings)?.in_shard(shard.parse()?), caller)
    })
}

/// The rows come in the order of the `files`, unless they are to be `as_one_sweep` would have written them.
#[pyfunction]
pub(crate) fn merge(py: Python<'_>, files: Vec<PathBuf>, as_one_sweep: bool) -> PyResult<Merged> {
    gil::interruptibly(py, move |_| {
        let (merged, rows) = if as_one_sweep { join_shards(&files)? } else { summarize_all(&files)? };
        Ok(Merged {
            tables: Tables::of(Bytes(rows), &merged.summary)?,
            settings: merged.plan.as_ref().map(|plan| bytes_of(|out| plan.write(out))).transpose()?,
            sums: bytes_of(|out| merged.write_sums(out))?,
            drift: merged.summary.drift_warning(),
            faults: merged.faults,
            cut_files: merged.cut_files,
        })
    })
}

impl Experiment {
    /// Its plan, and what was left out of its network.
    fn plan(self, inputs: Inputs, out: &Destination, resume: bool) -> Result<(Plan, Option<String>), Error> {
        let series = self.series.then_some(Destination::Stdout);
        let request = self.request(inputs, out, resume)?;
        let dropped = dropped_links(request.network.as_ref());
        let plan = Sweep::plan(Some(request), out, resume)?;
        Products { series, ..Products::default() }.check_curves(Some(&plan))?;
        Products::default().check_for_sweep(&plan, out, resume)?;
        Ok((plan, dropped))
    }

    fn request(self, inputs: Inputs, out: &Destination, resume: bool) -> Result<Request, Error> {
        let mut values = fields::values(FIELDS, self.texts)?;
        let Some(Model(model)) = self.model else { return stored_request(&values, out, resume) };
        let mut request = match Community::of(&model) {
            Some(community) => {
                let has_space = inputs != Inputs::default()
                    || values.has(NETWORK.name)
                    || lattice::start_file(&values).is_some();
                if !has_space && !values.has(SIZE.name) {
                    values.push(SIZE, Setup::new(model).size.typed());
                }
                Request::parse_for_rules(five_arguments::rules_of(community, &values)?, inputs, &values)?
            }
            None => Request::parse_for_model(model, inputs, &values)?,
        };
        request.measuring.correlation = self.correlation;
        request.measuring.spectrum = self.spectrum;
        request.measuring.patches = self.patches;
        if self.series {
            request.every.get_or_insert(Every::TURN);
            request.keeps_series = Some(true);
        }
        Ok(request)
    }
}

/// The request of the sweep in `out`, with the runs in `values` if those are given.
fn stored_request(values: &Values, out: &Destination, resume: bool) -> Result<Request, Error> {
    let mut request = Sweep::plan(None, out, resume)?.request().clone();
    request.runs = values.parse(sweep_fields::RUNS, |text| RUNS.parse(text))?.unwrap_or(request.runs);
    Ok(request)
}

impl Execution {
    fn run(self, plan: Plan, caller: &Caller<'_>) -> Result<Swept, Error> {
        let threads = self
            .threads
            .map(|text| THREADS.parse(&text).map_err(|error| error.in_field("threads")))
            .transpose()?;
        let threads = threads.and_then(|threads| NonZeroUsize::new(threads as usize));
        let save_every = self.save_every.map(save_interval).transpose()?;
        let plan = if self.on_run.is_some() { plan.keeping_cells()? } else { plan };
        let mut sweep = match &self.out {
            Some(path) => Sweep::open(plan, &Destination::File(path.clone()))?,
            None => Sweep::in_memory(plan),
        };
        if let Some(time) = save_every {
            sweep.save_every(time);
        }
        let resumed_runs = sweep.summary().runs();
        let on_progress = self.on_progress.map(Arc::new);
        let on_run = self.on_run.map(Arc::new);
        let ending = sweep.run_with_cells(
            threads,
            |status, _| {
                tell(caller, on_progress.as_ref(), move |py, function| {
                    function.call1(py, (status.share_done, status.to_string()))
                })
            },
            |row, cells| {
                tell(caller, on_run.as_ref(), |py, function| {
                    function.call1(py, (row, arrays::of_cells(py, cells)?))
                })
            },
        )?;
        if ending.is_break() {
            return Err(Error::Refused("the sweep was stopped".into()));
        }
        swept(sweep, self.out.as_deref(), resumed_runs)
    }
}

fn save_interval(seconds: f64) -> Result<Duration, SettingError> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| {
        SettingError::must_be("save_every", "a number of seconds above 0", &format!("{seconds:?}"))
    })
}

/// Calls the Python `function`, if there is one. It breaks once the caller has left, as it does if that raises.
fn tell(
    caller: &Caller<'_>,
    function: Option<&Arc<Py<PyAny>>>,
    call: impl FnOnce(Python<'_>, &Py<PyAny>) -> PyResult<Py<PyAny>> + Send + 'static,
) -> ControlFlow<()> {
    let is_told =
        function.cloned().is_none_or(|function| caller.call(move |py| call(py, &function).map(drop)));
    if is_told && !caller.has_left() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

fn swept(sweep: Sweep, out: Option<&Path>, resumed_runs: u64) -> Result<Swept, Error> {
    let settings = bytes_of(|out| sweep.write_settings(out))?;
    let sums = bytes_of(|out| sweep.write_sums(out))?;
    let failed_save = sweep.failed_save().map(ToString::to_string);
    let drift = sweep.summary().drift_warning();
    let mut tables = Tables::of(Bytes::default(), sweep.summary())?;
    tables.rows = match out {
        None => bytes_of(|out| sweep.write_rows(out))?,
        Some(path) => {
            // On Windows the sweep's lock would keep the file from being read.
            drop(sweep);
            Bytes(rows_in(path, resumed_runs > 0)?)
        }
    };
    Ok(Swept { tables, settings, sums, resumed_runs, failed_save, dropped: None, drift })
}

/// A file that was resumed may have been through a spreadsheet, so its rows are read as any user's are.
fn rows_in(path: &Path, was_resumed: bool) -> Result<Vec<u8>, Error> {
    if was_resumed {
        return Ok(summarize_all(&[path.into()])?.1);
    }
    std::fs::read(path).map_err(|error| Error::Read(biotope_controller::text::path(path), error.into()))
}

impl Tables {
    fn of(rows: Bytes, summary: &Summary) -> Result<Self, Error> {
        let table = |table: Table| bytes_of(|out| table.write(summary, out));
        Ok(Self {
            rows,
            summary: table(Table::Summary)?,
            series: table(Table::Series)?,
            correlation: table(Table::Correlation)?,
            spectrum: table(Table::Spectrum)?,
            patches: table(Table::Patches)?,
        })
    }
}

fn bytes_of(write: impl FnOnce(&mut Bytes) -> io::Result<()>) -> Result<Bytes, Error> {
    Bytes::of(write).map_err(|error| Error::Write("the sweep's results".into(), error))
}
