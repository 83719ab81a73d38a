//! The five parameters of a run, validated once.

use super::{Engine, EngineChoice, EventKind, FasterSize};
use crate::{RealParameter, SettingError, Size, WholeParameter};

/// A world's width in cells.
pub const XDIM: WholeParameter =
    WholeParameter { name: "XDIM (the width)", help: "The world's width in cells", min: 2, max: 16_384 };

/// A world's height in cells.
pub const YDIM: WholeParameter =
    WholeParameter { name: "YDIM (the height)", help: "The world's height in cells", ..XDIM };

/// How often each kind of event happens: a turn has cells / 3 · 10^exponent of it, on average.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exponents([f64; 3]);

impl Exponents {
    /// The name, range and help of the exponent of `kind`.
    pub const fn parameter(kind: EventKind) -> RealParameter {
        let (name, help) = match kind {
            EventKind::Swap => ("SWAP (the swap exponent)", "How often two neighbours change places"),
            EventKind::Reproduction => {
                ("REPR (the reproduction exponent)", "How often a species spreads into an empty neighbour")
            }
            EventKind::Selection => {
                ("SELC (the selection exponent)", "How often a species kills a neighbour that it beats")
            }
        };
        RealParameter { name, help, min: -1.0, max: 1.0 }
    }

    /// Accepts exponents from -1 to 1.
    pub fn new(swap: f64, reproduction: f64, selection: f64) -> Result<Self, SettingError> {
        Ok(Self([
            Self::parameter(EventKind::Swap).check(swap)?,
            Self::parameter(EventKind::Reproduction).check(reproduction)?,
            Self::parameter(EventKind::Selection).check(selection)?,
        ]))
    }

    /// The exponent of `kind`.
    pub fn get(self, kind: EventKind) -> f64 {
        self.0[kind as usize]
    }

    /// The fraction of all events that are of `kind`, on average.
    pub fn share(self, kind: EventKind) -> f64 {
        self.rate(kind) / self.total_rate()
    }

    /// Events of `kind` a cell and turn.
    fn rate(self, kind: EventKind) -> f64 {
        libm::exp10(self.get(kind)) / 3.0
    }

    /// Events of all kinds a cell and turn.
    pub(super) fn total_rate(self) -> f64 {
        EventKind::ALL.into_iter().map(|kind| self.rate(kind)).sum()
    }
}

/// All that decides a run but its seed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    size: Size,
    exponents: Exponents,
    choice: EngineChoice,
    engine: Engine,
}

impl Settings {
    /// Checks the size against its limits and against the chosen engine.
    pub fn new(size: Size, exponents: Exponents, choice: EngineChoice) -> Result<Self, SettingError> {
        XDIM.check(size.width.into())?;
        YDIM.check(size.height.into())?;
        Ok(Self { size, exponents, choice, engine: choice.resolve(size)? })
    }

    /// The world's extent in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How often each kind of event happens.
    pub fn exponents(&self) -> Exponents {
        self.exponents
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// A size close to this one that would run on the tiled engine, if the world is big and
    /// `auto` just missed that engine.
    pub fn faster_size(&self) -> Option<FasterSize> {
        let missed = self.choice == EngineChoice::Auto && self.engine == Engine::Exact;
        missed.then(|| FasterSize::near(self.size)).flatten()
    }

    pub(super) fn set_exponents(&mut self, exponents: Exponents) {
        self.exponents = exponents;
    }
}
