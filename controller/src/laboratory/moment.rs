//! A laboratory's worlds at one turn, stored to go back to.

use std::io;
use std::sync::OnceLock;

use biotope_model::Turn;
use biotope_model::lattice::{Engine, Lattice, Measure, Measuring, StoredWorld};

/// A stored world grows by a few bytes with each extinction.
const ROOM_TO_GROW: usize = 4096;

pub(super) struct Moment {
    pub(super) turn: Turn,
    worlds: Vec<StoredWorld>,
    /// Each measure of the model, and its value in each world once it has been measured.
    measured: Vec<(Measure, OnceLock<Vec<Option<f64>>>)>,
}

impl Moment {
    /// `lengths` are those that [`Moment::lengths`] gave of these `worlds`.
    pub(super) fn of(worlds: &[Lattice], lengths: &[usize]) -> io::Result<Self> {
        let stored = worlds.iter().zip(lengths).map(|(world, &length)| world.stored(length));
        let measures = Measure::ALL.iter().copied().chain(worlds[0].settings().model().measures());
        Ok(Self {
            turn: worlds[0].turn(),
            worlds: stored.collect::<Result<_, _>>()?,
            measured: measures.map(|it| (it, OnceLock::new())).collect(),
        })
    }

    /// The most bytes that each of `worlds` takes here, at any turn.
    pub(super) fn lengths(worlds: &[Lattice]) -> Vec<usize> {
        let length = |world: &Lattice| {
            let settings = world.settings();
            // The events engine may come to list every cell.
            let lists = if settings.engine() == Engine::Events { 4 * settings.cells() as usize } else { 0 };
            world.stored_length().map_or(usize::MAX, |length| length + ROOM_TO_GROW + lists)
        };
        worlds.iter().map(length).collect()
    }

    pub(super) fn worlds(&self) -> io::Result<Vec<Lattice>> {
        self.worlds.iter().map(StoredWorld::world).collect()
    }

    /// The value of `measure` in each world, if it has been measured.
    pub(super) fn measured(&self, measure: Measure) -> Option<&[Option<f64>]> {
        self.slot(measure)?.get().map(Vec::as_slice)
    }

    /// A world for which there is no memory now gets no value.
    pub(super) fn measure(&self, measure: Measure) {
        let value =
            |stored: &StoredWorld| stored.world().ok()?.measure(&Measuring::of(&[measure])).ok()?.values[0];
        if let Some(slot) = self.slot(measure) {
            slot.get_or_init(|| self.worlds.iter().map(value).collect());
        }
    }

    fn slot(&self, measure: Measure) -> Option<&OnceLock<Vec<Option<f64>>>> {
        self.measured.iter().find(|(known, _)| *known == measure).map(|(_, slot)| slot)
    }
}
