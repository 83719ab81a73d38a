//! A cell's neighbours from small tables, for the engines that look round a cell at each event.

use super::Space;

/// What stands in the place of a neighbour that would lie beyond a wall, or outside the map.
pub(in crate::lattice) const BEYOND: u32 = u32::MAX;
/// No cell of a [square](Space::is_square) has more neighbours, unless it is well mixed.
const MOST: usize = 8;
/// The number of every cell fits so many bits.
const CELL_BITS: u32 = 28;
/// The offset that leads through a wall. It makes the number of any cell negative.
const WALL: u32 = 1 << 31;

/// What [`Space::neighbour`] gives, found faster. On a square, a cell's neighbours lie at offsets that depend only on
/// which of the four sides it touches. On any other lattice, those of the cells away from the sides do.
#[derive(Clone)]
pub(in crate::lattice) struct Neighbours {
    pub(in crate::lattice) space: Space,
    /// The most that a cell has. A well-mixed world has none, since no cell is nearer than another.
    pub(in crate::lattice) directions: usize,
    degrees: [usize; 2],
    is_square: bool,
    offsets: [[u32; MOST]; 16],
    inner: Inner,
    /// On another lattice, the offsets in an even row and in an odd one.
    of_rows: [Vec<u32>; 2],
    by_width: Divisor,
    by_height: Divisor,
}

/// The cells of a square away from its sides, which all have the same offsets and meet no wall.
#[derive(Clone, Default)]
struct Inner {
    /// Their first column and row, and how many columns and rows they fill.
    first: [u32; 2],
    extent: [u32; 2],
    offsets: [u32; MOST],
}

/// Divides the number of a cell by multiplying.
#[derive(Clone, Copy)]
struct Divisor {
    divisor: u32,
    inverse: u64,
    shift: u32,
}

impl Divisor {
    fn new(divisor: u32) -> Self {
        let shift = CELL_BITS + divisor.next_power_of_two().ilog2();
        Self { divisor, inverse: (1u64 << shift).div_ceil(divisor.into()), shift }
    }

    /// The remainder and the quotient.
    #[inline(always)]
    fn split(self, number: u32) -> [u32; 2] {
        let quotient = (u64::from(number).wrapping_mul(self.inverse) >> (self.shift & 63)) as u32;
        [number.wrapping_sub(quotient.wrapping_mul(self.divisor)), quotient]
    }
}

/// The neighbours of one cell.
#[derive(Clone, Copy)]
struct Around<'a> {
    base: u32,
    /// One for each direction.
    offsets: &'a [u32],
    detour: Detour<'a>,
}

/// What else than a sum of the base and an offset it takes to find a neighbour.
#[derive(Clone, Copy)]
enum Detour<'a> {
    None,
    /// The sum is an index of the lattice, and this has the cell at each.
    Map(&'a [u32]),
    /// The base is a cell near a side, and the space must be asked.
    Space(&'a Space),
}

impl Around<'_> {
    #[inline(always)]
    fn get(self, direction: usize) -> u32 {
        let sum = self.base.wrapping_add(self.offsets[direction]);
        match self.detour {
            Detour::None => (sum as i32).max(BEYOND as i32) as u32,
            Detour::Map(cells_at) => cells_at[sum as usize],
            Detour::Space(space) => {
                space.neighbour(self.base as usize, direction).map_or(BEYOND, |cell| cell as u32)
            }
        }
    }
}

impl Neighbours {
    pub(in crate::lattice) fn new(space: &Space) -> Self {
        let [width, height, _] = space.size.sides();
        let offset = |row: u32, &step: &[i32; 3]| {
            ((step[2] * height as i32 + step[1]).wrapping_mul(width as i32) + space.columns_of(step, row))
                as u32
        };
        let mut table = Self {
            space: space.clone(),
            directions: if space.is_well_mixed() { 0 } else { space.directions() },
            degrees: space.degrees(),
            is_square: space.is_square(),
            offsets: [[0; MOST]; 16],
            inner: Inner::default(),
            of_rows: Default::default(),
            by_width: Divisor::new(width),
            by_height: Divisor::new(height),
        };
        if table.is_square {
            table.fill_for_a_square();
        } else if !space.is_well_mixed() {
            table.of_rows = [0, 1].map(|row| space.steps.iter().map(|step| offset(row, step)).collect());
        }
        table
    }

    fn fill_for_a_square(&mut self) {
        let [width, height, _] = self.space.size.sides();
        for y in [0, height / 2, height - 1] {
            for x in [0, width / 2, width - 1] {
                let cell = y * width + x;
                for direction in 0..self.directions {
                    let other = self.space.neighbour(cell as usize, direction);
                    self.offsets[self.sides_touched(cell)][direction] =
                        other.map_or(WALL, |other| (other as u32).wrapping_sub(cell));
                }
            }
        }
        let offsets = self.offsets[self.sides_touched(height / 2 * width + width / 2)];
        let top = u32::from(!self.space.is_ring());
        self.inner = Inner { first: [1, top], extent: [width - 2, height - 2 * top], offsets };
    }

    /// The column, the row and the layer of `cell`.
    #[inline(always)]
    pub(in crate::lattice) fn place(&self, cell: u32) -> [u32; 3] {
        self.place_at(self.index_of(cell))
    }

    #[inline(always)]
    fn index_of(&self, cell: u32) -> u32 {
        self.space.inside.as_ref().map_or(cell, |inside| inside.places[cell as usize])
    }

    #[inline(always)]
    fn place_at(&self, index: u32) -> [u32; 3] {
        let [x, row] = self.by_width.split(index);
        let [y, z] = self.by_height.split(row);
        [x, y, z]
    }

    /// No cell is, unless the lattice is a square.
    #[inline(always)]
    fn is_inner(&self, cell: u32) -> bool {
        let ([x, y], Inner { first, extent, .. }) = (self.by_width.split(cell), &self.inner);
        x.wrapping_sub(first[0]) < extent[0] && y.wrapping_sub(first[1]) < extent[1]
    }

    /// A bit for each of the left, right, top and bottom of a square.
    #[inline(always)]
    fn sides_touched(&self, cell: u32) -> usize {
        let [x, y] = self.by_width.split(cell);
        let size = self.space.size;
        usize::from(x == 0)
            | usize::from(x.wrapping_add(1) == size.width) << 1
            | usize::from(y == 0) << 2
            | usize::from(y.wrapping_add(1) == size.height) << 3
    }

    #[inline(always)]
    fn around(&self, cell: u32) -> Around<'_> {
        if !self.is_square {
            return self.around_elsewhere(cell);
        }
        let offsets = &self.offsets[self.sides_touched(cell)][..self.directions.min(MOST)];
        Around { base: cell, offsets, detour: Detour::None }
    }

    #[inline(never)]
    fn around_elsewhere(&self, cell: u32) -> Around<'_> {
        let space = &self.space;
        if space.is_network() {
            return Around { base: 0, offsets: space.linked(cell), detour: Detour::None };
        }
        let index = self.index_of(cell);
        let (place, sides) = (self.place_at(index), space.size.sides());
        let offsets = &self.of_rows[place[1] as usize % 2];
        let is_near_a_side = |axis: usize| {
            sides[axis] > 1 && (place[axis] < space.radius || place[axis] + space.radius >= sides[axis])
        };
        match &space.inside {
            _ if (0..3).any(is_near_a_side) => Around { base: cell, offsets, detour: Detour::Space(space) },
            Some(inside) => Around { base: index, offsets, detour: Detour::Map(&inside.cells_at) },
            None => Around { base: cell, offsets, detour: Detour::None },
        }
    }

    /// What leads in each direction from a cell of a square away from its sides.
    pub(in crate::lattice) fn inner_offsets(&self) -> [u32; MOST] {
        self.inner.offsets
    }

    /// The neighbour of `cell` in one `direction`, or [`BEYOND`].
    #[inline(always)]
    pub(in crate::lattice) fn towards(&self, cell: u32, direction: usize) -> u32 {
        // A processor guesses this branch, and need not wait for the division.
        if self.is_inner(cell) {
            return cell.wrapping_add(self.inner.offsets[direction % MOST]);
        }
        std::hint::cold_path();
        let around = self.around(cell);
        if direction < around.offsets.len() { around.get(direction) } else { BEYOND }
    }

    /// Each neighbour of `cell`, after the direction in which it lies.
    #[inline(always)]
    pub(in crate::lattice) fn by_direction(&self, cell: u32) -> impl Iterator<Item = (usize, u32)> {
        let around = self.around(cell);
        (0..around.offsets.len())
            .map(move |direction| (direction, around.get(direction)))
            .filter(|&(_, other)| other != BEYOND)
    }

    /// Each neighbour of `cell`. On a side of 2, one comes twice.
    #[inline(always)]
    pub(in crate::lattice) fn of(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.by_direction(cell).map(|(_, other)| other)
    }

    /// Adds each neighbour of `cell` to `cells`.
    #[inline(always)]
    pub(in crate::lattice) fn add_to(&self, cell: u32, cells: &mut Vec<u32>) {
        match self.around(cell) {
            Around { base, offsets, detour: Detour::None } if !self.is_square => {
                cells.extend(offsets.iter().map(|&offset| base.wrapping_add(offset)));
            }
            _ => cells.extend(self.of(cell)),
        }
    }

    /// Calls `visit` with each neighbour of `cell`, and with [`BEYOND`] for each wall. On a square the calls are unrolled.
    #[inline(always)]
    pub(in crate::lattice) fn for_each(&self, cell: u32, mut visit: impl FnMut(u32)) {
        if !self.is_inner(cell) {
            std::hint::cold_path();
            let around = self.around(cell);
            return (0..around.offsets.len()).for_each(|direction| visit(around.get(direction)));
        }
        for (pair, offsets) in self.inner.offsets.as_chunks::<2>().0.iter().enumerate() {
            if 2 * pair >= self.directions {
                break;
            }
            visit(cell.wrapping_add(offsets[0]));
            visit(cell.wrapping_add(offsets[1]));
        }
    }

    /// Where `cell` comes to lie if a square is shifted round a torus, so that one cell goes `from` there `to` another.
    pub(in crate::lattice) fn moved(&self, cell: u32, from: u32, to: u32) -> u32 {
        if from == to {
            return cell;
        }
        let sides = self.space.size.sides();
        let [at, from, to] = [cell, from, to].map(|cell| self.place(cell));
        let [x, y] = [0, 1].map(|axis| (at[axis] + to[axis] + sides[axis] - from[axis]) % sides[axis]);
        y * sides[0] + x
    }

    /// The fewest and the most neighbours that a cell has.
    pub(in crate::lattice) fn degrees(&self) -> [usize; 2] {
        self.degrees
    }

    /// About how many neighbours a cell has that must be looked at, for estimates of work.
    pub(in crate::lattice) fn usual_degree(&self) -> f64 {
        self.space.mean_directions().min(self.directions as f64).max(2.0)
    }

    /// Adds to `cells` all that lie up to so many `steps` from one of them, and leaves each once, in ascending order.
    pub(in crate::lattice) fn widen(&self, cells: &mut Vec<u32>, steps: u32) {
        for step in 0..=steps {
            cells.sort_unstable();
            cells.dedup();
            if step < steps {
                for index in 0..cells.len() {
                    cells.extend(self.of(cells[index]));
                }
            }
        }
    }

    /// About how many cells that makes of one.
    pub(in crate::lattice) fn cells_within(&self, steps: u32) -> f64 {
        let space = &self.space;
        if self.is_square {
            let mut cells = vec![space.cells() as u32 / 2];
            self.widen(&mut cells, steps);
            return cells.len() as f64;
        }
        let [degree, steps] = [self.usual_degree(), steps.into()];
        let axes = space.size.sides().iter().filter(|&&side| side > 1).count() as f64;
        let others =
            if space.is_network() { libm::pow(degree, steps) } else { degree * libm::pow(steps, axes) };
        (1.0 + others).min(space.cells() as f64)
    }
}
