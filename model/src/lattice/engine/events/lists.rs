//! The rejection-free method: every cell at which something can happen is listed with its rate, and each event is
//! drawn from those, with the time until it. So a run costs its events, however many turns and cells it has.

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::by_counts::ByCounts;
use super::by_rates::ByRates;
use super::by_state::ByStateAlone;
use super::classes::{Classes, IDLE};
use super::course::{Course, FARTHEST_TURN, Moment};
use super::description::Changes;
use super::sorter::{Slice, Sorter};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::counted::CountedCells;
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::{Backdrop, Ledger};
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::{Origin, Stepper, Storage, Work};
use crate::lattice::engine::turn::generator_after;
use crate::lattice::model::expression::Known;
use crate::lattice::model::{State, StateSet};
use crate::memory::OutOfMemory;
use crate::random::{Generator, Seed, Ziggurat};
use crate::threads::Threads;
use crate::time::Turn;

/// Up to so many cells on an idle backdrop are listed without a pass over the world.
const MOST_ON_A_BACKDROP: u64 = 4096;
/// Sets its random numbers apart from those that steps would have in the same turn.
const STREAM: u64 = u64::from_le_bytes(*b"by lists");

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    /// The cells or the rates have been changed from outside.
    NotBegun,
    /// The cells before this one are listed.
    UpTo(u32),
    Done,
}

pub(super) struct Lists {
    pub(super) cells: CountedCells,
    channels: Arc<Channels>,
    sorter: Box<dyn Sorter>,
    /// What [`Sorter::cycles`] gives.
    costs: [f64; 2],
    /// These are made when they are first needed.
    classes: Option<Classes>,
    listing: Listing,
    seed: Seed,
    generator: Generator,
    course: Course,
}

/// The fastest way to sort cells that serves these `channels`.
pub(super) fn sorter(channels: &Arc<Channels>) -> Box<dyn Sorter> {
    if let Some(by_state) = ByStateAlone::new(channels) {
        return Box::new(by_state);
    }
    match ByCounts::new(channels) {
        Some(by_counts) => Box::new(by_counts),
        None => Box::new(ByRates::new(channels)),
    }
}

impl Lists {
    pub(super) fn new(process: &Process, seed: Seed, cells: CountedCells) -> Self {
        let sorter = sorter(process.channels());
        Self {
            cells,
            channels: process.channels().clone(),
            costs: sorter.cycles(),
            sorter,
            classes: None,
            listing: Listing::NotBegun,
            seed,
            generator: Generator::new(seed),
            course: Course { next: Moment::NEVER, steady_until: 0, is_mid_turn: false, work: [0; 2] },
        }
    }

    /// What its latest turn has taken, unless its cells are yet to be listed.
    pub(super) fn cycles_of_latest_turn(&self) -> Option<f64> {
        let cycles =
            self.course.work.into_iter().zip(self.costs).map(|(count, cycles)| count as f64 * cycles);
        (self.listing == Listing::Done).then(|| cycles.sum())
    }

    /// The state of nearly all its cells, if nothing can happen far from the few others.
    pub(super) fn idle_backdrop(&self) -> Option<State> {
        let ledger = &self.cells.ledger;
        let state = ledger.backdrop.state.filter(|_| !self.channels.neighbours.space.is_well_mixed())?;
        let others = self.cells.bytes.len() as u64 - ledger.counts.get(usize::from(state))?;
        let known = Known { states: StateSet::only(state), ..self.channels.known([0, u64::MAX]) };
        let mut open =
            self.channels.of(state).iter().filter(|channel| channel.partner.is_none_or(|it| it == state));
        (others <= MOST_ON_A_BACKDROP && open.all(|channel| known.bounds(&channel.rate).are_only(0.0)))
            .then_some(state)
    }

    /// Lists up to `most` more cells, and tells how many.
    fn list(&mut self, turn: Turn, most: u32) -> Result<usize, Fault> {
        let backdrop = self.idle_backdrop();
        let CountedCells { bytes, ledger } = &self.cells;
        let world = ledger.world(bytes, &self.channels.neighbours, turn.0);
        let classes = match &mut self.classes {
            Some(classes) => classes,
            none => none.insert(Classes::new(bytes.len())?),
        };
        if self.listing == Listing::NotBegun {
            classes.clear();
            self.sorter.begin(classes);
            self.generator = generator_after(turn, self.seed.branch(STREAM));
            self.course.steady_until = 0;
        }
        let mut cells: Vec<u32> = Vec::new();
        let mut end = bytes.len() as u32;
        if let Some(state) = backdrop {
            let [first, last] = ledger.backdrop.changed;
            cells.extend((first..=last.min(end - 1)).filter(|&cell| bytes[cell as usize] != state));
            world.neighbours.widen(&mut cells, self.channels.reach());
        } else {
            let first = if let Listing::UpTo(cell) = self.listing { cell } else { 0 };
            end = end.min(first.saturating_add(most));
            cells.extend(first..end);
        }
        cells.iter().try_for_each(|&cell| self.sorter.sort(classes, &world, cell))?;
        self.listing = if end as usize == bytes.len() { Listing::Done } else { Listing::UpTo(end) };
        Ok(cells.len())
    }

    fn work_on(&mut self, turn: Turn, budget: f64) -> Result<Work, Fault> {
        let [event_cycles, rating_cycles] = self.costs;
        let mut work = Work::NONE;
        if self.listing != Listing::Done {
            work.cycles =
                self.list(turn, (budget / rating_cycles + 1.0).min(1e6) as u32)? as f64 * rating_cycles;
        }
        let Self { cells: CountedCells { bytes, ledger }, channels, sorter, course, generator, .. } = self;
        let (Listing::Done, Some(classes)) = (self.listing, &mut self.classes) else { return Ok(work) };
        if !course.is_mid_turn {
            ledger.begin_turn();
            course.work = [0; 2];
            if turn.0 >= course.steady_until {
                let world = ledger.world(bytes, &channels.neighbours, turn.0);
                let rated = sorter.rate_again(classes, &world, Changes::WithTurns)?;
                work.cycles += rated as f64 * rating_cycles;
                course.work[1] = rated as u64;
                course.steady_until = channels.next_change(turn.0);
                let beginning = Moment { turn: turn.0, share: 0.0 };
                course.next = beginning.after(Ziggurat::get().draw(generator) / classes.total_rate());
            }
        }
        let most = [budget / event_cycles, budget / rating_cycles].map(|most| (most + 1.0) as u64);
        let slice = Slice { cells: bytes, ledger, channels, classes, turn: turn.0, most };
        let [events, rated] = sorter.run(slice, &mut course.next, generator)?;
        course.work = [course.work[0] + events, course.work[1] + rated];
        course.is_mid_turn = course.next.turn <= turn.0;
        Ok(Work { events, cycles: work.cycles + events as f64 * event_cycles + rated as f64 * rating_cycles })
    }

    /// Takes the classes that [`Stepper::write`] wrote. It tells whether they suit its cells.
    fn read_classes(&mut self, turn: Turn, stored: Vec<(u32, u64, Vec<u32>)>) -> Result<bool, Fault> {
        let CountedCells { bytes, ledger } = &self.cells;
        // If the rates change with this turn, the classes still have those of the last.
        let turn = turn.0.min(self.course.steady_until.saturating_sub(1));
        let world = ledger.world(bytes, &self.channels.neighbours, turn);
        let classes = self.classes.insert(Classes::new(bytes.len())?);
        self.sorter = sorter(&self.channels);
        self.sorter.begin(classes);
        for (class, rate, members) in stored {
            for cell in members {
                let is_new = (cell as usize) < bytes.len() && classes.class_of(cell) == IDLE;
                if !is_new || !self.sorter.adopt(classes, &world, class, cell)? {
                    return Ok(false);
                }
                classes.put(cell, class)?;
            }
            // A sum's rounding may depend on which cell a class was rated from.
            let rate = f64::from_bits(rate);
            if class >= classes.len() || !(rate - classes.rate(class)).abs().le(&(1e-9 * classes.rate(class)))
            {
                return Ok(false);
            }
            classes.set_rate(class, rate);
        }
        Ok(classes.total_rate() > 0.0 || self.course.next.turn == u64::MAX)
    }

    pub(super) fn copy(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            cells: self.cells.try_clone()?,
            channels: self.channels.clone(),
            sorter: self.sorter.boxed_clone(),
            classes: self.classes.as_ref().map(Classes::try_clone).transpose()?,
            generator: self.generator.clone(),
            ..*self
        })
    }

    fn unlist(&mut self) {
        self.listing = Listing::NotBegun;
        self.course.is_mid_turn = false;
    }
}

impl Stepper for Lists {
    fn advance(&mut self, turn: Turn, budget: f64, _: Threads) -> Work {
        self.work_on(turn, budget).unwrap_or_else(|fault| {
            self.cells.ledger.fault = Some(fault);
            self.unlist();
            Work::NONE
        })
    }

    fn skip_empty_turns(&mut self, turn: Turn, until: Turn) -> Turn {
        let last = self.course.next.turn.min(self.course.steady_until).min(until.0);
        // A world with no last turn and no next event goes on turn by turn.
        if self.listing != Listing::Done || last <= turn.0 || last > FARTHEST_TURN {
            return turn;
        }
        self.cells.ledger.begin_turn();
        self.course.work = [0; 2];
        Turn(last)
    }

    fn share_of_turn(&self) -> Option<f64> {
        match self.listing {
            Listing::UpTo(_) => Some(0.0),
            Listing::NotBegun | Listing::Done => self.course.is_mid_turn.then_some(self.course.next.share),
        }
    }

    fn is_frozen(&self) -> Option<bool> {
        let has_no_rate = self.classes.as_ref().is_some_and(|classes| classes.total_rate() == 0.0);
        Some(self.listing == Listing::Done && has_no_rate && self.course.steady_until == u64::MAX)
    }

    fn follow(&mut self, process: &Process) {
        *self = Self::new(process, self.seed, self.cells.take());
        self.cells.ledger.fault = None;
    }

    fn cells(&self) -> &dyn Storage {
        &self.cells
    }

    fn cells_mut(&mut self) -> &mut dyn Storage {
        self.unlist();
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
        self.unlist();
        self.cells.restart();
        true
    }

    /// The order of a class's members decides which a random number picks, so they are written too.
    fn write(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let classes = self.classes.as_ref().filter(|_| self.listing == Listing::Done);
        let course = classes.map(|_| (self.course, self.generator.state()));
        (self.seed.0, self.cells.ledger.backdrop, course).serialize(&mut out)?;
        self.cells.write(self.course.is_mid_turn, out)?;
        let Some(classes) = classes else { return Ok(()) };
        let stored =
            (0..classes.len()).map(|class| (class, classes.rate(class).to_bits(), classes.members(class)));
        Vec::from_iter(stored.filter(|(.., members)| !members.is_empty())).serialize(&mut out)
    }

    fn restore(&mut self, turn: Turn, mut file: &mut dyn Read) -> io::Result<()> {
        let (seed, backdrop, course) =
            <(u64, Backdrop, Option<(Course, [u8; 32])>)>::deserialize_reader(&mut file)?;
        self.seed = Seed(seed);
        self.unlist();
        self.cells.restore(course.is_some_and(|(course, _)| course.is_mid_turn), file)?;
        self.cells.ledger.backdrop = backdrop;
        let Some((course, generator)) = course else { return Ok(()) };
        self.course = course;
        self.generator = Generator::from_state(generator);
        self.listing = Listing::Done;
        match self.read_classes(turn, BorshDeserialize::deserialize_reader(&mut file)?) {
            Ok(true) => Ok(()),
            Err(Fault::Memory(error)) => Err(error.into()),
            Ok(false) | Err(Fault::Rate(_) | Fault::NoCeiling) => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "its lists of events do not suit its cells"))
            }
        }
    }

    fn try_clone(&self) -> Result<Box<dyn Stepper>, OutOfMemory> {
        Ok(Box::new(self.copy()?))
    }
}
