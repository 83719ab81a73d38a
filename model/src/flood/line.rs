//! What one line of a file of boards means.

use super::{Board, Colour, MOVES, SIDE};
use crate::parameter::named_choices;
use crate::{SettingError, Size, quoted};

const MOST_CELLS: usize = (SIDE.max * SIDE.max) as usize;

/// What a saved game says beside its board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Version,
    Moves,
    Played,
    Undone,
    Assisted,
}

named_choices!(
    Key, "a word before a colon",
    Self::Version => "version", Self::Moves => "moves", Self::Played => "played", Self::Undone => "undone",
    Self::Assisted => "assisted"
);

pub(super) enum Meaning<'a> {
    /// It is blank, a comment or a title.
    Nothing,
    Key(Key, &'a str),
    Row(Vec<Colour>),
    /// With its limit, if it is a game ID.
    Whole(Board, Option<usize>),
}

impl<'a> Meaning<'a> {
    /// A title can stand only before the contents have `begun`.
    pub(super) fn of(line: &'a str, begun: bool) -> Result<Self, SettingError> {
        let line = line.trim_matches(is_gap);
        match line.split_once(':') {
            _ if line.is_empty() || is_comment(line) => Ok(Self::Nothing),
            Some((head, rest)) if let Some(size) = id_size(head) => game_id(size?, rest),
            Some((head, value)) if let Ok(key) = head.parse() => {
                Ok(Self::Key(key, value.trim_matches(is_gap)))
            }
            _ if !begun && is_title(line) => Ok(Self::Nothing),
            Some((head, _)) => head.parse().map(|key| Self::Key(key, "")),
            None => cells(digits(line)?),
        }
    }
}

/// What a spreadsheet or a person puts between and round digits.
fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '|' | '\u{feff}' | '\u{1a}')
}

fn is_mostly_cells(line: &str) -> bool {
    let words = || line.split(is_gap).filter(|word| !word.is_empty());
    2 * words().filter(|word| matches!(word.as_bytes(), [b'0'..=b'9'])).count() > words().count()
}

/// A row that starts with a spreadsheet's error, such as #REF!, is none.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| !(rest.starts_with(char::is_uppercase) && is_mostly_cells(rest)))
}

/// Words, or a heading for each column. A row with a slip in it is neither.
fn is_title(line: &str) -> bool {
    let count = |is_kind: fn(char) -> bool| line.chars().filter(|&letter| is_kind(letter)).count();
    let has_word = line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().count() >= 3);
    !is_mostly_cells(line) && (has_word || count(char::is_alphabetic) >= count(char::is_numeric).div_ceil(2))
}

/// Digits that are all run together, or all apart.
pub(super) fn digits(text: &str) -> Result<Vec<Colour>, SettingError> {
    let (is_apart, mut colours) = (text.contains(is_gap), Vec::new());
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        let refuse = |typed: &str| SettingError::must_be("a colour", "one digit, from 0 to 9", typed);
        let word =
            if is_apart && word.len() > 1 { digit_of_real(word).ok_or_else(|| refuse(word))? } else { word };
        for letter in word.chars() {
            colours.push(Colour::of(letter).ok_or_else(|| refuse(&letter.to_string()))?);
            if colours.len() as u64 > MOVES.max.max(MOST_CELLS as u64) {
                return Err(too_many_cells());
            }
        }
    }
    Ok(colours)
}

/// A data frame may write 4 as 4.0, and NumPy writes 4.000e+00.
fn digit_of_real(word: &str) -> Option<&str> {
    let (digit, rest) = word.split_at_checked(1)?;
    (rest.starts_with(['.', 'e', 'E']) && word.parse::<f64>().ok()? == digit.parse::<f64>().ok()?)
        .then_some(digit)
}

fn too_many_cells() -> SettingError {
    SettingError::new(format!("this line is too long: a board has {0} × {0} cells at most", SIDE.max))
}

fn cells<'a>(cells: Vec<Colour>) -> Result<Meaning<'a>, SettingError> {
    let (count, side) = (cells.len(), cells.len().isqrt());
    match count {
        _ if count as u64 <= SIDE.max => Ok(Meaning::Row(cells)),
        _ if count > MOST_CELLS => Err(too_many_cells()),
        _ if side * side == count => Ok(Meaning::Whole(
            Board::of_fitting(Size { width: side as u32, height: side as u32 }, cells),
            None,
        )),
        _ => Err(SettingError::new(format!(
            "{count} cells are too many for a row, which has {} at most, and make no square board",
            SIDE.max
        ))),
    }
}

/// `None` unless it is `12x12`, or `12x12c6m5` with the settings that made the board.
fn id_size(head: &str) -> Option<Result<Size, SettingError>> {
    let (width, rest) = head.trim().split_once(['x', 'X', '×'])?;
    let height = rest.split(['c', 'm', 'C', 'M']).next()?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let size = || Ok(Size { width: SIDE.parse(width)? as u32, height: SIDE.parse(height)? as u32 });
    (is_number(width) && is_number(height)).then(size)
}

fn game_id<'a>(size: Size, rest: &str) -> Result<Meaning<'a>, SettingError> {
    let Some((cells, limit)) = rest.trim_matches(is_gap).split_once(is_gap) else {
        return Err(SettingError::new(format!(
            "a game ID ends with a comma and the move limit, as 2x2:0110,3 does, but {} has none",
            quoted(rest)
        )));
    };
    let limit = MOVES.parse(limit.trim_matches(is_gap))? as usize;
    Ok(Meaning::Whole(Board::new(size, digits(cells)?)?, Some(limit)))
}
