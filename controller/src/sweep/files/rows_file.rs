//! The file that a sweep appends its rows to.
//!
//! A sweep first locks the file, then writes its settings, and then only ever adds rows to the end.
//! So whatever stops it, the worst it leaves is half a row, which a resume cuts off.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use biotope_model::{FormatError, Setting, SettingError};

use super::plan_file;
use super::rows::{self, Reader};
use super::state_files;
use crate::arguments::named;
use crate::error::Error;
use crate::store::Destination;
use crate::store::overwrite::{self, Output};
use crate::store::{Kind, Sink};
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::coverage::{Index, RunSet};
use crate::sweep::plan::fields;
use crate::sweep::plan::known_values::KnownValues;
use crate::sweep::plan::label::Label;
use crate::sweep::plan::request::Request;
use crate::sweep::plan::schema::Schema;
use crate::sweep::plan::stored_settings;
use crate::sweep::statistics::record::Record;
use crate::sweep::statistics::summary::Summary;
use crate::text;
use crate::worlds::lattice::fields::UNTIL;

/// What a sweep into `out` writes: its rows, and beside a file of them its settings and the sums of any curves.
pub(crate) fn outputs(out: &Destination, has_curves: bool) -> Vec<Output> {
    let mut outputs = vec![Output::new(named::OUT, Kind::SweepRows, out)];
    if let Some(path) = path_of(out) {
        let settings = Destination::File(plan_file::path_beside(path));
        outputs.push(Output::new(Setting::named("the sweep's settings"), Kind::SweepSettings, &settings));
        if has_curves {
            let sums = Destination::File(state_files::sums_path(path));
            outputs.push(Output::new(Setting::named("the sweep's sums"), Kind::SweepState, &sums));
        }
    }
    outputs
}

/// The file that `out` names, unless it is a stream, which has no settings and cannot be resumed.
pub(crate) fn path_of(out: &Destination) -> Option<&Path> {
    match out {
        Destination::File(path) if !out.is_stream() => Some(path),
        _ => None,
    }
}

/// The plan of a sweep into `rows`: that of the file if it is resumed, which `request` must match or extend.
pub(crate) fn settle_plan(request: Option<Request>, rows: &Path, resume: bool) -> Result<Plan, Error> {
    let name = text::path(rows);
    let settings_name = text::path(&plan_file::path_beside(rows));
    if !resume {
        let plan = Plan::new(request.ok_or_else(no_request)?)?;
        if rows.exists() {
            let advice =
                SettingError::about("use {} to finish its sweep, or choose another name", [named::RESUME]);
            return Err(Error::Exists(advice.prefixed(format!("{name} exists: "))));
        }
        plan_file::check_replaceable(rows)?;
        return Ok(plan);
    }
    // A sweep that was killed before it wrote its settings has left an empty file.
    let has_begun = rows.metadata().is_ok_and(|found| found.len() > 0);
    match (plan_file::read(rows)?, request) {
        (Some(stored), None) => Ok(stored),
        (Some(stored), Some(request)) => {
            let asked = completed(request.clone(), &stored.request);
            // The command that began an older sweep goes on with the meaning that it had then.
            let is_older = has_begun && stored.inherited_fingerprint.is_some();
            let asked = Plan::new(if is_older { asked.stored_by_0_1()? } else { asked })?;
            match stored_settings::obstacle(&stored, &asked) {
                None if stored_settings::difference(&stored, &asked).is_none() => Ok(stored),
                None => Ok(asked.keeping_to(&stored)?.extending(stored)),
                Some(_) if !has_begun => Ok(Plan::new(request)?),
                Some(difference) => {
                    Err(SettingError::new(format!("{name} is another sweep: {difference}")).into())
                }
            }
        }
        (None, _) if has_begun => {
            Err(Error::Refused(format!("{name} cannot be resumed without its settings, {settings_name}")))
        }
        (None, Some(request)) => Ok(Plan::new(request)?),
        (None, None) => Err(Error::Refused(format!("there is no sweep {name} to resume"))),
    }
}

/// `request`, with the seed and the curves of `stored` where it leaves them out.
fn completed(mut request: Request, stored: &Request) -> Request {
    request.seed = request.seed.or(stored.seed);
    request.every = request.every.or_else(|| stored.every.clone());
    request.keeps_series = stored.keeps_series;
    request.survivors |= stored.survivors;
    request.measuring.patches |= stored.measuring.patches;
    request.measuring.correlation |= stored.measuring.correlation;
    request.measuring.spectrum |= stored.measuring.spectrum;
    request
}

pub(crate) fn no_request() -> SettingError {
    SettingError::about(
        "a sweep needs {}, {}, and {}, {} or {}. With {}, its own size is used",
        [fields::SIZE, fields::RUNS, fields::TURNS, UNTIL, fields::MOBILITY, fields::MODEL],
    )
}

/// Appends rows to a file or a stream.
pub(crate) struct RowWriter {
    destination: Destination,
    out: BufWriter<Box<dyn Write + Send>>,
}

impl RowWriter {
    /// The rows that a file has already go into `summary`, and their runs into `done`.
    pub(crate) fn open(
        destination: &Destination,
        plan: &Plan,
        summary: &mut Summary,
        done: &mut [RunSet],
    ) -> Result<Self, Error> {
        let out: Box<dyn Write + Send> = match path_of(destination) {
            Some(path) => Box::new(open_file(path, plan, summary, done)?),
            None => {
                let mut stream = destination.create(Kind::SweepRows)?;
                writeln!(stream, "{}", plan.schema.header()).map_err(|error| destination.error(error))?;
                Box::new(stream)
            }
        };
        Ok(Self { destination: destination.clone(), out: BufWriter::new(out) })
    }

    pub(crate) fn write(&mut self, label: &Label, records: &[&Record], schema: &Schema) -> Result<(), Error> {
        rows::write(label, records, schema, &mut self.out).map_err(|error| self.destination.error(error))
    }

    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.out.flush().map_err(|error| self.destination.error(error))
    }
}

fn open_file(path: &Path, plan: &Plan, summary: &mut Summary, done: &mut [RunSet]) -> Result<Locked, Error> {
    let out = Destination::File(path.into());
    if !path.exists() {
        overwrite::check(&outputs(&out, plan.request.has_curves()))?;
    }
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let mut locked = lock(opened.map_err(|error| out.error(error))?, &out)?;
    let file = &mut locked.0;
    let is_extension = claim(file, path, plan)?;
    let whole = read_back(file, plan, summary, done).map_err(|error| Error::Read(out.to_string(), error))?;
    if is_extension {
        plan_file::write(plan, path)?;
    }
    file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(|error| out.error(error))?;
    if whole == 0 {
        let header = plan.schema.header() + "\n";
        file.write_all(header.as_bytes()).map_err(|error| out.error(error))?;
    }
    Ok(locked)
}

/// A file that is unlocked when this is dropped. Closing it would not do that while a forked process has a copy.
struct Locked(File);

impl Drop for Locked {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl Write for Locked {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The lock is on the rows themselves, so it holds under every name that they have.
fn lock(file: File, out: &Destination) -> Result<Locked, Error> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::Refused(format!("another sweep is writing {out}"))),
        // Some cluster file systems have no locks. The sweep goes on without one there.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(Locked(file)),
    }
}

/// Makes sure that the settings beside the locked `file` are those of `plan`, or returns true if `plan`
/// extends them. Another sweep may have come and gone since that plan was settled.
fn claim(file: &File, path: &Path, plan: &Plan) -> Result<bool, Error> {
    let name = text::path(path);
    let is_empty = file.metadata().map_err(|error| Error::Write(name.clone(), error))?.len() == 0;
    let stored = plan_file::read(path)?;
    if is_empty {
        state_files::discard(path);
        return plan_file::write(plan, path).map(|()| false);
    }
    let stored =
        stored.ok_or_else(|| Error::Refused(format!("{name} exists, and has no settings beside it")))?;
    match stored_settings::obstacle(&stored, plan) {
        None => Ok(stored_settings::difference(&stored, plan).is_some()),
        Some(obstacle) => Err(Error::Refused(format!("another sweep has taken {name}: {obstacle}"))),
    }
}

/// Saves the rows that `write_rows` writes, and the settings of `plan` beside them.
/// This may replace a sweep that is not running.
pub(crate) fn save(
    plan: &Plan,
    out: &Destination,
    write_rows: impl FnOnce(&mut Sink) -> io::Result<()>,
) -> Result<(), Error> {
    overwrite::check(&outputs(out, false))?;
    if let Some(path) = path_of(out) {
        plan_file::check_replaceable(path)?;
        if let Ok(older) = File::options().write(true).open(path) {
            lock(older, out)?;
        }
    }
    out.write(Kind::SweepRows, write_rows)?;
    let Some(path) = path_of(out) else { return Ok(()) };
    state_files::discard(path);
    plan_file::write(plan, path)
}

/// Returns the length of the file's whole lines.
fn read_back(
    file: &mut File,
    plan: &Plan,
    summary: &mut Summary,
    done: &mut [RunSet],
) -> Result<u64, FormatError> {
    let header = plan.schema.header();
    let mut start = Vec::new();
    Read::by_ref(file).take(header.len() as u64 + 3).read_to_end(&mut start)?;
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    if !start.starts_with(header.as_bytes()) && !header.as_bytes().starts_with(start) {
        return Err(FormatError::AtLine(1, format!("rows can be added only under the header {header}")));
    }
    let whole = end_of_last_line(file)?;
    if whole > 0 {
        file.rewind()?;
        let index = Index::new(plan);
        let schedule = plan.schedule();
        let rows = Reader::new(file.take(whole), Some(&plan.schema))?;
        rows.for_each(None, &KnownValues::of_plan(plan), |label, mut record| {
            let (point, batch) = index.find(label, record.run, record.batch)?;
            record.batch = Some(batch);
            match schedule.has(point, record.run) {
                true if done[point].insert(record.run) => {
                    summary.add(label, plan.points[point].dealing.lanes(), &[record])
                }
                true => return Err(format!("run {} is there twice: delete this line", record.run)),
                false => return Err(format!("run {} is not in shard {}", record.run, plan.request.shard)),
            }
            Ok(())
        })?;
    }
    Ok(whole)
}

fn end_of_last_line(file: &mut File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    while end > 0 {
        let mut tail = vec![0; end.min(4096) as usize];
        end = file.seek(SeekFrom::Start(end - tail.len() as u64))?;
        file.read_exact(&mut tail)?;
        if let Some(offset) = tail.iter().rposition(|&byte| byte == b'\n') {
            return Ok(end + offset as u64 + 1);
        }
    }
    Ok(0)
}
