//! The error of an estimate that is no plain mean.
//!
//! The caller makes the estimate again without one group of runs at a time. The spread of those values gives its error.
//! A group holds whole batches, so groups are independent however alike the turns of a run or the runs of a batch are.

use super::{Estimate, Interval, Method};

/// An estimate from all the groups but one.
pub(super) struct WithoutOneGroup {
    /// The runs of the other groups.
    pub(super) runs_kept: u64,
    /// What they give, if they give anything.
    pub(super) estimate: Option<f64>,
}

/// `estimate`, which was made of `runs` runs, with its error. The error is unknown if leaving out some group gives no
/// estimate, or if `method` says that there are too few batches.
///
/// Let θ_g be the estimate without group g, and θ̄ the mean of those. For G equal groups, the square of the error is
/// (G − 1) / G · Σ (θ_g − θ̄)². For unequal groups, each θ_g has as its weight the share of the runs that it keeps. A plain
/// mean then gets the error that [`Average`](super::Average) gives.
pub(super) fn with_error(
    estimate: f64,
    runs: u64,
    left_out: impl Iterator<Item = WithoutOneGroup>,
    method: Method,
) -> Estimate {
    let weighted = left_out.map(|it| Some((it.runs_kept as f64 / runs as f64, it.estimate?)));
    let terms: Vec<(f64, f64)> = weighted.collect::<Option<_>>().unwrap_or_default();
    if terms.len() < 2 || method == Method::Unmeasured {
        return Interval::unknown(estimate).into();
    }
    let groups = terms.len() as f64;
    // The weights add up to G − 1. Measuring from `estimate` keeps the digits in which the values differ.
    let middle =
        terms.iter().map(|(weight, value)| weight * (value - estimate)).sum::<f64>() / (groups - 1.0);
    let deviations = terms.iter().map(|(weight, value)| weight * (value - estimate - middle));
    // For equal groups the squared weights are ((G − 1) / G)², so this factor gives the formula above.
    let variance = deviations.map(|deviation| deviation * deviation).sum::<f64>() * groups / (groups - 1.0);
    Estimate::with_error(estimate, variance.sqrt(), terms.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_mean_gets_its_standard_error() {
        let values = [1.0, 4.0, 2.0, 9.0];
        let left_out =
            values.iter().map(|value| WithoutOneGroup { runs_kept: 3, estimate: Some((16.0 - value) / 3.0) });
        let error = with_error(4.0, 4, left_out, Method::Independent).error.unwrap();
        assert!((error - (38.0f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    }
}
