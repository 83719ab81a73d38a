//! The game, on sets of regions.

use std::ops::Range;

use super::graph::Graph;
use super::set::Set;

/// A flood. Both of its sets also have the token of each colour that it has cleared.
#[derive(Clone, Copy)]
pub(super) struct Position<const N: usize> {
    pub(super) held: Set<N>,
    /// What it holds or touches.
    pub(super) reach: Set<N>,
}

/// A colour here is a place in the graph's palette.
pub(super) struct Rules<const N: usize> {
    neighbours: Vec<Set<N>>,
    of_colour: Vec<Set<N>>,
    tokens: Set<N>,
}

impl<const N: usize> Rules<N> {
    pub(super) fn new(graph: &Graph) -> Self {
        let around = |region| Set::of(graph.neighbours(region).iter().map(|&other| other.into()));
        let mut of_colour = vec![Set::EMPTY; graph.palette.len()];
        (1..graph.regions()).for_each(|region| of_colour[usize::from(graph.colours[region])].insert(region));
        Self {
            neighbours: (0..graph.regions()).map(around).collect(),
            of_colour,
            tokens: Set::of(graph.regions()..graph.bits()),
        }
    }

    pub(super) fn start(&self) -> Position<N> {
        Position { held: Set::of([0]), reach: Set::of([0]) | self.neighbours[0] }
    }

    pub(super) fn is_won(&self, position: &Position<N>) -> bool {
        (self.tokens - position.held).is_empty()
    }

    /// Calls `visit` with each colour that is worth playing, and what the flood then holds.
    ///
    /// A colour that can be cleared must be played some time, and is never better played later. So
    /// it is then the only one.
    #[inline(always)]
    pub(super) fn moves(&self, from: &Position<N>, mut visit: impl FnMut(usize, Set<N>)) {
        let mut colours: Range<usize> = 0..self.of_colour.len();
        let clears = |&colour: &usize| {
            (self.of_colour[colour] - from.reach).is_empty() && !from.held.contains(self.token(colour))
        };
        let (cleared, mut held) = (colours.clone().find(clears), from.held);
        if let Some(colour) = cleared {
            held.insert(self.token(colour));
            colours = colour..colour + 1;
        }
        for colour in colours {
            let taken = (from.reach - from.held) & self.of_colour[colour];
            if !taken.is_empty() {
                visit(colour, held | taken);
            }
        }
    }

    #[inline(always)]
    pub(super) fn play(&self, from: &Position<N>, colour: usize) -> Position<N> {
        let Position { mut held, mut reach } = *from;
        if (self.of_colour[colour] - reach).is_empty() {
            held.insert(self.token(colour));
            reach.insert(self.token(colour));
        }
        let taken = (reach - held) & self.of_colour[colour];
        taken.for_each(|region| reach = reach | self.neighbours[region]);
        Position { held: held | taken, reach }
    }

    /// A solution that costs next to nothing: each move takes the most regions.
    pub(super) fn greedy(&self) -> Vec<usize> {
        let (mut position, mut moves) = (self.start(), Vec::new());
        while !self.is_won(&position) {
            let mut best = (0, 0);
            self.moves(&position, |colour, held| best = best.max((held.len(), colour)));
            position = self.play(&position, best.1);
            moves.push(best.1);
        }
        moves
    }

    #[inline(always)]
    fn token(&self, colour: usize) -> usize {
        self.neighbours.len() + colour
    }
}
