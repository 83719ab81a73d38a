//! A sweep's CSV: one row a run.

use std::io::{self, Read, Write};
use std::iter::Peekable;

use biotope_model::lattice::{self, Measure};
use biotope_model::rps::{Exponents, XDIM, YDIM};
use biotope_model::{FormatError, RealParameter, Row, Seed, SettingError, Size, Table, Turn, WholeParameter};

use super::columns::{self, Columns};
use super::last_row::{LastByte, lost_its_mobility};
use crate::arguments::{self, TURNS};
use crate::figure::labels::number_label;
use crate::lattice::parse_value;
use crate::store::MOST_TITLE_ROWS;
use crate::sweep::plan::known_values::KnownValues;
use crate::sweep::plan::label::Label;
use crate::sweep::plan::place::Place;
use crate::sweep::plan::schema::{BURN_IN, CELLS, Schema, TIMES};
use crate::sweep::statistics::moments::RunAverage;
use crate::sweep::statistics::record::Record;
use crate::worlds::lattice::measures::Decimals;

/// Rows that have no file of their own move to a nameless temporary one once they take this much.
pub(crate) const MOST_BYTES_IN_MEMORY: usize = 16 << 20;

pub(crate) fn blank_or(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub(crate) fn write(
    label: &Label,
    records: &[&Record],
    schema: &Schema,
    out: &mut impl Write,
) -> io::Result<()> {
    let lead = label.lead();
    let tail = label.tail(schema);
    let mobility = blank_or(label.place.mobility);
    let sweep = label.sweep.map(|checksum| checksum.to_string());
    for record in records {
        write!(out, "{lead},{},{}", record.run, label.turn)?;
        let (counts, of_groups) = schema.split_counts(&record.counts);
        counts.iter().try_for_each(|count| write!(out, ",{count}"))?;
        write!(out, ",{}", blank_or(record.first_extinction))?;
        if schema.has_mobility {
            write!(out, ",{mobility}")?;
        }
        if schema.has_extinctions {
            for &turn in [&record.fixation].into_iter().chain(&record.extinctions) {
                write!(out, ",{}", blank_or(turn))?;
            }
        }
        of_groups.iter().try_for_each(|count| write!(out, ",{count}"))?;
        for (&measure, units) in schema.measures.iter().zip(&record.measures) {
            write!(out, ",{}", blank_or(units.map(|units| Decimals::of(measure).text(units))))?;
        }
        if schema.has_stopped {
            write!(out, ",{}", record.stopped)?;
        }
        if schema.has_times {
            for units in record.times {
                write!(out, ",{}", blank_or(units.map(|units| Decimals::FINE.text(units))))?;
            }
        }
        if let Some((batch, sweep)) = record.batch.zip(sweep.as_ref()) {
            write!(out, ",{},{sweep}", batch + 1)?;
        }
        if let Some(burn_in) = label.burn_in {
            write!(out, ",{burn_in}")?;
            record.averages.iter().try_for_each(|&average| write_average(average, out))?;
        }
        writeln!(out, "{tail}")?;
    }
    Ok(())
}

fn write_average(average: Option<RunAverage>, out: &mut impl Write) -> io::Result<()> {
    let Some(RunAverage { mean, powers, drift }) = average else { return write!(out, ",,,,") };
    let text = |units| RunAverage::DECIMALS.text(units);
    let [square, fourth_power] = powers.map(number_label);
    write!(out, ",{},{square},{fourth_power},{}", text(mean), blank_or(drift.map(text)))
}

/// Reads rows, also after a spreadsheet has saved them, their columns have been moved, or files have
/// been joined with their headers.
pub(crate) struct Reader<'a> {
    table: Peekable<Table<'a>>,
    /// In lower case.
    header: Vec<String>,
    columns: Columns,
    last_byte: LastByte,
}

impl<'a> Reader<'a> {
    /// `known` gives the order of the states, if other files or the settings have told it.
    pub(crate) fn new(file: impl Read + 'a, known: Option<&Schema>) -> Result<Self, FormatError> {
        let last_byte = LastByte::default();
        let mut table = Table::new(last_byte.watch(file))?.peekable();
        let header =
            table.by_ref().take(MOST_TITLE_ROWS).find(|row| row.as_ref().map_or(true, columns::is_header));
        let header = header.ok_or_else(|| {
            FormatError::Whole(format!(
                "these are not a sweep's rows, whose header is {} or a model's like it",
                columns::OUTLINE
            ))
        })??;
        let first = table.peek().and_then(|row| row.as_ref().ok()).filter(|row| !columns::is_header(row));
        let columns = Columns::find(&header, first, known)?;
        Ok(Self {
            table,
            header: header.fields.iter().map(|name| name.to_lowercase()).collect(),
            columns,
            last_byte,
        })
    }

    pub(crate) fn schema(&self) -> &Schema {
        &self.columns.schema
    }

    /// Gives each run to `take`, whose refusal is reported with that run's line. A last row that was
    /// cut short is left out, and its line is returned. `known` is any place of the same sweep.
    pub(crate) fn for_each(
        mut self,
        mut known: Option<Place>,
        values: &KnownValues,
        mut take: impl FnMut(&Label, Record) -> Result<(), String>,
    ) -> Result<Option<u64>, FormatError> {
        while let Some(row) = self.table.next() {
            let row = row?;
            let is_unended = self.table.peek().is_none() && !self.last_byte.ends_a_line();
            if is_unended && self.is_cut(&row, known.as_ref()) {
                return Ok(Some(row.line));
            }
            if columns::is_header(&row) {
                if !row.fields.iter().map(|name| name.to_lowercase()).eq(self.header.iter().cloned()) {
                    return Err(
                        row.error("this header differs from the first: give each part as its own file")
                    );
                }
                continue;
            }
            let (mut label, record) = parse(&row, &self.columns).map_err(|error| row.error(error))?;
            values.restore(&mut label.place);
            take(&label, record).map_err(|error| row.error(error))?;
            known = Some(label.place);
        }
        Ok(None)
    }

    /// Whether `row`, which ends the file without a line end, may lack something.
    fn is_cut(&self, row: &Row, known: Option<&Place>) -> bool {
        let Ok((label, record)) = parse(row, &self.columns) else { return true };
        let schema = &self.columns.schema;
        // Only a value with all its decimals is sure to be whole.
        let last_decimals =
            row.field(self.header.len() - 1).split_once(['.', ',']).map(|(_, decimals)| decimals.len());
        if schema.has_averages
            && schema.tail().is_empty()
            && self.columns.places.last() == Some(&(self.header.len() - 1))
        {
            return last_decimals != Some(RunAverage::DECIMALS.0);
        }
        // A checksum that lost a letter does not parse.
        if schema.has_batches && self.columns.places.last() == self.columns.places.iter().max() {
            return false;
        }
        // Counts that lost a digit do not add up, but a turn has no such check.
        let ends_in_a_number = self.last_byte.is_digit();
        let lacks_last_fields = row.fields.len() < self.header.len();
        if schema.has_stopped && ends_in_a_number && record.stopped != label.turn {
            let is_at_fixation = if schema.has_extinctions {
                record.fixation == Some(record.stopped)
            } else {
                record.is_fixed(schema) && Some(record.stopped) >= record.first_extinction
            };
            return !is_at_fixation && record.first_extinction != Some(record.stopped);
        }
        if let Some(&measure) = schema.measures.last()
            && self.columns.places.last() == Some(&(self.header.len() - 1))
            && !schema.has_stopped
        {
            return last_decimals != Some(Decimals::of(measure).0);
        }
        if schema.has_mobility {
            return (lacks_last_fields && ends_in_a_number && record.first_extinction.is_some())
                || lost_its_mobility(&label.place, known);
        }
        let mut species = schema.species.iter().zip(record.survivors(schema));
        let may_lack_an_extinction = species.any(|(&state, lives)| lives && record.counts[state] == 0);
        lacks_last_fields && (ends_in_a_number || may_lack_an_extinction)
    }
}

/// The fields of a row, in the order in which they are written.
struct Fields<'a, Places> {
    row: &'a Row,
    places: Places,
}

impl<'a, Places: DoubleEndedIterator<Item = &'a usize>> Fields<'a, Places> {
    fn next(&mut self) -> &'a str {
        let place = self.places.next();
        self.at(place)
    }

    fn last(&mut self) -> &'a str {
        let place = self.places.next_back();
        self.at(place)
    }

    fn at(&self, place: Option<&usize>) -> &'a str {
        let field = place.map_or("", |&place| self.row.field(place));
        // A data frame may keep whole numbers as reals, and write 17 as 17.0.
        field.strip_suffix(".0").unwrap_or(field)
    }

    fn optional(&mut self) -> Option<&'a str> {
        Some(self.next()).filter(|field| !columns::is_blank(field))
    }

    /// The turn of an event that may not have come by turn `last`.
    fn event(&mut self, name: &'static str, last: Turn) -> Result<Option<Turn>, SettingError> {
        let range = WholeParameter { name, max: last.0, ..TURNS };
        self.optional().map(|text| range.parse(text).map(Turn)).transpose()
    }

    fn measure(&mut self, measure: Measure) -> Result<Option<i128>, SettingError> {
        let (min, max) = if matches!(measure, Measure::Own(_)) { (-1e12, 1e12) } else { (0.0, 1e9) };
        let range = RealParameter { name: "a measure", help: "", min, max };
        let value = self.optional().map(|text| range.parse(text)).transpose()?;
        Ok(value.map(|value| Decimals::of(measure).units(value)))
    }

    /// The four columns of a time average, which may be from −`largest` to `largest`.
    fn average(&mut self, largest: f64) -> Result<Option<RunAverage>, SettingError> {
        let mut number = |name, min, max| {
            self.optional().map(|text| RealParameter { name, help: "", min, max }.parse(text)).transpose()
        };
        let mean = number("a time average", -largest, largest)?;
        let square = number("the time average of a square", 0.0, largest * largest)?;
        let fourth_power =
            number("the time average of a fourth power", 0.0, (largest * largest) * (largest * largest))?;
        let drift = number("the drift of a time average", -2.0 * largest, 2.0 * largest)?;
        match (mean, square, fourth_power, drift) {
            (Some(mean), Some(square), Some(fourth_power), _) => {
                Ok(Some(RunAverage::new(mean, [square, fourth_power], drift)))
            }
            (None, None, None, None) => Ok(None),
            _ => {
                Err(SettingError::new("NAME_avg, NAME_avg2 and NAME_avg4 must all be given, or all be blank"))
            }
        }
    }

    /// The moment of an event that may not have come by turn `last`.
    fn time(&mut self, name: &'static str, last: Turn) -> Result<Option<i128>, SettingError> {
        let range = RealParameter { name, help: "", min: 0.0, max: last.0 as f64 * (1.0 + 1e-5) };
        self.optional().map(|text| Ok(Decimals::FINE.units(range.parse(text)?))).transpose()
    }

    fn seed(&mut self) -> Result<Seed, SettingError> {
        let text = self.next();
        // A spreadsheet shows a long seed as 1.23457E+11, which is another.
        if text.contains(['e', 'E']) && text.contains('.') {
            return Err(SettingError::must_be("the seed", "written with all its digits", text));
        }
        arguments::seed(text)
    }

    fn place(&mut self, schema: &Schema) -> Result<Place, SettingError> {
        let width = self.next();
        let height = self.next();
        let cells = schema.has_outside.then(|| self.last());
        let depth = schema.has_depth.then(|| self.last());
        let size = match depth {
            None | Some("1") if schema.has_mobility && height != "1" => {
                Size { width: XDIM.parse(width)? as u32, height: YDIM.parse(height)? as u32 }.into()
            }
            None | Some("1") => lattice::parse_size(&format!("{width}x{height}"))?,
            Some(depth) => lattice::parse_size(&format!("{width}x{height}x{depth}"))?,
        };
        let inside = WholeParameter { name: CELLS, help: "", min: 2, max: size.cells() };
        let cells = cells.map_or(Ok(size.cells()), |cells| inside.parse(cells))?;
        let mut value = |(parameter, name): (usize, &String)| match schema.exponent(parameter) {
            Some(kind) => Exponents::wide_parameter(kind).parse(self.next()),
            None => parse_value(name, self.next()),
        };
        let values: Result<Vec<f64>, _> = schema.parameters.iter().enumerate().map(&mut value).collect();
        Ok(Place { size, cells, parameters: schema.parameters.clone(), values: values?, mobility: None })
    }
}

fn parse(row: &Row, Columns { schema, places }: &Columns) -> Result<(Label, Record), SettingError> {
    let mut fields = Fields { row, places: places.iter() };
    let mut place = fields.place(schema)?;
    let size = place.size;
    let engine = fields.next().parse()?;
    let seed = fields.seed()?;
    let run = arguments::run(fields.next())?;
    let turn = Turn(TURNS.parse(fields.next())?);
    let count = WholeParameter { name: "a count of cells", help: "", min: 0, max: place.cells };
    let (states, groups) = schema.split_counts(&schema.states);
    let counts = states.iter().map(|_| count.parse(fields.next())).collect::<Result<Vec<_>, _>>()?;
    let first_extinction = fields.event("first_extinction", turn)?;
    let mut record = Record {
        run,
        batch: None,
        stopped: turn,
        counts,
        first_extinction,
        fixation: None,
        extinctions: Vec::new(),
        measures: Vec::new(),
        times: [None; 2],
        averages: Vec::new(),
    };
    if schema.has_mobility {
        let mobility = fields.optional().map(|text| Exponents::mobility_parameter(size.layer()).parse(text));
        place.mobility = mobility.transpose()?;
    }
    if schema.has_extinctions {
        record.fixation = fields.event("fixation", turn)?;
        for _ in &schema.species {
            record.extinctions.push(fields.event("a species' extinction", turn)?);
        }
    }
    for _ in groups {
        record.counts.push(count.parse(fields.next())?);
    }
    for &measure in &schema.measures {
        record.measures.push(fields.measure(measure)?);
    }
    if schema.has_stopped {
        record.stopped = Turn(WholeParameter { name: "stopped", max: turn.0, ..TURNS }.parse(fields.next())?);
    }
    if schema.has_times {
        record.times = [fields.time(TIMES[0], turn)?, fields.time(TIMES[1], turn)?];
    }
    let mut sweep = None;
    if schema.has_batches {
        let batch = WholeParameter { name: "batch", help: "", min: 1, max: run.0.get() };
        record.batch = Some(batch.parse(fields.next())? - 1);
        sweep = Some(fields.next().parse()?);
    }

    let mut burn_in = None;
    if schema.has_averages {
        burn_in = Some(Turn(WholeParameter { name: BURN_IN, max: turn.0, ..TURNS }.parse(fields.next())?));
        for largest in schema.states.iter().map(|_| 1.0).chain(schema.measures.iter().map(|_| 1e12)) {
            record.averages.push(fields.average(largest)?);
        }
    }
    let cells: u64 = record.counts[..states.len()].iter().sum();
    if cells != place.cells {
        return Err(SettingError::new(format!(
            "the counts add up to {cells}, but {size} is {} cells",
            place.cells
        )));
    }
    record.check(schema)?;
    Ok((Label { place, engine, seed, turn, burn_in, sweep }, record))
}
