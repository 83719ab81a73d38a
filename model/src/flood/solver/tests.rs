//! The kernels beside plain references, and the limits that the public efforts fix.

use fearless_simd::dispatch;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bound::Bound;
use super::set::Set;
use super::sieve::Sieve;
use super::*;
use crate::grid::Size;

fn board(side: u32, colours: u8, seed: u64) -> Board {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let cells = (0..side * side).map(|_| Colour(random.random_range(0..colours))).collect();
    Board::new(Size { width: side, height: side }, cells).unwrap()
}

fn levels() -> [Level; 3] {
    [Level::new(), Level::baseline(), Level::fallback()]
}

/// The steps and the distance of one easier game, region by region.
fn plain_estimate(graph: &Graph, held: Set<8>) -> (u32, u32) {
    let regions = 0..graph.regions();
    let mut steps = 0;
    let mut distance = 0;
    let mut held: Vec<bool> = regions.clone().map(|at| held.0[at / 64] >> (at % 64) & 1 == 1).collect();
    loop {
        let touches = |at: usize| held[at] || graph.neighbours(at).iter().any(|&other| held[other as usize]);
        let far: Vec<usize> = regions.clone().filter(|&at| !touches(at)).collect();
        if far.is_empty() {
            return (steps, distance);
        }
        let can_clear = |at: usize| far.iter().all(|&other| graph.colours[other] != graph.colours[at]);
        let mut taken: Vec<usize> = regions.clone().filter(|&at| !held[at] && can_clear(at)).collect();
        if taken.is_empty() {
            taken = regions.clone().filter(|&at| touches(at)).collect();
            steps += 1;
            distance += far.len() as u32;
        }
        for at in taken {
            held[at] = true;
        }
    }
}

#[test]
fn each_lane_of_the_bound_plays_the_plain_easier_game() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (side, colours, games, limit) in [(5, 3, 1, 9), (14, 6, 256, 7), (14, 6, 70, 0), (22, 10, 200, 500)] {
        let graph = Graph::new(&board(side, colours, 2));
        let rules = Rules::<8>::new(&graph);
        let mut bound = Bound::new(&graph);
        let wander = |_| {
            let start = rules.start(drop);
            let steps = 0..random.random_range(0..4 * side);
            steps.fold(start, |at, _| rules.step(&at, random.random_range(0..graph.palette.len()), drop)).held
        };
        let positions: Vec<Set<8>> = (0..games).map(wander).collect();
        let all = positions.iter().map(|&held| plain_estimate(&graph, held)).enumerate();
        let expected: Vec<_> = all.filter(|(_, (steps, _))| *steps <= limit).collect();
        assert!(!expected.is_empty());
        for level in levels() {
            for (lane, held) in positions.iter().enumerate() {
                bound.load(lane, &held.0);
            }
            bound.play(level, games, limit as usize);
            let mut found = Vec::new();
            bound.for_each(|lane, estimate| found.push((lane, (estimate.steps, estimate.distance))));
            assert_eq!(found, expected, "{side} × {side}");
        }
    }
}

#[test]
fn the_sieve_drops_just_the_sets_within_a_kept_one() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut sieve = Sieve::<3>::new();
    for level in levels() {
        let mut kept: Vec<Set<3>> = Vec::new();
        sieve.clear();
        for _ in 0..3000 {
            let mut set = Set::of((0..random.random_range(0..40)).map(|_| random.random_range(0..192)));
            if !kept.is_empty() && random.random() {
                let stray = Set::of(random.random_bool(0.5).then(|| random.random_range(0..192)));
                set = (kept[random.random_range(0..kept.len())] - set) | stray;
            }
            let is_new = kept.iter().all(|&other| !(set - other).is_empty());
            assert_eq!(dispatch!(level, simd => sieve.admits(simd, &set)), is_new);
            if is_new {
                kept.push(set);
            }
        }
        assert!(kept.len() > 1000);
    }
}

#[test]
fn a_search_that_runs_out_of_work_is_the_same_on_every_cpu() {
    let board = board(30, 8, 4);
    let limits = Limits { work: 30_000_000, memory: MEMORY_LIMIT };
    let [first, rest @ ..] = levels().map(|level| block_on(limits.solve(level, &board, &|| false)));
    assert!(!first.is_proved);
    assert!(rest.iter().all(|other| *other == first));
}

#[test]
fn a_search_yields_about_once_for_each_millisecond_of_its_work() {
    let board = board(30, 8, 4);
    let limits = Limits { work: 30_000_000, memory: MEMORY_LIMIT };
    let mut search = std::pin::pin!(limits.solve(Level::new(), &board, &|| false));
    let mut slices = 1;
    while block_on(futures_lite::future::poll_once(&mut search)).is_none() {
        slices += 1;
    }
    assert!((15..=31).contains(&slices), "{slices} slices");
}

#[test]
fn short_of_memory_a_search_gives_a_solution_that_is_not_proved() {
    let mut proved = 0;
    for mut board in (0..60).map(|seed| board(12 + seed as u32 % 14, 6, seed)) {
        let short =
            block_on(Limits { work: u64::MAX, memory: 40_000 }.solve(Level::new(), &board, &|| false));
        let best = solve(&board, Effort::Optimal, &|| false);
        assert!(best.is_proved);
        assert!((short.moves.len() == best.moves.len() || !short.is_proved));
        for &colour in short.moves.iter() {
            board.flood(colour);
        }
        assert!(board.is_filled());
        proved += usize::from(short.is_proved);
    }
    assert!((1..40).contains(&proved), "{proved} proved");
}
