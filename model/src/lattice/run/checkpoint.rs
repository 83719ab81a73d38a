//! A world as bytes, in Borsh's encoding: its [`Description`], its space, its [`InitialState`], its [`History`], its
//! [`Provenance`], and then what its engine stores.
//!
//! Users keep these bytes. A change to them needs a new version, and a reader for the old one.

use std::io::{self, Read, Write};
use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::history::{History, MOST_HEADER_BYTES, invalid};
use super::version_1::StoredKernel;
use super::world::Lattice;
use crate::cells::{Cells, GridHeader};
use crate::grid::Dimensions;
use crate::lattice::engine::Swaps;
use crate::lattice::model::Model;
use crate::lattice::settings::Settings;
use crate::lattice::setup::{NetworkChoice, Setup};
use crate::lattice::space::{Space, check_size};
use crate::lattice::start::Start;
use crate::memory::Pages;
use crate::network::{Drawing, Network};
use crate::provenance::Provenance;
use crate::random::Seed;
use crate::time::Progress;

const VERSION: u16 = 3;
/// Earlier versions have no space after their description, since all were squares.
const FIRST_WITH_SPACES: u16 = 3;

#[derive(BorshSerialize, BorshDeserialize)]
struct Description {
    model: String,
    size: [u32; 2],
    values: Vec<f64>,
    next_values: Option<Vec<f64>>,
    neighbourhood: String,
    edge: String,
    engine: String,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct InitialState {
    /// This follows from the rates of turn 0. They may have changed since, so it is stored.
    swaps: Swaps,
    start: StoredStart,
}

#[derive(BorshSerialize, BorshDeserialize)]
enum StoredStart {
    Random,
    Stripes,
    Sectors,
    Dot(u8),
    /// A byte for each cell follows.
    Cells,
    Weights(Vec<f64>),
    DotAmong {
        dot: u8,
        rest: u8,
    },
    DotInRandom(u8),
}

/// What a checkpoint has of its space beside what its setup does.
#[derive(Default)]
struct StoredSpace {
    /// Where its start lies on a map.
    header: Option<GridHeader>,
    /// Its network, if that was drawn. The values that it was drawn with may have changed since.
    drawn: Option<Space>,
}

fn read_space(setup: &mut Setup, file: &mut impl Read) -> io::Result<StoredSpace> {
    let header;
    (setup.size.depth, header) = BorshDeserialize::deserialize_reader(file)?;
    setup.read_space(file)?;
    let Some(NetworkChoice::Drawn(_)) = setup.network else { return Ok(StoredSpace { header, drawn: None }) };
    let (drawing, network) = <(Drawing, Network)>::deserialize_reader(file)?;
    let mut space = Space::of_drawing(drawing);
    if network.nodes() != space.cells() || (!space.is_uneven() && network.degrees() != drawing.degrees()) {
        return Err(invalid("its network is not of the kind that it names"));
    }
    space.network = Some(Arc::new(network));
    Ok(StoredSpace { header, drawn: Some(space) })
}

/// A world at one turn, in as few bytes as a checkpoint. It shares its model, its network and its maps with that world.
pub struct StoredWorld {
    settings: Settings,
    next_settings: Option<Settings>,
    state: Box<[u8]>,
}

impl StoredWorld {
    /// The world as it was.
    pub fn world(&self) -> io::Result<Lattice> {
        let world = Lattice::read_state(self.settings.clone(), &mut &self.state[..])?;
        Ok(Lattice { next_settings: self.next_settings.clone(), ..world })
    }
}

struct ByteCounter(usize);

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Lattice {
    /// Writes all that the world needs to go on, its model too. It fails in the middle of a turn.
    pub fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        self.check_whole_turn()?;
        let setup = self.settings.setup();
        let description = Description {
            model: setup.model.text().into(),
            size: [setup.size.width, setup.size.height],
            values: setup.values.clone(),
            next_values: self.next_values().map(Vec::from),
            neighbourhood: setup.neighbourhood.to_string(),
            edge: setup.edge.to_string(),
            engine: self.settings.engine().to_string(),
        };
        (VERSION, description).serialize(out)?;
        self.settings.write_space(out)?;
        self.settings.write_beginning(out)?;
        self.write_state(out)
    }

    fn check_whole_turn(&self) -> io::Result<()> {
        match self.progress() {
            Progress::WholeTurn => Ok(()),
            Progress::MidTurn => Err(io::Error::other("a world cannot be saved in the middle of a turn")),
        }
    }

    fn write_state(&self, out: &mut impl Write) -> io::Result<()> {
        (History::of(self), self.provenance).serialize(out)?;
        self.stepper.write(out)
    }

    /// How many bytes it takes as a [`StoredWorld`].
    pub fn stored_length(&self) -> io::Result<usize> {
        let mut counter = ByteCounter(0);
        self.write_state(&mut counter).map(|()| counter.0)
    }

    /// A copy to go back to, with room for so many `bytes`. It fails in the middle of a turn.
    pub fn stored(&self, bytes: usize) -> io::Result<StoredWorld> {
        self.check_whole_turn()?;
        let mut state = Vec::new();
        state.try_reserve_exact(bytes)?;
        self.write_state(&mut state)?;
        Ok(StoredWorld {
            settings: self.settings.clone(),
            next_settings: self.next_settings.clone(),
            state: state.into(),
        })
    }

    /// Reads what [`Lattice::write_checkpoint`] wrote, and no further. Bytes that make no world give an
    /// error of the kind [`io::ErrorKind::InvalidData`].
    pub fn read_checkpoint(file: &mut impl Read) -> io::Result<Self> {
        let version = u16::deserialize_reader(file)?;
        if !(1..=VERSION).contains(&version) {
            return Err(io::Error::other(format!(
                "it is damaged, or from a newer Biotope: its lattice has version {version}, and this one \
                 reads up to {VERSION}"
            )));
        }
        let stored = Description::deserialize_reader(&mut file.by_ref().take(MOST_HEADER_BYTES))?;
        let model =
            if version == 1 { Model::stored_by_0_1(&stored.model) } else { Model::parse(&stored.model) };
        let mut setup = Setup {
            values: stored.values,
            size: Dimensions { width: stored.size[0], height: stored.size[1], depth: 1 },
            neighbourhood: stored.neighbourhood.parse().map_err(invalid)?,
            edge: stored.edge.parse().map_err(invalid)?,
            engine: stored.engine.parse().map_err(invalid)?,
            ..Setup::new(model.map_err(invalid)?)
        };
        let space =
            if version >= FIRST_WITH_SPACES { read_space(&mut setup, file)? } else { StoredSpace::default() };
        let settings = Settings::read_beginning_in(setup, space, version, file)?;
        let mut world = match version {
            1 => Self::read_version_1(settings, StoredKernel::General, file)?,
            _ => Self::read_state(settings, file)?,
        };
        if let Some(values) = stored.next_values {
            world.set_values(values).map_err(invalid)?;
        }
        Ok(world)
    }

    fn read_state(settings: Settings, file: &mut impl Read) -> io::Result<Self> {
        let mut world = History::read(file)?.into_world(settings, Seed(0))?;
        world.provenance = Provenance::deserialize_reader(file)?;
        world.stepper.restore(world.clock.turn, file)?;
        match world.progress() {
            Progress::WholeTurn => Ok(world),
            Progress::MidTurn => Err(invalid("it stands in the middle of a turn")),
        }
    }
}

impl Settings {
    fn write_space(&self, out: &mut impl Write) -> io::Result<()> {
        let header = if let Start::Cells(cells) = &self.setup().start { cells.header() } else { None };
        (self.size().depth, header).serialize(out)?;
        self.setup().write_space(out)?;
        let drawn = self.space().drawing.zip(self.network());
        drawn.map_or(Ok(()), |(drawing, network)| (drawing, &**network).serialize(out))
    }

    fn write_beginning(&self, out: &mut impl Write) -> io::Result<()> {
        let (start, cells) = match &self.setup().start {
            Start::Random => (StoredStart::Random, &[][..]),
            Start::Stripes => (StoredStart::Stripes, &[][..]),
            Start::Sectors => (StoredStart::Sectors, &[][..]),
            Start::Dot(state) => (StoredStart::Dot(*state), &[][..]),
            Start::DotInRandom(state) => (StoredStart::DotInRandom(*state), &[][..]),
            &Start::DotAmong { dot, rest } => (StoredStart::DotAmong { dot, rest }, &[][..]),
            Start::Cells(cells) => (StoredStart::Cells, cells.states()),
            Start::Weights(weights) => (StoredStart::Weights(weights.clone()), &[][..]),
        };
        InitialState { swaps: self.swaps, start }.serialize(out)?;
        out.write_all(cells)
    }

    /// Completes `setup` with what [`Settings::write_beginning`] wrote in this `version`.
    pub(crate) fn read_beginning(setup: Setup, version: u16, file: &mut impl Read) -> io::Result<Self> {
        Self::read_beginning_in(setup, StoredSpace::default(), version, file)
    }

    fn read_beginning_in(
        mut setup: Setup,
        space: StoredSpace,
        version: u16,
        file: &mut impl Read,
    ) -> io::Result<Self> {
        let beginning = InitialState::deserialize_reader(&mut file.by_ref().take(MOST_HEADER_BYTES))?;
        setup.start = match beginning.start {
            StoredStart::Random => Start::Random,
            StoredStart::Stripes => Start::Stripes,
            StoredStart::Sectors => Start::Sectors,
            StoredStart::Dot(state) => Start::Dot(state),
            StoredStart::DotInRandom(state) => Start::DotInRandom(state),
            StoredStart::DotAmong { dot, rest } => Start::DotAmong { dot, rest },
            StoredStart::Weights(weights) => Start::Weights(weights),
            StoredStart::Cells => {
                let size = check_size(setup.size).map_err(invalid)?;
                let states: Pages<u8> = Pages::read(size.cells() as usize, file)?;
                Start::Cells(Arc::new(
                    Cells::new(size, states.to_vec()).map_err(invalid)?.with_header(space.header),
                ))
            }
        };
        if version == 1 {
            setup.start = setup.start.stored_by_0_1(&setup.model);
        }
        let settings = match space.drawn {
            Some(space) => Self::in_space(setup, space),
            None => Self::new(setup),
        };
        let mut settings = settings.map_err(invalid)?;
        settings.swaps = beginning.swaps;
        Ok(settings)
    }
}
