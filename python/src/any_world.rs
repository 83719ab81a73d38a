//! A world of a model file or of the five arguments. The two differ in their parameters and their checkpoints.

use std::io;
use std::sync::Arc;

use biotope_controller::arguments::Values;
use biotope_controller::picture::{Palette, Scheme};
use biotope_controller::{Destination, Error, Saved, Simulation, Snapshot, lattice, rps};
use biotope_model::lattice::{Lattice, Start, Until};
use biotope_model::rps::{Community, Ecosystem, EventKind, Exponents, Rules, Settings};
use biotope_model::{Cells, OutOfMemory, Progress, RealParameter, SettingError, Size, Turn};

use crate::model::{MOBILITY, Model};

/// Values for some parameters, by name.
pub(crate) type Assignments = Vec<(String, f64)>;

pub(crate) enum AnyWorld {
    Lattice(Box<Lattice>),
    Ecosystem(Box<Ecosystem>),
}

/// Gives the same `$action` on either kind of world.
macro_rules! either {
    ($any:expr, $world:ident => $action:expr) => {
        match $any {
            AnyWorld::Lattice($world) => $action,
            AnyWorld::Ecosystem($world) => $action,
        }
    };
}

impl AnyWorld {
    /// Turn 0 of the run that the `values` of a lattice's fields ask for.
    pub(crate) fn new(
        model: Model,
        mut values: Values,
        parameters: &Assignments,
        cells: Option<Cells>,
    ) -> Result<Self, Error> {
        if model.community.is_none() {
            for (name, value) in parameters {
                values.push(lattice::fields::SET, format!("{name}={value:?}"));
            }
        }
        let start = match cells {
            Some(cells) => lattice::Start::with_cells(model.lattice, Start::Cells(cells.into()), &values)?,
            None => lattice::Start::parse(model.lattice, &values)?,
        };
        Ok(match model.community {
            None => Self::Lattice(start.world()?.into()),
            Some(community) => {
                Self::Ecosystem(ecosystem_start(community, &start, parameters)?.world()?.into())
            }
        })
    }

    pub(crate) fn resumed(saved: Saved) -> Result<Self, Error> {
        match saved {
            Saved::Lattice(world) => Ok(Self::Lattice(world)),
            Saved::Rps(world) => Ok(Self::Ecosystem(world)),
            _ => Err(Error::Refused(
                "a World opens the checkpoint of a lattice model or of the five arguments, and this is neither".into(),
            )),
        }
    }

    pub(crate) fn lattice(&self) -> &Lattice {
        match self {
            Self::Lattice(world) => world,
            Self::Ecosystem(world) => world.lattice(),
        }
    }

    pub(crate) fn model(&self) -> Model {
        match self {
            Self::Lattice(world) => world.settings().model().clone().into(),
            Self::Ecosystem(world) => world.settings().rules().community.clone().into(),
        }
    }

    /// The parameters' values in the next turn that begins.
    pub(crate) fn values(&self) -> &[f64] {
        let world = self.lattice();
        world.next_values().unwrap_or(&world.settings().setup().values)
    }

    /// Changes all of these parameters or none.
    pub(crate) fn set_parameters(&mut self, parameters: &Assignments) -> Result<(), SettingError> {
        let mut values = self.values().to_vec();
        match self {
            Self::Lattice(world) => {
                for (name, value) in parameters {
                    values[world.settings().model().parameter_place(name)?] = *value;
                }
                world.set_values(values)
            }
            Self::Ecosystem(world) => {
                let settings = world.settings().lattice();
                let range = Exponents::parameter;
                let exponents = exponents(settings.model(), values, parameters, settings.size(), range)?;
                world.set_exponents(exponents);
                Ok(())
            }
        }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::Lattice(world) => Self::Lattice(world.try_clone()?.into()),
            Self::Ecosystem(world) => Self::Ecosystem(world.try_clone()?.into()),
        })
    }

    pub(crate) fn set_cells(&mut self, cells: Arc<Cells>) -> Result<(), SettingError> {
        either!(self, world => world.set_cells(cells))
    }

    pub(crate) fn stop_at(&mut self, until: Option<Until>) {
        either!(self, world => world.stop_at(until))
    }

    /// Does a few milliseconds of work. An absorbed world goes straight to `last`, unless that is never.
    pub(crate) fn advance(&mut self, last: Turn) -> Progress {
        either!(self, world => if last == Turn::NEVER { world.advance(last) } else { world.fast_forward(last) })
    }

    pub(crate) fn palette(&self) -> Palette {
        either!(self, world => world.palette(Scheme::Standard))
    }

    pub(crate) fn save(&self, destination: &Destination) -> Result<(), Error> {
        either!(self, world => Snapshot::Checkpoint.write(&**world, destination))
    }

    pub(crate) fn checkpoint(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        either!(self, world => Saved::write(&**world, &mut bytes))?;
        Ok(bytes)
    }
}

/// The five arguments' run that has these `parameters`, and all else from `start`.
fn ecosystem_start(
    community: Community,
    start: &lattice::Start,
    parameters: &Assignments,
) -> Result<rps::Start, SettingError> {
    let setup = start.settings.setup();
    // A sweep of the mobility has rows with exponents outside the usual range.
    let range = if start.run.is_some() { Exponents::wide_parameter } else { Exponents::parameter };
    let exponents = exponents(&setup.model, setup.values.clone(), parameters, setup.size, range)?;
    let rules = Rules::new(community, setup.neighbourhood, setup.edge);
    let settings =
        Settings::new(setup.size, exponents, rules, setup.engine)?.with_start(setup.start.clone())?;
    let mut ecosystem = rps::Start::new(settings);
    ecosystem.seed = start.seed;
    ecosystem.run = start.run;
    Ok(ecosystem)
}

/// The exponents of a mobility, or else `values` with the `parameters` changed.
fn exponents(
    model: &biotope_model::lattice::Model,
    mut values: Vec<f64>,
    parameters: &Assignments,
    size: Size,
    range: fn(EventKind) -> RealParameter,
) -> Result<Exponents, SettingError> {
    if let Some((_, mobility)) = parameters.iter().find(|(name, _)| name == MOBILITY) {
        if let Some((other, _)) = parameters.iter().find(|(name, _)| name != MOBILITY) {
            return Err(SettingError::new(format!("{MOBILITY} cannot be used with {other}")));
        }
        return Exponents::from_mobility(*mobility, size);
    }
    for (name, value) in parameters {
        let place = model.parameter_place(name)?;
        values[place] = range(EventKind::ALL[place]).parse(&format!("{value:?}"))?;
    }
    Exponents::wide(values[0], values[1], values[2])
}
