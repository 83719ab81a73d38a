//! The five arguments and their rules, which become the settings of a lattice.

use super::community::Community;
use super::exponents::Exponents;
use super::rules::Rules;
use crate::grid::Size;
use crate::lattice::{self, Engine, EngineChoice};
use crate::parameter::WholeParameter;
use crate::setting_error::SettingError;

/// A world's width in cells.
pub const XDIM: WholeParameter =
    WholeParameter { name: "the width", help: "The world's width in cells", min: 2, max: 16_384 };

/// A world's height in cells.
pub const YDIM: WholeParameter =
    WholeParameter { name: "the height", help: "The world's height in cells", ..XDIM };

/// A lattice's settings, in the terms of the five arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    lattice: lattice::Settings,
    exponents: Exponents,
    rules: Rules,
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
        let setup = lattice::Setup {
            size: size.into(),
            values: exponents.values().into(),
            engine: choice,
            ..rules.setup()
        };
        Ok(Self { lattice: lattice::Settings::new(setup)?, exponents, rules })
    }

    /// The five arguments that stand for `lattice`, if there are any.
    pub fn of(lattice: &lattice::Settings) -> Option<Self> {
        let setup = lattice.setup();
        let rules = Rules::new(Community::of(&setup.model)?, setup.neighbourhood, setup.edge);
        let exponents = Exponents::wide(setup.values[0], setup.values[1], setup.values[2]).ok()?;
        YDIM.check(setup.size.height.into()).ok()?;
        if setup.size.depth > 1 || setup.radius > 1 || !setup.maps.is_empty() || setup.network.is_some() {
            return None;
        }
        Some(Self { lattice: lattice.clone(), exponents, rules })
    }

    /// These settings in the form that any model has.
    pub fn lattice(&self) -> &lattice::Settings {
        &self.lattice
    }

    /// The world's extent in cells.
    pub fn size(&self) -> Size {
        self.lattice.size().layer()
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
        self.lattice.engine()
    }
}

impl From<Settings> for lattice::Settings {
    fn from(settings: Settings) -> Self {
        settings.lattice
    }
}
