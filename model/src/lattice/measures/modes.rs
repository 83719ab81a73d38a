//! The modes of a field on a lattice: travelling waves on a torus, and standing ones between walls.
//!
//! Along a side of n cells, a torus has the modes exp(2πi m x / n), and walls have cos(π m (x + ½) / n). Those
//! join no edge to its opposite. Both are scaled so that white noise has the same power in every mode.
//!
//! The rows of a hexagonal lattice lie closer than its columns, and by turns a quarter of a cell to the left and to the
//! right. The second matters only to short waves, so a field that is smoothed may pass it over.

use std::f64::consts::{PI, SQRT_2};
use std::sync::Arc;

use rustfft::num_complex::Complex64;
use rustfft::{Fft, FftDirection, FftPlannerScalar};

use crate::lattice::space::Space;
use crate::memory::OutOfMemory;
use crate::memory::growth::{check_free, collected};

/// So many columns are transformed together, so that whole cache lines are read.
const COLUMNS_AT_ONCE: usize = 8;
/// The most numbers for each of its points that a plan of the FFT takes, with its working space.
const PLAN_NUMBERS_A_POINT: usize = 12;

/// Transforms `field`, row after row, without normalising it. All rows are taken to begin at the same place.
pub(super) fn transform(
    field: &mut [Complex64],
    space: &Space,
    direction: FftDirection,
) -> Result<(), OutOfMemory> {
    Lines::new(space.size.width as usize, space, direction)?.transform(field);
    transform_across_rows(field, space, direction)
}

/// The forward transform of `field`, with each cell at its true place.
pub(super) fn transform_truly(field: &mut [Complex64], space: &Space) -> Result<(), OutOfMemory> {
    if !space.is_hexagonal() {
        return transform(field, space, FftDirection::Forward);
    }
    let mut rows = Lines::new(space.size.width as usize, space, FftDirection::Forward)?;
    for (row, shift) in field.chunks_mut(space.size.width as usize).zip([-0.25, 0.25].into_iter().cycle()) {
        rows.transform_shifted(row, shift);
    }
    transform_across_rows(field, space, FftDirection::Forward)
}

fn transform_across_rows(
    field: &mut [Complex64],
    space: &Space,
    direction: FftDirection,
) -> Result<(), OutOfMemory> {
    let [width, height, depth] = space.size.sides().map(|side| side as usize);
    for (stride, length) in
        [(width, height), (width * height, depth)].into_iter().filter(|&(_, length)| length > 1)
    {
        let mut lines = Lines::new(length, space, direction)?;
        for block in field.chunks_mut(stride * length) {
            transform_columns(block, stride, &mut lines)?;
        }
    }
    Ok(())
}

/// Transforms each column of a `block` whose rows have this `width`.
fn transform_columns(
    block: &mut [Complex64],
    width: usize,
    of_columns: &mut Lines,
) -> Result<(), OutOfMemory> {
    let height = block.len() / width;
    for left in (0..width).step_by(COLUMNS_AT_ONCE) {
        let count = COLUMNS_AT_ONCE.min(width - left);
        let mut columns = collected(count * height, std::iter::repeat(Complex64::ZERO))?;
        for (y, row) in block.chunks(width).enumerate() {
            for column in 0..count {
                columns[column * height + y] = row[left + column];
            }
        }
        of_columns.transform(&mut columns);
        for (y, row) in block.chunks_mut(width).enumerate() {
            for column in 0..count {
                row[left + column] = columns[column * height + y];
            }
        }
    }
    Ok(())
}

/// The wave number of each mode, in waves along the longest side.
pub(super) fn wave_numbers(space: &Space) -> impl Iterator<Item = f64> {
    let (sides, lengths, longest, has_walls) =
        (space.size.sides(), space.lengths(), space.longest(), space.has_walls());
    let squares = move |axis: usize| {
        (0..sides[axis]).map(move |mode| {
            let waves =
                if has_walls { f64::from(mode) / 2.0 } else { f64::from(mode.min(sides[axis] - mode)) };
            let waves = waves * longest / lengths[axis];
            waves * waves
        })
    };
    let of_rows = squares(2).flat_map(move |deep| squares(1).map(move |down| down + deep));
    of_rows.flat_map(move |of_row| squares(0).map(move |right| (right + of_row).sqrt()))
}

fn turned(angle: f64) -> Complex64 {
    Complex64::new(libm::cos(angle), libm::sin(angle))
}

/// The transform of lines of one length.
struct Lines {
    fft: Arc<dyn Fft<f64>>,
    /// Between walls a line is followed by its mirror image, and this has room for both. On a torus it is empty.
    mirrored: Vec<Complex64>,
    /// Between walls, what turns each Fourier mode of that into a cosine's amplitude.
    factors: Vec<Complex64>,
    scratch: Vec<Complex64>,
}

impl Lines {
    fn new(length: usize, space: &Space, direction: FftDirection) -> Result<Self, OutOfMemory> {
        let cosines = if space.has_walls() { length } else { 0 };
        let points = length + cosines;
        // The planner cannot report that it lacks memory.
        if points > 1 << 14 {
            check_free(points * PLAN_NUMBERS_A_POINT * size_of::<Complex64>())?;
        }
        // The vector planners round differently on different CPUs.
        let fft = FftPlannerScalar::new().plan_fft(points, direction);
        let factor = |mode: usize| {
            let angle = -PI * mode as f64 / points as f64;
            turned(angle) * if mode == 0 { 0.5 } else { SQRT_2 / 2.0 }
        };
        let zeros = |count| collected(count, std::iter::repeat(Complex64::ZERO));
        Ok(Self {
            mirrored: zeros(2 * cosines)?,
            factors: collected(cosines, (0..).map(factor))?,
            scratch: zeros(fft.get_inplace_scratch_len())?,
            fft,
        })
    }

    /// Transforms one `line` forwards, whose cells lie so far to the right of their usual places.
    fn transform_shifted(&mut self, line: &mut [Complex64], shift: f64) {
        let length = line.len();
        if self.factors.is_empty() {
            self.transform(line);
            for (mode, amplitude) in line.iter_mut().enumerate() {
                let waves = if 2 * mode <= length { mode as f64 } else { mode as f64 - length as f64 };
                *amplitude *= turned(-2.0 * PI * waves * shift / length as f64);
            }
            return;
        }
        // A cosine is two waves that travel opposite ways, and the shift turns them opposite ways.
        self.mirrored.fill(Complex64::ZERO);
        self.mirrored[..length].copy_from_slice(line);
        self.fft.process_with_scratch(&mut self.mirrored, &mut self.scratch);
        for (mode, amplitude) in line.iter_mut().enumerate() {
            let factor = self.factors[mode] * turned(-PI * mode as f64 * shift / length as f64);
            *amplitude = self.mirrored[mode] * factor
                + self.mirrored[(2 * length - mode) % (2 * length)] * factor.conj();
        }
    }

    /// Transforms `lines`, which lie one after the other.
    fn transform(&mut self, lines: &mut [Complex64]) {
        let Self { fft, mirrored, factors, scratch } = self;
        let length = factors.len();
        if length == 0 {
            return fft.process_with_scratch(lines, scratch);
        }
        for line in lines.chunks_mut(length) {
            if fft.fft_direction() == FftDirection::Forward {
                for (place, &value) in line.iter().enumerate() {
                    mirrored[place] = value;
                    mirrored[2 * length - 1 - place] = value;
                }
                fft.process_with_scratch(mirrored, scratch);
                for (mode, amplitude) in line.iter_mut().enumerate() {
                    *amplitude = mirrored[mode] * factors[mode];
                }
            } else {
                mirrored[0] = line[0];
                mirrored[length] = Complex64::ZERO;
                for mode in 1..length {
                    mirrored[mode] = line[mode] * factors[mode].conj();
                    mirrored[2 * length - mode] = line[mode] * factors[mode];
                }
                fft.process_with_scratch(mirrored, scratch);
                line.copy_from_slice(&mirrored[..length]);
            }
        }
    }
}
