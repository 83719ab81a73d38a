//! A model: that of a file, or the five arguments' species.

use std::ffi::OsString;
use std::path::PathBuf;

use biotope_controller::picture::{Rgb, Scheme};
use biotope_controller::{lattice, rps};
use biotope_model::lattice::Model as LatticeModel;
use biotope_model::rps::{Community, Rules, SPECIES};
use biotope_model::{SettingError, WholeParameter};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::gil;

/// What stands for the three exponents among the five arguments' parameters.
pub(crate) const MOBILITY: &str = "mobility";

#[pyclass(frozen, eq, from_py_object, module = "pybiotope._native")]
#[derive(Clone, PartialEq)]
pub(crate) struct Model {
    pub(crate) lattice: LatticeModel,
    /// Only the five arguments' model has one.
    pub(crate) community: Option<Community>,
}

impl From<LatticeModel> for Model {
    fn from(lattice: LatticeModel) -> Self {
        Self { lattice, community: None }
    }
}

impl From<Community> for Model {
    fn from(community: Community) -> Self {
        let mut rules = Rules::default();
        rules.community = community;
        Self { lattice: rules.setup().model, community: Some(rules.community) }
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn open(py: Python<'_>, name_or_path: OsString) -> PyResult<Self> {
        gil::interruptibly(py, move |_| lattice::open_model(&name_or_path).map(Self::from))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: String) -> PyResult<Self> {
        let parsed = gil::released(py, || LatticeModel::parse(&text))?;
        parsed.map(Self::from).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    #[staticmethod]
    fn of_cycle(species: &str) -> PyResult<Self> {
        SPECIES.parse(species).and_then(Community::cycle).map(Self::from).map_err(exception)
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
        gil::interruptibly(py, move |_| rps::read_dominance(&path).map(Self::from))
    }

    /// Refuses a name that is not that of one of its parameters.
    fn check_parameter(&self, name: &str) -> PyResult<()> {
        if self.community.is_some() && name == MOBILITY {
            return Ok(());
        }
        self.lattice
            .parameter_place(name)
            .map(drop)
            .map_err(|error| exception(error.prefixed("in parameters, ")))
    }

    fn built_in_name(&self) -> Option<&'static str> {
        self.lattice.built_in_name()
    }

    fn text(&self) -> &str {
        self.lattice.text()
    }

    fn about(&self) -> &str {
        self.lattice.about()
    }

    fn states(&self) -> &[String] {
        self.lattice.states()
    }

    fn species(&self) -> Vec<&str> {
        self.lattice.species().iter().map(|species| &*self.states()[usize::from(species.state())]).collect()
    }

    fn parameters(&self) -> Vec<(&str, f64)> {
        self.lattice.parameters().iter().map(|parameter| (&*parameter.name, parameter.value)).collect()
    }

    fn colours(&self) -> Vec<String> {
        let palette = match &self.community {
            Some(community) => rps::palette(community, Scheme::Standard),
            None => lattice::palette(&self.lattice, Scheme::Standard),
        };
        palette.0.iter().map(|Rgb([red, green, blue])| format!("#{red:02x}{green:02x}{blue:02x}")).collect()
    }

    fn dominance(&self) -> Option<Vec<Vec<f64>>> {
        self.community.as_ref().map(|community| community.to_parts().1)
    }
}

#[pyfunction]
pub(crate) fn built_in_names() -> Vec<&'static str> {
    LatticeModel::built_in_names().collect()
}
