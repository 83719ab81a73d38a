//! One axis of a plot, laid out for any library to draw.

use std::ops::Range;

use biotope_model::rps::EventKind;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::labels::{count_label, number_label, number_labels};

const MOST_TICKS: usize = 11;
const MOST_CELL_TICKS: usize = 7;
/// The room beyond the outermost points, as a share of their span.
const MARGIN: f64 = 0.04;

/// A mark on an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    /// Where it is: its value, or on a logarithmic axis the logarithm of that.
    pub position: f64,
    /// What is written there.
    pub label: String,
}

/// An axis. It is always drawn linearly in positions, which may be logarithms of values.
#[derive(Clone, Debug)]
pub struct Axis {
    /// What it measures. This may be empty.
    pub title: String,
    /// The positions at its two ends.
    pub range: Range<f64>,
    /// Its marks, in ascending order.
    pub ticks: Vec<Tick>,
    pub(crate) is_logarithmic: bool,
}

impl Axis {
    fn new(range: Range<f64>, ticks: impl Iterator<Item = (f64, String)>) -> Self {
        let ticks = ticks.map(|(position, label)| Tick { position, label }).collect();
        Self { title: String::new(), range, ticks, is_logarithmic: false }
    }

    pub(crate) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// This axis, cut to run from one position to another with no margin.
    pub(crate) fn cut_to(mut self, range: Range<f64>) -> Self {
        self.ticks.retain(|tick| (range.start..=range.end).contains(&tick.position));
        Self { range, ..self }
    }

    /// A linear axis that holds `values`.
    pub(crate) fn linear(values: &[f64]) -> Self {
        let range = with_margin(bounds(values));
        // Rounding to twelve digits of the span turns 0.30000000000000004 into 0.3. Adding zero turns -0 into 0.
        let decimals = (12.0 - (range.end - range.start).log10()).clamp(0.0, 300.0) as usize;
        let rounded = |&tick: &f64| format!("{tick:.decimals$}").parse().unwrap_or(tick) + 0.0;
        let marked = round_numbers(&range, MOST_TICKS);
        let labels = number_labels(&Vec::from_iter(marked.iter().map(rounded)));
        Self::new(range, marked.into_iter().zip(labels))
    }

    /// A logarithmic axis that holds `values`, which must be above 0.
    pub(crate) fn logarithmic(values: &[f64]) -> Self {
        let (least, most) = bounds(values);
        let range = with_margin((least.log10(), most.log10()));
        let digits: &[u32] = match range.end - range.start {
            ..0.9 => &[1, 2, 3, 4, 5, 6, 7, 8, 9],
            ..3.5 => &[1, 2, 5],
            _ => &[1],
        };
        let powers = range.start.floor() as i32..=range.end.ceil() as i32;
        let round = powers.flat_map(|power| {
            digits.iter().filter_map(move |digit| format!("{digit}e{power}").parse::<f64>().ok())
        });
        let mut marked: Vec<f64> = round.filter(|value| range.contains(&value.log10())).collect();
        if marked.len() < 2 {
            marked = vec![least, most];
        }
        let ticks = marked.iter().map(|value| value.log10()).zip(number_labels(&marked));
        Self { is_logarithmic: true, ..Self::new(range, ticks) }
    }

    /// A logarithmic axis for those of `values` that are above 0, or a linear one for all.
    pub(crate) fn scaled(values: &[f64], is_logarithmic: bool) -> Self {
        let positive: Vec<f64> = values.iter().copied().filter(|&value| value > 0.0).collect();
        if is_logarithmic && !positive.is_empty() {
            Self::logarithmic(&positive)
        } else {
            Self::linear(values)
        }
    }

    /// The axis for these turns of a run.
    pub(crate) fn of_turns(turns: &[f64], is_logarithmic: bool) -> Self {
        if is_logarithmic {
            return Self::scaled(turns, true).titled("turn");
        }
        let Self { range, ticks, .. } = Self::of_counts(turns, MOST_TICKS, "");
        let marked: Vec<f64> = ticks.iter().map(|tick| tick.position + 0.0).collect();
        Self::new(range, marked.iter().copied().zip(number_labels(&marked))).titled("turn")
    }

    /// Logarithmic if `values`, which ascend, are spread more evenly that way, and otherwise linear.
    pub(crate) fn fitting(values: &[f64]) -> Self {
        let widest_gap = |scale: fn(f64) -> f64| {
            let gaps = values.array_windows().map(|&[low, high]| scale(high) - scale(low));
            gaps.fold(0.0, f64::max) / (scale(values[values.len() - 1]) - scale(values[0]))
        };
        if values.len() >= 3
            && values[0] > 0.0
            && widest_gap(libm::log10) < widest_gap(std::convert::identity)
        {
            Self::logarithmic(values)
        } else {
            Self::linear(values)
        }
    }

    /// The side of a heat map. Its positions are the indices of `values`, each with room for a cell.
    pub(crate) fn of_cells(values: &[f64]) -> Self {
        let marked = values.iter().enumerate().step_by(values.len().div_ceil(MOST_CELL_TICKS));
        let shortened = |value: f64| format!("{value:.2e}").parse().unwrap_or(value);
        let stay_apart = values.array_windows().all(|&[low, high]| shortened(low) < shortened(high));
        let label = |value: f64| number_label(if stay_apart { shortened(value) } else { value });
        let ticks = marked.map(|(index, &value)| (index as f64, label(value)));
        Self::new(-0.5..values.len() as f64 - 0.5, ticks)
    }

    /// The axis for these mobilities.
    pub(crate) fn of_mobilities(values: &[f64]) -> Self {
        Self::logarithmic(values).titled("mobility M (ε = 2MN)")
    }

    /// The axis for these values of one of the three exponents.
    pub(crate) fn of_exponent(kind: EventKind, values: &[f64]) -> Self {
        Self::linear(values).titled(format!("{} exponent", kind.name()))
    }

    /// A linear axis for turns, counts or percentages. It has up to `most_ticks` ticks, all at whole
    /// numbers, and `unit` follows each label.
    pub fn of_counts(values: &[f64], most_ticks: usize, unit: &str) -> Self {
        let range = with_margin(bounds(values));
        let mut marked = round_numbers(&range, most_ticks);
        if marked.array_windows().any(|&[low, high]| high - low < 0.9) {
            marked = (range.start.ceil() as i64..=range.end.floor() as i64).map(|tick| tick as f64).collect();
        }
        Self::new(range, marked.into_iter().map(|tick| (tick, count_label(tick + 0.0) + unit)))
    }

    /// Where `value` lies: the value itself, or on a logarithmic axis its logarithm to base ten.
    pub(crate) fn position(&self, value: f64) -> f64 {
        if self.is_logarithmic { libm::log10(value) } else { value }
    }

    /// The position of `value`, or that of the nearer end if the axis does not hold it.
    pub(crate) fn within(&self, value: f64) -> f64 {
        self.position(value).max(self.range.start).min(self.range.end)
    }

    /// The value at this `position`.
    pub(crate) fn value_at(&self, position: f64) -> f64 {
        if self.is_logarithmic { libm::pow(10.0, position) } else { position }
    }

    /// This axis with only every so many of its ticks, so that their labels stay apart along this `length`. `room`
    /// tells how long a label is.
    pub fn thinned(&self, length: f64, room: impl Fn(&str) -> f64) -> Self {
        let scale = length / (self.range.end - self.range.start);
        let are_apart = |left: &Tick, right: &Tick| {
            scale * (right.position - left.position) >= room(&left.label).midpoint(room(&right.label))
        };
        let ticks = &self.ticks;
        let fits =
            |&step: &usize| ticks.iter().zip(&ticks[step..]).step_by(step).all(|(a, b)| are_apart(a, b));
        let step = (1..ticks.len()).find(fits).unwrap_or(ticks.len().max(1));
        Self { ticks: ticks.iter().step_by(step).cloned().collect(), ..self.clone() }
    }

    /// With the ticks that fit on the horizontal axis of a file, which is `length` of the figure's own lengths wide.
    pub(super) fn fitted_across(&self, length: f64) -> Self {
        self.thinned(length, |label| 7.5 * label.len() as f64 + 8.0)
    }

    /// With the ticks that fit on the vertical axis of a file.
    pub(super) fn fitted_up(&self, length: f64) -> Self {
        self.thinned(length, |_| 19.0)
    }

    /// The label of the tick at `position`. It is empty if there is none.
    pub fn label_at(&self, position: f64) -> &str {
        self.ticks.iter().find(|tick| tick.position == position).map_or("", |tick| &tick.label)
    }
}

/// The least and the greatest of `values`, or two zeros if there are none.
fn bounds(values: &[f64]) -> (f64, f64) {
    let least = values.iter().copied().reduce(f64::min);
    let most = values.iter().copied().reduce(f64::max);
    least.zip(most).unwrap_or_default()
}

fn with_margin((least, most): (f64, f64)) -> Range<f64> {
    let margin = if least == most { 0.5 } else { MARGIN * (most - least) };
    least - margin..most + margin
}

/// Up to `most` numbers in `range`, which are 1, 2 or 5 times a power of ten apart.
fn round_numbers(range: &Range<f64>, most: usize) -> Vec<f64> {
    RangedCoordf64::from(range.clone()).key_points(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        Vec::from_iter(axis.ticks.iter().map(|tick| tick.label.as_str())).join(" ")
    }

    #[test]
    fn a_linear_axis_has_round_labels_whatever_the_order_of_its_values() {
        assert_eq!(labels(&Axis::linear(&[0.3, -0.3])), "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
    }

    #[test]
    fn a_logarithmic_axis_has_fewer_ticks_in_a_decade_the_longer_it_is() {
        assert_eq!(labels(&Axis::of_mobilities(&[1e-4, 4e-4])), "1e-4 2e-4 3e-4 4e-4");
        assert_eq!(labels(&Axis::of_mobilities(&[1e-3, 0.05])), "0.001 0.002 0.005 0.01 0.02 0.05");
        assert_eq!(labels(&Axis::of_mobilities(&[1e-4, 1.0])), "1e-4 1e-3 1e-2 1e-1 1e0");
    }

    #[test]
    fn a_parameter_gets_the_scale_on_which_its_values_lie_more_evenly() {
        assert_eq!(Axis::fitting(&[1.0, 10.0, 100.0]).position(100.0), 2.0);
        assert_eq!(Axis::fitting(&[1.0, 50.0, 100.0]).position(100.0), 100.0);
        assert_eq!(Axis::fitting(&[0.0, 10.0, 100.0]).position(100.0), 100.0);
    }

    #[test]
    fn counts_have_few_ticks_and_all_at_whole_numbers() {
        assert_eq!(labels(&Axis::of_counts(&[0.0, 2400.0], 6, "")), "0 500 1k 1.5k 2k");
        assert_eq!(labels(&Axis::of_counts(&[0.0, 42.0], 6, "%")), "0% 10% 20% 30% 40%");
        assert_eq!(labels(&Axis::of_counts(&[-1.0, 1.0], 6, "")), "-1 0 1");
    }
}
