//! A sweep's summary, from which Python asks for crossings, slopes and figures.

use std::path::PathBuf;
use std::sync::Arc;

use biotope_controller::Error;
use biotope_controller::figure::{self, PlotOptions};
use biotope_controller::sweep::{Analysis, Report, Summary, summarize_with_curves};
use biotope_model::SettingError;
use pyo3::prelude::*;

use crate::bytes::Bytes;
use crate::fields::{self, Texts};
use crate::gil;

/// The arguments of an [`Analysis`].
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct AnalysisArgs {
    /// The values of a figure's fields.
    texts: Texts,
    crossings: bool,
    /// As `FROM:TO`.
    slope: Option<String>,
}

impl AnalysisArgs {
    fn analysis(self) -> Result<Analysis, SettingError> {
        Ok(Analysis {
            figure: PlotOptions::parse(&fields::values(figure::fields::FIELDS, self.texts)?)?,
            marks_crossings: self.crossings,
            slope: self.slope.map(|turns| turns.parse()).transpose()?,
        })
    }
}

#[pyclass(frozen, module = "pybiotope._native")]
pub(crate) struct Findings(Arc<Summary>);

impl Findings {
    fn answer<T: Send + 'static>(
        &self,
        py: Python<'_>,
        asked: AnalysisArgs,
        work: impl FnOnce(&Analysis, &Summary) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let summary = self.0.clone();
        gil::interruptibly(py, move |_| work(&asked.analysis()?, &summary))
    }
}

/// A table as CSV, and the notes on it.
fn table_and_notes(Report { table, notes }: Report) -> (Bytes, Vec<String>) {
    (Bytes(table.into_bytes()), notes)
}

#[pymethods]
impl Findings {
    /// The findings of a file of `rows`, and of the files beside it.
    #[new]
    fn new(py: Python<'_>, rows: PathBuf) -> PyResult<Self> {
        gil::interruptibly(py, move |_| Ok(Self(summarize_with_curves(&[rows])?.summary.into())))
    }

    fn crossings(&self, py: Python<'_>, asked: AnalysisArgs) -> PyResult<(Bytes, Vec<String>)> {
        self.answer(py, asked, |analysis, summary| Ok(table_and_notes(analysis.crossings(summary)?)))
    }

    fn slopes(&self, py: Python<'_>, asked: AnalysisArgs) -> PyResult<(Bytes, Vec<String>)> {
        self.answer(py, asked, |analysis, summary| Ok(table_and_notes(analysis.slopes(summary)?)))
    }

    /// The figure as JSON.
    fn figure(&self, py: Python<'_>, asked: AnalysisArgs) -> PyResult<String> {
        self.answer(py, asked, Analysis::describe)
    }
}
