//! The wavelength of spirals, or the period of stripes.
//!
//! Species j of n is given the phase 2πj / n, and other states 0. A wave through all the species then
//! turns the phase of that complex field once. The field is smoothed to drop the noise of single cells,
//! and the wavelength is 2π over the mean size of its phase gradient. That mean does not depend on how
//! sharp the wave's fronts are, and needs no whole number of waves in the lattice.
//!
//! Any field has such a mean, so it counts only if the field has a wave. Spirals need three species and two
//! dimensions, and have no peak in their spectrum: it is enough that their modes stand out from noise. Any other
//! wave must be periodic.

use std::f64::consts::TAU;
use std::ops::{Range, RangeInclusive};

use rustfft::FftDirection;
use rustfft::num_complex::Complex64;

use super::modes::{transform, wave_numbers};
use super::picture::Picture;
use super::spectrum::ring_sums;
use crate::grid::Dimensions;
use crate::lattice::model::{MOST_STATES, Species};
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;

/// The Gaussian filter's standard deviation, over the wave's own wave number. A wider filter takes noise
/// for waves. A narrower one smooths disordered waves away, and the passes then do not settle.
const FILTER_WIDTH: f64 = 1.5;
/// The first pass sets its filter by the strongest ring, and each later one by the last estimate.
const PASSES: usize = 4;
/// The mean is that of about so many cells, spread over the lattice.
const MOST_SAMPLES: usize = 1 << 16;
/// Modes whose total power is below this share of the cells squared are only rounding errors.
const LEAST_POWER: f64 = 1e-20;
/// A species with a lower share of the cells is too rare to be part of a wave.
const LEAST_SHARE: f64 = 0.01;
/// The modes of a wave lie within this factor of its wave number.
const BAND: f64 = 1.25;
/// They have at least so many times the power that they would have if the cells were shuffled.
const LEAST_GAIN: f64 = 2.5;
/// The modes of a periodic wave have at least this share of the power that is not noise. A square wave's have 0.81.
const LEAST_PERIODIC_SHARE: f64 = 0.7;
/// Near a wall the filter bends a wave, so the cells within so many of its widths are left out.
const WALL_MARGIN: f64 = 2.0;

impl Picture<'_> {
    /// In cells. It is `None` if there is no wave.
    pub(super) fn wavelength(&self) -> Result<Option<f64>, OutOfMemory> {
        let mut phases = [Complex64::ZERO; MOST_STATES];
        for (place, species) in self.species.iter().enumerate() {
            let angle = TAU * place as f64 / self.species.len() as f64;
            for state in species.states() {
                phases[usize::from(state)] = Complex64::new(libm::cos(angle), libm::sin(angle));
            }
        }
        let mut modes =
            collected(self.cells.len(), self.cells.iter().map(|&state| phases[usize::from(state)]))?;
        transform(&mut modes, self.space, FftDirection::Forward)?;
        modes[0] = Complex64::ZERO;
        let power = ring_sums(modes.iter().map(Complex64::norm_sqr), self.space)?;
        let strongest = power.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1));
        let least = LEAST_POWER * self.cells.len() as f64 * self.cells.len() as f64;
        let Some((strongest, _)) = strongest.filter(|&(_, &peak)| peak >= least) else { return Ok(None) };
        let longer_side = self.space.longest();
        let mut waves = strongest as f64;
        for _ in 0..PASSES {
            let width = FILTER_WIDTH * waves.max(1.0);
            let field = self.smoothed(&modes, width)?;
            waves = self.mean_gradient(&field, longer_side / (TAU * width)) * longer_side / TAU;
        }
        Ok(self.has_wave(&modes, waves).then(|| longer_side / waves))
    }

    /// Whether the field of `modes` really has so many `waves` along the longer side.
    fn has_wave(&self, modes: &[Complex64], waves: f64) -> bool {
        let total: f64 = modes.iter().map(Complex64::norm_sqr).sum();
        // The shares of the power and of the modes that lie at these wave numbers.
        let shares = |band: RangeInclusive<f64>| {
            let inside = modes.iter().zip(wave_numbers(self.space)).filter(|(_, waves)| band.contains(waves));
            let (power, count) =
                inside.fold((0.0, 0.0), |sums, (mode, _)| (sums.0 + mode.norm_sqr(), sums.1 + 1.0));
            (power / total, count / modes.len() as f64)
        };
        let stands_out = |(power, modes): (f64, f64)| power > LEAST_GAIN * modes;
        // The shortest waves hold little but noise, which is as strong in all other modes.
        let (short_power, short_modes) = shares(self.space.longest() / 4.0..=f64::MAX);
        let signal = (1.0 - short_power / short_modes).max(0.5);
        let band = shares(waves / BAND..=waves * BAND);
        let is_periodic = stands_out(band) && band.0 >= LEAST_PERIODIC_SHARE * signal;
        let may_spiral = !self.space.is_ring() && self.species_present() >= 3;
        is_periodic || (may_spiral && waves * BAND >= 1.0 && stands_out(shares(0.0..=waves * BAND)))
    }

    /// The field of `modes` behind a Gaussian filter, whose `width` is in waves along the longer side.
    fn smoothed(&self, modes: &[Complex64], width: f64) -> Result<Vec<Complex64>, OutOfMemory> {
        let filtered =
            |(mode, waves): (&Complex64, f64)| mode * libm::exp(-waves * waves / (2.0 * width * width));
        let mut field = collected(modes.len(), modes.iter().zip(wave_numbers(self.space)).map(filtered))?;
        transform(&mut field, self.space, FftDirection::Inverse)?;
        Ok(field)
    }

    /// The columns, rows or layers, of so many, from which a step to the next counts. The filter has a `reach` in cells.
    fn counted(&self, side: usize, reach: f64) -> Range<usize> {
        if !self.space.has_walls() || side == 1 {
            return 0..side;
        }
        let margin = ((WALL_MARGIN * reach) as usize).min((side - 1) / 4);
        margin..side - 1 - margin
    }

    /// The mean size of the gradient of the phase of `field`, in radians a cell. Its filter has a `reach` in cells.
    fn mean_gradient(&self, field: &[Complex64], reach: f64) -> f64 {
        let phase_step = |from: usize, to: usize| {
            let product = field[to] * field[from].conj();
            libm::atan2(product.im, product.re).abs()
        };
        let size = self.space.size;
        let ranges = size.sides().map(|side| self.counted(side as usize, reach));
        let [width, height, depth] = ranges.each_ref().map(|range| range.len() as u32);
        let counted = Dimensions { width, height, depth };
        let cells = counted.cells() as usize;
        // An odd stride does not keep to the same few columns of a lattice whose side is a power of two.
        let samples = (0..cells as u32).step_by((cells / MOST_SAMPLES) | 1);
        let count = samples.len() as f64;
        let length = |[right, down, deep]: [f64; 3]| libm::hypot(libm::hypot(right, down), deep);
        let mut sums = [0.0; 3];
        let mut sum_of_sizes = 0.0;
        for sample in samples {
            let within = counted.place(sample);
            let place = [0, 1, 2].map(|axis| ranges[axis].start as u32 + within[axis]);
            let gradient = [0, 1, 2].map(|axis| {
                let mut next = place;
                next[axis] = (place[axis] + 1) % size.sides()[axis];
                let cell_length = self.space.lengths()[axis] / f64::from(size.sides()[axis]);
                phase_step(size.index(place), size.index(next)) / cell_length
            });
            sums = [0, 1, 2].map(|axis| sums[axis] + gradient[axis]);
            sum_of_sizes += length(gradient);
        }
        // With one or two species the phase jumps by π at each border, so one cell's steps tell no direction.
        let sum = if self.species_present() < 3 { length(sums) } else { sum_of_sizes };
        sum / count
    }

    fn species_present(&self) -> usize {
        let shares = self.shares();
        let share_of =
            |species: &Species| -> f64 { species.states().map(|state| shares[usize::from(state)]).sum() };
        self.species.iter().filter(|species| share_of(species) >= LEAST_SHARE).count()
    }
}
