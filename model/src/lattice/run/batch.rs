//! Runs on the batched engine, and what becomes of each: its extinctions, and when it stops.

use std::io::{self, Read, Write};
use std::ops::{ControlFlow, Range};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::Level;

use super::clock::{Clock, SLICE_CYCLES};
use super::extinction::Extinction;
use super::network::{NextSearch, has_any};
use super::outcome::{self, Outcome, Recording};
use super::possible_reactions::{PossibleReactions, held_in};
use super::readings::Readings;
use super::timing::{Timing, keep_copy};
use super::world;
use crate::lattice::dealing::BatchRuns;
use crate::lattice::engine::sliced::{LaneCells, Lanes, Sliced, Slicing};
use crate::lattice::engine::{Process, Stepper};
use crate::lattice::measures::{EventWindow, Measure, Measured, Measuring, Sample, interface_of};
use crate::lattice::model::{ByState, Species};
use crate::lattice::settings::Settings;
use crate::memory::OutOfMemory;
use crate::random::Seed;
use crate::threads::Threads;
use crate::time::{Progress, Turn};

/// A batch looks for runs that can change no more after so many turns, however little work those were.
const MOST_TURNS_UNSEARCHED: u64 = 16;

pub(super) struct Batch {
    pub(super) sliced: Sliced,
    pub(super) clock: Clock,
    /// When it last looked for runs that can change no more. A small world that stops at every turn would notice a look at each.
    searched: Clock,
    pub(super) run_outcomes: RunOutcomes,
    seed: Seed,
    wants_times: bool,
    /// The times of its runs, while they are looked at.
    timing: Option<Box<Timing>>,
    /// The batch at an earlier turn, from which those times can be found. Only on a network do the first turns cost
    /// far more than a copy.
    copy: Option<(Sliced, Turn)>,
}

/// Turn 0 of these `lanes` of the batch that has this `seed`.
fn start(
    settings: &Settings,
    process: &Process,
    seed: Seed,
    lanes: Range<usize>,
) -> Result<Sliced, OutOfMemory> {
    let mut sliced = Sliced::new(process, Slicing::Runs, &world::origin(seed, lanes, Level::new()))?;
    world::set_start(sliced.cells_mut(), settings, seed);
    Ok(sliced)
}

impl Batch {
    /// `seed` is that of their batch.
    pub(super) fn new(
        settings: Settings,
        seed: Seed,
        runs: BatchRuns,
        recording: &Recording,
    ) -> Result<Self, OutOfMemory> {
        let settings = settings.drawn(seed)?;
        let process = settings.process();
        let mut sliced = start(&settings, &process, seed, runs.lanes())?;
        let species = settings.model().species();
        let stops_at = recording.until.map(|until| until.extinctions(species.len()));
        let unstarted = |run| Outcome {
            run,
            turn: Turn(0),
            counts: Vec::new(),
            extinctions: Vec::new(),
            times: Vec::new(),
            measured: Measured::default(),
        };
        let mut run_outcomes = RunOutcomes {
            blocks: Vec::new(),
            first_lane: runs.lanes().start,
            runs: runs.numbers().map(unstarted).collect(),
            runs_measured: 0,
            possible_reactions: PossibleReactions::new(&process, species),
            next_search: NextSearch::AT_ONCE,
            failure: None,
            measuring: recording.measuring.clone(),
            stops_at,
            watched_to: stops_at.unwrap_or(if recording.later_extinctions { species.len() } else { 1 }),
            settings,
        };
        run_outcomes.find_blocks(&mut sliced.cells);
        let _ = run_outcomes.note_turn(&mut sliced.cells, Turn(0));
        Ok(Self {
            sliced,
            clock: Clock::START,
            searched: Clock::START,
            run_outcomes,
            seed,
            wants_times: recording.times,
            timing: None,
            copy: None,
        })
    }

    /// Does one slice of work. Returns whether no run can change again.
    pub(super) fn advance(&mut self, until: Turn) -> bool {
        let Self { sliced, clock, run_outcomes, copy, wants_times, searched, .. } = self;
        self.timing = None;
        run_outcomes.runs_measured = 0;
        if !run_outcomes.is_over() {
            let note_turn = |sliced: &mut Sliced, turn| {
                let flow = run_outcomes.note_turn(&mut sliced.cells, turn);
                if *wants_times && run_outcomes.settings.is_network() {
                    keep_copy(copy, sliced, turn, &run_outcomes.runs);
                }
                flow
            };
            let progress = clock.advance(sliced, SLICE_CYCLES, Threads::ONE, until, note_turn);
            let has_worked = clock.cycles - searched.cycles >= SLICE_CYCLES / 8.0
                || clock.turn.0.abs_diff(searched.turn.0) >= MOST_TURNS_UNSEARCHED;
            if progress == Progress::WholeTurn && has_worked {
                *searched = *clock;
                run_outcomes.retire_absorbed(&mut sliced.cells, clock.turn);
            }
        }
        run_outcomes.is_over()
    }

    /// Measures one more run, if there is one whose cells must be looked at. Returns whether it did.
    pub(super) fn measure_next(&mut self, turn: Turn, measuring: &Measuring) -> Result<bool, OutOfMemory> {
        let run_outcomes = &mut self.run_outcomes;
        let next = (run_outcomes.runs_measured..run_outcomes.runs.len())
            .find(|&run| !has_stopped(&run_outcomes.runs[run]));
        let Some(run) = next.filter(|_| measuring.needs_pictures(run_outcomes.settings.model())) else {
            return Ok(false);
        };
        run_outcomes.runs[run].measured = run_outcomes.measure(run, &self.sliced.cells, turn, measuring)?;
        run_outcomes.runs_measured = run + 1;
        Ok(true)
    }

    /// Does a slice of the work that the times of its runs need, if there is any left. Returns whether it did.
    pub(super) fn time_next(&mut self) -> Result<bool, OutOfMemory> {
        if self.timing.is_none() {
            self.timing = self.new_timing()?;
        }
        Ok(self.timing.as_mut().is_some_and(|timing| !timing.advance()))
    }

    fn new_timing(&self) -> Result<Option<Box<Timing>>, OutOfMemory> {
        let RunOutcomes { runs, first_lane, settings, .. } = &self.run_outcomes;
        if !self.wants_times || !Timing::is_needed(runs) {
            return Ok(None);
        }
        let (replay, turn) = match &self.copy {
            Some((batch, turn)) => (batch.copy()?, *turn),
            None => (
                start(settings, &settings.process(), self.seed, *first_lane..first_lane + runs.len())?,
                Turn(0),
            ),
        };
        let places = (0..).map(|run| self.run_outcomes.place_of(run, &self.sliced.cells));
        let runs = runs.iter().map(with_middle_times).zip(places).collect();
        Ok(Some(Box::new(Timing::new(replay, turn, self.run_outcomes.possible_reactions.clone(), runs))))
    }

    /// Its runs with the times of their extinctions, worked out in one piece.
    pub(super) fn timed_runs(&self) -> Result<Option<Vec<Outcome>>, OutOfMemory> {
        let Some(mut timing) = self.new_timing()? else { return Ok(None) };
        while !timing.advance() {}
        Ok(Some(timing.runs.into_iter().map(|(run, _)| run).collect()))
    }

    /// Its runs with the times of their extinctions, once [`Batch::time_next`] has nothing left to do.
    pub(super) fn take_timed_runs(&mut self) -> Option<Vec<Outcome>> {
        Some(self.timing.take()?.runs.into_iter().map(|(run, _)| run).collect())
    }

    pub(super) fn share_measured(&self) -> f64 {
        self.run_outcomes.runs_measured as f64 / self.run_outcomes.runs.len() as f64
    }

    /// How each run stands at `turn`. `timed` are its runs with their true times, if they have been worked out.
    pub(super) fn outcomes(
        &self,
        turn: Turn,
        measuring: &Measuring,
        timed: Option<Vec<Outcome>>,
    ) -> Result<Vec<Outcome>, OutOfMemory> {
        let Self { sliced: Sliced { cells, .. }, run_outcomes, .. } = self;
        run_outcomes.check_measured()?;
        let is_on_planes = !measuring.needs_pictures(run_outcomes.settings.model());
        let mut counts = Vec::new();
        let mut interfaces = Vec::new();
        for (number, block) in cells.blocks.iter().enumerate() {
            counts.extend(block.counts_of_each_lane(cells.vectors));
            if is_on_planes && measuring.measures.contains(&Measure::Interface) {
                interfaces
                    .extend(interface_of(&cells.differing_sides(number)?, run_outcomes.settings.space()));
            }
        }
        let unwanted = run_outcomes.first_lane - cells.blocks[0].lanes().start;
        let mut outcomes = timed.unwrap_or_else(|| run_outcomes.runs.iter().map(with_middle_times).collect());
        for (index, (run, counts)) in outcomes.iter_mut().zip(counts.into_iter().skip(unwanted)).enumerate() {
            if has_stopped(run) {
                continue;
            }
            run.turn = turn;
            run.counts = counts;
            if is_on_planes {
                let interface = interfaces.get(unwanted + index).copied().flatten();
                run.measured = run_outcomes.settings.measure_counts(&run.counts, interface, turn, measuring);
            } else if index >= run_outcomes.runs_measured {
                run.measured = run_outcomes.measure(index, cells, turn, measuring)?;
            }
        }
        Ok(outcomes)
    }

    /// Sets `readings` to how its runs stand at `turn`, once [`Batch::measure_next`] has nothing left to do.
    pub(super) fn read(&self, turn: Turn, readings: &mut Readings) -> Result<(), OutOfMemory> {
        let Self { sliced: Sliced { cells, .. }, run_outcomes, .. } = self;
        run_outcomes.check_measured()?;
        // Most batches have no run that can stop, and are spared a pass over them all.
        let may_have_stopped = if run_outcomes.stops_at.is_some() { &run_outcomes.runs[..] } else { &[] };
        let stopped = || may_have_stopped.iter().enumerate().filter(|(_, run)| has_stopped(run));
        readings.count_on_planes(cells, run_outcomes.first_lane);
        stopped().for_each(|(index, run)| readings.set_counts(index, &run.counts));
        readings.follow_counts(turn);
        if readings.needs_pictures {
            run_outcomes
                .runs
                .iter()
                .enumerate()
                .for_each(|(index, run)| readings.set_measures(index, &run.measured.values));
        } else {
            readings.find_interface(cells, run_outcomes.first_lane, &run_outcomes.settings)?;
            stopped().for_each(|(index, run)| readings.set_measures(index, &run.measured.values));
        }
        Ok(())
    }

    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.run_outcomes.check_measured()?;
        self.clock.turn.0.serialize(out)?;
        self.sliced.write(out)?;
        self.run_outcomes.runs_measured.serialize(out)?;
        for run in &self.run_outcomes.runs {
            (run.turn.0, &run.counts, &run.measured).serialize(out)?;
            outcome::write_extinctions(&run.extinctions, out)?;
            if self.run_outcomes.measuring.patches {
                run.measured.patches.serialize(out)?;
            }
        }
        Ok(())
    }

    /// Takes the state that [`Batch::write`] wrote of a batch with the same runs.
    pub(super) fn restore(&mut self, file: &mut impl Read) -> io::Result<()> {
        self.clock.turn = Turn(u64::deserialize_reader(file)?);
        self.sliced.restore(self.clock.turn, file)?;
        self.run_outcomes.restore(&mut self.sliced.cells, file)
    }
}

/// What has become of the lanes of one block.
#[derive(Clone, Default)]
struct Block {
    /// The lanes that were asked for, have not stopped, and may still change.
    running: Lanes,
    /// The running lanes whose further extinctions are of interest.
    watched: Lanes,
    extinct: ByState<Lanes>,
}

impl Block {
    /// The watched lanes in which `species` was living, and is not `reachable` now.
    fn losing(&self, species: Species, reachable: &ByState<Lanes>) -> Lanes {
        self.watched & !self.extinct[usize::from(species.state())] & !has_any(species, reachable)
    }

    /// Takes note of how the `run` in `lane` stands, if it is watched until it has `watched_to` extinctions.
    fn note(&mut self, lane: usize, run: &Outcome, watched_to: usize) {
        self.running.set(lane, !has_stopped(run));
        self.watched.set(lane, run.extinctions.len() < watched_to);
        for extinction in &run.extinctions {
            self.extinct[usize::from(extinction.species.state())].set(lane, true);
        }
    }
}

/// `run` with each extinction in the middle of its turn.
fn with_middle_times(run: &Outcome) -> Outcome {
    let times = run.extinctions.iter().map(|gone| (gone.turn.0 as f64 - 0.5).max(0.0)).collect();
    Outcome { times, ..run.clone() }
}

fn has_stopped(run: &Outcome) -> bool {
    !run.counts.is_empty()
}

pub(super) struct RunOutcomes {
    blocks: Vec<Block>,
    /// The lane of the first run, in its batch.
    first_lane: usize,
    /// One for each run. Only a run that has stopped has its turn and its counts here.
    runs: Vec<Outcome>,
    /// So many of the first `runs` have their measures of the present turn. Any that has stopped has those of its last.
    runs_measured: usize,
    pub(super) settings: Settings,
    possible_reactions: PossibleReactions,
    next_search: NextSearch,
    /// Why a run that stopped could not be measured, if one could not.
    failure: Option<OutOfMemory>,
    /// What is measured of a run when it stops.
    measuring: Measuring,
    /// A run stops with this many extinctions.
    stops_at: Option<usize>,
    /// It is watched until it has this many.
    watched_to: usize,
}

impl RunOutcomes {
    /// Reads how each run stands.
    pub(super) fn restore(&mut self, cells: &mut LaneCells, file: &mut impl Read) -> io::Result<()> {
        self.runs_measured = usize::deserialize_reader(file)?.min(self.runs.len());
        for run in &mut self.runs {
            run.turn = Turn(u64::deserialize_reader(file)?);
            run.counts = Vec::deserialize_reader(file)?;
            run.measured = Measured::deserialize_reader(file)?;
            run.extinctions = outcome::read_extinctions(file, self.settings.model().species())?;
            if self.measuring.patches {
                run.measured.patches = Vec::deserialize_reader(file)?;
            }
        }
        self.find_blocks(cells);
        Ok(())
    }

    /// Sets the lanes of the blocks from the outcomes of the runs.
    fn find_blocks(&mut self, cells: &mut LaneCells) {
        self.blocks = vec![Block::default(); cells.blocks.len()];
        for (index, run) in self.runs.iter().enumerate() {
            let (block, lane) = self.place_of(index, cells);
            self.blocks[block].note(lane, run, self.watched_to);
        }
        for (planes, block) in cells.blocks.iter_mut().zip(&self.blocks) {
            planes.is_running = block.running != Lanes::NONE;
        }
    }

    /// The block of one of its runs, and its lane there.
    fn place_of(&self, run: usize, cells: &LaneCells) -> (usize, usize) {
        let lane = self.first_lane + run;
        let block = cells.blocks.partition_point(|planes| planes.lanes().end <= lane);
        (block, lane - cells.blocks[block].lanes().start)
    }

    fn measure(
        &self,
        run: usize,
        cells: &LaneCells,
        turn: Turn,
        measuring: &Measuring,
    ) -> Result<Measured, OutOfMemory> {
        let (block, lane) = self.place_of(run, cells);
        let counts = &cells.blocks[block].counts_of_lane(lane);
        let cells = &cells.cells_of_lane(block, lane)?;
        self.settings.measure(Sample { cells, counts, turn, window: &EventWindow::default() }, measuring)
    }

    fn check_measured(&self) -> Result<(), OutOfMemory> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub(super) fn is_over(&self) -> bool {
        self.failure.is_some() || self.blocks.iter().all(|block| block.running == Lanes::NONE)
    }

    /// Takes note of the extinctions of `turn`, which has just ended. It breaks once all runs have stopped.
    fn note_turn(&mut self, cells: &mut LaneCells, turn: Turn) -> ControlFlow<()> {
        for block in 0..self.blocks.len() {
            if self.blocks[block].watched != Lanes::NONE {
                self.note_block(block, cells, turn);
            }
        }
        if self.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn note_block(&mut self, number: usize, cells: &mut LaneCells, turn: Turn) {
        let block = &self.blocks[number];
        let planes = &cells.blocks[number];
        let species = self.settings.model().species();
        let loses_none = |found: &ByState<Lanes>| {
            // Where rates vary, what can be made is worked out only once all cells have been read.
            let reachable =
                self.possible_reactions.constant_network().map_or(*found, |network| network.reachable(found));
            species.iter().all(|&species| block.losing(species, &reachable) == Lanes::NONE)
        };
        let Some(present) = planes.search(cells.vectors, &loses_none) else { return };
        let reachable = self.possible_reactions.reachable(&present, block.watched, turn);
        let first_lane = self.first_lane;
        let run_in = |lane: usize| planes.lanes().start + lane - first_lane;
        let mut struck = Lanes::NONE;
        for &species in species {
            let lanes = block.losing(species, &reachable);
            for lane in lanes.iter() {
                self.runs[run_in(lane)].extinctions.push(Extinction { species, turn });
            }
            struck = struck | lanes;
        }
        for lane in struck.iter() {
            let run = run_in(lane);
            if self.stops_at.is_some_and(|extinctions| self.runs[run].extinctions.len() >= extinctions) {
                self.runs[run].turn = turn;
                self.runs[run].counts = planes.counts_of_lane(lane);
                if self.measuring != Measuring::default() {
                    match self.measure(run, cells, turn, &self.measuring) {
                        Ok(measured) => self.runs[run].measured = measured,
                        Err(error) => self.failure = Some(error),
                    }
                }
            }
            self.blocks[number].note(lane, &self.runs[run], self.watched_to);
        }
        cells.blocks[number].is_running = self.blocks[number].running != Lanes::NONE;
    }

    /// Ends the work on each block in which no running lane can change again.
    fn retire_absorbed(&mut self, cells: &mut LaneCells, turn: Turn) {
        if self.next_search.is_due(turn) {
            self.next_search = NextSearch::after(turn);
            for block in (0..self.blocks.len()).filter(|&block| cells.blocks[block].is_running) {
                self.retire_frozen_lanes(block, cells, turn);
            }
        }
        for (planes, block) in cells.blocks.iter_mut().zip(&mut self.blocks) {
            let is_absorbed = match self.possible_reactions.constant_network() {
                _ if !planes.is_running => continue,
                Some(network) => {
                    let can_react =
                        |found: &ByState<Lanes>| network.can_react(found) & block.running != Lanes::NONE;
                    planes.search(cells.vectors, &can_react).is_some()
                }
                None => block.running == Lanes::NONE,
            };
            if is_absorbed {
                block.running = Lanes::NONE;
                block.watched = Lanes::NONE;
                planes.is_running = false;
            }
        }
    }

    /// Takes the lanes of a block out of the running in which no cell can change, up to the first in which one can.
    fn retire_frozen_lanes(&mut self, number: usize, cells: &LaneCells, turn: Turn) {
        let (block, possible_reactions) = (&mut self.blocks[number], &mut self.possible_reactions);
        let is_restless = |found: &ByState<Lanes>| {
            possible_reactions
                .constant_network()
                .is_some_and(|network| network.is_restless(found) & block.running != Lanes::NONE)
        };
        let Some(found) = cells.blocks[number].search(cells.vectors, &is_restless) else { return };
        let is_varying = possible_reactions.is_varying();
        for lane in block.running.iter() {
            let held = held_in(&found, lane);
            let state_of = |cell: usize| cells.state_in_lane(number, lane, cell);
            let network = possible_reactions.network(held, turn);
            // No rate of a batch reads a share, so it needs no counts.
            let can_change = network.can_react(&held.by_state())
                && if is_varying {
                    possible_reactions.has_rate(&|cell| state_of(cell as usize), &[], turn)
                } else {
                    network.has_reacting_neighbours(self.settings.space(), state_of)
                };
            if can_change {
                return;
            }
            block.running.set(lane, false);
        }
    }
}
