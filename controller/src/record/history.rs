//! The counts of a whole run, thinned so that they take a fixed amount of memory.

use biotope_model::Turn;

/// A run is cut into this many spans of turns at most, which is about a plot's width in pixels.
const MOST_SPANS: usize = 512;

#[derive(Clone, Copy, Debug)]
struct Reading {
    turn: Turn,
    count: f64,
}

/// The least and the greatest reading of one count in a span of turns.
#[derive(Clone, Copy, Debug)]
struct Extremes {
    least: Reading,
    most: Reading,
}

impl Extremes {
    fn with(self, later: Self) -> Self {
        Self {
            least: if later.least.count < self.least.count { later.least } else { self.least },
            most: if later.most.count >= self.most.count { later.most } else { self.most },
        }
    }
}

/// Each count's highs and lows since a run began. No peak is lost, however long the run.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The first turn of each span.
    starts: Vec<Turn>,
    /// `series[count][span]`.
    series: Vec<Vec<Extremes>>,
    /// Spans are 2 to this power turns long.
    halvings: u32,
}

impl History {
    pub(super) fn add(&mut self, turn: Turn, counts: &[f64]) {
        self.series.resize(counts.len(), Vec::new());
        let open = self.starts.last().is_some_and(|start| (turn.0 - start.0) >> self.halvings == 0);
        for (spans, &count) in self.series.iter_mut().zip(counts) {
            let new = Extremes { least: Reading { turn, count }, most: Reading { turn, count } };
            match spans.last_mut().filter(|_| open) {
                Some(span) => *span = span.with(new),
                None => spans.push(new),
            }
        }
        if !open {
            self.starts.push(turn);
        }
        if self.starts.len() > MOST_SPANS {
            self.halve();
        }
    }

    /// Drops `turn` and all after it. The span that holds it goes too, since its extremes may be later.
    pub(super) fn forget_from(&mut self, turn: Turn) {
        let spans = self.starts.partition_point(|&start| start <= turn).saturating_sub(1);
        self.starts.truncate(spans);
        for series in &mut self.series {
            series.truncate(spans);
        }
        let turns = self.starts.first().map_or(0, |first| turn.0 - first.0);
        self.halvings = (turns / MOST_SPANS as u64 + 1).next_power_of_two().ilog2();
    }

    fn halve(&mut self) {
        self.halvings += 1;
        self.starts = self.starts.iter().copied().step_by(2).collect();
        for spans in &mut self.series {
            *spans = spans.chunks(2).filter_map(|pair| pair.iter().copied().reduce(Extremes::with)).collect();
        }
    }

    /// Points to join for the count at `index`, as (turn, count), earliest first.
    pub fn line(&self, index: usize) -> impl Iterator<Item = (Turn, f64)> {
        let in_order = |&Extremes { least, most }: &Extremes| {
            if least.turn <= most.turn { [least, most] } else { [most, least] }
        };
        self.series
            .get(index)
            .into_iter()
            .flatten()
            .flat_map(in_order)
            .filter(|reading| !reading.count.is_nan())
            .map(|reading| (reading.turn, reading.count))
    }

    /// For each span of turns, its first turn, the least of the count at `lower` and the greatest
    /// of that at `upper`.
    pub fn band(&self, [lower, upper]: [usize; 2]) -> impl Iterator<Item = (Turn, [f64; 2])> {
        let spans = |index: usize| self.series.get(index).into_iter().flatten();
        let bounds = spans(lower).zip(spans(upper)).map(|(low, high)| [low.least.count, high.most.count]);
        self.starts.iter().copied().zip(bounds).filter(|(_, [low, high])| low <= high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_run_fits_and_keeps_its_one_spike_and_its_one_dip() {
        let mut history = History::default();
        for turn in 0..100_000 {
            history.add(Turn(turn), &[f64::from(turn == 777) - f64::from(turn == 54_321)]);
        }
        let line: Vec<_> = history.line(0).collect();
        assert!((MOST_SPANS..=2 * MOST_SPANS).contains(&line.len()));
        assert!(line.is_sorted_by_key(|point| point.0));
        assert!(line.contains(&(Turn(777), 1.0)));
        assert!(line.contains(&(Turn(54_321), -1.0)));
    }

    #[test]
    fn going_back_drops_the_later_peaks_and_keeps_the_earlier() {
        let mut history = History::default();
        for turn in 0..10_000 {
            history.add(Turn(turn), &[f64::from(turn == 100 || turn == 701)]);
        }
        history.forget_from(Turn(700));
        history.add(Turn(700), &[0.0]);
        let peaks = history.line(0).filter(|&(_, count)| count == 1.0);
        assert_eq!(Vec::from_iter(peaks), [(Turn(100), 1.0)]);
        assert_eq!(history.line(0).last(), Some((Turn(700), 0.0)));
    }

    #[test]
    fn a_count_without_a_value_is_left_out() {
        let mut history = History::default();
        history.add(Turn(0), &[1.0, 2.0]);
        history.add(Turn(1), &[f64::NAN; 2]);
        assert!(history.line(0).all(|point| point == (Turn(0), 1.0)));
        assert_eq!(Vec::from_iter(history.band([0, 1])), [(Turn(0), [1.0, 2.0])]);
    }
}
