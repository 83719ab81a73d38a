//! The cells at which something can happen, in classes. All cells of a class begin events at one rate.

use super::sum_tree::SumTree;
use crate::memory::OutOfMemory;
use crate::memory::growth::{copy_of, grow_to, zeroed};

/// The class of a cell at which nothing can happen.
pub(super) const IDLE: u32 = u32::MAX;

#[derive(Default)]
struct Class {
    members: Vec<u32>,
    /// The rate of each.
    rate: f64,
}

pub(super) struct Classes {
    /// For each cell, its class plus 1, and its place among that class's members. Memory that nothing has touched thus
    /// holds idle cells.
    slots: Vec<[u32; 2]>,
    classes: Vec<Class>,
    /// The rate of each class as a whole.
    weights: SumTree,
}

impl Classes {
    /// All of so many `cells` are idle.
    pub(super) fn new(cells: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { slots: zeroed(cells)?, classes: Vec::new(), weights: SumTree::default() })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let copy = |class: &Class| Ok(Class { members: copy_of(&class.members)?, rate: class.rate });
        let classes = self.classes.iter().map(copy).collect::<Result<_, OutOfMemory>>()?;
        Ok(Self { slots: copy_of(&self.slots)?, classes, weights: self.weights.clone() })
    }

    /// How many classes there is room for.
    pub(super) fn len(&self) -> u32 {
        self.classes.len() as u32
    }

    /// Makes all cells idle.
    pub(super) fn clear(&mut self) {
        for (number, class) in
            self.classes.iter_mut().enumerate().filter(|(_, class)| !class.members.is_empty())
        {
            class.members.drain(..).for_each(|cell| self.slots[cell as usize] = [0; 2]);
            self.weights.set(number, 0.0);
        }
    }

    #[inline(always)]
    pub(super) fn class_of(&self, cell: u32) -> u32 {
        self.slots[cell as usize][0].wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn members(&self, class: u32) -> &[u32] {
        &self.classes[class as usize].members
    }

    pub(super) fn rate(&self, class: u32) -> f64 {
        self.classes[class as usize].rate
    }

    /// Gives each cell of `class` this `rate`. The class need not have existed.
    pub(super) fn set_rate(&mut self, class: u32, rate: f64) {
        let number = class as usize;
        if number >= self.classes.len() {
            self.classes.resize_with(number + 1, Class::default);
            self.weights.grow_to(number + 1);
        }
        self.classes[number].rate = rate;
        self.weights.set(number, self.classes[number].members.len() as f64 * rate);
    }

    /// Moves `cell` to a `class` that has a rate, or makes it [idle](IDLE).
    #[inline(always)]
    pub(super) fn put(&mut self, cell: u32, class: u32) -> Result<(), OutOfMemory> {
        let former = self.class_of(cell);
        if former == class { Ok(()) } else { self.transfer(cell, former, class) }
    }

    /// Moves `cell` to `class` from the `former` one, which the caller knows already.
    #[inline(always)]
    pub(super) fn transfer(&mut self, cell: u32, former: u32, class: u32) -> Result<(), OutOfMemory> {
        if let Some(Class { members, rate }) = self.classes.get_mut(former as usize) {
            let place = self.slots[cell as usize][1];
            self.slots[members[members.len() - 1] as usize][1] = place;
            members.swap_remove(place as usize);
            self.weights.set(former as usize, f64::from(members.len() as u32) * *rate);
        }
        let Some(Class { members, rate }) = self.classes.get_mut(class as usize) else {
            self.slots[cell as usize] = [0; 2];
            return Ok(());
        };
        if members.len() == members.capacity() {
            grow_to(members, members.len() + members.len() / 4 + 16)?;
        }
        self.slots[cell as usize] = [class + 1, members.len() as u32];
        members.push(cell);
        self.weights.set(class as usize, f64::from(members.len() as u32) * *rate);
        Ok(())
    }

    /// The rate of all events in the world.
    #[inline(always)]
    pub(super) fn total_rate(&self) -> f64 {
        if self.classes.len() == 1 { self.weights.first() } else { self.weights.total() }
    }

    /// The class in whose part of that total this `point` lies.
    #[inline(always)]
    pub(super) fn class_at(&self, point: f64) -> u32 {
        self.weights.find(point) as u32
    }
}
