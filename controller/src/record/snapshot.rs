//! Files that hold one turn of a world.

use std::io::ErrorKind;
use std::path::Path;

use biotope_model::{SettingError, Turn, WholeParameter};

use crate::error::Error;
use crate::picture::{SCALE, Scheme};
use crate::run::observer::Recorder;
use crate::run::world::Simulation;
use crate::store::{self, Destination, Kind, Series, checkpoint};
use crate::text;

/// Few programs open a picture with a longer side.
const LONGEST_PNG_SIDE: u32 = 32_768;

/// A kind of file that holds one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
                let max = largest_scale(world).into();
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

    /// This snapshot, with a scale that a world that grows has not outgrown.
    fn fitted(self, world: &impl Simulation) -> Self {
        match self {
            Self::Picture(scheme, scale) if world.picture_halvings().is_some() => {
                Self::Picture(scheme, scale.min(largest_scale(world)))
            }
            Self::Picture(..) | Self::Cells | Self::Checkpoint => self,
        }
    }

    /// How the picture of `world` is smaller than was asked for, if it is, to follow its file's name.
    fn shrinkage(self, world: &impl Simulation) -> Option<String> {
        let Self::Picture(_, scale) = self.fitted(world) else { return None };
        match world.picture_halvings()? {
            0 => (self.fitted(world) != self).then(|| format!(" (shrunk to the scale {scale})")),
            halvings => Some(format!(" (shrunk: each dot is {0} × {0} cells)", 1u64 << halvings)),
        }
    }

    /// Writes this file of `world`, which must be at a whole turn. If that fails, an older file stays as it was.
    pub fn write<S: Simulation>(self, world: &S, destination: &Destination) -> Result<(), Error> {
        let fitted = self.fitted(world);
        fitted.check(world, destination)?;
        match fitted {
            Self::Picture(scheme, scale) => destination
                .write(Kind::Picture, |out| world.write_png(&world.picture_palette(scheme), scale, out)),
            Self::Cells => {
                let format = cell_format::<S>(destination)?;
                destination.write(Kind::Cells, |out| world.write_cells(format, out))
            }
            Self::Checkpoint => destination.write(Kind::Checkpoint, |out| {
                let (name, version) = world.checkpoint_kind();
                checkpoint::write(name, version, out, |out| world.write_checkpoint(out))
            }),
        }
    }
}

/// The most pixels a cell that a PNG of `world` can have.
fn largest_scale(world: &impl Simulation) -> u32 {
    let size = world.picture_size();
    (LONGEST_PNG_SIDE / size.width.max(size.height)).min(SCALE.max as u32)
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
    /// How the last picture was shrunk, if it was.
    pub(super) shrinkage: Option<String>,
}

impl Snapshots {
    fn destination(&self, turn: Turn) -> Destination {
        self.series
            .as_ref()
            .map_or_else(|| self.pattern.clone(), |series| Destination::File(series.name(turn)))
    }
}

/// Whether cells that passed their check before the run have since outgrown their format, or the memory for it.
fn is_for_size(error: &Error) -> bool {
    matches!(error, Error::Setting(_))
        || matches!(error, Error::Write(_, cause) if cause.kind() == ErrorKind::OutOfMemory)
}

/// `a.mc` for `a.rle`, or else `a-2.mc` and so on: the first that no file has.
fn free_name_beside(destination: &Destination, extension: &str) -> Destination {
    let path = match destination {
        Destination::File(path) if !destination.is_stream() => path,
        _ => Path::new("cells"),
    };
    let mut free = path.with_extension(extension);
    for number in 2.. {
        if !store::exists(&free) {
            break;
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.{extension}"));
        free.set_file_name(name);
    }
    Destination::File(free)
}

impl<S: Simulation> Recorder<S> for Snapshots {
    fn record(&mut self, world: &S) -> Result<(), Error> {
        self.shrinkage = self.kind.shrinkage(world).filter(|_| self.pattern != Destination::Stdout);
        let destination = self.destination(world.turn());
        match (self.kind.write(world, &destination), S::ROOMIEST_FORMAT) {
            (Err(error), Some(extension)) if self.kind == Snapshot::Cells && is_for_size(&error) => {
                let beside = free_name_beside(&destination, extension);
                let outcome = match self.kind.write(world, &beside) {
                    Ok(()) => format!("The cells are in {beside}"),
                    Err(error) => text::capitalised(&error.to_string()),
                };
                Err(Error::Refused(format!("{destination} was not written: {error}. {outcome}")))
            }
            (outcome, _) => outcome,
        }
    }

    fn close(self: Box<Self>) -> Result<String, Error> {
        Ok(format!("{}{}", self.pattern, self.shrinkage.unwrap_or_default()))
    }
}
