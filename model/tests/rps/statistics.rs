//! How far apart two samples, or a sample and a law, are.

/// Standard errors that a right model exceeds about once in 15,000 comparisons.
pub(crate) const LIMIT: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) runs: f64,
    pub(crate) mean: f64,
    pub(crate) deviation: f64,
}

impl Sample {
    pub(crate) fn of(values: &[f64]) -> Self {
        let runs = values.len() as f64;
        let mean = values.iter().sum::<f64>() / runs;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Self { runs, mean, deviation: (squares / (runs - 1.0)).sqrt() }
    }

    /// A sample of each measure, from the measures of each run.
    pub(crate) fn each(runs: impl Iterator<Item = Vec<f64>>) -> Vec<Self> {
        let runs: Vec<_> = runs.collect();
        (0..runs[0].len())
            .map(|measure| Self::of(&runs.iter().map(|run| run[measure]).collect::<Vec<_>>()))
            .collect()
    }

    fn squared_error(self) -> f64 {
        self.deviation * self.deviation / self.runs
    }
}

/// The widest gap between two means of the same measure, in standard errors.
pub(crate) fn widest_gap(ours: &[Sample], theirs: &[Sample]) -> f64 {
    assert_eq!(ours.len(), theirs.len());
    let differing = ours.iter().zip(theirs).filter(|(a, b)| a.mean != b.mean);
    differing
        .map(|(a, b)| (a.mean - b.mean).abs() / (a.squared_error() + b.squared_error()).sqrt())
        .fold(0.0, f64::max)
}

/// Pearson's chi-square for (seen, expected) counts, in standard deviations above its mean.
/// Classes that expect fewer than ten are pooled.
pub(crate) fn misfit(classes: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (mut common, rare): (Vec<_>, Vec<_>) = classes.partition(|&(_, expected)| expected >= 10.0);
    if !rare.is_empty() {
        common.push(rare.iter().fold((0.0, 0.0), |sum, class| (sum.0 + class.0, sum.1 + class.1)));
    }
    let chi_square: f64 =
        common.iter().map(|(seen, expected)| (seen - expected) * (seen - expected) / expected).sum();
    let freedom = (common.len() - 1) as f64;
    (chi_square - freedom) / (2.0 * freedom).sqrt()
}

/// The numbers of a CSV table, without its header.
pub(crate) fn rows(table: &str) -> impl Iterator<Item = Vec<f64>> {
    table.lines().skip(1).map(|line| line.split(',').map(|field| field.parse().unwrap()).collect())
}
