//! Models and lattices drawn at random, for property tests.

use biotope_model::lattice::{Edge, Model, Neighbourhood, Setup, Start};
use biotope_model::{Dimensions, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}

/// Equal rates are common, since the bit-sliced kernel joins such reactions. `X` stands for all states.
fn reaction(states: usize) -> impl Strategy<Value = String> {
    let state = || prop_oneof![8 => (0..states).prop_map(|state| format!("s{state}")), 2 => Just("X".into())];
    let rate = prop_oneof![Just(1.0), Just(0.5), 0.05..1.5];
    (0..8, [state(), state(), state(), state()], rate).prop_map(|(form, [a, b, c, d], rate)| {
        let c = if c == "X" { a.clone() } else { c };
        let d = if d == "X" { b.clone() } else { d };
        match form {
            0 => format!("{a} -> {c} @ pace * {rate} / 2"),
            1 => format!("{a} + {b} -> {a} + {a} @ pace * {rate}"),
            2 => format!("{a} + {b} -> {b} + {a} @ pace * {rate}"),
            3 => format!("{a} + {b} -> {a} + {d} @ pace * {rate}"),
            4 => format!("{a} + {a} -> {c} + {d} @ pace * {rate}"),
            _ => format!("{a} + {b} -> {c} + {d} @ pace * {rate}"),
        }
    })
}

/// Its one parameter, `pace`, multiplies all rates but that of swaps.
pub(crate) fn model() -> impl Strategy<Value = Model> {
    let states = prop_oneof![3 => 2..=5usize, 2 => 6..=16usize];
    states.prop_flat_map(|states| {
        let reactions = prop::collection::vec(reaction(states), states + 1..3 * states);
        let swap = prop_oneof![Just(0.0), 0.1..2.0, Just(40.0)];
        let weights = prop::collection::vec(1..4u8, states);
        (reactions, swap, weights).prop_map(move |(reactions, swap, weights)| {
            let names: Vec<String> = (0..states).map(|state| format!("s{state}")).collect();
            let mut reactions = reactions;
            // A file is refused for a line that changes no cell.
            reactions.retain(|line| {
                line.split_once(" -> ").is_some_and(|(from, to)| !to.starts_with(&format!("{from} @")))
            });
            reactions.push(format!("swap @ {swap}"));
            let weights: String =
                names.iter().zip(weights).map(|(name, w)| format!("{name} = {w}\n")).collect();
            let text = format!(
                "states = {names:?}\nreactions = {reactions:?}\n[each]\nX = {names:?}\n\
                 [parameters]\npace = 1\n[start]\n{weights}"
            );
            Model::parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
        })
    })
}

/// A hexagonal torus needs an even height.
pub(crate) fn fitting(Size { width, height }: Size, neighbourhood: Neighbourhood) -> Dimensions {
    let needs_even = neighbourhood == Neighbourhood::Hexagonal && height > 1;
    Dimensions { width, height: if needs_even { height.next_multiple_of(2) } else { height }, depth: 1 }
}

/// Any model, neighbourhood, edge and start, at one of `sizes`.
pub(crate) fn setup(sizes: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = Setup> {
    let neighbourhood = prop::sample::select(Neighbourhood::ALL);
    let start = prop_oneof![4 => Just(Start::Random), 1 => Just(Start::Stripes), 1 => Just(Start::Dot(1))];
    (model(), sizes, neighbourhood, prop::sample::select(Edge::ALL), start).prop_map(
        |(model, (width, height), neighbourhood, edge, start)| {
            let mut setup = Setup::new(model);
            setup.size = fitting(Size { width, height }, neighbourhood);
            setup.neighbourhood = neighbourhood;
            setup.edge = edge;
            setup.start = start;
            setup
        },
    )
}
