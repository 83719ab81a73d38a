//! The cells of a bit-sliced engine: its blocks of lanes, and where each cell of the lattice lies in them.

use std::io::{self, Read, Write};

use fearless_simd::{Level, dispatch};

use super::lanes::{LANES, Lanes};
use super::planes::{Planes, blocks_for};
use super::shared_swaps::SharedSwaps;
use super::{Slicing, tiles};
use crate::lattice::engine::process::{Process, Swaps};
use crate::lattice::engine::stepper::{Origin, Storage, state_among};
use crate::lattice::model::{ByState, State};
use crate::lattice::space::Space;
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;
use crate::random::{Generator, Seed};

/// So many cells of a block are written at once.
const CELLS_A_WRITE: usize = 1024;

pub(in crate::lattice) struct LaneCells {
    pub(in crate::lattice) blocks: Vec<Planes>,
    pub(super) shared_swaps: Option<SharedSwaps>,
    slicing: Slicing,
    /// The cells of one lane.
    pub(super) space: Space,
    /// Among runs, the lane of the first block that a single world shows.
    shown: usize,
    pub(in crate::lattice) vectors: Level,
}

impl LaneCells {
    pub(super) fn zeroed(process: &Process, slicing: Slicing, origin: &Origin) -> Result<Self, OutOfMemory> {
        let space = slicing.space_of_a_lane(process);
        let lanes = if slicing == Slicing::Tiles { 0..LANES } else { origin.lanes.clone() };
        let zeroed = |words| Planes::zeroed(space.cells(), process.rates.states, words);
        let blocks: Vec<Planes> =
            blocks_for(lanes.clone()).into_iter().map(zeroed).collect::<Result<_, _>>()?;
        let shares_swaps = slicing.swaps(process) != Swaps::Apart;
        Ok(Self {
            shown: lanes.start - blocks[0].lanes().start,
            blocks,
            shared_swaps: shares_swaps.then(|| SharedSwaps::new(space.cells())).transpose()?,
            slicing,
            space,
            vectors: origin.vectors,
        })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            blocks: self.blocks.iter().map(Planes::try_clone).collect::<Result<_, _>>()?,
            shared_swaps: self.shared_swaps.as_ref().map(SharedSwaps::try_clone).transpose()?,
            space: self.space.clone(),
            ..*self
        })
    }

    /// Writes each block, with its cells in their own order whatever their storage.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let cells = self.space.cells();
        for block in &self.blocks {
            for first in (0..cells).step_by(CELLS_A_WRITE) {
                let mut bytes = Vec::new();
                for storage in (first..cells.min(first + CELLS_A_WRITE)).map(|cell| self.storage_of(cell)) {
                    let words =
                        &block.memory()[block.place(storage, 0, 0)..block.place(storage, block.depth(), 0)];
                    bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
                }
                out.write_all(&bytes)?;
            }
        }
        Ok(())
    }

    /// Reads what [`LaneCells::write`] wrote, into cells that have taken no step.
    pub(super) fn restore(&mut self, file: &mut dyn Read) -> io::Result<()> {
        for words in Vec::from_iter(self.blocks.iter().map(Planes::words)) {
            self.read_words(words, file)?;
        }
        Ok(())
    }

    /// Reads the planes of each cell for these `words` of the batch, into cells that have taken no step. It
    /// passes over the words that it has no block for.
    pub(in crate::lattice) fn read_words(
        &mut self,
        words: std::ops::Range<usize>,
        file: &mut dyn Read,
    ) -> io::Result<()> {
        let depth = self.blocks[0].depth();
        let mut stored = vec![[0; size_of::<u64>()]; depth * words.len()];
        for cell in 0..self.space.cells() {
            file.read_exact(stored.as_flattened_mut())?;
            for block in &mut self.blocks {
                for word in block.words().filter(|word| words.contains(word)) {
                    for plane in 0..depth {
                        let place = block.place(cell, plane, word - block.words().start);
                        block.memory_mut()[place] =
                            u64::from_le_bytes(stored[plane * words.len() + word - words.start]);
                    }
                }
            }
        }
        let states = self.blocks[0].states();
        let has_unknown = |found: &ByState<Lanes>| found[states..].iter().any(|&lanes| lanes != Lanes::NONE);
        if self.blocks.iter().any(|block| block.search(self.vectors, &has_unknown).is_none()) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "a cell holds no known state"));
        }
        Ok(())
    }

    /// Where the tiled engine keeps `cell`, and in which lane.
    fn in_tiles(&self, cell: usize) -> (usize, usize) {
        let width = self.space.size.width * tiles::TILES_A_SIDE;
        tiles::locate(self.space.size.layer(), cell as u32 % width, cell as u32 / width)
    }

    /// Calls `visit` with each block, each of its lanes, and the random numbers that this lane has of `seed`.
    fn for_each_lane(&mut self, seed: Seed, mut visit: impl FnMut(&mut Planes, usize, Generator)) {
        for block in &mut self.blocks {
            for (lane, number) in block.lanes().enumerate() {
                visit(block, lane, Generator::new(seed.branch(number as u64)));
            }
        }
    }

    fn storage_of(&self, cell: usize) -> usize {
        self.shared_swaps.as_ref().map_or(cell, |shared| shared.storage_of(cell))
    }

    /// The cells of one lane of a block, row after row.
    pub(in crate::lattice) fn cells_of_lane(
        &self,
        block: usize,
        lane: usize,
    ) -> Result<Vec<State>, OutOfMemory> {
        let storage = (0..).map(|cell| self.storage_of(cell));
        collected(self.space.cells(), self.blocks[block].lane(lane, storage))
    }

    /// The state of one cell, in one lane of a block.
    pub(in crate::lattice) fn state_in_lane(&self, block: usize, lane: usize, cell: usize) -> State {
        self.blocks[block].lane(lane, std::iter::once(self.storage_of(cell))).sum()
    }

    /// For each lane of a block, how many of its pairs of cells that share a side differ.
    pub(in crate::lattice) fn differing_sides(&self, block: usize) -> Result<Vec<u64>, OutOfMemory> {
        let storage = collected(self.space.cells(), (0..).map(|cell| self.storage_of(cell) as u32))?;
        Ok(self.blocks[block].differing_sides(self.vectors, &self.space, &storage))
    }
}

impl Storage for LaneCells {
    fn draw(&mut self, shares: &[f64], seed: Seed) {
        for block in &mut self.blocks {
            block.draw(shares, seed);
        }
    }

    /// No cell may have left its own slot.
    fn draw_each(&mut self, cells: usize, shares_at: &dyn Fn(usize) -> Vec<f64>, seed: Seed) {
        let mut generators = Vec::new();
        self.for_each_lane(seed, |_, _, generator| generators.push(generator));
        for cell in 0..cells {
            let shares = shares_at(cell);
            if self.slicing == Slicing::Tiles {
                self.set(cell, state_among(&shares, generators[0].fraction()));
                continue;
            }
            let mut generators = generators.iter_mut();
            for block in &mut self.blocks {
                for (lane, generator) in (0..block.lanes().len()).zip(&mut generators) {
                    block.set_in_one_lane(cell, lane, state_among(&shares, generator.fraction()));
                }
            }
        }
    }

    /// Among runs, it sets that cell of every run.
    fn set(&mut self, cell: usize, state: State) {
        if self.slicing == Slicing::Tiles {
            let (storage, lane) = self.in_tiles(cell);
            self.blocks[0].set_in_one_lane(storage, lane, state);
            return;
        }
        let storage = self.storage_of(cell);
        for block in &mut self.blocks {
            block.set_in_all_lanes(storage, state);
        }
    }

    /// Each run picks its own. No cell may have left its own slot.
    fn set_any(&mut self, cells: usize, state: State, seed: Seed) {
        self.for_each_lane(seed, |block, lane, mut generator| {
            block.set_in_one_lane(generator.below(cells as u64) as usize, lane, state);
        });
    }

    fn state_of(&self, cell: usize) -> State {
        if self.slicing == Slicing::Runs {
            return self.state_in_lane(0, self.shown, cell);
        }
        let (storage, lane) = self.in_tiles(cell);
        self.blocks[0].lane(lane, std::iter::once(storage)).sum()
    }

    fn read(&self, first: usize, states: &mut [State]) {
        let block = &self.blocks[0];
        if self.slicing == Slicing::Tiles {
            let tile = self.space.size.layer();
            let width = (tile.width * tiles::TILES_A_SIDE) as usize;
            for (y, row) in ((first / width) as u32..).zip(states.chunks_mut(width)) {
                dispatch!(self.vectors, _simd => tiles::read_row(block, tile, y, row));
            }
            return;
        }
        let storage = (first..first + states.len()).map(|cell| self.storage_of(cell));
        for (cell, state) in states.iter_mut().zip(block.lane(self.shown, storage)) {
            *cell = state;
        }
    }

    fn counts(&self) -> Vec<u64> {
        let block = &self.blocks[0];
        match self.slicing {
            Slicing::Runs => block.counts_of_lane(self.shown),
            Slicing::Tiles => {
                let of_tiles = block.counts_of_each_lane(self.vectors);
                (0..block.states()).map(|state| of_tiles.iter().map(|counts| counts[state]).sum()).collect()
            }
        }
    }

    fn holds_all(&self, states: &[State]) -> bool {
        let is_held = |lanes: &Lanes| match self.slicing {
            Slicing::Tiles => *lanes != Lanes::NONE,
            Slicing::Runs => lanes.contains(self.shown),
        };
        let has_all =
            |found: &ByState<Lanes>| states.iter().all(|&state| is_held(&found[usize::from(state)]));
        self.blocks[0].search(self.vectors, &has_all).is_none()
    }
}
