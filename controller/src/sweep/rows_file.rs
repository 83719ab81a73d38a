//! The file that a sweep appends its rows to.
//!
//! Its settings are written first, and rows only ever go on its end. So whatever stops a sweep, the
//! worst it leaves is half a row, which a resume cuts off.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use biotope_model::{FormatError, SettingError};

use super::coverage::{Index, RunSet};
use super::order::Deal;
use super::rows::Reader;
use super::{Plan, Request, Summary, columns, plan_file};
use crate::{Error, text};

/// The plan of a sweep into `rows`: that of the file if it is resumed, which `request` must match.
pub(super) fn settle_plan(request: Option<Request>, rows: &Path, resume: bool) -> Result<Plan, Error> {
    let (name, settings_name) = (text::path(rows), text::path(&plan_file::path_beside(rows)));
    if !resume {
        let plan = Plan::new(request.ok_or_else(no_request)?)?;
        if rows.exists() {
            return Err(Error::Refused(format!(
                "{name} exists: add --resume to finish its sweep, or choose another name"
            )));
        }
        plan_file::check_replaceable(rows)?;
        return Ok(plan);
    }
    match (plan_file::read(rows)?, request) {
        (Some(stored), None) => Ok(stored),
        (Some(stored), Some(request)) => {
            let asked = Plan::new(Request { seed: request.seed.or(Some(stored.seed)), ..request.clone() })?;
            match plan_file::difference(&stored, &asked) {
                None => Ok(stored),
                Some(_) if !rows.exists() => Ok(Plan::new(request)?),
                Some(difference) => {
                    Err(SettingError::new(format!("{name} is another sweep: {difference}")).into())
                }
            }
        }
        (None, _) if rows.exists() => {
            Err(Error::Refused(format!("{name} cannot be resumed without its settings, {settings_name}")))
        }
        (None, Some(request)) => Ok(Plan::new(request)?),
        (None, None) => Err(Error::Refused(format!("there is no sweep {name} to resume"))),
    }
}

pub(super) fn no_request() -> SettingError {
    SettingError::new("a sweep needs --size WxH, --runs N, and --turns N or --mobility V")
}

/// Opens the file for more rows. Those already there go into `summary`, and their runs into `done`.
/// Also tells whether the file still needs its header.
pub(super) fn open(
    path: &Path,
    plan: &Plan,
    summary: &mut Summary,
    done: &mut [RunSet],
) -> Result<(File, bool), Error> {
    let name = || text::path(path);
    if !path.exists() {
        crate::Destination::File(path.into()).check()?;
        plan_file::write(plan, path)?;
    }
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let mut file = opened.map_err(|error| Error::Write(name(), error))?;
    // Some cluster file systems have no locks. The sweep goes on without one there.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(Error::Refused(format!("another sweep is writing {}", name())));
    }
    let whole = read_back(&mut file, plan, summary, done).map_err(|error| Error::Read(name(), error))?;
    file.set_len(whole)
        .and_then(|()| file.seek(SeekFrom::End(0)))
        .map_err(|error| Error::Write(name(), error))?;
    Ok((file, whole == 0))
}

/// Returns the length of the file's whole lines.
fn read_back(
    file: &mut File,
    plan: &Plan,
    summary: &mut Summary,
    done: &mut [RunSet],
) -> Result<u64, FormatError> {
    let header = columns::header(&summary.states);
    let mut start = Vec::new();
    file.by_ref().take(header.len() as u64 + 3).read_to_end(&mut start)?;
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    if !start.starts_with(header.as_bytes()) && !header.as_bytes().starts_with(start) {
        return Err(FormatError::AtLine(1, format!("rows can be added only under the header {header}")));
    }
    let whole = end_of_last_line(file)?;
    if whole > 0 {
        file.rewind()?;
        let (index, deal) = (Index::new(plan), Deal::new(plan));
        let rows = Reader::new(file.take(whole), Some(&summary.states))?;
        rows.for_each(|label, outcome| {
            let point = index.find(&label, outcome.run)?;
            match deal.has(point, outcome.run) {
                true if done[point].insert(outcome.run) => summary.add(&label, &[outcome]),
                true => return Err(format!("run {} is there twice: delete this line", outcome.run)),
                false => return Err(format!("run {} is not in shard {}", outcome.run, plan.request.shard)),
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
