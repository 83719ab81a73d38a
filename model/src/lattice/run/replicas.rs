//! Many runs of one setting, a batch at a time.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::Level;

use super::batch::Batch;
use super::outcome::{self, Outcome, Recording};
use super::readings::Readings;
use super::world::Lattice;
use crate::lattice::dealing::BatchRuns;
use crate::lattice::engine::{Engine, Stepper};
use crate::lattice::measures::{EventWindow, Measuring, TimeAverages};
use crate::lattice::settings::Settings;
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::setting_error::SettingError;
use crate::threads::Threads;
use crate::time::Turn;

/// Runs that an engine does at once: those of a batch on the batched engine, and one on any other.
///
/// A run depends only on its settings, its seed and its number. [`Lattice::replay`] repeats it.
pub struct Replicas {
    pub(super) worlds: Worlds,
    runs: BatchRuns,
    measuring: Measuring,
    /// The turns over which the events of named reactions are counted.
    window: EventWindow,
    /// The measures of a lone run at the turn that was last looked at, until it runs on.
    looked_at: Option<Vec<Option<f64>>>,
    /// It is made when the first turn is averaged.
    readings: Option<Readings>,
    /// Time goes on here when the runs themselves have stopped.
    pub(super) turn: Turn,
}

pub(super) enum Worlds {
    One(Box<Lattice>),
    Batch(Box<Batch>),
}

impl Replicas {
    /// Turn 0 of `runs`, which must be at least one, and no more than the engine of `settings` deals to a batch.
    pub fn new(
        settings: Settings,
        seed: Seed,
        runs: BatchRuns,
        recording: &Recording,
    ) -> Result<Self, OutOfMemory> {
        let worlds = if settings.engine() == Engine::Batched {
            let batch_seed = settings.batch_seed(seed, runs.batch());
            Worlds::Batch(Box::new(Batch::new(settings, batch_seed, runs, recording)?))
        } else {
            let mut world = Lattice::start(settings, seed, Some(runs.first()), Level::new())?;
            world.stop_at(recording.until);
            Worlds::One(Box::new(world))
        };
        Ok(Self {
            worlds,
            runs,
            measuring: recording.measuring.clone(),
            window: EventWindow::default(),
            looked_at: None,
            readings: None,
            turn: Turn(0),
        })
    }

    /// Turn 0 of other `runs` of the same settings, seed and recording, in the memory of these. A batch has no use for
    /// that, and gives `None`.
    pub fn renewed(self, runs: BatchRuns) -> Result<Option<Self>, OutOfMemory> {
        let Worlds::One(mut world) = self.worlds else { return Ok(None) };
        world.restart(runs.first())?;
        Ok(Some(Self {
            worlds: Worlds::One(world),
            runs,
            window: EventWindow::default(),
            looked_at: None,
            turn: Turn(0),
            ..self
        }))
    }

    /// As [`Lattice::use_threads`]. A batch has no use for them.
    pub fn use_threads(&mut self, threads: Threads) {
        if let Worlds::One(world) = &mut self.worlds {
            world.use_threads(threads);
        }
    }

    /// Why they cannot go on, if they cannot. See [`Lattice::fault`].
    pub fn fault(&self) -> Option<SettingError> {
        let Worlds::One(world) = &self.worlds else { return None };
        Some(world.fault()?.prefixed(format!("in run {}, ", self.runs.first())))
    }

    /// Does a few milliseconds of work at most, and stops at turn `until` at the latest.
    /// Once every run has stopped or can change no more, it goes straight there.
    pub fn advance(&mut self, until: Turn) {
        self.looked_at = None;
        let (is_over, reached) = match &mut self.worlds {
            Worlds::One(world) => {
                world.fast_forward(until);
                (world.has_stopped(), world.turn())
            }
            Worlds::Batch(batch) => (batch.advance(until), batch.clock.turn),
        };
        self.turn = if is_over { self.turn.max(until) } else { self.turn.max(reached) };
    }

    /// How many whole turns have passed.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// How much of the turn in progress has run, from 0 to 1.
    pub fn share_of_turn(&self) -> f64 {
        match &self.worlds {
            Worlds::One(world) => world.stepper.share_of_turn(),
            Worlds::Batch(batch) => batch.sliced.share_of_turn(),
        }
        .unwrap_or(0.0)
    }

    /// How each run stands, in the order of their numbers.
    pub fn outcomes(&self) -> Result<Vec<Outcome>, OutOfMemory> {
        match &self.worlds {
            Worlds::One(world) => outcome_of(world, self.runs, &self.measuring, &mut self.window.clone()),
            Worlds::Batch(batch) => batch.outcomes(self.turn, &self.measuring, batch.timed_runs()?),
        }
    }

    /// Finds the outcomes in slices, since measuring can take long: it does some more of that, and gives `None` until it has
    /// all. C(r), S(k) and a batch's true times are found only if this `is_last`, which must stay the same within a turn.
    /// Named reactions count their events since the last turn that was looked at.
    pub fn look(&mut self, is_last: bool) -> Result<Option<Vec<Outcome>>, OutOfMemory> {
        let measuring =
            if is_last { self.measuring.clone() } else { Measuring::of(&self.measuring.measures) };
        match &mut self.worlds {
            Worlds::One(world) => {
                let outcomes = outcome_of(world, self.runs, &measuring, &mut self.window)?;
                self.looked_at = Some(outcomes[0].measured.values.clone());
                Ok(Some(outcomes))
            }
            Worlds::Batch(batch) => {
                if batch.measure_next(self.turn, &measuring)? || (is_last && batch.time_next()?) {
                    return Ok(None);
                }
                let timed = batch.take_timed_runs();
                batch.outcomes(self.turn, &measuring, timed).map(Some)
            }
        }
    }

    /// Adds how its runs stand to their `averages`, for so many picked `turns`. Like [`Replicas::look`] it works in slices,
    /// and tells whether it is done. If a turn is both looked at and averaged, the look comes first.
    pub fn average(&mut self, averages: &mut TimeAverages, turns: u64) -> Result<bool, OutOfMemory> {
        let measures = &self.measuring.measures;
        let new_readings =
            |settings: &Settings| Readings::new(settings, measures, self.runs.count() as usize);
        let readings = match &mut self.worlds {
            Worlds::One(world) => {
                let mut values = match self.looked_at.take() {
                    Some(values) => values,
                    None => world.measure_since(&Measuring::of(measures), &mut self.window)?.values,
                };
                if world.turn() <= averages.pick(self.turn) {
                    world.settings.model().clear_events(measures, &mut values);
                }
                let readings = self.readings.get_or_insert_with(|| new_readings(&world.settings));
                readings.set_counts(0, &world.counts());
                readings.follow_counts(self.turn);
                readings.set_measures(0, &values);
                readings
            }
            Worlds::Batch(batch) => {
                let readings =
                    self.readings.get_or_insert_with(|| new_readings(&batch.run_outcomes.settings));
                if readings.needs_pictures && batch.measure_next(self.turn, &Measuring::of(measures))? {
                    return Ok(false);
                }
                batch.read(self.turn, readings)?;
                readings
            }
        };
        averages.add(&readings.values, turns, readings.vectors);
        Ok(true)
    }

    /// Notes that this turn is picked, though it is too early to be in the `averages`. Named reactions count their
    /// events from here.
    pub fn pass_over(&mut self, averages: &mut TimeAverages) {
        averages.pick(self.turn);
        if let Worlds::One(world) = &self.worlds {
            world.move_window(&mut self.window);
        }
    }

    /// Whether every run is known to have stopped, or to be unable to change again.
    pub fn is_over(&mut self) -> bool {
        match &mut self.worlds {
            Worlds::One(world) => world.has_stopped() || world.is_absorbed(),
            Worlds::Batch(batch) => batch.run_outcomes.is_over(),
        }
    }

    /// The share of the runs that [`Replicas::look`] has measured at this turn, from 0 to 1.
    pub fn share_measured(&self) -> f64 {
        match &self.worlds {
            Worlds::One(_) => 0.0,
            Worlds::Batch(batch) => batch.share_measured(),
        }
    }

    /// Writes all that has changed since turn 0. It may be in the middle of a turn.
    pub fn write_state(&self, out: &mut impl Write) -> io::Result<()> {
        self.turn.0.serialize(out)?;
        match &self.worlds {
            Worlds::One(world) => {
                world.clock.turn.0.serialize(out)?;
                world.stepper.write(out)?;
                outcome::write_extinctions(world.extinctions(), out)?;
                (world.losses.leads, &self.window).serialize(out)
            }
            Worlds::Batch(batch) => batch.write(out),
        }
    }

    /// Goes on from what [`Replicas::write_state`] wrote of replicas that were made as these were.
    pub fn with_state(mut self, file: &mut impl Read) -> io::Result<Self> {
        self.turn = Turn(u64::deserialize_reader(file)?);
        match &mut self.worlds {
            Worlds::One(world) => {
                world.clock.turn = Turn(u64::deserialize_reader(file)?);
                world.stepper.restore(world.clock.turn, file)?;
                world.losses.extinctions = outcome::read_extinctions(file, world.settings.model().species())?;
                (world.losses.leads, self.window) = BorshDeserialize::deserialize_reader(file)?;
            }
            Worlds::Batch(batch) => batch.restore(file)?,
        }
        Ok(self)
    }
}

/// How the one run of `runs` stands, which is `world`.
fn outcome_of(
    world: &Lattice,
    runs: BatchRuns,
    measuring: &Measuring,
    window: &mut EventWindow,
) -> Result<Vec<Outcome>, OutOfMemory> {
    Ok(vec![Outcome {
        run: runs.first(),
        turn: world.turn(),
        counts: world.counts(),
        extinctions: world.extinctions().into(),
        times: world.losses.times(),
        measured: world.measure_since(measuring, window)?,
    }])
}
