//! Choices whose names stand in a list beside them.

use biotope_model::{SettingError, parse_choice};

/// The one of `choices` whose name is `typed`, in any letter case. `what` is for the error.
pub(crate) fn parse_named<T: Copy>(
    what: &str,
    choices: &[(T, &str)],
    typed: &str,
) -> Result<T, SettingError> {
    let names = Vec::from_iter(choices.iter().map(|&(_, name)| name));
    let chosen = parse_choice(what, &names, typed)?;
    Ok(choices[names.iter().position(|&name| name == chosen).unwrap_or_default()].0)
}
