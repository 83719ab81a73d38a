//! Rates that see their surroundings: what they mean on every engine, and what becomes of a wrong one.

use biotope_model::lattice::{
    Edge, Engine, EngineChoice, EventWindow, Lattice, Measuring, Model, Neighbourhood, RunNumber, Settings,
    Setup, Start,
};
use biotope_model::{Cells, Seed, Size, Turn};

use crate::sampling::{built_in, cells, engines_for, on, setup, with, world_at};
use crate::statistics::{LIMIT, Sample, widest_gap};

fn model(reactions: &[&str], more: &str) -> Model {
    Model::parse(&format!("states = ['empty', 'a', 'b']\nreactions = {reactions:?}\n{more}")).unwrap()
}

/// The rate of `a + b -> a + a` for the marked cell, whose one neighbour in state b lies across the seam.
///
/// ```text
/// [a] .  .  b
///  a  a  .  b
///  .  .  .  a
/// ```
fn rate(expression: &str, edge: Edge) -> Option<f64> {
    const CELLS: [u8; 12] = [1, 0, 0, 2, 1, 1, 0, 2, 0, 0, 0, 1];
    let more = "define = { gain = 'n(a) + is(b)' }\nspecies.alive = ['a', 'b']\nparameters.y = 40";
    let setup = Setup {
        edge,
        ..setup(model(&[&format!("a + b -> a + a @ 100 + ({expression}) per link")], more), 4, 3)
    };
    let state_at = |[x, y, _]: [u32; 3]| Some(CELLS[(4 * y + x) as usize]);
    let rates = Settings::new(setup).unwrap().rates_at([0, 0, 0], Turn(7), &[6, 4, 2], state_at).unwrap();
    rates.first().map(|(_, rate)| rate - 100.0)
}

#[test]
fn each_name_reads_what_it_says() {
    for (expression, expected) in [
        ("is(a) + 10 * is(b)", 1.0),
        ("n(empty) + 10 * n(alive)", 22.0),
        ("degree", 4.0),
        ("12 * share(alive)", 6.0),
        ("other(is(b) + 10 * n(a))", 21.0),
        ("other(gain) - gain", 2.0),
        ("sum(gain)", 10.0),
        ("highest(n(a)) + highest(-1 - is(a))", 2.0),
        ("sum(highest(is(b)))", 2.0),
        ("t + 10 * x + other(x) + z", 10.0),
        ("10 * dx + dy + dz", -10.0),
        ("y", 40.0),
        ("if(n(a) > 1, 1 / 0, 5)", 5.0),
        ("1 + 1 == 2", 1.0),
        ("0.1 * n(a) + 0.2 == 0.3", 1.0),
        ("min(3, n(a), 2) + max(0, floor(2.5))", 3.0),
        ("exp(log(sqrt(abs(-16)))) + tanh(0) + sin(pi) + cos(0)", 5.0),
    ] {
        let found = rate(expression, Edge::Torus).unwrap();
        assert!((found - expected).abs() < 1e-9, "{expression} is {found}");
    }
    assert_eq!(rate("1", Edge::Wall), None);
}

/// With eight neighbours, each cell of a 3 × 3 torus touches all others.
#[test]
fn a_well_mixed_cell_has_all_others_as_neighbours() {
    let far = setup(Model::parse(include_str!("data/awkward-far.toml")).unwrap(), 3, 3);
    let counts = |engine, neighbourhood| {
        let settings = on(engine, &Setup { neighbourhood, ..far.clone() });
        let run = |run| {
            world_at(&settings, RunNumber::after(run), 1).counts().into_iter().map(|it| it as f64).collect()
        };
        Sample::each((0..1500).map(run))
    };
    let touching = counts(Engine::Exact, Neighbourhood::Moore);
    for engine in engines_for(&far) {
        assert!(widest_gap(&counts(engine, Neighbourhood::All), &touching) < LIMIT, "{engine}");
    }
    assert!(widest_gap(&counts(Engine::Exact, Neighbourhood::VonNeumann), &touching) > LIMIT);
}

fn refusal(setup: Setup, engine: EngineChoice) -> String {
    Settings::new(Setup { engine, ..setup }).unwrap_err().to_string()
}

#[test]
fn an_engine_that_cannot_take_a_model_refuses_by_its_name() {
    let unbounded = setup(model(&["a -> b @ 1 / share(a)"], ""), 16, 16);
    assert_eq!(engines_for(&unbounded), [Engine::Events, Engine::Literal]);
    for (setup, engine) in [
        (unbounded, Engine::Exact),
        (built_in("zgb", 200, 200), Engine::Exact),
        (built_in("zgb", 200, 200), Engine::Batched),
        (built_in("drylands", 16, 16), Engine::Batched),
        (built_in("tasep", 16, 1), Engine::Batched),
        (built_in("forest-fire", 16, 16), Engine::Batched),
        (Setup { neighbourhood: Neighbourhood::All, ..built_in("ising", 4, 4) }, Engine::Batched),
        (setup(model(&["a -> b @ n(a) - 1"], ""), 16, 16), Engine::Batched),
        (setup(model(&["a -> b @ highest(highest(n(a)))"], ""), 16, 16), Engine::Batched),
        (built_in("ising", 256, 256), Engine::Tiled),
        (built_in("forest-fire", 16, 16), Engine::Events),
    ] {
        let error = refusal(setup, EngineChoice::Only(engine));
        assert!(error.contains(&format!("the {engine} engine")), "{error}");
    }
    let guarded =
        setup(model(&["a -> b @ if(n(b) > 0, 1 / n(b), 0)", "a + b -> a + a @ 1 / n(b)"], ""), 16, 16);
    assert!(engines_for(&guarded).contains(&Engine::Exact));
}

#[test]
fn a_rate_that_is_wrong_in_any_surroundings_is_refused_before_the_run() {
    for (reactions, more, expected) in [
        (&["a -> b @ -1 - n(a)"][..], "", "'-1 - n(a)' is negative in any surroundings"),
        (&["a -> b @ 3 - n(a) - n(b) - n(empty)"], "", "is negative in any surroundings"),
        (&["a -> b @ log(-1 - share(a))"], "", "is NaN in any surroundings"),
        (&["a -> b @ 0.6", "a -> empty @ 0.5 + n(a) / 9"], "update = 'synchronous'", "they make 1.1 or more"),
    ] {
        let error = refusal(setup(model(reactions, more), 8, 8), EngineChoice::Auto);
        assert!(error.starts_with("line 2 of the model") && error.contains(expected), "{error}");
    }
    let mixed = Setup { neighbourhood: Neighbourhood::All, ..built_in("tasep", 8, 1) };
    assert!(refusal(mixed, EngineChoice::Auto).contains("asks where a neighbour lies"));
}

#[test]
fn a_run_that_meets_a_wrong_rate_ends_there_until_it_is_mended() {
    for (reactions, update, expected) in [
        (&["a -> b @ 0.1 * (k - t)"][..], "continuous", "is -0.05 at t = 3, for the cell at x = "),
        (&["a -> b @ 0.1 * (k - t)"], "synchronous", "a probability must be a finite number from 0 up"),
        (
            &["a -> b @ 0.01 * sqrt(k - t + 0 * n(a))"],
            "continuous",
            "which is a and has n(empty) = 0, n(a) = ",
        ),
        (&["a -> b @ 0.01", "a -> empty @ n(a) * (t > k)"], "synchronous", "probabilities may add up to 1"),
    ] {
        let more = format!("update = '{update}'\nparameters.k = 2.5\nstart.a = 1");
        let setup = setup(model(reactions, &more), 32, 32);
        for engine in engines_for(&setup) {
            let mut world = world_at(&on(engine, &setup), RunNumber::after(0), 100);
            let fault = world.fault().unwrap().to_string();
            assert!(
                fault.starts_with("line 2 of the model") && fault.contains(expected),
                "{engine}: {fault}"
            );
            assert_eq!(world.turn(), Turn(3));
            world.write_checkpoint(&mut Vec::new()).unwrap();
            world.set_values(vec![6.0]).unwrap();
            world.run_to(Turn(5));
            assert_eq!((world.turn(), world.fault()), (Turn(5), None));
        }
    }
}

#[test]
fn rounding_alone_makes_no_rate_negative() {
    let setup = setup(
        model(&["a -> b @ 1 - share(a) - share(b)", "swap @ 1", "b -> a @ 0.1"], "start = { a = 1, b = 9 }"),
        7,
        3,
    );
    for engine in engines_for(&setup) {
        assert_eq!(world_at(&on(engine, &setup), RunNumber::after(0), 30).fault(), None);
    }
}

#[test]
fn a_species_is_extinct_once_no_rate_can_bring_it_back() {
    for (source, turn) in [
        ("empty -> a @ share(a)", Some(0)),
        ("empty -> a @ 1 - exp(-n(a))", Some(0)),
        ("empty -> a @ sum(is(a) * n(b))", Some(0)),
        ("empty -> a @ 1e-9 * (t < 6)", Some(6)),
        ("empty -> a @ 1e-9 * (t > 600)", None),
        ("empty -> a @ 1e-9 * n(b)", None),
    ] {
        let setup =
            setup(model(&[source, "b + empty -> empty + b @ 1"], "start = { empty = 1, b = 1 }"), 6, 6);
        for engine in engines_for(&setup) {
            let world = world_at(&on(engine, &setup), RunNumber::after(0), 10);
            assert_eq!(world.extinctions().first().map(|gone| gone.turn.0), turn, "{source} on {engine}");
        }
    }
}

#[test]
fn a_species_of_several_states_lives_while_any_does_and_has_one_patch() {
    let setup = setup(model(&["a -> b @ 9", "b -> empty @ 9 * (t > 4)"], "species.both = ['a', 'b']"), 8, 1);
    let start =
        Start::Cells(Cells::new(Size { width: 8, height: 1 }, vec![1, 2, 1, 0, 2, 0, 0, 0]).unwrap().into());
    let mut world = Lattice::new(Settings::new(Setup { start, ..setup }).unwrap(), Seed(1)).unwrap();
    assert_eq!(world.measure(&Measuring::of(&["clusters".parse().unwrap()])).unwrap().values, [Some(2.0)]);
    world.run_to(Turn(5));
    let model = world.settings().model().clone();
    assert_eq!((model.with_groups(&world.counts()), world.extinctions()), (vec![4, 0, 4, 4], &[][..]));
    world.run_to(Turn(9));
    assert_eq!(
        Vec::from_iter(world.extinctions().iter().map(|gone| model.species_name(gone.species))),
        ["both"]
    );
}

#[test]
fn a_models_own_measures_read_the_world_and_its_named_reactions_count_their_events() {
    let more = "start.a = 1\nparameters.k = 3\n[measures]\nlinks = 'mean(is(a) * (degree - n(a))) / 2 - interface'\n\
                lost = 'k * N * (1 - share(a)) + t'\nnone = '1 / share(empty)'";
    let setup = setup(model(&["decay: a -> b @ 0.1", "decay: a -> b @ 0.05 * n(b)"], more), 12, 12);
    let measuring = Measuring::of(&setup.model.measures());
    for engine in engines_for(&setup) {
        let mut world = Lattice::new(on(engine, &setup), Seed(1)).unwrap();
        let mut window = EventWindow::default();
        assert_eq!(world.measure_since(&measuring, &mut window).unwrap().values[3], None);
        let mut before = 0.0;
        for turn in [2, 4, 6] {
            world.run_to(Turn(turn));
            let decayed = world.counts()[2] as f64;
            let values = world.measure_since(&measuring, &mut window).unwrap().values;
            assert!(
                values[0].unwrap().abs() < 1e-12
                    && (values[1].unwrap() - 3.0 * decayed - turn as f64).abs() < 1e-9
            );
            assert_eq!(values[2..], [None, Some((decayed - before) / 2.0)], "{engine}");
            before = decayed;
        }
        assert_eq!(world.measure(&measuring).unwrap().values[3], Some(before / 6.0));
    }
}

/// It is deterministic, so each engine has the very figures of Nowak and May.
#[test]
fn one_defector_makes_the_kaleidoscope() {
    let lone = Setup { start: Start::DotAmong { dot: 1, rest: 0 }, ..built_in("nowak-may", 99, 99) };
    let world = |engine, setup: &Setup, turn| world_at(&on(engine, setup), RunNumber::after(0), turn);
    assert_eq!(
        [Engine::Exact, Engine::Literal].map(|engine| world(engine, &lone, 30).counts()[0]),
        [7364; 2]
    );
    assert_eq!(
        [48, 49].map(|turn| cells(&world(Engine::Exact, &lone, turn))[..99].contains(&1)),
        [false, true]
    );
    assert_ne!(world(Engine::Exact, &with(lone, "b", 1.7), 30).counts()[0], 7364);
}
