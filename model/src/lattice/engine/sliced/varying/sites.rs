//! What a step needs to know of its place: its circuit, where that finds its cells, and the borders of its terms.
//!
//! Each is worked out when a step first needs it, and then serves the whole [class](Classes) of that step.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::circuit::{Circuit, Link, Shape, planes_of};
use super::classes::Classes;
use super::numbers::{self, DIRECTION_SHIFT};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::sliced::step_list::StepList;
use crate::lattice::space::BEYOND;
use crate::lattice::space::steps::{GROUP, mark};

/// The most borders that are remembered, and the most tables of them.
pub(super) const MOST_BORDERS: usize = 1 << 22;
/// Stands for a site or a table that has not been worked out, and for those of a void step.
const NONE: u32 = u32::MAX;

/// An input of a score, as the kernel takes it.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// What leads from the step's cell to its own.
    pub(super) offset: u32,
    /// For each plane, all ones if the state that it looks for has a 0 there.
    pub(super) zeros: [u64; 4],
    /// All ones if it counts the lanes that lack that state.
    pub(super) negation: u64,
}

/// Those of each score, in a circuit of each [shape](Shape).
#[derive(Clone)]
pub(super) enum Probes {
    OneCount([Probe; 4]),
    TwoCounts([[Probe; 3]; 2]),
    Other(Vec<Vec<Probe>>),
}

/// A circuit, for the links that find its cells at the same offsets.
#[derive(Clone)]
pub(super) struct Site {
    pub(super) circuit: Arc<Circuit>,
    /// What leads to the picked neighbour. It is 0 at a wall, and where no reaction needs one.
    pub(super) partner: u32,
    pub(super) probes: Probes,
}

#[derive(Clone)]
struct ByClass<T> {
    classes: Classes,
    entries: Vec<T>,
}

impl<T: Clone> ByClass<T> {
    fn new(classes: Classes, entry: T) -> Self {
        Self { classes, entries: vec![entry; if classes.len() <= MOST_BORDERS { classes.len() } else { 0 }] }
    }
}

#[derive(Clone)]
pub(super) struct Sites {
    channels: Arc<Channels>,
    /// For each class of links, its circuit.
    circuits: ByClass<Option<Arc<Circuit>>>,
    /// For each class, its place in `all`.
    places: ByClass<u32>,
    /// For each class, where its table begins in `borders`. Too many classes have no entries.
    tables: ByClass<u32>,
    /// That place and that beginning for each step of the latest list.
    pub(super) of_steps: [Vec<u32>; 2],
    pub(super) all: Vec<Site>,
    /// A table has, for each part of its circuit, where that part's numbers begin, and where they end for each term.
    pub(super) borders: Vec<u64>,
    /// The most masks that any circuit so far names.
    pub(super) most_masks: usize,
    /// What leads from a cell to the others that are worth fetching before its step.
    pub(super) nearby: Vec<[u32; 4]>,
    /// The borders are those after so many whole turns, for steps at this rate.
    turn: u64,
    step_rate: f64,
    /// For each channel, the rate that the earlier channels of its cells have room for.
    starts: Vec<f64>,
    /// The nodes that evaluating rates has visited for the present list.
    nodes: f64,
}

impl Sites {
    pub(super) fn new(channels: Arc<Channels>) -> Self {
        let size = channels.neighbours.space.size;
        let middle = size.height / 2 * size.width + size.width / 2;
        let mut nearby = vec![middle];
        channels.neighbours.widen(&mut nearby, channels.reach().min(2));
        // The cells beside it bring its own with them.
        nearby.retain(|&cell| cell != middle);
        nearby.resize(nearby.len().max(1).next_multiple_of(4), middle);
        Self {
            circuits: ByClass::new(Classes::of_circuits(&channels), None),
            places: ByClass::new(Classes::of_sites(&channels), NONE),
            tables: ByClass::new(Classes::of_tables(&channels), NONE),
            of_steps: Default::default(),
            all: Vec::new(),
            borders: Vec::new(),
            most_masks: 0,
            nearby: nearby
                .as_chunks()
                .0
                .iter()
                .map(|cells| cells.map(|cell| cell.wrapping_sub(middle)))
                .collect(),
            turn: 0,
            step_rate: 0.0,
            starts: Vec::new(),
            nodes: 0.0,
            channels,
        }
    }

    /// Takes up the rates after so many whole turns, for steps at `step_rate`.
    pub(super) fn set_rates(&mut self, turn: u64, step_rate: f64) {
        if (turn, step_rate) == (self.turn, self.step_rate) {
            return;
        }
        (self.turn, self.step_rate) = (turn, step_rate);
        self.starts = self
            .channels
            .stacked(|channel| self.channels.ceiling(channel, [turn; 2]))
            .map(|it| it[0])
            .collect();
        self.forget_tables();
    }

    fn forget_tables(&mut self) {
        self.borders.clear();
        self.tables.entries.fill(NONE);
    }

    /// That of one `step` of `list`.
    pub(super) fn link(&self, list: &StepList, step: usize) -> Link {
        let direction = list.picks[step] >> DIRECTION_SHIFT & (self.places.classes.directions - 1);
        Link { cell: list.first[step], direction: direction as usize }
    }

    /// The neighbour that `link` picks, or else its own cell.
    pub(super) fn partner(&self, Link { cell, direction }: Link) -> u32 {
        let other = self.channels.neighbours.towards(cell, direction);
        if other == BEYOND || self.places.classes.directions == 1 { cell } else { other }
    }

    /// Finds the site and the table of each step of `list`. Returns how many nodes evaluating their rates visited.
    pub(super) fn prepare(&mut self, list: &StepList, vectors: Level) -> f64 {
        if self.borders.len() > MOST_BORDERS || self.tables.entries.is_empty() {
            self.forget_tables();
        }
        dispatch!(vectors, simd => self.classify(simd, list));
        let mut first = 0;
        while let Some(step) = self.look_up(first..list.len) {
            if list.marks[step] & mark::VOID == 0 {
                let classes = self.of_steps.each_ref().map(|classes| classes[step] as usize);
                [self.of_steps[0][step], self.of_steps[1][step]] =
                    self.work_out(self.link(list, step), classes);
            }
            first = step + 1;
        }
        std::mem::take(&mut self.nodes)
    }

    /// Gives each step its class among the sites, and among the tables.
    #[inline(always)]
    fn classify<S: Simd>(&mut self, simd: S, list: &StepList) {
        for (column, classes) in self.of_steps.iter_mut().zip([self.places.classes, self.tables.classes]) {
            column.resize(list.len.next_multiple_of(GROUP), NONE);
            for (group, found) in column.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                let cells = u32x16::simd_from(simd, list.first.as_chunks().0[group]);
                let picks = u32x16::simd_from(simd, list.picks.as_chunks().0[group]);
                let marks = u32x16::simd_from(simd, list.marks.as_chunks().0[group]);
                let of_links = classes.of(cells, (picks >> DIRECTION_SHIFT) & (classes.directions - 1));
                *found = *(marks & mark::VOID).simd_eq(0).select(of_links, u32x16::splat(simd, NONE));
            }
        }
    }

    /// Replaces the classes of these `steps` with their sites and tables, up to the first step that lacks one.
    fn look_up(&mut self, steps: Range<usize>) -> Option<usize> {
        let [sites, tables] = self.of_steps.each_mut().map(|column| &mut column[steps.clone()]);
        let known =
            |entries: &[u32], class: u32| entries.get(class as usize).copied().filter(|&it| it != NONE);
        let (places, starts) = (&self.places.entries[..], &self.tables.entries[..]);
        for (step, (site, table)) in steps.zip(sites.iter_mut().zip(tables)) {
            let Some(found) = known(places, *site).zip(known(starts, *table)) else { return Some(step) };
            (*site, *table) = found;
        }
        None
    }

    /// The site and the table of `link`, which has these classes and lacks one of them or both.
    fn work_out(&mut self, link: Link, [of_site, of_table]: [usize; 2]) -> [u32; 2] {
        if self.places.entries[of_site] == NONE {
            let classes = self.circuits.classes;
            let class = dispatch!(Level::baseline(), simd => {
                classes.of(u32x16::splat(simd, link.cell), u32x16::splat(simd, link.direction as u32))[0]
            });
            let circuit = self.circuits.entries[class as usize]
                .get_or_insert_with(|| Arc::new(Circuit::new(&self.channels, link)))
                .clone();
            self.most_masks = self.most_masks.max(circuit.masks());
            self.places.entries[of_site] = self.all.len() as u32;
            self.all.push(self.site(circuit, link));
        }
        let site = self.places.entries[of_site];
        let mut unlisted = NONE;
        let table = self.tables.entries.get_mut(of_table).unwrap_or(&mut unlisted);
        if *table == NONE {
            *table = self.borders.len() as u32;
            let (circuit, channels) = (&self.all[site as usize].circuit, &*self.channels);
            for part in &circuit.parts {
                let (start, picks) = (self.starts[part.channel], channels.picks(&channels.all[part.channel]));
                let ends =
                    circuit.rates(channels, part, link.cell, self.turn).map(|rate| start + rate * picks);
                self.borders.extend(
                    [start].into_iter().chain(ends).map(|rate| numbers::border(rate / self.step_rate)),
                );
            }
            self.nodes += circuit.nodes(channels);
        }
        [site, *table]
    }

    fn site(&self, circuit: Arc<Circuit>, link: Link) -> Site {
        let neighbours = &self.channels.neighbours;
        let probes = circuit.scores.iter().map(|score| {
            Vec::from_iter(score.iter().map(|input| {
                // With two states, the kernel looks for the other one instead of negating.
                let is_flipped = input.is_negated && self.channels.states == 2;
                Probe {
                    offset: neighbours
                        .moved(input.cell, circuit.link.cell, link.cell)
                        .wrapping_sub(link.cell),
                    zeros: planes_of(!input.state ^ u8::from(is_flipped)),
                    negation: u64::from(input.is_negated && !is_flipped).wrapping_neg(),
                }
            }))
        });
        let partner = self.partner(link).wrapping_sub(link.cell);
        let probes: Vec<Vec<Probe>> = probes.collect();
        let probes = match circuit.shape {
            Shape::OneCount => Probes::OneCount(std::array::from_fn(|at| probes[0][at])),
            Shape::TwoCounts => {
                Probes::TwoCounts([0, 1].map(|score| std::array::from_fn(|at| probes[score][at])))
            }
            Shape::Other => Probes::Other(probes),
        };
        Site { probes, partner, circuit }
    }
}
