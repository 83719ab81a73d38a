//! Searches through every track of a game's length, of which there are 6561 at most.
//!
//! A track is known by its number in base 3, with F, D and I as the digits and the first obstacle
//! as the highest.

use std::collections::BTreeMap;

use super::difficulty::Difficulty;
use super::obstacle::Obstacle;
use super::pokemon::{Attributes, Pokemon};
use super::roster::Roster;
use super::score::Score;
use super::track::{Streak, Time, Track};
use crate::random::Generator;

const KINDS: usize = Obstacle::ALL.len();

/// The time of each track, by its number. Tracks that start alike share the work on that start.
fn every_time(attributes: Attributes, difficulty: Difficulty) -> Vec<Time> {
    let longer = |(streak, so_far): (Streak, Time)| {
        Obstacle::ALL.map(|kind| {
            let mut streak = streak;
            let time = streak.pass(kind, attributes);
            (streak, Time(so_far.0 + time.0))
        })
    };
    let mut tracks = vec![(Streak::default(), Time(0))];
    for _ in 0..difficulty.obstacles() {
        tracks = tracks.into_iter().flat_map(longer).collect();
    }
    tracks.into_iter().map(|(_, time)| time).collect()
}

fn track_numbered(number: usize, difficulty: Difficulty) -> Track {
    let digit = |place: u32| Obstacle::ALL[number / KINDS.pow(place) % KINDS];
    Track((0..difficulty.obstacles() as u32).rev().map(digit).collect())
}

/// The track on which `attributes` score most against a rival that takes `rival_time`. Of equals,
/// it is the first with F before D before I.
pub fn best_track(attributes: Attributes, difficulty: Difficulty, rival_time: Time) -> Track {
    let scores = every_time(attributes, difficulty).into_iter().map(|time| Score::of(time, rival_time));
    let best = scores.enumerate().rev().max_by_key(|&(_, score)| score);
    track_numbered(best.map_or(0, |(number, _)| number), difficulty)
}

/// The pairs of a rival and its track against which one Pokémon can win. On [`Difficulty::Exact`],
/// those against which too many of its tracks would win are left out.
pub struct Rivals<'a> {
    difficulty: Difficulty,
    /// For each time that a rival may take, whether it makes a game of this difficulty.
    is_winnable: Vec<bool>,
    /// Every other Pokémon, and on how many of its tracks the player can win.
    others: Vec<(&'a Pokemon, u64)>,
}

impl<'a> Rivals<'a> {
    /// The rivals that `player` has in `roster`. It is never its own rival.
    pub fn of(player: &Pokemon, roster: &'a Roster, difficulty: Difficulty) -> Self {
        let own = every_time(player.attributes, difficulty);
        let most_winning = difficulty.rarity().map_or(own.len(), |rarity| own.len() / rarity);
        let mut tracks_taking: BTreeMap<Time, usize> = BTreeMap::new();
        for time in own {
            *tracks_taking.entry(time).or_default() += 1;
        }
        let longest = u64::from(Attributes::BEST) * difficulty.obstacles() as u64;
        let can_win = |rival| {
            let wins = |time| Score::of(time, Time(rival)) >= difficulty.goal();
            let winning = tracks_taking.iter().filter(|&(&time, _)| wins(time)).map(|(_, count)| count);
            (1..=most_winning).contains(&winning.sum())
        };
        let mut rivals =
            Self { difficulty, is_winnable: (0..=longest).map(can_win).collect(), others: Vec::new() };
        // The order of the attributes does not change the count, so any roster has at most 286 to work out.
        let mut counts = BTreeMap::new();
        for other in roster.all().iter().filter(|other| other.name != player.name) {
            let mut sorted = other.attributes;
            sorted.0.sort_unstable();
            let count = *counts.entry(sorted).or_insert_with(|| rivals.tracks(sorted).count() as u64);
            rivals.others.push((other, count));
        }
        rivals
    }

    /// The numbers of the tracks on which a rival with `attributes` can be beaten.
    fn tracks(&self, attributes: Attributes) -> impl Iterator<Item = usize> {
        let times = every_time(attributes, self.difficulty).into_iter().enumerate();
        times.filter(|(_, time)| self.is_winnable[time.0 as usize]).map(|(number, _)| number)
    }

    /// How many pairs make a game that can be won.
    pub fn winnable(&self) -> u64 {
        self.others.iter().map(|(_, count)| count).sum()
    }

    /// How many pairs there are, winnable or not.
    pub fn possible(&self) -> u64 {
        self.others.len() as u64 * (KINDS as u64).pow(self.difficulty.obstacles() as u32)
    }

    /// One of the winnable pairs, each as likely as any other, if there is one.
    pub(super) fn draw(&self, generator: &mut Generator) -> Option<(&'a Pokemon, Track)> {
        let mut place = generator.below(self.winnable());
        for &(rival, count) in &self.others {
            if place < count {
                let number = self.tracks(rival.attributes).nth(place as usize)?;
                return Some((rival, track_numbered(number, self.difficulty)));
            }
            place -= count;
        }
        None
    }
}
