//! Which engine `auto` takes for many runs.
//!
//! Formulas tell what steps cost, one world at a time or in batches. What the events engine costs depends on how a run
//! turns out: an outbreak may die at once, or fill the world. So a few runs are tried on it. They have a seed of their
//! own, and their work is counted and not timed, so the choice is the same on every CPU.

use super::world::Lattice;
use crate::lattice::dealing::RunNumber;
use crate::lattice::engine::{self, Engine, EngineChoice, Process, TIMED_TURNS};
use crate::lattice::model::StateSet;
use crate::lattice::settings::Settings;
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::time::Turn;

/// The trial takes this share of what the batches would, in processor cycles, and is not made with less than the least.
const SHARE: f64 = 0.003;
const LEAST_CYCLES: f64 = 3e5;
const MOST_CYCLES: f64 = 3e7;
/// What a run takes apart from its events.
const RUN_CYCLES: f64 = 20_000.0;
/// After so many runs have ended, the one that the trial cuts short is taken to be like them.
const TELLING_RUNS: u64 = 4;
/// The longest run of a batch is taken to last so many times as long as the longest that was tried.
const LONGER: u64 = 30;
/// A run of its own is worth about so many of a batch, which are not quite independent.
const WORTH: f64 = 1.25;
/// If the two engines seem to be within this factor, the trial goes on to so many times its budget.
const CLOSE: f64 = 2.0;
const SECOND_LOOK: f64 = 5.0;
/// Finding the times of early extinctions takes a batch so many times as long as those turns did.
const TRACING: f64 = 3.0;
/// A run must be worth so many forecasts for the events engine to be tried.
const FORECASTS_TO_REPAY: f64 = 8.0;

impl Settings {
    /// These settings for so many `runs` of `turns` turns each. `auto` then takes the engine that should be
    /// done first, of those that follow the model exactly. It takes the same on every CPU.
    pub fn for_replicas(self, turns: Turn, runs: u64) -> Self {
        if self.setup().engine != EngineChoice::Auto {
            return self;
        }
        let process = self.process();
        let mut single = self.engine_for_one_world(&process);
        if single == Engine::Events && self.backdrop().is_none() && are_too_short_to_forecast(&process, turns)
        {
            single = Engine::Exact;
        }
        let engine = engine::cheapest(&process, single, turns, runs);
        let [single, cheapest] = [single, engine].map(|engine| self.clone().on_checked(engine));
        let may_be_quiet = engine == Engine::Batched && single.engine() == Engine::Events;
        if may_be_quiet && are_events_cheaper(&single, &cheapest, turns, runs) { single } else { cheapest }
    }
}

/// Whether runs of so many `turns` are over on the exact engine before the events engine could repay its first look.
fn are_too_short_to_forecast(process: &Process, turns: Turn) -> bool {
    let exact = Engine::Exact.recipe();
    (exact.check)(process).is_ok()
        && (exact.cycles)(process, turns, 1) < FORECASTS_TO_REPAY * engine::forecast_cycles(process)
}

fn are_events_cheaper(events: &Settings, batched: &Settings, turns: Turn, runs: u64) -> bool {
    let budget = (SHARE * batched.work(turns, runs)).min(MOST_CYCLES);
    let cells = events.cells() as f64;
    let of_a_mixture = 10.0 * cells + engine::forecast_cycles(&events.process());
    let start_cycles = RUN_CYCLES
        + events.space().drawing_cycles()
        + if events.backdrop().is_some() { 0.0 } else { of_a_mixture };
    if budget < LEAST_CYCLES.max(start_cycles) {
        return false;
    }
    let Ok(world) = Lattice::replay(events.clone(), Seed(0), RunNumber::after(0)) else { return false };
    let mut trial = Trial {
        world,
        turns,
        runs,
        start_cycles,
        spent: start_cycles,
        ended: 0,
        longest: Turn(1),
        loses_early: false,
    };
    let mut ratio_after =
        |budget| trial.run(budget).map_or(f64::INFINITY, |()| trial.ratio_to(batched) / WORTH);
    let ratio = ratio_after(budget);
    let is_close = (1.0 / CLOSE..CLOSE).contains(&ratio);
    (if is_close { ratio_after(SECOND_LOOK * budget) } else { ratio }) < 1.0
}

/// Some of so many `runs` of `turns` turns, one after another on the events engine.
struct Trial {
    /// The run that is under way.
    world: Lattice,
    turns: Turn,
    runs: u64,
    /// What starting a run takes.
    start_cycles: f64,
    /// What all but the turns of the present run have taken.
    spent: f64,
    /// How many runs have ended, and the last turn of the longest.
    ended: u64,
    longest: Turn,
    /// Whether one of those has lost a species in a turn that a batch would trace.
    loses_early: bool,
}

impl Trial {
    /// Goes on until it has taken so many cycles in all.
    fn run(&mut self, budget: f64) -> Result<(), OutOfMemory> {
        let world = &mut self.world;
        while self.spent + world.clock.cycles < budget && self.ended < self.runs {
            if world.turn() < self.turns && !world.is_absorbed() && world.fault().is_none() {
                world.advance_by(LEAST_CYCLES, self.turns);
                continue;
            }
            self.longest = self.longest.max(world.turn().min(self.turns));
            self.loses_early |=
                world.extinctions().iter().any(|gone| (1..=TIMED_TURNS).contains(&gone.turn.0));
            self.spent += world.clock.cycles + self.start_cycles;
            self.ended += 1;
            world.restart(RunNumber::after(self.ended))?;
        }
        Ok(())
    }

    /// What all runs should take on the events engine, over what they take as `batched`.
    fn ratio_to(&self, batched: &Settings) -> f64 {
        let Self { ref world, turns, runs, ended, .. } = *self;
        let events = world.settings();
        let longest = self.longest.max(world.turn());
        let horizon = if ended == 0 { turns } else { turns.min(Turn(longest.0.saturating_mul(LONGER))) };
        let mut last_run = world.clock.cycles;
        if ended < TELLING_RUNS.min(runs) {
            // Its active cells may grow like a disc.
            let growth = horizon.0 as f64 / (world.turn().0 as f64).max(1.0);
            let power = if events.space().is_ring() { growth } else { growth * growth };
            last_run =
                (last_run * growth * power).min(events.work(horizon, 1)).min(cycles_of_all_events(events));
        }
        let traced = if self.loses_early { batched.work(horizon.min(Turn(TIMED_TURNS)), runs) } else { 0.0 };
        (self.spent + last_run) / (ended + 1) as f64 * runs as f64
            / (batched.work(horizon, runs) + TRACING * traced)
    }
}

/// The most that a run's events can take. There is a limit if no cell can come back to a state that it has left.
fn cycles_of_all_events(settings: &Settings) -> f64 {
    let process = settings.process();
    let changes = process.channels().all.iter().flat_map(|channel| {
        let second = channel.partner.map(|partner| (partner, channel.to[1]));
        [(channel.from, channel.to[0])].into_iter().chain(second).filter(|(from, to)| from != to)
    });
    let changes: Vec<_> = changes.collect();
    let mut reached = StateSet::ALL;
    for chain in 0..=process.rates.states {
        reached = changes.iter().filter(|&&(from, _)| reached.contains(from)).map(|&(_, to)| to).collect();
        if reached == StateSet::NONE {
            return (chain * process.space.cells()) as f64 * engine::event_cycles(&process);
        }
    }
    f64::INFINITY
}
