//! A hash table of indices into a list, which holds the keys themselves.
//!
//! HashLife waits for memory more than for anything else. A slot has the index and 32 bits of the hash, so a
//! new key costs one cache miss, and the table grows without reading the list.

use crate::memory::{OutOfMemory, Pages};

/// The most memory that an entry takes, at the moment when the table is moved to one twice as large.
pub(super) const ENTRY_BYTES: usize = 32;

pub(super) struct Table {
    /// 0 if it is vacant. Their number is a power of two.
    slots: Pages<u64>,
}

impl Table {
    pub(super) fn with_room(entries: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { slots: Pages::zeroed((entries + entries / 3 + 1).next_power_of_two().max(512))? })
    }

    /// Makes room for so many `entries` in all.
    pub(super) fn grow_to(&mut self, entries: usize) -> Result<(), OutOfMemory> {
        if entries + entries / 3 >= self.slots.len() {
            let mut larger = Self::with_room(entries)?;
            for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
                larger.find_or_add(slot, slot as u32, |_| false);
            }
            *self = larger;
        }
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.slots.fill(0);
    }

    /// The index whose key has this `hash` and `is_equal`. If there is none, it adds and gives `new`,
    /// which must not be 0. There must be room for it.
    #[inline(always)]
    pub(super) fn find_or_add(&mut self, hash: u64, new: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        let slots = &mut *self.slots;
        let tag = hash >> 32;
        let mut at = ((tag * slots.len() as u64) >> 32) as usize;
        loop {
            let slot = slots[at];
            if slot == 0 {
                slots[at] = tag << 32 | u64::from(new);
                return new;
            }
            if slot >> 32 == tag && is_equal(slot as u32) {
                return slot as u32;
            }
            at = (at + 1) & (slots.len() - 1);
        }
    }
}
