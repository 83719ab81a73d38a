//! The tables of a sweep's crossings and of its slopes.

use super::rows::blank_or;
use super::tables::{field, header_after_point, more_columns, point_fields};
use crate::sweep::statistics::column::{Column, Part};
use crate::sweep::statistics::quantity::Quantity;
use crate::sweep::statistics::size_pairs::{CurvesBySize, SizePair};
use crate::sweep::statistics::slope::{FitRange, NoFit};
use crate::sweep::statistics::summary::Summary;

/// A table, and what its reader must be told of it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The table, as CSV.
    pub table: String,
    /// A sentence for each row that is blank, and for each pair of curves that has several.
    pub notes: Vec<String>,
}

/// The column that tells the rows of several quantities apart. A table of one has none.
const PLOTTED: &str = "y";

/// A row for each crossing of two successive sizes in each of `columns`, and a blank one for curves that do not cross.
pub(crate) fn crossings(summary: &Summary, curves: &CurvesBySize, columns: &[Column]) -> Report {
    let schema = &summary.schema;
    let mut last = vec!["crossing", "crossing_low", "crossing_high"];
    last.extend((columns.len() > 1).then_some(PLOTTED));
    last.extend(["zdim", "next_zdim"].into_iter().filter(|_| schema.has_depth));
    let others: String =
        curves.others.iter().map(|&parameter| format!(",{}", schema.parameters[parameter])).collect();
    let header = format!(
        "xdim,ydim{}{others}{}\n",
        more_columns(schema, &["next_xdim", "next_ydim"]),
        more_columns(schema, &last)
    );
    let mut report = Report { table: header, notes: Vec::new() };
    for column in columns {
        for pair in curves.pairs(summary, column) {
            let SizePair { places: [smaller, larger], crossings, .. } = &pair;
            let sizes = [smaller.size.width, smaller.size.height, larger.size.width, larger.size.height];
            let mut lead = sizes.map(|side| side.to_string()).to_vec();
            lead.extend(curves.others.iter().map(|&parameter| smaller.values[parameter].to_string()));
            let mut tail = Vec::from_iter((columns.len() > 1).then(|| column.name.clone()));
            tail.extend(
                [smaller, larger]
                    .iter()
                    .filter(|_| schema.has_depth)
                    .map(|place| place.size.depth.to_string()),
            );
            let found = crossings.iter().map(|crossing| Some(crossing.setting.into()));
            for setting in found.chain(crossings.is_empty().then_some(None)) {
                let numbers = [Part::Value, Part::Low, Part::High].map(|part| field(part, setting));
                report.table += &([&lead[..], &numbers, &tail].concat().join(",") + "\n");
            }
            if pair.only_crossing().is_none() {
                report.notes.push(format!("in {}, the curves of {}", column.name, pair.sentence()));
            }
        }
    }
    report
}

/// A row for each point and each of `quantities`.
pub(crate) fn slopes(summary: &Summary, quantities: &[Quantity], range: FitRange) -> Report {
    let schema = &summary.schema;
    let mut last = vec!["slope", "slope_se"];
    last.extend((quantities.len() > 1).then_some(PLOTTED));
    let mut report = Report { table: header_after_point(schema, &last) + "\n", notes: Vec::new() };
    for &quantity in quantities {
        let name = quantity.stem(schema);
        for tally in summary.tallies() {
            let Some(curves) = summary.curves.of(tally) else { continue };
            let fit = curves.fit(quantity, range, tally, schema);
            let slope = fit.as_ref().ok().map(|fit| fit.slope);
            let [value, error] = [Part::Value, Part::Error].map(|part| field(part, slope));
            let plotted = blank_or((quantities.len() > 1).then(|| format!(",{name}")));
            report.table += &format!(
                "{},{value},{error}{plotted}{}\n",
                point_fields(tally, schema),
                tally.label.tail(schema)
            );
            let reason = match fit {
                Ok(_) => continue,
                Err(NoFit::TooFewTurns) => format!("fewer than two turns are picked {range}"),
                Err(NoFit::NoLogarithm(turn)) => format!("its mean is not above 0 at turn {turn}"),
            };
            report.notes.push(format!("{name} has no slope at {}, since {reason}", tally.label.place));
        }
    }
    report
}
