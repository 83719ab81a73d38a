//! Rectangles of cells to and from NumPy's arrays of (height, width).

use biotope_model::{Cells, Grid, Size};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;

/// An array of states, as the Python files hand it over: checked, and in C order.
pub(crate) type States<'py> = PyReadonlyArray2<'py, u8>;

pub(crate) fn cells(array: &States<'_>) -> PyResult<Cells> {
    if !array.is_c_contiguous() {
        return Err(PyValueError::new_err("the array must be in C order"));
    }
    let size = Size { width: array.shape()[1].try_into()?, height: array.shape()[0].try_into()? };
    Cells::new(size, array.to_vec()?).map_err(exception)
}

/// A copy of a grid's states, which becomes an array without another copy.
pub(crate) struct Rows {
    size: Size,
    states: Vec<u8>,
}

impl Rows {
    pub(crate) fn of(grid: &impl Grid) -> Self {
        let size = grid.size();
        let mut states = vec![0; size.area() as usize];
        for (row, y) in states.chunks_mut(size.width as usize).zip(0..) {
            grid.read_row(y, row);
        }
        Self { size, states }
    }

    pub(crate) fn into_array(self, py: Python<'_>) -> PyResult<Bound<'_, PyArray2<u8>>> {
        PyArray1::from_vec(py, self.states).reshape([self.size.height as usize, self.size.width as usize])
    }
}
