//! Telling whether a file's last row was cut short, as a kill or a full disk leaves it.
//!
//! Such a row has no line end. Nor has the last row of many an edited file, so that alone proves
//! nothing. And a cut row may still parse: `0.000125` cut to `0.0001` is another mobility.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use biotope_model::rps::Exponents;

use crate::sweep::plan::place::Place;

/// Exponents that were written out from a mobility agree with it at least this well.
const EXPONENT_TOLERANCE: f64 = 1e-9;

/// The last byte that has been read from a file.
#[derive(Clone, Default)]
pub(crate) struct LastByte(Rc<Cell<u8>>);

impl LastByte {
    pub(crate) fn watch<R: Read>(&self, file: R) -> impl Read + use<R> {
        Watched { file, last: self.clone() }
    }

    /// A sweep writes UTF-8, so a zero byte is the second half of a line end that a spreadsheet wrote.
    pub(crate) fn ends_a_line(&self) -> bool {
        b"\n\r\0".contains(&self.0.get())
    }

    pub(crate) fn is_digit(&self) -> bool {
        self.0.get().is_ascii_digit()
    }
}

struct Watched<R> {
    file: R,
    last: LastByte,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(bytes)?;
        if let Some(&byte) = bytes[..read].last() {
            self.last.0.set(byte);
        }
        Ok(read)
    }
}

/// Whether the mobility of `place` lost digits, or is missing though the row `before` has one.
pub(crate) fn lost_its_mobility(place: &Place, before: Option<&Place>) -> bool {
    let Some(mobility) = place.mobility else { return before.is_some_and(|place| place.mobility.is_some()) };
    let Ok(expected) = Exponents::from_mobility(mobility, place.size.layer()) else { return true };
    let mut pairs = expected.values().into_iter().zip(&place.values);
    pairs.any(|(expected, found)| (expected - found).abs() > EXPONENT_TOLERANCE)
}
