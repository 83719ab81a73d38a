//! The files that a command line asks of a run.

use std::num::NonZeroU64;
use std::path::Path;

use biotope_model::SettingError;

use super::counts::Counts;
use super::snapshot::{Snapshots, TURN_MARK};
use super::{Movie, Observer, Snapshot};
use crate::picture::{SCALE, Scheme};
use crate::store::check_distinct;
use crate::{Destination, Error, Simulation};

/// A larger recording is shrunk to this.
const LONGEST_GIF_SIDE: u16 = 4096;

const CELLS: &str = "the cells' file";

/// The files that a run writes. The default is none.
///
/// `{turn}` in the name of `png`, `state` or `save` gives a file for each turn that `every` picks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// Picks the first turn, each turn that is a multiple of this, and the last.
    pub every: NonZeroU64,
    /// Pixels a cell in `png` and `record`.
    pub scale: u32,
    /// The colours of `png` and `record`.
    pub scheme: Scheme,
    /// The counts of the picked turns.
    pub csv: Option<Destination>,
    /// A picture of the last turn.
    pub png: Option<Destination>,
    /// The cells of the last turn.
    pub state: Option<Destination>,
    /// An animated GIF of the picked turns.
    pub record: Option<Destination>,
    /// A checkpoint of the last turn.
    pub save: Option<Destination>,
    /// The world's own log, of every turn.
    pub log: Option<Destination>,
}

impl Default for Outputs {
    fn default() -> Self {
        let (every, scheme) = (NonZeroU64::MIN, Scheme::default());
        Self {
            every,
            scale: 1,
            scheme,
            csv: None,
            png: None,
            state: None,
            record: None,
            save: None,
            log: None,
        }
    }
}

impl Outputs {
    /// Whether one of them goes to standard output, which leaves no room for a view.
    pub fn use_stdout(&self) -> bool {
        self.by_flag().any(|(_, destination)| *destination == Destination::Stdout)
    }

    /// Refuses to write over the file that the run is read from, but with the one of them that
    /// is `of_its_kind`, such as a checkpoint saved where it was resumed from.
    pub fn spare(&self, input: &Path, of_its_kind: Option<&Destination>) -> Result<(), SettingError> {
        let input = Destination::File(input.into());
        let mut others = self.by_flag().filter(|&(_, destination)| Some(destination) != of_its_kind);
        others.try_for_each(|output| check_distinct([("the file to read", &input), output]))
    }

    /// For a run of no turns at all, not even the first: leaves an empty log, and no other file.
    pub fn write_nothing(&self) -> Result<(), Error> {
        self.log.iter().try_for_each(|log| log.write(|_| Ok(())))
    }

    fn by_flag(&self) -> impl Iterator<Item = (&str, &Destination)> {
        let all = [
            ("--csv", &self.csv),
            ("--png", &self.png),
            (CELLS, &self.state),
            ("--record", &self.record),
            ("--save", &self.save),
            ("the log", &self.log),
        ];
        all.into_iter().filter_map(|(flag, destination)| Some((flag, destination.as_ref()?)))
    }

    /// The checkpoint comes first: it is the one that cannot be made again from the others.
    fn snapshots(&self) -> impl Iterator<Item = Snapshots> {
        let picture = Snapshot::Picture(self.scheme, self.scale);
        let all = [(Snapshot::Checkpoint, &self.save), (picture, &self.png), (Snapshot::Cells, &self.state)];
        all.into_iter().filter_map(|(kind, pattern)| Some(Snapshots { kind, pattern: pattern.clone()? }))
    }

    fn check(&self, world: &impl Simulation) -> Result<(), SettingError> {
        SCALE.check(self.scale.into())?;
        check_distinct(self.by_flag())?;
        let mut single = [&self.csv, &self.record, &self.log].into_iter().flatten();
        if let Some(name) = single.find(|name| name.to_string().contains(TURN_MARK)) {
            return Err(SettingError::new(format!(
                "{name} holds all turns, so its name cannot have {TURN_MARK}"
            )));
        }
        let mut binary = self.by_flag().filter(|(flag, _)| !["--csv", CELLS, "the log"].contains(flag));
        binary.try_for_each(|(flag, destination)| destination.refuse_terminal(flag))?;
        self.snapshots().try_for_each(|snapshots| snapshots.kind.check(world, &snapshots.pattern))
    }

    /// Whatever could be known to fail fails here, before the run and before any file is touched.
    pub(crate) fn open<S: Simulation>(&self, world: &S) -> Result<Vec<Observer<S>>, Error> {
        self.check(world)?;
        self.snapshots().try_for_each(|snapshots| snapshots.destination(world.turn()).check())?;
        self.csv.iter().chain(&self.record).chain(&self.log).try_for_each(Destination::check)?;
        let mut observers = Vec::new();
        for snapshots in self.snapshots() {
            observers.push(match snapshots.is_series() {
                true => Observer::every(self.every, snapshots, world)?,
                false => Observer::at_the_end(snapshots),
            });
        }
        if let Some(destination) = &self.csv {
            observers.push(Observer::every(self.every, Counts::csv(destination, world)?, world)?);
        }
        if let Some(destination) = &self.log {
            observers.push(Observer::every(NonZeroU64::MIN, Counts::log(destination)?, world)?);
        }
        if let Some(destination) = &self.record {
            let movie = Movie::open(destination, world, self.scheme, |_| self.scale, LONGEST_GIF_SIDE)?;
            observers.push(Observer::every(self.every, movie, world)?);
        }
        Ok(observers)
    }
}
