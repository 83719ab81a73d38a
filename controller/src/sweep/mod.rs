//! Experiments: many runs at each of many settings.
//!
//! A [`Request`] becomes a [`Plan`]. A [`Sweep`] runs that plan and writes a row for each run. Its
//! [`Summary`] can be written as a table or drawn, and [`summarize`] makes one from files of rows.

mod analysis;
mod files;
mod plan;
mod plot;
mod run;
mod statistics;

pub use analysis::Analysis;
pub use files::fit_tables::Report;
pub use files::products::Products;
pub use files::summarize::{Merged, join_shards, summarize, summarize_all, summarize_with_curves};
pub use files::tables::Table;
pub use plan::burn_in::BurnIn;
pub use plan::checked::Plan;
pub use plan::fields;
pub use plan::order::Shard;
pub use plan::request::{RUNS, Rates, Request};
pub use plan::setup_values::{MODEL_FILE, setup_values};
pub use plan::values::{parse_size, parse_values, values_by_step};
pub use plot::{CrossingMark, Figure, Layer, Results, Spot};
pub use run::estimate::{estimate_time, estimate_time_in_slices};
pub use run::job::{Product, SweepJob, Update};
pub use run::progress::Status;
pub use run::replay::Replay;
pub use run::running::{Sweep, THREADS};
pub use statistics::Interval;
pub use statistics::observable::Observable;
pub use statistics::slope::FitRange;
pub use statistics::summary::Summary;
pub use statistics::tally::Tally;
