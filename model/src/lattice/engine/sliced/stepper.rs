//! The bit-sliced engines' turn: it draws lists of steps, and gives them to the kernel.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::dispatch;

use super::cells::LaneCells;
use super::gates::Mode;
use super::kernel::{Job, Workspace};
use super::lanes::LANES;
use super::masks::Scramble;
use super::planes::Planes;
use super::reactions::{Reactions, early_peak_rate};
use super::slack::Pace;
use super::stagger::Stagger;
use super::step_list::{CAPACITY, StepList};
use super::trace::{Trace, cut_piece};
use super::{Slicing, cost};
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::engine::turn::{Countdown, Rounding, generator_after};
use crate::lattice::model::ByState;
use crate::lattice::space::steps::{Crossings, Mix, StepSource};
use crate::memory::OutOfMemory;
use crate::random::{Generator, Seed, WideGenerator};
use crate::threads::Threads;
use crate::time::Turn;

/// Without shared swaps, a list is this short so that it stays in the nearest caches.
const SHORT_LIST: usize = 1024;

pub(in crate::lattice) struct Sliced {
    pub(in crate::lattice) cells: LaneCells,
    course: Course,
    list: StepList,
    workspace: Box<Workspace>,
    /// One for each block while a turn is traced, and otherwise none.
    pub(in crate::lattice) traces: Vec<Trace>,
}

/// All but the cells that decides a batch's future.
#[derive(Clone)]
struct Course {
    mode: Mode,
    reactions: Reactions,
    pace: Pace,
    /// One for each block.
    scrambles: Vec<Scramble>,
    seed: Seed,
    source: StepSource,
    /// The chance of a step has told a shared swap from the other steps, so those get new ones from here. So do
    /// the picks of rates that see their surroundings.
    chances: WideGenerator,
    steps: Countdown,
    stagger: Option<Stagger>,
    /// About how many processor cycles one of this turn's steps takes, for all blocks.
    step_cycles: f64,
}

impl Sliced {
    /// All its cells are in state 0.
    pub(in crate::lattice) fn new(
        process: &Process,
        slicing: Slicing,
        origin: &Origin,
    ) -> Result<Self, OutOfMemory> {
        let cells = LaneCells::zeroed(process, slicing, origin)?;
        let has_walls = process.space.has_walls();
        let crossings =
            if slicing == Slicing::Tiles || has_walls { Crossings::Marked } else { Crossings::Unmarked };
        let mut generator = Generator::new(origin.seed);
        let mut source = StepSource::new(&cells.space, crossings, &mut generator);
        let reactions = Reactions::new(process);
        source.set_mix(Mix { alternates: reactions.has_twin_steps(), ..process.step_mix() });
        let course = Course {
            mode: match slicing {
                Slicing::Tiles if has_walls => Mode::WalledTiles,
                Slicing::Tiles => Mode::Tiles,
                Slicing::Runs => Mode::Runs,
            },
            pace: Pace::new(process, slicing.swaps(process), early_peak_rate(process)),
            reactions,
            scrambles: cells.blocks.iter().map(|block| Scramble::new(block.words())).collect(),
            seed: origin.seed,
            source,
            chances: WideGenerator::new(&mut generator),
            steps: Countdown::default(),
            stagger: None,
            step_cycles: 0.0,
        };
        Ok(Self { cells, course, list: StepList::default(), workspace: Workspace::new(), traces: Vec::new() })
    }

    /// A copy that goes on exactly as it will.
    pub(in crate::lattice) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            course: self.course.clone(),
            list: StepList::default(),
            workspace: Workspace::new(),
            traces: self.traces.clone(),
        })
    }

    #[cfg(test)]
    pub(super) fn reactions_mut(&mut self) -> &mut Reactions {
        &mut self.course.reactions
    }

    /// For each state, when in the traced turn one `lane` of a `block` last had it, from 0 to 1.
    pub(in crate::lattice) fn last_seen_in(&self, block: usize, lane: usize) -> ByState<f64> {
        let Course { stagger, steps, .. } = &self.course;
        self.traces[block]
            .last_seen(lane, |lane| stagger.as_ref().map_or(steps.done(), |it| it.steps_of(lane)))
    }

    /// Readies the kernel for the turn that follows `turn`, and draws its number of steps.
    fn begin_turn(&mut self, turn: Turn) -> u64 {
        let Self { cells, course, .. } = self;
        let mut generator = generator_after(turn, course.seed);
        let demand = course.reactions.demand_after(turn);
        let listed = course.pace.rates_after(turn, demand);
        let mut rates = listed;
        if course.reactions.has_twin_steps() {
            rates.kernel = (listed.kernel / 2.0).max(listed.own_swaps + demand.span);
        }
        let rate = rates.kernel + rates.shared_swaps;
        course.stagger = None;
        if !course.mode.is_tiled() {
            course.mode = if course.pace.shares_swaps_after(turn) { Mode::RunsAfterSwap } else { Mode::Runs };
        }
        if rate == 0.0 {
            return 0;
        }
        match &mut course.reactions {
            Reactions::Constant(_) if rates.kernel == 0.0 => {}
            Reactions::Constant(rule) => {
                rule.program.set_windows(rates.own_swaps, rates.kernel, Rounding::draw(&mut generator));
            }
            Reactions::Varying(varying) => varying.begin_turn(rates.kernel),
        }
        if let Some(shared) = &mut cells.shared_swaps {
            shared.listed_below = Rounding::draw(&mut generator).chances(rates.kernel / rate);
        }
        let blocks = cells.blocks.iter().map(|block| block.words().len());
        course.step_cycles = cost::cell_cycles(&course.reactions, cells.space.cells(), blocks, listed) / rate;
        let mut draw_steps = || course.source.steps_in_a_turn(rate, &mut generator);
        if course.mode == Mode::Runs && turn.0 < course.pace.staggered_turns {
            let stagger = Stagger::new(draw_steps);
            return course.stagger.insert(stagger).most();
        }
        draw_steps()
    }

    /// Draws and runs the next list of the turn, and returns its length and about how many processor cycles it took.
    /// Where the lists are cut depends on the turn alone.
    fn run_list(&mut self) -> (u64, f64) {
        let Self { cells, course, list, workspace, traces } = self;
        let vectors = cells.vectors;
        let done = course.steps.done();
        let has_twins = course.reactions.has_twin_steps();
        let shared_swaps = cells.shared_swaps.as_mut().filter(|_| course.mode == Mode::RunsAfterSwap);
        let mut longest = if shared_swaps.is_some() { CAPACITY } else { SHORT_LIST } as u64;
        if let Some(stagger) = course.stagger.as_ref().filter(|stagger| done < stagger.fewest()) {
            longest = longest.min(stagger.fewest() - done);
        }
        let steps = course.steps.take(longest) as usize;
        if let Some(shared) = shared_swaps {
            shared.run(vectors, &mut course.source, steps, list);
            dispatch!(vectors, simd => list.draw_chances(simd, &mut course.chances));
        } else {
            dispatch!(vectors, simd => list.draw(simd, &mut course.source, if has_twins { 2 * steps } else { steps }));
        }
        if let Reactions::Varying(varying) = &course.reactions {
            dispatch!(vectors, simd => list.draw_picks(simd, &mut course.chances));
            if !traces.is_empty() {
                varying.note_neighbours(list);
            }
        }
        list.takers.clear();
        if let Some(stagger) = course.stagger.as_ref().filter(|stagger| done >= stagger.fewest()) {
            stagger.list_takers(done, steps, &mut list.takers);
        }
        if has_twins {
            list.join_twins();
        }
        let mut cycles = steps as f64 * course.step_cycles;
        let mut run = |list: &StepList, blocks: &mut [Planes]| {
            for (block, &scramble) in blocks.iter_mut().zip(&course.scrambles).filter(|(it, _)| it.is_running)
            {
                match &mut course.reactions {
                    Reactions::Constant(rule) => {
                        Job { rule, list, mode: course.mode, vectors, workspace }.run(block, scramble);
                    }
                    Reactions::Varying(varying) => cycles += varying.run(list, block, vectors),
                }
            }
        };
        if traces.is_empty() {
            run(list, &mut cells.blocks);
            return (steps as u64, cycles);
        }
        let mut piece = StepList::default();
        let mut start = 0;
        while start < list.len {
            cut_piece(list, start, &mut piece);
            traces.iter_mut().zip(&cells.blocks).for_each(|(trace, block)| trace.note(&piece, block));
            run(&piece, &mut cells.blocks);
            start += piece.len;
        }
        // Shared swaps are not in the list, whose steps lie evenly among them on average.
        let number = |step: usize| {
            let evenly = (step + 1) as f64 * (steps + 1) as f64 / (list.len + 1) as f64;
            done as f64 + if has_twins { (step / 2 + 1) as f64 } else { evenly }
        };
        traces.iter_mut().zip(&cells.blocks).for_each(|(trace, block)| trace.end_list(block, number));
        (steps as u64, cycles)
    }
}

impl Stepper for Sliced {
    fn advance(&mut self, turn: Turn, budget: f64, _: Threads) -> Work {
        if self.course.steps.is_over() {
            self.course.steps = Countdown::new(self.begin_turn(turn));
        }
        let (mut steps, mut cycles) = self.run_list();
        while !self.course.steps.is_over() && cycles < budget {
            let more = self.run_list();
            steps += more.0;
            cycles += more.1;
        }
        let pairs_a_step = if self.course.mode.is_tiled() { LANES } else { 1 };
        Work { events: steps * pairs_a_step as u64, cycles }
    }

    fn share_of_turn(&self) -> Option<f64> {
        self.course.steps.share_done()
    }

    fn follow(&mut self, process: &Process) {
        self.course.reactions = Reactions::new(process);
        self.course
            .source
            .set_mix(Mix { alternates: self.course.reactions.has_twin_steps(), ..process.step_mix() });
        self.course.pace.follow(process, early_peak_rate(process));
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        &mut self.cells
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let Course { seed, source, chances, steps, pace, .. } = &self.course;
        (seed.0, source.generator(), chances, steps, pace.staggered_turns).serialize(&mut out)?;
        self.cells.write(out)
    }

    fn restore(&mut self, turn: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        let (seed, generator, chances, steps, staggered_turns) =
            BorshDeserialize::deserialize_reader(&mut file)?;
        self.course.seed = Seed(seed);
        self.course.source.set_generator(generator);
        self.course.chances = chances;
        self.course.steps = steps;
        self.course.pace.staggered_turns = staggered_turns;
        self.begin_turn(turn);
        self.cells.restore(file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(self.copy()?))
    }
}
