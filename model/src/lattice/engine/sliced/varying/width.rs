//! The lanes of a wide and of a narrow block, as the kernel holds them in a register.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u64x4};

use crate::lattice::engine::sliced::lanes::WIDE;

/// Some lanes of a batch. A narrow block uses one word of it.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Mask(pub(super) [u64; WIDE]);

impl Mask {
    pub(super) const ALL: Self = Self([u64::MAX; WIDE]);
}

/// How the lanes of a block lie in a register.
pub(super) trait Width: Copy {
    type Lanes: Copy
        + BitAnd<Output = Self::Lanes>
        + BitOr<Output = Self::Lanes>
        + BitXor<Output = Self::Lanes>
        + Not<Output = Self::Lanes>;
    /// A plane of one cell.
    type Plane: bytemuck::Pod;

    fn splat(self, word: u64) -> Self::Lanes;
    fn read(self, plane: &Self::Plane) -> Self::Lanes;
    fn write(self, lanes: Self::Lanes, plane: &mut Self::Plane);
    fn load(self, mask: &Mask) -> Self::Lanes;
    fn store(self, lanes: Self::Lanes, mask: &mut Mask);
    /// Rotates each word left, by less than its length.
    fn rotate(self, lanes: Self::Lanes, bits: u32) -> Self::Lanes;
}

#[derive(Clone, Copy)]
pub(super) struct Wide<S>(pub(super) S);

impl<S: Simd> Width for Wide<S> {
    type Lanes = u64x4<S>;
    type Plane = [u64; WIDE];

    #[inline(always)]
    fn splat(self, word: u64) -> u64x4<S> {
        u64x4::splat(self.0, word)
    }

    #[inline(always)]
    fn read(self, plane: &[u64; WIDE]) -> u64x4<S> {
        u64x4::simd_from(self.0, *plane)
    }

    #[inline(always)]
    fn write(self, lanes: u64x4<S>, plane: &mut [u64; WIDE]) {
        *plane = *lanes;
    }

    #[inline(always)]
    fn load(self, mask: &Mask) -> u64x4<S> {
        self.read(&mask.0)
    }

    #[inline(always)]
    fn store(self, lanes: u64x4<S>, mask: &mut Mask) {
        mask.0 = *lanes;
    }

    #[inline(always)]
    fn rotate(self, lanes: u64x4<S>, bits: u32) -> u64x4<S> {
        (lanes << bits) | (lanes >> (bits.wrapping_neg() % u64::BITS))
    }
}

/// One word of the batch, by its number.
#[derive(Clone, Copy)]
pub(super) struct Narrow(pub(super) usize);

impl Width for Narrow {
    type Lanes = u64;
    type Plane = u64;

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn read(self, plane: &u64) -> u64 {
        *plane
    }

    #[inline(always)]
    fn write(self, lanes: u64, plane: &mut u64) {
        *plane = lanes;
    }

    #[inline(always)]
    fn load(self, mask: &Mask) -> u64 {
        mask.0[self.0 % WIDE]
    }

    #[inline(always)]
    fn store(self, lanes: u64, mask: &mut Mask) {
        mask.0[self.0 % WIDE] = lanes;
    }

    #[inline(always)]
    fn rotate(self, lanes: u64, bits: u32) -> u64 {
        lanes.rotate_left(bits)
    }
}
