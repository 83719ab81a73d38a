//! The very moments of a batch's early extinctions.
//!
//! A batch finds an extinction only at the end of its turn. The middle of that turn is near enough for a late one. For
//! those of the first turns, the batch is run again from its seed or from a copy, and each turn that had one is traced.

use super::clock::SLICE_CYCLES;
use super::network::moment_of_loss;
use super::outcome::Outcome;
use super::possible_reactions::{PossibleReactions, held_in};
use crate::lattice::engine::sliced::{Lanes, Sliced, Trace};
use crate::lattice::engine::{Stepper, TIMED_TURNS};
use crate::threads::Threads;
use crate::time::Turn;

/// A traced step takes about so many times as long as another.
const TRACING_COST: f64 = 8.0;

/// This divides [`TIMED_TURNS`].
const TURNS_A_COPY: u64 = 4;

pub(super) struct Timing {
    replay: Sliced,
    possible_reactions: PossibleReactions,
    turn: Turn,
    /// The runs that are timed, each with its block and its lane there.
    pub(super) runs: Vec<(Outcome, (usize, usize))>,
}

/// The turns in which `run` had an extinction that is to be traced.
fn early_turns(run: &Outcome) -> impl Iterator<Item = Turn> {
    run.extinctions.iter().map(|gone| gone.turn).filter(|turn| (1..=TIMED_TURNS).contains(&turn.0))
}

/// Keeps a `copy` of a batch from not long before its first extinction, which spares the replay most of its turns.
pub(super) fn keep_copy(copy: &mut Option<(Sliced, Turn)>, batch: &Sliced, turn: Turn, runs: &[Outcome]) {
    if turn.0 <= TIMED_TURNS && turn.0.is_multiple_of(TURNS_A_COPY) && !Timing::is_needed(runs) {
        *copy = None;
        if turn.0 < TIMED_TURNS {
            *copy = batch.copy().ok().map(|batch| (batch, turn));
        }
    }
}

impl Timing {
    pub(super) fn is_needed(runs: &[Outcome]) -> bool {
        runs.iter().any(|run| early_turns(run).next().is_some())
    }

    /// `replay` is the batch of `runs` at a `turn` before any of their extinctions that are traced.
    pub(super) fn new(
        replay: Sliced,
        turn: Turn,
        possible_reactions: PossibleReactions,
        runs: Vec<(Outcome, (usize, usize))>,
    ) -> Self {
        Self { replay, possible_reactions, turn, runs }
    }

    /// The lanes of each block that have an extinction to trace in a turn that is `wanted`.
    fn lanes_with(&self, wanted: impl Fn(Turn) -> bool) -> Vec<Lanes> {
        let mut lanes = vec![Lanes::NONE; self.replay.cells.blocks.len()];
        for (run, (block, lane)) in &self.runs {
            lanes[*block].set(*lane, early_turns(run).any(&wanted));
        }
        lanes
    }

    /// Does a slice of work. Tells whether its runs now have all their times.
    pub(super) fn advance(&mut self) -> bool {
        let next = self.turn.next();
        if self.replay.share_of_turn().is_none() {
            let (now, ever) = (self.lanes_with(|turn| turn == next), self.lanes_with(|turn| turn >= next));
            if ever.iter().all(|&lanes| lanes == Lanes::NONE) {
                return true;
            }
            let Sliced { cells, traces, .. } = &mut self.replay;
            cells
                .blocks
                .iter_mut()
                .zip(ever)
                .for_each(|(block, lanes)| block.is_running = lanes != Lanes::NONE);
            traces.clear();
            if now.iter().any(|&lanes| lanes != Lanes::NONE) {
                traces.extend(
                    now.into_iter().zip(&cells.blocks).map(|(lanes, block)| Trace::new(lanes, block)),
                );
            }
        }
        self.replay.advance(self.turn, SLICE_CYCLES / TRACING_COST, Threads::ONE);
        if self.replay.share_of_turn().is_none() {
            self.turn = next;
            self.time_latest_turn();
        }
        false
    }

    fn time_latest_turn(&mut self) {
        let cells = &self.replay.cells;
        let mut held_in_blocks = vec![None; cells.blocks.len()];
        for (run, (block, lane)) in &mut self.runs {
            for (gone, time) in
                run.extinctions.iter().zip(&mut run.times).filter(|(gone, _)| gone.turn == self.turn)
            {
                let search = || cells.blocks[*block].search(cells.vectors, &|_| false).unwrap_or_default();
                let found = held_in_blocks[*block].get_or_insert_with(search);
                let last_seen = self.replay.last_seen_in(*block, *lane);
                let can_have = |states| {
                    self.possible_reactions
                        .network(states, Turn(self.turn.0 - 1))
                        .can_have(gone.species, states)
                };
                let moment = moment_of_loss(held_in(found, *lane), &last_seen, can_have);
                *time = (self.turn.0 - 1) as f64 + moment;
            }
        }
    }
}
