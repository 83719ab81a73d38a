//! The rules, engines and file formats of Biotope's worlds.
//!
//! Nothing here knows a clock, a path or a screen, or starts a thread. The same seed, settings and engine
//! give the same world on every CPU.
//!
//! ```
//! use biotope_model::rps::{Ecosystem, EngineChoice, Exponents, Rules, Settings};
//! use biotope_model::{Seed, Size, Turn};
//!
//! let size = Size { width: 200, height: 200 };
//! let exponents = Exponents::new(0.0, 0.0, 0.0)?;
//! let settings = Settings::new(size, exponents, Rules::default(), EngineChoice::Auto)?;
//! let mut world = Ecosystem::new(settings, Seed(1))?;
//! world.run_to(Turn(100));
//! assert_eq!(world.counts().iter().sum::<u64>(), 40_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod cells;
pub mod flood;
mod format_error;
mod grid;
mod grid_file;
pub mod lattice;
pub mod life;
mod memory;
pub mod network;
mod parameter;
mod provenance;
pub mod race;
mod random;
pub mod rps;
mod setting_error;
pub mod text;
mod threads;
mod time;
pub mod vehicles;

pub use area::{Area, Cell};
pub use cells::{Cells, GridHeader, Legend, Map, OUTSIDE};
pub use format_error::FormatError;
pub use grid::{Dimensions, Grid, Size};
pub use grid_file::GridFormat;
pub use memory::OutOfMemory;
pub use parameter::{RealParameter, WholeParameter, parse_choice};
pub use provenance::Provenance;
pub use random::Seed;
pub use setting_error::{Notation, Setting, SettingError, Term, quoted};
pub use text::table::{Row, Table};
pub use threads::{Broadcast, Threads};
pub use time::{Progress, Turn};
