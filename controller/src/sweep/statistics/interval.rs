//! 95% intervals.

use std::sync::OnceLock;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal deviate that leaves 2.5% above it.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;

/// A probability or a share, with its 95% interval. An end that is not known is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The share seen.
    pub estimate: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Interval {
    pub(super) fn unknown(estimate: f64) -> Self {
        Self { estimate, low: f64::NEG_INFINITY, high: f64::INFINITY }
    }

    /// Wilson's score interval, which stays honest at a share of 0 or 1. It needs the number of independent `trials`.
    pub(crate) fn wilson(estimate: f64, trials: Option<f64>) -> Self {
        let Some(trials) = trials else { return Self::unknown(estimate) };
        let pull = Z_95 * Z_95 / trials;
        let middle = (estimate + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (estimate * (1.0 - estimate) + pull / 4.0)).sqrt() / (1.0 + pull);
        Self {
            estimate,
            low: (middle - reach).clamp(0.0, estimate),
            high: (middle + reach).clamp(estimate, 1.0),
        }
    }
}

/// With more degrees of freedom than this, Student's t changes by less than 0.2%.
const MOST_FREEDOM: usize = 1024;

/// A quantile of Student's t, which is worked out once for each number of degrees of freedom.
pub(super) struct Student {
    /// The probability below it.
    level: f64,
    known: [OnceLock<f64>; MOST_FREEDOM],
}

/// The value that leaves 2.5% above it.
pub(super) static STUDENT_95: Student = Student::below(0.975);

impl Student {
    pub(super) const fn below(level: f64) -> Self {
        Self { level, known: [const { OnceLock::new() }; MOST_FREEDOM] }
    }

    /// It is rounded to five decimals, since the later ones may differ between systems.
    pub(super) fn at(&self, degrees_of_freedom: u64) -> f64 {
        let freedom = degrees_of_freedom.clamp(1, MOST_FREEDOM as u64) as usize;
        *self.known[freedom - 1].get_or_init(|| {
            let quantile =
                StudentsT::new(0.0, 1.0, freedom as f64).map_or(f64::NAN, |it| it.inverse_cdf(self.level));
            (quantile * 1e5).round() / 1e5
        })
    }
}

/// A value with its 95% interval, and its standard error if it has one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) interval: Interval,
    pub(crate) error: Option<f64>,
    /// The degrees of freedom of that error.
    pub(super) freedom: Option<u64>,
}

impl Estimate {
    /// `error` was measured between so many independent `samples`, which are two or more.
    pub(super) fn with_error(estimate: f64, error: f64, samples: u64) -> Self {
        let reach = STUDENT_95.at(samples - 1) * error;
        Self {
            interval: Interval { estimate, low: estimate - reach, high: estimate + reach },
            error: Some(error),
            freedom: Some(samples - 1),
        }
    }

    /// A number that has no error.
    pub(crate) fn exactly(value: f64) -> Self {
        Interval { estimate: value, low: value, high: value }.into()
    }
}

impl From<Interval> for Estimate {
    fn from(interval: Interval) -> Self {
        Self { interval, error: None, freedom: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that the interval of `trials` trials holds the true probability.
    fn coverage(interval: fn(f64, f64) -> Interval, truth: f64, trials: u64) -> f64 {
        let mut covered = 0.0;
        let mut chance = (1.0 - truth).powi(trials as i32);
        for hits in 0..=trials {
            let Interval { low, high, .. } = interval(hits as f64 / trials as f64, trials as f64);
            covered += if (low..=high).contains(&truth) { chance } else { 0.0 };
            chance *= (trials - hits) as f64 / (hits + 1) as f64 * truth / (1.0 - truth);
        }
        covered
    }

    #[test]
    fn students_t_is_that_of_the_tables() {
        for (freedom, tabled) in
            [(1, 12.706), (5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962), (1 << 40, 1.962)]
        {
            assert!((STUDENT_95.at(freedom) - tabled).abs() < 0.0005, "{freedom}");
        }
    }

    #[test]
    fn the_interval_covers_about_95_percent_where_the_normal_one_does_not() {
        for truth in [0.005, 0.03, 0.2, 0.5, 0.9] {
            assert!(
                (0.93..0.98).contains(&coverage(
                    |share, trials| Interval::wilson(share, Some(trials)),
                    truth,
                    256
                )),
                "{truth}"
            );
        }
        let normal = |estimate: f64, trials: f64| {
            let reach = Z_95 * (estimate * (1.0 - estimate) / trials).sqrt();
            Interval { estimate, low: estimate - reach, high: estimate + reach }
        };
        assert!(coverage(normal, 0.005, 256) < 0.93);
    }
}
