//! One summary from the files of a sweep's shards.

use std::collections::HashMap;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use biotope_model::lattice::Engine;
use biotope_model::{FormatError, SettingError};

use super::plan_file;
use super::products::Products;
use super::rows::{self, Reader};
use super::state_files::{self, StateFiles};
use crate::error::Error;
use crate::host::files;
use crate::sweep::plan::checked::POINTS;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::coverage::{Index, RunSet};
use crate::sweep::plan::known_values::KnownValues;
use crate::sweep::plan::label::Label;
use crate::sweep::plan::order::Shard;
use crate::sweep::plan::place::PlaceKey;
use crate::sweep::plan::stored_settings;
use crate::sweep::statistics::record::Record;
use crate::sweep::statistics::summary::Summary;
use crate::{store, text};

/// Rows do not tell how many runs a full batch of the batched engine has, so none is taken to be full.
const NEVER_FULL: u64 = u64::MAX;

/// What [`summarize`] found.
pub struct Merged {
    /// Each run counts once.
    pub summary: Summary,
    /// A sentence for each point with runs that are missing, and each with runs that are doubled.
    pub faults: Vec<String>,
    /// The whole sweep, if its settings lay beside its rows. Without them, a point or the last runs of
    /// every point could be missing unseen.
    pub plan: Option<Plan>,
    /// A sentence for each file that was cut short, and of which only the whole rows count.
    pub cut_files: Vec<String>,
}

impl Merged {
    /// Writes the sums of its series and functions, as `FILE.sums` beside the rows of its [plan](Merged::plan) would have them.
    pub fn write_sums(&self, out: &mut impl Write) -> io::Result<()> {
        self.plan
            .iter()
            .try_for_each(|plan| state_files::write_sums_to(plan, &self.summary.curves, &mut *out))
    }
}

/// What a summary is to have, besides what its sweep asked for.
#[derive(Clone, Copy)]
struct SummaryOptions {
    curves: bool,
    survivors_only: bool,
}

impl SummaryOptions {
    const AS_SWEPT: Self = Self { curves: true, survivors_only: false };
}

/// The runs seen at one point.
struct Seen {
    label: Label,
    runs: RunSet,
    doubled: RunSet,
}

#[derive(Default)]
struct Register {
    points: Vec<Seen>,
    places: HashMap<PlaceKey, usize>,
}

impl Register {
    fn point(&mut self, label: &Label) -> &mut Seen {
        let index = *self.places.entry(label.place.key()).or_insert(self.points.len());
        if index == self.points.len() {
            self.points.push(Seen {
                label: label.clone(),
                runs: RunSet::default(),
                doubled: RunSet::default(),
            });
        }
        &mut self.points[index]
    }

    fn add(
        &mut self,
        label: &Label,
        runs_a_batch: u64,
        record: Record,
        summary: &mut Summary,
        kept_rows: Option<&mut (dyn Write + '_)>,
    ) -> Result<(), String> {
        if self.points.len() as u64 == POINTS.max && !self.places.contains_key(&label.place.key()) {
            return Err(format!("a sweep has up to {} points, and this is one more", POINTS.max));
        }
        let first = self.points.first().map(|seen| label.check_sweep(&seen.label));
        let seen = self.point(label);
        label.check_run_like(&seen.label)?;
        first.transpose()?;
        if seen.runs.insert(record.run) {
            let records = [record];
            summary.add(&seen.label, runs_a_batch, &records);
            if let Some(mut kept) = kept_rows {
                rows::write(label, &records.each_ref(), &summary.schema, &mut kept)
                    .map_err(|error| error.to_string())?;
            }
        } else {
            seen.doubled.insert(record.run);
        }
        Ok(())
    }

    fn faults(&self, runs: Option<u64>) -> impl Iterator<Item = String> {
        let runs = runs.or(self.points.iter().map(|seen| seen.runs.last()).max()).unwrap_or(0);
        self.points.iter().flat_map(move |seen| {
            let faults = [("missing", seen.runs.gaps(runs).named()), ("doubled", seen.doubled.named())];
            faults
                .into_iter()
                .filter_map(|(fault, runs)| Some(format!("{fault} at {}: {}", seen.label.place, runs?)))
        })
    }
}

/// Merges the rows in `files`, and checks that `products` could be written and are none of them.
pub fn summarize(files: &[PathBuf], products: &Products) -> Result<Merged, Error> {
    products.check_for_files(files)?;
    let settings = common_settings(files)?;
    products.check_curves(settings.plan.as_ref())?;
    merge(
        files,
        settings,
        SummaryOptions { curves: products.use_curves(), survivors_only: products.survivors },
        None,
    )
}

/// Merges the rows in `files`, with whatever curves their sweep has.
pub fn summarize_with_curves(files: &[PathBuf]) -> Result<Merged, Error> {
    merge(files, common_settings(files)?, SummaryOptions::AS_SWEPT, None)
}

/// As [`summarize_with_curves`]. It also gives the rows that count, as the CSV that one sweep would have written in
/// that order.
pub fn summarize_all(files: &[PathBuf]) -> Result<(Merged, Vec<u8>), Error> {
    let mut scratch = BufWriter::new(files::scratch(rows::MOST_BYTES_IN_MEMORY));
    let merged = merge(files, common_settings(files)?, SummaryOptions::AS_SWEPT, Some(&mut scratch))?;
    let mut rows = (merged.summary.schema.header() + "\n").into_bytes();
    let mut read_back = || {
        rows.try_reserve_exact(scratch.stream_position()? as usize)?;
        scratch.rewind()?;
        scratch.get_mut().read_to_end(&mut rows)
    };
    read_back().map_err(|error| Error::Write("the merged rows".into(), error))?;
    Ok((merged, rows))
}

/// As [`summarize_all`], with the rows in the order in which the whole sweep would have written them in one process.
pub fn join_shards(files: &[PathBuf]) -> Result<(Merged, Vec<u8>), Error> {
    let (merged, rows) = summarize_all(files)?;
    let Some(plan) = &merged.plan else { return Ok((merged, rows)) };
    let (index, schedule) = (Index::new(plan), plan.schedule());
    let mut ranks = Vec::new();
    let mut note_rank = |label: &Label, record: Record| {
        ranks.push(schedule.rank(index.find(label, record.run, None)?.0, record.run));
        Ok(())
    };
    Reader::new(&rows[..], Some(&plan.schema))
        .and_then(|reader| reader.for_each(None, &KnownValues::of_plan(plan), &mut note_rank))
        .map_err(|error| Error::Read("the merged rows".into(), error))?;
    let mut lines = rows.split_inclusive(|&byte| byte == b'\n');
    let header = lines.next();
    let mut ranked: Vec<_> = ranks.into_iter().zip(lines).collect();
    ranked.sort_unstable();
    let sorted =
        header.into_iter().chain(ranked.into_iter().map(|(_, line)| line)).flatten().copied().collect();
    Ok((merged, sorted))
}

fn merge(
    files: &[PathBuf],
    Settings { plan, shards, uneven_extension }: Settings,
    wanted: SummaryOptions,
    mut kept_rows: Option<&mut (dyn Write + '_)>,
) -> Result<Merged, Error> {
    let index = plan.as_ref().map(Index::new);
    let mut register = Register::default();
    let as_wanted = |summary: Summary| summary.of_survivors_if(wanted.survivors_only);
    let mut summary = plan.as_ref().map(Summary::of_plan).map(as_wanted);
    if let Some(plan) = &plan {
        for point in 0..plan.points.len() {
            register.point(&plan.label(point));
        }
    }
    let mut cut_files = Vec::new();
    for path in files {
        let name = if path == "-" { "standard input".into() } else { text::path(path) };
        if plan_file::path_beside(path).exists()
            && summary.as_ref().is_some_and(|summary| ends_in_header(path, summary))
        {
            cut_files.push(format!("{name} ends before its first row"));
            continue;
        }
        let places = register.points.iter().map(|seen| &seen.label.place);
        let values = plan.as_ref().map_or_else(|| KnownValues::of_rows(places), KnownValues::of_plan);
        let cut_line = store::read(path, |file| {
            let rows = Reader::new(file, summary.as_ref().map(|summary| &summary.schema))?;
            let summary = summary.get_or_insert_with(|| as_wanted(Summary::new(rows.schema().clone())));
            if let Some(difference) = rows.schema().difference(&summary.schema) {
                return Err(FormatError::Whole(format!("it is from another sweep: {difference}")));
            }
            rows.for_each(
                register.points.last().map(|seen| seen.label.place.clone()),
                &values,
                |label, mut record| {
                    let runs_a_batch = match plan.as_ref().zip(index.as_ref()) {
                        Some((plan, index)) => {
                            let (point, batch) = index.find(label, record.run, record.batch)?;
                            record.batch = Some(batch);
                            plan.points[point].dealing.lanes()
                        }
                        None if label.engine == Engine::Batched => NEVER_FULL,
                        None => 1,
                    };
                    register.add(label, runs_a_batch, record, summary, kept_rows.as_deref_mut())
                },
            )
        })?;
        if let Some(line) = cut_line {
            cut_files
                .push(format!("{name} ends in the middle of line {line}, so only the rows above it count"));
        }
    }
    let mut summary = summary.ok_or_else(|| SettingError::new("name at least one file of a sweep's rows"))?;
    let mut faults: Vec<String> = register.faults(plan.as_ref().map(|plan| plan.request.runs)).collect();
    if register.points.is_empty() {
        faults.push("missing: every run".into());
    }
    if !faults.is_empty() && shards.len() == files.len() {
        faults.extend(absent_shards(&shards));
    }
    let uses_sums = wanted.curves && plan.as_ref().is_some_and(|plan| plan.request.has_curves());
    match uneven_extension.filter(|_| !faults.is_empty()) {
        // Sums cannot be taken apart, so those of doubled runs would count twice.
        Some(cause) if uses_sums => return Err(Error::Refused(cause)),
        cause => faults.extend(cause),
    }
    if uses_sums {
        for path in files {
            if let Some(plan) = plan_file::read(path)? {
                let sums = state_files::sums_path(path);
                if !sums.exists() {
                    return Err(Error::Refused(format!(
                        "{} is missing: copy it beside its rows, or resume that sweep, which runs it again",
                        text::path(&sums)
                    )));
                }
                StateFiles::beside(path, &plan).read_sums(&plan, &mut summary.curves)?;
            }
        }
        faults.extend(lacking_curves(&summary));
    }
    Ok(Merged { summary, faults, plan, cut_files })
}

/// A sentence for each point whose curves lack runs that have rows.
fn lacking_curves(summary: &Summary) -> Vec<String> {
    let mut faults = Vec::new();
    for tally in summary.tallies() {
        let summed = summary.curves.of(tally).map_or(0, |curves| curves.runs());
        if summed < tally.runs() {
            faults.push(format!(
                "missing at {}: the sums of {}, which a resume of each file would add",
                tally.label.place,
                text::counted(tally.runs() - summed, "run")
            ));
        }
    }
    faults
}

/// Whether the file holds no more than a part of the header that a sweep of these states writes.
fn ends_in_header(path: &Path, summary: &Summary) -> bool {
    let header = summary.schema.header();
    let is_short = path.metadata().is_ok_and(|found| found.is_file() && found.len() < header.len() as u64);
    is_short && std::fs::read(path).is_ok_and(|start| header.as_bytes().starts_with(&start))
}

/// What the settings beside some files of rows say.
struct Settings {
    /// They all agree on it, but for their shards.
    plan: Option<Plan>,
    shards: Vec<Shard>,
    /// A sentence, if two shards were extended in different steps.
    uneven_extension: Option<String>,
}

fn common_settings(files: &[PathBuf]) -> Result<Settings, Error> {
    let mut uneven_extension = None;
    let mut first = None::<(Plan, &Path)>;
    let mut shards = Vec::new();
    for path in files {
        let Some(mut plan) = plan_file::read(path)? else { continue };
        shards.push(std::mem::take(&mut plan.request.shard));
        let (known, known_path) = first.get_or_insert_with(|| (plan.clone(), path));
        let [there, here] = [*known_path, path].map(text::path);
        if known.earlier != plan.earlier {
            uneven_extension = Some(format!(
                "{here} and {there} were extended in different steps, so they were dealt their batches differently: \
                 run one of them afresh, in the steps of the other"
            ));
        }
        if let Some(difference) = stored_settings::difference(known, &plan) {
            return Err(Error::Refused(format!("{here} is from another sweep than {there}: {difference}")));
        }
    }
    Ok(Settings { plan: first.map(|(plan, _)| plan), shards, uneven_extension })
}

fn absent_shards(shards: &[Shard]) -> Option<String> {
    const MOST_NAMED: usize = 30;
    let of = shards.first().map(|shard| shard.of).filter(|&of| shards.iter().all(|shard| shard.of == of))?;
    let absent = (1..=of).map(|number| Shard { number, of }).filter(|shard| !shards.contains(shard));
    let mut names: Vec<String> = absent.take(MOST_NAMED + 1).map(|shard| shard.to_string()).collect();
    for name in names.iter_mut().skip(MOST_NAMED) {
        *name = "…".into();
    }
    (!names.is_empty()).then(|| format!("no file holds shard {}", names.join(", ")))
}
