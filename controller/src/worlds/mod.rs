//! What the views need to know of each world.

pub mod rps;

use std::path::Path;

use biotope_model::rps::Ecosystem;

use crate::store::{self, checkpoint};
use crate::{Error, Simulation};

/// The world in a checkpoint.
#[non_exhaustive]
pub enum Saved {
    /// Rock-Paper-Scissors.
    Rps(Ecosystem),
}

impl Saved {
    /// Reads the checkpoint at `path`, or from standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        store::read(path, |file| {
            checkpoint::read(file, |name, world| match name {
                Ecosystem::NAME => Some(Ecosystem::read_checkpoint(world).map(Self::Rps)),
                _ => None,
            })
        })
    }
}
