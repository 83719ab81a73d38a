//! A run that a view watches and steers: commands go in, and frames and other reports come out.
//!
//! The view holds a [`Controller`]. At the other end is a [`Runner`], which does the work each time
//! that it is ticked: by a thread of its own, or by a host that has no threads, such as a browser.

mod controller;
mod export;
mod meter;
mod pace;
mod report;
mod runner;
mod saves;

pub use controller::Controller;
pub use export::Export;
pub use meter::RateMeter;
pub use report::{Frame, Report, RunState};
pub use runner::Runner;
