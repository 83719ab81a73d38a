//! All that makes the worlds of one run.

use biotope_controller::Error;
use biotope_controller::laboratory::{Laboratory, LatticeWorld};
use biotope_model::lattice::{self, Lattice, RunNumber, Setup};
use biotope_model::rps::{self, Ecosystem, Exponents, Rules};
use biotope_model::{OutOfMemory, Seed, SettingError};

/// The settings of a model's world, or of one of the five arguments.
pub(crate) trait WorldSettings: Clone + PartialEq + Send + 'static {
    type World: LatticeWorld;

    fn lattice(&self) -> &lattice::Settings;

    /// Settings of the same model, with all else from `setup`.
    fn with_setup(&self, setup: Setup) -> Result<Self, SettingError>;

    /// The world at turn 0.
    fn world(self, seed: Seed, run: Option<RunNumber>) -> Result<Self::World, OutOfMemory>;
}

impl WorldSettings for lattice::Settings {
    type World = Lattice;

    fn lattice(&self) -> &Self {
        self
    }

    fn with_setup(&self, setup: Setup) -> Result<Self, SettingError> {
        Self::new(setup)
    }

    fn world(self, seed: Seed, run: Option<RunNumber>) -> Result<Lattice, OutOfMemory> {
        match run {
            Some(run) => Lattice::replay(self, seed, run),
            None => Lattice::new(self, seed),
        }
    }
}

impl WorldSettings for rps::Settings {
    type World = Ecosystem;

    fn lattice(&self) -> &lattice::Settings {
        rps::Settings::lattice(self)
    }

    fn with_setup(&self, setup: Setup) -> Result<Self, SettingError> {
        let exponents = Exponents::wide(setup.values[0], setup.values[1], setup.values[2])?;
        let rules = Rules::new(self.rules().community.clone(), setup.neighbourhood, setup.edge);
        Self::new(setup.size, exponents, rules, setup.engine)?.with_start(setup.start)
    }

    fn world(self, seed: Seed, run: Option<RunNumber>) -> Result<Ecosystem, OutOfMemory> {
        match run {
            Some(run) => Ecosystem::replay(self, seed, run),
            None => Ecosystem::new(self, seed),
        }
    }
}

/// The right one of two worlds.
#[derive(Clone, PartialEq)]
pub(super) struct Second<S> {
    pub(super) settings: S,
    /// Whether it has the seed after the first world's, and not the same.
    pub(super) has_next_seed: bool,
    /// How the left and the right differ, in a few words each.
    pub(super) differences: [String; 2],
}

#[derive(Clone, PartialEq)]
pub(super) struct Plan<S> {
    pub(super) first: S,
    pub(super) second: Option<Second<S>>,
    /// `None` to draw one.
    pub(super) seed: Option<Seed>,
    /// The run of a sweep that it replays.
    pub(super) run: Option<RunNumber>,
    pub(super) turns: Option<u64>,
}

impl<S: WorldSettings> Plan<S> {
    pub(super) fn worlds(&self) -> impl Iterator<Item = &lattice::Settings> {
        [&self.first].into_iter().chain(self.second.as_ref().map(|second| &second.settings)).map(S::lattice)
    }

    /// The values of each world's parameters.
    pub(super) fn values(&self) -> Vec<Vec<f64>> {
        self.worlds().map(|world| world.setup().values.clone()).collect()
    }

    pub(super) fn differences(&self) -> &[String] {
        self.second.as_ref().map_or(&[], |second| &second.differences)
    }

    /// Whether `made` is one of the runs that this plan may give.
    pub(super) fn allows(&self, made: &Self) -> bool {
        Self { seed: self.seed.or(made.seed), ..self.clone() } == *made
    }

    /// Whether its worlds begin as those of `other` do, but for their sizes and their seeds.
    pub(super) fn looks_like(&self, other: &Self) -> bool {
        let alike = |(own, other): (&lattice::Settings, &lattice::Settings)| {
            own.model() == other.model() && own.setup().start == other.setup().start
        };
        self.second.is_some() == other.second.is_some() && self.worlds().zip(other.worlds()).all(alike)
    }

    pub(super) fn laboratory(self, seed: Seed) -> Result<Laboratory<S::World>, Error> {
        let first = self.first.world(seed, self.run)?;
        let Some(second) = self.second else { return Ok(Laboratory::new(first)) };
        let seed = if second.has_next_seed { Seed(seed.0.wrapping_add(1)) } else { seed };
        Ok(Laboratory::of_two(first, second.settings.world(seed, self.run)?)?)
    }
}
