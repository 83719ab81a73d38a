//! Sets of tiles, as a bit for each. They are gone through in the order of the tiles in memory.

use crate::life::engine::bits::WORD;

#[derive(Clone, Default)]
pub(super) struct TileSet(Vec<u64>);

impl TileSet {
    pub(super) fn make_room(&mut self, tiles: usize) {
        self.0.resize(tiles.div_ceil(WORD), 0);
    }

    /// Adds each of `tiles` whose bit of `chosen` is set, without a branch.
    #[inline(always)]
    pub(super) fn insert_chosen(&mut self, tiles: &[u32; 9], chosen: u16) {
        let words = &mut self.0[..];
        for (which, &tile) in tiles.iter().enumerate() {
            words[tile as usize / WORD] |= u64::from(chosen >> which & 1) << (tile as usize % WORD);
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, tile: usize) {
        self.0[tile / WORD] |= 1 << (tile % WORD);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, tile: usize) {
        self.0[tile / WORD] &= !(1 << (tile % WORD));
    }

    #[inline(always)]
    pub(super) fn contains(&self, tile: usize) -> bool {
        self.0[tile / WORD] >> (tile % WORD) & 1 == 1
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    /// Replaces the contents of `list` with the members.
    pub(super) fn list(&self, list: &mut Vec<usize>) {
        list.clear();
        for (index, &word) in self.0.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                list.push(index * WORD + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }

    pub(super) fn clear(&mut self) {
        self.0.fill(0);
    }
}
