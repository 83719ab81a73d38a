//! What watches a run and writes it down.

mod counts;
mod history;
mod ledger;
mod movie;
mod observer;
mod outputs;
mod snapshot;

pub use history::History;
pub(crate) use ledger::Ledger;
pub(crate) use movie::Movie;
pub(crate) use observer::Observer;
pub use outputs::Outputs;
pub use snapshot::Snapshot;
