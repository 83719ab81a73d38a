//! One world's cells with their [`Ledger`].

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};

use super::bytes::{ByteCells, only_state};
use super::ledger::{Backdrop, Ledger};
use super::process::Process;
use super::stepper::Storage;
use crate::lattice::model::{MOST_STATES, State};
use crate::memory::OutOfMemory;
use crate::random::Seed;

pub(super) struct CountedCells {
    pub(super) bytes: ByteCells,
    pub(super) ledger: Ledger,
}

impl CountedCells {
    pub(super) fn new(bytes: ByteCells, process: &Process) -> Self {
        let mut cells = Self { bytes, ledger: Ledger::blank(process.rates.names) };
        cells.count();
        cells
    }

    /// Moves the cells out, for another method to go on with.
    pub(super) fn take(&mut self) -> Self {
        Self { bytes: self.bytes.take(), ledger: self.ledger.clone() }
    }

    fn count(&mut self) {
        let counts = self.bytes.counts();
        self.ledger.counts[..counts.len()].copy_from_slice(&counts);
    }

    /// The cells, to be changed from outside. That may mend a fault.
    pub(super) fn for_painting(&mut self) -> &mut dyn Storage {
        self.ledger.fault = None;
        self
    }

    /// Forgets the run that they have had.
    pub(super) fn restart(&mut self) {
        self.ledger.named_events.fill(0);
        self.ledger.fault = None;
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { bytes: self.bytes.try_clone()?, ledger: self.ledger.clone() })
    }

    pub(super) fn write(&self, is_mid_turn: bool, mut out: &mut dyn Write) -> io::Result<()> {
        self.ledger.named_events.iter().try_for_each(|count| count.serialize(&mut out))?;
        if is_mid_turn {
            self.ledger.last_left.serialize(&mut out)?;
        }
        out.write_all(&self.bytes)
    }

    pub(super) fn restore(&mut self, is_mid_turn: bool, mut file: &mut dyn Read) -> io::Result<()> {
        for count in &mut self.ledger.named_events {
            *count = u64::deserialize_reader(&mut file)?;
        }
        if is_mid_turn {
            self.ledger.last_left = BorshDeserialize::deserialize_reader(&mut file)?;
        }
        self.bytes.restore(file)?;
        self.ledger.backdrop = Backdrop::of(None);
        self.count();
        Ok(())
    }
}

impl Storage for CountedCells {
    fn draw(&mut self, shares: &[f64], seed: Seed) {
        let only = only_state(shares);
        let Backdrop { state, changed: [first, last] } =
            std::mem::replace(&mut self.ledger.backdrop, Backdrop::of(only));
        let Some(only) = only else {
            self.bytes.draw(shares, seed);
            return self.count();
        };
        if state != Some(only) {
            self.bytes.fill(only);
        } else if let Some(changed) = self.bytes.get_mut(first as usize..=last as usize) {
            changed.fill(only);
        }
        self.ledger.counts = [0; MOST_STATES];
        self.ledger.counts[usize::from(only)] = self.bytes.len() as u64;
    }

    fn set(&mut self, cell: usize, state: State) {
        let states = [self.bytes[cell], state];
        self.ledger.change(&mut self.bytes, cell as u32, states, 0.0);
    }

    fn state_of(&self, cell: usize) -> State {
        self.bytes[cell]
    }

    fn read(&self, first: usize, states: &mut [State]) {
        self.bytes.read(first, states);
    }

    fn counts(&self) -> Vec<u64> {
        self.ledger.counts[..self.bytes.states()].into()
    }

    fn holds_all(&self, states: &[State]) -> bool {
        states.iter().all(|&state| self.ledger.counts[usize::from(state)] > 0)
    }
}
