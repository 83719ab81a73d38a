//! A fast way to sort cells, as Bortz, Kalos and Lebowitz did: by their states and the counts of their neighbours.
//!
//! It serves where those decide all that a cell can do, which they do for any constant rates. A class's number is
//! a sum with one term for the cell and one for each neighbour, so sorting evaluates no rate.

use std::sync::Arc;

use super::classes::{Classes, IDLE};
use super::description::Changes;
use super::sorter::{Drawn, Sorter};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::event::Event;
use crate::lattice::engine::fault::Fault;
use crate::lattice::model::expression::{Expression, Node, Pick, Reads, Surroundings};
use crate::lattice::model::{ByState, MOST_STATES, StateSet};
use crate::random::Generator;

const MOST_CLASSES: u32 = 4096;

/// A channel that is open to the cells of a class.
#[derive(Clone, Copy)]
struct Choice {
    channel: u32,
    /// How many of a cell's neighbours it can take.
    links: u32,
    /// Its rate on all those, and the rates of the class's earlier choices.
    sum: f64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    /// It has had no cell since its rates last changed.
    #[default]
    Unrated,
    Idle,
    Active,
}

#[derive(Clone)]
pub(super) struct ByCounts {
    channels: Arc<Channels>,
    /// For each state, the first of its classes, or [`IDLE`] if it has no channel.
    firsts: ByState<u32>,
    /// For each state of a cell, what a neighbour in each state adds to its class.
    terms: ByState<ByState<u32>>,
    kinds: Vec<Kind>,
    choices: Vec<Vec<Choice>>,
    /// The rated classes that read the shares or the turn.
    changeable: Vec<u32>,
}

fn has_view(rate: &Expression) -> bool {
    matches!(rate.node(), Node::Seen(..)) || rate.node().operands().any(has_view)
}

impl ByCounts {
    /// It gives `None` if the counts do not decide the rates, or if they make too many classes.
    pub(super) fn new(channels: &Arc<Channels>) -> Option<Self> {
        if channels.neighbours.space.is_well_mixed()
            || channels.reads.intersects(Reads::PLACE | Reads::STEP | Reads::WEIGHT)
        {
            return None;
        }
        let mut firsts = [IDLE; MOST_STATES];
        let mut terms = [[0; MOST_STATES]; MOST_STATES];
        let mut classes = 0;
        for state in StateSet::first(channels.states).iter().filter(|&state| !channels.of(state).is_empty()) {
            let mut counts = Vec::new();
            for channel in channels.of(state) {
                if has_view(&channel.rate) {
                    return None;
                }
                counts
                    .extend(channel.partner.map(StateSet::only).filter(|partner| !counts.contains(partner)));
                channel.rate.list_own_counts(&mut counts);
                // A rate that the neighbours share depends on how many they are.
                let all = StateSet::first(channels.states);
                let needs_degree =
                    channel.is_shared && channels.neighbours.space.is_uneven() && !counts.contains(&all);
                counts.extend(needs_degree.then_some(all));
            }
            let mut unit = 1u32;
            for counted in counts {
                counted.iter().for_each(|other| terms[usize::from(state)][usize::from(other)] += unit);
                unit = unit
                    .checked_mul(channels.neighbours.directions as u32 + 1)
                    .filter(|&it| it <= MOST_CLASSES)?;
            }
            firsts[usize::from(state)] = classes;
            classes += unit;
        }
        (classes <= MOST_CLASSES).then(|| Self {
            channels: channels.clone(),
            firsts,
            terms,
            kinds: vec![Kind::Unrated; classes as usize],
            choices: vec![Vec::new(); classes as usize],
            changeable: Vec::new(),
        })
    }

    /// The class of `cell`, which may be one whose cells are idle.
    #[inline(always)]
    fn class(&self, world: &Surroundings, cell: u32) -> u32 {
        let state = usize::from(world.cells[cell as usize]) % MOST_STATES;
        let (first, terms) = (self.firsts[state], &self.terms[state]);
        if first == IDLE {
            return IDLE;
        }
        let mut class = first;
        world.neighbours.for_each(cell, |other| {
            if let Some(&state) = world.cells.get(other as usize) {
                class = class.wrapping_add(terms[usize::from(state) % MOST_STATES]);
            }
        });
        class
    }

    #[inline(always)]
    fn put(&mut self, classes: &mut Classes, world: &Surroundings, cell: u32) -> Result<(), Fault> {
        let class = self.class(world, cell);
        if self.kinds.get(class as usize) == Some(&Kind::Unrated) {
            self.rate(classes, world, class, cell)?;
        }
        let is_active = self.kinds.get(class as usize) == Some(&Kind::Active);
        Ok(classes.put(cell, if is_active { class } else { IDLE })?)
    }

    /// Works out what the cells of `class` can do, from one `cell` of it.
    #[inline(never)]
    fn rate(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        class: u32,
        cell: u32,
    ) -> Result<(), Fault> {
        let own = world.site(cell);
        let choices = &mut self.choices[class as usize];
        choices.clear();
        let mut sum = 0.0;
        let mut is_changeable = false;
        for (place, channel) in self.channels.places_of(own.state).zip(self.channels.of(own.state)) {
            let links = channel.partner.map_or(1, |partner| world.count(own, StateSet::only(partner)));
            if links == 0 {
                continue;
            }
            let rate = links as f64 * channel.rate_at(world, own, &Pick::none(own))?;
            is_changeable |= channel.rate.reads().intersects(world.global());
            sum += rate;
            choices.extend((rate > 0.0).then_some(Choice {
                channel: place as u32,
                links: links as u32,
                sum,
            }));
        }
        let kind = &mut self.kinds[class as usize];
        if is_changeable && *kind == Kind::Unrated {
            self.changeable.push(class);
        }
        *kind = if is_changeable || sum > 0.0 { Kind::Active } else { Kind::Idle };
        classes.set_rate(class, sum);
        Ok(())
    }
}

impl Sorter for ByCounts {
    fn sort(&mut self, classes: &mut Classes, world: &Surroundings, cell: u32) -> Result<(), Fault> {
        self.put(classes, world, cell)
    }

    fn sort_after(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        event: &Event,
    ) -> Result<(), Fault> {
        event.try_each_change(|cell, _| {
            self.put(classes, world, cell)?;
            for other in world.neighbours.of(cell) {
                if self.firsts[usize::from(world.cells[other as usize]) % MOST_STATES] != IDLE {
                    self.put(classes, world, other)?;
                }
            }
            Ok(())
        })
    }

    fn rate_again(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        _: Changes,
    ) -> Result<usize, Fault> {
        for class in self.changeable.extract_if(.., |&mut class| classes.members(class).is_empty()) {
            self.kinds[class as usize] = Kind::Unrated;
        }
        for index in 0..self.changeable.len() {
            let class = self.changeable[index];
            self.rate(classes, world, class, classes.members(class)[0])?;
        }
        Ok(self.changeable.len())
    }

    #[inline(always)]
    fn draw_event(
        &mut self,
        _: &Classes,
        world: &Surroundings,
        Drawn { class, cell, rest, .. }: Drawn,
        generator: &mut Generator,
    ) -> Result<Option<Event>, Fault> {
        let choices = &self.choices[class as usize];
        let last = choices.len() - 1;
        let point = (rest >> 11) as f64 / (1u64 << 53) as f64 * choices[last].sum;
        let choice = choices[choices[..last].iter().filter(|choice| choice.sum <= point).count()];
        let channel = &self.channels.all[choice.channel as usize];
        let Some(partner) = channel.partner else { return Ok(Some(channel.event(cell, cell))) };
        // The count passes 0 at the neighbour that is drawn. Written so, the loop has no branch to miss.
        let mut to_pass = generator.below(choice.links.into()) as i32;
        let mut picked = cell;
        world.neighbours.for_each(cell, |other| {
            picked = std::hint::select_unpredictable(to_pass >= 0, other, picked);
            to_pass -= i32::from(world.cells.get(other as usize) == Some(&partner));
        });
        Ok(Some(channel.event(cell, picked)))
    }

    fn adopt(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        class: u32,
        cell: u32,
    ) -> Result<bool, Fault> {
        let fits = class != IDLE && self.class(world, cell) == class;
        if fits && self.kinds[class as usize] == Kind::Unrated {
            self.rate(classes, world, class, cell)?;
        }
        Ok(fits)
    }

    fn begin(&mut self, _: &mut Classes) {
        for class in self.changeable.drain(..) {
            self.kinds[class as usize] = Kind::Unrated;
        }
    }

    fn cycles(&self) -> [f64; 2] {
        let directions = self.channels.neighbours.usual_degree();
        let levels = f64::from(self.kinds.len().max(2).next_power_of_two().ilog2().div_ceil(3));
        let nodes: f64 = self.channels.all.iter().map(|channel| channel.rate.work(directions)).sum();
        [90.0 + directions * 25.0 * levels, 60.0 + 8.0 * nodes / self.channels.states as f64]
    }

    fn boxed_clone(&self) -> Box<dyn Sorter> {
        Box::new(self.clone())
    }
}
