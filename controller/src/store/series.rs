//! A name with `{turn}` in it, which stands for a file for each turn.

use std::fs;
use std::path::{Path, PathBuf};

use biotope_model::{SettingError, Turn};

use super::destination::Destination;
use super::route::folder;

const MARK_START: &str = "{turn";
/// The digits of the largest turn.
const MOST_DIGITS: usize = 20;

/// The names of a series of files.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// The text before each mark, and the number of digits to which that mark pads the turn.
    marks: Vec<(String, usize)>,
    ending: String,
}

impl Destination {
    /// Whether its name has the turn in it, and so stands for a file for each turn.
    pub fn is_series(&self) -> bool {
        Series::parse(self).is_ok_and(|series| series.is_some())
    }
}

impl Series {
    /// Reads the marks `{turn}` and `{turn:04}`. Gives `None` for a name that has none.
    pub(crate) fn parse(name: &Destination) -> Result<Option<Self>, SettingError> {
        let Destination::File(path) = name else { return Ok(None) };
        let mut pieces = path.to_str().unwrap_or_default().split(MARK_START);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        let mut marks = Vec::new();
        for piece in pieces {
            if !piece.starts_with(['}', ':']) {
                text = text + MARK_START + piece;
                continue;
            }
            let mark = piece.split_once('}').and_then(|(format, rest)| Some((padding(format)?, rest)));
            let (digits, rest) = mark.ok_or_else(|| {
                SettingError::new(format!(
                    "in {name}, the turn must be written {{turn}}, or from {{turn:01}} to \
                     {{turn:0{MOST_DIGITS}}} to pad it with zeros"
                ))
            })?;
            marks.push((std::mem::replace(&mut text, rest.into()), digits));
        }
        Ok((!marks.is_empty()).then_some(Self { marks, ending: text }))
    }

    pub(crate) fn name(&self, turn: Turn) -> PathBuf {
        let marked = self.marks.iter().map(|(text, digits)| format!("{text}{:0digits$}", turn.0));
        (marked.collect::<String>() + &self.ending).into()
    }

    /// Every turn for which a file or a link of this series exists. It may list other turns too.
    pub(super) fn turns_on_disk(&self) -> Vec<Turn> {
        // The first mark may be in a folder's name, so the listing is of whatever holds that mark.
        let first_marked = PathBuf::from(format!("{}0", self.marks[0].0));
        let start = first_marked.file_name().unwrap_or_default().to_string_lossy();
        let start = start.strip_suffix('0').unwrap_or_default();
        let mut turns = Vec::new();
        for entry in fs::read_dir(folder(&first_marked)).into_iter().flatten().flatten() {
            if let Some(rest) = entry.file_name().to_string_lossy().strip_prefix(start) {
                turns.extend(leading_turns(rest));
            }
        }
        turns
    }
}

/// The digits that the part of a mark after `turn` asks for.
fn padding(format: &str) -> Option<usize> {
    if format.is_empty() {
        return Some(1);
    }
    format.strip_prefix(":0")?.parse().ok().filter(|digits| (1..=MOST_DIGITS).contains(digits))
}

/// Every number that can be read anywhere in `path`. Only at these turns can a series have that name.
pub(crate) fn turns_in(path: &Path) -> Vec<Turn> {
    let text = path.to_string_lossy();
    text.char_indices().flat_map(|(start, _)| leading_turns(&text[start..])).collect()
}

/// 1, 12 and 123 for `123.png`.
fn leading_turns(text: &str) -> impl Iterator<Item = Turn> {
    let digits = text.bytes().take(MOST_DIGITS).take_while(u8::is_ascii_digit).count();
    (1..=digits).filter_map(|length| text[..length].parse().ok().map(Turn))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(name: &str) -> Result<Option<Series>, SettingError> {
        Series::parse(&Destination::File(name.into()))
    }

    #[test]
    fn a_turn_is_padded_and_never_cut() {
        let series = parse("{turns}/{turn}-{turn:04}.png").unwrap().unwrap();
        assert_eq!(series.name(Turn(7)), Path::new("{turns}/7-0007.png"));
        assert_eq!(series.name(Turn(12345)), Path::new("{turns}/12345-12345.png"));
    }

    #[test]
    fn a_name_without_a_mark_is_no_series() {
        assert!(parse("{turns}.png").unwrap().is_none());
    }

    #[test]
    fn any_other_format_is_refused() {
        for name in ["{turn:4}", "{turn:00}", "{turn:021}", "{turn:04d}", "{turn:04", "{turn:}"] {
            assert!(parse(name).is_err(), "{name}");
        }
    }
}
