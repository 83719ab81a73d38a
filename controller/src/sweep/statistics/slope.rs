//! The exponent of a series: the slope of its logarithm against that of the turn.

use std::fmt;
use std::str::FromStr;

use biotope_model::{SettingError, Turn, WholeParameter};

use super::Estimate;
use super::curves::PointCurves;
use super::jackknife::{self, WithoutOneGroup};
use super::quantity::Quantity;
use super::tally::Tally;
use crate::arguments::TURNS;
use crate::sweep::plan::schema::Schema;

/// The turns between which a slope is fitted, both included. It is written `FROM:TO`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FitRange {
    from: Turn,
    to: Turn,
}

impl FitRange {
    pub(crate) fn contains(self, turn: Turn) -> bool {
        (self.from..=self.to).contains(&turn)
    }
}

impl FromStr for FitRange {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        // Turn 0 has no logarithm.
        let turn = |text| WholeParameter { min: 1, ..TURNS }.parse(text).map(Turn).ok();
        let range =
            text.split_once(':').and_then(|(from, to)| Some(Self { from: turn(from)?, to: turn(to)? }));
        range.filter(|range| range.from < range.to).ok_or_else(|| {
            SettingError::must_be(
                "the turns of a slope",
                "FROM:TO, two whole numbers from 1 up, in ascending order",
                text,
            )
        })
    }
}

impl fmt::Display for FitRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from turn {} to {}", self.from, self.to)
    }
}

/// A power law that was fitted to a series.
pub(crate) struct Fit {
    pub(crate) slope: Estimate,
    /// The first and the last turn that it was fitted to, each with the law's value there.
    pub(crate) ends: [(f64, f64); 2],
}

/// Why a series has no slope.
pub(crate) enum NoFit {
    /// It has fewer than two picked turns in the range.
    TooFewTurns,
    /// Its mean is blank, 0 or less at this turn. To leave such turns out would bend the slope.
    NoLogarithm(Turn),
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn logarithm(value: f64) -> Option<f64> {
    (value > 0.0).then(|| libm::log(value))
}

/// The slope of `ys` against `xs`, by unweighted least squares.
fn least_squares(xs: &[f64], ys: &[f64]) -> f64 {
    let (x_mean, y_mean) = (mean(xs), mean(ys));
    let covariance: f64 = xs.iter().zip(ys).map(|(x, y)| (x - x_mean) * (y - y_mean)).sum();
    covariance / xs.iter().map(|x| (x - x_mean) * (x - x_mean)).sum::<f64>()
}

impl PointCurves {
    /// Fits the series of `quantity` at the point of `tally`. The error is the jackknife's, since a run's values at
    /// different turns are far from independent.
    pub(crate) fn fit(
        &self,
        quantity: Quantity,
        range: FitRange,
        tally: &Tally,
        schema: &Schema,
    ) -> Result<Fit, NoFit> {
        let turns: Vec<(usize, Turn)> =
            self.turns().enumerate().filter(|&(_, turn)| range.contains(turn)).collect();
        let [(_, first), .., (_, last)] = turns[..] else { return Err(NoFit::TooFewTurns) };
        let xs: Vec<f64> = turns.iter().map(|(_, turn)| libm::log(turn.0 as f64)).collect();
        let mut ys = Vec::new();
        for &(index, turn) in &turns {
            let value = self.at_turn(index, quantity, tally, schema);
            ys.push(
                value.and_then(|value| logarithm(value.interval.estimate)).ok_or(NoFit::NoLogarithm(turn))?,
            );
        }
        let slope = least_squares(&xs, &ys);
        // The scale of the means is the same at every turn, and so changes no slope.
        let left_out = self.groups().map(|group| {
            let without =
                |&(index, _): &(usize, Turn)| logarithm(self.mean_without(group, index, quantity, schema)?);
            let ys: Option<Vec<f64>> = turns.iter().map(without).collect();
            WithoutOneGroup {
                runs_kept: self.runs() - group.runs(),
                estimate: ys.map(|ys| least_squares(&xs, &ys)),
            }
        });
        let on_line = |turn: Turn| {
            (turn.0 as f64, libm::exp(mean(&ys) + slope * (libm::log(turn.0 as f64) - mean(&xs))))
        };
        Ok(Fit {
            slope: jackknife::with_error(slope, self.runs(), left_out, self.sums.averages.method()),
            ends: [first, last].map(on_line),
        })
    }
}
