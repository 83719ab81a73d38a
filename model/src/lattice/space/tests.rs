//! The three ways to ask for neighbours agree, and random steps favour no pair.

use std::collections::HashMap;

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::steps::{Crossings, GROUP, StepSource, mark};
use super::*;
use crate::random::{Generator, Seed};

fn torus(width: u32, height: u32) -> Space {
    Space::lattice(Dimensions { width, height, depth: 1 }, Neighbourhood::VonNeumann, 1, Edge::Torus)
}

fn any_space(sides: impl Strategy<Value = u32> + Clone) -> impl Strategy<Value = Space> {
    let neighbourhood = prop::sample::select(&[Neighbourhood::VonNeumann, Neighbourhood::Moore][..]);
    let height = prop_oneof![1 => Just(1), 5 => sides.clone()];
    (sides, height, neighbourhood, prop::sample::select(Edge::ALL)).prop_map(
        |(width, height, neighbourhood, edge)| {
            Space::lattice(Dimensions { width, height, depth: 1 }, neighbourhood, 1, edge)
        },
    )
}

/// The two cells and the marks of each of so many steps, the void ones too.
fn steps(space: &Space, count: usize) -> Vec<[u32; 3]> {
    let source = StepSource::new(space, Crossings::Marked, &mut Generator::new(Seed(1)));
    let mut drawer = source.drawer();
    let mut drawn = Vec::new();
    while drawn.len() < count {
        dispatch!(Level::new(), simd => {
            let steps = drawer.draw(simd, u64::MAX);
            drawn.extend((0..GROUP).map(|step| [steps.first[step], steps.second[step], steps.marks[step]]));
        });
    }
    drawn
}

/// A cube or a hexagonal lattice, of a radius of 1 or 2.
fn other_lattice() -> impl Strategy<Value = Space> {
    let neighbourhood = prop::sample::select(
        &[Neighbourhood::VonNeumann, Neighbourhood::Moore, Neighbourhood::Hexagonal][..],
    );
    ([5..8u32, 3..5, 5..7], neighbourhood, 1..3u32, prop::sample::select(Edge::ALL)).prop_map(
        |([width, rows, depth], neighbourhood, radius, edge)| {
            let depth = if neighbourhood == Neighbourhood::Hexagonal { 1 } else { depth };
            Space::lattice(Dimensions { width, height: 2 * rows, depth }, neighbourhood, radius, edge)
        },
    )
}

#[test]
fn a_radius_has_all_cells_within_so_many_steps() {
    use Neighbourhood::{Hexagonal, Moore, VonNeumann};
    let count = |neighbourhood, depth, radius| {
        Space::lattice(Dimensions { width: 24, height: 24, depth }, neighbourhood, radius, Edge::Torus)
            .directions()
    };
    assert_eq!([count(VonNeumann, 1, 10), count(Moore, 1, 10), count(Hexagonal, 1, 10)], [220, 440, 330]);
    assert_eq!([count(VonNeumann, 9, 1), count(Moore, 9, 1), count(VonNeumann, 9, 2)], [6, 26, 24]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_step_joins_two_neighbours_or_is_marked_as_meeting_a_wall(space in any_space(prop_oneof![2..40u32, 2..=16_384u32])) {
        for [first, second, marks] in steps(&space, 10_000).into_iter().filter(|step| step[2] != mark::VOID) {
            let is_neighbour = |direction| space.neighbour(first as usize, direction) == Some(second as usize);
            prop_assert!((0..space.directions()).any(is_neighbour) || (marks != 0 && space.has_walls()));
        }
    }

    #[test]
    fn the_pairs_that_touch_are_those_of_the_neighbours(space in prop_oneof![any_space(2..9u32), other_lattice()]) {
        let pairs = space.links().flat_map(|Stretch { first, second, len }| (first..first + len).zip(second..));
        let mut touching: Vec<_> = pairs.flat_map(|(one, other)| [(one, other), (other, one)]).collect();
        let space = &space;
        let of_cell = |cell| (0..space.directions()).filter_map(move |way| Some((cell, space.neighbour(cell, way)?)));
        let mut neighbours: Vec<_> = (0..space.cells()).flat_map(of_cell).collect();
        touching.sort_unstable();
        neighbours.sort_unstable();
        prop_assert_eq!(touching, neighbours);
    }
}

/// Chi-square over its degrees of freedom, for so many `classes` that should be equally likely.
fn unevenness(classes: u32, drawn: impl Iterator<Item = u32>) -> f64 {
    let mut counts = HashMap::new();
    drawn.for_each(|class| *counts.entry(class).or_insert(0.0) += 1.0);
    let expected = counts.values().sum::<f64>() / f64::from(classes);
    let gaps = (0..classes).map(|class| counts.get(&class).unwrap_or(&0.0) - expected);
    gaps.map(|gap| gap * gap).sum::<f64>() / expected / f64::from(classes - 1)
}

#[test]
fn every_pair_of_a_small_world_is_as_likely() {
    let drawn = steps(&torus(21, 13), 1_000_000);
    let classes = || drawn.iter().map(|&[first, second, _]| 2 * first + u32::from(first % 21 == second % 21));
    assert!(unevenness(2 * 21 * 13, classes()) < 1.2);
    let without_one_pair = classes().filter(|&class| class != 40);
    assert!(unevenness(2 * 21 * 13, without_one_pair) > 1.2);
}

/// With 2³² / cells = 16.5, plain scaling gives even cells 17 words and odd cells 16. The void steps undo that.
#[test]
fn a_huge_world_favours_no_cell() {
    let drawn = steps(&torus(16_384, 15_888), 200_000);
    let words = |cell: u64| (cell << 32).div_ceil(16_384 * 15_888);
    let is_favoured =
        |&[cell, ..]: &[u32; 3]| u32::from(words(u64::from(cell) + 1) - words(cell.into()) == 17);
    assert!(unevenness(2, drawn.iter().filter(|step| step[2] != mark::VOID).map(is_favoured)) < 11.0);
    assert!(unevenness(2, drawn.iter().map(is_favoured)) > 11.0);
}
