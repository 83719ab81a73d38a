//! The memory that holds a world's cells.

#[cfg_attr(target_arch = "wasm32", path = "memory/heap.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "memory/mapped.rs")]
mod block;
pub(crate) mod growth;

use std::io::{self, Read};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use block::Block;
pub(crate) use block::HIGHEST_CAP_MEGABYTES;
use bytemuck::Pod;

use crate::setting_error::SettingError;

/// The bytes that a CPU fetches together.
pub(crate) const CACHE_LINE: usize = 64;

/// The system refused the memory for a world, or for work on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is not enough free memory for {megabytes} MB more: choose a smaller size")]
pub struct OutOfMemory {
    megabytes: usize,
}

impl From<OutOfMemory> for SettingError {
    fn from(error: OutOfMemory) -> Self {
        Self::new(error.to_string())
    }
}

impl From<OutOfMemory> for io::Error {
    fn from(error: OutOfMemory) -> Self {
        Self::new(io::ErrorKind::OutOfMemory, error)
    }
}

impl OutOfMemory {
    pub(crate) fn of(bytes: u64) -> Self {
        Self { megabytes: bytes.div_ceil(1_000_000) as usize }
    }
}

/// A zeroed slice that starts on a cache line, and lies in huge pages where the system has them.
pub(crate) struct Pages<T> {
    block: Block,
    bytes: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, OutOfMemory> {
        // In a browser, a usize has 32 bits.
        let wanted = len as u64 * size_of::<T>() as u64;
        let bytes = usize::try_from(wanted).map_err(|_| OutOfMemory::of(wanted))?;
        let block = Block::zeroed(bytes).map_err(OutOfMemory::of)?;
        Ok(Self { block, bytes, element: PhantomData })
    }

    pub(crate) fn read(len: usize, file: &mut impl Read) -> io::Result<Self> {
        let mut pages = Self::zeroed(len)?;
        file.read_exact(&mut pages.block.bytes_mut()[..pages.bytes])?;
        Ok(pages)
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::zeroed(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.block.bytes()[..self.bytes])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.block.bytes_mut()[..self.bytes])
    }
}

/// Asks the CPU to start loading `items[index]`. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<S: fearless_simd::Simd, T>(simd: S, items: &[T], index: usize) {
    prefetch_part(simd, items, index, 0);
}

/// Asks the CPU to start loading the part of a large item that begins at this `byte`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn prefetch_part<S: fearless_simd::Simd, T>(simd: S, items: &[T], index: usize, byte: usize) {
    fearless_simd::kernel!(
        #[inline(always)]
        fn issue(_sse2: Sse2, address: *const i8) {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        issue(sse2, items.as_ptr().wrapping_add(index).wrapping_byte_add(byte).cast());
    }
}

/// Stable Rust has no prefetch instruction for this CPU.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch_part<S: fearless_simd::Simd, T>(_: S, _: &[T], _: usize, _: usize) {}
