//! A process as a list of channels: the things that a cell in one state can do, each with its rate simplified for
//! that state. The exact engine, the events engine and the judging of extinction all start from these.

use super::event::{Event, Outcome};
use super::fault::{self, Fault, ROUNDING, RateError};
use crate::lattice::model::expression::{
    Bounds, Expression, Known, Pick, RateContext, ReadCells, Reads, Site, Surroundings,
};
use crate::lattice::model::{MOST_STATES, Rates, Reaction, State, StateSet, Update};
use crate::lattice::space::steps::link_share;
use crate::lattice::space::{Neighbours, Space};

/// No run is longer, so a rate need have no ceiling beyond.
pub(super) const LAST_TURN: u64 = 1_000_000_000_000_000;
/// The bounds of all rates together are refined only as far as this many nodes are visited.
const MOST_REFINING: usize = 2_000_000;

#[derive(Clone)]
pub(in crate::lattice) struct Channel {
    pub(in crate::lattice) from: State,
    /// The state of the neighbour that it needs, if it is a reaction of two cells.
    pub(in crate::lattice) partner: Option<State>,
    /// What the two cells become. One cell's state stands twice.
    pub(in crate::lattice) to: [State; 2],
    pub(super) rate: Expression,
    /// Whether a cell's neighbours share that rate. If not, each has all of it, or the reaction needs none.
    pub(super) is_shared: bool,
    /// Whether it is taken in [steps along a link](crate::lattice::space::steps), and in no others.
    pub(super) is_on_links: bool,
    /// The rate of steps for each cell that has room for a rate of 1.
    pub(super) demand: f64,
    pub(super) outcome: Outcome,
    /// Its place among all channels.
    pub(super) number: u32,
    /// Its place among the model's lines. Only a rate that can be wrong needs one.
    pub(in crate::lattice) line: usize,
}

impl Channel {
    pub(in crate::lattice) fn reaction(&self) -> Reaction {
        match self.partner {
            Some(partner) => Reaction::Pair { from: [self.from, partner], to: self.to },
            None => Reaction::Single { from: self.from, to: self.to[0] },
        }
    }

    /// Its rate at `own`, on the link that this has picked.
    #[inline]
    pub(super) fn rate_at<Cells: ReadCells + ?Sized>(
        &self,
        world: &Surroundings<Cells>,
        own: Site,
        pick: &Pick,
    ) -> Result<f64, Fault> {
        let rate = self.whole_rate_at(world, own, pick)?;
        Ok(if self.is_shared {
            rate / world.neighbours.space.directions_of(own.cell as usize) as f64
        } else {
            rate
        })
    }

    /// The rate at a site, before it is shared among the neighbours.
    #[inline]
    pub(super) fn whole_rate_at<Cells: ReadCells + ?Sized>(
        &self,
        world: &Surroundings<Cells>,
        own: Site,
        pick: &Pick,
    ) -> Result<f64, Fault> {
        let rate = self.rate.as_number().unwrap_or_else(|| world.value(&self.rate, own, pick));
        fault::checked(rate).map_err(|wrong| self.fault(wrong, world, own))
    }

    /// How many times its rate a cell has, if it has so many `links` and each leads to a partner.
    pub(super) fn times_among(&self, links: f64) -> f64 {
        if self.partner.is_none() || self.is_shared { 1.0 } else { links }
    }

    pub(super) fn fault<Cells: ReadCells + ?Sized>(
        &self,
        wrong: RateError,
        world: &Surroundings<Cells>,
        own: Site,
    ) -> Fault {
        Fault::of_rate(wrong, self.line, world, own, self.partner)
    }

    #[inline(always)]
    pub(super) fn event(&self, cell: u32, picked: u32) -> Event {
        Event { cells: [cell, picked], outcome: self.outcome }
    }

    /// Its pick in a well-mixed world, where any cell in the partner's state is as good as another.
    pub(super) fn pick_of_any(&self, own: Site) -> Pick {
        Pick::none(Site { state: self.partner.unwrap_or(own.state), ..own })
    }
}

/// A channel that is open to a cell, on one link or by itself.
pub(in crate::lattice) struct Opening<'a> {
    pub(in crate::lattice) channel: &'a Channel,
    pub(super) pick: Pick,
    /// How many links it stands for. In a well-mixed world one stands for all that lead to the partner's state.
    pub(super) links: f64,
}

#[derive(Clone)]
pub(in crate::lattice) struct Channels {
    /// In the order of their states, and then of their partners. Those with none come first.
    pub(in crate::lattice) all: Vec<Channel>,
    /// Where those of each state begin.
    starts: [usize; MOST_STATES + 1],
    pub(in crate::lattice) neighbours: Neighbours,
    pub(in crate::lattice) states: usize,
    /// How many names its reactions have.
    pub(super) names: usize,
    pub(in crate::lattice) is_synchronous: bool,
    /// What any of the rates reads.
    pub(super) reads: Reads,
    /// The share of the steps that are along a link.
    pub(super) link_share: f64,
    /// How many neighbourhoods may be tried, to refine the bounds of one rate.
    most_neighbourhoods: usize,
}

impl Channels {
    pub(super) fn new(rates: &Rates, space: &Space) -> Self {
        let neighbours = Neighbours::new(space);
        let [fewest, most] = neighbours.degrees();

        let mut all = Vec::new();
        for rule in rates.as_rules() {
            for (from, partner, to) in changes(rule.reaction, rates.states) {
                let degree = (fewest == most).then_some(most);
                let context = RateContext { states: rates.states, own: Some(from), other: partner, degree };
                let rate = context.simplified(&rule.rate);
                let is_shared = partner.is_some() && !rule.is_per_link;
                let is_on_links = rule.is_per_link && space.is_uneven();
                let demand = if rule.is_per_link { space.mean_directions() } else { 1.0 };
                let outcome = Outcome::new(from, partner, to, rule.name);
                let line = rule.line;
                all.push(Channel {
                    from,
                    partner,
                    to,
                    rate,
                    is_shared,
                    is_on_links,
                    demand,
                    outcome,
                    number: 0,
                    line,
                });
            }
        }
        all.retain(|channel| channel.rate.as_number() != Some(0.0) && channel.demand > 0.0);
        all.sort_by_key(|channel| (channel.from, channel.partner));
        (0..).zip(&mut all).for_each(|(number, channel)| channel.number = number);
        let nodes: usize = all.iter().map(|channel| channel.rate.extent().nodes as usize).sum();
        let channels = Self {
            starts: std::array::from_fn(|state| {
                all.partition_point(|channel| usize::from(channel.from) < state)
            }),
            reads: all.iter().fold(Reads::empty(), |reads, channel| reads | channel.rate.reads()),
            all,
            neighbours,
            states: rates.states,
            names: rates.names,
            is_synchronous: rates.update == Update::Synchronous,
            most_neighbourhoods: MOST_REFINING / nodes.max(1000),
            link_share: 0.0,
        };
        if channels.all.iter().any(|channel| channel.is_on_links) {
            channels.with_link_steps()
        } else {
            channels
        }
    }

    /// Shares out the steps between the two kinds, by the rates of the first turn.
    fn with_link_steps(mut self) -> Self {
        let needed = |on_links: bool| {
            self.most_needed(|channel| {
                if channel.is_on_links == on_links { self.ceiling(channel, [0; 2]) } else { 0.0 }
            })
        };
        self.link_share = link_share(needed(false), needed(true));
        for channel in &mut self.all {
            channel.demand /= if channel.is_on_links { self.link_share } else { 1.0 - self.link_share };
        }
        self
    }

    /// Where those of a cell in `state` stand among all.
    #[inline]
    pub(super) fn places_of(&self, state: State) -> std::ops::Range<usize> {
        self.starts[usize::from(state)]..self.starts[usize::from(state) + 1]
    }

    #[inline]
    pub(super) fn of(&self, state: State) -> &[Channel] {
        &self.all[self.places_of(state)]
    }

    /// Whether an event changes the rates of cells anywhere in the world.
    pub(super) fn change_with_every_event(&self) -> bool {
        self.reads.contains(Reads::SHARES) || self.neighbours.space.is_well_mixed()
    }

    /// How many steps away a change can alter what a cell may do.
    pub(super) fn reach(&self) -> u32 {
        let of = |channel: &Channel| channel.rate.extent().reach.max(channel.partner.is_some().into());
        self.all.iter().map(of).max().unwrap_or(0)
    }

    /// Calls `visit` with all that `cell` could do, until that fails.
    #[inline]
    pub(in crate::lattice) fn for_each_opening<'a, Cells: ReadCells + ?Sized>(
        &'a self,
        world: &Surroundings<Cells>,
        own: Site,
        mut visit: impl FnMut(Opening<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for channel in self.of(own.state) {
            match channel.partner {
                None => visit(Opening { channel, pick: Pick::none(own), links: 1.0 })?,
                Some(state) if self.neighbours.space.is_well_mixed() => {
                    let links = world.count(own, StateSet::only(state)) as f64;
                    if links > 0.0 {
                        visit(Opening { channel, pick: channel.pick_of_any(own), links })?;
                    }
                }
                Some(state) => {
                    for (direction, cell) in self.neighbours.by_direction(own.cell) {
                        if world.cells.state(cell) == state {
                            let pick = Pick { by: own.cell, other: Site { cell, state }, direction };
                            visit(Opening { channel, pick, links: 1.0 })?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` with all that `cell` could do, and the rate of each.
    pub(in crate::lattice) fn for_each_rate<'a, Cells: ReadCells + ?Sized>(
        &'a self,
        world: &Surroundings<Cells>,
        cell: u32,
        mut visit: impl FnMut(Opening<'a>, f64),
    ) -> Result<(), Fault> {
        let own = world.site(cell);
        self.for_each_opening(world, own, |opening| {
            let rate = opening.links * opening.channel.rate_at(world, own, &opening.pick)?;
            visit(opening, rate);
            Ok(())
        })
    }

    /// The rate at which `cell` begins any event.
    pub(in crate::lattice) fn total_rate<Cells: ReadCells + ?Sized>(
        &self,
        world: &Surroundings<Cells>,
        cell: u32,
    ) -> Result<f64, Fault> {
        let mut total = 0.0;
        self.for_each_rate(world, cell, |_, rate| total += rate).map(|()| total)
    }

    /// Makes `sums` the probabilities of `cell` in a synchronous turn, each with all before it, unless they are wrong.
    pub(super) fn sum_probabilities(
        &self,
        world: &Surroundings,
        cell: u32,
        sums: &mut Vec<f64>,
    ) -> Result<(), Fault> {
        sums.clear();
        let own = world.site(cell);
        let mut sum = 0.0;
        for channel in self.of(own.state) {
            sum += channel.rate_at(world, own, &Pick::none(own))?;
            sums.push(sum);
            if sum > 1.0 + ROUNDING {
                return Err(channel.fault(RateError::Sum(sum), world, own));
            }
        }
        Ok(())
    }

    /// All that is known of any world of the process, from the first of these `turns` to the last.
    pub(in crate::lattice) fn known(&self, turns: [u64; 2]) -> Known<'_> {
        Known::new(&self.neighbours, StateSet::first(self.states), turns)
    }

    /// The values that the rate of `channel` can take. Interval arithmetic does not see that `n(a)` is the same
    /// in both places of `if(n(a) > 0, 1 / n(a), 0)`. So where it finds that a rate may be wrong, each
    /// neighbourhood that the cell can have is tried by itself.
    pub(in crate::lattice) fn bounds(&self, channel: &Channel, known: &Known) -> Bounds {
        let rough = self.rough_bounds(channel, known);
        if !may_be_wrong(rough) || self.neighbours.space.is_well_mixed() {
            return rough;
        }
        let Some(neighbourhoods) = self.neighbourhoods(channel, known.states) else { return rough };
        neighbourhoods
            .iter()
            .map(|states| known.bounds(&channel.rate.among(states)))
            .fold(Bounds::NONE, Bounds::join)
    }

    /// Where the degrees differ widely, those that are about the same are taken together. That bounds `n(a) / degree`.
    fn rough_bounds(&self, channel: &Channel, known: &Known) -> Bounds {
        let [fewest, most] = known.degrees.map(|degree| degree.max(channel.partner.is_some().into()));
        if self.neighbours.space.is_square() || !channel.rate.reads().contains(Reads::NEIGHBOURS) {
            return Known { degrees: [fewest, most], ..*known }.bounds(&channel.rate);
        }
        let last_like = |degree: usize| (degree + degree / 8).min(most);
        let firsts = std::iter::successors(Some(fewest), |&first| {
            Some(last_like(first) + 1).filter(|&next| next <= most)
        });
        let of_range = |first| Known { degrees: [first, last_like(first)], ..*known }.bounds(&channel.rate);
        firsts.map(of_range).fold(Bounds::NONE, Bounds::join)
    }

    /// The lists of `states` that the neighbours can have, as far as `channel` tells them apart, unless they are too many.
    fn neighbourhoods(&self, channel: &Channel, states: StateSet) -> Option<Vec<Vec<State>>> {
        let mut counts = Vec::new();
        channel.rate.list_own_counts(&mut counts);
        let are_alike = |a: State, b: State| counts.iter().all(|set| set.contains(a) == set.contains(b));
        let is_first = |&state: &State| !states.iter().any(|lower| lower < state && are_alike(lower, state));
        let kinds: Vec<State> = states.iter().filter(is_first).collect();
        let [fewest, most] = self.neighbours.degrees();
        if most > self.most_neighbourhoods {
            return None;
        }
        let mut all = Vec::new();
        // Each list is in ascending order, so that none comes twice.
        let mut lists = vec![Vec::new()];
        for degree in usize::from(channel.partner.is_some())..=most {
            if degree >= fewest {
                all.extend(lists.iter().map(|list| [list, channel.partner.as_slice()].concat()));
            }
            if all.len().max(lists.len()) > self.most_neighbourhoods {
                return None;
            }
            let longer = |list: &Vec<State>| {
                let next = kinds.iter().filter(|&kind| list.last() <= Some(kind));
                Vec::from_iter(next.map(|&kind| [&list[..], &[kind]].concat()))
            };
            lists = lists.iter().flat_map(longer).collect();
        }
        Some(all)
    }

    /// A rate that `channel` does not exceed in these `turns`. It is infinite if there is none.
    pub(super) fn ceiling(&self, channel: &Channel, turns: [u64; 2]) -> f64 {
        ceiling(self.bounds(channel, &self.known(turns)))
    }

    /// Whether any channel needs a neighbour.
    pub(super) fn has_pairs(&self) -> bool {
        self.all.iter().any(|channel| channel.partner.is_some())
    }

    /// About how many nodes one evaluation of the rate of `channel` visits.
    pub(super) fn nodes(&self, channel: &Channel) -> f64 {
        channel.rate.work(self.neighbours.usual_degree())
    }

    /// Lays end to end the channels that one step could take, each as long as the rate of steps that it needs at the
    /// given `rate`. It gives where each channel begins and ends.
    pub(super) fn stacked(&self, rate: impl Fn(&Channel) -> f64) -> impl Iterator<Item = [f64; 2]> {
        let mut alone = [0.0; MOST_STATES];
        let mut latest = (None, [0.0; 2]);
        self.all.iter().map(move |channel| {
            let cells = Some((channel.from, channel.partner));
            if latest.0 != cells {
                latest = (cells, [alone[usize::from(channel.from)], 0.0]);
            }
            let height = &mut latest.1[usize::from(channel.is_on_links)];
            let (start, end) = (*height, *height + rate(channel) * channel.demand);
            *height = end;
            if channel.partner.is_none() {
                alone[usize::from(channel.from)] = end;
            }
            [start, end]
        })
    }

    /// The rate of steps that has room for all channels, each at the given `rate`.
    pub(super) fn most_needed(&self, rate: impl Fn(&Channel) -> f64) -> f64 {
        self.stacked(rate).map(|[_, end]| end).fold(0.0, f64::max)
    }

    /// The rate of steps for each cell that has room for all rates in these `turns`.
    pub(super) fn step_rate(&self, turns: [u64; 2]) -> f64 {
        if self.is_synchronous { 1.0 } else { self.most_needed(|channel| self.ceiling(channel, turns)) }
    }

    /// The first turn after `turn` in which a rate may be another function of the cells.
    pub(in crate::lattice) fn next_change(&self, turn: u64) -> u64 {
        let is_steady_to =
            |last: u64| self.all.iter().all(|channel| self.known([turn, last]).is_steady(&channel.rate));
        if !self.reads.contains(Reads::TURN) {
            return u64::MAX;
        }
        let mut steady = turn;
        let mut stride = 1u64;
        while is_steady_to(steady.saturating_add(stride)) {
            steady = steady.saturating_add(stride);
            stride = stride.saturating_mul(2);
            if steady == u64::MAX {
                return steady;
            }
        }
        while stride > 1 {
            stride /= 2;
            if is_steady_to(steady.saturating_add(stride)) {
                steady = steady.saturating_add(stride);
            }
        }
        steady.saturating_add(1)
    }

    /// The line of a rate that is wrong whatever its surroundings, and how.
    pub(in crate::lattice) fn always_wrong(&self) -> Option<(usize, RateError)> {
        let known = self.known([0, u64::MAX]);
        for state in known.states.iter() {
            let mut least_sum = 0.0;
            for channel in self.of(state) {
                let Bounds { low, high, .. } = self.bounds(channel, &known);
                least_sum += low.max(0.0);
                let wrong = if low > high {
                    RateError::Value(f64::NAN)
                } else if high < -ROUNDING || low == f64::INFINITY {
                    RateError::Value(high)
                } else if self.is_synchronous && least_sum > 1.0 + ROUNDING {
                    RateError::Sum(least_sum)
                } else {
                    continue;
                };
                return Some((channel.line, wrong));
            }
        }
        None
    }
}

pub(super) fn may_be_wrong(bounds: Bounds) -> bool {
    bounds.may_be_nan || bounds.low < -ROUNDING || bounds.high == f64::INFINITY
}

/// How often a rate with these `bounds` must be tried. One that may be wrong is tried often enough to be found out.
pub(in crate::lattice) fn ceiling(bounds: Bounds) -> f64 {
    let negative = if bounds.low < -ROUNDING { (-bounds.low).min(1.0) } else { 0.0 };
    let ceiling = bounds.high.max(negative);
    if bounds.may_be_nan && ceiling == 0.0 { 1.0 } else { ceiling }
}

/// The state, the partner and the outcome of each channel that `reaction` has among so many `states`.
fn changes(reaction: Reaction, states: usize) -> Vec<(State, Option<State>, [State; 2])> {
    match reaction {
        Reaction::Single { from, to } => vec![(from, None, [to; 2])],
        Reaction::Pair { from, to } => vec![(from[0], Some(from[1]), to)],
        Reaction::Swap => {
            reaction.spelled_out(states).into_iter().flat_map(|pair| changes(pair, states)).collect()
        }
    }
}
