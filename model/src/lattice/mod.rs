//! Any stochastic lattice model, as data: states, and reactions between neighbouring cells.
//!
//! A [`Model`] is a Markov chain in continuous time, and a turn is one unit of that time: at a total
//! rate of 1 it is one Monte Carlo step. A [`Setup`] gives it a size, a start and values for its
//! parameters, and [`Settings`] are a setup that has been checked. A [`Lattice`] is one world to watch,
//! and [`Replicas`] are many runs, for statistics.
//!
//! ```
//! use biotope_model::lattice::{Lattice, Model, Settings, Setup};
//! use biotope_model::{Seed, Turn};
//!
//! let model = Model::parse(r#"
//!     states = ["yes", "no"]
//!     reactions = ["yes + no -> no + no @ 1", "no + yes -> yes + yes @ 1"]
//! "#)?;
//! let mut world = Lattice::new(Settings::new(Setup::new(model))?, Seed(1))?;
//! world.run_to(Turn(100));
//! assert_eq!(world.counts().iter().sum::<u64>(), 200 * 200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dealing;
mod engine;
mod measures;
mod model;
pub(crate) mod run;
mod settings;
mod setup;
mod space;
mod start;

pub use dealing::{BatchRuns, Dealing, RunNumber};
pub use engine::{Engine, EngineChoice};
pub use measures::{
    EventWindow, Measure, MeasureName, Measured, Measuring, Patches, TimeAverage, TimeAverages,
};
pub use model::{Model, NetworkRecipe, Parameter, Reaction, Species};
pub use run::{Extinction, Lattice, Outcome, Recording, Replicas, StoredWorld, Until};
pub use settings::Settings;
pub use setup::{NetworkChoice, Setup};
pub use space::{Edge, HEXAGONAL_ROW, Neighbourhood, RADIUS, parse_size};
pub use start::Start;
