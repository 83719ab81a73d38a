//! What a command line or a file puts in the window.

use std::path::{Path, PathBuf};

use biotope_controller::{AnyFile, Error, Saved, flood, life, race, rps, vehicles};
use biotope_model::rps::Community;

use crate::tab::Tab;

pub(crate) enum Opening {
    /// With the settings that it had last.
    Tab(Tab),
    Rps(Box<rps::Start>),
    /// Species, and the file that they came from.
    Dominance(Community, PathBuf),
    Life(Box<life::Start>),
    Flood(Box<flood::Start>),
    Vehicles(vehicles::Start),
    Race(race::Start),
    Checkpoint(Saved),
}

impl Opening {
    pub(crate) fn of_file(path: &Path) -> Result<Self, Error> {
        Ok(match AnyFile::open(path)? {
            AnyFile::Checkpoint(saved) => Self::Checkpoint(saved),
            AnyFile::Pattern(start) => Self::Life(start),
            AnyFile::Dominance(community) => Self::Dominance(community, path.into()),
            AnyFile::Board(start) => Self::Flood(start),
            AnyFile::Roster(start) => Self::Race(start),
            _ => return Err(Error::Refused("this kind of file cannot be shown in the window".into())),
        })
    }

    pub(crate) fn tab(&self) -> Tab {
        match self {
            Self::Tab(tab) => *tab,
            Self::Life(_) | Self::Checkpoint(Saved::Life(_)) => Tab::Life,
            Self::Flood(_) => Tab::Flood,
            Self::Vehicles(_) | Self::Checkpoint(Saved::Vehicles(_)) => Tab::Vehicles,
            Self::Race(_) => Tab::Race,
            Self::Rps(_) | Self::Dominance(..) | Self::Checkpoint(_) => Tab::Ecosystem,
        }
    }
}
