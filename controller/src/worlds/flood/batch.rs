//! Solves many boards on many threads, and hands their solutions over in order.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use biotope_model::flood::Board;
use biotope_model::flood::solver::{Effort, MEMORY_LIMIT, Solution, solve};

use crate::Error;

/// Unless told, no more searches run at once than fit in this at their limit.
const MEMORY_BYTES: u64 = 8 << 30;
/// The caller hears of new solutions this often. Most boards take far less than a wake-up is worth.
const REPORT_GAP: Duration = Duration::from_millis(50);

/// Solves `boards`, and calls `hear` many times a second with the solutions that come next in order.
/// They are the same with any number of threads.
///
/// Once `cancelled` says so, each board that was begun gets its best solution so far, and no other
/// is begun. An error from `hear` ends the work too.
pub fn solve_all(
    boards: &[Board],
    effort: Effort,
    threads: Option<NonZeroUsize>,
    cancelled: &(dyn Fn() -> bool + Sync),
    mut hear: impl FnMut(&[&Solution]) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = threads.map_or_else(|| threads_that_fit(effort), NonZeroUsize::get).min(boards.len());
    let solutions: Vec<OnceLock<Solution>> = boards.iter().map(|_| OnceLock::new()).collect();
    let (begun, retired, failed) = (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
    let (listener, stopped) = (thread::current(), || failed.load(Ordering::Relaxed) || cancelled());
    let work = || {
        let _retirement = Retirement { retired: &retired, listener: &listener };
        while !stopped() {
            let next = begun.fetch_add(1, Ordering::Relaxed);
            let Some(board) = boards.get(next) else { break };
            solutions[next].get_or_init(|| solve(board, effort, &stopped));
        }
    };
    let mut listen = || {
        let mut heard = 0;
        loop {
            let is_last = retired.load(Ordering::Acquire) == threads;
            let news: Vec<&Solution> = solutions[heard..].iter().map_while(OnceLock::get).collect();
            heard += news.len();
            hear(&news)?;
            if is_last {
                return Ok(());
            }
            thread::park_timeout(REPORT_GAP);
        }
    };
    thread::scope(|scope| {
        (0..threads)
            .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop))
            .map_err(|error| Error::Refused(format!("cannot start {threads} threads: {error}")))
            .and_then(|()| listen())
            .inspect_err(|_| failed.store(true, Ordering::Relaxed))
    })
}

fn threads_that_fit(effort: Effort) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    if effort == Effort::Optimal { cores.min((MEMORY_BYTES / MEMORY_LIMIT as u64) as usize) } else { cores }
}

/// Tells the listener that a thread has ended, even by a panic, so that it never waits for ever.
struct Retirement<'a> {
    retired: &'a AtomicUsize,
    listener: &'a thread::Thread,
}

impl Drop for Retirement<'_> {
    fn drop(&mut self) {
        self.retired.fetch_add(1, Ordering::Release);
        self.listener.unpark();
    }
}
