//! Work on many items that also runs where there are no threads.

use std::ops::ControlFlow;
use std::pin::pin;

use futures_lite::future::{block_on, poll_once, yield_now};
use web_time::Instant;

use super::ordered_map::{Event, REPORT_INTERVAL, map_in_order};
use crate::error::Error;
use crate::host::jobs::HAS_THREADS;

/// As [`map_in_order`], with `consume` called for each event until it breaks or fails.
///
/// With threads, this blocks. Without, it takes one item after another, and yields whenever `work` does.
pub(crate) async fn for_each_in_order<Item: Send, T: Send>(
    items: impl Iterator<Item = Item>,
    threads: usize,
    lookahead: usize,
    work: impl AsyncFn(Item, &dyn Fn() -> bool) -> T + Sync,
    mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, Error>,
) -> Result<ControlFlow<()>, Error> {
    if !HAS_THREADS {
        return one_by_one(items, work, consume).await;
    }
    let work = |item, cancelled: &dyn Fn() -> bool| block_on(work(item, cancelled));
    map_in_order(items, threads, lookahead, work, |events| {
        events.map(&mut consume).find(is_end).unwrap_or(Ok(ControlFlow::Continue(())))
    })
}

fn is_end(outcome: &Result<ControlFlow<()>, Error>) -> bool {
    !matches!(outcome, Ok(ControlFlow::Continue(())))
}

async fn one_by_one<Item, T>(
    items: impl Iterator<Item = Item>,
    work: impl AsyncFn(Item, &dyn Fn() -> bool) -> T,
    mut consume: impl FnMut(Event<T>) -> Result<ControlFlow<()>, Error>,
) -> Result<ControlFlow<()>, Error> {
    let mut reported = Instant::now();
    for item in items {
        // Work that is cancelled is simply dropped.
        let mut slices = pin!(work(item, &|| false));
        loop {
            yield_now().await;
            if reported.elapsed() >= REPORT_INTERVAL {
                if consume(Event::TimeToReport)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                reported = Instant::now();
            }
            if let Some(result) = poll_once(&mut slices).await {
                if consume(Event::Result(result))?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                break;
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_threads_results_come_in_order_and_each_poll_does_one_slice_at_most() {
        let slices = std::cell::Cell::new(0);
        let work = async |item, _: &dyn Fn() -> bool| {
            for _ in 0..item {
                slices.set(slices.get() + 1);
                yield_now().await;
            }
            item
        };
        let mut results = Vec::new();
        {
            let mut all = pin!(one_by_one([3, 0, 2].into_iter(), work, |event| {
                if let Event::Result(result) = event {
                    results.push(result);
                }
                Ok(ControlFlow::Continue(()))
            }));
            while block_on(poll_once(&mut all)).is_none() {
                assert!(slices.replace(0) <= 1);
            }
        }
        assert_eq!(results, [3, 0, 2]);
    }

    #[test]
    fn without_threads_a_consumer_can_cancel_work_that_would_never_end() {
        let endless = async |_, _: &dyn Fn() -> bool| std::future::pending::<()>().await;
        let ending = block_on(one_by_one(0..9, endless, |_| Ok(ControlFlow::Break(()))));
        assert!(ending.unwrap().is_break());
    }
}
