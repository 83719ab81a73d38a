//! Brings the sums that versions 1 and 2 of their files hold to today's form.

use std::io::{self, Read};

use biotope_model::Size;
use borsh::BorshDeserialize;

use crate::sweep::plan::outline::Outline;
use crate::sweep::plan::place::PlaceKey;
use crate::sweep::statistics::curves::PointSums;

/// From this version of the sums and of a saved batch on, each picked turn ends with the runs that survive.
pub(crate) const FIRST_WITH_SURVIVING: u8 = 3;

/// After how many of the values of earlier sums each of those belongs.
pub(crate) fn places_of_surviving(outline: &Outline) -> Vec<usize> {
    (1..=outline.turns() as usize).map(|turns| turns * (outline.values_a_turn - 1)).collect()
}

/// Each point's sums, which still lack the runs that survive. Version 1 has no depth in its sizes.
pub(super) fn read_points(version: u8, mut file: &mut dyn Read) -> io::Result<Vec<(PlaceKey, PointSums)>> {
    let mut points = Vec::new();
    for _ in 0..u32::deserialize_reader(&mut file)? {
        let key = if version == 1 {
            let (width, height, mobility, values) = BorshDeserialize::deserialize_reader(&mut file)?;
            (Size { width, height }.into(), mobility, values)
        } else {
            PlaceKey::deserialize_reader(&mut file)?
        };
        let (runs, averages) = BorshDeserialize::deserialize_reader(&mut file)?;
        points.push((key, PointSums::new(runs, averages)));
    }
    Ok(points)
}
