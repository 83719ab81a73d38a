//! The CSV files that are made of a [`Summary`].

use std::io::{self, Write};

use super::rows::blank_or;
use crate::sweep::plan::schema::Schema;
use crate::sweep::statistics::Estimate;
use crate::sweep::statistics::quantity::{Column, Part};
use crate::sweep::statistics::summary::Summary;
use crate::sweep::statistics::tally::Tally;
use crate::worlds::lattice::measures::Function;

/// One of the CSV files that are made of a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Table {
    /// A row for each point.
    Summary,
    /// A row for each point and picked turn.
    Series,
    /// Each point's mean C(r).
    Correlation,
    /// Each point's mean S(k).
    Spectrum,
}

impl Table {
    /// Writes this table of `summary`. One that the sweep did not measure has only its header.
    pub fn write(self, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Summary => write_summary(summary, out),
            Self::Series => write_series(summary, out),
            Self::Correlation => write_function(Function::Correlation, summary, out),
            Self::Spectrum => write_function(Function::Spectrum, summary, out),
        }
    }
}

/// The name or the value of the mobility, after a comma, if the schema has one.
fn mobility(schema: &Schema, field: &str) -> String {
    if schema.has_mobility { format!(",{field}") } else { String::new() }
}

/// The columns that name a point.
fn point_header(schema: &Schema) -> String {
    schema.leading_columns().join(",") + &mobility(schema, "mobility")
}

fn point_fields(tally: &Tally, schema: &Schema) -> String {
    tally.label.lead() + &mobility(schema, &blank_or(tally.mobility()))
}

fn field(part: Part, estimate: Option<Estimate>) -> String {
    blank_or(estimate.and_then(|estimate| part.of(estimate)))
}

/// A row for each point.
pub(crate) fn write_summary(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let schema = &summary.schema;
    let columns = Column::of_summary(schema);
    write!(out, "{},turn{}", schema.leading_columns().join(","), mobility(schema, "mobility"))?;
    for column in &columns {
        write!(out, ",{}", column.name)?;
    }
    writeln!(out, ",error_method{}", schema.tail())?;
    for tally in summary.tallies() {
        write!(
            out,
            "{},{}{}",
            tally.label.lead(),
            tally.turns(),
            mobility(schema, &blank_or(tally.mobility()))
        )?;
        for column in &columns {
            write!(out, ",{}", field(column.part, tally.estimate(column.quantity, schema)))?;
        }
        writeln!(out, ",{}{}", tally.method(), tally.label.tail(schema))?;
    }
    Ok(())
}

/// A row for each point and picked turn.
pub(crate) fn write_series(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let schema = &summary.schema;
    let columns = Column::of_series(schema);
    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    writeln!(out, "{},turn,runs,{}{}", point_header(schema), names.join(","), schema.tail())?;
    for tally in summary.tallies() {
        let Some(curves) = summary.curves.of(tally) else { continue };
        let point = point_fields(tally, schema);
        for (index, turn) in curves.turns().enumerate() {
            write!(out, "{point},{turn},{}", curves.runs())?;
            for column in &columns {
                write!(
                    out,
                    ",{}",
                    field(column.part, curves.at_turn(index, column.quantity, tally, schema))
                )?;
            }
            writeln!(out, "{}", tally.label.tail(schema))?;
        }
    }
    Ok(())
}

/// A row for each point and each r or k.
pub(crate) fn write_function(function: Function, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let schema = &summary.schema;
    let name = function.name();
    writeln!(
        out,
        "{},turn,{},runs,{name}_mean,{name}_se{}",
        point_header(schema),
        function.argument_name(),
        schema.tail()
    )?;
    for tally in summary.tallies() {
        let Some(curves) = summary.curves.of(tally) else { continue };
        let point = point_fields(tally, schema);
        for (argument, runs, estimate) in curves.function(function) {
            let [mean, error] = [Part::Value, Part::Error].map(|part| field(part, estimate));
            writeln!(
                out,
                "{point},{},{argument},{runs},{mean},{error}{}",
                tally.turns(),
                tally.label.tail(schema)
            )?;
        }
    }
    Ok(())
}
