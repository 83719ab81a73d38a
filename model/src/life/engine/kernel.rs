//! One generation, in place.
//!
//! For each cell, the kernel adds up that cell and its left and right neighbours, as a sum of two bits.
//! The sums of the rows above, at and below a cell add up to the nine cells round and including it.
//! A row's sums are made once, before it is overwritten, and kept while its neighbours need them. So
//! the only copy of the world is the one being changed, and the sums stay in the L1 cache.
//!
//! Rows go two at a time, since both need the total of their own two sums.

use fearless_simd::{prelude::*, u64x4};

use crate::life::rule::Rule;

/// Words in a vector.
pub(super) const LANES: usize = 4;

/// A bit of each of 256 cells' sums: the ones, and the twos.
pub(super) type Sum<S> = [u64x4<S>; 2];

/// A [`Sum`] in memory: one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct StoredSum([[u64; LANES]; 2]);

impl StoredSum {
    #[inline(always)]
    fn of<S: Simd>([ones, twos]: Sum<S>) -> Self {
        Self([*ones, *twos])
    }

    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S) -> Sum<S> {
        [self.0[0].simd_into(simd), self.0[1].simd_into(simd)]
    }
}

#[inline(always)]
pub(super) fn add<S: Simd>(a: u64x4<S>, b: u64x4<S>, c: u64x4<S>) -> Sum<S> {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// The total of two rows' sums: the ones, the twos and the fours.
pub(super) type Total<S> = [u64x4<S>; 3];

#[inline(always)]
pub(super) fn total<S: Simd>(a: Sum<S>, b: Sum<S>) -> Total<S> {
    let [twos, fours] = add(a[1], b[1], a[0] & b[0]);
    [a[0] ^ b[0], twos, fours]
}

/// What becomes of cells, given the total of two of their three rows and the sum of the third.
pub(super) trait Transition {
    fn next<S: Simd>(&self, alive: u64x4<S>, total: Total<S>, sum: Sum<S>) -> u64x4<S>;
}

pub(super) struct Conway;

impl Transition for Conway {
    /// A cell lives if the nine hold three, or hold four and it is one of them. Three or four is
    /// either a single two with one or both ones, or no one and either both twos or the four. The
    /// first two terms say so, and the last tells three from four.
    #[inline(always)]
    fn next<S: Simd>(&self, alive: u64x4<S>, [one, two, four]: Total<S>, sum: Sum<S>) -> u64x4<S> {
        let any_one = one | sum[0];
        let any_two = two | sum[1];
        !(two ^ sum[1] ^ any_one) & (four ^ any_two) & ((one ^ sum[0]) | alive)
    }
}

/// Any totalistic rule, as a sum modulo 2 of products of a cell's own bit and the bits of the count of the nine.
#[derive(Clone)]
pub(in crate::life) struct Table {
    /// All bits or none, for each product. Bit 0 of an index stands for the cell, and the rest for the count.
    terms: [u64; 20],
    /// Whether counts of 8 and 9 differ from those of 0 and 1. In most rules they do not.
    needs_eights: bool,
}

impl Table {
    pub(super) fn new(rule: Rule) -> Self {
        let mut lives: [bool; 20] = std::array::from_fn(|index| {
            let is_alive = index % 2 == 1;
            rule.gives_life(is_alive, (index as u32 / 2).wrapping_sub(is_alive.into()))
        });
        // No live cell has a count of 0, and no dead one a count of 9. So each may copy the count 8 away.
        lives[1] = lives[17];
        lives[18] = lives[2];
        let needs_eights = lives[..4] != lives[16..];
        let term = |index: usize| (0..=index).filter(|&part| part & index == part && lives[part]).count() % 2;
        Self { terms: std::array::from_fn(|index| (term(index) as u64).wrapping_neg()), needs_eights }
    }

    /// The four terms from `first` on, which differ in the cell's bit and the count's lowest.
    #[inline(always)]
    fn four_terms<S: Simd>(&self, first: usize, alive: u64x4<S>, one: u64x4<S>) -> u64x4<S> {
        let terms = &self.terms[first..first + 4];
        ((alive & terms[1]) ^ terms[0]) ^ (one & ((alive & terms[3]) ^ terms[2]))
    }
}

impl Transition for Table {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: u64x4<S>, total: Total<S>, sum: Sum<S>) -> u64x4<S> {
        let [two, carry] = add(total[1], sum[1], total[0] & sum[0]);
        let one = total[0] ^ sum[0];
        let four = total[2] ^ carry;
        let below_four = self.four_terms(0, alive, one) ^ (two & self.four_terms(4, alive, one));
        let from_four = self.four_terms(8, alive, one) ^ (two & self.four_terms(12, alive, one));
        let lives = below_four ^ (four & from_four);
        if self.needs_eights { lives ^ (total[2] & carry & self.four_terms(16, alive, one)) } else { lives }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[u64], word: usize) -> u64x4<S> {
    u64x4::from_slice(simd, &row[word..word + LANES])
}

/// Vector `at` of a row, which has one more word at each end.
#[inline(always)]
fn cells<S: Simd>(simd: S, row: &[u64], at: usize) -> u64x4<S> {
    load(simd, row, LANES * at + 1)
}

#[inline(always)]
fn store<S: Simd>(cells: u64x4<S>, row: &mut [u64], at: usize) {
    cells.store_slice(&mut row[LANES * at + 1..LANES * at + 1 + LANES]);
}

#[inline(always)]
fn sum<S: Simd>(simd: S, row: &[u64], at: usize) -> Sum<S> {
    let after = load(simd, row, LANES * at + 2);
    let before = load(simd, row, LANES * at);
    let middle = cells(simd, row, at);
    add((middle << 1) | (before >> 63), middle, (middle >> 1) | (after << 63))
}

/// Steps all of `rows` but the first and the last. Each has one more word at each end than vectors.
/// Of a row's last vector, only the bits of `last_cells` may come to life.
#[inline(always)]
pub(super) fn step<'a, S: Simd>(
    simd: S,
    transition: &impl Transition,
    mut rows: impl Iterator<Item = &'a mut [u64]>,
    last_cells: [u64; LANES],
    kept: &mut Vec<[StoredSum; 2]>,
) {
    let (Some(top), Some(mut row)) = (rows.next(), rows.next()) else { return };
    let vectors = (row.len() - 2) / LANES;
    let last_cells = u64x4::simd_from(simd, last_cells);
    kept.clear();
    for at in 0..vectors {
        kept.push([StoredSum::of(sum(simd, top, at)), StoredSum::of(sum(simd, row, at))]);
    }
    while let Some(second) = rows.next() {
        let Some(third) = rows.next() else {
            for (at, [above, own]) in kept.iter().enumerate() {
                let upper = total(above.sum(simd), own.sum(simd));
                store(transition.next(cells(simd, row, at), upper, sum(simd, second, at)), row, at);
            }
            return store(cells(simd, row, vectors - 1) & last_cells, row, vectors - 1);
        };
        step_pair(simd, transition, [row, second], third, kept);
        store(cells(simd, row, vectors - 1) & last_cells, row, vectors - 1);
        store(cells(simd, second, vectors - 1) & last_cells, second, vectors - 1);
        row = third;
    }
}

/// `kept` has the sums of the row above and of the first, and gets those of the second and `below`.
#[inline(always)]
fn step_pair<S: Simd>(
    simd: S,
    transition: &impl Transition,
    [first, second]: [&mut [u64]; 2],
    below: &[u64],
    kept: &mut [[StoredSum; 2]],
) {
    let Some(last) = kept.len().checked_sub(1) else { return };
    let words = LANES * kept.len() + 2;
    let first = &mut first[..words];
    let second = &mut second[..words];
    let below = &below[..words];
    // The second row's vectors are stored one step late, since the next sum needs their last old bit.
    let mut late = u64x4::splat(simd, 0);
    for (at, kept) in kept.iter_mut().enumerate() {
        let a = kept[0].sum(simd);
        let b = kept[1].sum(simd);
        let c = sum(simd, second, at);
        let d = sum(simd, below, at);
        store(transition.next(cells(simd, first, at), total(b, c), a), first, at);
        let next = transition.next(cells(simd, second, at), total(b, c), d);
        if at > 0 {
            store(late, second, at - 1);
        }
        late = next;
        *kept = [StoredSum::of(c), StoredSum::of(d)];
    }
    store(late, second, last);
}

/// Adds one to the ages of the living, up to 11, and clears those of the dead. `ages` are the four
/// bits, lowest first.
#[inline(always)]
pub(super) fn grow_older(alive: &[u64], [ones, twos, fours, eights]: [&mut [u64]; 4]) {
    for ((((alive, one), two), four), eight) in alive.iter().zip(ones).zip(twos).zip(fours).zip(eights) {
        let grows = !is_prime([*one, *two, *four, *eight]);
        let carries = [grows & *one, grows & *one & *two, grows & *one & *two & *four];
        [*one, *two, *four, *eight] =
            [*one ^ grows, *two ^ carries[0], *four ^ carries[1], *eight | carries[2]].map(|bit| bit & alive);
    }
}

/// Ages of 6 or more.
#[inline(always)]
pub(super) fn is_old([_, two, four, eight]: [u64; 4]) -> u64 {
    eight | (four & two)
}

/// Ages of 11, which stands for all above it too.
#[inline(always)]
pub(super) fn is_prime([one, two, _, eight]: [u64; 4]) -> u64 {
    eight & two & one
}
