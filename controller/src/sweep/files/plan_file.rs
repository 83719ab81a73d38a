//! The file of a sweep's settings, which lies beside its rows.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use biotope_model::FormatError;
use serde::Deserialize;

use crate::error::Error;
use crate::store::{Destination, Kind};
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::stored_request::{FORMAT, MOST_SPACE_MEGABYTES, Stored, VERSION};
use crate::{store, text};

/// Above the settings of the largest sweep.
const MOST_MEGABYTES: u64 = 16 + MOST_SPACE_MEGABYTES / 3 * 4;

/// What the settings of every version have.
#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u64,
}

/// `runs.csv.json` for `runs.csv`.
pub(crate) fn path_beside(rows: &Path) -> PathBuf {
    rows.with_added_extension("json")
}

pub(crate) fn write(plan: &Plan, rows: &Path) -> Result<(), Error> {
    Destination::File(path_beside(rows)).write(Kind::SweepSettings, |out| plan.write(out))
}

/// A sweep's settings may be replaced along with its rows. Any other file of that name may not.
pub(crate) fn check_replaceable(rows: &Path) -> Result<(), Error> {
    let [settings, name] = [&path_beside(rows), rows].map(text::path);
    read(rows)
        .map(drop)
        .map_err(|_| Error::Refused(format!("{settings} exists: choose another name than {name}")))
}

/// The plan beside the file of `rows`, or `None` if there is no such file.
pub(crate) fn read(rows: &Path) -> Result<Option<Plan>, Error> {
    let path = path_beside(rows);
    path.exists().then(|| store::read(&path, parse)).transpose()
}

fn parse(file: &mut dyn Read) -> Result<Plan, FormatError> {
    let text = &biotope_model::text::read(file, MOST_MEGABYTES, "a sweep's settings")?;
    let bad = |error: serde_json::Error| FormatError::of_json(error.line(), &error, "a sweep's settings");
    let Envelope { format, version } = serde_json::from_slice(text).map_err(bad)?;
    if format == FORMAT {
        store::check_version(version, VERSION)?;
    }
    let plan = serde_json::from_slice::<Stored>(text).map_err(bad)?.plan();
    plan.map_err(|error| FormatError::Whole(format!("these are not a sweep's settings: {error}")))
}

impl Plan {
    /// Writes its settings, as `FILE.json` beside a file of its rows would have them.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, &Stored::of(self)).map_err(io::Error::from)?;
        writeln!(out)
    }

    /// Reads what [`Plan::write`] wrote.
    pub fn read(mut file: &[u8]) -> Result<Self, Error> {
        parse(&mut file).map_err(|error| Error::Read("a sweep's settings".into(), error))
    }
}
