//! How a figure writes its numbers and its symbols.

use crate::text;

/// The letters that differ from Latin ones, and their capitals where those do.
const GREEK: &[(&str, char, Option<char>)] = &[
    ("alpha", 'α', None),
    ("beta", 'β', None),
    ("gamma", 'γ', Some('Γ')),
    ("delta", 'δ', Some('Δ')),
    ("epsilon", 'ε', None),
    ("zeta", 'ζ', None),
    ("eta", 'η', None),
    ("theta", 'θ', Some('Θ')),
    ("iota", 'ι', None),
    ("kappa", 'κ', None),
    ("lambda", 'λ', Some('Λ')),
    ("mu", 'μ', None),
    ("nu", 'ν', None),
    ("xi", 'ξ', Some('Ξ')),
    ("pi", 'π', Some('Π')),
    ("rho", 'ρ', None),
    ("sigma", 'σ', Some('Σ')),
    ("tau", 'τ', None),
    ("upsilon", 'υ', None),
    ("phi", 'φ', Some('Φ')),
    ("chi", 'χ', None),
    ("psi", 'ψ', Some('Ψ')),
    ("omega", 'ω', Some('Ω')),
];

/// `name`, with the Greek letter that it spells out: λ for `lambda`, Δ for `Delta`, β2 for `beta2` and μ_c for `mu_c`.
pub(crate) fn symbol(name: &str) -> String {
    let (word, rest) = name.split_at(name.find(|letter: char| !letter.is_alphabetic()).unwrap_or(name.len()));
    let letter = GREEK.iter().find_map(|&(spelled, small, capital)| {
        if word == spelled { Some(small) } else { capital.filter(|_| word == text::capitalised(spelled)) }
    });
    letter.map_or(name.into(), |letter| format!("{letter}{rest}"))
}

/// The `numbers`, each with the decimals that show two digits of `error`. Without that they have four digits.
pub(crate) fn rounded_for_error<const COUNT: usize>(
    numbers: [f64; COUNT],
    error: Option<f64>,
) -> [String; COUNT] {
    numbers.map(|number| {
        let rounded = match error.filter(|error| error.is_normal()) {
            Some(error) if fits_in_full(number) || fits_in_full(numbers[0]) => {
                return format!("{number:.*}", (1.0 - error.log10().floor()).max(0.0) as usize);
            }
            _ => format!("{number:.3e}"),
        };
        number_label(rounded.parse().unwrap_or(number))
    })
}

fn fits_in_full(value: f64) -> bool {
    value == 0.0 || (1e-3..1e6).contains(&value.abs())
}

/// A number in full, or with an exponent if it would take many zeros.
pub(crate) fn number_label(value: f64) -> String {
    if fits_in_full(value) { value.to_string() } else { format!("{value:e}") }
}

/// A label for each of the `values` on one axis. If one needs an exponent, all get one.
pub(super) fn number_labels(values: &[f64]) -> Vec<String> {
    let in_full = values.iter().all(|&value| fits_in_full(value));
    let label = |&value: &f64| if in_full || value == 0.0 { value.to_string() } else { format!("{value:e}") };
    values.iter().map(label).collect()
}

/// A count in three digits at most, with a prefix and no trailing zeros: 950, 8k, 1.5M.
pub fn count_label(value: f64) -> String {
    let short = text::short(value);
    let (digits, prefix) = short.split_at(short.find(char::is_alphabetic).unwrap_or(short.len()));
    digits.parse::<f64>().map_or(short.clone(), |number| format!("{number}{prefix}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_word_becomes_a_greek_letter() {
        let names = ["lambda", "Delta", "beta2", "mu_c", "mutation", "Beta", "M"];
        assert_eq!(names.map(symbol), ["λ", "Δ", "β2", "μ_c", "mutation", "Beta", "M"]);
    }

    #[test]
    fn a_value_keeps_the_digits_that_its_error_warrants() {
        assert_eq!(rounded_for_error([-0.159_512, 0.000_43], Some(0.000_43)), ["-0.15951", "0.00043"]);
        assert_eq!(rounded_for_error([4.512_34e-4], Some(2e-5)), ["4.512e-4"]);
        assert_eq!(rounded_for_error([2.269_185], None), ["2.269"]);
    }
}
