//! A sweep at work: its batches run on all cores, and their rows are kept in the plan's order.

use std::io::{self, Seek, SeekFrom, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use biotope_model::{Cells, SettingError, WholeParameter};
use futures_lite::future::block_on;

use super::batch_run::Worker;
use super::progress::{Progress, Status};
use super::round::Round;
use super::saving::Saving;
use super::task::Task;
use crate::arguments::named::{OUT, RESUME};
use crate::error::Error;
use crate::host::files::{self, Scratch};
use crate::jobs::{self, Event, Lender};
use crate::store::Destination;
use crate::sweep::files::rows;
use crate::sweep::files::rows_file;
use crate::sweep::files::rows_file::RowWriter;
use crate::sweep::files::state_files::{self, StateFiles};
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::coverage::RunSet;
use crate::sweep::plan::request::Request;
use crate::sweep::statistics::Sums;
use crate::sweep::statistics::moments::Moments;
use crate::sweep::statistics::record::Record;
use crate::sweep::statistics::summary::Summary;

/// How many threads a sweep or a large world uses.
pub const THREADS: WholeParameter = WholeParameter {
    name: "the number of threads",
    help: "Threads to use; all cores unless told",
    min: 1,
    max: 1024,
};

/// How far the threads may get ahead of the batch that is next to be written.
const BATCHES_AHEAD_A_THREAD: u64 = 64;
const LEAST_BATCHES_AHEAD_A_THREAD: u64 = 2;
/// They stay closer if the sums and cells of each thread's batches would take more than this.
const MOST_BYTES_AHEAD_A_THREAD: u64 = 64 << 20;
/// A finished batch is saved once it has waited this long for an earlier one.
const LONG_WAIT: Duration = Duration::from_secs(1);

/// Where a sweep's rows go.
enum Rows {
    File(RowWriter),
    /// As CSV with no header. Reading moves the file's position, and so needs the lock.
    Memory(Mutex<Scratch>),
}

/// A plan, with its rows and its summary so far.
pub struct Sweep {
    plan: Plan,
    rows: Rows,
    summary: Summary,
    /// For each point, the runs that the file had when it was opened.
    resumed: Vec<RunSet>,
    /// How many of the schedule's batches [`Sweep::run`] has passed. A second call goes on from there.
    batches_passed: usize,
    /// Only a sweep into a file has these.
    files: Option<StateFiles>,
    save_every: Option<Duration>,
    failed_save: Option<Error>,
}

impl Sweep {
    /// Checks a sweep into `out`, and touches no file. With `resume`, the settings beside the file
    /// count: `request` may be left out, and may differ from them only by more runs, sizes or values.
    pub fn plan(request: Option<Request>, out: &Destination, resume: bool) -> Result<Plan, Error> {
        match rows_file::path_of(out) {
            Some(path) => rows_file::settle_plan(request, path, resume),
            None if resume => {
                Err(SettingError::about("{} needs {}, the file to finish", [RESUME, OUT]).into())
            }
            None => Ok(Plan::new(request.ok_or_else(rows_file::no_request)?)?),
        }
    }

    /// Opens `out` for a plan that [`Sweep::plan`] gave for it, and takes in any rows that it has.
    pub fn open(plan: Plan, out: &Destination) -> Result<Self, Error> {
        let mut summary = Summary::of_plan(&plan);
        let mut resumed = vec![RunSet::default(); plan.points.len()];
        let rows = Rows::File(RowWriter::open(out, &plan, &mut summary, &mut resumed)?);
        let files = rows_file::path_of(out).map(|path| StateFiles::beside(path, &plan));
        if let Some(files) = files.as_ref().filter(|_| plan.request.has_curves()) {
            files.read_sums(&plan, &mut summary.curves)?;
        }
        Ok(Self { rows, summary, resumed, files, ..Self::in_memory(plan) })
    }

    /// A sweep that needs no path. It keeps its [rows](Sweep::write_rows) in memory, or past 16 MB in a temporary file.
    pub fn in_memory(plan: Plan) -> Self {
        Self {
            rows: Rows::Memory(files::scratch(rows::MOST_BYTES_IN_MEMORY).into()),
            summary: Summary::of_plan(&plan),
            resumed: vec![RunSet::default(); plan.points.len()],
            batches_passed: 0,
            files: None,
            save_every: None,
            failed_save: None,
            plan,
        }
    }

    /// The most threads that a sweep starts on this machine, however many it is given.
    pub fn most_threads() -> usize {
        jobs::most_threads()
    }

    /// Sets how often a sweep into a file saves its batches under way, in case it is killed.
    /// It also saves them when it is stopped.
    pub fn save_every(&mut self, time: Duration) {
        self.save_every = Some(time);
    }

    /// Why a batch could not be saved during the last [`Sweep::run`], if one could not.
    pub fn failed_save(&self) -> Option<&Error> {
        self.failed_save.as_ref()
    }

    /// About how much memory it takes on so many `threads`.
    pub fn bytes(&self, threads: Option<NonZeroUsize>) -> u64 {
        let plan = &self.plan;
        let at_once = plan.batches().min(self.threads(threads) as u64);
        at_once * bytes_a_thread(plan)
            + (0..plan.points.len())
                .map(|point| {
                    let dealing = plan.points[point].dealing;
                    let batches = dealing.batches(plan.request.runs);
                    plan.outline(point).bytes(dealing, batches) + Moments::bytes(&plan.schema, batches)
                })
                .sum::<u64>()
    }

    fn threads(&self, chosen: Option<NonZeroUsize>) -> usize {
        let that_fit = || jobs::threads_that_fit(bytes_a_thread(&self.plan));
        chosen.map_or_else(that_fit, NonZeroUsize::get).min(Self::most_threads())
    }

    /// What the rows so far add up to.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes the rows so far of a sweep into memory, as a file of them would have them.
    pub fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        let Rows::Memory(rows) = &self.rows else {
            return Err(io::Error::other("this sweep's rows are in its file"));
        };
        let mut rows = rows.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(out, "{}", self.plan.schema.header())?;
        rows.rewind()?;
        io::copy(&mut *rows, out).map(drop)
    }

    /// Writes its settings, as `FILE.json` beside a file of its rows would have them.
    pub fn write_settings(&self, out: &mut impl Write) -> io::Result<()> {
        self.plan.write(out)
    }

    /// Writes the sums of its series and functions so far, as `FILE.sums` would have them.
    pub fn write_sums(&self, out: &mut impl Write) -> io::Result<()> {
        state_files::write_sums_to(&self.plan, &self.summary.curves, out)
    }

    /// Runs the batches that are still to do, and calls `watch` many times a second. Returns
    /// `Break` if `watch` did. The rows are the same with any number of threads.
    pub fn run(
        &mut self,
        threads: Option<NonZeroUsize>,
        watch: impl FnMut(Status, &Summary) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        self.run_with_cells(threads, watch, |_, _| ControlFlow::Continue(()))
    }

    /// As [`Sweep::run`]. If its plan is [keeping cells](Plan::keeping_cells), each new run also goes to
    /// `receive`, in the order of the rows: its row as CSV with the header, and its last cells. If that
    /// breaks, the sweep stops before the rows of that run's round of batches.
    pub fn run_with_cells(
        &mut self,
        threads: Option<NonZeroUsize>,
        watch: impl FnMut(Status, &Summary) -> ControlFlow<()>,
        receive: impl FnMut(Vec<u8>, Cells) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        block_on(self.run_in_slices(threads, watch, receive))
    }

    pub(crate) async fn run_in_slices(
        &mut self,
        threads: Option<NonZeroUsize>,
        mut watch: impl FnMut(Status, &Summary) -> ControlFlow<()>,
        mut receive: impl FnMut(Vec<u8>, Cells) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        let lender = Lender::new(threads);
        let threads = self.threads(threads);
        let Self { plan, rows, summary, resumed, batches_passed, files, .. } = self;
        let progress = Progress::new(plan);
        let saving = Saving::new(plan, files.as_ref(), self.save_every);
        let worker = Worker::new(plan, &progress, &saving, lender);
        let summed: Vec<RunSet> = plan.points.iter().map(|point| summary.curves.runs_of(point)).collect();
        let schedule = plan.schedule();
        let first_to_run = *batches_passed;
        let to_do = schedule.batches().enumerate().filter_map(|(index, batch)| {
            let summed =
                batch.runs.numbers().take_while(|&run| summed[batch.point].contains(run)).count() as u64;
            let has_curves = summed == batch.runs.count() || !plan.request.has_curves();
            if index < first_to_run
                || (has_curves && batch.runs.numbers().all(|run| resumed[batch.point].contains(run)))
            {
                progress.skip(batch);
                return None;
            }
            Some((index, batch, summed))
        });
        let mut to_do = to_do.peekable();
        let tasks = std::iter::from_fn(|| {
            let (index, batch, summed) = to_do.next()?;
            let ends_round = to_do.peek().is_none_or(|&(_, next, _)| !next.shares_round_with(batch));
            Some(Task { index, batch, summed, ends_round })
        });
        let work = async |task: Task, cancelled: &dyn Fn() -> bool| {
            if let Some(finished) = worker.run(task, cancelled).await? {
                saving.hold(task, finished);
            }
            Ok::<_, Error>(task)
        };
        // The rows must have been flushed.
        let save_sums = |summary: &Summary, batches_passed: usize| {
            if let Some(files) = files.as_ref().filter(|_| plan.request.has_curves()) {
                files.write_sums(plan, &summary.curves)?;
            }
            saving.discard_before(batches_passed);
            Ok::<_, Error>(())
        };
        let mut timer = saving.timer();
        // The finished batches of a round are held, and saved if need be, until its last one is in.
        let mut round = Vec::new();
        let consume = |event: Event<Result<Task, Error>>| match event {
            Event::Result(task) => {
                let task = task?;
                round.push(task);
                if task.ends_round {
                    let taken = round.drain(..).filter_map(|task| Some((task.batch, saving.take(task)?)));
                    let mut round =
                        Round::new(taken.collect(), task.batch.point, plan, &resumed[task.batch.point]);
                    if round.hand_over(&mut receive)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                    rows.add(plan, task.batch.point, &round.records())?;
                    round.add_to(summary);
                    *batches_passed = task.index + 1;
                }
                progress.finish_batch();
                Ok(ControlFlow::Continue(()))
            }
            Event::TimeToReport => {
                rows.flush()?;
                saving.save_waiting(LONG_WAIT);
                timer.if_due(|| save_sums(summary, *batches_passed)).transpose()?;
                Ok(watch(progress.status(), summary))
            }
        };
        let ending = jobs::for_each_in_order(tasks, threads, batches_ahead(plan), work, consume).await?;
        rows.flush()?;
        saving.save_waiting(Duration::ZERO);
        save_sums(summary, *batches_passed)?;
        if let Some(files) = files.as_ref().filter(|_| ending.is_continue()) {
            state_files::discard_batches(&files.rows);
        }
        self.failed_save = saving.take_failure();
        let _ = watch(progress.status(), summary);
        Ok(ending)
    }
}

impl Rows {
    fn add(&mut self, plan: &Plan, point: usize, records: &[&Record]) -> Result<(), Error> {
        match self {
            Self::File(writer) => writer.write(&plan.label(point), records, &plan.schema),
            Self::Memory(kept) => {
                let kept = kept.get_mut().unwrap_or_else(PoisonError::into_inner);
                let mut text = Vec::new();
                rows::write(&plan.label(point), records, &plan.schema, &mut text)
                    .and_then(|()| kept.seek(SeekFrom::End(0)))
                    .and_then(|_| kept.write_all(&text))
                    .map_err(|error| Error::Write("a temporary file of rows".into(), error))
            }
        }
    }

    fn flush(&mut self) -> Result<(), Error> {
        match self {
            Self::File(writer) => writer.flush(),
            Self::Memory(_) => Ok(()),
        }
    }
}

/// The memory of the largest batch, with that for measuring it.
pub(crate) fn bytes_a_thread(plan: &Plan) -> u64 {
    let measuring = &plan.request.measuring;
    let bytes = plan.points.iter().map(|point| {
        let runs = point.runs_a_batch(plan.request.runs);
        let (distances, rings) = point.settings.curve_lengths(measuring);
        let functions = runs * ((distances + rings) * size_of::<f64>()) as u64;
        let cells = LEAST_BATCHES_AHEAD_A_THREAD * plan.kept_cells(point);
        point.settings.bytes(runs) + point.settings.measuring_bytes(measuring) + functions + cells
    });
    bytes.max().unwrap_or(1)
}

fn batches_ahead(plan: &Plan) -> usize {
    let values = (0..plan.points.len()).map(|point| plan.outline(point).values()).max().unwrap_or(0);
    let cells = plan.points.iter().map(|point| plan.kept_cells(point)).max().unwrap_or(0);
    let that_fit = MOST_BYTES_AHEAD_A_THREAD / (values * size_of::<Sums>() as u64 + cells).max(1);
    that_fit.clamp(LEAST_BATCHES_AHEAD_A_THREAD, BATCHES_AHEAD_A_THREAD) as usize
}
