//! Observers, which write a run's counts, pictures and checkpoints as it goes.

mod counts;
mod function;
mod history;
mod ledger;
mod movie;
mod outputs;
mod plot;
mod plotted;
mod snapshot;

pub use history::History;
pub(crate) use ledger::Ledger;
pub(crate) use movie::Movie;
pub use outputs::Outputs;
pub use snapshot::Snapshot;
