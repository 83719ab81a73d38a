//! Setting worlds up, and running many of them.

use biotope_model::lattice::{
    BatchRuns, Engine, EngineChoice, Lattice, Model, Outcome, Recording, Replicas, RunNumber, Settings,
    Setup, Until,
};
use biotope_model::{Grid, Seed, Size, Turn};

pub(crate) fn setup(model: Model, width: u32, height: u32) -> Setup {
    let mut setup = Setup::new(model);
    setup.size = Size { width, height }.into();
    setup
}

pub(crate) fn built_in(name: &str, width: u32, height: u32) -> Setup {
    setup(Model::built_in(name).unwrap(), width, height)
}

pub(crate) fn with(mut setup: Setup, parameter: &str, value: f64) -> Setup {
    let place = setup.model.parameter_place(parameter).unwrap();
    setup.values[place] = value;
    setup
}

pub(crate) fn on(engine: Engine, setup: &Setup) -> Settings {
    let mut setup = setup.clone();
    setup.engine = EngineChoice::Only(engine);
    Settings::new(setup).unwrap()
}

/// Each engine that takes `setup`, and follows its law exactly.
pub(crate) fn engines_for(setup: &Setup) -> Vec<Engine> {
    let settings = Settings::new(setup.clone()).unwrap();
    let takes_it = |engine: &Engine| !engine.is_approximate() && settings.clone().on(*engine).is_ok();
    Engine::ALL.iter().copied().filter(takes_it).collect()
}

/// The first so many `lanes` of a `batch`, or all of them if it has fewer.
pub(crate) fn runs_of(settings: &Settings, batch: u64, lanes: u64) -> BatchRuns {
    let dealing = settings.dealing();
    let hands = dealing.batches_a_round();
    dealing.runs_of(batch, batch / hands * dealing.runs_a_round() + lanes * hands)
}

pub(crate) fn outcomes_of(
    settings: &Settings,
    runs: BatchRuns,
    turns: u64,
    until: Option<Until>,
) -> Vec<Outcome> {
    let replicas =
        Replicas::new(settings.clone(), Seed(1), runs, &Recording { until, ..Recording::default() });
    run_to(replicas.unwrap(), turns).outcomes().unwrap()
}

pub(crate) fn run_to(mut replicas: Replicas, turns: u64) -> Replicas {
    while replicas.turn() < Turn(turns) {
        replicas.advance(Turn(turns));
    }
    replicas
}

/// The first `runs` runs.
pub(crate) fn outcomes(settings: &Settings, runs: u64, turns: u64, until: Option<Until>) -> Vec<Outcome> {
    let dealing = settings.dealing();
    (0..dealing.batches(runs))
        .flat_map(|batch| outcomes_of(settings, dealing.runs_of(batch, runs), turns, until))
        .collect()
}

/// One of many runs that share no batch, and so are independent on any engine. Together they use every lane.
pub(crate) fn lone_run(settings: &Settings, index: u64) -> RunNumber {
    runs_of(settings, index, index % settings.dealing().lanes() + 1).numbers().last().unwrap()
}

pub(crate) fn world_at(settings: &Settings, run: RunNumber, turns: u64) -> Lattice {
    let mut world = Lattice::replay(settings.clone(), Seed(1), run).unwrap();
    world.run_to(Turn(turns));
    world
}

pub(crate) fn cells(world: &Lattice) -> Vec<u8> {
    let mut cells = vec![0; world.size().area() as usize];
    for (row, y) in cells.chunks_mut(world.size().width as usize).zip(0..) {
        world.read_row(y, row);
    }
    cells
}
