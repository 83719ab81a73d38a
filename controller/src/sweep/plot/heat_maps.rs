//! A column of the summary against two parameters.

use super::canvas::Canvas;
use super::layer::{Layer, Spot};
use super::layout::Maps;
use crate::figure::chart::Mark;
use crate::figure::heat_maps::{HeatMap, HeatMaps};
use crate::figure::{Axis, ColourKey};
use crate::sweep::plan::varied::{Varied, assignment, distinct};
use crate::sweep::statistics::column::Column;

/// Each layer is one map.
pub(super) fn lay_out(canvas: &Canvas, column: &Column, maps: &Maps) -> (HeatMaps, Vec<Layer>) {
    let schema = canvas.schema();
    let sides = [maps.across, maps.up].map(Varied::Parameter);
    let [across, up] = sides.map(|side| distinct(canvas.places.iter().map(|place| side.value(place))));
    let index = |values: &[f64], value: f64| values.partition_point(|&other| other < value);
    let (mut layers, mut drawn) = (Vec::new(), Vec::new());
    for panel in &maps.panels {
        let (mut spots, mut cells) = (Vec::new(), Vec::new());
        for tally in canvas.tallies.iter().filter(|tally| maps.panel_of(&tally.label.place) == *panel) {
            let mut spot = Spot::new(tally, &sides, schema, canvas.value(column, tally));
            let place = [index(&across, spot.coordinates[0]), index(&up, spot.coordinates[1])];
            spot.mark = Some(Mark::exactly(place[0] as f64, place[1] as f64));
            cells.extend(spot.value.map(|value| (place, value.estimate)));
            spots.push(spot);
        }
        // The subtitle has the settings of a lone map.
        let mut words = Vec::from_iter(panel.0.map(|size| size.to_string()));
        words.extend(
            maps.others.iter().zip(&panel.1).map(|(&parameter, &value)| assignment(parameter, value, schema)),
        );
        let name = words.join(", ");
        drawn.push(HeatMap { name: name.clone(), cells });
        layers.push(Layer { name, sweep: 0, spots });
    }
    let values: Vec<f64> = drawn.iter().flat_map(|map| &map.cells).map(|&(_, value)| value).collect();
    let axis = |side: Varied, values: &[f64]| Axis::of_cells(values).titled(side.axis(values, schema).title);
    let maps = HeatMaps {
        x: axis(sides[0], &across),
        y: axis(sides[1], &up),
        values: [across, up],
        key: colour_key(&values, column, canvas.name(column)),
        maps: drawn,
    };
    (maps, layers)
}

/// The colours span the `values`. They begin at 0 unless all values lie far from that, and a probability's end at 1.
fn colour_key(values: &[f64], column: &Column, label: String) -> ColourKey {
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let most = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let (bottom, top) = if column.is_probability() || values.iter().all(|&value| value == 0.0) {
        (0.0, 1.0)
    } else if least < most && (least < 0.0 || least > most / 2.0) {
        (least, most)
    } else {
        (least.min(0.0), most.max(0.0))
    };
    ColourKey { axis: Axis::linear(&[bottom, top]).cut_to(bottom..top).titled(label) }
}
