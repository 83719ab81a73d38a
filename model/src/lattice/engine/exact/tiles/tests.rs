//! Tiles that are tiny, so that most steps wait.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use fearless_simd::Level;

use super::*;
use crate::lattice::engine::bytes::ByteCells;
use crate::lattice::{Edge, Engine, Model, Neighbourhood, Settings, Setup, parse_size};

#[path = "../../../../../tests/rps/statistics.rs"]
mod statistics;
use statistics::{LIMIT, Sample, misfit, rows, widest_gap};

macro_rules! data {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/", $name))
    };
}

const AWKWARD: &str = data!("lattice/data/awkward.toml");
const NEAR: &str = data!("engines/data/awkward-near.toml");

fn settings(text: &str, size: &str, neighbourhood: Neighbourhood, edge: Edge) -> Settings {
    let model = Model::built_in(text).unwrap_or_else(|_| Model::parse(text).unwrap());
    Settings::new(Setup { size: parse_size(size).unwrap(), neighbourhood, edge, ..Setup::new(model) })
        .unwrap()
}

fn in_tiles(settings: &Settings, most_cells: usize) -> Tiles {
    let process = settings.process();
    let cells = CountedCells::new(ByteCells::zeroed(&process, Level::new()).unwrap(), &process);
    Tiles {
        tiling: Arc::new(Tiling::new(process.space.clone(), most_cells)),
        ..Tiles::new(&process, Seed(0), cells)
    }
}

fn origin(run: u64) -> Origin {
    Origin { seed: Seed(run), lanes: 0..1, vectors: Level::new() }
}

fn begin(world: &mut dyn Stepper, settings: &Settings, run: u64) {
    world.restart(&origin(run));
    world.cells_mut().draw(settings.shares_of_random_start(), Seed(!run));
}

/// Runs it from a random start, and gives its cells.
fn run(world: &mut dyn Stepper, settings: &Settings, run: u64, turns: u64) -> Vec<State> {
    begin(world, settings, run);
    for turn in 0..turns {
        world.advance(Turn(turn), f64::INFINITY, Threads::ONE);
        while world.share_of_turn().is_some() {
            world.advance(Turn(turn), f64::INFINITY, Threads::ONE);
        }
    }
    (0..settings.cells() as usize).map(|cell| world.cells().state_of(cell)).collect()
}

#[test]
fn tiles_of_four_cells_follow_every_law_and_a_wrong_model_does_not() {
    use Edge::{Torus, Wall};
    use Neighbourhood::{Moore, VonNeumann};
    const RUNS: u64 = 15_000;
    for (text, size, neighbourhood, edge, turns, table) in [
        (
            AWKWARD,
            "3x3",
            VonNeumann,
            Torus,
            2,
            data!("engines/data/law_awkward_3x3_von-neumann_torus_turn2.csv"),
        ),
        (AWKWARD, "3x3", Moore, Wall, 2, data!("engines/data/law_awkward_3x3_moore_wall_turn2.csv")),
        (
            AWKWARD,
            "7x1",
            VonNeumann,
            Torus,
            3,
            data!("engines/data/law_awkward_7x1_von-neumann_torus_turn3.csv"),
        ),
        (
            NEAR,
            "3x3",
            VonNeumann,
            Torus,
            2,
            data!("engines/data/law_awkward-near_3x3_von-neumann_torus_turn2.csv"),
        ),
        (NEAR, "4x2", Moore, Wall, 2, data!("engines/data/law_awkward-near_4x2_moore_wall_turn2.csv")),
    ] {
        let misfit_of = |text: &str, runs: u64| {
            let settings = settings(text, size, neighbourhood, edge);
            let mut world = in_tiles(&settings, 4);
            let mut seen: HashMap<Vec<u64>, f64> = HashMap::new();
            for number in 0..runs {
                run(&mut world, &settings, number, turns);
                *seen.entry(world.cells.counts()).or_default() += 1.0;
            }
            misfit(rows(table).map(|mut row| {
                let expected = row.pop().unwrap() * runs as f64;
                (seen.remove(&Vec::from_iter(row.iter().map(|&count| count as u64))).unwrap_or(0.0), expected)
            }))
        };
        let found = misfit_of(text, RUNS);
        assert!(found < LIMIT, "{found} at {size}");
        assert!(
            misfit_of(&text.replace(" @ ", " @ 0.2 + "), RUNS / 3) > LIMIT,
            "a wrong model passed at {size}"
        );
    }
}

/// Models whose steps meet in every way: at a corner, through a wall, at a distance and by the neighbour that they change.
fn meeting_models(size: &str) -> Vec<Settings> {
    use Edge::{Torus, Wall};
    use Neighbourhood::{Moore, VonNeumann};
    let far = "states = ['a', 'b']\nreactions = ['a -> b @ highest(n(b) + x) / 99', 'moves: b + a -> a + b @ other(y < 20)']";
    vec![
        settings(AWKWARD, size, Moore, Wall),
        settings("lizard-spock", size, VonNeumann, Torus),
        settings("ising", size, Moore, Torus),
        settings("kawasaki", size, VonNeumann, Wall),
        settings("public-goods", size, VonNeumann, Torus),
        settings(NEAR, size, VonNeumann, Torus),
        settings(far, size, VonNeumann, Wall),
    ]
}

/// In one tile, steps that all wait are taken in the very order in which they were drawn.
#[test]
fn steps_that_wait_leave_the_cells_that_taking_all_in_order_would() {
    for settings in meeting_models("64x32").into_iter().chain(meeting_models("128x1")) {
        let [mut usual, mut in_order] = [(); 2].map(|()| in_tiles(&settings, 1 << 16));
        in_order.least_cycles_to_copy = f64::INFINITY;
        let cells = run(&mut usual, &settings, 1, 3);
        assert!(cells == run(&mut in_order, &settings, 1, 3), "{}", settings.model().text());
        assert_eq!(usual.cells.counts(), usual.cells.bytes.counts());
        assert_eq!(usual.cells.ledger.named_events, in_order.cells.ledger.named_events);
    }
}

#[test]
fn a_rate_in_a_tile_reads_its_place_in_the_world() {
    let text = "states = ['a', 'b']\nreactions = ['a -> b @ 40 * (x == y + 3)']\nstart.a = 1";
    let settings = settings(text, "43x37", Neighbourhood::VonNeumann, Edge::Torus);
    let expected = Vec::from_iter((0..43 * 37).map(|cell| State::from(cell % 43 == cell / 43 + 3)));
    assert_eq!(run(&mut in_tiles(&settings, 64), &settings, 1, 1), expected);
}

/// The counts, and how often a cell equals each of its neighbours: anywhere, and across the seams of tiles of 16 × 16.
fn likeness(cells: &[State], width: usize) -> Vec<f64> {
    let mut measures = vec![0.0; 16];
    for (cell, &state) in cells.iter().enumerate() {
        measures[8 + usize::from(state)] += 1.0;
        for (kind, (right, down)) in [(1, 0), (0, 1), (1, 1), (width - 1, 1)].into_iter().enumerate() {
            let (x, y) = ((cell + right) % width, (cell / width + down) % (cells.len() / width));
            let is_across = (x / 16, y / 16) != (cell % width / 16, cell / width / 16);
            measures[2 * kind + usize::from(is_across)] += f64::from(state == cells[y * width + x]);
        }
    }
    measures
}

fn sample(
    settings: &Settings,
    engine: Option<Engine>,
    runs: u64,
    measure: impl Fn(&[State]) -> Vec<f64>,
) -> Vec<Sample> {
    let process = settings.process();
    let mut tiles = in_tiles(settings, 256);
    Sample::each((0..runs).map(|number| match engine {
        Some(engine) => {
            let number = number + runs;
            measure(&run(
                &mut *(engine.recipe().start)(&process, origin(number)).unwrap(),
                settings,
                number,
                2,
            ))
        }
        None => measure(&run(&mut tiles, settings, number, 2)),
    }))
}

#[test]
fn many_tiles_agree_with_one_world_across_their_seams_and_not_with_a_wrong_model() {
    let measure = |cells: &[State]| likeness(cells, 35);
    for settings in meeting_models("35x21") {
        let tiles = sample(&settings, None, 300, measure);
        let gap = widest_gap(&tiles, &sample(&settings, Some(Engine::Exact), 300, measure));
        assert!(gap < LIMIT, "{gap} for {}", settings.model().text());
        let Setup { neighbourhood, edge, .. } = *settings.setup();
        let wrong =
            self::settings(&settings.model().text().replace(" @ ", " @ 1 + "), "35x21", neighbourhood, edge);
        assert!(widest_gap(&tiles, &sample(&wrong, Some(Engine::Exact), 100, measure)) > LIMIT);
    }
}

/// The power at the wave numbers of the tiles is the variance of the world folded onto one tile.
#[test]
fn the_spectrum_has_no_false_peaks_and_that_of_the_tiled_engine_has() {
    let text = "states = ['a', 'b']\nreactions = ['a -> b @ 0.5', 'swap @ 0.1']\nstart.a = 1";
    let settings = settings(text, "256x256", Neighbourhood::VonNeumann, Edge::Torus);
    let power = |cells: &[State]| {
        let mut folded = [0.0; 256];
        for (cell, _) in cells.iter().enumerate().filter(|&(_, &state)| state == 0) {
            folded[cell / 256 % 16 * 16 + cell % 16] += 1.0;
        }
        vec![Sample::of(&folded).deviation]
    };
    let plain = sample(&settings, Some(Engine::Exact), 60, power);
    assert!(widest_gap(&sample(&settings, None, 60, power), &plain) < LIMIT);
    assert!(widest_gap(&sample(&settings, Some(Engine::Tiled), 60, power), &plain) > LIMIT);
}

#[test]
fn the_last_cell_of_a_decay_goes_at_its_true_time_and_not_in_the_middle_of_its_turn() {
    for rate in ["8", "8 + 0 * n(a)"] {
        let text = format!("states = ['empty', 'a']\nreactions = ['a -> empty @ {rate}']\nstart.a = 1");
        let settings = settings(&text, "16x8", Neighbourhood::VonNeumann, Edge::Torus);
        let mut world = in_tiles(&settings, 64);
        // For each run, how likely an end before its own is. A run that outlasts the turn counts the middle of the rest.
        let all_gone = |time: f64| libm::pow(1.0 - libm::exp(-8.0 * time), 128.0);
        let ranks = Sample::each((0..2000).map(|number| {
            let has_ended = !run(&mut world, &settings, number, 1).contains(&1);
            let rank = |time| if has_ended { all_gone(time) } else { all_gone(1.0).midpoint(1.0) };
            vec![rank(world.last_seen(1).unwrap()), rank(0.5)]
        }));
        let fair = [Sample { runs: 2.0, mean: 0.5, deviation: 0.0 }];
        assert!(widest_gap(&ranks[..1], &fair) < LIMIT, "{ranks:?}");
        assert!(widest_gap(&ranks[1..], &fair) > LIMIT);
    }
}

#[test]
fn threads_slices_copies_and_saving_within_a_period_change_no_run() {
    let three = Threads::new(NonZeroUsize::new(3).unwrap(), |count, work| {
        std::thread::scope(|scope| (0..count).for_each(|_| drop(scope.spawn(work))));
    });
    let faulty = "states = ['a', 'b']\nreactions = ['a -> b @ 0.1 * (2 - t * n(a))']";
    let faulty = settings(faulty, "301x270", Neighbourhood::VonNeumann, Edge::Torus);
    for settings in meeting_models("301x270").into_iter().take(5).chain([faulty]) {
        let ending = |budget: f64, threads: Threads, saves: bool| {
            let mut world = in_tiles(&settings, 1 << 12);
            begin(&mut world, &settings, 1);
            let (mut turn, mut events) = (Turn(0), 0);
            while turn < Turn(2) && world.cells.ledger.fault.is_none() {
                events += world.advance(turn, budget, threads).events;
                turn = if world.share_of_turn().is_none() { turn.next() } else { turn };
                let mut bytes = Vec::new();
                if saves && world.cells.ledger.fault.is_none() && world.write(&mut bytes).is_ok() {
                    world = in_tiles(&settings, 1 << 12);
                    world.restore(turn, &mut &bytes[..]).unwrap();
                }
                world = world.copy().unwrap();
            }
            let Ledger { counts, fault, .. } = world.cells.ledger;
            (world.cells.bytes.to_vec(), counts, fault.is_none().then_some(events), format!("{fault:?}"))
        };
        let whole = ending(f64::INFINITY, Threads::ONE, false);
        assert!(whole == ending(f64::INFINITY, three, false), "{}", settings.model().text());
        assert!(whole == ending(3e5, Threads::ONE, true), "{}", settings.model().text());
        assert_eq!(whole.2.is_none(), settings.model().text().contains("2 - t"));
    }
}
