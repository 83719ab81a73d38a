//! The keys at the top of a model file: which there are, and where they must stand.

use super::document::Entry;
use super::names;
use crate::format_error::FormatError;

const VERSION: f64 = 1.0;
/// These stand above the first table.
const PLAIN_KEYS: [&str; 11] = [
    "about",
    "states",
    "reactions",
    "update",
    "background",
    "neighbourhood",
    "radius",
    "edge",
    "size",
    "network",
    "version",
];
const TABLES: [&str; 9] =
    ["each", "define", "parameters", "species", "measures", "start", "colours", "labels", "codes"];

/// A model may have used these for names of its own before they were keys.
const NEW_KEYS: [&str; 3] = ["radius", "network", "codes"];

/// The top of a file of a known version, whose keys are all known and in their places.
pub(super) struct Keys<'a>(Vec<Entry<'a>>);

impl<'a> Keys<'a> {
    pub(super) fn check(entries: Vec<Entry<'a>>) -> Result<Self, FormatError> {
        let keys = Self(entries);
        // A later version may have more keys, so the version is checked before them.
        if let Some(version) = keys.get("version")
            && version.number("the version")? != VERSION
        {
            return Err(version.must_be("the version", "1, the only one that this Biotope reads"));
        }
        let known = [PLAIN_KEYS.as_slice(), &TABLES].concat();
        for &entry in &keys.0 {
            if let Err(error) = names::find("key", entry.key, &known) {
                let may_be_parameter = entry.as_number().is_some();
                let advice = if may_be_parameter { ". A parameter belongs under [parameters]" } else { "" };
                return Err(entry.error(format!("{error}{advice}")));
            }
        }
        for table in TABLES {
            if let Some(entry) = keys.table(table)?.into_iter().find(|&entry| keys.is_misplaced(entry, table))
            {
                return Err(misplaced(entry, table));
            }
        }
        Ok(keys)
    }

    pub(super) fn get(&self, key: &str) -> Option<Entry<'a>> {
        self.0.iter().copied().find(|entry| entry.key == key)
    }

    pub(super) fn required(&self, key: &str, example: &str) -> Result<Entry<'a>, FormatError> {
        let missing = || format!("a model needs a list of {key} at its top, such as {key} = {example}");
        self.get(key).ok_or_else(|| FormatError::Whole(missing()))
    }

    /// A table that is left out has no entries.
    pub(super) fn table(&self, key: &str) -> Result<Vec<Entry<'a>>, FormatError> {
        self.get(key).map_or(Ok(Vec::new()), Entry::table)
    }

    /// In TOML, every key below a `[table]` belongs to it, so a key that is added at the end of a file
    /// does not mean what it seems to. A state or a parameter may still be called `background`.
    fn is_misplaced(&self, entry: Entry, table: &str) -> bool {
        if !is_plain(entry.key) {
            return false;
        }
        // Files of release 0.1 may have these names under these tables, where they are the model's own.
        if NEW_KEYS.contains(&entry.key) && ["each", "define", "measures"].contains(&table) {
            return false;
        }
        match table {
            "parameters" => {
                let could_be_parameter = entry.as_number().is_some() || entry.as_table().is_some();
                !could_be_parameter || ["size", "version"].contains(&entry.key)
            }
            "start" | "colours" | "labels" | "codes" => {
                let states = self.get("states").and_then(Entry::as_list).unwrap_or_default();
                !states.iter().any(|state| state.as_text() == Some(entry.key))
            }
            "each" | "species" => entry.key != "update" || entry.as_list().is_none(),
            _ => true,
        }
    }
}

/// Whether `key` is one of those that stand above the first table.
pub(super) fn is_plain(key: &str) -> bool {
    PLAIN_KEYS.contains(&key)
}

/// The key or table that `name` is, in any letter case or with a slip in its spelling.
pub(super) fn named_like(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    // One letter away from a short key lie other words.
    let is_like = |key: &&str| strsim::osa_distance(key, &name) <= usize::from(key.len() > 6);
    PLAIN_KEYS.into_iter().chain(TABLES).find(is_like)
}

/// How `key` is written, for the end of a message, if a number might be taken for its value.
pub(super) fn example(key: &str) -> &'static str {
    match key {
        "neighbourhood" => r#", as neighbourhood = "von-neumann" for 4 neighbours or "moore" for 8"#,
        "update" => r#", as update = "continuous" or "synchronous""#,
        "edge" => r#", as edge = "torus" or "wall""#,
        _ => "",
    }
}

pub(super) fn misplaced(entry: Entry, table: &str) -> FormatError {
    entry.error(format!(
        "'{}' is a key of the whole model, but here it is under [{table}]: move it above the first table",
        entry.key
    ))
}
