//! How the window writes what an experiment has found.

use biotope_controller::figure::Axis;
use biotope_controller::sweep::{Figure, Interval, Spot};
use biotope_controller::text;

use super::range::typed;

/// With three digits, or as a whole number if it has more before the point.
pub(super) fn rounded(value: f64) -> String {
    if (100.0..1e6).contains(&value.abs()) {
        return format!("{value:.0}");
    }
    typed(format!("{value:.2e}").parse().unwrap_or(value))
}

/// A value and its interval, such as "27%" and "22 to 33".
pub(super) fn value_and_interval(figure: &Figure, spot: &Spot) -> [String; 2] {
    let Some(Interval { estimate, low, high, .. }) = spot.value else {
        return ["none".into(), String::new()];
    };
    if figure.is_of_probabilities() {
        return [format!("{:.0}%", 100.0 * estimate), format!("{:.0} to {:.0}", 100.0 * low, 100.0 * high)];
    }
    let interval = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{} to {}", rounded(low), rounded(high)),
        (true, false) => format!("from {}", rounded(low)),
        _ => String::new(),
    };
    [rounded(estimate), interval]
}

/// All that is known of a point, for a tooltip.
pub(super) fn in_full(figure: &Figure, spot: &Spot) -> String {
    let [value, interval] = value_and_interval(figure, spot);
    let interval = if interval.is_empty() { interval } else { format!(" ({interval})") };
    format!("{}: {value}{interval} in {}", spot.setting, text::counted(spot.runs, "run"))
}

/// The axis of the values, with percentages for probabilities.
pub(super) fn value_axis(figure: &Figure, axis: &Axis) -> Axis {
    let mut axis = axis.clone();
    if figure.is_of_probabilities() {
        for tick in &mut axis.ticks {
            tick.label = format!("{:.0}%", 100.0 * tick.position.abs());
        }
    }
    axis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_three_digits_and_all_of_a_whole_number() {
        let values = [0.0, -0.4, 3.040_13e-5, 0.123_456, 4096.4, 2.346e7];
        assert_eq!(values.map(rounded), ["0", "-0.4", "3.04e-5", "0.123", "4096", "2.35e7"]);
    }
}
