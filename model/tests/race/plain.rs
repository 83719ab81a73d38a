//! The rules as they are written, on strings and with no care for speed.

use biotope_model::race::{Attributes, Obstacle};

pub(crate) fn time(track: &str, attributes: Attributes) -> u64 {
    let one = |(at, letter): (usize, char)| {
        let before = at - track[..at].trim_end_matches(letter).len();
        let attribute = attributes.of(Obstacle::ALL["FDI".find(letter).unwrap()]);
        (10 - before as i64 - i64::from(attribute)).max(0) as u64
    };
    track.char_indices().map(one).sum()
}

pub(crate) fn score(a: u64, b: u64) -> f64 {
    if a + b == 0 { 100.0 } else { 100.0 - (100 * a.abs_diff(b)) as f64 / (a + b) as f64 }
}

pub(crate) fn tracks(length: usize) -> Vec<String> {
    let longer = |track: &String| ["F", "D", "I"].map(|letter| format!("{track}{letter}"));
    (0..length).fold(vec![String::new()], |tracks, _| tracks.iter().flat_map(longer).collect())
}
