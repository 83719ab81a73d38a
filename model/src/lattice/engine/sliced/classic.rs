//! The kernel of the classic rule: three species that kill in a cycle at one rate, breed into empty cells at
//! another, and swap. It serves any model with that law, and gives the same cells as the general kernel.
//!
//! An exclusive or with the empty state's number brings a cell's two planes to this form:
//!
//! ```text
//! state   empty  first  second  third
//! low       0      1      0       1
//! high      0      0      1       1
//! ```
//!
//! The species that follows (low, high) is (high, low xor high). That formula sends empty to empty, and
//! emptying an empty cell changes nothing, so a kill needs no test for empty cells. A pair of cells can have a
//! birth or a kill but never both, so one step serves for the two.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u64x2, u64x4, u64x8};

use super::gates::{self, Gate, Mode, OPEN, StepLanes};
use super::lanes::WIDE;
use super::masks::{Border, Scramble};
use super::packing::{Cell, Narrow, Wide};
use super::program::{Effect, Program};
use super::step_list::{STEPS, StepList, Window};
use super::tiles::Crossing;
use crate::lattice::model::{Rates, Reaction, State};
use crate::memory::prefetch;

#[derive(Clone, Copy)]
pub(super) struct Classic {
    empty: State,
    /// Whether a species is killed by the one that follows it, or else by the one before it.
    follower_kills: bool,
    /// Which of the program's two families is the births.
    births: usize,
}

impl Classic {
    /// `program` is that of `rates`.
    pub(super) fn recognise(rates: &Rates, program: &Program) -> Option<Self> {
        if rates.states != 4 || program.families.len() != 2 {
            return None;
        }
        let births =
            program.families.iter().position(|family| family.effects == [Effect::Keep, Effect::Copy])?;
        let others =
            || rates.reactions.iter().map(|&(reaction, _)| reaction).filter(|&kind| kind != Reaction::Swap);
        let candidates = (0..4)
            .flat_map(|empty| [true, false].map(|follower_kills| Self { empty, follower_kills, births }));
        // Births and kills are never one family, so with two families each of them has one rate.
        candidates.into_iter().find(|classic| others().eq(classic.reactions()))
    }

    /// Its births and kills, sorted.
    fn reactions(self) -> Vec<Reaction> {
        let empty = self.empty;
        let mut reactions = Vec::new();
        for (species, follower) in [(1, 2), (2, 3), (3, 1)].map(|(one, next)| (one ^ empty, next ^ empty)) {
            let [winner, loser] = if self.follower_kills { [follower, species] } else { [species, follower] };
            reactions.push(Reaction::Pair { from: [winner, loser], to: [winner, empty] });
            reactions.push(Reaction::Pair { from: [species, empty], to: [species, species] });
        }
        reactions.sort_unstable();
        reactions
    }

    /// Runs `list` on a block of `cells`, of which a `P` holds a plane of two.
    #[inline(always)]
    pub(super) fn run<S: Simd, P: Pair<S>>(self, simd: S, cells: &mut [P::Cell], steps: &Steps) {
        // The usual order of the states is compiled apart, since it needs a third fewer operations.
        match (self.empty == 0 && self.follower_kills, steps.mode == Mode::RunsAfterSwap) {
            (true, false) => {
                Self { empty: 0, follower_kills: true, ..self }.run_list::<S, P>(simd, cells, steps, false)
            }
            (true, true) => {
                Self { empty: 0, follower_kills: true, ..self }.run_list::<S, P>(simd, cells, steps, true)
            }
            (false, crosswise) => self.run_list::<S, P>(simd, cells, steps, crosswise),
        }
    }

    #[inline(always)]
    fn run_list<S: Simd, P: Pair<S>>(self, simd: S, cells: &mut [P::Cell], steps: &Steps, crosswise: bool) {
        let Steps { list, program, mode, scramble } = *steps;
        let end_of = |family: usize| program.families[family].windows[0][1];
        let borders = [program.swap, end_of(self.births), end_of(1 - self.births)];
        let rule = Bitwise {
            empty: [P::all_if(simd, self.empty & 1 != 0), P::all_if(simd, self.empty & 2 != 0)],
            follower_kills: P::all_if(simd, self.follower_kills),
        };
        let mut gates = OPEN.clone();
        let mut kinds =
            Kinds { swap: StepLanes::ALL, swap_or_birth: StepLanes::ALL, swap_or_kill: StepLanes::ALL };
        let reader = list.reader(simd, cells);
        for start in (0..reader.len()).step_by(STEPS) {
            let Window { firsts, seconds, chances, marks, later } = reader.window(start);
            let count = STEPS.min(reader.len() - start);
            let is_plain = gates::are_plain(simd, list, marks);
            kinds.draw::<S, P::Cell>(simd, &scramble, &borders, chances);
            if !is_plain {
                let takers = list.takers.get(start..).unwrap_or_default();
                gates.set::<P::Cell>(&marks[..count], takers, mode);
                kinds.keep_within::<S, P::Cell>(simd, gates.get(Gate::Joined));
            }
            if count == STEPS && (is_plain || !mode.is_tiled()) {
                for step in 0..STEPS {
                    prefetch(simd, cells, later[0][step] as usize);
                    prefetch(simd, cells, later[1][step] as usize);
                    rule.step(
                        simd,
                        cells,
                        [firsts[step], seconds[step]],
                        kinds.of_step(simd, step),
                        crosswise,
                    );
                }
                continue;
            }
            std::hint::cold_path();
            for step in 0..count {
                let second = seconds[step] as usize;
                let crossing = (mode.is_tiled() && marks[step] != 0).then(|| Crossing::new(marks[step]));
                crossing.inspect(|crossing| crossing.align(cells[second].words_mut()));
                rule.step(simd, cells, [firsts[step], seconds[step]], kinds.of_step(simd, step), crosswise);
                crossing.inspect(|crossing| crossing.restore(cells[second].words_mut()));
            }
        }
    }
}

/// A list of steps, and what decides their kinds.
pub(super) struct Steps<'a> {
    pub(super) list: &'a StepList,
    pub(super) program: &'a Program,
    pub(super) mode: Mode,
    pub(super) scramble: Scramble,
}

/// The lanes in which a step is of each kind, if its cells allow that.
struct Kinds<T> {
    swap: T,
    swap_or_birth: T,
    swap_or_kill: T,
}

impl Kinds<StepLanes> {
    /// The `borders` are where the swaps end, and where the births and the kills do, which both begin there.
    #[inline(always)]
    fn draw<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        scramble: &Scramble,
        borders: &[Border; 3],
        chances: &[u32; STEPS],
    ) {
        let has_one_rate = borders[1] == borders[2];
        let chances = C::spread_all(simd, chances);
        for (vector, &chances) in chances[..STEPS / C::STEPS].iter().enumerate() {
            let numbers = scramble.numbers(simd, chances);
            let swap_or_birth = numbers.below(simd, &borders[1]);
            self.swap.set(vector, numbers.below(simd, &borders[0]));
            self.swap_or_birth.set(vector, swap_or_birth);
            self.swap_or_kill
                .set(vector, if has_one_rate { swap_or_birth } else { numbers.below(simd, &borders[2]) });
        }
    }

    #[inline(always)]
    fn keep_within<S: Simd, C: Cell>(&mut self, simd: S, gate: &StepLanes) {
        for kind in [&mut self.swap, &mut self.swap_or_birth, &mut self.swap_or_kill] {
            for vector in 0..STEPS / C::STEPS {
                kind.set(vector, kind.get(simd, vector) & gate.get(simd, vector));
            }
        }
    }

    #[inline(always)]
    fn of_step<S: Simd, P: Pair<S>>(&self, simd: S, step: usize) -> Kinds<P> {
        Kinds {
            swap: P::twice(simd, &self.swap.0, step),
            swap_or_birth: P::twice(simd, &self.swap_or_birth.0, step),
            swap_or_kill: P::twice(simd, &self.swap_or_kill.0, step),
        }
    }
}

/// A [`Classic`] rule, with each of its bits in all lanes.
struct Bitwise<P> {
    empty: [P; 2],
    follower_kills: P,
}

impl<P: Bits> Bitwise<P> {
    /// Runs one step on the two cells at `places`. With `crosswise`, each one's result goes to the place of the other.
    #[inline(always)]
    fn step<S: Simd>(
        &self,
        simd: S,
        cells: &mut [P::Cell],
        places: [u32; 2],
        kinds: Kinds<P>,
        crosswise: bool,
    ) where
        P: Pair<S>,
    {
        let [first, second] = [places[0] as usize, places[1] as usize];
        let before = [P::load(simd, &cells[first]), P::load(simd, &cells[second])];
        let own = self.translated(P::transposed(before));
        let other = self.translated(P::transposed([before[1], before[0]]));
        let after = P::transposed(self.translated(self.after(own, other, &kinds)));
        if crosswise { after[1] } else { after[0] }.store(&mut cells[first]);
        if crosswise { after[0] } else { after[1] }.store(&mut cells[second]);
    }

    /// Goes to the form in which empty is 0, and back.
    #[inline(always)]
    fn translated(&self, cell: [P; 2]) -> [P; 2] {
        [cell[0] ^ self.empty[0], cell[1] ^ self.empty[1]]
    }

    #[inline(always)]
    fn after(&self, own: [P; 2], other: [P; 2], kinds: &Kinds<P>) -> [P; 2] {
        let copies = kinds.swap | (kinds.swap_or_birth & !(own[0] | own[1]));
        let unbeaten = choose(self.follower_kills, does_not_follow(other, own), does_not_follow(own, other));
        let lives = unbeaten | kinds.swap | !kinds.swap_or_kill;
        [choose(copies, other[0], own[0]) & lives, choose(copies, other[1], own[1]) & lives]
    }
}

/// The lanes in which `one` is not the state that follows `other`.
#[inline(always)]
fn does_not_follow<P: Bits>(one: [P; 2], other: [P; 2]) -> P {
    (one[0] ^ other[1]) | (one[1] ^ other[1] ^ other[0])
}

#[inline(always)]
fn choose<P: Bits>(lanes: P, within: P, elsewhere: P) -> P {
    elsewhere ^ ((elsewhere ^ within) & lanes)
}

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

/// A vector of two halves: the two planes of one cell, or one plane of a step's two cells. So each operation
/// works on both cells.
pub(super) trait Pair<S: Simd>: Bits {
    type Cell: Cell;

    fn load(simd: S, cell: &Self::Cell) -> Self;

    fn store(self, cell: &mut Self::Cell);

    /// Turns two cells into two planes, and back.
    fn transposed(pairs: [Self; 2]) -> [Self; 2];

    /// Has in each half the plane at `index`, among those that lie one after another in `words`.
    fn twice(simd: S, words: &[u64], index: usize) -> Self;

    #[inline(always)]
    fn all_if(simd: S, condition: bool) -> Self {
        Self::twice(simd, &[u64::from(condition).wrapping_neg(); WIDE], 0)
    }
}

impl<S: Simd> Pair<S> for u64x2<S> {
    type Cell = Narrow<2>;

    #[inline(always)]
    fn load(simd: S, cell: &Self::Cell) -> Self {
        Self::simd_from(simd, cell.0)
    }

    #[inline(always)]
    fn store(self, cell: &mut Self::Cell) {
        cell.0 = *self;
    }

    #[inline(always)]
    fn transposed([one, other]: [Self; 2]) -> [Self; 2] {
        [one.zip_low(other), one.zip_high(other)]
    }

    #[inline(always)]
    fn twice(simd: S, words: &[u64], index: usize) -> Self {
        Self::splat(simd, words[index])
    }
}

impl<S: Simd> Pair<S> for u64x8<S> {
    type Cell = Wide<2>;

    #[inline(always)]
    fn load(simd: S, cell: &Self::Cell) -> Self {
        Self::simd_from(simd, bytemuck::cast::<_, [u64; 8]>(*cell))
    }

    #[inline(always)]
    fn store(self, cell: &mut Self::Cell) {
        *cell = bytemuck::cast(*self);
    }

    #[inline(always)]
    fn transposed([one, other]: [Self; 2]) -> [Self; 2] {
        let (one, other) = (one.split(), other.split());
        [one.0.combine(other.0), one.1.combine(other.1)]
    }

    #[inline(always)]
    fn twice(simd: S, words: &[u64], index: usize) -> Self {
        let half = u64x4::simd_from(simd, words.as_chunks().0[index]);
        half.combine(half)
    }
}
