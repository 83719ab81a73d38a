//! Drops each position that another of its depth outdoes.
//!
//! What a move adds to a flood's reach depends on that reach alone: it is the neighbours of the
//! regions of that colour within it. So if one flood's reach, with its tokens, contains another's,
//! then it still does after any moves, and it wins no later. That covers equal positions, and moves
//! that could have been played in a better order.
//!
//! The kept positions lie in blocks of 256, with a vector for each region. The AND of the vectors
//! of a newcomer's regions leaves those that contain it, and is mostly empty after a few.

use fearless_simd::{prelude::*, u64x4};

use super::lanes::{LANES, Lanes, none};
use super::set::Set;

/// Regions are ANDed this many at a time.
const STRIDE: usize = 8;
/// A newcomer meets no more blocks than this, so that its cost has a limit.
const MOST_BLOCKS: usize = 64;

pub(super) struct Sieve {
    /// Block after block, each of `bits` vectors.
    blocks: Vec<Lanes>,
    bits: usize,
    kept: usize,
    members: Vec<u16>,
    /// Vectors that were read, until the owner takes the count.
    pub(super) visited: usize,
}

impl Sieve {
    pub(super) fn new(bits: usize) -> Self {
        Self { blocks: Vec::new(), bits, kept: 0, members: vec![0; STRIDE + bits], visited: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.blocks.clear();
        self.kept = 0;
    }

    /// Keeps `reach`, unless it is within one that was kept.
    #[inline(always)]
    pub(super) fn admits<S: Simd, const N: usize>(&mut self, simd: S, reach: &Set<N>) -> bool {
        let mut end = STRIDE;
        reach.for_each(|member| {
            self.members[end] = member as u16;
            end += 1;
        });
        let last = self.members[end - 1];
        self.members[..STRIDE].fill(last);
        // The far regions come first, since few positions have them.
        let strides = self.members[1..end].as_rchunks::<STRIDE>().1;
        'blocks: for block in self.blocks.chunks_exact(self.bits).rev().take(MOST_BLOCKS) {
            let mut containing = u64x4::splat(simd, u64::MAX);
            for stride in strides.iter().rev() {
                self.visited += STRIDE;
                for &member in stride {
                    containing &= block[usize::from(member)].get(simd);
                }
                if none(simd, containing) {
                    continue 'blocks;
                }
            }
            return false;
        }
        let (block, lane) = (self.kept / LANES, self.kept % LANES);
        self.blocks.resize((block + 1) * self.bits, Lanes::default());
        let block = &mut self.blocks[block * self.bits..];
        for &member in &self.members[STRIDE..end] {
            block[usize::from(member)].0[lane / 64] |= 1 << (lane % 64);
        }
        self.kept += 1;
        true
    }
}
