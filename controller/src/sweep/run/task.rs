//! A batch to run, and what it has found.

use std::io::{self, Read, Write};
use std::sync::Arc;

use biotope_model::Turn;
use biotope_model::lattice::RunNumber;
use borsh::{BorshDeserialize, BorshSerialize};

use crate::sweep::plan::order::Batch;
use crate::sweep::statistics::Sums;
use crate::sweep::statistics::patches::PatchSums;
use crate::sweep::statistics::record::Record;

/// What a saved batch begins with.
pub(crate) const UNDER_WAY: u8 = 0;
pub(crate) const FINISHED: u8 = 1;

/// A [`Record`] without its run and its times: the turn it stopped at, its counts, its measures, and the turns of its
/// first extinction, its fixation and each species' extinction.
type StoredRecord<Units> = (u64, Vec<u64>, Vec<Option<Units>>, Option<u64>, Option<u64>, Vec<Option<u64>>);
type TimedRecord = (StoredRecord<i128>, [Option<i128>; 2]);

/// Version 1 has narrower measures, and no times.
fn of_version_1((stopped, counts, measures, first, fixation, each): StoredRecord<i64>) -> TimedRecord {
    let measures = measures.into_iter().map(|units| units.map(i128::from)).collect();
    ((stopped, counts, measures, first, fixation, each), [None; 2])
}

/// A batch to run.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// Its place in the schedule.
    pub(crate) index: usize,
    pub(crate) batch: Batch,
    /// How many of its first runs the curves have already.
    pub(crate) summed: u64,
    /// Whether no later task is of its round. The rows of a round are written together, in the order of their runs.
    pub(crate) ends_round: bool,
}

/// What a batch has found.
pub(crate) struct Finished {
    pub(crate) records: Vec<Record>,
    /// For each value of its point's outline, over the runs that were not summed before.
    pub(crate) sums: Vec<Sums>,
    /// The patches of the same runs.
    pub(crate) patches: PatchSums,
    /// The last cells of each run, if the plan keeps them. They are never saved.
    pub(crate) cells: Vec<Arc<Vec<u8>>>,
}

impl Finished {
    pub(crate) fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let number = |turn: &Option<Turn>| turn.map(|turn| turn.0);
        let stored = |record: &Record| -> TimedRecord {
            let Record { stopped, counts, measures, first_extinction, fixation, extinctions, .. } =
                record.clone();
            let stored = (
                stopped.0,
                counts,
                measures,
                number(&first_extinction),
                number(&fixation),
                extinctions.iter().map(number).collect(),
            );
            (stored, record.times)
        };
        (FINISHED, &self.sums, Vec::from_iter(self.records.iter().map(stored))).serialize(&mut out)?;
        (Vec::from_iter(self.records.iter().map(|record| &record.averages)), &self.patches)
            .serialize(&mut out)
    }

    pub(crate) fn read(
        version: u8,
        batch: Batch,
        sums: Vec<Sums>,
        mut file: &mut dyn Read,
    ) -> io::Result<Self> {
        let record = |(run, (stored, times)): (RunNumber, TimedRecord)| {
            let (stopped, counts, measures, first_extinction, fixation, extinctions) = stored;
            Record {
                run,
                batch: Some(batch.runs.batch()),
                stopped: Turn(stopped),
                counts,
                first_extinction: first_extinction.map(Turn),
                fixation: fixation.map(Turn),
                extinctions: extinctions.into_iter().map(|turn| turn.map(Turn)).collect(),
                measures,
                times,
                averages: Vec::new(),
            }
        };
        let stored: Vec<TimedRecord> = match version {
            1 => Vec::deserialize_reader(&mut file)?.into_iter().map(of_version_1).collect(),
            _ => Vec::deserialize_reader(&mut file)?,
        };
        let mut records: Vec<Record> = batch.runs.numbers().zip(stored).map(record).collect();
        let (averages, patches): (Vec<_>, _) = match version {
            1 | 2 => Default::default(),
            _ => BorshDeserialize::deserialize_reader(&mut file)?,
        };
        records.iter_mut().zip(averages).for_each(|(record, averages)| record.averages = averages);
        Ok(Self { records, sums, patches, cells: Vec::new() })
    }
}
