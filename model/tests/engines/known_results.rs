//! Results that others have published, or that a plain simulator gives.

use biotope_model::lattice::{Engine, Neighbourhood, Outcome, RunNumber, Setup};

use crate::sampling::{built_in, on, outcomes, with, world_at};

fn mean_shares(setup: &Setup, engine: Engine, runs: u64, turns: u64) -> Vec<f64> {
    let outcomes = outcomes(&on(engine, setup), runs, turns, None);
    let cells = (runs * setup.size.cells()) as f64;
    let share =
        |state: usize| outcomes.iter().map(|outcome| outcome.counts[state]).sum::<u64>() as f64 / cells;
    (0..setup.model.states().len()).map(share).collect()
}

fn widest_gap(shares: &[f64], expected: [f64; 3]) -> f64 {
    shares.iter().zip(expected).map(|(share, expected)| (share - expected).abs()).fold(0.0, f64::max)
}

/// The plain simulator's 0.0776 has an error of 0.0007.
#[test]
fn the_critical_contact_process_has_its_known_share_at_turn_100() {
    let share = |lambda| {
        mean_shares(&with(built_in("contact", 256, 256), "lambda", lambda), Engine::Batched, 256, 100)[1]
    };
    assert!((share(1.6488) - 0.0776).abs() < 0.002);
    assert!((share(1.66) - 0.0776).abs() > 0.002);
}

#[test]
fn the_weakest_invader_has_the_largest_share() {
    let shares = |r| mean_shares(&with(built_in("weakest", 100, 100), "r", r), Engine::Batched, 256, 400);
    assert!(widest_gap(&shares(0.2), [0.52, 0.19, 0.30]) < 0.015);
    assert!(widest_gap(&shares(0.25), [0.52, 0.19, 0.30]) > 0.015);
}

#[test]
fn well_mixed_shares_circle_frean_and_abrahams_fixed_point() {
    let mean_over_time = |r| {
        let mut setup = with(built_in("weakest", 200, 200), "r", r);
        setup.neighbourhood = Neighbourhood::All;
        let mut world = world_at(&on(Engine::Exact, &setup), RunNumber::after(0), 0);
        let mut means = [0.0; 3];
        for _ in 0..1000 {
            world.run_to(world.turn().next());
            for (mean, count) in means.iter_mut().zip(world.counts()) {
                *mean += count as f64 / 4e7;
            }
        }
        means
    };
    assert!(widest_gap(&mean_over_time(0.2), [0.5, 0.2, 0.3]) < 0.01);
    assert!(widest_gap(&mean_over_time(0.25), [0.5, 0.2, 0.3]) > 0.01);
}

#[test]
#[ignore = "a billion steps"]
fn slow_a_neutral_pair_takes_over_above_the_alliances_threshold_only() {
    // The share by which the pair a and c differs from the pair b and d, on average.
    let imbalance = |mixing| {
        let settings = on(Engine::Batched, &with(built_in("alliances", 128, 128), "X", mixing));
        let of_run = |outcome: &Outcome| {
            let [a, b, c, d] = outcome.counts[..] else { panic!("alliances has four states") };
            (a + c).abs_diff(b + d) as f64 / (128.0 * 128.0)
        };
        outcomes(&settings, 256, 10_000, None).iter().map(of_run).sum::<f64>() / 256.0
    };
    assert!(imbalance(0.015) < 0.1);
    assert!(imbalance(0.04) > 0.5);
}
