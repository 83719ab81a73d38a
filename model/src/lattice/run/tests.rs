//! A seed means one run, on any vector code and however the work is sliced.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::Grid;
use crate::lattice::{
    Edge, Engine, EngineChoice, Model, Neighbourhood, RunNumber, Settings, Setup, Start, parse_size,
};
use crate::random::Seed;
use crate::time::{Progress, Turn};

fn cells(world: &impl Grid) -> Vec<u8> {
    let mut cells = vec![0; world.size().area() as usize];
    let rows = cells.chunks_mut(world.size().width as usize);
    for (row, y) in rows.zip(0..) {
        world.read_row(y, row);
    }
    cells
}

/// FNV-1a.
fn hash(cells: &[u8]) -> u64 {
    cells
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, &cell| (hash ^ u64::from(cell)).wrapping_mul(0x100_0000_01b3))
}

/// Scalar code, and each kind of vector code that this CPU has.
fn levels() -> Vec<Level> {
    let levels = [
        Some(Level::fallback()),
        Some(Level::baseline()),
        Some(Level::new()),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        Level::new().as_avx2().map(Level::Avx2),
    ];
    levels.into_iter().flatten().collect()
}

fn case(name: &str, size: &str, engine: Engine, change: fn(&mut Setup)) -> Settings {
    let mut setup = Setup::new(Model::built_in(name).unwrap());
    setup.size = parse_size(size).unwrap();
    setup.engine = EngineChoice::Only(engine);
    change(&mut setup);
    Settings::new(setup).unwrap()
}

/// Each kernel and layout.
fn cases() -> Vec<Settings> {
    let walled: fn(&mut Setup) = |setup| setup.edge = Edge::Wall;
    vec![
        case("lizard-spock", "37x23", Engine::Exact, |_| {}),
        case("kerr", "801x700", Engine::Exact, walled),
        case("contact", "1100x1000", Engine::Exact, walled),
        case("mutation", "37x23", Engine::Exact, |setup| setup.neighbourhood = Neighbourhood::All),
        case("voter", "999x1", Engine::Batched, |_| {}),
        case("lizard-spock", "41x30", Engine::Batched, walled),
        case("lizard-spock", "41x30", Engine::Batched, |setup| setup.values = vec![10.0; 3]),
        case("contact", "41x30", Engine::Batched, |_| {}),
        case("may-leonard", "41x30", Engine::Batched, |_| {}),
        case("may-leonard", "41x30", Engine::Batched, |setup| setup.values[2] = 0.01),
        case("may-leonard", "300x230", Engine::Batched, |setup| setup.values[2] = 4e-5),
        case("alliances", "41x30", Engine::Batched, |setup| setup.start = Start::Sectors),
        case("kerr", "272x400", Engine::Tiled, walled),
        case("may-leonard", "272x400", Engine::Tiled, |_| {}),
    ]
}

/// Each method for rates that see their surroundings, and each way in which the events engine lists cells.
fn varying_cases() -> Vec<Settings> {
    let dot: fn(&mut Setup) = |setup| setup.start = Start::DotAmong { dot: 1, rest: 0 };
    vec![
        case("public-goods", "37x23", Engine::Exact, |_| {}),
        case("drylands", "37x23", Engine::Exact, |setup| setup.edge = Edge::Wall),
        case("forest-fire", "37x23", Engine::Exact, |setup| setup.values[1] = 0.01),
        case("nowak-may", "299x70", Engine::Exact, |_| {}),
        case("ising", "37x23", Engine::Batched, |_| {}),
        case("flight", "17x13", Engine::Batched, |setup| setup.edge = Edge::Wall),
        case("zgb", "17x13", Engine::Events, |_| {}),
        case("drylands", "7x9", Engine::Events, |_| {}),
        case("dilemma", "37x23", Engine::Events, dot),
        case("sir", "7x9", Engine::Events, |setup| setup.neighbourhood = Neighbourhood::All),
    ]
}

/// A new hash here means that seeds give other runs, which needs a new version and a line in the changelog.
#[test]
fn a_seed_gives_the_same_cells_with_any_vector_code_and_any_slices() {
    const PINNED: [u64; 2] = [0xaa62_488a_6bc7_8439, 0x9597_2470_07f3_b950];
    for (level, budget) in levels().into_iter().zip([f64::INFINITY, 1.0, 1e4, 2e5, 777.0].into_iter().cycle())
    {
        let cells_of = |settings: Settings| {
            let mut world = Lattice::start(settings, Seed(7), Some(RunNumber::after(1299)), level).unwrap();
            while world.turn() < Turn(12) {
                world.advance_by(budget, Turn(12));
            }
            cells(&world)
        };
        let hashes = [cases(), varying_cases()]
            .map(|cases| hash(&Vec::from_iter(cases.into_iter().flat_map(cells_of))));
        assert_eq!(hashes, PINNED, "{level:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn slicing_copying_and_looking_change_no_run(
        settings in prop::sample::select(Vec::from_iter(cases().into_iter().chain(varying_cases()).filter(|case| case.size().width < 300))),
        seed: u64,
        budget in 1.0..50_000.0,
    ) {
        let mut whole = Lattice::new(settings, Seed(seed)).unwrap();
        let mut sliced = whole.try_clone().unwrap();
        whole.run_to(Turn(6));
        while sliced.turn() < Turn(6) {
            sliced.advance_by(budget, Turn(6));
            sliced.counts();
            sliced = sliced.try_clone().unwrap();
        }
        prop_assert_eq!(sliced.events(), whole.events());
        prop_assert_eq!(cells(&sliced), cells(&whole));
    }
}

#[test]
fn a_world_whose_state_is_saved_within_its_turns_goes_on_as_it_would_have() {
    let literal = ["zgb", "nowak-may", "dilemma"].map(|name| case(name, "5x4", Engine::Literal, |_| {}));
    let dying = case("contact", "30x1", Engine::Exact, |setup| setup.values[0] = 0.0);
    // A synchronous turn is saved as if it had not begun, so one that is saved again and again would never end.
    let small = varying_cases().into_iter().filter(|settings| settings.size().width < 100);
    for settings in small.chain(literal).chain([dying]) {
        let new = || Lattice::new(settings.clone(), Seed(3)).unwrap();
        let (mut whole, mut saved) = (new(), new());
        whole.run_to(Turn(8));
        while saved.turn() < Turn(8) {
            for _ in 0..2 {
                saved.advance_by(300.0, Turn(8));
            }
            if saved.stepper.share_of_turn() == Some(0.0) {
                continue;
            }
            let mut bytes = Vec::new();
            saved.stepper.write(&mut bytes).unwrap();
            saved.stepper = new().stepper;
            saved.stepper.restore(saved.turn(), &mut &bytes[..]).unwrap();
        }
        assert_eq!((cells(&saved), saved.losses.times()), (cells(&whole), whole.losses.times()));
    }
}

#[test]
fn new_rates_wait_for_the_next_turn() {
    for (size, engine) in [("200", Engine::Exact), ("1024", Engine::Tiled)] {
        let settings = case("may-leonard", size, engine, |_| {});
        let slow = vec![0.0, 0.0, 0.1 / settings.size().cells() as f64];
        let [mut early, mut late] = [(); 2].map(|()| Lattice::new(settings.clone(), Seed(1)).unwrap());
        assert_eq!(early.advance_by(1.0, Turn(1)), Progress::MidTurn);
        early.set_values(slow.clone()).unwrap();
        early.run_to(Turn(3));
        late.run_to(Turn(1));
        let events_before = late.events();
        late.set_values(slow).unwrap();
        late.run_to(Turn(3));
        assert_eq!(cells(&early), cells(&late));
        let events_a_cell = (late.events() - events_before) as f64 / settings.size().cells() as f64;
        assert!((events_a_cell - 0.4).abs() < 0.03, "{events_a_cell}");
    }
}
