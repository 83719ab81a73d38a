//! The fastest way to sort cells, where it can serve: by their states alone.
//!
//! Each cell tries all channels of its state, and a try comes to nothing if the picked neighbour is not the channel's
//! partner. An event then moves no neighbour to another class. This serves where rates are constant, and each state
//! that can do anything does so by itself in a fair share of its tries, as an infected cell recovers. So the cost still
//! follows the events.
//!
//! Where rates are per link and the degrees differ, each state has a class for each *rank* of degree. A node tries as many
//! links as the highest degree of its rank, and a try of one that it lacks comes to nothing.

use super::classes::{Classes, IDLE};
use super::description::Changes;
use super::sorter::{Drawn, Sorter};
use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::engine::event::{Event, Outcome};
use crate::lattice::engine::fault::Fault;
use crate::lattice::model::expression::Surroundings;
use crate::lattice::model::{ByState, MOST_STATES, State, StateSet};
use crate::random::Generator;

/// The least share of a cell's tries that must be events, whatever its neighbours.
const LEAST_SHARE: f64 = 0.1;

/// A try takes the first choice whose border lies above its number.
#[derive(Clone, Copy)]
struct Choice {
    border: u64,
    partner: Option<State>,
    outcome: Outcome,
    /// How many links it tries, if that goes by the rank.
    links: Option<u32>,
}

#[derive(Clone)]
pub(super) struct ByStateAlone {
    /// The rate of tries for each state, at the mean degree.
    pub(super) rates: ByState<f64>,
    /// The first class of each state, which is [`IDLE`] if it has no rate.
    classes: ByState<u32>,
    /// The rate of tries of each class, and its choices.
    of_classes: Vec<(f64, Vec<Choice>)>,
    has_ranks: bool,
    /// Whether all cells pick among the same power of two of directions.
    picks_by_bits: bool,
}

/// The rank of a node with this `degree`. The highest degree of rank r is 2ʳ.
#[inline(always)]
fn rank(degree: usize) -> u32 {
    degree.next_power_of_two().trailing_zeros()
}

/// The rate of tries of a cell with so many `links` and these `channels`, and its choices.
fn choices(channels: &[Channel], links: f64) -> (f64, Vec<Choice>) {
    let mut sum = 0.0;
    let sums = Vec::from_iter(channels.iter().map(|channel| {
        sum += channel.rate.as_number().unwrap_or(0.0).max(0.0) * channel.times_among(links);
        sum
    }));
    let choices = channels.iter().zip(sums).map(|(channel, so_far)| Choice {
        border: (so_far / sum * u64::MAX as f64) as u64,
        partner: channel.partner,
        outcome: channel.outcome,
        links: channel.is_on_links.then_some(links as u32),
    });
    (sum, choices.collect())
}

impl ByStateAlone {
    pub(super) fn new(channels: &Channels) -> Option<Self> {
        let (space, directions) = (&channels.neighbours.space, channels.neighbours.directions);
        if !channels.reads.is_empty() || directions == 0 {
            return None;
        }
        let mut sorter = Self {
            rates: [0.0; MOST_STATES],
            classes: [IDLE; MOST_STATES],
            of_classes: Vec::new(),
            has_ranks: channels.link_share > 0.0,
            picks_by_bits: !space.is_uneven() && directions.is_power_of_two() && directions <= u8::MAX.into(),
        };
        for state in StateSet::first(channels.states).iter().filter(|&state| !channels.of(state).is_empty()) {
            let own = channels.of(state);
            let alone = choices(&own[..own.partition_point(|channel| channel.partner.is_none())], 0.0).0;
            let usual = choices(own, space.mean_directions());
            if alone <= LEAST_SHARE * usual.0 {
                return None;
            }
            sorter.rates[usize::from(state)] = usual.0;
            sorter.classes[usize::from(state)] = sorter.of_classes.len() as u32;
            if sorter.has_ranks {
                sorter
                    .of_classes
                    .extend((0..=rank(directions)).map(|rank| choices(own, f64::from(1u32 << rank))));
            } else {
                sorter.of_classes.push(usual);
            }
        }
        Some(sorter)
    }

    /// The class that `cell` has in this `state`.
    #[inline(always)]
    fn class(&self, world: &Surroundings, cell: u32, state: State) -> u32 {
        let first = self.classes[usize::from(state) % MOST_STATES];
        if self.has_ranks {
            first.saturating_add(rank(world.neighbours.space.linked(cell).len()))
        } else {
            first
        }
    }
}

impl Sorter for ByStateAlone {
    fn sort(&mut self, classes: &mut Classes, world: &Surroundings, cell: u32) -> Result<(), Fault> {
        Ok(classes.put(cell, self.class(world, cell, world.cells[cell as usize]))?)
    }

    #[inline(always)]
    fn sort_after(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        event: &Event,
    ) -> Result<(), Fault> {
        event.try_each_change(
            #[inline(always)]
            |cell, [from, to]| {
                let [former, class] = [self.class(world, cell, from), self.class(world, cell, to)];
                Ok(classes.transfer(cell, former, class)?)
            },
        )
    }

    fn rate_again(&mut self, _: &mut Classes, _: &Surroundings, _: Changes) -> Result<usize, Fault> {
        Ok(0)
    }

    /// The channel is drawn by a word of its own, so that the processor soon knows which way it goes.
    #[inline(always)]
    fn draw_event(
        &mut self,
        _: &Classes,
        world: &Surroundings,
        Drawn { class, cell, rest, low }: Drawn,
        generator: &mut Generator,
    ) -> Result<Option<Event>, Fault> {
        let number = generator.word();
        let Some(&Choice { partner, outcome, links, .. }) =
            self.of_classes[class as usize].1.iter().find(|it| number < it.border)
        else {
            return Ok(None);
        };
        let Some(partner) = partner else { return Ok(Some(Event { cells: [cell; 2], outcome })) };
        let direction = if self.picks_by_bits {
            usize::from(low) & world.neighbours.directions.wrapping_sub(1)
        } else {
            let directions = links
                .map_or_else(|| world.neighbours.space.directions_of(cell as usize), |links| links as usize);
            ((u128::from(rest) * directions as u128) >> u64::BITS) as usize
        };
        let other = world.neighbours.towards(cell, direction);
        Ok((world.cells.get(other as usize) == Some(&partner))
            .then_some(Event { cells: [cell, other], outcome }))
    }

    fn adopt(&mut self, _: &mut Classes, world: &Surroundings, class: u32, cell: u32) -> Result<bool, Fault> {
        Ok(class != IDLE && self.class(world, cell, world.cells[cell as usize]) == class)
    }

    fn begin(&mut self, classes: &mut Classes) {
        for (class, &(rate, _)) in (0..).zip(&self.of_classes) {
            classes.set_rate(class, rate);
        }
    }

    fn can_rate_again(&self) -> bool {
        false
    }

    fn has_one_class(&self) -> bool {
        self.of_classes.len() == 1
    }

    fn cycles(&self) -> [f64; 2] {
        [if self.has_one_class() { 32.0 } else { 100.0 }, 15.0]
    }

    fn boxed_clone(&self) -> Box<dyn Sorter> {
        Box::new(self.clone())
    }
}
