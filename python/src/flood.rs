//! The Flood-It solver, from an array to an array.

use biotope_model::SettingError;
use biotope_model::flood::solver::{self, Effort};
use biotope_model::flood::{Board, Colour};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{self, States};
use crate::gil;

/// The colours to play, and whether it is proved that no solution is shorter.
#[pyfunction]
pub(crate) fn solve_flood<'py>(
    py: Python<'py>,
    board: States<'py>,
    start: String,
    fast: bool,
) -> PyResult<(Bound<'py, PyArray1<u8>>, bool)> {
    let cells = arrays::cells(&board)?;
    let effort = if fast { Effort::Fast } else { Effort::Optimal };
    let solution = gil::interruptibly(py, move |caller| {
        let colours = cells.states().iter().map(|&state| colour(state)).collect::<Result<_, _>>()?;
        let board = Board::new(cells.dimensions().layer(), colours)?
            .flooded_from(start.parse().map_err(|error: SettingError| error.in_field("start"))?);
        Ok(solver::solve(&board, effort, &|| caller.has_left()))
    })?;
    let moves = solution.moves.iter().map(|colour| colour.index() as u8);
    Ok((PyArray1::from_iter(py, moves), solution.is_proved))
}

fn colour(state: u8) -> Result<Colour, SettingError> {
    let found = char::from_digit(state.into(), 10).and_then(Colour::of);
    found.ok_or_else(|| SettingError::must_be("a colour", "from 0 to 9", &state.to_string()))
}
