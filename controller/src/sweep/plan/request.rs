//! A sweep as a user asks for it.

use std::sync::Arc;

use biotope_model::lattice::{EngineChoice, Measuring, Model, NetworkChoice, Setup, Start, Until};
use biotope_model::rps::{Exponents, Rules};
use biotope_model::{Dimensions, Map, RealParameter, Seed, SettingError, Turn, WholeParameter};

use super::burn_in::BurnIn;
use super::order::Shard;
use crate::arguments::MOST_RUNS;
use crate::picks::Every;

/// The runs at each point.
pub const RUNS: WholeParameter =
    WholeParameter { name: "the number of runs", help: "Runs at each point", min: 1, max: MOST_RUNS };

/// The rates that a sweep tries at each size.
#[derive(Clone, Debug, PartialEq)]
pub enum Rates {
    /// Every combination of these swap, reproduction and selection exponents.
    Exponents([Vec<f64>; 3]),
    /// Each of these mobilities.
    Mobilities(Vec<f64>),
    /// The rates of a model file, with every combination of these values: a list for each of its parameters.
    Model(Model, Vec<Vec<f64>>),
}

impl Rates {
    /// The mobilities that suit every one of `sizes`.
    pub fn mobility_parameter(sizes: &[Dimensions]) -> RealParameter {
        let any =
            RealParameter { name: "the mobility", help: Exponents::MOBILITY_HELP, min: 0.0, max: f64::MAX };
        let each = sizes.iter().map(|size| Exponents::mobility_parameter(size.layer()));
        each.fold(any, |all, one| RealParameter {
            min: all.min.max(one.min),
            max: all.max.min(one.max),
            ..one
        })
    }

    pub(crate) fn lists(&self) -> &[Vec<f64>] {
        match self {
            Self::Exponents(lists) => lists,
            Self::Mobilities(list) => std::slice::from_ref(list),
            Self::Model(_, lists) => lists,
        }
    }

    pub(crate) fn lists_mut(&mut self) -> &mut [Vec<f64>] {
        match self {
            Self::Exponents(lists) => lists,
            Self::Mobilities(list) => std::slice::from_mut(list),
            Self::Model(_, lists) => lists,
        }
    }
}

/// A sweep as a user asks for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    /// The lattices' extents. A sweep of networks has none.
    pub sizes: Vec<Dimensions>,
    /// The rates.
    pub rates: Rates,
    /// What a figure calls a model that is not built in. It is no part of what the sweep runs.
    pub(crate) model_name: Option<String>,
    /// Runs at each point.
    pub runs: u64,
    /// The length of each run. With mobilities, `None` is as many turns as the world has cells. Otherwise
    /// it is the most that there can be, for runs that stop at an event.
    pub turns: Option<Turn>,
    /// `None` to draw one, or to take that of the sweep that is resumed.
    pub seed: Option<Seed>,
    /// Any but tiled.
    pub engine: EngineChoice,
    /// The species and their neighbours. A model file has its own species, and takes only the
    /// neighbourhood and the edge from here.
    pub rules: Rules,
    /// How far the neighbourhood reaches.
    pub radius: u32,
    /// What takes the place of the lattices, if anything does.
    pub network: Option<NetworkChoice>,
    /// Each parameter that has a map, by its place in the model's list. Its one value is the mean of that.
    pub maps: Vec<(usize, Arc<Map>)>,
    /// The part to run here.
    pub shard: Shard,
    /// The length of each run where `turns` is `None`: an expression in `N`, `L` and the parameters.
    pub(crate) turns_formula: Option<String>,
    /// The cells of turn 0.
    pub start: Start,
    /// The event at which a run stops, if it comes before the last turn.
    pub until: Option<Until>,
    /// What is measured of each run.
    pub measuring: Measuring,
    /// The turns of its series and of its time averages.
    pub every: Option<Every>,
    /// Each run has time averages, if this is given.
    pub burn_in: Option<BurnIn>,
    /// Whether the means of shares and measures count only the runs that have lost no species.
    pub survivors: bool,
    /// Whether the turns that `every` picks for the time averages make a series too. With `None`, they do if they are few.
    pub keeps_series: Option<bool>,
}

impl Request {
    /// All of a sweep from random starts, with its turns, seed and engine left open. It has the
    /// classic rules, or the neighbourhood and the edge of the model in `rates`.
    pub fn new(sizes: Vec<impl Into<Dimensions>>, rates: Rates, runs: u64) -> Self {
        let mut rules = Rules::default();
        let mut radius = 1;
        if let Rates::Model(model, _) = &rates {
            let setup = Setup::new(model.clone());
            rules.neighbourhood = setup.neighbourhood;
            rules.edge = setup.edge;
            radius = setup.radius;
        }
        Self {
            sizes: sizes.into_iter().map(Into::into).collect(),
            rates,
            radius,
            network: None,
            maps: Vec::new(),
            model_name: None,
            runs,
            turns: None,
            seed: None,
            engine: EngineChoice::Auto,
            rules,
            shard: Shard::default(),
            turns_formula: None,
            start: Start::Random,
            until: None,
            measuring: Measuring::default(),
            every: None,
            burn_in: None,
            survivors: false,
            keeps_series: None,
        }
    }

    /// This request with the space and the start of `setup`.
    pub(super) fn in_space_of(mut self, setup: Setup) -> Self {
        let Setup { neighbourhood, radius, edge, network, maps, start, .. } = setup;
        (self.rules.neighbourhood, self.rules.edge) = (neighbourhood, edge);
        Self { radius, network, maps, start, ..self }
    }

    pub(crate) fn has_series(&self) -> bool {
        self.every.is_some() && self.keeps_series != Some(false)
    }

    /// Whether it has a series, C(r), S(k) or the sizes of patches.
    pub(crate) fn has_curves(&self) -> bool {
        self.has_series() || self.measuring.correlation || self.measuring.spectrum || self.measuring.patches
    }

    /// What release 0.1 would have meant by it.
    pub(crate) fn stored_by_0_1(mut self) -> Result<Self, SettingError> {
        if let Rates::Model(model, _) = &mut self.rates {
            *model =
                Model::stored_by_0_1(model.text()).map_err(|error| SettingError::new(error.to_string()))?;
        }
        let model = self.setup().model;
        self.start = self.start.stored_by_0_1(&model);
        Ok(self)
    }

    /// What all its points have in common.
    pub(crate) fn setup(&self) -> Setup {
        let mut setup = match &self.rates {
            Rates::Model(model, _) => Setup::new(model.clone()),
            Rates::Exponents(_) | Rates::Mobilities(_) => self.rules.setup(),
        };
        setup.neighbourhood = self.rules.neighbourhood;
        setup.edge = self.rules.edge;
        setup.radius = self.radius;
        setup.network.clone_from(&self.network);
        setup.maps.clone_from(&self.maps);
        setup.start = self.start.clone();
        setup.engine = self.engine;
        setup
    }
}
