//! Growth that fails with an error, where a plain `push` would abort the program.

use std::io;

use super::OutOfMemory;
use super::block::Block;

/// Gives `items` room for `capacity` in all, and tells whether that took more memory. It grows by an
/// eighth more than it must, since doubling would waste up to half of a tight limit.
pub(crate) fn grow_to<T>(items: &mut Vec<T>, capacity: usize) -> Result<bool, OutOfMemory> {
    if capacity <= items.capacity() {
        return Ok(false);
    }
    let capacity = capacity + capacity / 8;
    match items.try_reserve_exact(capacity - items.len()) {
        Ok(()) => Ok(true),
        Err(_) => Err(OutOfMemory::of(capacity as u64 * size_of::<T>() as u64)),
    }
}

/// An empty list with room for `capacity` items.
pub(crate) fn with_room<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    grow_to(&mut items, capacity)?;
    Ok(items)
}

/// A list of the first so many `items`.
pub(crate) fn collected<T>(count: usize, items: impl Iterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| OutOfMemory::of(count as u64 * size_of::<T>() as u64))?;
    list.extend(items.take(count));
    Ok(list)
}

/// A list of so many zeros. The system gives a large one its memory only where it is touched.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(count).map_err(|()| OutOfMemory::of(count as u64 * size_of::<T>() as u64))
}

pub(crate) fn copy_of<T: Clone>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = with_room(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// As [`check_free`], for so many `parts` of that size. A system that would grant them may refuse their sum in one piece.
pub(crate) fn check_free_in_parts(parts: usize, bytes: usize) -> Result<(), OutOfMemory> {
    Block::check_free(parts, bytes).map_err(OutOfMemory::of)
}

/// Finds out whether the system would grant `bytes` more. It touches none of them, and keeps none.
pub(crate) fn check_free(bytes: usize) -> Result<(), OutOfMemory> {
    check_free_in_parts(1, bytes)
}

/// Adds an `item` to a list whose length is not known beforehand.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    let len = items.len();
    if len == items.capacity() {
        grow_to(items, len + len / 4 + 16)?;
    }
    items.push(item);
    Ok(())
}

/// A list of so many items, each from a call of `read`. It grows as they come, since a damaged file may promise more
/// than it has.
pub(crate) fn read_list<T>(count: usize, mut read: impl FnMut() -> io::Result<T>) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    for _ in 0..count {
        push(&mut items, read()?)?;
    }
    Ok(items)
}
