//! The page of a lattice, which the Rock-Paper-Scissors tab and the Models tab share.
//!
//! Each of those gives its own form, as a [`LabTab`]. All that is done with the running worlds is here.

mod bar;
mod brush;
mod comparison;
mod diagram;
pub(super) mod knob;
mod large_plot;
mod link;
mod page;
mod plan;
pub(super) mod run_form;
mod stage;
pub(super) mod start_choice;
mod status_panel;
mod tab;
mod ternary;

pub(crate) use comparison::VERSUS;
pub(crate) use page::LabPage;
pub(crate) use tab::{LabTab, Situation};
