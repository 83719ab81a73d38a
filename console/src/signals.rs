//! Requests to end, which a run answers by completing its files.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use biotope_controller::Error;
use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that has come, or 0.
pub(crate) struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub(crate) fn catch() -> Result<Self, Error> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)
                .map_err(|error| Error::Refused(format!("cannot catch signal {signal}: {error}")))?;
        }
        Ok(Self(caught))
    }

    pub(crate) fn have_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// In raw mode, Ctrl-C comes as a key.
    pub(crate) fn interrupt(&self) {
        self.0.store(SIGINT as usize, Ordering::Relaxed);
    }

    /// 128 and the signal's number, as shells have it.
    pub(crate) fn exit_code(&self) -> ExitCode {
        match self.0.load(Ordering::Relaxed) {
            0 => ExitCode::SUCCESS,
            signal => ExitCode::from(128 + signal as u8),
        }
    }
}

/// Makes a write past `ulimit -f` fail with a message, as on a full disk. Its signal would end the program.
pub(crate) fn outlive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// SIGHUP, unless `nohup` has set it to be ignored. Linux tells; elsewhere the sign of `nohup` is
/// that no output goes to a terminal.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::{IsTerminal, stderr, stdout};

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ignored =
        mask.map_or(!stdout().is_terminal() && !stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 1);
    (!ignored).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
