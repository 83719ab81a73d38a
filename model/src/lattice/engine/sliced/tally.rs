//! Counts, for each of 256 lanes, the masks that have it.
//!
//! The counts are bit-sliced too: digit d holds bit d of every lane's count. Two full adders take four masks into a
//! digit and give two carries for the next, so each digit has half the work of the one before. Carries are passed on as one
//! of them and the difference of the two, which spares each such double adder two of its ten gates (Demenkov,
//! Kojevnikov, Kulikov and Yaroslavtsev's method). A mask then costs 4.6 bitwise operations in all.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};

use super::lanes::{LANES, Lanes, WIDE};

/// Up to so many masks are added at once. They can carry into the digits from [`LOW_DIGITS`] on only once.
pub(super) const BATCH: usize = 1 << LOW_DIGITS;
const LOW_DIGITS: usize = 8;
/// So many masks go through a tree of adders, which has five levels.
const TREE: usize = 32;
const HALF_A_WORD: usize = u32::BITS as usize;

#[derive(Clone)]
pub(super) struct Tally {
    digits: [Lanes; u32::BITS as usize],
}

/// Two masks, as one of them and the lanes in which they differ.
#[derive(Clone, Copy)]
struct Pair<S: Simd> {
    one: u64x4<S>,
    differs: u64x4<S>,
}

/// Adds two pairs to `digit`, and gives the two carries.
#[inline(always)]
fn add_pairs<S: Simd>(digit: &mut u64x4<S>, first: Pair<S>, second: Pair<S>) -> Pair<S> {
    let are_mixed = first.differs | (first.one ^ *digit);
    let sum = first.differs ^ *digit;
    *digit = sum ^ second.differs;
    Pair { one: are_mixed ^ sum, differs: are_mixed ^ ((second.one ^ sum) & !second.differs) }
}

/// Adds the eight masks from `first` on to the two lowest `digits`, and gives the carries into the next.
#[inline(always)]
fn add_eight<S: Simd>(
    digits: &mut [u64x4<S>; LOW_DIGITS],
    first: usize,
    mask: &impl Fn(usize) -> u64x4<S>,
) -> Pair<S> {
    #[inline(always)]
    fn pair<S: Simd>(first: usize, mask: &impl Fn(usize) -> u64x4<S>) -> Pair<S> {
        let one = mask(first);
        Pair { one, differs: one ^ mask(first + 1) }
    }
    let one = add_pairs(&mut digits[0], pair(first, mask), pair(first + 2, mask));
    let other = add_pairs(&mut digits[0], pair(first + 4, mask), pair(first + 6, mask));
    add_pairs(&mut digits[1], one, other)
}

/// Adds a [`TREE`] of masks to `digits`, and gives the carry out of them.
#[inline(always)]
fn add_tree<S: Simd>(digits: &mut [u64x4<S>; LOW_DIGITS], mask: impl Fn(usize) -> u64x4<S>) -> u64x4<S> {
    let (first, second) = (add_eight(digits, 0, &mask), add_eight(digits, 8, &mask));
    let one = add_pairs(&mut digits[2], first, second);
    let (third, fourth) = (add_eight(digits, 16, &mask), add_eight(digits, 24, &mask));
    let other = add_pairs(&mut digits[2], third, fourth);
    let Pair { one, differs } = add_pairs(&mut digits[3], one, other);
    let mut carry = (one & !differs) | (digits[4] & differs);
    digits[4] ^= differs;
    for digit in &mut digits[TREE.ilog2() as usize..] {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}

impl Tally {
    pub(super) const ZERO: Self = Self { digits: [Lanes::NONE; _] };

    /// Adds a mask for each of `items`, which are a [`BATCH`] at most. An item's mask has the lanes that are in all its
    /// `FACTORS`, which `factor` gives by their numbers.
    ///
    /// A tree of adders is a lot of code. Were this inlined, its callers would take minutes to compile.
    #[inline(never)]
    pub(super) fn add<T, const FACTORS: usize>(
        &mut self,
        vectors: Level,
        items: &[T],
        factor: impl Fn(&T, usize) -> [u64; WIDE],
    ) {
        let (trees, rest) = items.as_chunks::<TREE>();
        dispatch!(vectors, simd => self.add_trees(
            simd,
            trees,
            #[inline(always)]
            |item| {
                let mut mask = u64x4::simd_from(simd, factor(item, 0));
                for number in 1..FACTORS {
                    mask &= u64x4::simd_from(simd, factor(item, number));
                }
                mask
            },
        ));
        if !rest.is_empty() {
            let mut masks = [[0; WIDE]; TREE];
            for (mask, item) in masks.iter_mut().zip(rest) {
                *mask = (0..FACTORS).fold(!Lanes::NONE, |mask, number| mask & Lanes(factor(item, number))).0;
            }
            self.add_masks(vectors, &masks);
        }
    }

    /// Adds `masks`, which are a [`BATCH`] at most.
    pub(super) fn add_masks(&mut self, vectors: Level, masks: &[[u64; WIDE]]) {
        self.add::<_, 1>(vectors, masks, |&mask, _| mask);
    }

    #[inline(always)]
    fn add_trees<S: Simd, T>(&mut self, simd: S, trees: &[[T; TREE]], mask: impl Fn(&T) -> u64x4<S>) {
        let none = u64x4::splat(simd, 0);
        let (low_digits, high_digits) = self.digits.split_at_mut(LOW_DIGITS);
        let mut low = [none; LOW_DIGITS];
        for (vector, digit) in low.iter_mut().zip(&*low_digits) {
            *vector = u64x4::simd_from(simd, digit.0);
        }
        let mut carry = none;
        for tree in trees {
            carry |= add_tree(
                &mut low,
                #[inline(always)]
                |index| mask(&tree[index]),
            );
        }
        for (digit, vector) in low_digits.iter_mut().zip(low) {
            digit.0 = *vector;
        }
        for digit in high_digits {
            if Lanes(*carry) == Lanes::NONE {
                break;
            }
            let before = u64x4::simd_from(simd, digit.0);
            digit.0 = *(before ^ carry);
            carry &= before;
        }
    }

    /// Adds each four of any number of `words` as one mask.
    pub(super) fn add_words(&mut self, vectors: Level, words: &[u64]) {
        let (masks, rest) = words.as_chunks::<WIDE>();
        let last = [std::array::from_fn(|word| rest.get(word).copied().unwrap_or(0))];
        for masks in masks.chunks(BATCH).chain((!rest.is_empty()).then_some(&last[..])) {
            self.add_masks(vectors, masks);
        }
    }

    /// The count of each lane, if none is above `most`. The inner loop is one that the compiler turns into vector shifts.
    #[inline(always)]
    pub(super) fn counts(&self, most: u64) -> [u32; LANES] {
        let digits = &self.digits[..(most.max(1).ilog2() as usize + 1).min(self.digits.len())];
        let mut all = [0; LANES];
        for (half, counts) in all.as_chunks_mut::<HALF_A_WORD>().0.iter_mut().enumerate() {
            let mut found = [0; HALF_A_WORD];
            for digit in digits.iter().rev() {
                let bits = (digit.0[half / 2] >> (half % 2 * HALF_A_WORD)) as u32;
                for (lane, count) in found.iter_mut().enumerate() {
                    *count = *count << 1 | bits >> lane & 1;
                }
            }
            *counts = found;
        }
        all
    }
}
