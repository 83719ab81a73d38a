//! The past of a laboratory's worlds, within a fixed memory.
//!
//! A quarter of that memory holds each of the latest turns, and half of it evenly spaced turns of all before
//! them. The last quarter is for undoing and redoing strokes.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use biotope_model::Turn;

use super::lattice_world::LatticeWorld;
use super::moment::Moment;
use super::thinned::Thinned;
use super::undo::Undo;

/// The most memory that a laboratory's past takes.
pub const TIMELINE_MEGABYTES: usize = 300;
/// So many are finer than any slider.
const MOST_MOMENTS: usize = 2048;
/// With fewer, there would be no room to undo and redo one stroke.
const LEAST_MOMENTS: usize = 8;

pub(super) struct Timeline {
    /// The bytes of each world's checkpoint.
    lengths: Vec<usize>,
    older: Thinned<Arc<Moment>>,
    latest: VecDeque<Arc<Moment>>,
    most_latest: usize,
    /// What the worlds are now. Later moments stay until the worlds go on from here.
    present: Arc<Moment>,
    undo: Undo,
}

impl Timeline {
    /// There is none for worlds of which too few copies fit in so many `bytes`.
    pub(super) fn of<W: LatticeWorld>(worlds: &[W], bytes: usize) -> Option<Self> {
        let lengths = Moment::lengths(worlds);
        let moments = (bytes / lengths.iter().copied().fold(0, usize::saturating_add)).min(MOST_MOMENTS);
        if moments < LEAST_MOMENTS {
            return None;
        }
        let present = Arc::new(Moment::of(worlds, &lengths).ok()?);
        Some(Self {
            lengths,
            older: Thinned::new(moments as u64 / 2),
            latest: [present.clone()].into(),
            most_latest: moments / 4,
            present,
            undo: Undo::new(moments / 8),
        })
    }

    /// Earliest first.
    pub(super) fn moments(&self) -> impl DoubleEndedIterator<Item = &Arc<Moment>> {
        self.older.kept().iter().map(|(_, moment)| moment).chain(&self.latest)
    }

    pub(super) fn present(&self) -> &Arc<Moment> {
        &self.present
    }

    pub(super) fn undo(&self) -> &Undo {
        &self.undo
    }

    /// Makes the present the last moment.
    pub(super) fn forget_future(&mut self) {
        self.undo.forget_undone();
        if !self.latest.back().is_some_and(|last| Arc::ptr_eq(last, &self.present)) {
            self.end_with(self.present.clone());
        }
    }

    /// Makes `worlds` the present, and the last moment.
    pub(super) fn record<W: LatticeWorld>(&mut self, worlds: &[W]) -> io::Result<()> {
        self.present = Arc::new(Moment::of(worlds, &self.lengths)?);
        self.end_with(self.present.clone());
        Ok(())
    }

    fn end_with(&mut self, moment: Arc<Moment>) {
        self.older.forget_from(moment.turn);
        self.latest.truncate(self.latest.partition_point(|kept| kept.turn < moment.turn));
        if self.latest.len() == self.most_latest
            && let Some(oldest) = self.latest.pop_front()
        {
            self.older.offer(oldest.turn, || oldest);
        }
        self.latest.push_back(moment);
    }

    pub(super) fn begin_stroke(&mut self) {
        self.forget_future();
        self.undo.begin_stroke(self.present.clone());
    }

    /// Goes to the moment that is nearest to `turn`.
    pub(super) fn go_to(&mut self, turn: Turn) {
        if let Some(nearest) = self.moments().min_by_key(|moment| moment.turn.0.abs_diff(turn.0)).cloned() {
            self.undo.go_to(nearest.turn);
            self.present = nearest;
        }
    }

    pub(super) fn undo_stroke(&mut self) {
        self.undo.undo(&mut self.present);
    }

    pub(super) fn redo_stroke(&mut self) {
        self.undo.redo(&mut self.present);
    }
}
