//! The formats that spell out each cell: plaintext, Life 1.05 and Life 1.06.

use std::io::{self, Write};

use super::line::{Line, all_lines, lines, place};
use super::pattern_file::PatternFile;
use super::sparse::OfCells;
use crate::area::Cell;
use crate::format_error::FormatError;
use crate::grid::Grid;
use crate::life::pattern::Pattern;
use crate::life::rule::RuleLine;
use crate::setting_error::quoted;

/// Plaintext has no rule of its own. This comment keeps one, and other programs skip it.
const RULE_COMMENT: &str = "!Rule:";

/// The columns of a row's live cells. A space is a dead cell too.
fn living(line: Line<'_>) -> impl Iterator<Item = i64> + Clone {
    line.text.iter().zip(line.indent as i64..).filter(|(byte, _)| !b". ".contains(byte)).map(|(_, x)| x)
}

fn check_row(line: Line<'_>) -> Result<(), FormatError> {
    match line.text.iter().find(|byte| !b". Oo*Xx".contains(byte)) {
        Some(&byte) => Err(line.stray(byte, "a row has only . for a dead cell, and O or * for a live one")),
        None => Ok(()),
    }
}

/// Plaintext: `!` or `#` starts a comment, and every other line is a row, a blank one too.
pub(super) fn read_plaintext(text: &[u8]) -> Result<PatternFile, FormatError> {
    let rows = all_lines(text.trim_ascii_end())
        .filter(|line| !matches!(line.text, [b'!' | b'#', ..]))
        .skip_while(|line| line.text.is_empty());
    rows.clone().try_for_each(check_row)?;
    let filled = rows.clone().filter(|line| !line.text.is_empty());
    let margin = filled.clone().map(|line| line.indent).min().unwrap_or(0);
    let width = filled.map(|line| line.indent + line.text.len() - margin).max().unwrap_or(0);
    let mut pattern =
        Pattern::blank(width as u64, rows.clone().count() as u64).map_err(FormatError::whole)?;
    for (line, y) in rows.zip(0..) {
        for x in living(line) {
            pattern.set((x - margin as i64) as u32, y);
        }
    }
    Ok(PatternFile::new(pattern, None, rule_of(text)?))
}

pub(super) fn write_plaintext(pattern: &Pattern, rule: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{RULE_COMMENT} {rule}")?;
    let mut row = vec![0; pattern.size().width as usize];
    for y in 0..pattern.size().height {
        pattern.read_row(y, &mut row);
        for cell in row.iter_mut() {
            *cell = b".O"[usize::from(*cell)];
        }
        out.write_all(&row)?;
        writeln!(out)?;
    }
    Ok(())
}

/// The last rule that a comment gives. A bare `#N` stands for Conway's rule.
fn rule_of(text: &[u8]) -> Result<Option<RuleLine>, FormatError> {
    let given = |line: Line<'_>| {
        if line.text == b"#N" { Some(Ok(RuleLine::default())) } else { line.commented_rule() }
    };
    lines(text).filter(|line| b"#!".contains(&line.text[0])).filter_map(given).last().transpose()
}

/// Life 1.05: each `#P x y` starts a block of rows there.
pub(super) fn read_blocks<P: OfCells>(text: &[u8]) -> Result<PatternFile<P>, FormatError> {
    let corner = |line: Line<'_>| {
        line.after("#P").map(|rest| if rest.is_empty() { Some(Cell::default()) } else { place(&rest) })
    };
    for line in lines(text) {
        match corner(line) {
            Some(None) => return Err(line.error("#P must be followed by two whole numbers")),
            _ if line.text[0] == b'#' => {}
            _ => check_row(line)?,
        }
    }
    // Each row, with the place of its first cell.
    let rows = lines(text).scan(Cell::default(), |next, line| {
        if let Some(Some(corner)) = corner(line) {
            *next = corner;
        }
        if line.text[0] == b'#' {
            return Some(None);
        }
        let start = *next;
        *next = start.moved(0, 1);
        Some(Some((start, line)))
    });
    let cells = rows.flatten().flat_map(|(start, line)| living(line).map(move |x| start.moved(x, 0)));
    let (pattern, corner) = P::of_cells(cells).map_err(FormatError::whole)?;
    Ok(PatternFile::new(pattern, Some(corner), rule_of(text)?))
}

/// Life 1.06: a line `x y` for each live cell.
pub(super) fn read_places<P: OfCells>(text: &[u8]) -> Result<PatternFile<P>, FormatError> {
    let read = |line: Line<'_>| {
        let words = line.words();
        place(&words).ok_or_else(|| {
            line.error(format!("a line must be two whole numbers, x and y, not {}", quoted(&words)))
        })
    };
    let rows = lines(text).filter(|line| line.text[0] != b'#');
    rows.clone().try_for_each(|line| read(line).map(drop))?;
    let (pattern, corner) =
        P::of_cells(rows.filter_map(|line| read(line).ok())).map_err(FormatError::whole)?;
    Ok(PatternFile::new(pattern, Some(corner), rule_of(text)?))
}
