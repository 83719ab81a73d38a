//! Gosper's HashLife: each node remembers what becomes of its centre.
//!
//! A node of level n decides its centre for 2ⁿ⁻² generations, and that *result* is kept in the node. A step
//! that is shorter, or that keeps ages, is remembered in a table beside the nodes.
//!
//! A step is given up when its slice of work is spent, and begun again at the next call, which finds all
//! that was done remembered. Garbage is collected between two such calls, and spares what the step needs.

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::base;
use super::quadtree::{LOWEST_LEVEL, Quadtree, WORLD_LEVEL};
use super::store::Id;
use crate::life::engine::block::Stepper;
use crate::life::layers::{ALIVE, LAYERS};
use crate::life::leap::{Ages, Leap, Spent};
use crate::memory::OutOfMemory;
use crate::time::Turn;

/// The nodes that one call may compute: a millisecond or two.
const SLICE_NODES: usize = 2048;
/// The most new nodes that computing one makes.
const NODES_MADE: usize = 14;
/// About the nanoseconds that a node takes, besides any generations of its leaves.
const NODE_COST: u64 = 400;
/// Steps start with this many generations and double, so that a long run shows progress.
const FIRST_STRIDE: u64 = 256;
/// No cell gets from inside an open world's limit to the end of its coordinates in twice this.
const LONGEST_STRIDE: u64 = 1 << (WORLD_LEVEL - 2);
/// The most memory that a remembered step takes, at the moment when its table grows.
const STEP_BYTES: usize = 4 * size_of::<(Step, Layers)>();

/// A node of each layer. Before a step, those of the ages are only the centre of that of the living.
type Layers = [Id; LAYERS];

/// A step that is not a node's result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    layers: Layers,
    /// More than the leaves can run only from an even generation, and without ages.
    generations: u64,
    starts_odd: bool,
    ages: Ages,
}

/// The slice of work is spent.
struct Paused;

pub(in crate::life) struct HashLife {
    pub(in crate::life) tree: Quadtree,
    steps: FxHashMap<Step, Layers>,
    /// The nodes whose results, and the steps whose outcomes, the step that was given up will ask for again.
    needed_nodes: Vec<Id>,
    needed_steps: Vec<Step>,
    /// The generations that it has run, which the next step may equal.
    generations_run: u64,
    vectors: Level,
}

impl HashLife {
    pub(in crate::life) fn new(tree: Quadtree) -> Self {
        Self {
            tree,
            steps: FxHashMap::default(),
            needed_nodes: Vec::new(),
            needed_steps: Vec::new(),
            generations_run: 0,
            vectors: Level::new(),
        }
    }

    pub(in crate::life) fn bytes(&self) -> usize {
        self.tree.store.bytes() + self.steps.len() * STEP_BYTES
    }

    /// Works on the next step of `leap` for one slice. It runs no generation unless that completes it.
    pub(in crate::life) fn run(&mut self, stepper: &mut Stepper, leap: Leap) -> Result<Spent, OutOfMemory> {
        // The recursion may be 64 deep when it pauses, and the roots need padding and trimming.
        self.tree.store.reserve((SLICE_NODES + 4 * 64) * NODES_MADE)?;
        self.needed_nodes.clear();
        self.needed_steps.clear();
        let generations = self.stride(stepper, leap);
        let mut layers = self.tree.roots;
        if leap.ages == Ages::Ignored {
            layers[1..].fill(Id::EMPTY);
        }
        // The outcome is the centre of the padded root, and must hold all that the cells can reach.
        let mut level = self.tree.level;
        while level == self.tree.level || 1 << (level - 2) < generations {
            layers = layers.map(|root| self.tree.padded(root));
            level += 1;
        }
        layers[ALIVE] = self.tree.padded(layers[ALIVE]);
        let starts_odd = stepper.alternates() && leap.from.0 % 2 == 1;
        let mut slice = Slice { life: self, stepper, nodes: 0, leaf_generations: 0 };
        let outcome = slice.step(Step { layers, generations, starts_odd, ages: leap.ages }, level + 1);
        let work =
            (slice.nodes as u64 + u64::from(level)) * NODE_COST + slice.leaf_generations * stepper.cost();
        let Ok(roots) = outcome else { return Ok(Spent { generations: 0, work }) };
        self.tree.roots = roots;
        self.tree.level = level;
        self.tree.trim()?;
        self.generations_run = self.generations_run.saturating_add(generations);
        Ok(Spent { generations, work })
    }

    /// The generations of the next step. Results are all from even generations, if odd ones have another rule.
    fn stride(&self, stepper: &Stepper, leap: Leap) -> u64 {
        let usual = 1 << self.generations_run.clamp(FIRST_STRIDE, LONGEST_STRIDE).ilog2();
        if leap.ages == Ages::Kept || leap.generations <= base::MOST_GENERATIONS {
            leap.generations.min(base::MOST_GENERATIONS)
        } else if stepper.alternates() && leap.from.0 % 2 == 1 {
            1
        } else if leap.generations < 2 * usual {
            leap.generations
        } else {
            usual
        }
    }

    /// Forgets what is not needed, and the results too unless all then fits into `room` bytes.
    pub(in crate::life) fn collect_garbage(&mut self, room: usize) -> Result<(), OutOfMemory> {
        let known = |step: &Step| Some((*step, *self.steps.get(step)?));
        let mut steps: Vec<(Step, Layers)> = self.needed_steps.iter().filter_map(known).collect();
        self.steps = FxHashMap::default();
        let store = &mut self.tree.store;
        let mut results: Vec<Id> = self.needed_nodes.iter().filter_map(|&node| store.result(node)).collect();
        let mut roots: Vec<&mut Id> = self.tree.roots.iter_mut().collect();
        roots.extend(self.needed_nodes.iter_mut().chain(&mut results));
        roots.extend(steps.iter_mut().flat_map(|(step, outcome)| step.layers.iter_mut().chain(outcome)));
        store.collect(&mut roots, room)?;
        self.needed_steps = steps.iter().map(|&(step, _)| step).collect();
        self.steps.extend(steps);
        Ok(())
    }
}

/// One slice of work on a step.
struct Slice<'a> {
    life: &'a mut HashLife,
    stepper: &'a mut Stepper,
    /// How many nodes it has computed, and how many generations of leaves.
    nodes: usize,
    leaf_generations: u64,
}

/// The square of 2 × 2 that starts at (`x`, `y`) in a square of nodes, which is `side` long.
#[inline(always)]
fn four(nodes: &[Id], side: usize, x: usize, y: usize) -> [Id; 4] {
    let at = y * side + x;
    [nodes[at], nodes[at + 1], nodes[at + side], nodes[at + side + 1]]
}

impl Slice<'_> {
    /// The quarters of the quarters of `node`, row after row.
    #[inline(always)]
    fn sixteenths(&self, node: Id) -> [Id; 16] {
        let store = &self.life.tree.store;
        let [a, b, c, d] = store.quarters(node).map(|quarter| store.quarters(quarter));
        [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3], c[0], c[1], d[0], d[1], c[2], c[3], d[2], d[3]]
    }

    /// The nine overlapping nodes that are half as large as `node`, row after row. All are looked up before
    /// any is needed, so that the waits for memory overlap.
    #[inline(always)]
    fn ninths(&mut self, node: Id) -> [Id; 9] {
        let parts = self.sixteenths(node);
        let store = &mut self.life.tree.store;
        let [north_west, north_east, south_west, south_east] = store.quarters(node);
        let north = store.join(four(&parts, 4, 1, 0));
        let west = store.join(four(&parts, 4, 0, 1));
        let middle = store.join(four(&parts, 4, 1, 1));
        let east = store.join(four(&parts, 4, 2, 1));
        let south = store.join(four(&parts, 4, 1, 2));
        [north_west, north, north_east, west, middle, east, south_west, south, south_east]
    }

    #[inline(always)]
    fn result(&mut self, node: Id, level: u32) -> Result<Id, Paused> {
        self.life.tree.store.result(node).map_or_else(|| self.compute_result(node, level), Ok)
    }

    fn compute_result(&mut self, node: Id, level: u32) -> Result<Id, Paused> {
        if self.nodes >= SLICE_NODES {
            return Err(Paused);
        }
        let result = if level == LOWEST_LEVEL {
            self.run_leaves(node, Turn(0), base::MOST_GENERATIONS)
        } else {
            let nine = self.ninths(node);
            let halfway = self.results(nine, level - 1)?;
            let store = &mut self.life.tree.store;
            let quarters = std::array::from_fn(|which| store.join(four(&halfway, 3, which % 2, which / 2)));
            let quarters =
                self.results(quarters, level - 1).inspect_err(|_| self.life.needed_nodes.extend(nine))?;
            self.life.tree.store.join(quarters)
        };
        self.nodes += 1;
        self.life.tree.store.set_result(node, result);
        Ok(result)
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, nodes: [Id; N], level: u32) -> Result<[Id; N], Paused> {
        let mut results = nodes;
        for node in &mut results {
            *node = self.result(*node, level).inspect_err(|_| self.life.needed_nodes.extend(nodes))?;
        }
        Ok(results)
    }

    /// The centre of each layer after `step`, whose node of the living is of `level`.
    fn step(&mut self, step: Step, level: u32) -> Result<Layers, Paused> {
        let node = step.layers[ALIVE];
        let mut outcome = [Id::EMPTY; LAYERS];
        let is_result =
            step.generations == 1 << (level - 2) && step.ages == Ages::Ignored && !step.starts_odd;
        if node == Id::EMPTY || is_result {
            outcome[ALIVE] = self.result(node, level)?;
            return Ok(outcome);
        }
        if let Some(&known) = self.life.steps.get(&step) {
            return Ok(known);
        }
        if self.nodes >= SLICE_NODES {
            return Err(Paused);
        }
        outcome =
            if level == LOWEST_LEVEL { self.step_leaves(step) } else { self.step_quarters(step, level)? };
        self.nodes += 2;
        self.life.steps.insert(step, outcome);
        Ok(outcome)
    }

    /// The nine parts take their results if the step is long enough for that, and the quarters do the rest.
    fn step_quarters(&mut self, mut step: Step, level: u32) -> Result<Layers, Paused> {
        let half = 1 << (level - 3);
        let mut nine = [Id::EMPTY; 9];
        let centres = if step.generations > half {
            step.generations -= half;
            nine = self.ninths(step.layers[ALIVE]);
            self.results(nine, level - 1)?
        } else {
            let parts = self.sixteenths(step.layers[ALIVE]);
            std::array::from_fn(|at| self.life.tree.store.centre(four(&parts, 4, at % 3, at / 3), level - 2))
        };
        let store = &mut self.life.tree.store;
        let steps: [Step; 4] = std::array::from_fn(|which| {
            let mut layers = step.layers.map(|layer| store.quarters(layer)[which]);
            layers[ALIVE] = store.join(four(&centres, 3, which % 2, which / 2));
            Step { layers, ..step }
        });
        let mut outcomes = [[Id::EMPTY; LAYERS]; 4];
        for (outcome, part) in outcomes.iter_mut().zip(steps) {
            *outcome = self.step(part, level - 1).inspect_err(|_| {
                self.life.needed_steps.extend(steps);
                self.life.needed_nodes.extend(steps.map(|step| step.layers[ALIVE]).into_iter().chain(nine));
            })?;
        }
        Ok(std::array::from_fn(|layer| self.life.tree.store.join(outcomes.map(|outcome| outcome[layer]))))
    }

    fn run_leaves(&mut self, node: Id, from: Turn, generations: u64) -> Id {
        let store = &mut self.life.tree.store;
        let leaves = store.quarters(node).map(|leaf| store.cells(leaf));
        let cells =
            dispatch!(self.life.vectors, simd => base::run(simd, self.stepper, leaves, from, generations));
        self.leaf_generations += generations;
        store.leaf(&cells)
    }

    fn step_leaves(&mut self, Step { mut layers, generations, starts_odd, ages }: Step) -> Layers {
        let from = Turn(starts_odd.into());
        if ages == Ages::Ignored {
            layers[ALIVE] = self.run_leaves(layers[ALIVE], from, generations);
            return layers;
        }
        let store = &mut self.life.tree.store;
        let leaves = store.quarters(layers[ALIVE]).map(|leaf| store.cells(leaf));
        let mut ages = std::array::from_fn(|layer| *store.cells(layers[layer + 1]));
        let alive = dispatch!(self.life.vectors, simd => {
            base::run_with_ages(simd, self.stepper, (leaves, &mut ages), from, generations)
        });
        self.leaf_generations += 2 * generations;
        std::array::from_fn(|layer| store.leaf(if layer == ALIVE { &alive } else { &ages[layer - 1] }))
    }
}
