//! [Random steps](super::steps) on any space but a square, one at a time.
//!
//! A word of 64 bits is taken for a fraction. Its product with the number of choices has one choice in its high half, and
//! a fraction for the next choice in its low half. Each step is thus as likely as it should be to 1 part in 2²⁴ or better,
//! and none is void.

use super::step_kinds::{GROUP, Mix, mark};
use super::{BEYOND, Neighbours, Space};

/// All of sixteen steps but their chances.
#[derive(Default)]
pub(super) struct Pairs {
    pub(super) first: [u32; GROUP],
    pub(super) second: [u32; GROUP],
    pub(super) marks: [u32; GROUP],
    pub(super) directions: [u32; GROUP],
}

/// One of so many `choices`. It leaves the rest of the `fraction`.
#[inline(always)]
fn choose(fraction: &mut u64, choices: usize) -> u32 {
    let product = u128::from(*fraction) * choices as u128;
    *fraction = product as u64;
    (product >> u64::BITS) as u32
}

/// The steps that these `words` stand for. Each has the high and the low half of its fraction, and a number that may make it a
/// step along a link. Unless the `mix` needs picks, any other step on a network finds no neighbour.
#[inline(never)]
pub(super) fn draw(neighbours: &Neighbours, words: &[[u32; GROUP]; 3], mix: Mix) -> Pairs {
    let space = &neighbours.space;
    let fractions = std::array::from_fn(|step| u64::from(words[0][step]) << 32 | u64::from(words[1][step]));
    if !space.is_network() && space.inside.is_none() {
        return on_a_whole_lattice(space, fractions);
    }
    let mut pairs = Pairs::default();
    let (cells, links) = (space.cells(), space.network.as_ref().map_or(&[][..], |network| network.links()));
    let links_below = (mix.link_share * (1u64 << 32) as f64) as u32;
    let by_chance = words[2]
        .iter()
        .enumerate()
        .fold(0u32, |bits, (step, &word)| bits | u32::from(word < links_below) << step);
    let is_link = if mix.alternates { 0b1010_1010_1010_1010 } else { by_chance };
    // Each kind has a loop of its own, so that no branch is missed and the loads of all steps are under way together.
    for step in ones(is_link) {
        let mut fraction = fractions[step];
        let end = choose(&mut fraction, 2 * links.len()) as usize;
        let link = links[end / 2];
        (pairs.first[step], pairs.second[step], pairs.marks[step]) =
            (link[end % 2], link[1 - end % 2], mark::LINK);
    }
    for step in ones(!is_link % (1 << GROUP)) {
        let mut fraction = fractions[step];
        let cell = choose(&mut fraction, cells);
        let other = if space.is_network() && !mix.needs_picks {
            BEYOND
        } else if space.is_network() {
            let linked = space.linked(cell);
            linked.get(choose(&mut fraction, linked.len()) as usize).copied().unwrap_or(BEYOND)
        } else {
            pairs.directions[step] = choose(&mut fraction, neighbours.directions);
            neighbours.towards(cell, pairs.directions[step] as usize)
        };
        // A step that finds no neighbour still needs a second cell, which it leaves as it is.
        let any_other = if cell == 0 { 1 } else { cell - 1 };
        pairs.first[step] = cell;
        (pairs.second[step], pairs.marks[step]) =
            if other == BEYOND { (any_other, mark::RIGHT) } else { (other, 0) };
    }
    pairs
}

/// A step through a wall has the second cell that it would have on a torus. So every cell is second as often as first.
#[inline(always)]
fn on_a_whole_lattice(space: &Space, fractions: [u64; GROUP]) -> Pairs {
    let mut pairs = Pairs::default();
    let wall = if space.has_walls() { mark::RIGHT } else { 0 };
    for (step, mut fraction) in fractions.into_iter().enumerate() {
        let place = space.size.sides().map(|side| choose(&mut fraction, side as usize));
        let direction = choose(&mut fraction, space.steps.len());
        let (other, crosses) = space.moved(place, space.steps[direction as usize]);
        pairs.first[step] = space.size.index(place) as u32;
        pairs.second[step] = space.size.index(other) as u32;
        pairs.marks[step] = if crosses { wall } else { 0 };
        pairs.directions[step] = direction;
    }
    pairs
}

/// The places of the `bits` that are 1.
#[inline(always)]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % GROUP);
        bits &= bits.wrapping_sub(1);
        place
    })
}
