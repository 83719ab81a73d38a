//! The sizes that a lattice may have.

use super::choices::RADIUS;
use super::{Edge, Neighbourhood};
use crate::cells::rectangle::{LONGEST_RING, LONGEST_SIDE, MOST_CELLS};
use crate::grid::{Dimensions, Size};
use crate::parameter::WholeParameter;
use crate::setting_error::{Notation, SettingError};

/// Reads a lattice's size as `WxH` or `WxHxD`, or as one number for a square. A height of 1 is a ring.
pub fn parse_size(text: &str) -> Result<Dimensions, SettingError> {
    let side = WholeParameter { name: "", help: "", min: 1, max: LONGEST_RING };
    let cube = text.rsplit_once(['x', 'X', '×']).filter(|(layer, _)| layer.contains(['x', 'X', '×']));
    let (layer, depth) = cube.unwrap_or((text, "1"));
    let read = || {
        check_size(Dimensions { depth: side.parse(depth)? as u32, ..Size::parse(layer, [side; 2])?.into() })
    };
    read().map_err(|_| wrong_size(text, cube.is_some()))
}

pub(in crate::lattice) fn check_size(size: Dimensions) -> Result<Dimensions, SettingError> {
    let is_ring = size.cells() == u64::from(size.width);
    let is_wide_enough = size.width >= 2 || size.depth >= 2;
    let longest = if is_ring { LONGEST_RING } else { LONGEST_SIDE };
    if is_wide_enough && (2..=MOST_CELLS).contains(&size.cells()) && u64::from(size.longest()) <= longest {
        Ok(size)
    } else {
        Err(wrong_size(&size.typed(), size.depth != 1))
    }
}

fn wrong_size(typed: &str, is_cube: bool) -> SettingError {
    if is_cube {
        let allowed =
            format!("sides from 1 to {LONGEST_SIDE} that make up to {MOST_CELLS} cells, as 645x645x645 does");
        return SettingError::must_be("the size of a cube", &allowed, typed).in_field("size");
    }
    let allowed =
        format!("{{}} with sides from 2 to {LONGEST_SIDE}, or {{}} for a ring of up to {LONGEST_RING} cells");
    SettingError::must_be_written("the size", &allowed, &[Notation::Size, Notation::Ring], typed)
        .in_field("size")
}

/// Refuses a neighbourhood that a lattice of this `size` cannot have.
pub(in crate::lattice) fn check_neighbours(
    size: Dimensions,
    neighbourhood: Neighbourhood,
    radius: u32,
    edge: Edge,
) -> Result<(), SettingError> {
    RADIUS.check(radius.into()).map_err(|error| error.in_field("radius"))?;
    let is_hexagonal = neighbourhood == Neighbourhood::Hexagonal;
    // On a shorter torus a cell would meet one neighbour from both sides.
    let least_side = if edge == Edge::Torus && radius > 1 { 2 * radius + 1 } else { radius + 1 };
    let (field, fault) = if is_hexagonal && size.depth > 1 {
        (
            "neighbourhood",
            format!("a hexagonal lattice has one layer, unlike {size}: choose von-neumann or moore"),
        )
    } else if is_hexagonal && edge == Edge::Torus && size.height > 1 && size.height % 2 == 1 {
        (
            "size",
            format!(
                "a hexagonal torus needs an even height, not {}: change that, or choose walls",
                size.height
            ),
        )
    } else if neighbourhood == Neighbourhood::All && radius > 1 {
        (
            "radius",
            format!("in a well-mixed world all cells are neighbours, so the radius must be 1, not {radius}"),
        )
    } else if size.sides().iter().any(|side| (2..least_side).contains(side)) {
        ("radius", format!("a radius of {radius} needs sides of {least_side} or more, unlike {size}"))
    } else {
        return Ok(());
    };
    Err(SettingError::new(fault).in_field(field))
}
