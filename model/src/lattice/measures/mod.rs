//! What can be measured of a lattice's pattern: its interfaces, correlations, spectrum and clusters, and
//! whatever else its model defines.

mod clusters;
mod modes;
mod own;
mod pairs;
mod picture;
mod request;
mod sample;
mod spectrum;
mod time_averages;
mod wavelength;

pub use clusters::Patches;
pub use own::{EventWindow, MeasureName};
pub(super) use pairs::interface_of;
pub use request::{Measure, Measured, Measuring};
pub(super) use sample::{Sample, own_value};
pub use time_averages::{TimeAverage, TimeAverages};
