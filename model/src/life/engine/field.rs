//! The cells of a bounded world and their ages, as five planes of bits.
//!
//! ```text
//!          4 words  | whole vectors                  |
//! above  [ spare    | ghost row                      ]
//! row 0  [ spare  g | cells ...... g  spare          ]
//! ...
//! below  [ spare    | ghost row                      ]  and 4 spare words
//! ```
//!
//! Between steps every bit but the cells' is 0, so a bounded world has dead neighbours all round.
//! For a torus, a step first fills the ghost rows and the ghost bits g from the opposite side.

use std::io::{self, Read, Write};
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::bits::{self, WORD};
use super::compiled::Compiled;
use super::kernel::{self, Conway, LANES, StoredSum};
use crate::area::{Area, Cell};
use crate::grid::Grid;
use crate::life::pattern::Pattern;
use crate::memory::{OutOfMemory, Pages};

pub(in crate::life) struct Field {
    area: Area,
    /// The words from the start of one row to the start of the next.
    stride: usize,
    /// Who is alive, then the four bits of their ages, lowest first.
    planes: [Pages<u64>; 5],
    /// The kernel's scratch space.
    sums: Vec<[StoredSum; 2]>,
    vectors: Level,
}

impl Field {
    pub(in crate::life) fn dead(area: Area) -> Result<Self, OutOfMemory> {
        let stride = LANES + (area.size.width as usize).div_ceil(WORD).next_multiple_of(LANES);
        let plane = || Pages::zeroed(stride * (area.size.height as usize + 2) + LANES);
        let planes = [plane()?, plane()?, plane()?, plane()?, plane()?];
        Ok(Self { area, stride, planes, sums: Vec::new(), vectors: Level::new() })
    }

    /// The plane of who is alive.
    pub(in crate::life) fn alive(&self) -> &Pages<u64> {
        &self.planes[0]
    }

    pub(in crate::life) fn bytes(&self) -> usize {
        self.planes.iter().map(|plane| size_of_val(&**plane)).sum()
    }

    pub(in crate::life) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let [alive, ones, twos, fours, eights] = self.planes.each_ref().map(Pages::try_clone);
        Ok(Self { planes: [alive?, ones?, twos?, fours?, eights?], sums: Vec::new(), ..*self })
    }

    /// Row `y` of `plane`, which is empty outside the field.
    #[inline(always)]
    fn row<'a>(&self, plane: &'a [u64], y: i64) -> &'a [u64] {
        let row =
            usize::try_from(y - self.area.corner.y).ok().filter(|&row| row < self.area.size.height as usize);
        row.map_or(&[], |row| &plane[(row + 1) * self.stride + LANES..][..self.stride - LANES])
    }

    /// Each word with cells of `area`: their row, its index, its first cell's column, and their bits.
    fn words_of(&self, area: Area) -> impl Iterator<Item = (i64, usize, i64, u64)> + use<> {
        let area = self.area.overlap(area);
        let corner = self.area.corner;
        let stride = self.stride;
        let (rows, words) = self.span(area);
        rows.flat_map(move |row| {
            words.clone().map(move |word| {
                let start = corner.x + (word * WORD) as i64;
                (
                    corner.y + row as i64,
                    (row + 1) * stride + LANES + word,
                    start,
                    bits::mask(start, area.corner.x, area.end().x),
                )
            })
        })
    }

    /// The rows and the words of a row that hold cells of `area`.
    fn span(&self, area: Area) -> (Range<usize>, Range<usize>) {
        let Area { corner, size } = self.area.overlap(area);
        if size.area() == 0 {
            return (0..0, 0..0);
        }
        let left = (corner.x - self.area.corner.x) as usize;
        let top = (corner.y - self.area.corner.y) as usize;
        (top..top + size.height as usize, left / WORD..(left + size.width as usize).div_ceil(WORD))
    }

    /// Brings the live cells of `pattern` to life at age 1, or kills them. Those that are alive
    /// already keep their age. Returns how many lay in the field.
    pub(in crate::life) fn stamp(&mut self, pattern: &Pattern, corner: Cell, alive: bool) -> u64 {
        let mut stamped = 0;
        self.words_of(Area { corner, size: pattern.size() }).for_each(|(y, word, start, mask)| {
            let cells = bits::word_at(pattern.row((y - corner.y) as u32), start - corner.x) & mask;
            stamped += u64::from(cells.count_ones());
            if alive {
                self.planes[1][word] |= cells & !self.planes[0][word];
                self.planes[0][word] |= cells;
            } else {
                for plane in &mut self.planes {
                    plane[word] &= !cells;
                }
            }
        });
        stamped
    }

    /// The mask of the living among the 64 cells from `start` on.
    #[inline(always)]
    pub(in crate::life) fn alive_at(&self, start: Cell) -> u64 {
        bits::word_at(self.row(&self.planes[0], start.y), start.x - self.area.corner.x)
    }

    /// Adds to the masks of the living, of ages 6 and over, and of ages 11 and over. `classes` has those
    /// three for each 64 cells from `start` on.
    pub(in crate::life) fn add_classes(&self, start: Cell, classes: &mut [[u64; 3]]) {
        let [alive, ages @ ..] = self.planes.each_ref().map(|plane| self.row(plane, start.y));
        for (classes, x) in classes.iter_mut().zip((start.x - self.area.corner.x..).step_by(WORD)) {
            let alive = bits::word_at(alive, x);
            if alive != 0 {
                let ages = ages.map(|row| bits::word_at(row, x));
                classes[0] |= alive;
                classes[1] |= kernel::is_old(ages);
                classes[2] |= kernel::is_prime(ages);
            }
        }
    }

    /// Counts the living, ages 6 and over, and ages 11 and over.
    pub(in crate::life) fn census(&self) -> [u64; 3] {
        let [alive, ones, twos, fours, eights] = self.planes.each_ref().map(|plane| &plane[..]);
        let mut counts = [0; 3];
        dispatch!(self.vectors, _simd => {
            for ((((&alive, &one), &two), &four), &eight) in alive.iter().zip(ones).zip(twos).zip(fours).zip(eights) {
                counts[0] += u64::from(alive.count_ones());
                counts[1] += u64::from(kernel::is_old([one, two, four, eight]).count_ones());
                counts[2] += u64::from(kernel::is_prime([one, two, four, eight]).count_ones());
            }
        });
        counts
    }

    pub(in crate::life) fn bounding_box(&self) -> Option<Area> {
        let corner = self.area.corner;
        let found = bits::bounding_box((corner.y..self.area.end().y).map(|y| self.row(&self.planes[0], y)))?;
        Some(Area { corner: found.corner.moved(corner.x, corner.y), ..found })
    }

    /// One generation. Ages are left as they are.
    pub(in crate::life) fn step(&mut self, rule: &mut Compiled, wraps: bool) {
        let stride = self.stride;
        let width = self.area.size.width as usize;
        let height = self.area.size.height as usize;
        let alive = &mut *self.planes[0];
        if wraps {
            wrap(alive, stride, width, height);
        }
        // Each line starts with the word before its row, and so has room for the word after.
        let lines = alive[LANES - 1..].chunks_exact_mut(stride).map(|line| &mut line[..stride - LANES + 2]);
        let last_cells = std::array::from_fn(|lane| {
            bits::mask(((stride - 2 * LANES + lane) * WORD) as i64, 0, width as i64)
        });
        let sums = &mut self.sums;
        match rule {
            Compiled::Conway => {
                dispatch!(self.vectors, simd => kernel::step(simd, &Conway, lines, last_cells, sums));
            }
            Compiled::Totalistic(table) => {
                dispatch!(self.vectors, simd => kernel::step(simd, table, lines, last_cells, sums));
            }
            Compiled::Isotropic(circuit) => {
                dispatch!(self.vectors, _simd => circuit.step_lines(lines, last_cells));
            }
        }
        if wraps {
            clear_ghosts(alive, stride, width, height);
        }
    }

    pub(in crate::life) fn forget_ages(&mut self) {
        for plane in &mut self.planes[1..] {
            plane.fill(0);
        }
    }

    pub(in crate::life) fn grow_older(&mut self) {
        let [alive, ones, twos, fours, eights] = self.planes.each_mut().map(|plane| &mut plane[..]);
        dispatch!(self.vectors, _simd => kernel::grow_older(alive, [ones, twos, fours, eights]));
    }

    /// Writes row after row. For each 64 cells from the left, it writes one word of each plane.
    pub(in crate::life) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut words = self.words_of(self.area);
        words.try_for_each(|(_, word, ..)| {
            out.write_all(self.planes.each_ref().map(|plane| plane[word].to_le_bytes()).as_flattened())
        })
    }

    /// Bits outside the area and ages of dead cells are dropped. The checksum reports such damage.
    pub(in crate::life) fn read(area: Area, file: &mut impl Read) -> io::Result<Self> {
        let mut field = Self::dead(area)?;
        for (_, word, _, mask) in field.words_of(area) {
            let mut bytes = [[0; 8]; 5];
            file.read_exact(bytes.as_flattened_mut())?;
            let alive = u64::from_le_bytes(bytes[0]) & mask;
            for (plane, bytes) in field.planes.iter_mut().zip(bytes) {
                plane[word] = u64::from_le_bytes(bytes) & alive;
            }
        }
        Ok(field)
    }
}

fn wrap(alive: &mut [u64], stride: usize, width: usize, height: usize) {
    let lines = &mut alive[LANES - 1..];
    for line in lines.chunks_exact_mut(stride).skip(1).take(height) {
        line[0] = line[1 + (width - 1) / WORD] >> ((width - 1) % WORD) << (WORD - 1);
        line[1 + width / WORD] |= (line[1] & 1) << (width % WORD);
    }
    lines.copy_within(height * stride..(height + 1) * stride, 0);
    lines.copy_within(stride..2 * stride, (height + 1) * stride);
}

fn clear_ghosts(alive: &mut [u64], stride: usize, width: usize, height: usize) {
    for line in alive[LANES - 1..].chunks_exact_mut(stride).skip(1).take(height) {
        line[0] = 0;
        line[1 + width / WORD] &= !(u64::MAX << (width % WORD));
    }
    alive[..LANES - 1 + stride].fill(0);
    alive[LANES - 1 + (height + 1) * stride..].fill(0);
}
