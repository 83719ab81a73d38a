//! A bad model file gets its line, the wrong word and what is allowed.

use biotope_model::lattice::Model;

#[track_caller]
fn assert_refused(text: &str, line: u64, expected: &str) {
    let error = Model::parse(text).unwrap_err().to_string();
    assert!(error.starts_with(&format!("line {line}: ")), "{error}");
    assert!(error.contains(expected), "{error}");
}

/// Each case is the end of a file, whose last line is at fault.
#[track_caller]
fn assert_endings_refused(cases: &[(&str, &str)]) {
    for (ending, expected) in cases {
        let text = format!("states = ['empty', 'rock', 'paper']\nreactions = []\n{ending}\n");
        assert_refused(&text, text.lines().count() as u64, expected);
    }
}

/// A list of `count` states.
fn numbered(count: usize) -> String {
    format!("{:?}", Vec::from_iter((0..count).map(|number| format!("s{number}"))))
}

#[test]
fn a_bad_reaction_is_refused() {
    for (reaction, expected) in [
        ("rock + papre -> rock + rock @ 1", "there is no state 'papre' (did you mean 'paper'?): choose from"),
        ("rock + paper -> stone @ 1", "name the state of each cell before the arrow and after it"),
        ("rock -> rock + rock @ 1", "as 'rock + empty -> rock + rock', and add the state empty"),
        ("rock -> 3rock @ 1", "it has one cell or two, and each is a state's name"),
        ("rock + rock + rock -> paper + rock + rock @ 1", "it has one cell or two"),
        ("rock > paper @ 1", "must be 'A + B -> C + D @ rate', 'A -> C @ rate' or 'swap @ rate'"),
        ("swpa @ 1", "not 'swpa' (did you mean 'swap'?)"),
        ("rock -> paper", "'rock -> paper' has no rate"),
        ("swap @ ", "'swap @' has no rate"),
        ("rock -> paper 0.5", "'paper 0.5' is not one name"),
        ("rock -> paper @ 0,5", "in '0,5', a number needs a decimal point"),
        ("rock -> paper @ mu", "there is no parameter 'mu': the model has none"),
        ("rock -> paper @ 1 @ 2", "'@' is out of place"),
    ] {
        let text = format!("states = ['rock', 'paper']\nreactions = [\n'swap @ 1',\n\n'{reaction}',\n]");
        assert_refused(&text, 5, expected);
    }
}

#[test]
fn a_chemists_reaction_is_answered_with_our_spelling() {
    for (reaction, expected) in [
        ("A -> 2A", "write 'A -> 2A' as 'A + Empty -> A + A', since each cell is named"),
        ("2 A → 0", "as 'A + A -> Empty + Empty'"),
        ("2A -> A + B", "as 'A + A -> A + B'"),
        ("A + B -> A", "as 'A + B -> A + Empty'"),
        ("∅ -> A", "as 'Empty -> A'"),
        ("A --> B", "write 'A --> B' as 'A -> B'"),
        ("A => B", "as 'A -> B'"),
        ("A <-> B", "as two lines, each with its own rate: 'A -> B' and 'B -> A'"),
        ("2A ⇌ 2B", "'A + A -> B + B' and 'B + B -> A + A'"),
        ("A -> A", "'A -> A @ 1' changes no cell. A birth is 'A + empty -> A + A'"),
        ("A + B -> A + B", "changes no cell"),
    ] {
        assert_refused(&format!("states = ['Empty', 'A', 'B']\nreactions = ['{reaction} @ 1']"), 2, expected);
    }
}

#[test]
fn an_unused_parameter_that_is_named_like_a_key_is_refused() {
    assert_endings_refused(&[
        ("[parameters]\nneighbourhood = 8", r#"or "moore" for 8"#),
        ("[parameters]\nNeighborhood = 8", "If you mean the key neighbourhood"),
        ("[parameters]\nSize = 100", "If you mean the key size"),
    ]);
    Model::parse("states = ['a', 'b']\nreactions = ['a -> b @ edge']\nparameters = { edge = 1, hedge = 2 }")
        .unwrap();
}

#[test]
fn any_quote_comma_or_closing_bracket_that_is_missing_is_blamed_on_its_own_line() {
    let text = r#"about = "Two plants"
states = ["empty", "grass", 'clover']
reactions = [
    "grass + empty -> grass + grass @ k", # It's [slow
    "clover + empty -> clover + clover @ 1",

    "grass -> empty @ 0.5"]
background = ["empty"]
start = { grass = 1, clover = "k" }

[parameters]
k = { value = 1, min = 0, max = 2 }

[each]
X = ["grass", "clover"]

[colours]
grass = "green""#;
    let comment = text.find('#').unwrap()..text.find("slow").unwrap();
    for (place, mark) in
        text.match_indices(['"', '\'', ',', ']', '}']).filter(|(place, _)| !comment.contains(place))
    {
        let missing = match mark {
            "," => "a comma".into(),
            "]" | "}" => format!("a closing {mark}"),
            _ => "a quote".into(),
        };
        let damaged = [&text[..place], &text[place + 1..]].concat();
        assert_refused(&damaged, text[..=place].lines().count() as u64, &format!("{missing} is missing"));
        assert!(!Model::parse(&damaged).unwrap_err().to_string().contains('\\'));
    }
    assert_refused("reactions = [\n'a',\n'b',\n\n[parameters]\nk = 1", 3, "a closing ] is missing");
}

#[test]
fn a_bad_list_of_states_is_refused() {
    for (states, expected) in [
        (numbered(1).as_str(), "2 to 16 states, not 1"),
        (numbered(17).as_str(), "2 to 16 states, not 17"),
        ("'a, b'", "states must be a list in brackets"),
        ("[0, 1]", "a state's name must be text in quotes, not '0'"),
        ("['a', 'b', 'a']", "two states are called 'a'"),
        ("['a', 'swap']", "'swap' is a reaction"),
        (
            "['a', 'big-fish']",
            "up to 24 letters, digits or _, with a letter first and no space, not 'big-fish'",
        ),
        ("['a', '=1+1']", "not '=1+1'"),
        ("['a', '2b']", "not '2b'"),
        ("['a', '']", "not ''"),
        ("['a', 'abcdefghijklmnopqrstuvwxy']", "up to 24 letters"),
        (r#"['a', "b\u001b"]"#, r"not 'b\u{1b}'"),
    ] {
        assert_refused(&format!("reactions = []\nstates = {states}"), 2, expected);
    }
}

#[test]
fn a_bad_key_or_choice_is_refused() {
    assert_endings_refused(&[
        ("neighborhood = 'moore'", "there is no key 'neighborhood' (did you mean 'neighbourhood'?)"),
        ("[colors]", "(did you mean 'colours'?)"),
        ("sigma = 1", "A parameter belongs under [parameters]"),
        (
            "neighbourhood = 'moor'",
            "must be von-neumann, moore, hexagonal or all, not 'moor' (did you mean 'moore'?)",
        ),
        ("edge = true", "the edge must be torus or wall, not 'true'"),
        ("size = '0x5'", "the size must be WxH"),
        ("start = 'random'", "start must be a table under [start], not 'random'"),
        ("new_key = 1\nversion = 2", "the version must be 1, the only one that this Biotope reads, not '2'"),
        ("background = ['emtpy']", "(did you mean 'empty'?)"),
        ("background = ['empty', 'rock', 'paper']", "background lists every state"),
        (r#"about = "\u001b[2J""#, r"no control code, but it has \u{1b}"),
        (r#"about = "\u202e""#, r"no control code, but it has \u{202e}"),
        (&format!("about = '{}'", "a".repeat(1001)), "up to 1000 characters, not 1001"),
    ]);
}

#[test]
fn a_key_that_slipped_under_a_table_is_told_where_it_belongs() {
    assert_endings_refused(&[
        (
            "[parameters]\nk = 1\nedge = 'wall'",
            "'edge' is a key of the whole model, but here it is under [parameters]",
        ),
        ("[parameters]\nsize = 400", "under [parameters]: move it above the first table"),
        ("[parameters.k]\nvalue = 1\nedge = 'wall'", "under [parameters.k]: move it"),
        ("[each]\nbackground = ['rock']", "under [each]: move it"),
        ("[start]\nsize = 400", "under [start]: move it"),
        ("[colours]\nabout = 'A model'", "under [colours]: move it"),
    ]);
    assert_refused("states = ['a', 'b']\n[parameters]\nreactions = []", 3, "under [parameters]: move it");
}

#[test]
fn a_bad_parameter_is_refused() {
    assert_endings_refused(&[
        ("[parameters]\nN = 1", "'N' stands for the number of cells"),
        ("[parameters]\nL = 1", "'L' stands for the lattice's width"),
        ("[parameters]\nbirth-rate = 1", "a parameter's name must be up to 24 letters"),
        ("[parameters]\nk = '0,5'", "the value of k must be a number with a decimal point and no quotes"),
        ("[parameters]\nk = '1/3'", "the value of k must be a number without quotes, not '1/3'"),
        ("[parameters]\nk = nan", "the value of k must be a finite number, not 'nan'"),
        ("[parameters]\nk = 1e999", "the value of k must be a finite number, not '1e999'"),
        ("[parameters]\nk = { min = 1 }", "the parameter k needs a value"),
        ("[parameters]\nk = { valeu = 1 }", "there is no key 'valeu' (did you mean 'value'?)"),
        (
            "[parameters]\nk = { value = 1, min = 2, max = 1 }",
            "the min of k must be below its max 1.0, not 2.0",
        ),
        ("[parameters]\nk = { value = 1, min = 0, log = true }", "must be above 0, not 0.0"),
        ("[parameters]\nk = { value = 1, log = 'yes' }", "log must be true or false"),
    ]);
}

#[test]
fn a_bad_entry_of_the_other_tables_is_refused() {
    assert_endings_refused(&[
        ("[each]\nX = ['rock', 'papers']", "(did you mean 'paper'?)"),
        ("[each]\nX = ['rock', 'rock']", "X lists 'rock' twice"),
        ("[each]\nX = []", "X must list at least one state"),
        ("[each]\nrock = ['paper']", "'rock' is a state"),
        ("[start]\nrok = 1", "(did you mean 'rock'?)"),
        ("[start]\nrock = '50%'", "'%' is out of place"),
        ("[start]\nrock = true", "the weight of rock must be a finite number, or an expression in quotes"),
        ("[colours]\nstone = '#000000'", "there is no state 'stone': choose from empty, rock and paper"),
        ("[colours]\nrock = 'blue'", "the colour of rock must be # and six hexadecimal digits"),
        ("[colours]\nrock = '#fff'", "not '#fff'"),
        ("[colours]\nrock = '#+12345'", "not '#+12345'"),
    ]);
}

#[test]
fn bad_toml_is_refused_with_advice_on_the_usual_slips() {
    assert_endings_refused(&[
        ("[parameters]\nk = 0,5", "Write a decimal point, not a comma"),
        ("[parameters]\nk = { value = 0,5 }", "Write a decimal point, not a comma"),
        ("[parameters]\nλ = 1", "Put a name in quotes"),
        ("[colours]\nrock = #ff0000", "Put a colour in quotes"),
        ("[parameters]\nk = 1\nk = 2", "'k = 2' is not valid TOML: duplicate key"),
        ("edge = wall", "'edge = wall' is not valid TOML"),
        ("background = ['empty'", "is not valid TOML: a closing ] is missing"),
    ]);
}

#[test]
fn no_two_columns_may_share_a_name() {
    assert_endings_refused(&[
        (
            "[parameters]\nSeed = 1",
            "the results have a column 'seed' already, and the parameter 'Seed' would",
        ),
        ("[parameters]\np_fixation = 1", "a column 'p_fixation' already"),
        ("[parameters]\nwavelength_se = 1", "a column 'wavelength_se' already"),
        ("[parameters]\nrock = 1", "the state 'rock' and the parameter 'rock' would each give"),
        ("[parameters]\nempty_mean = 1", "a column 'empty_mean'"),
        ("[parameters]\nrock_extinction = 1", "a column 'rock_extinction'"),
    ]);
    for (state, column) in [("Turn", "turn"), ("first", "first_extinction"), ("a_se", "a_se")] {
        assert_refused(
            &format!("reactions = []\nstates = ['a',\n'{state}']"),
            3,
            &format!("column '{column}'"),
        );
    }
}

#[test]
fn a_file_without_states_or_reactions_is_shown_an_example() {
    for (text, expected) in [("", "such as states = ["), ("states = ['a', 'b']", "such as reactions = [")] {
        let error = Model::parse(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn other_encodings_are_refused_by_line() {
    let error = Model::read(&b"# A model\nabout = 'F\xfcchse'"[..]).unwrap_err();
    assert_eq!(error.to_string(), "line 2: this is not UTF-8 text: save the file as UTF-8");
}

#[test]
fn a_file_without_end_is_refused() {
    let error = Model::read(std::io::repeat(b' ')).unwrap_err();
    assert_eq!(error.to_string(), "it holds more than 1 MB, the limit for a model");
}

#[test]
fn deep_toml_does_not_overflow_the_stack() {
    for text in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))] {
        let error = Model::parse(&text).unwrap_err().to_string();
        assert!(error.contains("not valid TOML"), "{error}");
    }
}

#[test]
fn too_many_parameters_are_refused() {
    let parameters: Vec<String> = (0..257).map(|number| format!("k{number} = 1")).collect();
    assert_endings_refused(&[(&format!("[parameters]\n{}", parameters.join("\n")), "up to 256 names")]);
}

#[test]
fn every_reaction_of_sixteen_states_fits_once_but_not_twice() {
    let all = numbered(16);
    let text = |copies: usize| {
        let lines = "'A + B -> C + D @ 1',\n".repeat(copies);
        format!("states = {all}\nreactions = [\n{lines}]\n[each]\nA = {all}\nB = {all}\nC = {all}\nD = {all}")
    };
    assert_eq!(Model::parse(&text(1)).unwrap().states().len(), 16);
    assert_refused(&text(2), 4, "stand for 131072 reactions, and a model may have 100000");
}
