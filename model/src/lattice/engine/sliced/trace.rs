//! When in a turn each lane last had a cell in each state. For a state that is gone, that is the moment of its loss.
//!
//! The kernels keep no such record, so that they stay fast. A traced list of steps is run in pieces whose steps share
//! no cell, and before each piece the states of its cells are noted.

use super::lanes::{Lanes, WORD};
use super::planes::Planes;
use super::step_list::StepList;
use crate::lattice::model::{ByState, MOST_STATES};

/// The most steps in a piece.
const LONGEST_PIECE: usize = 32;

/// The trace of one block.
#[derive(Clone)]
pub(in crate::lattice) struct Trace {
    /// The lanes that are traced.
    wanted: Lanes,
    /// For each lane and state, the number of the last step that found such a cell, from 1. It is 0 if none has.
    last_steps: Vec<ByState<f64>>,
    /// The words of both cells of each step of the list so far.
    words: Vec<u64>,
}

impl Trace {
    pub(in crate::lattice) fn new(wanted: Lanes, block: &Planes) -> Self {
        let lanes = if wanted == Lanes::NONE { 0 } else { block.lanes().len() };
        Self { wanted, last_steps: vec![[0.0; MOST_STATES]; lanes], words: Vec::new() }
    }

    /// Notes the cells of `piece`, which `block` is about to run.
    pub(super) fn note(&mut self, piece: &StepList, block: &Planes) {
        if self.wanted == Lanes::NONE {
            return;
        }
        for cell in (0..piece.len).flat_map(|step| [piece.first[step], piece.second[step]]) {
            let places = block.place(cell as usize, 0, 0)..block.place(cell as usize, block.depth(), 0);
            self.words.extend(&block.memory()[places]);
        }
    }

    /// Ends a list. `number` gives that of each of its steps in the turn.
    pub(super) fn end_list(&mut self, block: &Planes, number: impl Fn(usize) -> f64) {
        let mut unseen = [self.wanted; MOST_STATES];
        let cells = self.words.chunks(block.depth() * block.words().len());
        for (index, words) in cells.enumerate().rev() {
            for (state, unseen) in unseen[..block.states()].iter_mut().enumerate() {
                let seen = lanes_in_state(words, block.words().len(), state) & *unseen;
                if seen != Lanes::NONE {
                    seen.iter().for_each(|lane| self.last_steps[lane][state] = number(index / 2));
                    *unseen = *unseen & !seen;
                }
            }
        }
        self.words.clear();
    }

    /// For each state, when `lane` last had it, from 0 to 1. `steps` gives how many each lane of a word has taken.
    pub(super) fn last_seen(&self, lane: usize, steps: impl Fn(usize) -> u64) -> ByState<f64> {
        let steps = steps(lane % WORD) as f64;
        self.last_steps[lane].map(|step| step.min(steps) / (steps + 1.0))
    }
}

/// The lanes in which a cell is in `state`. Its `words` are its planes, each of so many words in `width`.
fn lanes_in_state(words: &[u64], width: usize, state: usize) -> Lanes {
    let mut lanes = !Lanes::NONE;
    for (plane, words) in words.chunks(width).enumerate() {
        let unwanted = if state >> plane & 1 == 1 { 0 } else { u64::MAX };
        lanes.0.iter_mut().zip(words).for_each(|(lanes, word)| *lanes &= word ^ unwanted);
    }
    lanes
}

/// Makes `piece` the steps of `list` from `start` on, up to the first that shares a cell with an earlier one of them.
pub(super) fn cut_piece(list: &StepList, start: usize, piece: &mut StepList) {
    // A bit for each remainder of a cell's number. Two cells with the same only end the piece sooner.
    let mut taken = [0u64; 16];
    let mut is_free = |cell: u32| {
        let (word, bit) = (&mut taken[cell as usize / 64 % 16], 1 << (cell % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    let steps = start..list.len.min(start + LONGEST_PIECE);
    let free = steps.take_while(|&step| is_free(list.first[step]) && is_free(list.second[step]));
    let steps = start..start + free.count().max(1);
    piece.make_room(LONGEST_PIECE);
    piece.len = steps.len();
    let columns = [&mut piece.first, &mut piece.second, &mut piece.chance, &mut piece.marks];
    for (own, all) in columns.into_iter().zip([&list.first, &list.second, &list.chance, &list.marks]) {
        own[..steps.len()].copy_from_slice(&all[steps.clone()]);
    }
    piece.directions.clear();
    piece.directions.extend(list.directions.get(steps.clone()).unwrap_or_default());
    piece.picks.clear();
    piece.picks.extend(list.picks.get(steps.clone()).unwrap_or_default());
    piece.picks.resize(LONGEST_PIECE, 0);
    piece.takers.clear();
    piece.takers.extend(list.takers.get(steps).unwrap_or_default());
}
