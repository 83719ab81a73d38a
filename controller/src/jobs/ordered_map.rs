//! A parallel map whose results come in the order of its items, whatever the number of threads.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::error::Error;

/// The time from one [`Event::TimeToReport`] to the next.
pub(super) const REPORT_INTERVAL: Duration = Duration::from_millis(50);
/// The memory that all threads together may take, unless the user chooses their number.
const MEMORY_BYTES: u64 = 8 << 30;

/// What the consumer of a map is given.
pub(crate) enum Event<T> {
    /// The result for the next item.
    Result(T),
    /// This comes regularly, however slow the items are, so that progress can be shown and Ctrl-C noticed.
    TimeToReport,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// One thread for each core, or fewer if they would take too much memory together.
pub(crate) fn threads_that_fit(bytes_a_thread: u64) -> usize {
    cores().min((MEMORY_BYTES / bytes_a_thread).max(1) as usize)
}

/// Applies `work` to `items` on so many `threads`, while `consume` reads the results on this thread.
///
/// At most `lookahead` items for each thread are taken and not yet consumed, which bounds the memory.
/// When `consume` returns, no further item is begun, and the function that `work` is given starts to
/// return true. The map then waits for the items under way, and drops their results.
pub(crate) fn map_in_order<Item: Send, T: Send, Total>(
    mut items: impl Iterator<Item = Item>,
    threads: usize,
    lookahead: usize,
    work: impl Fn(Item, &dyn Fn() -> bool) -> T + Sync,
    consume: impl FnOnce(&mut dyn Iterator<Item = Event<T>>) -> Result<Total, Error>,
) -> Result<Total, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Refused(format!("cannot start {threads} threads: {error}")))?;
    let is_cancelled = AtomicBool::new(false);
    let cancelled = &|| is_cancelled.load(Ordering::Relaxed);
    let work = &work;
    pool.in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        // The interval begins once the consumer is done with a report, or a slow one would get nothing else.
        let mut interval_began = None;
        let next_event = || {
            for item in items.by_ref().take(threads * lookahead - pending.len()) {
                let (sender, receiver) = mpsc::sync_channel(1);
                pending.push_back(receiver);
                scope.spawn_fifo(move |_| {
                    if !cancelled() {
                        let _ = sender.send(work(item, cancelled));
                    }
                });
            }
            let next = pending.front()?;
            let time_left =
                REPORT_INTERVAL.checked_sub(interval_began.get_or_insert_with(Instant::now).elapsed());
            match time_left.map(|timeout| next.recv_timeout(timeout)) {
                Some(Ok(result)) => {
                    pending.pop_front();
                    Some(Event::Result(result))
                }
                None | Some(Err(RecvTimeoutError::Timeout)) => {
                    interval_began = None;
                    Some(Event::TimeToReport)
                }
                // The work has panicked. The scope continues that panic when it ends.
                Some(Err(RecvTimeoutError::Disconnected)) => None,
            }
        };
        let total = consume(&mut std::iter::from_fn(next_event));
        is_cancelled.store(true, Ordering::Relaxed);
        total
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::thread::{sleep, yield_now};

    use super::*;

    fn results<T>(events: &mut dyn Iterator<Item = Event<T>>) -> impl Iterator<Item = T> {
        events.filter_map(|event| if let Event::Result(result) = event { Some(result) } else { None })
    }

    #[test]
    fn results_keep_their_order_when_the_first_item_finishes_last() {
        let has_reached_the_last = AtomicBool::new(false);
        let work = |item, _: &dyn Fn() -> bool| {
            has_reached_the_last.fetch_or(item == 9, Ordering::Relaxed);
            while item == 0 && !has_reached_the_last.load(Ordering::Relaxed) {
                yield_now();
            }
            item
        };
        let all = map_in_order(0..10, 2, 5, work, |events| Ok(Vec::from_iter(results(events))));
        assert_eq!(all.unwrap(), Vec::from_iter(0..10));
    }

    #[test]
    fn an_endless_list_is_read_no_further_than_the_lookahead() {
        let taken = Cell::new(0);
        let items = (0..).inspect(|_| taken.set(taken.get() + 1));
        let hundredth = map_in_order(items, 3, 4, |item, _| item, |events| Ok(results(events).nth(99)));
        assert_eq!(hundredth.unwrap(), Some(99));
        assert_eq!(taken.get(), 99 + 3 * 4);
    }

    #[test]
    fn a_consumer_that_is_slow_to_report_still_gets_its_results() {
        let events = map_in_order(
            0..4,
            1,
            1,
            |_, _| sleep(REPORT_INTERVAL),
            |events| {
                let slow = events.take(100).inspect(|event| {
                    if matches!(event, Event::TimeToReport) {
                        sleep(REPORT_INTERVAL + Duration::from_millis(1));
                    }
                });
                Ok(slow.filter(|event| matches!(event, Event::Result(()))).count())
            },
        );
        assert_eq!(events.unwrap(), 4);
    }

    #[test]
    fn a_consumer_can_cancel_work_that_would_never_end() {
        let work = |_, cancelled: &dyn Fn() -> bool| {
            while !cancelled() {
                yield_now();
            }
        };
        let first = map_in_order(0..9, 2, 1, work, |events| Ok(events.next()));
        assert!(matches!(first, Ok(Some(Event::TimeToReport))));
    }

    #[test]
    #[should_panic(expected = "in the work")]
    fn a_panic_reaches_the_caller() {
        let _ = map_in_order(
            0..9,
            2,
            1,
            |item, _| assert_ne!(item, 5, "in the work"),
            |events| Ok(events.count()),
        );
    }
}
