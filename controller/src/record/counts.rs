//! A run's counts as CSV.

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

pub(super) struct Counts {
    destination: Destination,
    sink: Sink,
    flushed: Instant,
}

impl Counts {
    pub(super) fn open(destination: &Destination, world: &impl Simulation) -> Result<Self, Error> {
        let mut sink = destination.create()?;
        write_header(world, &mut sink).map_err(|error| destination.error(error))?;
        Ok(Self { destination: destination.clone(), sink, flushed: Instant::now() })
    }

    fn flush_at_times(&mut self) -> io::Result<()> {
        if self.flushed.elapsed() < FLUSH_GAP {
            return Ok(());
        }
        self.flushed = Instant::now();
        self.sink.flush()
    }
}

impl<S: Simulation> Recorder<S> for Counts {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        let written = write_row(world.turn(), &world.counts(), &mut self.sink);
        written.and_then(|()| self.flush_at_times()).map_err(|error| self.destination.error(error))
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        self.sink.commit().map_err(|error| self.destination.error(error))?;
        Ok(self.destination.to_string())
    }
}
