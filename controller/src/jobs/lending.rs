//! The threads that a large world is lent. They live for one slice of its work, so a process may fork between two slices.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use biotope_model::Threads;

use super::ordered_map::cores;

/// This many threads are harmless on any machine, and are allowed in case its cores were miscounted.
const THREADS_ALWAYS_ALLOWED: usize = 8;

/// The most threads that are started on this machine. Far more threads than cores would spend their time looking for work.
pub(crate) fn most_threads() -> usize {
    cores().max(THREADS_ALWAYS_ALLOWED)
}

/// So many threads for one world, or else one for each core.
pub fn threads_for_a_world(chosen: Option<NonZeroUsize>) -> Threads {
    lent(chosen_or_all(chosen))
}

fn chosen_or_all(chosen: Option<NonZeroUsize>) -> usize {
    // Counting the cores reads files, which takes longer than a small world's run.
    static CORES: OnceLock<usize> = OnceLock::new();
    chosen.map_or_else(|| *CORES.get_or_init(cores), |count| count.get().min(most_threads()))
}

fn lent(count: usize) -> Threads {
    Threads::new(NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN), |count, work| {
        thread::scope(|scope| {
            for _ in 1..count {
                // The others do the share of a thread that the system refuses.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    })
}

/// Shares some threads among the runs that are under way, so that a few large runs leave no core idle.
pub(crate) struct Lender {
    threads: usize,
    borrowers: AtomicUsize,
}

/// A run counts as under way while it has this.
pub(crate) struct Borrower<'a>(&'a Lender);

impl Lender {
    pub(crate) fn new(chosen: Option<NonZeroUsize>) -> Self {
        Self { threads: chosen_or_all(chosen), borrowers: AtomicUsize::new(0) }
    }

    pub(crate) fn borrower(&self) -> Borrower<'_> {
        self.borrowers.fetch_add(1, Ordering::Relaxed);
        Borrower(self)
    }
}

impl Borrower<'_> {
    /// Its share at this moment.
    pub(crate) fn threads(&self) -> Threads {
        lent(self.0.threads / self.0.borrowers.load(Ordering::Relaxed))
    }
}

impl Drop for Borrower<'_> {
    fn drop(&mut self) {
        self.0.borrowers.fetch_sub(1, Ordering::Relaxed);
    }
}
