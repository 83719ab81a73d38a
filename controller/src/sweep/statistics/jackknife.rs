//! The error of an estimate that is no plain mean.
//!
//! The estimate is made again with each group of runs left out in turn, and the spread of those values gives its error.
//! A group holds whole batches, so groups are independent however alike the turns of a run or the runs of a batch are.

use super::{Estimate, Interval, Method};

/// An estimate from all the groups but one.
pub(super) struct LeftOut {
    /// The runs of the other groups.
    pub(super) runs_left: u64,
    /// What they give, if they give anything.
    pub(super) estimate: Option<f64>,
}

/// `estimate`, which is of so many `runs`, with its error. That is not known if one group alone gives it a value.
///
/// For G equal groups, the square of the error is (G − 1) / G · Σ (θ_g − θ̄)². Each term is weighted so that, for a plain
/// mean, unequal groups give the error that [`Average`](super::Average) gives.
pub(super) fn with_error(
    estimate: f64,
    runs: u64,
    left_out: impl Iterator<Item = LeftOut>,
    method: Method,
) -> Estimate {
    let weighted = left_out.map(|it| Some((it.runs_left as f64 / runs as f64, it.estimate?)));
    let terms: Vec<(f64, f64)> = weighted.collect::<Option<_>>().unwrap_or_default();
    if terms.len() < 2 || method == Method::Unmeasured {
        return Interval::unknown(estimate).into();
    }
    let groups = terms.len() as f64;
    // Measuring from `estimate` keeps the digits in which the values differ.
    let middle =
        terms.iter().map(|(weight, value)| weight * (value - estimate)).sum::<f64>() / (groups - 1.0);
    let deviations = terms.iter().map(|(weight, value)| weight * (value - estimate - middle));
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
            values.iter().map(|value| LeftOut { runs_left: 3, estimate: Some((16.0 - value) / 3.0) });
        let error = with_error(4.0, 4, left_out, Method::Independent).error.unwrap();
        assert!((error - (38.0f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    }
}
