//! The numbers of a lattice at one turn, and the words for them.

use biotope_model::lattice::{Extinction, Lattice, RunNumber, Settings};
use biotope_model::{Provenance, Seed};

use crate::text;

/// All that a view shows of a lattice at one turn, apart from its cells.
#[derive(Clone, Debug)]
pub struct RunStatus {
    /// The cells of the whole world in each state.
    pub counts: Vec<u64>,
    /// How many events its engine has tried.
    pub events: u64,
    /// The settings of this turn.
    pub settings: Settings,
    /// The run's seed.
    pub seed: Seed,
    /// Which of a sweep's runs this is, if any.
    pub run: Option<RunNumber>,
    /// What has been done to it that its settings and seed would not repeat.
    pub provenance: Provenance,
    /// The species that have died out, earliest first.
    pub extinctions: Vec<Extinction>,
}

impl RunStatus {
    /// The present status of `world`.
    pub fn of(world: &Lattice) -> Self {
        Self {
            counts: world.counts(),
            events: world.events(),
            settings: world.settings().clone(),
            seed: world.seed(),
            run: world.run(),
            provenance: world.provenance(),
            extinctions: world.extinctions().into(),
        }
    }

    /// How the run came to be, in words: "200 × 200, exact engine, seed 7, painted".
    pub fn identity(&self) -> String {
        let Self { settings, seed, run, provenance, .. } = self;
        let engine = settings.engine();
        let caveat = if engine.is_approximate() { " (an approximation)" } else { "" };
        let run = run.map_or(String::new(), |run| format!(", run {run}"));
        format!(
            "{}, {engine} engine{caveat}, seed {seed}{run}{}",
            settings.extent(),
            provenance.suffix("painted")
        )
    }

    /// A sentence for each species that has died out.
    pub fn extinction_notices(&self) -> Vec<String> {
        let notice = |gone: &Extinction| {
            let name = self.settings.model().species_name(gone.species);
            format!("{} died out at turn {}", state_label(name), gone.turn)
        };
        self.extinctions.iter().map(notice).collect()
    }
}

/// A state's name at the start of a line. A single letter keeps its case, as a symbol does.
pub fn state_label(name: &str) -> String {
    if name.chars().count() == 1 { name.into() } else { text::capitalised(&state_words(name)) }
}

/// A state's name within a sentence.
pub fn state_words(name: &str) -> String {
    name.replace('_', " ")
}
