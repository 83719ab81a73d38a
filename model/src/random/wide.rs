//! Eight Xoshiro256++ streams side by side. There are eight on every CPU, whatever its vectors.

use borsh::{BorshDeserialize, BorshSerialize};
use fearless_simd::{prelude::*, u32x16, u64x8};

use super::Generator;

/// `state[word][stream]`.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub(crate) struct WideGenerator {
    state: [[u64; 8]; 4],
}

impl WideGenerator {
    pub(crate) fn new(parent: &mut Generator) -> Self {
        Self { state: std::array::from_fn(|_| std::array::from_fn(|_| parent.word())) }
    }

    /// The low and then the high half of each stream's next word.
    #[inline(always)]
    pub(crate) fn halves<S: Simd>(&mut self, simd: S) -> u32x16<S> {
        let words = self.words(simd);
        if cfg!(target_endian = "big") { rotate_left(words, 32) } else { words }.bitcast()
    }

    /// The bytes of each stream's next word, from its lowest.
    #[inline(always)]
    pub(crate) fn bytes<S: Simd>(&mut self, simd: S) -> [u8; 64] {
        bytemuck::cast((*self.words(simd)).map(u64::to_le))
    }

    #[inline(always)]
    fn words<S: Simd>(&mut self, simd: S) -> u64x8<S> {
        let a = u64x8::simd_from(simd, self.state[0]);
        let b = u64x8::simd_from(simd, self.state[1]);
        let c = u64x8::simd_from(simd, self.state[2]);
        let d = u64x8::simd_from(simd, self.state[3]);
        let ac = a ^ c;
        let bd = b ^ d;
        self.state = [*(a ^ bd), *(b ^ ac), *(ac ^ (b << 17)), *rotate_left(bd, 45)];
        rotate_left(a + d, 23) + a
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(words: u64x8<S>, bits: u32) -> u64x8<S> {
    (words << bits) | (words >> (64 - bits))
}

/// The high and the low half of each product.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(crate) fn wide_product<S: Simd>(numbers: u32x16<S>, factor: u32) -> (u32x16<S>, u32x16<S>) {
    const LOW: u64 = u32::MAX as u64;
    let words: u64x8<S> = numbers.bitcast();
    let even = (words & LOW) * u64::from(factor);
    let odd = (words >> 32) * u64::from(factor);
    (((even >> 32) | (odd & !LOW)).bitcast(), numbers * factor)
}

/// The wide product for WebAssembly, where one of 64-bit lanes takes several times as long as a widening one.
#[cfg(target_feature = "simd128")]
#[inline(always)]
pub(crate) fn wide_product<S: Simd>(numbers: u32x16<S>, factor: u32) -> (u32x16<S>, u32x16<S>) {
    use std::arch::wasm32::{
        u32x4_shuffle, u32x4_splat, u64x2_extmul_high_u32x4, u64x2_extmul_low_u32x4, v128,
    };

    let factor = u32x4_splat(factor);
    let mut high = [u32x4_splat(0); 4];
    let mut low = high;
    for (at, four) in bytemuck::cast::<[u32; 16], [v128; 4]>(*numbers).into_iter().enumerate() {
        let first = u64x2_extmul_low_u32x4(four, factor);
        let second = u64x2_extmul_high_u32x4(four, factor);
        high[at] = u32x4_shuffle::<1, 3, 5, 7>(first, second);
        low[at] = u32x4_shuffle::<0, 2, 4, 6>(first, second);
    }
    let vector = |fours| u32x16::simd_from(numbers.token(), bytemuck::cast::<_, [u32; 16]>(fours));
    (vector(high), vector(low))
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::Seed;

    #[test]
    fn each_stream_is_xoshiro256plusplus() {
        let mut wide = WideGenerator::new(&mut Generator::new(Seed(5)));
        let mut plain: [Xoshiro256PlusPlus; 8] = std::array::from_fn(|stream| {
            let bytes = wide.state.map(|words| words[stream].to_le_bytes());
            Xoshiro256PlusPlus::from_seed(bytemuck::cast(bytes))
        });
        for _ in 0..1000 {
            let words = dispatch!(Level::new(), simd => *wide.words(simd));
            assert_eq!(words, plain.each_mut().map(|stream| stream.next_u64()));
        }
    }
}
