//! How a command line names a model that a form holds.

use std::path::Path;

use biotope_model::lattice::Setup;

use super::fields::MODEL;
use crate::arguments::Values;
use crate::worlds::lattice::fields::START;
use crate::worlds::lattice::{space_values, start_text};

/// What [`setup_values`] call a model that is in no file.
pub const MODEL_FILE: &str = "model.toml";

/// The values that ask a sweep for the model, the start and the space of `setup`. `file` holds
/// that model, if any does.
pub fn setup_values(setup: &Setup, file: Option<&Path>) -> Values {
    let mut values = Values::default();
    match (setup.model.built_in_name(), file) {
        (Some(name), _) => values.push(MODEL, name),
        // A whole path holds in any folder, and cannot be taken for a built-in model's name.
        (None, Some(file)) => {
            values.push(MODEL, std::path::absolute(file).as_deref().unwrap_or(file).display())
        }
        (None, None) => values.push(MODEL, MODEL_FILE),
    }
    if let Some(start) = start_text(&setup.start, &setup.model) {
        values.push(START, start);
    }
    values.extend(space_values(setup).iter().map(|(field, value)| (field, value.into())));
    values
}
