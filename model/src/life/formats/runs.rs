//! The body of an RLE file.
//!
//! In a random pattern the CPU cannot predict the next letter, so digits and cells take the same path
//! through the code, without a branch. Each run only marks the cell where it starts. At the end of a
//! row, the carry of one long addition fills in each live run up to the start of the next dead one.

use super::line::Line;
use crate::format_error::FormatError;
use crate::life::engine::bits::{self, WORD};
use crate::life::pattern::Pattern;
use crate::life::rule::BOUNDARY_REFUSAL;
use crate::life::shape::SIDE;
use crate::setting_error::SettingError;

const DEAD_MARK: u8 = 1;
const LIVE_MARK: u8 = 2;
/// More cells than any row may have, so that any `u16` is a valid index and needs no bounds check.
const MARKS: usize = 1 << 16;
/// More than any count may be, and far from any overflow.
const ABSURD_COUNT: u64 = 1 << 32;

/// What a letter does to the decoder: the count becomes `count * tens + units`, and the column advances
/// by `count & is_run`. So a digit has a `tens` of 10, and a cell has an `is_run` of all ones.
#[derive(Clone, Copy, Default)]
struct Letter {
    is_run: u64,
    tens: u8,
    units: u8,
    /// 0 for a letter that is neither.
    mark: u8,
}

/// The letters that stand for cells.
pub(super) struct Alphabet {
    pub(super) dead: &'static [u8],
    pub(super) alive: &'static [u8],
}

impl Alphabet {
    pub(super) fn of<'a>(has_history: bool, body: impl Iterator<Item = Line<'a>>) -> Self {
        // B and O are dead and live cells if the file was typed in capitals. Otherwise they are further states.
        let is_in_capitals =
            body.flat_map(|line| line.text).find(|byte| b"oxA.O!".contains(byte)) == Some(&b'O');
        match (has_history, is_in_capitals) {
            (true, _) => Self { dead: b"b.BD", alive: b"oxyzACE" },
            (false, true) => Self { dead: b"b.B", alive: b"oxyzO" },
            (false, false) => Self { dead: b"b.", alive: b"oxyzA" },
        }
    }
}

/// Why `byte`, which is no part of RLE, is refused.
pub(super) fn refusal(line: Line<'_>, byte: u8, has_history: bool) -> FormatError {
    match byte {
        b'F' if has_history => line.error(BOUNDARY_REFUSAL),
        b'A'..=b'X' | b'p'..=b'w' => line.stray(byte, "cells of more than two states are not supported"),
        _ => line.stray(byte, "RLE has only numbers, b, o, $ and !"),
    }
}

pub(super) struct Decoder {
    letters: [Letter; 256],
    has_history: bool,
    /// For each cell of the present row: the mark of the run that starts there, or 0.
    marks: Box<[u8; MARKS]>,
    x: u64,
    y: u64,
    count: u64,
    /// The rows that have live cells, and the width of the widest.
    rows: Vec<(u32, Vec<u64>)>,
    width: u64,
}

impl Decoder {
    pub(super) fn new<'a>(has_history: bool, body: impl Iterator<Item = Line<'a>>) -> Self {
        let Alphabet { dead, alive } = Alphabet::of(has_history, body);
        let letters = std::array::from_fn(|byte| match byte as u8 {
            digit @ b'0'..=b'9' => Letter { is_run: 0, tens: 10, units: digit - b'0', mark: DEAD_MARK },
            cell if dead.contains(&cell) => Letter { is_run: u64::MAX, mark: DEAD_MARK, ..Letter::default() },
            cell if alive.contains(&cell) => {
                Letter { is_run: u64::MAX, mark: LIVE_MARK, ..Letter::default() }
            }
            _ => Letter::default(),
        });
        Self {
            letters,
            has_history,
            marks: Box::new([0; MARKS]),
            x: 0,
            y: 0,
            count: 0,
            rows: Vec::new(),
            width: 0,
        }
    }

    /// Tells whether the pattern ended in `line`.
    pub(super) fn take(&mut self, line: Line<'_>) -> Result<bool, FormatError> {
        let mut rest = line.text;
        while let Some((&byte, after)) =
            self.take_runs(rest).map_err(|error| line.error(error))?.split_first()
        {
            match byte {
                b'!' | b'$' => self.end_row().map_err(|error| line.error(error))?,
                b' ' | b'\t' => {}
                _ => return Err(refusal(line, byte, self.has_history)),
            }
            if byte == b'!' {
                return Ok(true);
            }
            rest = after;
        }
        Ok(false)
    }

    /// Decodes the digits and cells at the start of `text`, and returns the rest.
    fn take_runs<'a>(&mut self, text: &'a [u8]) -> Result<&'a [u8], SettingError> {
        let mut x = self.x;
        let mut count = self.count;
        let mut all_counts = 0;
        let mut taken = 0;
        let letters = &self.letters;
        let marks = &mut *self.marks;
        while let Some(letter) =
            text.get(taken).map(|&byte| &letters[usize::from(byte)]).filter(|letter| letter.mark != 0)
        {
            // A digit's mark is overwritten by that of its run.
            marks[usize::from(x as u16)] = letter.mark;
            x = x.wrapping_add(count.max(1) & letter.is_run);
            count = count.wrapping_mul(letter.tens.into()).wrapping_add(letter.units.into());
            all_counts |= count;
            taken += 1;
        }
        self.x = x;
        self.count = count;
        if x > SIDE.max || all_counts >= ABSURD_COUNT {
            Pattern::check_size(if all_counts >= ABSURD_COUNT { ABSURD_COUNT } else { x }, 1)?;
        }
        Ok(&text[taken..])
    }

    fn end_row(&mut self) -> Result<(), SettingError> {
        let width = std::mem::take(&mut self.x) as usize;
        let rows = std::mem::take(&mut self.count).max(1);
        self.marks[width] = DEAD_MARK;
        let marks = &mut self.marks[..(width + 1).next_multiple_of(WORD)];
        let mut carry = false;
        let fill = |marks: &[u8; WORD]| {
            let not_dead = !gather(marks, DEAD_MARK);
            let live = gather(marks, LIVE_MARK);
            let (sum, carry_out) = not_dead.carrying_add(live, carry);
            carry = carry_out;
            (not_dead & !sum) | live
        };
        let words: Vec<u64> = marks.as_chunks().0.iter().map(fill).collect();
        marks.fill(0);
        if let Some(living) = bits::bounding_box([&words[..]].into_iter()) {
            self.width = self.width.max(living.end().x as u64);
            Pattern::check_size(self.width, self.y.saturating_add(1))?;
            self.rows.push((self.y as u32, words));
        }
        self.y = self.y.saturating_add(rows);
        Ok(())
    }

    /// The pattern is `width` × `height`, as the header says, or larger if its cells need more room.
    pub(super) fn finish(mut self, width: u64, height: u64) -> Result<Pattern, FormatError> {
        self.end_row().map_err(FormatError::whole)?;
        let rows = self.rows.last().map_or(0, |row| u64::from(row.0) + 1);
        let mut pattern =
            Pattern::blank(width.max(self.width), height.max(rows)).map_err(FormatError::whole)?;
        for (y, words) in self.rows {
            for (word, cells) in pattern.row_mut(y).iter_mut().zip(words) {
                *word = cells;
            }
        }
        Ok(pattern)
    }
}

/// A bit for each cell that has `mark`. The multiplication collects one bit of each of eight bytes in the top byte.
fn gather(marks: &[u8; WORD], mark: u8) -> u64 {
    let lowest_bits = |eight: [u8; 8]| u64::from_le_bytes(eight) >> mark.ilog2() & 0x0101_0101_0101_0101;
    u64::from_le_bytes(std::array::from_fn(|byte| {
        (lowest_bits(marks.as_chunks().0[byte]).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}
