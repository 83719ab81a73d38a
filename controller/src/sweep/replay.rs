//! One of a sweep's runs as a single run, to be watched.

use biotope_model::lattice::{EngineChoice, Settings};
use biotope_model::{SettingError, Turn};

use super::plan::Plan;
use super::plot::Spot;
use super::schema::Family;
use crate::worlds::{lattice, rps};

/// The start of a run that ends as its row says, and its last turn.
#[derive(Clone, Debug)]
pub enum Replay {
    /// Of a sweep of the five arguments.
    FiveArguments(rps::Start, Turn),
    /// Of a sweep of a model file.
    Model(lattice::Start, Turn),
}

impl Replay {
    /// The run that `spot` names, which must be of a figure of `plan`.
    pub fn of(spot: &Spot, plan: &Plan) -> Result<Self, SettingError> {
        let request = &plan.request;
        let label = &spot.label;
        let engine = EngineChoice::Only(label.engine);
        if let (Family::FiveArguments, Some(exponents)) = (plan.schema.family, label.place.exponents()) {
            let settings = biotope_model::rps::Settings::new(
                label.place.size,
                exponents,
                request.rules.clone(),
                engine,
            )?;
            let mut start = rps::Start::new(settings.with_start(request.start.clone())?);
            start.seed = Some(label.seed);
            start.run = Some(spot.run);
            start.until = request.until;
            return Ok(Self::FiveArguments(start, label.turn));
        }
        let mut setup = request.setup();
        setup.size = label.place.size;
        setup.values.clone_from(&label.place.values);
        setup.engine = engine;
        let mut start = lattice::Start::new(Settings::new(setup)?);
        start.seed = Some(label.seed);
        start.run = Some(spot.run);
        start.until = request.until;
        Ok(Self::Model(start, label.turn))
    }
}
