//! When work that is done in ticks goes on.

use std::time::Duration;

/// When a [`Runner`](crate::Runner) needs its next tick. An earlier tick does no harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NextTick {
    /// At once, since there is more to do.
    Now,
    /// At this time, or after the next command if that comes first.
    At(Duration),
    /// After the next command.
    AfterCommand,
    /// Never: its controller is gone, and all its files are complete.
    Never,
}
