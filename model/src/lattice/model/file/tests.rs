//! What a file means, as the rates and settings that the engines get.

use super::*;
use crate::lattice::model::Reaction;
use crate::lattice::space::Space;

const SIZE: Dimensions = Dimensions { width: 20, height: 10, depth: 1 };

fn space() -> Space {
    Space::lattice(SIZE, Neighbourhood::VonNeumann, 1, Edge::Torus)
}

fn pair(from: [u8; 2], to: [u8; 2]) -> Reaction {
    Reaction::Pair { from, to }
}

fn single(from: u8, to: u8) -> Reaction {
    Reaction::Single { from, to }
}

/// The rates of some lines among the states e, a and b, where X and Y each stand for a and b.
fn rates_of(lines: &[&str]) -> Vec<(Reaction, f64)> {
    let text =
        format!("states = ['e', 'a', 'b']\nreactions = {lines:?}\n[each]\nX = ['a', 'b']\nY = ['a', 'b']");
    Model::parse(&text).unwrap().rates(&[], &space()).unwrap().reactions
}

#[test]
fn each_form_of_line_becomes_its_reaction() {
    let rates = rates_of(&["swap @ N", "b -> e @ L", "a + b -> e + a @ 1/4"]);
    assert_eq!(rates, [(pair([1, 2], [0, 1]), 0.25), (single(2, 0), 20.0), (Reaction::Swap, 200.0)]);
}

#[test]
fn spaces_and_the_kind_of_arrow_change_nothing() {
    for line in ["a+b->e+a@2", "  a +\tb → e + a  @  2 "] {
        assert_eq!(rates_of(&[line]), [(pair([1, 2], [0, 1]), 2.0)]);
    }
}

#[test]
fn a_name_of_each_has_one_state_throughout_a_line() {
    assert_eq!(rates_of(&["X + e -> X + X @ 1"]), [(pair([1, 0], [1, 1]), 1.0), (pair([2, 0], [2, 2]), 1.0)]);
}

#[test]
fn two_names_of_each_give_every_combination() {
    let expected = [[1, 1], [1, 2], [2, 1], [2, 2]].map(|[x, y]| (pair([x, y], [y, 0]), 1.0));
    assert_eq!(rates_of(&["X + Y -> Y + e @ 1"]), expected);
}

#[test]
fn a_name_of_each_after_the_arrow_gives_each_outcome_the_whole_rate() {
    assert_eq!(rates_of(&["e -> X @ 3"]), [(single(0, 1), 3.0), (single(0, 2), 3.0)]);
}

#[test]
fn equal_lines_add_up() {
    assert_eq!(rates_of(&["a -> e @ 1", "X -> e @ 2"]), [(single(1, 0), 3.0), (single(2, 0), 2.0)]);
}

#[test]
fn a_negative_rate_is_found_later_with_its_line() {
    let model =
        Model::parse("states = ['a', 'b']\nreactions = [\n'a -> b @ 1',\n'b -> a @ 1 - N',\n]").unwrap();
    let error = model.rates(&[], &space()).unwrap_err().to_string();
    assert!(error.starts_with("line 4 of the model"), "{error}");
    assert!(error.contains("'1 - N' is -199"), "{error}");
}

#[test]
fn weights_are_numbers_or_expressions_and_one_left_out_is_zero() {
    let text = "states = ['a', 'b', 'c']\nreactions = []\n[start]\nc = 1\na = '1 + k'\n[parameters]\nk = 0";
    assert_eq!(Model::parse(text).unwrap().start_shares(&[2.0], &space()).unwrap(), [0.75, 0.0, 0.25]);
}

#[test]
fn a_label_takes_the_place_of_a_states_name_if_it_is_safe_and_its_own() {
    let labelled =
        |label: &str| Model::parse(&format!("states = ['a', 'b']\nreactions = []\n[labels]\nb = '{label}'"));
    assert_eq!(labelled("Big fish").unwrap().states(), ["a", "big fish"]);
    for (label, fault) in [("a", "two states are called 'a'"), ("=1+1", "must be up to 24 letters")] {
        let error = labelled(label).unwrap_err().to_string();
        assert!(error.contains("line 4") && error.contains(fault), "{error}");
    }
}

#[test]
fn what_is_left_out_has_its_default() {
    let model = Model::parse("states = ['a', 'b']\nreactions = []").unwrap();
    assert_eq!(model.0.size, Dimensions { width: 200, height: 200, depth: 1 });
    assert_eq!(model.0.neighbourhood, Neighbourhood::VonNeumann);
    assert_eq!(model.0.edge, Edge::Torus);
    assert_eq!(model.start_shares(&[], &space()).unwrap(), [0.5, 0.5]);
}

#[test]
fn the_lattice_is_that_of_the_file() {
    let read = |keys: &str| Model::parse(&format!("states = ['a', 'b']\nreactions = []\n{keys}")).unwrap().0;
    assert_eq!(read("size = '20x10'").size, SIZE);
    assert_eq!(read("size = 64").size, Dimensions { width: 64, height: 64, depth: 1 });
    assert_eq!(read("neighbourhood = 'Moore'").neighbourhood, Neighbourhood::Moore);
    assert_eq!(read("edge = 'wall'").edge, Edge::Wall);
}
