//! The fast engines against the literal one, on random networks, landscapes, cubes and wide neighbourhoods.

use std::sync::Arc;

use biotope_model::lattice::{
    Edge, Engine, Lattice, Measure, Measuring, Model, Neighbourhood, NetworkChoice, Settings, Setup,
};
use biotope_model::network::NetworkBuilder;
use biotope_model::{Dimensions, Map, OUTSIDE, Seed, Turn};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::random_models::{self, seeded};
use crate::random_rates;
use crate::sampling::{engines_for, lone_run, on, outcomes, with, world_at};
use crate::statistics::{Sample, widest_gap};

const RUNS: u64 = 600;

/// In standard errors. It is wide, since the cases have some thousand measures between them.
const LIMIT: f64 = 5.0;

/// Node 0 is a hub, and the last two have no link.
fn on_a_network(setup: Setup) -> BoxedStrategy<Setup> {
    let links = prop::collection::vec(([0..9u32, 0..9], select(&[1.0, 0.25, 2.0][..])), 2..12);
    links
        .prop_map(move |links| {
            let mut network = NetworkBuilder::numbered(11).unwrap();
            let mut all = Vec::from_iter(
                (1..7)
                    .map(|node| ([0, node], 1.0))
                    .chain(links)
                    .map(|([a, b], weight)| ([a.min(b), a.max(b)], weight)),
            );
            all.sort_by_key(|&(link, _)| link);
            all.dedup_by_key(|&mut (link, _)| link);
            all.into_iter().for_each(|(link, weight)| network.link(link, weight).unwrap());
            let text =
                setup.model.text().replacen("a + b -> a + a @ pace", "a + b -> a + a @ weight * pace", 1);
            Setup {
                network: Some(NetworkChoice::Given(Arc::new(network.finish().unwrap()))),
                ..Setup::new(Model::parse(&text).unwrap())
            }
        })
        .boxed()
}

/// `pace` has a map, in which a third of the cells are outside.
fn on_a_landscape(setup: Setup) -> BoxedStrategy<Setup> {
    let values = prop_oneof![Just(&[f64::NAN, 1.0, 1.0][..]), Just(&[f64::NAN, 0.5, 1.2][..])];
    values
        .prop_flat_map(|values| prop::collection::vec(select(values), 20))
        .prop_map(move |values| {
            let size = Dimensions { width: 5, height: 4, depth: 1 };
            Setup { size, maps: vec![(0, Arc::new(Map::new(size, values).unwrap()))], ..setup.clone() }
        })
        .boxed()
}

fn on_a_cube(setup: Setup) -> BoxedStrategy<Setup> {
    ([2..4u32, 1..4, 2..4], select(&[Neighbourhood::VonNeumann, Neighbourhood::Moore][..]))
        .prop_map(move |([width, height, depth], neighbourhood)| Setup {
            size: Dimensions { width, height, depth },
            neighbourhood,
            ..setup.clone()
        })
        .boxed()
}

fn with_a_radius(setup: Setup) -> BoxedStrategy<Setup> {
    let neighbourhood =
        if setup.edge == Edge::Wall { setup.neighbourhood } else { Neighbourhood::VonNeumann };
    let size = if setup.edge == Edge::Wall { [4, 3] } else { [5, 5] };
    Just(Setup {
        size: Dimensions { width: size[0], height: size[1], depth: 1 },
        radius: 2,
        neighbourhood,
        ..setup
    })
    .boxed()
}

/// The counts, the interface, and the state of each cell.
fn measures(settings: &Settings) -> Vec<Sample> {
    Sample::each((0..RUNS).map(|index| {
        let world = world_at(settings, lone_run(settings, index), 2);
        let interface = world.measure(&Measuring::of(&[Measure::Interface])).unwrap().values[0];
        let cells = world.cells().unwrap().into_states().into_iter().filter(|&state| state != OUTSIDE);
        world
            .counts()
            .into_iter()
            .map(|count| count as f64)
            .chain(interface)
            .chain(cells.map(f64::from))
            .collect()
    }))
}

fn faster(setup: &Setup) -> Setup {
    let mut wrong = with(setup.clone(), "pace", 2.5);
    for (_, map) in &mut wrong.maps {
        *map = Arc::new(
            Map::new(map.dimensions(), map.values().iter().map(|value| 2.5 * value).collect()).unwrap(),
        );
    }
    wrong
}

/// Half of the models have plain rates, and half see their surroundings.
fn engines_agree(cases: u32, in_space: fn(Setup) -> BoxedStrategy<Setup>) {
    let mut runner = TestRunner::new(seeded(cases));
    let size = Just((4, 4));
    let setups = prop_oneof![2 => random_models::setup(size), 2 => random_rates::setup(size), 1 => random_rates::batched_setup(size)];
    let setups = setups
        .prop_flat_map(in_space)
        .prop_filter("its space must have what it names", |setup| Settings::new(setup.clone()).is_ok());
    // With many neighbours, sums within sums would take minutes.
    let is_quick = |setup: &Setup| {
        let views = |line: &str| line.matches("sum(").count() + line.matches("highest(").count();
        (setup.radius == 1 && setup.size.depth == 1)
            || setup.model.lines().map(views).sum::<usize>() <= usize::from(setup.radius == 1)
    };
    let setups = setups.prop_filter("it must be quick", is_quick);
    let (mut batched, mut caught) = (0, 0);
    for _ in 0..cases {
        let setup = setups.new_tree(&mut runner).unwrap().current();
        let literal = measures(&on(Engine::Literal, &setup));
        for engine in engines_for(&setup).into_iter().filter(|&engine| engine != Engine::Literal) {
            let settings = on(engine, &setup);
            let gap = widest_gap(&measures(&settings), &literal);
            assert!(
                gap < LIMIT,
                "{gap} on {engine} at {:?} for\n{}",
                (setup.size, setup.neighbourhood, setup.edge),
                setup.model.text()
            );
            goes_on_alike_from_a_checkpoint(&settings);
            batched += u32::from(engine == Engine::Batched);
        }
        caught += u32::from(widest_gap(&measures(&Settings::new(faster(&setup)).unwrap()), &literal) > LIMIT);
    }
    assert!(
        batched >= cases / 5 && caught > cases / 2,
        "{batched} were batched, and {caught} wrong models caught"
    );
}

fn goes_on_alike_from_a_checkpoint(settings: &Settings) {
    let mut world = world_at(settings, lone_run(settings, 3), 1);
    let mut file = Vec::new();
    world.write_checkpoint(&mut file).unwrap();
    let mut resumed = Lattice::read_checkpoint(&mut &file[..]).unwrap();
    world.run_to(Turn(3));
    resumed.run_to(Turn(3));
    assert_eq!(resumed.cells(), world.cells(), "on {}", settings.engine());
}

#[test]
fn the_engines_agree_on_networks_with_hubs_and_lone_nodes_and_not_with_wrong_models() {
    engines_agree(30, on_a_network);
}

#[test]
fn the_engines_agree_on_landscapes_and_not_with_wrong_models() {
    engines_agree(24, on_a_landscape);
}

#[test]
fn the_engines_agree_on_cubes_and_not_with_wrong_models() {
    engines_agree(12, on_a_cube);
}

#[test]
fn the_engines_agree_on_wide_neighbourhoods_and_not_with_wrong_models() {
    engines_agree(8, with_a_radius);
}

fn drawn(recipe: &str, seed: u64) -> Lattice {
    let mut setup = Setup::new(Model::built_in("voter").unwrap());
    setup.network = Some(NetworkChoice::Drawn(setup.model.network_recipe(recipe).unwrap()));
    Lattice::new(Settings::new(setup).unwrap(), Seed(seed)).unwrap()
}

#[test]
fn each_kind_of_network_has_its_links_and_its_degrees_and_follows_its_seed() {
    let links = |recipe, seed| drawn(recipe, seed).settings().network().unwrap().links().to_vec();
    for (recipe, count, fewest, most) in [
        ("random:2000:6", 6000, 0..=0, 14..=22),
        ("regular:2000:5", 5000, 5..=5, 5..=5),
        ("small-world:2000:4:0.2", 4000, 2..=2, 6..=10),
        ("scale-free:2000:3", 5994, 3..=3, 80..=400),
    ] {
        let network = drawn(recipe, 1).settings().network().unwrap().clone();
        let [least, greatest] = network.degrees();
        assert!(fewest.contains(&least) && most.contains(&greatest), "{recipe} has {least} to {greatest}");
        assert!(network.links().len().abs_diff(count) <= 3, "{recipe} has {}", network.links().len());
        assert_eq!(links(recipe, 1), network.links());
        assert_ne!(links(recipe, 2), network.links());
    }
}

/// Bond percolation gives 0.8657 for many nodes.
#[test]
fn an_epidemic_on_a_random_network_has_its_known_final_size_and_a_slower_one_does_not() {
    let recovered = |engine, runs: u64, tau| {
        let mut setup = with(Setup::new(Model::built_in("network-sir").unwrap()), "tau", tau);
        setup.network = Some(NetworkChoice::Drawn(setup.model.network_recipe("random:20000:10").unwrap()));
        let all = outcomes(&on(engine, &setup), runs, 25, None);
        all.iter().map(|run| run.counts[2]).sum::<u64>() as f64 / (20_000 * runs) as f64
    };
    for (engine, runs) in [(Engine::Exact, 8), (Engine::Events, 8), (Engine::Batched, 16)] {
        assert!((recovered(engine, runs, 0.3) - 0.8657).abs() < 0.005, "{engine}");
    }
    assert!((recovered(Engine::Events, 8, 0.28) - 0.8657).abs() > 0.005);
}
