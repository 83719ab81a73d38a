//! The susceptibility and the Binder cumulant of a share or a measure x, from each run's time averages of x, x² and x⁴.

use borsh::{BorshDeserialize, BorshSerialize};
use ethnum::{AsI256, I256};

use super::jackknife::{self, WithoutOneGroup};
use super::{Estimate, Method};
use crate::sweep::plan::schema::Schema;
use crate::worlds::lattice::measures::Decimals;

/// Batches are dealt to so many groups for the jackknife, so that the memory does not grow with the runs.
const GROUPS: u64 = 256;

/// One run's time average of x, as its row has it.
#[derive(Clone, Copy, Debug, BorshSerialize, BorshDeserialize)]
pub(crate) struct RunAverage {
    /// The mean of x, in units of the last of [`RunAverage::DECIMALS`].
    pub(crate) mean: i128,
    /// The means of x² and of x⁴. These span too many powers of ten for fixed decimals.
    pub(crate) powers: [f64; 2],
    /// The mean of x over the second half of the turns less that over the first, in the same units as `mean`.
    pub(crate) drift: Option<i128>,
}

impl RunAverage {
    pub(crate) const DECIMALS: Decimals = Decimals(12);

    /// The powers are rounded to the digits that come back from a spreadsheet as they were.
    pub(crate) fn new(mean: f64, powers: [f64; 2], drift: Option<f64>) -> Self {
        Self {
            mean: Self::DECIMALS.units(mean),
            powers: powers.map(|power| format!("{power:.13e}").parse().unwrap_or(power)),
            drift: drift.map(|drift| Self::DECIMALS.units(drift)),
        }
    }
}

/// A sum of numbers from 0 to 10⁵⁰, which is the same in any order. It drops only what is below 10⁻⁶⁶ in each.
#[derive(Clone, Copy, Debug, Default)]
struct ExactSum {
    whole: I256,
    /// In units of 1 / [`ExactSum::UNITS`].
    fraction: I256,
}

impl ExactSum {
    /// 2²²⁰, which leaves room for the fractions of a billion runs.
    const UNITS: f64 = (1u128 << 110) as f64 * (1u128 << 110) as f64;

    fn of(number: f64) -> Self {
        Self { whole: number.trunc().as_i256(), fraction: (number.fract() * Self::UNITS).as_i256() }
    }

    /// Adds `other` so many `times`.
    fn add(&mut self, other: Self, times: i128) {
        self.whole += other.whole * times;
        self.fraction += other.fraction * times;
    }

    fn value(self) -> f64 {
        self.whole.as_f64() + self.fraction.as_f64() / Self::UNITS
    }
}

/// What the time averages of one quantity add up to, over some runs.
#[derive(Clone, Copy, Debug, Default)]
struct PowerSums {
    runs: i128,
    means: i128,
    powers: [ExactSum; 2],
}

impl PowerSums {
    /// These with `other` added so many `times`, which is 1 or −1.
    fn with(mut self, other: &Self, times: i128) -> Self {
        self.runs += times * other.runs;
        self.means += times * other.means;
        self.powers.iter_mut().zip(other.powers).for_each(|(own, other)| own.add(other, times));
        self
    }

    /// ⟨x⟩, ⟨x²⟩ and ⟨x⁴⟩, if there are runs.
    fn moments(&self) -> Option<[f64; 3]> {
        let sums = [
            self.means as f64 / RunAverage::DECIMALS.scale(),
            self.powers[0].value(),
            self.powers[1].value(),
        ];
        (self.runs > 0).then(|| sums.map(|sum| sum / self.runs as f64))
    }
}

/// For each group of one point's batches, the sums of each share and measure. A group that has no runs has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moments(Vec<Vec<PowerSums>>);

impl Moments {
    /// The memory of a point with so many `batches`.
    pub(crate) fn bytes(schema: &Schema, batches: u64) -> u64 {
        batches.min(GROUPS) * (schema.averaged_names().len() * size_of::<PowerSums>()) as u64
    }

    /// Adds the `averages` of one run of this `batch`.
    pub(super) fn add(&mut self, batch: u64, averages: &[Option<RunAverage>]) {
        let group = (batch % GROUPS) as usize;
        self.0.resize(self.0.len().max(group + 1), Vec::new());
        self.0[group].resize(averages.len(), PowerSums::default());
        for (sums, average) in self.0[group].iter_mut().zip(averages) {
            if let Some(RunAverage { mean, powers, .. }) = *average {
                *sums = sums.with(&PowerSums { runs: 1, means: mean, powers: powers.map(ExactSum::of) }, 1);
            }
        }
    }

    /// N(⟨x²⟩ − ⟨x⟩²) of the `quantity` at this place, in a world of N `cells`.
    pub(super) fn susceptibility(&self, quantity: usize, cells: u64, method: Method) -> Option<Estimate> {
        // Rounding may take the variance of a constant below 0.
        self.estimate(quantity, method, |[mean, square, _]| {
            Some(cells as f64 * (square - mean * mean).max(0.0))
        })
    }

    /// 1 − ⟨x⁴⟩ / 3⟨x²⟩². There is none if x is always 0.
    pub(super) fn binder_cumulant(&self, quantity: usize, method: Method) -> Option<Estimate> {
        self.estimate(quantity, method, |[_, square, fourth]| {
            (square > 0.0).then(|| 1.0 - fourth / (3.0 * square * square))
        })
    }

    fn estimate(
        &self,
        quantity: usize,
        method: Method,
        of: impl Fn([f64; 3]) -> Option<f64>,
    ) -> Option<Estimate> {
        let groups = || self.0.iter().filter_map(|group| group.get(quantity)).filter(|sums| sums.runs > 0);
        let all = groups().fold(PowerSums::default(), |all, group| all.with(group, 1));
        let left_out = groups().map(|group| {
            let rest = all.with(group, -1);
            WithoutOneGroup { runs_kept: rest.runs as u64, estimate: rest.moments().and_then(&of) }
        });
        Some(jackknife::with_error(of(all.moments()?)?, all.runs as u64, left_out, method))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn binder_cumulant(values: impl Iterator<Item = f64>) -> f64 {
        let mut moments = Moments::default();
        for value in values {
            moments.add(0, &[Some(RunAverage::new(value, [value.powi(2), value.powi(4)], None))]);
        }
        moments.binder_cumulant(0, Method::Independent).unwrap().interval.estimate
    }

    #[test]
    fn a_cumulant_is_the_same_at_any_scale_and_in_any_order() {
        for scale in [1e-9, 1.0, 1e11] {
            let values = (1..=9).map(|value| f64::from(value) * scale);
            let found = binder_cumulant(values.clone());
            assert!((found - (1.0 - 15333.0 * 9.0 / (3.0 * 285.0 * 285.0))).abs() < 1e-12, "{scale}");
            assert_eq!(found, binder_cumulant(values.rev()));
        }
    }
}
