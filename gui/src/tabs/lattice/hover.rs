//! What the pointer is told of the cell under it: its state, its place, and what it can do now.

use biotope_controller::lattice::{Plane, Scene, spelled, state_label, state_of_ink};
use biotope_controller::picture::Raster;
use biotope_controller::text;
use biotope_model::Turn;
use biotope_model::lattice::Settings;

use crate::widgets::fields::Steps;

/// A cell's further reactions are left out.
const MOST_RATES: usize = 12;

/// The state of the pixel that has the cell at this column and row, if that is in view and inside the map.
fn state_at(raster: &Raster, [x, y]: [u32; 2]) -> Option<u8> {
    let pixel = |at: u32, first: u32, cells: u32, pixels: u32| {
        let offset = at.checked_sub(first).filter(|&offset| offset < cells)?;
        Some((u64::from(offset) * u64::from(pixels) / u64::from(cells)) as usize)
    };
    let x = pixel(x, raster.region.left, raster.region.size.width, raster.size.width)?;
    let y = pixel(y, raster.region.top, raster.region.size.height, raster.size.height)?;
    state_of_ink(raster.states[y * raster.size.width as usize + x])
}

/// "at 3, 4", or "at the node Medici, of 6 links".
fn place_in_words(settings: &Settings, plane: Plane, [x, y, z]: [u32; 3]) -> String {
    match (settings.network(), plane) {
        (Some(network), _) => {
            let links = text::counted(network.neighbours(x).len() as u64, "link");
            format!("at the node {}, of {links}", network.name(x))
        }
        (None, Plane::Layer(..)) => format!("at {x}, {y}, {z}"),
        (None, Plane::Flat(_) | Plane::Nodes(_)) => format!("at {x}, {y}"),
    }
}

/// Where a pixel stands for many cells, it has the state of one of them, and no more is told. Nor are rates that read
/// a cell which is out of view.
pub(super) fn cell_in_words(
    Scene { raster, plane, status }: &Scene,
    cell: [u32; 2],
    turn: Turn,
) -> Option<String> {
    let settings = &status.settings;
    let model = settings.model();
    let name = state_label(&model.states()[usize::from(state_at(raster, cell)?)]);
    if raster.size != raster.region.size {
        return Some(name);
    }
    let place = plane.place(cell)?;
    let mut words = format!("{name} {}", place_in_words(settings, *plane, place));
    for (parameter, map) in &settings.setup().maps {
        words +=
            &format!("\n{} = {}", model.parameters()[*parameter].name, Steps::Linear.text(map.at(place)));
    }
    let rates =
        settings.rates_at(place, turn, &status.counts, |place| state_at(raster, plane.position(place)?));
    let kind = if model.is_synchronous() { "with probability" } else { "at rate" };
    for &(reaction, rate) in rates.iter().flatten().take(MOST_RATES) {
        words += &format!("\n{} {kind} {}", spelled(reaction, model.states()), Steps::Linear.text(rate));
    }
    match rates.map(|rates| rates.len()) {
        Some(0) => words += "\nIt can begin no reaction now",
        Some(count) if count > MOST_RATES => words += &format!("\nand {} more", count - MOST_RATES),
        Some(_) | None => {}
    }
    Some(words)
}
