//! A sweep's CSV: one row a run.

use std::io::{self, Read, Write};
use std::iter::Peekable;

use biotope_model::rps::{Engine, EventKind, Exponents, Outcome, XDIM, YDIM};
use biotope_model::{FormatError, Row, Seed, SettingError, Size, Table, Turn, WholeParameter};

use super::columns::{self, Columns};
use super::parse_run;
use super::plan::{Place, Point};
use crate::arguments::{self, TURNS};

/// How many rows of title may stand above the header.
const MOST_TITLE_ROWS: usize = 20;

/// What all the rows of one point have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub(super) place: Place,
    pub(super) engine: Engine,
    pub(super) seed: Seed,
    pub(super) turn: Turn,
}

impl Label {
    pub(super) fn of(point: &Point, seed: Seed) -> Self {
        Self { place: point.place, engine: point.settings.engine(), seed, turn: point.turns }
    }

    /// Refuses a row that was run in another way than `expected`.
    pub(super) fn check_run_like(&self, expected: &Self) -> Result<(), String> {
        if (self.engine, self.seed, self.turn) == (expected.engine, expected.seed, expected.turn) {
            return Ok(());
        }
        let how =
            |label: &Self| format!("engine {}, seed {} and turn {}", label.engine, label.seed, label.turn);
        Err(format!("this row is from another sweep: it has {}, not {}", how(self), how(expected)))
    }

    /// The first seven fields of a row.
    pub(super) fn lead(&self) -> String {
        let (Size { width, height }, [swap, reproduction, selection]) =
            (self.place.size, self.place.exponents.values());
        format!("{width},{height},{swap},{reproduction},{selection},{},{}", self.engine, self.seed)
    }
}

pub(super) fn blank_or(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub(super) fn write(label: &Label, outcomes: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    let (lead, mobility) = (label.lead(), blank_or(label.place.mobility));
    for outcome in outcomes {
        write!(out, "{lead},{},{}", outcome.run, label.turn)?;
        outcome.counts.iter().try_for_each(|count| write!(out, ",{count}"))?;
        writeln!(out, ",{},{mobility}", blank_or(outcome.first_extinction))?;
    }
    Ok(())
}

/// Reads rows, also after a spreadsheet has saved them, their columns have been moved, or files have
/// been joined with their headers.
pub(super) struct Reader<'a> {
    table: Peekable<Table<'a>>,
    /// In lower case.
    header: Vec<String>,
    columns: Columns,
}

impl<'a> Reader<'a> {
    /// `known` gives the order of the states, if other files or the settings have told it.
    pub(super) fn new(file: impl Read + 'a, known: Option<&[String]>) -> Result<Self, FormatError> {
        let mut table = Table::new(file)?.peekable();
        let header =
            table.by_ref().take(MOST_TITLE_ROWS).find(|row| row.as_ref().map_or(true, columns::is_header));
        let header = header.ok_or_else(|| {
            FormatError::Whole(format!(
                "these are not a sweep's rows, whose header is {}",
                columns::outline()
            ))
        })??;
        let first = table.peek().and_then(|row| row.as_ref().ok()).filter(|row| !columns::is_header(row));
        let columns = Columns::find(&header, first, known)?;
        Ok(Self { table, header: header.fields.iter().map(|name| name.to_lowercase()).collect(), columns })
    }

    /// "empty", then the species.
    pub(super) fn states(&self) -> &[String] {
        &self.columns.states
    }

    /// Gives each run to `take`, whose refusal is reported with that run's line.
    pub(super) fn for_each(
        self,
        mut take: impl FnMut(Label, Outcome) -> Result<(), String>,
    ) -> Result<(), FormatError> {
        for row in self.table {
            let row = row?;
            if columns::is_header(&row) {
                if !row.fields.iter().map(|name| name.to_lowercase()).eq(self.header.iter().cloned()) {
                    return Err(
                        row.error("this header differs from the first: give each part as its own file")
                    );
                }
                continue;
            }
            let (label, outcome) = parse(&row, &self.columns).map_err(|error| row.error(error))?;
            take(label, outcome).map_err(|error| row.error(error))?;
        }
        Ok(())
    }
}

fn parse(row: &Row, Columns { places, states }: &Columns) -> Result<(Label, Outcome), SettingError> {
    // A data frame may keep whole numbers as reals, and write 17 as 17.0.
    let mut fields =
        places.iter().map(|&place| row.field(place)).map(|field| field.strip_suffix(".0").unwrap_or(field));
    let mut next = || fields.next().unwrap_or("");
    let size = Size { width: XDIM.parse(next())? as u32, height: YDIM.parse(next())? as u32 };
    let [swap, reproduction, selection] =
        EventKind::ALL.map(|kind| Exponents::wide_parameter(kind).parse(next()));
    let exponents = Exponents::wide(swap?, reproduction?, selection?)?;
    let (engine, seed) = (next().parse()?, arguments::seed(next())?);
    let run = parse_run(next())?;
    let turn = Turn(TURNS.parse(next())?);
    let count = WholeParameter { name: "a count of cells", help: "", min: 0, max: size.area() };
    let counts = states.iter().map(|_| count.parse(next())).collect::<Result<Vec<_>, _>>()?;
    let mut optional =
        || Some(next()).filter(|field| !field.is_empty() && !["NA", "NaN", "nan"].contains(field));
    let when = WholeParameter { name: "first_extinction", max: turn.0, ..TURNS };
    let first_extinction = optional().map(|text| when.parse(text).map(Turn)).transpose()?;
    let mobility = optional().map(|text| Exponents::mobility_parameter(size).parse(text)).transpose()?;

    let cells: u64 = counts.iter().sum();
    if cells != size.area() {
        return Err(SettingError::new(format!(
            "the counts add up to {cells}, but {size} is {} cells",
            size.area()
        )));
    }
    if first_extinction.is_some() != counts[1..].contains(&0) {
        return Err(SettingError::new(
            "first_extinction must be given if a species' count is 0, and only then",
        ));
    }
    Ok((
        Label { place: Place { size, exponents, mobility }, engine, seed, turn },
        Outcome::new(run, counts, first_extinction),
    ))
}
