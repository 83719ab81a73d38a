//! The way to sort cells that serves any model: by evaluating their rates.
//!
//! Cells with one [description](super::description) are a class, which lasts as long as it has a cell.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::classes::{Classes, IDLE};
use super::description::{Changes, describe};
use super::sorter::{Drawn, Sorter};
use crate::lattice::engine::channels::Channels;
use crate::lattice::engine::event::Event;
use crate::lattice::engine::fault::Fault;
use crate::lattice::model::State;
use crate::lattice::model::expression::Surroundings;
use crate::random::Generator;

#[derive(Clone)]
pub(super) struct ByRates {
    channels: Arc<Channels>,
    reach: u32,
    numbers: FxHashMap<Arc<[u64]>, u32>,
    /// The description of each class, if it has a cell.
    descriptions: Vec<Option<Arc<[u64]>>>,
    /// The numbers below the highest that no class has. A new class takes the lowest.
    free: BTreeSet<u32>,
    /// The classes that read the shares or the turn, with those that change most often last.
    changeable: BTreeSet<(Changes, u32)>,
    // These are kept only to spare allocations.
    words: Vec<u64>,
    affected: Vec<u32>,
    candidates: Vec<(f64, Event, Option<State>)>,
}

impl ByRates {
    pub(super) fn new(channels: &Arc<Channels>) -> Self {
        Self {
            channels: channels.clone(),
            reach: channels.reach(),
            numbers: FxHashMap::default(),
            descriptions: Vec::new(),
            free: BTreeSet::new(),
            changeable: BTreeSet::new(),
            words: Vec::new(),
            affected: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// Opens `class` for the cells that its words describe, of which `cell` is one.
    fn open(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        class: u32,
        cell: u32,
        changes: Changes,
    ) -> Result<(), Fault> {
        let rate = match self.words[..] {
            [sum] => f64::from_bits(sum),
            _ => self.channels.total_rate(world, cell)?,
        };
        classes.set_rate(class, rate);
        self.changeable.extend((changes != Changes::Never).then_some((changes, class)));
        self.free.extend(self.descriptions.len() as u32..class);
        self.free.remove(&class);
        self.descriptions.resize(self.descriptions.len().max(class as usize + 1), None);
        let description: Arc<[u64]> = self.words[..].into();
        self.numbers.insert(description.clone(), class);
        self.descriptions[class as usize] = Some(description);
        Ok(())
    }

    /// Draws a cell in `state` other than `cell`, of a well-mixed world that has one.
    fn draw_partner(
        classes: &Classes,
        world: &Surroundings,
        cell: u32,
        state: State,
        generator: &mut Generator,
    ) -> u32 {
        loop {
            let mut to_pass = generator.below(world.counts[usize::from(state)]) as usize;
            let all = (0..classes.len()).map(|class| classes.members(class));
            for members in
                all.filter(|members| members.first().is_some_and(|&it| world.site(it).state == state))
            {
                match members.get(to_pass) {
                    Some(&other) if other != cell => return other,
                    Some(_) => break,
                    None => to_pass -= members.len(),
                }
            }
        }
    }
}

impl Sorter for ByRates {
    fn sort(&mut self, classes: &mut Classes, world: &Surroundings, cell: u32) -> Result<(), Fault> {
        let changes = describe(&self.channels, world, cell, &mut self.words)?;
        let class = match self.numbers.get(&self.words[..]) {
            _ if self.words == [0] => IDLE,
            Some(&class) => class,
            None => {
                let class = self.free.first().copied().unwrap_or(self.descriptions.len() as u32);
                self.open(classes, world, class, cell, changes)?;
                class
            }
        };
        let former = classes.class_of(cell);
        classes.put(cell, class)?;
        if former != IDLE
            && classes.members(former).is_empty()
            && let Some(description) = self.descriptions[former as usize].take()
        {
            self.numbers.remove(&description);
            for changes in [Changes::WithTurns, Changes::WithEvents] {
                self.changeable.remove(&(changes, former));
            }
            self.free.insert(former);
        }
        Ok(())
    }

    fn sort_after(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        event: &Event,
    ) -> Result<(), Fault> {
        let mut affected = std::mem::take(&mut self.affected);
        affected.clear();
        event.for_each_change(|cell, _| affected.push(cell));
        world.neighbours.widen(&mut affected, self.reach);
        affected.iter().try_for_each(|&cell| self.sort(classes, world, cell))?;
        self.affected = affected;
        Ok(())
    }

    fn rate_again(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        changes: Changes,
    ) -> Result<usize, Fault> {
        let mut rated = 0;
        for &(_, class) in self.changeable.range((changes, 0)..) {
            rated += 1;
            classes.set_rate(class, self.channels.total_rate(world, classes.members(class)[0])?);
        }
        Ok(rated)
    }

    fn draw_event(
        &mut self,
        classes: &Classes,
        world: &Surroundings,
        Drawn { cell, .. }: Drawn,
        generator: &mut Generator,
    ) -> Result<Option<Event>, Fault> {
        let Self { channels, candidates, .. } = self;
        let mut sum = 0.0;
        candidates.clear();
        channels.for_each_rate(world, cell, |opening, rate| {
            sum += rate;
            let event = opening.channel.event(cell, opening.pick.other.cell);
            candidates.extend((rate > 0.0).then_some((sum, event, opening.channel.partner)));
        })?;
        let point = generator.fraction() * sum;
        let drawn = candidates.iter().find(|&&(sum, ..)| point < sum).or(candidates.last());
        let Some(&(_, mut event, partner)) = drawn else { unreachable!("a cell that is drawn has a rate") };
        if let Some(state) = partner.filter(|_| world.neighbours.space.is_well_mixed()) {
            event.cells[1] = Self::draw_partner(classes, world, cell, state, generator);
        }
        Ok(Some(event))
    }

    fn adopt(
        &mut self,
        classes: &mut Classes,
        world: &Surroundings,
        class: u32,
        cell: u32,
    ) -> Result<bool, Fault> {
        let changes = describe(&self.channels, world, cell, &mut self.words)?;
        // Each cell can have a class of its own, and one more is open while a cell moves.
        if class as usize > world.cells.len() || self.words == [0] {
            return Ok(false);
        }
        if self.descriptions.get(class as usize).is_none_or(Option::is_none)
            && !self.numbers.contains_key(&self.words[..])
        {
            self.open(classes, world, class, cell, changes)?;
        }
        Ok(self.numbers.get(&self.words[..]) == Some(&class))
    }

    fn begin(&mut self, _: &mut Classes) {
        *self = Self::new(&self.channels);
    }

    fn cycles(&self) -> [f64; 2] {
        let channels = &self.channels;
        let directions = channels.neighbours.usual_degree();
        let states = channels.states as f64;
        let of_channel = |links: f64, work: f64| 15.0 + links * (20.0 + 8.0 * work);
        let all = channels.all.iter().map(|channel| {
            let links = if channel.partner.is_some() { directions / states } else { 1.0 };
            of_channel(links, channel.rate.work(directions))
        });
        let a_cell = 60.0 + all.sum::<f64>() / states;
        [200.0 + (channels.neighbours.cells_within(self.reach) + 1.0) * a_cell, a_cell]
    }

    fn boxed_clone(&self) -> Box<dyn Sorter> {
        Box::new(self.clone())
    }
}
