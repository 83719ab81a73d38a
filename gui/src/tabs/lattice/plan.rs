//! All that makes the worlds of one run.

use biotope_controller::Error;
use biotope_controller::laboratory::Laboratory;
use biotope_controller::lattice::RunSettings;
use biotope_model::Seed;
use biotope_model::lattice::{RunNumber, Settings};

/// The right one of two worlds.
#[derive(Clone, PartialEq)]
pub(super) struct Second {
    pub(super) settings: Settings,
    /// Whether it has the seed after the first world's, and not the same.
    pub(super) has_next_seed: bool,
    /// How the left and the right differ, in a few words each.
    pub(super) differences: [String; 2],
}

#[derive(Clone, PartialEq)]
pub(crate) struct Plan {
    pub(super) first: Settings,
    pub(super) second: Option<Second>,
    /// `None` to draw one.
    pub(super) seed: Option<Seed>,
    /// The run of a sweep that it replays.
    pub(super) run: Option<RunNumber>,
    /// The turn at which it stops.
    pub(super) turns: Option<u64>,
}

impl Plan {
    pub(super) fn worlds(&self) -> impl Iterator<Item = &Settings> {
        [&self.first].into_iter().chain(self.second.as_ref().map(|second| &second.settings))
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
        let alike = |(own, other): (&Settings, &Settings)| {
            own.model() == other.model()
                && own.setup().start == other.setup().start
                && own.setup().network == other.setup().network
                && own.setup().maps == other.setup().maps
        };
        self.second.is_some() == other.second.is_some() && self.worlds().zip(other.worlds()).all(alike)
    }

    pub(super) fn laboratory(self, seed: Seed) -> Result<Laboratory, Error> {
        let world =
            |settings, seed| RunSettings { settings, seed: Some(seed), run: self.run, until: None }.world();
        let first = world(self.first, seed)?;
        let Some(second) = self.second else { return Ok(Laboratory::new(first)) };
        let seed = if second.has_next_seed { Seed(seed.0.wrapping_add(1)) } else { seed };
        Ok(Laboratory::of_two(first, world(second.settings, seed)?)?)
    }
}
