//! A cell's neighbours from a small table, for the engines that look round a cell at each event.

use super::Space;

/// What stands in the place of a neighbour that would lie beyond a wall.
pub(in crate::lattice) const BEYOND: u32 = u32::MAX;
/// No cell of a lattice has more neighbours, unless the lattice is well mixed.
const MOST: usize = 8;
/// The number of every cell fits so many bits.
const CELL_BITS: u32 = 28;

/// A table of what [`Space::neighbour`] gives. A cell's neighbours lie at offsets that depend only on which of the
/// lattice's four sides it touches.
#[derive(Clone)]
pub(in crate::lattice) struct Neighbours {
    pub(in crate::lattice) space: Space,
    /// How many of a cell's entries count. A well-mixed world has none, since no cell is nearer than another.
    pub(in crate::lattice) directions: usize,
    offsets: [[u32; MOST]; 16],
    /// [`BEYOND`] where a wall is in the way, and otherwise 0.
    walls: [[u32; MOST]; 16],
    inner: Inner,
    /// A cell's number times this, shifted right by `shift`, is its row.
    inverse_width: u64,
    shift: u32,
}

/// The cells away from the sides, which all have the same offsets and meet no wall.
#[derive(Clone, Default)]
struct Inner {
    /// Their first column and row, and how many columns and rows they fill.
    first: [u32; 2],
    extent: [u32; 2],
    offsets: [u32; MOST],
}

impl Neighbours {
    pub(in crate::lattice) fn new(space: Space) -> Self {
        let [width, height] = [space.size.width, space.size.height];
        let shift = CELL_BITS + width.next_power_of_two().ilog2();
        let mut table = Self {
            space,
            directions: if space.is_well_mixed() { 0 } else { space.directions() },
            offsets: [[0; MOST]; 16],
            walls: [[0; MOST]; 16],
            inner: Inner::default(),
            inverse_width: (1u64 << shift).div_ceil(width.into()),
            shift,
        };
        for y in [0, height / 2, height - 1] {
            for x in [0, width / 2, width - 1] {
                let cell = y * width + x;
                let sides = table.sides_touched(cell);
                for direction in 0..table.directions {
                    match space.neighbour(cell as usize, direction) {
                        Some(other) => table.offsets[sides][direction] = (other as u32).wrapping_sub(cell),
                        None => table.walls[sides][direction] = BEYOND,
                    }
                }
            }
        }
        let sides = table.sides_touched(height / 2 * width + width / 2);
        let top = u32::from(!space.is_ring());
        table.inner =
            Inner { first: [1, top], extent: [width - 2, height - 2 * top], offsets: table.offsets[sides] };
        table
    }

    /// The column and the row of `cell`.
    #[inline(always)]
    pub(in crate::lattice) fn place(&self, cell: u32) -> [u32; 2] {
        let y = (u64::from(cell).wrapping_mul(self.inverse_width) >> (self.shift & 63)) as u32;
        [cell.wrapping_sub(y.wrapping_mul(self.space.size.width)), y]
    }

    #[inline(always)]
    fn is_inner(&self, cell: u32) -> bool {
        let ([x, y], Inner { first, extent, .. }) = (self.place(cell), &self.inner);
        x.wrapping_sub(first[0]) < extent[0] && y.wrapping_sub(first[1]) < extent[1]
    }

    /// A bit for each of the left, right, top and bottom.
    #[inline(always)]
    fn sides_touched(&self, cell: u32) -> usize {
        let [x, y] = self.place(cell);
        let size = self.space.size;
        usize::from(x == 0)
            | usize::from(x.wrapping_add(1) == size.width) << 1
            | usize::from(y == 0) << 2
            | usize::from(y.wrapping_add(1) == size.height) << 3
    }

    /// What leads in each direction from a cell away from the sides.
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
        let sides = self.sides_touched(cell);
        cell.wrapping_add(self.offsets[sides][direction % MOST]) | self.walls[sides][direction % MOST]
    }

    /// Each neighbour of `cell`, after the direction in which it lies.
    #[inline(always)]
    pub(in crate::lattice) fn by_direction(&self, cell: u32) -> impl Iterator<Item = (usize, u32)> {
        let sides = self.sides_touched(cell);
        let entries = self.offsets[sides].iter().zip(&self.walls[sides]).take(self.directions);
        let all = entries.map(move |(&offset, &wall)| cell.wrapping_add(offset) | wall);
        all.enumerate().filter(|&(_, other)| other != BEYOND)
    }

    /// Each neighbour of `cell`. On a side of 2, one comes twice.
    #[inline(always)]
    pub(in crate::lattice) fn of(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.by_direction(cell).map(|(_, other)| other)
    }

    /// Calls `visit` with each neighbour of `cell`, and with [`BEYOND`] for each wall. The calls are unrolled.
    #[inline(always)]
    pub(in crate::lattice) fn for_each(&self, cell: u32, mut visit: impl FnMut(u32)) {
        if !self.is_inner(cell) {
            std::hint::cold_path();
            let sides = self.sides_touched(cell);
            let entries = self.offsets[sides].iter().zip(&self.walls[sides]).take(self.directions);
            return entries.for_each(|(&offset, &wall)| visit(cell.wrapping_add(offset) | wall));
        }
        for (pair, offsets) in self.inner.offsets.as_chunks::<2>().0.iter().enumerate() {
            if 2 * pair >= self.directions {
                break;
            }
            visit(cell.wrapping_add(offsets[0]));
            visit(cell.wrapping_add(offsets[1]));
        }
    }

    /// Where `cell` comes to lie if the lattice is shifted round a torus, so that one cell goes `from` there `to` another.
    pub(in crate::lattice) fn moved(&self, cell: u32, from: u32, to: u32) -> u32 {
        if from == to {
            return cell;
        }
        let sides = [self.space.size.width, self.space.size.height];
        let [at, from, to] = [cell, from, to].map(|cell| self.place(cell));
        let [x, y] = [0, 1].map(|axis| (at[axis] + to[axis] + sides[axis] - from[axis]) % sides[axis]);
        y * sides[0] + x
    }

    /// The fewest and the most neighbours that a cell has.
    pub(in crate::lattice) fn degrees(&self) -> [usize; 2] {
        let most = self.space.directions();
        [if self.space.has_walls() { self.of(0).count() } else { most }, most]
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
}
