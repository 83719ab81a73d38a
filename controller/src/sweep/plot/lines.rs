//! The figures that have a line for each point of a sweep.

use biotope_model::lattice::Until;
use plotters::style::RGBColor;

use super::canvas::{Canvas, WITH_INTERVALS, fewest_runs, mark};
use super::choice::unknown_fixation;
use crate::error::Error;
use crate::figure::Axis;
use crate::figure::chart::{Chart, Line, Mark, Scale, Style, line_colour};
use crate::figure::file::on_white;
use crate::figure::ternary::{Path, Ternary};
use crate::picks::Every;
use crate::picture::Scheme;
use crate::store::Destination;
use crate::sweep::statistics::Interval;
use crate::sweep::statistics::quantity::Quantity;
use crate::sweep::statistics::tally::Tally;
use crate::worlds::lattice::colours;
use crate::worlds::lattice::measures::Function;

/// A line of more marks than this is thinned, since no figure could show them.
const MOST_MARKS: usize = 4000;
/// Times get a logarithmic axis if one point's median is this many times another's.
const RATIO_FOR_LOGARITHMIC_TIMES: f64 = 10.0;

/// Each point with its name and its colour.
fn points<'a>(canvas: &'a Canvas) -> impl Iterator<Item = (&'a Tally, String, RGBColor)> {
    let named = canvas.tallies.iter().zip(canvas.names(None)).enumerate();
    named.map(|(index, (&tally, name))| (tally, name, line_colour(index, canvas.tallies.len())))
}

fn thinned<T: Copy>(all: Vec<T>) -> Vec<T> {
    let stride = all.len().div_ceil(MOST_MARKS);
    let kept = all.iter().enumerate().filter(|&(index, _)| index % stride == 0 || index + 1 == all.len());
    kept.map(|(_, &item)| item).collect()
}

fn x_values(lines: &[Line]) -> Vec<f64> {
    lines.iter().flat_map(|line| &line.marks).map(|mark| mark.x).collect()
}

/// C(r) or S(k).
pub(super) fn write_function(canvas: &Canvas, function: Function, to: &Destination) -> Result<(), Error> {
    let mut lines = Vec::new();
    for (tally, name, colour) in points(canvas) {
        let means = canvas.summary.curves.of(tally).into_iter().flat_map(|curves| curves.function(function));
        let marks = means.filter_map(|(argument, _, mean)| Some(mark(argument, mean?.interval)));
        lines.push(Line { name, colour, marks: thinned(marks.collect()) });
    }
    let runs_with_values = canvas.tallies.iter().filter_map(|tally| {
        let curves = canvas.summary.curves.of(tally)?;
        let (_, runs, _) = curves.function(function).next()?;
        Some((runs, curves.runs()))
    });
    let caution = fewest_runs(runs_with_values).unwrap_or_default();
    let titles = canvas.heading(function.title().into(), "after", WITH_INTERVALS, caution);
    titles.save(&function.chart(lines, canvas.log), to)
}

fn series(canvas: &Canvas, tally: &Tally, quantity: Quantity) -> Vec<Mark> {
    let Some(curves) = canvas.summary.curves.of(tally) else { return Vec::new() };
    let at = |index: usize| curves.at_turn(index, quantity, tally, canvas.schema());
    thinned(
        curves
            .turns()
            .enumerate()
            .filter_map(|(index, turn)| Some(mark(turn.0 as f64, at(index)?.interval)))
            .collect(),
    )
}

/// Several `quantities` are the species of a single point.
pub(super) fn write_series(canvas: &Canvas, quantities: &[Quantity], to: &Destination) -> Result<(), Error> {
    let (mut title, y_title) = quantities[0].titles(canvas.schema());
    let mut lines = Vec::new();
    if let [quantity] = *quantities {
        lines.extend(points(canvas).map(|(tally, name, colour)| Line {
            name,
            colour,
            marks: series(canvas, tally, quantity),
        }));
    } else {
        title = "Mean shares of the cells".into();
        for (&quantity, colour) in
            quantities.iter().zip(colours::of_species(Scheme::Standard).into_iter().cycle())
        {
            let marks = series(canvas, canvas.tallies[0], quantity);
            lines.push(Line { name: quantity.stem(canvas.schema()), colour: on_white(colour), marks });
        }
    }
    let every = canvas.summary.curves.of(canvas.tallies[0]).and_then(|curves| curves.every());
    let x = Axis::of_turns(&x_values(&lines), every.is_some_and(Every::is_logarithmic));
    let chart = Chart::new(lines, x, (&y_title, Scale::Amount), Style::Band, canvas.log);
    let caution = series_caution(canvas, quantities[0]).unwrap_or_default();
    canvas.heading(title, "", WITH_INTERVALS, caution).save(&chart, to)
}

fn series_caution(canvas: &Canvas, quantity: Quantity) -> Option<String> {
    let Quantity::Measure(measure) = quantity else { return None };
    fewest_runs(canvas.tallies.iter().flat_map(|tally| {
        let runs = series(canvas, tally, Quantity::RunsWith(measure));
        runs.into_iter().map(|runs| (runs.y as u64, tally.runs()))
    }))
}

/// The path of each point's mean shares, or their last place alone if the sweep has no series.
pub(super) fn write_ternary(canvas: &Canvas, states: [usize; 3], to: &Destination) -> Result<(), Error> {
    let schema = canvas.schema();
    let mut paths = Vec::new();
    for (tally, name, colour) in points(canvas) {
        let [first, second, third] = states.map(|state| series(canvas, tally, Quantity::Share(state)));
        let mut amounts: Vec<[f64; 3]> =
            (0..first.len()).map(|turn| [first[turn].y, second[turn].y, third[turn].y]).collect();
        if amounts.is_empty() {
            amounts.push(states.map(|state| {
                tally.estimate(Quantity::Share(state), schema).map_or(0.0, |share| share.interval.estimate)
            }));
        }
        paths.push(Path { name, colour, amounts });
    }
    let remark = if paths[0].amounts.len() > 1 { "from the open circle to the dot" } else { "" };
    let ternary = Ternary { corners: states.map(|state| schema.states[state].clone()), paths };
    canvas
        .heading("Mean shares, as a ternary diagram".into(), "after", remark, String::new())
        .save(&ternary, to)
}

/// The survival function of the time of `event`. Runs that never had it stay in the share that is left.
pub(super) fn write_times(canvas: &Canvas, event: Until, to: &Destination) -> Result<(), Error> {
    let mut lines = Vec::new();
    let mut medians = Vec::new();
    for (tally, name, colour) in points(canvas) {
        let times = tally.times(event).ok_or_else(unknown_fixation)?;
        let trials = tally.trials_of_times(event);
        let at = |turn: f64, left: f64| mark(turn, Interval::wilson(left, trials));
        let mut marks = vec![at(0.0, 1.0)];
        let mut left = 1.0;
        for (turn, reached) in thinned(times.cumulative(tally.runs()).collect()) {
            marks.extend([at(turn, left), at(turn, 1.0 - reached)]);
            left = 1.0 - reached;
        }
        if left > 0.0 {
            marks.push(at(tally.turns().0 as f64, left));
        }
        medians.extend(times.quantile(0.5, tally.runs(), trials).map(|median| median.estimate));
        lines.push(Line { name, colour, marks });
    }
    let is_spread = medians
        .iter()
        .any(|&long| medians.iter().any(|&short| short > 0.0 && long >= RATIO_FOR_LOGARITHMIC_TIMES * short));
    let x = Axis::of_turns(&x_values(&lines), is_spread);
    let (title, y_title) = match event {
        Until::Fixation => ("Time to fixation", "share of the runs not yet fixed"),
        _ => ("Time to the first extinction", "share of the runs with all species"),
    };
    let chart = Chart::new(lines, x, (y_title, Scale::Probability), Style::Band, canvas.log);
    canvas.heading(title.into(), "within", WITH_INTERVALS, String::new()).save(&chart, to)
}
