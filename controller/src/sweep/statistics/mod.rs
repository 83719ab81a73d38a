//! Means, probabilities and quartiles over runs, with errors that allow for the runs of a batch being alike.

mod average;
pub(super) mod column;
pub(super) mod crossing;
pub(super) mod curves;
mod interval;
mod jackknife;
pub(super) mod moments;
pub(super) mod observable;
pub(super) mod patches;
pub(super) mod quantity;
pub(super) mod record;
pub(super) mod size_pairs;
pub(super) mod slope;
pub(super) mod summary;
pub(super) mod tally;
mod times;

pub(super) use average::{Average, Averages, Method, Sums, insert_blanks};
pub(super) use interval::Estimate;
pub use interval::Interval;
pub(super) use times::Times;
