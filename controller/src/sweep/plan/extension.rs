//! Extending a sweep with more runs, sizes or values.

use std::collections::{HashMap, HashSet};

use biotope_model::Dimensions;

use super::point::Point;
use super::request::Request;

/// The settings in which a sweep can grow.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Extent {
    pub(crate) sizes: Vec<Dimensions>,
    /// The values of each parameter, or the mobilities.
    pub(crate) lists: Vec<Vec<f64>>,
    pub(crate) runs: u64,
}

/// Adding zero turns -0 into 0.
fn bits(value: f64) -> u64 {
    (value + 0.0).to_bits()
}

impl Extent {
    pub(crate) fn of(request: &Request) -> Self {
        Self { sizes: request.sizes.clone(), lists: request.rates.lists().into(), runs: request.runs }
    }

    /// Whether `larger` has all its runs, sizes and values, in any order.
    pub(crate) fn lies_within(&self, larger: &Self) -> bool {
        let sizes: HashSet<&Dimensions> = larger.sizes.iter().collect();
        let has_all = |(list, larger): (&Vec<f64>, &Vec<f64>)| {
            let larger: HashSet<u64> = larger.iter().copied().map(bits).collect();
            list.iter().all(|&value| larger.contains(&bits(value)))
        };
        self.runs <= larger.runs
            && self.sizes.iter().all(|size| sizes.contains(size))
            && self.lists.len() == larger.lists.len()
            && self.lists.iter().zip(&larger.lists).all(has_all)
    }

    /// The index in `points` of each of its points, in the order in which it had them itself.
    pub(crate) fn points_in(&self, points: &[Point]) -> impl Iterator<Item = usize> + use<> {
        let size_ranks: HashMap<Dimensions, usize> = self.sizes.iter().copied().zip(0..).collect();
        let value_ranks: Vec<HashMap<u64, usize>> =
            self.lists.iter().map(|list| list.iter().copied().map(bits).zip(0..).collect()).collect();
        let mut ranked = Vec::new();
        for (index, point) in points.iter().enumerate() {
            let place = &point.place;
            let values = if place.mobility.is_some() { place.mobility.as_slice() } else { &place.values };
            let of_values = values.iter().zip(&value_ranks).map(|(&value, ranks)| ranks.get(&bits(value)));
            // A sweep of networks has no sizes.
            let of_size = (!self.sizes.is_empty()).then(|| size_ranks.get(&place.size));
            let ranks: Option<Vec<&usize>> = of_size.into_iter().chain(of_values).collect();
            ranked.extend(ranks.map(|ranks| (ranks, index)));
        }
        ranked.sort();
        Vec::from_iter(ranked.into_iter().map(|(_, index)| index)).into_iter()
    }
}
