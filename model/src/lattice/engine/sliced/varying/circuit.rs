//! What one kind of step computes, compiled from the rates' [scores](super::score).
//!
//! The kernel keeps *masks* of lanes, and a circuit names them by their numbers:
//!
//! ```text
//! [ all lanes | each state of the cell | each state of its partner | each value of each score | products ]
//! ```
//!
//! A channel's terms lie in *rows*. Those of one row have consecutive values of its longest score, and agree in all its
//! other scores. Each term has a *witness*: states of the cells nearby that give the scores its values. A term with none
//! cannot occur. The rate of any other is that of its witness, by the evaluator that all engines use.

use std::collections::BTreeMap;

use super::score::{Score, scores};
use crate::lattice::engine::channels::{Channel, Channels};
use crate::lattice::model::expression::{Pick, Reads, Site, Surroundings, Unfolded};
use crate::lattice::model::{MOST_STATES, State};
use crate::lattice::space::BEYOND;

const ALL_LANES: u32 = 0;
pub(super) const OWN_STATES: usize = 1;
pub(super) const PARTNER_STATES: usize = OWN_STATES + MOST_STATES;
pub(super) const SCORE_VALUES: usize = PARTNER_STATES + MOST_STATES;

/// The kernel keeps the masks of the two most usual kinds of circuit in registers. Each part of those has a term for every
/// combination of its scores, whether or not that can fire.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
    /// A cell's own reactions, by one count of four neighbours.
    OneCount,
    /// Reactions of two cells, by a count of the three further neighbours of each.
    TwoCounts,
    #[default]
    Other,
}

impl Shape {
    /// The shape of a circuit with these `scores`, whose channels have so many `terms` each.
    fn of(channels: &Channels, scores: &[Score], terms: &[usize]) -> Self {
        let shape = match (Vec::from_iter(scores.iter().map(Vec::len)).as_slice(), channels.has_pairs()) {
            ([4], false) => Self::OneCount,
            ([3, 3], true) => Self::TwoCounts,
            _ => Self::Other,
        };
        let is_square = channels.neighbours.space.is_square();
        let is_worth_it = || terms.len() * combinations(scores) <= 2 * terms.iter().sum::<usize>();
        if shape != Self::Other && is_square && is_worth_it() { shape } else { Self::Other }
    }
}

fn combinations(scores: &[Score]) -> usize {
    scores.iter().fold(1, |all, score| all.saturating_mul(score.len() + 1))
}

/// A cell, and the direction in which it picks a neighbour.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) cell: u32,
    pub(super) direction: usize,
    /// That neighbour, or [`BEYOND`].
    pub(super) other: u32,
}

impl Link {
    pub(super) fn new(channels: &Channels, cell: u32, direction: usize) -> Self {
        Self { cell, direction, other: channels.neighbours.towards(cell, direction) }
    }

    fn cells(self) -> [u32; 2] {
        [self.cell, self.other]
    }

    /// The channels that a step on it can take.
    fn channels(self, channels: &Channels) -> impl Iterator<Item = &Channel> {
        let has_partner = self.other != BEYOND;
        channels.all.iter().filter(move |channel| has_partner || channel.partner.is_none())
    }
}

/// How large a circuit is at most, which is quicker to find than the circuit.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub(super) shape: Shape,
    pub(super) inputs: usize,
    pub(super) terms: usize,
    /// The nodes that evaluating each term once visits.
    pub(super) nodes: f64,
    /// The nodes of the rates that read a place, and of those that read a place or the turn.
    pub(super) nodes_of_places: f64,
    pub(super) nodes_of_places_and_turns: f64,
}

impl Outline {
    pub(super) fn new(channels: &Channels, link: Link) -> Self {
        let mut outline = Self::default();
        let (mut all_scores, mut all_terms) = (Vec::new(), Vec::new());
        for channel in link.channels(channels) {
            let scores = scores(channels, channel, link.cells());
            let terms = combinations(&scores);
            let nodes = terms as f64 * channels.nodes(channel);
            outline.terms = outline.terms.saturating_add(terms);
            outline.nodes += nodes;
            outline.nodes_of_places += if channel.rate.reads().contains(Reads::PLACE) { nodes } else { 0.0 };
            outline.nodes_of_places_and_turns += if is_fixed(channels, channel) { 0.0 } else { nodes };
            all_scores.extend(scores);
            all_terms.push(terms);
        }
        all_scores.sort_unstable();
        all_scores.dedup();
        let shape = Shape::of(channels, &all_scores, &all_terms);
        Self { shape, inputs: all_scores.iter().map(Vec::len).sum(), ..outline }
    }
}

/// Whether the rate of each term of `channel` is the same in every step of a circuit. On a square, each direction has its own.
fn is_fixed(channels: &Channels, channel: &Channel) -> bool {
    let of_link =
        if channels.neighbours.space.is_square() { Reads::empty() } else { Reads::STEP | Reads::WEIGHT };
    !channel.rate.reads().intersects(Reads::PLACE | Reads::TURN | of_link)
}

/// Where and when the rates of a circuit are wanted.
#[derive(Clone, Copy)]
pub(super) struct EvaluationPoint<'a> {
    /// In the circuit's own space.
    pub(super) link: Link,
    /// Where that really lies, if it is a [tree](super::trees).
    pub(super) unfolded: Option<Unfolded<'a>>,
    /// How many whole turns are done.
    pub(super) turn: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The mask of the lanes that have the row's values of the other scores.
    pub(super) given: u32,
    /// The mask of its first term, and how many terms it has.
    pub(super) first: u32,
    pub(super) terms: u32,
}

/// The part of a circuit that is one channel's.
#[derive(Clone)]
pub(super) struct Part {
    /// The masks of the states that it needs of the cell and of its partner.
    pub(super) states: [u32; 2],
    /// For each of the two cells and each plane, all ones if the state that it needs has a 0 there.
    pub(super) zeros: [[u64; 4]; 2],
    /// All ones if it needs no partner.
    pub(super) is_alone: u64,
    /// For each of the two cells and each plane, all ones if its event flips that bit.
    pub(super) flips: [[u64; 4]; 2],
    pub(super) rows: Vec<Row>,
    /// Its place among all channels.
    pub(super) channel: usize,
    /// The terms of all its rows.
    terms: Vec<Term>,
}

#[derive(Clone)]
enum Term {
    Rate(f64),
    /// A state for each of the circuit's cells.
    Witness(Vec<State>),
}

#[derive(Clone)]
pub(super) struct Circuit {
    /// Where it was compiled. It serves any link that lies alike among the walls.
    pub(super) link: Link,
    pub(super) scores: Vec<Score>,
    /// Each is a further mask: the lanes that are in both of these.
    pub(super) products: Vec<[u32; 2]>,
    pub(super) parts: Vec<Part>,
    pub(super) shape: Shape,
    /// The cells of its scores, in ascending order.
    cells: Vec<u32>,
}

impl Circuit {
    pub(super) fn new(channels: &Channels, link: Link) -> Self {
        let of_channels: Vec<(&Channel, Vec<Score>)> =
            link.channels(channels).map(|it| (it, scores(channels, it, link.cells()))).collect();
        let mut scores: Vec<Score> = of_channels.iter().flat_map(|(_, scores)| scores.clone()).collect();
        scores.sort_unstable();
        scores.dedup();
        let mut cells: Vec<u32> = scores.iter().flatten().map(|input| input.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        let terms = Vec::from_iter(of_channels.iter().map(|(_, scores)| combinations(scores)));
        let shape = Shape::of(channels, &scores, &terms);
        let mut circuit = Self { link, scores, products: Vec::new(), parts: Vec::new(), shape, cells };
        let mut products = BTreeMap::new();
        for (channel, mut scores) in of_channels {
            if shape != Shape::Other {
                scores.clone_from(&circuit.scores);
            }
            scores.sort_by_key(|score| std::cmp::Reverse(score.len()));
            let part = circuit.part(channels, channel, &scores, &mut products);
            circuit.parts.extend((!part.rows.is_empty()).then_some(part));
        }
        circuit
    }

    /// How many masks it names.
    pub(super) fn masks(&self) -> usize {
        SCORE_VALUES + self.scores.iter().map(|score| score.len() + 1).sum::<usize>() + self.products.len()
    }

    /// The mask of the lanes in which `score` is 0. Those of its other values follow.
    fn first_mask_of(&self, score: &Score) -> u32 {
        let earlier = self.scores.iter().take_while(|&other| other != score);
        (SCORE_VALUES + earlier.map(|other| other.len() + 1).sum::<usize>()) as u32
    }

    /// `products` has the mask of each product so far.
    fn part(
        &mut self,
        channels: &Channels,
        channel: &Channel,
        scores: &[Score],
        products: &mut BTreeMap<[u32; 2], u32>,
    ) -> Part {
        let term = |witness: Option<Vec<State>>| match witness? {
            witness if !is_fixed(channels, channel) => Some(Term::Witness(witness)),
            witness => Some(self.rate(
                channels,
                channel,
                &witness,
                EvaluationPoint { link: self.link, unfolded: None, turn: 0 },
            ))
            .filter(|&rate| rate > 0.0)
            .map(Term::Rate),
        };
        let terms: Vec<Option<Term>> =
            self.witnesses(scores, channels.states).into_iter().map(term).collect();
        let first_masks: Vec<u32> = scores.iter().map(|score| self.first_mask_of(score)).collect();
        let mut part = Part::new(channel);
        for (mut rest, line) in terms.chunks(scores.first().map_or(1, |score| score.len() + 1)).enumerate() {
            let is_kept = |term: &Option<Term>| term.is_some() || self.shape != Shape::Other;
            let Some(first) = line.iter().position(is_kept) else { continue };
            let last = line.iter().rposition(is_kept).unwrap_or(first);
            let mut given = ALL_LANES;
            for (score, first_mask) in scores.iter().zip(&first_masks).skip(1) {
                given = self.product([given, first_mask + (rest % (score.len() + 1)) as u32], products);
                rest /= score.len() + 1;
            }
            part.terms.extend(line[first..=last].iter().map(|term| term.clone().unwrap_or(Term::Rate(0.0))));
            let first_mask = first_masks.first().copied().unwrap_or(ALL_LANES);
            part.rows.push(Row { given, first: first_mask + first as u32, terms: (last + 1 - first) as u32 });
        }
        part
    }

    fn product(&mut self, factors: [u32; 2], products: &mut BTreeMap<[u32; 2], u32>) -> u32 {
        if factors[0] == ALL_LANES {
            return factors[1];
        }
        *products.entry(factors).or_insert_with(|| {
            self.products.push(factors);
            self.masks() as u32 - 1
        })
    }

    /// A witness for each combination of `scores` that has one. The first score changes fastest.
    ///
    /// The cells are added one by one, and each notes which of its `states` led to each combination so far.
    fn witnesses(&self, scores: &[Score], states: usize) -> Vec<Option<Vec<State>>> {
        let combinations = combinations(scores);
        let growth = |cell: u32, state: State| {
            let of_score = |score: &Score| -> usize {
                score.iter().filter(|input| input.cell == cell).map(|input| input.count(state)).sum()
            };
            scores.iter().rev().fold(0, |higher, score| higher * (score.len() + 1) + of_score(score))
        };
        let mut reached = vec![None; combinations];
        reached[0] = Some(0);
        let mut trail = Vec::new();
        for &cell in &self.cells {
            let growths: Vec<usize> = (0..states as State).map(|state| growth(cell, state)).collect();
            let mut next = vec![None; combinations];
            for combination in (0..combinations).filter(|&combination| reached[combination].is_some()) {
                for (state, growth) in (0..).zip(&growths) {
                    next[combination + growth] = Some(state);
                }
            }
            trail.push((growths, next.clone()));
            reached = next;
        }
        let witness = |mut combination: usize| {
            reached[combination]?;
            let mut witness = vec![0; trail.len()];
            for (state, (growths, led_there)) in witness.iter_mut().zip(&trail).rev() {
                *state = led_there[combination]?;
                combination -= growths[usize::from(*state)];
            }
            Some(witness)
        };
        (0..combinations).map(witness).collect()
    }

    /// The rate of `channel` at one `point`, if the cells round that are as in `witness`.
    fn rate(&self, channels: &Channels, channel: &Channel, witness: &[State], point: EvaluationPoint) -> f64 {
        let neighbours = &channels.neighbours;
        let EvaluationPoint { link: Link { cell: own, direction, other }, unfolded, turn } = point;
        let cells: &dyn Fn(u32) -> State = &|seen| match channel.partner {
            _ if seen == own => channel.from,
            Some(partner) if seen == other => partner,
            _ => self
                .cells
                .binary_search(&neighbours.moved(seen, own, self.link.cell))
                .map_or(0, |at| witness[at]),
        };
        let world =
            Surroundings { unfolded, ..Surroundings::new(cells, neighbours, &[0; MOST_STATES], turn) };
        let other = Site { cell: other, state: channel.partner.unwrap_or(0) };
        let pick = Pick { by: own, other, direction };
        // The bounds of each rate have shown that it is never wrong.
        channel.whole_rate_at(&world, world.site(own), &pick).unwrap_or(0.0)
    }

    /// The rate of each term of `part` at one `point`.
    pub(super) fn rates(
        &self,
        channels: &Channels,
        part: &Part,
        point: EvaluationPoint,
    ) -> impl Iterator<Item = f64> {
        part.terms.iter().map(move |term| match term {
            Term::Rate(rate) => *rate,
            Term::Witness(witness) => self.rate(channels, &channels.all[part.channel], witness, point),
        })
    }

    /// About how many nodes the rates of all its terms visit.
    pub(super) fn nodes(&self, channels: &Channels) -> f64 {
        let of_part = |part: &Part| {
            let channel = &channels.all[part.channel];
            part.terms.len() as f64 * if is_fixed(channels, channel) { 1.0 } else { channels.nodes(channel) }
        };
        self.parts.iter().map(of_part).sum()
    }
}

impl Part {
    fn new(channel: &Channel) -> Self {
        let partner = channel.partner.map_or(ALL_LANES, |state| PARTNER_STATES as u32 + u32::from(state));
        let changes =
            [channel.from ^ channel.to[0], channel.partner.map_or(0, |state| state ^ channel.to[1])];
        Self {
            states: [OWN_STATES as u32 + u32::from(channel.from), partner],
            zeros: [channel.from, channel.partner.unwrap_or(0)].map(|state| planes_of(!state)),
            is_alone: u64::from(channel.partner.is_none()).wrapping_neg(),
            flips: changes.map(planes_of),
            rows: Vec::new(),
            channel: channel.number as usize,
            terms: Vec::new(),
        }
    }
}

/// Each of the four `bits` in all lanes of a word.
pub(super) fn planes_of(bits: State) -> [u64; 4] {
    std::array::from_fn(|plane| u64::from(bits >> plane & 1).wrapping_neg())
}
