//! How many patches of each size the runs of one point have.

use std::collections::BTreeMap;

use biotope_model::lattice::Patches;
use borsh::{BorshDeserialize, BorshSerialize};

/// What the patches of some runs add up to.
#[derive(Clone, Debug, Default, BorshSerialize, BorshDeserialize)]
pub(crate) struct PatchSums {
    runs: u64,
    /// The number of patches, by the place of their species and by their size.
    counts: BTreeMap<(u8, u32), u64>,
}

impl PatchSums {
    pub(crate) fn add_run(&mut self, patches: &[Patches]) {
        self.runs += 1;
        for &Patches { species, size, count } in patches {
            *self.counts.entry((species, size)).or_default() += u64::from(count);
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.runs += other.runs;
        for (key, count) in other.counts {
            *self.counts.entry(key).or_default() += count;
        }
    }

    /// Each size that the `species` at this place has, in ascending order, with the mean number of such patches in a run.
    pub(crate) fn of_species(&self, species: usize) -> impl Iterator<Item = (u32, f64)> {
        let sizes = self.counts.range((species as u8, 0)..=(species as u8, u32::MAX));
        sizes.map(|(&(_, size), &count)| (size, count as f64 / self.runs as f64))
    }
}
