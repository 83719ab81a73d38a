//! Finding the cells of a picture that was exported with several pixels a cell.

use biotope_model::{Cells, Size};

use crate::picture::SCALE;

/// If `pixels` are made of squares of one state each, the largest side of those, and a cell for each square.
pub fn undo_enlargement(pixels: &Cells) -> Option<(u32, Cells)> {
    let Size { width, height } = pixels.dimensions().layer();
    let rows = || pixels.states().chunks(width as usize);
    let is_made_of_squares = |&side: &u32| {
        let side = side as usize;
        rows().all(|row| row.chunks(side).all(|run| run.iter().all(|&state| state == run[0])))
            && rows().enumerate().all(|(y, row)| rows().nth(y - y % side) == Some(row))
    };
    let sides = (2..=SCALE.max as u32).rev().filter(|&side| width % side == 0 && height % side == 0);
    let side = sides.filter(|&side| side < width).find(is_made_of_squares)?;
    let states = rows().step_by(side as usize).flat_map(|row| row.iter().step_by(side as usize)).copied();
    let cells = Cells::new(Size { width: width / side, height: height / side }, states.collect()).ok()?;
    Some((side, cells))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(width: u32, digits: &str) -> Cells {
        let states = Vec::from_iter(digits.bytes().map(|digit| digit - b'0'));
        Cells::new(Size { width, height: states.len() as u32 / width }, states).unwrap()
    }

    #[test]
    fn only_whole_squares_become_cells() {
        assert_eq!(undo_enlargement(&cells(6, "001122001122")), Some((2, cells(3, "012"))));
        assert_eq!(undo_enlargement(&cells(6, "001122001100")), None);
        assert_eq!(undo_enlargement(&cells(6, "011122011122")), None);
    }
}
