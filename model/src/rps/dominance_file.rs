//! A community from a CSV matrix.

use std::collections::HashSet;
use std::io::Read;

use super::Community;
use super::community::{MOST_SPECIES, ODDS, check_row, checked_names, numbered_names};
use crate::{FormatError, Row, Table};

/// Hundreds of times the largest matrix.
const MOST_MEGABYTES: u64 = 1;

impl Community {
    /// Reads a square matrix whose entry is the odds that its row's species beats its column's.
    ///
    /// The species may be named in a header, in the first column, in both or not at all. Titles
    /// above the matrix, notes below it and a column of remarks beside named rows and columns are skipped.
    pub fn from_csv(file: impl Read) -> Result<Self, FormatError> {
        let bytes = FormatError::read_up_to(file, MOST_MEGABYTES, "a dominance matrix")?;
        let rows = Table::new(&bytes[..])?.collect::<Result<Vec<_>, _>>()?;
        let Matrix { header, mut rows } = Matrix::find(rows)?;
        let row_names = take_row_names(&mut rows);
        let count = rows.len();
        if let Some(row) = rows.iter().find(|row| row.fields.len() > count) {
            let found = row.fields.len();
            return Err(
                row.error(format!("{found} odds in a row, but {count} rows: the matrix must be square"))
            );
        }
        let column_names = header.map(|header| column_names(&header, count)).transpose()?;
        let names = match (row_names, column_names) {
            (Some(row_names), Some(names)) => {
                rows = in_order(rows, &row_names, &names)?;
                names
            }
            (Some(row_names), None) => names_down_the_side(&rows, &row_names)?,
            (None, Some(names)) => names,
            (None, None) => numbered_names(count),
        };
        let mut odds = Vec::new();
        for (winner, row) in rows.iter().enumerate() {
            odds.push(read_odds(row, &names, winner)?);
            check_row(&names, &odds, winner).map_err(|error| row.error(error))?;
        }
        Self::new(names, odds).map_err(|error| FormatError::Whole(error.to_string()))
    }
}

/// The part of a file that is neither title nor notes.
struct Matrix {
    header: Option<Row>,
    rows: Vec<Row>,
}

impl Matrix {
    fn find(mut above: Vec<Row>) -> Result<Self, FormatError> {
        let holds_odds = |row: &Row| row.fields.iter().any(|field| ODDS.parse(field).is_ok());
        let mut rows = above.split_off(above.iter().position(holds_odds).unwrap_or(above.len()));
        while rows.pop_if(|row| filled(row).count() == 1 && !holds_odds(row)).is_some() {}
        if !(2..=MOST_SPECIES).contains(&rows.len()) {
            return Err(FormatError::Whole(format!(
                "a dominance matrix has a row of odds from 0 to 1 for each of 2 to {MOST_SPECIES} species, \
                 but this has {}",
                rows.len()
            )));
        }
        let mut header = above.pop().filter(|row| filled(row).count() > 1);
        if let Some(columns) = header.as_ref().and_then(|header| named_columns(header, &rows)) {
            for row in header.iter_mut().chain(&mut rows) {
                row.fields = columns.iter().map(|&column| row.field(column).into()).collect();
            }
        }
        let margin =
            rows.iter().filter_map(|row| row.fields.iter().position(|field| !field.is_empty())).min();
        rows.iter_mut().for_each(|row| drop(row.fields.drain(..margin.unwrap_or(0))));
        Ok(Self { header, rows })
    }
}

/// The column whose words all stand in the header, if there is one, and then those that hold odds.
fn named_columns(header: &Row, rows: &[Row]) -> Option<Vec<usize>> {
    let down = |column: usize| rows.iter().map(move |row| row.field(column).to_lowercase());
    let heads: Vec<String> = header.fields.iter().map(|head| head.to_lowercase()).collect();
    let known: HashSet<&String> = heads.iter().filter(|head| head.starts_with(char::is_alphabetic)).collect();
    let width = rows.iter().map(|row| row.fields.len()).max()?;
    let side = (0..width).find(|&column| down(column).all(|word| known.contains(&word)))?;
    let names: Vec<String> = down(side).collect();
    let is_named = |column: usize| heads.get(column).is_some_and(|head| names.contains(head));
    let has_number = |column: usize| {
        down(column)
            .any(|word| word.starts_with(|first: char| first.is_ascii_digit() || ".,".contains(first)))
    };
    let odds = (0..width.max(heads.len())).filter(|&column| is_named(column) || has_number(column));
    // A header without a corner stands one column too far to the left.
    (!is_named(side)).then(|| [side].into_iter().chain(odds).collect())
}

fn filled(row: &Row) -> impl Iterator<Item = &String> {
    row.fields.iter().filter(|field| !field.is_empty())
}

fn take_row_names(rows: &mut [Row]) -> Option<Vec<String>> {
    let named = rows.iter().filter(|row| row.fields[0].chars().any(char::is_alphabetic));
    let named = named.filter(|row| ODDS.parse(&row.fields[0]).is_err()).count();
    (2 * named > rows.len()).then(|| rows.iter_mut().map(|row| row.fields.remove(0)).collect())
}

/// The corner above the rows' names may hold any label.
fn column_names(header: &Row, count: usize) -> Result<Vec<String>, FormatError> {
    let fields: Vec<String> = filled(header).cloned().collect();
    match fields.len().checked_sub(count) {
        Some(corner @ (0 | 1)) => checked_names(&fields[corner..]).map_err(|error| header.error(error)),
        _ => Err(header.error(format!("this header has {} names, but {count} rows follow it", fields.len()))),
    }
}

fn names_down_the_side(rows: &[Row], typed: &[String]) -> Result<Vec<String>, FormatError> {
    let up_to = |last: usize| checked_names(&typed[..=last]).map_err(|error| rows[last].error(error));
    (0..rows.len()).try_fold(Vec::new(), |_, last| up_to(last))
}

/// Sorts the rows as the header has its names.
fn in_order(rows: Vec<Row>, row_names: &[String], names: &[String]) -> Result<Vec<Row>, FormatError> {
    let mut placed = Vec::new();
    for (name, row) in names_down_the_side(&rows, row_names)?.into_iter().zip(rows) {
        let missing = || row.error(format!("'{name}' is not in the header, which has {}", names.join(", ")));
        placed.push((names.iter().position(|column| *column == name).ok_or_else(missing)?, row));
    }
    placed.sort_by_key(|(place, _)| *place);
    Ok(placed.into_iter().map(|(_, row)| row).collect())
}

fn read_odds(row: &Row, names: &[String], winner: usize) -> Result<Vec<f64>, FormatError> {
    let read = |loser: usize| match row.field(loser) {
        "" | "-" if loser == winner => Ok(0.0),
        field => ODDS.parse(field).map_err(|error| row.error(format!("against {}, {error}", names[loser]))),
    };
    (0..names.len()).map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Community, String> {
        Community::from_csv(text.as_bytes()).map_err(|error| error.to_string())
    }

    #[test]
    fn the_same_matrix_reads_alike_however_it_is_laid_out() {
        let odds = vec![vec![0.0, 0.0, 0.5], vec![1.0, 0.0, 0.0], vec![0.25, 1.0, 0.0]];
        let expected = Community::new(vec!["a".into(), "b".into(), "c".into()], odds.clone()).unwrap();
        for text in [
            ",a,b,c\na,0,0,0.5\nb,1,0,0\nc,0.25,1,0\n",
            "a,b,c\n0,0,0.5\n1,0,0\n0.25,1,0",
            "a,0,0,0.5\nb,1,0,0\nc,0.25,1,0",
            "\u{feff}Who wins, 2026\r\n\r\nWinner;A;B;C\r\nC;0,25;1;\r\n;;;\r\nA;-;0;0,5\r\nB;1;;0\r\nFrom class\r\n",
            "a,b,c\na,0,0,0.5\nb,1,0,0\nc,0.25,1,0\n",
            "a,b,c,winner,remarks\n0,0,0.5,a,checked\n1,0,0,b\n0.25,1,,c,from class 3\n",
            ",,a,b,c\n,a,0,0,0.5\n,b,1,0,0\n,c,0.25,1,0\n",
        ] {
            assert_eq!(read(text).as_ref(), Ok(&expected), "{text}");
        }
        assert_eq!(read("0 0 .5\n1 0 0\n.25 1 0").unwrap().to_parts(), (numbered_names(3), odds));
    }

    #[test]
    fn a_bad_matrix_is_refused_with_its_line_and_what_is_allowed() {
        for (text, expected) in [
            ("a,b\n0,1\n1.5,0", "line 3: against a, the odds must be a number from 0 to 1, not '1.5'"),
            ("a,b,c\n0,1,0\n0,0\n1,0,0", "line 3: against c, the odds must be a number from 0 to 1, not ''"),
            ("a,b\n0,1\n0.5,0", "line 3: b beats a with odds 0.5 and loses with odds 1"),
            ("a,b\n1,0\n0,0", "line 2: the odds that a beats itself must be 0 or blank"),
            ("0,1,0\n0,0,1", "line 1: 3 odds in a row, but 2 rows"),
            (",a,b\na,0,1\nc,0,0", "line 3: 'c' is not in the header"),
            ("x,a,b,c\na,0,1,0\nb,0,0,1", "line 2: 3 odds in a row, but 2 rows"),
            ("a,A\n0,1\n0,0", "line 1: two species are called 'a'"),
            ("a,0,1\n=cmd(),0,0", "line 2: a species' name must be"),
            ("a,turn\n0,1\n0,0", "line 1: 'turn' names a column"),
            ("", "a dominance matrix has a row"),
        ] {
            assert!(read(text).unwrap_err().starts_with(expected), "{:?}", read(text));
        }
    }
}
