//! What a step does, remembered for each [entry](Layout::entry) from the first time that a step needs it.
//!
//! A step is a cell, a direction and a uniform number. Steps come at the rate Λ for each cell, so a channel whose
//! rate is r takes r / Λ of the numbers, times its [demand](Channel::demand). Most steps take none,
//! and one comparison with their entry's border tells so.

use std::sync::Arc;

use super::keys::Layout;
use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::engine::event::Outcome;
use crate::lattice::engine::fault::Fault;
use crate::lattice::model::expression::{Pick, Site, Surroundings};

/// A step's number is 1 - (chance - fraction) / `CHANCES`, with a chance from 1 up. So the steps that take a channel have
/// the highest chances, and an entry that is still zero lets every step through.
pub(super) const CHANCES: u32 = 1 << 26;

/// One item of an entry's list.
#[derive(Clone, Copy)]
enum Choice {
    /// A step takes this channel if its number is below this, and took no earlier one.
    Tabled(u32, f64),
    Live(u32),
    End,
}

#[derive(Clone)]
pub(in crate::lattice::engine) struct Memo {
    channels: Arc<Channels>,
    /// For each entry, the chance that a step must exceed to take any channel.
    pub(super) borders: Vec<u32>,
    /// For each entry, the chance above which a step surely takes its first channel, and what that does. Most events need
    /// no more.
    shortcuts: Vec<(u32, Option<Outcome>)>,
    /// For each entry, where its list begins, or 0 if it has none yet.
    starts: Vec<u32>,
    choices: Vec<Choice>,
    /// The entries that have a list.
    filled: Vec<u32>,
    pub(super) step_rate: f64,
    /// All of that holds for the turns that follow one of these.
    turns: std::ops::Range<u64>,
}

impl Memo {
    pub(super) fn new(channels: Arc<Channels>) -> Self {
        let [borders, starts, filled] = Default::default();
        Self {
            channels,
            borders,
            shortcuts: Vec::new(),
            starts,
            choices: Vec::new(),
            filled,
            step_rate: 0.0,
            turns: 0..0,
        }
    }

    /// Readies it for the turn that follows `turn`.
    pub(super) fn begin_turn(&mut self, layout: &Layout, turn: u64) {
        if self.turns.contains(&turn) {
            return;
        }
        if self.borders.is_empty() {
            self.borders = vec![0; layout.entries];
            self.shortcuts = vec![(0, None); layout.entries];
            self.starts = vec![0; layout.entries];
        }
        for entry in self.filled.drain(..) {
            self.borders[entry as usize] = 0;
            self.shortcuts[entry as usize] = (0, None);
            self.starts[entry as usize] = 0;
        }
        self.choices = vec![Choice::End];
        self.step_rate = self.channels.step_rate([turn; 2]);
        self.turns = turn..self.channels.next_change(turn);
    }

    /// What a step with this `chance` does, if that is all it takes to tell.
    #[inline(always)]
    pub(super) fn shortcut(&self, entry: usize, chance: u32) -> Option<Outcome> {
        let (border, outcome) = self.shortcuts[entry];
        outcome.filter(|_| chance > border)
    }

    /// Whether no step has needed `entry` yet.
    #[inline(always)]
    pub(super) fn lacks(&self, entry: usize) -> bool {
        self.starts[entry] == 0
    }

    /// Works out `entry`, from a cell that has it and the neighbour that this has picked.
    #[cold]
    pub(super) fn fill(
        &mut self,
        entry: usize,
        layout: &Layout,
        world: &Surroundings,
        own: Site,
        picked: Option<Pick>,
    ) -> Result<(), Fault> {
        let channels = &*self.channels;
        let partner = picked.map(|pick| pick.other.state);
        let is_on_link = channels.link_share > 0.0 && picked.is_some_and(|pick| pick.direction == 1);
        let suits = |&place: &usize| {
            let channel = &channels.all[place];
            [None, partner].contains(&channel.partner) && channel.is_on_links == is_on_link
        };
        let (tabled, live): (Vec<usize>, Vec<usize>) =
            channels.places_of(own.state).filter(suits).partition(|&place| layout.is_tabled[place]);
        let start = self.choices.len();
        let mut sum = 0.0;
        for place in tabled {
            let before = sum;
            self.add_probability(&mut sum, &channels.all[place], world, own, picked)?;
            self.choices.extend((sum > before).then_some(Choice::Tabled(place as u32, sum)));
        }
        if let Some(&Choice::Tabled(place, first)) = self.choices.get(start) {
            let border = CHANCES - (first.min(1.0) * f64::from(CHANCES)) as u32;
            self.shortcuts[entry] = (border, Some(channels.all[place as usize].outcome));
        }
        for place in live {
            let channel = &channels.all[place];
            let ceiling = channels.ceiling(channel, [world.turn; 2]);
            sum += ceiling * channel.demand / self.step_rate;
            self.choices.push(Choice::Live(place as u32));
        }
        self.choices.push(Choice::End);
        self.starts[entry] = start as u32;
        self.borders[entry] = CHANCES - libm::ceil(sum.min(1.0) * f64::from(CHANCES)) as u32;
        self.filled.push(entry as u32);
        Ok(())
    }

    fn add_probability(
        &self,
        sum: &mut f64,
        channel: &Channel,
        world: &Surroundings,
        own: Site,
        picked: Option<Pick>,
    ) -> Result<(), Fault> {
        let rate = channel.whole_rate_at(world, own, &picked.unwrap_or(Pick::none(own)))?;
        *sum += rate * channel.demand / self.step_rate;
        Ok(())
    }

    /// What a step with this `number` does, if anything. Its `entry` must be filled.
    pub(super) fn decide(
        &self,
        entry: usize,
        number: f64,
        world: &Surroundings,
        own: Site,
        picked: Option<Pick>,
    ) -> Result<Option<Outcome>, Fault> {
        let mut sum = 0.0;
        for &choice in &self.choices[self.starts[entry] as usize..] {
            let place = match choice {
                Choice::Tabled(place, border) => {
                    sum = border;
                    place
                }
                Choice::Live(place) => {
                    self.add_probability(&mut sum, &self.channels.all[place as usize], world, own, picked)?;
                    place
                }
                Choice::End => break,
            };
            if number < sum {
                return Ok(Some(self.channels.all[place as usize].outcome));
            }
        }
        Ok(None)
    }
}
