//! The cells that a round brush covers as it moves.

use biotope_model::Size;
use biotope_model::lattice::HEXAGONAL_ROW;

use crate::picture::network::Fitted;

/// One straight move of a brush.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dab {
    /// The state that it paints.
    pub(crate) state: u8,
    /// Its width in cells.
    pub(crate) diameter: u32,
    /// Where it begins and ends, across and down, as shares of a world's sides. So one dab suits two
    /// worlds of different sizes.
    pub(crate) ends: [[f64; 2]; 2],
}

impl Dab {
    /// A dab with these fields.
    pub fn new(state: u8, diameter: u32, ends: [[f64; 2]; 2]) -> Self {
        Self { state, diameter, ends }
    }

    /// Its state, and the nodes whose discs it touches. Those are `fitted` into a square of this `side`, in cells.
    pub fn on_nodes(self, fitted: &Fitted, side: f32) -> (u8, Vec<u32>) {
        let [from, to] = self.ends.map(|end| end.map(|share| share * f64::from(side)));
        let reach = f64::from(self.diameter) / 2.0 + f64::from(fitted.radius);
        let touched = (0..)
            .zip(&fitted.middles)
            .filter(|(_, middle)| distance(middle.map(f64::from), from, to) <= reach);
        (self.state, touched.map(|(node, _)| node).collect())
    }

    /// The cells whose middles it passes over in a world of `size`. It moves from the middle of one cell to
    /// that of another, so the thinnest brush leaves no gaps.
    pub(super) fn cells(self, size: Size, is_hexagonal: bool) -> impl Iterator<Item = [u32; 2]> {
        let sides = [f64::from(size.width), f64::from(size.height)];
        let (row_height, shift) = if is_hexagonal { (HEXAGONAL_ROW, 0.5) } else { (1.0, 0.0) };
        let middle = move |[x, y]: [f64; 2]| [x + shift * y.rem_euclid(2.0), y * row_height];
        let [from, to] = self.ends.map(|end| middle([0, 1].map(|axis| (end[axis] * sides[axis]).floor())));
        let radius = f64::from(self.diameter) / 2.0;
        let within = |low: f64, high: f64, side: f64| {
            low.ceil().max(0.0) as u32..(high.floor() + 1.0).min(side) as u32
        };
        let [top, bottom] =
            [from[1].min(to[1]) - radius, from[1].max(to[1]) + radius].map(|it| it / row_height);
        within(top, bottom, sides[1]).flat_map(move |y| {
            let [left, right] = columns_near(f64::from(y) * row_height, radius, from, to);
            let is_covered = move |&x: &u32| distance(middle([x, y].map(f64::from)), from, to) <= radius;
            within(left - radius - shift, right + radius, sides[0]).filter(is_covered).map(move |x| [x, y])
        })
    }
}

/// The least and the greatest x of the part of a line that lies within `reach` of row `y`.
fn columns_near(y: f64, reach: f64, from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    let shares = if from[1] == to[1] {
        [0.0, 1.0]
    } else {
        [y - reach, y + reach].map(|row| ((row - from[1]) / (to[1] - from[1])).clamp(0.0, 1.0))
    };
    let [first, second] = shares.map(|share| from[0] + share * (to[0] - from[0]));
    [first.min(second), first.max(second)]
}

/// From `point` to the nearest place on a line.
fn distance(point: [f64; 2], from: [f64; 2], to: [f64; 2]) -> f64 {
    let along = [to[0] - from[0], to[1] - from[1]];
    let offset = [point[0] - from[0], point[1] - from[1]];
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    let share = if from == to { 0.0 } else { (dot(offset, along) / dot(along, along)).clamp(0.0, 1.0) };
    let aside = [offset[0] - share * along[0], offset[1] - share * along[1]];
    dot(aside, aside).sqrt()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SIZE: Size = Size { width: 40, height: 20 };

    fn dab(diameter: u32, ends: [[i32; 2]; 2]) -> Vec<[u32; 2]> {
        let ends = ends.map(|[x, y]| [(f64::from(x) + 0.3) / 40.0, (f64::from(y) + 0.8) / 20.0]);
        Dab::new(1, diameter, ends).cells(SIZE, false).collect()
    }

    #[test]
    fn the_thinnest_brush_paints_the_cell_under_it_and_a_line_without_gaps() {
        assert_eq!(dab(1, [[7, 3]; 2]), [[7, 3]]);
        let line = dab(1, [[0, 0], [39, 13]]);
        assert!((0..40).all(|column| line.iter().any(|&[x, _]| x == column)));
    }

    #[test]
    fn on_hexagons_a_brush_of_three_covers_a_cell_and_its_six_neighbours() {
        let covered = Vec::from_iter(Dab::new(1, 3, [[5.5 / 40.0, 3.5 / 20.0]; 2]).cells(SIZE, true));
        assert_eq!(covered, [[5, 2], [6, 2], [4, 3], [5, 3], [6, 3], [5, 4], [6, 4]]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn it_covers_what_a_search_of_all_cells_finds(diameter in 1..30u32, ends in [[-20..60i32, -20..40i32], [-20..60, -20..40]]) {
            let [from, to] = ends.map(|end| end.map(f64::from));
            let all = (0..SIZE.height).flat_map(|y| (0..SIZE.width).map(move |x| [x, y]));
            let covered = all.filter(|cell| distance(cell.map(f64::from), from, to) <= f64::from(diameter) / 2.0);
            prop_assert_eq!(dab(diameter, ends), Vec::from_iter(covered));
        }
    }
}
