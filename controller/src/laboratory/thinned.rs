//! Something for each turn of a run, of which ever fewer are kept as the run grows long.

use biotope_model::Turn;

/// Items at evenly spaced turns, from the first turn on.
#[derive(Clone)]
pub(super) struct Thinned<T> {
    most: u64,
    kept: Vec<(Turn, T)>,
}

impl<T> Thinned<T> {
    /// It keeps up to `most` items, and at least half as many of a run that has had them.
    pub(super) fn new(most: u64) -> Self {
        Self { most, kept: Vec::new() }
    }

    /// Calls `item` if this `turn` is one to keep. It must be later than all that are kept.
    pub(super) fn offer(&mut self, turn: Turn, item: impl FnOnce() -> T) {
        let first = self.kept.first().map_or(turn, |&(first, _)| first);
        let stride = ((turn.0 - first.0) / self.most + 1).next_power_of_two();
        let is_on_stride = |turn: Turn| (turn.0 - first.0).is_multiple_of(stride);
        if !is_on_stride(turn) {
            return;
        }
        if self.kept.len() as u64 == self.most {
            self.kept.retain(|&(turn, _)| is_on_stride(turn));
        }
        self.kept.push((turn, item()));
    }

    /// Drops `turn` and all after it.
    pub(super) fn forget_from(&mut self, turn: Turn) {
        self.kept.truncate(self.kept.partition_point(|&(kept, _)| kept < turn));
    }

    pub(super) fn kept(&self) -> &[(Turn, T)] {
        &self.kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_within_its_limit_and_grows_fine_again_after_going_back() {
        let mut thinned = Thinned::new(5);
        let turns = |thinned: &Thinned<()>| Vec::from_iter(thinned.kept().iter().map(|(turn, ())| turn.0));
        for turn in 100..=170 {
            thinned.offer(Turn(turn), || ());
            assert!(thinned.kept().len() <= 5);
        }
        assert_eq!(turns(&thinned), [100, 116, 132, 148, 164]);
        thinned.forget_from(Turn(101));
        for turn in 101..=103 {
            thinned.offer(Turn(turn), || ());
        }
        assert_eq!(turns(&thinned), [100, 101, 102, 103]);
    }
}
