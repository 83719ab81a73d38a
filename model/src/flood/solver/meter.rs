//! Counts work, checks for cancellation, and ends a slice of the search.

use std::collections::TryReserveError;

use futures_lite::future::yield_now;

/// About a tenth of a millisecond.
const WORK_BETWEEN_POLLS: u64 = 100_000;
/// About a millisecond.
const WORK_A_SLICE: u64 = 1_000_000;

/// The search was cancelled, its work is spent, or the system refused it memory.
pub(super) struct Stopped;

impl From<TryReserveError> for Stopped {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// A unit of work takes about a nanosecond. It is counted from the search's steps and not by a clock, so
/// a budget gives the same solution on every machine.
pub(super) struct Meter<'a> {
    spent: u64,
    budget: u64,
    next_poll: u64,
    slice_ends: u64,
    cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    pub(super) fn new(budget: u64, cancelled: &'a dyn Fn() -> bool) -> Self {
        Self { spent: 0, budget, next_poll: 0, slice_ends: WORK_A_SLICE, cancelled }
    }

    pub(super) fn left(&self) -> u64 {
        self.budget.saturating_sub(self.spent)
    }

    pub(super) async fn yield_if_due(&mut self) {
        if self.spent >= self.slice_ends {
            self.slice_ends = self.spent + WORK_A_SLICE;
            yield_now().await;
        }
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.spent += work as u64;
        if self.spent < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.spent + WORK_BETWEEN_POLLS;
        if self.spent > self.budget || (self.cancelled)() { Err(Stopped) } else { Ok(()) }
    }
}
