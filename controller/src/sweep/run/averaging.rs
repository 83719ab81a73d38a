//! The time averages of one batch, and the turns at which it must stop for them.

use biotope_model::lattice::{Replicas, TimeAverages};
use biotope_model::{OutOfMemory, Turn};

use crate::picks::PickedTurns;
use crate::sweep::plan::checked::Plan;
use crate::sweep::plan::order::Batch;
use crate::sweep::statistics::moments::RunAverage;

/// A batch is asked once in so many picked turns whether its runs are over, since the answer has a cost.
const TURNS_A_QUESTION: u64 = 16;

pub(super) struct Averaging {
    pub(super) averages: TimeAverages,
    picks: PickedTurns,
    burn_in: Turn,
    /// Whether a measure counts the events between two picked turns. The batch then stops at those of the burn-in too.
    counts_events: bool,
    /// Whether all turns may be added at once when the runs are over. They may not if a measure reads the turn, or if a
    /// series stops at each anyway.
    may_skip: bool,
    /// Whether the runs were over at the picked turn before, so that nothing has happened since and nothing will.
    is_over: bool,
}

impl Averaging {
    /// There is none if the point of `batch` has no burn-in.
    pub(super) fn of(plan: &Plan, batch: Batch) -> Option<Self> {
        let Plan { request, schema, .. } = plan;
        let point = &plan.points[batch.point];
        let burn_in = point.burn_in?;
        let model = point.settings.model();
        let (runs, turns) = (batch.runs.count() as usize, point.averaged_turns(request));
        Some(Self {
            averages: TimeAverages::new(model, point.place.cells, schema.measures.len(), runs, turns),
            picks: point.picks(request),
            burn_in,
            counts_events: schema.measures.iter().any(|&measure| model.counts_events(measure)),
            may_skip: !request.has_series()
                && !schema.measures.iter().any(|&measure| model.reads_turn(measure)),
            is_over: false,
        })
    }

    /// The next turn after `turn` that it must see, or else the last.
    pub(super) fn stop_after(&self, turn: Turn) -> Turn {
        if self.averages.turns_left() == 0 {
            self.picks.last
        } else if self.counts_events && !self.is_over {
            self.picks.after(turn)
        } else {
            self.picks.after(turn.max(self.burn_in))
        }
    }

    /// Takes in the turn that `replicas` have reached, if that is picked. It works in slices, and tells whether it is done.
    pub(super) fn take_turn(&mut self, replicas: &mut Replicas) -> Result<bool, OutOfMemory> {
        let (turn, left) = (replicas.turn(), self.averages.turns_left());
        if left == 0 || !self.picks.contains(turn) {
            return Ok(true);
        }
        if turn <= self.burn_in {
            replicas.pass_over(&mut self.averages);
        } else if !replicas.average(&mut self.averages, if self.is_over { left } else { 1 })? {
            return Ok(false);
        }
        if self.may_skip && (turn <= self.burn_in || left.is_multiple_of(TURNS_A_QUESTION)) {
            self.is_over = replicas.is_over();
        }
        Ok(true)
    }

    /// The averages of the run at this place in the batch, as its row is to have them.
    pub(super) fn of_run(&self, run: usize) -> Vec<Option<RunAverage>> {
        let averages = self.averages.of_run(run);
        averages
            .map(|it| it.map(|it| RunAverage::new(it.mean, [it.square, it.fourth_power], it.drift)))
            .collect()
    }
}
