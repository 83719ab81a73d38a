//! Finds the site and the table of each step on a square, where one serves a whole [class](Classes) of links.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::circuit::{Circuit, EvaluationPoint, Link};
use super::classes::Classes;
use super::numbers::DIRECTION_SHIFT;
use super::sites::{MOST_BORDERS, NONE, Sites};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::sliced::step_list::StepList;
use crate::lattice::space::BEYOND;
use crate::lattice::space::steps::{GROUP, mark};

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
pub(super) struct Squares {
    channels: Arc<Channels>,
    /// For each class of links, its circuit.
    circuits: ByClass<Option<Arc<Circuit>>>,
    /// For each class, its place among the sites.
    places: ByClass<u32>,
    /// For each class, where its table begins. Too many classes have no entries.
    tables: ByClass<u32>,
}

impl Squares {
    /// It tells `sites` which cells to fetch.
    pub(super) fn new(channels: Arc<Channels>, sites: &mut Sites) -> Self {
        let size = channels.neighbours.space.size;
        let middle = size.height / 2 * size.width + size.width / 2;
        let mut nearby = vec![middle];
        channels.neighbours.widen(&mut nearby, channels.reach().min(2));
        // The cells beside it bring its own with them.
        nearby.retain(|&cell| cell != middle);
        nearby.resize(nearby.len().max(1).next_multiple_of(4), middle);
        sites.nearby =
            nearby.as_chunks().0.iter().map(|cells| cells.map(|cell| cell.wrapping_sub(middle))).collect();
        Self {
            circuits: ByClass::new(Classes::of_circuits(&channels), None),
            places: ByClass::new(Classes::of_sites(&channels), NONE),
            tables: ByClass::new(Classes::of_tables(&channels), NONE),
            channels,
        }
    }

    /// The link of one `step` of `list`.
    pub(super) fn link(&self, list: &StepList, step: usize) -> Link {
        let direction = list.picks[step] >> DIRECTION_SHIFT & (self.places.classes.directions - 1);
        Link::new(&self.channels, list.first[step], direction as usize)
    }

    /// The neighbour that `link` picks, or else its own cell.
    pub(super) fn partner(&self, Link { cell, other, .. }: Link) -> u32 {
        if other == BEYOND || self.places.classes.directions == 1 { cell } else { other }
    }

    /// Finds the site and the table of each step of `list`.
    pub(super) fn prepare(&mut self, sites: &mut Sites, list: &StepList, vectors: Level) {
        if sites.borders.is_empty() || sites.borders.len() > MOST_BORDERS || self.tables.entries.is_empty() {
            sites.borders.clear();
            self.tables.entries.fill(NONE);
        }
        dispatch!(vectors, simd => self.classify(simd, sites, list));
        let mut first = 0;
        while let Some(step) = self.look_up(sites, first..list.len) {
            if list.marks[step] & mark::VOID == 0 {
                let classes = sites.of_steps.each_ref().map(|classes| classes[step] as usize);
                [sites.of_steps[0][step], sites.of_steps[1][step]] =
                    self.work_out(sites, self.link(list, step), classes);
            }
            first = step + 1;
        }
    }

    /// Gives each step its class among the sites, and among the tables.
    #[inline(always)]
    fn classify<S: Simd>(&self, simd: S, sites: &mut Sites, list: &StepList) {
        for (column, classes) in sites.of_steps.iter_mut().zip([self.places.classes, self.tables.classes]) {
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
    fn look_up(&self, sites: &mut Sites, steps: Range<usize>) -> Option<usize> {
        let [sites, tables] = sites.of_steps.each_mut().map(|column| &mut column[steps.clone()]);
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
    fn work_out(&mut self, sites: &mut Sites, link: Link, [of_site, of_table]: [usize; 2]) -> [u32; 2] {
        if self.places.entries[of_site] == NONE {
            let classes = self.circuits.classes;
            let class = dispatch!(Level::baseline(), simd => {
                classes.of(u32x16::splat(simd, link.cell), u32x16::splat(simd, link.direction as u32))[0]
            });
            let circuit = self.circuits.entries[class as usize]
                .get_or_insert_with(|| Arc::new(Circuit::new(&self.channels, link)))
                .clone();
            let (neighbours, compiled_at) = (&self.channels.neighbours, circuit.link.cell);
            let offset = |cell| neighbours.moved(cell, compiled_at, link.cell).wrapping_sub(link.cell);
            let partner = self.partner(link).wrapping_sub(link.cell);
            self.places.entries[of_site] = sites.add(circuit, self.channels.states, partner, offset);
        }
        let site = self.places.entries[of_site];
        let mut unlisted = NONE;
        let table = self.tables.entries.get_mut(of_table).unwrap_or(&mut unlisted);
        if *table == NONE {
            *table = sites.add_table(
                &self.channels,
                site,
                EvaluationPoint { link, unfolded: None, turn: sites.turn },
                false,
            );
        }
        [site, *table]
    }
}
