//! The figures that have a line for each point of a sweep.

use biotope_model::SettingError;
use biotope_model::lattice::Until;
use plotters::style::RGBColor;

use super::canvas::{Canvas, WITH_INTERVALS, fewest_runs, mark};
use super::choice::unknown_fixation;
use crate::figure::chart::{Chart, Line, Mark, Scale, Style, line_colour, x_values};
use crate::figure::description::{Body, Sheet};
use crate::figure::ternary::{Path, Ternary};
use crate::figure::{Axis, LogAxes};
use crate::sweep::statistics::quantity::Quantity;
use crate::sweep::statistics::tally::Tally;
use crate::sweep::statistics::{Interval, Times};
use crate::worlds::lattice::functions::{Function, PATCHES_TITLE, patch_chart, patch_marks};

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

/// C(r) or S(k), or in words why there is none.
pub(super) fn of_function(canvas: &Canvas, function: Function) -> Result<Sheet, String> {
    let mut lines = Vec::new();
    for (tally, name, colour) in points(canvas) {
        let means = canvas.summary.curves.of(tally).into_iter().flat_map(|curves| curves.function(function));
        let marks = means.filter_map(|(argument, _, mean)| Some(mark(argument, mean?.interval)));
        lines.push(Line { name, colour, marks: thinned(marks.collect()) });
    }
    let curves = canvas.tallies.iter().filter_map(|tally| canvas.summary.curves.of(tally));
    if curves.into_iter().all(|curves| curves.function(function).next().is_none()) {
        return Err(format!("the sweep did not measure the {}", function.name()));
    }
    if lines.iter().all(|line| line.marks.is_empty()) {
        return Err(format!(
            "no run has a {} at its last turn, as when one state fills the world",
            function.name()
        ));
    }
    let runs_with_values = canvas.tallies.iter().filter_map(|tally| {
        let curves = canvas.summary.curves.of(tally)?;
        let (_, runs, _) = curves.function(function).next()?;
        Some((runs, curves.runs()))
    });
    let caution = fewest_runs(runs_with_values).unwrap_or_default();
    let titles =
        canvas.heading(function.title().into(), "after", &canvas.remark(of_cells(), WITH_INTERVALS), caution);
    Ok(Sheet { titles, body: Body::Charts(function.chart(lines, canvas.log).into()) })
}

/// What stands for a figure's quantities in its caption, if that is of the runs' cells.
fn of_cells() -> impl Iterator<Item = Quantity> {
    std::iter::once(Quantity::Share(0))
}

/// The mean number of patches against their size, for the `species` at these places, or in words why there are none.
pub(super) fn of_patches(canvas: &Canvas, species: &[usize]) -> Result<Sheet, String> {
    let names: Vec<&str> = canvas.schema().species_names().collect();
    let mut lines = Vec::new();
    for &place in species {
        for (tally, point, _) in points(canvas) {
            let sizes = canvas
                .summary
                .curves
                .of(tally)
                .into_iter()
                .flat_map(|curves| curves.sums.patches.of_species(place));
            let name =
                if point.is_empty() { names[place].into() } else { format!("{}, {point}", names[place]) };
            let colour = line_colour(lines.len(), species.len() * canvas.tallies.len());
            lines.push(Line { name, colour, marks: patch_marks(sizes) });
        }
    }
    if lines.iter().all(|line| line.marks.is_empty()) {
        return Err("the sweep did not measure patches, or no run had any at its last turn".into());
    }
    let titles = canvas.heading(
        PATCHES_TITLE.into(),
        "after",
        &canvas.remark(of_cells(), "the mean of a run"),
        String::new(),
    );
    Ok(Sheet { titles, body: Body::Charts(patch_chart(lines, canvas.log).into()) })
}

pub(super) fn series(canvas: &Canvas, tally: &Tally, quantity: Quantity) -> Vec<Mark> {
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

/// The path of each point's mean shares, or their last place alone if the sweep has no series.
pub(super) fn of_ternary(canvas: &Canvas, states: [usize; 3]) -> Sheet {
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
    let titles = canvas.heading(
        "Mean shares, as a ternary diagram".into(),
        "after",
        &canvas.remark(of_cells(), remark),
        String::new(),
    );
    Sheet { titles, body: Body::Ternary(ternary) }
}

/// The survival function of the time of `event`. Runs that never had it stay in the share that is left.
pub(super) fn of_times(canvas: &Canvas, event: Until) -> Result<Sheet, SettingError> {
    let mut lines = Vec::new();
    let mut medians = Vec::new();
    let mut long_tails = Vec::new();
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
        long_tails.extend(start_of_long_tail(times, tally.runs()));
        lines.push(Line { name, colour, marks });
    }
    let is_spread = medians
        .iter()
        .any(|&long| medians.iter().any(|&short| short > 0.0 && long >= RATIO_FOR_LOGARITHMIC_TIMES * short));
    let start = long_tails.into_iter().reduce(f64::min).filter(|_| canvas.log.is_none_or(|log| log.x));
    if let Some(start) = start {
        // The very first events come at times next to 0, which would take up most of a logarithmic axis.
        lines.iter_mut().for_each(|line| line.marks.retain(|mark| mark.x >= start));
    }
    let log = canvas.log.or(start.map(|_| LogAxes::BOTH));
    let x = Axis::of_turns(&x_values(&lines), is_spread || start.is_some());
    let (title, y_title) = match event {
        Until::Fixation => ("Time to fixation", "share of the runs not yet fixed"),
        Until::Extinction => ("Time to the first extinction", "share of the runs with all species"),
    };
    let chart = Chart::new(lines, x, (y_title, Scale::Probability), Style::Band, log);
    let titles = canvas.heading(title.into(), "within", WITH_INTERVALS, String::new());
    Ok(Sheet { titles, body: Body::Charts(chart.into()) })
}

/// The time by which the first few events had come, if the later ones are spread over powers of ten as a power law's are.
fn start_of_long_tail(times: &Times, runs: u64) -> Option<f64> {
    /// The time by which 95% of the events have come, over that for 25%, is 10 for an exponential decay.
    const LEAST_SPREAD: f64 = 25.0;
    let (_, all) = times.cumulative(runs).last()?;
    let time_of = |share: f64| {
        times
            .cumulative(runs)
            .find(|&(time, reached)| time > 0.0 && reached >= share * all)
            .map(|(time, _)| time)
    };
    time_of(0.02).filter(|_| time_of(0.95) > time_of(0.25).map(|time| LEAST_SPREAD * time))
}
