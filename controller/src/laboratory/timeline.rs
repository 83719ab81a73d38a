//! The past of a laboratory's worlds, within a fixed memory.
//!
//! A quarter of that memory holds each of the latest turns, and half of it evenly spaced turns of all before
//! them. The last quarter is for undoing and redoing strokes.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use biotope_model::Turn;
use biotope_model::lattice::{Engine, Lattice};

use super::moment::Moment;
use super::thinned::Thinned;
use super::undo::Undo;

/// The most memory that a laboratory's past takes.
pub const TIMELINE_MEGABYTES: usize = 300;
/// No slider could tell more moments than these apart.
const MOST_MOMENTS: usize = 2048;
/// With fewer, there would be no room to undo and redo one stroke.
const LEAST_MOMENTS: usize = 8;
/// The tiled engine runs about ten turns in the time that it takes to copy its world. So from this many cells
/// up, only one turn in [`TILED_STRIDE`] is kept.
const LARGE_TILED_CELLS: u64 = 1 << 20;
const TILED_STRIDE: u64 = 64;

pub(super) struct Timeline {
    /// The bytes of each world's checkpoint.
    lengths: Vec<usize>,
    /// The turn that it began with, and the gap between the turns that it wants from there on.
    first: Turn,
    stride: u64,
    older: Thinned<Arc<Moment>>,
    latest: VecDeque<Arc<Moment>>,
    most_latest: usize,
    /// What the worlds are now, unless they have run to a turn that is not wanted.
    /// Later moments stay until the worlds go on from here.
    present: Arc<Moment>,
    undo: Undo,
}

impl Timeline {
    /// There is none for worlds of which too few copies fit in so many `bytes`.
    pub(super) fn of(worlds: &[Lattice], bytes: usize) -> Option<Self> {
        let lengths = Moment::lengths(worlds);
        let moments = (bytes / lengths.iter().copied().fold(0, usize::saturating_add)).min(MOST_MOMENTS);
        if moments < LEAST_MOMENTS {
            return None;
        }
        let present = Arc::new(Moment::of(worlds, &lengths).ok()?);
        let is_large_and_tiled = |world: &Lattice| {
            let settings = world.settings();
            settings.engine() == Engine::Tiled && settings.cells() >= LARGE_TILED_CELLS
        };
        Some(Self {
            lengths,
            first: present.turn,
            stride: if worlds.iter().any(is_large_and_tiled) { TILED_STRIDE } else { 1 },
            older: Thinned::new(moments as u64 / 2),
            latest: [present.clone()].into(),
            most_latest: moments / 4,
            present,
            undo: Undo::new(moments / 8),
        })
    }

    /// Whether a run that passes `turn` should [record](Self::record) it.
    pub(super) fn wants(&self, turn: Turn) -> bool {
        (turn.0 - self.first.0).is_multiple_of(self.stride)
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
    pub(super) fn record(&mut self, worlds: &[Lattice]) -> io::Result<()> {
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
