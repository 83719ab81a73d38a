//! Run-length encoding: `x = 3, y = 3, rule = B3/S23` and then `bo$2bo$3o!`.

use std::io::{self, Write};

use super::folded::Folded;
use super::line::{Line, lines, place};
use super::pattern_file::PatternFile;
use super::runs::Decoder;
use super::sparse;
use crate::area::Cell;
use crate::format_error::FormatError;
use crate::grid::Size;
use crate::life::pattern::Pattern;
use crate::life::rule::RuleLine;
use crate::setting_error::quoted;

const LONGEST_LINE: usize = 70;

pub(super) fn is_header(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}

#[derive(Default)]
struct Header {
    /// The width and the height that it claims, which are only a hint.
    sides: Option<(u64, u64)>,
    generation: Option<String>,
    rule: Option<RuleLine>,
    offset: Option<Cell>,
}

impl Header {
    fn read_comment(&mut self, line: Line<'_>) -> Result<(), FormatError> {
        if let Some(position) = line.extension("Pos") {
            self.offset = Some(
                place(&position)
                    .ok_or_else(|| line.error("Pos must be two whole numbers, as in Pos=-2,-2"))?,
            );
        }
        self.generation = line.extension("Gen").or(self.generation.take());
        self.rule = line.commented_rule().transpose()?.or(self.rule);
        Ok(())
    }

    fn read_sizes(&mut self, line: Line<'_>) -> Result<(), FormatError> {
        let text = line.words();
        let (sizes, rule) = text.split_at(text.to_ascii_lowercase().find("rule").unwrap_or(text.len()));
        let numbers: Vec<&str> = sizes
            .split(|letter: char| "xXyY=,;".contains(letter) || letter.is_whitespace())
            .filter(|word| !word.is_empty())
            .collect();
        let sides = if let [width, height] = numbers[..] {
            width.parse().ok().zip(height.parse().ok())
        } else {
            None
        };
        let refusal = || {
            line.error(format!(
                "the header must be like 'x = 3, y = 3, rule = B3/S23', not {}",
                quoted(&text)
            ))
        };
        self.sides = Some(sides.ok_or_else(refusal)?);
        if !rule.is_empty() {
            self.rule =
                Some(line.rule(rule.split_once('=').ok_or_else(refusal)?.1.trim_end_matches([',', ' ']))?);
        }
        Ok(())
    }

    fn has_history(&self) -> bool {
        self.rule.is_some_and(|rule| rule.has_history)
    }

    /// The file that has this header and these `cells`. It `is_whole` if they ended in a `!`.
    fn file<Cells>(self, cells: Cells, is_whole: bool) -> PatternFile<Cells> {
        let mut file = PatternFile::new(cells, self.corner(), self.rule);
        file.warning = (!is_whole).then(|| "it has no ! at its end, so it may be cut short".into());
        file.with_generation(self.generation)
    }

    fn bounds(&self) -> Option<Size> {
        Some(self.rule?.bounds?.size())
    }

    /// The size that it claims, unless that exceeds the limit of any world, or its own bounds.
    fn likely_size(&self) -> Option<Size> {
        let (width, height) = self.sides?;
        Pattern::check_size(width, height).ok()?;
        let size = Size { width: width as u32, height: height as u32 };
        let fits = |bounds: Size| size.width <= bounds.width && size.height <= bounds.height;
        self.bounds().is_none_or(fits).then_some(size)
    }

    /// Where the pattern's corner lies from the middle of its bounds. As in Golly, a header's size is
    /// centred, and an unusable size puts the pattern at the top left, where it has the most room.
    fn corner(&self) -> Option<Cell> {
        if self.offset.is_some() || self.sides.is_none() {
            return self.offset;
        }
        let centred = self.likely_size().filter(|size| size.area() > 0).or(self.bounds())?;
        Some(Cell { x: -i64::from(centred.width / 2), y: -i64::from(centred.height / 2) })
    }
}

/// The header of a file, and the lines of its cells.
fn split(text: &[u8]) -> Result<(Header, impl Iterator<Item = Line<'_>> + Clone), FormatError> {
    let mut header = Header::default();
    let mut body = lines(text).peekable();
    // Whatever stands above a header is a title. A header below the first ! is another pattern's.
    let is_cells =
        |text: &[u8]| text.contains(&b'$') || text.iter().all(|byte| b"0123456789bo!".contains(byte));
    let is_over = |line: &Line<'_>| line.text[0] != b'#' && line.text.ends_with(b"!") && is_cells(line.text);
    let header_line = lines(text).take_while(|line| !is_over(line)).find(|line| is_header(line.text));
    while let Some(line) = body.next_if(|line| {
        line.text[0] == b'#' || header_line.is_some_and(|header| line.number <= header.number)
    }) {
        if is_header(line.text) {
            header.read_sizes(line)?;
        } else {
            header.read_comment(line)?;
        }
    }
    Ok((header, body.filter(|line| line.text[0] != b'#')))
}

pub(super) fn read(text: &[u8]) -> Result<PatternFile, FormatError> {
    let (header, mut body) = split(text)?;
    let mut decoder = Decoder::new(header.has_history(), body.clone());
    let mut is_whole = false;
    while !is_whole && let Some(line) = body.next() {
        is_whole = decoder.take(line)?;
    }
    let least = header.likely_size().unwrap_or(Size::ONE);
    let pattern = decoder.finish(least.width.into(), least.height.into())?;
    Ok(header.file(pattern, is_whole))
}

/// Reads a pattern of any extent, more slowly.
pub(super) fn read_folded(text: &[u8]) -> Result<PatternFile<Folded>, FormatError> {
    let (header, body) = split(text)?;
    let (cells, is_whole) = sparse::of_runs(header.has_history(), body)?;
    Ok(header.file(cells, is_whole))
}

/// Writes a pattern of `width` × `height`. Its live `cells` come row after row, counted from its corner.
pub(super) fn write(
    (width, height): (u64, u64),
    cells: impl Iterator<Item = Cell>,
    rule: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "x = {width}, y = {height}, rule = {rule}")?;
    let mut column = 0;
    let mut put = |count: i64, letter: char| {
        if count == 0 {
            return Ok(());
        }
        let length = 1 + if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if column + length > LONGEST_LINE {
            column = 0;
            writeln!(out)?;
        }
        column += length;
        if count == 1 { write!(out, "{letter}") } else { write!(out, "{count}{letter}") }
    };
    let mut at = Cell::default();
    let mut cells = cells.peekable();
    while let Some(start) = cells.next() {
        put(start.y - at.y, '$')?;
        put(if start.y == at.y { start.x - at.x } else { start.x }, 'b')?;
        at = start.moved(1, 0);
        while cells.next_if_eq(&at).is_some() {
            at.x += 1;
        }
        put(at.x - start.x, 'o')?;
    }
    put(1, '!')?;
    writeln!(out)
}
