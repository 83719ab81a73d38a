//! Runs Biotope's worlds, live on a thread or headless, and records them.
//!
//! A [`Run`] is a [`World`] with an end and the files that it writes. [`Run::headless`] takes it to
//! that end at full speed. A [`Controller`] paces the same run for a view, takes its commands and
//! sends it frames. [`sweep`] runs thousands of replicas.
//!
//! ```
//! use biotope_controller::{Outputs, Run};
//! use biotope_model::rps::{Ecosystem, EngineChoice, Exponents, Rules, Settings};
//! use biotope_model::{Seed, Size, Turn};
//!
//! let size = Size { width: 50, height: 50 };
//! let settings = Settings::new(size, Exponents::default(), Rules::default(), EngineChoice::Auto)?;
//! let run = Run::new(Ecosystem::new(settings, Seed(1))?, Some(20), &Outputs::default())?;
//! let ending = run.headless(|| false);
//! assert!(ending.errors.is_empty());
//! assert_eq!(ending.world.turn(), Turn(20));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod arguments;
mod error;
pub mod figure;
mod host;
mod jobs;
pub mod laboratory;
mod live;
mod picks;
pub mod picture;
mod record;
mod run;
pub mod scores;
mod store;
pub mod sweep;
pub mod text;
pub mod waiting;
mod worlds;

pub use error::Error;
pub use host::NextTick;
pub use jobs::Job;
pub use live::{Controller, Export, Frame, RateMeter, Report, RunState, Runner};
pub use picks::{Every, PickedTurns};
pub use record::{History, Outputs, Snapshot};
pub use run::game::Game;
pub use run::speed::Speed;
pub use run::world::{Background, Simulation, World};
pub use run::{Ending, Run};
pub use store::{Autosave, DataFolder, Destination, KEPT_MEGABYTES, MemoryFiles, Preferences};
pub use worlds::*;
