//! What a turn with lists would take, by a sample of the world's cells.

use rustc_hash::FxHashMap;

use super::by_state::ByStateAlone;
use super::description::{Changes, describe};
use super::lists;
use crate::lattice::engine::channels::Channel;
use crate::lattice::engine::process::Process;
use crate::lattice::engine::stepper::Storage;
use crate::lattice::model::expression::{Reads, Surroundings};
use crate::lattice::model::{ByState, MOST_STATES, State};
use crate::time::Turn;

const SAMPLE: usize = 256;
/// Multiples of the golden ratio's fraction spread evenly, and follow no row or column.
const GOLDEN: u32 = 0x9e37_79b9;

#[derive(Clone, Copy)]
pub(super) struct Forecaster {
    /// What an event takes, and rating one class.
    costs: [f64; 2],
    /// The rate of tries for each state, if lists would sort the cells by that alone.
    tries: Option<ByState<f64>>,
}

/// Both are in processor cycles.
pub(super) struct Forecast {
    pub(super) turn: f64,
    /// This has the classes that are rated anew after each event.
    pub(super) event: f64,
}

impl Forecaster {
    pub(super) fn new(process: &Process) -> Self {
        let channels = process.channels();
        Self {
            costs: lists::sorter(channels).cycles(),
            tries: ByStateAlone::new(channels).map(|sorter| sorter.rates),
        }
    }

    /// That for the turn after `turn`.
    pub(super) fn forecast(&self, process: &Process, cells: &dyn Storage, turn: Turn) -> Forecast {
        let [event, rating] = self.costs;
        let channels = process.channels();
        let mut counts = [0; MOST_STATES];
        counts[..channels.states].copy_from_slice(&cells.counts());
        if let Some(rates) = self.tries {
            let tries: f64 = counts.into_iter().zip(rates).map(|(count, rate)| count as f64 * rate).sum();
            return Forecast { turn: tries * event, event };
        }
        let state_of: &dyn Fn(u32) -> State = &|cell| cells.state_of(cell as usize);
        let world = Surroundings::new(state_of, &channels.neighbours, &counts, turn.0);
        let all = process.space.cells();
        let sample = SAMPLE.min(all / 2);
        let has_changes = channels.change_with_every_event() || channels.reads.contains(Reads::TURN);
        let mut rates = 0.0;
        let mut seen: FxHashMap<(Changes, Vec<u64>), u32> = FxHashMap::default();
        for index in 0..sample as u32 {
            let cell = ((u64::from(index.wrapping_mul(GOLDEN)) * all as u64) >> 32) as u32;
            // Either method will meet a wrong rate.
            rates += channels.total_rate(&world, cell).unwrap_or(0.0);
            let mut words = Vec::new();
            if has_changes && let Ok(changes) = describe(channels, &world, cell, &mut words) {
                *seen.entry((changes, words)).or_default() += 1;
            }
        }
        let classes = |wanted: Changes| {
            let of_kind = seen.iter().filter(|((changes, _), _)| *changes == wanted);
            classes_in_all(of_kind.map(|(_, &cells)| cells)).min(all as f64)
        };
        let event = event + classes(Changes::WithEvents) * rating;
        let events = rates * all as f64 / sample as f64;
        Forecast { turn: events * event + classes(Changes::WithTurns) * rating, event }
    }
}

/// Chao's estimate of how many classes there are, from how many cells of a sample are in each that it has.
fn classes_in_all(cells_of_each: impl Iterator<Item = u32>) -> f64 {
    let [mut seen, mut once, mut twice] = [0.0; 3];
    for cells in cells_of_each {
        seen += 1.0;
        once += f64::from(cells == 1);
        twice += f64::from(cells == 2);
    }
    seen + once * (once - 1.0) / (2.0 * (twice + 1.0))
}

/// About how many processor cycles one forecast of `process` takes, where its rates vary. Each run begins with one.
pub(in crate::lattice) fn forecast_cycles(process: &Process) -> f64 {
    const NODE_CYCLES: f64 = 12.0;
    if process.rates.are_plain() {
        return 0.0;
    }
    let channels = process.channels();
    let states = channels.states as f64;
    let links = |channel: &Channel| {
        channel.partner.map_or(1.0, |_| {
            process.space.mean_directions().min(channels.neighbours.directions.max(1) as f64) / states
        })
    };
    let nodes: f64 =
        channels.all.iter().map(|channel| links(channel) * channels.nodes(channel) / states).sum();
    SAMPLE.min(process.space.cells() / 2) as f64 * nodes * NODE_CYCLES
}
