//! Parts that know of no particular world.

pub(crate) mod arrangement;
pub(crate) mod fields;
pub(crate) mod figures;
pub(crate) mod file_dialog;
mod fold_handle;
mod hexagon_mesh;
pub(crate) mod history_plot;
pub(crate) mod icon_button;
pub(crate) mod layout;
pub(crate) mod notices;
pub(crate) mod plot;
pub(crate) mod repaint;
pub(crate) mod score_table;
pub(crate) mod surround;
pub(crate) mod theme;
pub(crate) mod verdict;
pub(crate) mod world_view;
