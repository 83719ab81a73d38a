//! What is said of a file whose expressions, definitions, species or measures are wrong.

use biotope_model::FormatError;
use biotope_model::lattice::{Model, Settings, Setup};

fn file(reaction: &str, more: &str) -> String {
    format!(
        "states = ['empty', 'tree', 'x']\nreactions = [\n    '{reaction}',\n]\nparameters.growth = 1\n{more}"
    )
}

#[test]
fn a_bad_expression_gets_its_line_its_word_and_what_is_allowed() {
    for (rate, word, expected) in [
        ("2 * tree", "tree", "write share(tree) for their share of the world, or n(tree)"),
        ("2 * x", "x", "'x' names cells, not a number"),
        ("n(tre)", "tre", "no state 'tre' (did you mean 'tree'?): choose from empty, tree and x"),
        ("1 + growht", "growht", "(did you mean 'growth'?)"),
        ("1 / degre", "degre", "(did you mean 'degree'?)"),
        ("shar(tree)", "shar", "is no function (did you mean 'share'?): choose from is, n, share,"),
        ("2 * exp", "exp", "round brackets must follow it"),
        ("other(1)", "other", "only in a reaction of two cells"),
        ("1 + dx", "dx", "only in a reaction of two cells"),
        ("mean(is(tree))", "mean", "only in [measures]"),
        ("n(tree, x)", ",", "n takes one name"),
        ("n(tree) = 2", "=", "write == to compare"),
        ("0 < t < 5", "<", "comparisons make no chain"),
        ("t > 1 and t", "and", "write (A) * (B)"),
        ("if(t, 1)", "if", "a condition and two values"),
        ("exp(0,5)", "exp", "a decimal point, not a comma"),
        ("max(0,5, t)", "max", "a decimal point, not a comma"),
        ("λ × 2", "λ", "no parameter 'λ'"),
        ("(1 + t", "t", "a closing bracket is missing"),
    ] {
        let text = file(&format!("empty → tree @ {rate}"), "");
        let Err(FormatError::AtWord(3, columns, words)) = Model::parse(&text) else { panic!("{rate}") };
        let marked: String =
            text.lines().nth(2).unwrap().chars().take(columns.end).skip(columns.start).collect();
        assert_eq!(marked, word, "{rate}");
        assert!(words.to_lowercase().contains(&expected.to_lowercase()), "{words}");
    }
}

#[test]
fn each_table_and_each_new_kind_of_line_is_checked() {
    let plain = "empty -> tree @ growth";
    for (reaction, more, expected) in [
        ("empty -> tree @ 1 per link", "", "line 3: 'empty -> tree' has one cell"),
        ("swap @ 1", "update = 'synchronous'", "line 3: 'swap' has two cells"),
        (plain, "update = 'sync'", "line 6: the update must be continuous or synchronous"),
        ("2nd: empty -> tree @ 1", "", "line 3: a reaction's name must be"),
        ("tree: empty -> tree @ 1", "", "the state 'tree' and the reaction 'tree' would each"),
        (
            plain,
            "[define]\na = 'b + 1'\nb = 'c'\nc = '2 * b'",
            "line 8: definitions cannot go in a circle, but b uses c uses b",
        ),
        (plain, "define.growth = 2", "line 6: 'growth' is a parameter already"),
        (
            "empty -> tree @ gain",
            "define.gain = 'other(1)'",
            "line 3: in 'gain', 'gain' needs a picked neighbour",
        ),
        (plain, "start.tree = 'share(tree)'", "'share' depends on the world"),
        (plain, "measures.m = 'n(tree)'", "line 6: in 'n(tree)', 'n' is seen from one cell"),
        (plain, "measures.m = 'mean(mean(1))'", "no other mean within it"),
        (plain, "measures.interface = 1", "the results have a column 'interface' already"),
        (plain, "species = { a = ['tree'], b = ['x', 'tree'] }", "'tree' is of both a and b"),
        (plain, "species.tree = ['tree', 'x']", "'tree' stands in reactions already"),
        (
            plain,
            "background = ['empty']\nspecies.a = ['tree']",
            "line 6: the background is all that [species] leaves out",
        ),
    ] {
        let error = Model::parse(&file(reaction, more)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_models_own_names_hide_the_built_in_ones_and_definitions_may_come_in_any_order() {
    let more = "parameters.t = 2\n[define]\ndegree = 'n + t'\nn = 'n(tree) * 0 + pi'\npi = 3";
    assert!(Model::parse(&file("empty -> tree @ degree * growth", more)).is_ok());
    let model = Model::parse(&file("empty -> tree @ t", "parameters.t = 2")).unwrap();
    assert_eq!(
        Settings::new(Setup { values: vec![1.0, 5.0], ..Setup::new(model) }).unwrap().evaluate("t * sqrt(4)"),
        Ok(10.0)
    );
}

#[test]
fn definitions_that_blow_up_or_nest_too_deep_are_refused() {
    let chain = |form: &str, count: usize| {
        let lines = (1..count)
            .map(|number| format!("d{number} = '{}'\n", form.replace('D', &format!("d{}", number - 1))));
        format!("[define]\nd0 = 'n(tree)'\n{}", String::from_iter(lines))
    };
    for (form, expected) in [
        ("D + D", "more than 10000 numbers"),
        ("-(-(-D))", "nest more than 200 deep"),
        ("sum(D)", "may nest 4 deep"),
    ] {
        let error = Model::parse(&file("empty -> tree @ d255", &chain(form, 256))).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let each: String = (0..40).map(|number| format!("each.X{number} = ['empty', 'tree']\n")).collect();
    let rate = |terms: usize| (0..terms).map(|number| format!("n(X{number}) + ")).collect::<String>() + "d11";
    for (terms, expected) in [(40, "a model may have 100000"), (10, "a model may have 1000000")] {
        let text = file(&format!("empty -> tree @ {}", rate(terms)), &(each.clone() + &chain("D + D", 12)));
        assert!(Model::parse(&text).unwrap_err().to_string().ends_with(expected));
    }
}
