//! Work that a world has done on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    thread: JoinHandle<T>,
    _cancel: Cancel,
}

struct Cancel(Arc<AtomicBool>);

impl Drop for Cancel {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<T: Send + 'static> Job<T> {
    /// `work` gets a function that tells whether it has been cancelled.
    pub(crate) fn start(work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let _cancel = Cancel(cancelled.clone());
        Self { thread: thread::spawn(move || work(&|| cancelled.load(Ordering::Relaxed))), _cancel }
    }

    /// The result of the job in `slot`, once it is there. That empties the slot.
    pub(crate) fn finished(slot: &mut Option<Self>) -> Option<T> {
        slot.take_if(|job| job.thread.is_finished()).map(Self::wait)
    }

    /// A panic in the work goes on here, so that nobody waits for ever.
    pub(crate) fn wait(self) -> T {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
