//! The moments at which species die out.

use biotope_model::lattice::{
    Engine, Extinction, Model, Outcome, Recording, Replicas, Settings, Setup, Start, Until,
};
use biotope_model::{Seed, Turn};

use crate::sampling::{built_in, engines_for, lone_run, on, run_to, setup, with};
use crate::statistics::{LIMIT, Sample, misfit, widest_gap};

const RUNS: u64 = 4000;

fn timed(settings: &Settings, times: bool) -> Vec<Outcome> {
    let dealing = settings.dealing();
    let recording = Recording { times, ..Recording::default() };
    let outcomes = |batch| {
        let replicas = Replicas::new(settings.clone(), Seed(1), dealing.runs_of(batch, RUNS), &recording);
        run_to(replicas.unwrap(), 30).outcomes().unwrap()
    };
    (0..dealing.batches(RUNS)).flat_map(outcomes).collect()
}

/// How badly `times` fit twenty equal parts of the distribution that has this `cumulative` function.
fn misfit_of(times: impl Iterator<Item = f64>, cumulative: impl Fn(f64) -> f64) -> f64 {
    let mut seen = [0.0; 20];
    times.for_each(|time| seen[((cumulative(time) * 20.0) as usize).min(19)] += 1.0);
    misfit(seen.into_iter().map(|seen| (seen, RUNS as f64 / 20.0)))
}

/// The runs of a batch are not quite independent, so chi-square has a wider limit there.
#[test]
fn a_decay_ends_at_its_true_time_on_every_engine_and_not_in_the_middle_of_its_turn() {
    let text =
        "states = ['empty', 'a']\nreactions = ['a -> empty @ 2', 'swap @ k']\nparameters.k = 0\nstart.a = 1";
    let decay = setup(Model::parse(text).unwrap(), 8, 8);
    let all_gone = |time: f64| libm::pow(1.0 - libm::exp(-2.0 * time), 64.0);
    let last_time = |run: &Outcome| run.times[0];
    let seeing = setup(Model::parse(&text.replace("@ k", "@ n(a)")).unwrap(), 8, 8);
    for setup in [decay.clone(), with(decay.clone(), "k", 20.0), seeing] {
        for engine in engines_for(&setup) {
            let misfit = misfit_of(timed(&on(engine, &setup), true).iter().map(last_time), all_gone);
            assert!(
                misfit < if engine == Engine::Batched { 2.0 * LIMIT } else { LIMIT },
                "{misfit} on {engine}"
            );
        }
    }
    assert!(misfit_of(timed(&on(Engine::Batched, &decay), false).iter().map(last_time), all_gone) > 100.0);
}

/// An adult comes only from an egg, so it is lost with the last of the two.
#[test]
fn a_species_is_lost_when_the_last_cell_goes_that_could_bring_it_back() {
    let text = "states = ['empty', 'egg', 'adult']\nreactions = ['egg -> adult @ 3', 'egg -> empty @ 3', 'adult -> empty @ 4']";
    let hatching =
        Setup { start: Start::DotAmong { dot: 1, rest: 0 }, ..setup(Model::parse(text).unwrap(), 64, 1) };
    let expected = [1.0 / 6.0, 1.0 / 6.0 + 0.5 / 4.0].map(|mean| Sample { runs: 2.0, mean, deviation: 0.0 });
    for engine in engines_for(&hatching) {
        let runs = timed(&on(engine, &hatching), true);
        for run in &runs {
            let within = |(gone, time): (&Extinction, &f64)| Turn(time.ceil() as u64) == gone.turn;
            assert!(run.extinctions.iter().zip(&run.times).all(within));
        }
        let gap = widest_gap(&Sample::each(runs.into_iter().map(|run| run.times)), &expected);
        assert!(gap < LIMIT, "{gap} on {engine}");
    }
}

/// Tracing cuts the lists of steps into pieces. If that changed a run, a time would lie outside its turn's losses.
#[test]
fn tracing_a_batch_gives_the_events_engines_times_on_each_kernel() {
    let classic = with(built_in("may-leonard", 3, 2), "M", 0.02);
    let per_link = classic.model.text().replace("@ sigma", "@ sigma / 3 per link");
    assert!(per_link.contains("per link"));
    let on_a_network = Setup::new(Model::parse(&format!("network = 'random:6:3'\n{per_link}")).unwrap());
    for setup in [classic.clone(), with(classic, "M", 2.0), built_in("lizard-spock", 3, 3), on_a_network] {
        let within_turn = |engine, times| {
            let settings = on(engine, &setup);
            // A batch's runs share the moments of their steps, so each run is from a batch of its own.
            let outcome = |index| {
                let run = settings.dealing().only(lone_run(&settings, index));
                let recording = Recording { times, ..Recording::default() };
                let replicas = Replicas::new(settings.clone(), Seed(1), run, &recording);
                run_to(replicas.unwrap(), 20).outcomes().unwrap().remove(0)
            };
            let runs = Vec::from_iter((0..2 * RUNS).map(outcome));
            let early = runs
                .iter()
                .filter_map(|run| run.time_of(Until::Extinction, 3).filter(|&it| it > 0.0 && it < 20.0));
            Sample::each(early.map(|time| vec![time.fract()]))
        };
        let exact = within_turn(Engine::Events, true);
        assert!(widest_gap(&within_turn(Engine::Batched, true), &exact) < LIMIT);
        assert!(widest_gap(&within_turn(Engine::Batched, false), &exact) > LIMIT);
    }
}
