//! Swaps that all the runs of a batch share.
//!
//! Where most events are swaps, we give every run (replica) of a batch the same swaps. A table maps each
//! cell of the lattice to the slot that stores its bit planes. So a swap exchanges two entries of the
//! table for all runs at once, and moves no cell's data.
//!
//! Each step has a chance, which is a uniform 30-bit number. If that says that the step is no swap, the
//! step is *listed*: it is put aside, and each block of runs later does the listed steps with random
//! numbers of its own. Each run has exactly the model's distribution, but the runs are not independent.
//!
//! To need no branch, a listed step exchanges its two entries as well. The [kernel](super::kernel) makes up
//! for that by writing each cell's result into the other's old slot.

use bytemuck::Pod;
use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::step_list::{SPARE_ROOM, StepList};
use crate::lattice::space::steps::{GROUP, StepSource, mark};
use crate::memory::OutOfMemory;
use crate::memory::{Pages, prefetch};

/// Groups of steps that are drawn and not yet run, at most.
const RING: usize = 4;
/// The cells that a table of 16-bit numbers can hold.
const NARROW_CELLS: usize = 1 << u16::BITS;

/// Sixteen steps, ready to be run one by one.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group {
    first: [u32; GROUP],
    second: [u32; GROUP],
    /// For a narrow table, the first cell in the low half of a word and the second in the high half.
    packed: [u32; GROUP],
    /// A bit for each step: 1 if it is to be listed, and 0 for a swap.
    listed: u16,
    /// For each step, how many earlier ones of the group are to be listed.
    listed_before: [u8; GROUP],
    /// 0 for an ordinary step. Any other crosses a wall, or is void: drawn, but not to be run.
    marks: [u32; GROUP],
    has_marks: bool,
}

/// The number of the slot that stores a cell.
trait Slot: Pod + Into<u32> {
    const IS_NARROW: bool = size_of::<Self>() == size_of::<u16>();

    fn of(cell: usize) -> Self;
}

impl Slot for u16 {
    fn of(cell: usize) -> Self {
        cell as Self
    }
}

impl Slot for u32 {
    fn of(cell: usize) -> Self {
        cell as Self
    }
}

/// The slot of each cell. A swap's time is that of its cache misses, so the table is as small as it can be.
enum Table {
    /// It has room for any 16-bit index, so that none needs a check of its bounds.
    Narrow(Pages<u16>),
    Wide(Pages<u32>),
}

pub(super) struct SharedSwaps {
    table: Table,
    /// A step whose chance is below this is listed. The caller sets it for each turn, since the share of
    /// listed steps changes with the slack.
    pub(super) listed_below: u32,
}

impl SharedSwaps {
    pub(super) fn new(cells: usize) -> Result<Self, OutOfMemory> {
        let table = if cells <= NARROW_CELLS {
            Table::Narrow(in_order(cells, NARROW_CELLS)?)
        } else {
            Table::Wide(in_order(cells, cells)?)
        };
        Ok(Self { table, listed_below: 0 })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let table = match &self.table {
            Table::Narrow(slots) => Table::Narrow(slots.try_clone()?),
            Table::Wide(slots) => Table::Wide(slots.try_clone()?),
        };
        Ok(Self { table, listed_below: self.listed_below })
    }

    pub(super) fn storage_of(&self, cell: usize) -> usize {
        match &self.table {
            Table::Narrow(slots) => slots[cell].into(),
            Table::Wide(slots) => slots[cell] as usize,
        }
    }

    /// Draws `steps` steps, does the swaps among them, and puts the others in `list`, by their
    /// slots and without their chances.
    pub(super) fn run(&mut self, vectors: Level, source: &mut StepSource, steps: usize, list: &mut StepList) {
        let listed_below = self.listed_below;
        match &mut self.table {
            Table::Narrow(slots) => {
                dispatch!(vectors, simd => run(simd, slots, listed_below, source, steps, list))
            }
            Table::Wide(slots) => {
                dispatch!(vectors, simd => run(simd, slots, listed_below, source, steps, list))
            }
        }
    }
}

fn in_order<P: Slot>(cells: usize, room: usize) -> Result<Pages<P>, OutOfMemory> {
    let mut slots = Pages::zeroed(room)?;
    for (cell, slot) in slots[..cells].iter_mut().enumerate() {
        *slot = P::of(cell);
    }
    Ok(slots)
}

#[inline(always)]
fn run<S: Simd, P: Slot>(
    simd: S,
    table: &mut [P],
    listed_below: u32,
    source: &mut StepSource,
    steps: usize,
    list: &mut StepList,
) {
    list.make_room(steps);
    // The last list is cleared, since an ordinary step writes no marks, and a packed one no second cell.
    list.marks[..list.len.next_multiple_of(GROUP)].fill(0);
    list.second[..list.len.next_multiple_of(GROUP)].fill(0);
    let mut drawing = source.drawer();
    let mut len = 0;
    let mut ring = [Group::default(); RING];
    // Even with nothing to prefetch, a group is drawn ahead, so that drawing overlaps running.
    let ahead = if P::IS_NARROW { 1 } else { RING - 1 };
    let groups = steps.div_ceil(GROUP);
    for drawn in 0..groups + ahead {
        if drawn < groups {
            let fresh = drawing.draw(simd, (steps - drawn * GROUP) as u64);
            let group = &mut ring[drawn % RING];
            group.listed = fresh.chance.simd_lt(listed_below).to_bitmask() as u16;
            group.listed_before = ones_below(group.listed);
            group.has_marks = !fresh.marks.simd_eq(u32x16::splat(simd, 0)).all_true();
            if P::IS_NARROW && !group.has_marks {
                group.packed = *(fresh.first | (fresh.second << u16::BITS));
            } else {
                group.first = *fresh.first;
                group.second = *fresh.second;
                group.marks = *fresh.marks;
            }
        }
        let Some(due) = drawn.checked_sub(ahead) else { continue };
        let group = &ring[due % RING];
        if group.has_marks {
            std::hint::cold_path();
            len = run_marked(group, table, list, len);
            continue;
        }
        if P::IS_NARROW {
            run_narrow(group, table, &mut list.first[len..]);
        } else {
            run_wide(simd, group, &ring[drawn % RING], table, list, len);
        }
        len += group.listed.count_ones() as usize;
    }
    if P::IS_NARROW {
        for (first, second) in list.first[..len].iter_mut().zip(&mut list.second) {
            *second |= *first >> u16::BITS;
            *first &= u32::from(u16::MAX);
        }
    }
    list.len = len;
    source.set_generator(drawing.generator);
}

/// For each bit of `bits`, how many lower ones are set.
#[inline(always)]
fn ones_below(bits: u16) -> [u8; GROUP] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// For each of the eight bits of the index, a byte that tells how many lower ones are set.
    static OF_A_BYTE: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1usize;
        while bits < table.len() {
            table[bits] = table[bits & (bits - 1)] + (EACH_BYTE << 8 << (8 * bits.trailing_zeros()));
            bits += 1;
        }
        table
    };
    let [low, high] = bits.to_le_bytes();
    let upper = OF_A_BYTE[usize::from(high)] + u64::from(low.count_ones()) * EACH_BYTE;
    bytemuck::cast([OF_A_BYTE[usize::from(low)].to_le_bytes(), upper.to_le_bytes()])
}

/// Runs a group on a narrow table, and lists both slots of a step in one word. Every step is written to the
/// list, where the next one overwrites it unless it is to be listed.
#[inline(always)]
fn run_narrow<P: Slot>(group: &Group, table: &mut [P], packed_list: &mut [u32]) {
    let table = &mut table[..NARROW_CELLS];
    let packed_list = &mut packed_list[..SPARE_ROOM];
    for step in 0..GROUP {
        let first = group.packed[step] as usize % NARROW_CELLS;
        let second = group.packed[step] as usize / NARROW_CELLS;
        let slots = [table[first], table[second]];
        table[first] = slots[1];
        table[second] = slots[0];
        packed_list[usize::from(group.listed_before[step])] =
            slots[0].into() | (slots[1].into() << u16::BITS);
    }
}

/// Runs a group on a table too large for the nearest caches, and fetches the cells of a `later` one.
/// It lists its steps after the first `len`.
#[inline(always)]
fn run_wide<S: Simd, P: Slot>(
    simd: S,
    group: &Group,
    later: &Group,
    table: &mut [P],
    list: &mut StepList,
    len: usize,
) {
    let firsts = &mut list.first[len..][..SPARE_ROOM];
    let seconds = &mut list.second[len..][..SPARE_ROOM];
    for step in 0..GROUP {
        prefetch(simd, table, later.first[step] as usize);
        prefetch(simd, table, later.second[step] as usize);
        let first = group.first[step] as usize;
        let second = group.second[step] as usize;
        let slots = [table[first], table[second]];
        table[first] = slots[1];
        table[second] = slots[0];
        firsts[usize::from(group.listed_before[step])] = slots[0].into();
        seconds[usize::from(group.listed_before[step])] = slots[1].into();
    }
}

/// Runs a group in which some step is void or meets a wall, where a swap does nothing. Returns the list's new length.
fn run_marked<P: Slot>(group: &Group, table: &mut [P], list: &mut StepList, mut len: usize) -> usize {
    for step in 0..GROUP {
        let first = group.first[step] as usize;
        let second = group.second[step] as usize;
        let marks = group.marks[step];
        let is_listed = (group.listed >> step) & 1 == 1 && marks != mark::VOID;
        if is_listed {
            list.first[len] = table[first].into();
            list.second[len] = table[second].into();
            list.marks[len] = marks;
            len += 1;
        }
        if is_listed || marks == 0 {
            table.swap(first, second);
        }
    }
    len
}
