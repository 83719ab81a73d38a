//! Python's keywords as values of the controller's fields.

use std::ffi::OsString;

use biotope_controller::arguments::{Field, Values};
use biotope_model::SettingError;

/// Each field's name, with the text of one value.
pub(crate) type Texts = Vec<(String, OsString)>;

/// The values that `texts` give to some of `fields`.
pub(crate) fn values(fields: &[Field], texts: Texts) -> Result<Values, SettingError> {
    let value = |(name, text): (String, OsString)| match fields.iter().find(|field| field.name == name) {
        Some(&field) => Ok((field, text)),
        None => Err(SettingError::new(format!("there is no setting {name}"))),
    };
    texts.into_iter().map(value).collect()
}
