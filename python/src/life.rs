//! Life, from an array to an array.

use biotope_controller::Error;
use biotope_controller::arguments::TURNS;
use biotope_model::life::{Edge, Life, Pattern, Rule, Shape};
use biotope_model::{Cell, Cells, SettingError, Turn, WholeParameter, quoted};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::arrays::{self, States};
use crate::gil;

const GENERATIONS: WholeParameter = WholeParameter { name: "the number of generations", ..TURNS };

/// The cells so many generations later.
#[pyfunction]
pub(crate) fn run_life<'py>(
    py: Python<'py>,
    cells: States<'py>,
    generations: String,
    rule: String,
    edge: String,
) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let cells = arrays::cells(&cells)?;
    let later = gil::interruptibly(py, move |caller| {
        let last = Turn(GENERATIONS.parse(&generations).map_err(|error| error.in_field("generations"))?);
        let mut life =
            populated(&cells, &rule, edge.parse::<Edge>().map_err(|error| error.in_field("edge"))?)?;
        while life.turn() < last && !caller.has_left() {
            life.fast_forward(last);
            if let Some(reason) = life.outgrown().filter(|_| life.turn() < last) {
                return Err(Error::Refused(reason));
            }
        }
        Ok(Cells::of(&life.try_pattern(life.wide_extent())?)?)
    })?;
    arrays::of_cells(py, later)
}

fn populated(cells: &Cells, rule: &str, edge: Edge) -> Result<Life, SettingError> {
    let (parsed, None) = Rule::parse(rule)? else {
        return Err(SettingError::new(format!(
            "rule must have no bounds, unlike {}: the array gives the size, and edge the rest",
            quoted(rule)
        )));
    };
    let mut life = Life::new(Shape::new(cells.dimensions().layer(), edge)?, parsed)?;
    let living =
        cells.states().chunks(cells.dimensions().layer().width as usize).zip(0..).flat_map(|(row, y)| {
            row.iter().zip(0..).filter(|&(&state, _)| state != 0).map(move |(_, x)| Cell { x, y })
        });
    let (pattern, corner) = Pattern::of_cells(living)?;
    match life.place(&pattern, corner)? {
        0 => Ok(life),
        lost => Err(SettingError::new(format!(
            "with edge='rim' the outermost cells must be dead, but cells has {lost} alive there"
        ))),
    }
}
