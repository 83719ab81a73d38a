//! Arithmetic in rates, weights and numbers of turns.

use biotope_model::Size;
use biotope_model::lattice::{Model, Settings, Setup};

const SIZE: Size = Size { width: 20, height: 10 };

fn model() -> Model {
    Model::parse("states = ['a', 'b']\nreactions = []\n[parameters]\nsigma = 0\nM = 0\ninflow = 0\n'λ' = 0")
        .unwrap()
}

fn evaluate(expression: &str) -> Result<f64, String> {
    Settings::new(Setup { size: SIZE.into(), values: vec![3.0, 0.5, 7.0, 11.0], ..Setup::new(model()) })
        .unwrap()
        .evaluate(expression)
        .map_err(|error| error.to_string())
}

#[test]
fn operators_bind_as_in_mathematics() {
    for (expression, value) in [
        ("-2^2", -4.0),
        ("(-2)^2", 4.0),
        ("2^3^2", 512.0),
        ("2^-1", 0.5),
        ("2^-1 * 6", 3.0),
        ("2 * 3^2", 18.0),
        ("1/2", 0.5),
        ("8 / 4 / 2", 1.0),
        ("8 / 4 * 2", 4.0),
        ("1 - 2 - 3", -4.0),
        ("-1 + 2", 1.0),
        ("1 + 2 * 3", 7.0),
        (" ( 1 + 2 ) * - - +3 ", 9.0),
    ] {
        assert_eq!(evaluate(expression), Ok(value), "{expression}");
    }
}

#[test]
fn numbers_and_names_have_their_values() {
    for (expression, value) in [
        ("3e-5", 3e-5),
        ("1E+2", 100.0),
        (".5 + 2.", 2.5),
        ("1 − 1e−1", 0.9),
        ("L", 20.0),
        ("2*M*N", 200.0),
        ("sigma\u{a0}+\tinflow", 10.0),
        ("λ", 11.0),
    ] {
        assert_eq!(evaluate(expression), Ok(value), "{expression}");
    }
}

#[test]
fn a_bad_expression_is_refused_with_the_word_at_fault() {
    for (expression, expected) in [
        (
            "2 * (sigam + 1)",
            "no parameter 'sigam' (did you mean 'sigma'?): choose from sigma, M, inflow and λ",
        ),
        ("m", "no parameter 'm' (did you mean 'M'?)"),
        ("inf", "no parameter 'inf'"),
        ("0,5", "a decimal point, not a comma"),
        ("(1 + 0,5)", "a decimal point, not a comma"),
        ("2M", "an operator such as * is missing before 'M'"),
        ("2epsilon", "an operator such as * is missing before 'epsilon'"),
        ("1 000", "an operator such as * is missing before '000'"),
        ("M(1 + 2)", "an operator such as * is missing before '('"),
        ("ln(N)", "'ln' is no function (did you mean 'log'?)"),
        ("2 * t", "'t' depends on the world"),
        ("2 ** 3", "'*' is out of place"),
        ("2 × 3", "'×' is out of place"),
        ("1 + 2)", "')' is out of place"),
        ("()", "')' is out of place"),
        ("(1 + 2", "a closing bracket is missing at the end"),
        ("1 + ", "a number or a name is missing at the end"),
        ("", "a number or a name is missing at the end"),
        ("1 / 0", "'1 / 0' must be a finite number, but it is inf with sigma = 3.0"),
    ] {
        let error = evaluate(expression).unwrap_err();
        assert!(error.contains(expected), "{expression}: {error}");
    }
}

#[test]
fn no_depth_overflows_the_stack() {
    for (opening, closing) in [("(", ")"), ("-", ""), ("1^", ""), ("1*", "")] {
        let nested = |depth: usize| format!("{}1{}", opening.repeat(depth), closing.repeat(depth));
        assert_eq!(evaluate(&nested(100)), Ok(1.0));
        for depth in [101, 200_000] {
            assert!(evaluate(&nested(depth)).unwrap_err().contains("up to 100 operators"));
        }
    }
}

#[test]
fn the_wrong_number_of_values_is_an_error() {
    let error = Settings::new(Setup { values: vec![1.0], ..Setup::new(model()) }).unwrap_err();
    assert_eq!(error.to_string(), "the model has 4 parameters, not 1");
}
