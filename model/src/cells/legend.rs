//! What the values in a raster mean: the states of a start, or the numbers of a map.

use std::cell::RefCell;

use super::header::GridHeader;
use super::rectangle::{MOST_CELLS, OUTSIDE};
use crate::format_error::FormatError;
use crate::grid::Dimensions;
use crate::setting_error::quoted;

/// While a file is read, the bytes from this one up stand for the codes that no state has.
const FIRST_UNLISTED: u8 = 16;
/// A message lists so many of those.
const MOST_SHOWN: usize = 200;

/// Turns the values of a file into cells.
pub(super) trait Meaning {
    type Cell: Copy;
    const OUTSIDE: Self::Cell;
    /// The most cells that such a file may have.
    const MOST_CELLS: u64;

    /// The value that stands for a cell outside the map, besides any that the file names.
    fn no_data(&self) -> Option<f64>;

    fn of_value(&self, number: f64) -> Option<Self::Cell>;

    fn of_name(&self, _name: &str) -> Option<Self::Cell> {
        None
    }

    /// The numbers that a cell may be, for a message.
    fn allowed(&self) -> String;

    /// The message for a `field` of text that is no cell.
    fn refusal(&self, field: &str) -> String {
        format!("must be {}, not {}", self.allowed(), quoted(field))
    }

    fn of_number(&self, number: f64) -> Option<Self::Cell> {
        // A raster of 32-bit floats holds its no-data value only to that precision.
        let is_no_data = |no_data: f64| number == no_data || number == f64::from(no_data as f32);
        if number.is_nan() || self.no_data().is_some_and(is_no_data) {
            Some(Self::OUTSIDE)
        } else {
            self.of_value(number)
        }
    }

    fn of_field(&self, field: &str) -> Option<Self::Cell> {
        if let &[digit @ b'0'..=b'9'] = field.as_bytes() {
            return self.of_number((digit - b'0').into());
        }
        self.of_name(field).or_else(|| self.of_number(number_in(field)?))
    }
}

/// The number in a `field`, as we, R, pandas or a spreadsheet write one. A missing value is NaN.
pub(super) fn number_in(field: &str) -> Option<f64> {
    field.parse().ok().or_else(|| match field.to_lowercase().as_str() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        "na" => Some(f64::NAN),
        _ => field.replace(',', ".").parse().ok(),
    })
}

/// How a file names the states of a model.
#[derive(Clone, Debug)]
pub struct Legend {
    /// In lower case.
    names: Vec<String>,
    /// Each class code with its state. If there are none, a state is given by its number.
    codes: Vec<(f64, u8)>,
    no_data: Option<f64>,
    /// The codes that a file has, and no state does.
    unlisted: RefCell<Vec<f64>>,
}

impl Legend {
    /// The legend of states with these `names`, which a file gives by name or by number.
    pub fn new(names: &[String]) -> Self {
        Self::with_codes(names, Vec::new())
    }

    pub(crate) fn with_codes(names: &[String], codes: Vec<(f64, u8)>) -> Self {
        let names = names.iter().map(|name| name.to_lowercase()).collect();
        Self { names, codes, no_data: None, unlisted: RefCell::default() }
    }

    /// This legend with one more value that means "outside".
    pub fn with_no_data(self, no_data: Option<f64>) -> Self {
        Self { no_data, ..self }
    }

    /// The number that a file has for each state. One with no class code takes a number that is no other's.
    pub(crate) fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for state in 0..self.names.len() as u8 {
            let is_free = |number: &f64| self.state_of_code(*number).is_none() && !numbers.contains(number);
            let free = (u32::from(state)..).map(f64::from).find(is_free).unwrap_or_default();
            numbers.push(self.code_of(state).unwrap_or(free));
        }
        numbers
    }

    /// What a table has for each state, so that it reads back. One with no class code among others has its name.
    pub(crate) fn fields(&self) -> Vec<String> {
        let field = |(state, name): (u8, &String)| match self.code_of(state) {
            Some(code) => code.to_string(),
            None if self.codes.is_empty() => state.to_string(),
            None => name.clone(),
        };
        (0..).zip(&self.names).map(field).collect()
    }

    /// The state that a `field` names, by its name or its number.
    pub(crate) fn state_in(&self, field: &str) -> Option<u8> {
        self.of_field(field).filter(|&state| state < FIRST_UNLISTED)
    }

    /// What is wrong with a `field` that names no state.
    pub(crate) fn no_state(&self, field: &str) -> String {
        self.refusal(field)
    }

    /// Whether the model lists class codes.
    pub fn has_codes(&self) -> bool {
        !self.codes.is_empty()
    }

    /// This legend for a file that gives each state by its number.
    pub(super) fn without_codes(&self) -> Self {
        Self::new(&self.names).with_no_data(self.no_data)
    }

    fn code_of(&self, state: u8) -> Option<f64> {
        self.codes.iter().find(|&&(_, own)| own == state).map(|&(code, _)| code)
    }

    fn state_of_code(&self, number: f64) -> Option<u8> {
        self.codes.iter().find(|&&(code, _)| code == number).map(|&(_, state)| state)
    }

    /// The byte that stands for a `code` which no state has. The last stands for all that there is no room for.
    fn note_unlisted(&self, code: f64) -> u8 {
        let mut unlisted = self.unlisted.borrow_mut();
        let place = unlisted.iter().position(|&known| known == code).unwrap_or(unlisted.len());
        if place == unlisted.len() && place < MOST_SHOWN {
            unlisted.push(code);
        }
        FIRST_UNLISTED + place as u8
    }

    /// Refuses `states` among which are codes that no state has, and names each with its count.
    pub(super) fn check_listed(&self, states: &[u8]) -> Result<(), FormatError> {
        let unlisted = self.unlisted.take();
        if unlisted.is_empty() {
            return Ok(());
        }
        let mut counts = [0u64; 256];
        states.iter().for_each(|&state| counts[usize::from(state)] += 1);
        let counts = &counts[FIRST_UNLISTED.into()..];
        let mut found: Vec<(f64, u64)> =
            unlisted.into_iter().zip(counts.iter().copied()).filter(|&(_, cells)| cells > 0).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cells = |count: u64| format!("{count} cell{}", if count == 1 { "" } else { "s" });
        let mut parts: Vec<String> =
            found.iter().map(|&(code, count)| format!("{code} ({})", cells(count))).collect();
        parts.extend((counts[MOST_SHOWN] > 0).then(|| format!("more in {}", cells(counts[MOST_SHOWN]))));
        if parts.is_empty() {
            return Ok(());
        }
        Err(FormatError::Whole(format!(
            "it has codes that the model's [codes] do not list: {}. Give each to a state, or give one as the \
             no-data value",
            parts.join(", ")
        )))
    }
}

impl Meaning for Legend {
    type Cell = u8;
    const OUTSIDE: u8 = OUTSIDE;
    const MOST_CELLS: u64 = MOST_CELLS;

    fn no_data(&self) -> Option<f64> {
        self.no_data
    }

    fn of_value(&self, number: f64) -> Option<u8> {
        if self.has_codes() {
            return Some(self.state_of_code(number).unwrap_or_else(|| self.note_unlisted(number)));
        }
        let state = number as u8;
        (f64::from(state) == number && usize::from(state) < self.names.len()).then_some(state)
    }

    fn of_name(&self, name: &str) -> Option<u8> {
        // Most cells are one digit, and no name is.
        if matches!(name.as_bytes(), [b'0'..=b'9']) {
            return None;
        }
        let lower = name.to_lowercase();
        u8::try_from(self.names.iter().position(|name| *name == lower)?).ok()
    }

    fn allowed(&self) -> String {
        if self.has_codes() {
            "one of the model's codes".into()
        } else {
            format!("a whole number from 0 to {}", self.names.len().saturating_sub(1))
        }
    }

    fn refusal(&self, field: &str) -> String {
        let advice = number_in(field).map_or("", advice);
        format!(
            "must be {} or a state's name ({}), not {}{advice}",
            self.allowed(),
            self.names.join(", "),
            quoted(field)
        )
    }
}

/// What to add to the refusal of a `number` that is no state's, if it looks like a land class or a no-data value.
pub(super) fn advice(number: f64) -> &'static str {
    if number.fract() == 0.0 && !(-2.0..=10.0).contains(&number) {
        ". List class codes under [codes] in the model, or give this as the no-data value"
    } else {
        ""
    }
}

/// The meaning of a map's file: any finite number stands for itself.
pub(super) struct Numbers {
    pub(super) no_data: Option<f64>,
}

impl Meaning for Numbers {
    type Cell = f64;
    const OUTSIDE: f64 = f64::NAN;
    const MOST_CELLS: u64 = 8192 * 8192;

    fn no_data(&self) -> Option<f64> {
        self.no_data
    }

    fn of_value(&self, number: f64) -> Option<f64> {
        // Adding zero turns -0 into 0.
        number.is_finite().then_some(number + 0.0)
    }

    fn allowed(&self) -> String {
        "a finite number".into()
    }
}

/// The values of a file, row after row from the top.
pub(super) struct Raster<Cell> {
    pub(super) size: Dimensions,
    pub(super) cells: Vec<Cell>,
    pub(super) header: Option<GridHeader>,
}
