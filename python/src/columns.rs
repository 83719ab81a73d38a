//! A sweep's CSV as NumPy columns. A column's type follows from its name and place, never from its values.

use std::collections::TryReserveError;

use biotope_controller::Error;
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::gil;

/// The columns of whole numbers that are never blank, besides the counts.
const WHOLE: &[&str] = &[
    "xdim", "ydim", "zdim", "cells", "run", "turn", "stopped", "batch", "clusters", "runs", "extinct",
    "distance",
];
/// A table of up to so many bytes is read in a few milliseconds.
const MOST_BYTES_READ_AT_ONCE: usize = 1 << 20;

enum Column {
    Whole(Vec<i64>),
    Seeds(Vec<u64>),
    /// A blank is NaN.
    Real(Vec<f64>),
    /// The few words that occur, and the place of each row's among them.
    Words {
        words: Vec<String>,
        places: Vec<u32>,
    },
}

impl Column {
    /// The empty column at `place` in `header`. A model's own names may be like any other, so they go by their places.
    fn new(header: &[&str], place: usize) -> Self {
        let lies_between =
            |first: &str, last: &str| header[..place].contains(&first) && header[place + 1..].contains(&last);
        let name = header[place].trim_end_matches('_');
        let has = |column: String| header.contains(&column.as_str());
        let is_count = has(format!("{name}_extinction"))
            || name.strip_suffix("_runs").is_some_and(|it| has(format!("{it}_mean")));
        match name {
            _ if lies_between("ydim", "engine") || lies_between("next_ydim", "crossing") => {
                Self::Real(Vec::new())
            }
            _ if lies_between("turn", "first_extinction") => Self::Whole(Vec::new()),
            _ if is_count => Self::Whole(Vec::new()),
            // Our column of that name has given way to the model's.
            _ if has(format!("{}_", header[place])) => Self::Real(Vec::new()),
            "engine" | "error_method" | "sweep" => Self::Words { words: Vec::new(), places: Vec::new() },
            // Only the tables without a turn have these of ours.
            "state" | "y" if !header.contains(&"turn") => {
                Self::Words { words: Vec::new(), places: Vec::new() }
            }
            "size" | "next_xdim" | "next_ydim" | "zdim" | "next_zdim" if !header.contains(&"turn") => {
                Self::Whole(Vec::new())
            }
            "burn_in" | "survivors"
                if header[..place].iter().any(|it| ["sweep", "error_method"].contains(it)) =>
            {
                Self::Whole(Vec::new())
            }
            "seed" => Self::Seeds(Vec::new()),
            // A model's own measure may be called so, and ours stand at the end.
            "zdim" | "cells"
                if header[place + 1..].iter().any(|later| later.trim_end_matches('_') != "cells") =>
            {
                Self::Real(Vec::new())
            }
            name if WHOLE.contains(&name) => Self::Whole(Vec::new()),
            _ => Self::Real(Vec::new()),
        }
    }

    fn reserve(&mut self, rows: usize) -> Result<(), TryReserveError> {
        match self {
            Self::Whole(values) => values.try_reserve_exact(rows),
            Self::Seeds(values) => values.try_reserve_exact(rows),
            Self::Real(values) => values.try_reserve_exact(rows),
            Self::Words { places, .. } => places.try_reserve_exact(rows),
        }
    }

    /// Gives `None` if `field` does not suit this column.
    fn push(&mut self, field: &str) -> Option<()> {
        match self {
            Self::Whole(values) => values.push(field.parse().ok()?),
            Self::Seeds(values) => values.push(field.parse().ok()?),
            Self::Real(values) => {
                values.push(if field.is_empty() { f64::NAN } else { field.parse().ok()? })
            }
            Self::Words { words, places } => {
                let place = words.iter().position(|word| word == field).unwrap_or(words.len());
                if place == words.len() {
                    words.push(field.into());
                }
                places.push(place as u32);
            }
        }
        Some(())
    }

    fn into_array(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ok(match self {
            Self::Whole(values) => PyArray1::from_vec(py, values).into_any(),
            Self::Seeds(values) => PyArray1::from_vec(py, values).into_any(),
            Self::Real(values) => PyArray1::from_vec(py, values).into_any(),
            Self::Words { words, places } => {
                let words = py.import("numpy")?.call_method1("array", (words, "str"))?;
                words.call_method1("take", (PyArray1::from_vec(py, places),))?
            }
        })
    }
}

/// The columns of a table that the controller has written, which has no quotes and no other delimiter.
#[pyfunction]
pub(crate) fn columns(py: Python<'_>, table: PyBackedBytes) -> PyResult<Bound<'_, PyDict>> {
    let parsed = if table.len() <= MOST_BYTES_READ_AT_ONCE {
        parse(&table).map_err(exception)?
    } else {
        gil::interruptibly(py, move |_| parse(&table))?
    };
    let columns = PyDict::new(py);
    for (name, column) in parsed {
        columns.set_item(name, column.into_array(py)?)?;
    }
    Ok(columns)
}

fn parse(table: &[u8]) -> Result<Vec<(String, Column)>, Error> {
    let damaged = |line: usize| Error::Refused(format!("line {line} of this sweep's table is damaged"));
    let mut lines = str::from_utf8(table).map_err(|_| damaged(1))?.split_terminator('\n');
    let header: Vec<&str> = lines.next().ok_or_else(|| damaged(1))?.split(',').collect();
    if let Some(place) = (0..header.len()).find(|&place| header[..place].contains(&header[place])) {
        return Err(Error::Refused(format!("two columns are called {}: rename that species", header[place])));
    }
    let mut columns: Vec<Column> = (0..header.len()).map(|place| Column::new(&header, place)).collect();
    let rows = lines.clone().count();
    for column in &mut columns {
        column.reserve(rows).map_err(|error| Error::Write("the sweep's columns".into(), error.into()))?;
    }
    for (line, number) in lines.zip(2..) {
        // For fields this short, a set of delimiters is searched faster than a single one.
        let mut fields = line.split([',']);
        for column in &mut columns {
            fields.next().and_then(|field| column.push(field)).ok_or_else(|| damaged(number))?;
        }
    }
    Ok(header.into_iter().map(String::from).zip(columns).collect())
}
