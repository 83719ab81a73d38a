//! The settings that errors speak of and that are no world's fields, each with its key and its name in words.

use biotope_model::Setting;

pub(crate) const CSV: Setting = Setting::new("csv", "the counts");
pub(crate) const PNG: Setting = Setting::new("png", "the picture");
pub(crate) const RECORD: Setting = Setting::new("record", "the recording");
pub(crate) const SAVE: Setting = Setting::new("save", "the checkpoint");
pub(crate) const SAVE_EVERY: Setting = Setting::new("save-every", "the time between checkpoints");

pub(crate) const RESUME: Setting = Setting::new("resume", "the option to resume");
pub(crate) const OUT: Setting = Setting::new("out", "the file of rows");
pub(crate) const SUMMARY: Setting = Setting::new("summary", "the summary");
pub(crate) const PLOT: Setting = Setting::new("plot", "the plot");
pub(crate) const SERIES: Setting = Setting::new("series", "the series");
pub(crate) const CORRELATION: Setting = Setting::new("correlation", "the correlation function");
pub(crate) const SPECTRUM: Setting = Setting::new("spectrum", "the spectrum");

pub(crate) const PATCHES: Setting = Setting::new("patches", "the sizes of the patches");
pub(crate) const CROSSINGS: Setting = Setting::new("crossings", "the crossings");
pub(crate) const SLOPE: Setting = Setting::new("slope", "the turns of a slope");
pub(crate) const SLOPES: Setting = Setting::new("slopes", "the file of slopes");
