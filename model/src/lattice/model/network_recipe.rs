//! A network that is drawn from the seed, as it is typed: `small-world:10000:4:p`.

use std::fmt;

use super::expression::{Binding, Expression, Node};
use crate::network::{Drawing, Kind};
use crate::setting_error::{SettingError, quoted};

/// A kind of network that is drawn from the seed, and its numbers as expressions of a model's parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkRecipe {
    text: String,
    kind: Kind,
    numbers: Vec<Expression>,
}

impl NetworkRecipe {
    /// How each kind is written.
    pub const FORMS: &str = "random:N:K, regular:N:K, small-world:N:K:P or scale-free:N:M";

    /// Whether `text` begins with the name of a kind, so that it is meant for a recipe and not for a file.
    pub fn is_meant_by(text: &str) -> bool {
        kind_of(text).is_ok()
    }

    /// `parse` reads each number.
    pub(super) fn parse(
        text: &str,
        parse: impl Fn(&str) -> Result<Expression, SettingError>,
    ) -> Result<Self, SettingError> {
        let kind = kind_of(text).map_err(|_| SettingError::must_be("a drawn network", Self::FORMS, text))?;
        let parts: Vec<&str> = text.split(':').map(str::trim).skip(1).collect();
        if parts.len() != kind.letters().len() {
            let form = format!("{kind}:{}", kind.letters().join(":"));
            return Err(SettingError::must_be(&format!("a {kind} network"), &form, text));
        }
        let numbers: Vec<Expression> = parts.iter().map(|part| parse(part)).collect::<Result<_, _>>()?;
        if numbers.iter().any(|number| number.has(&Node::Cells) || number.has(&Node::Width)) {
            return Err(SettingError::new(format!(
                "in {}, N and L follow from the network, so write a number or a parameter in their place",
                quoted(text)
            )));
        }
        let plain = parts.iter().map(|part| Vec::from_iter(part.split_whitespace()).join(" "));
        Ok(Self { text: format!("{kind}:{}", Vec::from_iter(plain).join(":")), kind, numbers })
    }

    /// How the same kind of network is typed, with so many `nodes`.
    pub fn with_nodes(&self, nodes: u32) -> String {
        let mut parts: Vec<String> = self.text.split(':').map(String::from).collect();
        parts[1] = nodes.to_string();
        parts.join(":")
    }

    /// Whether any of its numbers has the parameter at `place`.
    pub fn uses(&self, place: usize) -> bool {
        self.numbers.iter().any(|number| number.has(&Node::Parameter(place)))
    }

    /// Its numbers with these `values` for the parameters.
    pub(in crate::lattice) fn drawing(&self, values: &[f64]) -> Result<Drawing, SettingError> {
        let numbers =
            Vec::from_iter(self.numbers.iter().map(|number| number.constant(&Binding::of_values(values))));
        Drawing::new(self.kind, &numbers)
            .map_err(|error| error.prefixed(format!("in {}, ", quoted(&self.text))).in_field("network"))
    }
}

fn kind_of(text: &str) -> Result<Kind, SettingError> {
    text.split(':').next().unwrap_or_default().trim().replace(['_', ' '], "-").parse()
}

impl fmt::Display for NetworkRecipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
