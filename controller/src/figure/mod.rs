//! Figures. The axes of every plot, in files and in the window, are laid out here, and the files are drawn here.

mod axis;
pub(crate) mod chart;
pub(crate) mod description;
pub mod fields;
pub(crate) mod file;
pub(crate) mod font;
pub(crate) mod heat_maps;
pub(crate) mod labels;
mod legend;
mod lettering;
mod options;
mod pen;
mod plotters_axis;
pub(crate) mod space_time;
pub(crate) mod stack;
pub(crate) mod ternary;

pub use axis::{Axis, Tick};
pub use chart::Mark;
pub use file::Titles;
pub use heat_maps::ColourKey;
pub use labels::count_label;
pub use options::{LogAxes, PlotKind, PlotOptions};
pub use pen::Marker;
