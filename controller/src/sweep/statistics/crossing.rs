//! Where two curves cross, and how sure that is.
//!
//! Each curve is straight from one point to the next. The 95% interval of a crossing is the stretch round it in which the
//! difference of the curves cannot be told from 0 (Fieller's method). That difference is made of both curves' points on
//! either side, whose runs are independent, so its error follows from theirs. Unlike a symmetric error, such an interval
//! also serves where the curves meet at a shallow angle, and then may have no end. It holds the error of sampling only,
//! and not that of taking a bent curve to be straight.

use super::interval::{STUDENT_95, Z_95};
use super::{Estimate, Interval};

/// The end of an interval is looked for at this many probes between two points, and then narrowed by halving.
const PROBES_BETWEEN_POINTS: u32 = 32;
const HALVINGS: u32 = 40;

/// What both curves have at one value of the setting.
pub(crate) struct PointPair {
    /// Where the setting lies on the axis along which the curves are straight.
    pub(crate) position: f64,
    pub(crate) values: [Estimate; 2],
}

/// Where two curves change sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    /// The value of the setting there. An end of its interval is infinite if it lies beyond the points.
    pub(crate) setting: Interval,
    /// The value of both curves there.
    pub(crate) value: f64,
}

/// The points of two curves, in ascending order. A *place* on them is a point's index, with a fraction between points.
struct CurvePair<'a>(&'a [PointPair]);

impl CurvePair<'_> {
    /// The points on either side of `place`, each with its weight there. None has a weight of 0.
    fn weights(&self, place: f64) -> impl Iterator<Item = (f64, &PointPair)> {
        let weights = [1.0 - place.fract(), place.fract()];
        weights.into_iter().zip(&self.0[place as usize..]).filter(|&(weight, _)| weight > 0.0)
    }

    fn interpolated(&self, place: f64, of: impl Fn(&PointPair) -> f64) -> f64 {
        self.weights(place).map(|(weight, point)| weight * of(point)).sum()
    }

    fn difference(&self, place: f64) -> f64 {
        self.interpolated(place, |point| {
            point.values[0].interval.estimate - point.values[1].interval.estimate
        })
    }

    /// Whether the 95% interval of the difference at `place` holds 0. Its degrees of freedom are Welch's.
    fn may_be_equal(&self, place: f64) -> bool {
        let difference = self.difference(place);
        let (mut variance, mut welch_denominator) = (0.0, 0.0);
        for (weight, point) in self.weights(place) {
            // A probability has no standard error, only a lopsided interval. The side that faces the other curve stands
            // in for it. A point with no interval reaches infinitely far, so nothing can be told apart there.
            for (value, is_above) in point.values.iter().zip([difference > 0.0, difference <= 0.0]) {
                let Interval { estimate, low, high } = value.interval;
                let reach = if is_above { estimate - low } else { high - estimate };
                let error = weight * value.error.unwrap_or(reach / Z_95);
                variance += error * error;
                welch_denominator +=
                    value.freedom.map_or(0.0, |freedom| (error * error) * (error * error) / freedom as f64);
            }
        }
        // Rounding must not take a whole number down to the one below it.
        let freedom = match welch_denominator > 0.0 {
            true => (variance * variance / welch_denominator + 1e-9) as u64,
            false => u64::MAX,
        };
        difference.abs() <= STUDENT_95.at(freedom) * variance.sqrt()
    }

    /// The position at which the curves can first be told apart, on the way from the place `crossing` to the place `end`.
    fn end_of_interval(&self, crossing: f64, end: f64) -> Option<f64> {
        let probes = ((end - crossing).abs() * f64::from(PROBES_BETWEEN_POINTS)).ceil().max(1.0);
        let place = |probe: u32| end - (end - crossing) * (1.0 - f64::from(probe) / probes);
        let first_apart = (1..=probes as u32).find(|&probe| !self.may_be_equal(place(probe)))?;
        let (mut inside, mut outside) = (place(first_apart - 1), place(first_apart));
        for _ in 0..HALVINGS {
            let middle = inside.midpoint(outside);
            *(if self.may_be_equal(middle) { &mut inside } else { &mut outside }) = middle;
        }
        Some(self.interpolated(inside, |point| point.position))
    }

    fn crossing_at(&self, place: f64, setting_at: &impl Fn(f64) -> f64) -> Crossing {
        let estimate = setting_at(self.interpolated(place, |point| point.position));
        let low = self.end_of_interval(place, 0.0).map_or(f64::NEG_INFINITY, setting_at);
        let high = self.end_of_interval(place, (self.0.len() - 1) as f64).map_or(f64::INFINITY, setting_at);
        Crossing {
            setting: Interval { estimate, low: low.min(estimate), high: high.max(estimate) },
            value: self.interpolated(place, |point| point.values[0].interval.estimate),
        }
    }
}

/// Each place where the curves through these ascending `points` change sides. To touch is not to cross. If they are equal
/// at some points on the way from one side to the other, they cross at the middle one of those. `setting_at` gives the
/// setting at a position.
pub(crate) fn find(points: &[PointPair], setting_at: impl Fn(f64) -> f64) -> Vec<Crossing> {
    let curves = CurvePair(points);
    let places = (0..points.len()).map(|index| index as f64);
    let apart: Vec<(f64, f64)> = places
        .map(|place| (place, curves.difference(place)))
        .filter(|&(_, difference)| difference != 0.0)
        .collect();
    let mut crossings = Vec::new();
    for &[(from, before), (to, after)] in apart.array_windows() {
        if (before > 0.0) != (after > 0.0) {
            let place = if to - from > 1.0 { from.midpoint(to) } else { from + before / (before - after) };
            crossings.push(curves.crossing_at(place, &setting_at));
        }
    }
    crossings
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The crossings of a curve with these `values` at 0, 10, 20 and so on, each with this `error`, and of an exact 0.
    fn crossings(values: &[f64], error: f64) -> Vec<[f64; 3]> {
        let point = |(index, &value): (usize, &f64)| PointPair {
            position: index as f64,
            values: [Estimate::with_error(value, error, 1000), Estimate::exactly(0.0)],
        };
        let found = find(&Vec::from_iter(values.iter().enumerate().map(point)), |position| 10.0 * position);
        let rounded =
            |it: Interval| [it.low, it.estimate, it.high].map(|setting| (setting * 100.0).round() / 100.0);
        found.into_iter().map(|crossing| rounded(crossing.setting)).collect()
    }

    #[test]
    fn curves_cross_only_where_they_change_sides() {
        assert_eq!(crossings(&[1.0, -3.0, -1.0, 1.0], 0.0), [[2.5; 3], [25.0; 3]]);
        assert_eq!(crossings(&[0.0, 1.0, 0.0, 1.0, 0.0], 0.0), [[0.0; 3]; 0]);
        assert_eq!(crossings(&[1.0, 0.0, 0.0, -1.0], 0.0), [[10.0, 15.0, 20.0]]);
    }

    #[test]
    fn an_interval_has_no_end_where_the_curves_cannot_be_told_apart() {
        // Near the middle, the error of the line is that of a point over √2.
        assert_eq!(crossings(&[1.0, -1.0], 0.01), [[4.93, 5.0, 5.07]]);
        let [low, _, high] = crossings(&[1.0, -0.1], 0.1)[0];
        assert!((7.0..8.0).contains(&low) && high == f64::INFINITY);
    }
}
