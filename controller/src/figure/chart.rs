//! Lines on two axes, with their intervals.

use plotters::prelude::{RGBColor, ViridisRGB};

use super::axis::Axis;
use super::file::INK;
use super::options::LogAxes;
use super::pen::{DASHED, Marker, Pen};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(super) const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
];
pub(crate) const MOST_LINES: usize = 16;
/// Values whose greatest is this many times their least get a logarithmic axis, beside another such axis.
const RATIO_FOR_POWER_LAW: f64 = 3.0;
/// Each piece of a line is checked at so many places for whether the legend would hide it.
const CHECKS_A_PIECE: u32 = 16;

/// The colour of the line with this `index`, among so many `lines`.
pub(crate) fn line_colour(index: usize, lines: usize) -> RGBColor {
    if lines <= COLOURS.len() {
        COLOURS[index]
    } else {
        ViridisRGB::get_color(0.92 * index as f64 / (lines - 1) as f64)
    }
}

/// A value at `x`, with its interval.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// Where it is on the horizontal axis.
    pub x: f64,
    /// The value.
    pub y: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Mark {
    pub(crate) fn exactly(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y }
    }
}

#[derive(Clone)]
pub(crate) struct Line {
    /// If it is empty, the legend leaves the line out.
    pub(crate) name: String,
    pub(crate) colour: RGBColor,
    /// In ascending order of x.
    pub(crate) marks: Vec<Mark>,
}

/// How intervals are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// A marker and an error bar for each mark.
    Bars,
    /// A pale band round the line.
    Band,
}

/// What the vertical axis holds, which decides its range and its scale.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// From 0 to 1.
    Probability,
    /// From 0, unless all its values lie far from that. It is logarithmic if the other axis is and the values differ enough.
    Amount,
    /// Any number, with 0 on the axis. It is linear unless the user says otherwise.
    Signed,
    /// A number of which 0 is no special value. It is linear unless the user says otherwise.
    Free,
}

/// What has been worked out from the lines, and is drawn over them. If its name is empty, the legend leaves it out.
#[derive(Clone)]
pub(crate) enum Guide {
    /// Where two lines cross. `span` is the interval of its x, whose ends may be infinite.
    Crossing { name: String, at: (f64, f64), span: Option<(f64, f64)> },
    /// A power law, through these points.
    Fit { name: String, points: Vec<(f64, f64)> },
}

impl Guide {
    pub(super) fn name(&self) -> &str {
        let (Self::Crossing { name, .. } | Self::Fit { name, .. }) = self;
        name
    }

    pub(super) fn pen(&self) -> Pen {
        match self {
            Self::Crossing { .. } => {
                Pen { marker: Some(Marker::Circle), is_open: true, marker_radius: 4.5, ..Pen::plain(INK, 1) }
            }
            Self::Fit { .. } => Pen { dash: DASHED, ..Pen::plain(INK, 1) },
        }
    }
}

#[derive(Clone)]
pub(crate) struct Chart {
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(super) style: Style,
    /// With only the marks that the axes can show.
    pub(super) lines: Vec<Line>,
    /// How many of the first lines are of the sweep on show. The others are dashed, and their markers are open.
    pub(crate) solid_lines: usize,
    pub(crate) guides: Vec<Guide>,
}

impl Chart {
    /// `x` is the horizontal axis that suits the lines, and `log` overrides the scales that suit.
    /// A logarithmic axis leaves out the marks at 0 and below.
    pub(crate) fn new(
        mut lines: Vec<Line>,
        mut x: Axis,
        (y_title, scale): (&str, Scale),
        style: Style,
        log: Option<LogAxes>,
    ) -> Self {
        if let Some(log) = log.filter(|log| log.x != x.is_logarithmic) {
            x = Axis::scaled(&x_values(&lines), log.x).titled(x.title);
        }
        for line in &mut lines {
            line.marks.retain(|mark| x.position(mark.x).is_finite());
        }
        let marks: Vec<Mark> = lines.iter().flat_map(|line| &line.marks).copied().collect();
        let is_logarithmic = log.map_or(x.is_logarithmic && spans_a_power_law(&marks, scale), |log| log.y);
        let y = vertical_axis(&marks, scale, is_logarithmic && marks.iter().any(|mark| mark.y > 0.0))
            .titled(y_title);
        for line in &mut lines {
            line.marks.retain(|mark| y.position(mark.y).is_finite());
        }
        Self { x, y, style, solid_lines: lines.len(), lines, guides: Vec::new() }
    }

    /// Where `mark` lies on the axes, if they can show it. Its interval is cut to the plot.
    pub(crate) fn position(&self, mut mark: Mark) -> Option<Mark> {
        let Self { x, y, .. } = self;
        if !x.position(mark.x).is_finite() || !y.position(mark.y).is_finite() {
            return None;
        }
        // The mean of one run tells nothing of its error.
        if mark.low.is_infinite() && mark.high.is_infinite() {
            mark = Mark::exactly(mark.x, mark.y);
        }
        Some(Mark {
            x: x.position(mark.x),
            y: y.within(mark.y),
            low: y.within(mark.low),
            high: y.within(mark.high),
        })
    }

    /// How many marks it shows.
    pub(crate) fn marks(&self) -> usize {
        self.lines.iter().map(|line| line.marks.len()).sum()
    }

    /// The marks of `line`, with their positions on the axes in the place of values.
    pub(super) fn positions(&self, line: &Line) -> Vec<Mark> {
        line.marks.iter().filter_map(|&mark| self.position(mark)).collect()
    }

    /// The pen of the line with this `index`.
    pub(super) fn pen(&self, index: usize) -> Pen {
        let Line { colour, marks, .. } = &self.lines[index];
        let has_points = self.style == Style::Bars || marks.len() == 1;
        let pen = if has_points { Pen::of_points(index, *colour) } else { Pen::of_line(index, *colour) };
        if index < self.solid_lines { pen } else { Pen { dash: DASHED, is_open: true, ..pen } }
    }

    /// The name and the pen of each line and each guide that has a name.
    pub(super) fn legend_entries(&self) -> Vec<(&str, Pen)> {
        let of_lines =
            self.lines.iter().enumerate().map(|(index, line)| (line.name.as_str(), self.pen(index)));
        let of_guides = self.guides.iter().map(|guide| (guide.name(), guide.pen()));
        of_lines.chain(of_guides).filter(|(name, _)| !name.is_empty()).collect()
    }

    /// Whether a line, an interval or the drop from a crossing passes through this rectangle of positions.
    fn crosses(&self, across: (f64, f64), up: (f64, f64)) -> bool {
        let hits =
            |x: f64, low: f64, high: f64| (across.0..=across.1).contains(&x) && low <= up.1 && high >= up.0;
        let piece_hits = |&[from, to]: &[Mark; 2]| {
            let shares = (0..CHECKS_A_PIECE).map(|check| f64::from(check) / f64::from(CHECKS_A_PIECE));
            shares
                .map(|share| (from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)))
                .any(|(x, y)| hits(x, y, y))
        };
        let line_hits = |marks: Vec<Mark>| {
            marks.iter().any(|mark| hits(mark.x, mark.low, mark.high))
                || marks.array_windows().any(piece_hits)
        };
        let guide_hits = |guide: &Guide| matches!(*guide, Guide::Crossing { at: (x, y), .. } if hits(self.x.position(x), f64::MIN, self.y.position(y)));
        self.lines.iter().map(|line| self.positions(line)).any(line_hits)
            || self.guides.iter().any(guide_hits)
    }

    /// The top left of a corner of `plot` in which a legend of this `extent` hides nothing, if there is one.
    pub(super) fn free_corner(
        &self,
        plot: (i32, i32),
        (width, height): (i32, i32),
        margin: i32,
    ) -> Option<(i32, i32)> {
        let right = plot.0 - width - margin;
        let bottom = plot.1 - height - margin;
        let x = |pixel: i32| {
            self.x.range.start
                + (self.x.range.end - self.x.range.start) * f64::from(pixel) / f64::from(plot.0)
        };
        let y = |pixel: i32| {
            self.y.range.end - (self.y.range.end - self.y.range.start) * f64::from(pixel) / f64::from(plot.1)
        };
        let corners = [(margin, margin), (right, margin), (right, bottom), (margin, bottom)];
        corners.into_iter().find(|&(left, top)| {
            left > 0
                && top > 0
                && right > 0
                && bottom > 0
                && !self.crosses((x(left), x(left + width)), (y(top + height), y(top)))
        })
    }
}

/// Where the marks of `lines` lie along the bottom.
pub(crate) fn x_values(lines: &[Line]) -> Vec<f64> {
    lines.iter().flat_map(|line| &line.marks).map(|mark| mark.x).collect()
}

fn spans_a_power_law(marks: &[Mark], scale: Scale) -> bool {
    let least = marks.iter().map(|mark| mark.y).fold(f64::INFINITY, f64::min);
    scale == Scale::Amount && least > 0.0 && marks.iter().any(|mark| mark.y >= RATIO_FOR_POWER_LAW * least)
}

fn vertical_axis(marks: &[Mark], scale: Scale, is_logarithmic: bool) -> Axis {
    // An interval's lower end may be next to 0, which would stretch a logarithmic axis without bound.
    let ends =
        |mark: &Mark| [mark.y, mark.high, if is_logarithmic { mark.low.max(mark.y / 2.0) } else { mark.low }];
    let shown = marks.iter().filter(|mark| mark.y > 0.0 || !is_logarithmic);
    let mut values: Vec<f64> = shown.flat_map(ends).filter(|value| value.is_finite()).collect();
    let highest = values.iter().copied().fold(0.0, f64::max);
    let vary = values.iter().any(|&value| value != values[0]);
    match scale {
        _ if is_logarithmic => {}
        Scale::Probability => values = vec![0.0, 1.0],
        // A model's own measure may be negative.
        Scale::Amount if marks.iter().any(|mark| mark.y < 0.0) => values.extend((!vary).then_some(0.0)),
        Scale::Amount if highest == 0.0 => values = vec![0.0, 1.0],
        Scale::Amount if vary && values.iter().all(|&value| value > highest / 2.0) => {}
        Scale::Amount => values = vec![0.0, highest],
        Scale::Signed => values.push(0.0),
        Scale::Free => {}
    }
    Axis::scaled(&values, is_logarithmic)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(points: &[(f64, f64)], x_is_logarithmic: bool, log: Option<&str>) -> Chart {
        let line = Line {
            name: String::new(),
            colour: INK,
            marks: points.iter().map(|&(x, y)| Mark::exactly(x, y)).collect(),
        };
        let x = Axis::scaled(&Vec::from_iter(points.iter().map(|point| point.0)), x_is_logarithmic);
        Chart::new(vec![line], x, ("", Scale::Amount), Style::Band, log.map(|log| log.parse().unwrap()))
    }

    #[test]
    fn a_power_law_gets_two_logarithmic_axes_unless_told_otherwise() {
        let decay = [(0.0, 1.0), (1.0, 0.5), (100.0, 0.05)];
        let scales =
            |chart: Chart| (chart.x.is_logarithmic, chart.y.is_logarithmic, chart.lines[0].marks.len());
        assert_eq!(scales(chart(&decay, true, None)), (true, true, 2));
        assert_eq!(scales(chart(&decay, false, None)), (false, false, 3));
        assert_eq!(scales(chart(&decay, true, Some("y"))), (false, true, 3));
        assert_eq!(scales(chart(&[(1.0, 0.5), (100.0, 0.0)], true, None)), (true, false, 2));
    }

    #[test]
    fn the_legend_takes_a_corner_that_no_line_crosses() {
        let corner = |points: &[(f64, f64)]| chart(points, false, None).free_corner((100, 100), (30, 30), 1);
        assert_eq!(corner(&[(0.0, 0.0), (1.0, 1.0)]), Some((1, 1)));
        assert_eq!(corner(&[(0.0, 1.0), (1.0, 0.0)]), Some((69, 1)));
        assert_eq!(corner(&[(0.0, 0.0), (0.1, 1.0), (0.9, 1.0), (1.0, 0.0)]), None);
    }
}
