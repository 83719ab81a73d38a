//! Running a model: one world, many runs at once, their extinctions and their checkpoints.

mod batch;
mod cells_file;
mod checkpoint;
mod clock;
mod extinction;
pub(crate) mod history;
mod losses;
mod network;
mod outcome;
mod possible_reactions;
mod rates_at;
mod readings;
mod replicas;
#[cfg(test)]
mod tests;
mod timing;
mod trial;
mod version_1;
mod world;

pub use checkpoint::StoredWorld;
pub use extinction::{Extinction, Until};
pub use outcome::{Outcome, Recording};
pub use replicas::Replicas;
pub(crate) use version_1::StoredKernel;
pub use world::Lattice;
