//! Copies of unsaved work, which outlast a page that a browser reloads or discards.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::data_file::{DataFile, DataFolder};
use crate::error::Error;

/// The most that all copies hold together. In Base64 that stays within the local storage of every browser.
pub const KEPT_MEGABYTES: usize = 2;

/// The unsaved work of one tab of the window.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Autosave {
    /// The visit that it is from. Several pages may be open at once.
    pub visit: u64,
    /// The tab's word.
    pub tab: String,
    /// What it is, as in "a drawing".
    pub description: String,
    /// The bytes of each part, in Base64, by a name that the tab has chosen.
    parts: BTreeMap<String, String>,
}

#[derive(Default, Serialize, Deserialize)]
struct AllWork {
    unsaved: Vec<Autosave>,
}

impl DataFile for AllWork {
    const FILE: &str = "unsaved.json";
    const VERSION: u32 = 1;
    const MOST_MEGABYTES: u64 = 2 * KEPT_MEGABYTES as u64;
}

impl Autosave {
    /// Work that has no parts yet.
    pub fn new(visit: u64, tab: &str, description: &str) -> Self {
        Self { visit, tab: tab.into(), description: description.into(), parts: BTreeMap::new() }
    }

    /// Adds the part called `name`.
    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.parts.insert(name.into(), BASE64_STANDARD.encode(bytes));
    }

    /// The part called `name`, if it has that.
    pub fn part(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let part = self.parts.get(name).map(|text| BASE64_STANDARD.decode(text)).transpose();
        part.map_err(|_| Error::Refused("the copy of that work is damaged".into()))
    }

    /// Whether it has no part.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    fn bytes(&self) -> usize {
        self.parts.values().map(|text| base64::decoded_len_estimate(text.len())).sum()
    }

    /// All that `folder` holds, of any visit.
    pub fn read_all(folder: &DataFolder) -> Result<Vec<Self>, Error> {
        Ok(folder.read::<AllWork>()?.unsaved)
    }

    /// Puts it in the place of any earlier copy of its visit and tab, and tells whether there was room. If there
    /// was none, the earlier copy stays.
    pub fn write(&self, folder: &DataFolder) -> Result<bool, Error> {
        folder.change(|all: &mut AllWork| {
            let others: usize =
                all.unsaved.iter().filter(|other| !self.replaces(other)).map(Self::bytes).sum();
            let has_room = others + self.bytes() <= KEPT_MEGABYTES << 20;
            if has_room {
                all.unsaved.retain(|other| !self.replaces(other));
                all.unsaved.push(self.clone());
            }
            has_room
        })
    }

    /// Deletes the copy of its visit and tab.
    pub fn delete(&self, folder: &DataFolder) -> Result<(), Error> {
        folder.change(|all: &mut AllWork| all.unsaved.retain(|other| !self.replaces(other)))
    }

    fn replaces(&self, other: &Self) -> bool {
        self.visit == other.visit && self.tab == other.tab
    }
}
