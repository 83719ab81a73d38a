//! Files that hold one turn of a world.

use biotope_model::{SettingError, Turn, WholeParameter};

use crate::error::Error;
use crate::picture::{SCALE, Scheme};
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::{Destination, Kind, Series, checkpoint};

/// Few programs open a picture with a longer side.
const LONGEST_PNG_SIDE: u32 = 32_768;

/// A kind of file that holds one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Snapshot {
    /// A PNG in this scheme, with so many pixels a cell.
    Picture(Scheme, u32),
    /// The states of the cells, in the format that the file's name asks for.
    Cells,
    /// All that the world needs to go on.
    Checkpoint,
}

impl Snapshot {
    /// Refuses a scale or a file name that could not be written for `world`.
    pub(crate) fn check<S: Simulation>(
        self,
        world: &S,
        destination: &Destination,
    ) -> Result<(), SettingError> {
        match self {
            Self::Picture(_, scale) => {
                let size = world.picture_size();
                let max = SCALE.max.min((LONGEST_PNG_SIDE / size.width.max(size.height)).into());
                if max == 0 {
                    return Err(SettingError::new(format!(
                        "a PNG has up to {LONGEST_PNG_SIDE} pixels a side, and this world is {size}: \
                         write its cells instead"
                    )));
                }
                let name = "the scale, for a PNG of this world,";
                WholeParameter { name, max, ..SCALE }.check(scale.into()).map(drop)
            }
            Self::Cells => world.check_cells(cell_format::<S>(destination)?),
            Self::Checkpoint => Ok(()),
        }
    }

    /// Writes this file of `world`, which must be at a whole turn. If that fails, an older file stays as it was.
    pub fn write<S: Simulation>(self, world: &S, destination: &Destination) -> Result<(), Error> {
        self.check(world, destination)?;
        match self {
            Self::Picture(scheme, scale) => {
                destination.write(Kind::Picture, |out| world.write_png(&world.palette(scheme), scale, out))
            }
            Self::Cells => {
                let format = cell_format::<S>(destination)?;
                destination.write(Kind::Cells, |out| world.write_cells(format, out))
            }
            Self::Checkpoint => destination.write(Kind::Checkpoint, |out| {
                checkpoint::write(S::NAME, out, |out| world.write_checkpoint(out))
            }),
        }
    }
}

fn cell_format<S: Simulation>(destination: &Destination) -> Result<S::CellFormat, SettingError> {
    let extension = destination.extension();
    let suits =
        |(name, _): &&(&str, _)| *destination == Destination::Stdout || extension.as_deref() == Some(name);
    S::CELL_FORMATS.iter().find(suits).map(|&(_, format)| format).ok_or_else(|| {
        let endings =
            S::CELL_FORMATS.iter().map(|(name, _)| format!(".{name}")).collect::<Vec<_>>().join(" or ");
        SettingError::new(format!("the file for the cells must end in {endings}, unlike {destination}"))
    })
}

/// Writes a snapshot of each turn that it is shown.
pub(super) struct Snapshots {
    pub(super) kind: Snapshot,
    pub(super) pattern: Destination,
    pub(super) series: Option<Series>,
}

impl Snapshots {
    fn destination(&self, turn: Turn) -> Destination {
        self.series
            .as_ref()
            .map_or_else(|| self.pattern.clone(), |series| Destination::File(series.name(turn)))
    }
}

impl<S: Simulation> Recorder<S> for Snapshots {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        self.kind.write(world, &self.destination(world.turn()))
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        Ok(self.pattern.to_string())
    }
}
