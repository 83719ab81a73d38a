//! The table `[codes]`: the numbers that stand for each state in a raster.

use super::document::Entry;
use super::states;
use crate::format_error::FormatError;
use crate::lattice::model::State;

const MOST_CODES: usize = 1000;

/// Each code with its state, in the file's order. One code needs no brackets.
pub(super) fn read(entries: &[Entry], names: &[String]) -> Result<Vec<(f64, State)>, FormatError> {
    let mut codes: Vec<(f64, State)> = Vec::new();
    for &entry in entries {
        let state = states::named(names, entry.key).map_err(|error| entry.error(error))?;
        for item in entry.as_list().unwrap_or(vec![entry]) {
            let code = item.number(&format!("a code of {}", entry.key))?;
            if let Some(&(_, first)) = codes.iter().find(|&&(known, _)| known == code) {
                return Err(item.error(format!(
                    "{code} is a code of {} already: list each once",
                    names[usize::from(first)]
                )));
            }
            if codes.len() == MOST_CODES {
                return Err(item.error(format!("[codes] may list up to {MOST_CODES} codes")));
            }
            codes.push((code, state));
        }
    }
    Ok(codes)
}
