//! Models whose rates are random expressions of their surroundings, for property tests.

use biotope_model::Size;
use biotope_model::lattice::{Edge, Engine, Model, Neighbourhood, Settings, Setup, Start};
use proptest::prelude::*;
use proptest::sample::select;

use crate::random_models::fitting;

/// What a rate may read, beyond the counts round its cell.
#[derive(Clone, Copy, Debug)]
struct Reach {
    has_pick: bool,
    has_places: bool,
    has_views: bool,
    /// Whether it may also have what no batch takes: a share, or a name.
    is_free: bool,
}

/// Any finite expression.
fn expression(reach: Reach) -> BoxedStrategy<String> {
    let of_states = (
        select(&["is", "n", "n", "n", "share"][..4 + usize::from(reach.is_free)]),
        select(&["a", "b", "c", "X", "pair"][..]),
    );
    let mut names = vec!["degree", "t", "0.5", "2"];
    names.extend(reach.has_places.then_some(["x", "y"]).into_iter().flatten());
    names.extend((reach.has_places && reach.has_pick).then_some(["dx", "dy"]).into_iter().flatten());
    let leaf = prop_oneof![
        3 => of_states.prop_map(|(reading, states)| format!("{reading}({states})")),
        1 => select(names).prop_map(String::from),
    ];
    let mut forms = vec![
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A / (1 + abs(B)))",
        "(A > B)",
        "if(A == 1, B, 2)",
        "min(A, B)",
    ];
    forms.extend(
        reach.has_views.then_some(["sum(A)", "sum(A - 0.3 * B)", "highest(A)"]).into_iter().flatten(),
    );
    forms.extend(
        (reach.has_views && reach.has_pick).then_some(["other(A)", "(other(A) - B)"]).into_iter().flatten(),
    );
    let grow = move |inner: BoxedStrategy<String>| {
        (select(forms.clone()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    };
    leaf.prop_recursive(3, 6, 2, grow).boxed()
}

/// An expression from 0 to 1. Interval arithmetic cannot tell that of the last form.
fn fraction(reach: Reach) -> impl Strategy<Value = String> {
    let forms =
        &["1 / (1 + exp(E))", "(E > 0.7)", "abs(sin(E))", "min(1, E^2 / 4)", "abs(E) / (1 + abs(E))"][..];
    (select(forms), expression(reach)).prop_map(|(form, inner)| form.replace('E', &inner))
}

fn reaction(is_synchronous: bool, reach: Reach) -> BoxedStrategy<String> {
    let alone = select(&["a -> b", "b -> c", "c -> a", "X -> c", "count: c -> X"][..]);
    let alone = (alone, fraction(Reach { has_pick: false, ..reach }));
    let alone = alone.prop_map(|(change, rate)| format!("{change} @ pace / 10 * {rate}"));
    if is_synchronous {
        return alone.boxed();
    }
    let pair =
        select(&["a + b -> a + a", "count: X + c -> c + X", "c + c -> a + b", "b + a -> c + a", "swap"][..]);
    let pair = (pair, fraction(reach), select(&["", "", " / 4 per link"][..]));
    prop_oneof![alone, pair.prop_map(|(change, rate, link)| format!("{change} @ pace * {rate}{link}"))]
        .boxed()
}

/// A model on a lattice of one of `sizes`. Its one parameter, `pace`, multiplies all rates.
pub(crate) fn setup(sizes: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = Setup> {
    setup_of_kind(sizes, true)
}

/// The same for a model that the batched engine takes.
pub(crate) fn batched_setup(sizes: impl Strategy<Value = (u32, u32)>) -> impl Strategy<Value = Setup> {
    let is_taken = |setup: &Setup| {
        Settings::new(setup.clone()).is_ok_and(|it| !it.has_plain_rates() && it.on(Engine::Batched).is_ok())
    };
    setup_of_kind(sizes, false).prop_filter("batches must take it", is_taken)
}

fn setup_of_kind(sizes: impl Strategy<Value = (u32, u32)>, is_free: bool) -> impl Strategy<Value = Setup> {
    let start = prop_oneof![4 => Just(Start::Random), 1 => Just(Start::DotAmong { dot: 0, rest: 1 })];
    let kinds = (prop::bool::weighted(0.2), prop::bool::weighted(0.4), prop::bool::weighted(0.6));
    let choices = (sizes, select(Neighbourhood::ALL), select(Edge::ALL), start, kinds);
    choices.prop_flat_map(move |((width, height), neighbourhood, edge, start, (is_synchronous, has_places, has_views))| {
        let reach = Reach { has_pick: true, has_places: has_places && neighbourhood != Neighbourhood::All, has_views, is_free };
        let lines = if is_synchronous { 2..3 } else { 2..5 };
        prop::collection::vec(reaction(is_synchronous, reach), lines).prop_map(move |reactions| {
            let update = if is_synchronous { "synchronous" } else { "continuous" };
            let text = format!(
                "states = ['a', 'b', 'c']\nupdate = '{update}'\nreactions = {reactions:?}\neach.X = ['a', 'b']\n\
                 species = {{ pair = ['a', 'c'], b = ['b'] }}\nparameters.pace = 1"
            );
            let text = if is_free { text } else { text.replace("count: ", "") };
            let model = Model::parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
            Setup { size: fitting(Size { width, height }, neighbourhood), neighbourhood, edge, start: start.clone(), ..Setup::new(model) }
        })
    })
}
