//! Rock-Paper-Scissors: its scene, colours, words and settings.

mod as_model;
pub mod fields;
mod presets;
mod rules;
mod start;

use std::io::{self, Write};

pub use as_model::as_model;
use biotope_model::lattice::Lattice;
use biotope_model::rps::{Ecosystem, Exponents, Extinction, RunNumber, Settings};
use biotope_model::{Grid, GridFormat, OutOfMemory, Progress, Seed, Size, Turn};
pub use fields::{DOMINANCE, ENGINE, RULE_FLAGS, RUN_FLAGS};
pub use presets::{PRESETS, Preset};
pub use rules::{palette, read_dominance, rule_values, rules, rules_of};
pub use start::Start;

use super::lattice::standing::{self, Standing};
pub use crate::arguments::values_help;
use crate::picture::{Palette, Raster, Scheme, Viewport, write_grid_png};
use crate::run::world::{Simulation, World};

/// One turn of an ecosystem, as a view shows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// The cells in view.
    pub raster: Raster,
    /// The cells of the whole world in each state.
    pub counts: Vec<u64>,
    /// How many events have run.
    pub events: u64,
    /// The settings of this turn.
    pub settings: Settings,
    /// The run's seed.
    pub seed: Seed,
    /// Which of a sweep's runs this is, if any.
    pub run: Option<RunNumber>,
    /// The species that have died out, earliest first.
    pub extinctions: Vec<Extinction>,
}

impl Scene {
    /// All but its cells, as for any lattice.
    pub fn standing(&self) -> Standing {
        Standing {
            counts: self.counts.clone(),
            events: self.events,
            settings: self.settings.lattice().clone(),
            seed: self.seed,
            run: self.run,
            extinctions: self.extinctions.clone(),
        }
    }

    /// A sentence for each species that has died out.
    pub fn extinction_notices(&self) -> impl DoubleEndedIterator<Item = String> {
        self.standing().extinction_notices().into_iter()
    }
}

/// What is needed to reproduce a run, in words: "200 × 200, exact engine, seed 7".
pub fn identity(settings: &Settings, seed: Seed, run: Option<RunNumber>) -> String {
    standing::identity(settings.lattice(), seed, run)
}

impl World for Ecosystem {
    type Input = Exponents;
    type Scene = Scene;

    fn take(&mut self, exponents: Exponents) {
        self.set_exponents(exponents);
    }

    fn advance(&mut self, next_look: Turn) -> Progress {
        Ecosystem::advance(self, next_look)
    }

    fn turn(&self) -> Turn {
        Ecosystem::turn(self)
    }

    fn scene(&self, viewport: Viewport) -> Scene {
        Scene {
            raster: Raster::of(self, viewport),
            counts: Ecosystem::counts(self),
            events: self.events(),
            settings: self.settings().clone(),
            seed: self.seed(),
            run: self.run(),
            extinctions: self.extinctions().to_vec(),
        }
    }
}

impl Simulation for Ecosystem {
    const NAME: &str = "rps";
    const CELL_FORMATS: &[(&str, GridFormat)] = Lattice::CELL_FORMATS;
    const SKIPS_EXACTLY: bool = false;

    type CellFormat = GridFormat;

    fn columns(&self) -> Vec<String> {
        self.lattice().columns()
    }

    fn counts(&self) -> Vec<f64> {
        Simulation::counts(self.lattice())
    }

    fn as_lattice(&self) -> Option<&Lattice> {
        Some(self.lattice())
    }

    fn is_over(&self) -> bool {
        self.lattice().has_stopped()
    }

    fn fast_forward(&mut self, next_look: Turn) -> Progress {
        Ecosystem::fast_forward(self, next_look)
    }

    fn palette(&self, scheme: Scheme) -> Palette {
        palette(&self.settings().rules().community, scheme)
    }

    fn picture_size(&self) -> Size {
        self.size()
    }

    fn write_png(&self, palette: &Palette, scale: u32, out: &mut impl Write) -> io::Result<()> {
        write_grid_png(self, palette, scale, out)
    }

    fn staged(&self, viewport: Viewport) -> Raster {
        Raster::of(self, viewport)
    }

    fn write_cells(&self, format: GridFormat, out: &mut impl Write) -> io::Result<()> {
        format.write(self, out)
    }

    fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ecosystem::try_clone(self)
    }

    fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        Ecosystem::write_checkpoint(self, out)
    }
}
