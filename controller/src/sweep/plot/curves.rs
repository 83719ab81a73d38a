//! A column of the summary against one setting, with a curve for each combination of the others.

use super::canvas::{Canvas, mark};
use super::layer::{CrossingMark, Layer, Spot};
use crate::figure::Axis;
use crate::figure::chart::{Chart, Guide, Line, Mark, Scale, Style, line_colour};
use crate::figure::labels::number_label;
use crate::figure::stack;
use crate::sweep::plan::varied::{Varied, distinct};
use crate::sweep::statistics::column::Column;
use crate::sweep::statistics::quantity::{Quantity, Statistic};
use crate::sweep::statistics::size_pairs::{CurvesBySize, SizePair};
use crate::text;

/// A legend names no more crossings than this.
const MOST_CROSSINGS_NAMED: usize = 6;

/// The part of one column of one sweep in a chart.
pub(super) struct Curves<'a> {
    pub(super) canvas: &'a Canvas<'a>,
    pub(super) column: &'a Column,
    pub(super) along: Varied,
    /// Its place among the sweeps that were asked for.
    pub(super) sweep: usize,
    /// What tells it from the others. A lone one needs nothing.
    pub(super) name: String,
    /// Whether the crossings of its sizes are marked, if it has several sizes.
    pub(super) marks_crossings: bool,
}

impl Curves<'_> {
    fn settings(&self) -> impl Iterator<Item = f64> {
        self.canvas.places.iter().map(|place| self.along.value(place))
    }

    /// The title of its horizontal axis.
    pub(super) fn axis_title(&self) -> String {
        self.along.axis(&distinct(self.settings()), self.canvas.schema()).title
    }

    /// Each curve's name and its points, in ascending order.
    pub(super) fn grouped(&self) -> Vec<(String, Vec<Spot>)> {
        let Self { canvas, column, along, .. } = *self;
        let mut curves: Vec<(String, Vec<Spot>)> = Vec::new();
        for (name, place) in canvas.names(Some(along)).into_iter().zip(&canvas.places) {
            let spot = canvas
                .summary
                .at(place)
                .map(|tally| Spot::new(tally, &[along], canvas.schema(), canvas.value(column, tally)));
            match curves.iter_mut().find(|(known, _)| *known == name) {
                Some((_, known)) => known.extend(spot),
                None => curves.push((name, Vec::from_iter(spot))),
            }
        }
        for (_, spots) in &mut curves {
            spots.sort_by(|a, b| a.coordinates[0].total_cmp(&b.coordinates[0]));
        }
        curves
    }

    /// The curves of each two successive sizes, if their crossings are to be marked.
    fn size_pairs(&self) -> Vec<SizePair<'_>> {
        let Self { canvas, column, along, .. } = *self;
        let is_wanted = self.marks_crossings && CurvesBySize::check(column).is_ok();
        let curves = CurvesBySize::along(&canvas.places, canvas.schema(), along).filter(|_| is_wanted);
        curves.map(|curves| curves.pairs(canvas.summary, column)).unwrap_or_default()
    }

    /// Where a probability crosses one half, in words. A curve that wavers about it has no such place to name.
    fn half_way(&self, marks: &[Mark], axis: &Axis) -> Option<String> {
        if !self.column.is_probability() || self.along.is_size() {
            return None;
        }
        let label = |&position: &f64| {
            if axis.is_logarithmic {
                format!("{:.1e}", axis.value_at(position))
            } else if self.canvas.schema().has_mobility {
                format!("{position:.2}")
            } else {
                number_label(format!("{position:.2e}").parse().unwrap_or(position))
            }
        };
        match &half_way(marks, axis)[..] {
            [only] => Some(format!("half-way at {}", label(only))),
            [first, second] => Some(format!("half-way at {} and {}", label(first), label(second))),
            _ => None,
        }
    }
}

/// A chart, and what a view or a caption needs to know of it.
pub(super) struct LaidOut {
    pub(super) chart: Chart,
    pub(super) layers: Vec<Layer>,
    /// One for each pair of successive sizes, if crossings are marked.
    pub(super) crossings: Vec<CrossingMark>,
    /// What it leaves out.
    pub(super) cautions: Vec<String>,
}

/// The chart of `parts`, which is not empty. Those of another sweep than the first's are dashed.
pub(super) fn lay_out(parts: &[Curves]) -> LaidOut {
    let Curves { canvas, along, .. } = parts[0];
    let axis = along.axis(&distinct(parts.iter().flat_map(Curves::settings)), canvas.schema());
    let curves: Vec<(&Curves, (String, Vec<Spot>))> =
        parts.iter().flat_map(|part| part.grouped().into_iter().map(move |curve| (part, curve))).collect();
    let count = curves.len();
    let mut lines = Vec::new();
    let mut layers = Vec::new();
    for (index, (part, (name, mut spots))) in curves.into_iter().enumerate() {
        for spot in &mut spots {
            spot.mark = spot.value.map(|value| mark(spot.coordinates[0], value));
        }
        let marks: Vec<Mark> = spots.iter().filter_map(|spot| spot.mark).collect();
        let mut words = vec![part.name.clone(), name];
        words.extend(part.half_way(&marks, &axis));
        words.retain(|words| !words.is_empty());
        let name = words.join(", ");
        layers.push(Layer { name: name.clone(), sweep: part.sweep, spots });
        lines.push(Line { name, colour: line_colour(index, count), marks });
    }

    let label = stack::joined_label(parts.iter().map(|part| part.canvas.titles(part.column).1));
    let scale = if parts.iter().all(|part| part.column.is_probability()) {
        Scale::Probability
    } else if parts.iter().all(|part| matches!(part.column.quantity, Quantity::Steady(Statistic::Binder, _)))
    {
        Scale::Free
    } else {
        Scale::Amount
    };
    let marks = lines.iter().map(|line| line.marks.len()).sum::<usize>();
    let mut chart = Chart::new(lines, axis, (&label, scale), Style::Bars, canvas.log);
    chart.solid_lines = layers.iter().filter(|layer| layer.sweep == parts[0].sweep).count();
    for spot in layers.iter_mut().flat_map(|layer| &mut layer.spots) {
        spot.mark = spot.mark.and_then(|mark| chart.position(mark));
    }
    let left_out = text::counted((marks - chart.marks()) as u64, "point");
    let cautions = Vec::from_iter(
        (chart.marks() < marks).then(|| format!("a logarithmic axis leaves out {left_out} at 0 or below")),
    );
    let pairs: Vec<SizePair> = parts.iter().flat_map(Curves::size_pairs).collect();
    let crossings = pairs.iter().map(|pair| crossing_mark(pair, &chart)).collect();
    chart.guides = pairs.iter().flat_map(|pair| guides(pair, pairs.len() <= MOST_CROSSINGS_NAMED)).collect();
    LaidOut { chart, layers, crossings, cautions }
}

fn crossing_mark(pair: &SizePair, chart: &Chart) -> CrossingMark {
    let place = |x: f64, y: f64| [chart.x.within(x), chart.y.within(y)];
    CrossingMark {
        sentence: pair.sentence(),
        places: pair.crossings.iter().map(|it| place(it.setting.estimate, it.value)).collect(),
        span: pair.only_crossing().map(|it| [it.setting.low, it.setting.high].map(|end| chart.x.within(end))),
    }
}

/// One for each crossing. Only a lone one has its interval drawn, and its name in the legend if that `has_room`.
fn guides(pair: &SizePair, has_room: bool) -> Vec<Guide> {
    let is_lone = pair.only_crossing().is_some();
    let name = if is_lone && has_room { pair.sentence() } else { String::new() };
    let crossings = pair.crossings.iter().map(|crossing| Guide::Crossing {
        name: name.clone(),
        at: (crossing.setting.estimate, crossing.value),
        span: is_lone.then_some((crossing.setting.low, crossing.setting.high)),
    });
    crossings.collect()
}

/// The positions on `axis` at which the line through the marks crosses one half.
fn half_way(marks: &[Mark], axis: &Axis) -> Vec<f64> {
    let crossing = marks.array_windows().filter(|[from, to]| (from.y < 0.5) != (to.y < 0.5));
    let position = |[from, to]: &[Mark; 2]| {
        let share = (0.5 - from.y) / (to.y - from.y);
        let start = axis.position(from.x);
        start + share * (axis.position(to.x) - start)
    };
    crossing.map(position).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_way_lies_on_the_line_between_two_points() {
        let at = Mark::exactly;
        let axis = Axis::linear(&[0.0, 5.0]);
        assert_eq!(half_way(&[at(0.0, 0.0), at(1.0, 0.0), at(2.0, 0.25), at(5.0, 1.0)], &axis), [3.0]);
        assert_eq!(half_way(&[at(0.0, 1.0), at(1.0, 0.0), at(5.0, 1.0)], &axis), [0.5, 3.0]);
        assert!(half_way(&[at(0.0, 0.6), at(1.0, 0.9)], &axis).is_empty());
    }
}
