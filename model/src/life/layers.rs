//! An open world's cells and ages, as six layers of bits.
//!
//! A cell's age is 1, plus a counter from 0 to 4, plus 5 if it is old, plus 5 more if it is prime. So each
//! class of a census is a layer, and a cell that is dead or newborn has no bit of age: the ages of a
//! blinker never change.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::engine::bits::{self, WORD};
use super::wide_area::WideArea;
use crate::area::{Area, Cell};
use crate::grid::Size;

/// Who is alive, who is of age 6 or more, who of age 11 or more, and the counter's three bits.
pub(super) const LAYERS: usize = 6;
pub(super) const AGE_LAYERS: usize = LAYERS - 1;
pub(super) const ALIVE: usize = 0;
/// The first three layers are the classes that a census counts and a picture shows.
pub(super) const CLASSES: usize = 3;

/// The generations after which a cell that was newborn is a prime elder. Nothing earlier matters to an age.
pub(super) const AGEING_GENERATIONS: u64 = 10;

/// Is shown rows of up to 64 cells of one layer, and the place of the first row's first cell.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Cell, &[u64]);

/// The area of the rows that a visitor is shown, and a reader of 64 of their cells from a cell on.
pub(super) fn piece(corner: Cell, rows: &[u64]) -> (WideArea, impl Fn(Cell) -> u64) {
    let area = Area { corner, size: Size { width: WORD as u32, height: rows.len() as u32 } };
    (area.into(), move |cell: Cell| bits::word_at(&[rows[(cell.y - corner.y) as usize]], cell.x - corner.x))
}

/// The layers of ages one generation later, in which only `survivors` were alive both before and after.
#[inline(always)]
pub(super) fn older<W>([old, prime, one, two, four]: [W; AGE_LAYERS], survivors: W) -> [W; AGE_LAYERS]
where
    W: Copy + BitAnd<Output = W> + BitOr<Output = W> + BitXor<Output = W> + Not<Output = W>,
{
    [
        (old | four) & survivors,
        (prime | (old & four)) & survivors,
        !(one | four | prime) & survivors,
        (two ^ one) & survivors,
        two & one & survivors,
    ]
}

/// The layers of 64 cells, from who is `alive` and the four bits of their ages, lowest first.
pub(super) fn of_binary(alive: u64, age_bits: [u64; 4]) -> [u64; LAYERS] {
    let mut layers = [alive, 0, 0, 0, 0, 0];
    let mut ages = [0; AGE_LAYERS];
    for age in 2..=AGEING_GENERATIONS + 1 {
        ages = older(ages, u64::MAX);
        let having =
            |cells, bit: usize| cells & if age >> bit & 1 == 1 { age_bits[bit] } else { !age_bits[bit] };
        let of_this_age = (0..4).fold(alive, having);
        for (layer, bits) in layers[1..].iter_mut().zip(ages) {
            *layer |= bits & of_this_age;
        }
    }
    layers
}
