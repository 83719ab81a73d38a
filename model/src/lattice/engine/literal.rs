//! The literal engine: the definition of a model, word for word. It is the reference for the others, so it evaluates
//! each rate as the file has it, at each use.
//!
//! Every cell tries every reaction at that reaction's rate. So a turn has a Poisson number of tries, and each takes a
//! cell evenly and a reaction by its rate. A rate that sees its surroundings is tried at the most that it can be, and
//! a try succeeds with the share of that which the rate has. If a rate has no such ceiling, or a huge one, all rates
//! of the world are added up before each event, as in Gillespie's direct method.
//!
//! `rand_distr` may take its logarithms from the system, so a seed can mean another run elsewhere.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use borsh::{BorshDeserialize, BorshSerialize};
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, Poisson};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bytes::ByteCells;
use super::channels::ceiling;
use super::counted::CountedCells;
use super::event::{Event, Outcome};
use super::fault::{self, Fault, ROUNDING, RateError};
use super::ledger::Ledger;
use super::process::Process;
use super::stepper::{Recipe, Stepper, Storage, Work};
use super::turn::{Countdown, Pending};
use crate::lattice::model::expression::{Known, Pick, Surroundings};
use crate::lattice::model::{Reaction, Rule, State, StateSet, Update};
use crate::lattice::space::Neighbours;
use crate::memory::OutOfMemory;
use crate::random::Generator;
use crate::threads::Threads;
use crate::time::Turn;

/// What a try of a constant rate takes, in processor cycles, and what each further node of a rate adds.
const TRY_CYCLES: f64 = 80.0;
const NODE_CYCLES: f64 = 10.0;
/// If each cell would have more tries than this in a turn, the direct method takes over.
const MOST_TRIES_A_CELL: f64 = 1e5;

pub(super) const RECIPE: Recipe = Recipe {
    check: |_| Ok(()),
    cycles: |process, turns, runs| {
        let tries: f64 =
            process.rates.constant(process.space.directions() as f64).iter().map(|(_, rate)| rate).sum();
        let tries = tries.min(MOST_TRIES_A_CELL) + process.rates.rules.len() as f64;
        process.space.cells() as f64 * tries * turns.0 as f64 * runs as f64 * TRY_CYCLES
    },
    bytes: |process, _| process.space.cells() as u64,
    start: |process, origin| {
        Ok(Box::new(Literal {
            cells: CountedCells::new(ByteCells::zeroed(process, origin.vectors)?, process),
            random: Xoshiro256PlusPlus::seed_from_u64(Generator::new(origin.seed).word()),
            law: Law::new(process),
            steps: Countdown::default(),
            time: 0.0,
            pending: Pending::default(),
        }))
    },
};

#[derive(Clone)]
struct Law {
    rules: Vec<Rule>,
    neighbours: Neighbours,
    states: usize,
    update: Update,
}

impl Law {
    fn new(Process { rates, space, .. }: &Process) -> Self {
        Self {
            rules: rates.as_rules().collect(),
            neighbours: Neighbours::new(space),
            states: rates.states,
            update: rates.update,
        }
    }

    /// The rate at which each cell tries each rule, in the turn after `turn`.
    fn ceilings(&self, turn: Turn) -> Vec<f64> {
        let known = Known::new(&self.neighbours, StateSet::first(self.states), [turn.0; 2]);
        self.rules.iter().map(|rule| ceiling(known.bounds(&rule.rate)) * self.picks(rule)).collect()
    }

    /// A rate per link is that of each neighbour, so a cell picks one so many times as often.
    fn picks(&self, rule: &Rule) -> f64 {
        if rule.is_per_link { self.neighbours.space.directions() as f64 } else { 1.0 }
    }

    /// In how many directions `cell` can try `rule`. For a rate per link, a node tries as many as any node has.
    fn directions(&self, rule: &Rule, cell: usize) -> usize {
        match rule.reaction {
            Reaction::Single { .. } => 1,
            Reaction::Pair { .. } | Reaction::Swap if rule.is_per_link => self.neighbours.space.directions(),
            Reaction::Pair { .. } | Reaction::Swap => self.neighbours.space.directions_of(cell).max(1),
        }
    }

    /// What `rule` makes of `cell` and its neighbour in `direction`, and at which rate, if it suits their states.
    fn attempt(
        &self,
        rule: &Rule,
        world: &Surroundings,
        cell: usize,
        direction: usize,
    ) -> Result<Option<(Event, f64)>, Fault> {
        let own = world.site(cell as u32);
        let picked = self.neighbours.space.neighbour(cell, direction).map(|cell| world.site(cell as u32));
        let (picked, to) = match (rule.reaction, picked) {
            (Reaction::Single { from, to }, _) if own.state == from => (None, [to; 2]),
            (Reaction::Pair { from, to }, Some(other)) if [own.state, other.state] == from => (picked, to),
            (Reaction::Swap, Some(other)) if own.state != other.state => (picked, [other.state, own.state]),
            _ => return Ok(None),
        };
        let other = picked.unwrap_or(own);
        let partner = picked.map(|site| site.state);
        let rate = fault::checked(world.value(&rule.rate, own, &Pick { by: own.cell, other, direction }))
            .map_err(|wrong| Fault::of_rate(wrong, rule.line, world, own, partner))?;
        let event =
            Event { cells: [own.cell, other.cell], outcome: Outcome::new(own.state, partner, to, rule.name) };
        Ok(Some((event, rate * self.picks(rule))))
    }

    /// Calls `visit` with each event that can happen in `world`, and its rate, until that breaks.
    fn for_each_event(
        &self,
        world: &Surroundings,
        mut visit: impl FnMut(Event, f64) -> ControlFlow<()>,
    ) -> Result<(), Fault> {
        for cell in 0..world.cells.len() {
            for rule in &self.rules {
                let directions = self.directions(rule, cell);
                for direction in 0..directions.min(self.neighbours.space.directions_of(cell).max(1)) {
                    if let Some((event, rate)) = self.attempt(rule, world, cell, direction)?
                        && rate > 0.0
                        && visit(event, rate / directions as f64).is_break()
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// About what the costliest try takes.
    fn try_cycles(&self) -> f64 {
        let neighbours = self.neighbours.usual_degree().max(self.states as f64);
        let nodes = self.rules.iter().map(|rule| rule.rate.work(neighbours) - 1.0).fold(0.0, f64::max);
        TRY_CYCLES + NODE_CYCLES * nodes
    }
}

struct Literal {
    cells: CountedCells,
    random: Xoshiro256PlusPlus,
    law: Law,
    /// The tries of the turn in progress, or the cells of a synchronous one.
    steps: Countdown,
    /// How much of the turn in progress the direct method has run.
    time: f64,
    pending: Pending,
}

impl Literal {
    /// Runs up to `most` of the turn's tries, and tells how many.
    fn try_rules(&mut self, turn: Turn, ceilings: &[f64], most: u64) -> Result<u64, Fault> {
        let Self { cells: CountedCells { bytes, ledger }, random, law, steps, .. } = self;
        let Ok(by_rate) = WeightedIndex::new(ceilings) else { return Ok(0) };
        if steps.is_over() {
            let mean = ceilings.iter().sum::<f64>() * bytes.len() as f64;
            *steps = Countdown::new(Poisson::new(mean).map_or(0, |poisson| random.sample(poisson) as u64));
        }
        let done = steps.done();
        let tries = steps.take(most);
        for step in done..done + tries {
            let cell = random.random_range(0..bytes.len());
            let place = random.sample(&by_rate);
            let rule = &law.rules[place];
            let directions = law.directions(rule, cell);
            let direction = if directions == 1 { 0 } else { random.random_range(0..directions) };
            let world = ledger.world(bytes, &law.neighbours, turn.0);
            if let Some((event, rate)) = law.attempt(rule, &world, cell, direction)?
                && (rate == ceilings[place] || random.random::<f64>() * ceilings[place] < rate)
            {
                ledger.apply(bytes, &event, steps.moment(step));
            }
        }
        Ok(tries)
    }

    /// Runs the next event by the direct method, or ends the turn if that comes first.
    fn next_event(&mut self, turn: Turn) -> Result<(), Fault> {
        let Self { cells: CountedCells { bytes, ledger }, random, law, time, .. } = self;
        let world = ledger.world(bytes, &law.neighbours, turn.0);
        let mut total = 0.0;
        law.for_each_event(&world, |_, rate| {
            total += rate;
            ControlFlow::Continue(())
        })?;
        *time += random.sample::<f64, _>(Exp1) / total;
        let mut left = random.random::<f64>() * total;
        let mut chosen = None;
        law.for_each_event(&world, |event, rate| {
            chosen = Some(event);
            left -= rate;
            if left < 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match chosen {
            Some(event) if *time < 1.0 => ledger.apply(bytes, &event, *time),
            _ => *time = 0.0,
        }
        Ok(())
    }

    /// Decides what up to `most` cells of a synchronous turn become, and tells how many. After the last, all change.
    fn decide_cells(&mut self, turn: Turn, most: u64) -> Result<u64, Fault> {
        let Self { cells: CountedCells { bytes, ledger }, random, law, steps, pending, .. } = self;
        if steps.is_over() {
            *steps = Countdown::new(bytes.len() as u64);
        }
        let world = ledger.world(bytes, &law.neighbours, turn.0);
        let done = steps.done();
        let cells = steps.take(most);
        for cell in done..done + cells {
            let drawn = random.random::<f64>();
            let mut sum = 0.0;
            for rule in &law.rules {
                let Some((event, probability)) = law.attempt(rule, &world, cell as usize, 0)? else {
                    continue;
                };
                if (sum..sum + probability).contains(&drawn) {
                    pending.push(event)?;
                }
                sum += probability;
                if sum > 1.0 + ROUNDING {
                    return Err(Fault::of_rate(
                        RateError::Sum(sum),
                        rule.line,
                        &world,
                        world.site(cell as u32),
                        None,
                    ));
                }
            }
        }
        if steps.is_over() {
            pending.drain().for_each(|event| ledger.apply(bytes, &event, 1.0));
        }
        Ok(cells)
    }

    fn work_on(&mut self, turn: Turn, budget: f64) -> Result<Work, Fault> {
        let a_try = self.law.try_cycles();
        let a_cell = a_try * self.law.rules.len().max(1) as f64;
        if self.law.update == Update::Synchronous {
            let cells = self.decide_cells(turn, (budget / a_cell + 1.0) as u64)?;
            return Ok(Work { events: cells, cycles: cells as f64 * a_cell });
        }
        let ceilings = self.law.ceilings(turn);
        if ceilings.iter().sum::<f64>() > MOST_TRIES_A_CELL {
            self.next_event(turn)?;
            return Ok(Work {
                events: u64::from(self.time > 0.0),
                cycles: self.cells.bytes.len() as f64 * a_cell,
            });
        }
        let tries = self.try_rules(turn, &ceilings, (budget / a_try + 1.0) as u64)?;
        Ok(Work { events: tries, cycles: tries as f64 * a_try })
    }
}

impl Stepper for Literal {
    fn advance(&mut self, turn: Turn, budget: f64, _: Threads) -> Work {
        if self.share_of_turn().is_none() {
            self.cells.ledger.begin_turn();
        }
        self.work_on(turn, budget).unwrap_or_else(|fault| {
            self.cells.ledger.fault = Some(fault);
            (self.steps, self.time, self.pending) = Default::default();
            Work::NONE
        })
    }

    fn share_of_turn(&self) -> Option<f64> {
        self.steps.share_done().or((self.time > 0.0).then_some(self.time))
    }

    fn follow(&mut self, process: &Process) {
        self.law = Law::new(process);
        self.cells.ledger.fault = None;
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        self.cells.for_painting()
    }

    fn ledger(&self) -> Option<&Ledger> {
        Some(&self.cells.ledger)
    }

    fn last_seen(&self, state: State) -> Option<f64> {
        Some(self.cells.ledger.last_left[usize::from(state)])
    }

    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        // A turn of the direct method counts as one step.
        let steps = if self.time > 0.0 { Countdown::new(1) } else { self.steps };
        (self.random.state(), steps).serialize(&mut out)?;
        if !steps.is_over() {
            (self.time, &self.pending).serialize(&mut out)?;
        }
        self.cells.write(!steps.is_over(), out)
    }

    fn restore(&mut self, _: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        self.random = Xoshiro256PlusPlus::from_seed(<[u8; 32]>::deserialize_reader(&mut file)?);
        let steps = Countdown::deserialize_reader(&mut file)?;
        if !steps.is_over() {
            self.time = f64::deserialize_reader(&mut file)?;
            self.pending = Pending::read(&self.cells.bytes, file)?;
        }
        self.steps = if self.time > 0.0 { Countdown::default() } else { steps };
        self.cells.restore(!steps.is_over(), file)
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(Self {
            cells: self.cells.try_clone()?,
            random: self.random.clone(),
            law: self.law.clone(),
            pending: self.pending.try_clone()?,
            ..*self
        }))
    }
}
