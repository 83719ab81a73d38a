//! Rows of cells as bits, lowest first.

use crate::area::{Area, Cell};

pub(in crate::life) const WORD: usize = 64;

/// For each byte, its eight bits spread out into eight bytes.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    table
};

/// The 64 cells from `start` on. Those outside the row are dead.
#[inline(always)]
pub(in crate::life) fn word_at(row: &[u64], start: i64) -> u64 {
    let word = |index: i64| {
        u128::from(usize::try_from(index).ok().and_then(|index| row.get(index)).copied().unwrap_or(0))
    };
    ((word(start >> 6) | word((start >> 6) + 1) << WORD) >> (start & 63)) as u64
}

/// Sets the bits of `cells` in `row`, from cell `start` on. Those outside the row are dropped.
pub(in crate::life) fn add_word(row: &mut [u64], start: i64, cells: u64) {
    let both = u128::from(cells) << (start & 63);
    for (index, part) in [(start >> 6, both as u64), ((start >> 6) + 1, (both >> WORD) as u64)] {
        if let Some(word) = usize::try_from(index).ok().and_then(|index| row.get_mut(index)) {
            *word |= part;
        }
    }
}

/// For a word whose first cell is `start`, the bits of the cells in `from..to`.
pub(in crate::life) fn mask(start: i64, from: i64, to: i64) -> u64 {
    let below = |cell: i64| !u64::MAX.unbounded_shl(cell.saturating_sub(start).clamp(0, WORD as i64) as u32);
    below(to) & !below(from)
}

/// Gives each of up to 64 cells the number of `layers` that have its bit set.
#[inline(always)]
pub(in crate::life) fn unpack<const N: usize>(layers: [u64; N], states: &mut [u8]) {
    let eight = |byte: usize| {
        layers.iter().map(|layer| SPREAD[usize::from(layer.to_le_bytes()[byte])]).sum::<u64>().to_le_bytes()
    };
    let all: [[u8; 8]; 8] = std::array::from_fn(eight);
    states.copy_from_slice(&all.as_flattened()[..states.len()]);
}

/// The places of the set bits.
pub(in crate::life) fn ones(row: &[u64]) -> impl Iterator<Item = usize> + Clone {
    row.iter().enumerate().flat_map(|(index, &word)| ones_of(word).map(move |bit| index * WORD + bit))
}

/// The places of the set bits of one word.
pub(in crate::life) fn ones_of(word: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(word), |&word| Some(word & word.wrapping_sub(1)));
    rests.take_while(|&word| word != 0).map(|word| word.trailing_zeros() as usize)
}

/// The least area that holds all set bits, counted from the first bit of the first row.
pub(in crate::life) fn bounding_box<'a>(rows: impl Iterator<Item = &'a [u64]>) -> Option<Area> {
    let span = |(y, row): (usize, &[u64])| {
        let first = row.iter().position(|&word| word != 0)?;
        let last = row.iter().rposition(|&word| word != 0)?;
        let left = first * WORD + row[first].trailing_zeros() as usize;
        let right = (last + 1) * WORD - row[last].leading_zeros() as usize;
        Some(Area::between(Cell { x: left as i64, y: y as i64 }, Cell { x: right as i64, y: y as i64 + 1 }))
    };
    rows.enumerate().filter_map(span).reduce(Area::union)
}
