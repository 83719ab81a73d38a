//! Work that a world has done on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` gets a function that tells whether it has been cancelled.
    pub(crate) fn start(work: impl FnOnce(&dyn Fn() -> bool) -> T + Send + 'static) -> Self {
        let ((sender, result), cancelled) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let flag = cancelled.clone();
        thread::spawn(move || sender.send(work(&|| flag.load(Ordering::Relaxed))).is_ok());
        Self { result, cancelled }
    }

    /// The result of the job in `slot`, once it is there. That empties the slot.
    pub(crate) fn finished(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    pub(crate) fn wait(self) -> Option<T> {
        self.result.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
