//! A world as bytes: a [`Header`] in Borsh's encoding, then what its engine stores.
//!
//! Users keep these bytes. A change to them needs a new checkpoint version, and a reader for the
//! old one.

use std::io::{self, Read, Write};
use std::num::NonZeroU64;

use borsh::{BorshDeserialize, BorshSerialize};

use super::course::Course;
use super::engine::Lattice;
use super::{Community, Ecosystem, Exponents, Extinction, Rules, RunNumber, Settings};
use crate::random::Generator;
use crate::{Progress, Seed, SettingError, Size, Turn};

/// Far above any real header. It stops a damaged length from taking memory.
const MOST_HEADER_BYTES: u64 = 1 << 16;

#[derive(BorshSerialize, BorshDeserialize)]
struct Header {
    size: [u32; 2],
    exponents: [f64; 3],
    next_exponents: Option<[f64; 3]>,
    community: (Vec<String>, Vec<Vec<f64>>),
    neighbourhood: String,
    edge: String,
    engine: String,
    seed: u64,
    run: Option<NonZeroU64>,
    turn: u64,
    events: u64,
    /// Each a state and a turn.
    extinctions: Vec<(u8, u64)>,
    generator: [u8; 32],
}

impl Ecosystem {
    /// Writes all that the world needs to go on. It fails in the middle of a turn.
    pub fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        if self.course.progress() == Progress::MidTurn {
            return Err(io::Error::other("a world cannot be saved in the middle of a turn"));
        }
        let (settings, rules) = (self.settings(), self.settings().rules());
        let header = Header {
            size: [settings.size().width, settings.size().height],
            exponents: settings.exponents().values(),
            next_exponents: self.course.next_exponents.map(Exponents::values),
            community: rules.community.to_parts(),
            neighbourhood: rules.neighbourhood.to_string(),
            edge: rules.edge.to_string(),
            engine: settings.engine().to_string(),
            seed: self.seed.0,
            run: self.run.map(|run| run.0),
            turn: self.course.turn.0,
            events: self.course.events,
            extinctions: self.extinctions.iter().map(|gone| (gone.species.state(), gone.turn.0)).collect(),
            generator: self.course.generator.state(),
        };
        header.serialize(out)?;
        self.lattice.write(out)
    }

    /// Reads what [`Ecosystem::write_checkpoint`] wrote, and no further. Bytes that make no world
    /// give an error of the kind [`io::ErrorKind::InvalidData`].
    pub fn read_checkpoint(file: &mut impl Read) -> io::Result<Self> {
        let header = Header::deserialize_reader(&mut file.by_ref().take(MOST_HEADER_BYTES))?;
        let invalid = |error| io::Error::new(io::ErrorKind::InvalidData, error);
        let course = header.course().map_err(invalid)?;
        let extinctions = header.extinctions(&course.settings.rules().community).map_err(invalid)?;
        let run = header.run.map(RunNumber);
        let lattice = Lattice::read(&course.settings, run, file)?;
        Ok(Self { lattice, course, seed: Seed(header.seed), run, extinctions })
    }
}

impl Header {
    fn course(&self) -> Result<Course, SettingError> {
        let exponents =
            |[swap, reproduction, selection]: [f64; 3]| Exponents::wide(swap, reproduction, selection);
        let (names, odds) = self.community.clone();
        let rules = Rules::new(Community::new(names, odds)?, self.neighbourhood.parse()?, self.edge.parse()?);
        let size = Size { width: self.size[0], height: self.size[1] };
        let settings = Settings::new(size, exponents(self.exponents)?, rules, self.engine.parse()?)?;
        let mut course = Course::new(settings, Generator::from_state(self.generator));
        course.next_exponents = self.next_exponents.map(exponents).transpose()?;
        (course.turn, course.events) = (Turn(self.turn), self.events);
        Ok(course)
    }

    fn extinctions(&self, community: &Community) -> Result<Vec<Extinction>, SettingError> {
        let read = |&(state, turn): &(u8, u64)| match community.species().find(|known| known.state() == state)
        {
            Some(species) => Ok(Extinction { species, turn: Turn(turn) }),
            None => Err(SettingError::new(format!("there is no species {state}"))),
        };
        self.extinctions.iter().map(read).collect()
    }
}
