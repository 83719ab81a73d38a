//! Cells and maps to and from NumPy's arrays of (height, width), or of (depth, height, width).

use std::io::{self, Write};

use biotope_model::{Cells, Dimensions, Map, SettingError};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::errors::exception;

/// An array of states, as the Python files hand it over: checked, and in C order.
pub(crate) type States<'py> = PyReadonlyArrayDyn<'py, u8>;

pub(crate) fn cells(array: &States<'_>) -> PyResult<Cells> {
    if !array.is_c_contiguous() {
        return Err(PyValueError::new_err("the array must be in C order"));
    }
    let size = dimensions(array.shape())?;
    let states = array.as_slice()?;
    Cells::new(size, Bytes::of(|copy| copy.write_all(states))?.0).map_err(exception)
}

/// It makes no copy.
pub(crate) fn of_cells(py: Python<'_>, cells: Cells) -> PyResult<Bound<'_, PyArrayDyn<u8>>> {
    let shape = cells.dimensions().array_shape();
    PyArray1::from_vec(py, cells.into_states()).reshape(shape)
}

/// The size of a lattice whose array has this `shape`: (height, width), or (depth, height, width).
fn dimensions(shape: &[usize]) -> PyResult<Dimensions> {
    let side = |axis: usize| shape.iter().rev().nth(axis).map_or(Ok(1), |&side| side.try_into());
    Ok(Dimensions { width: side(0)?, height: side(1)?, depth: side(2)? })
}

pub(crate) fn map(array: &PyReadonlyArrayDyn<'_, f64>) -> PyResult<Result<Map, SettingError>> {
    let (size, given) = (dimensions(array.shape())?, array.as_array());
    let mut values = Vec::new();
    values.try_reserve_exact(given.len()).map_err(io::Error::from)?;
    values.extend(given.iter().map(|value| value + 0.0));
    Ok(Map::new(size, values))
}
