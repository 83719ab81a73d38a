//! Cuts a world into *patches* whose layers fit a core's caches.
//!
//! A patch's layer has its cells row after row, within a halo as deep as the rates can see. So a neighbour lies at a
//! fixed offset, and an operation runs along the whole layer. What it makes of the halo's outer cells is never used.

use arrayvec::ArrayVec;

use crate::lattice::engine::channels::Channels;
use crate::lattice::model::State;
use crate::lattice::space::Space;
use crate::threads::Threads;

/// About how many cells a patch has, and how many columns if the world is high enough.
const CELLS: usize = 1 << 14;
const COLUMNS: usize = 256;
/// The bytes in a vector.
pub(super) const VECTOR: usize = 64;

#[derive(Clone)]
pub(super) struct Patches {
    space: Space,
    /// The columns and the rows of the world, of a whole patch, and of the halo on each of its sides.
    world: [usize; 2],
    whole: [usize; 2],
    halo: [usize; 2],
}

/// The first column and row of one patch, and how many it has.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    corner: [usize; 2],
    extent: [usize; 2],
}

impl Patches {
    pub(super) fn new(channels: &Channels) -> Self {
        let space = channels.neighbours.space.clone();
        let world = [space.size.width as usize, space.size.height as usize];
        let evenly = |side: usize, most: usize| side.div_ceil(side.div_ceil(most));
        let width = evenly(world[0], COLUMNS.max(CELLS / world[1]));
        let reach = if space.is_well_mixed() { 0 } else { channels.reach() as usize };
        let halo = [reach, if space.is_ring() { 0 } else { reach }];
        Self { space, world, whole: [width, evenly(world[1], CELLS / width)], halo }
    }

    fn across(&self) -> usize {
        self.world[0].div_ceil(self.whole[0])
    }

    pub(super) fn len(&self) -> usize {
        self.across() * self.world[1].div_ceil(self.whole[1])
    }

    pub(super) fn get(&self, number: usize) -> Patch {
        let corner = [number % self.across() * self.whole[0], number / self.across() * self.whole[1]];
        Patch { corner, extent: [0, 1].map(|axis| self.whole[axis].min(self.world[axis] - corner[axis])) }
    }

    /// How far apart the rows of a layer lie.
    fn stride(&self) -> usize {
        self.whole[0] + 2 * self.halo[0]
    }

    /// It is a whole number of vectors.
    pub(super) fn layer_len(&self) -> usize {
        (self.stride() * (self.whole[1] + 2 * self.halo[1])).next_multiple_of(VECTOR)
    }

    /// How far on in a layer a cell's neighbour lies. The others lie as far back.
    pub(super) fn offsets(&self) -> ArrayVec<usize, 4> {
        let forward = self.space.steps().iter().step_by(2);
        forward
            .map(|&[right, down, _]| (down as usize * self.stride()).wrapping_add_signed(right as isize))
            .collect()
    }

    /// Whether its halo reaches beyond a wall.
    pub(super) fn sees_a_wall(&self, Patch { corner, extent }: Patch) -> bool {
        let crosses = |axis: usize| {
            corner[axis] < self.halo[axis] || corner[axis] + extent[axis] + self.halo[axis] > self.world[axis]
        };
        self.space.has_walls() && (crosses(0) || crosses(1))
    }

    /// Gives all of `layer` but the patch's own cells this `byte`.
    pub(super) fn fill_halo(&self, patch: Patch, layer: &mut [u8], byte: u8) {
        let mut start = 0;
        for row in self.own_rows(patch) {
            layer[start..row.start].fill(byte);
            start = row.end;
        }
        layer[start..].fill(byte);
    }

    /// Where each row of the patch's own cells lies in a layer.
    pub(super) fn own_rows(&self, patch: Patch) -> impl Iterator<Item = std::ops::Range<usize>> {
        let first = self.halo[1] * self.stride() + self.halo[0];
        (first..)
            .step_by(self.stride())
            .take(patch.extent[1])
            .map(move |start| start..start + patch.extent[0])
    }

    /// The column or the row of the world that lies so far into a layer along one `axis`, if the world were a torus.
    /// It also tells whether that is within any walls.
    fn locate(&self, patch: Patch, axis: usize, at: usize) -> (usize, bool) {
        let (place, side) =
            ((patch.corner[axis] + at) as isize - self.halo[axis] as isize, self.world[axis] as isize);
        if (0..side).contains(&place) {
            (place as usize, true)
        } else {
            (place.rem_euclid(side) as usize, !self.space.has_walls())
        }
    }

    /// The number in the world of the cell at this `index` of a layer.
    pub(super) fn cell_at(&self, patch: Patch, index: usize) -> usize {
        let [x, y] = [(0, index % self.stride()), (1, index / self.stride())]
            .map(|(axis, at)| self.locate(patch, axis, at).0);
        y * self.world[0] + x
    }

    /// Fills `layer` from the world's `cells`.
    pub(super) fn copy_states(&self, patch: Patch, cells: &[State], layer: &mut [State]) {
        let (halo, width) = (self.halo[0], patch.extent[0]);
        for (at, row) in
            layer.chunks_exact_mut(self.stride()).take(patch.extent[1] + 2 * self.halo[1]).enumerate()
        {
            let source = &cells[self.locate(patch, 1, at).0 * self.world[0]..][..self.world[0]];
            if let Some(all) = patch.corner[0]
                .checked_sub(halo)
                .and_then(|first| source.get(first..first + width + 2 * halo))
            {
                row[..all.len()].copy_from_slice(all);
                continue;
            }
            row[halo..][..width].copy_from_slice(&source[patch.corner[0]..][..width]);
            for at in (0..halo).chain(halo + width..2 * halo + width) {
                row[at] = source[self.locate(patch, 0, at).0];
            }
        }
    }

    /// Makes `layer` all ones within the walls, and 0 beyond them.
    pub(super) fn mark_inside(&self, patch: Patch, layer: &mut [u8]) {
        let (halo, width) = (self.halo[0], patch.extent[0]);
        for (at, row) in layer.chunks_exact_mut(self.stride()).enumerate() {
            row.fill(u8::from(self.locate(patch, 1, at).1).wrapping_neg());
            for at in
                (0..halo).chain(halo + width..2 * halo + width).filter(|&at| !self.locate(patch, 0, at).1)
            {
                row[at] = 0;
            }
        }
    }

    /// Fills `layer` with the `value` at each cell's column and row.
    pub(super) fn copy_places(&self, patch: Patch, layer: &mut [f64], value: impl Fn([u32; 3]) -> f64) {
        for (y, row) in layer.chunks_exact_mut(self.stride()).enumerate() {
            let y = self.locate(patch, 1, y).0 as u32;
            for (x, place) in row.iter_mut().enumerate() {
                *place = value([self.locate(patch, 0, x).0 as u32, y, 0]);
            }
        }
    }

    /// What the states of one patch take at two a byte. The second half of each row lies in the high bits of its first.
    pub(super) fn packed_bytes(&self) -> usize {
        self.whole[0].div_ceil(2) * self.whole[1]
    }

    #[inline(always)]
    pub(super) fn pack(&self, patch: Patch, layer: &[State], packed: &mut [u8]) {
        for (row, packed) in self.own_rows(patch).zip(packed.chunks_mut(self.whole[0].div_ceil(2))) {
            let (low, high) = layer[row].split_at(patch.extent[0].div_ceil(2));
            packed[low.len() - 1] = low[low.len() - 1];
            for (packed, (low, high)) in packed.iter_mut().zip(low.iter().zip(high)) {
                *packed = low | high << 4;
            }
        }
    }

    /// Gives the world's `cells` the `packed` states of all patches.
    pub(super) fn unpack(&self, packed: &[u8], cells: &mut [State], threads: Threads) {
        let bands = cells
            .chunks_mut(self.world[0] * self.whole[1])
            .zip(packed.chunks(self.across() * self.packed_bytes()));
        let packed_row = self.whole[0].div_ceil(2);
        threads.map(bands, &mut Vec::new(), <()>::default, |(), (band, packed)| {
            for (y, row) in band.chunks_mut(self.world[0]).enumerate() {
                for (piece, packed) in row.chunks_mut(self.whole[0]).zip(packed.chunks(self.packed_bytes())) {
                    let (low, high) = piece.split_at_mut(piece.len().div_ceil(2));
                    let packed = &packed[y * packed_row..];
                    low.iter_mut().zip(packed).for_each(|(state, both)| *state = both & 15);
                    high.iter_mut().zip(packed).for_each(|(state, both)| *state = both >> 4);
                }
            }
        });
    }
}
