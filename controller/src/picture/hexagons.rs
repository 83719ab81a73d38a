//! Where the cells of a hexagonal lattice lie. The unit is a hexagon's width, and odd rows lie half of that to the right.

use std::cell::RefCell;

use biotope_model::lattice::HEXAGONAL_ROW;
use biotope_model::{Grid, Size};

use super::palette::BLANK;

/// With fewer pixels across, a cell is drawn as a square.
pub const LEAST_PIXELS: u32 = 4;

/// From a hexagon's middle to each of its corners.
pub const CORNER: f64 = HEXAGONAL_ROW * 2.0 / 3.0;

/// The width and the height that the hexagons of a lattice of this `size` cover.
pub fn extent(size: Size) -> [f64; 2] {
    let shift = if size.height > 1 { 0.5 } else { 0.0 };
    [f64::from(size.width) + shift, f64::from(size.height - 1) * HEXAGONAL_ROW + 2.0 * CORNER]
}

/// The middle of the cell at this column and row.
pub fn middle([x, y]: [i64; 2]) -> [f64; 2] {
    [x as f64 + 0.5 + 0.5 * (y & 1) as f64, y as f64 * HEXAGONAL_ROW + CORNER]
}

/// The column and the row of the cell that covers `point`. They may lie beyond the lattice.
pub fn cell_at(point: [f64; 2]) -> [i64; 2] {
    let above = row_above(point[1]);
    let [upper, lower] = [above, above + 1].map(|y| [(point[0] - 0.5 * (y & 1) as f64).floor() as i64, y]);
    let distance = |cell| {
        let [x, y] = middle(cell);
        (x - point[0]).powi(2) + (y - point[1]).powi(2)
    };
    if distance(upper) <= distance(lower) { upper } else { lower }
}

/// The last row whose middles lie no further `down` than that.
fn row_above(down: f64) -> i64 {
    ((down - CORNER) / HEXAGONAL_ROW).floor() as i64
}

/// The pixels of a grid's cells as hexagons, in the middle of a picture.
pub(crate) struct Hexagons<'a, G> {
    cells: &'a G,
    pixels: Size,
    /// The pixels across a hexagon.
    scale: f64,
    /// Two rows of cells, which is all that a row of pixels crosses.
    rows: RefCell<[Vec<u8>; 2]>,
}

impl<'a, G: Grid> Hexagons<'a, G> {
    /// Each is `scale` pixels wide.
    pub(crate) fn at_scale(cells: &'a G, scale: u32) -> Self {
        let [width, height] = extent(cells.size()).map(|side| (side * f64::from(scale)).ceil() as u32);
        Self { scale: scale.into(), ..Self::filling(cells, Size { width, height }) }
    }

    /// They are as large as so many `pixels` allow.
    pub(crate) fn filling(cells: &'a G, pixels: Size) -> Self {
        let [width, height] = extent(cells.size());
        let scale = (f64::from(pixels.width) / width).min(f64::from(pixels.height) / height);
        let row = vec![BLANK; cells.size().width as usize];
        Self { cells, pixels, scale, rows: RefCell::new([row.clone(), row]) }
    }
}

impl<G: Grid> Grid for Hexagons<'_, G> {
    fn size(&self) -> Size {
        self.pixels
    }

    fn read_row(&self, y: u32, pixels: &mut [u8]) {
        let size = self.cells.size();
        let [width, height] = extent(size);
        let place = |pixel: u32, pixels: u32, side: f64| {
            (f64::from(pixel) + 0.5 - f64::from(pixels) / 2.0) / self.scale + side / 2.0
        };
        let down = place(y, self.pixels.height, height);
        let above = row_above(down);
        let rows = &mut *self.rows.borrow_mut();
        for (row, y) in rows.iter_mut().zip(above..) {
            match u32::try_from(y).ok().filter(|&y| y < size.height) {
                Some(y) => self.cells.read_row(y, row),
                None => row.fill(BLANK),
            }
        }
        for (pixel, x) in pixels.iter_mut().zip(0..) {
            let [column, row] = cell_at([place(x, self.pixels.width, width), down]);
            let row = &rows[(row - above) as usize];
            *pixel =
                usize::try_from(column).ok().and_then(|column| row.get(column)).copied().unwrap_or(BLANK);
        }
    }
}

#[cfg(test)]
mod tests {
    use biotope_model::Cells;

    use super::*;

    #[test]
    fn each_cell_is_a_hexagon_of_the_same_area_round_its_middle() {
        let cells = Cells::new(Size { width: 3, height: 4 }, (0..12).collect()).unwrap();
        let picture = Cells::of(&Hexagons::at_scale(&cells, 100)).unwrap();
        assert_eq!(picture.size(), Size { width: 350, height: 376 });
        for cell in 0..12 {
            let area = picture.states().iter().filter(|&&ink| ink == cell).count();
            assert!(area.abs_diff(8660) < 60, "cell {cell} has {area} pixels");
            let [x, y] =
                middle([i64::from(cell % 3), i64::from(cell / 3)]).map(|side| (side * 100.0) as usize);
            // A square of this area would end 47 pixels above its middle.
            assert_eq!(picture.states()[(y - 55) * 350 + x], cell);
        }
    }
}
