//! The formats that spell out each cell: plaintext, Life 1.05 and Life 1.06.

use std::io::{self, Write};

use super::{Line, PatternFile, all_lines, lines, of_whole_file, place};
use crate::life::Pattern;
use crate::life::rule::RuleLine;
use crate::{Cell, FormatError, Grid, quoted};

/// Plaintext has no rule of its own. This comment keeps one, and other programs skip it.
const RULE_COMMENT: &str = "!Rule:";

/// The columns of a row's live cells. A space is a dead cell too.
fn living(line: Line<'_>) -> impl Iterator<Item = i64> + Clone {
    line.text.iter().zip(line.indent as i64..).filter(|(byte, _)| !b". ".contains(byte)).map(|(_, x)| x)
}

fn check_row(line: Line<'_>) -> Result<(), FormatError> {
    let stray = line.text.iter().find(|byte| !b". Oo*Xx".contains(byte));
    stray.map_or(Ok(()), |&byte| {
        Err(line.stray(byte, "a row has only . for a dead cell, and O or * for a live one"))
    })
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
    let mut pattern = Pattern::blank(width as u64, rows.clone().count() as u64).map_err(of_whole_file)?;
    for (line, y) in rows.zip(0..) {
        living(line).for_each(|x| pattern.set((x - margin as i64) as u32, y));
    }
    Ok(PatternFile::new(pattern, None, rule_of(text)?))
}

pub(super) fn write_plaintext(pattern: &Pattern, rule: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{RULE_COMMENT} {rule}")?;
    let mut row = vec![0; pattern.size().width as usize];
    for y in 0..pattern.size().height {
        pattern.read_row(y, &mut row);
        row.iter_mut().for_each(|cell| *cell = b".O"[usize::from(*cell)]);
        out.write_all(&row).and_then(|()| writeln!(out))?;
    }
    Ok(())
}

/// The last that is given. A bare `#N` gives Conway's.
fn rule_of(text: &[u8]) -> Result<Option<RuleLine>, FormatError> {
    let given = |line: Line<'_>| {
        if line.text == b"#N" { Some(Ok(RuleLine::default())) } else { line.commented_rule() }
    };
    lines(text).filter(|line| b"#!".contains(&line.text[0])).filter_map(given).last().transpose()
}

/// Life 1.05: each `#P x y` starts a block of rows there.
pub(super) fn read_blocks(text: &[u8]) -> Result<PatternFile, FormatError> {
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
    let rows = lines(text).scan(Cell::default(), |next, line| {
        *next = corner(line).flatten().unwrap_or(*next);
        Some((line.text[0] != b'#').then(|| (std::mem::replace(next, next.moved(0, 1)), line)))
    });
    let cells = rows.flatten().flat_map(|(start, line)| living(line).map(move |x| start.moved(x, 0)));
    let (pattern, corner) = Pattern::of_cells(cells).map_err(of_whole_file)?;
    Ok(PatternFile::new(pattern, Some(corner), rule_of(text)?))
}

/// Life 1.06: a line `x y` for each live cell.
pub(super) fn read_places(text: &[u8]) -> Result<PatternFile, FormatError> {
    let read = |line: Line<'_>| {
        let words = line.words();
        place(&words).ok_or_else(|| {
            line.error(format!("a line must be two whole numbers, x and y, not {}", quoted(&words)))
        })
    };
    let rows = lines(text).filter(|line| line.text[0] != b'#');
    rows.clone().try_for_each(|line| read(line).map(drop))?;
    let (pattern, corner) =
        Pattern::of_cells(rows.filter_map(|line| read(line).ok())).map_err(of_whole_file)?;
    Ok(PatternFile::new(pattern, Some(corner), rule_of(text)?))
}
