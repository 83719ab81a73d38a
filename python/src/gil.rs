//! Work without the global interpreter lock, which Ctrl-C can interrupt and from which no panic escapes.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use biotope_controller::{Error, Job};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::exception;

/// Python gets to run its signal handlers this often.
pub(crate) const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// Cancelled work is waited for this long. What it needs beyond that, it does in the background.
const LONGEST_WIND_DOWN: Duration = Duration::from_millis(700);

fn bug(panic: &(dyn Any + Send)) -> PyErr {
    let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    PyRuntimeError::new_err(format!("a bug in Biotope: {}", words.unwrap_or("no more is known")))
}

/// Does short `work` on this thread, and lets Python's other threads run meanwhile.
pub(crate) fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| panic::catch_unwind(AssertUnwindSafe(work))).map_err(|panic| bug(&*panic))
}

enum Message {
    /// Something to do on the caller's thread, and where to say that it has been done.
    Call(Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>, Sender<()>),
    Finished,
}

/// The Python thread that waits for work in the background, as that work sees it.
pub(crate) struct Caller<'a> {
    messages: Sender<Message>,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Caller<'_> {
    /// Whether an exception has ended its wait, so that the work should stop.
    pub(crate) fn has_left(&self) -> bool {
        (self.is_cancelled)()
    }

    /// Has the caller's thread do `call`, and returns whether it did so without an exception.
    pub(crate) fn call(&self, call: impl FnOnce(Python<'_>) -> PyResult<()> + Send + 'static) -> bool {
        let (confirmation, confirmed) = mpsc::channel();
        self.messages.send(Message::Call(Box::new(call), confirmation)).is_ok() && confirmed.recv().is_ok()
    }
}

/// Does `work` of any length on another thread, while this one runs Python's signal handlers.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Caller<'_>) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (messages, mut inbox) = mpsc::channel();
    let waker = messages.clone();
    let wake = move || drop(waker.send(Message::Finished));
    let start = || Job::start_waking(wake, |is_cancelled, _| work(&Caller { messages, is_cancelled }));
    let mut job = Some(released(py, start)?);
    if let Err(exception) = serve(py, &mut inbox) {
        drop(job);
        py.detach(move || wind_down(&inbox));
        return Err(exception);
    }
    let result = released(py, || Job::finished(&mut job))?;
    result.ok_or_else(|| PyRuntimeError::new_err("a bug in Biotope: a job has no result"))?.map_err(exception)
}

/// Answers calls until the work has finished, or a call or a signal's handler raises an exception.
fn serve(py: Python<'_>, inbox: &mut Receiver<Message>) -> PyResult<()> {
    loop {
        let inbox = &mut *inbox;
        match py.detach(move || inbox.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(Message::Call(call, confirmation)) => {
                call(py)?;
                let _ = confirmation.send(());
            }
            Ok(Message::Finished) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        py.check_signals()?;
    }
}

/// Waits for cancelled work to end, which closes the channel. Its calls are dropped, and so fail.
fn wind_down(inbox: &Receiver<Message>) {
    let deadline = Instant::now() + LONGEST_WIND_DOWN;
    while inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
}
