//! Running a plan: its batches on all cores, its progress and its saves.

mod averaging;
pub(super) mod batch_run;
pub(super) mod estimate;
pub(super) mod job;
pub(super) mod progress;
pub(super) mod replay;
pub(super) mod round;
pub(super) mod running;
pub(super) mod saving;
pub(super) mod task;
