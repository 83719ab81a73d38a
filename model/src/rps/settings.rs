//! All that decides a run but its seed, validated once.

use super::{Engine, EngineChoice, Exponents, FasterSize, Rules};
use crate::{SettingError, Size, Turn, WholeParameter};

/// A world's width in cells.
pub const XDIM: WholeParameter =
    WholeParameter { name: "XDIM (the width)", help: "The world's width in cells", min: 2, max: 16_384 };

/// A world's height in cells.
pub const YDIM: WholeParameter =
    WholeParameter { name: "YDIM (the height)", help: "The world's height in cells", ..XDIM };

/// All that decides a run but its seed.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    size: Size,
    exponents: Exponents,
    rules: Rules,
    choice: EngineChoice,
    engine: Engine,
}

impl Settings {
    /// Checks the size against its limits, and the size and the rules against the chosen engine.
    pub fn new(
        size: Size,
        exponents: Exponents,
        rules: Rules,
        choice: EngineChoice,
    ) -> Result<Self, SettingError> {
        XDIM.check(size.width.into())?;
        YDIM.check(size.height.into())?;
        let engine = choice.resolve(size, &rules)?;
        Ok(Self { size, exponents, rules, choice, engine })
    }

    /// These settings for many runs of `turns` turns each: `auto` then chooses between the exact
    /// and the batched engine.
    pub fn for_replicas(mut self, turns: Turn) -> Self {
        if self.choice == EngineChoice::Auto {
            self.engine = Engine::for_replicas(&self, turns);
            self.choice = EngineChoice::Only(self.engine);
        }
        self
    }

    /// The world's extent in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How often each kind of event happens.
    pub fn exponents(&self) -> Exponents {
        self.exponents
    }

    /// The species and their neighbours.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The engine that runs it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The events of one turn, on average.
    pub fn mean_events(&self) -> f64 {
        self.size.area() as f64 * self.exponents.total_rate()
    }

    /// A size close to this one that would run on the tiled engine, if the world is big and
    /// `auto` just missed that engine.
    pub fn faster_size(&self) -> Option<FasterSize> {
        let missed = self.choice == EngineChoice::Auto && self.engine == Engine::Exact;
        (missed && self.rules.are_classic()).then(|| FasterSize::near(self.size)).flatten()
    }

    pub(super) fn set_exponents(&mut self, exponents: Exponents) {
        self.exponents = exponents;
    }
}
