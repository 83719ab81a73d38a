//! The structure factor S(k).
//!
//! Ring n holds the modes whose wave number is nearest to 2πn / L, where L is the longest side.

use rustfft::num_complex::Complex64;

use super::modes::{transform_truly, wave_numbers};
use super::picture::Picture;
use crate::cells::OUTSIDE;
use crate::lattice::model::State;
use crate::lattice::space::Space;
use crate::memory::OutOfMemory;
use crate::memory::growth::collected;

/// The rings of S(k), which are numbered from 1 to this.
pub(super) fn rings(space: &Space) -> usize {
    space.longest() as usize / 2
}

/// The sum of `values` in each ring, from ring 0. There is a value for each mode.
pub(super) fn ring_sums(values: impl Iterator<Item = f64>, space: &Space) -> Result<Vec<f64>, OutOfMemory> {
    let mut sums = collected(rings(space) + 1, std::iter::repeat(0.0))?;
    for (value, wave_number) in values.zip(wave_numbers(space)) {
        if let Some(sum) = sums.get_mut((wave_number + 0.5) as usize) {
            *sum += value;
        }
    }
    Ok(sums)
}

impl Picture<'_> {
    /// S(k) from ring 1 on, of its [`places`](Picture::places): the sum over the species of |F|² / N, where F is the
    /// transform of that species' indicator, averaged over each ring.
    pub(super) fn spectrum(&self, places: &[State]) -> Result<Vec<f64>, OutOfMemory> {
        let mut power = collected(rings(self.space), std::iter::repeat(0.0))?;
        let shares = self.shares();
        // Two real fields share one transform, since their cross terms cancel between the modes k and -k. The shortest
        // waves of a hexagonal lattice do not come in such pairs.
        for pair in self.species.chunks(if self.space.is_hexagonal() { 1 } else { 2 }) {
            let indicator = |place: usize, state: State| match pair.get(place) {
                None => 0.0,
                // The outside has the mean of the inside, so the map's outline makes no waves.
                Some(species) if state == OUTSIDE => {
                    species.states().map(|own| shares[usize::from(own)]).sum()
                }
                Some(species) => f64::from(species.has(state)),
            };
            let values: [Complex64; 256] = std::array::from_fn(|state| {
                Complex64::new(indicator(0, state as State), indicator(1, state as State))
            });
            let mut modes = collected(places.len(), places.iter().map(|&state| values[usize::from(state)]))?;
            transform_truly(&mut modes, self.space)?;
            let sums = ring_sums(modes.iter().map(Complex64::norm_sqr), self.space)?;
            for (power, sum) in power.iter_mut().zip(&sums[1..]) {
                *power += sum;
            }
        }
        for (power, modes) in power.iter_mut().zip(&ring_sums(std::iter::repeat(1.0), self.space)?[1..]) {
            *power = *power / modes / self.cells.len() as f64;
        }
        Ok(power)
    }
}
