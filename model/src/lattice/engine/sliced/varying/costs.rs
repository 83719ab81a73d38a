//! What the kernel's work takes, in processor cycles. The figures are fitted to the benchmark `auto`.

use super::circuit::{Link, Outline, Shape};
use super::classes::Classes;
use super::sites::MOST_BORDERS;
use super::trees;
use crate::lattice::engine::channels::Channels;
use crate::lattice::model::expression::Reads;
use crate::time::Turn;

/// Evaluating one node of a rate.
pub(super) const NODE_CYCLES: f64 = 12.0;

#[derive(Clone, Copy)]
pub(in crate::lattice::engine::sliced) struct Costs {
    /// One step, while its cells are in the caches.
    pub(in crate::lattice::engine::sliced) step: f64,
    /// How many cells it reads, and how many states each may be in.
    pub(in crate::lattice::engine::sliced) cells_read: usize,
    pub(in crate::lattice::engine::sliced) states: usize,
    /// Evaluating the rates for all places.
    evaluation: f64,
    /// Evaluating the rates for one step, if that cannot be remembered.
    evaluation_of_a_step: f64,
    /// Compiling the circuits of a batch.
    compiling: f64,
}

impl Costs {
    pub(super) fn new(channels: &Channels) -> Self {
        if !channels.neighbours.space.is_square() {
            return Self::of_trees(channels);
        }
        let size = channels.neighbours.space.size;
        let outline_at =
            |x: u32| Outline::new(channels, Link::new(channels, size.height / 2 * size.width + x, 0));
        let circuits = Classes::of_circuits(channels);
        let middle = outline_at((size.width - 1) / 2);
        // Near a wall fewer cells cancel, so a circuit there may have many more terms.
        let side = if channels.neighbours.space.has_walls() {
            outline_at(u32::from(size.width > 2))
        } else {
            middle
        };
        let of_a_step = |outline| step_cycles(channels, outline);
        let in_the_middle = circuits.share_of_the_middle();
        let tables = Classes::of_tables(channels).len();
        let of_a_table = table_cycles(middle);
        Self {
            step: in_the_middle * of_a_step(middle) + (1.0 - in_the_middle) * of_a_step(side),
            cells_read: middle.inputs + 1,
            states: channels.states,
            evaluation: tables as f64 * of_a_table,
            evaluation_of_a_step: if tables.saturating_mul(middle.terms) <= MOST_BORDERS {
                0.0
            } else {
                of_a_table
            },
            compiling: circuits.len() as f64 * (20_000.0 + NODE_CYCLES * side.nodes),
        }
    }

    fn of_trees(channels: &Channels) -> Self {
        let space = &channels.neighbours.space;
        let (outline, cells_read) = trees::largest(channels).map_or_else(Default::default, |(tree, link)| {
            (Outline::new(&tree, link), tree.neighbours.space.cells())
        });
        let times = |reads: Reads, count: f64| if channels.reads.intersects(reads) { count } else { 1.0 };
        let tables = times(Reads::PLACE | Reads::WEIGHT, space.cells() as f64)
            * times(Reads::FAR_PLACE | Reads::WEIGHT | Reads::STEP, space.mean_directions());
        let forms = if space.has_walls() || space.inside.is_some() { 30.0 } else { 1.0 };
        let fits = tables * outline.terms as f64 <= MOST_BORDERS as f64;
        Self {
            step: step_cycles(channels, outline) + 60.0 + 6.0 * cells_read as f64,
            cells_read,
            states: channels.states,
            evaluation: tables * table_cycles(outline),
            evaluation_of_a_step: if fits { 0.0 } else { table_cycles(outline) },
            compiling: forms * (20_000.0 + NODE_CYCLES * outline.nodes),
        }
    }

    /// What a batch of so many `turns` and `steps` takes for its rates, apart from the kernel.
    pub(in crate::lattice::engine::sliced) fn of_rates(
        self,
        channels: &Channels,
        turns: Turn,
        steps: f64,
    ) -> f64 {
        // The tables are also made anew whenever the slack falls.
        let changes = 4.0 + if channels.next_change(0) < turns.0 { turns.0 as f64 } else { 0.0 };
        self.compiling + changes * self.evaluation + steps * self.evaluation_of_a_step
    }
}

fn step_cycles(channels: &Channels, outline: Outline) -> f64 {
    let parts = channels.all.len() as f64;
    match outline.shape {
        Shape::OneCount => 25.0 + 15.0 * parts,
        Shape::TwoCounts => 40.0 + 30.0 * parts,
        Shape::Other => 70.0 + 3.0 * (outline.inputs + outline.terms) as f64 + 9.0 * parts,
    }
}

fn table_cycles(outline: Outline) -> f64 {
    NODE_CYCLES * outline.nodes_of_places_and_turns + 10.0 * outline.terms as f64
}
