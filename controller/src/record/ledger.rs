//! The counts of a live run, spooled to a temporary file in case its user exports them later.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use biotope_model::Turn;

use super::counts::{ExactCounts, header, write_counts};
use super::history::History;
use crate::error::Error;
use crate::host::files::{self, Spool};
use crate::picks::next_multiple;
use crate::run::world::{Simulation, World};
use crate::store::{Destination, Kind};

/// Each time this many rows have been written, the gap between recorded turns grows tenfold. So a run
/// that is left on overnight does not fill the disk.
const ROWS_A_STRIDE: u64 = 1_000_000;

pub(crate) struct Ledger<W> {
    readings: fn(&W) -> Vec<f64>,
    exact_counts: ExactCounts<W>,
    /// How many of the readings are counts. Those come first, and only they go into the file.
    counts: usize,
    spool: BufWriter<Spool>,
    history: History,
    rows: u64,
    /// The last turn that was recorded.
    seen: Turn,
}

impl<S: Simulation> Ledger<S> {
    pub(crate) fn open(world: &S) -> Result<Self, Error> {
        let mut spool = new_spool().map_err(spool_error)?;
        spool.write_all(header(world).as_bytes()).map_err(spool_error)?;
        let mut ledger = Self {
            readings: S::readings,
            exact_counts: S::exact_counts,
            counts: world.counts().len(),
            spool,
            history: History::default(),
            rows: 0,
            seen: world.turn(),
        };
        ledger.record(world)?;
        Ok(ledger)
    }
}

impl<W: World> Ledger<W> {
    pub(crate) fn due(&self, world: &W) -> Turn {
        next_multiple(self.seen, 10u64.saturating_pow((self.rows / ROWS_A_STRIDE) as u32).max(world.stride()))
    }

    pub(crate) fn observe(&mut self, world: &W) -> Result<(), Error> {
        if world.turn() < self.due(world) { Ok(()) } else { self.record(world) }
    }

    /// If `world` has gone back, forgets the turns that it has not come to yet.
    pub(crate) fn go_on_from(&mut self, world: &W) -> Result<(), Error> {
        if world.turn() >= self.seen {
            return Ok(());
        }
        // An export may still be reading the old file, so that is not cut short.
        let mut spool = new_spool().map_err(spool_error)?;
        let (mut earlier, rows) = self.rows_before(world.turn()).map_err(spool_error)?;
        io::copy(&mut earlier, &mut spool).map_err(spool_error)?;
        self.spool = spool;
        self.rows = rows;
        self.history.forget_from(world.turn());
        self.record(world)
    }

    /// The header and the rows before `turn`, and how many rows those are.
    fn rows_before(&mut self, turn: Turn) -> io::Result<(impl Read + Send + use<W>, u64)> {
        self.spool.flush()?;
        let mut file = self.spool.get_ref().reopen()?;
        if turn > self.seen {
            let bytes = file.seek(SeekFrom::End(0))?;
            file.rewind()?;
            return Ok((file.take(bytes), self.rows));
        }
        let mut reader = BufReader::new(&mut file);
        let mut line = String::new();
        let mut bytes = reader.read_line(&mut line)?;
        let mut rows = 0;
        loop {
            line.clear();
            reader.read_line(&mut line)?;
            match line.split_once(',').map(|(first, _)| first.parse()) {
                Some(Ok(own)) if Turn(own) < turn => bytes += line.len(),
                _ => break,
            }
            rows += 1;
        }
        file.rewind()?;
        Ok((file.take(bytes as u64), rows))
    }

    fn record(&mut self, world: &W) -> Result<(), Error> {
        let readings = (self.readings)(world);
        self.seen = world.turn();
        self.rows += 1;
        self.history.add(self.seen, &readings);
        write_row(world, &readings[..self.counts], self.exact_counts, &mut self.spool)
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// A job that saves the rows up to the present turn of `world`, while the run goes on.
    pub(crate) fn export(
        &mut self,
        world: &W,
    ) -> Result<impl FnOnce(&Destination) -> Result<(), Error> + use<W>, Error> {
        let end = if self.seen == world.turn() { Turn::NEVER } else { world.turn() };
        let (mut rows, _) = self.rows_before(end).map_err(spool_error)?;
        let mut last = Vec::new();
        if self.seen != world.turn() {
            write_row(world, &(self.readings)(world)[..self.counts], self.exact_counts, &mut last)?;
        }
        Ok(move |destination: &Destination| {
            destination.write(Kind::Counts, |out| {
                io::copy(&mut rows, out)?;
                out.write_all(&last)
            })
        })
    }
}

fn new_spool() -> io::Result<BufWriter<Spool>> {
    files::spool("biotope-counts-").map(BufWriter::new)
}

fn write_row<W: World>(
    world: &W,
    counts: &[f64],
    exact: ExactCounts<W>,
    out: &mut impl Write,
) -> Result<(), Error> {
    write_counts(world, counts, exact, out).and_then(|()| writeln!(out)).map_err(spool_error)
}

fn spool_error(error: io::Error) -> Error {
    Error::Write("the counts to the temporary folder".into(), error)
}
