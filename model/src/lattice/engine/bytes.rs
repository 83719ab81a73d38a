//! One world's cells with a byte for each, row after row.

use std::io::{self, Read};
use std::ops::{Deref, DerefMut};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::process::Process;
use super::stepper::Storage;
use crate::lattice::model::State;
use crate::memory::{OutOfMemory, Pages};
use crate::random::{Generator, Seed};

/// Cells are counted in so many sums side by side, each in a byte.
const SUMS: usize = 64;
/// Up to this many cells lie on the heap, since mapping pages would take longer than their whole run.
const MOST_FEW: usize = 1 << 14;

enum Memory {
    Few(Vec<State>),
    Many(Pages<State>),
}

pub(super) struct ByteCells {
    memory: Memory,
    states: usize,
    pub(super) vectors: Level,
}

impl ByteCells {
    pub(super) fn zeroed(process: &Process, vectors: Level) -> Result<Self, OutOfMemory> {
        let cells = process.space.cells();
        Ok(Self {
            memory: if cells <= MOST_FEW {
                Memory::Few(vec![0; cells])
            } else {
                Memory::Many(Pages::zeroed(cells)?)
            },

            states: process.rates.states,
            vectors,
        })
    }

    /// Moves the cells out, for another method to go on with.
    pub(super) fn take(&mut self) -> Self {
        Self { memory: std::mem::replace(&mut self.memory, Memory::Few(Vec::new())), ..*self }
    }

    /// How many states its model has.
    pub(super) fn states(&self) -> usize {
        self.states
    }

    pub(super) fn restore(&mut self, file: &mut dyn Read) -> io::Result<()> {
        file.read_exact(self)?;
        if self.iter().copied().max().map(usize::from) >= Some(self.states) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a cell holds no known state"));
        }
        Ok(())
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let memory = match &self.memory {
            Memory::Few(cells) => Memory::Few(cells.clone()),
            Memory::Many(cells) => Memory::Many(cells.try_clone()?),
        };
        Ok(Self { memory, ..*self })
    }
}

impl Deref for ByteCells {
    type Target = [State];

    fn deref(&self) -> &[State] {
        match &self.memory {
            Memory::Few(cells) => cells,
            Memory::Many(cells) => cells,
        }
    }
}

impl DerefMut for ByteCells {
    fn deref_mut(&mut self) -> &mut [State] {
        match &mut self.memory {
            Memory::Few(cells) => cells,
            Memory::Many(cells) => cells,
        }
    }
}

/// The state that has all of `shares`, if one has.
pub(in crate::lattice) fn only_state(shares: &[f64]) -> Option<State> {
    let mut held = (0..).zip(shares).filter(|&(_, &share)| share > 0.0).map(|(state, _)| state);
    held.next().filter(|_| held.next().is_none())
}

impl Storage for ByteCells {
    fn draw(&mut self, shares: &[f64], seed: Seed) {
        if let Some(only) = only_state(shares) {
            return self.fill(only);
        }
        let last = shares.iter().rposition(|&share| share > 0.0).unwrap_or(0);
        let mut sum = 0.0;
        let mut borders = Vec::new();
        for share in &shares[..last] {
            sum += share;
            borders.push(sum);
        }
        let mut generator = Generator::new(seed);
        self.fill_with(|| {
            let fraction = generator.fraction();
            borders.iter().filter(|&&border| border <= fraction).count() as State
        });
    }

    fn set(&mut self, cell: usize, state: State) {
        self[cell] = state;
    }

    fn state_of(&self, cell: usize) -> State {
        self[cell]
    }

    fn read(&self, first: usize, states: &mut [State]) {
        states.copy_from_slice(&self[first..][..states.len()]);
    }

    fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.states];
        dispatch!(self.vectors, simd => add_counts(simd, self, &mut counts));
        counts
    }

    fn holds_all(&self, states: &[State]) -> bool {
        states.iter().all(|&state| memchr::memchr(state, self).is_some())
    }
}

/// Adds to each of `counts` the `cells` in its state. Other bytes are passed over.
#[inline(always)]
pub(super) fn add_counts<S: Simd>(simd: S, cells: &[State], counts: &mut [u64]) {
    let (rows, rest) = cells.as_chunks::<SUMS>();
    for rows in rows.chunks(u8::MAX.into()) {
        for (count, state) in counts.iter_mut().zip(0..) {
            let [mut sums, one] = [0, 1].map(|byte| u8x64::splat(simd, byte));
            for &row in rows {
                sums += u8x64::simd_from(simd, row).simd_eq(state).select(one, u8x64::splat(simd, 0));
            }
            *count += u64::from(sums.iter().fold(0u16, |all, &sum| all.wrapping_add(sum.into())));
        }
    }
    for &state in rest {
        if let Some(count) = counts.get_mut(usize::from(state)) {
            *count += 1;
        }
    }
}
