//! Pairs of cells at one distance along an axis, and how often their states differ.

use super::picture::Picture;
use crate::cells::OUTSIDE;
use crate::lattice::model::State;
use crate::lattice::space::{Space, Step, Stretch};

/// C(r) goes no further than this, which only a ring could.
const LONGEST_DISTANCE: u32 = 2048;
/// Sums that fit a byte keep the vector lanes narrow.
const CELLS_A_BYTE_SUM: usize = 192;

/// The share of a lattice's sides that each of these numbers of `differing` ones is, if it has any.
pub(in crate::lattice) fn interface_of(differing: &[u64], space: &Space) -> Vec<Option<f64>> {
    let sides: u64 = space.sides().map(|stretch| stretch.len as u64).sum();
    differing.iter().map(|&differing| share(differing, sides)).collect()
}

fn share(part: u64, all: u64) -> Option<f64> {
    (all > 0).then(|| part as f64 / all as f64)
}

/// How many distances C(r) has: from 0 to half of the shortest side that is longer than one cell.
pub(super) fn distances(space: &Space) -> usize {
    let side = space.size.sides().into_iter().filter(|&side| side > 1).min().unwrap_or(0);
    (side / 2).min(LONGEST_DISTANCE) as usize + 1
}

/// How many of these pairs `count`.
fn count(first: &[State], second: &[State], counts: impl Fn(State, State) -> bool) -> u64 {
    let pieces = first.chunks(CELLS_A_BYTE_SUM).zip(second.chunks(CELLS_A_BYTE_SUM));
    let count = |(first, second): (&[State], &[State])| {
        first.iter().zip(second).fold(0u8, |sum, (&a, &b)| sum.wrapping_add(u8::from(counts(a, b))))
    };
    pieces.map(count).map(u64::from).sum()
}

/// The share of `pairs` whose states among these `places` differ. A pair counts only if both are inside the map.
fn share_differing(places: &[State], has_outside: bool, pairs: impl Iterator<Item = Stretch>) -> Option<f64> {
    let (mut differing, mut all) = (0, 0);
    pairs.for_each(|Stretch { first, second, len }| {
        let (first, second) = (&places[first..][..len], &places[second..][..len]);
        if has_outside {
            differing += count(first, second, |a, b| (a != b) & (a.max(b) != OUTSIDE));
            all += count(first, second, |a, b| a.max(b) != OUTSIDE);
        } else {
            differing += count(first, second, |a, b| a != b);
            all += len as u64;
        }
    });
    share(differing, all)
}

impl Picture<'_> {
    /// A world in which no two cells are neighbours has none.
    pub(super) fn interface(&self) -> Option<f64> {
        share_differing(self.cells, false, self.space.sides())
    }

    /// C(r) from r = 0 on, of its [`places`](Picture::places). It is empty if one state fills the lattice, since it would be
    /// 0 / 0. At a distance that no two cells of a map have, it is 0.
    pub(super) fn correlation(&self, places: &[State]) -> impl Iterator<Item = f64> {
        let equal_by_chance: f64 = self.shares().iter().map(|share| share * share).sum();
        let count = if equal_by_chance < 1.0 { distances(self.space) } else { 0 };
        let axes = self.space.axes();
        (0..count as i32).map(move |distance| {
            let along = |axis: &Step| {
                share_differing(
                    places,
                    self.space.inside.is_some(),
                    self.space.places_at(axis.map(|it| it * distance)),
                )
            };
            let shares: Vec<f64> = axes.iter().filter_map(along).collect();
            let differing = shares.iter().sum::<f64>() / shares.len() as f64;
            if shares.is_empty() { 0.0 } else { 1.0 - differing / (1.0 - equal_by_chance) }
        })
    }

    /// Where C(r) first falls below 1/e, by linear interpolation, if it does.
    pub(super) fn correlation_length(&self, places: &[State]) -> Option<f64> {
        let threshold = 1.0 / std::f64::consts::E;
        let mut before = 1.0;
        for (distance, value) in self.correlation(places).enumerate() {
            if value < threshold {
                return Some((distance - 1) as f64 + (before - threshold) / (before - value));
            }
            before = value;
        }
        None
    }
}
