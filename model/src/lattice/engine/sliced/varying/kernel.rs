//! Runs steps through their circuits, one after another and in all lanes of a block at once.
//!
//! A step rotates the lanes that it reads, as [`numbers`](super::numbers) asks, and rotates its changes back.

use std::ops::{BitAnd, Not};

use fearless_simd::{Level, dispatch, prelude::*};

use super::circuit::{OWN_STATES, PARTNER_STATES, Part, SCORE_VALUES};
use super::numbers::{Number, PASSED};
use super::sites::{FETCH_AHEAD, Probe, Probes, Site, Sites};
use super::width::{Mask, Narrow, Wide, Width};
use crate::lattice::engine::sliced::lanes::LANES;
use crate::lattice::engine::sliced::planes::{Planes, by_depth, decode};
use crate::lattice::engine::sliced::step_list::StepList;
use crate::memory::prefetch;

/// [`PASSED`], once it is there.
type Passed = [Mask; 2 * LANES];

/// The first of `masks` must have all lanes. A wide block must be the first of its batch.
pub(super) fn run(vectors: Level, block: &mut Planes, sites: &Sites, list: &StepList, masks: &mut [Mask]) {
    if sites.near.is_empty() {
        run_on::<false>(vectors, block, sites, list, masks);
    } else {
        run_on::<true>(vectors, block, sites, list, masks);
    }
}

fn run_on<const TREES: bool>(
    vectors: Level,
    block: &mut Planes,
    sites: &Sites,
    list: &StepList,
    masks: &mut [Mask],
) {
    let (word, states, near) = (Narrow(block.words().start), block.states(), &sites.near[..]);
    by_depth!(block.depth(), DEPTH => if block.is_wide() {
        let cells = bytemuck::cast_slice_mut(block.memory_mut());
        dispatch!(vectors, simd => {
            Kernel::<_, DEPTH, DEPTH, TREES> { width: Wide(simd), cells, near, masks, states }.run(simd, sites, list);
        });
    } else {
        let cells = bytemuck::cast_slice_mut(block.memory_mut());
        let mut kernel = Kernel::<_, DEPTH, { DEPTH.next_power_of_two() }, TREES> { width: word, cells, near, masks, states };
        dispatch!(Level::baseline(), simd => kernel.run(simd, sites, list));
    });
}

#[derive(Clone, Copy)]
struct Step {
    cell: u32,
    number: Number,
    /// The lanes of each word that take it.
    takers: u64,
}

/// A cell has `DEPTH` planes, and room for `STORED`. With `TREES`, a step names each cell by its place in `near`.
struct Kernel<'a, W: Width, const DEPTH: usize, const STORED: usize, const TREES: bool> {
    width: W,
    near: &'a [u32],
    cells: &'a mut [[W::Plane; STORED]],
    masks: &'a mut [Mask],
    states: usize,
}

impl<W: Width, const DEPTH: usize, const STORED: usize, const TREES: bool>
    Kernel<'_, W, DEPTH, STORED, TREES>
{
    #[inline(always)]
    fn storage(&self, cell: u32) -> usize {
        (if TREES { self.near[cell as usize] } else { cell }) as usize
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, sites: &Sites, list: &StepList) {
        let passed = &*PASSED;
        let len = list.len;
        let firsts = if TREES { &sites.roots } else { &list.first };
        let (cells, later) = (&firsts[..len], &firsts[FETCH_AHEAD..][..len + 1]);
        let (chances, picks) = (&list.chance[..len], &list.picks[..len]);
        let (places, tables) = (&sites.of_steps[0][..len], &sites.of_steps[1][..len]);
        for index in 0..len {
            if TREES {
                for &cell in &self.near[later[index] as usize..later[index + 1] as usize] {
                    prefetch(simd, self.cells, cell as usize);
                }
            }
            for offsets in &sites.nearby {
                for &offset in offsets {
                    prefetch(simd, self.cells, later[index].wrapping_add(offset) as usize);
                }
            }
            // A void step has no site.
            let Some(site) = sites.all.get(places[index] as usize) else { continue };
            let step = Step {
                cell: cells[index],
                number: Number::new(chances[index], picks[index]),
                takers: list.takers.get(index).copied().unwrap_or(u64::MAX),
            };
            let borders = &sites.borders[tables[index] as usize..];
            match &site.probes {
                Probes::OneCount(_) | Probes::TwoCounts(_) if TREES => {}
                Probes::OneCount(probes) => self.step_by_one_count(step, site, probes, borders, passed),
                Probes::TwoCounts(probes) => self.step_by_two_counts(step, site, probes, borders, passed),
                Probes::Other(probes) => self.step(step, site, probes, borders, passed),
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, step: Step, site: &Site, scores: &[Vec<Probe>], mut borders: &[u64], passed: &Passed) {
        let width = self.width;
        let rotation = step.number.rotation();
        let partner = step.cell.wrapping_add(site.partner);
        self.decode(step.cell, rotation, OWN_STATES);
        if site.partner != 0 {
            self.decode(partner, rotation, PARTNER_STATES);
        }
        let mut next_mask = SCORE_VALUES;
        for probes in scores {
            self.score(step.cell, probes, rotation, next_mask);
            next_mask += probes.len() + 1;
        }
        for (product, factors) in (next_mask..).zip(&site.circuit.products) {
            width.store(self.mask(factors[0]) & self.mask(factors[1]), &mut self.masks[product]);
        }
        let mut flips = [[width.splat(0); DEPTH]; 2];
        for part in &site.circuit.parts {
            let fires = self.firing(part, step, &mut borders, passed);
            self.note(fires, &part.flips[0], &mut flips[0]);
            self.note(fires, &part.flips[1], &mut flips[1]);
        }
        self.flip(step.cell, flips[0], step);
        if site.partner != 0 {
            self.flip(partner, flips[1], step);
        }
    }

    #[inline(always)]
    fn step_by_one_count(
        &mut self,
        step: Step,
        site: &Site,
        probes: &[Probe; 4],
        borders: &[u64],
        passed: &Passed,
    ) {
        let rotation = step.number.rotation();
        let [ones, twos, fours] = self.sum(step.cell, probes, rotation);
        let values = [!(ones | twos | fours), ones & !twos, twos & !ones, ones & twos, fours];
        let own = self.rotated(step.cell, rotation);
        let mut flips = [self.width.splat(0); DEPTH];
        for (part, [start, ends @ ..]) in site.circuit.parts.iter().zip(borders.as_chunks::<6>().0) {
            let fires =
                self.passed_at(*start, step, passed) ^ self.passed_by_value(values, ends, step, passed);
            self.note(fires & self.matching(own, &part.zeros[0]), &part.flips[0], &mut flips);
        }
        self.flip(step.cell, flips, step);
    }

    #[inline(always)]
    fn step_by_two_counts(
        &mut self,
        step: Step,
        site: &Site,
        probes: &[[Probe; 3]; 2],
        borders: &[u64],
        passed: &Passed,
    ) {
        let rotation = step.number.rotation();
        let partner = step.cell.wrapping_add(site.partner);
        let columns = four_values(self.sum(step.cell, &probes[0], rotation));
        let rows = four_values(self.sum(step.cell, &probes[1], rotation));
        let (own, other) = (self.rotated(step.cell, rotation), self.rotated(partner, rotation));
        let mut flips = [[self.width.splat(0); DEPTH]; 2];
        for (part, [start, ends @ ..]) in site.circuit.parts.iter().zip(borders.as_chunks::<17>().0) {
            let mut fires = self.passed_at(*start, step, passed);
            for (row, ends) in rows.into_iter().zip(ends.as_chunks().0) {
                fires = fires ^ (row & self.passed_by_value(columns, ends, step, passed));
            }
            let has_partner = self.matching(other, &part.zeros[1]) | self.width.splat(part.is_alone);
            fires = fires & self.matching(own, &part.zeros[0]) & has_partner;
            self.note(fires, &part.flips[0], &mut flips[0]);
            self.note(fires, &part.flips[1], &mut flips[1]);
        }
        self.flip(step.cell, flips[0], step);
        self.flip(partner, flips[1], step);
    }

    /// The lanes that the number of `step` passes on its way to `border`.
    #[inline(always)]
    fn passed_at(&self, border: u64, step: Step, passed: &Passed) -> W::Lanes {
        self.width.load(&passed[step.number.place(border)])
    }

    /// The lanes that a step's number passes, where those with each of some `values` have their own of the `borders`.
    #[inline(always)]
    fn passed_by_value<const N: usize>(
        &self,
        values: [W::Lanes; N],
        borders: &[u64; N],
        step: Step,
        passed: &Passed,
    ) -> W::Lanes {
        let mut all = self.width.splat(0);
        for (lanes, &border) in values.into_iter().zip(borders) {
            all = all | (lanes & self.passed_at(border, step, passed));
        }
        all
    }

    /// The lanes in which `planes` hold the state that has these `zeros`.
    #[inline(always)]
    fn matching(&self, planes: [W::Lanes; DEPTH], zeros: &[u64; 4]) -> W::Lanes {
        let mut lanes = self.width.splat(u64::MAX);
        for (plane, &zeros) in planes.into_iter().zip(zeros) {
            lanes = lanes & (plane ^ self.width.splat(zeros));
        }
        lanes
    }

    /// Adds the lanes that `fire` to the `flips` of those `planes` that are all ones.
    #[inline(always)]
    fn note(&self, fire: W::Lanes, planes: &[u64; 4], flips: &mut [W::Lanes; DEPTH]) {
        for (flips, &plane) in flips.iter_mut().zip(planes) {
            *flips = *flips | (fire & self.width.splat(plane));
        }
    }

    #[inline(always)]
    fn planes(&self, cell: u32) -> [W::Lanes; DEPTH] {
        let mut planes = [self.width.splat(0); DEPTH];
        for (plane, stored) in planes.iter_mut().zip(&self.cells[self.storage(cell)]) {
            *plane = self.width.read(stored);
        }
        planes
    }

    /// The planes of `cell`.
    #[inline(always)]
    fn rotated(&self, cell: u32, rotation: u32) -> [W::Lanes; DEPTH] {
        let mut planes = self.planes(cell);
        for plane in &mut planes {
            *plane = self.width.rotate(*plane, rotation);
        }
        planes
    }

    #[inline(always)]
    fn mask(&self, number: u32) -> W::Lanes {
        self.width.load(&self.masks[number as usize])
    }

    /// Stores the mask of each state of `cell`, from the `first` on.
    #[inline(always)]
    fn decode(&mut self, cell: u32, rotation: u32, first: usize) {
        let (width, planes) = (self.width, self.rotated(cell, rotation));
        let masks = &mut self.masks[first..][..1 << DEPTH];
        decode(
            planes,
            self.states,
            #[inline(always)]
            |state, lanes| width.store(lanes, &mut masks[state]),
        );
    }

    /// The lanes in which `probe` counts 1, for a step at `cell`.
    #[inline(always)]
    fn probe(&self, cell: u32, probe: &Probe) -> W::Lanes {
        let lanes = self.matching(self.planes(cell.wrapping_add(probe.offset)), &probe.zeros);
        if DEPTH == 1 { lanes } else { lanes ^ self.width.splat(probe.negation) }
    }

    /// Stores the mask of each value of the sum of `probes`, from the `first` on.
    #[inline(always)]
    fn score(&mut self, cell: u32, probes: &[Probe], rotation: u32, first: usize) {
        // The usual lengths are constants, so that their loops are unrolled.
        match probes.len() {
            3 => self.add_up::<2>(cell, &probes[..3], rotation, first),
            4 => self.add_up::<3>(cell, &probes[..4], rotation, first),
            ..8 => self.add_up::<3>(cell, probes, rotation, first),
            8..63 => self.add_up::<6>(cell, probes, rotation, first),
            _ => self.add_up::<10>(cell, probes, rotation, first),
        }
    }

    /// The sum of `probes`, which must fit so many `BITS`.
    #[inline(always)]
    fn sum<const BITS: usize>(&self, cell: u32, probes: &[Probe], rotation: u32) -> [W::Lanes; BITS] {
        let width = self.width;
        let mut bits = [width.splat(0); BITS];
        let (pairs, odd) = probes.as_chunks::<2>();
        if let Some(probe) = odd.first() {
            bits[0] = self.probe(cell, probe);
        }
        for [one, other] in pairs {
            let (one, other) = (self.probe(cell, one), self.probe(cell, other));
            let differ = one ^ other;
            let mut carry = (one & other) | (differ & bits[0]);
            bits[0] = bits[0] ^ differ;
            for bit in &mut bits[1..] {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
        }
        for bit in &mut bits {
            *bit = width.rotate(*bit, rotation);
        }
        bits
    }

    /// As [`Kernel::score`], for a sum that fits so many `BITS`.
    #[inline(always)]
    fn add_up<const BITS: usize>(&mut self, cell: u32, probes: &[Probe], rotation: u32, first: usize) {
        let width = self.width;
        let bits: [_; BITS] = self.sum(cell, probes, rotation);
        let within_four = four_values([bits[0], bits[1]]);
        // The last four may reach beyond the score, into masks that are not yet in use.
        let fours = probes.len() / 4 + 1;
        for (four, masks) in self.masks[first..][..4 * fours].as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let mut lanes = width.splat(u64::MAX);
            for (place, &bit) in bits[2..].iter().enumerate() {
                lanes = lanes & (bit ^ width.splat((four as u64 >> place & 1).wrapping_sub(1)));
            }
            for (mask, within) in masks.iter_mut().zip(within_four) {
                width.store(lanes & within, mask);
            }
        }
    }

    /// The lanes in which `part` has its event. It takes its own `borders` from the front.
    #[inline(always)]
    fn firing(&self, part: &Part, step: Step, borders: &mut &[u64], passed: &Passed) -> W::Lanes {
        let width = self.width;
        let start = self.passed_at(borders[0], step, passed);
        *borders = &borders[1..];
        let mut fires = width.splat(0);
        for row in &part.rows {
            let terms = row.terms as usize;
            let masks = &self.masks[row.first as usize..][..terms];
            let ends;
            (ends, *borders) = borders.split_at(terms);
            let mut in_row = width.splat(0);
            for (mask, &end) in masks.iter().zip(ends) {
                in_row = in_row | (width.load(mask) & (self.passed_at(end, step, passed) ^ start));
            }
            fires = fires | (in_row & self.mask(row.given));
        }
        fires & self.mask(part.states[0]) & self.mask(part.states[1])
    }

    #[inline(always)]
    fn flip(&mut self, cell: u32, flips: [W::Lanes; DEPTH], step: Step) {
        let width = self.width;
        let back = step.number.rotation().wrapping_neg() % u64::BITS;
        for (stored, flips) in self.cells[self.storage(cell)].iter_mut().zip(flips) {
            width.write(width.read(stored) ^ (width.rotate(flips, back) & width.splat(step.takers)), stored);
        }
    }
}

/// The lanes that have each value of a number of two bits.
#[inline(always)]
fn four_values<L: Copy + BitAnd<Output = L> + Not<Output = L>>([ones, twos]: [L; 2]) -> [L; 4] {
    [!ones & !twos, ones & !twos, !ones & twos, ones & twos]
}
