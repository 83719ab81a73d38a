//! Means against the turn, with a line for each point of a sweep, and the power laws that are fitted to them.

use super::canvas::{Canvas, WITH_INTERVALS, fewest_runs};
use super::lines::series;
use crate::figure::chart::{Chart, Guide, Line, Mark, Scale, Style, line_colour, x_values};
use crate::figure::description::{Body, Sheet};
use crate::figure::file::on_white;
use crate::figure::labels::rounded_for_error;
use crate::figure::stack::{self, Stack};
use crate::figure::{Axis, LogAxes};
use crate::picks::Every;
use crate::picture::Scheme;
use crate::sweep::statistics::quantity::Quantity;
use crate::sweep::statistics::slope::{Fit, FitRange};
use crate::text;
use crate::worlds::lattice::colours;

/// A fitted law is drawn through so many points, since it is straight only on two logarithmic axes.
const POINTS_OF_A_FIT: u32 = 24;

/// The quantities in each of `panels` share a vertical axis. With a `slope`, both axes are logarithmic unless told.
pub(super) fn lay_out(canvas: &Canvas, panels: &[Vec<Quantity>], slope: Option<FitRange>) -> Sheet {
    let schema = canvas.schema();
    let quantities: Vec<Quantity> = panels.concat();
    let drawn: Vec<(Vec<Line>, Vec<Guide>)> =
        panels.iter().map(|panel| lines(canvas, panel, slope)).collect();
    let all_lines: Vec<Line> = drawn.iter().flat_map(|(lines, _)| lines.clone()).collect();
    let every = canvas.tallies.iter().find_map(|tally| canvas.summary.curves.of(tally)?.every());
    let is_logarithmic = every.is_some_and(Every::is_logarithmic)
        || all_lines.iter().any(|line| looks_like_a_power_law(&line.marks));
    let log = canvas.log.or(slope.map(|_| LogAxes::BOTH));
    let x = Axis::of_turns(&x_values(&all_lines), log.map_or(is_logarithmic, |log| log.x));
    let mut charts = Vec::new();
    for (panel, (lines, guides)) in panels.iter().zip(drawn) {
        let label = stack::joined_label(panel.iter().map(|quantity| quantity.titles(schema).1));
        let scale = if panel == &[Quantity::Surviving] && !x.is_logarithmic {
            Scale::Probability
        } else {
            Scale::Amount
        };
        let mut chart = Chart::new(lines, x.clone(), (&label, scale), Style::Band, log);
        chart.guides = guides;
        charts.push(chart);
    }

    let title = match quantities[..] {
        [only] => only.titles(schema).0,
        _ if quantities.iter().all(|quantity| matches!(quantity, Quantity::Share(_))) => {
            "Mean shares of the cells".into()
        }
        _ => "Means against the turn".into(),
    };
    let fits = charts.iter().map(|chart| chart.guides.len()).sum::<usize>();
    let unfitted = slope
        .filter(|_| fits < all_lines.len())
        .map(|_| format!("no slope for {}", text::counted((all_lines.len() - fits) as u64, "line")));
    let cautions = Vec::from_iter(caution(canvas, &quantities).into_iter().chain(unfitted));
    let remark = slope.map_or(WITH_INTERVALS.into(), |range| {
        format!("{WITH_INTERVALS}; slopes {range}, ± a standard error")
    });
    let remark = canvas.remark(quantities.into_iter(), &remark);
    Sheet {
        titles: canvas.heading(title, "", &remark, cautions.join("; ")),
        body: Body::Charts(Stack(charts)),
    }
}

/// A line for each of `quantities` at each point, and the law that is fitted to each that has one.
fn lines(canvas: &Canvas, quantities: &[Quantity], slope: Option<FitRange>) -> (Vec<Line>, Vec<Guide>) {
    let schema = canvas.schema();
    let count = quantities.len() * canvas.tallies.len();
    let are_all_species =
        count > 1 && schema.species.iter().copied().map(Quantity::Share).eq(quantities.iter().copied());
    let mut species_colours = colours::of_species(Scheme::Standard).into_iter().cycle().map(on_white);
    let (mut lines, mut guides) = (Vec::new(), Vec::new());
    for &quantity in quantities {
        for (tally, point) in canvas.tallies.iter().zip(canvas.names(None)) {
            let curves = canvas.summary.curves.of(tally);
            let fit =
                curves.zip(slope).and_then(|(curves, range)| curves.fit(quantity, range, tally, schema).ok());
            let mut words =
                vec![if quantities.len() > 1 { quantity.stem(schema) } else { String::new() }, point];
            words.extend(fit.as_ref().map(slope_in_words));
            words.retain(|words| !words.is_empty());
            let own_colour = species_colours.next().filter(|_| are_all_species && canvas.tallies.len() == 1);
            let colour = own_colour.unwrap_or_else(|| line_colour(lines.len(), count));
            lines.push(Line { name: words.join(", "), colour, marks: series(canvas, tally, quantity) });
            guides.extend(fit.as_ref().map(guide));
        }
    }
    (lines, guides)
}

fn slope_in_words(Fit { slope, .. }: &Fit) -> String {
    let [value, error] =
        rounded_for_error([slope.interval.estimate, slope.error.unwrap_or(0.0)], slope.error);
    if slope.error.is_some() { format!("slope {value} ± {error}") } else { format!("slope {value}") }
}

fn guide(&Fit { ends: [from, to], .. }: &Fit) -> Guide {
    let between = |first: f64, last: f64, share: f64| first * libm::pow(last / first, share);
    let shares = (0..=POINTS_OF_A_FIT).map(|step| f64::from(step) / f64::from(POINTS_OF_A_FIT));
    let points = shares.map(|share| (between(from.0, to.0, share), between(from.1, to.1, share))).collect();
    Guide::Fit { name: String::new(), points }
}

/// Whether a line falls by a fifth or more in each of the last three powers of ten of its turns, and stays above 0. A
/// linear axis would show that as a vertical line.
fn looks_like_a_power_law(marks: &[Mark]) -> bool {
    let Some(last) = marks.last() else { return false };
    let at = |share: f64| marks.iter().find(|mark| mark.x >= share * last.x).map_or(0.0, |mark| mark.y);
    last.y > 0.0
        && [0.001, 0.01, 0.1, 1.0].map(at).array_windows().all(|[earlier, later]| *later <= 0.8 * earlier)
}

/// Says how few runs a mean rests on, if any lacks some.
fn caution(canvas: &Canvas, quantities: &[Quantity]) -> Option<String> {
    let mut means = Vec::new();
    for curves in canvas.tallies.iter().filter_map(|tally| canvas.summary.curves.of(tally)) {
        for &quantity in quantities.iter().filter(|quantity| quantity.is_of_cells()) {
            let indices = 0..curves.turns().count();
            means.extend(
                indices.map(|index| (curves.runs_with(index, quantity, canvas.schema()), curves.runs())),
            );
        }
    }
    fewest_runs(means.into_iter())
}
