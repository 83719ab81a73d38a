//! Takes steps at rates that see their surroundings, in a world or in one tile of it.

use super::drawn::{Drawn, MOST_DRAWN};
use super::keys::Layout;
use super::memo::{CHANCES, Memo};
use crate::lattice::engine::event::{Event, Outcome};
use crate::lattice::engine::fault::Fault;
use crate::lattice::engine::ledger::Ledger;
use crate::lattice::engine::turn::Countdown;
use crate::lattice::model::State;
use crate::lattice::model::expression::{Pick, Surroundings};
use crate::lattice::space::{BEYOND, Neighbours};
use crate::random::Generator;

/// A slice of work reckons with this many cycles for a step, apart from its live rates.
pub(super) const SLOW_STEP_CYCLES: f64 = 40.0;

/// A cell, and the neighbour that it picks.
#[derive(Clone, Copy)]
struct Step {
    cell: u32,
    /// This is [`BEYOND`] if there is none.
    other: u32,
    direction: usize,
    chance: u32,
    entry: usize,
}

/// What the inner loops work on.
pub(super) struct Stepping<'a> {
    pub(super) cells: &'a mut [State],
    pub(super) ledger: &'a mut Ledger,
    pub(super) neighbours: &'a Neighbours,
    pub(super) layout: &'a Layout,
    pub(super) memo: &'a mut Memo,
    /// The column and the row of cell 0 in the world.
    pub(super) corner: [u32; 2],
    pub(super) turn: u64,
}

impl Stepping<'_> {
    /// Takes the steps that have been `drawn`, and keeps the `keys` true. They follow so many `earlier` ones of `all`.
    pub(super) fn take_steps(
        &mut self,
        keys: &mut [u16],
        drawn: &Drawn,
        earlier: u64,
        all: Countdown,
        generator: &mut Generator,
    ) -> Result<(), Fault> {
        if self.layout.has_pairs {
            self.take_drawn::<true>(keys, drawn, earlier, all, generator)
        } else {
            self.take_drawn::<false>(keys, drawn, earlier, all, generator)
        }
    }

    #[inline(never)]
    fn take_drawn<const PICKS: bool>(
        &mut self,
        keys: &mut [u16],
        drawn: &Drawn,
        earlier: u64,
        all: Countdown,
        generator: &mut Generator,
    ) -> Result<(), Fault> {
        let step_length = all.moment(0);
        let mut next = 0;
        while let Some((index, entry)) = self.next_candidate::<PICKS>(keys, drawn, next) {
            let other = if PICKS { drawn.others[index] } else { BEYOND };
            let direction = drawn.directions[index] as usize;
            let step =
                Step { cell: drawn.cells[index], other, direction, chance: drawn.chances[index], entry };
            next = index + 1;
            if let Some(event) = self.decide(step, generator)? {
                event.for_each_change(
                    #[inline(always)]
                    |cell, [from, to]| self.layout.follow(keys, self.neighbours, cell, from, to),
                );
                self.ledger.apply(
                    self.cells,
                    &event,
                    earlier.wrapping_add(next as u64) as i64 as f64 * step_length,
                );
            }
        }
        Ok(())
    }

    /// The first of the `drawn` steps from `first` on that passes its border, with its entry.
    #[inline(always)]
    fn next_candidate<const PICKS: bool>(
        &self,
        keys: &[u16],
        drawn: &Drawn,
        first: usize,
    ) -> Option<(usize, usize)> {
        let borders = &self.memo.borders[..];
        (first..drawn.len.min(MOST_DRAWN)).find_map(|index| {
            let key = keys[drawn.cells[index] as usize];
            let entry = if PICKS {
                self.layout.entry(
                    key,
                    keys.get(drawn.others[index] as usize).copied(),
                    drawn.directions[index] as usize,
                )
            } else {
                key.into()
            };
            (drawn.chances[index] > borders[entry]).then_some((index, entry))
        })
    }

    /// Takes one step among cells that keep no keys. Such steps need not come in the order of their moments.
    #[inline]
    pub(super) fn take_without_keys(
        &mut self,
        cell: u32,
        direction: usize,
        chance: u32,
        moment: f64,
        generator: &mut Generator,
    ) -> Result<(), Fault> {
        let key_of = |cell| self.layout.key_of(self.cells, self.neighbours, cell);
        let (other, entry) = if self.layout.has_pairs {
            let other = self.neighbours.towards(cell, direction);
            (other, self.layout.entry(key_of(cell), (other != BEYOND).then(|| key_of(other)), direction))
        } else {
            (BEYOND, key_of(cell).into())
        };
        if chance > self.memo.borders[entry]
            && let Some(event) = self.decide(Step { cell, other, direction, chance, entry }, generator)?
        {
            self.ledger.apply_out_of_order(self.cells, &event, moment);
        }
        Ok(())
    }

    #[inline(always)]
    fn decide(&mut self, step: Step, generator: &mut Generator) -> Result<Option<Event>, Fault> {
        let outcome = match self.memo.shortcut(step.entry, step.chance) {
            None => self.decide_slowly(step, generator)?,
            outcome => outcome,
        };
        Ok(outcome.map(|outcome| Event { cells: [step.cell, step.other], outcome }))
    }

    #[inline(never)]
    fn decide_slowly(&mut self, step: Step, generator: &mut Generator) -> Result<Option<Outcome>, Fault> {
        let world =
            Surroundings { corner: self.corner, ..self.ledger.world(self.cells, self.neighbours, self.turn) };
        let own = world.site(step.cell);
        let picked = (step.other != BEYOND).then(|| Pick {
            by: step.cell,
            other: world.site(step.other),
            direction: step.direction,
        });
        if self.memo.lacks(step.entry) {
            self.memo.fill(step.entry, self.layout, &world, own, picked)?;
            // What the memo holds must change no run, so this step draws only what it would have with the entry there.
            let outcome = self.memo.shortcut(step.entry, step.chance);
            if outcome.is_some() || step.chance <= self.memo.borders[step.entry] {
                return Ok(outcome);
            }
        }
        let number =
            (f64::from(CHANCES.wrapping_sub(step.chance)) + generator.fraction()) / f64::from(CHANCES);
        self.memo.decide(step.entry, number, &world, own, picked)
    }
}
