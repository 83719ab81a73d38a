//! The shares of three species as paths in a triangle. Each corner is one species alone.

use biotope_model::{SettingError, Size};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::file::{Drawing, Drawn, GRID, INK, Inset, Zoom};
use super::legend::{self, Legend};
use super::pen::{Marker, Pen};
use crate::text;

/// The grid divides each side into so many parts.
const PARTS: u32 = 5;
const HEIGHT_OVER_SIDE: f64 = 0.866_025_403_784_438_6;

/// Where the words and marks of a corner's scale stand, as offsets to the right and down.
struct Side {
    /// The end of a tick, which goes on in the direction of its grid line.
    tick: (i32, i32),
    label: (i32, i32),
    title: (i32, i32),
    corner_name: (i32, i32),
    anchor: HPos,
}

const SIDES: [Side; 3] = [
    Side { tick: (-8, 0), label: (-12, 0), title: (-44, -16), corner_name: (0, -18), anchor: HPos::Right },
    Side { tick: (4, 7), label: (9, 19), title: (0, 46), corner_name: (0, 46), anchor: HPos::Center },
    Side { tick: (4, -7), label: (7, -14), title: (44, -16), corner_name: (0, 46), anchor: HPos::Left },
];

pub(crate) struct Path {
    /// If it is empty, the legend leaves the path out.
    pub(crate) name: String,
    pub(crate) colour: RGBColor,
    /// The three amounts at each turn, in any unit. A ring marks the first, and a dot the last.
    pub(crate) amounts: Vec<[f64; 3]>,
}

pub(crate) struct Ternary {
    /// The names at the top, the lower left and the lower right.
    pub(crate) corners: [String; 3],
    pub(crate) paths: Vec<Path>,
}

/// The three states that a model's triangle shows: its `species`, or else all its `states`.
pub(crate) fn corner_states(species: &[usize], states: usize) -> Result<[usize; 3], SettingError> {
    match (species, states) {
        (&[first, second, third], _) => Ok([first, second, third]),
        (_, 3) => Ok([0, 1, 2]),
        _ => Err(SettingError::new(format!(
            "a ternary diagram needs three species or three states, and this model has {} species in {}",
            species.len(),
            text::counted(states as u64, "state")
        ))),
    }
}

/// Where the triangle lies, in pixels.
struct Frame {
    left: f64,
    bottom: f64,
    side: f64,
}

impl Frame {
    /// There is none if all three amounts are 0.
    fn pixel(&self, [top, left, right]: [f64; 3]) -> Option<(i32, i32)> {
        let all = top + left + right;
        let x = self.left + self.side * (right + top / 2.0) / all;
        let y = self.bottom - self.side * HEIGHT_OVER_SIDE * top / all;
        (all > 0.0).then(|| (x.round() as i32, y.round() as i32))
    }

    /// The place where `corner` has this `share`, and the corner so many `steps` further has the rest.
    fn on_edge(&self, corner: usize, steps: usize, share: f64) -> (i32, i32) {
        let mut amounts = [0.0; 3];
        amounts[corner] = share;
        amounts[(corner + steps) % 3] = 1.0 - share;
        self.pixel(amounts).unwrap_or_default()
    }
}

impl Ternary {
    /// One for each path. Paths of one place each have no line, and differ by their markers.
    pub(super) fn pens(&self) -> impl Iterator<Item = Pen> {
        let are_dots = self.paths.iter().all(|path| path.amounts.len() == 1);
        let pen = if are_dots { Pen::of_points } else { Pen::of_line };
        self.paths.iter().enumerate().map(move |(index, path)| pen(index, path.colour))
    }

    fn draw_grid<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        frame: &Frame,
        zoom: Zoom,
    ) -> Drawn<B> {
        for (corner, side) in SIDES.iter().enumerate() {
            let moved =
                |(x, y): (i32, i32), (right, down): (i32, i32)| (x + zoom.at(right), y + zoom.at(down));
            let anchor = Pos::new(side.anchor, VPos::Center);
            let ink = INK.stroke_width(zoom.of(1));
            for share in (1..PARTS).map(|part| f64::from(part) / f64::from(PARTS)) {
                let ends = [1, 2].map(|steps| frame.on_edge(corner, steps, share));
                area.draw(&PathElement::new(ends, GRID.stroke_width(zoom.of(1))))?;
                area.draw(&PathElement::new([ends[0], moved(ends[0], side.tick)], ink))?;
                area.draw_text(&share.to_string(), &zoom.font(16).pos(anchor), moved(ends[0], side.label))?;
            }
            let edge = [1.0, 0.0].map(|share| frame.on_edge(corner, 1, share));
            area.draw(&PathElement::new(edge, ink))?;
            let name = &self.corners[corner];
            let middle = frame.on_edge(corner, 1, 0.5);
            area.draw_text(
                &format!("share of {name}"),
                &zoom.font(17).pos(anchor),
                moved(middle, side.title),
            )?;
            let centred = zoom.font(20).pos(Pos::new(HPos::Center, VPos::Center));
            area.draw_text(name, &centred, moved(edge[0], side.corner_name))?;
        }
        Ok(())
    }
}

impl Drawing for Ternary {
    fn extent(&self) -> Size {
        let names = self.paths.iter().map(|path| path.name.as_str());
        Size { width: 900 + legend::extra_width(names, 0), height: 720 }
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>, zoom: Zoom) -> Drawn<B, Option<Inset>> {
        let named = self.paths.iter().zip(self.pens()).filter(|(path, _)| !path.name.is_empty());
        let entries = named.map(|(path, pen)| (path.name.as_str(), pen)).collect();
        let area = &Legend { entries, zoom }.draw_beside(area)?;
        let (width, height) = area.dim_in_pixel();
        let side = (f64::from(height.saturating_sub(zoom.of(110))) / HEIGHT_OVER_SIDE)
            .min(width.saturating_sub(zoom.of(100)).into());
        let frame = Frame {
            left: (f64::from(width) - side) / 2.0,
            bottom: height.saturating_sub(zoom.of(64)).into(),
            side,
        };
        self.draw_grid(area, &frame, zoom)?;
        for (Path { colour, amounts, .. }, pen) in self.paths.iter().zip(self.pens()) {
            let pixels: Vec<(i32, i32)> =
                amounts.iter().filter_map(|&amounts| frame.pixel(amounts)).collect();
            pen.line(area, &pixels, zoom)?;
            if let [first, _, ..] = pixels[..] {
                area.draw(&Circle::new(first, zoom.of(6), colour.filled()))?;
                area.draw(&Circle::new(first, zoom.of(4), WHITE.filled()))?;
            }
            if let Some(&last) = pixels.last() {
                Pen { marker: pen.marker.or(Some(Marker::Circle)), marker_radius: 5.0, ..pen }
                    .mark(area, last, zoom)?;
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_species_alone_lies_at_its_corner_and_equal_shares_in_the_middle() {
        let frame = Frame { left: 0.0, bottom: 1000.0, side: 1000.0 };
        let places = [[7.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 0.5], [2.0; 3], [0.0; 3]]
            .map(|amounts| frame.pixel(amounts));
        assert_eq!(places, [Some((500, 134)), Some((0, 1000)), Some((1000, 1000)), Some((500, 711)), None]);
    }
}
