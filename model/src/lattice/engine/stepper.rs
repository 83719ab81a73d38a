//! What an engine must do.

use std::io::{self, Read, Write};
use std::ops::Range;

use fearless_simd::Level;

use super::ledger::Ledger;
use super::process::Process;
use crate::lattice::model::State;
use crate::memory::OutOfMemory;
use crate::random::{Generator, Seed};
use crate::setting_error::SettingError;
use crate::threads::Threads;
use crate::time::Turn;

/// What is known of an engine before it runs.
pub(in crate::lattice) struct Recipe {
    /// Says why it cannot run a process, if it cannot.
    pub(in crate::lattice) check: fn(&Process) -> Result<(), SettingError>,
    /// About how many processor cycles it takes for so many turns of so many runs. `auto` goes by this,
    /// so it must not depend on the CPU.
    pub(in crate::lattice) cycles: fn(&Process, Turn, u64) -> f64,
    /// About how much memory it takes for so many runs of one batch.
    pub(in crate::lattice) bytes: fn(&Process, u64) -> u64,
    /// Sets it to work on cells that are all in state 0.
    pub(in crate::lattice) start: fn(&Process, Origin) -> Started,
}

type Started = Result<Box<dyn Stepper>, OutOfMemory>;

/// What tells one start of an engine from another.
#[derive(Clone)]
pub(in crate::lattice) struct Origin {
    pub(in crate::lattice) seed: Seed,
    /// Which runs of the seed's batch are wanted. A single world shows the first.
    pub(in crate::lattice) lanes: Range<usize>,
    /// The vector code to use. It changes no result.
    pub(in crate::lattice) vectors: Level,
}

/// An engine at work: a world's cells, and all else that decides their future.
pub(in crate::lattice) trait Stepper: Send + Sync {
    /// Works on the turn that follows `turn`, until that ends or about `budget` processor cycles are spent on
    /// each of the `threads` that it has a use for.
    /// Each call does something, and how a turn is cut into calls and shared among threads must change nothing in it.
    fn advance(&mut self, turn: Turn, budget: f64, threads: Threads) -> Work;

    /// Passes over the turns after `turn` that it knows to have no event, up to `until` at most, and tells which turn it
    /// has reached. Whether it is asked to changes nothing in the run.
    fn skip_empty_turns(&mut self, turn: Turn, _until: Turn) -> Turn {
        turn
    }

    /// Whether no cell can change again, if it can tell without a search.
    fn is_frozen(&self) -> Option<bool> {
        None
    }

    /// When in the latest turn it last had a cell in `state`, which it now lacks, from 0 to 1, if it can tell.
    fn last_seen(&self, _state: State) -> Option<f64> {
        None
    }

    /// The events of its named reactions, and any fault that has stopped it. An engine that takes only constant rates
    /// has neither.
    fn ledger(&self) -> Option<&Ledger> {
        None
    }

    /// Readies it for another run of its process, in the memory that it has, and tells whether it could. Its cells must
    /// then be given a start.
    fn restart(&mut self, _origin: &Origin) -> bool {
        false
    }

    /// How much of the turn in progress has run, from 0 to 1. Between two turns there is none.
    fn share_of_turn(&self) -> Option<f64>;

    /// Takes up the rates of `process`, between two turns.
    fn follow(&mut self, process: &Process);

    fn cells(&self) -> &dyn Storage;

    /// The cells are changed from outside only between two turns.
    fn cells_mut(&mut self) -> &mut dyn Storage;

    /// Writes all but its process, even in the middle of a turn.
    fn write(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Takes the state that [`Stepper::write`] wrote after `turn`, of the same process and lanes.
    fn restore(&mut self, turn: Turn, file: &mut dyn Read) -> io::Result<()>;

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory>;
}

/// What one call of [`Stepper::advance`] did.
pub(in crate::lattice) struct Work {
    /// The events that it tried in the world, those that changed nothing included.
    pub(in crate::lattice) events: u64,
    /// About how many processor cycles that took, on each of its threads.
    pub(in crate::lattice) cycles: f64,
}

impl Work {
    pub(in crate::lattice) const NONE: Self = Self { events: 0, cycles: 0.0 };
}

/// A world's cells, however its engine lays them out.
pub(in crate::lattice) trait Storage {
    /// Gives each cell a state, with the probabilities in `shares`. All must be in state 0, unless their
    /// engine was [restarted](Stepper::restart).
    fn draw(&mut self, shares: &[f64], seed: Seed);

    /// Gives each of so many `cells` a state, with the probabilities that `shares_at` has for that cell.
    fn draw_each(&mut self, cells: usize, shares_at: &dyn Fn(usize) -> Vec<f64>, seed: Seed) {
        let mut generator = Generator::new(seed);
        for cell in 0..cells {
            self.set(cell, state_among(&shares_at(cell), generator.fraction()));
        }
    }

    fn set(&mut self, cell: usize, state: State);

    /// Gives `state` to one of so many `cells`, which `seed` picks.
    fn set_any(&mut self, cells: usize, state: State, seed: Seed) {
        self.set(Generator::new(seed).below(cells as u64) as usize, state);
    }

    fn state_of(&self, cell: usize) -> State;

    /// Fills `states` from the cell `first` on. On the tiled engine they must be whole rows.
    fn read(&self, first: usize, states: &mut [State]);

    /// The number of cells in each state.
    fn counts(&self) -> Vec<u64>;

    /// Whether each of `states` has a cell. This is asked after every turn, so the search for a state stops
    /// at its first cell.
    fn holds_all(&self, states: &[State]) -> bool;
}

/// The state in whose part of these `shares` a `fraction` lies.
pub(super) fn state_among(shares: &[f64], mut fraction: f64) -> State {
    let last = shares.iter().rposition(|&share| share > 0.0).unwrap_or(0);
    let is_passed = |share: &&f64| {
        fraction -= **share;
        fraction >= 0.0
    };
    shares[..last].iter().take_while(is_passed).count() as State
}
