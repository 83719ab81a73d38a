//! Extinction, fixation, and runs that stop at them.

use biotope_model::lattice::{Edge, Engine, Lattice, Model, Neighbourhood, RunNumber, Setup, Until};
use biotope_model::{Cells, Seed, Turn};

use crate::sampling::{built_in, on, outcomes, outcomes_of, runs_of, setup, with, world_at};

const ENGINES: [Engine; 3] = [Engine::Literal, Engine::Exact, Engine::Batched];

#[test]
fn a_species_is_not_extinct_while_a_chain_of_reactions_can_make_it() {
    let text = "states = ['empty', 'egg', 'larva', 'moth', 'stranger']\n\
        reactions = ['egg -> larva @ 0.2', 'larva -> moth @ 5', 'moth -> empty @ 5']\n[start]\negg = 1";
    for engine in ENGINES {
        let settings = on(engine, &setup(Model::parse(text).unwrap(), 3, 2));
        for outcome in outcomes(&settings, 20, 200, None) {
            let mut world = Lattice::replay(settings.clone(), Seed(1), outcome.run).unwrap();
            let mut expected = vec![(4, Turn(0))];
            while expected.len() < 4 {
                world.run_to(world.turn().next());
                let counts = world.counts();
                let dead = counts[1..4].iter().take_while(|&&count| count == 0).count();
                expected.extend((expected.len()..=dead).map(|state| (state as u8, world.turn())));
            }
            let found: Vec<_> =
                outcome.extinctions.iter().map(|gone| (gone.species.state(), gone.turn)).collect();
            assert_eq!(found, expected, "{engine}");
        }
    }
}

#[test]
fn a_run_that_stops_keeps_the_counts_of_that_turn() {
    for engine in ENGINES {
        for mobility in [0.01, 0.2] {
            for (until, extinctions) in [(Until::Extinction, 1), (Until::Fixation, 2)] {
                let settings = on(engine, &with(built_in("may-leonard", 8, 8), "M", mobility));
                for outcome in outcomes(&settings, 300, 1_000_000_000, Some(until)).iter().step_by(29) {
                    assert_eq!(outcome.turn, outcome.extinctions[extinctions - 1].turn);
                    assert_eq!(outcome.counts, world_at(&settings, outcome.run, outcome.turn.0).counts());
                    let before = world_at(&settings, outcome.run, outcome.turn.0 - 1);
                    assert!(before.extinctions().len() < extinctions);
                }
            }
        }
    }
}

#[test]
fn one_species_alone_is_fixed_when_it_dies_out() {
    let settings = on(Engine::Exact, &with(built_in("contact", 5, 5), "lambda", 0.5));
    let mut world = Lattice::new(settings, Seed(1)).unwrap();
    world.stop_at(Some(Until::Fixation));
    assert!(!world.has_stopped());
    world.run_to(Turn(1000));
    assert_eq!(world.counts(), [25, 0]);
    assert_eq!(world.turn_of(Until::Fixation), Some(world.turn()));
}

#[test]
fn a_batch_that_can_change_no_more_goes_straight_to_its_last_turn() {
    for engine in ENGINES {
        let settings = on(engine, &built_in("voter", 4, 4));
        for outcome in outcomes_of(&settings, runs_of(&settings, 0, 256), 1 << 60, None) {
            assert_eq!(outcome.turn, Turn(1 << 60));
            assert!(outcome.counts.contains(&16));
        }
    }
}

const DUEL: &str = "states = ['empty', 'stag']\nreactions = ['stag + stag -> stag + empty @ 2']";

#[test]
fn runs_in_which_no_neighbours_can_react_go_straight_to_their_last_turn_with_the_cells_that_they_froze_in() {
    for engine in ENGINES {
        for &neighbourhood in Neighbourhood::ALL {
            for (edge, height) in [(Edge::Torus, 8), (Edge::Wall, 8), (Edge::Torus, 1)] {
                let duel = Setup { neighbourhood, edge, ..setup(Model::parse(DUEL).unwrap(), 12, height) };
                let settings = on(engine, &duel);
                for outcome in
                    outcomes_of(&settings, runs_of(&settings, 0, 70), 1 << 60, None).iter().step_by(23)
                {
                    assert_eq!(outcome.counts, world_at(&settings, outcome.run, 1000).counts());
                }
            }
        }
    }
}

#[test]
fn a_batch_whose_rates_have_all_become_zero_goes_straight_to_its_last_turn() {
    let crowding = "states = ['empty', 'stag']\nreactions = ['stag -> empty @ n(stag)']";
    let settings = on(Engine::Batched, &setup(Model::parse(crowding).unwrap(), 12, 8));
    for outcome in outcomes_of(&settings, runs_of(&settings, 0, 70), 1 << 60, None).iter().step_by(23) {
        assert_eq!(outcome.counts, world_at(&settings, outcome.run, 1000).counts());
    }
}

#[test]
fn one_pair_of_neighbours_that_can_react_keeps_a_world_from_being_absorbed() {
    for engine in [Engine::Exact, Engine::Batched, Engine::Tiled] {
        for (other, neighbourhood, edge, is_absorbed) in [
            ([255, 0], Neighbourhood::VonNeumann, Edge::Torus, false),
            ([255, 0], Neighbourhood::VonNeumann, Edge::Wall, true),
            ([0, 1], Neighbourhood::VonNeumann, Edge::Wall, false),
            ([255, 1], Neighbourhood::VonNeumann, Edge::Torus, true),
            ([255, 1], Neighbourhood::Moore, Edge::Torus, false),
        ] {
            let duel = Setup { neighbourhood, edge, ..setup(Model::parse(DUEL).unwrap(), 256, 256) };
            let mut world = Lattice::new(on(engine, &duel), Seed(1)).unwrap();
            world.set_cells(Cells::new(duel.size, vec![0; 256 * 256]).unwrap().into()).unwrap();
            world.paint(1, [[0, 0], other].map(|[x, y]| [x, y, 0])).unwrap();
            assert_eq!(world.is_absorbed(), is_absorbed, "{other:?} on {engine}, {neighbourhood}, {edge}");
        }
    }
}

#[test]
fn a_rate_that_leaves_zero_brings_a_species_back() {
    let text = "states = ['a', 'b']\nreactions = ['a -> b @ k']\n[parameters]\nk = 0\n[start]\na = 1";
    let mut world =
        world_at(&on(Engine::Exact, &setup(Model::parse(text).unwrap(), 9, 9)), RunNumber::after(0), 2);
    assert_eq!(world.extinctions().len(), 1);
    world.set_values(vec![0.5]).unwrap();
    world.run_to(Turn(3));
    assert_eq!(world.extinctions(), []);
    assert!(world.counts()[1] > 0);
}
