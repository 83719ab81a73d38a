//! Reads the engines' states in checkpoints and saved batches of version 1.
//!
//! Their generators drove engines that used random numbers in another way. So only the cells are taken over, and
//! the run goes on from those with new random numbers. Between two turns that is exact, since the model is a
//! Markov chain. A state holds:
//!
//! ```text
//! literal          32 bytes of generator    a byte for each cell
//! exact            256 bytes                a byte for each cell
//! tiled, batched   256 bytes                for each block of 256 lanes: 256 bytes more if swaps are shared,
//!                                           and four words for each plane of each cell of a lane
//! ```

use std::io::{self, Read};
use std::ops::Range;

use borsh::BorshDeserialize;
use fearless_simd::Level;

use super::history::{History, invalid};
use super::outcome::{self, Recording};
use super::replicas::{Replicas, Worlds};
use super::world::{self, Lattice};
use crate::lattice::dealing::{BatchRuns, Dealing};
use crate::lattice::engine::sliced::{LaneCells, Program, Sliced, Slicing, WORD};
use crate::lattice::engine::{Engine, EngineChoice, StartKind, Storage, Swaps};
use crate::lattice::settings::Settings;
use crate::lattice::setup::Setup;
use crate::lattice::space::{Edge, Neighbourhood};
use crate::lattice::start::Start;
use crate::provenance::Provenance;
use crate::random::{Generator, Seed};
use crate::time::Turn;

const BLOCK_WORDS: usize = 4;
const BLOCK_LANES: usize = BLOCK_WORDS * WORD;
const WIDE_GENERATOR_BYTES: usize = 256;
/// The lanes that are running, those that are watched, and those without each of 16 states.
type BlockFates = [[u64; BLOCK_WORDS]; 18];
/// Sets the random numbers of a saved batch's remaining turns apart from those of its earlier ones.
const GOING_ON: u64 = u64::from_le_bytes(*b"going on");

/// Which bit-sliced kernel wrote a state of version 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoredKernel {
    /// The one for any model.
    General,
    /// The one for the five arguments with rock, paper and scissors, four neighbours, a torus and a random start.
    /// It shared no swaps, and stored 8 bytes more before its blocks.
    Classic,
}

impl StoredKernel {
    fn of(settings: &Settings) -> Self {
        let rock_paper_scissors = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
        let Setup { neighbourhood, edge, .. } = *settings.setup();
        let is_classic = five_argument_matrix(settings).is_some_and(|matrix| matrix == rock_paper_scissors)
            && (neighbourhood, edge) == (Neighbourhood::VonNeumann, Edge::Torus);
        if is_classic { Self::Classic } else { Self::General }
    }
}

/// Who beats whom, if `settings` are five arguments that had kernels of their own.
fn five_argument_matrix(settings: &Settings) -> Option<Vec<Vec<f64>>> {
    let space = settings.space();
    let (_, matrix) = settings.model().cyclic_parts()?;
    (settings.setup().start == Start::Random && !space.is_well_mixed() && !space.is_ring()).then_some(matrix)
}

impl Settings {
    /// The engine and the batches that a sweep of these settings had, if its batches were saved in version 1.
    /// Such a sweep records neither, and its shards depend on both.
    pub fn engine_of_version_1(&self, turns: Turn) -> (Engine, Dealing) {
        let batched = self.clone().on(Engine::Batched).map_or(1, |batched| batched.dealing().lanes());
        let lanes =
            if StoredKernel::of(self) == StoredKernel::Classic { BLOCK_LANES as u64 } else { batched };
        match self.setup().engine {
            EngineChoice::Only(Engine::Batched) => (Engine::Batched, Dealing::consecutive(lanes)),
            EngineChoice::Only(engine) => (engine, Dealing::ALONE),
            EngineChoice::Auto if auto_batched(self, turns.0 as f64, lanes) => {
                (Engine::Batched, Dealing::consecutive(lanes))
            }
            EngineChoice::Auto => (Engine::Exact, Dealing::ALONE),
        }
    }
}

/// Whether `auto` took batches of so many `lanes`.
fn auto_batched(settings: &Settings, turns: f64, lanes: u64) -> bool {
    let process = settings.process();
    let size = settings.size();
    if !(32 * 32..=2048 * 2048).contains(&size.cells()) || process.start == StartKind::Patterned {
        return false;
    }
    if five_argument_matrix(settings).is_some() {
        let events: f64 = settings.setup().values.iter().map(|&exponent| libm::exp10(exponent) / 3.0).sum();
        return StoredKernel::of(settings) == StoredKernel::Classic
            && libm::round(turns * events.min(1.0)) >= 50.0;
    }
    let peak = process.peak_rate();
    let swap = process.rates.swap();
    let (own_swaps, shared_swaps) = if process.swaps == Swaps::Shared { (0.0, swap) } else { (swap, 0.0) };
    let (early_slack, later_slack) = match process.start {
        StartKind::Mixed if process.swaps == Swaps::Shared => (8.0, 2.0),
        StartKind::Mixed => (8.0, if swap >= 2.0 * peak { 3.0 } else { 4.0 }),
        StartKind::Uniform | StartKind::Patterned => (16.0, 4.0),
    };
    let program = Program::new(&process);
    let thinness = if size.width.min(size.height) < 4 { 2.0 } else { 1.0 };
    let rate = |slack: f64| (slack * thinness * peak).max(own_swaps + program.span);
    let early = libm::ceil(5.0 / peak).min(turns);
    let steps = early * rate(early_slack) + (turns - early) * rate(later_slack);
    let states = process.rates.states;
    let a_step = 8 * states.next_power_of_two().ilog2() as usize
        + 3 * states
        + 10 * program.families()
        + 2 * program.terms();
    let batched = shared_swaps * turns * 6.0 + steps * a_step as f64 * (lanes / BLOCK_LANES as u64) as f64;
    turns * peak >= 25.0 && 2.0 * batched < turns * (swap + peak) * 8.0 * lanes as f64
}

impl Lattice {
    /// Reads the history and the engine's state that follow the settings in a checkpoint.
    pub(crate) fn read_version_1(
        settings: Settings,
        kernel: StoredKernel,
        file: &mut impl Read,
    ) -> io::Result<Self> {
        let history = History::read(file)?;
        let seed = Seed(Generator::from_state(BorshDeserialize::deserialize_reader(file)?).word());
        let lane = history.run().map_or(0, |run| run.earlier() % BLOCK_LANES as u64) as usize;
        let mut world = history.into_world(settings, seed)?;
        world.provenance = Provenance::UNKNOWN;
        read_one_world(&mut world, kernel, lane, file)?;
        Ok(world)
    }
}

impl Replicas {
    /// Goes on from a state of version 1 of these runs. It gives `None` for one that was saved in the middle
    /// of a turn, which cannot go on exactly.
    pub fn from_version_1(
        settings: Settings,
        seed: Seed,
        runs: BatchRuns,
        recording: &Recording,
        file: &mut impl Read,
    ) -> io::Result<Option<Self>> {
        let kernel = StoredKernel::of(&settings);
        let lanes = runs.lanes();
        let mut replicas = Self::new(settings.clone(), seed.branch(GOING_ON), runs, recording)?;
        replicas.turn = Turn(u64::deserialize_reader(file)?);
        match &mut replicas.worlds {
            Worlds::One(world) => read_one_world(world, kernel, 0, file)?,
            Worlds::Batch(batch) => read_blocks(&mut batch.sliced.cells, &settings, kernel, lanes, file)?,
        }
        let (_generator, turn, _steps, steps_left) =
            <([u8; 32], u64, u64, Option<u64>)>::deserialize_reader(file)?;
        let extinctions = outcome::read_extinctions(file, settings.model().species())?;
        match &mut replicas.worlds {
            Worlds::One(world) => {
                world.clock.turn = Turn(turn);
                world.losses.extinctions = extinctions;
            }
            Worlds::Batch(batch) => {
                batch.clock.turn = Turn(turn);
                Vec::<BlockFates>::deserialize_reader(file)?;
                batch.run_outcomes.restore(&mut batch.sliced.cells, file)?;
            }
        }
        Ok(steps_left.is_none().then_some(replicas))
    }
}

/// On the batched engine, the world is the run in `lane` of the stored block.
fn read_one_world(
    world: &mut Lattice,
    kernel: StoredKernel,
    lane: usize,
    file: &mut impl Read,
) -> io::Result<()> {
    let settings = &world.settings;
    let size = settings.size();
    let mut row = vec![0; size.width as usize];
    let stored = match settings.engine() {
        Engine::Literal => skip(32, file).map(|()| None)?,
        Engine::Events => return Err(invalid("version 1 had no events engine")),
        Engine::Exact => skip(WIDE_GENERATOR_BYTES, file).map(|()| None)?,
        engine @ (Engine::Tiled | Engine::Batched) => {
            let slicing = if engine == Engine::Tiled { Slicing::Tiles } else { Slicing::Runs };
            let origin = world::origin(Seed(0), lane..lane + 1, Level::new());
            let mut cells = Sliced::new(&settings.process(), slicing, &origin)?.cells;
            read_blocks(&mut cells, settings, kernel, lane..lane + 1, file)?;
            Some(cells)
        }
    };
    for y in 0..size.height {
        match &stored {
            Some(cells) => cells.read(size.index([0, y, 0]), &mut row),
            None => file.read_exact(&mut row)?,
        }
        for (&state, x) in row.iter().zip(0..) {
            if usize::from(state) >= settings.model().states().len() {
                return Err(invalid("a cell holds no known state"));
            }
            world.stepper.cells_mut().set(size.index([x, y, 0]), state);
        }
    }
    Ok(())
}

fn read_blocks(
    cells: &mut LaneCells,
    settings: &Settings,
    kernel: StoredKernel,
    lanes: Range<usize>,
    file: &mut impl Read,
) -> io::Result<()> {
    let is_classic = kernel == StoredKernel::Classic;
    skip(WIDE_GENERATOR_BYTES + if is_classic { 8 } else { 0 }, file)?;
    for block in lanes.start / BLOCK_LANES..lanes.end.div_ceil(BLOCK_LANES) {
        if settings.engine() == Engine::Batched && settings.swaps == Swaps::Shared && !is_classic {
            skip(WIDE_GENERATOR_BYTES, file)?;
        }
        cells.read_words(block * BLOCK_WORDS..(block + 1) * BLOCK_WORDS, file)?;
    }
    Ok(())
}

fn skip(bytes: usize, file: &mut impl Read) -> io::Result<()> {
    file.read_exact(&mut vec![0; bytes])
}
