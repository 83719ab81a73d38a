//! The exact engine's method for rates that see their surroundings.
//!
//! Each cell has a [key](super::keys), and a [memo](super::memo) tells what a step does with it. A turn has a Poisson
//! number of steps, each at a random cell.

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::drawn::{Drawn, MOST_DRAWN};
use super::keys::Layout;
use super::memo::Memo;
use super::step_source;
use super::stepping::{SLOW_STEP_CYCLES, Stepping};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::counted::CountedCells;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::engine::turn::{Countdown, generator_after};
use crate::lattice::model::State;
use crate::lattice::model::expression::Reads;
use crate::lattice::space::steps::{GROUP, StepSource};
use crate::memory::OutOfMemory;
use crate::memory::growth::{copy_of, zeroed};
use crate::random::{Generator, Seed, WideGenerator};
use crate::threads::Threads;
use crate::time::Turn;

pub(in crate::lattice::engine) struct Varying {
    pub(in crate::lattice::engine) cells: CountedCells,
    channels: Arc<Channels>,
    layout: Layout,
    memo: Memo,
    keys: Vec<u16>,
    /// The keys are worked out again after the cells have been changed from outside.
    are_keys_true: bool,
    seed: Seed,
    source: StepSource,
    drawn: Box<Drawn>,
    /// The generator of the turn in progress, for all but the steps themselves.
    generator: Generator,
    steps: Countdown,
}

impl Varying {
    /// `memo` is one that earlier steps of this process have filled, if there is any.
    pub(in crate::lattice::engine) fn new(
        process: &Process,
        seed: Seed,
        cells: CountedCells,
        memo: Option<Memo>,
    ) -> Self {
        let channels = process.channels().clone();
        Self {
            cells,
            layout: Layout::new(&channels),
            memo: memo.unwrap_or_else(|| Memo::new(channels.clone())),
            channels,
            keys: Vec::new(),
            are_keys_true: false,
            seed,
            source: step_source(process, seed),
            drawn: Box::default(),
            generator: Generator::new(seed),
            steps: Countdown::default(),
        }
    }

    /// Moves its memo out, for later steps to go on with.
    pub(in crate::lattice::engine) fn take_memo(&mut self) -> Memo {
        std::mem::replace(&mut self.memo, Memo::new(self.channels.clone()))
    }

    fn work_on(&mut self, turn: Turn, most: u64) -> Result<u64, Fault> {
        let cells = &self.cells.bytes;
        if !self.are_keys_true {
            self.keys = zeroed(cells.len())?;
            let spare = &mut zeroed(cells.len())?;
            self.layout.fill(cells.vectors, &mut self.keys, spare, cells, &self.channels.neighbours.space);
            self.are_keys_true = true;
        }
        self.memo.begin_turn(&self.layout, turn.0);
        if self.memo.step_rate * cells.len() as f64 > super::MOST_STEPS_A_TURN
            && self.channels.neighbours.space.drawing.is_some()
        {
            return Err(Fault::NoCeiling);
        }
        if self.steps.is_over() {
            self.generator = generator_after(turn, self.seed);
            self.steps =
                Countdown::new(self.source.steps_in_a_turn(self.memo.step_rate, &mut self.generator));
            self.cells.ledger.begin_turn();
        }
        let done = self.steps.done();
        let steps = done..done + self.steps.take(most.min(1 << 40).next_multiple_of(GROUP as u64));
        let vectors = self.cells.bytes.vectors;
        let CountedCells { bytes, ledger } = &mut self.cells;
        let (neighbours, layout, memo) = (&self.channels.neighbours, &self.layout, &mut self.memo);
        let mut stepping =
            Stepping { cells: bytes, ledger, neighbours, layout, memo, corner: [0; 2], turn: turn.0 };
        for earlier in steps.clone().step_by(MOST_DRAWN) {
            self.drawn.draw(vectors, &mut self.source, (steps.end - earlier).min(MOST_DRAWN as u64) as usize);
            if self.channels.reads.contains(Reads::STEP) && !self.source.draws_all_directions() {
                self.drawn.pick_directions(neighbours);
            }
            stepping.take_steps(&mut self.keys, &self.drawn, earlier, self.steps, &mut self.generator)?;
        }
        Ok(steps.end - steps.start)
    }
}

impl Stepper for Varying {
    fn advance(&mut self, turn: Turn, budget: f64, _: Threads) -> Work {
        let step_cycles = SLOW_STEP_CYCLES + self.layout.live_cycles;
        match self.work_on(turn, (budget / step_cycles + 1.0) as u64) {
            Ok(steps) => Work { events: steps, cycles: steps as f64 * step_cycles },
            Err(fault) => {
                self.cells.ledger.fault = Some(fault);
                self.steps = Countdown::default();
                Work::NONE
            }
        }
    }

    fn share_of_turn(&self) -> Option<f64> {
        self.steps.share_done()
    }

    fn follow(&mut self, process: &Process) {
        let generator = self.source.generator().clone();
        *self = Self::new(process, self.seed, self.cells.take(), None);
        self.source.set_generator(generator);
        self.cells.ledger.fault = None;
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        self.are_keys_true = false;
        self.cells.for_painting()
    }

    fn ledger(&self) -> Option<&Ledger> {
        Some(&self.cells.ledger)
    }

    fn last_seen(&self, state: State) -> Option<f64> {
        Some(self.cells.ledger.last_left[usize::from(state)])
    }

    fn restart(&mut self, origin: &Origin) -> bool {
        self.seed = origin.seed;
        self.source.set_generator(WideGenerator::new(&mut Generator::new(origin.seed)));
        self.steps = Countdown::default();
        self.cells.restart();
        true
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        (self.seed.0, self.steps, self.source.generator()).serialize(&mut out)?;
        if !self.steps.is_over() {
            self.generator.state().serialize(&mut out)?;
        }
        self.cells.write(!self.steps.is_over(), out)
    }

    fn restore(&mut self, _: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        (self.seed.0, self.steps) = BorshDeserialize::deserialize_reader(&mut file)?;
        self.source.set_generator(BorshDeserialize::deserialize_reader(&mut file)?);
        if !self.steps.is_over() {
            self.generator = Generator::from_state(BorshDeserialize::deserialize_reader(&mut file)?);
        }
        self.are_keys_true = false;
        self.cells.restore(!self.steps.is_over(), file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(self.copy()?))
    }
}

impl Varying {
    pub(in crate::lattice::engine) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            channels: self.channels.clone(),
            layout: self.layout.clone(),
            memo: Memo::new(self.channels.clone()),
            keys: copy_of(&self.keys)?,
            source: self.source.clone(),
            drawn: Box::default(),
            generator: self.generator.clone(),
            ..*self
        })
    }
}
