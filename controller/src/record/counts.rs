//! Text that grows with a run: its counts as CSV, or its world's own log.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use biotope_model::Turn;

use super::observer::Recorder;
use crate::store::Sink;
use crate::{Destination, Error, Simulation};

/// The rows of a slow run reach a pipe about this soon.
const FLUSH_GAP: Duration = Duration::from_millis(200);

pub(super) fn write_header(world: &impl Simulation, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", world.columns().join(","))
}

pub(super) fn write_row(turn: Turn, counts: &[f64], out: &mut impl Write) -> io::Result<()> {
    write!(out, "{turn}")?;
    counts.iter().try_for_each(|count| write!(out, ",{count}"))?;
    writeln!(out)
}

pub(super) struct Counts<S> {
    write: fn(&S, &mut Sink) -> io::Result<()>,
    destination: Destination,
    sink: Sink,
    flushed: Instant,
}

impl<S: Simulation> Counts<S> {
    pub(super) fn csv(destination: &Destination, world: &S) -> Result<Self, Error> {
        let mut csv = Self {
            write: |world, out| write_row(world.turn(), &world.counts(), out),
            ..Self::log(destination)?
        };
        write_header(world, &mut csv.sink).map_err(|error| destination.error(error))?;
        Ok(csv)
    }

    pub(super) fn log(destination: &Destination) -> Result<Self, Error> {
        Ok(Self {
            write: S::write_log,
            destination: destination.clone(),
            sink: destination.create()?,
            flushed: Instant::now(),
        })
    }

    fn flush_at_times(&mut self) -> io::Result<()> {
        if self.flushed.elapsed() < FLUSH_GAP {
            return Ok(());
        }
        self.flushed = Instant::now();
        self.sink.flush()
    }
}

impl<S: Simulation> Recorder<S> for Counts<S> {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let written = (self.write)(world, &mut self.sink);
        written.and_then(|()| self.flush_at_times()).map_err(|error| self.destination.error(error))
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        self.sink.commit().map_err(|error| self.destination.error(error))?;
        Ok(self.destination.to_string())
    }
}
