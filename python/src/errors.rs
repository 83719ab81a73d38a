//! The controller's errors as Python's exceptions, worded with Python's names.

use std::io;

use biotope_controller::Error;
use biotope_model::{FormatError, Setting};
use pyo3::PyErr;
use pyo3::exceptions::{PyFileExistsError, PyMemoryError, PyValueError};

/// What Python calls each setting, by its key or its name in words, where that differs.
const KEYWORDS: &[(&str, &str)] = &[
    ("size", "sizes"),
    ("set", "parameters"),
    ("measure", "measures"),
    ("resume", "resume=True"),
    ("a sweep's engine", "engine"),
    ("the COUNT in log:COUNT", "the COUNT in every='log:COUNT'"),
    ("the edge", "edge"),
    ("the engine", "engine"),
    ("the event to stop at", "until"),
    ("the gap between picked turns", "every"),
    ("the neighbourhood", "neighbourhood"),
    ("the number of generations", "generations"),
    ("the number of runs", "runs"),
    ("the number of species", "species"),
    ("the number of threads", "threads"),
    ("the number of turns", "turns"),
    ("the reproduction exponent", "parameters['repr']"),
    ("the run", "run"),
    ("the seed", "seed"),
    ("the selection exponent", "parameters['selc']"),
    ("the shard", "shard"),
    ("the size", "size"),
    ("the start", "start"),
    ("the swap exponent", "parameters['swap']"),
];

/// A command line's notation for a pair of numbers, and Python's.
const NOTATIONS: &[(&str, &str)] = &[("WxH", "(width, height)"), ("Wx1", "(width, 1)"), ("I/N", "(I, N)")];

fn keyword(setting: &Setting) -> String {
    let known_as = setting.key().unwrap_or(setting.name());
    KEYWORDS.iter().find(|(name, _)| *name == known_as).map_or(known_as, |(_, keyword)| keyword).into()
}

/// The exception that stands for `error`.
pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(keyword);
    match error {
        Error::Setting(_) => PyValueError::new_err(
            NOTATIONS.iter().fold(message, |message, (typed, python)| message.replacen(typed, python, 1)),
        ),
        Error::Memory(_) => PyMemoryError::new_err(message),
        Error::Exists(_) => PyFileExistsError::new_err(message),
        // The kind chooses the subclass of OSError.
        Error::Read(_, FormatError::Io(cause)) | Error::Write(_, cause) => {
            io::Error::new(cause.kind(), message).into()
        }
        _ => PyValueError::new_err(message),
    }
}
