//! Reading and writing pipes in a way that a request to end can break off.
//!
//! The system resumes a call that a signal has interrupted. So nothing here makes a call that could
//! block: it polls the pipe until that is ready, and between two polls it checks a flag.
//! Windows cannot poll a pipe, so there the streams are used as they are.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// From now on, the program waits no more than a second for the other end of a pipe. A reader that
/// keeps reading still gets all that is written.
pub fn stop_waiting() {
    IS_ENDING.store(true, Ordering::Relaxed);
}

/// A stream that [`stop_waiting`] applies to. It has no buffer.
///
/// Once it has given up, it drops what it is given, and each flush fails with
/// [`io::ErrorKind::TimedOut`]. A run therefore reaches a whole turn, and completes its other files.
pub struct Interruptible<T> {
    /// `None` once it has given up.
    stream: Option<T>,
}

impl<T> Interruptible<T> {
    /// Wraps a stream that is open.
    pub fn new(stream: T) -> Self {
        Self { stream: Some(stream) }
    }
}

impl Interruptible<File> {
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { stream: system::open(path, |path| File::open(path))? })
    }

    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { stream: system::open(path, |path| File::create(path))? })
    }
}

impl Read for Interruptible<File> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let Some(file) = &mut self.stream else { return Err(gave_up_on("writer")) };
        system::read(file, bytes)?.ok_or_else(|| gave_up_on("writer"))
    }
}

impl<T: system::Output> Write for Interruptible<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(stream) = &mut self.stream
            && let Some(written) = system::write(stream, bytes)?
        {
            return Ok(written);
        }
        self.stream = None;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.as_mut().ok_or_else(|| gave_up_on("reader"))?.flush()
    }
}

fn gave_up_on(other_end: &str) -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, format!("interrupted while waiting for its {other_end}"))
}

/// Each function gives `None` if it gave up.
#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    use std::path::Path;
    use std::sync::atomic::Ordering;
    use std::sync::mpsc;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::Errno;

    /// The flag is checked this often.
    const POLL_INTERVAL: Duration = Duration::from_millis(50);
    /// These make up the second that a slow reader is allowed.
    const POLLS_AFTER_THE_REQUEST: u32 = 20;

    /// A stream that can be asked whether it has room.
    pub trait Output: Write + AsFd {}

    impl<T: Write + AsFd> Output for T {}

    /// Calls `attempt`, which waits for [`POLL_INTERVAL`] at most, until it gives something.
    fn wait_for<T>(mut attempt: impl FnMut() -> io::Result<Option<T>>) -> io::Result<Option<T>> {
        let mut polls_left = POLLS_AFTER_THE_REQUEST;
        while polls_left > 0 {
            if let Some(result) = attempt()? {
                return Ok(Some(result));
            }
            if super::IS_ENDING.load(Ordering::Relaxed) {
                polls_left -= 1;
            }
        }
        Ok(None)
    }

    /// A stream that has failed or closed counts as ready, so that the call after this one reports it.
    fn is_ready(stream: &impl AsFd, wanted: PollFlags) -> io::Result<bool> {
        let timeout = Timespec { tv_sec: 0, tv_nsec: POLL_INTERVAL.subsec_nanos().into() };
        match poll(&mut [PollFd::new(stream, wanted)], Some(&timeout)) {
            Ok(ready) => Ok(ready > 0),
            Err(Errno::INTR) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Opening a named pipe waits for its other end, so that is left to a thread that can be abandoned.
    pub(super) fn open(path: &Path, open: fn(&Path) -> io::Result<File>) -> io::Result<Option<File>> {
        if !path.metadata().is_ok_and(|found| found.file_type().is_fifo()) {
            return open(path).map(Some);
        }
        let (sender, opened) = mpsc::channel();
        let path = path.to_owned();
        std::thread::Builder::new().spawn(move || sender.send(open(&path)))?;
        wait_for(|| opened.recv_timeout(POLL_INTERVAL).ok().transpose())
    }

    pub(super) fn read(file: &mut File, bytes: &mut [u8]) -> io::Result<Option<usize>> {
        wait_for(|| if is_ready(file, PollFlags::IN)? { file.read(bytes).map(Some) } else { Ok(None) })
    }

    /// A pipe that is ready has room for `PIPE_BUF` bytes. A longer write could block.
    pub(super) fn write(stream: &mut impl Output, bytes: &[u8]) -> io::Result<Option<usize>> {
        let piece = &bytes[..bytes.len().min(rustix::pipe::PIPE_BUF)];
        wait_for(|| {
            if is_ready(stream, PollFlags::OUT)? {
                Ok(Some(rustix::io::write(&*stream, piece)?))
            } else {
                Ok(None)
            }
        })
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::File;
    use std::io::{self, Read, Write};
    use std::path::Path;

    /// Any stream, since none is asked whether it has room.
    pub trait Output: Write {}

    impl<T: Write> Output for T {}

    pub(super) fn open(path: &Path, open: fn(&Path) -> io::Result<File>) -> io::Result<Option<File>> {
        open(path).map(Some)
    }

    pub(super) fn read(file: &mut File, bytes: &mut [u8]) -> io::Result<Option<usize>> {
        file.read(bytes).map(Some)
    }

    pub(super) fn write(stream: &mut impl Output, bytes: &[u8]) -> io::Result<Option<usize>> {
        stream.write(bytes).map(Some)
    }
}
