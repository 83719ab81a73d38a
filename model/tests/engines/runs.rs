//! A run depends on its settings, its seed and its number, and on nothing else.

use biotope_model::lattice::{
    Engine, Lattice, Measuring, Model, Neighbourhood, Recording, Replicas, RunNumber, Settings, Start,
};
use biotope_model::{Seed, Turn};
use proptest::prelude::*;

use crate::random_models::{self, seeded};
use crate::random_rates;
use crate::sampling::{
    built_in, cells, engines_for, on, outcomes, outcomes_of, run_to, runs_of, setup, with, world_at,
};

fn any_settings() -> impl Strategy<Value = Settings> {
    let engine = prop::sample::select(
        &[Engine::Literal, Engine::Exact, Engine::Events, Engine::Batched, Engine::Batched][..],
    );
    let small =
        (random_models::setup((2..30u32, 1..20u32)), engine).prop_map(|(setup, engine)| on(engine, &setup));
    let tiled = random_models::setup(Just((256, 272)))
        .prop_filter("tiled runs only squares", |setup| {
            [Neighbourhood::VonNeumann, Neighbourhood::Moore].contains(&setup.neighbourhood)
        })
        .prop_map(|setup| on(Engine::Tiled, &setup));
    let varying = (random_rates::setup((2..14u32, 1..10u32)), any::<prop::sample::Index>())
        .prop_map(|(setup, engine)| on(*engine.get(&engines_for(&setup)), &setup));
    prop_oneof![4 => small, 1 => tiled, 4 => varying]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn painting_changes_its_own_cells_alone_on_every_engine(settings in any_settings(), run in 0..2000u64) {
        let mut world = world_at(&settings, RunNumber::after(run), 1);
        let width = settings.size().width;
        let mut expected = cells(&world);
        expected[..width as usize].fill(1);
        world.paint(1, (0..width + 3).map(|x| [x, 0, 0])).unwrap();
        prop_assert_eq!(cells(&world), expected);
        prop_assert!(world.paint(16, [[0, 0, 0]]).is_err());
    }

    #[test]
    fn a_world_read_from_its_checkpoint_goes_on_as_it_would_have(settings in any_settings(), run in 0..2000u64) {
        let mut unbroken = world_at(&settings, RunNumber::after(run), 2);
        unbroken.set_values(vec![if settings.has_plain_rates() { 20.0 } else { 2.0 }]).unwrap();
        unbroken.run_to(Turn(3));
        unbroken.set_values(vec![0.5]).unwrap();
        let mut bytes = Vec::new();
        unbroken.write_checkpoint(&mut bytes).unwrap();
        let mut resumed = Lattice::read_checkpoint(&mut &bytes[..]).unwrap();
        let mut copy = unbroken.try_clone().unwrap();
        let [unbroken, resumed, copy] = [&mut unbroken, &mut resumed, &mut copy].map(|world| {
            world.run_to(Turn(6));
            (cells(world), world.events(), world.extinctions().to_vec(), world.run(), world.settings().clone())
        });
        prop_assert_eq!(&resumed, &unbroken);
        prop_assert_eq!(&copy, &unbroken);
    }

    #[test]
    fn runs_that_are_saved_after_every_slice_end_as_they_would_have(settings in any_settings()) {
        let recording = Recording { measuring: Measuring::of(&settings.model().measures()), times: true, ..Recording::default() };
        let fresh = || Replicas::new(settings.clone(), Seed(1), runs_of(&settings, 0, 3), &recording).unwrap();
        let mut saved = fresh();
        while saved.turn() < Turn(3) {
            saved.advance(saved.turn().next());
            let mut bytes = Vec::new();
            saved.write_state(&mut bytes).unwrap();
            saved = fresh().with_state(&mut &bytes[..]).unwrap();
        }
        prop_assert_eq!(saved.outcomes(), run_to(fresh(), 3).outcomes());
    }

    #[test]
    fn counts_describe_the_cells(settings in any_settings(), run in 0..2000u64) {
        let world = world_at(&settings, RunNumber::after(run), 2);
        let mut counts = vec![0; settings.model().states().len()];
        for state in cells(&world) {
            counts[usize::from(state)] += 1;
        }
        prop_assert_eq!(world.counts(), counts);
    }

    #[test]
    fn a_replay_and_a_part_of_a_batch_repeat_the_whole_batch(
        setup in prop_oneof![random_models::setup((2..9u32, 1..6u32)), random_rates::batched_setup((2..5u32, 1..4u32))],
        place in 0..1024u64,
    ) {
        let settings = on(Engine::Batched, &setup);
        let lanes = settings.dealing().lanes();
        let place = place % lanes;
        let whole = outcomes_of(&settings, runs_of(&settings, 9, lanes), 60, None);
        let beginning = outcomes_of(&settings, runs_of(&settings, 9, place + 1), 60, None);
        prop_assert_eq!(&beginning[..], &whole[..=place as usize]);
        let part = outcomes_of(&settings, settings.dealing().only(whole[place as usize].run), 60, None);
        prop_assert_eq!(&part[0], &whole[place as usize]);
        let replay = world_at(&settings, part[0].run, 60);
        prop_assert_eq!(replay.counts(), &part[0].counts[..]);
        prop_assert_eq!(replay.extinctions(), &part[0].extinctions[..]);
    }
}

#[test]
fn auto_takes_the_exact_engine_for_few_runs_and_the_batched_one_for_many_and_never_an_approximation() {
    let auto = |setup, turns, runs| Settings::new(setup).unwrap().for_replicas(Turn(turns), runs).engine();
    assert_eq!(auto(built_in("cyclic", 1024, 1024), 30, 4), Engine::Exact);
    assert_eq!(auto(built_in("may-leonard", 31, 31), 2000, 2048), Engine::Batched);
    assert_eq!(auto(built_in("may-leonard", 8192, 8192), 2000, 2048), Engine::Exact);
    assert_eq!(auto(built_in("dilemma", 128, 128), 1000, 2048), Engine::Batched);
    assert_ne!(auto(built_in("dilemma", 128, 128), 1000, 8), Engine::Batched);
    let large = Settings::new(built_in("may-leonard", 1024, 1024)).unwrap();
    assert_eq!((large.engine(), large.faster_engine()), (Engine::Exact, Some(Engine::Tiled)));
}

#[test]
fn a_batch_follows_the_rates_and_not_their_spelling() {
    let states = "states = ['a', 'b']\n";
    let plain = format!("{states}reactions = ['a + b -> a + a @ 1', 'a -> b @ 0.25']");
    let roundabout = format!(
        "{states}reactions = ['a -> b @ k / 8', 'b -> a @ 0', 'a + b -> a + a @ 0.5', 'a + b -> a + a @ 1 / k']\n\
         [parameters]\nk = 2"
    );
    let runs =
        |text: &str| outcomes(&on(Engine::Batched, &setup(Model::parse(text).unwrap(), 9, 9)), 8, 3, None);
    assert_eq!(runs(&plain), runs(&roundabout));
    let start = |text: &str| {
        cells(&world_at(
            &on(Engine::Exact, &setup(Model::parse(text).unwrap(), 9, 9)),
            RunNumber::after(0),
            0,
        ))
    };
    assert_ne!(start(&plain), start(&plain.replace("0.25", "0.26")));
}

#[test]
fn starts_are_laid_out_alike_on_every_engine() {
    for &engine in Engine::ALL {
        let start = |start: Start| {
            let mut setup =
                built_in(if start == Start::Dot(0) { "contact" } else { "may-leonard" }, 288, 256);
            setup.start = start;
            cells(&Lattice::new(on(engine, &setup), Seed(1)).unwrap())
        };
        let stripes = start(Start::Stripes);
        assert!(stripes.chunks(288).all(|row| row == [[1; 96], [2; 96], [3; 96]].concat()), "{engine}");
        let sectors = start(Start::Sectors);
        let at = |x: usize, y: usize| sectors[y * 288 + x];
        assert_eq!(
            [at(144, 0), at(287, 128), at(144, 255), at(0, 128), at(143, 0)],
            [1, 1, 2, 3, 3],
            "{engine}"
        );
        let dot = start(Start::Dot(0));
        let empty: Vec<usize> = (0..dot.len()).filter(|&cell| dot[cell] == 0).collect();
        assert_eq!(empty, [128 * 288 + 144], "{engine}");
        let mut lone = vec![3; 288 * 256];
        lone[128 * 288 + 144] = 2;
        assert!(start(Start::DotAmong { dot: 2, rest: 3 }) == lone, "{engine}");
    }
}

#[test]
fn a_batch_takes_at_most_136_bytes_a_cell_for_each_256_runs() {
    let names: Vec<String> = (0..16).map(|state| format!("s{state}")).collect();
    for swap in [0, 100] {
        let text = format!("states = {names:?}\nreactions = ['s1 + s2 -> s1 + s1 @ 1', 'swap @ {swap}']");
        for side in [100, 2000] {
            let settings = on(Engine::Batched, &setup(Model::parse(&text).unwrap(), side, side));
            let runs = settings.dealing().lanes();
            assert!(settings.bytes(runs) <= 136 * u64::from(side * side) * runs / 256);
        }
    }
}

#[test]
fn settings_that_cannot_run_are_refused_with_their_values() {
    let error = |setup| Settings::new(setup).unwrap_err().to_string();
    let negative = error(with(built_in("contact", 9, 9), "lambda", -2.0));
    assert!(negative.contains("'lambda' is -2 with lambda = -2.0 at 9 × 9"), "{negative}");
    assert!(negative.starts_with("line "), "{negative}");
    let endless = error(with(built_in("contact", 200, 200), "lambda", 1e299));
    assert!(endless.contains("may be up to 1e300"), "{endless}");
    assert!(error(with(built_in("contact", 9, 9), "lambda", f64::NAN)).contains("a finite number"));
    assert!(error(built_in("contact", 1, 9)).contains("Wx1 for a ring"));
}

#[test]
fn painting_ends_a_species_and_brings_it_back() {
    let setup = biotope_model::lattice::Setup::new(Model::built_in("voter").unwrap());
    let mut world = Lattice::new(Settings::new(setup).unwrap(), Seed(1)).unwrap();
    world.run_to(Turn(2));
    world.paint(0, (0..200).flat_map(|x| (0..200).map(move |y| [x, y, 0]))).unwrap();
    let extinctions = world.extinctions().iter().map(|gone| (gone.species.state(), gone.turn));
    assert_eq!(Vec::from_iter(extinctions), [(1, Turn(2))]);
    world.paint(1, [[5, 5, 0]]).unwrap();
    assert!(world.extinctions().is_empty());
}

#[test]
fn a_start_with_its_own_weights_is_drawn_by_them_and_kept_in_a_checkpoint() {
    let with_weights = |weights: &[f64]| {
        let mut setup = biotope_model::lattice::Setup::new(Model::built_in("cyclic").unwrap());
        setup.size = biotope_model::Size { width: 200, height: 200 }.into();
        setup.start = Start::Weights(weights.into());
        Settings::new(setup)
    };
    let world = Lattice::new(with_weights(&[3.0, 0.0, 1.0]).unwrap(), Seed(1)).unwrap();
    // Four standard deviations are 346 cells.
    assert!(world.counts()[0].abs_diff(30_000) < 346, "{:?}", world.counts());
    assert_eq!(world.counts()[1], 0);
    let mut bytes = Vec::new();
    world.write_checkpoint(&mut bytes).unwrap();
    let resumed = Lattice::read_checkpoint(&mut &bytes[..]).unwrap();
    assert_eq!(resumed.settings().setup().start, Start::Weights(vec![3.0, 0.0, 1.0]));

    let refusal = |weights: &[f64]| with_weights(weights).unwrap_err().to_string();
    assert!(refusal(&[1.0, 1.0]).contains("needs 3 weights"));
    assert!(refusal(&[1.0, -1.0, 1.0]).contains("must be a number from 0 up, not '-1'"));
    assert!(refusal(&[0.0; 3]).contains("above 0, not 0"));
}
