//! The binary files beside a sweep's rows: the sums of its curves, and its batches under way.
//!
//! Each has a checkpoint's envelope, and in it a version and the [fingerprint](stored_settings::fingerprint) of its
//! sweep. They hold only what the settings would give again, so one that is missing costs time and nothing else.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use biotope_model::FormatError;
use borsh::{BorshDeserialize, BorshSerialize};

use super::sums_migration::{self, FIRST_WITH_SURVIVING, places_of_surviving};
use crate::error::Error;
use crate::store::{self, Destination, Kind, checkpoint};
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::coverage::Index;
use crate::sweep::plan::order::Batch;
use crate::sweep::plan::place::PlaceKey;
use crate::sweep::plan::stored_settings;
use crate::sweep::statistics::curves::{Curves, PointSums};

/// The name of a kind of file, and its latest version.
type Format = (&'static str, u8);

const SUMS: Format = ("sweep sums", 3);
const BATCH: Format = ("sweep batch", 3);

/// `runs.csv.sums` for `runs.csv`.
pub(crate) fn sums_path(rows: &Path) -> PathBuf {
    rows.with_added_extension("sums")
}

fn batches_path(rows: &Path) -> PathBuf {
    rows.with_added_extension("batches")
}

/// Deletes the files that an earlier sweep left beside `rows`.
pub(crate) fn discard(rows: &Path) {
    if Kind::of_file(&sums_path(rows)).is_ok_and(|kind| kind == Some(Kind::SweepState)) {
        let _ = fs::remove_file(sums_path(rows));
    }
    discard_batches(rows);
}

/// Deletes the saved batches, and the drafts of them and of the sums that a kill has left.
pub(crate) fn discard_batches(rows: &Path) {
    remove_files(&batches_path(rows), |name| {
        name.ends_with(".batch") || (name.contains(".batch.") && name.ends_with(".part"))
    });
    let _ = fs::remove_dir(batches_path(rows));
    let sums = Path::new(".").join(sums_path(rows));
    if let (Some(folder), Some(name)) = (sums.parent(), sums.file_name()) {
        let stem = format!("{}.", name.to_string_lossy());
        remove_files(folder, |name| {
            name.strip_prefix(&stem)
                .is_some_and(|rest| rest.len() == "XXXXXX.part".len() && rest.ends_with(".part"))
        });
    }
}

/// A file that cannot be deleted does no harm.
fn remove_files(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_ours(&entry.file_name().to_string_lossy()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn write_state(
    (name, version): Format,
    fingerprint: u32,
    key: &str,
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    checkpoint::write(name, checkpoint::FIRST_VERSION, out, |out| {
        (version, fingerprint, key).serialize(out)?;
        fill(out)
    })
}

fn stored_sums<'a>(plan: &Plan, curves: &'a Curves) -> Vec<(PlaceKey, &'a PointSums)> {
    let mut points = Vec::new();
    for key in plan.points.iter().map(|point| point.place.key()) {
        if let Some(point) = curves.0.get(&key) {
            points.push((key, &point.sums));
        }
    }
    points
}

/// Writes to `out` what [`StateFiles::write_sums`] writes to a file.
pub(crate) fn write_sums_to(plan: &Plan, curves: &Curves, out: impl Write) -> io::Result<()> {
    write_state(SUMS, stored_settings::fingerprint(plan), "", out, |mut out| {
        stored_sums(plan, curves).serialize(&mut out)
    })
}

/// The files of one sweep.
pub(crate) struct StateFiles {
    pub(crate) rows: PathBuf,
    fingerprint: u32,
    /// Whether batches had been saved when it was opened. If not, none needs to be looked for.
    had_batches: bool,
}

impl StateFiles {
    pub(crate) fn beside(rows: &Path, plan: &Plan) -> Self {
        Self {
            rows: rows.into(),
            fingerprint: stored_settings::fingerprint(plan),
            had_batches: batches_path(rows).is_dir(),
        }
    }

    fn write(
        &self,
        path: PathBuf,
        format: Format,
        key: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        Destination::File(path)
            .write(Kind::SweepState, |out| write_state(format, self.fingerprint, key, out, fill))
    }

    /// `None` if there is no such file, or if it has another sweep's fingerprint or another `key`.
    fn read<T>(
        &self,
        path: &Path,
        (name, latest): Format,
        key: &str,
        parse: impl FnOnce(u8, &mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let contents = |mut file: &mut dyn Read| {
            let (version, fingerprint, found) = <(u8, u32, String)>::deserialize_reader(&mut file)?;
            if !(1..=latest).contains(&version) {
                return Err(io::Error::other(format!(
                    "its version is {version}, and this Biotope reads up to {latest}"
                )));
            }
            if fingerprint != self.fingerprint || found != key {
                return io::copy(file, &mut io::sink()).map(|_| None);
            }
            parse(version, file).map(Some)
        };
        store::read(path, |file| {
            checkpoint::read(file, |found, _, file| (found == name).then(|| contents(file))).map_err(
                |error| {
                    FormatError::Whole(format!("{error}. Delete it, and its runs are done again on a resume"))
                },
            )
        })
    }

    pub(crate) fn write_sums(&self, plan: &Plan, curves: &Curves) -> Result<(), Error> {
        self.write(sums_path(&self.rows), SUMS, "", |mut out| stored_sums(plan, curves).serialize(&mut out))
    }

    /// Adds the sums that were saved to `curves`.
    pub(crate) fn read_sums(&self, plan: &Plan, curves: &mut Curves) -> Result<(), Error> {
        let index = Index::new(plan);
        let parse = |version, mut file: &mut dyn Read| {
            let is_earlier = version < FIRST_WITH_SURVIVING;
            let stored = if is_earlier {
                sums_migration::read_points(version, file)?
            } else {
                Vec::deserialize_reader(&mut file)?
            };
            let mut points = Vec::new();
            for (key, mut sums) in stored {
                let point = index.point_at(&key).ok_or(io::ErrorKind::InvalidData)?;
                let outline = plan.outline(point);
                if is_earlier {
                    sums.averages.add_blank_quantities(&places_of_surviving(&outline));
                }
                if !sums.fits(&outline) || sums.runs.last() > plan.request.runs {
                    return Err(io::ErrorKind::InvalidData.into());
                }
                points.push((point, sums));
            }
            Ok(points)
        };
        for (point, sums) in self.read(&sums_path(&self.rows), SUMS, "", parse)?.unwrap_or_default() {
            curves.merge(&plan.points[point], plan.outline(point), sums);
        }
        Ok(())
    }

    /// The file of `batch`, of which the curves have the first `summed` runs already.
    pub(crate) fn of_batch(&self, plan: &Plan, batch: Batch, summed: u64) -> BatchFile<'_> {
        let label = plan.label(batch.point);
        BatchFile {
            files: self,
            key: format!(
                "{},{},{},{summed}{}",
                label.lead(),
                batch.runs.first(),
                batch.runs.count(),
                label.tail(&plan.schema)
            ),
        }
    }
}

/// Where one batch is saved.
pub(crate) struct BatchFile<'a> {
    files: &'a StateFiles,
    /// It names the batch without its point's index, which an extension may change.
    key: String,
}

impl BatchFile<'_> {
    fn path(&self) -> PathBuf {
        batches_path(&self.files.rows).join(format!("{:08x}.batch", crc32fast::hash(self.key.as_bytes())))
    }

    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let folder = batches_path(&self.files.rows);
        fs::create_dir_all(&folder).map_err(|error| Destination::File(folder).error(error))?;
        self.files.write(self.path(), BATCH, &self.key, fill)
    }

    pub(crate) fn read<T>(
        &self,
        parse: impl FnOnce(u8, &mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>, Error> {
        if self.files.had_batches { self.files.read(&self.path(), BATCH, &self.key, parse) } else { Ok(None) }
    }

    pub(crate) fn discard(&self) {
        let _ = fs::remove_file(self.path());
    }
}
