//! A lattice model.

use std::ffi::OsString;
use std::path::PathBuf;

use biotope_controller::lattice::{self, five_arguments};
use biotope_controller::picture::{Rgb, Scheme};
use biotope_model::lattice::Model as LatticeModel;
use biotope_model::rps::{Community, SPECIES};
use biotope_model::{Cells, FormatError, SettingError, WholeParameter};
use numpy::{PyArrayDyn, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays;
use crate::errors::{exception, in_argument};
use crate::gil;
use crate::parameters::MOBILITY;

#[pyclass(frozen, eq, from_py_object, module = "pybiotope._native")]
#[derive(Clone, PartialEq)]
pub(crate) struct Model(pub(crate) LatticeModel);

impl From<Community> for Model {
    fn from(community: Community) -> Self {
        Self(community.model())
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn open(py: Python<'_>, name_or_path: OsString) -> PyResult<Self> {
        gil::interruptibly(py, move |_| lattice::open_model(&name_or_path).map(Self))
    }

    /// With `keywords`, one for each line of the text, an error names the keyword and not the line.
    #[staticmethod]
    fn parse(py: Python<'_>, text: String, keywords: Option<Vec<String>>) -> PyResult<Self> {
        let parsed = gil::released(py, || LatticeModel::parse(&text))?;
        let keyword = |line: u64| keywords.as_ref()?.get(line.checked_sub(1)? as usize);
        parsed.map(Self).map_err(|error| match &error {
            FormatError::AtLine(line, words) | FormatError::AtWord(line, _, words)
                if let Some(keyword) = keyword(*line) =>
            {
                PyValueError::new_err(format!("in {keyword}: {words}"))
            }
            other => PyValueError::new_err(other.to_string()),
        })
    }

    #[staticmethod]
    fn stored_by_0_1(text: &str) -> PyResult<Self> {
        LatticeModel::stored_by_0_1(text).map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    #[staticmethod]
    fn of_cycle(species: &str) -> PyResult<Self> {
        SPECIES.parse(species).and_then(Community::cycle).map(Self::from).map_err(in_argument("species"))
    }

    /// Without `names`, the species are numbered as those of a file are.
    #[staticmethod]
    fn of_dominance(names: Option<Vec<String>>, matrix: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        let in_context = |error: SettingError| exception(error.prefixed("in dominance, "));
        let matrix = matrix.as_array();
        let count = WholeParameter { min: 2, ..SPECIES }.check(matrix.nrows() as u64).map_err(in_context)?;
        let names = names.unwrap_or_else(|| (1..=count).map(|number| format!("species_{number}")).collect());
        let probabilities = matrix.rows().into_iter().map(|row| row.to_vec()).collect();
        Community::new(names, probabilities).map(Self::from).map_err(in_context)
    }

    #[staticmethod]
    fn of_dominance_file(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        gil::interruptibly(py, move |_| five_arguments::read_dominance(&path).map(Self::from))
    }

    /// Refuses a name that is not that of one of its parameters.
    fn check_parameter(&self, name: &str) -> PyResult<()> {
        if name == MOBILITY && Community::of(&self.0).is_some() {
            return Ok(());
        }
        self.0.parameter_place(name).map(drop).map_err(|error| exception(error.prefixed("in parameters, ")))
    }

    fn has_codes(&self) -> bool {
        self.0.legend().has_codes()
    }

    /// The states of the cells in the bytes of a `.npy` file, which may hold its class codes.
    fn states_of<'py>(&self, py: Python<'py>, array: &[u8]) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let cells = Cells::from_npy(array, &self.0.legend());
        arrays::of_cells(py, cells.map_err(|error| PyValueError::new_err(format!("in start, {error}")))?)
    }

    fn built_in_name(&self) -> Option<&'static str> {
        self.0.built_in_name()
    }

    fn text(&self) -> &str {
        self.0.text()
    }

    fn about(&self) -> &str {
        self.0.about()
    }

    fn states(&self) -> &[String] {
        self.0.states()
    }

    fn species(&self) -> Vec<&str> {
        self.0.species().iter().map(|&species| self.0.species_name(species)).collect()
    }

    fn measures(&self) -> Vec<String> {
        self.0.measures().iter().map(ToString::to_string).collect()
    }

    fn parameters(&self) -> Vec<(&str, f64)> {
        self.0.parameters().iter().map(|parameter| (&*parameter.name, parameter.value)).collect()
    }

    fn colours(&self) -> Vec<String> {
        let palette = lattice::palette(&self.0, Scheme::Standard);
        palette.0.iter().map(|Rgb([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}")).collect()
    }

    fn dominance(&self) -> Option<Vec<Vec<f64>>> {
        Community::of(&self.0).map(|community| community.to_parts().1)
    }
}

#[pyfunction]
pub(crate) fn built_in_names() -> Vec<&'static str> {
    LatticeModel::built_in_names().collect()
}
