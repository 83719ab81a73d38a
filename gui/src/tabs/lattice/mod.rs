//! The page of a lattice. It stands behind two tabs, which differ only in their [`form`]: that of
//! the [`five_arguments`], and that of any of the [`models`].

mod bar;
mod brush;
mod comparison;
mod diagram;
pub(super) mod five_arguments;
mod form;
mod hover;
mod large_plot;
mod link;
pub(super) mod models;
mod network_view;
mod page;
mod plan;
mod run_form;
mod saved;
mod slider;
mod stage;
mod start_choice;
mod start_import;
mod state;
mod status_panel;
mod ternary;
mod view_row;
mod watching;

use biotope_controller::sweep::Replay;
use biotope_model::rps;
pub(crate) use comparison::VERSUS;
pub(crate) use five_arguments::FiveArgumentsPage;
pub(crate) use models::ModelsPage;

use super::opening::Opening;

/// Plays one run of an experiment: in the first tab if five arguments can give it, and else in the Models tab.
pub(super) fn replay(Replay { run, turns }: Replay) -> Opening {
    match rps::Settings::of(&run.settings) {
        Some(_) => FiveArgumentsPage::watching(run, turns.0),
        None => ModelsPage::watching(run, turns.0),
    }
}
