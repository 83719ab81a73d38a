//! A world's passage through its turns, in slices of bounded work.

use super::engine::Lattice;
use super::{Exponents, Settings};
use crate::random::{Generator, poisson};
use crate::{Progress, Turn};

/// Engine steps in one slice: a few milliseconds, even if each misses every cache.
pub(super) const SLICE_STEPS: u64 = 1 << 18;
/// What a turn costs besides its events, in steps. It bounds the slices of tiny worlds.
const TURN_STEPS: u64 = 128;

#[derive(Clone)]
pub(super) struct Course {
    pub(super) settings: Settings,
    /// Draws the number of events in each turn.
    pub(super) generator: Generator,
    pub(super) next_exponents: Option<Exponents>,
    pub(super) turn: Turn,
    pub(super) events: u64,
    mean_events: f64,
    /// The steps still to run of a turn that has begun.
    steps_left: Option<u64>,
}

impl Course {
    pub(super) fn new(settings: Settings, generator: Generator) -> Self {
        let mean_events = settings.mean_events();
        Self {
            settings,
            generator,
            next_exponents: None,
            turn: Turn(0),
            events: 0,
            mean_events,
            steps_left: None,
        }
    }

    pub(super) fn progress(&self) -> Progress {
        match self.steps_left {
            Some(_) => Progress::MidTurn,
            None => Progress::WholeTurn,
        }
    }

    /// Runs about `budget` steps on `lattice`, but not past turn `until`.
    pub(super) fn advance(
        &mut self,
        lattice: &mut Lattice,
        budget: u64,
        until: Turn,
        mut after_turn: impl FnMut(&Lattice, Turn),
    ) -> Progress {
        let mut spent = 0;
        while self.turn < until {
            let steps = self.steps_left.take().unwrap_or_else(|| self.begin_turn(lattice));
            let done = lattice.run(steps, budget);
            self.events = self.events.saturating_add(done * lattice.events_a_step());
            if done < steps {
                self.steps_left = Some(steps - done);
                break;
            }
            self.turn = self.turn.next();
            after_turn(lattice, self.turn);
            // Another turn begins only if it should end in this slice too, so that a caller
            // meets the end of every long turn.
            spent += done + TURN_STEPS;
            if spent + self.mean_events as u64 / lattice.events_a_step() > budget {
                break;
            }
        }
        self.progress()
    }

    /// Draws the number of steps in the coming turn.
    ///
    /// Three Poisson counts, shuffled, have the law of one Poisson count of the summed mean whose
    /// events each draw their own kind. A step of several events rounds that count at random.
    fn begin_turn(&mut self, lattice: &mut Lattice) -> u64 {
        if let Some(exponents) = self.next_exponents.take() {
            self.settings.set_exponents(exponents);
            self.mean_events = self.settings.mean_events();
            lattice.follow(&self.settings);
        }
        let events = poisson(&mut self.generator, self.mean_events);
        let events_a_step = lattice.events_a_step();
        (events + self.generator.below(events_a_step)) / events_a_step
    }
}
