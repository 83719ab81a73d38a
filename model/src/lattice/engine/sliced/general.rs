//! The bit-sliced kernel for any model: it does the steps of a stage by a [`Program`].
//!
//! The cells' planes are decoded into a mask for each state. Each family of reactions then gathers the lanes in
//! which it fires, and what that does to each cell. Last, the changes are applied to the planes.
//!
//! Reading the program costs as much as the bitwise operations on one vector do. So it is read once for two
//! vectors, which is as many as the registers hold.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{prelude::*, u64x8};

use super::gates::{Gate, StepLanes};
use super::masks::{Border, LaneNumbers, Scramble};
use super::packing::{Cell, MOST_PLANES, VECTOR};
use super::planes::decode;
use super::program::{ANY, Effect, Family, Program};
use super::stage::Stage;
use super::step_list::{STEPS, prefetch_cells};
use crate::lattice::model::State;

/// Something for the first cells of some steps, and the same for their second cells.
type OfBoth<T> = [T; 2];

/// Some lanes of the steps of two vectors, in registers.
#[derive(Clone, Copy)]
struct Double<S: Simd>([u64x8<S>; 2]);

/// The lanes of a [`Double`], in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stored([[u64; VECTOR]; 2]);

/// What the kernel keeps in memory, since it finds it by a number in the program.
pub(super) struct Scratch {
    /// For each state, the lanes in which the cell holds it. Those of [`ANY`] are all of them. There is room for any
    /// five bits, so that a state needs no check of its bounds.
    states: [OfBoth<Stored>; 2 * ANY as usize],
    /// For each plane, the bits that the cell gets. Between steps there are none.
    bits: [OfBoth<Stored>; MOST_PLANES],
}

impl Scratch {
    pub(super) const BLANK: Self =
        Self { states: [[Stored([[u64::MAX; _]; 2]); 2]; _], bits: [[Stored([[0; _]; 2]); 2]; _] };

    #[inline(always)]
    fn holding<S: Simd>(&self, simd: S, side: usize, state: State) -> Double<S> {
        Double::load(simd, &self.states[usize::from(state) % self.states.len()][side])
    }
}

/// What the reactions do to the cells.
struct Changes<S: Simd> {
    /// The lanes in which the cell takes the other's state.
    copies: OfBoth<Double<S>>,
    /// The lanes in which it loses all its bits, and gets those of [`Scratch::bits`].
    becomes: OfBoth<Double<S>>,
}

pub(super) struct Kernel<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) program: &'a Program,
    pub(super) states: usize,
    pub(super) scramble: Scramble,
    pub(super) scratch: &'a mut Scratch,
}

impl<S: Simd> Kernel<'_, S> {
    /// The cells' states must need `DEPTH` planes.
    #[inline(always)]
    pub(super) fn run<C: Cell, const DEPTH: usize>(&mut self, cells: &mut [C], stage: &Stage) {
        let simd = self.simd;
        for double in 0..STEPS / (2 * C::STEPS) {
            let vector = 2 * double;
            let step = vector * C::STEPS;
            if step >= stage.steps {
                break;
            }
            let first: [_; DEPTH] = self.load(cells, &stage.sources[0][step..], 0);
            let second: [_; DEPTH] = self.load(cells, &stage.sources[1][step..], 1);
            let numbers = [
                self.scramble.numbers(simd, C::spread(simd, &stage.chances[step..])),
                self.scramble.numbers(simd, C::spread(simd, &stage.chances[step + C::STEPS..])),
            ];
            prefetch_cells(simd, cells, &stage.later[0][step..][..2 * C::STEPS]);
            prefetch_cells(simd, cells, &stage.later[1][step..][..2 * C::STEPS]);
            let changes = self.react(numbers, stage, vector);
            let mut after = [changes.applied_to(0, first, second), changes.applied_to(1, second, first)];
            if self.program.sets_bits {
                for (side, planes) in after.iter_mut().enumerate() {
                    for (plane, bits) in planes.iter_mut().zip(&mut self.scratch.bits) {
                        *plane = *plane | Double::load(simd, &bits[side]);
                        Double::none(simd).store(&mut bits[side]);
                    }
                }
            }
            store(simd, after[0], cells, &stage.targets[0][step..]);
            store(simd, after[1], cells, &stage.targets[1][step..]);
        }
    }

    /// The planes of the cells at `places`. Their states go into the scratch, as those of one `side` of the steps.
    #[inline(always)]
    fn load<C: Cell, const DEPTH: usize>(
        &mut self,
        cells: &[C],
        places: &[u32],
        side: usize,
    ) -> [Double<S>; DEPTH] {
        let one = C::gather(self.simd, cells, places);
        let other = C::gather(self.simd, cells, &places[C::STEPS..]);
        let mut planes = [Double::none(self.simd); DEPTH];
        for plane in 0..DEPTH {
            planes[plane] = Double([one[plane], other[plane]]);
        }
        decode(
            planes,
            self.states,
            #[inline(always)]
            |state, lanes| lanes.store(&mut self.scratch.states[state][side]),
        );
        planes
    }

    /// What happens to the cells whose states are in the scratch. They are those of `stage` from `vector` on.
    #[inline(always)]
    fn react(&mut self, numbers: [LaneNumbers<S>; 2], stage: &Stage, vector: usize) -> Changes<S> {
        let simd = self.simd;
        let none = Double::none(simd);
        let mut changes = Changes { copies: [none; 2], becomes: [none; 2] };
        if !self.program.swap.is_zero() {
            let joined = Double::of_stage(simd, stage.gates.get(Gate::Joined), vector);
            changes.copies = [Double::below(simd, numbers, &self.program.swap) & joined; 2];
        }
        for family in &self.program.families {
            let [first_acts, second_acts] = self.actors(family);
            let gate = Double::of_stage(simd, stage.gates.get(family.gate), vector);
            let mut window = Double::between(simd, numbers, &family.windows[0]) & gate;
            let first_acts = first_acts & window;
            if !family.has_one_window {
                window = Double::between(simd, numbers, &family.windows[1]) & gate;
            }
            let second_acts = second_acts & window;
            changes.note(simd, family.effects[0], [first_acts, second_acts], &mut self.scratch.bits);
            changes.note(simd, family.effects[1], [second_acts, first_acts], &mut self.scratch.bits);
        }
        changes
    }

    /// The lanes in which the first cell, and those in which the second, is the actor of one of the family's pairs.
    #[inline(always)]
    fn actors(&self, family: &Family) -> OfBoth<Double<S>> {
        let Self { simd, ref scratch, .. } = *self;
        let mut acts = [Double::none(simd); 2];
        for &[actor, partner] in &family.terms {
            for (side, acts) in acts.iter_mut().enumerate() {
                *acts =
                    *acts | (scratch.holding(simd, side, actor) & scratch.holding(simd, 1 - side, partner));
            }
        }
        for &[actor, one, other] in &family.double_terms {
            for (side, acts) in acts.iter_mut().enumerate() {
                let partners = scratch.holding(simd, 1 - side, one) | scratch.holding(simd, 1 - side, other);
                *acts = *acts | (scratch.holding(simd, side, actor) & partners);
            }
        }
        acts
    }
}

#[inline(always)]
fn store<S: Simd, C: Cell, const DEPTH: usize>(
    simd: S,
    planes: [Double<S>; DEPTH],
    cells: &mut [C],
    places: &[u32],
) {
    let mut vectors = [[u64x8::splat(simd, 0); MOST_PLANES]; 2];
    for plane in 0..DEPTH {
        [vectors[0][plane], vectors[1][plane]] = planes[plane].0;
    }
    C::scatter(vectors[0], cells, places);
    C::scatter(vectors[1], cells, &places[C::STEPS..]);
}

impl<S: Simd> Changes<S> {
    /// Adds `effect` for each cell, in that cell's `lanes`.
    #[inline(always)]
    fn note(
        &mut self,
        simd: S,
        effect: Effect,
        lanes: OfBoth<Double<S>>,
        bits: &mut [OfBoth<Stored>; MOST_PLANES],
    ) {
        match effect {
            Effect::Keep => {}
            Effect::Copy => self.copies = [self.copies[0] | lanes[0], self.copies[1] | lanes[1]],
            Effect::Become(mut state) => {
                self.becomes = [self.becomes[0] | lanes[0], self.becomes[1] | lanes[1]];
                while state != 0 {
                    let plane = &mut bits[state.trailing_zeros() as usize % MOST_PLANES];
                    (Double::load(simd, &plane[0]) | lanes[0]).store(&mut plane[0]);
                    (Double::load(simd, &plane[1]) | lanes[1]).store(&mut plane[1]);
                    state &= state - 1;
                }
            }
        }
    }

    /// The `own` planes of the cells on one `side` after their steps, but for the bits that those set.
    #[inline(always)]
    fn applied_to<const DEPTH: usize>(
        &self,
        side: usize,
        mut own: [Double<S>; DEPTH],
        other: [Double<S>; DEPTH],
    ) -> [Double<S>; DEPTH] {
        for plane in 0..DEPTH {
            own[plane] =
                (own[plane] ^ ((own[plane] ^ other[plane]) & self.copies[side])) & !self.becomes[side];
        }
        own
    }
}

impl<S: Simd> Double<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self([u64x8::splat(simd, 0); 2])
    }

    #[inline(always)]
    fn load(simd: S, stored: &Stored) -> Self {
        Self([u64x8::simd_from(simd, stored.0[0]), u64x8::simd_from(simd, stored.0[1])])
    }

    #[inline(always)]
    fn store(self, stored: &mut Stored) {
        stored.0 = [*self.0[0], *self.0[1]];
    }

    #[inline(always)]
    fn of_stage(simd: S, lanes: &StepLanes, vector: usize) -> Self {
        Self([lanes.get(simd, vector), lanes.get(simd, vector + 1)])
    }

    #[inline(always)]
    fn below(simd: S, numbers: [LaneNumbers<S>; 2], border: &Border) -> Self {
        Self([numbers[0].below(simd, border), numbers[1].below(simd, border)])
    }

    #[inline(always)]
    fn between(simd: S, numbers: [LaneNumbers<S>; 2], [low, high]: &[Border; 2]) -> Self {
        let below_high = Self::below(simd, numbers, high);
        if low.is_zero() { below_high } else { below_high & !Self::below(simd, numbers, low) }
    }
}

macro_rules! on_both_vectors {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for Double<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    )*};
}

on_both_vectors!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for Double<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self([!self.0[0], !self.0[1]])
    }
}
