//! Who came from whom.

use std::fmt;
use std::sync::Arc;

use super::Dna;
use crate::Turn;

/// A vehicle knows this many of its ancestors.
pub(super) const KNOWN_ANCESTORS: usize = 10;

/// Vehicles are numbered from 1, in the order of their births.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VehicleId(pub u64);

impl fmt::Display for VehicleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What is known of a vehicle from its birth on, and after its death.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Birth {
    /// Its number.
    pub id: VehicleId,
    /// The turn in which it was born: 0 for the first vehicles.
    pub turn: Turn,
    /// Its genes.
    pub dna: Dna,
}

/// A list of ancestors whose tail relatives share. At twice the known length it is copied and cut,
/// so a birth costs two links on average, and the rest is freed.
#[derive(Clone, Debug, Default)]
pub(super) struct Lineage(Option<Arc<Link>>);

#[derive(Debug)]
struct Link {
    birth: Birth,
    earlier: Lineage,
    length: usize,
}

impl Lineage {
    /// From ancestors with the latest first.
    pub(super) fn of(ancestors: &[Birth]) -> Self {
        ancestors.iter().rfold(Self::default(), |earlier, &birth| earlier.followed_by(birth))
    }

    /// The lineage of a child of `parent`, whose own lineage this is.
    pub(super) fn followed_by(&self, parent: Birth) -> Self {
        let earlier = match self.length() < 2 * KNOWN_ANCESTORS {
            true => self.clone(),
            false => Self::of(&Vec::from_iter(self.known().copied())),
        };
        Self(Some(Arc::new(Link { birth: parent, length: earlier.length() + 1, earlier })))
    }

    fn length(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.length)
    }

    pub(super) fn known(&self) -> impl Iterator<Item = &Birth> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref());
        links.take(KNOWN_ANCESTORS).map(|link| &link.birth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_knows_its_last_ten_and_frees_the_distant_ones() {
        let (mut lineage, mut links) = (Lineage::default(), Vec::new());
        for id in 1..=1000 {
            lineage = lineage.followed_by(Birth { id: VehicleId(id), turn: Turn(id), dna: Dna([0.0; 4]) });
            links.extend(lineage.0.as_ref().map(Arc::downgrade));
            assert!(lineage.known().map(|birth| birth.id.0).eq((1..=id).rev().take(10)));
        }
        assert!(links[..980].iter().all(|link| link.upgrade().is_none()));
    }
}
