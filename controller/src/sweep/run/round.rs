//! The finished batches of one round, whose runs go into the rows in the order of their numbers.

use std::ops::ControlFlow;
use std::sync::Arc;

use biotope_model::Cells;

use super::task::Finished;
use crate::error::Error;
use crate::sweep::files::rows;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::coverage::RunSet;
use crate::sweep::plan::order::Batch;
use crate::sweep::statistics::record::Record;
use crate::sweep::statistics::summary::Summary;

pub(crate) struct Round<'a> {
    plan: &'a Plan,
    point: usize,
    batches: Vec<(Batch, Finished)>,
}

impl<'a> Round<'a> {
    /// It leaves out the runs that had rows when the sweep was `resumed`.
    pub(crate) fn new(
        mut batches: Vec<(Batch, Finished)>,
        point: usize,
        plan: &'a Plan,
        resumed: &RunSet,
    ) -> Self {
        for (_, Finished { records, cells, .. }) in &mut batches {
            let mut are_new = records.iter().map(|record| !resumed.contains(record.run));
            cells.retain(|_| are_new.next() == Some(true));
            records.retain(|record| !resumed.contains(record.run));
        }
        Self { plan, point, batches }
    }

    pub(crate) fn records(&self) -> Vec<&Record> {
        let mut records: Vec<&Record> =
            self.batches.iter().flat_map(|(_, finished)| &finished.records).collect();
        records.sort_by_key(|record| record.run);
        records
    }

    /// Gives `receive` the row and the cells of each run, if the plan keeps cells.
    pub(crate) fn hand_over(
        &mut self,
        mut receive: impl FnMut(Vec<u8>, Cells) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        let runs = self
            .batches
            .iter_mut()
            .flat_map(|(_, finished)| finished.records.iter().zip(finished.cells.drain(..)));
        let mut runs: Vec<_> = runs.collect();
        runs.sort_by_key(|(record, _)| record.run);
        let schema = &self.plan.schema;
        for (record, states) in runs {
            let label = self.plan.label(self.point);
            let mut row = (schema.header() + "\n").into_bytes();
            rows::write(&label, &[record], schema, &mut row)
                .map_err(|error| Error::Write("a row".into(), error))?;
            if receive(row, Cells::new(label.place.size, Arc::unwrap_or_clone(states))?).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub(crate) fn add_to(self, summary: &mut Summary) {
        let Self { plan, point, batches } = self;
        for (batch, finished) in batches {
            summary.add(&plan.label(point), plan.points[point].dealing.lanes(), &finished.records);
            if plan.request.has_curves() {
                summary.curves.add(
                    &plan.points[point],
                    plan.outline(point),
                    batch,
                    finished.sums,
                    finished.patches,
                );
            }
        }
    }
}
