use std::collections::HashMap;

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::random::Seed;

/// Hands back each chance and direction as they were drawn.
struct Untouched;

impl Actions for Untouched {
    #[inline(always)]
    fn choose<S: Simd>(&self, chance: u32x16<S>, down: u32x16<S>) -> u32x16<S> {
        (chance << 1) | down
    }
}

/// (first, second, chance, down) for each of the next `count` pairs.
fn draw(pairs: &mut Pairs, count: usize) -> Vec<(u32, u32, u32, bool)> {
    let mut drawn = Vec::new();
    let keep = |group: &Group, _: &Group| {
        let pair =
            |i: usize| (group.first[i], group.second[i], group.action[i] >> 1, group.action[i] & 1 == 1);
        drawn.extend((0..GROUP).map(pair).filter(|pair| pair.0 != pair.1));
    };
    dispatch!(Level::new(), simd => pairs.for_each(simd, &Untouched, (count as u64, u64::MAX), 0, keep));
    assert_eq!(drawn.len(), count);
    drawn
}

fn pairs(width: u32, height: u32, seed: u64) -> Pairs {
    Pairs::new(Size { width, height }, &mut Generator::new(Seed(seed)))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_second_cell_is_right_of_or_below_the_first(
        width in prop_oneof![2..40u32, 2..=16_384u32],
        height in prop_oneof![2..40u32, 2..=16_384u32],
        seed: u64,
    ) {
        for (first, second, _, down) in draw(&mut pairs(width, height, seed), 20_000) {
            let x = first % width;
            let y = first / width;
            let expected = if down { (y + 1) % height * width + x } else { y * width + (x + 1) % width };
            prop_assert!(y < height && second == expected, "{first} and {second}");
        }
    }
}

/// Chi-square over its degrees of freedom, for `classes` classes that should be equally likely.
fn unevenness(classes: u32, drawn: impl Iterator<Item = u32>) -> f64 {
    let mut counts = HashMap::new();
    drawn.for_each(|class| *counts.entry(class).or_insert(0.0) += 1.0);
    let expected = counts.values().sum::<f64>() / f64::from(classes);
    let squares =
        (0..classes).map(|class| counts.get(&class).unwrap_or(&0.0) - expected).map(|gap| gap * gap);
    squares.sum::<f64>() / expected / f64::from(classes - 1)
}

#[test]
fn every_pair_of_a_small_world_is_as_likely() {
    let drawn = draw(&mut pairs(21, 13, 1), 1_000_000);
    let classes = || drawn.iter().map(|&(first, _, _, down)| 2 * first + u32::from(down));
    assert!(unevenness(2 * 21 * 13, classes()) < 1.2);
    let without_one_pair = classes().filter(|&class| class != 40);
    assert!(unevenness(2 * 21 * 13, without_one_pair) > 1.2);
}

/// With 2³² / cells = 16.5, plain scaling would give even cells 17 words and odd cells 16.
#[test]
fn a_huge_world_favours_no_cell() {
    let unevenness_with = |change: fn(&mut Pairs)| {
        let mut pairs = pairs(16_384, 15_888, 1);
        change(&mut pairs);
        let words = |cell: u64| (cell << 32).div_ceil(16_384 * 15_888);
        let favoured = |cell: u64| words(cell + 1) - words(cell) == 17;
        unevenness(2, draw(&mut pairs, 200_000).iter().map(|pair| u32::from(favoured(pair.0.into()))))
    };
    assert!(unevenness_with(|_| {}) < 11.0);
    assert!(unevenness_with(|pairs| pairs.fair_from = 0) > 11.0);
}
