//! Files that are held in memory: those of a link, or one that a browser was given.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

thread_local! {
    /// The files that this thread reads in the place of the disk, if it does.
    static IN_USE: RefCell<Option<MemoryFiles>> = const { RefCell::new(None) };
}

/// Files by name, which any of this crate's readers can open.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<Vec<u8>>>);

impl FromIterator<(PathBuf, Vec<u8>)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (PathBuf, Vec<u8>)>>(files: I) -> Self {
        Self(files.into_iter().map(|(name, bytes)| (name, Arc::new(bytes))).collect())
    }
}

impl MemoryFiles {
    /// Calls `read`, during which these are the only files that this thread can open.
    pub fn in_place_of_disk<T>(self, read: impl FnOnce() -> T) -> T {
        let earlier = IN_USE.replace(Some(self));
        let result = read();
        IN_USE.set(earlier);
        result
    }

    pub(super) fn in_use() -> Option<Self> {
        IN_USE.with_borrow(Clone::clone)
    }

    pub(super) fn get(&self, name: &Path) -> Option<&[u8]> {
        self.0.get(name).map(|bytes| bytes.as_slice())
    }
}
