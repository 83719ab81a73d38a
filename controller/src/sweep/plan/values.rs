//! The values of a sweep's axes, as they are typed.

use biotope_model::rps::{XDIM, YDIM};
use biotope_model::{Dimensions, RealParameter, SettingError, WholeParameter, lattice, quoted};

use crate::arguments;

const ANY: RealParameter = RealParameter { name: "", help: "", min: f64::MIN, max: f64::MAX };
const MOST_VALUES: u64 = 100_000;
/// A range is rounded to this many digits of its largest number, which undoes the errors of binary.
const LINEAR_DIGITS: f64 = 12.0;
/// Each value of a logarithmic range has this many digits.
const LOG_DIGITS: usize = 6;

/// Reads a size of the five arguments: `WxH`, one number for a square, or `WxHxD`.
pub fn parse_size(text: &str) -> Result<Dimensions, SettingError> {
    let cube = lattice::parse_size(text).ok().filter(|size| size.depth > 1);
    cube.map_or_else(|| arguments::size(text, [XDIM, YDIM]).map(Dimensions::from), Ok)
}

/// Reads a number, `FROM:TO:STEP` or `FROM:TO:log:COUNT`. Both ends are included, so the last step
/// may be a shorter one. What could as well be a list, or a range as `FROM:STEP:TO`, is refused.
pub fn parse_values(range: RealParameter, text: &str) -> Result<Vec<f64>, SettingError> {
    let in_context = |error: SettingError| error.prefixed(format!("in {}: ", quoted(text)));
    match text.split(':').collect::<Vec<_>>()[..] {
        [value] => range.parse(value).map(|value| vec![value]),
        [from, to, step] => linear(range, [from, to, step]).map_err(in_context),
        [from, to, log, count] if log.trim().eq_ignore_ascii_case("log") => {
            logarithmic(range.parse(from)?, range.parse(to)?, count).map_err(in_context)
        }
        _ => Err(SettingError::must_be(range.name, "a number, FROM:TO:STEP or FROM:TO:log:COUNT", text)),
    }
}

/// Refuses values with commas that could set a list apart. `key` stands before each value of a list, as `lambda=` does.
pub(super) fn refuse_list(key: &str, text: &str) -> Result<(), SettingError> {
    let is_value = |item: &str| parse_values(ANY, item).is_ok();
    let items: Vec<&str> = text.split(',').map(str::trim).collect();
    if items.len() == 1 || !items.iter().all(|item| is_value(item)) {
        return Ok(());
    }
    let shown = |spelling: String| quoted(&format!("{key}{spelling}"));
    let list = format!("{} for {} values", shown(items.join(&format!(" {key}"))), items.len());
    let decimal = items.join(".");
    let allowed =
        if is_value(&decimal) { format!("{} for one number, or {list}", shown(decimal)) } else { list };
    Err(SettingError::new(format!("the comma in {} is unclear: write {allowed}", quoted(text))))
}

/// Whether so many `steps` end on the end of their range, but for rounding.
fn is_even(steps: f64) -> bool {
    steps > 0.5 && (steps - steps.round()).abs() < 1e-6
}

fn linear(range: RealParameter, typed: [&str; 3]) -> Result<Vec<f64>, SettingError> {
    let [first, second, third] = typed.map(|text| ANY.parse(text).unwrap_or(f64::NAN));
    // Julia and MATLAB write the step in the middle.
    let steps_in_julia = (third - first) / second;
    let with_advice = |error: SettingError| {
        let [from, step, to] = typed.map(str::trim);
        if steps_in_julia.is_finite() && steps_in_julia > 1.0 - 1e-6 {
            error.suffixed(format!(
                ". A range is FROM:TO:STEP, so for steps of {step} from {from} to {to}, write {from}:{to}:{step}"
            ))
        } else {
            error
        }
    };
    let from = range.parse(typed[0])?;
    let to = range.parse(typed[1]).map_err(with_advice)?;
    let allowed = if to < from { "a number below 0, to lead from FROM to TO" } else { "a number above 0" };
    let step = Some(third).filter(|&step| step != 0.0 && (to - from) / step >= 0.0);
    let step = step.ok_or_else(|| with_advice(SettingError::must_be("the step", allowed, typed[2])))?;
    let steps = (to - from) / step;
    if steps < 1.0 - 1e-6 {
        return Err(with_advice(SettingError::new("the step is longer than the way from FROM to TO")));
    }
    if !is_even(steps) && is_even(steps_in_julia) {
        let error = with_advice(SettingError::new("the steps do not end on TO"));
        return Err(error.suffixed(". For a shorter last step, give the last value by itself"));
    }
    values_by_step(from, to, step)
}

/// Both ends, and the values between them that are whole steps from `from`. `step` must lead towards `to`.
pub fn values_by_step(from: f64, to: f64, step: f64) -> Result<Vec<f64>, SettingError> {
    // The margin keeps a step that all but lands on the end from giving that end twice.
    let steps = ((to - from) / step - 1e-9).ceil().max(1.0);
    if steps >= MOST_VALUES as f64 {
        return Err(SettingError::new(format!("that is more than {MOST_VALUES} values: take a larger step")));
    }
    let decimals = (LINEAR_DIGITS - from.abs().max(to.abs()).log10().ceil()).clamp(0.0, 40.0) as usize;
    let value = |index: u64| reread(format!("{:.decimals$}", from + index as f64 * step));
    Ok((0..steps as u64).map(|index| if index == 0 { from } else { value(index) }).chain([to]).collect())
}

fn logarithmic(from: f64, to: f64, count: &str) -> Result<Vec<f64>, SettingError> {
    let steps = WholeParameter { name: "COUNT", help: "", min: 2, max: MOST_VALUES }.parse(count)? - 1;
    if from * to <= 0.0 {
        return Err(SettingError::new("the ends of a log range must both be above 0, or both below"));
    }
    if (to / from).is_infinite() {
        return Err(SettingError::new("FROM is too close to 0 for a log range"));
    }
    let exact = |index: u64| from * libm::pow(to / from, index as f64 / steps as f64);
    let between = (1..steps).map(|index| reread(format!("{:.*e}", LOG_DIGITS - 1, exact(index))));
    Ok([from].into_iter().chain(between).chain([to]).collect())
}

/// Adding zero turns -0 into 0.
fn reread(number: String) -> f64 {
    number.parse().unwrap_or(f64::NAN) + 0.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const RANGE: RealParameter = RealParameter { name: "V", help: "", min: -1.0, max: 1.0 };

    fn printed(text: &str) -> String {
        let values = parse_values(RANGE, text)
            .map(|values| values.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
        values.unwrap_or_else(|error| error.to_string())
    }

    #[test]
    fn ranges_include_both_ends_and_print_as_typed() {
        assert_eq!(printed("0.2:0.3:0.025"), "0.2 0.225 0.25 0.275 0.3");
        assert_eq!(printed(" -0,3:0,1:0,1"), "-0.3 -0.2 -0.1 0 0.1");
        assert_eq!(printed("1:0:-0.3"), "1 0.7 0.4 0.1 0");
        assert_eq!(printed("0:1:0.4"), "0 0.4 0.8 1");
        assert_eq!(printed("1e-4:1e-2:LOG:5"), "0.0001 0.000316228 0.001 0.00316228 0.01");
    }

    #[test]
    fn a_range_that_leads_nowhere_is_an_error() {
        assert_eq!(printed("0:1:0"), "in '0:1:0': the step must be a number above 0, not '0'");
        assert!(printed("0:1:-0.1").contains("above 0"));
        assert!(printed("1:0:0.1").contains("below 0"));
        assert!(printed("0:1:1e-300").contains("take a larger step"));
        assert!(printed("0:1:log:5").contains("both be above 0"));
        assert!(printed("0.1:1:log:1").contains("COUNT"));
        assert!(printed("1e-320:1:log:3").ends_with("too close to 0 for a log range"));
        assert!(printed("0:1").contains("FROM:TO:STEP"));
        assert!(printed("0:2:1").ends_with("not '2'"));
    }

    #[test]
    fn a_range_as_julia_writes_it_is_refused_with_our_spelling() {
        for (typed, ours) in [
            ("0:0.1:1", "0:1:0.1"),
            ("-1:0.5:1", "-1:1:0.5"),
            ("0.5:0.5:1", "0.5:1:0.5"),
            ("0.5:0.1:1", "0.5:1:0.1"),
            ("1:-0.25:0", "1:0:-0.25"),
            ("-1:2:1", "-1:1:2"),
        ] {
            assert!(printed(typed).contains(&format!("write {ours}")), "{}", printed(typed));
        }
        assert_eq!(
            printed("0:0.5:0.7"),
            "in '0:0.5:0.7': the step is longer than the way from FROM to TO. A range is \
            FROM:TO:STEP, so for steps of 0.5 from 0 to 0.7, write 0:0.7:0.5"
        );
    }

    #[test]
    fn a_comma_is_refused_where_it_could_make_a_list() {
        let refusal = |text| refuse_list("k=", text).unwrap_err().to_string();
        assert_eq!(
            refusal("1,2"),
            "the comma in '1,2' is unclear: write 'k=1.2' for one number, or 'k=1 k=2' for 2 values"
        );
        assert!(refusal("1, 2,3").ends_with("write 'k=1 k=2 k=3' for 3 values"));
        assert!(refusal("0.1,0.2").ends_with("write 'k=0.1 k=0.2' for 2 values"));
        assert!(refusal("0:1:0.5,2").ends_with("write 'k=0:1:0.5 k=2' for 2 values"));
        assert_eq!(refuse_list("", "0:1:0,5"), Ok(()));
        assert_eq!(refuse_list("", "0,1:0,5:0,1"), Ok(()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_range_of_thousandths_gives_exactly_those(from in -1000..0i32, step in 1..50i32, steps in 1..20i32) {
            let thousandths = |number: i32| f64::from(number) / 1000.0;
            let text = [from, from + steps * step, step].map(|number| thousandths(number).to_string()).join(":");
            let expected: Vec<f64> = (0..=steps).map(|index| thousandths(from + index * step)).collect();
            prop_assert_eq!(parse_values(RANGE, &text).unwrap(), expected);
        }
    }
}
