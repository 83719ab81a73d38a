//! Runs a program on one patch.
//!
//! Each cell has a uniform number of its own. Its first byte is drawn for all cells in vectors, and is nearly always enough
//! to tell on which side of a border it lies. The rest follows from the seed and the cell, for the few that need it.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};

use super::compiler::probability;
use super::patch::{Patch, Patches, VECTOR};
use super::program::{
    Border, ByteOperation, ENTRIES_AT_ONCE, FloatOperation, Layer, Operation, Program, STATES, Whole,
    first_byte,
};
use crate::lattice::engine::bytes::add_counts;
use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::model::expression::{Operator, Surroundings, View, choose};
use crate::random::{Generator, Seed, WideGenerator};

/// The bit of a cell that has taken a channel, and the byte of one in the halo. Neither can take a further channel.
const TAKEN: u8 = 0x80;
const HALO: u8 = u8::MAX;
/// The ties of so many vectors are gathered before they are settled.
const TIES_AT_ONCE: usize = u64::BITS as usize;

/// All that the patches of one turn have in common.
pub(super) struct Job<'a> {
    pub(super) channels: &'a Channels,
    pub(super) program: &'a Program,
    pub(super) patches: &'a Patches,
    pub(super) world: Surroundings<'a>,
    /// The seed of the turn.
    pub(super) seed: Seed,
    pub(super) vectors: Level,
}

/// A layer of bytes, in which no vector straddles two cache lines.
#[derive(Default)]
struct Bytes(Vec<Vector>);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Vector([u8; VECTOR]);

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Bytes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// The layers of one thread. Nothing in them has a meaning between two patches.
#[derive(Default)]
pub(super) struct Workspace {
    bytes: Vec<Bytes>,
    floats: Vec<Vec<f64>>,
    /// All ones within the walls.
    inside: Bytes,
    /// The first byte of each cell's number.
    numbers: Bytes,
    /// Each cell's state, which becomes its new one.
    states: Bytes,
}

impl Workspace {
    /// Works out the new states of the patch with this `number`, and leaves them `packed`. It gives
    /// their counts, and the named events that led to them.
    pub(super) fn decide(&mut self, job: &Job, number: usize, packed: &mut [u8]) -> Result<Ledger, Fault> {
        let len = job.patches.layer_len();
        let [bytes, floats] = job.program.buffer_counts;
        self.bytes.resize_with(bytes.max(self.bytes.len()), Bytes::default);
        self.floats.resize_with(floats.max(self.floats.len()), || vec![0.0; len]);
        for layer in self.bytes.iter_mut().chain([&mut self.inside, &mut self.numbers, &mut self.states]) {
            layer.0.resize(len / VECTOR, Vector::zeroed());
        }
        let patch = job.patches.get(number);
        let mut run = Run {
            job,
            patch,
            sees_a_wall: job.patches.sees_a_wall(patch),
            seed: job.seed.branch(number as u64),
            layers: self,
        };
        dispatch!(job.vectors, simd => run.all(simd, packed))
    }
}

struct Run<'a> {
    job: &'a Job<'a>,
    patch: Patch,
    sees_a_wall: bool,
    seed: Seed,
    layers: &'a mut Workspace,
}

impl Run<'_> {
    #[inline(always)]
    fn all<S: Simd>(&mut self, simd: S, packed: &mut [u8]) -> Result<Ledger, Fault> {
        let Job { channels, program, patches, .. } = *self.job;
        self.begin(simd);
        let mut tally = Ledger::blank(channels.names);
        for (operation, &buffer) in program.operations.iter().zip(&program.buffers) {
            match operation {
                Operation::Bytes(operation) => {
                    let mut layer = std::mem::take(&mut self.layers.bytes[buffer]);
                    self.make_bytes(simd, operation, &mut layer);
                    self.layers.bytes[buffer] = layer;
                }
                Operation::Floats(operation) => {
                    let mut layer = std::mem::take(&mut self.layers.floats[buffer]);
                    self.make_floats(operation, &mut layer);
                    self.layers.floats[buffer] = layer;
                }
                Operation::Decide { channel, border } => {
                    let channel = &channels.all[*channel];
                    let mut states = std::mem::take(&mut self.layers.states);
                    let open =
                        |states: &[u8]| states.iter().filter(|&&state| state == channel.from).count() as u64;
                    let named = tally
                        .named_events
                        .get_mut(channel.outcome.name())
                        .map(|count| (count, open(&states)));
                    self.take(simd, channel, border, &mut states);
                    if let Some((count, open_before)) = named {
                        *count += open_before - open(&states);
                    }
                    self.layers.states = states;
                }
                Operation::Check { channel, wrong } => self.check(&channels.all[*channel], *wrong)?,
            }
        }
        let states = &mut self.layers.states;
        states.iter_mut().for_each(|state| *state &= !TAKEN);
        add_counts(simd, states, &mut tally.counts[..channels.states]);
        patches.pack(self.patch, states, packed);
        Ok(tally)
    }

    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S) {
        let Job { program, patches, ref world, .. } = *self.job;
        let Workspace { bytes, inside, numbers, states, .. } = &mut *self.layers;
        let old_states = &mut bytes[program.buffers[STATES]];
        patches.copy_states(self.patch, world.cells, old_states);
        states.copy_from_slice(old_states);
        patches.fill_halo(self.patch, states, HALO);
        if self.sees_a_wall {
            patches.mark_inside(self.patch, inside);
        }
        if program.needs_numbers {
            let mut generator = WideGenerator::new(&mut Generator::new(self.seed));
            for numbers in numbers.as_chunks_mut().0 {
                *numbers = generator.bytes(simd);
            }
        }
    }

    #[inline(always)]
    fn bytes(&self, layer: Layer) -> &[u8] {
        &self.layers.bytes[self.job.program.buffers[layer]]
    }

    #[inline(always)]
    fn floats(&self, layer: Layer) -> &[f64] {
        &self.layers.floats[self.job.program.buffers[layer]]
    }

    #[inline(always)]
    fn make_bytes<S: Simd>(&self, simd: S, operation: &ByteOperation, made: &mut [u8]) {
        match *operation {
            ByteOperation::States => {}
            ByteOperation::Join(high, factor, low) => {
                fill_from_two(made, self.bytes(high), self.bytes(low), |high, low| {
                    high.wrapping_mul(factor).wrapping_add(low)
                });
            }
            ByteOperation::LookUp(key, ref table) => look_up(simd, self.bytes(key), table, made),
            ByteOperation::Seen(View::Highest, layer) => self.gather(self.bytes(layer), 0, made, u8::max),
            ByteOperation::Seen(_, layer) => self.gather(self.bytes(layer), 0, made, u8::wrapping_add),
            ByteOperation::FirstByte(layer) => fill_from(made, self.floats(layer), first_byte),
            ByteOperation::IsNan(layer) => fill_from(made, self.floats(layer), |it| it.is_nan().into()),
        }
    }

    /// It is compiled once for all kinds of vector code, since what takes time here is scalar.
    #[inline(never)]
    fn make_floats(&self, operation: &FloatOperation, made: &mut [f64]) {
        match *operation {
            FloatOperation::Place(axis) => {
                self.job.patches.copy_places(self.patch, made, |place| place[axis].into())
            }
            FloatOperation::Map(number) => {
                let (_, map) = &self.job.channels.neighbours.space.maps[number];
                self.job.patches.copy_places(self.patch, made, |place| map.at(place));
            }
            FloatOperation::LookUp(key, ref table) => {
                fill_from(made, self.bytes(key), |key| {
                    f64::from_bits(table[usize::from(key).min(table.len() - 1)])
                });
            }
            FloatOperation::Unary(function, layer) => {
                fill_from(made, self.floats(layer), |it| function.apply(it))
            }
            FloatOperation::Binary(operator, left, right) => {
                fill_from_two(made, self.floats(left), self.floats(right), |left, right| {
                    operator.apply(left, right)
                });
            }
            FloatOperation::If(condition, yes, no) => {
                let operands = self.floats(condition).iter().zip(self.floats(yes)).zip(self.floats(no));
                for (made, ((&condition, &yes), &no)) in made.iter_mut().zip(operands) {
                    *made = choose(condition, || yes, || no);
                }
            }
            FloatOperation::Seen(View::Highest, layer) => {
                self.gather(self.floats(layer), f64::NEG_INFINITY, made, |a, b| Operator::Max.apply(a, b));
            }
            FloatOperation::Seen(_, layer) => self.gather(self.floats(layer), 0.0, made, |a, b| a + b),
            FloatOperation::Probability(layer) => fill_from(made, self.floats(layer), probability),
        }
    }

    /// Joins the values of each cell's neighbours in `layer`. One beyond a wall counts as `neutral`.
    #[inline(always)]
    fn gather<T: Copy>(&self, layer: &[T], neutral: T, made: &mut [T], join: impl Fn(T, T) -> T) {
        let offsets = self.job.patches.offsets();
        let margin = offsets.iter().copied().max().unwrap_or(0);
        let made = &mut made[margin..layer.len() - margin];
        let len = made.len();
        let shifted = |offset: usize| [&layer[margin - offset..][..len], &layer[margin + offset..][..len]];
        if !self.sees_a_wall
            && let Some((&[right, down], corners)) = offsets.split_first_chunk()
        {
            let ([a, b], [c, d]) = (shifted(right), shifted(down));
            (0..len).for_each(|at| made[at] = join(join(join(a[at], b[at]), c[at]), d[at]));
            if let &[one, other] = corners {
                let ([a, b], [c, d]) = (shifted(one), shifted(other));
                (0..len)
                    .for_each(|at| made[at] = join(join(join(join(made[at], a[at]), b[at]), c[at]), d[at]));
            }
            return;
        }
        made.fill(neutral);
        for start in offsets.iter().flat_map(|offset| [margin - offset, margin + offset]) {
            for ((made, &value), &inside) in
                made.iter_mut().zip(&layer[start..]).zip(&self.layers.inside[start..])
            {
                *made = join(*made, if self.sees_a_wall && inside == 0 { neutral } else { value });
            }
        }
    }

    /// Lets the cells that lie below `border` take `channel`, if their `states` still allow it.
    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, channel: &Channel, border: &Border, states: &mut [u8]) {
        let (from, taken) = (channel.from, channel.to[0] | TAKEN);
        let (first_bytes, whole) = match border {
            Border::Always => {
                return states
                    .iter_mut()
                    .for_each(|state| *state = if *state == from { taken } else { *state });
            }
            Border::Certain(layer) => {
                for (state, &is_certain) in states.iter_mut().zip(self.bytes(*layer)) {
                    *state = if (*state == from) & (is_certain == 1) { taken } else { *state };
                }
                return;
            }
            Border::Random { first_byte, whole } => (self.bytes(*first_byte), whole),
        };
        // The ties are settled afterwards, so that no branch holds up the vectors.
        for (first, states) in
            (0..).step_by(TIES_AT_ONCE * VECTOR).zip(states.chunks_mut(TIES_AT_ONCE * VECTOR))
        {
            let mut ties = [0; TIES_AT_ONCE];
            let mut tied_vectors = 0u64;
            let operands =
                first_bytes[first..].as_chunks().0.iter().zip(self.layers.numbers[first..].as_chunks().0);
            let vectors = states.as_chunks_mut::<VECTOR>().0.iter_mut().zip(operands).zip(&mut ties);
            for (vector, ((states, (borders, numbers)), ties)) in vectors.enumerate() {
                let [old, borders, numbers] =
                    [*states, *borders, *numbers].map(|bytes| u8x64::simd_from(simd, bytes));
                let can_take = old.simd_eq(from);
                *states = *(can_take & numbers.simd_lt(borders)).select(u8x64::splat(simd, taken), old);
                *ties = (can_take & numbers.simd_eq(borders)).to_bitmask();
                tied_vectors |= u64::from(*ties != 0) << (vector % TIES_AT_ONCE);
            }
            for vector in ones(tied_vectors) {
                for at in ones(ties[vector]).map(|lane| vector * VECTOR + lane) {
                    states[at] = if self.wins_tie(first + at, whole) { taken } else { from };
                }
            }
        }
    }

    /// Whether the whole number of the cell at `index` lies below its border.
    #[inline(never)]
    fn wins_tie(&self, index: usize, border: &Whole) -> bool {
        let border = match border {
            Whole::Table(key, entries) => f64::from_bits(entries[usize::from(self.bytes(*key)[index])]),
            Whole::Floats(layer) => self.floats(*layer)[index],
        };
        let rest = Generator::new(Seed(self.seed.0.wrapping_add(1 + index as u64))).fraction();
        rest < 256.0 * border - f64::from(self.layers.numbers[index])
    }

    /// Tells what is wrong at the first cell that can take `channel`, and whose byte in the layer `wrong` is not 0.
    #[inline(always)]
    fn check(&self, channel: &Channel, wrong: Layer) -> Result<(), Fault> {
        let Job { channels, patches, ref world, .. } = *self.job;
        for row in patches.own_rows(self.patch) {
            let cells = self.bytes(STATES)[row.clone()].iter().zip(&self.bytes(wrong)[row.clone()]);
            let are_wrong = cells.map(|(&state, &wrong)| u8::from(state == channel.from) & wrong);
            if are_wrong.clone().fold(0, |any, is_wrong| any | is_wrong) != 0 {
                for (index, _) in row.zip(are_wrong).filter(|&(_, is_wrong)| is_wrong != 0) {
                    channels.sum_probabilities(
                        world,
                        patches.cell_at(self.patch, index) as u32,
                        &mut Vec::new(),
                    )?;
                }
            }
        }
        Ok(())
    }
}

/// The places of the bits of `word` that are 1.
#[inline(always)]
fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[inline(always)]
fn fill_from<A: Copy, T>(made: &mut [T], layer: &[A], function: impl Fn(A) -> T) {
    for (made, &value) in made.iter_mut().zip(layer) {
        *made = function(value);
    }
}

#[inline(always)]
fn fill_from_two<T: Copy>(made: &mut [T], one: &[T], other: &[T], function: impl Fn(T, T) -> T) {
    for (made, (&one, &other)) in made.iter_mut().zip(one.iter().zip(other)) {
        *made = function(one, other);
    }
}

/// Looks each of `keys` up in `table`, with a shuffle for each sixteen entries.
#[inline(always)]
fn look_up<S: Simd>(simd: S, keys: &[u8], table: &[u8], made: &mut [u8]) {
    let mut parts = [u8x64::splat(simd, 0); 256 / ENTRIES_AT_ONCE];
    for (part, entries) in parts.iter_mut().zip(table.chunks(ENTRIES_AT_ONCE)) {
        let mut whole = [0; ENTRIES_AT_ONCE];
        whole[..entries.len()].copy_from_slice(entries);
        *part = u8x64::block_splat(u8x16::simd_from(simd, whole));
    }
    let parts = &parts[..table.len().div_ceil(ENTRIES_AT_ONCE)];
    for (made, keys) in made.as_chunks_mut::<VECTOR>().0.iter_mut().zip(keys.as_chunks::<VECTOR>().0) {
        let keys = u8x64::simd_from(simd, *keys);
        let within = keys & (ENTRIES_AT_ONCE as u8 - 1);
        let mut beyond = keys - within;
        let mut found = parts[0].swizzle_dyn_within_blocks(within);
        for part in &parts[1..] {
            beyond -= ENTRIES_AT_ONCE as u8;
            found = beyond.simd_eq(0).select(part.swizzle_dyn_within_blocks(within), found);
        }
        *made = *found;
    }
}
