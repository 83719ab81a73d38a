//! A running world: its turns, its slices of work and its extinctions.

use fearless_simd::Level;

use super::engine::Lattice;
use super::{Exponents, Settings, Species};
use crate::random::{Generator, poisson};
use crate::{Grid, OutOfMemory, Progress, Seed, Size, Turn};

/// Engine steps in one slice: a few milliseconds, even if each misses every cache.
const SLICE_STEPS: u64 = 1 << 18;
/// What a turn costs besides its events, in steps. It bounds the slices of tiny worlds.
const TURN_STEPS: u64 = 128;

/// A species died out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extinction {
    /// Which one.
    pub species: Species,
    /// The first turn that ended without it; 0 if the world started so.
    pub turn: Turn,
}

/// A Rock-Paper-Scissors world.
pub struct Ecosystem {
    lattice: Lattice,
    course: Course,
}

/// All of a world but its cells.
#[derive(Clone)]
struct Course {
    settings: Settings,
    seed: Seed,
    vectors: Level,
    generator: Generator,
    mean_events: f64,
    next_exponents: Option<Exponents>,
    turn: Turn,
    /// The steps still to run of a turn that has begun.
    steps_left: Option<u64>,
    events: u64,
    extinctions: Vec<Extinction>,
}

impl Ecosystem {
    /// A world at turn 0, each cell empty, rock, paper or scissors with equal odds.
    pub fn new(settings: Settings, seed: Seed) -> Result<Self, OutOfMemory> {
        Self::with_vectors(settings, seed, Level::new())
    }

    fn with_vectors(settings: Settings, seed: Seed, vectors: Level) -> Result<Self, OutOfMemory> {
        let mut generator = Generator::new(seed);
        let lattice = Lattice::random(&settings, &mut generator)?;
        let course = Course {
            settings,
            seed,
            vectors,
            generator,
            mean_events: mean_events(&settings),
            next_exponents: None,
            turn: Turn(0),
            steps_left: None,
            events: 0,
            extinctions: Vec::new(),
        };
        let mut world = Self { lattice, course };
        world.note_extinctions();
        Ok(world)
    }

    /// A copy that goes on exactly as this world will.
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { lattice: self.lattice.try_clone()?, course: self.course.clone() })
    }

    /// Runs until `turn`, if that is still ahead.
    pub fn run_to(&mut self, turn: Turn) {
        while self.turn() < turn {
            self.advance(turn);
        }
    }

    /// Does a few milliseconds of work at most, and stops at turn `until` at the latest.
    /// How a run is cut into such slices changes nothing in it.
    pub fn advance(&mut self, until: Turn) -> Progress {
        self.advance_by(SLICE_STEPS, until)
    }

    fn advance_by(&mut self, budget: u64, until: Turn) -> Progress {
        let mut spent = 0;
        while self.turn() < until {
            let steps = self.course.steps_left.take().unwrap_or_else(|| self.begin_turn());
            let done = self.lattice.run(self.course.vectors, steps, budget);
            self.course.events += done * self.lattice.events_a_step();
            if done < steps {
                self.course.steps_left = Some(steps - done);
                break;
            }
            self.course.turn = self.course.turn.next();
            self.note_extinctions();
            // Another turn begins only if it should end in this slice too, so that a caller
            // meets the end of every long turn.
            spent += done + TURN_STEPS;
            if spent + self.course.mean_events as u64 / self.lattice.events_a_step() > budget {
                break;
            }
        }
        match self.course.steps_left {
            Some(_) => Progress::MidTurn,
            None => Progress::WholeTurn,
        }
    }

    /// Draws the number of steps in the coming turn.
    ///
    /// Three Poisson counts, shuffled, have the law of one Poisson count of the summed mean whose
    /// events each draw their own kind. A step of several events rounds that count at random.
    fn begin_turn(&mut self) -> u64 {
        let course = &mut self.course;
        if let Some(exponents) = course.next_exponents.take() {
            course.settings.set_exponents(exponents);
            course.mean_events = mean_events(&course.settings);
            self.lattice.set_exponents(exponents);
        }
        let events = poisson(&mut course.generator, course.mean_events);
        let events_a_step = self.lattice.events_a_step();
        (events + course.generator.below(events_a_step)) / events_a_step
    }

    fn note_extinctions(&mut self) {
        let course = &mut self.course;
        for species in Species::ALL {
            let known = course.extinctions.iter().any(|extinction| extinction.species == species);
            if !known && !self.lattice.holds(species) {
                course.extinctions.push(Extinction { species, turn: course.turn });
            }
        }
    }

    /// Changes the rates, from the next turn that begins.
    pub fn set_exponents(&mut self, exponents: Exponents) {
        self.course.next_exponents = Some(exponents);
    }

    /// The settings of the latest turn.
    pub fn settings(&self) -> Settings {
        self.course.settings
    }

    /// The seed that it started from.
    pub fn seed(&self) -> Seed {
        self.course.seed
    }

    /// How many whole turns have run.
    pub fn turn(&self) -> Turn {
        self.course.turn
    }

    /// How many events have run, those that changed nothing included.
    pub fn events(&self) -> u64 {
        self.course.events
    }

    /// The number of cells in each state: empty, rock, paper, scissors.
    pub fn counts(&self) -> Vec<u64> {
        self.lattice.counts(self.course.vectors).to_vec()
    }

    /// The species that have died out, earliest first.
    pub fn extinctions(&self) -> &[Extinction] {
        &self.course.extinctions
    }
}

fn mean_events(settings: &Settings) -> f64 {
    settings.size().area() as f64 * settings.exponents().total_rate()
}

impl Grid for Ecosystem {
    fn size(&self) -> Size {
        self.course.settings.size()
    }

    fn read_row(&self, y: u32, row: &mut [u8]) {
        let size = self.size();
        assert!(y < size.height && row.len() == size.width as usize, "no such row in {size}");
        self.lattice.read_row(self.course.vectors, y as usize, row);
    }
}

#[cfg(test)]
mod tests;
