//! How one curve is drawn. Curves differ by dash or by marker as well as by colour, so that a figure can be printed in grey.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::file::{Drawn, Zoom};

/// The lengths of the strokes and the gaps between them, in turn. A solid line has none.
pub(super) type Dash = &'static [u32];

pub(super) const SOLID: Dash = &[];
pub(super) const DASHED: Dash = &[8, 5];
pub(super) const DOTTED: Dash = &[2, 4];
pub(super) const DASHES: [Dash; 4] = [SOLID, DASHED, DOTTED, &[10, 4, 2, 4]];

/// The shape that marks a curve's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// ●
    Circle,
    /// ■
    Square,
    /// ▲
    Triangle,
    /// ◆
    Diamond,
    /// ▼
    TriangleDown,
}

impl Marker {
    pub(super) const ALL: [Self; 5] =
        [Self::Circle, Self::Square, Self::Triangle, Self::Diamond, Self::TriangleDown];

    /// The pattern of the curve with this `index`.
    pub fn of_curve(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }

    /// Its corners, to the right of its middle and below, where the circle has a radius of 1. That has none.
    pub fn corners(self) -> &'static [(f32, f32)] {
        match self {
            Self::Circle => &[],
            Self::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Self::Triangle => &[(0.0, -1.4), (1.25, 0.8), (-1.25, 0.8)],
            Self::Diamond => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
            Self::TriangleDown => &[(0.0, 1.4), (-1.25, -0.8), (1.25, -0.8)],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub(super) colour: RGBColor,
    /// A pen of no thickness draws only its marker.
    pub(super) thickness: u32,
    pub(super) dash: Dash,
    pub(super) marker: Option<Marker>,
    /// Whether the marker is white inside.
    pub(super) is_open: bool,
    pub(super) marker_radius: f64,
}

impl Pen {
    /// A solid line with no marker.
    pub(super) fn plain(colour: RGBColor, thickness: u32) -> Self {
        Self { colour, thickness, dash: SOLID, marker: None, is_open: false, marker_radius: 3.8 }
    }

    /// The pen of the line with this `index`, in a figure whose lines have no marker at each point.
    pub(super) fn of_line(index: usize, colour: RGBColor) -> Self {
        let marker = (index / DASHES.len()).checked_sub(1).map(Marker::of_curve);
        Self { dash: DASHES[index % DASHES.len()], marker, ..Self::plain(colour, 2) }
    }

    /// The pen of the curve with this `index`, in a figure whose curves have a marker at each point.
    pub(super) fn of_points(index: usize, colour: RGBColor) -> Self {
        let round = index / Marker::ALL.len();
        Self {
            dash: DASHES[round / 2 % DASHES.len()],
            marker: Some(Marker::of_curve(index)),
            is_open: round % 2 == 1,
            ..Self::plain(colour, 2)
        }
    }

    /// Draws a line through these `pixels` of `area`.
    pub(super) fn line<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        pixels: &[(i32, i32)],
        zoom: Zoom,
    ) -> Drawn<B> {
        if self.thickness == 0 {
            return Ok(());
        }
        let style = self.colour.stroke_width(zoom.of(self.thickness));
        let lengths: Vec<f64> = self.dash.iter().map(|&length| zoom.of(length).into()).collect();
        // Piece by piece, since a thick path's sharp corners are drawn with long spikes.
        strokes(pixels, &lengths).into_iter().try_for_each(|piece| area.draw(&PathElement::new(piece, style)))
    }

    /// Draws its marker, if it has one, round this pixel of `area`.
    pub(super) fn mark<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        (x, y): (i32, i32),
        zoom: Zoom,
    ) -> Drawn<B> {
        const RIM: f64 = 1.6;
        let Some(marker) = self.marker else { return Ok(()) };
        let fill = |radius: f64, colour: RGBColor| {
            let pixels = |length: f32| (f64::from(length) * radius * zoom.factor()).round() as i32;
            match marker.corners() {
                [] => area.draw(&Circle::new((x, y), pixels(1.0), colour.filled())),
                corners => {
                    let corners = corners.iter().map(|&(right, down)| (x + pixels(right), y + pixels(down)));
                    area.draw(&Polygon::new(Vec::from_iter(corners), colour.filled()))
                }
            }
        };
        fill(self.marker_radius, self.colour)?;
        if self.is_open { fill(self.marker_radius - RIM, WHITE) } else { Ok(()) }
    }
}

/// The straight strokes of a line through `pixels`, whose dashes and gaps have these `lengths` in turn. The pattern goes on
/// round each corner, so it shows however short the pieces of the line are.
fn strokes(pixels: &[(i32, i32)], lengths: &[f64]) -> Vec<[(i32, i32); 2]> {
    let Some(&first) = lengths.first() else { return pixels.array_windows().copied().collect() };
    let mut strokes = Vec::new();
    let (mut part, mut left) = (0, first);
    for &[from, to] in pixels.array_windows() {
        let (right, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
        let length = (right * right + down * down).sqrt();
        let at = |gone: f64| {
            (from.0 + (right * gone / length).round() as i32, from.1 + (down * gone / length).round() as i32)
        };
        let mut gone = 0.0;
        while gone < length {
            let end = length.min(gone + left);
            if part % 2 == 0 {
                strokes.push([at(gone), at(end)]);
            }
            left -= end - gone;
            if end < length {
                part = (part + 1) % lengths.len();
                left = lengths[part];
            }
            gone = end;
        }
    }
    strokes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dashes_go_on_round_a_corner() {
        let expected = [[(0, 0), (4, 0)], [(6, 0), (7, 0)], [(7, 0), (7, 3)]];
        assert_eq!(strokes(&[(0, 0), (7, 0), (7, 4)], &[4.0, 2.0]), expected);
    }

    #[test]
    fn no_two_curves_look_the_same_in_grey() {
        for pen in [Pen::of_line, Pen::of_points] {
            let pens = Vec::from_iter((0..crate::figure::chart::MOST_LINES).map(|index| pen(index, BLACK)));
            assert!((0..pens.len()).all(|index| !pens[..index].contains(&pens[index])));
        }
    }
}
