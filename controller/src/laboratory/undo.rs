//! Undoing strokes of the brush. Paint spreads as a world runs, so to undo it is to go back to before it.

use std::sync::Arc;

use biotope_model::Turn;

use super::moment::Moment;

pub(super) struct Undo {
    most: usize,
    /// The moment before each stroke, earliest first.
    befores: Vec<Arc<Moment>>,
    /// How many of those strokes the present has.
    in_force: usize,
    /// The moment at which each stroke was undone, the latest undoing last.
    undone: Vec<Arc<Moment>>,
}

impl Undo {
    /// It keeps the last `most` strokes.
    pub(super) fn new(most: usize) -> Self {
        Self { most, befores: Vec::new(), in_force: 0, undone: Vec::new() }
    }

    pub(super) fn can_undo(&self) -> bool {
        self.in_force > 0
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Drops the strokes that the present does not have.
    pub(super) fn forget_undone(&mut self) {
        self.befores.truncate(self.in_force);
        self.undone.clear();
    }

    pub(super) fn begin_stroke(&mut self, before: Arc<Moment>) {
        self.forget_undone();
        if self.befores.len() == self.most {
            self.befores.remove(0);
        }
        self.befores.push(before);
        self.in_force = self.befores.len();
    }

    /// Follows a move along the time line, on which a turn has all the strokes that were made up to it.
    pub(super) fn go_to(&mut self, turn: Turn) {
        self.in_force = self.befores.partition_point(|before| before.turn <= turn);
        self.undone.clear();
    }

    pub(super) fn undo(&mut self, present: &mut Arc<Moment>) {
        if self.can_undo() {
            self.in_force -= 1;
            self.undone.push(std::mem::replace(present, self.befores[self.in_force].clone()));
        }
    }

    pub(super) fn redo(&mut self, present: &mut Arc<Moment>) {
        if let Some(moment) = self.undone.pop() {
            self.in_force += 1;
            *present = moment;
        }
    }
}
