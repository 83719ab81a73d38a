//! A sweep's files: its rows, settings, sums and saved batches, and the tables that are made of them.

pub(super) mod columns;
pub(super) mod fit_tables;
pub(super) mod last_row;
pub(super) mod plan_file;
pub(super) mod products;
pub(super) mod rows;
pub(super) mod rows_file;
pub(super) mod state_files;
pub(super) mod summarize;
pub(super) mod sums_migration;
pub(super) mod tables;
