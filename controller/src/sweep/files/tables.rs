//! The CSV files that are made of a [`Summary`].

use std::io::{self, Write};

use super::rows::blank_or;
use crate::sweep::plan::schema::{BURN_IN, Schema, add_column};
use crate::sweep::statistics::Estimate;
use crate::sweep::statistics::column::{Column, Part};
use crate::sweep::statistics::summary::Summary;
use crate::sweep::statistics::tally::Tally;
use crate::worlds::lattice::functions::{Function, PATCH_COLUMNS};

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
    /// Each point's mean number of patches of each size.
    Patches,
}

impl Table {
    /// Writes this table of `summary`. One that the sweep did not measure has only its header.
    pub fn write(self, summary: &Summary, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Summary => write_summary(summary, out),
            Self::Series => write_series(summary, out),
            Self::Correlation => write_function(Function::Correlation, summary, out),
            Self::Spectrum => write_function(Function::Spectrum, summary, out),
            Self::Patches => write_patches(summary, out),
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

/// These columns of ours, each after a comma. They give way to a model's parameters.
pub(super) fn more_columns(schema: &Schema, names: &[&str]) -> String {
    let mut columns = schema.leading_columns();
    let known = columns.len();
    names.iter().for_each(|name| add_column(&mut columns, name, str::eq));
    columns[known..].iter().map(|name| format!(",{name}")).collect()
}

/// The header of a table whose rows have their point, and then these columns.
pub(super) fn header_after_point(schema: &Schema, names: &[&str]) -> String {
    point_header(schema) + &more_columns(schema, names) + &schema.tail()
}

pub(super) fn point_fields(tally: &Tally, schema: &Schema) -> String {
    tally.label.lead() + &mobility(schema, &blank_or(tally.mobility()))
}

pub(super) fn field(part: Part, estimate: Option<Estimate>) -> String {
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
    let of_steady_state = Column::of_steady_state(schema);
    write!(out, ",error_method")?;
    if schema.has_averages {
        write!(out, "{}", more_columns(schema, &[BURN_IN]))?;
        of_steady_state.iter().try_for_each(|column| write!(out, ",{}", column.name))?;
        write!(out, "{}", more_columns(schema, &["settled"]))?;
    }
    if summary.survivors_only {
        write!(out, "{}", more_columns(schema, &["survivors"]))?;
    }
    writeln!(out, "{}", schema.tail())?;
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
        write!(out, ",{}", tally.method())?;
        if let Some(burn_in) = tally.label.burn_in {
            write!(out, ",{burn_in}")?;
            for column in &of_steady_state {
                write!(out, ",{}", field(column.part, tally.estimate(column.quantity, schema)))?;
            }
            write!(out, ",{}", blank_or(tally.has_settled(schema).map(u8::from)))?;
        }
        if summary.survivors_only {
            write!(out, ",{}", tally.survivors())?;
        }
        writeln!(out, "{}", tally.label.tail(schema))?;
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

/// A row for each point, each species and each size that a patch of it has.
pub(crate) fn write_patches(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    let schema = &summary.schema;
    writeln!(out, "{}", header_after_point(schema, &PATCH_COLUMNS))?;
    for tally in summary.tallies() {
        let Some(curves) = summary.curves.of(tally) else { continue };
        let (point, tail) = (point_fields(tally, schema), tally.label.tail(schema));
        for (species, name) in schema.species_names().enumerate() {
            for (size, patches) in curves.sums.patches.of_species(species) {
                writeln!(out, "{point},{name},{size},{patches}{tail}")?;
            }
        }
    }
    Ok(())
}
